//! Chooses which digits of a solution are given.

use base::Budget;

use super::{Rater, Recipe};
use crate::logic::Band;
use crate::{Puzzle, Symmetry, advice};

/// The steps that one question to the solver may take. A given whose need is in doubt stays.
const STEPS_PER_QUESTION: u64 = 200_000;

/// A unique puzzle that is no harder than the band, unless it cannot have the givens asked for.
pub(super) fn choose(
    recipe: &Recipe,
    full: &Puzzle,
    rater: &Rater,
    rng: &mut fastrand::Rng,
) -> Option<Puzzle> {
    let (mut puzzle, mut cleared) = dig(full, recipe.symmetry, rng, rater.budget);
    if rater.rate(&puzzle).is_none() {
        // Too hard: find how many of the cleared cells the band can bear.
        let counts: Vec<usize> = (1..cleared.len()).collect();
        let is_bearable = |&count: &usize| rater.rate(&without(full, &cleared[..count])).is_some();
        cleared.truncate(counts.partition_point(is_bearable));
        puzzle = without(full, &cleared);
    }
    rater.in_band(&puzzle)?;
    let count = puzzle.given_cells().count();
    let mut missing = match recipe.givens {
        Some(givens) => givens.checked_sub(count)?,
        None => usual_givens(recipe, rater).saturating_sub(count),
    };
    // Put digits back, as long as they leave the puzzle in its band.
    rng.shuffle(&mut cleared);
    while missing > 0
        && let Some(orbit) = cleared.pop()
    {
        let rest = missing.checked_sub(orbit.len());
        if recipe.givens.is_some() && !rest.is_some_and(|rest| can_total(&cleared, rest)) {
            continue;
        }
        let fuller = puzzle.with(orbit.iter().map(|&cell| (cell, full.givens[cell])));
        if rater.in_band(&fuller).is_some() {
            (puzzle, missing) = (fuller, rest.unwrap_or(0));
        }
    }
    (missing == 0 || recipe.givens.is_none()).then_some(puzzle)
}

/// A solver judges a puzzle by its givens at a glance, so the easier bands have more than they need.
/// With a further rule it has no spare givens, since they could make that rule needless.
fn usual_givens(recipe: &Recipe, rater: &Rater) -> usize {
    let (most, fewest) = match rater.band {
        _ if !recipe.rules.constraints.is_empty() => return 0,
        Band::Easy => (0.52, 0.45),
        Band::Medium => (0.43, 0.39),
        _ => return 0,
    };
    (recipe.rules.geometry.cells().count() as f64 * (most + (fewest - most) * rater.level)) as usize
}

/// Whether some of the orbits have this many cells between them.
pub(super) fn can_total(orbits: &[Vec<usize>], cells: usize) -> bool {
    let mut is_reached = vec![false; cells + 1];
    is_reached[0] = true;
    for orbit in orbits {
        for total in (orbit.len()..=cells).rev() {
            is_reached[total] |= is_reached[total - orbit.len()];
        }
    }
    is_reached[cells]
}

/// Clears cells of a full grid in random order while it stays unique. Also gives the cleared
/// orbits.
pub(crate) fn dig(
    full: &Puzzle,
    symmetry: Symmetry,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> (Puzzle, Vec<Vec<usize>>) {
    let mut orbits = symmetry.orbits(full.geometry());
    rng.shuffle(&mut orbits);
    let spare = advice::spare_givens(full, &full.givens, orbits, STEPS_PER_QUESTION, budget);
    (without(full, &spare.items), spare.items)
}

fn without(full: &Puzzle, orbits: &[Vec<usize>]) -> Puzzle {
    full.without(orbits.iter().flatten().copied())
}
