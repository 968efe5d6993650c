use super::{Breach, Constraint, Family, missed_sum};
use crate::sudoku::propagate::{Propagator, Sum, boxed};
use crate::sudoku::{Puzzle, Rules, Symbols};

pub(super) struct Arrow;

impl Family for Arrow {
    fn validate(&self, arrow: &Constraint, rules: &Rules) -> Result<(), String> {
        let (shaft, size) = (arrow.cells.len() - 1, rules.size);
        (shaft <= size).then_some(()).ok_or_else(|| {
            format!("this arrow is too long: its {shaft} cells sum to more than {size}")
        })
    }

    fn check(&self, arrow: &Constraint, puzzle: &Puzzle, _: &Symbols) -> Vec<Breach> {
        let (circle, shaft) = (arrow.cells[0], &arrow.cells[1..]);
        let sum: usize = shaft.iter().map(|&cell| usize::from(puzzle.givens[cell])).sum();
        let missed = match puzzle.givens[circle] {
            0 => (sum > puzzle.size())
                .then(|| format!("already sums to {sum}, which is more than its circle can hold")),
            total => missed_sum(shaft, total.into(), puzzle),
        };
        missed
            .map(|how| Breach { cells: arrow.filled(puzzle), message: format!("this arrow {how}") })
            .into_iter()
            .collect()
    }

    fn propagators(&self, arrow: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        vec![boxed(Sum::new(&arrow.cells[1..], &arrow.cells[..1], 0, rules))]
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "the digit in the circle is the sum of the others".into()
    }
}
