//! When a slow step is worth a line.

use std::time::{Duration, Instant};

const SLOW: Duration = Duration::from_secs(2);
const REPEAT: Duration = Duration::from_secs(5);

/// Where a front end shows what is going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Screen {
    /// It draws a bar, and needs no lines.
    Bar,
    /// Somebody watches the lines come.
    Console,
    /// Nobody does, so one line for each step is enough.
    Log,
}

pub(super) struct Pacer {
    screen: Screen,
    stage: &'static str,
    /// When the next line is due, if one is.
    due: Option<Instant>,
}

impl Pacer {
    pub(super) fn new(screen: Screen) -> Self {
        Self { screen, stage: "", due: None }
    }

    /// A step that says something by itself shows that it is alive.
    pub(super) fn put_off(&mut self, now: Instant) {
        self.due = self.due.map(|_| now + REPEAT);
    }

    pub(super) fn line(&mut self, (stage, done, total): (&'static str, u64, u64), now: Instant) -> Option<String> {
        if stage != self.stage {
            (self.stage, self.due) = (stage, (self.screen != Screen::Bar).then_some(now + SLOW));
        }
        self.due.filter(|due| now >= *due)?;
        self.due = (self.screen == Screen::Console).then_some(now + REPEAT);
        Some(if total > 0 { format!("mctm: {stage} ({done} of {total})") } else { format!("mctm: {stage}") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A step of one second, then one of eleven, then one of three.
    fn lines(screen: Screen) -> Vec<String> {
        let (mut pacer, start) = (Pacer::new(screen), Instant::now());
        let work = |second| match second {
            0 => ("listing", 0, 0),
            1..12 => ("mining", second, 12),
            _ => ("linking", 0, 0),
        };
        (0..15).filter_map(|second| pacer.line(work(second), start + Duration::from_secs(second))).collect()
    }

    #[test]
    fn a_log_gets_one_line_for_each_slow_step_and_a_console_gets_more() {
        assert_eq!(lines(Screen::Log), ["mctm: mining (3 of 12)", "mctm: linking"]);
        assert_eq!(lines(Screen::Console), ["mctm: mining (3 of 12)", "mctm: mining (8 of 12)", "mctm: linking"]);
        assert_eq!(lines(Screen::Bar), [""; 0]);
    }
}
