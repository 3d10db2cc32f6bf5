//! What a goal adds to a Maven build. Run it with `make bench-build GOAL=observe REPO=PATH`.
//!
//! `observe` and `trace` run the same tests in the same order as the plain build, so they differ from it only by mctm.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const PLUGIN: &str = concat!("dev.mctm:mctm-maven-plugin:", env!("MCTM_VERSION"));

fn main() -> ExitCode {
    // Cargo adds --bench.
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    measure(&arguments)
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn measure(arguments: &[String]) -> Result<(), String> {
    let [repo, maven, goal, rounds, options @ ..] = arguments else {
        return Err("run: make bench-build GOAL=observe REPO=path/to/a/clone".into());
    };
    let rounds = rounds.parse().ok().filter(|it: &usize| *it > 0).ok_or("give ROUNDS as a number, 1 or more")?;
    let state = tempfile::tempdir().map_err(|error| error.to_string())?;
    let mut best = [[f64::MAX; 2]; 2];
    // In turns, so that a busy minute slows both sides. The best counts, since other work only adds time.
    for (goal, at) in ["test", &format!("{PLUGIN}:{goal}")].into_iter().zip(0..).cycle().take(2 * rounds) {
        let mut build = Command::new(maven);
        build
            .current_dir(repo)
            .args(["--batch-mode", "-Dmaven.test.failure.ignore", "-Dmctm.strict", goal])
            .args(options);
        let times = seconds(build.arg(format!("-Dmctm.stateDir={}", state.path().display())))?;
        println!("{goal:<45} tests {:7.2} s, whole build {:7.2} s", times[0], times[1]);
        best[at] = [0, 1].map(|part| times[part].min(best[at][part]));
    }
    let [tests, build] = [0, 1].map(|part| best[1][part] / best[0][part]);
    let extra = best[1][1] - best[0][1];
    println!("\nbest of {rounds}: tests with what mctm stores {tests:.3}x, whole build {build:.3}x, or {extra:+.2} s");
    Ok(())
}

/// From Surefire's first line to the build's end, and from its start.
fn seconds(build: &mut Command) -> Result<[f64; 2], String> {
    let started = Instant::now();
    let mut maven = build.stdout(Stdio::piped()).spawn().map_err(|error| format!("cannot start Maven ({error})"))?;
    let lines = maven.stdout.take().into_iter().flat_map(|out| BufReader::new(out).split(b'\n')).map_while(Result::ok);
    let starts: Vec<Instant> =
        lines.filter(|line| line.trim_ascii_end().ends_with(b"T E S T S")).map(|_| Instant::now()).collect();
    let has_passed = maven.wait().is_ok_and(|status| status.success());
    let first =
        starts.first().filter(|_| has_passed).ok_or_else(|| format!("this failed or ran no tests: {build:?}"))?;
    Ok([first.elapsed().as_secs_f64(), started.elapsed().as_secs_f64()])
}
