//! Every setting, with its type, default, commands and doc.
//!
//! The CLI's flags and `docs/settings.md` come from here. Tests hold the plugins' parameters against it.

use super::Mode::{self, Affected, Minimize, Observe, Prioritize, Remaining, Trace};
use super::View::{self, Calibrate, Evaluate, Explain, Hotspots, Import, Links, Plan, Reduce, Report, Stats};
use super::declaration::OnCli::{Absent, Argument, Flag, Global};
use super::declaration::{Declaration, Setting, Topic};
use super::value::{DefaultMode, Globs, MaxSkips, ModulePath, Value};
use crate::graph::TestPattern;
use crate::links::{LinkLevel, Technique};
use crate::model::{Budget, Pattern, Shard};
use crate::rank::{Aggregate, Granularity, Metric};
use crate::reduce::Algorithm;
use crate::report::Document;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

const RUNS: [Mode; 6] = Mode::ALL;
const PLANS: [View; 2] = [Plan, Explain];
const SELECTIONS: [View; 3] = [Plan, Explain, Calibrate];

macro_rules! settings {
    ($($topic:ident {$(
        $(#[doc = $doc:literal])+
        $key:ident $name:literal: $type:ty $(= $default:literal)?, $cli:expr, $modes:expr, $views:expr;
    )*})*) => {
        $($(pub(crate) const $key: Setting<$type> = Setting(
            &Declaration {
                name: $name,
                kind: <$type>::KIND,
                default: settings!(@default $($default)?),
                topic: Topic::$topic,
                cli: $cli,
                modes: &$modes,
                views: &$views,
                doc: &[$($doc),+],
                check: |given| <$type>::read(given).map(drop),
            },
            PhantomData,
        );)*)*

        /// In the order of the reference page.
        pub const ALL: &[&Declaration] = &[$($($key.0,)*)*];
    };
    (@default) => { None };
    (@default $text:literal) => { Some($text) };
}

// Each entry: its key, its name, its type and any default; how the CLI takes it; the modes and views that honour it.
settings! {
    Selection {
        /// What a plain test run does, with no goal or flag of mctm's
        ///
        /// `minimize` runs the tests that fit the budget, and `affected` those that the change can affect. `prioritize`
        /// runs all of them best first, and `observe` runs all of them as usual and notes what the budget would have
        /// caught. On the CLI, `--prioritize` sets it.
        MODE "mode": DefaultMode = "off", Absent, RUNS, PLANS;
        /// How much a reduced run may take, such as 25%, 200tests, 10m, 25%time or 95%confidence
        ///
        /// `25%` is a quarter of the tests, rounded up, and `200tests` is a count. `10m` is a time. `25%time` means a
        /// quarter of the tests' total time, not counting the JVM's start. `95%confidence` takes as many tests as each
        /// change needs to [catch that share of faults](calibration.md). A number without a unit is refused.
        ///
        /// [`affected`](affected.md) has no budget unless you set one.
        BUDGET "budget": Budget = "50%", Flag("BUDGET"), [Minimize, Affected, Prioritize, Observe, Remaining], PLANS;
        /// Select only the tests that the change can affect
        ///
        /// It makes a view show what a run of [`affected`](affected.md) would do.
        AFFECTED "affected": bool = "false", Flag(""), [Affected], PLANS;
        /// Tests that always run, such as *SmokeTest or tag:smoke
        ///
        /// A pattern that matches nothing in the repository is an error. It only gets a warning where the build
        /// generates tests or takes them from jars, since mctm cannot see those beforehand.
        MUST_RUN "mustRun": Vec<TestPattern>, Flag("PATTERN"), RUNS, SELECTIONS;
        /// Test classes that run whole and in their own order, or not at all
        ///
        /// The patterns are the same as for `mustRun`.
        KEEP_WHOLE "keepWhole": Vec<TestPattern>, Flag("PATTERN"), RUNS, SELECTIONS;
        /// Whether mctm selects single test methods or whole classes
        GRANULARITY "granularity": Granularity = "method", Flag("UNIT"), RUNS, SELECTIONS;
        /// No test is skipped more than this many times in a row. Give a number, or off
        ///
        /// It does not count a skip of a test that the change cannot affect.
        MAX_SKIPS "maxSkips": MaxSkips = "20", Flag("N"), RUNS, PLANS;
        /// Start no test after the first failure
        FAIL_FAST "failFast": bool = "false", Absent, [Minimize, Affected, Prioritize, Remaining, Trace], [];
        /// Leave JaCoCo's coverage gate to a run of every test
        ///
        /// With `false`, the gate judges a reduced run too, whose coverage is only partial.
        SKIP_COVERAGE_GATES "skipCoverageGates": bool = "true", Absent, RUNS, [];
        /// Record which methods each test executes, in whichever mode the tests run
        ///
        /// Traces sharpen the ranking and the [links](links.md), and the run leaves [footprints](affected.md) too.
        TRACE "trace": bool = "false", Absent, RUNS, [];
    }
    Ranking {
        /// How to rank the tests: auto, mctm, ctm, newest, or a published technique such as total-steps or atm
        ///
        /// Without it, a plan uses `auto`. [ranking.md](ranking.md) explains the first four, and
        /// [techniques.md](techniques.md) the rest. You can name the metric and the aggregate too, as in
        /// `ctm:extent:max`. Only `evaluate` takes several strategies, and also `optimal` and `all`. By default it
        /// scores `auto`, `mctm`, `ctm`, `newest` and `random`.
        STRATEGY "strategy": Vec<String>, Flag("NAME"), RUNS, [Plan, Explain, Calibrate, Evaluate];
        /// What the strategies mctm and ctm count, and what hotspots are sorted by
        ///
        /// By default `mctm` uses `frequency`, `ctm` uses `extent`, and hotspots go by their number of changes.
        METRIC "metric": Option<Metric>, Flag("METRIC"), RUNS, [Plan, Explain, Calibrate, Evaluate, Hotspots];
        /// How the strategies mctm and ctm make one score of many
        ///
        /// `mctm` takes only `mean` (its default), `geometric`, `harmonic` and `median`. `ctm` uses `geometric` by
        /// default.
        AGGREGATE "aggregate": Option<Aggregate>, Flag("NAME"), RUNS, [Plan, Explain, Calibrate, Evaluate];
        /// The seed for the strategies that choose at random
        ///
        /// Those are `random`, `atm`, `ltm`, and the ones that start with `arp-` or `fast-`.
        SEED "seed": u64 = "0", Flag("N"), RUNS, [Plan, Explain, Calibrate, Evaluate];
    }
    Change {
        /// The branch, tag or commit from which the change is measured
        ///
        /// Without it, mctm [finds the base](base.md) from the branch and from your CI service.
        BASE "base": Option<String>, Flag("REV"), RUNS, [Plan, Explain, Reduce];
        /// Methods or classes to treat as edited too
        ///
        /// A name that mctm does not find only gets a warning.
        ASSUME_CHANGED "assumeChanged": Vec<Pattern>, Flag("METHOD"), RUNS, PLANS;
        /// Files whose change runs every test of their module, and of the modules that depend on it
        ///
        /// These are globs, as [change.md](change.md) explains.
        RUN_ALL_WHEN "runAllWhen": Globs, Flag("GLOB"), RUNS, PLANS;
        /// Files that are no part of the change
        ///
        /// These are globs too. Where both settings match a file, `runAllWhen` wins.
        IGNORE_CHANGES "ignoreChanges": Globs, Flag("GLOB"), RUNS, SELECTIONS;
    }
    Ci {
        /// This job's part of the selection, such as 2/8. Shards are counted from 1
        SHARD "shard": Option<Shard>, Flag("2/8"), RUNS, PLANS;
        /// A plan file to follow exactly, in the place of a plan of this run's own
        ///
        /// [ci.md](ci.md) shows how one job writes it for the others.
        PLAN "plan": Option<PathBuf>, Flag("FILE"), RUNS, PLANS;
        /// Select the tests that the last reduced run of this code left out
        REMAINING "remaining": bool = "false", Flag(""), [Remaining], PLANS;
        /// The branch that runs and imports are recorded under, and whose last failures always run
        ///
        /// Without it, mctm asks git, and then your CI service.
        BRANCH "branch": Option<String>, Flag("NAME"), RUNS, [Plan, Explain, Import];
    }
    General {
        /// Run the tests as if mctm were not there
        SKIP "skip": bool = "false", Absent, RUNS, View::ALL;
        /// Fail where mctm cannot plan, rather than run every test
        STRICT "strict": bool = "false", Global(""), RUNS, View::ALL;
        /// The folder for run records, traces, footprints and caches. Without it, mctm in the .git folder
        ///
        /// All worktrees of a clone share that folder, and parallel builds can share any. The caches in it are safe
        /// to delete.
        STATE_DIR "stateDir": Option<PathBuf>, Global("DIR"), RUNS, View::ALL;
    }
    Views {
        /// text or json. Some commands also have csv, html, markdown or testlink
        ///
        /// `links` has `csv`, `report` has `html`, `markdown` and `csv`, and the plan of a suite or a model has `csv` and
        /// `testlink`. Without it, the extension of `output` gives the format, and else it is text.
        FORMAT "format": Option<Document>, Global("FORMAT"), [], View::ALL;
        /// Write the result to this file, and do not print it. For reduce, it is the reduced test
        ///
        /// Nothing that other plugins print can get into the file. The modules of a build all go into it, with one
        /// document each. It is replaced in one step after the last module, so a build that fails leaves it as it was.
        ///
        /// Beside `report` or `reduce`, the file is theirs. In a build file the setting serves only those two and
        /// `plan`, and `plan` only if it names a file that could be a plan, such as `plan.json` and not `report.html`.
        OUTPUT "output": Option<PathBuf>, Global("FILE"), [], [Plan, Explain, Links, Hotspots, Stats, Evaluate, Report, Reduce, Calibrate];
        /// A test, method or class, such as CartTest#addsAnItem or Cart#total. explain also takes a changed file
        ///
        /// Without it, `links` lists every test. In a build, `reduce` takes a list, and without one the tests that
        /// failed last.
        NAME "name": Option<String>, Argument("NAME"), [], [Explain, Links, Reduce];
        /// Read this commit, and not the working tree. For import, the commit that the reports are from
        ///
        /// It needs no build, and mctm sees neither later commits nor run records. An import needs it for flaky tests
        /// to show.
        COMMIT "commit": Option<String>, Flag("REV"), [], [Plan, Explain, Links, Hotspots, Import];
        /// A recorded run: its id, the start of that, or last
        ///
        /// Without it, `report` and `reduce` take the last run, and `explain` plans the code at hand.
        RUN "run": Option<String>, Flag("ID"), [], [Explain, Report, Reduce];
        /// How many methods or runs to list. Without it, text has 25 methods or 10 runs, and JSON has all
        TOP "top": Option<usize>, Flag("N"), [], [Hotspots, Stats];
        /// JUnit XML reports, other machines' state folders, or folders that hold them
        FROM "from": Vec<PathBuf>, Argument("PATH"), [], [Import];
        /// Whether to link methods or classes. Without it, methods, or what the oracle links
        LEVEL "level": Option<LinkLevel>, Flag("LEVEL"), [], [Links];
        /// How to score links
        ///
        /// [links.md](links.md) explains each.
        TECHNIQUE "technique": Technique = "blend", Flag("NAME"), [], [Links];
        /// Weigh a method's score by its class's, or make a class's score from its methods'
        PROPAGATE "propagate": bool = "false", Flag(""), [], [Links];
        /// Measure the technique against the true links in this CSV file
        ORACLE "oracle": Option<PathBuf>, Flag("FILE"), [], [Links];
        /// Order the tests in this file, which is a test manager's CSV or TestLink's XML
        ///
        /// It is for [suites that are not code](suites.md). A relative path starts at the module's folder.
        SUITE "suite": Option<ModulePath>, Flag("FILE"), [], [Plan];
        /// Generate and order the tests of this transition model, in TGF, GraphWalker's JSON or GraphML
        ///
        /// [suites.md](suites.md#tests-from-a-model) has an example. A relative path starts at the module's folder.
        MODEL "model": Option<ModulePath>, Flag("FILE"), [], [Plan];
        /// A path through a model ends when it has come back to one state this many times
        LOOPS "loops": NonZeroUsize = "2", Flag("N"), [], [Plan];
        /// The faults to replay, as one JSON object in each line
        ///
        /// [evaluation.md](evaluation.md#fault-files) gives the keys. A relative path starts at the module's folder.
        FAULTS "faults": Option<ModulePath>, Flag("FILE"), [], [Evaluate];
        /// The folder that holds a clone of each repository that the faults name
        ///
        /// A relative path starts at the module's folder.
        CLONES "clones": Option<ModulePath>, Flag("DIR"), [], [Evaluate];
        /// How long calibrate may take, and how long reduce may take for each test
        ///
        /// Both keep what they have found by then.
        TIMEOUT "timeout": Duration = "10m", Flag("TIME"), [], [Reduce, Calibrate];
    }
    Reducing {
        /// How to search for the smallest test
        ///
        /// [reduce.md](reduce.md) compares them.
        ALGORITHM "algorithm": Algorithm = "guided", Flag("NAME"), [], [Reduce];
        /// A branch, tag or commit on whose code the reduced test has to pass, or off
        ///
        /// Without it, that is the base of the change, provided that the whole test passes there.
        PASSES_ON "passesOn": Option<String>, Flag("REV"), [], [Reduce];
        /// Keep the statements that start in these lines
        ///
        /// Gradle takes it only on the command line.
        KEEP "keep": Vec<usize>, Flag("LINE"), [], [Reduce];
        /// Keep the removed statements as comments
        COMMENT_OUT "commentOut": bool = "false", Flag(""), [], [Reduce];
        /// Change the test's source file too
        ///
        /// Gradle takes it only on the command line.
        APPLY "apply": bool = "false", Flag(""), [], [Reduce];
    }
}
