//! The questions that a setter asks of the solver.

mod ambiguity;
mod contradiction;

pub(crate) use self::ambiguity::{differing_cells, ways_to_unique};
pub(crate) use self::contradiction::{Contradiction, Repair, repairs};
use super::{Digit, Digits, Puzzle, solve};
use crate::base::{Budget, Stopped};

/// The digits that `cell` has in some solution.
pub(crate) fn true_candidates(
    puzzle: &Puzzle,
    cell: usize,
    budget: &Budget,
) -> Result<Digits, Stopped> {
    let (mut domains, mut found) = (puzzle.domains(), Digits::NONE);
    while let Some(solution) = solve::any(&puzzle.rules, &domains, budget)? {
        found |= Digits::only(solution[cell]);
        domains[cell] -= found;
    }
    Ok(found)
}

/// Whether a puzzle with just this solution would have others without the givens in `cells`.
pub(crate) fn are_needed(
    puzzle: &Puzzle,
    solution: &[Digit],
    cells: &[usize],
    budget: &Budget,
) -> Result<bool, Stopped> {
    let mut domains = puzzle.with(cells.iter().map(|&cell| (cell, 0))).domains();
    for &cell in cells {
        domains[cell] -= Digits::only(solution[cell]);
        if solve::any(&puzzle.rules, &domains, budget)?.is_some() {
            return Ok(true);
        }
        domains[cell] = Digits::only(solution[cell]);
    }
    Ok(false)
}

/// Clears each group of givens in turn if the puzzle stays unique without it. Gives the cleared
/// groups, and whether every question was answered within its `steps`.
pub(crate) fn spare_givens(
    puzzle: &Puzzle,
    solution: &[Digit],
    mut groups: Vec<Vec<usize>>,
    steps: u64,
    budget: &Budget,
) -> (Vec<Vec<usize>>, bool) {
    let (mut puzzle, mut is_sure) = (puzzle.clone(), true);
    groups.iter_mut().for_each(|group| group.retain(|&cell| puzzle.givens[cell] != 0));
    groups.retain(|group| {
        let needed = budget.within(steps, |budget| are_needed(&puzzle, solution, group, budget));
        is_sure &= needed.is_ok();
        if needed == Ok(false) {
            group.iter().for_each(|&cell| puzzle.givens[cell] = 0);
        }
        needed == Ok(false) && !group.is_empty()
    });
    (groups, is_sure)
}
