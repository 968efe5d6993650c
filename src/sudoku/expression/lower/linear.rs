//! Recognises the comparisons that are a sum of cells, or a count of certain digits.

use std::collections::BTreeMap;

use solver::{Bounds, Operation, Operator, Quota, Requirement, Term};

use super::super::terms::Terms;
use crate::Digits;

/// Neither is looked for in a comparison with more parts than this.
const MAX_PARTS: usize = 2000;

/// The left side of a comparison less its right side: a number, plus multiples of other terms.
#[derive(Default)]
struct Linear {
    multiples: BTreeMap<Term, i64>,
    number: i64,
    parts: usize,
}

impl Linear {
    /// Gives the operator that compares it with 0. "At least one of these" counts as a comparison.
    fn of(terms: &Terms, term: Term) -> Option<(Operator, Linear)> {
        let (Operation { operator, operands }, mut linear) =
            (terms.operation(term)?, Linear::default());
        if *operator == Operator::Or {
            operands.iter().try_for_each(|&operand| linear.add(terms, operand, 1))?;
            return Some((Operator::Greater, linear));
        }
        operator.is_comparison().then_some(())?;
        linear.add(terms, operands[0], 1)?;
        linear.add(terms, operands[1], -1)?;
        linear.multiples.retain(|_, factor| *factor != 0);
        Some((*operator, linear))
    }

    fn add(&mut self, terms: &Terms, term: Term, factor: i64) -> Option<()> {
        self.parts = Some(self.parts + 1).filter(|&parts| parts <= MAX_PARTS)?;
        match (term, terms.operation(term).map(|it| (it.operator, &it.operands[..]))) {
            (Term::Number(number), _) => {
                self.number = self.number.checked_add(number.checked_mul(factor)?)?
            }
            (_, Some((Operator::Add, operands))) => {
                operands.iter().try_for_each(|&operand| self.add(terms, operand, factor))?
            }
            (_, Some((Operator::Negate, &[operand]))) => {
                self.add(terms, operand, factor.checked_neg()?)?
            }
            (_, Some((Operator::Multiply, &[operand, Term::Number(number)]))) => {
                self.add(terms, operand, factor.checked_mul(number)?)?
            }
            (Term::Operation(_), _) if progression(terms, term).is_some() => {
                let (var, offset, step) = progression(terms, term)?;
                self.add(terms, Term::Number(offset), factor)?;
                self.add(terms, Term::Var(var), factor.checked_mul(step)?)?
            }
            _ => {
                let total = self.multiples.entry(term).or_default();
                *total = total.checked_add(factor)?;
            }
        }
        Some(())
    }
}

/// A variable, an offset and a step, if the term is the offset plus the variable times the step.
fn progression(terms: &Terms, term: Term) -> Option<(usize, i64, i64)> {
    let (var, table) = terms.lookup(term)?;
    let step = table.get(1)? - table[0];
    table.windows(2).all(|pair| pair[1] - pair[0] == step).then_some((var, table[0] - step, step))
}

/// An equation in which each cell is added or subtracted once, or each the same number of times.
pub(super) fn sum(terms: &Terms, term: Term) -> Option<Requirement> {
    terms.operation(term).filter(|operation| operation.operator == Operator::Equal)?;
    let (_, Linear { multiples, number, .. }) = Linear::of(terms, term)?;
    let unit = *multiples.values().next()?;
    let (mut plus, mut minus) = (Vec::new(), Vec::new());
    for (term, factor) in multiples {
        let side = if factor == unit { &mut plus } else { &mut minus };
        side.push(term.var().filter(|_| factor.unsigned_abs() == unit.unsigned_abs())?);
    }
    let total = -i32::from(i16::try_from(number.checked_div(unit)?).ok()?);
    // Two equal cells are best stated by a table.
    let is_sum = number % unit == 0 && (minus.is_empty() || plus.len() + minus.len() > 2);
    is_sum.then_some(Requirement::Sum { plus, minus, total })
}

/// A comparison to which each cell adds the same amount if it holds one of the same digits.
pub(super) fn count(terms: &Terms, term: Term) -> Option<Requirement> {
    let (operator, linear) = Linear::of(terms, term)?;
    let mut amounts: BTreeMap<usize, Vec<i128>> = BTreeMap::new();
    for (&term, &factor) in &linear.multiples {
        let (extract, _) = terms.extract(term);
        let &[cell] = &extract.cells[..] else { return None };
        let all = terms.domains[cell];
        let own = amounts.entry(cell).or_insert_with(|| vec![0; all.len()]);
        for (amount, digit) in own.iter_mut().zip(all.iter()) {
            let value =
                extract.formula.evaluate([Digits::only(digit)]).bounds(extract.formula.root);
            *amount += i128::from(value.low.checked_mul(factor)?);
        }
    }
    let first = amounts.values().next()?;
    let (low, high) = (*first.iter().min()?, *first.iter().max()?);
    let is_count = low < high
        && first.iter().all(|&amount| amount == low || amount == high)
        && amounts.values().all(|own| own == first);
    let holds = |count: &usize| {
        let (counted, others) = (*count as i128, (amounts.len() - count) as i128);
        let total = i128::from(linear.number) + counted * high + others * low;
        let sides = [Term::Number(total.signum() as i64), Term::FALSE];
        Bounds::of(operator, &sides, |side| Bounds::exactly(side.number().unwrap_or(0))).low == 1
    };
    let counts: Vec<usize> = (0..=amounts.len()).filter(holds).collect();
    let (&least, &most) = (counts.first()?, counts.last()?);
    let digits = (1..).zip(first).filter(|&(_, &amount)| amount == high);
    let digits = digits.map(|(digit, _)| Digits::only(digit)).collect();
    (is_count && counts.len() == most - least + 1).then(|| Requirement::Count {
        vars: amounts.keys().copied().collect(),
        quotas: vec![Quota { values: digits, least, most, may_be_absent: false }],
    })
}
