//! Making new puzzles.

use std::sync::Arc;

use super::advice;
use super::logic::{Band, Board, Rating};
use super::solve::{self, Solution};
use super::{Digit, Puzzle, Rules, Symbols, Symmetry};
use crate::base::{Budget, Stopped};

/// The steps that one question to the solver may take. A given whose need is in doubt stays.
const STEPS_PER_QUESTION: u64 = 200_000;
const STEPS_PER_GRID: u64 = 20 * STEPS_PER_QUESTION;
const MAX_ATTEMPTS: usize = 2000;

/// A random solution of classic rules.
pub(crate) fn solved_grid(
    rules: &Arc<Rules>,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Solution, Stopped> {
    loop {
        budget.poll()?;
        let seed = scattered_givens(rules, rng).domains();
        let solved = budget.within(STEPS_PER_GRID, |budget| solve::any(rules, &seed, budget));
        if let Ok(Some(solution)) = solved {
            // The solver favours low digits.
            let mut names: Vec<Digit> = (1..=rules.size as Digit).collect();
            rng.shuffle(&mut names);
            return Ok(solution.iter().map(|&digit| names[usize::from(digit) - 1]).collect());
        }
    }
}

/// Random digits in up to a fifth of the cells. None repeats, but they may have no solution.
fn scattered_givens(rules: &Arc<Rules>, rng: &mut fastrand::Rng) -> Puzzle {
    let mut puzzle = Puzzle::new(rules.clone(), vec![0; rules.cell_count()]);
    for _ in 0..rules.cell_count() / 5 {
        let cell = rng.usize(..rules.cell_count());
        let candidates: Vec<Digit> = puzzle.candidates(cell).iter().collect();
        puzzle.givens[cell] = rng.choice(candidates).unwrap_or(0);
    }
    puzzle
}

/// Clears cells of a full grid in random order while it stays unique. Also gives the cleared
/// orbits.
pub(crate) fn dig(
    full: &Puzzle,
    symmetry: Symmetry,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> (Puzzle, Vec<Vec<usize>>) {
    let mut orbits = symmetry.orbits(full.size());
    rng.shuffle(&mut orbits);
    let (cleared, _) = advice::spare_givens(full, &full.givens, orbits, STEPS_PER_QUESTION, budget);
    (without(full, &cleared), cleared)
}

fn without(full: &Puzzle, orbits: &[Vec<usize>]) -> Puzzle {
    full.with(orbits.iter().flatten().map(|&cell| (cell, 0)))
}

#[derive(Debug)]
pub(crate) struct Generated {
    pub(crate) puzzle: Puzzle,
    pub(crate) rating: Rating,
}

/// A unique puzzle in the band, if one turns up within the budget and a fixed number of attempts.
pub(crate) fn puzzle(
    rules: &Arc<Rules>,
    band: Band,
    symmetry: Symmetry,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Option<Generated> {
    let symbols = Symbols::usual(rules.size);
    let rate = |puzzle: &Puzzle| {
        let explanation = Board::new(puzzle, &symbols, true).explain(band.highest(), budget);
        explanation.difficulty?.rating
    };
    for _ in 0..MAX_ATTEMPTS {
        let full = Puzzle::new(rules.clone(), solved_grid(rules, rng, budget).ok()?);
        let (mut puzzle, cleared) = dig(&full, symmetry, rng, budget);
        let mut rating = rate(&puzzle);
        if rating.is_none() {
            // Too hard: find how many of the cleared cells the band can bear.
            let counts: Vec<usize> = (1..cleared.len()).collect();
            let is_bearable = |&count: &usize| rate(&without(&full, &cleared[..count])).is_some();
            puzzle = without(&full, &cleared[..counts.partition_point(is_bearable)]);
            rating = rate(&puzzle);
        }
        // What a search makes of a clock that ran out would not repeat with the seed.
        budget.poll().ok()?;
        if let Some(rating) = rating
            && rating.band() == band
        {
            return Some(Generated { puzzle, rating });
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::BoxShape;

    #[test]
    fn a_new_puzzle_is_unique_symmetric_and_in_its_band() {
        let mut rng = fastrand::Rng::with_seed(10);
        let budget = Budget::unlimited();
        let rules = Rules::classic(9, BoxShape::usual(9));
        for ((_, band), (_, symmetry)) in Band::NAMES.into_iter().zip(Symmetry::NAMES) {
            let made = puzzle(&rules, band, symmetry, &mut rng, &budget).unwrap().puzzle;
            let explanation =
                Board::new(&made, &Symbols::usual(9), true).explain(Rating::HIGHEST, &budget);
            assert_eq!(solve::verdict(&made, &budget).name(), "unique");
            assert_eq!(explanation.difficulty.unwrap().band, band);
            let mut images = made.given_cells().flat_map(|cell| symmetry.orbit(cell, 9));
            assert!(images.all(|cell| made.givens[cell] != 0));
        }
    }

    #[test]
    fn a_band_that_a_size_does_not_have_gives_nothing() {
        let rules = Rules::classic(4, BoxShape::usual(4));
        let mut rng = fastrand::Rng::with_seed(1);
        let made = puzzle(&rules, Band::Extreme, Symmetry::None, &mut rng, &Budget::unlimited());
        assert!(made.is_none());
    }
}
