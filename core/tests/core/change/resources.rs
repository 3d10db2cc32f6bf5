//! Files that are neither code nor part of the build.

use super::{editing, plan, replacing, shop};
use crate::support::Project;
use mctm_core::change::Verdict;

fn reading(code: &str) -> Project {
    let project = shop();
    project.test("TillTest", &format!("class TillTest {{ @Test void reads() {{ {code} }} @Test void other() {{}} }}"));
    project
}

fn assert_runs_all(project: &Project, path: &str) {
    let plan = editing(project, path);
    assert_eq!(plan.files[0].verdict, Verdict::RunsAll, "{}", plan.files[0]);
    assert_eq!(plan.selected().len(), plan.tests.len());
}

#[test]
fn a_test_that_names_a_file_runs_whatever_the_budget() {
    for (path, code) in [
        ("src/test/resources/data/prices.csv", r#"read("/data/prices.csv");"#),
        ("src/test/resources/data/prices.csv", r#"read("classpath:data/prices.csv");"#),
        ("src/test/resources/data/prices.csv", r#"read("src\\test\\resources\\data\\prices.csv");"#),
        ("src/test/resources/data/prices.csv", r#"check("prices");"#),
        ("src/test/resources/data/prices.csv", r#"all("data/*.csv");"#),
        ("src/test/resources/data/prices.csv", r#"read("/data/" + name);"#),
        ("src/test/resources/data/deep/price list.csv", r#"Paths.get("src", "test", "resources", "data");"#),
        ("src/main/resources/shop/texts_de_AT.properties", r#"getBundle("shop.texts");"#),
        ("testdata/one.bin", r#"list("testdata");"#),
        ("docs/guide/start.md", r#"new File("docs");"#),
        ("README.md", r#"read("README.md");"#),
        ("docs/start.md", r#"Files.walk(root).filter(it -> it.endsWith(".md"));"#),
        (".github/workflows/ci.yml", r#"read(".github/workflows");"#),
    ] {
        let plan = editing(&reading(code), path);
        assert_eq!(plan.file(path), format!("followed: {path} is named by TillTest#reads"));
        assert_eq!(plan.selected(), ["TillTest#reads"], "{code}");
    }
}

#[test]
fn a_name_in_another_case_counts_where_the_file_system_takes_it() {
    for (ignores_case, expected) in [(true, &["TillTest#reads"][..]), (false, &[])] {
        let project = reading(r#"read("Docs/START.md");"#);
        project.git(&format!("config core.ignorecase {ignores_case}"));
        assert_eq!(editing(&project, "docs/Start.md").selected(), expected);
    }
}

#[test]
fn a_name_in_a_constant_leads_to_the_tests_that_use_the_constant() {
    let project = reading("read(Names.PRICES);");
    project.test("Names", r#"class Names { static final String PRICES = "prices.csv"; }"#);
    assert_eq!(editing(&project, "src/test/resources/prices.csv").selected(), ["TillTest#reads"]);
}

#[test]
fn a_resource_that_production_code_reads_ranks_its_tests_first() {
    let project = reading("Rates.first();");
    project.class("Rates", r#"class Rates { static void first() { open("table.txt"); } }"#);
    let plan = editing(&project, "src/main/resources/shop/table.txt");
    assert_eq!(plan.file("table.txt"), "followed: table.txt is named by Rates#first");
    assert_eq!((plan.order()[0], plan.selected().len()), ("TillTest#reads", 0));
}

#[test]
fn a_file_is_not_followed_through_code_that_no_test_calls() {
    let project = reading("new Rates();");
    project.class("Rates", r#"class Rates { static void first() { open("table.txt"); } }"#);
    assert_runs_all(&project, "src/main/resources/shop/table.txt");
}

#[test]
fn a_string_that_only_looks_like_the_file_does_not_count() {
    let project =
        reading(r#"get("/orders"); say("see the index now"); say("index"); say("/old/a.json"); say("b.json");"#);
    project.edit("TillTest", "reads", "shows").write("src/test/resources/b.json", "");
    for path in [
        "main/resources/orders/list.html",
        "main/resources/index.html",
        "test/resources/new/a.json",
        "test/resources/deep/b.json",
    ] {
        assert_runs_all(&project, &format!("src/{path}"));
    }
    assert_runs_all(&reading(r#"new File("src/test/resources", name);"#), "src/test/resources/tool.properties");
}

#[test]
fn a_file_that_libraries_or_the_build_read_runs_everything_though_a_test_names_it() {
    let project = reading(r#"read("logback.xml"); read("rules.pro");"#);
    project
        .write("pom.xml", "<project><build><rules>${basedir}/src/test/resources/rules.pro</rules></build></project>");
    assert_runs_all(&project, "src/test/resources/logback.xml");
    assert_runs_all(&project, "src/test/resources/rules.pro");
    assert_eq!(plan(&project).order()[0], "TillTest#reads");
}

#[test]
fn a_resource_is_followed_through_the_resources_that_include_it() {
    let project = reading(r#"read("/order.xsd");"#);
    project.write("src/test/resources/order.xsd", r#"<include schemaLocation="types/money.xsd"/>"#);
    assert_eq!(editing(&project, "src/test/resources/types/money.xsd").selected(), ["TillTest#reads"]);
    project.write("src/test/resources/application.yml", "schema: classpath:order.xsd");
    assert_runs_all(&project, "src/test/resources/types/money.xsd");
}

#[test]
fn a_resource_that_names_tests_or_classes_leads_to_them() {
    let project = shop();
    project.test("PearTest", "class PearTest { @Test void it() {} }");
    let keep = "-keep class shop.PearTest$Kind\n";
    let plan = replacing(&project, "src/test/resources/a.pro", keep, format!("{keep}-dontobfuscate"));
    assert_eq!((&*plan.file("a.pro"), plan.selected()), ("followed: a.pro names PearTest", vec!["PearTest#it"]));
    assert_eq!(editing(&project, "src/test/resources/PearTest.it.approved.txt").selected(), ["PearTest#it"]);
    let plan = editing(&project, "src/main/resources/shop/Apple.hbm.xml");
    assert_eq!((&*plan.file("hbm.xml"), plan.order()[0]), ("followed: hbm.xml names Apple", "AppleTest#size"));
    // The class says nothing about the other line.
    let plan = replacing(&project, "src/main/resources/a.ini", "a=shop.Apple\nb=1", "a=shop.Apple\nb=2");
    assert_eq!(plan.files[0].verdict, Verdict::RunsAll);
}

#[test]
fn a_generators_input_is_followed_through_the_generated_types() {
    for (plugin, path, text, class) in [
        ("antlr4-maven-plugin", "src/main/antlr4/Price.g4", "grammar Price;", "PriceParser"),
        ("protobuf-maven-plugin", "src/main/proto/shop.proto", "message Order {}", "Order"),
        ("javacc-maven-plugin", "src/main/javacc/sums.jj", "PARSER_BEGIN(Adder)", "Adder"),
        ("jaxb2-maven-plugin", "src/main/xsd/a.xsd", "<xs:complexType name='order-line'>", "OrderLine"),
        ("openapi-generator", "api/shop.yaml", "openapi: 3\npaths:\n  /orders:\n", "OrdersApi"),
        ("avro-maven-plugin", "src/main/avro/a.avsc", r#"{"name": "Sale"}"#, "Sale"),
        ("none", "src/main/templates/Version.java.in", "class Version {}", "Version"),
    ] {
        let project = reading(&format!("new {class}();"));
        project.write("pom.xml", format!("<project><build><a>{plugin}</a><input>{path}</input></build></project>"));
        let plan = replacing(&project, path, text, format!("{text}\n "));
        assert_eq!(plan.file(path), format!("followed: {path} is the source of the generated {class}"));
        assert_eq!(plan.order()[0], "TillTest#reads");
    }
}

#[test]
fn a_generators_input_runs_everything_if_no_code_uses_what_it_generates() {
    let project = reading("new Apple();");
    project.write("pom.xml", "<project><build>protobuf</build></project>");
    let plan = replacing(&project, "src/main/proto/a.proto", "message Apple {}", "message Apple { }");
    assert_eq!(plan.files[0].verdict, Verdict::RunsAll);
}

#[test]
fn a_template_concerns_the_tests_that_start_the_application() {
    let project = shop();
    let path = "src/main/resources/templates/cart.html";
    assert_runs_all(&project, path);
    project
        .test("Web", "@SpringBootTest @interface Web {}")
        .test("PageTest", "@Web class PageTest { @Test void it() {} }");
    assert_eq!(editing(&project, path).selected(), ["PageTest#it"]);
    assert_runs_all(&project, "compose.yml");
    project.write("pom.xml", "<project><a>spring-boot-docker-compose</a></project>");
    assert_eq!(editing(&project, "compose.yml").selected(), ["PageTest#it"]);
}

#[test]
fn docs_licences_and_the_files_of_ci_and_editors_are_harmless_and_nothing_else_is() {
    let project = shop();
    for path in
        ["README.md", "docs/a.png", "LICENSE", ".github/workflows/ci.yml", ".idea/a.xml", "config/checkstyle/a.xml"]
    {
        let plan = editing(&project, path);
        assert_eq!((plan.files[0].verdict, plan.selected().len()), (Verdict::Harmless, 0), "{path}");
    }
    for path in ["Dockerfile", ".gitattributes", "scripts/start.sh", "src/test/resources/README.md", "rates.csv"] {
        assert_runs_all(&project, path);
    }
    project.write("pom.xml", "<project><build><resource><directory>docs</directory></resource></build></project>");
    assert_runs_all(&project, "docs/a.png");
}

#[test]
fn an_untracked_file_is_harmless_only_where_builds_leave_their_own() {
    let project = shop();
    project.write("rules/old.drl", "").commit();
    let harmless = [".m2/a.jar", "build.log", "plan.json", "reports/a.xml"];
    for path in harmless.iter().chain(&["rules/new.drl", "src/test/resources/a.txt", "test.properties"]) {
        project.write(path, "");
    }
    let files = plan(&project).files;
    let with = |verdict| Vec::from_iter(files.iter().filter(|it| it.verdict == verdict).map(|it| &*it.path));
    assert_eq!((with(Verdict::Harmless), with(Verdict::RunsAll).len()), (harmless.to_vec(), 3));
}

#[test]
fn a_renamed_resource_is_two_files() {
    let project = reading(r#"read("a.csv");"#);
    project.write("src/test/resources/a.csv", "1").commit();
    project.git("mv src/test/resources/a.csv src/test/resources/b.csv");
    assert_eq!(Vec::from_iter(plan(&project).files.iter().map(|it| it.verdict)), [Verdict::Followed, Verdict::RunsAll]);
}

#[cfg(unix)]
#[test]
fn a_mode_a_link_and_what_lies_behind_a_link_are_changes() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = reading(r#"run("start.sh");"#);
    project.write("start.sh", "").write("src/test/resources/a", "").write("docs/a.md", "").commit();
    for path in ["start.sh", "pom.xml"] {
        std::fs::set_permissions(project.root.join(path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    assert_eq!(plan(&project).file("pom.xml"), "harmless: pom.xml changes only in whether it is executable");
    assert_eq!(plan(&project).selected(), ["TillTest#reads"]);
    symlink("../../../docs", project.root.join("src/test/resources/pages")).unwrap();
    assert_eq!(plan(&project).file("pages"), "runs everything: pages changes a symbolic link");
    assert_runs_all(&project, "docs/a.md");
}

#[test]
fn a_template_concerns_no_slice_without_a_web_layer() {
    let project = shop();
    project.test("PageTest", "@WebMvcTest class PageTest { @Test void it() {} }");
    project.test("RowTest", "@DataJpaTest class RowTest { @Test void it() {} }");
    let path = "src/main/resources/templates/cart.html";
    assert_eq!(editing(&project, path).selected(), ["PageTest#it"]);
    project.edit("RowTest", "class", "@Import(Mail.class) class");
    assert_eq!(editing(&project, path).selected().len(), 2);
}

#[test]
fn a_compose_file_concerns_the_tests_that_turn_it_on() {
    let project = shop();
    project.write("pom.xml", "<project><a>spring-boot-docker-compose</a></project>");
    project.test("PageTest", "@SpringBootTest class PageTest { @Test void it() {} }");
    let annotation = r#"@SpringBootTest(properties = "spring.docker.compose.skip.in-tests=false")"#;
    project.test("RowTest", &format!("{annotation} class RowTest {{ @Test void it() {{}} }}"));
    assert_eq!(editing(&project, "compose.yml").selected(), ["RowTest#it"]);
    project.write("src/test/resources/application.yml", "spring.docker.compose:\n  skip:\n    in-tests: false");
    assert_eq!(editing(&project, "compose.yml").selected().len(), 2);
}

#[test]
fn data_among_the_documentation_runs_everything_if_configuration_names_it() {
    let project = shop();
    assert_eq!(editing(&project, "docs/api.yaml").files[0].verdict, Verdict::Harmless);
    project.write("src/test/resources/application.properties", "contract=file:docs/api.yaml");
    assert_runs_all(&project, "docs/api.yaml");
}
