//! What a search may spend before it has to give up.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Steps between two looks at the clock. A step is some ten nanoseconds of work.
const POLL_INTERVAL: u64 = 8192;

/// The piece of work that a search belongs to. Through it the host supplies the clock and the workers.
pub trait Task {
    /// Whether the result is no longer wanted. More urgent work may run before this returns.
    fn is_cancelled(&self) -> bool;

    /// The time on a clock that stands still while other work has this task's thread.
    fn now(&self) -> Duration;

    /// How many more threads a long search may ask for. It gets only those that have nothing to do.
    fn spare_threads(&self) -> usize;
}

/// A flag by which another thread stops a search. As a task it has the system's clock and cores.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Task for Cancel {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn now(&self) -> Duration {
        crate::clock::now()
    }

    fn spare_threads(&self) -> usize {
        rayon::current_num_threads() - 1
    }
}

/// Watches several budgets, and may limit the steps that they take between them.
#[derive(Debug)]
pub struct Meter {
    polls_left: Cell<u64>,
    is_limited: bool,
    interruptions: Cell<u64>,
}

impl Meter {
    pub fn new(steps: u64) -> Meter {
        Meter {
            polls_left: Cell::new(steps / POLL_INTERVAL),
            is_limited: steps < u64::MAX,
            interruptions: Cell::new(0),
        }
    }

    /// How often a budget has been cut short by its clock, its task or this meter.
    pub fn interruptions(&self) -> u64 {
        self.interruptions.get()
    }

    /// Takes one poll, if any is left.
    fn charge(&self) -> bool {
        let left = self.polls_left.get();
        self.polls_left.set(left.saturating_sub(1));
        left > 0
    }
}

/// The search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// A deadline, a cancel flag and a number of steps.
///
/// Optional work is bounded in steps, so that its result does not depend on the machine.
pub struct Budget<'a> {
    task: Option<&'a dyn Task>,
    meter: Option<&'a Meter>,
    deadline: Option<Duration>,
    limit: u64,
    spent: Cell<u64>,
    next_poll: Cell<u64>,
}

impl<'a> Budget<'a> {
    pub fn unlimited() -> Self {
        Budget {
            task: None,
            meter: None,
            deadline: None,
            limit: u64::MAX,
            spent: Cell::new(0),
            next_poll: Cell::new(0),
        }
    }

    pub fn new(time: Duration, task: &'a dyn Task) -> Self {
        let deadline = task.now().checked_add(time);
        Budget { task: Some(task), deadline, ..Budget::unlimited() }
    }

    pub fn metered(self, meter: Option<&'a Meter>) -> Self {
        Budget { meter, ..self }
    }

    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), Stopped> {
        let spent = self.spent.get() + steps;
        self.spent.set(spent);
        if spent < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    /// Whether anything is left.
    #[cold]
    pub fn poll(&self) -> Result<(), Stopped> {
        let spent = self.spent.get();
        if spent >= self.limit || self.is_interrupted() {
            self.next_poll.set(0);
            return Err(Stopped);
        }
        self.next_poll.set(self.limit.min(spent + POLL_INTERVAL));
        Ok(())
    }

    fn is_interrupted(&self) -> bool {
        let is_over = self.task.is_some_and(|task| {
            task.is_cancelled() || self.deadline.is_some_and(|deadline| task.now() >= deadline)
        });
        let Some(meter) = self.meter else { return is_over };
        let is_interrupted = is_over || !meter.charge();
        meter.interruptions.set(meter.interruptions() + u64::from(is_interrupted));
        is_interrupted
    }

    /// Work that is bounded in steps gets none, since its result must not depend on the machine.
    pub fn spare_threads(&self) -> usize {
        let is_unbounded = self.limit == u64::MAX && self.meter.is_none_or(|it| !it.is_limited);
        self.task.filter(|_| is_unbounded).map_or(0, Task::spare_threads)
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Runs `work` on at most `steps` of this budget.
    pub fn within<T>(&self, steps: u64, work: impl FnOnce(&Budget<'a>) -> T) -> T {
        let limit = steps.min(self.limit.saturating_sub(self.spent()));
        let until_poll = self.next_poll.get().saturating_sub(self.spent());
        let next_poll = Cell::new(until_poll.min(limit));
        let part = Budget { limit, spent: Cell::new(0), next_poll, ..*self };
        let result = work(&part);
        self.spent.set(self.spent() + part.spent());
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_runs_out_and_is_charged_to_the_whole() {
        let whole = Budget::unlimited();
        let taken = whole.within(100, |part| (0..).take_while(|_| part.spend(10).is_ok()).count());
        assert_eq!((taken, whole.spent(), whole.spend(1)), (9, 100, Ok(())));
    }

    #[test]
    fn a_part_never_outlasts_the_whole() {
        let spend_50 = |outer: &Budget| outer.within(1000, |inner| inner.spend(50));
        assert_eq!(Budget::unlimited().within(10, spend_50), Err(Stopped));
    }

    #[test]
    fn the_flag_and_the_clock_stop_it() {
        let cancel = Cancel::default();
        assert_eq!(Budget::new(Duration::ZERO, &cancel).spend(1), Err(Stopped));
        assert_eq!(Budget::new(Duration::MAX, &cancel).spend(1), Ok(()));
        cancel.cancel();
        assert_eq!(Budget::new(Duration::MAX, &cancel).spend(1), Err(Stopped));
    }

    #[test]
    fn a_meter_is_shared_and_tells_an_interruption_from_a_step_limit() {
        let meter = Meter::new(2 * POLL_INTERVAL);
        let budget = || Budget::unlimited().metered(Some(&meter));
        assert_eq!(budget().within(5, |part| part.spend(9)), Err(Stopped));
        assert_eq!(meter.interruptions(), 0);
        let spend = || (budget().spend(1), meter.interruptions());
        assert_eq!([spend(), spend(), spend()], [(Ok(()), 0), (Ok(()), 0), (Err(Stopped), 1)]);
    }
}
