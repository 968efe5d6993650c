//! Indexes, slices, and the functions that make lists from lists.

use base::prose;
use solver::{Operands, Operator, Term};
use syntax::Span;

use super::super::definition::FaultKind;
use super::super::grammar::Expr;
use super::{Item, List, Run, Unroller, Value};

impl Unroller<'_> {
    pub(super) fn index(&mut self, list_expr: &Expr, index_expr: &Expr) -> Run<Value> {
        let list = self.fixed_list(list_expr)?;
        let index = self.number(index_expr)?;
        let Term::Number(index) = index else { return self.pick(&list, index, index_expr.span) };
        let from_start = if index < 0 { index + list.items.len() as i64 } else { index };
        let item = usize::try_from(from_start).ok().and_then(|index| list.items.get(index));
        item.map(|item| item.value.clone()).ok_or_else(|| {
            let message = self.lacks_item(list_expr, &list, (index_expr, index));
            self.fault(FaultKind::Arguments, index_expr.span, &message)
        })
    }

    /// The item at an index that depends on digits. As in Python, a negative one counts from the end.
    fn pick(&mut self, list: &List, index: Term, span: Span) -> Run<Value> {
        let length = list.items.len() as i64;
        let mut test =
            |operator, number| self.terms.apply(operator, &[index, Term::Number(number)]);
        let limits = [test(Operator::AtLeast, -length), test(Operator::Less, length)];
        let is_negative = test(Operator::Less, 0);
        let is_in_range = self.terms.apply(Operator::And, &limits);
        self.provided(
            is_in_range,
            span,
            "this index is beyond the end of the list, whatever the digits are",
        )?;
        let shift = self
            .terms
            .apply(Operator::If, &[is_negative, Term::Number(length + 1), Term::Number(1)]);
        let place = self.terms.apply(Operator::Add, &[index, shift]);
        self.element(place, Vec::from_iter(list.items.iter().map(|item| item.value.clone())), span)
    }

    /// The place counts from 1. Among lists of one length, it picks item by item.
    fn element(&mut self, place: Term, items: Vec<Value>, span: Span) -> Run<Value> {
        self.spend(items.len(), span)?;
        let number = |item: &Value| if let Value::Term(term) = *item { Some(term) } else { None };
        if let Some(numbers) = Option::<Vec<Term>>::from_iter(items.iter().map(number)) {
            return Ok(Value::Term(
                self.terms.apply(Operator::Element, &[&[place], &numbers[..]].concat()),
            ));
        }
        let lists: Vec<List> =
            items.into_iter().map(|it| self.as_list(it, span)).collect::<Run<_>>()?;
        let length = lists[0].items.len();
        if lists.iter().all(|list| list.is_fixed && list.items.len() == length) {
            let column =
                |index: usize| lists.iter().map(|it| it.items[index].value.clone()).collect();
            let items = (0..length).map(|index| self.element(place, column(index), span));
            return Ok(Value::list(items.collect::<Run<Vec<_>>>()?));
        }
        let mut all = Vec::new();
        for (list, number) in lists.iter().zip(1..) {
            let is_picked = self.terms.apply(Operator::Equal, &[place, Term::Number(number)]);
            for Item { value, condition } in list.items.iter() {
                let condition = self.terms.apply(Operator::And, &[is_picked, *condition]);
                all.push(Item { value: value.clone(), condition });
            }
        }
        Ok(Value::filtered(all))
    }

    /// The line is to blame only for an index that is written out, since another may grow with it.
    fn lacks_item(&self, expr: &Expr, list: &List, (index_expr, index): (&Expr, i64)) -> String {
        let (typed, length) = (self.quote(expr.span), list.items.len());
        let is_cell = |it: &Item| matches!(it.value, Value::Term(it) if self.cell_of(it).is_some());
        let are_cells = list.items.iter().all(is_cell);
        let count = |count| prose::count(count, if are_cells { "cell" } else { "item" });
        let needed =
            count(if index < 0 { index.unsigned_abs() } else { index as u64 + 1 } as usize);
        let is_written_out = index_expr.span.of(self.text).parse::<i64>().is_ok();
        let groups = &self.rule.parameters[..self.rule.group_count()];
        let is_group = std::ptr::eq(self.rule, self.definition)
            && groups.iter().any(|(name, _)| name.of(self.text) == typed);
        let rule = self.quote(self.rule.name);
        match (is_written_out, is_group, groups.len()) {
            (true, true, 1) => {
                format!("`{rule}` needs at least {needed}, but this line has {length}")
            }
            (true, true, _) => {
                format!(
                    "`{rule}` needs at least {needed} for `{typed}`, but this line has {length}"
                )
            }
            _ => format!(
                "`{typed}[{}]` needs at least {needed}, but `{typed}` has {length}",
                self.quote(index_expr.span)
            ),
        }
    }

    pub(super) fn slice(&mut self, list_expr: &Expr, limits: &[Option<Expr>; 3]) -> Run<Value> {
        let list = self.fixed_list(list_expr)?;
        let mut limit = |index: usize| {
            limits[index].as_ref().map(|expr| self.limit(expr, "a slice")).transpose()
        };
        let (start, stop, step) = (limit(0)?, limit(1)?, limit(2)?.unwrap_or(1));
        let length = list.items.len() as i64;
        let (lowest, highest) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let place = |at: i64| (if at < 0 { at + length } else { at }).clamp(lowest, highest);
        let (first, last) = if step < 0 { (highest, lowest) } else { (lowest, highest) };
        let span = limits[2].as_ref().unwrap_or(list_expr).span;
        let indices =
            self.steps(start.map_or(first, place), stop.map_or(last, place), step, span)?;
        Ok(Value::list(indices.map(|index| list.items[index as usize].value.clone())))
    }

    pub(super) fn range(&mut self, span: Span, arguments: &[Expr]) -> Run<Value> {
        let limits = arguments.iter().map(|expr| self.limit(expr, "a range"));
        let limits: Vec<i64> = limits.collect::<Run<_>>()?;
        let (start, stop) =
            if let [start, stop, ..] = limits[..] { (start, stop) } else { (0, limits[0]) };
        let numbers = self.steps(start, stop, limits.get(2).copied().unwrap_or(1), span)?;
        Ok(Value::list(numbers.map(|number| Value::Term(Term::Number(number)))))
    }

    /// A number in `what`, which may not depend on a digit.
    pub(super) fn limit(&mut self, expr: &Expr, what: &str) -> Run<i64> {
        self.constant(expr, |unroller| {
            format!(
                "{what} cannot depend on a digit; try every value instead, as in \
                 `any({} == n and … for n in range(1, size + 1))`",
                unroller.quote(expr.span)
            )
        })
    }

    fn steps(
        &mut self,
        start: i64,
        stop: i64,
        step: i64,
        span: Span,
    ) -> Run<impl Iterator<Item = i64> + use<>> {
        if step == 0 {
            return Err(self.fault(FaultKind::Arguments, span, "the step cannot be 0"));
        }
        let count = ((stop - start + step - step.signum()) / step).max(0);
        self.spend(count.try_into().unwrap_or(usize::MAX), span)?;
        Ok((0..count).map(move |index| start + index * step))
    }

    /// Two items are neighbours if none of those between them is there.
    pub(super) fn pairwise(&mut self, expr: &Expr) -> Run<Value> {
        let (list, mut pairs) = (self.list(expr)?, Vec::new());
        for (index, first) in list.items.iter().enumerate() {
            let mut is_waiting = first.condition;
            for second in &list.items[index + 1..] {
                self.spend(2, expr.span)?;
                let condition = self.terms.apply(Operator::And, &[is_waiting, second.condition]);
                let value = Value::list([first.value.clone(), second.value.clone()]);
                pairs.push(Item { value, condition });
                let is_absent = self.terms.not(second.condition);
                is_waiting = self.terms.apply(Operator::And, &[is_waiting, is_absent]);
                if is_waiting == Term::FALSE {
                    break;
                }
            }
        }
        Ok(Value::filtered(pairs))
    }

    pub(super) fn combinations(&mut self, span: Span, list: &Expr, count: &Expr) -> Run<Value> {
        let items = self.list(list)?.items;
        let Ok(count) = usize::try_from(self.limit(count, "the size of a combination")?) else {
            return Err(self.fault(FaultKind::Arguments, count.span, "this cannot be negative"));
        };
        let mut combinations = Vec::new();
        let Some(spare) = items.len().checked_sub(count) else { return Ok(Value::list([])) };
        let mut picks: Vec<usize> = (0..count).collect();
        loop {
            self.spend(count + 1, span)?;
            let conditions = Operands::from_iter(picks.iter().map(|&pick| items[pick].condition));
            combinations.push(Item {
                value: Value::list(picks.iter().map(|&pick| items[pick].value.clone())),
                condition: self.terms.apply(Operator::And, &conditions),
            });
            let Some(movable) = (0..count).rfind(|&place| picks[place] < place + spare) else {
                return Ok(Value::filtered(combinations));
            };
            let next = picks[movable] + 1..;
            picks[movable..].iter_mut().zip(next).for_each(|(pick, next)| *pick = next);
        }
    }

    pub(super) fn zip(&mut self, span: Span, lists: &[Expr]) -> Run<Value> {
        let lists: Vec<List> = lists.iter().map(|it| self.fixed_list(it)).collect::<Run<_>>()?;
        let length = lists.iter().map(|list| list.items.len()).min().unwrap_or(0);
        self.spend(length.saturating_mul(lists.len()), span)?;
        let together =
            |index: usize| Value::list(lists.iter().map(|it| it.items[index].value.clone()));
        Ok(Value::list((0..length).map(together)))
    }

    pub(super) fn enumerate(&mut self, list: &Expr, start: Option<&Expr>) -> Run<Value> {
        let items = self.list(list)?.items;
        let mut index = start.map_or(Ok(Term::Number(0)), |start| self.number(start))?;
        let mut numbered = Vec::new();
        for &Item { ref value, condition } in items.iter() {
            self.spend(2, list.span)?;
            numbered
                .push(Item { value: Value::list([Value::Term(index), value.clone()]), condition });
            index = self.terms.apply(Operator::Add, &[index, condition]);
        }
        Ok(Value::filtered(numbered))
    }

    pub(super) fn fixed_list(&mut self, expr: &Expr) -> Run<List> {
        let list = self.list(expr)?;
        self.check_fixed(&list, expr.span).map(|()| list)
    }

    pub(super) fn check_fixed(&self, list: &List, span: Span) -> Run<()> {
        if list.is_fixed {
            return Ok(());
        }
        let message = format!(
            "the items of `{}` depend on digits, so they have no fixed places; \
             go through them with `any(…)` or `all(…)` instead",
            self.quote(span)
        );
        Err(self.fault(FaultKind::Expression, span, &message))
    }

    /// Each item, with the condition for its being there.
    pub(super) fn numbers_in(&mut self, list: &List, span: Span) -> Run<Vec<(Term, Term)>> {
        self.spend(list.items.len(), span)?;
        let number = |item: &Item| match item.value {
            Value::Term(term) => Ok((term, item.condition)),
            Value::List(_) => {
                let message = format!(
                    "`{}` is a list of lists, but a list of numbers is needed here",
                    self.quote(span)
                );
                Err(self.fault(FaultKind::Expression, span, &message))
            }
        };
        list.items.iter().map(number).collect()
    }
}
