//! What a goal adds to a Maven or Gradle build. Run it with `make bench-build GOAL=observe REPO=PATH`.
//!
//! `observe` and `trace` run the same tests in the same order as the plain build, so they differ from it only by mctm.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const VERSION: &str = env!("MCTM_VERSION");

fn main() -> ExitCode {
    // Cargo adds --bench.
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    measure(&arguments)
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn measure(arguments: &[String]) -> Result<(), String> {
    let [repo, tool, program, goal, rounds, options @ ..] = arguments else {
        return Err("run: make bench-build GOAL=observe REPO=path/to/a/clone".into());
    };
    let rounds = rounds.parse().ok().filter(|it: &usize| *it > 0).ok_or("give ROUNDS as a number, 1 or more")?;
    let scratch = tempfile::tempdir().map_err(|error| error.to_string())?;
    let [state, script] = ["state", "init.gradle"].map(|name| scratch.path().join(name).display().to_string());
    let (both, plain, with_mctm) = match &**tool {
        "maven" => (
            ["--batch-mode", "-Dmaven.test.failure.ignore"],
            "test".to_owned(),
            format!("dev.mctm:mctm-maven-plugin:{VERSION}:{goal}\n-Dmctm.strict\n-Dmctm.stateDir={state}"),
        ),
        "gradle" => {
            let plugin = format!("dependencies {{ classpath 'dev.mctm:mctm-gradle-plugin:{VERSION}' }}");
            let text = format!(
                "initscript {{ repositories {{ mavenLocal() }}; {plugin} }}\napply plugin: dev.mctm.gradle.MctmPlugin"
            );
            std::fs::write(&script, text).map_err(|error| error.to_string())?;
            (
                ["--daemon", "--console=plain"],
                "test\n--rerun".to_owned(),
                format!("test\n--rerun\n--{goal}\n--init-script={script}\n-Pmctm.strict\n-Pmctm.stateDir={state}"),
            )
        }
        _ => return Err("give TOOL as maven or gradle".into()),
    };
    // Gradle names a task only when it has ended.
    let of_tests = |text: String| if tool == "maven" { text } else { String::new() };
    let mut best = [[f64::MAX; 2]; 2];
    // In turns, so that a busy minute slows both sides. The best counts, since other work only adds time.
    for (at, (name, words)) in [("plain", &plain), (goal, &with_mctm)].into_iter().enumerate().cycle().take(2 * rounds)
    {
        let times = seconds(Command::new(program).current_dir(repo).args(both).args(words.lines()).args(options))?;
        println!("{name:<12} {}whole build {:7.2} s", of_tests(format!("tests {:7.2} s, ", times[0])), times[1]);
        best[at] = [0, 1].map(|part| times[part].min(best[at][part]));
    }
    let [tests, build] = [0, 1].map(|part| best[1][part] / best[0][part]);
    let extra = best[1][1] - best[0][1];
    let tests = of_tests(format!("tests with what mctm stores {tests:.3}x, "));
    println!("\nbest of {rounds}: {tests}whole build {build:.3}x, or {extra:+.2} s");
    Ok(())
}

/// From the first line about the tests to the build's end, and from its start.
fn seconds(build: &mut Command) -> Result<[f64; 2], String> {
    let started = Instant::now();
    let mut tool = build.stdout(Stdio::piped()).spawn().map_err(|error| format!("cannot start the build ({error})"))?;
    let lines = tool.stdout.take().into_iter().flat_map(|out| BufReader::new(out).split(b'\n')).map_while(Result::ok);
    let is_start =
        |line: &Vec<u8>| [&b"T E S T S"[..], b":test"].iter().any(|end| line.trim_ascii_end().ends_with(end));
    let starts: Vec<Instant> = lines.filter(is_start).map(|_| Instant::now()).collect();
    let has_passed = tool.wait().is_ok_and(|status| status.success());
    let first =
        starts.first().filter(|_| has_passed).ok_or_else(|| format!("this failed or ran no tests: {build:?}"))?;
    Ok([first.elapsed().as_secs_f64(), started.elapsed().as_secs_f64()])
}
