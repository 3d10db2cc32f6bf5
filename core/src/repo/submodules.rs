//! Submodules that are checked out. Their files count as the outer repository's own.

use super::{FileMode, Oid, Repo, text};
use git2::Repository;
use std::path::Path;

impl Repo {
    /// Each with its folder.
    pub(super) fn submodules(&self) -> &[(String, Self)] {
        self.submodules.get_or_init(|| {
            let listed = |git: &Repository| {
                let index = git.index()?;
                let links = index.iter().filter(|entry| FileMode::of(entry.mode as i32) == FileMode::Submodule);
                Ok(links.map(|entry| text(&entry.path)).collect::<Vec<_>>())
            };
            let open = |path: String| {
                let dir = self.work_dir()?.join(&path);
                let inner = Self::discover(&dir).ok()?;
                // Without a repository of its own, the search ends in this one.
                (inner.relative(&dir)?.is_empty() && !dir.is_symlink()).then_some((path, inner))
            };
            self.with_checkout(listed).unwrap_or_default().into_iter().filter_map(open).collect()
        })
    }

    /// Whether `dir` belongs to this repository or to a submodule, and not to some other repository or to none.
    pub fn holds(&self, dir: &Path) -> bool {
        // A build may name a project whose folder does not exist.
        let Some(dir) = dir.ancestors().find_map(|dir| dir.canonicalize().ok()) else { return false };
        let Some(top) = dir.ancestors().find(|dir| dir.join(".git").exists()) else { return false };
        self.relative(top)
            .is_some_and(|path| path.is_empty() || self.submodules().iter().any(|(_, inner)| inner.holds(top)))
    }

    /// The repository that has this one as a submodule, and its folder there.
    pub fn superproject(&self) -> Option<(Self, String)> {
        let top = self.work_dir()?;
        let outer = Self::discover(top.parent()?).ok()?;
        let folder = outer.relative(top)?;
        outer.submodule_commit(outer.resolve("HEAD")?, &folder).map(|_| (outer, folder))
    }

    /// The commit that `commit` gives the submodule in `folder`.
    pub fn submodule_commit(&self, commit: Oid, folder: &str) -> Option<Oid> {
        let entry = self.with(|git| git.find_commit(commit)?.tree()?.get_path(Path::new(folder))).ok()?;
        (FileMode::of(entry.filemode()) == FileMode::Submodule).then(|| entry.id())
    }
}
