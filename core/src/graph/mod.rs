//! Who calls whom, and which methods are tests.
//!
//! Two readers feed one linker. Class files are exact. Sources are approximate, but need no build.

mod application;
mod arrivals;
mod bytecode;
mod callbacks;
pub(crate) mod class_path;
mod containers;
mod discover;
mod engines;
mod facts;
mod filter;
mod find;
mod fold;
mod foreign;
mod frameworks;
mod generated;
mod kotlin;
mod link;
mod order;
mod roles;
mod runners;
mod sharing;
mod source;
mod suites;
mod unread;
mod walk;

pub use application::Absent;
pub use arrivals::Arrivals;
pub use bytecode::ClassPaths;
pub use discover::Test;
pub use filter::{Filter, FilterRules, TestPattern};
pub use frameworks::Framework;
pub use unread::Unread;
pub use walk::Walk;

use crate::java::facts::{Annotation, ClassFacts, Modifiers, Reference, Signature};
use crate::model::limits::SUPERTYPES;
use crate::model::{Monitor, Name, Result, is_method};
use crate::repo::{ClassPlace, Sources};
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Index;
use std::path::Path;

pub type NodeId = NodeIndex<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Production,
    Test,
    Library,
}

pub struct Class {
    pub name: Name,
    pub origin: Origin,
    pub place: Option<ClassPlace>,
    /// The superclass first.
    pub supertypes: Vec<ClassId>,
    subtypes: Vec<ClassId>,
    pub outer: Option<ClassId>,
    pub members: Vec<NodeId>,
    pub modifiers: Modifiers,
    annotations: Vec<Annotation>,
    /// Those of its supertypes.
    type_arguments: Vec<Name>,
    /// Members, also under their aliases.
    by_key: FxHashMap<Name, NodeId>,
}

/// A method, field or type declaration, or a virtual call that has several possible targets.
#[derive(Clone)]
pub struct Node {
    pub class: ClassId,
    pub key: Name,
    /// Its class in the sources, and its unit there.
    pub unit: Option<(ClassPlace, usize)>,
    /// For a virtual call, the method that it names.
    pub named: Option<NodeId>,
    /// For a virtual call, how many methods it may reach.
    pub targets: u32,
    pub modifiers: Modifiers,
    pub returns_value: bool,
    annotations: Vec<Annotation>,
    /// `None` where it is empty, as most are.
    signature: Option<Box<Signature>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// A call of a static method, a constructor or a `super` method.
    Exact,
    Virtual,
    /// From a virtual call to one of its possible targets.
    Dispatch,
    /// To a field, a type declaration or a static initializer, or from a constructor to what a framework then calls.
    Use,
    /// A call that a framework passes on, such as a request or an event.
    Relayed,
    /// To what a framework adds to a member, such as an injected bean, a filter or a validator.
    Wiring,
    /// From an application's start to one of its many beans.
    Startup,
}

impl Edge {
    pub fn is_call(self) -> bool {
        matches!(self, Self::Exact | Self::Virtual | Self::Dispatch | Self::Relayed)
    }
}

/// What a reader hands to the linker.
struct ReadClass {
    facts: ClassFacts,
    place: Option<ClassPlace>,
    origin: Origin,
}

#[derive(Default)]
pub struct Graph {
    pub classes: Vec<Class>,
    /// Sorted by id.
    pub tests: Vec<Test>,
    /// Lambdas, local classes and constructors with hidden parameters, as the JVM names them, with their members.
    pub folded: Vec<(String, NodeId)>,
    /// The classes whose tests share state, each with the reason.
    sharing: FxHashMap<ClassId, String>,
    /// The paths of the feature files that stand for classes.
    pub features: FxHashMap<ClassId, Name>,
    /// The different sets of beans that tests run without.
    pub absences: Vec<Absent>,
    unread: Vec<(NodeId, Unread)>,
    reasons: application::Reasons,
    /// For each declared member, what its code refers to. They are kept only until the frameworks' edges are added.
    bodies: Vec<Vec<Reference>>,
    by_name: FxHashMap<Name, ClassId>,
    calls: DiGraph<Node, Edge>,
}

impl Graph {
    /// `state_dir` is where what each file says is cached.
    pub fn of_sources(sources: &Sources, state_dir: Option<&Path>) -> Self {
        let mut graph = link::link(source::read(sources, state_dir), Some(sources));
        graph.mark_unread(&[]);
        graph.with_tests(sources, |class| class.origin != Origin::Library)
    }

    /// `near` is the module's folder in the repository.
    pub fn of_classes(paths: &ClassPaths, sources: &Sources, near: &str, monitor: &Monitor) -> Result<Self> {
        let (classes, unreadable) = bytecode::read(paths, sources, near, monitor)?;
        let mut graph = link::link(classes, Some(sources));
        generated::find_sources(&mut graph, sources);
        kotlin::link_inline_functions(&mut graph, sources);
        graph.mark_unread(&unreadable);
        graph.warn_of_unread_code(monitor);
        let searched = if paths.test_classes.is_empty() { Origin::Production } else { Origin::Test };
        Ok(graph.with_tests(sources, |class| class.origin == searched))
    }

    fn with_tests(mut self, sources: &Sources, is_searched: impl Fn(&Class) -> bool + Sync) -> Self {
        let mut tests = discover::tests(&self, &is_searched);
        // In some encodings, and in Kotlin, a name may not be found in the sources. An edit would go unseen, so it runs.
        let is_in_kotlin = |method: NodeId| self.is_in_kotlin(self[method].class, sources);
        tests.retain(|test| {
            self[test.method].unit.is_some() || self.id(test.method).is_ascii() && !is_in_kotlin(test.method)
        });
        self.tests = tests;
        self.mark_test_roots(sources);
        callbacks::attach(&mut self, sources);
        self.sharing = sharing::by_host(&self, sources);
        engines::add_tests(&mut self, sources, is_searched);
        self.mark_test_roots(sources);
        application::connect(&mut self, sources);
        std::mem::take(&mut self.bodies).into_par_iter().for_each(drop);
        self
    }

    /// Test code is whatever lies in a source root that holds a test.
    fn mark_test_roots(&mut self, sources: &Sources) {
        let root = |class: &Class| class.place.map(|place| sources.files[place.file].root());
        let holders: FxHashSet<ClassId> = self
            .tests
            .iter()
            .flat_map(|test| [test.class, self[test.method].class].into_iter().chain(test.suites.iter().copied()))
            .collect();
        let roots: FxHashSet<&str> = holders.iter().filter_map(|holder| root(&self[*holder])).collect();
        for (id, class) in self.classes.iter_mut().enumerate() {
            let is_test = holders.contains(&ClassId(id)) || root(class).is_some_and(|root| roots.contains(root));
            if is_test && class.origin == Origin::Production {
                class.origin = Origin::Test;
            }
        }
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        self.calls.node_indices()
    }

    pub fn par_nodes(&self) -> impl IndexedParallelIterator<Item = NodeId> + use<> {
        (0..self.calls.node_count()).into_par_iter().map(NodeId::new)
    }

    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        self.by_name.get(name).copied()
    }

    /// A member that the class itself declares.
    pub fn member(&self, class: ClassId, key: &str) -> Option<NodeId> {
        self[class].by_key.get(key).copied()
    }

    /// A member that the class declares or inherits.
    pub fn lookup(&self, class: ClassId, key: &str) -> Option<NodeId> {
        self.member(class, key).or_else(|| self.lineage(class).into_iter().find_map(|class| self.member(class, key)))
    }

    /// The class, its superclasses, and then all their interfaces. A cycle in broken code ends it.
    pub fn lineage(&self, class: ClassId) -> Vec<ClassId> {
        let mut lineage = Vec::with_capacity(8);
        lineage.push(class);
        let is_next = |lineage: &[ClassId], next: &ClassId| lineage.len() <= SUPERTYPES && !lineage.contains(next);
        while let Some(&next) = self[lineage[lineage.len() - 1]].supertypes.first().filter(|it| is_next(&lineage, it)) {
            lineage.push(next);
        }
        let mut at = 0;
        while let Some(&class) = lineage.get(at) {
            for supertype in &self[class].supertypes {
                if is_next(&lineage, supertype) {
                    lineage.push(*supertype);
                }
            }
            at += 1;
        }
        lineage
    }

    /// The class and all that extend or implement it.
    pub fn subtree(&self, root: ClassId) -> Vec<ClassId> {
        let (mut classes, mut seen) = (vec![root], FxHashSet::from_iter([root]));
        let mut at = 0;
        while let Some(&class) = classes.get(at) {
            classes.extend(self[class].subtypes.iter().filter(|subtype| seen.insert(**subtype)));
            at += 1;
        }
        classes
    }

    /// In code order, with repeats.
    pub fn callees(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Edge)> {
        self.calls.edges(node).map(|edge| (edge.target(), *edge.weight()))
    }

    /// From and to.
    pub fn edges(&self) -> impl Iterator<Item = (NodeId, NodeId, Edge)> {
        self.calls.edge_references().map(|edge| (edge.source(), edge.target(), *edge.weight()))
    }

    pub fn callers(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Edge)> {
        self.calls.edges_directed(node, Direction::Incoming).map(|edge| (edge.source(), *edge.weight()))
    }

    /// The node itself, or for a virtual call the method that it names.
    pub fn named(&self, node: NodeId) -> NodeId {
        self[node].named.unwrap_or(node)
    }

    pub fn origin(&self, node: NodeId) -> Origin {
        self[self[node].class].origin
    }

    /// Whether it is a method of the project's that is no test code.
    pub fn is_production_method(&self, node: NodeId) -> bool {
        self.origin(node) == Origin::Production && self[node].named.is_none() && is_method(&self[node].key)
    }

    /// Breaks a tie in the same way whichever reader built the graph.
    pub fn by_name(&self, a: NodeId, b: NodeId) -> std::cmp::Ordering {
        let name = |node: NodeId| (&self[self[node].class].name, &self[node].key);
        name(a).cmp(&name(b))
    }

    /// `pkg.Class#name(Type,Type)`.
    pub fn id(&self, node: NodeId) -> String {
        format!("{}#{}", self[self[node].class].name, self[node].key)
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.calls[node]
    }
}

impl Index<ClassId> for Graph {
    type Output = Class;

    fn index(&self, class: ClassId) -> &Class {
        &self.classes[class.0]
    }
}
