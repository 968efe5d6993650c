//! Builds a diagram by putting in the digits of one cell after another. What is left of the formula
//! is the state, so the beginnings that simplify to the same rest share a node.

use arrayvec::ArrayVec;
use solver::{Diagram, Operands, Operation, Term};

use super::super::terms::Terms;
use super::diagrams::{Built, DiagramTask};
use crate::{Digit, MAX_SIZE};

const EFFORT_PER_OPERAND: u64 = 30;

/// Also gives the effort that it took.
pub(super) fn diagram(task: &DiagramTask) -> (Built, u64) {
    let mut terms = Terms::new(task.domains.clone());
    let start = terms.import(task.formula, Term::Var);
    let max_work = (task.effort / EFFORT_PER_OPERAND) as usize;
    let mut substitution =
        Substitution { terms, first_results: Vec::new(), results: Vec::new(), max_work };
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
    /// For each operation that has been expanded, where its results start.
    first_results: Vec<Option<u32>>,
    /// What operations become with each digit in their lowest cell.
    results: Vec<Term>,
    max_work: usize,
}

impl Substitution {
    fn has_failed(&self) -> bool {
        self.terms.work > self.max_work || self.terms.excess.is_some()
    }

    /// The term has no lower cell than this one.
    #[inline]
    fn put(&mut self, term: Term, cell: usize, digit: Digit) -> Option<Term> {
        match term {
            _ if self.terms.lowest_cell(term) != cell => Some(term),
            Term::Operation(index) => {
                let known = self.first_results.get(index).copied().flatten();
                let first = known.or_else(|| self.expand(index, cell))?;
                Some(self.results[first as usize + usize::from(digit) - 1])
            }
            _ => Some(Term::Number(digit.into())),
        }
    }

    /// Puts in every digit at once, since most of them give the same as the one before.
    #[inline(never)]
    fn expand(&mut self, index: usize, cell: usize) -> Option<u32> {
        let operation = self.terms.operation(Term::Operation(index)).filter(|_| !self.has_failed());
        let &Operation { operator, ref operands } = operation?;
        let operands = Operands::from_slice(operands);
        let (mut filled, mut results) =
            (Operands::from_slice(&operands), ArrayVec::<Term, MAX_SIZE>::new());
        for digit in 1..=self.terms.domains[cell].highest() {
            let mut is_same = true;
            for (own, &operand) in filled.iter_mut().zip(&operands) {
                let next = self.put(operand, cell, digit)?;
                is_same &= std::mem::replace(own, next) == next;
            }
            let same = results.last().copied().filter(|_| is_same);
            results.push(same.unwrap_or_else(|| self.terms.apply(operator, &filled)));
            self.terms.work += usize::from(is_same) * operands.len() / 4;
        }
        let first = self.results.len() as u32;
        self.results.extend(results);
        self.first_results.resize(self.first_results.len().max(index + 1), None);
        Some(*self.first_results[index].insert(first))
    }
}
