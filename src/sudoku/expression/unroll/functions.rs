//! The built-in names.

use base::Pos;
use solver::{Operator, Term};
use syntax::Span;

use super::super::builtins::Builtin;
use super::super::definition::FaultKind;
use super::super::grammar::Expr;
use super::{Run, Unroller, Value};
use crate::{Side, UnitKind};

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
                Ok(Value::cells(0..geometry.cell_count()))
            }
            Builtin::Rows => self.groups(lanes(Side::Left), span),
            Builtin::Columns => self.groups(lanes(Side::Top), span),
            Builtin::Boxes => {
                let boxes = self.boxes().map(Vec::from).collect();
                self.groups(boxes, span)
            }
            Builtin::Squares => self.groups(geometry.squares().collect(), span),
            Builtin::Row => Ok(Value::count(self.pos(first())?.row + 1)),
            Builtin::Column => Ok(Value::count(self.pos(first())?.column + 1)),
            Builtin::Box => {
                let cell = self.pos(first())?.index(geometry.columns);
                let index = self.boxes().position(|cells| cells.contains(&cell));
                let lack = || self.fault(FaultKind::Arguments, span, "this grid has no boxes");
                Ok(Value::count(index.ok_or_else(lack)? + 1))
            }
            Builtin::Adjacent => self.around(first(), &[1]),
            Builtin::King => self.around(first(), &[1, 2]),
            Builtin::Knight => self.around(first(), &[5]),
            Builtin::Moved => {
                let cell = self.pos(first())?.index(geometry.columns);
                let mut step = |index: usize| {
                    let distance = self.limit(&arguments[index], "the length of a move")?;
                    Ok(distance.try_into().unwrap_or(isize::MAX))
                };
                Ok(Value::cells(geometry.moved(cell, (step(1)?, step(2)?))))
            }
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

    fn groups(&mut self, groups: Vec<Vec<usize>>, span: Span) -> Run<Value> {
        self.spend(groups.iter().map(Vec::len).sum(), span)?;
        Ok(Value::list(groups.into_iter().map(Value::cells)))
    }

    fn boxes(&self) -> impl Iterator<Item = &[usize]> {
        let boxes = self.grid.classic.units.iter().filter(|unit| unit.kind == UnitKind::Box);
        let regions = self.grid.regions.into_iter().flat_map(|regions| &regions.groups);
        boxes.map(|unit| &unit.cells).chain(regions).map(Vec::as_slice)
    }

    fn pos(&mut self, expr: &Expr) -> Run<Pos> {
        match self.value(expr)? {
            Value::Term(Term::Var(cell)) => Ok(self.grid.classic.pos(cell)),
            other => Err(self.mismatch(expr.span, &other, "a single cell")),
        }
    }

    /// The cells, in reading order, whose distance from a cell has one of these squares.
    fn around(&mut self, cell: &Expr, squares: &[isize]) -> Run<Value> {
        let geometry = self.grid.classic.geometry;
        let cell = self.pos(cell)?.index(geometry.columns);
        let steps = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let steps = steps.filter(|(down, right)| squares.contains(&(down * down + right * right)));
        Ok(Value::cells(steps.filter_map(|step| geometry.moved(cell, step))))
    }

    fn among(&mut self, cell: &Expr, cells: &Expr) -> Run<Value> {
        let cell = Term::Var(self.pos(cell)?.index(self.grid.classic.geometry.columns));
        let list = self.list(cells)?;
        let mut cases = Vec::new();
        for (item, is_there) in self.numbers_in(&list, cells.span)? {
            if item.var().is_none() {
                let message = "this must be a list of cells, but it has other numbers in it";
                return Err(self.fault(FaultKind::Expression, cells.span, message));
            }
            cases.extend((item == cell).then_some(is_there));
        }
        Ok(Value::Term(self.terms.apply(Operator::Or, &cases)))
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
        let operand = |&(item, is_there): &(Term, Term)| {
            self.terms.apply(Operator::If, &[is_there, item, Term::Number(neutral)])
        };
        let operands: Vec<Term> = items.iter().map(operand).collect();
        Value::Term(self.terms.apply(operator, &operands))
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
