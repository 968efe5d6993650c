//! A bar that appears on a terminal once the work has proved long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(700);

pub(super) struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub(super) fn new() -> Progress {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
        Progress { bar: bar.with_style(style), started: Instant::now() }
    }

    pub(super) fn add_work(&self, amount: usize) {
        self.bar.inc_length(amount as u64);
    }

    /// One more of so many things is done.
    pub(super) fn step_of(&self, total: usize) {
        self.bar.set_length(total as u64);
        self.advance(1);
        if self.bar.position() >= total as u64 {
            self.bar.set_position(0);
        }
    }

    pub(super) fn advance(&self, amount: usize) {
        if self.started.elapsed() > DELAY && self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(amount as u64);
    }

    /// Takes the bar off the terminal while `print` writes to it.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
