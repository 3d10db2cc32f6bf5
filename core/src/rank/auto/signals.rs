//! The value of each signal, for one suspect and every test.

use super::nearness::{Nearness, PER_CALL, neighbours};
use super::past::Past;
use super::suspects::Suspect;
use super::table::{Column, Contact, Signal, logged, rooted};
use super::texts::{Index, Query, Reach, Texts};
use crate::graph::{ClassId, NodeId, Test};
use crate::java::words::{self, Word};
use crate::model::{STATIC_INITIALIZER, member_name};
use crate::rank::Evidence;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// About 20 calls: that far off, reaching a member says no more than not reaching it.
const NEARNESS_DECADES: f64 = 3.0;
/// The part of nearness that is for making an object of the member's class. It tells which of the possible
/// targets of a virtual call the test really gets.
const FOR_THE_CLASS: f64 = 1.0 / 3.0;

/// One commit of 20 members. A first commit that holds everything links nothing.
const LEAST_CO_CHANGE: f64 = 0.05;

/// What the signals of words, context and names read of a test.
pub(super) const REACHES: [Reach; 3] = [Reach::OwnText, Reach::WithHelpers, Reach::Name];

/// What all suspects share.
pub(super) struct Gauges<'a> {
    pub(super) evidence: &'a Evidence<'a>,
    pub(super) past: Past<'a>,
    indexes: [Index; 3],
    /// For each suspect, one per index.
    queries: Vec<[Query; 3]>,
    /// For each suspect and test: the nearness to the making of the suspect's objects.
    to_classes: Vec<Vec<f64>>,
}

/// Every vector holds one value per test.
pub(super) struct Readings<'a> {
    pub(super) gauges: &'a Gauges<'a>,
    pub(super) suspect: &'a Suspect,
    pub(super) members: FxHashSet<NodeId>,
    /// Those that changed the members, sorted.
    pub(super) commits: Vec<u32>,
    pub(super) nearness: Nearness<'a>,
    /// To the members, and to the making of their objects.
    near: [Vec<f64>; 2],
    /// One per index, with the word that counts most.
    pub(super) matches: [(Vec<f64>, Vec<Word>); 3],
    co_change: [Vec<f64>; 2],
    /// The least depth at which a trace has one of the members.
    pub(super) depths: Vec<Option<u8>>,
    links: Vec<f64>,
}

impl<'a> Gauges<'a> {
    pub(super) fn new(evidence: &'a Evidence<'a>, suspects: &[Suspect]) -> Self {
        let mut queries: Vec<[Query; 3]> = suspects.par_iter().map(|suspect| queries(evidence, suspect)).collect();
        let wanted: FxHashSet<Word> = queries.iter().flatten().flat_map(Query::keys).copied().collect();
        let texts = &Texts::new(evidence, &wanted);
        let weigh = || {
            // A word that is all over the production code says nothing about one member.
            let production = texts.of_production();
            queries.iter_mut().flatten().flatten().for_each(|(word, weight)| *weight *= production.rarity(*word));
        };
        let to_class =
            |suspect: &Suspect| Nearness::to(evidence, &makers(evidence, &suspect.members)).of_tests_beyond_startup();
        let ((indexes, past), ((), to_classes)) = rayon::join(
            || rayon::join(|| REACHES.map(|reach| texts.of_tests(reach)), || Past::new(evidence)),
            || rayon::join(weigh, || suspects.par_iter().map(to_class).collect()),
        );
        Self { evidence, past, indexes, queries, to_classes }
    }

    pub(super) fn read(&'a self, at: usize, suspect: &'a Suspect) -> Readings<'a> {
        let nearness = Nearness::to(self.evidence, &suspect.members);
        let mut near = [nearness.of_tests_beyond_startup(), self.to_classes[at].clone()];
        let (evidence, members) = (self.evidence, &suspect.members);
        let depth = |test: &&Test| {
            let trace = evidence.traces.of(test)?;
            members.iter().filter_map(|member| Some(trace.step(*member)?.depth)).min()
        };
        let depths: Vec<Option<u8>> = evidence.tests.iter().map(depth).collect();
        // A call by reflection or injection is as near as one that the graph shows.
        for (test, depth) in depths.iter().enumerate().filter_map(|(test, depth)| Some((test, (*depth)?))) {
            near[0][test] = near[0][test].max(PER_CALL.powi(i32::from(depth) - 1));
        }
        let (mut links, own) = (vec![0.0; depths.len()], FxHashSet::from_iter(members.iter().copied()));
        let link =
            |test| evidence.about(test).iter().filter(|it| own.contains(&it.0)).map(|it| it.1).fold(0.0, f64::max);
        let found: Vec<_> = evidence.callers_of(members).into_par_iter().map(|test| (test, link(test))).collect();
        found.into_iter().for_each(|(test, link)| links[test] = link);
        let search = |index: usize| self.indexes[index].search(&self.queries[at][index]);
        let commits = self.past.commits_of(members);
        Readings {
            gauges: self,
            suspect,
            depths,
            links,
            near: near.map(|values| logged(values, NEARNESS_DECADES)),
            nearness,
            matches: [0, 1, 2].map(search).map(|(scores, words)| (rooted(scores, 0.0), words)),
            co_change: self.past.co_change(&commits).map(|values| rooted(values, LEAST_CO_CHANGE)),
            members: own,
            commits,
        }
    }
}

/// The constructors, initializers and declarations of the members' classes and of their subclasses.
fn makers(Evidence { graph, .. }: &Evidence, members: &[NodeId]) -> Vec<NodeId> {
    let classes: FxHashSet<ClassId> = members.iter().map(|member| graph[*member].class).collect();
    let all = classes.into_iter().flat_map(|class| graph.subtree(class)).flat_map(|class| &graph[class].members);
    all.copied().filter(|member| graph[*member].key.starts_with('<')).collect()
}

/// The changed lines; the text of the members and their neighbours; and the names of those.
fn queries(evidence: &Evidence, suspect: &Suspect) -> [Query; 3] {
    let [mut lines, mut context, mut names] = <[Query; 3]>::default();
    suspect.words.iter().for_each(|word| *lines.entry(*word).or_default() += 1.0);
    lines.values_mut().for_each(|times| *times = 1.0 + libm::log(*times));
    // The nearest come first, and a word keeps its first weight.
    for (member, weight) in neighbours(evidence, &suspect.members) {
        let node = &evidence.graph[member];
        let name = if node.key.starts_with('<') { "" } else { member_name(&node.key) };
        for word in words::of_name(&format!("{} {name}", evidence.short_class(node.class))) {
            names.entry(word).or_insert(weight);
            context.entry(word).or_insert(weight);
        }
        for word in evidence.words(member) {
            context.entry(*word).or_insert(weight);
        }
    }
    [lines, context, names]
}

impl Readings<'_> {
    pub(super) fn value(&self, signal: Signal, test: usize) -> f64 {
        let mean = |[first, second]: &[Vec<f64>; 2]| f64::midpoint(first[test], second[test]);
        match signal {
            Signal::Nearness => (1.0 - FOR_THE_CLASS) * self.near[0][test] + FOR_THE_CLASS * self.near[1][test],
            Signal::Words => self.matches[0].0[test],
            Signal::Context => self.matches[1].0[test],
            Signal::Names => self.matches[2].0[test],
            Signal::CoChange => mean(&self.co_change),
            Signal::Recency => mean(&self.gauges.past.recency),
            Signal::Proneness => self.gauges.past.proneness[test],
            Signal::Link => self.links[test],
        }
    }

    pub(super) fn column(&self) -> Column {
        let values = |test| Signal::ALL.map(|signal| self.value(signal, test) as f32);
        let Evidence { graph, tests, traces, .. } = self.gauges.evidence;
        // No trace shows a field that is read. A static initializer runs only for the first test that needs it.
        let is_traceable =
            |member: &NodeId| graph.is_production_method(*member) && *graph[*member].key != *STATIC_INITIALIZER;
        let is_telling = self.suspect.members.iter().all(is_traceable) && self.depths.iter().any(Option::is_some);
        let contact = |test: usize| match self.depths[test] {
            Some(_) => Contact::Executed,
            None if is_telling && traces.of(tests[test]).is_some_and(|trace| trace.is_fresh) => Contact::PassesBy,
            None if self.near[0][test] > 0.0 => Contact::Might,
            None => Contact::None,
        };
        Column {
            share: self.suspect.share,
            values: (0..tests.len()).map(values).collect(),
            contacts: (0..tests.len()).map(contact).collect(),
        }
    }
}
