//! Puzzles with more than one solution: where they differ, and which givens would settle it.

use super::spare_givens;
use crate::base::{Budget, Stopped};
use crate::sudoku::logic::Candidate;
use crate::sudoku::solve::{self, Verdict};
use crate::sudoku::{Digit, Digits, Puzzle, Symmetry};

/// The cells in which some solution differs from this one, unless they are more than `most`.
pub(crate) fn differing_cells(
    puzzle: &Puzzle,
    solution: &[Digit],
    most: usize,
    budget: &Budget,
) -> Option<Vec<usize>> {
    let mut domains = puzzle.domains();
    let mut differing: Vec<usize> = Vec::new();
    for cell in (0..solution.len()).filter(|&cell| puzzle.givens[cell] == 0) {
        if differing.contains(&cell) {
            continue;
        }
        let all = domains[cell];
        domains[cell] -= Digits::only(solution[cell]);
        match solve::any(&puzzle.rules, &domains, budget).ok()? {
            Some(other) => {
                domains[cell] = all;
                differing = (0..solution.len())
                    .filter(|it| other[*it] != solution[*it] || differing.contains(it))
                    .collect();
            }
            None => domains[cell] = Digits::only(solution[cell]),
        }
        if differing.len() > most {
            return None;
        }
    }
    Some(differing)
}

/// Up to `most` sets of givens that each make the puzzle unique and keep the symmetry: single
/// orbits where there are any, and else one small set that leads to `target`. With `is_bound`, only
/// the digits of `target` are used.
pub(crate) fn ways_to_unique(
    puzzle: &Puzzle,
    (target, is_bound): (&[Digit], bool),
    symmetry: Symmetry,
    most: usize,
    budget: &Budget,
) -> Vec<Vec<Candidate>> {
    const STEPS_FOR_SINGLE_ORBITS: u64 = 50_000_000;
    let mut ways = Vec::new();
    let empty = |orbit: Vec<usize>| {
        orbit.into_iter().filter(|&cell| puzzle.givens[cell] == 0).collect::<Vec<_>>()
    };
    let mut orbits: Vec<_> = symmetry.orbits(puzzle.size()).into_iter().map(empty).collect();
    orbits.sort_by_key(Vec::len);
    budget.within(STEPS_FOR_SINGLE_ORBITS, |budget| {
        let found = orbits
            .iter()
            .filter(|it| !it.is_empty())
            .map(|it| fill(puzzle, it, is_bound.then_some(target), budget));
        ways.extend(found.map_while(Result::ok).flatten().take(most));
    });
    if ways.is_empty() {
        ways.extend(small_set(puzzle, target, &orbits, budget));
    }
    ways
}

/// Digits for `cells` with which the puzzle is unique.
fn fill(
    puzzle: &Puzzle,
    cells: &[usize],
    target: Option<&[Digit]>,
    budget: &Budget,
) -> Result<Option<Vec<Candidate>>, Stopped> {
    let (cell, rest) = match (solve::verdict(puzzle, budget), cells) {
        (Verdict::Undecided, _) => return Err(Stopped),
        (Verdict::Unique(solution), _) => {
            return Ok(Some(cells.iter().map(|&cell| (cell, solution[cell])).collect()));
        }
        (Verdict::Multiple(..), [cell, rest @ ..]) => (*cell, rest),
        _ => return Ok(None),
    };
    for digit in target.map_or(puzzle.candidates(cell), |target| Digits::only(target[cell])).iter()
    {
        if let Some(others) = fill(&puzzle.with([(cell, digit)]), rest, target, budget)? {
            return Ok(Some([vec![(cell, digit)], others].concat()));
        }
    }
    Ok(None)
}

fn small_set(
    puzzle: &Puzzle,
    target: &[Digit],
    orbits: &[Vec<usize>],
    budget: &Budget,
) -> Option<Vec<Candidate>> {
    const STEPS_PER_QUESTION: u64 = 1_000_000;
    let (mut filled, mut added) = (puzzle.clone(), Vec::new());
    let mut rng = fastrand::Rng::with_seed(0);
    loop {
        let open: Vec<&Vec<usize>> =
            match budget.within(STEPS_PER_QUESTION, |budget| solve::verdict(&filled, budget)) {
                Verdict::Unique(_) => break,
                Verdict::Multiple(a, b) => orbits
                    .iter()
                    .filter(|it| it.iter().any(|&it| a[it] != target[it] || b[it] != target[it]))
                    .collect(),
                Verdict::Undecided if budget.poll().is_ok() => {
                    orbits.iter().filter(|it| !added.contains(*it)).collect()
                }
                _ => return None,
            };
        let orbit = rng.choice(open)?;
        orbit.iter().for_each(|&cell| filled.givens[cell] = target[cell]);
        added.push(orbit.clone());
    }
    let (spare, _) = spare_givens(&filled, target, added.clone(), STEPS_PER_QUESTION / 10, budget);
    Some(
        added
            .iter()
            .filter(|orbit| !spare.contains(orbit))
            .flatten()
            .map(|&cell| (cell, target[cell]))
            .collect(),
    )
}
