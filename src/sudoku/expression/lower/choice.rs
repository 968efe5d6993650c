//! Which form a part of a rule takes.
//!
//! It gets the first of these that it fits: a table for one or two cells, a sum, a count, a decision
//! diagram or a circuit, or a choice between alternatives. What fits none stays a formula.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use solver::{Operation, Operator, Requirement, Term};

use super::super::terms::Extract;
use super::diagrams::Method;
use super::{EFFORT_PER_OPERAND, LARGE_EFFORT, Lowerer, linear};
use crate::Digits;

const SMALL_EFFORT: u64 = 300_000;
const MODEST_EFFORT: u64 = 1_500_000;
/// For one diagram over all the parts of a rule, which sees more than each part alone.
const JOINT_EFFORT: u64 = 5_000_000;
/// Alternatives within alternatives are taken apart this many levels down.
const MAX_CHOICE_DEPTH: usize = 4;

impl Lowerer<'_> {
    fn extract(&mut self, term: Term) -> Rc<Extract> {
        let extract =
            self.extracts.entry(term).or_insert_with(|| self.terms.extract(term).0.into());
        self.effort += (1 + extract.formula.size() as u64) * EFFORT_PER_OPERAND;
        extract.clone()
    }

    pub(super) fn requirement(&mut self, term: Term, depth: usize) -> Requirement {
        if let Some(truth) = term.number() {
            return if truth == 0 { Requirement::NEVER } else { Requirement::ALWAYS };
        }
        let extract = self.extract(term);
        self.best_form(term, &extract, depth).unwrap_or_else(|| extract.requirement())
    }

    /// None if it has to stay a formula.
    fn best_form(&mut self, term: Term, extract: &Extract, depth: usize) -> Option<Requirement> {
        if self.is_spent() {
            return None;
        }
        if let Some(simple) =
            self.table(extract).or_else(|| self.sum(term)).or_else(|| self.connected(term))
        {
            return Some(simple);
        }
        let Operation { operator, operands } = self.terms.operation(term)?.clone();
        if operator == Operator::And {
            return Some(self.conjunction(&operands, extract, depth));
        }
        let cheap = self.diagram(extract, Method::Enumerate, SMALL_EFFORT);
        if let Some(cheap) = cheap.or_else(|| linear::count(self.terms, term)) {
            return Some(cheap);
        }
        if operator != Operator::Or || depth >= MAX_CHOICE_DEPTH {
            return self.large_form(extract, depth);
        }
        let whole = if self.is_plain(term, depth) { None } else { self.large_form(extract, depth) };
        Some(whole.unwrap_or_else(|| any(self.each(Operator::Or, &operands, depth + 1))))
    }

    fn large_form(&mut self, extract: &Extract, depth: usize) -> Option<Requirement> {
        let quick = self.diagram(extract, Method::Substitute, SMALL_EFFORT / 3);
        if let Some(quick) = quick.or_else(|| self.cases(extract, depth)) {
            return Some(quick);
        }
        // Enumerating gives the stronger diagram, as it knows which cells differ, but may cost far more.
        let enumerating = self.task(extract, Method::Enumerate, LARGE_EFFORT).map(|it| it.effort);
        let substituting = match enumerating {
            Some(..MODEST_EFFORT) => None,
            Some(effort) => Some(effort / 40),
            None => Some(LARGE_EFFORT),
        };
        substituting
            .and_then(|effort| {
                self.circuit(extract).or_else(|| self.diagram(extract, Method::Substitute, effort))
            })
            .or_else(|| self.diagram(extract, Method::Enumerate, LARGE_EFFORT))
    }

    /// An alternative for each digit of the cell that is used most, if the rest is then plain.
    fn cases(&mut self, Extract { formula, cells }: &Extract, depth: usize) -> Option<Requirement> {
        let mut uses = vec![0; cells.len()];
        let operands = formula.operations.iter().flat_map(|operation| &operation.operands);
        operands.filter_map(|operand| operand.var()).for_each(|var| uses[var] += 1);
        let pivot = cells[(0..cells.len()).max_by_key(|&var| uses[var])?];
        let mut cases = Vec::new();
        for digit in self.terms.domains[pivot].iter() {
            let term_of = |var: usize| match cells[var] {
                cell if cell == pivot => Term::Number(digit.into()),
                cell => Term::Var(cell),
            };
            let rest = self.terms.import(formula, term_of);
            self.effort += formula.size() as u64 * EFFORT_PER_OPERAND;
            cases.push(self.is_plain(rest, depth).then_some((digit, rest))?);
        }
        Some(any(cases.into_iter().map(|(digit, rest)| {
            let is_so = Requirement::Within { vars: vec![pivot], values: Digits::only(digit) };
            all([is_so, self.requirement(rest, depth + 1)])
        })))
    }

    /// The requirements for some terms. When the effort is spent, the rest are joined into one.
    fn each(&mut self, operator: Operator, mut terms: &[Term], depth: usize) -> Vec<Requirement> {
        let mut requirements = Vec::new();
        while !terms.is_empty() {
            let (now, later) = terms.split_at(if self.is_spent() { terms.len() } else { 1 });
            let term = self.joined(operator, now);
            requirements.push(self.requirement(term, depth));
            terms = later;
        }
        requirements
    }

    fn joined(&mut self, operator: Operator, terms: &[Term]) -> Term {
        if let [only] = terms { *only } else { self.terms.apply(operator, terms) }
    }

    /// One diagram for all the parts if that is small, and otherwise a requirement for each group.
    fn conjunction(&mut self, parts: &[Term], whole: &Extract, depth: usize) -> Requirement {
        // A sum stays one, since further sums can be derived from it.
        let sums = Vec::from_iter(parts.iter().map(|&part| self.sum(part)));
        let others = parts.iter().zip(&sums).filter(|(_, sum)| sum.is_none());
        let (groups, most_cells) = self.group_by_cells(others.map(|(&part, _)| part));
        let joint = (most_cells > 2).then(|| self.diagram(whole, Method::Enumerate, JOINT_EFFORT));
        let rest = match (joint.flatten(), &groups[..]) {
            (Some(joint), _) => vec![joint],
            // Joining them again would only lead back here.
            (None, [only]) if only.len() == parts.len() => self.each(Operator::And, parts, depth),
            (None, _) => {
                let joined = Vec::from_iter(groups.iter().map(|it| self.joined(Operator::And, it)));
                self.each(Operator::And, &joined, depth)
            }
        };
        all(sums.into_iter().flatten().chain(rest))
    }

    /// The parts that are about the same cells, and the most cells that any of them has.
    fn group_by_cells(&mut self, parts: impl Iterator<Item = Term>) -> (Vec<Vec<Term>>, usize) {
        let mut groups: Vec<Vec<Term>> = Vec::new();
        let mut group_of: FxHashMap<Vec<usize>, usize> = FxHashMap::default();
        for part in parts {
            let mut cells =
                if self.is_spent() { Vec::new() } else { self.extract(part).cells.clone() };
            cells.sort_unstable();
            let index = *group_of.entry(cells).or_insert(groups.len());
            match groups.get_mut(index) {
                Some(group) => group.push(part),
                None => groups.push(vec![part]),
            }
        }
        (groups, group_of.keys().map(Vec::len).max().unwrap_or(0))
    }

    /// Whether it is made of nothing but sums and rules for two cells, which need no diagram.
    fn is_plain(&mut self, term: Term, depth: usize) -> bool {
        if self.is_spent() {
            return false;
        }
        if self.extract(term).cells.len() <= 2 || linear::sum(self.terms, term).is_some() {
            return true;
        }
        self.terms.operation(term).cloned().is_some_and(|operation| {
            matches!(operation.operator, Operator::And | Operator::Or)
                && depth < MAX_CHOICE_DEPTH
                && operation.operands.iter().all(|&operand| self.is_plain(operand, depth + 1))
        })
    }
}

pub(super) fn is_never(requirement: &Requirement) -> bool {
    matches!(requirement, Requirement::Any(alternatives) if alternatives.is_empty())
}

pub(super) fn all(requirements: impl IntoIterator<Item = Requirement>) -> Requirement {
    let mut parts = Vec::new();
    for requirement in requirements {
        match requirement {
            never if is_never(&never) => return Requirement::NEVER,
            Requirement::All(own) => parts.extend(own),
            other => parts.push(other),
        }
    }
    if parts.len() == 1 { parts.remove(0) } else { Requirement::All(parts) }
}

fn any(requirements: impl IntoIterator<Item = Requirement>) -> Requirement {
    let mut alternatives = Vec::new();
    for requirement in requirements {
        match requirement {
            Requirement::All(parts) if parts.is_empty() => return Requirement::ALWAYS,
            Requirement::Any(own) => alternatives.extend(own),
            other => alternatives.push(other),
        }
    }
    if alternatives.len() == 1 { alternatives.remove(0) } else { Requirement::Any(alternatives) }
}
