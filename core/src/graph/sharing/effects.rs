//! What one member does to the fields that it uses. The graph says which those are, and its Java text says how.

use crate::graph::{Edge, Graph, NodeId};
use crate::java::access::{self, Access, Mention};
use crate::java::outline::Member;
use crate::java::{Language, body, words};
use crate::model::{is_method, member_name, simple_name};
use crate::repo::Sources;
use rustc_hash::FxHashSet;

/// The first word of a library method that changes its object.
#[rustfmt::skip]
const MUTATORS: &[&str] = &[
    "add", "put", "remove", "set", "clear", "reset", "append", "insert", "push", "pop", "offer", "poll", "increment",
    "decrement", "compute", "merge", "retain", "delete", "save", "register", "update", "accumulate",
];
/// Afterwards, nothing is left of what the object held.
const RESETS: &[&str] = &["clear", "reset", "set", "setLength", "deleteAll"];
/// These fail, or answer otherwise, unless something was put in before.
const TAKERS: &[&str] = &["pop", "poll", "remove"];
/// Their `add`, `set…` and the like give a new value, or change nothing that a test asserts.
const STATELESS: &[&str] = &["String", "BigDecimal", "BigInteger", "Logger", "Log"];
/// How many calls below a method of the project's a write to its object is looked for.
const DEPTH: usize = 1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effect {
    pub(super) reads: bool,
    pub(super) writes: bool,
    /// It gives the field a value that does not depend on the old one.
    pub(super) resets: bool,
    /// And it does that before anything else.
    pub(super) resets_first: bool,
}

const READ: Effect = Effect { reads: true, writes: false, resets: false, resets_first: false };
const RESET: Effect = Effect { reads: false, writes: true, resets: true, resets_first: true };

impl Effect {
    fn update(reads: bool) -> Self {
        Self { reads, writes: true, ..Self::default() }
    }

    pub(super) fn then(self, next: Self) -> Self {
        Self {
            reads: self.reads || next.reads,
            writes: self.writes || next.writes,
            resets: self.resets || next.resets,
            resets_first: if self.reads || self.writes || self.resets { self.resets_first } else { next.resets_first },
        }
    }
}

pub(super) struct Effects<'a> {
    pub(super) graph: &'a Graph,
    pub(super) sources: &'a Sources,
    pub(super) test_methods: FxHashSet<NodeId>,
}

impl Effects<'_> {
    /// Whether it is a field of the Java sources whose value can change.
    pub(super) fn is_variable(&self, field: NodeId) -> bool {
        let node = &self.graph[field];
        // A mocking framework makes these anew for each test.
        let mut annotations = node.annotations.iter().map(|it| simple_name(&it.name));
        let is_mock = annotations.any(|name| name.contains("Mock") || name.contains("Spy") || name == "Captor");
        let is_field = !is_method(&node.key) && !node.key.starts_with('<');
        is_field && !is_mock && node.unit.is_some() && !(node.modifiers.is_final && self.holds_no_state(field))
    }

    fn declaration(&self, field: NodeId) -> Option<&Member> {
        let (place, unit) = self.graph[field].unit?;
        let members = &self.sources.files[place.file].source.outline.types.get(place.class)?.members;
        let start = self.sources.class(place).units[unit].spans[0].start;
        let from = members.partition_point(|member| member.span.start < start);
        members[from..].iter().chain(members).find(|member| member.key == *self.graph[field].key)
    }

    fn holds_no_state(&self, field: NodeId) -> bool {
        self.declaration(field).map(|it| &it.ty).is_none_or(|ty| {
            ty.dimensions == 0 && (body::is_primitive(&ty.path) || STATELESS.contains(&simple_name(&ty.path)))
        })
    }

    pub(super) fn of(&self, member: NodeId, is_wanted: &dyn Fn(NodeId) -> bool) -> Vec<(NodeId, Effect)> {
        self.down_to(member, is_wanted, DEPTH + 1)
    }

    fn down_to(&self, member: NodeId, is_wanted: &dyn Fn(NodeId) -> bool, depth: usize) -> Vec<(NodeId, Effect)> {
        let graph = self.graph;
        let used = graph.callees(member).filter(|(to, edge)| *edge == Edge::Use && is_wanted(*to));
        let fields: FxHashSet<NodeId> = used.map(|(to, _)| to).collect();
        let Some((place, unit)) = graph[member].unit.filter(|_| !fields.is_empty()) else { return Vec::new() };
        let source = &self.sources.files[place.file].source;
        if source.language != Language::Java {
            return Vec::new();
        }
        let names = fields.iter().map(|field| graph[*field].key.as_bytes()).collect();
        let mentions = access::mentions(&source.bytes, &self.sources.class(place).units[unit].spans, &names);
        let effect = |field: NodeId| {
            let all = mentions.get(graph[field].key.as_bytes()).into_iter().flatten();
            let is_own = |it: &&Mention| graph[field].modifiers.is_static || !it.is_qualified;
            let mut accesses: Vec<Access> = all.filter(is_own).map(|it| it.access).collect();
            // A helper that fills a field on first use serves every test alike.
            if accesses.first() == Some(&Access::Check) && !self.test_methods.contains(&member) {
                accesses.retain(|access| *access != Access::Assignment);
            }
            accesses.dedup();
            let effects = accesses.into_iter().map(|access| self.of_access(member, field, access, depth));
            (field, effects.fold(Effect::default(), Effect::then))
        };
        fields.iter().copied().map(effect).collect()
    }

    fn of_access(&self, member: NodeId, field: NodeId, access: Access, depth: usize) -> Effect {
        match access {
            Access::Read | Access::Check => READ,
            Access::Assignment => RESET,
            Access::Update { is_value_used } => Effect::update(is_value_used),
            Access::Call { method, is_value_used } => match &*String::from_utf8_lossy(method) {
                method if !self.mutates(member, method, depth) || self.holds_no_state(field) => READ,
                method if RESETS.contains(&method) => RESET,
                method => Effect::update(is_value_used || TAKERS.iter().any(|it| method.starts_with(it))),
            },
        }
    }

    /// By its code where the project has that, and otherwise by its name.
    fn mutates(&self, caller: NodeId, method: &str, depth: usize) -> bool {
        let graph = self.graph;
        let called = graph.callees(caller).map(|(to, _)| graph.named(to));
        let has_code = |to: &NodeId| graph[*to].unit.is_some() && !graph[*to].modifiers.is_abstract;
        let mut own = called.filter(|to| is_method(&graph[*to].key) && member_name(&graph[*to].key) == method);
        match own.find(has_code) {
            // These at most keep their result.
            _ if matches!(method, "hashCode" | "toString") => false,
            Some(own) => depth > 0 && self.changes_its_object(own, depth - 1),
            None => is_mutator(method),
        }
    }

    fn changes_its_object(&self, method: NodeId, depth: usize) -> bool {
        let graph = self.graph;
        let lineage = graph.lineage(graph[method].class);
        let is_own = |member: NodeId| {
            let node = &graph[member];
            !node.modifiers.is_static && !node.key.starts_with('<') && lineage.contains(&node.class)
        };
        let mut helpers = graph.callees(method).map(|(to, _)| graph.named(to));
        self.down_to(method, &is_own, 0).iter().any(|(_, effect)| effect.writes)
            || depth > 0 && helpers.any(|to| is_own(to) && self.changes_its_object(to, depth - 1))
    }
}

fn is_mutator(method: &str) -> bool {
    let first = words::parts(method.as_bytes()).next().unwrap_or_default();
    // A cache that is filled on first use serves every test alike.
    MUTATORS.iter().any(|it| it.as_bytes() == first) && !method.ends_with("IfAbsent")
        || ["getAnd", "compareAnd", "countDown"].iter().any(|start| method.starts_with(start))
        || method == "write"
}
