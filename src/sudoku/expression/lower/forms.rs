//! The forms that state a part of a rule in one piece. Each also notices if it always or never holds.

use solver::{Relation, Requirement, Term};

use super::super::terms::Extract;
use super::diagrams::{Built, DiagramTask, Method};
use super::{ALWAYS, EFFORT_PER_OPERAND, LARGE_EFFORT, Lowerer, NEVER, linear};
use crate::{Digits, MAX_SIZE, Unit, UnitKind};

impl Lowerer<'_> {
    /// A sum of whole rows, columns or boxes is the same in every grid.
    pub(super) fn sum(&self, term: Term) -> Option<Requirement> {
        let sum = linear::sum(self.terms, term)?;
        let Requirement::Sum { plus, minus, total } = &sum else { return Some(sum) };
        let highest = self.classic.geometry.highest;
        let houses = |cells: &[usize]| {
            let is_whole = |unit: &Unit| {
                unit.cells.len() == highest && unit.cells.iter().all(|it| cells.contains(it))
            };
            let is_covered =
                |cell, kind| self.classic.units_of(cell).any(|it| it.kind == kind && is_whole(it));
            let fills = |kind| cells.iter().all(|&cell| is_covered(cell, kind));
            let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box];
            kinds.into_iter().any(fills).then_some((cells.len() / highest) as i32)
        };
        let Some((plus, minus)) = houses(plus).zip(houses(minus)) else { return Some(sum) };
        Some(if (plus - minus) * Digits::all(highest).sum() == *total { ALWAYS } else { NEVER })
    }

    /// For a formula of one or two cells.
    pub(super) fn table(&mut self, Extract { formula, cells }: &Extract) -> Option<Requirement> {
        let (highest, every) = (self.classic.geometry.highest, self.classic.geometry.digits());
        // For each digit of the first cell, those of the last with which the formula is true.
        let partners = |firsts: Digits| {
            let mut evaluation = formula.evaluate(cells.iter().map(|_| every));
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
                    Digits::NONE => NEVER,
                    digits if digits == every => ALWAYS,
                    digits => Requirement::Within { vars: vec![cell], values: digits },
                })
            }
            [a, b] if effort < LARGE_EFFORT => {
                if !self.relations.contains_key(formula) {
                    self.effort += effort;
                    let table = partners(every);
                    let relation = Relation::new(highest, |a, b| table[usize::from(a)].contains(b));
                    self.relations.insert(formula.clone(), relation);
                }
                let (relation, are_apart) = (&self.relations[formula], self.are_apart(a, b));
                let cases = every.iter().map(Digits::only).map(|digit| {
                    (relation.partners(0, digit), if are_apart { every - digit } else { every })
                });
                Some(if cases.clone().all(|(allowed, possible)| possible.is_subset(allowed)) {
                    ALWAYS
                } else if cases.clone().all(|(allowed, possible)| !possible.meets(allowed)) {
                    NEVER
                } else {
                    Requirement::Pair { vars: [a, b], relation: relation.clone() }
                })
            }
            _ => None,
        }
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
        let are_apart = |a: usize, b: usize| self.are_apart(cells[a], cells[b]);
        let task =
            DiagramTask::new(extract, self.classic.geometry.highest, method, effort, are_apart)?;
        let (built, spent) = task.solve();
        if self.diagrams.insert(task.key, spent).is_none() {
            self.effort += spent;
        }
        match built {
            Built::TooLarge => None,
            Built::Always => Some(ALWAYS),
            Built::Diagram(diagram) if diagram.root.is_none() => Some(NEVER),
            Built::Diagram(diagram) => Some(Requirement::Diagram { vars: cells.clone(), diagram }),
        }
    }
}
