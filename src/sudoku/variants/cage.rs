//! Cells with a stated sum: cages, whose digits differ, and plain sums, whose digits need not.

use std::ops::RangeInclusive;

use super::{Constraint, Family, Kind, Violation, missed_sum};
use crate::base::prose;
use crate::sudoku::propagate::{Propagator, Sum, boxed, digit_sets};
use crate::sudoku::{Digits, Puzzle, Rules, Symbols, Unit, UnitKind};

pub(super) struct PlainSum;

impl Family for PlainSum {
    fn validate(&self, sum: &Constraint, rules: &Rules) -> Result<(), String> {
        let count = sum.cells.len() as i32;
        within_reach(sum, "cell", count..=count * rules.size as i32)
    }

    fn total(&self, sum: &Constraint) -> Option<i32> {
        sum.number
    }

    fn check(&self, sum: &Constraint, puzzle: &Puzzle, _: &Symbols) -> Vec<Violation> {
        let Some(total) = sum.number else { return Vec::new() };
        let Some(how) = missed_sum(&sum.cells, total, puzzle) else { return Vec::new() };
        let subject = if sum.kind == Kind::Cage { "cage" } else { "set of cells" };
        vec![Violation { cells: sum.filled(puzzle), message: format!("this {subject} {how}") }]
    }

    fn propagators(&self, sum: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        let Some(total) = sum.number else { return Vec::new() };
        vec![boxed(Sum::new(&sum.cells, &[], total, rules))]
    }

    fn describe(&self, sum: &Constraint, _: usize) -> String {
        format!("the digits sum to {}", sum.number.unwrap_or(0))
    }
}

pub(super) struct Cage;

impl Family for Cage {
    fn validate(&self, cage: &Constraint, rules: &Rules) -> Result<(), String> {
        let count = cage.cells.len();
        let size = rules.size;
        match digit_sets::reach(Digits::all(size), count) {
            Some(reach) => within_reach(cage, "different digit", reach),
            None => Err(format!(
                "this cage has {count} cells, and there are only {size} different digits"
            )),
        }
    }

    fn units(&self, cage: &Constraint, rules: &Rules) -> Vec<Unit> {
        vec![Unit { kind: UnitKind::Extra, name: cage.name(rules.size), cells: cage.cells.clone() }]
    }

    fn total(&self, cage: &Constraint) -> Option<i32> {
        cage.number
    }

    fn check(&self, cage: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Violation> {
        PlainSum.check(cage, puzzle, symbols)
    }

    fn propagators(&self, cage: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        PlainSum.propagators(cage, rules)
    }

    fn describe(&self, cage: &Constraint, _: usize) -> String {
        match cage.number {
            Some(total) => format!("the digits differ, and sum to {total}"),
            None => "the digits differ".into(),
        }
    }
}

fn within_reach(sum: &Constraint, noun: &str, reach: RangeInclusive<i32>) -> Result<(), String> {
    let Some(total) = sum.number.filter(|total| !reach.contains(total)) else { return Ok(()) };
    let cells = prose::count(sum.cells.len(), noun);
    let (low, high) = reach.into_inner();
    Err(format!("{cells} cannot sum to {total}; the least is {low}, and the most is {high}"))
}
