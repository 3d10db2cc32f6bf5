//! Turns commits into events, reading only those that the cache lacks.

use super::commits;
use super::events::{ClassEvent, Events};
use super::replay::History;
use crate::java::excerpt::Version;
use crate::java::{Language, diff};
use crate::model::{Monitor, Name, Result, counted};
use crate::repo::{Commit, Comparer, FileChange, Log, Oid, Parentage, Repo};
use crate::state::Cache;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::rc::Rc;

/// Raise the version when the scanner or the diff would give other events.
const CACHE: &str = "history-v7";
/// Small enough that the versions of one busy file are shared out over the threads.
const VERSIONS_PER_JOB: usize = 256;
/// A long row of commits reads few folders twice, and a short one keeps no thread waiting at the end.
const ROWS_PER_THREAD: usize = 8;

pub struct Mined {
    log: Log,
    /// One per commit of the log.
    events: Vec<Events>,
    /// How many commits were read from git, and not from the cache.
    pub newly_read: usize,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// The ids of the commit and its parent. A graft can change the second.
    #[serde(with = "serde_bytes")]
    key: Vec<u8>,
    events: Events,
}

/// Those of one commit.
type Found = Vec<ClassEvent<Name>>;

impl Mined {
    /// Mines all that the tips reach.
    pub fn new(repo: &Repo, tips: &[Oid], state_dir: &Path, monitor: &Monitor) -> Result<Self> {
        monitor.begin("listing commits", 0);
        let (log, (cache, cached)) =
            rayon::join(|| commits::list(repo, tips, state_dir), || Cache::<Entry>::open(state_dir, CACHE));
        let log = log?;
        let keys: Vec<Option<Vec<u8>>> = log.commits.iter().map(key).collect();
        let known: FxHashSet<_> = cached.iter().map(|entry| &entry.key).collect();
        let missing: Vec<_> =
            keys.iter().zip(&log.commits).filter_map(|(key, commit)| Some((key.as_ref()?, commit))).collect();
        let (new_keys, commits): (Vec<_>, Vec<_>) = missing.into_iter().filter(|(key, _)| !known.contains(key)).unzip();
        let read = new_keys.into_iter().zip(read(repo, &log, &commits, monitor)?);
        let new: Vec<Entry> =
            read.filter_map(|(key, events)| Some(Entry { key: key.clone(), events: events? })).collect();
        if new.len() < commits.len() {
            monitor.warn(format!(
                "The clone lacks the files of {}, so the ranking knows less history. Clone without --filter to have it all.",
                counted(commits.len() - new.len(), "commit")
            ));
        }
        if let Err(error) = cache.add(&new, &cached) {
            monitor.warn(format!(
                "History is mined anew on every run: {}. Set stateDir to a writable folder.",
                error.cause
            ));
        }
        let mut by_key: FxHashMap<_, _> =
            cached.into_iter().chain(new).map(|entry| (entry.key, entry.events)).collect();
        let events =
            keys.iter().map(|key| key.as_ref().and_then(|key| by_key.remove(key)).unwrap_or_default()).collect();
        Ok(Self { events, newly_read: commits.len(), log })
    }

    /// The history that `tip` sees.
    pub fn history(&self, tip: Oid) -> History {
        History::replay(self.ancestry(tip).map(|at| &self.events[at]))
    }

    /// By the numbers that this history gives them.
    pub fn commits(&self, tip: Oid) -> Vec<&Commit> {
        self.ancestry(tip).map(|at| &self.log.commits[at]).collect()
    }

    fn ancestry(&self, tip: Oid) -> impl Iterator<Item = usize> {
        self.log.ancestry(tip).into_iter().filter(|&at| self.log.commits[at].parentage != Parentage::Merge)
    }

    /// Where a commit stands in time, oldest first.
    pub fn position(&self, commit: Oid) -> Option<usize> {
        self.log.position(commit)
    }
}

/// `None` for a commit that has no changes of its own.
fn key(commit: &Commit) -> Option<Vec<u8>> {
    match commit.parentage {
        Parentage::Root => Some(commit.id.as_bytes().to_vec()),
        Parentage::One(parent) => Some([commit.id.as_bytes(), parent.as_bytes()].concat()),
        Parentage::Merge | Parentage::Cut => None,
    }
}

/// The events of each commit, or `None` where the clone lacks one of its files.
fn read(repo: &Repo, log: &Log, commits: &[&Commit], monitor: &Monitor) -> Result<Vec<Option<Events>>> {
    monitor.begin("comparing commits", commits.len());
    let compare = |comparer: &mut Comparer, commit: &Commit| {
        monitor.advance(1)?;
        let parent = commit.parents.first().and_then(|parent| log.position(*parent)).map(|at| &log.commits[at]);
        Ok(comparer.changed_files(parent, commit, |name| Language::of(name).is_some()).ok())
    };
    let rows = commits.par_chunks(1 + commits.len() / (ROWS_PER_THREAD * rayon::current_num_threads()));
    let rows = rows.with_max_len(1).map(|row| {
        let mut comparer = repo.comparer();
        row.iter().map(|commit| compare(&mut comparer, commit)).collect()
    });
    let files: Vec<Option<Vec<FileChange>>> = rows.collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten().collect();
    let mut events: Vec<_> = files.iter().map(|files| files.as_ref().map(|_| Found::new())).collect();
    for (commit, found) in file_by_file(repo, &files, monitor)? {
        events[commit] = events[commit].take().zip(found).map(|(mut all, found)| {
            all.extend(found);
            all
        });
    }
    monitor.begin("following moves", commits.len());
    let finish = |(events, files): (Option<Found>, &Option<Vec<FileChange>>)| {
        monitor.advance(1)?;
        Ok(events.zip(files.as_ref()).and_then(|(events, files)| follow_moves(repo, events, files)))
    };
    // A few commits have nearly all of the moves.
    events.into_par_iter().zip(&files).with_max_len(1).map(finish).collect()
}

/// Reads the versions of one file in a row. They share delta bases in git's packs, and the new side of one commit
/// is the old side of the next, so each blob is inflated once.
fn file_by_file(
    repo: &Repo,
    files: &[Option<Vec<FileChange>>],
    monitor: &Monitor,
) -> Result<Vec<(usize, Option<Found>)>> {
    let mut by_name: FxHashMap<&str, Vec<(usize, &FileChange)>> = FxHashMap::default();
    for (commit, changes) in files.iter().enumerate() {
        let changes = changes.as_deref().unwrap_or_default();
        let waits = may_be_a_move(changes);
        for change in changes.iter().filter(|change| !waits(change)) {
            by_name.entry(change.path.rsplit('/').next().unwrap_or_default()).or_default().push((commit, change));
        }
    }
    let mut jobs: Vec<_> = by_name.values().flat_map(|versions| versions.chunks(VERSIONS_PER_JOB)).collect();
    jobs.sort_by_key(|job| std::cmp::Reverse(job.len()));
    monitor.begin("mining history", jobs.iter().map(|job| job.len()).sum());
    let run = |job: &[(usize, &FileChange)]| {
        let mut blobs = Blobs::new(repo, job.iter().map(|(_, change)| *change));
        // Newest first: packs keep the newest version whole, and older ones as deltas against it.
        let found =
            job.iter().rev().map(|(commit, change)| monitor.advance(1).map(|()| (*commit, blobs.events(&[change]))));
        found.collect::<Result<Vec<_>>>()
    };
    let done: Vec<_> = jobs.into_iter().par_bridge().map(run).collect::<Result<_>>()?;
    Ok(done.into_iter().flatten().collect())
}

/// Whether a file came or went in a commit in which some came and others went.
fn may_be_a_move(files: &[FileChange]) -> impl Fn(&FileChange) -> bool + use<> {
    let has_both = files.iter().any(|file| file.old.is_none()) && files.iter().any(|file| file.new.is_none());
    move |file| has_both && (file.old.is_none() || file.new.is_none())
}

/// Compares, all at once, the files in which classes came or went.
fn follow_moves(repo: &Repo, mut events: Found, files: &[FileChange]) -> Option<Events> {
    let has_waited = may_be_a_move(files);
    let may_hide_a_move = events.iter().any(|it| it.old.is_none()) && events.iter().any(|it| it.new.is_none());
    if may_hide_a_move || files.iter().any(&has_waited) {
        let involved = events.iter().filter(|event| event.is_add_or_remove());
        let paths: FxHashSet<Name> = involved.filter_map(ClassEvent::path).cloned().collect();
        let files: Vec<_> = files.iter().filter(|file| has_waited(file) || paths.contains(&file.path)).collect();
        events.retain(|event| event.path().is_none_or(|path| !paths.contains(path)));
        events.extend(Blobs::new(repo, files.iter().copied()).events(&files)?);
    }
    // Threads finish in any order.
    events.sort_by(|a, b| (&a.new, &a.old).cmp(&(&b.new, &b.old)));
    Some(Events::hashed(events))
}

/// Blobs, each kept until its last use.
struct Blobs<'a> {
    repo: &'a Repo,
    held: FxHashMap<(Oid, &'a str), Held>,
}

/// The uses that are left, and the blob once it is read.
type Held = (usize, Option<Rc<Version>>);

impl<'a> Blobs<'a> {
    fn new(repo: &'a Repo, changes: impl Iterator<Item = &'a FileChange>) -> Self {
        let mut held: FxHashMap<_, (usize, _)> = FxHashMap::default();
        for change in changes {
            change
                .old
                .iter()
                .chain(&change.new)
                .for_each(|id| held.entry(Self::key(*id, &change.path)).or_default().0 += 1);
        }
        Self { repo, held }
    }

    /// With the file's name, since that can be the name of a class.
    fn key(id: Oid, path: &str) -> (Oid, &str) {
        (id, path.rsplit('/').next().unwrap_or(path))
    }

    fn take(&mut self, id: Oid, path: &'a str) -> Option<Rc<Version>> {
        let (uses, slot) = self.held.get_mut(&Self::key(id, path))?;
        let source = slot.take().or_else(|| Some(Rc::new(Version::new(self.repo.blob(id)?))))?;
        *uses -= 1;
        *slot = (*uses > 0).then(|| source.clone());
        Some(source)
    }

    fn events(&mut self, changes: &[&'a FileChange]) -> Option<Found> {
        let (mut old, mut new) = (Vec::new(), Vec::new());
        if let [FileChange { path, old: Some(before), new: Some(after) }] = changes {
            let [after, before] = self.take(*after, path)?.excerpts(&*self.take(*before, path)?, path);
            return Some(diff::between(&[(path, &before)], &[(path, &after)]).iter().map(ClassEvent::of).collect());
        }
        for FileChange { path, old: before, new: after } in changes {
            for (id, side) in [(after, &mut new), (before, &mut old)] {
                if let Some(id) = id {
                    side.push((&**path, self.take(*id, path)?.whole(path)));
                }
            }
        }
        let [old, new] = [&old, &new].map(|side| Vec::from_iter(side.iter().map(|(path, source)| (*path, source))));
        Some(diff::between(&old, &new).iter().map(ClassEvent::of).collect())
    }
}
