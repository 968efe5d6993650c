//! One search on several threads. Whoever runs out of work is handed an open branch by another, so
//! each solution is still found exactly once.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use base::{Budget, Cancel, Task};

use super::depth_first::{Branch, Search};
use super::{EngineRun, Halt, Pause, Solution};

/// A thread that waits for work looks at its budget this often.
const NAP: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Team {
    work: Mutex<Work>,
    has_news: Condvar,
    /// How many more threads are waiting than there are branches for them.
    hungry: AtomicUsize,
    count: AtomicUsize,
    /// Set as soon as any thread leaves.
    is_over: Cancel,
}

#[derive(Default)]
struct Work {
    branches: Vec<Branch>,
    /// The branches that are waiting or being searched. With none, every solution has been seen.
    unfinished: usize,
    waiting: usize,
    /// Those that the helpers have kept.
    solutions: Vec<Solution>,
}

/// Carries on with a search, helped by up to so many more threads.
pub(super) fn finish(
    mut search: Search,
    helpers: usize,
    engine_run: &mut EngineRun,
    pause: Pause,
) -> Result<(), Halt> {
    let limit = engine_run.solutions.limit;
    let team = &Team { count: engine_run.solutions.count.into(), ..Team::default() };
    team.work().unfinished = 1;
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            let mut search = search.clone();
            scope.spawn(move |_| {
                let budget = Budget::new(Duration::MAX, &team.is_over);
                let mut own = EngineRun::new(limit, u64::MAX, &budget);
                team.take_part(|| team.take_branches(&mut search, &mut own, &mut |_| Ok(())));
                team.work().solutions.extend(own.solutions.kept.into_iter().flatten());
            });
        }
        team.take_part(|| {
            team.explore(&mut search, engine_run, pause)?;
            team.take_branches(&mut search, engine_run, pause)
        });
    });
    let (mut work, solutions) = (team.work(), &mut engine_run.solutions);
    solutions.count = limit.min(team.count.load(Ordering::Relaxed));
    for slot in solutions.kept.iter_mut().filter(|slot| slot.is_none()) {
        *slot = work.solutions.pop();
    }
    match work.unfinished {
        _ if solutions.count == limit => Err(Halt::Enough),
        0 => Ok(()),
        _ => Err(Halt::Stopped),
    }
}

/// Ends the search for all, even if its thread panics.
struct Leave<'a>(&'a Team);

impl Drop for Leave<'_> {
    fn drop(&mut self) {
        self.0.is_over.cancel();
        self.0.has_news.notify_all();
    }
}

impl Team {
    fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Why it ends can be told from the team's state.
    fn take_part(&self, work: impl FnOnce() -> Result<(), Halt>) {
        let _leave = Leave(self);
        let _ = work();
    }

    /// Searches what others give away, until the search is over.
    fn take_branches(
        &self,
        search: &mut Search,
        engine_run: &mut EngineRun,
        pause: Pause,
    ) -> Result<(), Halt> {
        loop {
            if search.take_over(&self.next_branch(engine_run.budget)?, engine_run)? {
                self.explore(search, engine_run, pause)?;
            } else {
                self.work().unfinished -= 1;
            }
        }
    }

    /// Searches one branch to its end, apart from what it hands to others.
    fn explore(
        &self,
        search: &mut Search,
        engine_run: &mut EngineRun,
        pause: Pause,
    ) -> Result<(), Halt> {
        loop {
            let known = engine_run.solutions.count;
            let has_more = search.advance(engine_run);
            if engine_run.solutions.count > known
                && self.count.fetch_add(1, Ordering::Relaxed) + 1 >= engine_run.solutions.limit
            {
                return Err(Halt::Enough);
            }
            if !has_more? {
                self.work().unfinished -= 1;
                return Ok(());
            }
            if self.is_over.is_cancelled() {
                return Err(Halt::Stopped);
            }
            if self.hungry.load(Ordering::Relaxed) > 0
                && let Some(branch) = search.give_away()
            {
                let mut work = self.work();
                work.branches.push(branch);
                work.unfinished += 1;
                self.count_hungry(&work);
                self.has_news.notify_one();
            }
            pause(engine_run)?;
        }
    }

    fn next_branch(&self, budget: &Budget) -> Result<Branch, Halt> {
        self.work().waiting += 1;
        loop {
            // The lock is not held meanwhile, since a poll may run other work.
            budget.poll()?;
            let mut work = self.work();
            if work.unfinished == 0 || self.is_over.is_cancelled() {
                return Err(Halt::Stopped);
            }
            if let Some(branch) = work.branches.pop() {
                work.waiting -= 1;
                self.count_hungry(&work);
                return Ok(branch);
            }
            self.count_hungry(&work);
            drop(self.has_news.wait_timeout(work, NAP));
        }
    }

    fn count_hungry(&self, work: &Work) {
        self.hungry.store(work.waiting.saturating_sub(work.branches.len()), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::latin_square;
    use crate::{Network, Problem, Requirement, SolutionCount};

    fn in_team(problem: &Problem, limit: usize, budget: &Budget) -> (Option<Halt>, SolutionCount) {
        let (network, mut engine_run) =
            (Network::new(problem), EngineRun::new(limit, u64::MAX, budget));
        let search = Search::start(&network, problem.domains.clone(), &mut engine_run);
        let halt = finish(search.unwrap().unwrap(), 3, &mut engine_run, &mut |_| Ok(()));
        (halt.err(), engine_run.solutions)
    }

    #[test]
    fn a_team_finds_each_solution_once() {
        // There are 576 Latin squares of order 4, and 5280 ways to begin one of order 5 with two
        // rows.
        for (problem, all) in
            [(latin_square(4), 576), (Problem { counted: 10, ..latin_square(5) }, 5280)]
        {
            for limit in [2, all / 2, all, all + 1] {
                let (halt, found) = in_team(&problem, limit, &Budget::unlimited());
                let expected = (limit <= all).then_some(Halt::Enough);
                assert_eq!((halt, found.count), (expected, limit.min(all)));
                let [first, second] = found.kept.map(Option::unwrap);
                assert_ne!(first, second);
                let groups = problem.differences.groups.iter().cloned().map(Requirement::Distinct);
                assert!(groups.into_iter().all(|it| it.holds(&first) && it.holds(&second)));
            }
        }
    }

    #[test]
    fn a_team_that_is_stopped_claims_no_result() {
        let (halt, _) =
            Budget::unlimited().within(100_000, |it| in_team(&latin_square(9), usize::MAX, it));
        assert_eq!(halt, Some(Halt::Stopped));
    }
}
