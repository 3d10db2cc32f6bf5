//! The settings that shape a plan.

use crate::change::FileRules;
use crate::commands::Call;
use crate::model::{Budget, Result, Shard};
use crate::planner::{TestRules, gather};
use crate::rank::{Granularity, Ranker, Strategy};
use crate::settings::table::*;
use crate::settings::{Command, Mode};
use std::path::PathBuf;

pub(in crate::commands) struct Options {
    /// Never `Trace`, which selects nothing of its own.
    pub mode: Mode,
    pub budget: Budget,
    /// False for `affected`, unless the user has set one.
    pub has_budget: bool,
    pub strategy: Option<Strategy>,
    pub seed: u64,
    pub rules: TestRules,
    pub max_skips: Option<u32>,
    pub shard: Option<Shard>,
    pub plan_file: Option<PathBuf>,
    pub commit: Option<String>,
    pub branch: Option<String>,
    pub gathering: gather::Options,
}

impl Options {
    pub(in crate::commands) fn new(call: Call, command: Command) -> Result<Self> {
        let settings = call.settings;
        // A run tests the checkout, whatever commit the build file names for its other goals.
        let commit = settings.get(COMMIT).filter(|_| !command.is_a_run());
        let mode = settings.planned_mode(command).unwrap_or(Mode::Prioritize);
        Ok(Self {
            mode,
            has_budget: mode != Mode::Affected || settings.has(BUDGET),
            budget: settings.get(BUDGET),
            strategy: settings.strategy()?,
            seed: settings.get(SEED),
            rules: TestRules {
                must_run: settings.get(MUST_RUN),
                keep_whole: settings.get(KEEP_WHOLE),
                by_class: settings.get(GRANULARITY) == Granularity::Class,
            },
            max_skips: settings.get(MAX_SKIPS).0,
            shard: settings.get(SHARD),
            plan_file: settings.get(PLAN),
            branch: settings.get(BRANCH),
            gathering: gather::Options {
                base: settings.get(BASE),
                env: call.request.env.clone(),
                assume_changed: settings.get(ASSUME_CHANGED),
                rules: FileRules::new(&settings.get(RUN_ALL_WHEN).0, &settings.get(IGNORE_CHANGES).0)?,
                classes: call.classes(commit.as_deref()),
                keeps_cache: commit.is_none(),
                finds_dependents: mode == Mode::Affected,
            },
            commit,
        })
    }

    pub(in crate::commands) fn ranker<'a>(&self, call: Call<'a>) -> Ranker<'a> {
        Ranker {
            strategy: self.strategy.unwrap_or_default(),
            seed: self.seed,
            embedder: call.request.embedder.as_deref(),
        }
    }

    /// Shards that share out a budget must agree on it. Without one, each only skips tests of its own.
    pub(super) fn may_use_footprints(&self) -> bool {
        let is_free = self.plan_file.is_none() && (self.shard.is_none() || !self.has_budget);
        self.mode == Mode::Affected && self.commit.is_none() && is_free
    }

    /// Another commit's plan must not see what came later, and shards must agree whatever each machine has recorded.
    pub(super) fn may_use_records(&self) -> bool {
        self.commit.is_none() && self.shard.is_none() && self.plan_file.is_none()
    }
}
