//! Follows classes and members through their events, across moves and renames.

use super::events::{ClassEvent, Events, Key, Place};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// The life of one class or member. Commits are numbered from 0, oldest first, without merges.
#[derive(Clone, Debug, Default)]
pub struct EditLog {
    /// The commit in which it appeared. What no commit added counts from the start.
    first: u32,
    /// The commits that changed it, each with its changed lines.
    pub changes: Vec<(u32, u32)>,
}

#[derive(Default)]
pub struct ClassHistory {
    pub record: EditLog,
    members: Lineages<Key, EditLog>,
}

#[derive(Default)]
pub struct History {
    classes: Lineages<Place, ClassHistory>,
    /// The latest place of each class name, for a file that a merge moved.
    places: FxHashMap<Key, Place>,
    /// How many members each commit changed.
    pub sizes: Vec<u32>,
}

static UNCHANGED: EditLog = EditLog { first: 0, changes: Vec::new() };

impl History {
    pub(super) fn replay<'a>(commits: impl Iterator<Item = &'a Events>) -> Self {
        let mut history = Self::default();
        commits.for_each(|events| history.push(events));
        history.classes.all.iter_mut().for_each(|(_, class)| class.members.all.shrink_to_fit());
        history
    }

    /// With `uncommitted` as one more commit.
    pub fn with(mut self, uncommitted: Option<&Events>) -> Self {
        uncommitted.into_iter().for_each(|events| self.push(events));
        self
    }

    fn push(&mut self, events: &Events) {
        events.0.iter().for_each(|event| self.apply(event));
        let changed = events.0.iter().flat_map(|event| &event.members).filter(|member| member.churn > 0);
        self.sizes.push(changed.count() as u32);
    }

    fn apply(&mut self, event: &ClassEvent) {
        let Some(place) = &event.new else { return };
        let commit = self.length();
        let born = |is_added: bool| EditLog { first: if is_added { commit } else { 0 }, changes: Vec::new() };
        let unseen = || ClassHistory { record: born(event.old.is_none()), ..ClassHistory::default() };
        let old = event.old.as_ref().map(|old| *self.known_as(old).unwrap_or(old));
        if old.as_ref() != Some(place) || !self.places.contains_key(&place.1) {
            self.places.insert(place.1, *place);
        }
        let class = self.classes.follow(old.as_ref(), place, unseen);
        class.record.add(commit, event.churn);
        for member in &event.members {
            let old = member.old.as_ref();
            class.members.follow(old, &member.key, || born(old.is_none())).add(commit, member.churn);
        }
    }

    fn known_as<'a>(&'a self, place: &'a Place) -> Option<&'a Place> {
        if self.classes.get(place).is_some() { Some(place) } else { self.places.get(&place.1) }
    }

    /// The number of commits, without merges.
    pub fn length(&self) -> u32 {
        self.sizes.len() as u32
    }

    /// `None` for a class that no commit in the clone has touched.
    pub fn class(&self, path: &str, name: &str) -> Option<&ClassHistory> {
        self.classes.get(self.known_as(&(Key::of(path), Key::of(name)))?)
    }

    /// Commits since it appeared, counting that one.
    pub fn age(&self, record: &EditLog) -> u32 {
        (self.length() - record.first).max(1)
    }

    /// The share of those commits that changed it.
    pub fn frequency(&self, record: &EditLog) -> f64 {
        record.changes.len() as f64 / f64::from(self.age(record))
    }

    /// Changed lines per commit since it appeared.
    pub fn extent(&self, record: &EditLog) -> f64 {
        record.churn() as f64 / f64::from(self.age(record))
    }
}

impl ClassHistory {
    /// The record of a class, or of one of its members, that exists in source.
    pub fn record<'a>(class: Option<&'a Self>, member: Option<&str>) -> &'a EditLog {
        let found = class.and_then(|class| member.map_or(Some(&class.record), |key| class.members.get(&Key::of(key))));
        found.unwrap_or(&UNCHANGED)
    }
}

impl EditLog {
    pub fn churn(&self) -> u64 {
        self.changes.iter().map(|(_, churn)| u64::from(*churn)).sum()
    }

    fn add(&mut self, commit: u32, churn: u32) {
        match self.changes.last_mut() {
            _ if churn == 0 => {}
            Some((last, total)) if *last == commit => *total += churn,
            _ => self.changes.push((commit, churn)),
        }
    }
}

/// Things that change their names. An old name stays known, since a side branch may still use it.
struct Lineages<K, V> {
    by_name: FxHashMap<K, usize>,
    /// Each with its newest name.
    all: Vec<(K, V)>,
}

impl<K, V> Default for Lineages<K, V> {
    fn default() -> Self {
        Self { by_name: FxHashMap::default(), all: Vec::new() }
    }
}

impl<K: Copy + Eq + Hash, V> Lineages<K, V> {
    fn get(&self, name: &K) -> Option<&V> {
        self.by_name.get(name).map(|&at| &self.all[at].1)
    }

    /// What was called `old`, or is added, and is now called `new`. Something that was removed and comes back
    /// goes on, as after a revert. A name that a rename set free starts afresh.
    fn follow(&mut self, old: Option<&K>, new: &K, unseen: impl FnOnce() -> V) -> &mut V {
        let known = match old {
            Some(old) => self.by_name.get(old).copied(),
            None => self.by_name.get(new).copied().filter(|&at| self.all[at].0 == *new),
        };
        let at = known.unwrap_or_else(|| {
            self.all.push((*new, unseen()));
            self.all.len() - 1
        });
        if known.is_none() || old != Some(new) {
            self.all[at].0 = *new;
            self.by_name.insert(*new, at);
        }
        &mut self.all[at].1
    }
}
