//! A warm JVM that runs whole batches of tests against edited classes, and says what each test has executed.

use super::kit::{Kit, driver_class};
use super::process::{Answer, Deadline, End, Process};
use super::sandbox::Sandbox;
use super::test_method::TestMethod;
use crate::model::Result;
use std::collections::BTreeMap;
use std::time::Duration;
use tempfile::TempPath;

/// Libraries hold on to the classes that they have seen, so a JVM is not kept for ever.
const LOADS_PER_JVM: usize = 40;
/// Each fault gets fresh classes, so the work of the optimizing compiler would be thrown away before it paid.
const QUICK_JIT: [&str; 1] = ["-XX:TieredStopAtLevel=1"];

/// What is known of one test, or of all that a class does besides its tests.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tried {
    pub(crate) has_started: bool,
    /// Also by a hang, or by the end of its JVM.
    pub(crate) has_failed: bool,
    pub(crate) millis: f64,
    pub(crate) classes: u32,
    /// How often it has passed each probe.
    pub(crate) hits: BTreeMap<u16, u64>,
}

pub(crate) struct Batch {
    pub(crate) tests: Vec<Tried>,
    pub(crate) class: Tried,
    /// Why the tests that have not started never did.
    pub(crate) death: Option<String>,
}

pub(crate) struct BatchRunner<'a> {
    /// One for each of the sandbox's launches.
    kits: &'a [&'a Kit],
    /// Before the files that it has open.
    jvm: Option<Process>,
    loads: usize,
    launch: usize,
    jar: Option<TempPath>,
    sandbox: Sandbox,
}

impl<'a> BatchRunner<'a> {
    pub(crate) fn new(sandbox: Sandbox, kits: &'a [&'a Kit]) -> Self {
        Self { kits, jvm: None, loads: 0, launch: 0, jar: None, sandbox }
    }

    /// Sets the files back. The batches that follow get fresh classes, among which these hide the build's.
    pub(crate) fn load(&mut self, launch: usize, classes: &[(String, Vec<u8>)], deadline: Deadline) -> Result<()> {
        self.loads += 1;
        let mut warm = self.jvm.take().filter(|_| launch == self.launch && !self.loads.is_multiple_of(LOADS_PER_JVM));
        let answer = warm.as_mut().map(|jvm| jvm.ask(&["unload"], Some(Duration::from_secs(5)), deadline));
        let is_fit = answer.transpose()?.as_ref().is_some_and(is_fit);
        warm.take_if(|_| !is_fit);
        let has_new_files = self.sandbox.restore(&deadline.monitor.quiet())?;
        (self.jvm, self.launch) = (warm.filter(|_| !has_new_files), launch);
        self.jar = Some(self.sandbox.jar_of(classes)?);
        Ok(())
    }

    /// The tests have one host and one framework. One that outlasts `limit`, or passes a probe more than `most_hits`
    /// times, fails.
    pub(crate) fn run(
        &mut self,
        tests: &[&TestMethod],
        (limit, most_hits): (Duration, i64),
        deadline: Deadline,
    ) -> Result<Batch> {
        let (launch, kit) = (&self.sandbox.launches[self.launch], self.kits[self.launch]);
        let mut jvm = self
            .jvm
            .take()
            .map_or_else(|| Process::start(launch.runner(&QUICK_JIT, &[], &[&kit.classes()], kit.dir())?), Ok)?;
        let jar = self.jar.as_deref().map(|jar| jar.to_string_lossy()).unwrap_or_default();
        let (most_hits, driver) = (most_hits.to_string(), driver_class(tests[0].framework));
        let head = ["batch", &jar, &most_hits, &driver, &tests[0].host];
        let request = Vec::from_iter(head.into_iter().chain(tests.iter().flat_map(|test| test.fields())));
        let answer = jvm.ask(&request, Some(limit), deadline)?;
        self.jvm = is_fit(&answer).then_some(jvm);
        Ok(Batch::new(tests.len(), answer, limit))
    }
}

fn is_fit(answer: &Answer) -> bool {
    matches!(answer.end, End::Done) && !answer.lines.iter().any(|line| *line == ["unfit"])
}

impl Batch {
    fn new(tests: usize, Answer { lines, end }: Answer, limit: Duration) -> Self {
        let mut batch = Self { tests: vec![Tried::default(); tests], class: Tried::default(), death: None };
        let mut current = "";
        for line in &lines {
            let [_, whose, has_failed, nanos, classes, hits, next] = &line[..] else { continue };
            let tried = batch.of(whose);
            tried.has_failed |= has_failed == "true";
            tried.millis += nanos.parse::<f64>().unwrap_or_default() / 1e6;
            tried.classes += classes.parse::<u32>().unwrap_or_default();
            let numbers: Vec<u64> = hits.split(' ').flat_map(str::parse).collect();
            numbers.chunks_exact(2).for_each(|pair| *tried.hits.entry(pair[0] as u16).or_default() += pair[1]);
            batch.of(next).has_started = true;
            current = next;
        }
        batch.death = match end {
            End::Done => return batch,
            End::Late => {
                batch.of(current).millis += limit.as_secs_f64() * 1000.0;
                Some("it took too long".into())
            }
            End::Died(why) => Some(why),
        };
        batch.of(current).has_failed = true;
        batch
    }

    fn of(&mut self, place: &str) -> &mut Tried {
        place.parse().ok().and_then(|place: usize| self.tests.get_mut(place)).unwrap_or(&mut self.class)
    }
}
