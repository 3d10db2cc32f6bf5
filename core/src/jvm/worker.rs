//! Two JVMs: one compiles and stays warm, and one runs tests and is replaced when a test hangs or spoils it.

use super::kit::{Kit, VERSIONS, driver, driver_class};
use super::launch::{Launch, WHOLE_STACKS, joined};
use super::process::{Answer, Deadline, End, Process};
use super::sandbox::Sandbox;
use super::test_method::TestMethod;
use crate::files;
use crate::graph::Framework;
use crate::model::{Error, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempPath;

pub(crate) enum Compiled {
    /// For each checked `catch`: the line of its `try`, and then the lines that can throw.
    Jar(PathBuf, Vec<Vec<usize>>),
    /// The line, and javac's words.
    Refused(usize, String),
}

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Passed,
    /// It is disabled, or its runner does not know the name.
    NotRun,
    /// The invocation, and the exception with its causes.
    Failed(usize, Vec<Thrown>),
    Hung,
    Ended(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Thrown {
    pub(crate) class: String,
    pub(crate) message: String,
    pub(crate) frames: Vec<Frame>,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) class: String,
    pub(crate) method: String,
    /// 0 where it is not known.
    pub(crate) line: usize,
}

/// What a run gets anew: a class loader in the warm JVM, or a whole JVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Isolation {
    Loader,
    Jvm,
}

/// Jars whose classes and resources hide the build's.
pub(crate) struct Overlay {
    classes: Option<PathBuf>,
    resources: TempPath,
}

impl Overlay {
    fn jars(&self) -> impl Iterator<Item = &Path> {
        self.classes.as_deref().into_iter().chain([&*self.resources])
    }
}

pub(crate) struct Worker<'a> {
    launch: &'a Launch,
    /// For the files of annotation processors.
    generated: PathBuf,
    compiler: Option<Process>,
    runner: Option<Process>,
    /// The driver's class and jar.
    driver: (String, PathBuf),
    jars: usize,
    /// Last, so that the JVMs have let go of its files.
    kit: Kit,
}

impl<'a> Worker<'a> {
    pub(crate) fn start(launch: &'a Launch) -> Result<Self> {
        let kit = Kit::compile(launch, &[])?;
        let generated = kit.dir().join("generated");
        std::fs::create_dir(&generated).map_err(|error| Error::io("write in", kit.dir(), error))?;
        Ok(Self { launch, generated, compiler: None, runner: None, driver: Default::default(), jars: 0, kit })
    }

    /// Comes before the first run of each test.
    pub(crate) fn prepare_for(&mut self, framework: Framework, deadline: Deadline) -> Result<()> {
        self.runner = None;
        let ((file, text), class) = (driver(framework), driver_class(framework));
        if self.driver.0 == class {
            return Ok(());
        }
        if framework == Framework::Jupiter {
            self.launch.check_jupiter()?;
        }
        let classpath = joined(self.launch.classpath.iter().chain([&self.kit.classes()]))?;
        let mut options = Vec::from(["-implicit:none", "-classpath", &classpath.to_string_lossy()].map(String::from));
        options.extend(self.launch.worker_options().iter().map(|it| it.to_string()));
        match self.compile_with(&self.kit.dir().join(file), text.as_bytes(), &options, deadline)? {
            Compiled::Jar(jar, _) => self.driver = (class, jar),
            Compiled::Refused(_, why) => {
                let cause = format!("the test's framework is too old, or not on the class path ({why})");
                return Err(Error::failed(cause, VERSIONS));
            }
        }
        Ok(())
    }

    pub(crate) fn compile(
        &mut self,
        path: &Path,
        bytes: &[u8],
        overlay: Option<&Overlay>,
        deadline: Deadline,
    ) -> Result<Compiled> {
        let first = overlay.and_then(|it| it.classes.as_deref());
        self.compile_with(path, bytes, &self.launch.compiler_options(&self.generated, first)?, deadline)
    }

    /// Or javac's words. Each file has its path below its root. Of the `spare` sources, only those are compiled that the
    /// others need.
    pub(crate) fn overlay(
        &mut self,
        sandbox: &mut Sandbox,
        sources: &[(String, Vec<u8>)],
        spare: &[(String, Vec<u8>)],
        resources: &[(String, Vec<u8>)],
        deadline: Deadline,
    ) -> Result<std::result::Result<Overlay, String>> {
        let mut overlay = Overlay { classes: None, resources: sandbox.jar_of(resources)? };
        let Some(((first, bytes), others)) = sources.split_first() else { return Ok(Ok(overlay)) };
        let root = self.kit.dir().join(format!("sources-{}", self.jars));
        sources.iter().chain(spare).try_for_each(|(name, bytes)| files::write(&root.join(name), bytes))?;
        let mut options = self.launch.compiler_options(&root, None)?;
        options.retain(|it| !["-implicit:none", "-Werror"].contains(&&**it));
        options.push("--".into());
        options.extend(others.iter().map(|(name, _)| root.join(name).to_string_lossy().into_owned()));
        overlay.classes = match self.compile_with(&root.join(first), bytes, &options, deadline)? {
            Compiled::Jar(jar, _) => Some(sandbox.redirected_jar(&jar)?),
            Compiled::Refused(_, why) => return Ok(Err(why)),
        };
        Ok(Ok(overlay))
    }

    /// After `--`, the options name more files.
    fn compile_with(&mut self, path: &Path, bytes: &[u8], options: &[String], deadline: Deadline) -> Result<Compiled> {
        self.jars += 1;
        let jar = self.kit.dir().join(format!("{}.jar", self.jars));
        let head = [jar.to_string_lossy(), path.to_string_lossy(), BASE64_STANDARD.encode(bytes).into()];
        let request = Vec::from_iter(head.iter().map(|it| &**it).chain(options.iter().map(String::as_str)));
        // Out of its place, so that one whose answer was not waited for is not asked again.
        let start = || Process::start(self.launch.compiler(&self.kit.classes())?);
        let mut compiler = self.compiler.take().map_or_else(start, Ok)?;
        let Answer { lines, end } = compiler.ask(&request, None, deadline)?;
        if let End::Died(why) = end {
            return Err(Error::failed(
                format!("the compiler's JVM has ended ({why})"),
                "Check the compiler's options.",
            ));
        }
        self.compiler = Some(compiler);
        let mut catches = Vec::new();
        for line in &lines {
            match &line[..] {
                [_, line, why] => return Ok(Compiled::Refused(line.parse().unwrap_or_default(), why.clone())),
                [_, numbers] => catches.push(numbers.split(' ').flat_map(str::parse).collect()),
                _ => {}
            }
        }
        Ok(Compiled::Jar(jar, catches))
    }

    /// Sets the sandbox back first. The classes in `jar` hide those of the overlay and the build. A test that outlasts `limit` has hung.
    pub(crate) fn run(
        &mut self,
        sandbox: &mut Sandbox,
        test: &TestMethod,
        (jar, overlay): (&Path, Option<&Overlay>),
        isolation: Isolation,
        limit: Option<Duration>,
        deadline: Deadline,
    ) -> Result<Outcome> {
        let mut warm = self.runner.take().filter(|_| isolation == Isolation::Loader);
        if sandbox.restore(&deadline.monitor.quiet())? {
            warm = None;
        }
        let jar = sandbox.redirected_jar(jar)?;
        let jars = Vec::from_iter([&*jar].into_iter().chain(overlay.into_iter().flat_map(Overlay::jars)));
        // What is on a warm JVM's own class path would be there in each later run.
        let own = if isolation == Isolation::Loader { &jars[..1] } else { &jars };
        let start = || {
            Process::start(sandbox.launches[0].runner(
                &WHOLE_STACKS,
                own,
                &[&self.driver.1, &self.kit.classes()],
                self.kit.dir(),
            )?)
        };
        let mut runner = warm.map_or_else(start, Ok)?;
        let loaded = joined(jars.iter().filter(|_| isolation == Isolation::Loader))?;
        let loaded = loaded.to_string_lossy();
        let request = [&["test", &loaded, &*self.driver.0, &test.host][..], &test.fields()].concat();
        let Answer { lines, end } = runner.ask(&request, limit, deadline)?;
        match end {
            End::Done => {}
            End::Late => return Ok(Outcome::Hung),
            End::Died(why) => return Ok(Outcome::Ended(why)),
        }
        self.runner = Some(runner).filter(|_| own.len() == 1 && !lines.iter().any(|line| *line == ["unfit"]));
        Ok(outcome(lines))
    }
}

fn outcome(lines: Vec<Vec<String>>) -> Outcome {
    let (mut invocation, mut chain) = (0, Vec::<Thrown>::new());
    for line in lines {
        match (&line[..], chain.last_mut()) {
            ([_, count], _) => invocation = count.parse().unwrap_or_default(),
            ([_, class, message], _) => {
                chain.push(Thrown { class: class.clone(), message: message.clone(), frames: Vec::new() })
            }
            ([_, class, method, line], Some(thrown)) => {
                thrown.frames.push(Frame {
                    class: class.clone(),
                    method: method.clone(),
                    line: line.parse().unwrap_or_default(),
                });
            }
            _ => {}
        }
    }
    match invocation {
        _ if !chain.is_empty() => Outcome::Failed(invocation, chain),
        0 => Outcome::NotRun,
        _ => Outcome::Passed,
    }
}
