//! Runs a command on the core's own threads, while the calling thread reports its progress.

use super::progress::{Pacer, Screen};
use crate::model::{Error, Monitor, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// A JVM's threads may have far less than deeply nested input needs.
const STACK_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The stage, the work done in it, and its total (0 when unknown).
    Work(&'a str, u64, u64),
    /// For the console, at once.
    Line(&'a str),
}

/// It is called on the calling thread. `false` cancels.
pub type Progress<'a> = &'a mut dyn FnMut(Event) -> bool;

/// The threads end with the call, so that a JVM can unload the library.
pub(super) fn on_own_threads(
    monitor: &Monitor,
    screen: Screen,
    progress: Progress,
    work: impl FnOnce() -> Result<()> + Send,
) -> Result<()> {
    let bug = |what: &str| Error::failed(format!("mctm met an internal error ({what})"), "Please report it.");
    let mut outcome = Ok(());
    let threads =
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_scoped(rayon::ThreadBuilder::run, |pool| {
            let (running, finished) = mpsc::channel::<()>();
            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
                        let message = panic
                            .downcast_ref::<String>()
                            .map(String::as_str)
                            .or(panic.downcast_ref::<&str>().copied());
                        Err(bug(message.unwrap_or("a panic")))
                    });
                    drop(running);
                });
                let (mut is_running, mut pacer) = (true, Pacer::new(screen));
                while is_running {
                    is_running = finished.recv_timeout(PROGRESS_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout);
                    let (mut lines, state @ (stage, done, total)) = (monitor.take_lines(), monitor.progress());
                    if !lines.is_empty() {
                        pacer.put_off(Instant::now());
                    }
                    lines.extend(pacer.line(state, Instant::now()).filter(|_| is_running));
                    let work = is_running.then_some(Event::Work(stage, done, total));
                    for event in lines.iter().map(|line| Event::Line(line)).chain(work) {
                        if !progress(event) {
                            monitor.cancel();
                        }
                    }
                }
            });
        });
    threads.map_err(|error| bug(&error.to_string())).and(outcome)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ErrorKind;

    #[test]
    fn a_panic_on_any_thread_becomes_a_failure_to_plan() {
        let work = || rayon::join(|| Ok(()), || panic!("out of order")).0;
        let error = on_own_threads(&Monitor::default(), Screen::Log, &mut |_| true, work).unwrap_err();
        assert_eq!(error.kind, ErrorKind::Failed);
        assert!(error.cause.contains("out of order"));
    }

    #[test]
    fn the_listener_can_cancel() {
        let monitor = Monitor::default();
        let work = || std::iter::repeat_with(|| monitor.advance(1)).try_for_each(|step| step);
        assert_eq!(on_own_threads(&monitor, Screen::Log, &mut |_| false, work).unwrap_err().kind, ErrorKind::Cancelled);
    }
}
