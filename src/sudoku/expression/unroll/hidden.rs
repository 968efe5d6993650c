//! The names of layers, unknowns, loops and paths.

use solver::{Operator, Term};
use syntax::Span;

use super::super::definition::FaultKind;
use super::super::grammar::Expr;
use super::super::scope::{HiddenName, Role};
use super::{Run, Unroller};
use crate::{HiddenNumbers, Scale, Sought, Storage, YES};

impl<'a> Unroller<'a> {
    /// The number of arguments has been checked.
    pub(super) fn hidden(&mut self, span: Span, index: usize, arguments: &[Expr]) -> Run<Term> {
        let HiddenName { name, role, .. } = &self.scope.hidden[index];
        match (&self.sought(name, span)?.storage, arguments) {
            (Storage::Numbers(unknown), []) => Ok(self.hidden_number(unknown, 0)),
            (Storage::Numbers(layer), _) => self.of_cell(&arguments[0], &|own, cell| {
                own.check_in_grid(cell, span).map(|()| own.hidden_number(layer, cell))
            }),
            (Storage::Route(route), [cell]) => self.of_cell(cell, &|own, cell| {
                let is_in_grid = own.grid.classic.geometry.is_in_grid(cell);
                Ok(own.is_so(is_in_grid.then(|| route.visit(cell))))
            }),
            (Storage::Route(route), _) => {
                let (a, b) = (self.cell(&arguments[0])?, self.cell(&arguments[1])?);
                Ok(self.is_so(if *role == Role::Step {
                    route.step(a, b)
                } else {
                    route.join(a, b)
                }))
            }
        }
    }

    pub(super) fn unknown(&mut self, name: &str, span: Span) -> Run<Term> {
        let numbers = self.sought(name, span)?.numbers().expect("only an unknown can be a number");
        Ok(self.hidden_number(numbers, 0))
    }

    /// Only a definition that is tried out on a made-up grid can lack it.
    fn sought(&self, name: &str, span: Span) -> Run<&'a Sought> {
        let lack = || self.fault(FaultKind::Arguments, span, "this grid does not have it");
        self.grid.classic.hidden.named(name).ok_or_else(lack)
    }

    pub(super) fn hidden_number(&mut self, numbers: &HiddenNumbers, index: usize) -> Term {
        match numbers.parts(index)[..] {
            [(var, scale)] if scale == Scale::counting(0, 2) => self.is_so(Some(var)),
            ref parts => {
                let parts =
                    Vec::from_iter(parts.iter().map(|&(var, it)| self.terms.number(var, it)));
                self.terms.apply(Operator::Add, &parts)
            }
        }
    }

    fn is_so(&mut self, var: Option<usize>) -> Term {
        let yes = Term::Number(YES.lowest().into());
        var.map_or(Term::FALSE, |var| self.terms.apply(Operator::Equal, &[Term::Var(var), yes]))
    }
}
