//! Which members are part of the change, and why.

use crate::support::{Project, short};
use mctm_core::change::Cause;
use mctm_core::model::Monitor;
use mctm_core::planner::gather::{self, Options};

/// Each member as `Class#key: cause`, and then the resources, measured from `HEAD`.
fn changed(project: &Project) -> Vec<String> {
    let (project, monitor) = (gather::Project::open(&project.root, None).unwrap(), Monitor::default());
    let revision = project.revision(None).unwrap();
    let options = Options { base: Some("HEAD".into()), ..Options::default() };
    let (snapshot, _) = project.shared_snapshot(None, revision, &monitor).unwrap();
    let change = project.gather(snapshot, revision, &options, &monitor).unwrap().change;
    let cause = |cause: &Cause| if let Cause::Names(what) = cause { what.clone() } else { format!("{cause:?}") };
    let members =
        change.members.iter().map(|((class, key), it)| format!("{}#{key}: {}", short(class), cause(&it.cause)));
    members.chain(change.resources.keys().map(ToString::to_string)).collect()
}

#[test]
fn staged_unstaged_untracked_and_deleted_files_are_all_the_change() {
    let project = Project::new();
    for name in ["Staged", "Unstaged", "Deleted", "Undone", "Moved"] {
        project.class(name, &format!("class {name} {{ String {}() {{ return \"old\"; }} }}", name.to_lowercase()));
    }
    project.write(".gitignore", "Ignored.java").write("pom.xml", "<project/>").commit();
    project.edit("Staged", "old", "new").edit("Undone", "old", "new").git("add --all");
    project.edit("Unstaged", "old", "new").edit("Undone", "new", "old");
    project.git("rm --quiet src/main/java/shop/Deleted.java");
    project.git("mv src/main/java/shop/Moved.java src/Moved.java");
    project.class("Untracked", "interface Untracked { int SIZE = f(); }").class("Ignored", "class Ignored {}");
    project.write("target/generated-sources/Built.java", "class Built {}");
    let expected = [
        "Deleted#<type>: Removed",
        "Deleted#deleted(): Removed",
        "Moved#<type>: Edited",
        "Moved#moved(): Edited",
        "Staged#staged(): Edited",
        "Unstaged#unstaged(): Edited",
        "Untracked#<clinit>(): Added",
        "Untracked#<type>: Added",
        "Untracked#SIZE: Added",
    ];
    assert_eq!(changed(&project), expected);
}

#[test]
fn a_constant_changes_the_members_into_which_the_compiler_copies_it() {
    let project = Project::new();
    project.class("Limits", "class Limits { static final int MOST = 10; static final int LEAST = 1; }");
    project.class(
        "Cart",
        "class Cart { static final long TWICE = 2 * Limits.MOST; int least() { return Limits.LEAST; } }",
    );
    project.class("Till", "class Till { long most() { return Cart.TWICE; } String text() { return \"TWICE\"; } }");
    project.class("Other", "class Other { static final int MOST = 3; int most() { return MOST; } }");
    project.class("Base", "class Base extends Limits {}");
    project.class("Heir", "class Heir extends Base { int most() { return MOST; } }").commit();
    let mut found = changed(project.edit("Limits", "10", "20"));
    found.retain(|member| !member.contains("<clinit>"));
    let expected = [
        "Cart#TWICE: the constant MOST",
        "Heir#most(): the constant MOST",
        "Limits#MOST: Edited",
        "Till#most(): the constant TWICE",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_constant_of_kotlin_changes_readers_that_do_not_name_its_class() {
    let project = Project::new();
    let limits =
        "const val MOST = 3\nconst val TWICE = MOST * 2\nclass Till { companion object { const val FEE = 5 } }";
    let cart = r#"class Cart {
        fun plain() = MOST
        fun derived() = TWICE
        fun template() = "at most $MOST"
        fun text() = "MOST"
        fun fee() = Till.FEE
    }"#;
    project.write("src/main/kotlin/Limits.kt", limits).write("src/main/kotlin/Cart.kt", cart).commit();
    let mut found =
        changed(project.edit("src/main/kotlin/Limits.kt", "3", "4").edit("src/main/kotlin/Limits.kt", "5", "6"));
    found.retain(|member| member.starts_with("Cart#"));
    let expected = [
        "Cart#derived(): the constant TWICE",
        "Cart#fee(): the constant FEE",
        "Cart#plain(): the constant MOST",
        "Cart#template(): the constant MOST",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_changed_modifier_or_type_changes_every_field_of_its_declaration() {
    let project = Project::new();
    project.class("Cart", "class Cart { int width, height; }").commit();
    assert_eq!(changed(project.edit("Cart", "int", "byte")), ["Cart#height: Edited", "Cart#width: Edited"]);
}

#[test]
fn an_import_that_gives_a_name_another_meaning_changes_its_users() {
    let project = Project::new();
    project
        .class("Cart", "import java.util.Date;\nclass Cart { Object now() { return new Date(0); } void other() {} }");
    project.commit();
    assert_eq!(changed(project.edit("Cart", "import", "import java.util.List;\nimport")), [""; 0]);
    assert_eq!(changed(project.edit("Cart", "util.Date", "sql.Date")), ["Cart#now(): the import of Date"]);
}

#[test]
fn a_wildcard_import_changes_the_class_only_when_it_replaces_another() {
    let project = Project::new();
    project.class("Cart", "import java.util.Date;\nclass Cart { Object now() { return new Date(0); } }").commit();
    assert_eq!(changed(project.edit("Cart", "util.Date", "util.*")), [""; 0]);
    project.commit();
    let expected = ["Cart#<type>: the import of java.sql", "Cart#now(): the import of java.sql"];
    assert_eq!(changed(project.edit("Cart", "util", "sql")), expected);
}

#[test]
fn the_order_of_fields_is_a_change_and_that_of_methods_is_none() {
    let project = Project::new();
    project.class("Cart", "class Cart { int a; int b; void f() {} void g() {} }").commit();
    assert_eq!(changed(project.edit("Cart", "void f() {} void g() {}", "void g() {} void f() {}")), [""; 0]);
    assert_eq!(changed(project.edit("Cart", "int a; int b;", "int b; int a;")), ["Cart#<type>: Edited"]);
}

#[test]
fn a_resource_changes_the_members_that_name_it_or_its_folder() {
    let project = Project::new();
    project.test(
        "T",
        r#"class T {
            @Test void all() { file(); bundle(); folder(); sample(); other(); }
            void file() { read("/data/prices.csv"); }
            void bundle() { bundle("shop.messages"); }
            void folder() { list("cases/"); }
            void sample() { read("Sample.java"); }
            void other() { read("/other/prices.csv"); }
        }"#,
    );
    let files = ["data/prices.csv", "shop/messages_de.properties", "cases/one.txt", "Sample.java"];
    let write_all = |text| files.iter().for_each(|file| _ = project.write(&format!("src/test/resources/{file}"), text));
    write_all("old");
    project.commit();
    write_all("new");
    let expected = [
        "T#bundle(): the resource messages_de.properties",
        "T#file(): the resource prices.csv",
        "T#folder(): the resource one.txt",
        "T#sample(): the resource Sample.java",
    ];
    assert_eq!(changed(&project)[..4], expected);
    assert_eq!(project.mctm().plan().change.unwrap(), "4 resources in uncommitted edits");
}

#[test]
fn sample_code_among_the_resources_is_a_resource_and_no_code() {
    let project = Project::new();
    let path = "src/test/resources/Sample.java";
    project.test("T", "class T { @Test void sample() { read(\"Sample.java\"); } }");
    project.write(path, "class Sample { void f() { one(); } }").commit();
    let expected = ["T#sample(): the resource Sample.java", "src/test/resources/Sample.java"];
    assert_eq!(changed(project.edit(path, "one", "two")), expected);
    project.git(&format!("rm --quiet --force {path}"));
    assert_eq!(changed(&project), expected);
}

#[test]
fn assumed_changes_add_to_the_change_and_an_unknown_name_only_warns() {
    let project = Project::new();
    project
        .class("Cart", "class Cart { void add(int n) {} void add(int a, long b) {} int size() { return 1; } }")
        .commit();
    project.edit("Cart", "1", "2");
    let assuming = |names| project.mctm().set("assumeChanged", names).plan();
    assert_eq!(assuming("shop.Cart#add").change.unwrap(), "1 method in uncommitted edits, and 2 assumed members");
    let plan = assuming("Cart#add(int, long), Cart#missing");
    assert_eq!(plan.change.unwrap(), "1 method in uncommitted edits, and 1 assumed member");
    assert!(plan.warnings.iter().any(|warning| warning.contains("Cart#missing")), "{:?}", plan.warnings);
}

#[test]
fn what_moves_among_fields_and_initializers_is_a_change() {
    let after = |old: &str, new: &str| {
        let project = Project::new();
        project.class("Cart", old).commit();
        changed(project.class("Cart", new))
    };
    let found = after(
        "class Cart { static int a; static { a = 2; } static int b = a; }",
        "class Cart { static int a; static int b = a; static { a = 2; } }",
    );
    assert_eq!(found, ["Cart#<clinit>(): Edited", "Cart#<type>: Edited"]);
    let found = after("class Cart { int a; int b; }", "class Cart { int b; int a; int c; }");
    assert_eq!(found, ["Cart#<type>: Edited", "Cart#c: Added"]);
    assert_eq!(
        after("class Cart {} class B { int a; int b; }", "class B { int b; int a; } class Cart {}"),
        ["B#<type>: Edited"]
    );
    assert_eq!(after("import module a; class Cart {}", "import module b; class Cart {}"), ["Cart#<type>: Edited"]);
}

#[test]
fn a_wildcard_in_place_of_an_import_changes_a_name_that_the_package_has_too() {
    let project = Project::new();
    project.class("Date", "class Date {}");
    project.class("Cart", "import java.util.Date;\nclass Cart { Object now() { return new Date(); } }").commit();
    assert_eq!(changed(project.edit("Cart", "util.Date", "util.*")), ["Cart#now(): the import of Date"]);
}
