//! Calls and tests, read from class files and from sources. The two readers must agree on every fixture.

mod cache;
mod callbacks;
mod calls;
mod class_files;
mod discovery;
mod filters;

use crate::support::{Project, short};
use mctm_core::api::Module;
use mctm_core::graph::{ClassPaths, Graph};
use mctm_core::model::{Monitor, is_method};
use mctm_core::repo::{Sources, Tree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// For each test, the other methods with a source that it reaches through test code, sorted and joined by spaces.
type Reach = BTreeMap<String, String>;

/// Without a module, from the sources.
pub(crate) fn read(root: &Path, module: Option<&Module>) -> Graph {
    let monitor = Monitor::default();
    let sources = Sources::read(None, &Tree::of_folder(root).unwrap(), &Sources::default(), &monitor).unwrap();
    let Some(Module { classes, test_classes, classpath, .. }) = module.cloned() else {
        return Graph::of_sources(&sources, None);
    };
    let graph = Graph::of_classes(&ClassPaths { classes, test_classes, libraries: classpath }, &sources, "", &monitor);
    assert_eq!(monitor.take_warnings(), [""; 0]);
    graph.unwrap()
}

fn reach(graph: &Graph) -> Reach {
    let of_test = |test: &mctm_core::graph::Test| {
        let walk = graph.walk(test);
        let all = walk.test_code.iter().chain(&walk.outside).map(|node| graph.named(*node));
        let methods =
            all.filter(|node| *node != test.method && graph[*node].unit.is_some() && is_method(&graph[*node].key));
        let ids: BTreeSet<_> = methods.map(|node| short(&graph.id(node)).to_owned()).collect();
        (short(&test.id).to_owned(), Vec::from_iter(ids).join(" "))
    };
    graph.tests.iter().map(of_test).collect()
}

/// These are all the project's tests, and what each reaches, under both readers.
#[track_caller]
fn assert_reach(project: &Project, javac_options: &[&str], expected: &[(&str, &str)]) {
    let expected: Reach = expected.iter().map(|(test, methods)| (test.to_string(), methods.to_string())).collect();
    assert_eq!(reach(&read(&project.root, Some(&project.compile_with(javac_options)))), expected, "from class files");
    assert_eq!(reach(&read(&project.root, None)), expected, "from sources");
}
