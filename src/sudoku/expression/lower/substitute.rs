//! Builds a diagram by putting in the digits of one cell after another. What is left of the formula
//! is the state, so the beginnings that simplify to the same rest share a node.

use rustc_hash::FxHashMap;
use solver::{Diagram, Operation, Term};

use super::super::terms::Terms;
use super::diagrams::{Built, DiagramTask};
use crate::Digit;

const EFFORT_PER_OPERAND: u64 = 30;

/// Also gives the effort that it took.
pub(super) fn diagram(task: &DiagramTask) -> (Built, u64) {
    let mut terms = Terms::new(task.domains.clone());
    let start = terms.import(task.formula, |cell| cell);
    let max_work = (task.effort / EFFORT_PER_OPERAND) as usize;
    let mut substitution = Substitution { terms, results: FxHashMap::default(), max_work };
    let diagram = Diagram::explore(&task.domains, start, |rest, cell, digit| {
        substitution.put(rest, cell, digit).filter(|&rest| rest != Term::FALSE)
    });
    let built = if substitution.has_failed() {
        Built::TooLarge
    } else if diagram.allows_all(&task.domains) {
        Built::Always
    } else {
        Built::Diagram(diagram.into())
    };
    (built, substitution.terms.work as u64 * EFFORT_PER_OPERAND)
}

struct Substitution {
    terms: Terms,
    /// What a term becomes with a digit in its lowest cell.
    results: FxHashMap<(Term, Digit), Term>,
    max_work: usize,
}

impl Substitution {
    fn has_failed(&self) -> bool {
        self.terms.work > self.max_work || self.terms.excess.is_some()
    }

    /// The term has no lower cell than this one.
    fn put(&mut self, term: Term, cell: usize, digit: Digit) -> Option<Term> {
        if self.terms.lowest_cell(term) != cell {
            return Some(term);
        }
        if let Some(&known) = self.results.get(&(term, digit)) {
            return Some(known);
        }
        let Some(Operation { operator, mut operands }) = self.terms.operation(term).cloned() else {
            return Some(Term::Number(digit.into()));
        };
        if self.has_failed() {
            return None;
        }
        for operand in &mut operands {
            *operand = self.put(*operand, cell, digit)?;
        }
        let result = self.terms.apply(operator, &operands);
        self.results.insert((term, digit), result);
        Some(result)
    }
}
