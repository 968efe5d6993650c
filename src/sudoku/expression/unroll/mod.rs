//! Runs a definition while the digits are unknown. What depends on them is left as terms.

mod families;
mod functions;
mod hidden;
mod lists;
mod operators;
mod places;
mod value;
mod worth;

use std::cell::OnceCell;

use base::prose;
use rustc_hash::FxHashMap;
use solver::{Operator, Term};
use syntax::Span;

use self::value::{Item, List, Value};
pub(crate) use self::worth::value_scale;
use super::compile::{Arguments, Grid};
use super::definition::{Definition, Fault, FaultKind, one_line};
use super::grammar::{Clause, Expr, ExprKind, Name, Target};
use super::scope::{Scope, Symbol};
use super::terms::{Excess, Terms};
use crate::{Constraint, Demands};

/// A step makes or reads one number or one item of a list.
const MAX_STEPS: usize = 3_000_000;
/// It counts the levels of the definitions that are called, too.
const MAX_NESTING: usize = 150;

/// The fault is boxed, since every step of every loop hands one of these back.
type Run<T> = Result<T, Box<Fault>>;

pub(super) struct Unrolled {
    pub(super) terms: Terms,
    /// It is true if the rule holds.
    pub(super) root: Term,
    /// For the results of calls and calculations, the text that made them.
    pub(super) quotes: FxHashMap<Term, Span>,
    /// Each call of a family, as a term and in the family's own words.
    pub(super) families: Vec<(Term, Demands)>,
    /// The first thing that is allowed, but is hardly what the setter means.
    pub(super) doubt: Option<Fault>,
}

/// Also gives the number of steps that it took.
pub(super) fn unroll(
    text: &str,
    scope: &Scope,
    definition: &Definition,
    arguments: Arguments,
    grid: Grid,
) -> (Run<Unrolled>, usize) {
    let mut unroller = Unroller::new(text, scope, definition, grid);
    let root = unroller.rule(arguments);
    let Unroller { terms, quotes, families, doubt, .. } = unroller;
    let steps = terms.work.min(MAX_STEPS);
    (root.map(|root| Unrolled { terms, root, quotes, families, doubt }), steps)
}

/// A part of an expression is reached only if a condition holds, or only if it does not.
#[derive(Clone, Copy)]
enum Turn {
    If(Term),
    Unless(Term),
}

struct Unroller<'a> {
    text: &'a str,
    scope: &'a Scope,
    grid: Grid<'a>,
    /// The definition that the puzzle's line names.
    rule: &'a Definition,
    /// The one that is being run.
    definition: &'a Definition,
    /// By slot.
    variables: Vec<Value>,
    /// The way to the part that is being run.
    path: Vec<Turn>,
    /// What must hold for the expression to have a value at all, such as that a divisor is not 0.
    provisos: Vec<Term>,
    terms: Terms,
    quotes: FxHashMap<Term, Span>,
    families: Vec<(Term, Demands)>,
    doubt: Option<Fault>,
    nesting: usize,
    /// The boxes or the jigsaw's regions, once they are needed.
    boxes: OnceCell<Vec<Vec<usize>>>,
    /// Whether it is working out what the cells are worth.
    is_in_value: bool,
}

impl<'a> Unroller<'a> {
    fn new(text: &'a str, scope: &'a Scope, definition: &'a Definition, grid: Grid<'a>) -> Self {
        Unroller {
            text,
            scope,
            grid,
            rule: definition,
            definition,
            doubt: None,
            variables: Vec::new(),
            path: Vec::new(),
            provisos: Vec::new(),
            terms: Terms::new(grid.classic.domains()),
            quotes: FxHashMap::default(),
            families: Vec::new(),
            nesting: 0,
            boxes: OnceCell::new(),
            is_in_value: false,
        }
    }

    fn rule(&mut self, arguments: Arguments) -> Run<Term> {
        let span = self.definition.span;
        let result = match arguments {
            Arguments::Of(constraint) => self.apply_to(constraint)?,
            Arguments::EachCell => self.tie_values()?,
        };
        let holds = self.terms.truth(result);
        self.provisos.push(holds);
        let root = self.terms.apply(Operator::And, &self.provisos);
        self.spend(1, span).map(|()| root)
    }

    fn apply_to(&mut self, constraint: &Constraint) -> Run<Term> {
        let span = self.definition.span;
        let mut arguments =
            Vec::from_iter(constraint.groups.iter().map(|it| self.cells(it.iter().copied())));
        arguments.extend(constraint.numbers.iter().map(|&it| Value::Term(Term::Number(it.into()))));
        for (index, name) in &constraint.names {
            arguments[constraint.groups.len() + index] = Value::Term(self.unknown(name, span)?);
        }
        let Value::Term(result) = self.run(self.definition, arguments)? else {
            let message = "a rule must be true or false, but this is a list; \
                           put it inside `all(…)` or `any(…)`";
            return Err(self.fault(FaultKind::NotARule, span, message));
        };
        Ok(result)
    }

    fn run(&mut self, definition: &'a Definition, arguments: Vec<Value>) -> Run<Value> {
        let body = definition.body.as_ref().expect("only a sound definition is run");
        let caller = std::mem::replace(&mut self.definition, definition);
        let variables = std::mem::replace(&mut self.variables, arguments);
        let result = self.value(body);
        (self.definition, self.variables) = (caller, variables);
        result
    }

    fn value(&mut self, expr: &Expr) -> Run<Value> {
        let value = self.nested(expr.span, |unroller| unroller.evaluate(expr))?;
        self.spend(1, expr.span)?;
        if value.depth() > MAX_NESTING { Err(self.too_deep(expr.span)) } else { Ok(value) }
    }

    fn evaluate(&mut self, expr: &Expr) -> Run<Value> {
        match &expr.kind {
            ExprKind::Number(number) => Ok(Value::Term(Term::Number(*number))),
            ExprKind::Name(name) => self.named(*name),
            ExprKind::Call { function, arguments } => self.call(expr.span, *function, arguments),
            ExprKind::List(items) => Ok(Value::list(self.values(items)?)),
            ExprKind::Comprehension { item, clauses } => {
                let mut items = Vec::new();
                self.comprehend(item, clauses, Term::TRUE, &mut items)?;
                Ok(Value::filtered(items))
            }
            ExprKind::Index { list, index } => self.index(list, index),
            ExprKind::Slice { list, limits } => self.slice(list, limits),
            ExprKind::Negate(operand) => {
                let operand = self.number(operand)?;
                Ok(Value::Term(self.terms.apply(Operator::Negate, &[operand])))
            }
            ExprKind::Not(operand) => {
                let operand = self.test(operand)?;
                Ok(Value::Term(self.terms.not(operand)))
            }
            ExprKind::Arithmetic { first, rest } => {
                self.arithmetic(first, rest).map(|it| self.quoted(it, expr.span))
            }
            ExprKind::Comparison { first, rest } => self.comparison(first, rest).map(Value::Term),
            ExprKind::And(operands) => self.connect(Operator::And, operands),
            ExprKind::Or(operands) => self.connect(Operator::Or, operands),
            ExprKind::If { then, condition, otherwise } => self
                .conditional(expr.span, then, condition, otherwise)
                .map(|it| self.quoted(it, expr.span)),
        }
    }

    fn values(&mut self, exprs: &[Expr]) -> Run<Vec<Value>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn symbol(&self, name: Name) -> Symbol {
        self.definition.mentions[name.index].expect("a sound definition has no unknown name").symbol
    }

    fn named(&mut self, name: Name) -> Run<Value> {
        match self.symbol(name) {
            Symbol::Variable { slot, .. } => Ok(self.variables[slot].clone()),
            Symbol::Cell(pos) => match self.grid.classic.geometry.named_cell(pos) {
                Ok(cell) => Ok(Value::Term(self.digit(cell))),
                Err(why) => Err(self.fault(FaultKind::Arguments, name.span, &why)),
            },
            _ => self.call(name.span, name, &[]),
        }
    }

    fn call(&mut self, span: Span, function: Name, arguments: &[Expr]) -> Run<Value> {
        let result = match self.symbol(function) {
            Symbol::Builtin(builtin) => self.builtin(span, builtin, arguments)?,
            Symbol::Family(id) => self.family(span, id, arguments)?,
            Symbol::Hidden(index) => Value::Term(self.hidden(span, index, arguments)?),
            Symbol::Definition(index) => {
                let arguments = self.values(arguments)?;
                self.run(self.scope.get(index), arguments)?
            }
            Symbol::Variable { .. } | Symbol::Cell(_) => unreachable!("it would not be sound"),
        };
        Ok(self.quoted(result, span))
    }

    /// Notes how a value was written, for a message that finds it too long to write out.
    fn quoted(&mut self, value: Value, span: Span) -> Value {
        if let Value::Term(term @ Term::Operation(_)) = value {
            self.quotes.entry(term).or_insert(span);
        }
        value
    }

    /// Adds the items that the remaining clauses give. They are there if `condition` holds.
    fn comprehend(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        condition: Term,
        items: &mut Vec<Item>,
    ) -> Run<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            items.push(Item { value: self.value(item)?, condition });
            return Ok(());
        };
        let mut go_on_if = |unroller: &mut Self, further: Term| {
            let condition = unroller.terms.apply(Operator::And, &[condition, further]);
            if condition == Term::FALSE {
                return Ok(());
            }
            unroller.nested(item.span, |unroller| {
                unroller.after(Turn::If(further), |it| it.comprehend(item, rest, condition, items))
            })
        };
        match clause {
            Clause::If(test) => {
                let test = self.test(test)?;
                go_on_if(self, test)
            }
            Clause::For { target, list } => {
                let outer = self.variables.len();
                for next in self.list(list)?.items.iter() {
                    self.spend(1, list.span)?;
                    self.bind(target, &next.value)?;
                    go_on_if(self, next.condition)?;
                    self.variables.truncate(outer);
                }
                Ok(())
            }
        }
    }

    fn bind(&mut self, target: &Target, value: &Value) -> Run<()> {
        let Target::Unpack(span, targets) = target else {
            self.variables.push(value.clone());
            return Ok(());
        };
        self.spend(targets.len(), *span)?;
        let (kind, found) = match value {
            Value::List(list) if !list.is_fixed => {
                (FaultKind::Expression, "a list whose length depends on digits".into())
            }
            Value::List(list) if list.items.len() == targets.len() => {
                let mut pairs = targets.iter().zip(list.items.iter());
                return pairs.try_for_each(|(target, item)| self.bind(target, &item.value));
            }
            Value::List(list) => (FaultKind::Arguments, format!("a list of {}", list.items.len())),
            Value::Term(_) => (FaultKind::Expression, self.describe(value).into()),
        };
        let message = format!(
            "to fill {}, each item must be a list of {}, but here it is {found}",
            prose::count(targets.len(), "name"),
            targets.len()
        );
        Err(self.fault(kind, *span, &message))
    }

    fn number(&mut self, expr: &Expr) -> Run<Term> {
        let value = self.value(expr)?;
        self.as_number(&value, expr.span)
    }

    fn as_number(&self, value: &Value, span: Span) -> Run<Term> {
        let Value::Term(term) = value else {
            let typed = self.quote(span);
            let message = format!(
                "`{typed}` is a list, but a number is needed here; \
                 use one item, as in `{typed}[0]`, or a total, as in `sum({typed})`"
            );
            return Err(self.fault(FaultKind::Expression, span, &message));
        };
        Ok(*term)
    }

    /// A number that may not depend on a digit. `refusal` words the error.
    fn constant(&mut self, expr: &Expr, refusal: impl FnOnce(&Self) -> String) -> Run<i64> {
        let number = self.number(expr)?.number();
        number.ok_or_else(|| self.fault(FaultKind::Expression, expr.span, &refusal(self)))
    }

    fn list(&mut self, expr: &Expr) -> Run<List> {
        let value = self.value(expr)?;
        self.as_list(value, expr.span)
    }

    fn as_list(&self, value: Value, span: Span) -> Run<List> {
        match value {
            Value::List(list) => Ok(list),
            Value::Term(_) => Err(self.mismatch(span, &value, "a list")),
        }
    }

    fn test(&mut self, expr: &Expr) -> Run<Term> {
        let value = self.value(expr)?;
        Ok(self.truth(&value))
    }

    /// As in Python, a list is true unless it is empty.
    fn truth(&mut self, value: &Value) -> Term {
        match value {
            Value::Term(term) => self.terms.truth(*term),
            Value::List(list) => {
                let conditions = Vec::from_iter(list.items.iter().map(|item| item.condition));
                self.terms.apply(Operator::Or, &conditions)
            }
        }
    }

    fn after<T>(&mut self, turn: Turn, part: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.path.len();
        self.path.push(turn);
        let result = part(self);
        self.path.truncate(before);
        result
    }

    /// The rule is broken in any grid where this point is reached and `proviso` is false. If that is
    /// every grid, the setter has made a mistake.
    fn provided(&mut self, proviso: Term, span: Span, mistake: &str) -> Run<()> {
        if proviso == Term::TRUE {
            return Ok(());
        }
        let mut ways_out = vec![proviso];
        for &turn in &self.path {
            match turn {
                // A turn that depends on no digit is taken in every grid.
                Turn::If(Term::Number(_)) | Turn::Unless(Term::Number(_)) => {}
                Turn::If(condition) => ways_out.push(self.terms.not(condition)),
                Turn::Unless(condition) => ways_out.push(condition),
            }
        }
        if ways_out == [Term::FALSE] {
            return Err(self.fault(FaultKind::Arguments, span, mistake));
        }
        self.provisos.push(self.terms.apply(Operator::Or, &ways_out));
        Ok(())
    }

    fn nested<T>(&mut self, span: Span, part: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.too_deep(span));
        }
        self.nesting += 1;
        let result = part(self);
        self.nesting -= 1;
        result
    }

    /// Fails once any limit has been passed.
    fn spend(&mut self, steps: usize, span: Span) -> Run<()> {
        self.terms.work = self.terms.work.saturating_add(steps).min(2 * MAX_STEPS);
        match self.terms.excess {
            Some(Excess::Depth) => Err(self.too_deep(span)),
            Some(Excess::Magnitude) => {
                let message = "this could come to more than 10^18, which is the limit for numbers";
                Err(self.fault(FaultKind::TooLarge, span, message))
            }
            None if self.terms.work > MAX_STEPS => {
                let message = "this rule is too large: writing out its loops takes more than \
                               3 million steps";
                Err(self.fault(FaultKind::TooLarge, span, message))
            }
            None => Ok(()),
        }
    }

    fn too_deep(&self, span: Span) -> Box<Fault> {
        let message = "this rule is nested too deeply, counting the definitions that it uses";
        self.fault(FaultKind::TooLarge, span, message)
    }

    fn mismatch(&self, span: Span, found: &Value, wanted: &str) -> Box<Fault> {
        let (typed, found) = (self.quote(span), self.describe(found));
        let message = format!("`{typed}` is {found}, but {wanted} is needed here");
        self.fault(FaultKind::Expression, span, &message)
    }

    fn fault(&self, kind: FaultKind, span: Span, message: &str) -> Box<Fault> {
        Box::new(Fault::new(kind, self.definition, span, message))
    }

    fn quote(&self, span: Span) -> String {
        prose::excerpt(&one_line(self.text, span))
    }

    fn describe(&self, value: &Value) -> &'static str {
        match *value {
            Value::List(_) => "a list",
            Value::Term(term) if self.cell_of(term).is_some() => "a single cell",
            Value::Term(_) => "a number",
        }
    }
}
