//! Finding and counting solutions.
//!
//! The standard 9 by 9 grid has an engine of its own, which hands over to the solver when it has gone
//! too long without a solution. Every other grid goes straight to the solver.

mod estimate;
mod nine;
#[cfg(test)]
mod tests;

use base::{Budget, Stopped};
use solver::{EngineRun, Halt};
pub use solver::{PossibleValues as TrueCandidates, Solution, SolutionCount, Verdict};

pub use self::estimate::{Estimate, STEPS_FOR_ESTIMATE, estimate};
pub use self::nine::Width;
use super::{Digits, Puzzle, Rules};

const MAX_IDLE_STEPS: u64 = 400_000;

/// Where a search starts.
#[derive(Clone, Copy)]
enum Start<'a> {
    Givens(&'a Puzzle),
    Domains(&'a [Digits]),
}

impl Start<'_> {
    fn domains(self) -> Vec<Digits> {
        match self {
            Start::Givens(puzzle) => puzzle.domains(),
            Start::Domains(domains) => domains.to_vec(),
        }
    }
}

fn solutions(rules: &Rules, start: Start, limit: usize, budget: &Budget) -> SolutionCount {
    let by_solver = || solver::count(rules.network(), &start.domains(), limit, budget);
    if !rules.is_standard() {
        return by_solver();
    }
    let mut engine_run = EngineRun::new(limit, MAX_IDLE_STEPS, budget);
    let end = nine::run(start, &mut engine_run);
    engine_run.finish(end, by_solver)
}

/// Counts solutions up to `limit`, which is at least 1.
pub fn count(puzzle: &Puzzle, limit: usize, budget: &Budget) -> SolutionCount {
    solutions(&puzzle.rules, Start::Givens(puzzle), limit, budget)
}

pub fn verdict(puzzle: &Puzzle, budget: &Budget) -> Verdict {
    count(puzzle, 2, budget).verdict()
}

/// Whether it is proven to have one solution. That is not written out, which saves time.
pub fn is_unique(puzzle: &Puzzle, budget: &Budget) -> bool {
    let mut engine_run = EngineRun::new(2, MAX_IDLE_STEPS, budget);
    engine_run.keeps_solutions = false;
    match puzzle.rules.is_standard().then(|| nine::run(Start::Givens(puzzle), &mut engine_run)) {
        Some(Ok(())) => engine_run.solutions.count == 1,
        Some(Err(Halt::Enough | Halt::Stopped)) => false,
        Some(Err(Halt::GaveUp)) | None => verdict(puzzle, budget).unique().is_some(),
    }
}

/// A solution in which each cell holds one of its `domains`.
pub fn any(
    rules: &Rules,
    domains: &[Digits],
    budget: &Budget,
) -> Result<Option<Solution>, Stopped> {
    match solutions(rules, Start::Domains(domains), 1, budget) {
        SolutionCount { is_finished: true, kept: [solution, _], .. } => Ok(solution),
        _ => Err(Stopped),
    }
}

/// Counts on the standard grid with vectors of one width, if this processor has them.
pub fn count_with(width: Width, puzzle: &Puzzle, limit: usize) -> Option<usize> {
    let budget = Budget::unlimited();
    let mut engine_run = EngineRun::new(limit, u64::MAX, &budget);
    width.run(Start::Givens(puzzle), &mut engine_run).map(|_| engine_run.solutions.count)
}
