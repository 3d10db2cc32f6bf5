//! What changed between two sets of source files, by class and member, through moves and renames.

pub use super::lines::Edit;
use super::lines::{Lines, Shingles};
use super::{Class, Source, Unit};
use crate::model::{CONSTRUCTOR, is_method, member_name, simple_name};
use rustc_hash::FxHashMap;

/// The share of token pairs that two texts must have in common to be the same thing under a new name.
const SIMILAR_WHEN_RENAMED: f64 = 0.6;
/// A kept name is evidence too, so less of the text needs to survive.
const SIMILAR_WHEN_NAME_IS_KEPT: f64 = 0.4;
/// Beyond this many candidate pairs in one commit, only kept names are followed.
const MOST_PAIRS: usize = 250_000;

/// A class in one version of one file.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub path: &'a str,
    pub source: &'a Source,
    pub class: &'a Class,
}

/// A class that was added (no `old`), removed (no `new`), moved or edited.
pub struct ClassDiff<'a> {
    pub old: Option<Side<'a>>,
    pub new: Option<Side<'a>>,
    /// Only the units that differ.
    pub units: Vec<UnitDiff<'a>>,
    /// Changed lines of the class, each counted once.
    pub churn: u32,
}

pub struct UnitDiff<'a> {
    pub old: Option<&'a Unit>,
    pub new: Option<&'a Unit>,
    pub edit: Edit,
}

pub type File<'a> = (&'a str, &'a Source);

pub fn between<'a>(old: &[File<'a>], new: &[File<'a>]) -> Vec<ClassDiff<'a>> {
    let sides = |files: &[File<'a>]| -> Vec<Side<'a>> {
        let classes = |&(path, source): &File<'a>| source.classes.iter().map(move |class| Side { path, source, class });
        files.iter().flat_map(classes).collect()
    };
    let mut matching = Matching::new(sides(old), sides(new));
    matching.by_key(|side| (side.path, side.class.name.as_str()));
    matching.by_key(|side| side.class.name.as_str());
    matching.by_similarity(|side| simple_name(&side.class.name), |side| side.shingles());
    matching.finish().filter_map(|(old, new)| class_diff(old, new)).collect()
}

impl Side<'_> {
    fn lines(&self, unit: &Unit, own_only: bool) -> Lines {
        let spans = if own_only { &unit.spans[..unit.own] } else { &unit.spans };
        let own_name = unit.key.starts_with(CONSTRUCTOR).then(|| simple_name(&self.class.name));
        Lines::of(self.source, spans, own_name)
    }

    fn shingles(&self) -> Shingles {
        let spans: Vec<_> = self.class.units.iter().flat_map(|unit| &unit.spans[..unit.own]).copied().collect();
        Lines::of(self.source, &spans, Some(simple_name(&self.class.name))).shingles()
    }

    fn text<'s>(&'s self, unit: &'s Unit) -> impl Iterator<Item = &'s [u8]> {
        unit.spans.iter().map(|span| span.of(&self.source.bytes))
    }
}

fn class_diff<'a>(old: Option<Side<'a>>, new: Option<Side<'a>>) -> Option<ClassDiff<'a>> {
    let (before, after) = unlike_units(old, new);
    let mut matching = Matching::new(before, after);
    matching.by_key(|(_, unit)| unit.key.as_str());
    matching.by_similarity(
        |(_, unit)| (member_name(&unit.key), is_method(&unit.key)),
        |(side, unit)| side.lines(unit, true).shingles(),
    );
    let mut diff = ClassDiff { old, new, units: Vec::new(), churn: 0 };
    for (before, after) in matching.finish() {
        let same_key = before.zip(after).filter(|((_, a), (_, b))| a.key == b.key);
        let edit = |own_only| {
            let lines =
                |of: Option<(Side, &Unit)>| of.map(|(side, unit)| side.lines(unit, own_only)).unwrap_or_default();
            lines(before).edit_to(&lines(after))
        };
        let whole = edit(false);
        let shares_text = before.iter().chain(&after).any(|(_, unit)| unit.own < unit.spans.len());
        diff.churn += if shares_text { edit(true).churn } else { whole.churn };
        if whole.churn > 0 || same_key.is_none() {
            diff.units.push(UnitDiff {
                old: before.map(|(_, unit)| unit),
                new: after.map(|(_, unit)| unit),
                edit: whole,
            });
        }
    }
    let stayed = old.zip(new).is_some_and(|(old, new)| old.path == new.path && old.class.name == new.class.name);
    (!stayed || !diff.units.is_empty()).then_some(diff)
}

type Units<'a> = Vec<(Side<'a>, &'a Unit)>;

/// Leaves out the units whose key and text are the same on both sides, which are nearly all.
fn unlike_units<'a>(old: Option<Side<'a>>, new: Option<Side<'a>>) -> (Units<'a>, Units<'a>) {
    let units = |side: Option<Side<'a>>| {
        side.into_iter().flat_map(|side| side.class.units.iter().map(move |unit| (side, unit)))
    };
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let mut rest = units(new).peekable();
    for (old, unit) in units(old) {
        after.extend(std::iter::from_fn(|| rest.next_if(|(_, other)| other.key < unit.key)));
        if rest.next_if(|(new, other)| other.key == unit.key && old.text(unit).eq(new.text(other))).is_none() {
            before.push((old, unit));
        }
    }
    after.extend(rest);
    (before, after)
}

/// Pairs old things with new ones, in rounds that each take from what is left.
struct Matching<T> {
    old: Vec<T>,
    new: Vec<T>,
    pairs: Vec<(T, T)>,
}

impl<T: Copy> Matching<T> {
    fn new(old: Vec<T>, new: Vec<T>) -> Self {
        Self { old, new, pairs: Vec::new() }
    }

    fn by_key<K: std::hash::Hash + Eq>(&mut self, key: impl Fn(&T) -> K) {
        // Code that does not compile may declare a name twice. Those pair up in their order.
        let mut old: FxHashMap<K, Vec<usize>> = FxHashMap::default();
        self.old.iter().enumerate().rev().for_each(|(at, item)| old.entry(key(item)).or_default().push(at));
        let pairs = self.new.iter().enumerate().filter_map(|(at, item)| Some((old.get_mut(&key(item))?.pop()?, at)));
        self.take(pairs.collect());
    }

    fn by_similarity<K: std::hash::Hash + Eq>(&mut self, name: impl Fn(&T) -> K, shingles: impl Fn(&T) -> Shingles) {
        if self.old.is_empty() || self.new.is_empty() {
            return;
        }
        let old: Vec<_> = self.old.iter().map(|item| (name(item), shingles(item))).collect();
        let new: Vec<_> = self.new.iter().map(|item| (name(item), shingles(item))).collect();
        let all = (old.len() * new.len() <= MOST_PAIRS).then(|| Vec::from_iter(0..new.len()));
        let mut namesakes: FxHashMap<&K, Vec<usize>> = FxHashMap::default();
        new.iter()
            .enumerate()
            .filter(|_| all.is_none())
            .for_each(|(j, it)| namesakes.entry(&it.0).or_default().push(j));
        // Thousands of overloads have one name.
        let mut olds: FxHashMap<&K, usize> = FxHashMap::default();
        old.iter().filter(|_| all.is_none()).for_each(|it| *olds.entry(&it.0).or_default() += 1);
        namesakes.retain(|name, news| olds.get(name).is_some_and(|olds| olds * news.len() <= MOST_PAIRS));
        let mut candidates = Vec::new();
        for (i, (old_name, old_text)) in old.iter().enumerate() {
            for &j in all.as_ref().or(namesakes.get(old_name)).into_iter().flatten() {
                let least = if *old_name == new[j].0 { SIMILAR_WHEN_NAME_IS_KEPT } else { SIMILAR_WHEN_RENAMED };
                candidates.extend(old_text.similarity(&new[j].1, least).map(|similarity| (similarity - least, i, j)));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.take(candidates.into_iter().map(|(_, i, j)| (i, j)).collect());
    }

    /// Takes each pair whose two sides are both still free.
    fn take(&mut self, pairs: Vec<(usize, usize)>) {
        let mut old: Vec<Option<T>> = self.old.drain(..).map(Some).collect();
        let mut new: Vec<Option<T>> = self.new.drain(..).map(Some).collect();
        for (i, j) in pairs {
            if old[i].is_some() && new[j].is_some() {
                self.pairs.extend(old[i].take().zip(new[j].take()));
            }
        }
        self.old.extend(old.into_iter().flatten());
        self.new.extend(new.into_iter().flatten());
    }

    fn finish(self) -> impl Iterator<Item = (Option<T>, Option<T>)> {
        let pairs = self.pairs.into_iter().map(|(old, new)| (Some(old), Some(new)));
        let removed = self.old.into_iter().map(|old| (Some(old), None));
        pairs.chain(removed).chain(self.new.into_iter().map(|new| (None, Some(new))))
    }
}
