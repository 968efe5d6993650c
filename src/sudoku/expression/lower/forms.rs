//! The forms that state a part of a rule in one piece. Each also notices if it always or never holds.

use solver::{Circuit, Condition, Graph, Operation, Operator, Relation, Requirement, Term};

use super::super::terms::Extract;
use super::diagrams::{Built, DiagramTask, Method};
use super::{EFFORT_PER_OPERAND, LARGE_EFFORT, Lowerer, PairDomains, linear};
use crate::{Digits, MAX_SIZE, Unit, UnitKind};

impl Lowerer<'_> {
    /// A sum of whole rows, columns or boxes is the same in every grid.
    pub(super) fn sum(&self, term: Term) -> Option<Requirement> {
        let sum = linear::sum(self.terms, term)?;
        let Requirement::Sum { plus, minus, total } = &sum else { return Some(sum) };
        let highest = self.classic.geometry.highest();
        let houses = |cells: &[usize]| {
            let is_whole = |unit: &Unit| {
                unit.cells.len() == highest && unit.cells.iter().all(|it| cells.contains(it))
            };
            let is_covered =
                |cell, kind| self.classic.units_of(cell).any(|it| it.kind == kind && is_whole(it));
            let fills = |kind| cells.iter().all(|&cell| is_covered(cell, kind));
            let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box];
            // The houses of overlapping grids share cells.
            (self.classic.geometry.grids.is_none() && kinds.into_iter().any(fills))
                .then_some((cells.len() / highest) as i32)
        };
        let Some((plus, minus)) = houses(plus).zip(houses(minus)) else { return Some(sum) };
        Some(if (plus - minus) * Digits::all(highest).sum() == *total {
            Requirement::ALWAYS
        } else {
            Requirement::NEVER
        })
    }

    /// For cells that must hang together, if one variable says of each whether it is among them.
    pub(super) fn connected(&mut self, term: Term) -> Option<Requirement> {
        let Operation { operator: Operator::Connected(columns), operands } =
            self.terms.operation(term)?.clone()
        else {
            return None;
        };
        let condition = |operand: Term| match self.table(&self.terms.extract(operand).0) {
            _ if operand == Term::TRUE => Some(Condition::ALWAYS),
            _ if operand == Term::FALSE => Some(Condition { var: 0, values: Digits::NONE }),
            Some(Requirement::Within { vars, values }) => Some(Condition { var: vars[0], values }),
            _ => None,
        };
        let nodes = operands.into_iter().map(condition).collect::<Option<_>>()?;
        Some(Requirement::Connected(
            Graph::lattice(nodes, columns.into(), Condition::ALWAYS).into(),
        ))
    }

    /// For a formula of one or two cells.
    pub(super) fn table(&mut self, Extract { formula, cells }: &Extract) -> Option<Requirement> {
        let domains =
            PairDomains::from_iter(cells.iter().take(2).map(|&it| self.terms.domains[it]));
        let (&firsts, &every) = domains.first().zip(domains.last())?;
        let highest = usize::from((firsts | every).highest());
        // For each digit of the first cell, those of the last with which the formula is true.
        let partners = |firsts: Digits| {
            let mut evaluation = formula.evaluate(domains.iter().copied());
            let mut table = [Digits::NONE; MAX_SIZE + 1];
            for (first, last) in firsts.iter().flat_map(|a| every.iter().map(move |b| (a, b))) {
                evaluation.set(0, Digits::only(first), []);
                evaluation.set(cells.len() - 1, Digits::only(last), 0..formula.operations.len());
                if !evaluation.is_false(formula.root) {
                    table[usize::from(first)] |= Digits::only(last);
                }
            }
            table
        };
        let effort =
            (highest.pow(cells.len().min(2) as u32) * formula.size()) as u64 * EFFORT_PER_OPERAND;
        match cells[..] {
            [cell] if effort < LARGE_EFFORT => {
                self.effort += effort;
                Some(match partners(Digits::only(1))[1] {
                    Digits::NONE => Requirement::NEVER,
                    digits if digits == every => Requirement::ALWAYS,
                    digits => Requirement::Within { vars: vec![cell], values: digits },
                })
            }
            [a, b] if effort < LARGE_EFFORT => {
                let known = self.relations.get(formula).filter(|(own, _)| *own == domains);
                let relation = known.map(|(_, relation)| relation.clone()).unwrap_or_else(|| {
                    self.effort += effort;
                    let table = partners(firsts);
                    let relation = Relation::new(highest, |a, b| table[usize::from(a)].contains(b));
                    self.relations.insert(formula.clone(), (domains.clone(), relation.clone()));
                    relation
                });
                let are_apart = self.are_apart(a, b);
                let cases = firsts.iter().map(Digits::only).map(|digit| {
                    (relation.partners(0, digit), if are_apart { every - digit } else { every })
                });
                Some(if cases.clone().all(|(allowed, possible)| possible.is_subset(allowed)) {
                    Requirement::ALWAYS
                } else if cases.clone().all(|(allowed, possible)| !possible.meets(allowed)) {
                    Requirement::NEVER
                } else {
                    Requirement::Pair { vars: [a, b], relation }
                })
            }
            _ => None,
        }
    }

    /// For a formula that prunes as it is, since it uses hardly anything twice.
    pub(super) fn circuit(&self, extract: &Extract) -> Option<Requirement> {
        let domains = Vec::from_iter(extract.cells.iter().map(|&var| self.terms.domains[var]));
        Some(match Circuit::new(&extract.formula, &domains)?.constant(&domains) {
            Some(true) => Requirement::ALWAYS,
            Some(false) => Requirement::NEVER,
            None => extract.requirement(),
        })
    }

    pub(super) fn task<'a>(
        &self,
        extract: &'a Extract,
        method: Method,
        effort: u64,
    ) -> Option<DiagramTask<'a>> {
        let are_apart = |a: usize, b: usize| self.are_apart(extract.cells[a], extract.cells[b]);
        DiagramTask::new(extract, &self.terms.domains, method, effort, are_apart)
    }

    pub(super) fn diagram(
        &mut self,
        extract: &Extract,
        method: Method,
        effort: u64,
    ) -> Option<Requirement> {
        let cells = &extract.cells;
        if self.is_spent() {
            return None;
        }
        let task = self.task(extract, method, effort)?;
        let (built, spent) = task.solve();
        if self.diagrams.insert(task.key, spent).is_none() {
            self.effort += spent;
        }
        match built {
            Built::TooLarge => None,
            Built::Always => Some(Requirement::ALWAYS),
            Built::Diagram(diagram) if diagram.root.is_none() => Some(Requirement::NEVER),
            Built::Diagram(diagram) => {
                let formula = Some(extract.formula.clone().into());
                Some(Requirement::Diagram { vars: cells.clone(), diagram, formula })
            }
        }
    }
}
