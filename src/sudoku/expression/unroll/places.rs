//! The functions that are about the places of cells.

use solver::{Operation, Operator, Term};
use syntax::Span;

use super::super::definition::FaultKind;
use super::super::grammar::Expr;
use super::super::scope::Scope;
use super::{Item, List, Run, Unroller, Value};
use crate::Step;

/// It gives a number for a cell.
type OfCell<'a, 'b> = &'b dyn Fn(&mut Unroller<'a>, usize) -> Run<Term>;

impl<'a> Unroller<'a> {
    /// The number in a cell. The term also stands for the cell itself.
    pub(super) fn digit(&mut self, cell: usize) -> Term {
        self.terms.number(cell, self.grid.classic.geometry.numbers)
    }

    pub(super) fn cell_of(&self, term: Term) -> Option<usize> {
        let geometry = &self.grid.classic.geometry;
        let (var, table) = match self.terms.operation(term) {
            Some(Operation { operator: Operator::Element, operands }) => {
                (operands[0].var()?, &operands[1..])
            }
            _ => (term.var()?, &[][..]),
        };
        let numbers = geometry.numbers.iter().map(|it| Term::Number(it.into()));
        let is_digit = if table.is_empty() {
            geometry.numbers.is_plain()
        } else {
            numbers.eq(table.iter().copied())
        };
        (var < geometry.cell_count() && is_digit).then_some(var)
    }

    pub(super) fn cells(&mut self, cells: impl IntoIterator<Item = usize>) -> Value {
        Value::list(cells.into_iter().map(|cell| Value::Term(self.digit(cell))))
    }

    pub(super) fn groups(&mut self, groups: Vec<Vec<usize>>, span: Span) -> Run<Value> {
        self.spend(groups.iter().map(Vec::len).sum(), span)?;
        Ok(Value::list(groups.into_iter().map(|cells| self.cells(cells))))
    }

    pub(super) fn cell(&mut self, expr: &Expr) -> Run<usize> {
        let value = self.value(expr)?;
        let cell = if let Value::Term(term) = value { self.cell_of(term) } else { None };
        cell.ok_or_else(|| self.mismatch(expr.span, &value, "a single cell"))
    }

    /// Each cell of a list, with the condition for its being there.
    pub(super) fn cells_in(&mut self, list: &List, span: Span) -> Run<Vec<(usize, Term)>> {
        let items = self.numbers_in(list, span)?.into_iter();
        Option::from_iter(items.map(|(item, is_there)| Some((self.cell_of(item)?, is_there))))
            .ok_or_else(|| {
                let message = "this must be a list of cells, but it has other numbers in it";
                self.fault(FaultKind::Expression, span, message)
            })
    }

    /// A number that belongs to a cell. Which cell that is may depend on digits.
    pub(super) fn of_cell(&mut self, expr: &Expr, number: OfCell<'a, '_>) -> Run<Term> {
        let value = self.value(expr)?;
        let found =
            if let Value::Term(term) = value { self.of_any_cell(term, number)? } else { None };
        found.ok_or_else(|| self.mismatch(expr.span, &value, "a single cell"))
    }

    fn of_any_cell(&mut self, term: Term, number: OfCell<'a, '_>) -> Run<Option<Term>> {
        if let Some(cell) = self.cell_of(term) {
            return number(self, cell).map(Some);
        }
        let Some(Operation {
            operator: operator @ (Operator::If | Operator::Element),
            mut operands,
        }) = self.terms.operation(term).cloned()
        else {
            return Ok(None);
        };
        self.spend(operands.len(), self.definition.span)?;
        for operand in &mut operands[1..] {
            let Some(own) = self.of_any_cell(*operand, number)? else { return Ok(None) };
            *operand = own;
        }
        Ok(Some(self.terms.apply(operator, &operands)))
    }

    /// The cells, in reading order, whose distance from a cell has one of these squares.
    pub(super) fn around(&mut self, cell: &Expr, squares: &[isize]) -> Run<Value> {
        let (classic, cell) = (self.grid.classic, self.cell(cell)?);
        let steps = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let steps = steps.filter(|(down, right)| squares.contains(&(down * down + right * right)));
        Ok(self.cells(steps.filter_map(|step| classic.geometry.moved(cell, step))))
    }

    pub(super) fn cell_and_step(&mut self, arguments: &[Expr]) -> Run<(usize, Step)> {
        let cell = self.cell(&arguments[0])?;
        let mut step = |index: usize| {
            let distance = self.limit(&arguments[index], "the length of a move")?;
            Run::Ok(distance.try_into().unwrap_or(isize::MAX))
        };
        Ok((cell, (step(1)?, step(2)?)))
    }

    pub(super) fn ray(&mut self, span: Span, arguments: &[Expr]) -> Run<Value> {
        let (cell, step) = self.cell_and_step(arguments)?;
        if step == (0, 0) {
            return Err(self.fault(
                FaultKind::Arguments,
                span,
                "a ray needs a direction, but this one stands still",
            ));
        }
        Ok(self.cells(self.grid.classic.geometry.ray(cell, step).filter(|&it| it != cell)))
    }

    pub(super) fn among(&mut self, cell: &Expr, cells: &Expr) -> Run<Value> {
        let list = self.list(cells)?;
        let cells = self.cells_in(&list, cells.span)?;
        let is_among = |own: &mut Self, cell| {
            let cases = cells.iter().filter(|it| it.0 == cell).map(|it| it.1);
            Ok(own.terms.apply(Operator::Or, &Vec::from_iter(cases)))
        };
        self.of_cell(cell, &is_among).map(Value::Term)
    }

    pub(super) fn every(&mut self, name: &Expr) -> Run<Value> {
        let key = Scope::key(name.span.of(self.text));
        let own = self.grid.uses.iter().filter(|(name, _)| *name == key);
        self.groups(own.map(|(_, cells)| cells.clone()).collect(), name.span)
    }

    pub(super) fn connected(&mut self, cells: &Expr) -> Run<Term> {
        let (geometry, list) = (self.grid.classic.geometry, self.list(cells)?);
        let mut nodes = vec![Term::FALSE; geometry.area()];
        for (cell, is_there) in self.cells_in(&list, cells.span)? {
            self.check_in_grid(cell, cells.span)?;
            nodes[cell] = self.terms.apply(Operator::Or, &[nodes[cell], is_there]);
        }
        Ok(self.terms.apply(Operator::Connected(geometry.columns as u8), &nodes))
    }

    pub(super) fn check_in_grid(&self, cell: usize, span: Span) -> Run<()> {
        if self.grid.classic.geometry.is_in_grid(cell) {
            return Ok(());
        }
        let message = format!(
            "this only works in the grid, and {} is outside it",
            self.grid.classic.pos(cell)
        );
        Err(self.fault(FaultKind::Arguments, span, &message))
    }

    fn fixed_boxes(&self) -> Vec<Vec<usize>> {
        let jigsaw = self.grid.regions.map(|regions| regions.groups.clone());
        jigsaw.unwrap_or_else(|| self.grid.classic.geometry.box_cells())
    }

    pub(super) fn boxes(&mut self, span: Span) -> Run<Value> {
        let classic = self.grid.classic;
        let Some(labels) = classic.hidden.regions() else {
            return self.groups(self.fixed_boxes(), span);
        };
        self.spend(labels.choices.len() * classic.cell_count(), span)?;
        let region = |&number: &i32| {
            let member = |cell| Item {
                value: Value::Term(self.digit(cell)),
                condition: self.terms.apply(
                    Operator::Equal,
                    &[Term::Var(labels.var(cell)), Term::Number(number.into())],
                ),
            };
            Value::filtered(classic.geometry.cells().map(member))
        };
        Ok(Value::list(labels.choices.iter().map(region)))
    }

    pub(super) fn box_of(&mut self, cell: usize, span: Span) -> Run<Term> {
        self.check_in_grid(cell, span)?;
        if let Some(labels) = self.grid.classic.hidden.regions() {
            return Ok(Term::Var(labels.var(cell)));
        }
        let boxes = self.boxes.get_or_init(|| self.fixed_boxes());
        let index = boxes.iter().position(|cells| cells.contains(&cell));
        let lack = || self.fault(FaultKind::Arguments, span, "this grid has no boxes");
        Ok(Term::Number(index.ok_or_else(lack)? as i64 + 1))
    }

    /// A part starts at each cell that is in another box than the one before it.
    pub(super) fn segments(&mut self, line: &Expr) -> Run<Value> {
        let list = self.fixed_list(line)?;
        let cells = Vec::from_iter(self.cells_in(&list, line.span)?.into_iter().map(|it| it.0));
        let boxes: Vec<Term> =
            cells.iter().map(|&it| self.box_of(it, line.span)).collect::<Run<_>>()?;
        let joins = boxes.windows(2).map(|pair| self.terms.apply(Operator::Equal, pair));
        let joins = Vec::from_iter([Term::FALSE].into_iter().chain(joins));
        let mut parts = Vec::new();
        for start in 0..cells.len() {
            self.spend(cells.len() - start, line.span)?;
            let member = |index: usize| Item {
                value: list.items[index].value.clone(),
                condition: self.terms.apply(Operator::And, &joins[start + 1..=index]),
            };
            let value = Value::filtered((start..cells.len()).map(member));
            parts.push(Item { value, condition: self.terms.not(joins[start]) });
        }
        Ok(Value::filtered(parts))
    }
}
