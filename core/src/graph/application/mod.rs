//! The edges that an application's frameworks make at run time, and that no call shows.
//!
//! Each file reads one framework or one kind of link from the linked graph. `docs/applications.md` explains them to
//! users. Annotations are known by their simple names, since an import with a star hides the package from the sources.

mod absent;
mod aspects;
mod beans;
mod events;
mod expressions;
mod jax_rs;
mod mapstruct;
mod named_classes;
mod openapi;
mod paths;
mod persistence;
mod program;
mod requests;
mod routes;
mod serialization;
mod spring_web;
mod startup;
mod web_components;

pub use absent::Absent;

use super::{ClassId, Edge, Graph, Node, NodeId};
use crate::java::facts::MemberFacts;
use crate::model::{Name, short_name};
use crate::repo::Sources;
use program::Program;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

/// Where a link starts or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    Member(NodeId),
    /// A node of its own with this key, such as `<getters>`. It saves an edge from each of many to each of many.
    Hub(ClassId, &'static str),
}

impl From<NodeId> for End {
    fn from(member: NodeId) -> Self {
        Self::Member(member)
    }
}

/// The words between the two ends of an edge.
struct Reason {
    /// Such as `GET /owners/{id}`. It is said in place of the edge's start.
    request: Option<Name>,
    words: &'static str,
}

/// Why each edge is there that no code shows.
#[derive(Default)]
pub(super) struct Reasons {
    all: Vec<Reason>,
    by_ends: FxHashMap<(NodeId, NodeId), u32>,
    requested: FxHashSet<NodeId>,
}

impl Reasons {
    fn of(&self, from: NodeId, to: NodeId) -> Option<&Reason> {
        self.by_ends.get(&(from, to)).map(|at| &self.all[*at as usize])
    }
}

#[derive(Default)]
struct Links {
    /// Each with how many of the targets are its own.
    starts: Vec<(End, Edge, Reason, usize)>,
    targets: Vec<End>,
}

impl Links {
    fn add<T: Into<End>>(
        &mut self,
        from: impl Into<End>,
        edge: Edge,
        words: &'static str,
        to: impl IntoIterator<Item = T>,
    ) {
        let before = self.targets.len();
        self.targets.extend(to.into_iter().map(T::into));
        let count = self.targets.len() - before;
        self.starts.extend((count > 0).then(|| (from.into(), edge, Reason { request: None, words }, count)));
    }

    fn add_request(&mut self, from: NodeId, request: &Name, words: &'static str, to: NodeId) {
        self.starts.push((from.into(), Edge::Relayed, Reason { request: Some(request.clone()), words }, 1));
        self.targets.push(to.into());
    }
}

pub(super) fn connect(graph: &mut Graph, sources: &Sources) {
    let Some(program) = &Program::of(graph) else { return };
    let routes = || [spring_web::routes(program), jax_rs::routes(program), openapi::routes(program, sources)].concat();
    let (beans, routes) = &rayon::join(|| beans::Beans::find(program), routes);
    let linkers: [&(dyn Fn(&mut Links) + Sync); 9] = [
        &|links| {
            let requesters = routes::link(program, routes, links);
            web_components::link(program, routes, &requesters, links);
        },
        &|links| beans.link(program, links),
        &|links| startup::link(program, beans, links),
        &|links| persistence::link(program, links),
        &|links| events::link(program, links),
        &|links| aspects::link(program, beans, links),
        &|links| expressions::link(program, beans, links),
        &|links| {
            mapstruct::link(program, links);
            serialization::link(program, routes, links);
        },
        &|links| named_classes::link(program, routes, links),
    ];
    let run = |link: &&(dyn Fn(&mut Links) + Sync)| {
        let mut links = Links::default();
        link(&mut links);
        links
    };
    let (links, (absences, of_tests)) =
        rayon::join(|| linkers.par_iter().map(run).collect(), || absent::of_tests(program, beans));
    graph.absences = absences;
    graph.tests.iter_mut().zip(of_tests).for_each(|(test, absence)| test.absence = absence);
    graph.add(links);
}

impl Graph {
    fn add(&mut self, links: Vec<Links>) {
        let (Self { calls, reasons, .. }, mut hubs) = (self, FxHashMap::default());
        for Links { starts, targets } in links {
            let mut targets = targets.into_iter();
            for (from, edge, reason, count) in starts {
                for to in targets.by_ref().take(count) {
                    let [from, to] = [from, to].map(|end| match end {
                        End::Member(member) => member,
                        End::Hub(class, key) => *hubs.entry(end).or_insert_with(|| {
                            calls.add_node(Node::new(
                                class,
                                MemberFacts { key: key.into(), ..MemberFacts::default() },
                                None,
                            ))
                        }),
                    });
                    if from != to
                        && let Entry::Vacant(slot) = reasons.by_ends.entry((from, to))
                    {
                        slot.insert(reasons.all.len() as u32);
                        reasons.requested.extend(reason.request.is_some().then_some(to));
                        calls.add_edge(from, to, edge);
                    }
                }
                reasons.all.push(reason);
            }
        }
    }

    pub fn is_application(&self) -> bool {
        !self.reasons.by_ends.is_empty()
    }

    pub fn is_startup(&self, node: NodeId) -> bool {
        *self[node].key == *startup::STARTUP
    }

    /// A sentence, if a framework makes this edge.
    pub fn reason(&self, from: NodeId, to: NodeId) -> Option<String> {
        let Reason { request, words } = self.reasons.of(from, to)?;
        let short = |node: NodeId| short_name(&self[self[node].class].name, &self[node].key);
        Some(format!("{} {words} {}", request.as_deref().map_or_else(|| short(from), str::to_owned), short(to)))
    }

    pub fn is_requested(&self, handler: NodeId) -> bool {
        self.reasons.requested.contains(&handler)
    }

    /// The route by which a member gets to a handler.
    pub fn request(&self, from: NodeId, handler: NodeId) -> Option<&str> {
        self.reasons.of(from, handler)?.request.as_deref()
    }
}
