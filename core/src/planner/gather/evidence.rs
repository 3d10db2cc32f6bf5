//! A revision's files to its change and its graph.

use super::{Project, Revision, Snapshot};
use crate::base::{Base, Env};
use crate::change::{Change, Dependents, FileRules, Trees};
use crate::graph::{ClassPaths, Graph, Test};
use crate::model::{Error, Monitor, Pattern, Result};
use crate::planner::FileEffects;
use crate::rank::Evidence;
use crate::repo::{Sources, Tree};
use crate::runs::PastRuns;
use crate::traces::Traces;
use once_cell::unsync::Lazy;
use std::path::Path;
use std::sync::Arc;

/// What decides the change and the graph.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub base: Option<String>,
    pub env: Env,
    pub assume_changed: Vec<Pattern>,
    pub rules: FileRules,
    /// Without these, the graph is read from the sources.
    pub classes: Option<ClassPaths>,
    pub finds_dependents: bool,
    /// Of what the sources say. A replay of old commits would only fill it with files that are gone.
    pub keeps_cache: bool,
}

pub struct Gathered {
    pub snapshot: Arc<Snapshot>,
    pub graph: Graph,
    pub change: Change,
    /// Empty unless the options ask for them.
    pub dependents: Dependents,
    /// These two are empty, unless the caller reads them from the state directory.
    pub past_runs: PastRuns,
    pub traces: Traces,
}

impl Project {
    pub fn gather(
        &self,
        snapshot: Arc<Snapshot>,
        revision: Revision,
        options: &Options,
        monitor: &Monitor,
    ) -> Result<Gathered> {
        let state_dir = options.keeps_cache.then_some(&*self.state_dir);
        let (graph, change) = rayon::join(
            || graph(options, &snapshot.sources, (&self.dir, state_dir), monitor),
            || self.change(&snapshot, revision, options),
        );
        let (mut change, graph) = (change?, graph?);
        change.assume(&options.assume_changed, &snapshot.sources, monitor);
        let trees = Trees { repo: &self.repo, old: &snapshot.tree, new: &snapshot.tree, sources: &snapshot.sources };
        let dependents = options.finds_dependents.then(|| Dependents::of(&change, &trees, &options.rules));
        let dependents = dependents.unwrap_or_default();
        Ok(Gathered { graph, snapshot, change, dependents, past_runs: PastRuns::default(), traces: Traces::default() })
    }

    fn change(&self, snapshot: &Snapshot, revision: Revision, options: &Options) -> Result<Change> {
        let (tip, given) = (revision.tip(), options.base.as_deref());
        // The tip's own id is how a caller that needs no change asks for none.
        if let Some(folder) = self.unseen.as_ref().filter(|_| given != Some(&tip.to_string())) {
            return Err(Error::failed(
                format!("the build includes {}, whose changes this git repository does not record", folder.display()),
                "Keep all modules in one repository, or in submodules of it.",
            ));
        }
        let since = |old: &Tree| {
            let trees = Trees { repo: &self.repo, old, new: &snapshot.tree, sources: &snapshot.sources };
            Change::between(&trees, &options.rules, String::new())
        };
        // Most often, the edits that decide on the base are then the whole change.
        let edits = Lazy::new(|| {
            let unedited = snapshot.tree.without_edits(&snapshot.committed);
            (!snapshot.tree.changes_since(&unedited).is_empty()).then(|| (since(&unedited), unedited))
        });
        let has_edits = || edits.as_ref().is_some_and(|(change, _)| !change.is_empty());
        let base = match revision {
            Revision::Commit(_) => Base::of_commit(&self.repo, tip, given)?,
            Revision::Checkout(_) => Base::of_checkout(&self.repo, tip, given, &options.env, &has_edits)?,
        };
        let change = match Lazy::into_value(edits).ok().flatten() {
            _ if base.commit != tip => since(&self.repo.tree(base.commit)?),
            Some((change, unedited)) if unedited.changes_since(&snapshot.committed).is_empty() => change,
            _ => since(&snapshot.committed),
        };
        Ok(Change { base: Some(base.commit), extent: base.extent + &change.extent, ..change })
    }
}

impl Gathered {
    /// `of_build` is the modules that a build tool says all these tests depend on.
    pub fn file_effects(&self, of_build: Vec<String>) -> FileEffects<'_> {
        FileEffects::new(&self.change.files, &self.graph, &self.snapshot.sources, &self.snapshot.tree, of_build)
    }

    pub fn evidence(&self, is_wanted: impl Fn(&Test) -> bool) -> Evidence<'_> {
        let tests = self.graph.tests.iter().filter(|test| is_wanted(test)).collect();
        Evidence::new(
            &self.snapshot.sources,
            &self.graph,
            &self.snapshot.history,
            &self.change,
            &self.past_runs,
            &self.traces,
            tests,
        )
    }
}

pub(super) fn graph(
    options: &Options,
    sources: &Sources,
    (dir, state_dir): (&str, Option<&Path>),
    monitor: &Monitor,
) -> Result<Graph> {
    monitor.begin("linking calls", 0);
    match &options.classes {
        Some(paths) => Graph::of_classes(paths, sources, dir, monitor),
        None => Ok(Graph::of_sources(sources, state_dir)).inspect(|graph| graph.warn_of_unread_code(monitor)),
    }
}
