//! The `value` line. It is run twice: to see what a cell can be worth, and then to tie each cell's
//! variable for that to its expression.

use std::collections::BTreeSet;

use solver::{Bounds, Operator, Term};
use syntax::Span;

use super::super::compile::Grid;
use super::super::definition::{Definition, FaultKind};
use super::super::scope::Scope;
use super::{Run, Unroller, Value};
use crate::{Digits, MAX_SIZE, Scale};

/// So many ways to fill a cell's variables are tried, to see which values they leave out.
const MAX_TRIED: usize = 5000;

/// The numbers that a cell can be worth, in a grid that has no values yet.
pub(crate) fn value_scale(text: &str, scope: &Scope, value: &Definition, grid: Grid) -> Run<Scale> {
    let mut unroller = Unroller::new(text, scope, value, grid);
    let terms = Vec::from_iter(unroller.each_worth()?.into_iter().map(|(_, term)| term));
    let bounds = || terms.iter().map(|&term| unroller.terms.bounds(term));
    let (low, high) = (bounds().map(|it| it.low).min(), bounds().map(|it| it.high).max());
    let scale = |numbers: &mut dyn Iterator<Item = i64>| {
        Scale::new(numbers.map(|it| it.try_into().unwrap_or(i32::MAX)))
    };
    let mut found = Some(BTreeSet::new());
    for &term in &terms {
        found = found.zip(unroller.results(term)).map(|(all, own)| &all | &own);
        found.take_if(|all| all.len() > MAX_SIZE);
    }
    let ends =
        found.as_ref().map_or(low.zip(high), |it| it.first().copied().zip(it.last().copied()));
    // Without gaps, sums are far quicker.
    let without_gaps = ends.and_then(|(low, high)| scale(&mut (low..=high.max(low + 1))));
    without_gaps.or_else(|| scale(&mut found?.into_iter())).ok_or_else(|| {
        let (lowest, highest) = Scale::LIMITS.into_inner();
        let message = format!(
            "a cell can be worth at most {MAX_SIZE} different numbers, from {lowest} to {highest}; \
             for more, write a definition and use it in your rules"
        );
        unroller.fault(FaultKind::TooLarge, value.span, &message)
    })
}

impl Unroller<'_> {
    /// A cell outside the grid is worth its digit.
    fn each_worth(&mut self) -> Run<Vec<(usize, Term)>> {
        let (geometry, span) = (self.grid.classic.geometry, self.definition.span);
        self.is_in_value = true;
        let worth = |cell| {
            let digit = self.digit(cell);
            if !geometry.is_in_grid(cell) {
                return Ok((cell, digit));
            }
            let value = self.run(self.definition, vec![Value::Term(digit)])?;
            Ok((cell, self.as_number(&value, span)?))
        };
        (0..geometry.cell_count()).filter(|&cell| !geometry.is_hole(cell)).map(worth).collect()
    }

    pub(super) fn tie_values(&mut self) -> Run<Term> {
        let values = self.grid.classic.hidden.values().expect("a value line makes its variables");
        let mut ties = Vec::new();
        for (cell, worth) in self.each_worth()? {
            let own = self.hidden_number(values, cell);
            ties.push(self.terms.apply(Operator::Equal, &[own, worth]));
        }
        Ok(self.terms.apply(Operator::And, &ties))
    }

    pub(super) fn worth(&mut self, cell: usize, span: Span) -> Run<Term> {
        if self.is_in_value {
            let message = "the value of a cell cannot depend on a value; use its digit instead";
            return Err(self.fault(FaultKind::Expression, span, message));
        }
        Ok(match self.grid.classic.hidden.values() {
            Some(values) => self.hidden_number(values, cell),
            None => self.digit(cell),
        })
    }

    /// All that a term can come to, unless there are too many ways to try.
    fn results(&self, term: Term) -> Option<BTreeSet<i64>> {
        let (extract, _) = self.terms.extract(term);
        let domains = Vec::from_iter(extract.cells.iter().map(|&var| self.terms.domains[var]));
        let ways = domains.iter().fold(1, |ways: usize, it| ways.saturating_mul(it.len()));
        let result = |mut way: usize| {
            let pick = |domain: &Digits| {
                let digit = domain.iter().nth(way % domain.len());
                way /= domain.len();
                Digits::from_iter(digit)
            };
            let Bounds { low, .. } =
                extract.formula.evaluate(domains.iter().map(pick)).bounds(extract.formula.root);
            low
        };
        (ways <= MAX_TRIED).then(|| (0..ways).map(result).collect())
    }
}
