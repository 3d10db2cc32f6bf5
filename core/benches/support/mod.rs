//! What the benchmarks share.

use mctm_core::api::{self, Request};
use mctm_core::model::{Error, Result};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// Hands over the arguments, without the `--bench` that Cargo adds.
pub(crate) fn main(measure: impl FnOnce(&[String]) -> Result<()>) -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    measure(&arguments)
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The best run counts, since other work on the machine only ever adds time.
pub(crate) fn timed<T>(best: &mut f64, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *best = best.min(started.elapsed().as_secs_f64());
    result
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.stdout(Stdio::null()).status().map_err(|error| error.to_string());
    let failed = |why: String| {
        Error::failed(format!("{} failed ({why})", command.get_program().display()), "Check that it is installed.")
    };
    status.and_then(|it| if it.success() { Ok(()) } else { Err(it.to_string()) }).map_err(failed)
}

/// Starts this benchmark again, and gives the numbers that it prints.
pub(crate) fn in_own_process(arguments: &[&Path]) -> Result<Vec<f64>> {
    let output = std::env::current_exe().and_then(|bench| Command::new(bench).args(arguments).output());
    let output = output.map_err(|error| Error::failed(error.to_string(), "Run the benchmark again."))?;
    if !output.status.success() {
        return Err(Error::failed(String::from_utf8_lossy(&output.stderr), output.status.to_string()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).lines().flat_map(str::parse).collect())
}

pub(crate) fn git(dir: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(dir);
    git
}

pub(crate) fn scratch() -> Result<tempfile::TempDir> {
    tempfile::tempdir().map_err(|error| Error::io("create a folder in", &std::env::temp_dir(), error))
}

/// It is strict, so that a failure to plan is not timed as a quick plan.
pub(crate) fn ask(request: &Request, settings: &[(&str, &str)]) -> Result<api::Reply> {
    let mut request = request.clone();
    let all = [("strict", "true"), ("format", "json")].iter().chain(settings);
    all.for_each(|(name, value)| request.settings.add(api::Source::CommandLine, name, value));
    let mut reply = api::handle(&request, &mut |_| true);
    reply.error.take().map_or(Ok(reply), Err)
}

/// In MB, or 0 where it is not known. It includes the pages of git's packs that are mapped.
pub(crate) fn peak_memory() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(0) / 1024
}
