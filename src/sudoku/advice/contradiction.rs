//! Puzzles without a solution: what is to blame, and what would mend it.

use base::{Budget, Stopped};

use crate::logic::{Board, End, Rating, Uniqueness};
use crate::solve::{self, Verdict};
use crate::{Digit, EMPTY, Puzzle, Symbols};

const STEPS_PER_QUESTION: u64 = 20_000_000;

/// Givens and constraints that cannot all hold, or else pencil marks that cannot.
#[derive(Clone, Debug, Default)]
pub struct Contradiction {
    pub givens: Vec<usize>,
    /// Indices into the puzzle's constraints.
    pub constraints: Vec<usize>,
    /// Cells whose marks rule out every solution that the rest of the puzzle has.
    pub marks: Vec<usize>,
    /// Whether it is proven that none of them can be left out.
    pub is_minimal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Given(usize),
    Constraint(usize),
}

impl Contradiction {
    /// What is to blame in a puzzle that has no solution. Marks are blamed only if it takes them.
    pub fn find(puzzle: &Puzzle, budget: &Budget) -> Contradiction {
        let plain = puzzle.without_marks();
        if puzzle.is_marked() && is_solvable(&plain, budget) != Ok(false) {
            Contradiction::among_marks(puzzle, budget)
        } else {
            Contradiction::among_givens_and_constraints(&plain, budget)
        }
    }

    fn among_marks(puzzle: &Puzzle, budget: &Budget) -> Contradiction {
        let plain = puzzle.without_marks();
        let mut marked = Vec::from_iter(puzzle.marked_cells());
        let with_only = |marked: &[_]| plain.with_marks(marked.iter().copied());
        let is_minimal = shrink_while_unsolvable(&mut marked, with_only, budget);
        let marks = marked.into_iter().map(|(cell, _)| cell).collect();
        Contradiction { marks, is_minimal, ..Contradiction::default() }
    }

    fn among_givens_and_constraints(puzzle: &Puzzle, budget: &Budget) -> Contradiction {
        let constraints = (0..puzzle.rules.constraints.len()).map(Part::Constraint);
        let mut parts: Vec<Part> =
            constraints.chain(puzzle.given_cells().map(Part::Given)).collect();
        // A plain reason is worth keeping, so such a puzzle is shrunk for as long as it has one.
        let symbols = Symbols::usual(puzzle.geometry().highest());
        let is_plain = |puzzle: &Puzzle| {
            Board::new(puzzle, &symbols, Uniqueness::Unknown).dead_end().is_some()
        };
        let with_only = |parts: &[Part]| Contradiction::of(parts).apply(puzzle);
        if is_plain(puzzle) {
            shrink(&mut parts, |parts| budget.poll().is_ok() && is_plain(&with_only(parts)));
        }
        let is_minimal = shrink_while_unsolvable(&mut parts, with_only, budget);
        Contradiction { is_minimal, ..Contradiction::of(&parts) }
    }

    fn of(parts: &[Part]) -> Contradiction {
        let mut found = Contradiction::default();
        for &part in parts {
            match part {
                Part::Given(cell) => found.givens.push(cell),
                Part::Constraint(index) => found.constraints.push(index),
            }
        }
        found
    }

    /// The puzzle with nothing but these parts.
    fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let mut givens = vec![EMPTY; puzzle.givens.len()];
        for &cell in &self.givens {
            givens[cell] = puzzle.givens[cell];
        }
        let rules = if self.constraints.len() == puzzle.rules.constraints.len() {
            puzzle.rules.clone()
        } else {
            puzzle.rules.binding_only(|index| self.constraints.binary_search(&index).is_ok())
        };
        Puzzle::new(rules, givens)
    }

    /// The reason in words, where it is simple.
    pub fn reason(&self, puzzle: &Puzzle, symbols: &Symbols, budget: &Budget) -> Option<String> {
        let core = self.apply(puzzle);
        let most = if core.rules.is_classic() { Rating::SINGLES } else { Rating::CONSTRAINT };
        let explanation = Board::new(&core, symbols, Uniqueness::Unknown).explain(most, budget);
        let End::Contradiction(reason) = explanation.end else { return None };
        Some(if explanation.steps.is_empty() {
            reason
        } else {
            format!("after the forced steps, {reason}")
        })
    }
}

fn is_solvable(puzzle: &Puzzle, budget: &Budget) -> Result<bool, Stopped> {
    budget.poll()?;
    let search = |budget: &Budget| solve::any(&puzzle.rules, &puzzle.domains(), budget);
    Ok(budget.within(STEPS_PER_QUESTION, search)?.is_some())
}

/// Says whether every question was answered.
fn shrink_while_unsolvable<T: Copy>(
    parts: &mut Vec<T>,
    with_only: impl Fn(&[T]) -> Puzzle,
    budget: &Budget,
) -> bool {
    let mut is_minimal = true;
    shrink(parts, |rest| {
        let outcome = budget.poll().and_then(|()| is_solvable(&with_only(rest), budget));
        is_minimal &= outcome.is_ok();
        outcome == Ok(false)
    });
    is_minimal
}

/// Leaves out parts for as long as the rest `still_fails`, many at first and one at last.
fn shrink<T: Copy>(parts: &mut Vec<T>, mut still_fails: impl FnMut(&[T]) -> bool) {
    let mut width = parts.len();
    loop {
        width = width.div_ceil(4);
        let mut start = 0;
        while start < parts.len() {
            let end = parts.len().min(start + width);
            let rest = [&parts[..start], &parts[end..]].concat();
            if still_fails(&rest) {
                *parts = rest;
            } else {
                start = end;
            }
        }
        if width <= 1 {
            break;
        }
    }
}

/// One changed given that gives the puzzle a solution.
#[derive(Clone, Copy, Debug)]
pub struct Repair {
    pub cell: usize,
    /// [`EMPTY`] clears the cell.
    pub digit: Digit,
    pub is_unique: bool,
}

/// The repairs among `cells`, the likeliest typing mistake first: a change that leaves one
/// solution, in the cell whose digit the other givens say most about.
pub fn repairs(puzzle: &Puzzle, cells: &[usize], budget: &Budget) -> Vec<Repair> {
    const MAX_COUNTED: usize = 200;
    let mut ranked = Vec::new();
    for &cell in cells {
        let cleared = puzzle.without([cell]);
        let tally = solve::count(&cleared, MAX_COUNTED, budget);
        if tally.count == 0 {
            continue;
        }
        let is_unique = tally.count == 1 && tally.is_finished;
        ranked.push((tally.count, Repair { cell, digit: EMPTY, is_unique }));
        for digit in cleared.candidates(cell).iter().filter(|&digit| digit != puzzle.givens[cell]) {
            let verdict = solve::verdict(&cleared.with([(cell, digit)]), budget);
            if let Verdict::Unique(_) | Verdict::Multiple(..) = verdict {
                let is_unique = verdict.unique().is_some();
                ranked.push((tally.count, Repair { cell, digit, is_unique }));
            }
        }
    }
    ranked.sort_by_key(|&(count, repair)| {
        let rank = match (repair.is_unique, repair.digit) {
            (true, EMPTY) => 1,
            (true, _) => 0,
            (false, EMPTY) => 2,
            (false, _) => 3,
        };
        (rank, count)
    });
    ranked.into_iter().map(|(_, repair)| repair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::samples::random_grid;
    use crate::{Geometry, Rules, Symmetry, generate};

    #[test]
    fn the_set_is_minimal_and_the_typo_is_among_the_repairs() {
        let mut rng = fastrand::Rng::with_seed(11);
        let budget = Budget::unlimited();
        let mut tried = 0;
        while tried < 30 {
            let full = Puzzle::new(Rules::classic(Geometry::usual(9)), random_grid(9, &mut rng));
            let (right, _) = generate::dig(&full, Symmetry::Rotational, &mut rng, &budget);
            let cell = rng.choice(right.given_cells().collect::<Vec<_>>()).unwrap();
            let digit = rng.choice(right.candidates(cell).iter().collect::<Vec<_>>()).unwrap();
            let typo = right.with([(cell, digit)]);
            if solve::verdict(&typo, &budget) != Verdict::Unsolvable {
                continue;
            }
            tried += 1;
            let found = Contradiction::find(&typo, &budget);
            let core = found.apply(&typo);
            assert!(found.is_minimal);
            assert_eq!(solve::count(&core, 1, &budget).count, 0);
            for &given in &found.givens {
                assert_eq!(solve::count(&core.without([given]), 1, &budget).count, 1);
            }
            let repairs = repairs(&typo, &found.givens, &budget);
            assert!(repairs[0].is_unique);
            assert!(repairs.iter().any(|it| it.cell == cell && it.digit == right.givens[cell]));
        }
    }
}
