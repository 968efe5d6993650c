//! A built-in family as a function. Its requirements become terms, so it works anywhere in an
//! expression.

use rustc_hash::FxHashMap;
use solver::{Bounds, Diagram, Operator, Requirement, Term};
use syntax::Span;

use super::super::definition::FaultKind;
use super::super::grammar::Expr;
use super::super::terms::Terms;
use super::{List, Run, Unroller, Value};
use crate::variants::{Family, MAX_CASES, Numbers};
use crate::{Constraint, Demands, Digit, Digits, FamilyId};

/// Stating a family's rule takes about as long as so many steps for each of its cells.
const STEPS_PER_CELL: usize = 50;

impl Unroller<'_> {
    pub(super) fn family(&mut self, span: Span, id: FamilyId, arguments: &[Expr]) -> Run<Value> {
        let has_numbers = Family::of(id).numbers != Numbers::None;
        let (lists, numbers) = arguments.split_at(if has_numbers { 1 } else { arguments.len() });
        let mut constraint = Constraint::new(id, None, Vec::new());
        for list in lists {
            constraint.groups.extend(self.groups_in(list, id)?);
        }
        let numbers: Vec<Term> = numbers.iter().map(|it| self.number(it)).collect::<Run<_>>()?;
        let Some(known) = numbers.iter().map(|it| it.number()).collect::<Option<Vec<_>>>() else {
            return self.by_cases(span, &constraint, &numbers).map(Value::Term);
        };
        let (term, demands) = self
            .state(span, &constraint, &known)?
            .map_err(|why| self.fault(FaultKind::Arguments, span, &why))?;
        self.families.push((term, demands));
        Ok(Value::Term(term))
    }

    /// One group, or as many as a list of lists has for a family that takes any number.
    fn groups_in(&mut self, expr: &Expr, id: FamilyId) -> Run<Vec<Vec<usize>>> {
        let list = self.fixed_list(expr)?;
        let is_nested = list.items.first().is_some_and(|item| item.value.depth() > 0);
        let lists = match is_nested && Family::of(id).shape.max_groups() > 2 {
            true => {
                list.items.iter().map(|item| self.as_list(item.value.clone(), expr.span)).collect()
            }
            false => Ok(vec![list]),
        };
        let cells = |list: List| {
            self.check_fixed(&list, expr.span)?;
            Ok(self.cells_in(&list, expr.span)?.into_iter().map(|(cell, _)| cell).collect())
        };
        lists?.into_iter().map(cells).collect()
    }

    /// The rule with these numbers, or why it has no meaning.
    fn state(
        &mut self,
        span: Span,
        constraint: &Constraint,
        numbers: &[i64],
    ) -> Run<Result<(Term, Demands), String>> {
        self.spend(constraint.all_cells().count().saturating_mul(STEPS_PER_CELL), span)?;
        if numbers.iter().any(|number| number.abs() > u16::MAX.into()) {
            return Ok(Err("the number of a built-in rule must be from 0 to 65535".into()));
        }
        let mut numbers = Vec::from_iter(numbers.iter().map(|&number| number as i32));
        numbers.sort_unstable();
        let demands = Constraint { numbers, ..constraint.clone() }
            .anywhere(self.grid.classic, self.grid.regions);
        Ok(demands.map(|demands| {
            let term = Translator { terms: &mut self.terms }.join(Operator::And, &demands.stated);
            for &part in self.terms.parts(Operator::And, &term) {
                self.quotes.entry(part).or_insert(span);
            }
            (term, demands)
        }))
    }

    /// There is a case for each value that the numbers may have. What all cases demand is said once.
    fn by_cases(&mut self, span: Span, constraint: &Constraint, numbers: &[Term]) -> Run<Term> {
        let mut choices = vec![Vec::new()];
        for Bounds { low, high } in numbers.iter().map(|&number| self.terms.bounds(number)) {
            let longer = |start: &Vec<i64>| {
                Vec::from_iter(
                    (low..=high).take(MAX_CASES + 1).map(|it| [start, &[it][..]].concat()),
                )
            };
            choices = choices.iter().flat_map(longer).take(MAX_CASES + 1).collect();
        }
        if choices.len() > MAX_CASES {
            let message = format!(
                "the numbers of this rule can have more than {MAX_CASES} values, which is the limit"
            );
            return Err(self.fault(FaultKind::TooLarge, span, &message));
        }
        let (mut cases, mut objection) = (Vec::new(), None);
        for choice in choices {
            let is_choice = |(&number, &own): (&Term, &i64)| {
                self.terms.apply(Operator::Equal, &[number, Term::Number(own)])
            };
            let guards = Vec::from_iter(numbers.iter().zip(&choice).map(is_choice));
            match self.state(span, constraint, &choice)? {
                Ok((Term::FALSE, _)) => objection = Some(None),
                Ok((term, _)) => {
                    cases.push((guards, self.terms.parts(Operator::And, &term).to_vec()))
                }
                Err(why) => objection = objection.or(Some(Some(why))),
            }
        }
        if let (Some(Some(why)), []) = (objection, &cases[..]) {
            return Err(self.fault(FaultKind::Arguments, span, &why));
        }
        let mut common = cases.first().map_or(Vec::new(), |(_, parts)| parts.clone());
        common.retain(|part| cases.iter().all(|(_, parts)| parts.contains(part)));
        let case = |(mut guards, parts): (Vec<Term>, Vec<Term>)| {
            guards.extend(parts.into_iter().filter(|part| !common.contains(part)));
            self.terms.apply(Operator::And, &guards)
        };
        let cases = Vec::from_iter(cases.into_iter().map(case));
        common.push(self.terms.apply(Operator::Or, &cases));
        Ok(self.terms.apply(Operator::And, &common))
    }
}

/// It speaks of the solver's values, as the requirements do.
struct Translator<'a> {
    terms: &'a mut Terms,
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
                let digits = self.terms.domains[a].iter().map(Digits::only);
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
                let crusts = Digits::from_iter([1, cells.len() as Digit]);
                let places =
                    (0..cells.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
                self.apply(Operator::Or, places, |own, (first, last)| {
                    let filling = own.sum(&cells[first + 1..last], &[], *total);
                    let [left, right] = [first, last].map(|it| own.within(cells[it], crusts));
                    own.terms.apply(Operator::And, &[left, right, filling])
                })
            }
            Requirement::Automaton(automaton) => {
                self.paths(&automaton.diagram(|var| self.terms.domains[var]), &automaton.vars)
            }
            Requirement::Diagram { vars, diagram, .. } => self.paths(diagram, vars),
            Requirement::Formula { vars, formula } => {
                self.terms.import(formula, |var| Term::Var(vars[var]))
            }
            Requirement::Count { vars: cells, quotas } => {
                self.apply(Operator::And, quotas, |own, quota| {
                    let count = own.count(cells, quota.values);
                    let allowed = (0..=cells.len()).filter(|&count| quota.allows(count));
                    own.is_among(count, allowed.map(|count| count as i64))
                })
            }
            Requirement::SameValues(lists) => {
                let digits: Digits =
                    lists.concat().iter().map(|&it| self.terms.domains[it]).collect();
                self.apply(Operator::And, digits.iter(), |own, digit| {
                    let counts = lists.each_ref().map(|it| own.count(it, Digits::only(digit)));
                    own.terms.apply(Operator::Equal, &counts)
                })
            }
            Requirement::Connected(_) | Requirement::Partition(_) => {
                unreachable!("only loops, paths and regions have them, and those are no family")
            }
            Requirement::Any(alternatives) => self.join(Operator::Or, alternatives),
            Requirement::All(parts) => self.join(Operator::And, parts),
        }
    }

    fn within(&mut self, cell: usize, digits: Digits) -> Term {
        self.is_among(Term::Var(cell), (digits & self.terms.domains[cell]).iter().map(i64::from))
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
