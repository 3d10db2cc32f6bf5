//! What history says of each test.

use super::table::logged;
use crate::graph::NodeId;
use crate::history::EditLog;
use crate::rank::{Evidence, Proneness};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Below a hundredth of the highest value, the differences are noise.
const DECADES: f64 = 2.0;

pub(super) struct Past<'a> {
    evidence: &'a Evidence<'a>,
    /// For each test: how much it was edited lately, and how much the methods were that it calls.
    pub(super) recency: [Vec<f64>; 2],
    pub(super) proneness: Vec<f64>,
    /// For each test: of it and the methods that it calls, the one that was edited most of late.
    pub(super) hottest: Vec<Option<NodeId>>,
    /// For each commit: the tests that it changed, and the tests whose classes it changed.
    changed: [FxHashMap<u32, Vec<usize>>; 2],
}

impl<'a> Past<'a> {
    pub(super) fn new(evidence: &'a Evidence<'a>) -> Self {
        let tests = &evidence.tests;
        let of_node = |node: NodeId| (heat(evidence, node), Proneness::MCTM.of_method(evidence, node));
        let (heat, terms): (Vec<f64>, Vec<_>) = evidence.graph.par_nodes().map(of_node).unzip();
        let of_test = |test: usize| {
            let methods = evidence.methods_of(test);
            let called: f64 = methods.iter().map(|method| heat[method.index()]).sum();
            let proneness = Proneness::MCTM.aggregate.of(methods.iter().filter_map(|it| terms[it.index()]).collect());
            let hottest = methods.into_iter().max_by(|a, b| heat[a.index()].total_cmp(&heat[b.index()]));
            ((heat[tests[test].method.index()], called), (proneness, hottest))
        };
        let ((own, called), (proneness, hottest)) = (0..tests.len()).into_par_iter().map(of_test).unzip();
        let by_commit = |record: &dyn Fn(usize) -> Option<&'a EditLog>| {
            let mut changed: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
            for (test, record) in (0..tests.len()).filter_map(|test| Some((test, record(test)?))) {
                record.changes.iter().for_each(|(commit, _)| changed.entry(*commit).or_default().push(test));
            }
            changed
        };
        Self {
            evidence,
            recency: [own, called].map(|values| logged(values, DECADES)),
            proneness: logged(proneness, DECADES),
            hottest,
            changed: [
                by_commit(&|test| evidence.record(tests[test].method)),
                by_commit(&|test| evidence.class_record(tests[test].class)),
            ],
        }
    }

    /// For each test, how much it has changed together with a suspect that has these commits, and how much its class has.
    /// A large commit says little about any pair in it.
    pub(super) fn co_change(&self, commits: &[u32]) -> [Vec<f64>; 2] {
        self.changed.each_ref().map(|changed| {
            let mut values = vec![0.0; self.evidence.tests.len()];
            for commit in commits {
                let part = 1.0 / f64::from(self.evidence.history.sizes[*commit as usize].max(1));
                changed.get(commit).into_iter().flatten().for_each(|test| values[*test] += part);
            }
            values
        })
    }

    /// Sorted, each once.
    pub(super) fn commits_of(&self, members: &[NodeId]) -> Vec<u32> {
        let changes = members.iter().filter_map(|member| self.evidence.record(*member)).flat_map(|it| &it.changes);
        let mut commits: Vec<u32> = changes.map(|(commit, _)| *commit).collect();
        commits.sort_unstable();
        commits.dedup();
        commits
    }
}

/// Each edit counts by 1 / age, and for less in a large commit.
fn heat(evidence: &Evidence, member: NodeId) -> f64 {
    let history = evidence.history;
    let of_commit = |commit: u32| {
        1.0 / f64::from(history.length() - commit) / f64::from(history.sizes[commit as usize].max(1)).sqrt()
    };
    evidence.record(member).iter().flat_map(|it| &it.changes).fold(0.0, |sum, (commit, _)| sum + of_commit(*commit))
}
