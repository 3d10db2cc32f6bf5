//! Input that is far larger or stranger than any real project's.

use crate::support::Project;
use mctm_core::api::View;
use std::fs;
use std::io::Write;

fn shop() -> Project {
    let project = Project::new();
    project.class("Cart", "class Cart { static int total() { return 10; } }");
    project.test("CartTest", "class CartTest { @Test void sums() { Cart.total(); } @Test void idles() { } }");
    project.test("WideTest", "class WideTest { @Test void holds() { } }");
    project
}

#[test]
fn a_source_over_a_limit_is_named_its_tests_run_and_a_change_to_it_runs_all() {
    let large = "// generated\n".repeat((50 << 20) / 13);
    let deep = format!("{}{}", "class In { ".repeat(300), "}".repeat(300));
    let generic = format!("{}Cart{} carts;", "List<".repeat(300), ">".repeat(300));
    for (filling, why) in [(large, "more than 16 MB"), (deep, "more than 200 deep"), (generic, "more than 200 deep")] {
        let project = shop();
        let call = project.mctm().classes(&project.compile()).set("budget", "1tests");
        project.edit("WideTest", "@Test", &format!("{filling} @Test")).commit();
        project.edit("Cart", "10", "20").commit();

        let plan = call.plan();
        assert!(
            matches!(&plan.warnings[..], [only] if only.contains("shop/WideTest.java") && only.contains(why)),
            "{plan:?}"
        );
        // A plan lists what to skip, so a test that it lacks runs.
        assert_eq!((plan.order(), plan.selected()), (vec!["CartTest#sums", "CartTest#idles"], vec!["CartTest#sums"]));

        project.edit("WideTest", "holds", "held");
        assert_eq!(call.plan().selected().len(), 2);
    }
}

#[test]
fn a_class_file_or_a_jar_over_a_limit_is_named_and_its_tests_run() {
    let project = shop();
    project.commit();
    let mut module = project.compile();
    let file = fs::File::options().append(true).open(module.test_classes[0].join("shop/WideTest.class")).unwrap();
    file.set_len(1 << 32).unwrap();
    let path = project.beside("bomb.jar");
    let mut jar = zip::ZipWriter::new(fs::File::options().read(true).write(true).create_new(true).open(&path).unwrap());
    jar.start_file("0.class", zip::write::SimpleFileOptions::default()).unwrap();
    jar.write_all(&vec![0; 8 << 20]).unwrap();
    (1..200).for_each(|copy| jar.deep_copy_file("0.class", &format!("{copy}.class")).unwrap());
    jar.finish().unwrap();
    module.test_classes.push(path);

    let plan = project.mctm().classes(&module).plan();

    assert_eq!(plan.tests.len(), 2);
    let is_said = |file: &str, why: &str| plan.warnings.iter().any(|it| it.contains(file) && it.contains(why));
    assert!(is_said("WideTest.class", "more than 16 MB") && is_said("bomb.jar", "more than 1 GB"), "{plan:?}");
}

#[test]
fn a_change_at_the_end_of_a_chain_of_100_000_calls_is_found() {
    for in_tests in [false, true] {
        let project = shop();
        for class in 0..100 {
            let next = |at: usize| if at < 999 { format!("m{}", at + 1) } else { format!("Link{}.m0", class + 1) };
            let methods: String = (0..1000).map(|at| format!("static void m{at}() {{ {}(); }}\n", next(at))).collect();
            let (name, code) = (format!("Link{class}"), format!("class Link{class} {{ {methods} }}"));
            if in_tests {
                project.test(&name, &code)
            } else {
                project.class(&name, &code)
            };
        }
        project.class("Link100", "class Link100 { static void m0() { int end = 1; } }");
        project.edit("WideTest", "{ }", "{ Link0.m0(); }").commit();
        project.edit("Link100", "= 1", "= 2");

        assert_eq!(project.mctm().plan().order()[0], "WideTest#holds");
        let explained = project.mctm().set("name", "WideTest#holds").reply(View::Explain);
        assert!(explained.output.is_some_and(|it| it.contains("Link100#m0")));
    }
}

#[test]
fn inheritance_may_be_cyclic_or_thousands_deep() {
    let project = shop();
    project.class(
        "Hen",
        "class Hen extends Egg implements Lays { int f() { return g(); } } interface Lays extends Lays { }",
    );
    project.class("Egg", "class Egg extends Hen { int g() { return super.f(); } class In extends In.In { } }");
    let tower: String =
        (1..2000).map(|at| format!("class S{at} extends S{} {{ int f() {{ return g(); }} }}\n", at - 1)).collect();
    project.class("S0", &format!("class S0 extends Hen {{ }} {tower}"));
    project.test(
        "HenTest",
        "class HenTest extends EggTest { @Test void lays() { new S1999().f(); new Hen().f(); } } class EggTest extends HenTest { }",
    );
    project.commit();
    project.edit("Egg", "super.f()", "super.f() + 1");

    assert!(project.mctm().plan().order()[0].ends_with("#lays"));
    assert!(project.mctm().reply(View::Links).error.is_none());
}

#[test]
fn code_that_is_read_only_in_part_is_named_and_the_tests_that_reach_it_run() {
    let deep = format!("class Far {{ int f() {{ return {}1{}; }} }}", "(".repeat(300), ")".repeat(300));
    let tower: String = (0..210).map(|at| format!("interface I{at} {{}}")).collect();
    let all = Vec::from_iter((0..210).map(|at| format!("I{at}"))).join(",");
    let wide = format!("{tower} class Far implements {all} {{ void f() {{}} }}");
    for (code, why, in_class_files) in
        [(deep, "nests more than 200 deep", false), (wide, "more than 200 supertypes", true)]
    {
        let project = shop();
        project.class("Far", &code).edit("WideTest", "{ }", "{ new Far().f(); }").commit();
        project.edit("Cart", "10", "20");
        let compiled = in_class_files.then(|| project.mctm().classes(&project.compile()));
        for call in compiled.into_iter().chain([project.mctm()]) {
            let plan = call.set("budget", "0%").plan();
            assert!(
                matches!(&plan.warnings[..], [only] if only.contains("shop.Far") && only.contains(why)),
                "{plan:?}"
            );
            assert_eq!(plan.selected(), ["WideTest#holds"]);
            assert!(plan.test("WideTest#holds").reason.contains(why), "{plan:?}");
        }
    }
}

#[test]
fn the_tests_below_a_class_file_that_cannot_be_read_run() {
    let project = shop();
    project.test("Base", "class Base {}").edit("WideTest", "WideTest", "WideTest extends Base").commit();
    project.edit("Cart", "10", "20");
    let module = project.compile();
    fs::write(module.test_classes[0].join("shop/Base.class"), "damaged").unwrap();

    assert_eq!(project.mctm().classes(&module).set("budget", "0%").plan().selected(), ["WideTest#holds"]);
}

#[test]
fn cyclic_inheritance_in_class_files_ends() {
    let project = shop();
    project.test("AaaTest", "class AaaTest extends BbbTest { @Test void a() { c(); } }");
    project.test("BbbTest", "class BbbTest extends CccTest { }");
    project.test("CccTest", "class CccTest { void c() { Cart.total(); } }").commit();
    let module = project.compile();
    let file = module.test_classes[0].join("shop/BbbTest.class");
    let mut bytes = fs::read(&file).unwrap();
    let at = memchr::memmem::find(&bytes, b"CccTest").unwrap();
    bytes[at..at + 3].copy_from_slice(b"Aaa");
    fs::write(file, bytes).unwrap();

    assert!(project.mctm().classes(&module).plan().order().contains(&"AaaTest#a"));
}

#[test]
fn expressions_may_be_endlessly_long_or_deep() {
    let times = 100_000;
    let nested = |open: &str, close: &str| format!("{}Cart.total(){}", open.repeat(times), close.repeat(times));
    for expression in
        [nested("(", ")"), nested("f(", ")"), nested("", ".f()"), nested("", " + 1"), nested("() -> {", ";}")]
    {
        let project = shop();
        project.edit("WideTest", "{ }", &format!("{{ Cart.total(); assertTrue({expression}); }}")).commit();
        project.edit("Cart", "10", "20");

        assert_eq!(project.mctm().plan().order()[2], "CartTest#idles");
        assert!(project.mctm().reply(View::Links).error.is_none());
    }
}

#[test]
fn a_call_of_one_of_very_many_overloads_reaches_that_one_or_else_all_that_it_may_mean() {
    let project = shop();
    let overloads = String::from_iter((0..200).map(|at| format!("static int visit(N{at} node) {{ return {at}; }}\n")));
    project.class("Visitor", &format!("class Visitor {{ {overloads} }}"));
    let tests = "@Test void sure() { Visitor.visit(new N7()); } @Test void unsure() { Visitor.visit(any()); }";
    project.test("VisitorTest", &format!("class VisitorTest {{ {tests} }}")).commit();
    let graph = crate::graph::read(&project.root, None);
    let reaching = |parameter: &str| {
        let method = graph.member(graph.class_named("shop.Visitor").unwrap(), &format!("visit({parameter})")).unwrap();
        let callers = |node| graph.callers(node).map(|(from, _)| from);
        let above = Vec::from_iter(callers(method).flat_map(|caller| callers(caller).chain([caller])));
        Vec::from_iter(graph.tests.iter().filter(|test| above.contains(&test.method)).map(|test| test.id.to_string()))
    };
    assert_eq!(reaching("N7"), ["shop.VisitorTest#sure", "shop.VisitorTest#unsure"]);
    assert_eq!(reaching("N8"), ["shop.VisitorTest#unsure"]);
}

#[test]
fn a_constant_is_followed_through_more_classes_than_are_searched_one_by_one() {
    let project = shop();
    for at in 0..40 {
        project.class(&format!("C{at}"), &format!("class C{at} {{ static final int K = C{}.K; }}", at + 1));
    }
    project
        .class("C40", "class C40 { static final int K = 1; }")
        .class("Other", "class Other { int K; int f() { return K; } }");
    project.edit("CartTest", "idles() { }", "idles() { int k = C0.K; }").commit();
    let plan = project.edit("C40", "= 1", "= 2").mctm().plan();
    assert_eq!(plan.order()[0], "CartTest#idles");
}
