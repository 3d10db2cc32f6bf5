//! Which commit the change is measured from. A base that is too new hides the change, so what CI says is checked against
//! the repository, and where that leaves doubt there is no base.

mod checkout;
mod ci_build;
mod proof;
mod services;

pub use ci_build::{build_id, is_ci};

use crate::model::{Error, Result, quoted};
use crate::repo::{Oid, Repo};
use checkout::Checkout;
use ci_build::{CiBuild, is_commit_id};
use std::collections::BTreeMap;

/// The build's environment variables.
pub type Env = BTreeMap<String, String>;

/// Whether tracked files have edits that concern tests. It is asked only where the answer matters.
type HasEdits<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Base {
    pub commit: Oid,
    /// Such as "in the last commit".
    pub extent: String,
}

impl Base {
    /// For a commit other than the checkout's, of which neither CI nor the branches say anything.
    pub fn of_commit(repo: &Repo, tip: Oid, given: Option<&str>) -> Result<Self> {
        let checkout = Checkout::new(repo, tip, None)?;
        given.map_or_else(|| checkout.last_commit(), |revision| checkout.given(revision, &|| false))
    }

    pub fn of_checkout(repo: &Repo, tip: Oid, given: Option<&str>, env: &Env, has_edits: HasEdits) -> Result<Self> {
        let ci = CiBuild::read(env);
        let checkout = Checkout::new(repo, tip, ci.as_ref())?;
        given.map_or_else(|| checkout.base(has_edits), |revision| checkout.given(revision, has_edits))
    }

    fn since(name: &str, commit: Oid) -> Self {
        let id = short(commit);
        Self {
            commit,
            extent: if name.starts_with(&id) { format!("since {id}") } else { format!("since {name} ({id})") },
        }
    }
}

/// The branch or tag under test. CI seldom checks one out, and for a pull request it is the one that is to be merged.
pub fn current_branch(repo: &Repo, env: &Env) -> Option<String> {
    let named = CiBuild::read(env).and_then(|ci| match ci.branch {
        // A fork's main must not pass for the project's.
        Some(branch) if ci.target_branch.as_ref() == Some(&branch) => Some(format!("fork:{branch}")),
        branch => branch.or(ci.tag),
    });
    named.or_else(|| checked_out(repo))
}

fn checked_out(repo: &Repo) -> Option<String> {
    repo.target_of("HEAD")?.strip_prefix("refs/heads/").map(str::to_owned)
}

fn short(id: impl ToString) -> String {
    id.to_string().chars().take(8).collect()
}

impl Checkout<'_> {
    fn base(&self, has_edits: HasEdits) -> Result<Base> {
        if let Some(base) = self.as_submodule()? {
            return Ok(base);
        }
        match self.ci {
            Some(ci) => self.prove(ci),
            None => match self.side_branch(checked_out(self.repo).as_deref())? {
                Some(base) => Ok(base),
                None if has_edits() => Ok(Base { commit: self.tip, extent: "in uncommitted edits".into() }),
                None => self.last_commit(),
            },
        }
    }

    fn given(&self, revision: &str, has_edits: HasEdits) -> Result<Base> {
        let tips = self.repo.resolve(revision).map_or_else(|| self.branch(revision), |commit| vec![commit]);
        if tips.is_empty() {
            // A script that passes on what CI calls the commit before a push has made no mistake.
            let is_full_id = revision.len() >= 40 && revision.chars().all(|c| c.is_ascii_hexdigit());
            return Err(if is_full_id && !is_commit_id(revision) {
                Error::failed("the base is all zeros, as before a branch's first push", "Set base to a commit.")
            } else if is_full_id {
                Error::failed(format!("the clone lacks the base {}", short(revision)), self.fetch(revision))
            } else if self.repo.is_shallow() {
                Error::failed(format!("the shallow clone lacks the base {revision}"), self.fetch_all())
            } else {
                Error::usage(
                    format!("the base '{revision}' is not in this repository"),
                    "Give a branch, tag or commit that the clone has, such as origin/main or HEAD~3.",
                )
            });
        }
        let base = self.fork_point(&tips, revision)?;
        let means_the_tip = revision.starts_with("HEAD") || self.tip.to_string().starts_with(revision);
        // On CI, origin/main has the very commits that a push to main brings.
        let is_in_doubt = self.ci.is_some() || !tips.contains(&self.tip) && !has_edits();
        if base.commit == self.tip && !means_the_tip && is_in_doubt {
            return Err(Error::failed(
                format!("the base {revision} already has this commit, and so shows no change"),
                "Set base to a commit from before the change.",
            ));
        }
        Ok(base)
    }

    /// For a submodule that is built alone, where the repository around it has chosen its commit.
    fn as_submodule(&self) -> Result<Option<Base>> {
        let is_about_this = |ci: &CiBuild| ci.commit.as_ref().is_some_and(|id| self.repo.resolve(id).is_some());
        if self.ci.map_or_else(|| checked_out(self.repo).is_some(), is_about_this) {
            return Ok(None);
        }
        let Some((outer, folder)) = self.repo.superproject() else { return Ok(None) };
        let Some(tip) = outer.resolve("HEAD") else { return Ok(None) };
        let base = Checkout::new(&outer, tip, self.ci)?.base(&|| false)?;
        let commit = outer.submodule_commit(base.commit, &folder).ok_or_else(|| {
            Error::failed(
                format!("the submodule {folder} is new {}", base.extent),
                "Set base to choose a change in it.",
            )
        })?;
        if self.repo.resolve(&commit.to_string()).is_none() {
            return Err(Error::failed(
                format!("the submodule {folder} lacks its earlier commit {}", short(commit)),
                format!("In {}: {}", quoted(&folder), self.fetch(&commit.to_string())),
            ));
        }
        let extent = format!("{} of the repository around it", base.extent);
        Ok((self.ci.is_some() || commit != self.tip).then_some(Base { commit, extent }))
    }
}
