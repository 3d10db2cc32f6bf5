//! Generated code, against a tenth of it: first in one shape at a time, and then a monorepo. Run it with `make bench`.

mod generate;
mod shapes;
#[path = "../support/mod.rs"]
mod support;

use generate::{CLASSES, COMMITS, METHODS, TESTED, TESTS};
use mctm_core::api::{self, Module, Request, Tool};
use mctm_core::model::{Error, Result};
use std::path::Path;
use std::process::{Command, ExitCode};
use support::{ask, in_own_process, peak_memory, run, scratch, timed};

const MODULES: [usize; 2] = [20, 200];
const JOBS: [&str; 5] = [
    "plan of all, empty cache (s)",
    "plan of all, full cache (s)",
    "a build's budget, shared out (s)",
    "then one module's plan, from class files (s)",
    "peak memory (MB)",
];

fn main() -> ExitCode {
    support::main(|arguments| match arguments {
        [only, part] if only == "--only" => compare(part),
        // In a process of its own, for its peak of memory.
        [dir] => measure(Path::new(dir)).map(|figures| figures.iter().for_each(|figure| println!("{figure}"))),
        _ => compare(""),
    })
}

/// Those that have `part` in their names.
fn compare(part: &str) -> Result<()> {
    for (name, size, files) in shapes::ALL.into_iter().filter(|shape| format!("shapes: {}", shape.0).contains(part)) {
        let (small, large) = (shapes::seconds(files, size)?, shapes::seconds(files, 10 * size)?);
        println!("{:<46} {small:>8.3} {large:>8.3} {:>6.1}x", format!("{size} {name} (s)"), large / small);
    }
    if "monorepo".contains(part) { compare_monorepos() } else { Ok(()) }
}

fn compare_monorepos() -> Result<()> {
    let mut columns = Vec::new();
    for modules in MODULES {
        let (tests, methods) = (modules * CLASSES / TESTED * TESTS, modules * CLASSES * METHODS);
        println!("{modules} modules, {tests} tests, {methods} methods, {} commits", modules * COMMITS);
        let dir = scratch()?;
        generate::repository(dir.path(), modules)?;
        compile_first_module(dir.path())?;
        columns.push(in_own_process(&[dir.path()])?);
    }
    for (job, (small, large)) in JOBS.iter().zip(columns[0].iter().zip(&columns[1])) {
        println!("{job:<46} {small:>8.2} {large:>8.2} {:>6.1}x", large / small);
    }
    Ok(())
}

/// It is the one that needs no other.
fn compile_first_module(dir: &Path) -> Result<()> {
    let stub = dir.join("m0/target/Test.java");
    let text = "package org.junit.jupiter.api; public @interface Test {}";
    let written = std::fs::create_dir_all(stub.with_file_name("")).and_then(|()| std::fs::write(&stub, text));
    written.map_err(|error| Error::io("write", &stub, error))?;
    let javac = |out: &str, step: usize, is_test: bool| {
        let files = (0..CLASSES).step_by(step).map(|class| generate::path(class, is_test));
        run(Command::new("javac").current_dir(dir).args(["-cp", "m0/target/classes", "-d", out]).arg(&stub).args(files))
    };
    javac("m0/target/classes", 1, false).and_then(|()| javac("m0/target/test-classes", TESTED, true))
}

fn measure(dir: &Path) -> Result<[f64; JOBS.len()]> {
    let [mut cold, mut warm, mut shared, mut one] = [f64::MAX; 4];
    let of_module = |name: &str| Request {
        output_dir: Some(dir.join(name).join("target/mctm")),
        module: Some(Module { source_dirs: vec![dir.join(name)], ..Module::default() }),
        ..Request::new(api::Mode::Minimize, Tool::Maven, dir.join(name))
    };
    let names = (0..).map(|module| format!("m{module}")).take_while(|name| dir.join(name).is_dir());
    let mut share = Request::new(api::PluginCall::Share, Tool::Maven, dir.to_owned());
    share.runs = names.map(|name| of_module(&name)).collect();
    let mut first = of_module("m0");
    let [classes, test_classes] = ["classes", "test-classes"].map(|name| vec![dir.join("m0/target").join(name)]);
    first.module = Some(Module { classes, test_classes, ..Module::default() });
    let plan = Request::new(api::View::Plan, Tool::Cli, dir.to_owned());
    timed(&mut cold, || ask(&plan, &[]))?;
    timed(&mut warm, || ask(&plan, &[]))?;
    first.shared_budget = timed(&mut shared, || ask(&share, &[]))?.shared_budget;
    timed(&mut one, || ask(&first, &[]))?;
    Ok([cold, warm, shared, one, peak_memory() as f64])
}
