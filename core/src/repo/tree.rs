//! The files of a commit or of the working tree, and the differences between two such sets.

use super::objects::id_of;
use super::{FileChange, Oid, Repo};
use crate::java::Language;
use crate::model::limits::FILE_BYTES;
use crate::model::{Name, Result};
use git2::ObjectType;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3;

/// Where build tools write. A project that does not ignore these has not changed by being built.
const OUTPUT_FOLDERS: [&str; 4] = ["target", "build", "out", ".gradle"];

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Tree {
    /// A submodule is listed too, with the id of its commit.
    pub files: BTreeMap<Name, Oid>,
    /// Those that are not plain.
    modes: BTreeMap<Name, FileMode>,
    /// Contents that git does not hold yet.
    pub(super) on_disk: FxHashMap<Oid, PathBuf>,
    /// Contents that no file holds.
    pub(super) in_memory: FxHashMap<Oid, Vec<u8>>,
    pub(super) untracked: FxHashSet<Name>,
    /// Tracked files that differ from `HEAD`, though perhaps nobody has edited them: by mode, line ends or a filter.
    pub(super) converted: FxHashSet<Name>,
    /// Submodules whose commit says all about their tracked files. Each ends in a slash.
    clean_submodules: Vec<String>,
    /// A submodule differs from its commit, in a way that no id here shows.
    pub(super) is_inexact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileMode {
    Plain,
    Executable,
    /// Its content is its target's path.
    Symlink,
    Submodule,
}

impl FileMode {
    pub(super) fn of(bits: i32) -> Self {
        match bits {
            0o100_755 => Self::Executable,
            0o120_000 => Self::Symlink,
            0o160_000 => Self::Submodule,
            _ => Self::Plain,
        }
    }
}

pub fn is_build_file(file_name: &str) -> bool {
    matches!(file_name, "pom.xml" | "build.xml") || file_name.ends_with(".gradle") || file_name.ends_with(".gradle.kts")
}

impl Tree {
    /// The files under a folder that is in no repository.
    pub fn of_folder(dir: &Path) -> Result<Self> {
        let mut tree = Self::default();
        let relative = |path: &Path| slashed(path.strip_prefix(dir).unwrap_or(path));
        let entries =
            walkdir::WalkDir::new(dir).into_iter().filter_entry(|entry| !is_output(dir, &relative(entry.path())));
        for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            // With nothing to compare against, an id only has to be unique.
            let path = relative(entry.path());
            let id = Oid::hash_object(ObjectType::Blob, path.as_bytes()).map_err(super::refused)?;
            tree.files.insert(path.into(), id);
            tree.on_disk.insert(id, entry.into_path());
        }
        Ok(tree)
    }

    /// Plain for a file that is absent.
    pub fn mode(&self, path: &str) -> FileMode {
        self.modes.get(path).copied().unwrap_or(FileMode::Plain)
    }

    pub fn symlinks(&self) -> impl Iterator<Item = &Name> {
        self.modes.iter().filter(|(_, mode)| **mode == FileMode::Symlink).map(|(path, _)| path)
    }

    pub fn is_untracked(&self, path: &str) -> bool {
        self.untracked.contains(path)
    }

    pub(super) fn insert(&mut self, path: Name, id: Oid, mode: FileMode) {
        match mode {
            FileMode::Plain => self.modes.remove(&path),
            _ => self.modes.insert(path.clone(), mode),
        };
        self.files.insert(path, id);
    }

    pub(super) fn remove(&mut self, path: &str) {
        self.files.remove(path);
        self.modes.remove(path);
    }

    /// Puts a submodule's files below its folder, in place of those that were there.
    pub(super) fn mount(&mut self, folder: &str, inner: Self, is_clean: bool) {
        let folder = format!("{folder}/");
        let below = |path: &Name| Name::from(format!("{folder}{path}"));
        self.files.retain(|path, _| !path.starts_with(&folder));
        self.modes.retain(|path, _| !path.starts_with(&folder));
        self.clean_submodules.retain(|path| !path.starts_with(&folder));
        self.files.extend(inner.files.iter().map(|(path, id)| (below(path), *id)));
        self.modes.extend(inner.modes.iter().map(|(path, mode)| (below(path), *mode)));
        self.untracked.extend(inner.untracked.iter().map(below));
        self.converted.extend(inner.converted.iter().map(below));
        self.on_disk.extend(inner.on_disk);
        self.is_inexact |= inner.is_inexact;
        self.clean_submodules.extend(is_clean.then_some(folder));
    }

    /// `head` with those of this working tree's differences that are nobody's edit for certain.
    pub fn without_edits(&self, head: &Self) -> Self {
        let mut tree = Self { on_disk: self.on_disk.clone(), ..head.clone() };
        for path in self.untracked.iter().chain(&self.converted) {
            self.files.get(path).into_iter().for_each(|id| tree.insert(path.clone(), *id, self.mode(path)));
        }
        tree
    }

    pub fn is_too_large(&self, repo: Option<&Repo>, id: Oid) -> bool {
        let on_disk = |path: &PathBuf| path.symlink_metadata().is_ok_and(|it| it.len() > FILE_BYTES as u64);
        self.on_disk.get(&id).map_or_else(|| repo.is_some_and(|repo| repo.is_too_large(id)), on_disk)
    }

    /// A file that is too large is empty.
    pub fn read(&self, repo: Option<&Repo>, id: Oid) -> Option<Vec<u8>> {
        if let Some(bytes) = self.in_memory.get(&id) {
            return Some(bytes.clone());
        }
        match self.on_disk.get(&id) {
            Some(_) if self.is_too_large(repo, id) => Some(Vec::new()),
            Some(path) => link_target(path).or_else(|| std::fs::read(path).ok()),
            None => repo?.blob(id),
        }
    }

    /// Equal for equal code. An untracked file counts only if it may be code, since builds leave logs and downloads.
    pub fn fingerprint(&self, is_ignored: impl Fn(&str) -> bool) -> Option<String> {
        // A job that has not checked a submodule out is on the same code as one that has.
        let is_implied = |path: &str| self.clean_submodules.iter().any(|folder| path.starts_with(folder));
        let mut hash = Xxh3::new();
        for (path, id) in &self.files {
            if !is_ignored(path) && if self.is_untracked(path) { may_be_code(path) } else { !is_implied(path) } {
                [path.as_bytes(), &[0], id.as_bytes()].into_iter().for_each(|bytes| hash.update(bytes));
            }
        }
        (!self.is_inexact).then(|| format!("{:032x}", hash.digest128()))
    }

    /// Sorted by path. A file whose mode alone has changed has the same id on both sides.
    pub fn changes_since(&self, old: &Self) -> Vec<FileChange> {
        // Most files are the same, and the two lists are sorted alike.
        let (mut before, mut paths) = (old.files.iter().peekable(), BTreeSet::new());
        for (path, id) in &self.files {
            paths.extend(std::iter::from_fn(|| before.next_if(|it| it.0 < path)).map(|it| it.0));
            paths.extend(before.next_if(|it| it.0 == path).is_none_or(|it| it.1 != id).then_some(path));
        }
        let with_modes = self.modes.keys().chain(old.modes.keys());
        paths.extend(before.map(|it| it.0).chain(with_modes.filter(|path| old.mode(path) != self.mode(path))));
        let change = |path: &Name| FileChange {
            path: path.clone(),
            old: old.files.get(path).copied(),
            new: self.files.get(path).copied(),
        };
        paths.into_iter().map(change).collect()
    }

    /// The folder of the nearest build file at or above `path`: empty for the root.
    pub fn module_of<'a>(&self, path: &'a str) -> &'a str {
        let has_build_file = |dir: &&str| {
            ["pom.xml", "build.gradle", "build.gradle.kts"]
                .iter()
                .any(|name| self.files.contains_key(&*format!("{dir}/{name}")))
        };
        path.rmatch_indices('/').map(|(at, _)| &path[..at]).find(has_build_file).unwrap_or("")
    }
}

impl Repo {
    /// With the files of each submodule that is checked out, as of the commit that this one gives it.
    pub fn tree(&self, commit: Oid) -> Result<Tree> {
        let mut tree = Tree::default();
        let mut folders = vec![(String::new(), self.commit(commit)?.tree)];
        let mut files = Vec::new();
        while let Some((folder, id)) = folders.pop() {
            for entry in self.folder(id)?.entries()? {
                let path = format!("{folder}{}", String::from_utf8_lossy(entry.filename));
                if entry.mode.is_tree() {
                    folders.push((path + "/", id_of(&entry)));
                    continue;
                }
                let (path, mode) = (Name::from(path), FileMode::of(entry.mode.kind() as i32));
                tree.modes.extend((mode != FileMode::Plain).then(|| (path.clone(), mode)));
                files.push((path, id_of(&entry)));
            }
        }
        tree.files = files.into_iter().collect();
        if tree.modes.values().any(|mode| *mode == FileMode::Submodule) {
            for (path, inner) in self.submodules() {
                // A shallow submodule may lack that commit. All of its files then look new.
                if let Some(Ok(files)) = tree.files.get(&**path).map(|commit| inner.tree(*commit)) {
                    tree.mount(path, files, true);
                }
            }
        }
        Ok(tree)
    }
}

pub(super) fn may_be_code(path: &str) -> bool {
    Language::of(path).is_some() || path.split('/').any(|part| part == "src" || is_build_file(part))
}

pub(super) fn is_output(root: &Path, path: &str) -> bool {
    // Surefire keeps its order of classes beside the pom.
    if path.rsplit('/').next().is_some_and(|name| name.starts_with(".surefire-")) {
        return true;
    }
    let mut dir = root.to_owned();
    path.split('/').take_while(|part| *part != "src").any(|part| {
        let beside = || std::fs::read_dir(&dir).into_iter().flatten().flatten();
        let found =
            OUTPUT_FOLDERS.contains(&part) && beside().any(|file| is_build_file(&file.file_name().to_string_lossy()));
        dir.push(part);
        found
    })
}

pub(super) fn link_target(path: &Path) -> Option<Vec<u8>> {
    Some(path.read_link().ok()?.into_os_string().into_encoded_bytes())
}

pub(super) fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
