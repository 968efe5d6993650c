//! A formula as clauses. Each operation becomes a number.

use super::numbers::Number;
use super::sums::{WHOLE, Window};
use super::tallies::Tally;
use super::{Encoded, Encoding, TooLarge};
use crate::sat::Lit;
use crate::{Formula, Operation, Operator, Term, Var, divide};

/// No sum of numbers below this can overflow.
const MAX_MAGNITUDE: i64 = 1 << 40;

/// A sum's remainder is worked out term by term if the divisor is no larger.
const MAX_CHAINED_DIVISOR: i64 = 4;

/// A formula, and the numbers for those of its operations that have been needed.
struct Progress<'a> {
    vars: &'a [Var],
    formula: &'a Formula,
    windows: Vec<Window>,
    results: Vec<Option<Number>>,
}

impl Encoding<'_> {
    /// A literal that is true exactly if the formula is. Its variables are indices into `vars`.
    pub(super) fn formula(&mut self, vars: &[Var], formula: &Formula) -> Encoded<Lit> {
        let (windows, results) = (windows(formula), vec![None; formula.operations.len()]);
        let root = self.term(formula.root, &mut Progress { vars, formula, windows, results })?;
        Ok(self.is_true(root))
    }

    fn term(&mut self, term: Term, progress: &mut Progress) -> Encoded<Number> {
        let index = match term {
            Term::Number(value) => return Ok(self.constant(value)),
            Term::Var(index) => return Ok(self.of_var(progress.vars[index])),
            Term::Operation(index) => index,
        };
        let result = progress.results[index].map_or_else(|| self.result(index, progress), Ok)?;
        self.make_room(0)?;
        let (low, high) = self.range(result);
        if low.abs().max(high.abs()) > MAX_MAGNITUDE {
            return Err(TooLarge);
        }
        Ok(*progress.results[index].insert(result))
    }

    fn terms(&mut self, terms: &[Term], progress: &mut Progress) -> Encoded<Vec<Number>> {
        terms.iter().map(|&term| self.term(term, progress)).collect()
    }

    fn result(&mut self, index: usize, progress: &mut Progress) -> Encoded<Number> {
        let formula = progress.formula;
        let Operation { operator, operands } = &formula.operations[index];
        if let (Operator::Remainder, &[sum, Term::Number(divisor)]) = (operator, &operands[..])
            && let (2..=MAX_CHAINED_DIVISOR, Some(terms)) =
                (divisor, formula.operands(sum, Operator::Add))
        {
            let terms = self.terms(terms, progress)?;
            return self.remainder_of_sum(&terms, divisor);
        }
        let numbers = self.terms(operands, progress)?;
        if *operator != Operator::Add {
            return self.shared(*operator, numbers);
        }
        let sum = self.sum(&numbers, progress.windows[index].clone())?;
        if let Some((value, members)) = counted(formula, operands) {
            let members = self.terms(&members, progress)?;
            self.tallies.push(Tally { value, members, count: sum });
        }
        Ok(sum)
    }

    fn is_true(&self, number: Number) -> Lit {
        !self.equals(number, 0)
    }

    fn shared(&mut self, operator: Operator, operands: Vec<Number>) -> Encoded<Number> {
        let key = (operator, operands, WHOLE);
        if let Some(&known) = self.numbers.results.get(&key) {
            return Ok(known);
        }
        let result = self.operation(operator, &key.1)?;
        self.numbers.results.insert(key, result);
        Ok(result)
    }

    fn operation(&mut self, operator: Operator, operands: &[Number]) -> Encoded<Number> {
        let mut fold = |function: fn(i64, i64) -> i64| {
            operands[1..]
                .iter()
                .try_fold(operands[0], |so_far, &next| self.table([so_far, next], function))
        };
        match operator {
            Operator::Element => Ok(self.element(operands[0], &operands[1..])),
            Operator::Negate => Ok(self.negated(operands[0])),
            Operator::Abs => Ok(self.mapped(operands[0], i64::abs)),
            Operator::Multiply => fold(i64::saturating_mul),
            Operator::Quotient => fold(|a, b| divide(a, b).0),
            Operator::Remainder => fold(|a, b| divide(a, b).1),
            Operator::Min => fold(i64::min),
            Operator::Max => fold(i64::max),
            Operator::If => Ok(self.chosen(self.is_true(operands[0]), operands[1], operands[2])),
            test => {
                let holds = self.test(test, operands)?;
                Ok(self.bit(holds))
            }
        }
    }

    /// For an operator that gives a truth value.
    fn test(&mut self, operator: Operator, operands: &[Number]) -> Encoded<Lit> {
        Ok(match operator {
            Operator::And => self.all(Vec::from_iter(operands.iter().map(|&it| self.is_true(it)))),
            Operator::Or => self.any(Vec::from_iter(operands.iter().map(|&it| self.is_true(it)))),
            Operator::Less => self.is_less(operands[0], operands[1]),
            Operator::Greater => self.is_less(operands[1], operands[0]),
            Operator::Equal | Operator::In => {
                let matches =
                    Vec::from_iter(operands[1..].iter().map(|&it| self.are_equal(operands[0], it)));
                self.any(matches)
            }
            Operator::Connected(columns) => {
                let nodes = operands.iter().map(|&it| self.is_true(it)).collect();
                self.is_connected(nodes, columns.into())
            }
            Operator::NotDistinct => {
                let mut repeats = Vec::new();
                for (index, &later) in operands.iter().enumerate() {
                    repeats.extend(
                        operands[..index].iter().map(|&earlier| self.are_equal(earlier, later)),
                    );
                    self.make_room(0)?;
                }
                self.any(repeats)
            }
            other => !self.test(other.opposite().expect("it gives a truth value"), operands)?,
        })
    }
}

/// A value and some terms, if adding up the `operands` counts how many of those have that value.
fn counted(formula: &Formula, operands: &[Term]) -> Option<(i64, Vec<Term>)> {
    let sides = |operand| formula.operands(operand, Operator::Equal);
    let value = sides(*operands.first()?)?[1].number()?;
    let member = |&it: &Term| sides(it).filter(|sides| sides[1].number() == Some(value));
    Some((value, operands.iter().map(|it| Some(member(it)?[0])).collect::<Option<_>>()?))
}

/// For each operation, the values that need telling apart. They are few if it is only compared with
/// numbers.
fn windows(formula: &Formula) -> Vec<Window> {
    let mut ends = vec![(i64::MAX, i64::MIN); formula.operations.len()];
    let mut widen = |term: Term, low: i64, high: i64| {
        if let Term::Operation(index) = term {
            ends[index] = (ends[index].0.min(low), ends[index].1.max(high));
        }
    };
    widen(formula.root, i64::MIN, i64::MAX);
    for Operation { operator, operands } in &formula.operations {
        let is_test =
            operator.is_comparison() || matches!(operator, Operator::In | Operator::NotIn);
        match Option::<Vec<i64>>::from_iter(operands.iter().skip(1).map(|it| it.number())) {
            Some(numbers) if is_test => {
                numbers.into_iter().for_each(|it| widen(operands[0], it - 1, it + 1))
            }
            _ => operands.iter().for_each(|&operand| widen(operand, i64::MIN, i64::MAX)),
        }
    }
    ends.into_iter().map(|(low, high)| if low <= high { low..=high } else { WHOLE }).collect()
}
