//! What every engine reports to: its budget, and the count of its solutions.

use base::{Budget, Stopped};

use super::{Solution, SolutionCount};

/// Why an engine ended before it had seen every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Enough,
    GaveUp,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Halt {
        Halt::Stopped
    }
}

/// One engine's turn.
pub struct EngineRun<'a> {
    pub solutions: SolutionCount,
    /// Whether the first two are written out, or only counted.
    pub keeps_solutions: bool,
    pub(super) budget: &'a Budget<'a>,
    /// The steps that it may take without a solution, and what is left of them.
    max_idle_steps: u64,
    left: u64,
    /// Every solution, if they are wanted.
    pub(super) listed: Option<Vec<Solution>>,
}

impl<'a> EngineRun<'a> {
    pub fn new(limit: usize, max_idle_steps: u64, budget: &'a Budget<'a>) -> EngineRun<'a> {
        EngineRun {
            solutions: SolutionCount { limit, ..SolutionCount::default() },
            keeps_solutions: true,
            budget,
            max_idle_steps,
            left: max_idle_steps,
            listed: None,
        }
    }

    /// A search that may yet hand over stays on one thread. So does a search for any one solution,
    /// since which it finds must not depend on chance.
    pub(super) fn spare_threads(&self) -> usize {
        let may_share = self.max_idle_steps == u64::MAX && self.solutions.limit > 1;
        if may_share { self.budget.spare_threads() } else { 0 }
    }

    /// The steps since its last solution.
    pub(super) fn idle_steps(&self) -> u64 {
        self.max_idle_steps - self.left
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        self.left = self.left.checked_sub(steps).ok_or(Halt::GaveUp)?;
        Ok(self.budget.spend(steps)?)
    }

    #[inline]
    pub fn found(&mut self, solution: impl FnOnce() -> Solution) -> Result<(), Halt> {
        if let Some(listed) = &mut self.listed {
            listed.push(solution());
        } else if self.keeps_solutions
            && let Some(slot) = self.solutions.kept.get_mut(self.solutions.count)
        {
            *slot = Some(solution());
        }
        self.solutions.count += 1;
        self.left = self.max_idle_steps;
        if self.solutions.count < self.solutions.limit { Ok(()) } else { Err(Halt::Enough) }
    }

    /// What it has found, given how the engine ended. If that gave up, its `successor` has a turn.
    pub fn finish(
        self,
        end: Result<(), Halt>,
        successor: impl FnOnce() -> SolutionCount,
    ) -> SolutionCount {
        match end {
            Ok(()) | Err(Halt::Enough) => SolutionCount { is_finished: true, ..self.solutions },
            Err(Halt::Stopped) => self.solutions,
            Err(Halt::GaveUp) => {
                std::cmp::max_by_key(self.solutions, successor(), |it| (it.is_finished, it.count))
            }
        }
    }
}
