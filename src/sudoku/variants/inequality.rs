//! Cells whose digits are greater or smaller than their neighbours.

use rustc_hash::FxHashSet;

use super::prelude::*;

pub(super) const GREATER: Family = Family {
    keyword: "greater",
    noun: "inequality sign",
    numbers: Numbers::None,
    shape: Shape::Domino,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "An inequality sign between two cells points at the smaller digit.",
    printed: None,
    rule: |sign, geometry| {
        let [greater, smaller] = [0, 1].map(|index| geometry.pos(sign.cells()[index]));
        format!("{greater} must be greater than {smaller}")
    },
    validate: |_, _| Ok(()),
    lower: |sign, out| out.along(sign.cells(), |a, b| a > b),
    check: Check::Derived,
    look: |sign, _| vec![Mark::Sign([sign.cells()[0], sign.cells()[1]])],
};

pub(super) const MAX: Family = Family {
    keyword: "max",
    noun: "maximum cell",
    numbers: Numbers::None,
    shape: Shape::Cells,
    is_open_ended: true,
    reads: Reads::Values,
    summary: "A shaded cell with signs that point outwards contains a greater digit than each neighbour at one of those signs.",
    printed: None,
    rule: |_, _| "each marked digit must be greater than the unmarked digits beside it".into(),
    validate: |_, _| Ok(()),
    lower: |marks, out| out.pairs(borders(marks, out.constraints, out.geometry), |a, b| a > b),
    check: Check::Derived,
    look: |marks, rules| look(marks, rules, |edge| edge),
};

pub(super) const MIN: Family = Family {
    keyword: "min",
    noun: "minimum cell",
    summary: "A shaded cell with signs that point inwards contains a smaller digit than each neighbour at one of those signs.",
    rule: |_, _| "each marked digit must be smaller than the unmarked digits beside it".into(),
    lower: |marks, out| out.pairs(borders(marks, out.constraints, out.geometry), |a, b| a < b),
    look: |marks, rules| look(marks, rules, |[own, other]| [other, own]),
    ..MAX
};

/// Each of the constraint's cells, with each neighbour that `all` do not mark in the same way.
fn borders(constraint: &Constraint, all: &[Constraint], geometry: Geometry) -> Vec<[usize; 2]> {
    let alike = all.iter().filter(|it| it.family == constraint.family).chain([constraint]);
    let marked: FxHashSet<usize> = alike.flat_map(Constraint::all_cells).collect();
    let beside = |cell: usize| {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
        steps.filter_map(move |step| Some([cell, geometry.moved(cell, step)?]))
    };
    constraint.all_cells().flat_map(beside).filter(|[_, other]| !marked.contains(other)).collect()
}

fn look(
    constraint: &Constraint,
    rules: &Rules,
    greater_first: fn([usize; 2]) -> [usize; 2],
) -> Vec<Mark> {
    let borders = borders(constraint, &rules.constraints, rules.geometry);
    let signs = borders.into_iter().map(greater_first).map(Mark::Sign);
    signs.chain([Mark::Shade { cells: constraint.cells().into(), colour: Colour::GREY }]).collect()
}
