//! A throwaway clone, and its builds.

use super::Result;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub(crate) const PLUGIN: &str = concat!("dev.mctm:mctm-maven-plugin:", env!("MCTM_VERSION"));

pub(crate) struct Checkout<'a> {
    pub(crate) dir: PathBuf,
    /// The command and its options.
    maven: &'a [String],
}

/// By Surefire's own reports.
pub(crate) struct Build {
    pub(crate) seconds: f64,
    pub(crate) tests: usize,
    /// As `pkg.Class#method`.
    pub(crate) failed: BTreeSet<String>,
    /// Failed tests do not count against it.
    pub(crate) has_ended: bool,
}

pub(crate) fn git(dir: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").current_dir(dir).args(arguments).output()?;
    let text = String::from_utf8_lossy(if output.status.success() { &output.stdout } else { &output.stderr });
    if output.status.success() { Ok(text.into()) } else { Err(format!("git {}: {text}", arguments[0]).into()) }
}

impl<'a> Checkout<'a> {
    pub(crate) fn new(repo: &str, parent: &Path, name: &str, maven: &'a [String]) -> Result<Self> {
        git(parent, &["clone", "--quiet", repo, name])?;
        Ok(Self { dir: parent.join(name), maven })
    }

    pub(crate) fn build(&self, goals: &[&str]) -> Result<Build> {
        self.reports().iter().try_for_each(fs::remove_file)?;
        let ((maven, options), log) =
            (self.maven.split_first().ok_or("name Maven")?, File::create(self.dir.with_extension("log"))?);
        let mut command = Command::new(maven);
        command.current_dir(&self.dir).stdout(log.try_clone()?).stderr(log);
        let started = Instant::now();
        let status =
            command.args(["--batch-mode", "-Dmaven.test.failure.ignore"]).args(goals).args(options).status()?;
        let (seconds, has_ended) = (started.elapsed().as_secs_f64(), status.success());
        let mut build = Build { seconds, tests: 0, failed: BTreeSet::new(), has_ended };
        for report in self.reports() {
            let text = String::from_utf8_lossy(&fs::read(report)?).into_owned();
            for case in roxmltree::Document::parse(&text)?.descendants().filter(|node| node.has_tag_name("testcase")) {
                let has = |name| case.children().any(|child| child.has_tag_name(name));
                let [class, name] = ["classname", "name"].map(|key| case.attribute(key).unwrap_or_default());
                let method = name.split(['(', '[', '{']).next().unwrap_or(name);
                build.tests += usize::from(!has("skipped"));
                build.failed.extend((has("failure") || has("error")).then(|| format!("{class}#{method}")));
            }
        }
        Ok(build)
    }

    /// The last build's log, and what to do about it.
    pub(crate) fn failure(&self) -> Box<dyn std::error::Error> {
        let log = fs::read(self.dir.with_extension("log")).unwrap_or_default();
        format!("{}\nthis build failed. Give MAVEN_OPTIONS, or other commits", String::from_utf8_lossy(&log)).into()
    }

    fn reports(&self) -> Vec<PathBuf> {
        let files = walkdir::WalkDir::new(&self.dir).into_iter().filter_entry(|it| it.file_name() != ".git").flatten();
        let is_report = |path: &PathBuf| {
            path.parent().is_some_and(|it| it.ends_with("surefire-reports"))
                && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("TEST-"))
        };
        files.map(walkdir::DirEntry::into_path).filter(is_report).collect()
    }
}
