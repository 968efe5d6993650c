use super::{Breach, Constraint, Family};
use crate::sudoku::propagate::{Conflict, Domains, Group, Outcome, Propagator, boxed};
use crate::sudoku::{Digits, Puzzle, Rules, Symbols};

pub(super) struct Renban;

impl Family for Renban {
    fn validate(&self, line: &Constraint, rules: &Rules) -> Result<(), String> {
        let (count, size) = (line.cells.len(), rules.size);
        (count <= size).then_some(()).ok_or_else(|| {
            format!("this line is too long: it has {count} cells, and there are only {size} digits")
        })
    }

    fn distinct(&self, line: &Constraint, _: &Rules) -> Vec<Vec<usize>> {
        vec![line.cells.clone()]
    }

    fn check(&self, line: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Breach> {
        let (filled, count) = (line.filled(puzzle), line.cells.len());
        let holding = |digit| {
            filled.iter().copied().filter(|&cell| puzzle.givens[cell] == digit).collect::<Vec<_>>()
        };
        let digits: Digits = filled.iter().map(|&cell| puzzle.givens[cell]).collect();
        let repeat = |digit| Breach {
            cells: holding(digit),
            message: format!(
                "{} repeats on this renban line, whose digits must differ",
                symbols.name(digit)
            ),
        };
        let mut breaches: Vec<_> =
            digits.iter().map(repeat).filter(|breach| breach.cells.len() > 1).collect();
        let (low, high) = (digits.lowest(), digits.highest());
        if digits.is_open() && usize::from(high - low) >= count {
            let message = format!(
                "{} and {} are too far apart for a run of {count} digits",
                symbols.name(low),
                symbols.name(high)
            );
            breaches.push(Breach { cells: [holding(low), holding(high)].concat(), message });
        }
        breaches
    }

    fn propagators(&self, line: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        vec![boxed(Run(Group::new(line.cells.clone(), rules)))]
    }

    fn describe(&self, line: &Constraint, _: usize) -> String {
        format!("the digits are a run of {}, in any order", line.cells.len())
    }
}

#[derive(Debug)]
struct Run(Group);

impl Propagator for Run {
    fn cells(&self) -> &[usize] {
        &self.0.cells
    }

    fn narrow(&self, domains: &mut Domains) -> Outcome {
        let cells = &self.0.cells;
        let pool = domains.union(cells);
        let starts =
            Digits((0..cells.len()).fold(pool.0, |starts, offset| starts & pool.0 >> offset));
        let fixed: Digits =
            cells.iter().map(|&cell| domains[cell]).filter(|digits| !digits.is_open()).collect();
        let (mut supported, mut required) = ([Digits::NONE; 25], None);
        for run in starts.iter().map(|start| Digits(((1 << cells.len()) - 1) << start)) {
            if fixed.is_subset(run) && self.0.fit(run - fixed, domains, &mut supported) {
                required = Some(required.unwrap_or(pool - fixed) & run);
            }
        }
        let required = required.ok_or(Conflict)?;
        self.0.keep_open(&supported, domains)?;
        self.0.require(required, domains)
    }
}
