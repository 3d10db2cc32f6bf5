//! How the build compiles and runs its tests, as commands.

use crate::files;
use crate::graph::{ClassPaths, class_path};
use crate::model::{Error, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use xxhash_rust::xxh3::xxh3_64;

/// They shorten a small job by a third.
pub(super) const QUICK_START: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto"];
/// A warm JVM would drop the stack of an exception that it has often seen, and any JVM the bottom of a deep one.
pub(super) const WHOLE_STACKS: [&str; 2] = ["-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=1000000"];

/// Windows takes 32,767 characters for a whole command line, and Linux 128 KB for one word of it.
pub(super) const LONGEST_ARGUMENT: usize = if cfg!(windows) { 24_000 } else { 128_000 };

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    pub java: PathBuf,
    /// A program of the JDK that compiles the tests, where that may be another.
    pub compiler_jdk: Option<PathBuf>,
    pub classpath: Vec<PathBuf>,
    /// What only the compiler gets, after the class path.
    pub compile_classpath: Vec<PathBuf>,
    pub jvm_args: Vec<String>,
    pub compiler_args: Vec<String>,
    pub working_dir: PathBuf,
    /// Beside the build's own variables.
    pub env: BTreeMap<String, String>,
    /// Source roots, or single files.
    pub sources: Vec<PathBuf>,
}

impl Launch {
    /// Java 8 has its `java` once more, in `jre`.
    pub(super) fn javac(&self) -> Result<PathBuf> {
        let program = self.compiler_jdk.as_ref().unwrap_or(&self.java);
        let found = which::which(program).ok().and_then(|it| dunce::canonicalize(it).ok()).unwrap_or_default();
        let mut beside = found.ancestors().skip(2).take(2).map(|home| home.join(format!("bin/javac{EXE_SUFFIX}")));
        beside.find(|it| it.is_file()).ok_or_else(|| {
            Error::failed(format!("{} is not part of a JDK", program.display()), "Set JAVA_HOME to a JDK, 8 or later.")
        })
    }

    /// So that the worker also runs where the tests' JVM is older than their compiler.
    pub(super) fn worker_options(&self) -> &[&str] {
        let is_other = self.compiler_jdk.as_ref().is_some_and(|it| it.parent() != self.java.parent());
        if is_other { &["-proc:none", "-source", "8", "-target", "8"] } else { &["-proc:none"] }
    }

    pub(super) fn compiler(&self, worker: &Path) -> Result<Command> {
        let javac = self.javac()?;
        let mut command = Command::new(javac.with_file_name(format!("java{EXE_SUFFIX}")));
        command.args(QUICK_START).args(self.compiler_args.iter().filter_map(|it| it.strip_prefix("-J")));
        command.arg("-cp").arg(joined([worker, &tools_beside(&javac)])?).arg("dev.mctm.worker.Compiler");
        command.current_dir(&self.working_dir);
        Ok(command)
    }

    /// A processor's files go to `scratch`. Line numbers and the names in a null pointer's message need `-g`.
    /// `first` hides the build's classes of the same names.
    pub(super) fn compiler_options(&self, scratch: &Path, first: Option<&Path>) -> Result<Vec<String>> {
        // Error Prone's checks would refuse a test for what an edit of ours leaves, such as a result that nothing uses.
        let is_wanted = |it: &&String| !["-J", "-g", "-Xplugin:ErrorProne"].iter().any(|start| it.starts_with(start));
        let mut options = Vec::from_iter(self.compiler_args.iter().filter(is_wanted).cloned());
        let of_build = self.classpath.iter().chain(&self.compile_classpath).map(PathBuf::as_path);
        let (classpath, scratch) = (joined(first.into_iter().chain(of_build))?, scratch.to_string_lossy());
        let own = [
            "-g",
            "-implicit:none",
            "-classpath",
            &classpath.to_string_lossy(),
            "-sourcepath",
            &scratch,
            "-d",
            &scratch,
            "-s",
            &scratch,
        ];
        options.extend(own.map(str::to_owned));
        Ok(options)
    }

    /// The build's own flags overrule `flags`. `first` hides the build's classes of the same names.
    pub(super) fn runner(&self, flags: &[&str], first: &[&Path], last: &[&Path], scratch: &Path) -> Result<Command> {
        // These runs are not the build's, so they stay out of its coverage and its records.
        let is_recorder =
            |it: &str| it.starts_with("-javaagent:") && ["jacoco", "mctm-agent"].iter().any(|name| it.contains(name));
        let mut command = Command::new(&self.java);
        command.args(flags).args(self.jvm_args.iter().filter(|it| !is_recorder(it)));
        let own = Vec::from_iter(self.classpath.iter().map(PathBuf::as_path));
        command.args(class_path_option(joined([first, &own, last].concat())?, scratch, LONGEST_ARGUMENT)?);
        command.arg("dev.mctm.worker.Runner").envs(&self.env).current_dir(&self.working_dir);
        Ok(command)
    }

    /// For finding the tests in these folders and jars.
    pub(crate) fn class_paths(&self, test_classes: Vec<PathBuf>) -> ClassPaths {
        ClassPaths { classes: Vec::new(), test_classes, libraries: self.classpath.clone() }
    }

    /// Builds get these two from their build tool, so a class path that is written by hand often lacks them.
    pub(super) fn check_jupiter(&self) -> Result<()> {
        const NEEDS: [(&str, &str); 2] = [
            ("junit-platform-launcher", "org.junit.platform.launcher.Launcher"),
            ("junit-jupiter-engine", "org.junit.jupiter.engine.JupiterTestEngine"),
        ];
        let mut find = class_path::finder(&self.classpath);
        let missing = Vec::from_iter(NEEDS.iter().filter(|(_, class)| find(class).is_none()).map(|(jar, _)| *jar));
        if missing.is_empty() {
            return Ok(());
        }
        Err(Error::usage(
            format!("the class path lacks {}, which JUnit needs to run a test", missing.join(" and ")),
            "Add what is missing and its dependencies, from the same release as your other JUnit jars.",
        ))
    }
}

/// Where Java 8 keeps its compiler.
pub(super) fn tools_beside(javac: &Path) -> PathBuf {
    javac.with_file_name("../lib/tools.jar")
}

pub(super) fn joined(paths: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>) -> Result<OsString> {
    std::env::join_paths(paths).map_err(|error| {
        Error::failed(format!("the class path cannot be written ({error})"), "Move the project to another folder.")
    })
}

/// One that is too long goes into a file in `scratch`, which javac reads, and java since 9.
pub(super) fn class_path_option(class_path: OsString, scratch: &Path, longest: usize) -> Result<Vec<OsString>> {
    if class_path.len() <= longest {
        return Ok(vec!["-cp".into(), class_path]);
    }
    let text = format!("-cp \"{}\"", class_path.to_string_lossy().replace('\\', r"\\").replace('"', "\\\""));
    let file = scratch.join(format!("{:x}.args", xxh3_64(text.as_bytes())));
    files::write(&file, text)?;
    Ok(vec![OsString::from_iter(["@".as_ref(), file.as_os_str()])])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn java_reads_a_class_path_from_a_file_as_it_was() {
        let (dir, class_path) = (tempfile::tempdir().unwrap(), r#"C:\new folder\#1 it's "a".jar"#);
        let option = class_path_option(class_path.into(), dir.path(), 10).unwrap();
        assert!(option.len() == 1 && !option[0].to_string_lossy().contains("jar"));
        let output =
            Command::new("java").args(option).args(["-XshowSettings:properties", "-version"]).output().unwrap();
        let settings = String::from_utf8_lossy(&output.stderr).into_owned();
        // A colon parts the entries, unless this is Windows.
        assert!(settings.lines().any(|line| line.ends_with(&class_path[2..])), "{settings}");
    }
}
