use super::{Breach, Constraint, Family};
use crate::sudoku::propagate::{Pair, Propagator, Relation, boxed};
use crate::sudoku::{Puzzle, Rules, Symbols};

pub(super) struct Thermo;

impl Family for Thermo {
    fn validate(&self, thermo: &Constraint, rules: &Rules) -> Result<(), String> {
        let (count, size) = (thermo.cells.len(), rules.size);
        (count <= size).then_some(()).ok_or_else(|| format!("this thermometer is too long: it has {count} cells, and only {size} digits to rise through"))
    }

    fn distinct(&self, thermo: &Constraint, _: &Rules) -> Vec<Vec<usize>> {
        vec![thermo.cells.clone()]
    }

    fn check(&self, thermo: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Breach> {
        let named = |cell: usize| {
            format!("{} in {}", symbols.name(puzzle.givens[cell]), puzzle.rules.pos(cell))
        };
        let breach = |pair: &[usize]| Breach {
            cells: pair.to_vec(),
            message: format!(
                "this thermometer must rise, but {} follows {}",
                named(pair[1]),
                named(pair[0])
            ),
        };
        thermo
            .filled(puzzle)
            .windows(2)
            .filter(|it| puzzle.givens[it[0]] >= puzzle.givens[it[1]])
            .map(breach)
            .collect()
    }

    fn propagators(&self, thermo: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        let rising = Relation::new(rules.size, |a, b| a < b);
        thermo
            .cells
            .windows(2)
            .map(|it| boxed(Pair { cells: [it[0], it[1]], relation: rising.clone() }))
            .collect()
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "the digits rise from the bulb".into()
    }
}
