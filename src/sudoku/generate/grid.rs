//! Random solutions.

use std::sync::Arc;

use base::{Budget, Stopped};

use crate::solve::{self, Solution};
use crate::{Digit, Digits, EMPTY, Puzzle, Rules};

const STEPS_PER_GRID: u64 = 4_000_000;

/// A random solution. Rules that have none count as a search that was stopped.
pub(crate) fn solved_grid(
    rules: &Arc<Rules>,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Solution, Stopped> {
    match rules.is_classic() {
        true => classic(rules, rng, budget),
        false => random_solution(rules, &rules.domains(), rng, budget),
    }
}

/// Scattered digits seldom suit a variant, so they are added one at a time while it has a solution.
pub(crate) fn random_solution(
    rules: &Rules,
    within: &[Digits],
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Solution, Stopped> {
    let mut domains = within.to_vec();
    let mut solution = solve::any(rules, &domains, budget)?.ok_or(Stopped)?;
    let cells = Vec::from_iter(rules.geometry.cells());
    for _ in 0..cells.len() / 3 {
        let cell = cells[rng.usize(..cells.len())];
        let digit = rng.u8(1..=rules.geometry.highest() as Digit);
        if within[cell].contains(digit) {
            domains[cell] = Digits::only(digit);
            let other = budget.within(STEPS_PER_GRID / 20, |it| solve::any(rules, &domains, it));
            solution = other.ok().flatten().unwrap_or(solution);
            domains[cell] = Digits::only(solution[cell]);
        }
    }
    Ok(solution)
}

fn classic(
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
            let mut names: Vec<Digit> = (1..=rules.geometry.highest() as Digit).collect();
            rng.shuffle(&mut names);
            return Ok(solution.iter().map(|&digit| names[usize::from(digit) - 1]).collect());
        }
    }
}

/// Random digits in up to a fifth of the cells. None repeats, but they may have no solution.
fn scattered_givens(rules: &Arc<Rules>, rng: &mut fastrand::Rng) -> Puzzle {
    let mut puzzle = Puzzle::blank(rules.clone());
    for _ in 0..rules.cell_count() / 5 {
        let cell = rng.usize(..rules.cell_count());
        let candidates: Vec<Digit> = puzzle.candidates(cell).iter().collect();
        puzzle.givens[cell] = rng.choice(candidates).unwrap_or(EMPTY);
    }
    puzzle
}
