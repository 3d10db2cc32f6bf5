//! A repository, and the files and history of one of its revisions.

use crate::change::Trees;
use crate::history::{Events, History, Mined};
use crate::model::{Error, Monitor, Result};
use crate::repo::{Oid, Repo, Sources, TextEdit, Tree};
use std::path::{Path, PathBuf};

/// A repository, and where its state is kept.
pub struct Project {
    pub repo: Repo,
    /// The folder that the user works in, as git names it.
    pub dir: String,
    pub state_dir: PathBuf,
    /// A folder of the build whose changes this repository does not record.
    pub(super) unseen: Option<PathBuf>,
}

/// The code that is looked at.
#[derive(Clone, Copy, Debug)]
pub enum Revision {
    /// With the uncommitted edits on top of this `HEAD`.
    Checkout(Oid),
    Commit(Oid),
}

impl Revision {
    pub fn tip(self) -> Oid {
        let (Self::Checkout(tip) | Self::Commit(tip)) = self;
        tip
    }
}

/// The files of one revision, and their past.
pub struct Snapshot {
    /// Without uncommitted edits.
    pub(super) committed: Tree,
    pub tree: Tree,
    pub sources: Sources,
    pub history: History,
}

impl Project {
    pub fn open(dir: &Path, state_dir: Option<&Path>) -> Result<Self> {
        Self::of_build(dir, dir, &[], state_dir)
    }

    /// For the module in `dir`, which depends on those in `upstream`. One in a submodule gets the repository of the
    /// build's `root`, so that all modules see one change.
    pub fn of_build(dir: &Path, root: &Path, upstream: &[PathBuf], state_dir: Option<&Path>) -> Result<Self> {
        let own = Repo::discover(dir)?;
        let outer = (root != dir && !own.holds(root)).then(|| Repo::discover(root).ok()).flatten();
        let (repo, foreign_root) = match outer {
            Some(outer) if outer.holds(dir) => (outer, None),
            outer => (own, outer.map(|_| root)),
        };
        let unseen = upstream.iter().map(PathBuf::as_path).find(|dir| !repo.holds(dir)).or(foreign_root);
        Ok(Self {
            dir: repo.relative(dir).unwrap_or_default(),
            state_dir: state_dir.map_or_else(|| repo.common_dir().join("mctm"), Path::to_owned),
            unseen: unseen.map(Path::to_owned),
            repo,
        })
    }

    pub fn revision(&self, commit: Option<&str>) -> Result<Revision> {
        let unknown = |name| {
            Error::usage(
                format!("the commit '{name}' is not in this repository"),
                "Give a branch, tag or commit that the clone has.",
            )
        };
        let unborn = || Error::failed("the git repository has no commit yet", "Commit the sources first.");
        match commit {
            Some(name) => self.repo.resolve(name).map(Revision::Commit).ok_or_else(|| unknown(name)),
            None if self.repo.work_dir().is_none() => {
                self.repo.resolve("HEAD").map(Revision::Commit).ok_or_else(unborn)
            }
            None => self.repo.resolve("HEAD").map(Revision::Checkout).ok_or_else(unborn),
        }
    }

    pub fn mine(&self, tips: &[Oid], monitor: &Monitor) -> Result<Mined> {
        Mined::new(&self.repo, tips, &self.state_dir, monitor)
    }

    /// Its tip's, and its own.
    pub(super) fn trees(&self, revision: Revision) -> Result<(Tree, Tree)> {
        let committed = self.repo.tree(revision.tip())?;
        let tree = match revision {
            Revision::Checkout(_) => self.repo.working_tree(&committed, &self.state_dir)?,
            Revision::Commit(_) => committed.clone(),
        };
        Ok((committed, tree))
    }

    /// `previous` only saves work.
    pub fn snapshot(
        &self,
        mined: &Mined,
        revision: Revision,
        edits: &[TextEdit],
        previous: &Sources,
        monitor: &Monitor,
    ) -> Result<Snapshot> {
        let (committed, mut tree) = self.trees(revision)?;
        tree.apply(&self.repo, edits)?;
        let sources = Sources::read(Some(&self.repo), &tree, previous, monitor)?;
        Ok(self.assemble(mined.history(revision.tip()), committed, tree, sources))
    }

    pub(super) fn assemble(&self, history: History, committed: Tree, tree: Tree, sources: Sources) -> Snapshot {
        let trees = Trees { repo: &self.repo, old: &committed, new: &tree, sources: &sources };
        let uncommitted =
            trees.with_diffs(&tree.changes_since(&committed), |diffs| (!diffs.is_empty()).then(|| Events::of(diffs)));
        Snapshot { history: history.with(uncommitted.as_ref()), committed, tree, sources }
    }
}
