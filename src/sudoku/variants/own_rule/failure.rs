//! Says which part of a setter's own rule the givens break, and with what values.

use std::collections::BTreeSet;

use base::prose;
use rustc_hash::FxHashSet;
use solver::{Evaluation, Operation, Operator, Term};

use super::super::prelude::*;
use super::own;
use crate::Statement;

/// One rule gets no more violations than this.
const MAX_VIOLATIONS: usize = 200;
/// With more alternatives, a message quotes the rule instead of going through them.
const MAX_ALTERNATIVES: usize = 3;
/// With more cells and numbers, a message quotes a term instead of writing it out.
const MAX_WRITTEN: usize = 12;
const MAX_GIVENS_NAMED: usize = 6;

pub(super) fn check(constraint: &Constraint, givens: Givens) -> Vec<Violation> {
    let statement = &*own(constraint).statement;
    let digits = statement.cells.iter().map(|&cell| givens.puzzle.given_or_any(cell));
    let failure = Failure { statement, evaluation: statement.formula.evaluate(digits), givens };
    let root = statement.formula.root;
    let parts = match failure.operation(root) {
        Some(Operation { operator: Operator::And, operands }) => operands.as_slice(),
        _ => &[root],
    };
    let subject = match own(constraint).presentation.name.as_str() {
        "" => "a requirement".into(),
        name => format!("the {name} rule"),
    };
    let mut seen = BTreeSet::new();
    let violation = |&part: &Term| {
        let cells = failure.blamed(part);
        (!cells.is_empty() && seen.insert(cells.clone())).then(|| {
            let message =
                format!("{subject} is broken: {}", failure.reason(part, MAX_ALTERNATIVES));
            Violation { cells, message, is_final: !constraint.family().is_open_ended }
        })
    };
    let broken = parts.iter().filter(|&&part| failure.evaluation.is_false(part));
    broken.take(MAX_VIOLATIONS).filter_map(violation).collect()
}

struct Failure<'a> {
    statement: &'a Statement,
    evaluation: Evaluation<'a>,
    givens: Givens<'a>,
}

impl Failure<'_> {
    fn operation(&self, term: Term) -> Option<&Operation> {
        let Term::Operation(index) = term else { return None };
        Some(&self.statement.formula.operations[index])
    }

    fn quote(&self, term: Term) -> Option<&str> {
        let Term::Operation(index) = term else { return None };
        self.statement.quotes.get(&index).map(|quote| &**quote)
    }

    /// The operands that settle the value of a term.
    fn causes(&self, term: Term) -> Vec<Term> {
        let Some(Operation { operator, operands }) = self.operation(term) else {
            return Vec::new();
        };
        let value = |term: Term| self.evaluation.bounds(term).exact();
        let first_like_whole =
            || Vec::from_iter(operands.iter().copied().find(|&it| value(it) == value(term)));
        match (operator, value(term)) {
            (Operator::And, Some(0)) | (Operator::Or, Some(1)) => first_like_whole(),
            (Operator::Distinct, Some(0)) => {
                let repeats = |own: &Term| {
                    value(*own).is_some()
                        && operands.iter().any(|it| it != own && value(*it) == value(*own))
                };
                let repeated = operands.iter().find(|&operand| repeats(operand));
                let is_cause = |it: &Term| repeated.is_none_or(|&first| value(*it) == value(first));
                operands.iter().copied().filter(is_cause).collect()
            }
            _ => operands.to_vec(),
        }
    }

    /// The givens that make a term false.
    fn blamed(&self, term: Term) -> Vec<usize> {
        let (mut seen, mut open) = (FxHashSet::default(), vec![term]);
        while let Some(term) = open.pop() {
            if seen.insert(term) {
                open.extend(self.causes(term));
            }
        }
        let cells = seen.iter().filter_map(|term| Some(self.statement.cells[term.var()?]));
        self.givens.filled(&Vec::from_iter(BTreeSet::from_iter(cells)))
    }

    /// Why a term is false. It goes through up to so many alternatives, but not through theirs.
    fn reason(&self, term: Term, most_alternatives: usize) -> String {
        let Some(Operation { operator, operands }) = self.operation(term) else {
            return String::new();
        };
        let causes = self.causes(term);
        let has_values = causes.iter().all(|&it| self.evaluation.bounds(it).exact().is_some());
        let left = || format!("{} is {}", self.name(operands[0]), self.value(operands[0]));
        let right = || match operands[1] {
            Term::Number(number) => number.to_string(),
            term => format!("{} ({})", self.name(term), self.value(term)),
        };
        let list =
            || prose::caption(&prose::join(operands[1..].iter().map(|&it| self.name(it)), ", "));
        match operator {
            _ if !matches!(operator, Operator::And | Operator::Or) && self.is_coded(term) => {
                self.in_general(term)
            }
            Operator::And => self.reason(causes[0], most_alternatives),
            Operator::Or if operands.len() <= most_alternatives => {
                let mut reasons = Vec::from_iter(operands.iter().map(|&it| self.reason(it, 0)));
                reasons.dedup();
                reasons.join("; ")
            }
            Operator::Equal if operands[1].number().is_some() => {
                format!("{}, not {}", left(), right())
            }
            Operator::Equal => {
                format!("{}, but {} is {}", left(), self.name(operands[1]), self.value(operands[1]))
            }
            Operator::NotEqual if operands[1].number().is_some() => left(),
            Operator::NotEqual | Operator::Distinct if has_values && self.is_one_value(&causes) => {
                let names =
                    causes.iter().filter(|it| it.number().is_none()).map(|&it| self.name(it));
                let value = self.value(causes[0]);
                match Vec::from_iter(names).as_slice() {
                    [only] => format!("{only} is {value}"),
                    names @ [_, _] => format!("{} are both {value}", prose::and(names)),
                    names => {
                        format!("{} are all {value}", prose::first_few(names, MAX_GIVENS_NAMED))
                    }
                }
            }
            Operator::Less => format!("{}, which is not less than {}", left(), right()),
            Operator::AtMost => format!("{}, which is more than {}", left(), right()),
            Operator::Greater => format!("{}, which is not more than {}", left(), right()),
            Operator::AtLeast => format!("{}, which is less than {}", left(), right()),
            Operator::In => format!("{}, which is not in [{}]", left(), list()),
            Operator::NotIn => format!("{}, which is in [{}]", left(), list()),
            _ => self.in_general(term),
        }
    }

    fn in_general(&self, term: Term) -> String {
        let givens = self.blamed(term).into_iter().map(|cell| self.givens.name(cell));
        let givens = prose::first_few(givens, MAX_GIVENS_NAMED);
        match self.quote(term) {
            Some(quote) => format!("`{quote}` cannot be true with {givens}"),
            None => format!("none of its alternatives can be true with {givens}"),
        }
    }

    /// The variable whose number the term is.
    fn variable(&self, term: Term) -> Option<usize> {
        let (var, is_looked_up) = match self.operation(term) {
            Some(Operation { operator: Operator::Element, operands }) => (operands[0].var()?, true),
            _ => (term.var()?, false),
        };
        let (var, rules) = (self.statement.cells[var], &self.givens.puzzle.rules);
        let table = self.operation(term).into_iter().flat_map(|it| &it.operands[1..]);
        let numbers = rules.scale(var).iter().map(|it| Term::Number(it.into()));
        let is_own =
            if is_looked_up { table.copied().eq(numbers) } else { rules.scale(var).is_plain() };
        is_own.then_some(var)
    }

    /// Whether it does arithmetic with the solver's values, which would mean nothing to the setter.
    fn is_coded(&self, term: Term) -> bool {
        let (mut seen, mut open) = (FxHashSet::default(), vec![term]);
        while let Some(term) = open.pop() {
            match self.operation(term) {
                _ if self.variable(term).is_some() || !seen.insert(term) => {}
                Some(operation) => open.extend(&operation.operands),
                None if term.var().is_some() => return true,
                None => {}
            }
        }
        false
    }

    fn is_one_value(&self, terms: &[Term]) -> bool {
        terms.iter().all(|&term| self.evaluation.bounds(term) == self.evaluation.bounds(terms[0]))
    }

    fn value(&self, term: Term) -> String {
        let bounds = self.evaluation.bounds(term);
        match bounds.exact() {
            Some(number) => number.to_string(),
            None => format!("between {} and {}", bounds.low, bounds.high),
        }
    }

    /// The term with the names of its cells or, if that is too long, as the setter wrote it.
    fn name(&self, term: Term) -> String {
        let written = self.written(term, &mut { MAX_WRITTEN });
        written.or_else(|| Some(format!("`{}`", self.quote(term)?))).unwrap_or("the value".into())
    }

    /// None if it takes more than `room` cells and numbers.
    fn written(&self, term: Term, room: &mut usize) -> Option<String> {
        let variable = self.variable(term);
        let Some(Operation { operator, operands }) =
            self.operation(term).filter(|_| variable.is_none())
        else {
            *room = room.checked_sub(1)?;
            let name = variable.map(|var| self.givens.puzzle.rules.variable_name(var));
            return name.or(term.number().map(|it| it.to_string()));
        };
        let is_call = |operator| {
            matches!(operator, Operator::Abs | Operator::Min | Operator::Max | Operator::Quotient)
        };
        let binds_tighter = |inner: &Operation| match inner.operator {
            Operator::Multiply | Operator::Negate | Operator::Remainder => {
                *operator == Operator::Add
            }
            other => other == Operator::Element || is_call(other),
        };
        let mut operand = |&operand: &Term| {
            let is_tight = self.operation(operand).is_none_or(binds_tighter);
            let text = self.written(operand, room)?;
            Some(if is_call(*operator) || is_tight { text } else { format!("({text})") })
        };
        let operands: Vec<String> = operands.iter().map(&mut operand).collect::<Option<_>>()?;
        let call = |name: &str| format!("{name}({})", operands.join(", "));
        Some(match operator {
            Operator::Add => operands.join(" + ").replace("+ -", "- "),
            Operator::Negate => format!("-{}", operands[0]),
            Operator::Multiply => operands.join(" * "),
            Operator::Remainder => operands.join(" % "),
            Operator::Quotient => call("div"),
            Operator::Abs => call("abs"),
            Operator::Min => call("min"),
            Operator::Max => call("max"),
            // Counts and filters read better in the setter's words.
            _ => return None,
        })
    }
}
