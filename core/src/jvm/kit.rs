//! The workers' own classes, which the user's JDK compiles from the sources that the core carries.

use super::launch::{LONGEST_ARGUMENT, Launch, QUICK_START, class_path_option, joined, tools_beside};
use crate::graph::Framework;
use crate::model::{Error, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

macro_rules! source {
    ($name:literal) => {
        (concat!($name, ".java"), include_str!(concat!("../../worker/src/main/java/dev/mctm/worker/", $name, ".java")))
    };
}

const SOURCES: [(&str, &str); 12] = [
    source!("Classes"),
    source!("Compiler"),
    source!("Driver"),
    source!("FreshLoader"),
    source!("Listener"),
    source!("Probes"),
    source!("Results"),
    source!("Runner"),
    source!("Subject"),
    source!("Tally"),
    source!("Throwers"),
    source!("Wire"),
];

pub(super) const VERSIONS: &str = "It takes JUnit 3.8, 4.4 or 5.7, or TestNG 6.14, or a later one.";

/// The name of its file, and its text.
pub(super) fn driver(framework: Framework) -> (&'static str, &'static str) {
    match framework {
        Framework::Junit3 => source!("Junit3Driver"),
        Framework::Junit4 | Framework::GeneratedSuite => source!("Junit4Driver"),
        Framework::Jupiter | Framework::Spock | Framework::Kotest | Framework::Cucumber => source!("JupiterDriver"),
        Framework::TestNg => source!("TestNgDriver"),
    }
}

pub(super) fn driver_class(framework: Framework) -> String {
    format!("dev.mctm.worker.{}", driver(framework).0.trim_end_matches(".java"))
}

pub(crate) struct Kit(TempDir);

impl Kit {
    /// With the drivers of these frameworks.
    pub(crate) fn compile(launch: &Launch, frameworks: &[Framework]) -> Result<Self> {
        if frameworks.contains(&Framework::Jupiter) {
            launch.check_jupiter()?;
        }
        let unwritable = |error| Error::io("write in", &std::env::temp_dir(), error);
        let kit = Self(tempfile::Builder::new().prefix("mctm").tempdir().map_err(unwritable)?);
        let (dir, javac) = (kit.dir(), launch.javac()?);
        let sources = BTreeSet::from_iter(SOURCES.into_iter().chain(frameworks.iter().copied().map(driver)));
        std::fs::create_dir(kit.classes()).map_err(unwritable)?;
        sources.iter().try_for_each(|(name, text)| std::fs::write(dir.join(name), text)).map_err(unwritable)?;
        let (tools, libraries) = (tools_beside(&javac), launch.classpath.iter().filter(|_| !frameworks.is_empty()));
        let mut command = Command::new(&javac);
        command.args(QUICK_START.map(|flag| format!("-J{flag}"))).args(["-implicit:none", "-d"]).arg(kit.classes());
        command
            .args(class_path_option(joined(libraries.chain([&tools]))?, dir, LONGEST_ARGUMENT)?)
            .args(launch.worker_options());
        let output = command.args(sources.iter().map(|(name, _)| name)).current_dir(dir).output();
        let output = output.map_err(|error| Error::io("run", &javac, error))?;
        if output.status.success() {
            return Ok(kit);
        }
        let why = String::from_utf8_lossy(&output.stderr);
        let cause = format!("{} refuses mctm's worker ({})", javac.display(), why.trim());
        Err(Error::failed(cause, if frameworks.is_empty() { "Use a JDK, 8 or later." } else { VERSIONS }))
    }

    /// For other files too, which go when the kit does.
    pub(super) fn dir(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn classes(&self) -> PathBuf {
        self.dir().join("worker")
    }
}
