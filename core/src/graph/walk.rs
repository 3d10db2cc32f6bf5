//! What a test reaches without leaving test code.

use super::{ClassId, Edge, Graph, NodeId, Origin, Test};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// Helpers that call each other many times would otherwise give a test millions of steps.
const MOST_STEPS: usize = 10_000;

#[derive(Debug, Default)]
pub struct Walk {
    /// The test, its helpers, and then its fixtures and callbacks with theirs.
    pub test_code: Vec<NodeId>,
    /// What that code calls or uses outside test code, each once.
    pub outside: Vec<NodeId>,
    /// How much of `test_code` the test method reaches by itself.
    pub direct: usize,
}

impl Graph {
    pub fn walk(&self, test: &Test) -> Walk {
        let mut seen = FxHashSet::default();
        self.walk_by(test, |node| seen.insert(node), |node| self.origin(node) == Origin::Test)
    }

    /// One for each test.
    pub fn walks(&self, tests: &[&Test]) -> Vec<Walk> {
        // These two fit the processor's cache, as the nodes and a set of them do not.
        let is_test_code: Vec<bool> = self.par_nodes().map(|node| self.origin(node) == Origin::Test).collect();
        let walk = |seen: &mut FixedBitSet, test: &&Test| {
            let walk = self.walk_by(test, |node| !seen.put(node.index()), |node| is_test_code[node.index()]);
            walk.test_code.iter().chain(&walk.outside).for_each(|node| seen.remove(node.index()));
            walk
        };
        tests.par_iter().map_init(|| FixedBitSet::with_capacity(is_test_code.len()), walk).collect()
    }

    fn walk_by(
        &self,
        test: &Test,
        mut is_new: impl FnMut(NodeId) -> bool,
        is_test_code: impl Fn(NodeId) -> bool,
    ) -> Walk {
        let (lineage, mut walk, mut pending) = (self.lineage(test.class), Walk::default(), Vec::new());
        // A call that has several targets counts as code of the class that it names.
        let target = |(to, edge)| if is_test_code(to) { self.target_in(&lineage, to, edge) } else { to };
        for start in test.entries() {
            pending.push(start);
            while let Some(node) = pending.pop() {
                if !is_new(node) {
                    continue;
                }
                if is_test_code(node) || node == test.method {
                    walk.test_code.push(node);
                    pending.extend(self.callees(node).map(target));
                } else {
                    walk.outside.push(node);
                }
            }
            if start == test.method {
                walk.direct = walk.test_code.len();
            }
        }
        walk.test_code.shrink_to_fit();
        walk.outside.shrink_to_fit();
        walk
    }

    /// The calls that a test makes, in code order, with its helpers inlined.
    pub fn steps(&self, test: &Test) -> Vec<NodeId> {
        let lineage = self.lineage(test.class);
        let mut steps = Vec::new();
        let mut open = vec![(test.method, self.callees(test.method))];
        for _ in 0..MOST_STEPS {
            let Some((_, calls)) = open.last_mut() else { break };
            let Some((to, edge)) = calls.find(|(_, edge)| edge.is_call()) else {
                open.pop();
                continue;
            };
            let to = self.named(self.target_in(&lineage, to, edge));
            if self.origin(to) != Origin::Test {
                steps.push(to);
            } else if open.iter().all(|(helper, _)| *helper != to) {
                open.push((to, self.callees(to)));
            }
        }
        steps
    }

    /// A base class's call of its own method goes to the class that runs the test, and to none of its siblings.
    pub fn target_in(&self, lineage: &[ClassId], to: NodeId, edge: Edge) -> NodeId {
        let named = self.named(to);
        let is_on_this = edge == Edge::Virtual && named != to && self.origin(named) == Origin::Test;
        if is_on_this && lineage.contains(&self[named].class) {
            self.lookup(lineage[0], &self[named].key).unwrap_or(named)
        } else {
            to
        }
    }
}
