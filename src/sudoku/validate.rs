//! The bitmask validator. It judges filled cells only.

use super::variants::Breach;
use super::{Digit, Digits, Puzzle, Symbols, Unit};

/// A given that stands more than once in some of its units.
#[derive(Debug)]
pub(crate) struct Duplicate<'a> {
    pub(crate) cell: usize,
    pub(crate) digit: Digit,
    /// Each unit in which it repeats, with the other copies there.
    pub(crate) units: Vec<(&'a Unit, Vec<usize>)>,
}

/// Every offending cell once, in reading order.
pub(crate) fn duplicates(puzzle: &Puzzle) -> Vec<Duplicate<'_>> {
    let mut offenders = Vec::new();
    for unit in &puzzle.rules.units {
        let (mut seen, mut repeated) = (Digits::NONE, Digits::NONE);
        for &cell in &unit.cells {
            let digit = Digits::only(puzzle.givens[cell]);
            repeated |= seen & digit;
            seen |= digit;
        }
        repeated -= Digits::only(0);
        if !repeated.is_empty() {
            offenders.extend(unit.cells.iter().filter(|&&it| repeated.contains(puzzle.givens[it])));
        }
    }
    offenders.sort_unstable();
    offenders.dedup();
    offenders.into_iter().filter_map(|cell| duplicate_at(puzzle, cell)).collect()
}

pub(crate) fn duplicate_at(puzzle: &Puzzle, cell: usize) -> Option<Duplicate<'_>> {
    let digit = puzzle.givens[cell];
    let is_copy = |&other: &usize| digit != 0 && other != cell && puzzle.givens[other] == digit;
    let copies = |unit: &Unit| unit.cells.iter().copied().filter(is_copy).collect::<Vec<_>>();
    let units = puzzle.rules.units_of(cell).map(|unit| (unit, copies(unit)));
    let units: Vec<_> = units.filter(|(_, copies)| !copies.is_empty()).collect();
    (!units.is_empty()).then_some(Duplicate { cell, digit, units })
}

/// What the givens break, with the index of each constraint.
pub(crate) fn breaches(puzzle: &Puzzle, symbols: &Symbols) -> Vec<(usize, Breach)> {
    let of = |(index, constraint): (usize, &super::variants::Constraint)| {
        constraint
            .family()
            .check(constraint, puzzle, symbols)
            .into_iter()
            .map(move |it| (index, it))
    };
    puzzle.rules.binding().flat_map(of).collect()
}

/// Whether the givens break no rule as they stand.
pub(crate) fn is_valid(puzzle: &Puzzle) -> bool {
    duplicates(puzzle).is_empty() && breaches(puzzle, &Symbols::usual(puzzle.size())).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::{BoxShape, Rules};

    #[test]
    fn agrees_with_comparing_every_pair() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (rows, columns) = (rng.usize(2..=4), rng.usize(2..=4));
            let size = rows * columns;
            let density = rng.f32() * 0.4;
            let mut given = || if rng.f32() < density { rng.u8(1..=size as u8) } else { 0 };
            let givens: Vec<_> = (0..size * size).map(|_| given()).collect();
            let shared = |a: usize, b: usize| {
                let ((ar, ac), (br, bc)) = ((a / size, a % size), (b / size, b % size));
                let same_box = ar / rows == br / rows && ac / columns == bc / columns;
                [ar == br, ac == bc, same_box].map(|it| it && a != b && givens[a] == givens[b])
            };
            let units = |a| (0..3).filter(|&it| (0..size * size).any(|b| shared(a, b)[it])).count();
            let filled = (0..size * size).filter(|&cell| givens[cell] != 0);
            let expected: Vec<_> = filled.map(|it| (it, units(it))).filter(|it| it.1 > 0).collect();

            let rules = Rules::classic(size, Some(BoxShape { rows, columns }));
            let puzzle = Puzzle { rules, givens };
            let found: Vec<_> =
                duplicates(&puzzle).iter().map(|it| (it.cell, it.units.len())).collect();
            assert_eq!(found, expected);
        }
    }
}
