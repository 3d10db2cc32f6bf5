//! The only code that touches git. It reads, and never writes.

mod compare;
mod documents;
mod edits;
mod filters;
mod log;
mod mentions;
mod objects;
pub mod openapi;
mod packs;
mod sources;
mod submodules;
mod tree;
mod working;

pub use compare::{Comparer, FileChange};
pub use documents::{Document, DocumentKind};
pub use edits::TextEdit;
pub use git2::Oid;
pub use log::{Commit, Log, Parentage};
pub use sources::{ClassPlace, SourceFile, Sources, is_resource};
pub use tree::{FileMode, Tree, is_build_file};

use crate::model::limits::FILE_BYTES;
use crate::model::{Error, Result};
use git2::{ErrorCode, ObjectType, Repository};
use packs::Packs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, OnceLock, PoisonError};

pub struct Repo {
    common_dir: PathBuf,
    work_dir: Option<PathBuf>,
    /// For what each linked worktree has of its own: `HEAD`, the index and the files.
    checkout: Mutex<Repository>,
    /// A libgit2 handle serves one thread at a time. These are opened on the common directory, since libgit2
    /// applies a shallow clone's cut only there.
    idle: Mutex<Vec<Repository>>,
    packs: Packs,
    submodules: OnceLock<Vec<(String, Repo)>>,
}

impl Repo {
    /// The repository that holds `dir`.
    pub fn discover(dir: &Path) -> Result<Self> {
        configure_libgit2();
        let git = Repository::discover(dir).map_err(|error| match error.code() {
            ErrorCode::NotFound => Error::failed(
                format!("{} is not in a git repository", dir.display()),
                "Work in a git clone, with its .git folder.",
            ),
            _ if ["unsupported extension", "unsupported repository"].iter().any(|it| error.message().contains(it)) => {
                Error::failed(
                    format!("mctm cannot read this format of git repository ({})", error.message()),
                    "Clone it again with git's default options.",
                )
            }
            _ => refused(error),
        })?;
        let sample = Oid::hash_object_ext(ObjectType::Blob, &[], git.object_format()).map_err(refused)?;
        Ok(Self {
            packs: Packs::open(&git.commondir().join("objects"), objects::to_gix(&sample).kind(), FILE_BYTES),
            common_dir: git.commondir().to_owned(),
            // Where a bare repository's config does not say so, libgit2 takes the folder above for a checkout.
            work_dir: git.workdir().filter(|dir| dir.join(".git").exists()).map(Path::to_owned),
            checkout: Mutex::new(git),
            idle: Mutex::default(),
            submodules: OnceLock::new(),
        })
    }

    /// What all linked worktrees share.
    pub fn common_dir(&self) -> &Path {
        &self.common_dir
    }

    /// `None` in a bare repository.
    pub fn work_dir(&self) -> Option<&Path> {
        self.work_dir.as_deref()
    }

    /// `dir` as git names it, or `None` outside the working tree.
    pub fn relative(&self, dir: &Path) -> Option<String> {
        let (root, dir) = (self.work_dir()?.canonicalize().ok()?, dir.canonicalize().ok()?);
        Some(tree::slashed(dir.strip_prefix(root).ok()?))
    }

    /// The commit that a revision names, if the clone has it.
    pub fn resolve(&self, revision: &str) -> Option<Oid> {
        self.with_checkout(|git| Ok(git.revparse_single(revision)?.peel(ObjectType::Commit)?.id())).ok()
    }

    pub fn commit(&self, id: Oid) -> Result<Commit> {
        self.with(|git| Commit::read(git, id))
    }

    /// Where a symbolic reference such as `HEAD` points.
    pub fn target_of(&self, reference: &str) -> Option<String> {
        let target = |git: &Repository| Ok(git.find_reference(reference)?.symbolic_target_bytes().map(text));
        self.with_checkout(target).ok().flatten()
    }

    /// `origin` first.
    pub fn remotes(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.with(|git| Ok(git.remotes()?.iter_bytes().map(text).collect())).unwrap_or_default();
        names.sort_by_key(|name| name != "origin");
        names
    }

    /// Whether the remote's refspecs leave out some of its branches, as in a clone of a single one.
    pub fn fetches_only_some_branches(&self, remote: &str) -> bool {
        let takes_all = |spec: git2::Refspec| matches!(spec.src_bytes(), b"refs/heads/*" | b"refs/*");
        self.with(|git| Ok(!git.find_remote(remote)?.refspecs().any(takes_all))).unwrap_or(false)
    }

    pub fn count_local_branches(&self) -> usize {
        self.with(|git| Ok(git.branches(Some(git2::BranchType::Local))?.count())).unwrap_or(0)
    }

    /// Those that it was made with, even where a shallow clone is cut.
    pub fn recorded_parents(&self, id: Oid) -> Result<Vec<Oid>> {
        self.with(|git| {
            let header = text(git.find_commit(id)?.raw_header_bytes());
            let ids = header.lines().filter_map(|line| line.strip_prefix("parent "));
            ids.map(|id| Oid::from_str_ext(id, git.object_format())).collect()
        })
    }

    pub fn merge_base(&self, one: Oid, other: Oid) -> Option<Oid> {
        self.with(|git| git.merge_base(one, other)).ok()
    }

    /// How many commits `tip` has that `other` lacks. `None` where the clone lacks either.
    pub fn commits_ahead(&self, tip: Oid, other: Oid) -> Option<usize> {
        self.with(|git| git.graph_ahead_behind(tip, other)).ok().map(|(ahead, _)| ahead)
    }

    /// Whether git has found that the file system takes `A.txt` for `a.txt`, as on Windows and macOS.
    pub fn ignores_case(&self) -> bool {
        self.with(|git| git.config()?.get_bool("core.ignorecase")).unwrap_or(false)
    }

    pub fn is_shallow(&self) -> bool {
        self.with(|git| Ok(git.is_shallow())).unwrap_or(false)
    }

    fn with_checkout<T>(&self, work: impl FnOnce(&Repository) -> std::result::Result<T, git2::Error>) -> Result<T> {
        work(&self.checkout.lock().unwrap_or_else(PoisonError::into_inner)).map_err(refused)
    }

    fn with<T>(&self, work: impl FnOnce(&Repository) -> std::result::Result<T, git2::Error>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let git = taken.map_or_else(|| Repository::open(&self.common_dir), Ok).map_err(refused)?;
        let result = work(&git);
        idle().push(git);
        result.map_err(refused)
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn refused(error: git2::Error) -> Error {
    unreadable(error.message())
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::failed(
        format!("the git repository cannot be read ({cause})"),
        "Check it with git fsck. If it is a partial clone, clone again without --filter.",
    )
}

fn configure_libgit2() {
    static ONCE: Once = Once::new();
    // SAFETY: these set globals of our own copy of libgit2. Every use of it starts in `discover`, and waits here.
    ONCE.call_once(|| unsafe {
        // Hashing each object again takes as long as inflating it, and zlib's checksum already finds damage.
        git2::opts::strict_hash_verification(false);
        // A container often builds a checkout that another user made. git's check guards against programs that a
        // repository's config names, and libgit2 runs none of them.
        let _ = git2::opts::set_verify_owner_validation(false);
        // Once its cache of objects is full, making room there takes longer than reading them again.
        git2::opts::enable_caching(false);
    });
}
