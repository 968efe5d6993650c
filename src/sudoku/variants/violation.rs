//! Givens that break a constraint as they stand, whatever goes into the empty cells.

use std::collections::BTreeSet;

use base::prose;
use solver::{Automaton, Requirement};

use super::lowering::Lowering;
use crate::{Constraint, Digit, Digits, Puzzle, Rules, Symbols};

/// A message names at most this many givens.
const MAX_NAMED: usize = 6;

#[derive(Debug)]
pub struct Violation {
    pub cells: Vec<usize>,
    pub message: String,
    /// Whether it would remain however many cells were added to the constraint.
    pub is_final: bool,
}

pub(super) enum Check {
    /// It follows from the constraint's requirements.
    Derived,
    /// A check of the family's own, which can say more. For a built-in one, the arithmetic is plain.
    Custom(fn(&Constraint, Givens) -> Vec<Violation>),
}

/// A puzzle's givens, with the symbols in which a message writes them.
#[derive(Clone, Copy)]
pub(super) struct Givens<'a> {
    pub(super) puzzle: &'a Puzzle,
    symbols: &'a Symbols,
}

/// The violations of the constraint at this index. Repeats in its units are left to the validator.
pub fn violations(index: usize, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Violation> {
    let (constraint, givens) = (&puzzle.rules.constraints[index], Givens { puzzle, symbols });
    let demands = puzzle.rules.demands_of(index);
    match constraint.family().check {
        _ if demands.is_empty() => Vec::new(),
        Check::Custom(check) if constraint.own_rule.is_some() || givens.is_plain(constraint) => {
            check(constraint, givens)
        }
        Check::Custom(_) | Check::Derived => {
            let mut all: Vec<_> =
                demands.stated.iter().flat_map(|it| derive(constraint, it, givens)).collect();
            // Several requirements may blame the same givens.
            let mut seen = BTreeSet::new();
            all.retain(|violation| seen.insert(BTreeSet::from_iter(violation.cells.clone())));
            all
        }
    }
}

impl Constraint {
    /// All that it would demand, if it were added to the rules.
    pub(crate) fn requirement(&self, rules: &Rules) -> Requirement {
        Requirement::All(Lowering::run(self, rules, &rules.constraints).without_units().stated)
    }
}

fn derive(constraint: &Constraint, requirement: &Requirement, givens: Givens) -> Vec<Violation> {
    if let Requirement::Sum { plus, minus, total } = requirement
        && minus.is_empty()
        && givens.is_plain(constraint)
        && plus == constraint.cells()
    {
        let subject = format!("this {}", constraint.family().noun);
        return Vec::from_iter(givens.missed_sum(&subject, plus, *total, plus));
    }
    let is_final =
        !constraint.family().is_open_ended || matches!(requirement, Requirement::Distinct(_));
    let violation = |cells: Vec<usize>| {
        let names = prose::first_few(cells.iter().map(|&cell| givens.name(cell)), MAX_NAMED);
        let verb = if cells.len() == 1 { "breaks" } else { "break" };
        let rule = constraint.rule(givens.puzzle.geometry());
        Violation { message: format!("{names} {verb} the rule that {rule}"), cells, is_final }
    };
    offenders(requirement, givens).into_iter().map(violation).collect()
}

/// Each set of givens that breaks the requirement.
fn offenders(requirement: &Requirement, givens: Givens) -> Vec<Vec<usize>> {
    let may_hold = || requirement.may_hold(&|cell| givens.puzzle.given_or_any(cell));
    let holding = |cells: &[usize], digits: Digits| -> Vec<usize> {
        cells.iter().copied().filter(|&cell| digits.contains(givens.digit(cell))).collect()
    };
    let mut sets = match requirement {
        Requirement::Distinct(cells) => {
            let digits = givens.puzzle.given_digits(cells).iter();
            let copies = digits.map(|digit| holding(cells, Digits::only(digit)));
            copies.filter(|copies| copies.len() > 1).collect()
        }
        Requirement::Within { vars, values } => {
            let wrong = holding(vars, givens.puzzle.given_digits(vars) - *values);
            wrong.into_iter().map(|cell| vec![cell]).collect()
        }
        Requirement::Pair { .. } | Requirement::Run(_) | Requirement::Sum { .. } if may_hold() => {
            Vec::new()
        }
        // One given alone is left to the solver, which can say what it leaves no room for.
        Requirement::Pair { vars, .. } => {
            Vec::from_iter(Some(givens.filled(vars)).filter(|filled| filled.len() == 2))
        }
        Requirement::Run(cells) => {
            let digits = givens.puzzle.given_digits(cells);
            vec![holding(cells, Digits::from_iter([digits.lowest(), digits.highest()]))]
        }
        Requirement::Sum { plus, minus, .. } => vec![givens.filled(&[&plus[..], minus].concat())],
        Requirement::SameValues(groups) => vec![givens.blame(requirement, &groups.concat())],
        Requirement::Automaton(Automaton { vars, .. })
        | Requirement::Sandwich { vars, .. }
        | Requirement::Diagram { vars, .. }
        | Requirement::Formula { vars, .. }
        | Requirement::Count { vars, .. } => vec![givens.blame(requirement, vars)],
        Requirement::Connected(graph) => vec![givens.blame(requirement, &graph.vars())],
        Requirement::Partition(partition) => vec![givens.blame(requirement, &partition.vars())],
        Requirement::All(parts) => parts.iter().flat_map(|part| offenders(part, givens)).collect(),
        Requirement::Any(alternatives) => {
            let first_of = |alternative| offenders(alternative, givens).into_iter().next();
            let sets: Option<Vec<Vec<usize>>> = alternatives.iter().map(first_of).collect();
            Vec::from_iter(sets.map(|sets| Vec::from_iter(BTreeSet::from_iter(sets.concat()))))
        }
    };
    sets.retain(|cells| !cells.is_empty());
    sets
}

impl Givens<'_> {
    pub(super) fn digit(self, cell: usize) -> Digit {
        self.puzzle.given(cell)
    }

    /// Whether the constraint has numbers, and adds and compares digits that count as themselves.
    fn is_plain(self, constraint: &Constraint) -> bool {
        self.puzzle.rules.has_plain_arithmetic() && constraint.names.is_empty()
    }

    /// Names a given, as in "5 in r1c1".
    pub(super) fn name(self, cell: usize) -> String {
        format!("{} in {}", self.symbols.name(self.digit(cell)), self.puzzle.rules.pos(cell))
    }

    pub(super) fn filled(self, cells: &[usize]) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| self.puzzle.is_given(cell)).collect()
    }

    /// If the givens in `cells` break the requirement, a minimal set of them that does.
    fn blame(self, requirement: &Requirement, cells: &[usize]) -> Vec<usize> {
        /// A larger set is reported whole, since each try reads all of the cells.
        const MAX_REDUCED: usize = 30;
        let breaks = |kept: &[usize]| {
            let any = |var| self.puzzle.rules.domain(var);
            let given = |cell| Digits::only(self.digit(cell));
            !requirement
                .may_hold(&|cell| if kept.contains(&cell) { given(cell) } else { any(cell) })
        };
        let mut blamed = self.filled(cells);
        if blamed.is_empty() || requirement.may_hold(&|cell| self.puzzle.given_or_any(cell)) {
            return Vec::new();
        }
        for index in (0..blamed.len()).rev().filter(|_| cells.len() <= MAX_REDUCED) {
            let cell = blamed.remove(index);
            if blamed.is_empty() || !breaks(&blamed) {
                blamed.insert(index, cell);
            }
        }
        blamed
    }

    pub(super) fn sum(self, cells: &[usize]) -> i32 {
        cells.iter().map(|&cell| i32::from(self.digit(cell))).sum()
    }

    /// Blames the givens in `blamed` if `cells` are too high for the total, or are full and too low.
    pub(super) fn missed_sum(
        self,
        subject: &str,
        cells: &[usize],
        total: i32,
        blamed: &[usize],
    ) -> Option<Violation> {
        let (sum, empty) = (self.sum(cells), cells.len() - self.filled(cells).len());
        let is_final = sum + empty as i32 > total;
        let state = match empty {
            0 if sum != total => format!("its digits add up to {sum}"),
            1.. if sum > total => format!("its digits already add up to {sum}"),
            1.. if is_final => {
                let empty = prose::count(empty, "cell");
                format!("its digits already add up to {sum}, with {empty} still empty")
            }
            _ => return None,
        };
        let message = format!("{subject} must add up to {total}, but {state}");
        Some(Violation { cells: self.filled(blamed), message, is_final })
    }
}
