//! Advice on the way that a person solves a puzzle: which clue would get them moving again, and
//! which clues they can do without.

mod additions;
mod places;
mod removals;
mod replacements;
mod stall;
mod targets;
#[cfg(test)]
mod tests;

use base::{Budget, Stopped};

pub use self::additions::{Addition, Brief};
pub use self::replacements::Replacement;
use super::{with_constraints, without_constraint};
use crate::fog::FoggedPuzzle;
use crate::logic::{Band, Board, Candidate, Reach, Uniqueness};
use crate::solve::{self, Solution, Verdict};
use crate::{Constraint, Drawing, Fog, Puzzle, Symbols};

const STEPS_PER_VERDICT: u64 = 100_000_000;

/// What a setter adds or takes out in one go.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    Constraint(Constraint),
    /// One given, or those that the symmetry ties together.
    Givens(Vec<Candidate>),
}

impl Clue {
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Clue::Constraint(constraint) => constraint.all_cells().collect(),
            Clue::Givens(givens) => givens.iter().map(|&(cell, _)| cell).collect(),
        }
    }

    fn added_to(&self, puzzle: &Puzzle) -> Puzzle {
        match self {
            Clue::Constraint(new) => {
                let all = puzzle.rules.constraints.iter().chain([new]);
                with_constraints(puzzle, all.cloned().collect())
            }
            Clue::Givens(givens) => puzzle.placing(givens),
        }
    }

    pub fn removed_from(&self, puzzle: &Puzzle) -> Puzzle {
        match self {
            Clue::Constraint(old) => without_constraint(puzzle, old),
            Clue::Givens(_) => puzzle.without(self.cells()),
        }
    }
}

/// Follows a person through versions of one puzzle. They all have its fog.
#[derive(Clone, Copy, Default)]
pub struct Rater<'a> {
    pub fog: Option<&'a Fog>,
    pub drawings: &'a [Drawing],
}

impl Rater<'_> {
    fn on_board<T>(self, puzzle: &Puzzle, budget: &Budget, work: impl FnOnce(Board) -> T) -> T {
        let symbols = Symbols::usual(puzzle.geometry().highest());
        if let Some(fog) = self.fog {
            let fogged = FoggedPuzzle::new(puzzle, fog.clone(), self.drawings);
            return work(Board::in_fog(&fogged, &symbols));
        }
        let is_unique = puzzle.rules.is_classic() && solve::is_unique(puzzle, budget);
        work(Board::new(puzzle, &symbols, Uniqueness::proven_if(is_unique)))
    }

    fn reach(self, puzzle: &Puzzle, band: Band, budget: &Budget) -> Result<Reach, Stopped> {
        self.on_board(puzzle, budget, |mut board| self.sweep(&mut board, puzzle, band, budget))
    }

    /// Forcing chains are too slow to try, so an extreme solver gets as far as an expert, and then
    /// finishes whatever can be finished.
    fn sweep(
        self,
        board: &mut Board,
        puzzle: &Puzzle,
        band: Band,
        budget: &Budget,
    ) -> Result<Reach, Stopped> {
        let mut reach = board.sweep(band.min(Band::Expert), budget)?;
        if band == Band::Extreme && !reach.is_solved {
            reach.is_solved = self.finish(puzzle, budget).is_ok_and(|it| it.is_some());
        }
        Ok(reach)
    }

    /// The solution, if it is the only one and takes no guess at what is in the fog.
    fn finish(self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Solution>, Stopped> {
        let solution = match verdict(puzzle, budget) {
            Verdict::Unique(solution) => solution,
            Verdict::Multiple(..) | Verdict::Unsolvable => return Ok(None),
            Verdict::Undecided => return Err(Stopped),
        };
        let Some(fog) = self.fog else { return Ok(Some(solution)) };
        let guess =
            FoggedPuzzle::new(puzzle, fog.clone(), self.drawings).first_guess(&solution, budget);
        budget.poll().map(|()| guess.is_none().then_some(solution))
    }

    /// The band of a puzzle with one solution, exactly as its code lens and its checks have it.
    pub fn rating(self, puzzle: &Puzzle, budget: &Budget) -> Option<Band> {
        self.on_board(puzzle, budget, |board| board.rate(budget).band())
    }
}

fn verdict(puzzle: &Puzzle, budget: &Budget) -> Verdict {
    budget.within(STEPS_PER_VERDICT, |budget| solve::verdict(puzzle, budget))
}
