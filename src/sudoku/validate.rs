//! The bitmask validator. It judges filled cells only.

use solver::Tally;

use super::variants::{self, Violation};
use super::{Digit, Digits, EMPTY, Puzzle, Symbols, Unit};

/// A given that stands more than once in some of its units.
#[derive(Debug)]
pub struct Duplicate<'a> {
    pub cell: usize,
    pub digit: Digit,
    /// Each unit in which it repeats, with the other copies there.
    pub units: Vec<(&'a Unit, Vec<usize>)>,
}

/// Every offending cell once, in reading order.
pub fn repeated_cells(puzzle: &Puzzle) -> Vec<usize> {
    let mut offenders = Vec::new();
    for unit in &puzzle.rules.units {
        let digits = unit.cells.iter().map(|&cell| Digits::only(puzzle.givens[cell]));
        let repeated = Tally::of(digits).twice - Digits::only(EMPTY);
        if !repeated.is_empty() {
            let is_repeated = |&&cell: &&usize| repeated.contains(puzzle.givens[cell]);
            offenders.extend(unit.cells.iter().filter(is_repeated));
        }
    }
    offenders.sort_unstable();
    offenders.dedup();
    offenders
}

pub fn duplicates(puzzle: &Puzzle) -> impl Iterator<Item = Duplicate<'_>> {
    repeated_cells(puzzle).into_iter().filter_map(|cell| duplicate_at(puzzle, cell))
}

pub fn duplicate_at(puzzle: &Puzzle, cell: usize) -> Option<Duplicate<'_>> {
    let digit = puzzle.givens[cell];
    if digit == EMPTY {
        return None;
    }
    let is_copy = |&other: &usize| other != cell && puzzle.givens[other] == digit;
    let mut units = Vec::new();
    for unit in puzzle.rules.units_of(cell) {
        let copies: Vec<usize> = unit.cells.iter().copied().filter(is_copy).collect();
        if !copies.is_empty() {
            units.push((unit, copies));
        }
    }
    (!units.is_empty()).then_some(Duplicate { cell, digit, units })
}

/// What the givens break, with the index of each constraint.
pub fn violations(puzzle: &Puzzle, symbols: &Symbols) -> Vec<(usize, Violation)> {
    let mut violations = Vec::new();
    for index in 0..puzzle.rules.constraints.len() {
        for mut violation in variants::violations(index, puzzle, symbols) {
            let values =
                symbols.values(puzzle.given_digits(&violation.cells), puzzle.geometry().numbers);
            if let Some(values) = values.filter(|_| puzzle.rules.uses_values(index)) {
                violation.message += &format!(" ({values})");
            }
            violations.push((index, violation));
        }
    }
    violations
}

/// Whether the givens break no rule as they stand.
pub fn is_valid(puzzle: &Puzzle) -> bool {
    repeated_cells(puzzle).is_empty()
        && violations(puzzle, &Symbols::usual(puzzle.geometry().highest())).is_empty()
}

#[cfg(test)]
mod tests {
    use base::Pos;

    use super::*;
    use crate::{BoxShape, Geometry, Rules};

    /// In how many of its row, its column and its box the given of `cell` stands again.
    fn units_with_a_copy(cell: usize, givens: &[Digit], shape: BoxShape) -> usize {
        let units = |cell| {
            let Pos { row, column } = Pos::at(cell, shape.size());
            [(row, 0), (0, column), (row / shape.rows, column / shape.columns)]
        };
        let copies = (0..givens.len()).filter(|&it| it != cell && givens[it] == givens[cell]);
        (0..3).filter(|&kind| copies.clone().any(|it| units(it)[kind] == units(cell)[kind])).count()
    }

    #[test]
    fn agrees_with_comparing_every_pair() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let shape = BoxShape { rows: rng.usize(2..=4), columns: rng.usize(2..=4) };
            let size = shape.size();
            let density = rng.f32() * 0.4;
            let mut given = || if rng.f32() < density { rng.u8(1..=size as u8) } else { EMPTY };
            let givens: Vec<_> = (0..size * size).map(|_| given()).collect();
            let expected: Vec<_> = (0..size * size)
                .filter(|&cell| givens[cell] != EMPTY)
                .map(|cell| (cell, units_with_a_copy(cell, &givens, shape)))
                .filter(|&(_, units)| units > 0)
                .collect();

            let puzzle = Puzzle::new(Rules::classic(Geometry::square(size, Some(shape))), givens);
            let found: Vec<_> = duplicates(&puzzle).map(|it| (it.cell, it.units.len())).collect();
            assert_eq!(found, expected);
        }
    }
}
