//! How near each test is to some members: one search backwards over the calls, which serves all tests.

use super::suspects::Suspects;
use crate::graph::{Absent, Edge, Graph, NodeId, Origin, Walk};
use crate::rank::Evidence;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};

/// What is left of the nearness after one call, which may sit in a branch that the test never takes.
pub(super) const PER_CALL: f64 = 0.7;
/// The same for a field that is read or a class that is loaded.
const PER_USE: f64 = 0.5;
/// And for a bean that a test only starts, with all the others.
const PER_STARTUP: f64 = 0.01;
/// Keeps the end of a very long chain above the tests that do not reach it at all.
const FAINTEST: f64 = 1e-12;

/// A member's neighbours: the callers that it has almost to itself.
const LEAST_OF_A_NEIGHBOUR: f64 = 0.05;
const MOST_NEIGHBOURS: usize = 12;

/// The calls outside test code, backwards and side by side. A search over the graph itself mostly waits for memory.
pub(in crate::rank) struct Callers {
    /// For each node, and one more: where its callers start.
    starts: Vec<u32>,
    /// With the number of the call's possible targets, where it has several.
    all: Vec<(NodeId, Edge, u32)>,
}

impl Callers {
    /// Test code is left out: a test's own walk knows which helpers are really that test's.
    pub(in crate::rank) fn new(graph: &Graph) -> Self {
        let is_test = Vec::from_iter(graph.nodes().map(|node| graph.origin(node) == Origin::Test));
        let calls = || graph.edges().filter(|(from, to, _)| !is_test[from.index()] && !is_test[to.index()]);
        // Each start is first the end of its list, which then fills from the back.
        let mut starts = vec![0; is_test.len() + 1];
        calls().for_each(|(_, to, _)| starts[to.index()] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut all = vec![(NodeId::end(), Edge::Use, 0); starts[is_test.len()] as usize];
        for (from, to, edge) in calls() {
            starts[to.index()] -= 1;
            all[starts[to.index()] as usize] =
                (from, edge, if edge == Edge::Dispatch { graph[from].targets } else { 1 });
        }
        Self { starts, all }
    }

    fn of(&self, node: NodeId) -> &[(NodeId, Edge, u32)] {
        &self.all[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}

struct Reached {
    /// For each node: its nearness, or 0, and the index of the next node on its way, which for a member is its own.
    nearness: Vec<f64>,
    next: Vec<u32>,
    /// Those that have a nearness.
    nodes: Vec<NodeId>,
}

impl Reached {
    fn new(graph: &Graph) -> Self {
        Self { nearness: vec![0.0; graph.nodes().len()], next: vec![0; graph.nodes().len()], nodes: Vec::new() }
    }

    fn clear(&mut self) {
        self.nodes.drain(..).for_each(|node| self.nearness[node.index()] = 0.0);
    }

    fn of_walk(&self, Walk { test_code, outside, .. }: &Walk) -> f64 {
        // The bits compare faster than the numbers, and in the same order.
        let bits = test_code.iter().chain(outside).map(|it| self.nearness[it.index()].to_bits());
        bits.max().map_or(0.0, f64::from_bits)
    }

    /// From where the shortest way leaves test code, or from the member itself if that is test code.
    fn way_from(&self, walk: &Walk) -> Vec<NodeId> {
        let near = walk.test_code.iter().chain(&walk.outside).map(|it| (*it, self.nearness[it.index()]));
        let entry = near.filter(|(_, nearness)| *nearness > 0.0).min_by(|a, b| b.1.total_cmp(&a.1));
        std::iter::successors(entry.map(|(node, _)| node), |node| self.after(*node)).collect()
    }

    fn add(&mut self, node: NodeId, nearness: f64, next: NodeId) {
        self.nodes.extend((self.nearness[node.index()] == 0.0).then_some(node));
        (self.nearness[node.index()], self.next[node.index()]) = (nearness, next.index() as u32);
    }

    fn after(&self, node: NodeId) -> Option<NodeId> {
        Some(NodeId::from(self.next[node.index()])).filter(|next| *next != node)
    }
}

pub struct Nearness<'a> {
    evidence: &'a Evidence<'a>,
    reached: Reached,
    /// The nearness and the way of each test whose shortest way leads through a bean that it runs without.
    detours: FxHashMap<usize, (f64, Vec<NodeId>)>,
    has_met_startup: bool,
}

impl<'a> Nearness<'a> {
    pub fn to(evidence: &'a Evidence<'a>, members: &[NodeId]) -> Self {
        let (graph, mut nearness) = (evidence.graph, Self::by_any_way(evidence, members));
        let mut blocked: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (test, absence) in evidence.tests.iter().enumerate().filter_map(|(at, it)| Some((at, it.absence?))) {
            if nearness.way(test).iter().any(|node| graph.absences[absence].holds(graph, *node)) {
                blocked.entry(absence).or_default().push(test);
            }
        }
        let mut without = None;
        for (absence, tests) in blocked {
            let without = without.get_or_insert_with(|| Reached::new(graph));
            without.clear();
            search(evidence, members, Some(&graph.absences[absence]), 0.0, |_| 1.0, without);
            let detour = |walk: &Walk| (without.of_walk(walk), without.way_from(walk));
            nearness.detours.extend(tests.into_iter().map(|test| (test, detour(&evidence.walks[test]))));
        }
        nearness
    }

    /// Also through the beans that a test seems to run without.
    pub fn by_any_way(evidence: &'a Evidence<'a>, members: &[NodeId]) -> Self {
        let mut reached = Reached::new(evidence.graph);
        let has_met_startup = search(evidence, members, None, 0.0, |_| 1.0, &mut reached);
        Self { evidence, reached, detours: FxHashMap::default(), has_met_startup }
    }

    pub fn to_the_change(evidence: &'a Evidence<'a>) -> Self {
        Self::to(evidence, &Suspects::new(evidence).changed)
    }

    /// From 1 for a test that calls a member, to 0 for one that cannot reach any.
    pub fn of_test(&self, test: usize) -> f64 {
        self.detours.get(&test).map_or_else(|| self.reached.of_walk(&self.evidence.walks[test]), |it| it.0)
    }

    pub(in crate::rank) fn of_tests(&self) -> Vec<f64> {
        (0..self.evidence.tests.len()).map(|test| self.of_test(test)).collect()
    }

    /// To start a bean with all the others counts only where no test does more with it.
    pub(super) fn of_tests_beyond_startup(&self) -> Vec<f64> {
        let mut all = self.of_tests();
        if all.iter().any(|nearness| *nearness > PER_STARTUP) && self.has_met_startup {
            let is_startup = |test: usize| self.way(test).iter().any(|node| self.evidence.graph.is_startup(*node));
            let faint = all.iter_mut().enumerate().filter(|(_, it)| **it > 0.0 && **it <= PER_STARTUP);
            faint.filter(|(test, _)| is_startup(*test)).for_each(|(_, nearness)| *nearness = 0.0);
        }
        all
    }

    fn way(&self, test: usize) -> Vec<NodeId> {
        self.detours.get(&test).map_or_else(|| self.reached.way_from(&self.evidence.walks[test]), |it| it.1.clone())
    }

    /// The part of [`Self::path`] from the end of test code on.
    pub(super) fn outer_path(&self, test: usize) -> Vec<NodeId> {
        self.way(test).into_iter().filter(|node| self.evidence.graph[*node].named.is_none()).collect()
    }

    /// From the test, or from one of its fixtures, to the nearest member. Empty if there is no way.
    pub fn path(&self, test: usize) -> Vec<NodeId> {
        let Some(&entry) = self.way(test).first() else { return Vec::new() };
        let (graph, own) = (self.evidence.graph, self.evidence.tests[test]);
        let lineage = graph.lineage(own.class);
        let mut callers: FxHashMap<NodeId, Option<NodeId>> = FxHashMap::default();
        for start in own.entries() {
            let mut pending = VecDeque::from([(start, None)]);
            while let Some((node, caller)) = pending.pop_front() {
                let is_new = !callers.contains_key(&node);
                callers.entry(node).or_insert(caller);
                if is_new && (node == own.method || graph.origin(node) == Origin::Test) {
                    let callees = graph.callees(node).map(|(to, edge)| graph.target_in(&lineage, to, edge));
                    pending.extend(callees.map(|to| (to, Some(node))));
                }
            }
        }
        let inner = std::iter::successors(callers[&entry], |node| callers[node]);
        let mut path: Vec<_> = inner.filter(|node| graph[*node].named.is_none()).collect();
        path.reverse();
        path.extend(self.outer_path(test));
        path
    }
}

/// The members and the production code just above them, each with how much it has to do with them.
pub(super) fn neighbours(evidence: &Evidence, members: &[NodeId]) -> Vec<(NodeId, f64)> {
    let graph = evidence.graph;
    let callers = |node| graph.callers(node).map(|(from, _)| from).collect::<FxHashSet<_>>().len();
    let mut reached = Reached::new(graph);
    search(evidence, members, None, LEAST_OF_A_NEIGHBOUR, |node| 1.0 / (callers(node) as f64).sqrt(), &mut reached);
    let is_wanted = |node: NodeId| graph.origin(node) == Origin::Production && graph[node].named.is_none();
    let found = reached.nodes.iter().filter(|node| reached.after(**node).is_none() || is_wanted(**node));
    let mut found: Vec<_> = found.map(|node| (*node, reached.nearness[node.index()])).collect();
    found.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| graph.by_name(a.0, b.0)));
    found.truncate(MOST_NEIGHBOURS.max(members.len()));
    found
}

/// Gives whether the start of an application leads to the members.
fn search(
    evidence: &Evidence,
    members: &[NodeId],
    absent: Option<&Absent>,
    least: f64,
    per_callee: impl Fn(NodeId) -> f64,
    reached: &mut Reached,
) -> bool {
    let mut has_met_startup = false;
    let (callers, is_there) = (evidence.callers(), |node| absent.is_none_or(|it| !it.holds(evidence.graph, node)));
    let members = Vec::from_iter(members.iter().copied().filter(|member| is_there(*member)));
    members.iter().for_each(|member| reached.add(*member, 1.0, *member));
    // By the bits of their nearness, which sort as the numbers do. Few values occur, so this beats a heap of nodes.
    let mut pending = BTreeMap::from([(1f64.to_bits(), members)]);
    while let Some((bits, mut nodes)) = pending.pop_last() {
        let nearness = f64::from_bits(bits);
        nodes.retain(|node| reached.nearness[node.index()] == nearness);
        nodes.sort_unstable();
        for node in nodes {
            let scale = per_callee(node);
            for &(caller, edge, targets) in callers.of(node) {
                let step = match edge {
                    Edge::Exact | Edge::Virtual | Edge::Relayed => PER_CALL * scale,
                    Edge::Use | Edge::Wiring => PER_USE * scale,
                    Edge::Startup => PER_STARTUP * scale,
                    Edge::Dispatch => 1.0 / f64::from(targets).sqrt(),
                };
                let farther = (nearness * step).max(FAINTEST);
                if farther > reached.nearness[caller.index()].max(least) && is_there(caller) {
                    has_met_startup |= edge == Edge::Startup;
                    reached.add(caller, farther, node);
                    pending.entry(farther.to_bits()).or_default().push(caller);
                }
            }
        }
    }
    has_met_startup
}
