//! The questions that a setter asks of the solver.

mod ambiguity;
mod contradiction;
mod path;

use base::{Budget, Stopped};

pub use self::ambiguity::{
    HiddenAmbiguity, Target, differing_variables, variables_to_give, ways_to_unique,
};
pub use self::contradiction::{Contradiction, Repair, repairs};
pub use self::path::{Addition, Brief, Clue, Rater, Replacement};
use super::{Constraint, Digit, Digits, EMPTY, Findings, Puzzle, solve};

/// The same givens under other constraints, which must be valid.
pub fn with_constraints(puzzle: &Puzzle, constraints: Vec<Constraint>) -> Puzzle {
    Puzzle { rules: puzzle.rules.with_constraints(constraints), ..puzzle.clone() }
}

/// Of two equal constraints, one stays.
pub fn without_constraint(puzzle: &Puzzle, old: &Constraint) -> Puzzle {
    let mut all = puzzle.rules.constraints.clone();
    all.iter().rposition(|it| it == old).map(|index| all.remove(index));
    with_constraints(puzzle, all)
}

/// The digits that `cell` has in some solution. Unlike [`solve::TrueCandidates`], it settles no
/// other cell, and can use every engine.
pub fn true_candidates(puzzle: &Puzzle, cell: usize, budget: &Budget) -> Result<Digits, Stopped> {
    let mut domains = puzzle.domains();
    let mut found = Digits::NONE;
    while let Some(solution) = solve::any(&puzzle.rules, &domains, budget)? {
        found |= Digits::only(solution[cell]);
        domains[cell] -= found;
    }
    Ok(found)
}

/// Whether a puzzle with just this solution would have others without the givens in `cells`.
pub fn are_needed(
    puzzle: &Puzzle,
    solution: &[Digit],
    cells: &[usize],
    budget: &Budget,
) -> Result<bool, Stopped> {
    let mut domains = puzzle.without(cells.iter().copied()).domains();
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
/// groups. Each question gets so many `steps`.
pub fn spare_givens(
    puzzle: &Puzzle,
    solution: &[Digit],
    groups: Vec<Vec<usize>>,
    steps: u64,
    budget: &Budget,
) -> Findings<Vec<usize>> {
    let mut rest = puzzle.clone();
    let mut spare = Findings { items: Vec::new(), is_complete: true };
    for mut group in groups {
        group.retain(|&cell| puzzle.is_given(cell));
        if group.is_empty() {
            continue;
        }
        match budget.within(steps, |budget| are_needed(&rest, solution, &group, budget)) {
            Ok(true) => {}
            Ok(false) => {
                group.iter().for_each(|&cell| rest.givens[cell] = EMPTY);
                spare.items.push(group);
            }
            Err(Stopped) => spare.is_complete = false,
        }
    }
    spare
}
