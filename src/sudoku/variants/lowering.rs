//! The words in which a family states its rule.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use solver::{Automaton, Relation, Requirement};

use super::{Reads, Shape};
use crate::{
    Constraint, Declared, Demands, Digit, Digits, FamilyId, Geometry, Rules, Scale, Unit, UnitKind,
};

/// Collects what one constraint demands. A family speaks of cells and their numbers, which become
/// variables and values here.
pub(super) struct Lowering<'a> {
    pub(super) classic: &'a Rules,
    pub(super) geometry: Geometry,
    reads: Reads,
    /// The numbers that the family may see in a cell.
    pub(super) scale: Scale,
    /// All constraints of the puzzle, since a negative rule depends on the marks that are there.
    pub(super) constraints: &'a [Constraint],
    pub(super) demands: Demands,
}

impl Lowering<'_> {
    pub(super) fn run(constraint: &Constraint, classic: &Rules, all: &[Constraint]) -> Demands {
        if let Some(demands) = Lowering::by_cases(constraint, classic, all) {
            return demands;
        }
        let (family, geometry) = (constraint.family(), classic.geometry);
        let (reads, scale) = (family.reads, family.reads.scale(classic));
        let demands = Demands::default();
        let mut lowering = Lowering { classic, geometry, reads, scale, constraints: all, demands };
        (family.lower)(constraint, &mut lowering);
        lowering.demands
    }

    /// If an unknown stands among its numbers, there is a case for each number that it may be.
    fn by_cases(constraint: &Constraint, classic: &Rules, all: &[Constraint]) -> Option<Demands> {
        let ((index, name), others) = constraint.names.split_first()?;
        let sought = classic.hidden.named(name).filter(|_| constraint.own_rule.is_none())?;
        let unknown =
            sought.numbers().filter(|_| matches!(sought.declaration.kind, Declared::Unknown(_)))?;
        let (mut cases, mut units) = (Vec::new(), Vec::new());
        for &choice in &unknown.choices {
            let mut case = Constraint { names: others.into(), ..constraint.clone() };
            case.numbers[*index] = choice;
            if others.is_empty() && case.validate_numbers(classic).is_err() {
                continue;
            }
            let own = Lowering::run(&case, classic, all);
            if own.stated.iter().any(|it| !is_too_large(it, classic) && is_impossible(it, classic))
            {
                continue;
            }
            let spelling = unknown.spelling(0, choice).into_iter();
            let is_choice =
                spelling.map(|(var, values)| Requirement::Within { vars: vec![var], values });
            cases.push(Requirement::All(is_choice.chain(own.stated).collect()));
            // No family's units depend on its numbers.
            units = own.units;
        }
        Some(Demands { units, stated: vec![Requirement::Any(cases)], implied: Vec::new() })
    }

    pub(super) fn vars(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().map(|&cell| self.reads.var(cell, self.classic)).collect()
    }

    /// The digit in each of the cells is a number that passes the test.
    pub(super) fn digits_in(&self, cells: &[usize], test: impl Fn(i32) -> bool) -> Requirement {
        Requirement::Within { vars: cells.into(), values: self.geometry.numbers.select(test) }
    }

    pub(super) fn distinct(&self, cells: &[usize]) -> Requirement {
        Requirement::Distinct(self.vars(cells))
    }

    /// Whether these cells hold every digit once.
    pub(super) fn is_house(&self, cells: &[usize]) -> bool {
        is_house(cells, self.classic)
    }

    pub(super) fn require(&mut self, requirement: Requirement) {
        self.demands.stated.push(requirement);
    }

    pub(super) fn imply(&mut self, requirement: Requirement) {
        self.demands.implied.push(requirement);
    }

    pub(super) fn unit(&mut self, name: String, cells: Vec<usize>) {
        self.demands.units.push(Unit { kind: UnitKind::Extra, name, cells });
    }

    pub(super) fn sum(&mut self, plus: &[usize], minus: &[usize], total: i32) {
        self.require(self.total(plus, minus, total));
    }

    /// The cells of `plus`, less those of `minus`, make the total. A cell may be listed twice.
    pub(super) fn total(&self, plus: &[usize], minus: &[usize], total: i32) -> Requirement {
        let (scale, all) = (self.scale, self.vars(&[plus, minus].concat()));
        if all.is_empty() {
            return if total == 0 { Requirement::ALWAYS } else { Requirement::NEVER };
        }
        let has_repeat = (1..all.len()).any(|index| all[..index].contains(&all[index]));
        if let Some((offset, step)) = scale.progression().filter(|_| !has_repeat) {
            let rest = total - offset * (plus.len() as i32 - minus.len() as i32);
            let (plus, minus) = (self.vars(plus), self.vars(minus));
            return match rest % step {
                0 => Requirement::Sum { plus, minus, total: rest / step },
                _ => Requirement::NEVER,
            };
        }
        let mut weights = BTreeMap::new();
        for (index, var) in all.into_iter().enumerate() {
            *weights.entry(var).or_insert(0) += if index < plus.len() { 1 } else { -1 };
        }
        let (vars, weights): (Vec<usize>, Vec<i32>) = weights.into_iter().unzip();
        Requirement::Automaton(Automaton::new(vars, move |[sum, ..], index, digit| {
            let sum = sum + weights[index] * scale.number(digit as Digit);
            (index + 1 < weights.len() || sum == total).then_some([sum, 0, 0])
        }))
    }

    /// The groups all have the same sum. They may overlap.
    pub(super) fn equal_sums(&mut self, groups: &[Vec<usize>]) {
        /// Comparing every two groups lets the solver see more, for as long as there are few.
        const MAX_COMPARED: usize = 4;
        for (index, group) in groups.iter().enumerate() {
            for other in groups[..index].iter().rev().take(MAX_COMPARED) {
                let (plus, minus) = (without(group, other), without(other, group));
                if !plus.is_empty() || !minus.is_empty() {
                    self.sum(&plus, &minus, 0);
                }
            }
        }
    }

    /// The function is given the state so far, the index of a cell and its number.
    pub(super) fn reading(
        &self,
        cells: &[usize],
        step: impl Fn([i32; 3], usize, i32) -> Option<[i32; 3]> + Send + Sync + 'static,
    ) -> Requirement {
        let scale = self.scale;
        let by_digit = move |state, index, digit| step(state, index, scale.number(digit as Digit));
        Requirement::Automaton(Automaton::new(self.vars(cells), by_digit))
    }

    pub(super) fn automaton(
        &mut self,
        cells: &[usize],
        step: impl Fn([i32; 3], usize, i32) -> Option<[i32; 3]> + Send + Sync + 'static,
    ) {
        self.require(self.reading(cells, step));
    }

    /// Any `count` cells in a row along the line belong to different classes, of which there are
    /// `count`.
    pub(super) fn cycle_of_classes(
        &mut self,
        line: &Constraint,
        count: usize,
        class: impl Fn(i32) -> i32,
    ) {
        let (cells, is_loop) = (line.line(), line.is_loop());
        let apart = |distance: usize| {
            let starts = if is_loop { cells.len() } else { cells.len().saturating_sub(distance) };
            let pairs =
                (0..starts).map(move |at| [cells[at], cells[(at + distance) % cells.len()]]);
            pairs.filter(|[a, b]| a != b)
        };
        self.pairs((1..count.min(cells.len())).flat_map(apart), |a, b| class(a) != class(b));
        if count <= cells.len() {
            self.pairs(apart(count), |a, b| class(a) == class(b));
        }
    }

    /// The cells of each box or jigsaw region.
    pub(super) fn regions(&self) -> Vec<Vec<usize>> {
        let jigsaw = self.constraints.iter().find(|it| it.family().shape == Shape::Map);
        jigsaw.map_or_else(|| self.geometry.box_cells(), |regions| regions.groups.clone())
    }

    /// The two digits of each pair are ones that the function `allows`.
    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        allows: impl Fn(i32, i32) -> bool,
    ) {
        let scale = self.scale;
        let relation =
            Relation::new(scale.count(), |a, b| allows(scale.number(a), scale.number(b)));
        for cells in pairs {
            let vars = cells.map(|cell| self.reads.var(cell, self.classic));
            self.require(Requirement::Pair { vars, relation: relation.clone() });
        }
    }

    /// Each digit of the line and the next are ones that the function `allows`.
    pub(super) fn along(&mut self, line: &[usize], allows: impl Fn(i32, i32) -> bool) {
        self.pairs(line.windows(2).map(|pair| [pair[0], pair[1]]), allows);
    }

    /// Every two cells that are one of these steps apart.
    pub(super) fn moves(&self, steps: &[(isize, isize)]) -> Vec<[usize; 2]> {
        let geometry = self.geometry;
        let from =
            |cell| steps.iter().filter_map(move |&step| Some([cell, geometry.moved(cell, step)?]));
        geometry.cells().flat_map(from).collect()
    }

    /// Every two cells that share an edge on which none of these families has a mark.
    pub(super) fn edges_without(&self, families: &[FamilyId]) -> Vec<[usize; 2]> {
        let marks = self.constraints.iter().filter(|it| families.contains(&it.family));
        let marked: FxHashSet<_> = marks.map(|it| [it.cells()[0], it.cells()[1]]).collect();
        let mut edges = self.moves(&[(0, 1), (1, 0)]);
        edges.retain(|&[a, b]| !marked.contains(&[a, b]) && !marked.contains(&[b, a]));
        edges
    }
}

/// The cells of `group`, less one for each of those in `other`.
pub(super) fn without(group: &[usize], other: &[usize]) -> Vec<usize> {
    let mut rest = group.to_vec();
    for cell in other {
        if let Some(index) = rest.iter().position(|it| it == cell) {
            rest.remove(index);
        }
    }
    rest
}

pub(super) fn every_two(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (1..cells.len())
        .flat_map(move |second| cells[..second].iter().map(move |&it| [it, cells[second]]))
}

pub(super) fn is_house(cells: &[usize], classic: &Rules) -> bool {
    let is_same = |house: &Unit| cells.iter().all(|cell| house.cells.contains(cell));
    cells.len() == classic.geometry.highest() && classic.houses().any(is_same)
}

/// Whether no digits at all could meet the requirement.
pub(super) fn is_impossible(requirement: &Requirement, classic: &Rules) -> bool {
    if let &Requirement::Pair { vars: [a, b], ref relation } = requirement
        && classic.sees(a, b)
    {
        let mut digits = classic.domain(a).iter().map(Digits::only);
        return digits.all(|it| relation.partners(0, it).is_subset(it));
    }
    !requirement.may_hold(&|var| classic.domain(var))
}

/// Whether checking the requirement would take too long for every keystroke.
pub(super) fn is_too_large(requirement: &Requirement, classic: &Rules) -> bool {
    const MAX_STATES: usize = 50_000;
    exceeds(requirement, classic, &mut { MAX_STATES })
}

fn exceeds(requirement: &Requirement, classic: &Rules, states_left: &mut usize) -> bool {
    match requirement {
        Requirement::Automaton(automaton) => {
            automaton.layers(|var| classic.domain(var)).any(|states| {
                *states_left = states_left.saturating_sub(states.len().max(1));
                *states_left == 0
            })
        }
        Requirement::Sum { plus, .. } => {
            *states_left = states_left.saturating_sub(plus.len());
            *states_left == 0
        }
        Requirement::Any(parts) | Requirement::All(parts) => {
            parts.iter().any(|part| exceeds(part, classic, states_left))
        }
        // A setter's own rule is limited as it is compiled, and the rest take no search to check.
        Requirement::Diagram { .. }
        | Requirement::Formula { .. }
        | Requirement::Distinct(_)
        | Requirement::Within { .. }
        | Requirement::Pair { .. }
        | Requirement::Run(_)
        | Requirement::Sandwich { .. }
        | Requirement::Count { .. }
        | Requirement::Connected(_)
        | Requirement::Partition(_)
        | Requirement::SameValues(_) => false,
    }
}
