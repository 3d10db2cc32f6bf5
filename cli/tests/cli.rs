//! The wiring of the `mctm` command: arguments, exit statuses, streams and JSON keys.

#[path = "../../core/tests/core/support/project.rs"]
#[expect(dead_code, reason = "the core's tests use the rest")]
mod project;

use project::Project;
use serde_json::{Value, json};
use std::process::Command;

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn shop() -> Project {
    let project = Project::new();
    project.class("Cart", "class Cart {\nstatic int size() { return 0; }\nstatic int total() { return 10; }\n}");
    project.test(
        "CartTest",
        "class CartTest { @Test void counts() { Cart.size(); } @Test void sums() { Cart.total(); } }",
    );
    project.commit();
    project.edit("Cart", "10", "20").commit();
    project
}

/// Sees only the given variables, and none of the CI service that runs this test.
fn mctm_with(project: &Project, arguments: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mctm"));
    command.current_dir(&project.root).args(arguments.split_whitespace()).env_clear().envs(variables.iter().copied());
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn mctm(project: &Project, arguments: &str) -> Run {
    mctm_with(project, arguments, &[])
}

/// The values of these keys in each item of a list.
fn columns(run: &Run, list: &str, keys: &[&str]) -> Value {
    assert_eq!(run.status, 0, "{run:?}");
    let reply: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(reply["format"], 1);
    reply[list]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| Value::from_iter(keys.iter().map(|key| item[key].clone())))
        .collect()
}

#[test]
fn json_has_the_keys_of_the_command_contract() {
    let project = shop();
    let plan = mctm(&project, "plan --strategy mctm --budget 1test --format json");
    let expected = json!([["shop.CartTest#sums", true, 0.75], ["shop.CartTest#counts", false, 0.5]]);
    assert_eq!(columns(&plan, "tests", &["id", "selected", "score"]), expected);
    assert!(columns(&plan, "tests", &["reason"])[0][0].as_str().unwrap().contains("Cart#total"));
    let hotspots = mctm(&project, "--format json hotspots --top 1");
    let expected = json!([["shop.Cart#total()", 2, 2, 2]]);
    assert_eq!(columns(&hotspots, "methods", &["id", "changes", "commits", "churn"]), expected);
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_and_their_flags() {
    let script = mctm(&Project::without_git(), "completions bash").out;
    let complete = |words: &str| {
        let ask = "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _mctm mctm \"${COMP_WORDS[COMP_CWORD]}\" \"${COMP_WORDS[COMP_CWORD-1]}\"";
        let line = format!("{script}\nCOMP_WORDS=({words}); {ask}; echo \"${{COMPREPLY[@]}}\"");
        String::from_utf8(std::process::Command::new("bash").args(["-c", &line]).output().unwrap().stdout).unwrap()
    };
    assert_eq!([complete("mctm hot"), complete("mctm plan --bud")], ["hotspots\n", "--budget\n"]);
}

#[test]
fn results_go_to_standard_output_and_warnings_to_standard_error() {
    let project = shop();
    for command in ["plan", "hotspots", "explain Cart#total"] {
        let run = mctm(&project, command);
        assert!(run.status == 0 && run.out.contains("shop.Cart") && run.err.is_empty(), "{run:?}");
    }
    let warned = mctm(&project, "plan --format json --assume-changed Cart#missing");
    assert_eq!(columns(&warned, "tests", &["selected"]), json!([[true], [false]]));
    assert!(warned.err.starts_with("warning: ") && warned.err.contains("Cart#missing"), "{warned:?}");
}

#[test]
fn wrong_usage_ends_with_2_and_says_what_is_accepted() {
    let project = shop();
    let mistakes = [
        ("", "Usage"),
        ("plan --bugdet 5%", "--budget"),
        ("plan --budget 25", "25%"),
        ("plan --strategy best", "total-steps"),
        ("plan --format xml", "json"),
        ("plan --base nowhere", "origin/main"),
        ("plan --repo missing", "Give a folder"),
        ("plan --suite tests.csv --strategy mctm", "additional-steps"),
        ("plan --suite tests.csv --shard 1/2", "Leave shard out"),
        ("plan --prioritize --budget 5%", "Leave budget out"),
        ("plan --must-run SmoekTest", "*SmokeTest"),
        ("import reports --output out.txt", "It is for plan"),
        ("hotspots --commit nowhere", "branch, tag or commit"),
        ("hotspots --top many", "whole number"),
        ("explain Cart#totl", "shop.Cart#total()"),
    ];
    for (arguments, fix) in mistakes {
        let run = mctm(&project, arguments);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(fix), "{arguments}: {run:?}");
    }
}

#[test]
fn a_failure_ends_with_1_and_names_its_cause() {
    let project = Project::without_git();
    project.write("twice.csv", "Login,Open\nLogin,Close\n");
    let failures = [
        ("hotspots", "not in a git repository"),
        ("plan --strict", "not in a git repository"),
        ("plan --suite missing.csv", "missing.csv"),
        ("plan --suite twice.csv", "row 2"),
    ];
    for (arguments, cause) in failures {
        let run = mctm(&project, arguments);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(cause), "{arguments}: {run:?}");
    }
}

#[test]
fn ci_variables_reach_the_core() {
    let run = mctm_with(&shop(), "plan --format json", &[("GITHUB_BASE_REF", "not-fetched")]);
    assert_eq!(columns(&run, "tests", &["selected"]), json!([[true], [true]]));
    assert!(run.err.contains("git fetch origin '+refs/heads/not-fetched:"), "{run:?}");
}

#[test]
fn a_relative_path_starts_at_the_current_folder() {
    let project = shop();
    assert_eq!(mctm(&project, "hotspots --repo src/main --state-dir state").status, 0);
    assert!(project.root.join("state").is_dir() && !project.root.join(".git/mctm").exists());
}

#[test]
#[cfg(unix)]
fn a_tilde_is_the_home_folder() {
    let project = shop();
    let home = project.root.parent().unwrap();
    std::os::unix::fs::symlink(&project.root, home.join("shop")).unwrap();
    let arguments = "plan --repo=~/shop --state-dir=~/state --output=~/plan.json";
    let run = mctm_with(&project, arguments, &[("HOME", home.to_str().unwrap())]);
    assert!(run.status == 0 && run.out.is_empty(), "{run:?}");
    assert!(home.join("state").is_dir() && home.join("plan.json").is_file() && !project.root.join("~").exists());
}

#[test]
fn a_flag_with_an_empty_value_is_not_set() {
    let project = shop();
    let run = mctm(&project, "plan --repo= --state-dir= --format= --output= --budget= --plan= --seed= --classes=");
    assert_eq!((run.status, run.out), (0, mctm(&project, "plan").out));
}

#[test]
fn a_suite_is_ordered_without_git() {
    let project = Project::without_git();
    project.write("manual.csv", "Name;Step 1;Step 2;Step 3\r\nLong;a;b;c\r\nLike it;a;b;\r\nApart;d;;\r\n");
    let order = |options| {
        columns(
            &mctm(&project, &format!("plan --suite manual.csv --format json {options}")),
            "tests",
            &["id", "selected"],
        )
    };
    assert_eq!(order(""), json!([["Long", true], ["Apart", true], ["Like it", false]]));
    assert_eq!(
        order("--strategy total-steps --budget 1test"),
        json!([["Long", true], ["Like it", false], ["Apart", false]])
    );
}

#[test]
fn a_models_tests_are_listed_with_their_steps_and_read_back_from_each_export() {
    let project = Project::without_git();
    let steps = [["S - Type <b> & \"]]>\", twice", "R - Hello"], ["S - Leave", "S - Come back"]];
    let [[typed, hello], [leave, back]] = steps;
    project.write("m.tgf", format!("1\n2\n3\n4\n#\n1 2 {typed}\n2 4 {hello}\n1 3 {leave}\n3 4 {back}\n"));
    let listed =
        |options: &str| columns(&mctm(&project, &format!("plan {options} --format json")), "tests", &["id", "steps"]);
    let expected = json!([["TC1", steps[0]], ["TC2", steps[1]]]);
    assert_eq!(listed("--model m.tgf"), expected);
    assert!(mctm(&project, "plan --model m.tgf").out.contains("\n           S - Come back\n"));

    for file in ["tests.csv", "tests.xml"] {
        let run = mctm(&project, &format!("plan --model m.tgf --prioritize --output {file}"));
        assert!(run.err.contains("selected 2 of 2 tests"), "{run:?}");
        assert_eq!(listed(&format!("--suite {file}")), expected);
    }
    let half = mctm(&project, "plan --model m.tgf --format testlink").out;
    assert!(half.contains("<expectedresults><![CDATA[R - Hello]]>") && !half.contains("TC2"), "{half}");
    for (arguments, refusal) in [
        ("--model m.tgf --loops 0", "1 or more"),
        ("--suite tests.csv --loops 3", "Leave loops out"),
        ("--suite tests.csv --model m.tgf", "both suite and model"),
    ] {
        assert!(mctm(&project, &format!("plan {arguments}")).err.contains(refusal), "{arguments}");
    }
}

#[test]
fn each_rival_meets_its_budget_and_repeats_itself() {
    let project = shop();
    for strategy in ["fast-pp", "fast-cs", "fast-pw", "fast-all", "atm", "atm:combined:tree-edit"] {
        let plan = || mctm(&project, &format!("plan --strategy {strategy} --seed 7")).out;
        assert!(
            plan().starts_with(&format!("selected: 1 of 2 tests (budget 50%, strategy {strategy})"))
                && plan() == plan()
        );
        assert_eq!(plan().contains("a budget of 51% would take it"), strategy.starts_with("fast"));
    }
    let refused = mctm(&project, "plan --strategy ltm");
    assert!(refused.status == 2 && refused.err.contains("--language-model DIR"), "{refused:?}");
}
