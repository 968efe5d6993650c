//! What a host gives to each question: settings, a task, a cache, and the effort that may be made.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use base::{Budget, Meter, Task, fingerprint};

use crate::cache::Cache;
use crate::settings::Settings;

/// As long as a person will wait with the mouse held still.
const BRIEF: Duration = Duration::from_millis(250);
/// What a search gets once a deadline has passed. It is enough for most puzzles.
const GRACE: Duration = Duration::from_millis(3);
/// About a hundredth of a second. Being steps, they give the same answer on any machine.
const GLANCE_STEPS: u64 = 2_000_000;

#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub settings: &'a Settings,
    /// The only source of the time and of threads.
    pub task: &'a dyn Task,
    /// A batch that sees each puzzle once has no use for one.
    pub(crate) cache: Option<&'a Cache>,
    pub(crate) effort: Effort,
    /// Where the author is typing. There, what is unfinished is not yet wrong.
    pub(super) cursor: Option<usize>,
    meter: Option<&'a Meter>,
    /// When all searches are to have ended, by the task's clock.
    deadline: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Each search gets at most this long.
    Within(Duration),
    /// Each search may run to the time limit.
    Full,
}

impl<'a> Env<'a> {
    /// Makes a full effort, and has no cache.
    pub fn new(settings: &'a Settings, task: &'a dyn Task) -> Env<'a> {
        Env {
            settings,
            task,
            cache: None,
            effort: Effort::Full,
            cursor: None,
            meter: None,
            deadline: None,
        }
    }

    pub fn with_cache(self, cache: &'a Cache) -> Env<'a> {
        Env { cache: Some(cache), ..self }
    }

    pub fn with_cursor(self, cursor: Option<usize>) -> Env<'a> {
        Env { cursor, ..self }
    }

    /// Takes the text as finished. Whatever rewrites or publishes a puzzle must do so.
    pub fn at_rest(self) -> Env<'a> {
        self.with_cursor(None)
    }

    pub(super) fn with_settings(self, settings: &'a Settings) -> Env<'a> {
        Env { settings, ..self }
    }

    pub(crate) fn within(self, time: Duration) -> Env<'a> {
        Env { effort: Effort::Within(self.time().min(time)), ..self }
    }

    pub(super) fn at_least(self, time: Duration) -> Env<'a> {
        if self.time() < time { Env { effort: Effort::Within(time), ..self } } else { self }
    }

    /// All searches together get this much time from now, unless they already had less.
    pub fn ending_after(self, time: Duration) -> Env<'a> {
        let deadlines = self.deadline.into_iter().chain(self.task.now().checked_add(time));
        Env { deadline: deadlines.min(), ..self }
    }

    pub(crate) fn brief(self) -> Env<'a> {
        self.within(BRIEF)
    }

    /// The time for one search.
    fn time(&self) -> Duration {
        match self.effort {
            Effort::Within(time) => time,
            Effort::Full => self.settings.time_limit,
        }
    }

    pub fn budget(&self) -> Budget<'a> {
        let left = |end: Duration| end.saturating_sub(self.task.now()).max(GRACE);
        let time = self.time().min(self.deadline.map_or(Duration::MAX, left));
        Budget::new(time, self.task).metered(self.meter)
    }

    /// Runs `work`, and says whether any of its searches was cut short.
    pub fn watch<T>(self, work: impl FnOnce(Env) -> T) -> (T, bool) {
        let own = Meter::new(u64::MAX);
        let meter = self.meter.unwrap_or(&own);
        let earlier = meter.interruptions();
        (work(Env { meter: Some(meter), ..self }), meter.interruptions() > earlier)
    }

    /// Like [`Env::watch`], but all the searches together get only a moment.
    pub fn glance<T>(self, work: impl FnOnce(Env) -> T) -> (T, bool) {
        let meter = Meter::new(GLANCE_STEPS);
        Env { meter: Some(&meter), ..self.within(Duration::MAX) }.watch(work)
    }

    /// What [`Env::keep`] was last given for this key and type, if it is still there.
    pub(super) fn recall<T: Send + Sync + 'static>(&self, key: u128) -> Option<Arc<T>> {
        self.cache?.get(key)
    }

    pub(super) fn keep<T: Send + Sync + 'static>(&self, key: u128, value: T, bytes: usize) {
        if let Some(cache) = self.cache {
            cache.insert(key, Arc::new(value), bytes);
        }
    }

    /// The remembered value for `key`, or else that of `compute`. A value that was cut short is
    /// remembered only if it had the whole time limit, and only for that limit.
    pub(super) fn remember<T: Send + Sync + 'static>(
        &self,
        key: u128,
        bytes: impl FnOnce(&T) -> usize,
        compute: impl FnOnce(&Budget) -> T,
    ) -> Arc<T> {
        let Some(cache) = self.cache else { return Arc::new(compute(&self.budget())) };
        let timed_out_key = || fingerprint(|hasher| (key, self.settings.time_limit).hash(hasher));
        if let Some(known) = cache.get(key).or_else(|| cache.get(timed_out_key())) {
            return known;
        }
        let (value, was_cut_short) = self.watch(|env| Arc::new(compute(&env.budget())));
        if !was_cut_short {
            cache.insert(key, value.clone(), bytes(&value));
        } else if self.effort == Effort::Full && !self.task.is_cancelled() {
            cache.insert(timed_out_key(), value.clone(), bytes(&value));
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::StepClock;

    #[test]
    fn searches_share_a_deadline_that_no_time_limit_raises() {
        let (clock, second) = (StepClock::new(), Duration::from_secs(1));
        let settings = Settings { time_limit: Duration::MAX, ..Settings::default() };
        let env = Env::new(&settings, &clock).ending_after(3 * second).ending_after(Duration::MAX);
        let has_lasted = |time: Duration| {
            let budget = env.budget();
            clock.advance(time);
            budget.poll().is_ok()
        };
        assert_eq!(
            [2 * second, 2 * second, GRACE / 2, GRACE].map(has_lasted),
            [true, false, true, false]
        );
    }
}
