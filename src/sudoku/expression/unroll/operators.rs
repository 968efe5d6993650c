//! Arithmetic, comparisons, `and`, `or` and `if`. What Python would skip is not run.

use smallvec::SmallVec;
use solver::{Operands, Operator, Term};
use syntax::Span;

use super::super::definition::FaultKind;
use super::super::grammar::{Arithmetic, Expr};
use super::{Item, List, Run, Turn, Unroller, Value};

/// A value, and the text that it comes from.
type Operand = (Value, Span);

impl Unroller<'_> {
    pub(super) fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Run<Value> {
        let mut left = (self.value(first)?, first.span);
        for (operator, expr) in rest {
            let right = (self.value(expr)?, expr.span);
            let span = left.1.cover(right.1);
            left = (self.calculate(*operator, &left, &right)?, span);
            self.spend(1, span)?;
        }
        Ok(left.0)
    }

    fn calculate(&mut self, operator: Arithmetic, left: &Operand, right: &Operand) -> Run<Value> {
        if let (Arithmetic::Add, Value::List(a), Value::List(b)) = (operator, &left.0, &right.0) {
            self.spend(a.items.len() + b.items.len(), right.1)?;
            return Ok(Value::filtered(a.items.iter().chain(b.items.iter()).cloned()));
        }
        let (a, b) = (self.as_number(&left.0, left.1)?, self.as_number(&right.0, right.1)?);
        Ok(Value::Term(match operator {
            Arithmetic::Add => self.terms.apply(Operator::Add, &[a, b]),
            Arithmetic::Multiply => self.terms.apply(Operator::Multiply, &[a, b]),
            Arithmetic::Subtract => {
                let negated = self.terms.apply(Operator::Negate, &[b]);
                self.terms.apply(Operator::Add, &[a, negated])
            }
            Arithmetic::Remainder => self.divide(Operator::Remainder, [a, b], right.1)?,
        }))
    }

    pub(super) fn divide(
        &mut self,
        operator: Operator,
        operands: [Term; 2],
        span: Span,
    ) -> Run<Term> {
        let is_divisor = self.terms.truth(operands[1]);
        self.provided(is_divisor, span, "this is 0, and nothing can be divided by 0")?;
        Ok(self.terms.apply(operator, &operands))
    }

    pub(super) fn comparison(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Run<Term> {
        let (mut left, mut links) = ((self.value(first)?, first.span), Operands::new());
        let before = self.path.len();
        for (comparison, expr) in rest {
            let right = (self.value(expr)?, expr.span);
            let link = self.compare(*comparison, &left, &right)?;
            links.push(link);
            if link == Term::FALSE {
                break;
            }
            self.path.push(Turn::If(link));
            left = right;
        }
        self.path.truncate(before);
        Ok(if let [only] = links[..] { only } else { self.terms.apply(Operator::And, &links) })
    }

    fn compare(&mut self, operator: Operator, left: &Operand, right: &Operand) -> Run<Term> {
        let holds = match (operator, &left.0) {
            (Operator::In | Operator::NotIn, _) => {
                let list = self.as_list(right.0.clone(), right.1)?;
                self.note_test_of_place(operator, left, (&list, right.1));
                self.is_among(left, &list, right.1)?
            }
            (Operator::Equal | Operator::NotEqual, Value::List(_)) => {
                self.equal((&left.0, left.1), (&right.0, right.1))?
            }
            _ => {
                let operands =
                    [self.as_number(&left.0, left.1)?, self.as_number(&right.0, right.1)?];
                return Ok(self.terms.apply(operator, &operands));
            }
        };
        let is_negated = matches!(operator, Operator::NotIn | Operator::NotEqual);
        Ok(if is_negated { self.terms.not(holds) } else { holds })
    }

    /// Nobody asks whether a cell's digit is in a list that has the cell itself.
    fn note_test_of_place(&mut self, operator: Operator, left: &Operand, right: (&List, Span)) {
        let ((Value::Term(cell), left), (list, right)) = (left, right) else {
            return;
        };
        let is_itself = |item: &Item| matches!(item.value, Value::Term(own) if own == *cell);
        if self.doubt.is_some()
            || self.cell_of(*cell).is_none()
            || !list.items.iter().any(is_itself)
        {
            return;
        }
        let not = if operator == Operator::NotIn { "not " } else { "" };
        let call = |cell: &str, list: &str| format!("{not}among({cell}, {list})");
        let message = format!(
            "`{}` compares digits; to ask about the cell's place, write `{}`",
            self.quote(left.cover(right)),
            call(&self.quote(*left), &self.quote(right))
        );
        let kind = FaultKind::TestOfPlace;
        let replacement = call(left.of(self.text), right.of(self.text));
        self.doubt = Some(self.fault(kind, left.cover(right), &message).mended_by(replacement));
    }

    /// Two lists are equal if their items are.
    pub(super) fn equal(&mut self, left: (&Value, Span), right: (&Value, Span)) -> Run<Term> {
        self.spend(1, right.1)?;
        let (Value::List(a), Value::List(b)) = (left.0, right.0) else {
            let operands = [self.as_number(left.0, left.1)?, self.as_number(right.0, right.1)?];
            return Ok(self.terms.apply(Operator::Equal, &operands));
        };
        self.check_fixed(a, left.1)?;
        self.check_fixed(b, right.1)?;
        if a.items.len() != b.items.len() {
            return Ok(Term::FALSE);
        }
        let pairs = a.items.iter().zip(b.items.iter());
        let links = pairs.map(|(a, b)| self.equal((&a.value, left.1), (&b.value, right.1)));
        let links: Vec<Term> = links.collect::<Run<_>>()?;
        Ok(self.terms.apply(Operator::And, &links))
    }

    fn is_among(&mut self, wanted: &Operand, list: &List, span: Span) -> Run<Term> {
        if let Value::Term(wanted) = wanted.0 {
            let items = self.numbers_in(list, span)?;
            if list.is_fixed && items.iter().all(|(item, _)| item.number().is_some()) {
                let operands = [wanted].into_iter().chain(items.iter().map(|&(item, _)| item));
                return Ok(self.terms.apply(Operator::In, &Vec::from_iter(operands)));
            }
        }
        let mut cases = Vec::new();
        for Item { value, condition } in list.items.iter() {
            let is_equal = self.equal((&wanted.0, wanted.1), (value, span))?;
            cases.push(self.terms.apply(Operator::And, &[*condition, is_equal]));
        }
        Ok(self.terms.apply(Operator::Or, &cases))
    }

    /// As in Python, `and` and `or` give the operand that decides the matter.
    pub(super) fn connect(&mut self, operator: Operator, operands: &[Expr]) -> Run<Value> {
        let goes_on_if = operator == Operator::And;
        let (before, mut open) = (self.path.len(), SmallVec::<[_; 4]>::new());
        for (index, operand) in operands.iter().enumerate() {
            let value = self.value(operand)?;
            let truth = self.truth(&value);
            if truth != Term::Number(goes_on_if.into()) || index + 1 == operands.len() {
                open.push((value, truth));
            }
            if truth == Term::Number((!goes_on_if).into()) {
                break;
            }
            self.path.push(if goes_on_if { Turn::If(truth) } else { Turn::Unless(truth) });
        }
        self.path.truncate(before);
        let truths = Operands::from_iter(open.iter().map(|&(_, truth)| truth));
        let are_truths =
            open.iter().all(|it| matches!(it, (Value::Term(own), truth) if own == truth));
        let later = open.pop().filter(|_| !are_truths).map(|(last, _)| last);
        let chosen = open.into_iter().rev().fold(later, |later, (value, truth)| match goes_on_if {
            true => self.choose(truth, &later?, &value),
            false => self.choose(truth, &value, &later?),
        });
        // Of a mixture of lists and numbers, only its truth can be used.
        Ok(chosen.unwrap_or_else(|| Value::Term(self.terms.apply(operator, &truths))))
    }

    pub(super) fn conditional(
        &mut self,
        span: Span,
        then: &Expr,
        condition: &Expr,
        otherwise: &Expr,
    ) -> Run<Value> {
        let condition = self.test(condition)?;
        if let Some(truth) = condition.number() {
            return self.value(if truth != 0 { then } else { otherwise });
        }
        let then = self.after(Turn::If(condition), |unroller| unroller.value(then))?;
        let otherwise =
            self.after(Turn::Unless(condition), |unroller| unroller.value(otherwise))?;
        self.choose(condition, &then, &otherwise).ok_or_else(|| {
            let message = "one side of this `if` is a list and the other is a number";
            self.fault(FaultKind::Expression, span, message)
        })
    }

    /// None unless the two are both numbers or both lists.
    fn choose(&mut self, condition: Term, then: &Value, otherwise: &Value) -> Option<Value> {
        match (then, otherwise) {
            (&Value::Term(then), &Value::Term(otherwise)) => {
                Some(Value::Term(self.terms.apply(Operator::If, &[condition, then, otherwise])))
            }
            (Value::List(then), Value::List(otherwise)) => {
                let mut items = Vec::new();
                for (list, side) in [(then, condition), (otherwise, self.terms.not(condition))] {
                    items.extend(list.items.iter().map(|item| Item {
                        value: item.value.clone(),
                        condition: self.terms.apply(Operator::And, &[side, item.condition]),
                    }));
                }
                Some(Value::filtered(items))
            }
            _ => None,
        }
    }
}
