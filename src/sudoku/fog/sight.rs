//! How much of a constraint can be used while some of its cells are in fog.
//!
//! A line or a cage is seen to go on into the next cell, but not how far. So its visible parts keep the
//! rules between neighbours and against repeats, and a total limits what can be seen.

use std::sync::Arc;

use solver::{Automaton, Requirement};

use crate::variants::{REQUIRED, Shape};
use crate::{Constraint, Demands, Mark, Rules};

/// These say something of a cell only by its distance from the ends.
const ABOUT_ENDS: [&str; 4] = ["palindrome", "zipper", "between", "lockout"];

/// The constraint with the index `known` counts whole, wherever it is. A drawing stands for each of the
/// `pictured`, which count only once all their cells are clear.
pub(super) fn rules(
    whole: &Rules,
    clear: &[bool],
    pictured: &[usize],
    known: Option<usize>,
) -> Arc<Rules> {
    let seen = |(index, constraint): (usize, &Constraint)| {
        let sight = Sight { rules: whole, constraint, all: whole.demands_of(index), clear };
        let demands = match () {
            _ if known == Some(index) => sight.all.clone(),
            _ if pictured.contains(&index) && constraint.all_cells().any(|it| !clear[it]) => {
                Demands::default()
            }
            _ => sight.demands(),
        };
        (constraint.clone(), demands.into())
    };
    whole.with_lowered(whole.constraints.iter().enumerate().map(seen).collect())
}

struct Sight<'a> {
    rules: &'a Rules,
    constraint: &'a Constraint,
    all: &'a Demands,
    clear: &'a [bool],
}

impl Sight<'_> {
    fn demands(&self) -> Demands {
        let (constraint, family) = (self.constraint, self.constraint.family());
        let marks = constraint.marks(self.rules);
        let has = |test: fn(&Mark) -> bool| marks.iter().any(test);
        let is_in_words = marks.is_empty() || family.id() == REQUIRED.id();
        let stated = match family.shape {
            // That a mark is missing shows only where there is no fog.
            Shape::WholeGrid if family.keyword.starts_with("all-") => {
                self.keep(|cells| cells.iter().any(|&it| self.clear[it]))
            }
            Shape::WholeGrid | Shape::Map => return self.all.clone(),
            Shape::Domino if constraint.all_cells().any(|it| self.clear[it]) => {
                return self.all.clone();
            }
            _ if is_in_words
                || has(|it| matches!(it, Mark::OutsideClue { .. }))
                || constraint.all_cells().all(|it| self.clear[it]) =>
            {
                return self.all.clone();
            }
            Shape::Groups | Shape::Corner if !has(|it| matches!(it, Mark::Wall(_))) => Vec::new(),
            _ if has(|it| matches!(it, Mark::Cage { .. })) => self.of_cage(),
            _ if has(|it| matches!(it, Mark::Line { .. } | Mark::Arrow { .. })) => {
                self.of_line(has(|it| matches!(it, Mark::Bulb { .. })))
            }
            _ => self.of_single_cells(),
        };
        Demands { stated, ..Demands::default() }
    }

    /// The requirements whose cells pass the test. One for each of several cells is taken apart.
    fn keep(&self, is_seen: impl Fn(&[usize]) -> bool) -> Vec<Requirement> {
        let passes = |vars: &[usize]| is_seen(&self.rules.cells_of(vars.iter().copied()));
        let kept = self.all.stated.iter().filter_map(|requirement| match requirement {
            Requirement::Within { vars, values } => {
                let vars = Vec::from_iter(vars.iter().copied().filter(|&var| passes(&[var])));
                (!vars.is_empty()).then_some(Requirement::Within { vars, values: *values })
            }
            Requirement::Pair { vars, .. } => passes(vars).then(|| requirement.clone()),
            Requirement::Diagram { vars, .. }
            | Requirement::Formula { vars, .. }
            | Requirement::Count { vars, .. }
            | Requirement::Automaton(Automaton { vars, .. }) => {
                passes(vars).then(|| requirement.clone())
            }
            _ => None,
        });
        kept.collect()
    }

    /// What keeps the digits of a visible part from repeating.
    fn differences(&self, part: &[usize]) -> impl Iterator<Item = Requirement> {
        let units = self.all.units.iter().map(|unit| &unit.cells);
        let groups = units.chain(self.all.stated.iter().filter_map(Requirement::distinct));
        let seen = groups
            .map(|cells| Vec::from_iter(cells.iter().copied().filter(|it| part.contains(it))));
        seen.filter(|cells| cells.len() > 1).map(Requirement::Distinct)
    }

    fn of_single_cells(&self) -> Vec<Requirement> {
        let own = Vec::from_iter(self.constraint.all_cells());
        let seen = Vec::from_iter(own.iter().copied().filter(|&it| self.clear[it]));
        let kept = self.keep(|cells| {
            cells.iter().any(|it| seen.contains(it))
                && cells.iter().all(|it| self.clear[*it] || !own.contains(it))
        });
        kept.into_iter().chain(self.differences(&seen)).collect()
    }

    fn of_cage(&self) -> Vec<Requirement> {
        let (geometry, own) = (self.rules.geometry, Vec::from_iter(self.constraint.all_cells()));
        let (mut stated, mut reached) = (Vec::new(), Vec::new());
        for &start in own.iter().filter(|&&cell| self.clear[cell]) {
            if reached.contains(&start) {
                continue;
            }
            let (mut part, mut next) = (vec![start], 0);
            while let Some(&cell) = part.get(next) {
                next += 1;
                let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)]
                    .into_iter()
                    .filter_map(|it| geometry.moved(cell, it));
                let new = Vec::from_iter(
                    beside.filter(|it| self.clear[cell] && own.contains(it) && !part.contains(it)),
                );
                part.extend(new);
            }
            stated.extend(self.differences(&part));
            let has_label =
                own.iter().min().is_some_and(|first| self.clear[*first] && part.contains(first));
            stated.extend(self.bounds(&part).filter(|_| has_label));
            reached.extend(part);
        }
        stated
    }

    /// If it `has_bulb`, only the part at the bulb shows which way it goes.
    fn of_line(&self, has_bulb: bool) -> Vec<Requirement> {
        let (line, mut stated) = (self.constraint.cells(), Vec::new());
        let mut start = 0;
        for run in line.chunk_by(|&a, &b| self.clear[a] == self.clear[b]) {
            let (is_first, end) = (start == 0, start + run.len());
            let part = &line[start.saturating_sub(1)..line.len().min(end + 1)];
            start = end;
            if !self.clear[run[0]] || ABOUT_ENDS.contains(&self.constraint.family.0) {
                continue;
            }
            stated.extend(self.differences(part));
            if is_first || !has_bulb {
                let seen = self.keep(|cells| cells.iter().all(|it| part.contains(it)));
                stated.extend(seen.into_iter().filter(|it| matches!(it, Requirement::Pair { .. })));
            }
            let is_arrow =
                self.constraint.family().shape == Shape::Arrow && self.constraint.groups.len() == 1;
            stated.extend(self.bounds(part).filter(|_| is_first && is_arrow));
        }
        stated
    }

    /// The visible cells of a sum add up to no more than its total, or than the circle of its arrow.
    fn bounds(&self, part: &[usize]) -> impl Iterator<Item = Requirement> {
        let bound = move |requirement: &Requirement| {
            let Requirement::Sum { plus, minus, total } = requirement else { return None };
            let is_circle_added = !minus.is_empty() && plus[..] == part[..1];
            let (added, circle, most) =
                if is_circle_added { (minus, plus, -total) } else { (plus, minus, *total) };
            let vars =
                Vec::from_iter(circle.iter().chain(added).copied().filter(|it| part.contains(it)));
            let circles = circle.len();
            Some(Requirement::Automaton(Automaton::new(vars, move |[sum, ..], index, digit| {
                let sum = if index < circles { sum - digit } else { sum + digit };
                (sum <= most).then_some([sum, 0, 0])
            })))
        };
        self.all.stated.iter().filter(|_| self.rules.has_plain_arithmetic()).filter_map(bound)
    }
}
