use super::{Constraint, Family, Violation, given_at};
use crate::sudoku::propagate::{Pair, Propagator, Relation, boxed};
use crate::sudoku::{Puzzle, Rules, Symbols};

pub(super) struct Thermo;

impl Family for Thermo {
    fn validate(&self, thermo: &Constraint, rules: &Rules) -> Result<(), String> {
        let count = thermo.cells.len();
        let size = rules.size;
        if count > size {
            return Err(format!(
                "this thermometer is too long: it has {count} cells, and only {size} digits to \
                 rise through"
            ));
        }
        Ok(())
    }

    fn distinct(&self, thermo: &Constraint, _: &Rules) -> Vec<Vec<usize>> {
        vec![thermo.cells.clone()]
    }

    fn check(&self, thermo: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Violation> {
        let mut violations = Vec::new();
        for pair in thermo.filled(puzzle).windows(2) {
            if puzzle.givens[pair[0]] >= puzzle.givens[pair[1]] {
                let earlier = given_at(pair[0], puzzle, symbols);
                let later = given_at(pair[1], puzzle, symbols);
                let message = format!("this thermometer must rise, but {later} follows {earlier}");
                violations.push(Violation { cells: pair.to_vec(), message });
            }
        }
        violations
    }

    fn propagators(&self, thermo: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        let rising = Relation::new(rules.size, |a, b| a < b);
        thermo
            .cells
            .windows(2)
            .map(|pair| boxed(Pair { cells: [pair[0], pair[1]], relation: rising.clone() }))
            .collect()
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "the digits rise from the bulb".into()
    }
}
