//! Puzzles with more than one solution: where they differ, and which givens would settle it.

use base::{Budget, Stopped};

use super::spare_givens;
use crate::logic::Candidate;
use crate::solve::{self, Verdict};
use crate::{Digit, Digits, Puzzle, Symmetry};

/// The cells in which some solution differs from this one, unless they are more than `most`.
pub fn differing_cells(
    puzzle: &Puzzle,
    solution: &[Digit],
    most: usize,
    budget: &Budget,
) -> Option<Vec<usize>> {
    let mut domains = puzzle.domains();
    let mut differing: Vec<usize> = Vec::new();
    for cell in (0..solution.len()).filter(|&cell| !puzzle.is_given(cell)) {
        if differing.contains(&cell) {
            continue;
        }
        let all = domains[cell];
        domains[cell] -= Digits::only(solution[cell]);
        match solve::any(&puzzle.rules, &domains, budget).ok()? {
            Some(other) => {
                domains[cell] = all;
                differing = (0..solution.len())
                    .filter(|&cell| other[cell] != solution[cell] || differing.contains(&cell))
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

/// A solution that added givens can lead to.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The setter wants this one, so only its digits are used.
    Stated(&'a [Digit]),
    /// Any other would do as well.
    Example(&'a [Digit]),
}

/// For a puzzle with several solutions, up to `most` sets of givens that each make it unique and
/// keep the symmetry: single orbits if there are any, and else one small set that leads to `target`.
pub fn ways_to_unique(
    puzzle: &Puzzle,
    target: Target,
    symmetry: Symmetry,
    most: usize,
    budget: &Budget,
) -> Vec<Vec<Candidate>> {
    const STEPS_FOR_SINGLE_ORBITS: u64 = 50_000_000;
    let mut orbits = symmetry.orbits(puzzle.geometry());
    for orbit in &mut orbits {
        orbit.retain(|&cell| !puzzle.is_given(cell));
    }
    orbits.sort_by_key(Vec::len);
    let mut ways: Vec<_> = budget.within(STEPS_FOR_SINGLE_ORBITS, |budget| {
        let tries = orbits.iter().map_while(|orbit| fill(puzzle, orbit, target, budget).ok());
        tries.flatten().take(most).collect()
    });
    if ways.is_empty() {
        let (Target::Stated(solution) | Target::Example(solution)) = target;
        ways.extend(small_set(puzzle, solution, &orbits, budget));
    }
    ways
}

/// Digits for `cells` with which a puzzle that has several solutions is unique.
fn fill(
    puzzle: &Puzzle,
    cells: &[usize],
    target: Target,
    budget: &Budget,
) -> Result<Option<Vec<Candidate>>, Stopped> {
    let Some((&cell, rest)) = cells.split_first() else { return Ok(None) };
    let digits = match target {
        Target::Stated(solution) => Digits::only(solution[cell]),
        Target::Example(_) => puzzle.candidates(cell),
    };
    for digit in digits.iter() {
        let fuller = puzzle.with([(cell, digit)]);
        let others = match solve::verdict(&fuller, budget) {
            Verdict::Unique(solution) => Some(rest.iter().map(|&it| (it, solution[it])).collect()),
            Verdict::Multiple(..) => fill(&fuller, rest, target, budget)?,
            Verdict::Unsolvable => None,
            Verdict::Undecided => return Err(Stopped),
        };
        if let Some(others) = others {
            return Ok(Some([vec![(cell, digit)], others].concat()));
        }
    }
    Ok(None)
}

/// Fills orbits from `target` until the puzzle is unique, and then clears those that it can spare.
fn small_set(
    puzzle: &Puzzle,
    target: &[Digit],
    orbits: &[Vec<usize>],
    budget: &Budget,
) -> Option<Vec<Candidate>> {
    const STEPS_PER_QUESTION: u64 = 1_000_000;
    let mut filled = puzzle.clone();
    let mut added = Vec::new();
    let mut rng = fastrand::Rng::with_seed(0);
    loop {
        let verdict = budget.within(STEPS_PER_QUESTION, |budget| solve::verdict(&filled, budget));
        let useful: Vec<&Vec<usize>> = match verdict {
            Verdict::Unique(_) => break,
            Verdict::Multiple(a, b) => {
                let strays = |&cell: &usize| a[cell] != target[cell] || b[cell] != target[cell];
                orbits.iter().filter(|orbit| orbit.iter().any(strays)).collect()
            }
            Verdict::Undecided if budget.poll().is_ok() => {
                orbits.iter().filter(|&orbit| !added.contains(orbit)).collect()
            }
            Verdict::Undecided | Verdict::Unsolvable => return None,
        };
        let orbit = rng.choice(useful)?;
        for &cell in orbit {
            filled.givens[cell] = target[cell];
        }
        added.push(orbit.clone());
    }
    let spare = spare_givens(&filled, target, added.clone(), STEPS_PER_QUESTION / 10, budget);
    added.retain(|orbit| !spare.items.contains(orbit));
    Some(added.iter().flatten().map(|&cell| (cell, target[cell])).collect())
}
