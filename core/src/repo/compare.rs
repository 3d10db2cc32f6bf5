//! The files that differ between two commits.

use super::objects::{Folder, id_of};
use super::{Commit, Oid, Repo};
use crate::model::{Name, Result};
use gix_object::tree::EntryRef;
use rustc_hash::FxHashMap;

/// A file that was added (no `old`), removed (no `new`) or edited.
#[derive(Clone, Debug)]
pub struct FileChange {
    pub path: Name,
    pub old: Option<Oid>,
    pub new: Option<Oid>,
}

pub struct Comparer<'a> {
    repo: &'a Repo,
    /// The folders that were a new side, until they are an old one.
    newest: FxHashMap<Oid, Folder>,
}

impl Repo {
    pub fn comparer(&self) -> Comparer<'_> {
        Comparer { repo: self, newest: FxHashMap::default() }
    }
}

impl Comparer<'_> {
    /// Those with a `wanted` name. Equal folders are not opened. It is quickest for commits in a row, oldest first.
    pub fn changed_files(
        &mut self,
        old: Option<&Commit>,
        new: &Commit,
        wanted: fn(&str) -> bool,
    ) -> Result<Vec<FileChange>> {
        let mut changes = Vec::new();
        let mut folders = vec![(String::new(), old.map(|old| old.tree), Some(new.tree))];
        while let Some((folder, old, new)) = folders.pop() {
            let mut open = |id: Oid| self.newest.remove(&id).map_or_else(|| self.repo.folder(id), Ok);
            let mut open = |id: Option<Oid>| id.map(&mut open).transpose().map(Option::unwrap_or_default);
            let (before, after) = (open(old)?, open(new)?);
            for (old, new) in differing(before.entries()?, after.entries()?) {
                let Some(entry) = old.as_ref().or(new.as_ref()) else { continue };
                let name = String::from_utf8_lossy(entry.filename);
                let (old, new) = (old.as_ref().map(id_of), new.as_ref().map(id_of));
                if entry.mode.is_tree() {
                    folders.push((format!("{folder}{name}/"), old, new));
                } else if wanted(&name) {
                    changes.push(FileChange { path: format!("{folder}{name}").into(), old, new });
                }
            }
            self.newest.extend(new.map(|new| (new, after)));
        }
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(changes)
    }
}

/// Pairs the entries of two folders by name, and keeps the pairs that differ.
fn differing<'a>(old: Vec<EntryRef<'a>>, new: Vec<EntryRef<'a>>) -> Vec<(Option<EntryRef<'a>>, Option<EntryRef<'a>>)> {
    let (mut old, mut new) = (old.into_iter().peekable(), new.into_iter().peekable());
    let mut pairs = Vec::new();
    loop {
        let order = match (old.peek(), new.peek()) {
            (Some(a), Some(b)) => a.cmp(b),
            (None, None) => return pairs,
            (a, b) => b.is_some().cmp(&a.is_some()),
        };
        let pair = (old.next_if(|_| order.is_le()), new.next_if(|_| order.is_ge()));
        if pair.0.map(|it| it.oid) != pair.1.map(|it| it.oid) {
            pairs.push(pair);
        }
    }
}
