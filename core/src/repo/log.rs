//! Commits in one fixed order: topological, with ties broken by commit time and then id.

use super::{Oid, Repo};
use crate::model::Result;
use git2::Repository;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Commit {
    pub id: Oid,
    pub(super) tree: Oid,
    /// In seconds since 1970.
    pub time: i64,
    /// Those that the clone holds.
    pub parents: Vec<Oid>,
    pub parentage: Parentage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parentage {
    Root,
    One(Oid),
    Merge,
    /// The edge of a shallow clone: it has parents, but they were not fetched.
    Cut,
}

/// The time, the length of an id, and the ids of the commit, its tree and its parents.
type Stored = (i64, usize, ByteBuf);

impl Commit {
    fn new(id: Oid, tree: Oid, time: i64, parents: Vec<Oid>) -> Self {
        let parentage = match parents[..] {
            [] => Parentage::Root,
            [parent] => Parentage::One(parent),
            _ => Parentage::Merge,
        };
        Self { id, tree, time, parents, parentage }
    }

    pub(super) fn read(git: &Repository, id: Oid) -> std::result::Result<Self, git2::Error> {
        let found = git.find_commit(id)?;
        let commit = Self::new(id, found.tree_id(), found.time().seconds(), found.parent_ids().collect());
        let is_cut = commit.parents.is_empty() && found.header_field_bytes("parent").is_ok();
        Ok(if is_cut { Self { parentage: Parentage::Cut, ..commit } } else { commit })
    }
}

impl From<Commit> for Stored {
    fn from(Commit { id, tree, time, parents, .. }: Commit) -> Self {
        let ids = [&id, &tree].into_iter().chain(&parents).flat_map(Oid::as_bytes);
        (time, id.as_bytes().len(), Vec::from_iter(ids.copied()).into())
    }
}

impl TryFrom<Stored> for Commit {
    type Error = &'static str;

    fn try_from((time, length, ids): Stored) -> std::result::Result<Self, Self::Error> {
        let ids: Option<Vec<Oid>> = ids.chunks(length.max(1)).map(|id| Oid::from_bytes(id).ok()).collect();
        match ids.as_deref() {
            Some([id, tree, parents @ ..]) => Ok(Self::new(*id, *tree, time, parents.to_vec())),
            _ => Err("these are not the ids of a commit"),
        }
    }
}

pub struct Log {
    /// Oldest first.
    pub commits: Vec<Commit>,
    positions: FxHashMap<Oid, usize>,
}

impl Repo {
    /// Whether a shallow clone's cut, or a graft, gives some commit other parents than it was made with.
    pub fn alters_parents(&self) -> bool {
        self.is_shallow() || self.common_dir.join("info/grafts").exists()
    }

    /// Every commit that one of the tips reaches. Those that are `known` are not read.
    pub fn log(&self, tips: &[Oid], known: &FxHashMap<Oid, &Commit>) -> Result<Log> {
        let mut positions = FxHashMap::with_capacity_and_hasher(known.len(), Default::default());
        // Each commit, how many of its parents are not listed yet, and its children.
        let mut found: Vec<(Commit, usize, Vec<usize>)> = Vec::with_capacity(known.len());
        self.with(|git| {
            let mut pending = Vec::from_iter(tips.iter().map(|tip| (*tip, None)));
            while let Some((id, child)) = pending.pop() {
                let at = *positions.entry(id).or_insert(found.len());
                if at == found.len() {
                    let commit = known.get(&id).map_or_else(|| Commit::read(git, id), |it| Ok((*it).clone()))?;
                    pending.extend(commit.parents.iter().map(|parent| (*parent, Some(at))));
                    let waiting = commit.parents.len();
                    found.push((commit, waiting, Vec::new()));
                }
                found[at].2.extend(child);
            }
            Ok(())
        })?;
        let turn = |at: usize, commit: &Commit| Reverse((commit.time, commit.id, at));
        let roots = found.iter().enumerate().filter(|(_, it)| it.1 == 0);
        let mut ready: BinaryHeap<_> = roots.map(|(at, it)| turn(at, &it.0)).collect();
        let (mut commits, mut places) = (Vec::with_capacity(found.len()), vec![None; found.len()]);
        while let Some(Reverse((.., at))) = ready.pop() {
            let (commit, _, children) = &mut found[at];
            places[at] = Some(commits.len());
            commits.push(Commit { parents: std::mem::take(&mut commit.parents), ..*commit });
            for child in std::mem::take(children) {
                found[child].1 -= 1;
                ready.extend((found[child].1 == 0).then(|| turn(child, &found[child].0)));
            }
        }
        // A graft can make a cycle, whose commits never get their turn.
        positions.retain(|_, at| places[*at].inspect(|place| *at = *place).is_some());
        Ok(Log { commits, positions })
    }
}

impl Log {
    pub fn position(&self, id: Oid) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    /// The positions of `tip` and its ancestors, oldest first. Other tips in the log cannot change this order,
    /// since a commit waits only for its own ancestors.
    pub fn ancestry(&self, tip: Oid) -> Vec<usize> {
        let mut reached = vec![false; self.position(tip).map_or(0, |last| last + 1)];
        if let Some(last) = reached.last_mut() {
            *last = true;
        }
        for at in (0..reached.len()).rev() {
            if reached[at] {
                self.commits[at].parents.iter().for_each(|parent| reached[self.positions[parent]] = true);
            }
        }
        (0..reached.len()).filter(|&at| reached[at]).collect()
    }
}
