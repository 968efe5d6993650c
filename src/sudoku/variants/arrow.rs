use super::{Constraint, Family, Violation, missed_sum};
use crate::sudoku::propagate::{Propagator, Sum, boxed};
use crate::sudoku::{Puzzle, Rules, Symbols};

pub(super) struct Arrow;

impl Family for Arrow {
    fn validate(&self, arrow: &Constraint, rules: &Rules) -> Result<(), String> {
        let shaft = arrow.cells.len() - 1;
        let size = rules.size;
        if shaft > size {
            return Err(format!(
                "this arrow is too long: its {shaft} cells sum to more than {size}"
            ));
        }
        Ok(())
    }

    fn check(&self, arrow: &Constraint, puzzle: &Puzzle, _: &Symbols) -> Vec<Violation> {
        let circle = arrow.cells[0];
        let shaft = &arrow.cells[1..];
        let sum: usize = shaft.iter().map(|&cell| usize::from(puzzle.givens[cell])).sum();
        let missed = match puzzle.givens[circle] {
            0 if sum <= puzzle.size() => None,
            0 => Some(format!("already sums to {sum}, which is more than its circle can hold")),
            total => missed_sum(shaft, total.into(), puzzle),
        };
        let Some(how) = missed else { return Vec::new() };
        vec![Violation { cells: arrow.filled(puzzle), message: format!("this arrow {how}") }]
    }

    fn propagators(&self, arrow: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        let (circle, shaft) = arrow.cells.split_at(1);
        vec![boxed(Sum::new(shaft, circle, 0, rules))]
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "the digit in the circle is the sum of the others".into()
    }
}
