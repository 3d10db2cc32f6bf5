//! Rare words that a test shares with a suspect, scored by BM25.

use crate::graph::{ClassId, NodeId, Origin};
use crate::java::words::{self, Word};
use crate::model::member_name;
use crate::rank::Evidence;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// BM25's usual constants: how soon a repeated word stops counting, and how much a long text is marked down.
const SATURATION: f64 = 1.2;
const LENGTH_PENALTY: f64 = 0.75;

/// Words, each with its weight.
pub(super) type Query = BTreeMap<Word, f64>;

/// How much of a test is read. Each includes the name of its class.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Name,
    OwnText,
    WithHelpers,
}

pub(super) struct Index {
    /// For each word, the texts that have it, in order, and how often.
    postings: FxHashMap<Word, Vec<(u32, u32)>>,
    /// As BM25 weighs them: 1 for a text of the mean length.
    lengths: Vec<f64>,
}

/// What each member has of the words that some query asks for. Many tests share a helper, which is read once.
pub(super) struct Texts<'a> {
    evidence: &'a Evidence<'a>,
    /// The words, and their places among those.
    wanted: Vec<Word>,
    places: FxHashMap<Word, u32>,
    /// One for each node.
    members: Vec<Text>,
}

#[derive(Default)]
struct Text {
    length: usize,
    /// The place of each wanted word that it has, and how often it has it.
    counts: Box<[(u32, u32)]>,
}

impl<'a> Texts<'a> {
    pub(super) fn new(evidence: &'a Evidence<'a>, wanted: &FxHashSet<Word>) -> Self {
        let wanted = Vec::from_iter(wanted.iter().copied());
        let mut texts =
            Self { evidence, places: wanted.iter().copied().zip(0..).collect(), wanted, members: Vec::new() };
        texts.members = evidence.graph.par_nodes().map(|node| texts.text(evidence.words(node))).collect();
        texts
    }

    /// The words are sorted.
    fn text(&self, words: &[Word]) -> Text {
        let counts = words.chunk_by(Word::eq).filter_map(|same| Some((*self.places.get(&same[0])?, same.len() as u32)));
        Text { length: words.len(), counts: counts.collect() }
    }

    pub(super) fn of_tests(&self, reach: Reach) -> Index {
        let of_test = |times: &mut Vec<u32>, test: usize| {
            let title = self.text(&words::of_name(&title(self.evidence, test, reach)));
            let parts = members(self.evidence, test, reach).into_iter().map(|it| &self.members[it.index()]);
            let (mut length, mut had) = (0, Vec::new());
            for part in parts.chain([&title]) {
                length += part.length;
                for &(word, more) in &part.counts {
                    had.extend((times[word as usize] == 0).then_some(word));
                    times[word as usize] += more;
                }
            }
            Text { length, counts: had.into_iter().map(|it| (it, std::mem::take(&mut times[it as usize]))).collect() }
        };
        let tests = (0..self.evidence.tests.len()).into_par_iter();
        self.index(tests.map_init(|| vec![0; self.wanted.len()], of_test).collect::<Vec<_>>().iter())
    }

    pub(super) fn of_production(&self) -> Index {
        let graph = self.evidence.graph;
        let is_own = |node: &NodeId| graph.origin(*node) == Origin::Production && graph[*node].unit.is_some();
        self.index(graph.nodes().filter(is_own).map(|node| &self.members[node.index()]))
    }

    fn index<'t>(&self, texts: impl Iterator<Item = &'t Text>) -> Index {
        let (mut lengths, mut postings) = (Vec::new(), vec![Vec::new(); self.wanted.len()]);
        for (at, text) in (0..).zip(texts) {
            lengths.push(text.length);
            text.counts.iter().for_each(|&(word, times)| postings[word as usize].push((at, times)));
        }
        let mean_length = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
        let lengths = lengths.into_iter().map(|it| 1.0 - LENGTH_PENALTY + LENGTH_PENALTY * it as f64 / mean_length);
        Index { postings: self.wanted.iter().copied().zip(postings).collect(), lengths: lengths.collect() }
    }
}

impl Index {
    pub(super) fn rarity(&self, word: Word) -> f64 {
        let having = self.postings.get(&word).map_or(0, Vec::len) as f64;
        libm::log1p((self.lengths.len() as f64 - having + 0.5) / (having + 0.5))
    }

    /// For each text, its score and the word that adds most to it.
    pub(super) fn search(&self, query: &Query) -> (Vec<f64>, Vec<Word>) {
        let (mut scores, mut best) = (vec![0.0; self.lengths.len()], vec![(0.0, 0); self.lengths.len()]);
        for (&word, weight) in query {
            let weight = weight * self.rarity(word);
            for &(at, times) in self.postings.get(&word).into_iter().flatten() {
                let (at, length) = (at as usize, self.lengths[at as usize]);
                let part = weight * f64::from(times) / (f64::from(times) + SATURATION * length);
                scores[at] += part;
                if part > best[at].0 {
                    best[at] = (part, word);
                }
            }
        }
        (scores, best.into_iter().map(|(_, word)| word).collect())
    }
}

/// A word as the test writes it. The index keeps only hashes.
pub(super) fn spell(evidence: &Evidence, test: usize, reach: Reach, word: Word) -> Option<String> {
    let in_line = |line: &[u8]| {
        let mut found = None;
        words::split(line, &mut |it| found = found.or_else(|| Some(it).filter(|it| words::hash(it) == word)));
        found.map(|it| String::from_utf8_lossy(it).into_owned())
    };
    // By lines, to stop early in a long test.
    let find = |text: &[u8]| text.split(|byte| *byte == b'\n').find_map(in_line);
    let code = members(evidence, test, reach).into_iter().filter(|it| evidence.words(*it).binary_search(&word).is_ok());
    let mut spans = code
        .filter_map(|it| evidence.java(it))
        .flat_map(|(source, .., unit)| unit.spans.iter().map(|span| span.of(&source.bytes)));
    spans.find_map(find).or_else(|| find(title(evidence, test, reach).as_bytes()))
}

fn title(evidence: &Evidence, test: usize, reach: Reach) -> String {
    let test = evidence.tests[test];
    // Otherwise the method's name comes with its text.
    let has_no_text = matches!(reach, Reach::Name) || evidence.java(test.method).is_none();
    let name = if has_no_text { member_name(&evidence.graph[test.method].key) } else { "" };
    format!("{} {name}", evidence.short_class(test.class))
}

fn members(evidence: &Evidence, test: usize, reach: Reach) -> Vec<NodeId> {
    let (graph, walk) = (evidence.graph, &evidence.walks[test]);
    match reach {
        Reach::Name => Vec::new(),
        Reach::OwnText => vec![evidence.tests[test].method],
        Reach::WithHelpers => {
            let mut members = walk.test_code[..walk.direct].to_vec();
            // A nested class is mostly sample data, which the code under test reads whole, annotations and all.
            let lineage = graph.lineage(evidence.tests[test].class);
            let mut samples: FxHashSet<ClassId> = members.iter().map(|it| graph[*it].class).collect();
            samples.retain(|class| graph[*class].outer.is_some() && !lineage.contains(class));
            members.extend(samples.into_iter().flat_map(|class| &graph[class].members));
            members.sort_unstable();
            members.dedup();
            members
        }
    }
}
