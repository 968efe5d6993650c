use super::{Constraint, Family, Violation};
use crate::sudoku::propagate::{Domains, Outcome, Propagator, boxed};
use crate::sudoku::{Digits, Puzzle, Rules, Symbols};

pub(super) struct Parity {
    name: &'static str,
    digits: Digits,
}

pub(super) const ODD: Parity = Parity { name: "odd", digits: Digits(0xaaaa_aaaa) };
pub(super) const EVEN: Parity = Parity { name: "even", digits: Digits(0x5555_5554) };

impl Family for Parity {
    fn check(&self, mark: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Violation> {
        let mut violations = Vec::new();
        for cell in mark.filled(puzzle) {
            let digit = puzzle.givens[cell];
            if !self.digits.contains(digit) {
                let pos = puzzle.rules.pos(cell);
                let message =
                    format!("{pos} must be {}, and holds {}", self.name, symbols.name(digit));
                violations.push(Violation { cells: vec![cell], message });
            }
        }
        violations
    }

    fn propagators(&self, mark: &Constraint, _: &Rules) -> Vec<Box<dyn Propagator>> {
        vec![boxed(Within { cells: mark.cells.clone(), digits: self.digits })]
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        format!("each digit is {}", self.name)
    }
}

#[derive(Debug)]
struct Within {
    cells: Vec<usize>,
    digits: Digits,
}

impl Propagator for Within {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains) -> Outcome {
        self.cells.iter().try_for_each(|&cell| domains.keep(cell, self.digits))
    }
}
