//! What a search may spend before it has to give up.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Steps between two looks at the clock. A step is some ten nanoseconds of work.
const POLL_INTERVAL: u64 = 8192;

/// A flag by which another thread stops a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel {
    own: Arc<AtomicBool>,
    other: Option<Arc<AtomicBool>>,
}

impl Cancel {
    pub(crate) fn cancel(&self) {
        self.own.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.own.load(Ordering::Relaxed)
            || self.other.as_ref().is_some_and(|it| it.load(Ordering::Relaxed))
    }

    /// A flag that is set when either of the two is.
    pub(crate) fn or(&self, other: &Cancel) -> Cancel {
        Cancel { own: self.own.clone(), other: Some(other.own.clone()) }
    }
}

/// The search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// A deadline, a cancel flag and a number of steps.
///
/// Optional work is bounded in steps, so that its result does not depend on the machine.
#[derive(Debug)]
pub(crate) struct Budget<'a> {
    cancel: Option<&'a Cancel>,
    deadline: Option<Instant>,
    limit: u64,
    spent: Cell<u64>,
    next_poll: Cell<u64>,
}

impl<'a> Budget<'a> {
    pub(crate) fn unlimited() -> Self {
        Budget {
            cancel: None,
            deadline: None,
            limit: u64::MAX,
            spent: Cell::new(0),
            next_poll: Cell::new(0),
        }
    }

    pub(crate) fn new(time: Duration, cancel: &'a Cancel) -> Self {
        let deadline = Instant::now().checked_add(time);
        Budget { cancel: Some(cancel), deadline, ..Budget::unlimited() }
    }

    #[inline]
    pub(crate) fn spend(&self, steps: u64) -> Result<(), Stopped> {
        let spent = self.spent.get() + steps;
        self.spent.set(spent);
        if spent < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    /// Whether anything is left.
    #[cold]
    pub(crate) fn poll(&self) -> Result<(), Stopped> {
        let spent = self.spent.get();
        if spent >= self.limit || self.is_interrupted() {
            self.next_poll.set(0);
            return Err(Stopped);
        }
        self.next_poll.set(self.limit.min(spent + POLL_INTERVAL));
        Ok(())
    }

    /// Whether the clock or the flag has ended the budget, whatever its steps.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Runs `work` on at most `steps` of this budget.
    pub(crate) fn within<T>(&self, steps: u64, work: impl FnOnce(&Budget<'a>) -> T) -> T {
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
}
