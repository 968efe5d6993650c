//! The words in which a family states its rule.

use rustc_hash::FxHashSet;

use crate::base::Pos;
use crate::sudoku::{
    BoxShape, Constraint, Digits, FamilyId, Relation, Requirement, Rules, Unit, UnitKind,
};

/// Collects the requirements of one constraint.
pub(super) struct Lowering<'a> {
    pub(super) size: usize,
    pub(super) boxes: Option<BoxShape>,
    /// All constraints of the puzzle, since a negative rule depends on the marks that are there.
    constraints: &'a [Constraint],
    requirements: Vec<Requirement>,
}

impl Lowering<'_> {
    pub(super) fn run(
        constraint: &Constraint,
        size: usize,
        boxes: Option<BoxShape>,
        constraints: &[Constraint],
    ) -> Vec<Requirement> {
        let mut lowering = Lowering { size, boxes, constraints, requirements: Vec::new() };
        (constraint.family().lower)(constraint, &mut lowering);
        lowering.requirements
    }

    pub(super) fn require(&mut self, requirement: Requirement) {
        self.requirements.push(requirement);
    }

    pub(super) fn imply(&mut self, requirement: Requirement) {
        self.require(Requirement::Implied(Box::new(requirement)));
    }

    pub(super) fn unit(&mut self, name: String, cells: Vec<usize>) {
        self.require(Requirement::Unit(Unit { kind: UnitKind::Extra, name, cells }));
    }

    pub(super) fn sum(&mut self, plus: &[usize], minus: &[usize], total: i32) {
        self.require(Requirement::Sum { plus: plus.into(), minus: minus.into(), total });
    }

    /// The two digits of each pair are ones that the function `allows`.
    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        allows: impl Fn(i32, i32) -> bool,
    ) {
        let relation = Relation::new(self.size, |a, b| allows(a.into(), b.into()));
        for cells in pairs {
            self.require(Requirement::Pair { cells, relation: relation.clone() });
        }
    }

    /// Each digit of the line and the next are ones that the function `allows`.
    pub(super) fn along(&mut self, line: &[usize], allows: impl Fn(i32, i32) -> bool) {
        self.pairs(line.windows(2).map(|pair| [pair[0], pair[1]]), allows);
    }

    /// Every two cells that are one of these steps apart.
    pub(super) fn moves(&self, steps: &[(isize, isize)]) -> Vec<[usize; 2]> {
        let size = self.size;
        let from = |cell: usize| {
            let targets =
                steps.iter().filter_map(move |&step| Pos::at(cell, size).moved(step, size, size));
            targets.map(move |other| [cell, other.index(size)])
        };
        (0..size * size).flat_map(from).collect()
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

/// Whether some pair of cells has no two digits that it could hold.
pub(super) fn has_impossible_pair(requirements: &[Requirement], classic: &Rules) -> bool {
    requirements.iter().any(|requirement| {
        let &Requirement::Pair { cells: [a, b], ref relation } = requirement else { return false };
        Digits::all(classic.size).iter().map(Digits::only).all(|digit| {
            let taken = if classic.sees(a, b) { digit } else { Digits::NONE };
            (relation.partners(0, digit) - taken).is_empty()
        })
    })
}
