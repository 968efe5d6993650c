//! A built-in family as a function. Its requirements become terms, so it works anywhere in an
//! expression.

use rustc_hash::FxHashMap;
use solver::{Diagram, Operator, Requirement, Term};
use syntax::Span;

use super::super::definition::FaultKind;
use super::super::grammar::Expr;
use super::super::terms::Terms;
use super::{Run, Unroller, Value};
use crate::{Constraint, Digit, Digits, FamilyId};

/// Stating a family's rule takes about as long as so many steps for each of its cells.
const STEPS_PER_CELL: usize = 50;

impl Unroller<'_> {
    pub(super) fn family(&mut self, span: Span, id: FamilyId, arguments: &[Expr]) -> Run<Value> {
        let list = self.fixed_list(&arguments[0])?;
        let items = self.numbers_in(&list, arguments[0].span)?;
        let Some(cells) = items.iter().map(|(item, _)| item.var()).collect::<Option<Vec<_>>>()
        else {
            let message = "this must be a list of cells, but it has other numbers in it";
            return Err(self.fault(FaultKind::Expression, arguments[0].span, message));
        };
        self.spend(cells.len().saturating_mul(STEPS_PER_CELL), span)?;
        let mut numbers = Vec::new();
        for argument in &arguments[1..] {
            let number = self.limit(argument, "the number of a built-in rule")?;
            let message = "this must be a number from 0 to 65535";
            let fault = |_| self.fault(FaultKind::Arguments, argument.span, message);
            numbers.push(u16::try_from(number).map_err(fault)?);
        }
        numbers.sort_unstable();
        let constraint = Constraint::new(id, numbers.into_iter().map(i32::from), vec![cells]);
        let demands = constraint.anywhere(self.grid.classic, self.grid.regions);
        let demands = demands.map_err(|why| self.fault(FaultKind::Arguments, span, &why))?;
        let highest = self.grid.classic.geometry.highest;
        let term =
            Translator { terms: &mut self.terms, highest }.join(Operator::And, &demands.stated);
        for &part in self.terms.parts(Operator::And, &term) {
            self.quotes.entry(part).or_insert(span);
        }
        self.families.push((term, demands));
        Ok(Value::Term(term))
    }
}

struct Translator<'a> {
    terms: &'a mut Terms,
    highest: usize,
}

fn of_cells(cells: &[usize]) -> Vec<Term> {
    cells.iter().map(|&cell| Term::Var(cell)).collect()
}

impl Translator<'_> {
    fn join(&mut self, operator: Operator, requirements: &[Requirement]) -> Term {
        self.apply(operator, requirements, Translator::term)
    }

    /// The operation on one term for each item.
    fn apply<T>(
        &mut self,
        operator: Operator,
        items: impl IntoIterator<Item = T>,
        mut term: impl FnMut(&mut Self, T) -> Term,
    ) -> Term {
        let operands: Vec<Term> = items.into_iter().map(|item| term(self, item)).collect();
        self.terms.apply(operator, &operands)
    }

    fn term(&mut self, requirement: &Requirement) -> Term {
        match requirement {
            Requirement::Distinct(cells) => self.terms.apply(Operator::Distinct, &of_cells(cells)),
            Requirement::Within { vars: cells, values: digits } => {
                self.apply(Operator::And, cells, |own, &cell| own.within(cell, *digits))
            }
            &Requirement::Pair { vars: [a, b], ref relation } => {
                let digits = Digits::all(self.highest).iter().map(Digits::only);
                self.apply(Operator::Or, digits, |own, digit| {
                    let parts = [own.within(a, digit), own.within(b, relation.partners(0, digit))];
                    own.terms.apply(Operator::And, &parts)
                })
            }
            Requirement::Sum { plus, minus, total } => self.sum(plus, minus, *total),
            Requirement::Run(cells) => {
                let [min, max] =
                    [Operator::Min, Operator::Max].map(|it| self.terms.apply(it, &of_cells(cells)));
                let end = self.terms.apply(Operator::Add, &[min, Term::Number(cells.len() as i64)]);
                self.terms.apply(Operator::Less, &[max, end])
            }
            Requirement::Sandwich { vars: cells, total } => {
                let crusts = Digits::from_iter([1, self.highest as Digit]);
                let places =
                    (0..cells.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
                self.apply(Operator::Or, places, |own, (first, last)| {
                    let filling = own.sum(&cells[first + 1..last], &[], *total);
                    let [left, right] = [first, last].map(|it| own.within(cells[it], crusts));
                    own.terms.apply(Operator::And, &[left, right, filling])
                })
            }
            Requirement::Automaton(automaton) => {
                self.paths(&automaton.diagram(Digits::all(self.highest)), &automaton.vars)
            }
            Requirement::Diagram { vars, diagram } => self.paths(diagram, vars),
            Requirement::Formula { vars, formula } => self.terms.import(formula, |var| vars[var]),
            Requirement::Count { vars: cells, quotas } => {
                self.apply(Operator::And, quotas, |own, quota| {
                    let count = own.count(cells, quota.values);
                    let allowed = (0..=cells.len()).filter(|&count| quota.allows(count));
                    own.is_among(count, allowed.map(|count| count as i64))
                })
            }
            Requirement::SameValues(lists) => {
                self.apply(Operator::And, Digits::all(self.highest).iter(), |own, digit| {
                    let counts = lists.each_ref().map(|it| own.count(it, Digits::only(digit)));
                    own.terms.apply(Operator::Equal, &counts)
                })
            }
            Requirement::Any(alternatives) => self.join(Operator::Or, alternatives),
            Requirement::All(parts) => self.join(Operator::And, parts),
        }
    }

    fn within(&mut self, cell: usize, digits: Digits) -> Term {
        self.is_among(Term::Var(cell), (digits & Digits::all(self.highest)).iter().map(i64::from))
    }

    /// How many of the cells hold one of the digits.
    fn count(&mut self, cells: &[usize], digits: Digits) -> Term {
        self.apply(Operator::Add, cells, |own, &cell| own.within(cell, digits))
    }

    fn is_among(&mut self, term: Term, numbers: impl Iterator<Item = i64>) -> Term {
        let operands = [term].into_iter().chain(numbers.map(Term::Number));
        self.terms.apply(Operator::In, &Vec::from_iter(operands))
    }

    fn sum(&mut self, plus: &[usize], minus: &[usize], total: i32) -> Term {
        let left = self.terms.apply(Operator::Add, &of_cells(plus));
        let right = [of_cells(minus), vec![Term::Number(total.into())]].concat();
        let right = self.terms.apply(Operator::Add, &right);
        self.terms.apply(Operator::Equal, &[left, right])
    }

    /// Whether the digits of `cells` are a path through the diagram.
    fn paths(&mut self, diagram: &Diagram, cells: &[usize]) -> Term {
        let mut made = FxHashMap::default();
        diagram.root.map_or(Term::FALSE, |root| self.path(diagram, root, cells, &mut made))
    }

    /// The same from one of its nodes.
    fn path(
        &mut self,
        diagram: &Diagram,
        node: u32,
        cells: &[usize],
        made: &mut FxHashMap<u32, Term>,
    ) -> Term {
        let Some((&cell, rest)) = cells.split_first() else { return Term::TRUE };
        if let Some(&term) = made.get(&node) {
            return term;
        }
        let term = self.apply(Operator::Or, diagram.edges(node), |own, edge| {
            let parts = [own.within(cell, edge.values), own.path(diagram, edge.to, rest, made)];
            own.terms.apply(Operator::And, &parts)
        });
        made.insert(node, term);
        term
    }
}
