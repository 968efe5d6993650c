//! The words in which a family states its rule.

use rustc_hash::FxHashSet;
use solver::{Automaton, Relation, Requirement};

use super::Shape;
use crate::{Constraint, Demands, Digits, FamilyId, Geometry, Rules, Unit, UnitKind};

/// Collects what one constraint demands.
pub(super) struct Lowering<'a> {
    pub(super) geometry: Geometry,
    /// All constraints of the puzzle, since a negative rule depends on the marks that are there.
    pub(super) constraints: &'a [Constraint],
    pub(super) demands: Demands,
}

impl Lowering<'_> {
    pub(super) fn run(
        constraint: &Constraint,
        geometry: Geometry,
        constraints: &[Constraint],
    ) -> Demands {
        let mut lowering = Lowering { geometry, constraints, demands: Demands::default() };
        (constraint.family().lower)(constraint, &mut lowering);
        lowering.demands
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
        self.require(Requirement::Sum { plus: plus.into(), minus: minus.into(), total });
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

    /// The function is given the state so far, the index of a cell and its digit.
    pub(super) fn automaton(
        &mut self,
        cells: Vec<usize>,
        step: impl Fn([i32; 3], usize, i32) -> Option<[i32; 3]> + Send + Sync + 'static,
    ) {
        self.require(Requirement::Automaton(Automaton::new(cells, step)));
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

    /// A number for the box or the jigsaw region of a cell.
    pub(super) fn region_of(&self, cell: usize) -> Option<usize> {
        match self.constraints.iter().find(|it| it.family().shape == Shape::Map) {
            Some(regions) => regions.groups.iter().position(|region| region.contains(&cell)),
            None => self.geometry.box_of(cell),
        }
    }

    /// The two digits of each pair are ones that the function `allows`.
    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        allows: impl Fn(i32, i32) -> bool,
    ) {
        let relation = Relation::new(self.geometry.highest, |a, b| allows(a.into(), b.into()));
        for cells in pairs {
            self.require(Requirement::Pair { vars: cells, relation: relation.clone() });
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
        (0..geometry.cell_count()).flat_map(from).collect()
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

/// The cells of `group` that are not in `other`.
pub(super) fn without(group: &[usize], other: &[usize]) -> Vec<usize> {
    group.iter().copied().filter(|cell| !other.contains(cell)).collect()
}

/// Whether no digits at all could meet the requirement.
pub(super) fn is_impossible(requirement: &Requirement, classic: &Rules) -> bool {
    let all = classic.geometry.digits();
    if let &Requirement::Pair { vars: [a, b], ref relation } = requirement
        && classic.sees(a, b)
    {
        return all.iter().map(Digits::only).all(|it| relation.partners(0, it).is_subset(it));
    }
    !requirement.may_hold(&|_| all)
}

/// Whether checking the requirement would take too long for every keystroke.
pub(super) fn is_too_large(requirement: &Requirement, highest: usize) -> bool {
    const MAX_STATES: usize = 50_000;
    exceeds(requirement, highest, &mut { MAX_STATES })
}

fn exceeds(requirement: &Requirement, highest: usize, states_left: &mut usize) -> bool {
    match requirement {
        Requirement::Automaton(automaton) => {
            automaton.layers(|_| Digits::all(highest)).any(|states| {
                *states_left = states_left.saturating_sub(states.len().max(1));
                *states_left == 0
            })
        }
        Requirement::Sum { plus, .. } => {
            *states_left = states_left.saturating_sub(plus.len());
            *states_left == 0
        }
        Requirement::Any(parts) | Requirement::All(parts) => {
            parts.iter().any(|part| exceeds(part, highest, states_left))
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
        | Requirement::SameValues(_) => false,
    }
}
