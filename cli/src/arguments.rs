//! The command line, as a request to the core. Its flags come from the core's table of settings, and their values stay
//! text: the core checks them and holds the defaults.

use crate::launch::{LaunchFlags, absolute, given};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use clap_complete::Shell;
use heck::ToKebabCase;
use mctm_core::api::{self, Declaration, Kind, Launch, Mode, Module, OnCli, Request, SETTINGS, Source, Tool, View};
use std::ffi::OsString;
use std::path::PathBuf;

const COMPLETIONS: &str = "completions";
const SHELL: &str = "shell";
const REPO: &str = "repo";
const PRIORITIZE: &str = "prioritize";
const SOURCE: &str = "source";
const LANGUAGE_MODEL: &str = "language-model";
const CLASSES: &str = "classes";
const TEST_CLASSES: &str = "test-classes";

fn about(view: View) -> &'static str {
    match view {
        View::Plan => "List every test by its chance of failing, and whether the budget selects it",
        View::Explain => "Say why a test has its rank, which tests reach a method, or what a changed file selects",
        View::Links => "List what a test is about, or the tests that are about a method or class",
        View::Hotspots => "List the methods that change most",
        View::Stats => "Show what each budget would have caught and saved in this project, and list the recorded runs",
        View::Evaluate => "Score strategies by replaying known faults",
        View::Import => "Add JUnit XML reports, or another machine's records, to the run records",
        View::Report => "Write the report of a recorded run",
        View::Calibrate => {
            "Seed faults, to find out how much of the suite is enough. It runs tests against broken code"
        }
        View::Reduce => {
            "Shrink a failing test to the statements that its failure needs. It runs parts of the test many times"
        }
    }
}

pub(crate) enum Job {
    /// With the folder of any language model for it.
    Ask(Box<Request>, Option<PathBuf>),
    Print(Vec<u8>),
}

fn command() -> Command {
    let shell = Arg::new(SHELL).value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    let completions = Command::new(COMPLETIONS).about("Print a script with which a shell completes mctm's words");
    let repo = path(REPO, "DIR").global(true).help("A folder in the git repository [default: the current one]");
    let global = SETTINGS.iter().filter(|setting| matches!(setting.cli, OnCli::Global(_)));
    Command::new("mctm")
        .version(api::VERSION)
        .about("Ranks Java tests by how likely they are to fail, from git history, calls and the change at hand")
        .args([repo].into_iter().chain(global.filter_map(|setting| argument(setting))))
        .subcommands(View::ALL.map(subcommand))
        .subcommand(completions.arg(shell))
        .subcommand_required(true)
        .arg_required_else_help(true)
}

pub(crate) fn parse() -> Job {
    let all = command().get_matches();
    if let Some(shell) = all.subcommand_matches(COMPLETIONS).and_then(|it| it.get_one::<Shell>(SHELL)) {
        let mut script = Vec::new();
        clap_complete::generate(*shell, &mut command(), "mctm", &mut script);
        return Job::Print(script);
    }
    let of_view = |view| Some((view, all.subcommand_matches(&api::Command::View(view).name())?));
    let (view, matches) = View::ALL.into_iter().find_map(of_view).expect("a command is required");
    let model = matches.try_get_one::<OsString>(LANGUAGE_MODEL).ok().flatten().cloned();
    Job::Ask(Box::new(request(view, matches)), model.and_then(given))
}

fn subcommand(view: View) -> Command {
    let is_own = |it: &&&Declaration| it.commands().contains(&view.into()) && !matches!(it.cli, OnCli::Global(_));
    let own = SETTINGS.iter().filter(is_own).filter_map(|setting| argument(setting));
    let command = Command::new(api::Command::View(view).name()).args(own);
    let classes = [
        (CLASSES, "Compiled production classes, in a folder or a jar; repeatable [default: read the sources]"),
        (TEST_CLASSES, "Compiled tests, in a folder or a jar; repeatable"),
    ];
    let classes = classes.map(|(name, help)| path(name, "PATH").action(ArgAction::Append).help(help));
    let prioritize = Arg::new(PRIORITIZE).long(PRIORITIZE).action(ArgAction::SetTrue);
    let prioritize = prioritize.help("Select every test, in the order that finds a failure soonest");
    let command = match view {
        View::Plan => command.arg(prioritize).args(classes.map(|it| it.conflicts_with_all(["suite", "model"]))),
        View::Explain => command.arg(prioritize).args(classes.map(|it| it.conflicts_with("run"))),
        View::Links => command.args(classes),
        View::Reduce => {
            let source = path(SOURCE, "FILE").required(true).help("The Java file of the test");
            LaunchFlags::augment_args(command.mut_arg("name", |name| name.required(true)).arg(source))
        }
        View::Calibrate => {
            let classes = classes.map(|it| it.required(true));
            let command =
                command.args(classes).mut_arg(CLASSES, |it| it.help("Compiled production classes; repeatable"));
            LaunchFlags::augment_args(command).mut_arg("compiler_arg", |it| it.hide(true))
        }
        _ => command,
    };
    let model = path(LANGUAGE_MODEL, "DIR").help("The folder of the model with which the strategy ltm reads tests");
    let ranks = matches!(view, View::Plan | View::Explain | View::Evaluate | View::Calibrate);
    command.args(ranks.then_some(model)).about(about(view))
}

fn argument(setting: &Declaration) -> Option<Arg> {
    let (flag, is_list) = (setting.name.to_kebab_case(), matches!(setting.kind, Kind::List | Kind::Paths));
    let (argument, placeholder) = match setting.cli {
        OnCli::Flag(placeholder) => (Arg::new(setting.name).long(flag), placeholder),
        OnCli::Global(placeholder) => (Arg::new(setting.name).long(flag).global(true), placeholder),
        OnCli::Argument(placeholder) => (Arg::new(setting.name), placeholder),
        OnCli::Absent => return None,
    };
    let mut help = setting.paragraphs().swap_remove(0);
    if let Kind::Switch = setting.kind {
        return Some(argument.action(ArgAction::SetTrue).help(help));
    }
    help.extend(is_list.then_some("; repeatable"));
    if let Kind::Choice(names) = setting.kind {
        help += &format!(" [one of: {}]", names().join(", "));
    }
    help.extend(setting.default.map(|default| format!(" [default: {default}]")));
    let action = if is_list { ArgAction::Append } else { ArgAction::Set };
    let is_path = matches!(setting.kind, Kind::Path | Kind::Paths);
    let argument = argument.value_hint(if is_path { ValueHint::AnyPath } else { ValueHint::Other });
    Some(argument.action(action).value_parser(value_parser!(OsString)).value_name(placeholder).help(help))
}

fn path(name: &'static str, placeholder: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(placeholder)
        .value_parser(value_parser!(OsString))
        .value_hint(ValueHint::AnyPath)
}

fn request(view: View, matches: &ArgMatches) -> Request {
    let values = |name: &str| matches.try_get_many::<OsString>(name).into_iter().flatten().flatten().cloned();
    let is_set = |name: &str| matches.try_get_one(name).is_ok_and(|value| value == Some(&true));
    let repo = values(REPO).find_map(given).unwrap_or_else(|| absolute(".".into()));
    let mut request = Request::new(view, Tool::Cli, repo);
    request.settings.commands = vec![view.into()];
    for Declaration { name, kind, .. } in SETTINGS {
        let texts: Vec<OsString> = match kind {
            Kind::Switch => Vec::from_iter(is_set(name).then(|| "true".into())),
            // The core would start a relative path at the repository, and a shell user means the current folder.
            Kind::Path | Kind::Paths => values(name).filter_map(given).map(Into::into).collect(),
            _ => values(name).collect(),
        };
        texts.iter().for_each(|text| request.settings.add(Source::CommandLine, name, &text.to_string_lossy()));
    }
    if is_set(PRIORITIZE) {
        request.settings.add(Source::CommandLine, "mode", Mode::Prioritize.name());
    }
    let [classes, test_classes] = [CLASSES, TEST_CLASSES].map(|name| Vec::from_iter(values(name).filter_map(given)));
    let own = [&test_classes[..], &classes].concat();
    if !classes.is_empty() || !test_classes.is_empty() {
        request.module = Some(Module { classes, test_classes, ..Module::default() });
    }
    if matches!(view, View::Reduce | View::Calibrate) {
        let flags = LaunchFlags::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
        let launch = flags.into_launch(&request.dir);
        let (classpath, sources) =
            ([own, launch.classpath.clone()].concat(), values(SOURCE).filter_map(given).collect());
        request.module.iter_mut().for_each(|module| module.classpath.clone_from(&launch.classpath));
        request.launch = Some(Launch { classpath, sources, ..launch });
    }
    let env = std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    Request { env: env.collect(), ..request }
}
