//! Mining, planning, links and ordering, as ratios to git's own time on one repository: `make bench REPO=PATH`.

mod support;

use mctm_core::api::{self, Module, Request, Tool};
use mctm_core::java::outline::MemberKind;
use mctm_core::model::{Error, Monitor, Result};
use mctm_core::planner::gather::{Code, Options, Project};
use mctm_core::rank::techniques::{Case, Technique};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use support::{ask, git, in_own_process, peak_memory, run, scratch, timed};

const BASELINE: [&str; 6] = ["log", "-p", "--no-merges", "-U0", "--", "*.java"];
const PYDRILLER: &str = "import sys, pydriller
for commit in pydriller.Repository(sys.argv[1], only_no_merge=True).traverse_commits():
    for file in commit.modified_files:
        if file.filename.endswith('.java'):
            file.changed_methods";
const RUNS: usize = 3;
/// Where git takes longer than this, one run is steady enough.
const LONG_SECONDS: f64 = 20.0;
const TESTS: usize = 10_000;

fn main() -> ExitCode {
    support::main(|arguments| match arguments {
        // In a process of its own, for its peak of memory.
        [flag, dir] if flag == "--plan" => plan_once(Path::new(dir)),
        [repo, python @ ..] => measure(Path::new(repo), python.first()),
        [] => Err(Error::usage("no repository is named", "Run: make bench REPO=path/to/a/clone")),
    })
}

fn measure(repo: &Path, python: Option<&String>) -> Result<()> {
    let [mut baseline, mut cold, mut warm, mut alone, mut side_by_side, mut linking] = [f64::MAX; 6];
    let mut commits = mine(repo, scratch()?.path())?;
    let memory_of_mining = peak_memory();
    let links = Request::new(api::View::Links, Tool::Cli, repo.to_owned());
    (0..RUNS).try_for_each(|_| timed(&mut linking, || ask(&links, &[])).map(drop))?;
    let memory_with_links = peak_memory();
    let on_one_thread = || {
        let (pool, state) = (rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread"), scratch()?);
        pool.install(|| mine(repo, state.path()))
    };
    // From the top, since git reads a path pattern from the current folder.
    let top = Project::open(repo, None)?.repo;
    let top = top.work_dir().unwrap_or(top.common_dir());
    // In turns, so that a busy minute slows both sides.
    for _ in 0..RUNS {
        let state = scratch()?;
        commits = timed(&mut cold, || mine(repo, state.path()))?;
        timed(&mut warm, || mine(repo, state.path()))?;
        timed(&mut alone, on_one_thread)?;
        // They share nothing, so this is the most that the machine gives two threads.
        timed(&mut side_by_side, || std::thread::scope(|scope| (scope.spawn(on_one_thread), on_one_thread()).1))?;
        timed(&mut baseline, || run(git(top).args(BASELINE)))?;
        if baseline > LONG_SECONDS {
            break;
        }
    }
    let report = |what: &str, seconds: f64| println!("{what:<42} {seconds:>7.3} s {:>7.3}x", seconds / baseline);
    println!("{commits} commits, {} threads\n", rayon::current_num_threads());
    report(&format!("git {}", BASELINE.join(" ")), baseline);
    report("mining, empty cache", cold);
    report(&format!("on one thread, {:.2} times as long", alone / cold), alone);
    println!("two such runs side by side get {:.2} times the work done", 2.0 * alone / side_by_side);
    report("mining, full cache", warm);
    report("all links", linking);
    println!("peak memory of mining: {memory_of_mining} MB; and of links too: {memory_with_links} MB");
    let [cold_plan, warm_plan, memory] = plans_from_sources(top)?;
    report("plan from the sources, empty cache", cold_plan);
    report("the same for a new edit, full cache", warm_plan);
    println!("that is 1/{:.1} of the first, with a peak memory of {memory} MB", cold_plan / warm_plan);
    if repo.join("target/test-classes").is_dir() {
        report("plan from class files, full cache, one edit", plan_from_classes(repo)?);
    }
    if let Some(python) = python {
        let mut seconds = f64::MAX;
        timed(&mut seconds, || run(Command::new(python).args(["-c", PYDRILLER]).arg(top)))?;
        report(&format!("PyDriller, {:.0} times as long as mining", seconds / cold), seconds);
    }

    let cases = generated_suite();
    let mean = |size: fn(&Case) -> usize| cases.iter().map(size).sum::<usize>() / TESTS;
    let (steps, bytes) = (mean(|case| case.steps.len()), mean(|case| case.text.len()));
    println!("\n{TESTS} generated tests, of {steps} steps and {bytes} bytes on average");
    for technique in Technique::ALL {
        let mut best = f64::MAX;
        (0..RUNS).for_each(|_| drop(timed(&mut best, || black_box(technique.order(&cases, 0)))));
        report(technique.name(), best);
    }
    Ok(())
}

/// From opening the repository to every method's history. Gives the number of commits.
fn mine(repo: &Path, state_dir: &Path) -> Result<u32> {
    let project = Project::open(repo, Some(state_dir))?;
    let tip = project.revision(None)?.tip();
    Ok(project.mine(&[tip], &Monitor::default())?.history(tip).length())
}

/// A clone, and a method in it that can be edited again and again.
struct Workspace {
    dir: tempfile::TempDir,
    file: PathBuf,
    /// Its text before and after the edit.
    parts: [Vec<u8>; 2],
}

impl Workspace {
    /// The method is the first of the largest production file.
    fn new(repo: &Path) -> Result<Self> {
        let dir = scratch()?;
        run(git(dir.path()).args(["clone", "--quiet"]).arg(repo).arg("."))?;
        let Code { sources, .. } = Code::read(dir.path(), None, &Options::default(), &Monitor::default())?;
        let production = sources.files.iter().filter(|file| file.path.contains("src/main/"));
        let found = production.max_by_key(|file| file.source.bytes.len()).and_then(|file| {
            let mut members = file.source.outline.types.iter().flat_map(|ty| &ty.members);
            let body = members.find_map(|it| it.body.filter(|_| it.kind == MemberKind::Method))?;
            Some((dir.path().join(&*file.path), <[_; 2]>::from(file.source.bytes.split_at(body.start + 1))))
        });
        let unfit = || Error::failed("no method in src/main can be edited", "Give a project in Maven's layout.");
        found.map(|(file, parts)| Self { dir, file, parts: parts.map(<[u8]>::to_vec) }).ok_or_else(unfit)
    }

    /// Each round gives another text, which no cache has seen.
    fn edit(&self, round: usize) -> Result<()> {
        let text = [&self.parts[0], format!("String.valueOf({round});").as_bytes(), &self.parts[1]].concat();
        std::fs::write(&self.file, text).map_err(|error| Error::io("edit", &self.file, error))
    }
}

fn plan_once(dir: &Path) -> Result<()> {
    ask(&Request::new(api::View::Plan, Tool::Cli, dir.to_owned()), &[]).map(|_| println!("{}", peak_memory()))
}

/// The seconds with an empty cache and with a full one, and the memory of the latter.
fn plans_from_sources(repo: &Path) -> Result<[f64; 3]> {
    let (workspace, [mut cold, mut warm, mut memory]) = (Workspace::new(repo)?, [f64::MAX; 3]);
    for round in 0..=RUNS {
        workspace.edit(round)?;
        let best = if round == 0 { &mut cold } else { &mut warm };
        let figures = timed(best, || in_own_process(&["--plan".as_ref(), workspace.dir.path()]))?;
        memory = figures.first().copied().unwrap_or_default();
    }
    Ok([cold, warm, memory])
}

/// With the classes that Maven has left in the user's checkout.
fn plan_from_classes(repo: &Path) -> Result<f64> {
    let (workspace, mut best) = (Workspace::new(repo)?, f64::MAX);
    workspace.edit(0)?;
    let [classes, test_classes] = ["classes", "test-classes"].map(|name| vec![repo.join("target").join(name)]);
    let module = Some(Module { classes, test_classes, ..Module::default() });
    let request = Request { module, ..Request::new(api::View::Plan, Tool::Cli, workspace.dir.path().to_owned()) };
    ask(&request, &[])?;
    (0..RUNS).try_for_each(|_| timed(&mut best, || ask(&request, &[])).map(drop)).map(|()| best)
}

/// Like real suites: most tests are short and a few are very long, and a few steps are in nearly all of them.
fn generated_suite() -> Vec<Case> {
    const ASSERTIONS: u32 = 8;
    const METHODS: u32 = 8_000;
    const MEDIAN_STEPS: f64 = 14.0;
    let mut rng = fastrand::Rng::with_seed(0);
    let case = |test: usize| {
        let normal = (0..12).map(|_| rng.f64()).sum::<f64>() - 6.0;
        let length = (MEDIAN_STEPS * (1.2 * normal).exp()).ceil() as usize;
        let subject = rng.u32(..METHODS);
        let mut case = Case { steps: Vec::new(), text: format!("@Test\n    void testCase{test}() {{\n").into_bytes() };
        for _ in 0..length {
            let step = match rng.u8(..10) {
                0..4 => rng.u32(..ASSERTIONS).min(rng.u32(..ASSERTIONS)),
                4..8 => ASSERTIONS + (subject + rng.u32(..6)) % METHODS,
                _ => ASSERTIONS + f64::from(METHODS).powf(rng.f64()) as u32,
            };
            case.steps.push(step);
            case.text.extend(format!("        subject.call{step}({});\n", rng.u16(..)).bytes());
        }
        case
    };
    (0..TESTS).map(case).collect()
}
