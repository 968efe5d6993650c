//! Puzzles with more than one solution: where they differ, and which givens would settle it.

use base::{Budget, Stopped, prose};
use solver::Requirement;

use super::spare_givens;
use crate::logic::Candidate;
use crate::solve::{self, Verdict};
use crate::{Digit, Digits, Puzzle, Rules, Symmetry};

/// The variables in which some solution differs from this one, unless more than `most` cells do.
pub fn differing_variables(
    puzzle: &Puzzle,
    solution: &[Digit],
    most: usize,
    budget: &Budget,
) -> Option<Vec<usize>> {
    let mut domains = puzzle.domains();
    let mut differing: Vec<usize> = Vec::new();
    let (counted, cells) = (puzzle.rules.counted(), puzzle.rules.cell_count());
    for cell in (0..counted).filter(|&cell| !puzzle.is_given(cell)) {
        if differing.contains(&cell) {
            continue;
        }
        let all = domains[cell];
        domains[cell] -= Digits::only(solution[cell]);
        match solve::any(&puzzle.rules, &domains, budget).ok()? {
            Some(other) => {
                domains[cell] = all;
                differing = (0..counted)
                    .filter(|&cell| other[cell] != solution[cell] || differing.contains(&cell))
                    .collect();
            }
            None => domains[cell] = Digits::only(solution[cell]),
        }
        if differing.iter().filter(|&&var| var < cells).count() > most {
            return None;
        }
    }
    Some(differing)
}

/// Two solutions with the same digits in the grid.
#[derive(Clone, Debug)]
pub struct HiddenAmbiguity {
    /// The variables in which they differ.
    pub differing: Vec<usize>,
    /// Whether it is proven that no solution has other digits.
    pub has_unique_digits: bool,
}

impl HiddenAmbiguity {
    /// None if some solution is found whose digits are not those of the first.
    pub fn of(puzzle: &Puzzle, [first, second]: [&[Digit]; 2], budget: &Budget) -> Option<Self> {
        let differing =
            Vec::from_iter((0..puzzle.rules.counted()).filter(|&it| first[it] != second[it]));
        differing.first().filter(|&&var| var >= puzzle.geometry().area())?;
        let is_other = |cell| Requirement::Within {
            vars: vec![cell],
            values: puzzle.domain(cell) - Digits::only(first[cell]),
        };
        let differs = Requirement::Any(puzzle.empty_cells().map(is_other).collect());
        let other =
            solver::count(&puzzle.rules.network_with(differs), &puzzle.domains(), 1, budget);
        (other.count == 0)
            .then_some(HiddenAmbiguity { differing, has_unique_digits: other.is_finished })
    }

    /// "the digits are unique, but the loop `track` is not", going by the variables that are known
    /// to differ.
    pub fn words(&self, differing: &[usize], rules: &Rules) -> String {
        let title = |&var: &usize| match rules.hidden.variable(var) {
            Some(variable) => rules.hidden.sought[variable.owner].title(),
            None => format!("the outside cell {}", rules.pos(var)),
        };
        let mut titles = Vec::from_iter(differing.iter().map(title));
        titles.dedup();
        let verb = if titles.len() == 1 { "is" } else { "are" };
        let titles = prose::first_few(titles, 4);
        match self.has_unique_digits {
            true => format!("the digits are unique, but {titles} {verb} not"),
            false => format!("even with the same digits, {titles} {verb} not unique"),
        }
    }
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

/// Variables that can be given away, and that leave only this solution if they are. Digits come first.
pub fn variables_to_give(
    puzzle: &Puzzle,
    solution: &[Digit],
    budget: &Budget,
) -> Option<Vec<usize>> {
    let (rules, mut domains, mut given) = (&puzzle.rules, puzzle.domains(), Vec::new());
    let can_give =
        |var| rules.geometry.is_in_grid(var) || rules.given_part(var, solution).is_some();
    let rival = |domains: &[Digits]| {
        let found = solver::count(rules.network(), domains, 2, budget);
        let rival = found.kept.into_iter().flatten().find(|it| !rules.are_same(it, solution));
        (found.is_finished || rival.is_some()).then_some(rival)
    };
    while let Some(other) = rival(&domains)? {
        let differing = Vec::from_iter(
            (0..rules.counted()).filter(|&it| other[it] != solution[it] && can_give(it)),
        );
        // One in the middle of them says more than the first would.
        let digits = differing.partition_point(|&var| var < rules.cell_count());
        let &var = differing.get(if digits > 0 { digits } else { differing.len() } / 2)?;
        domains[var] = Digits::only(solution[var]);
        given.push(var);
    }
    given.retain(|&var| {
        domains[var] = puzzle.domain(var);
        let is_needed = rival(&domains) != Some(None);
        if is_needed {
            domains[var] = Digits::only(solution[var]);
        }
        is_needed
    });
    Some(given)
}
