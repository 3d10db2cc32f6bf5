//! One request. `docs/protocol.md` gives its JSON.

use super::module::Module;
use super::runner::RunnerKind;
use crate::base::Env;
use crate::graph::Filter;
use crate::jvm::Launch;
use crate::model::{Monitor, Result};
use crate::planner::gather::Project;
use crate::rank::minimizers::Embedder;
use crate::runs::BuildVerdict;
use crate::settings::{self, Command, Layers, Settings};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const STARTING_GOALS: [&str; 6] = ["start", "test-start", "run", "run-forked", "deploy-war", "up"];

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub command: Command,
    pub tool: Tool,
    pub dir: PathBuf,
    /// The whole build's folder, where that is not `dir`.
    pub root: Option<PathBuf>,
    pub output_dir: Option<PathBuf>,
    #[serde(default)]
    pub settings: Layers,
    #[serde(default)]
    pub env: Env,
    pub module: Option<Module>,
    /// For `reduce` and `calibrate`.
    pub launch: Option<Launch>,
    /// The build's goals or tasks.
    #[serde(default)]
    pub tasks: Vec<String>,
    /// The goals that a Maven build's phases stand for, as `artifactId:goal`.
    #[serde(default)]
    pub executions: Vec<String>,
    /// Maven's `-D` properties.
    #[serde(default)]
    pub user_properties: BTreeMap<String, String>,
    /// The simple names of the classes and superclasses of a Gradle build's tasks.
    #[serde(default)]
    pub task_types: Vec<String>,
    /// For `receipt`. `None` where the build was cancelled.
    pub verdict: Option<BuildVerdict>,
    /// For `share`: what each of the build's test runs is going to ask, as far as that is known before compiling.
    /// For `calibrate`: each test run, with its launch.
    #[serde(default)]
    pub runs: Vec<Request>,
    /// What `share` answered.
    pub shared_budget: Option<String>,
    /// For a view: what the build's modules have answered, to go to `output` together.
    pub documents: Option<Vec<String>>,
    /// Whether the command line draws a bar for the progress.
    #[serde(skip)]
    pub has_terminal: bool,
    /// For the strategy `ltm`. No plugin has one.
    #[serde(skip)]
    pub embedder: Option<Arc<dyn Embedder>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Cli,
    Maven,
    Gradle,
}

impl Tool {
    /// What stands before and after a budget that is set for good.
    pub(crate) fn budget_line(self) -> [&'static str; 2] {
        match self {
            Self::Cli => ["--budget ", ""],
            Self::Maven => ["<budget>", "</budget>"],
            Self::Gradle => ["mctm { budget = \"", "\" }"],
        }
    }
}

impl Request {
    /// With no settings and no module.
    pub fn new(command: impl Into<Command>, tool: Tool, dir: PathBuf) -> Self {
        let (root, output_dir, settings, env, module, launch, verdict) = Default::default();
        let (tasks, executions, user_properties, task_types, runs, shared_budget, documents) = Default::default();
        let command = command.into();
        Self {
            command,
            tool,
            dir,
            root,
            output_dir,
            settings,
            env,
            module,
            launch,
            tasks,
            executions,
            user_properties,
            task_types,
            verdict,
            runs,
            shared_budget,
            documents,
            has_terminal: false,
            embedder: None,
        }
    }

    /// Refuses a mistake in them.
    pub(crate) fn read_settings(&self, monitor: &Monitor) -> Result<Settings<'_>> {
        let is_gradle = self.tool == Tool::Gradle;
        let settings = Settings::new(&self.settings, is_gradle, self.root(), &self.dir)?;
        settings::check(&settings, self.command, monitor)?;
        // Gradle cannot tell a bare property from an empty one.
        for name in settings.bare_switches().filter(|_| is_gradle && !matches!(self.command, Command::Plugin(_))) {
            monitor.warn(format!(
                "mctm: -Pmctm.{name} has no value, so it is not set. To set it, write -Pmctm.{name}=true."
            ));
        }
        Ok(settings)
    }

    pub(crate) fn root(&self) -> &Path {
        self.root.as_ref().unwrap_or(&self.dir)
    }

    /// Every command opens it this way, so that all agree on the state directory and on the module's name.
    pub fn project(&self, state_dir: Option<&Path>) -> Result<Project> {
        let upstream = self.module.as_ref().map_or(&[][..], |module| &module.upstream_dirs);
        Project::of_build(&self.dir, self.root(), upstream, state_dir)
    }

    /// The name of the Surefire execution or the Gradle task.
    pub(crate) fn task(&self) -> String {
        self.output_dir.iter().filter_map(|dir| dir.file_name()).map(|name| name.to_string_lossy()).collect()
    }

    /// The goal that starts an application before Failsafe's tests, such as `jetty-maven-plugin:start`.
    pub(crate) fn server(&self) -> Option<&str> {
        let is_failsafe = self.module.as_ref().is_some_and(|module| module.runner.kind == RunnerKind::Failsafe);
        let starts = |execution: &&str| execution.rsplit(':').next().is_some_and(|goal| STARTING_GOALS.contains(&goal));
        self.executions.iter().map(String::as_str).filter(|_| is_failsafe).find(starts)
    }

    /// Admits the tests that the build would run without mctm.
    pub(crate) fn filter(&self) -> Result<Filter> {
        let Some(module) = &self.module else { return Ok(Filter::default()) };
        let filter = match self.tool {
            Tool::Maven => Filter::surefire(&module.filter, module.runner.default_includes())?,
            Tool::Gradle => Filter::gradle(&module.filter)?,
            Tool::Cli => Filter::default(),
        };
        Ok(filter.without(module.absent_frameworks()))
    }
}
