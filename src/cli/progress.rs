//! A progress bar that shows only at a terminal, and only once a run has proved long.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};

const LONG_RUN: Duration = Duration::from_millis(400);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        Self { bar, started: Instant::now() }
    }

    /// Counts some work as done, and takes the bar down while `report` prints its results.
    pub fn advance(&self, done: usize, report: impl FnOnce()) {
        self.bar.suspend(report);
        self.bar.inc(done as u64);
        let has_more = self.bar.length() > Some(self.bar.position());
        if has_more && self.bar.is_hidden() && self.started.elapsed() > LONG_RUN && io::stderr().is_terminal() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.tick();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
