//! Kotlin from its sources. The builds' tests hold the same keys against the real compiler.

use crate::support::Project;
use mctm_core::java::{Language, Source, body};

const CART: &str = r#"@file:JvmName("Carts")
package shop

import java.util.*

const val LIMIT = 3
inline fun <reified T : Item> twice(step: () -> Int): Int = step() + step()
fun Cart.isFull(extra: Int = 0): Boolean = size() + extra >= LIMIT

/* A /* nested */ comment with fun hidden() {} */
class Cart @Inject constructor(private val items: MutableList<Item>, var note: String? = "${"}"}") : Base(), Sized {
    val label
        get() = "http://${if (items.isEmpty()) "//empty" else "full"}"
    override fun size() =
        items.size
    suspend fun load(vararg ids: Long, limit: Int?, done: suspend Cart.(Int) -> Unit) {}
    constructor() : this(mutableListOf())
    companion object { fun empty() = Cart() }
    enum class State(val code: Int) { OPEN(1) { override fun go() {} }, PAID(2); open fun go() {} }
}
"#;

fn keys(text: &str) -> Vec<String> {
    let source = Source::new("Cart.kt", text.into());
    assert_eq!(source.language, Language::Kotlin);
    let of_class = |class: &mctm_core::java::Class| {
        let keys = class.units.iter().map(|unit| &*unit.key).filter(|key| !matches!(*key, "<type>" | "<clinit>()"));
        format!("{}: {}", class.name, Vec::from_iter(keys).join(" "))
    };
    source.classes.iter().map(of_class).collect()
}

#[test]
fn the_outline_has_the_classes_and_keys_of_the_jvm() {
    let expected = [
        "shop.Carts: LIMIT isFull(Cart,int) twice(Function0)",
        "shop.Cart: <init>() <init>(List,String) items label load(long[],Integer,Function3,Continuation) note size()",
        "shop.Cart$Companion: empty()",
        "shop.Cart$State: <init>(int) OPEN PAID code go()",
    ];
    assert_eq!(keys(CART), expected);
    assert_eq!(keys(&format!("\u{feff}{}", CART.replace('\n', "\r\n"))), expected);
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_outlined_or_taken_whole() {
    let outlined = (0..CART.len()).map(|end| Source::new("Cart.kt", CART.as_bytes()[..end].into()));
    let (whole, by_member): (Vec<_>, Vec<_>) = outlined.partition(|source| source.language == Language::Other);
    assert!(!whole.is_empty() && whole.iter().all(|source| source.classes.len() == 1));
    for source in &by_member {
        let mut members = source.outline.types.iter().flat_map(|ty| &ty.members);
        assert!(members.all(|member| body::read(source, member).is_empty() || member.body.is_some()));
    }
    let mut spans =
        by_member.iter().flat_map(|it| it.classes.iter().flat_map(|it| &it.units).map(move |unit| (it, unit)));
    assert!(
        spans.all(|(source, unit)| unit
            .spans
            .iter()
            .all(|span| span.start <= span.end && span.end <= source.bytes.len()))
    );
}

fn shop() -> Project {
    let project = Project::new();
    project.write("src/main/kotlin/Cart.kt", CART);
    let tests = r#"package shop
        import org.junit.jupiter.api.Test
        class CartTest {
            private val cart = Cart()
            @Test fun `doesn't start full (yet)`() { check(!cart.isFull()) }
            @Test fun `has a label`() { println("is ${cart.label}") }
            @Test fun `is made empty`() { val made = Cart.empty() }
            @Test fun loads() = runTest { cart.load(1, limit = 2) { } }
            @Test fun `counts twice`() { twice<Item> { 1 } }
        }"#;
    project.write("src/test/kotlin/CartTest.kt", tests).commit();
    project
}

#[test]
fn the_test_of_the_edited_member_comes_first() {
    let project = shop();
    for (from, to, test) in [
        ("extra >= LIMIT", "extra > LIMIT", "doesn't start full (yet)"),
        ("LIMIT = 3", "LIMIT = 4", "doesn't start full (yet)"),
        ("extra: Int = 0", "extra: Int = 1", "doesn't start full (yet)"),
        ("//empty", "//none", "has a label"),
        ("empty() = Cart()", "empty() = Cart().also { }", "is made empty"),
        ("-> Unit) {}", "-> Unit) { yield() }", "loads"),
        ("step() + step()", "step()\n+ step()", "counts twice"),
    ] {
        let plan = project.edit("src/main/kotlin/Cart.kt", from, to).mctm().plan();
        assert_eq!(plan.order()[0], format!("CartTest#{test}"), "{to}");
        assert!(plan.file("Cart.kt").starts_with("followed"), "{to}");
        project.git("checkout .");
    }
}

#[test]
fn one_edited_test_runs_without_the_others_of_its_file_and_a_member_has_its_own_history() {
    let project = shop();
    project.edit("src/main/kotlin/Cart.kt", "items.size", "items.count()").commit();
    project.edit("src/test/kotlin/CartTest.kt", "{ 1 }", "{ 2 }");
    assert_eq!(project.mctm().set("budget", "0%").plan().selected(), ["CartTest#counts twice"]);
    let hotspots = project.mctm().hotspots();
    assert_eq!([hotspots.of("Cart#size()").0, hotspots.of("Carts#isFull(Cart,int)").0], [2, 1]);
}

#[test]
fn an_edit_outside_any_member_is_still_a_change() {
    let project = shop();
    project.edit("src/main/kotlin/Cart.kt", "const val", "typealias Item = String\nconst val").commit();
    let plan = project.edit("src/main/kotlin/Cart.kt", "Item = String", "Item = Any").mctm().plan();
    assert!(plan.file("Cart.kt").starts_with("followed"), "{}", plan.file("Cart.kt"));
}

#[test]
fn a_file_that_a_test_names_only_in_a_template_is_used() {
    let project = Project::new();
    let test = r#"import org.junit.jupiter.api.Test
        class LabelTest { @Test fun prints() { println("at most ${Limits.most()}") } }"#;
    project.write("src/main/kotlin/Limits.kt", "object Limits { fun most() = 3 }");
    project.write("src/test/kotlin/LabelTest.kt", test).commit();
    let verdict = project.edit("src/main/kotlin/Limits.kt", "3", "4").mctm().plan().file("Limits.kt").to_string();
    assert!(verdict.contains("is code that tests use"), "{verdict}");
}
