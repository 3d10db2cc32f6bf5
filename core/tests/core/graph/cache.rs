//! The cache of what each source file says saves work, and never changes the graph.

use crate::support::Project;
use mctm_core::graph::Graph;
use mctm_core::model::Monitor;
use mctm_core::repo::{Sources, Tree};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

const USER: &str = r#"class UserTest extends Fixture {
    @Tag(Names.TAG) @Test void chains() { Shop.open().cart().add(new Item()); helper(); }
    @Test void guesses() { library(it -> it.weigh()); Part.make(); }
    @Test void reads() { int size = Shop.open().cart().size; }
}"#;

fn shop() -> Project {
    let project = Project::without_git();
    project.class("Shop", "class Shop { static Shop open() { return null; } Cart cart() { return null; } }");
    project.class("Cart", "class Cart extends Bag { }");
    project.class("Bag", "class Bag { void add(Object any) { } void add(Good good) { } }");
    project.class("Box", "class Box { int size; void add(Object any) { } }");
    project.class("Item", "class Item { }").class("Good", "interface Good { }");
    project.class("Names", "class Names { static final String TAG = Words.FAST + \"er\"; }");
    project.class("Words", "class Words { static final String FAST = \"fast\"; }");
    project.test("Fixture", "class Fixture { }").test("UserTest", USER);
    project
}

/// Its edges in order, its tests, and the words of the sources.
fn graph(project: &Project, is_cached: bool) -> Vec<String> {
    let tree = Tree::of_folder(&project.root).unwrap();
    let sources = Sources::read(None, &tree, &Sources::default(), &Monitor::default()).unwrap();
    let graph = Graph::of_sources(&sources, is_cached.then_some(&*project.beside("state")));
    let edges = graph.edges().map(|(from, to, edge)| format!("{} {} {edge:?}", graph.id(from), graph.id(to)));
    let tests = graph.tests.iter().map(|test| format!("{} {:?}", test.id, test.tags));
    let units = graph.nodes().filter_map(|node| graph[node].unit);
    let words = units.map(|(place, unit)| format!("{:?}", sources.files[place.file].source.words(place.class, unit)));
    edges.chain(tests).chain(words).collect()
}

fn segments(project: &Project) -> BTreeSet<PathBuf> {
    let all = walkdir::WalkDir::new(project.beside("state")).into_iter().map(|it| it.unwrap().into_path());
    all.filter(|path| path.is_file()).collect()
}

#[test]
fn an_edit_of_another_file_reaches_each_file_whose_meaning_it_changes() {
    let of_user = |lines: Vec<String>| Vec::from_iter(lines.into_iter().filter(|it| it.starts_with("shop.UserTest")));
    let scale = |name: &str| format!("class {name} {{ void weigh() {{ }} }}");
    let project = shop();
    let edits: [&dyn Fn(&Project) -> &Project; 12] = [
        &|it| it.edit("Item", "Item", "Item implements Good"),
        &|it| it.edit("Bag", "void add(Good", "void add(Item item) { } void add(Good"),
        &|it| it.edit("Cart", "Bag", "Box"),
        &|it| it.edit("Shop", "Cart cart", "Bag cart"),
        &|it| it.edit("Words", "\"fast\"", "\"slow\""),
        &|it| it.edit("Fixture", "{ }", "{ void helper() { } }"),
        &|it| it.class("Part", "class Part { static void make() { } }"),
        &|it| it.edit("Fixture", "{ void", "{ static class Part { static void make() { } } void"),
        &|it| it.class("A", &scale("A")),
        &|it| it.class("B", &scale("B")).class("C", &scale("C")).class("D", &scale("D")),
        &|it| it.write("other/src/main/java/shop/Shop.java", "package shop; class Shop { static Box open() { } }"),
        &|it| it.edit("other/src/main/java/shop/Shop.java", "package shop", "package other"),
    ];
    let mut before = graph(&project, true);
    for (at, edit) in edits.iter().enumerate() {
        let expected = graph(edit(&project), false);
        assert_ne!(of_user(expected.clone()), of_user(before), "edit {at} shows nothing");
        assert_eq!([graph(&project, true), graph(&project, true)], [expected.clone(), expected.clone()], "edit {at}");
        before = expected;
    }
}

#[test]
fn an_edit_of_a_body_stores_that_file_alone_and_no_edit_stores_nothing() {
    let project = shop();
    graph(&project, true);
    let first = segments(&project);
    graph(&project, true);
    assert_eq!(segments(&project), first);

    graph(project.edit("Shop", "return null", "return new Shop()"), true);
    let new = Vec::from_iter(segments(&project).difference(&first).map(|path| fs::read(path).unwrap()));
    let has = |name: &str| memchr::memmem::find(&new[0], name.as_bytes()).is_some();
    assert!(new.len() == 1 && has("shop.Shop") && !has("UserTest"));
}

#[test]
fn old_versions_do_not_pile_up() {
    let project = shop();
    for round in 0..40 {
        graph(project.class("Item", &format!("class Item {{ int f() {{ return {round}; }} }}")), true);
        assert!(segments(&project).len() <= 12);
    }
}

#[test]
fn a_damaged_cache_gives_the_same_graph() {
    let (project, mut rng) = (shop(), fastrand::Rng::with_seed(0));
    let expected = graph(&project, true);
    for round in 0..30 {
        for path in segments(&project) {
            let mut bytes = fs::read(&path).unwrap();
            let at = rng.usize(..bytes.len());
            if round % 2 == 0 {
                bytes[at] ^= 1
            } else {
                bytes.truncate(at + 1)
            }
            fs::write(path, bytes).unwrap();
        }
        assert_eq!(graph(&project, true), expected);
    }
}
