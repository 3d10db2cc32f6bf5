//! What the working tree adds to `HEAD`.

use super::filters::Comparison;
use super::tree::{is_output, link_target, may_be_code};
use super::{FileMode, Oid, Repo, Tree, refused, text};
use crate::model::limits::FILE_BYTES;
use crate::model::{Error, Name, Result};
use git2::{IndexEntryExtendedFlag, ObjectType, Repository, StatusEntry, StatusOptions};
use std::path::Path;

const PLAIN_INDEX: &str = "Check that git status works. mctm reads no split or sparse index: \
    run git update-index --no-split-index, or git sparse-checkout reapply --no-sparse-index.";
const LONG_PATHS: &str = "Allow paths of more than 260 characters: run git config core.longpaths true.";

/// A path that libgit2 takes to differ from `HEAD`.
struct Status {
    path: Name,
    is_untracked: bool,
    mode: FileMode,
}

impl Repo {
    /// `head` with the staged, unstaged and untracked edits on top, but for mctm's own state.
    pub fn working_tree(&self, head: &Tree, state_dir: &Path) -> Result<Tree> {
        let mut tree = head.clone();
        let Some(root) = self.work_dir() else { return Ok(tree) };
        let format = self.with(|git| Ok(git.object_format()))?;
        let hash = |bytes: &[u8]| Oid::hash_object_ext(ObjectType::Blob, bytes, format).map_err(refused);
        let statuses = self.with_checkout(statuses).map_err(with_remedy)?;
        let state = self.relative(state_dir).map(|dir| dir + "/");
        let mut rewritten = Vec::new();
        for Status { path, is_untracked, mode } in statuses {
            let (file, committed) = (root.join(&*path), head.files.get(&path).copied());
            let is_untracked = is_untracked && committed.is_none();
            if is_untracked && (is_output(root, &path) || state.as_ref().is_some_and(|dir| path.starts_with(dir))) {
                continue;
            }
            let id = if let Some(target) = link_target(&file) {
                hash(&target)?
            } else if is_untracked
                && !may_be_code(&path)
                && file.metadata().is_ok_and(|it| it.len() > FILE_BYTES as u64)
            {
                // Such as a heap dump. Nothing reads it, or compares it with another version.
                hash(path.as_bytes())?
            } else if file.is_file() {
                let id = Oid::hash_file_ext(ObjectType::Blob, &file, format);
                id.map_err(|error| Error::io("read", &file, error.message()))?
            } else {
                if !file.is_dir() || mode != FileMode::Submodule && head.mode(&path) != FileMode::Submodule {
                    tree.remove(&path);
                } else if self.submodules().iter().all(|(folder, _)| **folder != *path) {
                    // One that cannot be read. Any other id says that it has changed.
                    tree.insert(path.clone(), hash(path.as_bytes())?, FileMode::Submodule);
                    tree.is_inexact = true;
                }
                continue;
            };
            tree.untracked.extend(is_untracked.then(|| path.clone()));
            tree.converted.extend((committed == Some(id)).then(|| path.clone()));
            rewritten.extend(committed.filter(|old| *old != id && !file.is_symlink()).map(|old| (path.clone(), old)));
            tree.insert(path, id, mode);
            tree.on_disk.insert(id, file);
        }
        for ((path, committed), comparison) in rewritten.iter().zip(self.compare_with_blobs(root, &rewritten)) {
            tree.converted.extend((comparison != Comparison::Edited).then(|| path.clone()));
            tree.files.extend((comparison == Comparison::Same).then(|| (path.clone(), *committed)));
        }
        // Not by their status, which a submodule's `ignore` setting hides. Its edits are built all the same.
        for (folder, inner) in self.submodules() {
            let Some(commit) = inner.resolve("HEAD") else { continue };
            let head = inner.tree(commit)?;
            let files = inner.working_tree(&head, state_dir)?;
            let is_clean = files.changes_since(&head).iter().all(|it| it.old == it.new || files.is_untracked(&it.path));
            tree.insert(folder.as_str().into(), commit, FileMode::Submodule);
            tree.mount(folder, files, is_clean);
        }
        Ok(tree)
    }
}

fn with_remedy(error: Error) -> Error {
    // libgit2 has no code for it, and says it only on Windows.
    let hint = if error.cause.contains("path too long") { LONG_PATHS } else { PLAIN_INDEX };
    Error { hint: hint.into(), ..error }
}

fn statuses(git: &Repository) -> std::result::Result<Vec<Status>, git2::Error> {
    let mut options = StatusOptions::new();
    options.include_untracked(true).recurse_untracked_dirs(true).include_ignored(false).update_index(false);
    let index = git.index()?;
    // libgit2 takes the files that a sparse checkout leaves out for deleted ones.
    let is_left_out = |path: &str| {
        let entry = index.get_path(Path::new(path), 0);
        entry.is_some_and(|entry| IndexEntryExtendedFlag::from_bits_truncate(entry.flags_extended).is_skip_worktree())
    };
    let read = |entry: StatusEntry| {
        let (path, status) = (text(entry.path_bytes()), entry.status());
        let newest = entry.index_to_workdir().or_else(|| entry.head_to_index());
        let mode = newest.map_or(FileMode::Plain, |delta| FileMode::of(delta.new_file().mode().into()));
        let is_there = !(status.is_wt_deleted() && is_left_out(&path));
        is_there.then(|| Status { path: path.into(), is_untracked: status.is_wt_new(), mode })
    };
    Ok(git.statuses(Some(&mut options))?.iter().filter_map(read).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_is_too_long_for_windows_names_the_setting_that_allows_it() {
        let hint = |message: &str| with_remedy(refused(git2::Error::from_str(message))).hint;
        assert!(hint("path too long: 'C:/shop/src'").contains("core.longpaths"));
        assert!(hint("unsupported mandatory extension: 'link'").contains("--no-split-index"));
    }
}
