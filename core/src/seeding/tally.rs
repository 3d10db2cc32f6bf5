//! Stores each finished fault, and tells the user how far the work has come.

use super::plans::Change;
use super::sites::Site;
use super::workers::locked;
use crate::calibration::{Calibration, Finding, SeededFault, Stamp};
use crate::jvm::Deadline;
use crate::model::{Result, TestId, counted, timed};
use crate::runs::now;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// More would hardly sharpen the answer.
const MOST_CAUGHT: usize = 400;
/// Sooner than a plugin would print the bare stage.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(4);

/// What one run of `calibrate` has done.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Session {
    pub(crate) caught: usize,
    pub(crate) end: End,
    /// The tests that have failed with no fault.
    pub(crate) unreliable: Vec<TestId>,
    /// How many have not run.
    pub(crate) absent: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum End {
    /// No fault is left to try.
    #[default]
    Exhausted,
    Enough,
    Timeout,
    Cancelled,
}

pub(super) struct Tally<'a> {
    state_dir: &'a Path,
    stamp: Stamp,
    pub(super) strategy: String,
    deadline: Deadline<'a>,
    counts: Mutex<Counts>,
}

struct Counts {
    caught: usize,
    /// The faults that were caught, and the gaps.
    settled: FxHashSet<usize>,
    started: Instant,
    shown: Instant,
}

impl<'a> Tally<'a> {
    pub(super) fn new(state_dir: &'a Path, stamp: Stamp, strategy: String, deadline: Deadline<'a>) -> Self {
        let counts = Mutex::new(Counts {
            caught: 0,
            settled: FxHashSet::default(),
            started: Instant::now(),
            shown: Instant::now(),
        });
        Self { state_dir, stamp, strategy, deadline, counts }
    }

    pub(super) fn add(&self, fault: usize, site: &Site, change: &Change, finding: Finding) -> Result<ControlFlow<()>> {
        let (mut counts, monitor) = (locked(&self.counts), self.deadline.monitor);
        counts.caught += usize::from(matches!(finding, Finding::Caught(_)));
        counts.settled.extend((!matches!(finding, Finding::LeftOut)).then_some(fault));
        let fault = SeededFault {
            id: site.id.clone(),
            stamp: Stamp { time: now(), ..self.stamp.clone() },
            method: format!("{}#{}", site.line.class, site.line.key),
            place: format!("{}:{}", site.path, site.mutation.line),
            what: site.mutation.operator.describe(),
            commit: if let Change::Commit(origin) = change { Some(origin.commit.to_string()) } else { None },
            strategy: self.strategy.clone(),
            finding,
        };
        Calibration { faults: vec![fault], suites: Vec::new() }.store(self.state_dir, monitor)?;
        // Ever less often, or ten minutes would fill a log.
        if counts.shown.elapsed() >= PROGRESS_INTERVAL.max(counts.started.elapsed() / 4) {
            counts.shown = Instant::now();
            let left =
                self.deadline.until.map(|until| until.saturating_duration_since(counts.shown).as_millis() as f64);
            let left = left.map(|millis| format!(" At most {} to go.", timed(millis))).unwrap_or_default();
            let (caught, gaps) = (counted(counts.caught, "seeded fault"), counts.settled.len() - counts.caught);
            monitor.say(format!("mctm: the tests have caught {caught} so far, and not caught {gaps}.{left}"));
        }
        Ok(if counts.caught < MOST_CAUGHT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    pub(super) fn caught(&self) -> usize {
        locked(&self.counts).caught
    }

    pub(super) fn has_settled(&self, fault: usize) -> bool {
        locked(&self.counts).settled.contains(&fault)
    }

    pub(super) fn session(&self, is_done: bool) -> Session {
        let end = match () {
            () if is_done => End::Exhausted,
            () if self.caught() >= MOST_CAUGHT => End::Enough,
            () if self.deadline.monitor.advance(0).is_err() => End::Cancelled,
            () => End::Timeout,
        };
        Session { caught: self.caught(), end, ..Session::default() }
    }
}
