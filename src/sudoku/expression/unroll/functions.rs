//! The built-in names.

use std::collections::BTreeMap;

use solver::{Operator, Term};
use syntax::Span;

use super::super::builtins::Builtin;
use super::super::grammar::Expr;
use super::{Item, Run, Unroller, Value};
use crate::Side;

impl Unroller<'_> {
    /// The number of arguments has been checked.
    pub(super) fn builtin(
        &mut self,
        span: Span,
        builtin: Builtin,
        arguments: &[Expr],
    ) -> Run<Value> {
        let geometry = self.grid.classic.geometry;
        let first = || &arguments[0];
        let lanes =
            |side| geometry.lanes().filter(|it| it.0 == side).map(|it| geometry.lane(it)).collect();
        match builtin {
            Builtin::Size => Ok(Value::count(geometry.rows)),
            Builtin::Grid => {
                self.spend(geometry.cell_count(), span)?;
                Ok(self.cells(geometry.cells()))
            }
            Builtin::Rows => self.groups(lanes(Side::Left), span),
            Builtin::Columns => self.groups(lanes(Side::Top), span),
            Builtin::Boxes => self.boxes(span),
            Builtin::Squares => self.groups(geometry.squares().collect(), span),
            Builtin::Row | Builtin::Column => {
                let axis = usize::from(builtin == Builtin::Column);
                let number = |cell| Term::Number(geometry.pos(cell).numbers()[axis] as i64);
                self.of_cell(first(), &|_, cell| Ok(number(cell))).map(Value::Term)
            }
            Builtin::Box => {
                self.of_cell(first(), &|own, cell| own.box_of(cell, span)).map(Value::Term)
            }
            Builtin::Value => {
                self.of_cell(first(), &|own, cell| own.worth(cell, span)).map(Value::Term)
            }
            Builtin::Numbers => Ok(Value::list(
                geometry.numbers.iter().map(|it| Value::Term(Term::Number(it.into()))),
            )),
            Builtin::Adjacent => self.around(first(), &[1]),
            Builtin::King => self.around(first(), &[1, 2]),
            Builtin::Knight => self.around(first(), &[5]),
            Builtin::Moved => {
                let (cell, step) = self.cell_and_step(arguments)?;
                Ok(self.cells(geometry.moved(cell, step)))
            }
            Builtin::Ray => self.ray(span, arguments),
            Builtin::Every => self.every(first()),
            Builtin::Segments => self.segments(first()),
            Builtin::Connected => self.connected(first()).map(Value::Term),
            Builtin::Run => self.leading_run(first()).map(Value::Term),
            Builtin::CountDistinct => self.count_distinct(first()).map(Value::Term),
            Builtin::Among => self.among(first(), &arguments[1]),
            Builtin::All => self.quantify(Operator::And, first()),
            Builtin::Any => self.quantify(Operator::Or, first()),
            Builtin::Sum => self.total(Operator::Add, 0, first()),
            Builtin::Product => self.total(Operator::Multiply, 1, first()),
            Builtin::Min => self.extreme(Operator::Min, arguments),
            Builtin::Max => self.extreme(Operator::Max, arguments),
            Builtin::Abs => {
                let number = self.number(first())?;
                Ok(Value::Term(self.terms.apply(Operator::Abs, &[number])))
            }
            Builtin::Div => {
                let operands = [self.number(first())?, self.number(&arguments[1])?];
                self.divide(Operator::Quotient, operands, arguments[1].span).map(Value::Term)
            }
            Builtin::Len => match self.list(first())? {
                list if list.is_fixed => Ok(Value::count(list.items.len())),
                list => {
                    let conditions = Vec::from_iter(list.items.iter().map(|item| item.condition));
                    Ok(Value::Term(self.terms.apply(Operator::Add, &conditions)))
                }
            },
            Builtin::Range => self.range(span, arguments),
            Builtin::Distinct => self.distinct(first()).map(Value::Term),
            Builtin::Pairwise => self.pairwise(first()),
            Builtin::Combinations => self.combinations(span, first(), &arguments[1]),
            Builtin::Zip => self.zip(span, arguments),
            Builtin::Enumerate => self.enumerate(first(), arguments.get(1)),
        }
    }

    fn quantify(&mut self, operator: Operator, expr: &Expr) -> Run<Value> {
        let mut operands = Vec::new();
        for item in self.list(expr)?.items.iter() {
            let truth = self.truth(&item.value);
            operands.push(match (item.condition, operator) {
                (Term::TRUE, _) => truth,
                (is_there, Operator::Or) => self.terms.apply(Operator::And, &[is_there, truth]),
                (is_there, _) => {
                    let is_absent = self.terms.not(is_there);
                    self.terms.apply(Operator::Or, &[is_absent, truth])
                }
            });
            self.spend(0, expr.span)?;
        }
        Ok(Value::Term(self.terms.apply(operator, &operands)))
    }

    fn total(&mut self, operator: Operator, neutral: i64, expr: &Expr) -> Run<Value> {
        let list = self.list(expr)?;
        let items = self.numbers_in(&list, expr.span)?;
        Ok(self.fold(operator, neutral, &items))
    }

    /// An item that is not there counts as `neutral`.
    fn fold(&mut self, operator: Operator, neutral: i64, items: &[(Term, Term)]) -> Value {
        if let Some(picked) = self.picked(neutral, items) {
            return Value::Term(picked);
        }
        let operand = |&(item, is_there): &(Term, Term)| {
            self.terms.apply(Operator::If, &[is_there, item, Term::Number(neutral)])
        };
        let operands: Vec<Term> = items.iter().map(operand).collect();
        Value::Term(self.terms.apply(operator, &operands))
    }

    /// If each item is there for another digit of one cell, that cell is an index, which is far quicker.
    fn picked(&mut self, neutral: i64, items: &[(Term, Term)]) -> Option<Term> {
        let mut by_digit = BTreeMap::new();
        for &(item, is_there) in items {
            let test =
                self.terms.operation(is_there).filter(|it| it.operator == Operator::Equal)?;
            by_digit.insert((test.operands[0].var()?, test.operands[1].number()?), item);
        }
        let &(index, _) = by_digit.keys().next()?;
        let mut operands = vec![Term::Var(index)];
        let count = by_digit.len();
        let item =
            |digit: u8| by_digit.remove(&(index, digit.into())).unwrap_or(Term::Number(neutral));
        operands.extend((1..=self.terms.domains[index].highest()).map(item));
        (count == items.len() && count > 1 && by_digit.is_empty())
            .then(|| self.terms.apply(Operator::Element, &operands))
    }

    fn extreme(&mut self, operator: Operator, arguments: &[Expr]) -> Run<Value> {
        let span = arguments[0].span;
        let items = if let [list] = arguments {
            let list = self.list(list)?;
            self.numbers_in(&list, span)?
        } else {
            arguments.iter().map(|it| Ok((self.number(it)?, Term::TRUE))).collect::<Run<_>>()?
        };
        let has_item = self.terms.apply(Operator::Or, &Vec::from_iter(items.iter().map(|it| it.1)));
        self.provided(has_item, span, "this list is empty, so it has no smallest or largest item")?;
        let bounds = items.iter().map(|&(item, _)| self.terms.bounds(item));
        let neutral = match operator {
            Operator::Min => bounds.map(|bounds| bounds.high).max(),
            _ => bounds.map(|bounds| bounds.low).min(),
        };
        Ok(neutral.map_or(Value::count(0), |neutral| self.fold(operator, neutral, &items)))
    }

    fn leading_run(&mut self, expr: &Expr) -> Run<Term> {
        let (mut is_unbroken, mut counted) = (Term::TRUE, Vec::new());
        for item in self.list(expr)?.items.iter() {
            let ways_on = [self.terms.not(item.condition), self.truth(&item.value)];
            let goes_on = self.terms.apply(Operator::Or, &ways_on);
            is_unbroken = self.terms.apply(Operator::And, &[is_unbroken, goes_on]);
            counted.push(self.terms.apply(Operator::And, &[is_unbroken, item.condition]));
            self.spend(1, expr.span)?;
        }
        Ok(self.terms.apply(Operator::Add, &counted))
    }

    /// Small numbers are asked for one by one. Any other item counts unless it repeats an earlier one.
    fn count_distinct(&mut self, expr: &Expr) -> Run<Term> {
        const MAX_ASKED: i64 = 30;
        let (list, mut counted) = (self.list(expr)?, Vec::new());
        let small = |item: &Item| match item.value {
            Value::Term(term) => {
                Some(self.terms.bounds(term)).filter(|it| it.magnitude() <= MAX_ASKED)
            }
            Value::List(_) => None,
        };
        let are_small = list.items.iter().all(|item| small(item).is_some());
        let numbers = (-MAX_ASKED..=MAX_ASKED).map(|it| Value::Term(Term::Number(it)));
        if are_small {
            for number in numbers {
                counted.push(self.has_item(&list.items, &number, expr.span)?);
            }
        }
        for (index, item) in list.items.iter().enumerate().filter(|_| !are_small) {
            let is_repeat = self.has_item(&list.items[..index], &item.value, expr.span)?;
            let is_new = [item.condition, self.terms.not(is_repeat)];
            counted.push(self.terms.apply(Operator::And, &is_new));
        }
        Ok(self.terms.apply(Operator::Add, &counted))
    }

    fn has_item(&mut self, items: &[Item], wanted: &Value, span: Span) -> Run<Term> {
        let mut cases = Vec::new();
        for Item { value, condition } in items {
            let is_equal = self.equal((value, span), (wanted, span))?;
            cases.push(self.terms.apply(Operator::And, &[*condition, is_equal]));
        }
        Ok(self.terms.apply(Operator::Or, &cases))
    }

    fn distinct(&mut self, expr: &Expr) -> Run<Term> {
        let list = self.list(expr)?;
        if list.is_fixed && list.items.iter().all(|item| item.value.depth() == 0) {
            let items = self.numbers_in(&list, expr.span)?.into_iter().map(|(item, _)| item);
            return Ok(self.terms.apply(Operator::Distinct, &Vec::from_iter(items)));
        }
        let mut repeats = Vec::new();
        for (index, a) in list.items.iter().enumerate() {
            for b in &list.items[..index] {
                let is_equal = self.equal((&b.value, expr.span), (&a.value, expr.span))?;
                repeats
                    .push(self.terms.apply(Operator::And, &[b.condition, a.condition, is_equal]));
            }
        }
        let has_repeat = self.terms.apply(Operator::Or, &repeats);
        Ok(self.terms.not(has_repeat))
    }
}
