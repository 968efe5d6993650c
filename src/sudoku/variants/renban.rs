use super::{Constraint, Family, Violation};
use crate::sudoku::propagate::{Conflict, Domains, Group, Outcome, Propagator, boxed};
use crate::sudoku::{Digits, MAX_SIZE, Puzzle, Rules, Symbols};

pub(super) struct Renban;

impl Family for Renban {
    fn validate(&self, line: &Constraint, rules: &Rules) -> Result<(), String> {
        let count = line.cells.len();
        let size = rules.size;
        if count > size {
            return Err(format!(
                "this line is too long: it has {count} cells, and there are only {size} digits"
            ));
        }
        Ok(())
    }

    fn distinct(&self, line: &Constraint, _: &Rules) -> Vec<Vec<usize>> {
        vec![line.cells.clone()]
    }

    fn check(&self, line: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Violation> {
        let filled = line.filled(puzzle);
        let holding = |digit| {
            filled.iter().copied().filter(|&cell| puzzle.givens[cell] == digit).collect::<Vec<_>>()
        };
        let digits: Digits = filled.iter().map(|&cell| puzzle.givens[cell]).collect();
        let mut violations = Vec::new();
        for digit in digits.iter() {
            let cells = holding(digit);
            if cells.len() > 1 {
                let name = symbols.name(digit);
                let message =
                    format!("{name} repeats on this renban line, whose digits must differ");
                violations.push(Violation { cells, message });
            }
        }
        let count = line.cells.len();
        let low = digits.lowest();
        let high = digits.highest();
        if digits.is_open() && usize::from(high - low) >= count {
            let message = format!(
                "{} and {} are too far apart for a run of {count} digits",
                symbols.name(low),
                symbols.name(high)
            );
            violations.push(Violation { cells: [holding(low), holding(high)].concat(), message });
        }
        violations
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
        let Run(group) = self;
        let cells = &group.cells;
        let pool = domains.union(cells);
        // The digits from which the pool has a whole run upwards.
        let starts =
            Digits((0..cells.len()).fold(pool.0, |starts, offset| starts & pool.0 >> offset));
        let fixed: Digits =
            cells.iter().map(|&cell| domains[cell]).filter(|digits| !digits.is_open()).collect();
        let mut supported = [Digits::NONE; MAX_SIZE];
        let mut required = None;
        for start in starts.iter() {
            let run = Digits(((1 << cells.len()) - 1) << start);
            if fixed.is_subset(run) && group.fit(run - fixed, domains, &mut supported) {
                required = Some(required.unwrap_or(pool - fixed) & run);
            }
        }
        let required = required.ok_or(Conflict)?;
        group.keep_open(&supported, domains)?;
        group.require(required, domains)
    }
}
