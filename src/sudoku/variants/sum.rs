//! A sum whose digits may repeat. Along a whole diagonal it is a little killer.

use std::ops::RangeInclusive;

use base::{Pos, prose};

use super::prelude::*;

pub(crate) const SUM: Family = Family {
    keyword: "sum",
    noun: "sum",
    numbers: Numbers::One,
    shape: Shape::Cells,
    is_open_ended: true,
    reads: Reads::Values,
    summary: "Digits in a dotted cage, or along the diagonal that an arrow outside the grid points to, must add up to the number given. They may repeat.",
    printed: None,
    rule: |sum, _| format!("the digits must add up to {}", sum.sole_number()),
    validate,
    lower: |sum, out| out.sum(sum.cells(), &[], sum.sole_number()),
    check: Check::Derived,
    look: |sum, rules| {
        let total = sum.label().unwrap_or_default();
        let Some((first, step)) = diagonal(sum.cells(), rules.geometry) else {
            return looks::labelled_groups(sum, &format!("Σ{total}"));
        };
        vec![Mark::OutsideClue { first, step, text: total, frame: None }]
    },
};

pub(super) fn validate(sum: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    let (count, scale) = (sum.cells().len() as i32, SUM.reads.scale(rules));
    within_reach(sum, "cell", count * scale.lowest()..=count * scale.highest())
}

pub(super) fn within_reach(
    sum: &Constraint,
    noun: &str,
    reach: RangeInclusive<i32>,
) -> Result<(), Flaw> {
    let Some(total) = sum.number().filter(|total| !reach.contains(total)) else { return Ok(()) };
    let cells = prose::count(sum.cells().len(), noun);
    let (low, high) = reach.into_inner();
    let why =
        format!("{cells} cannot add up to {total}; the total must be between {low} and {high}");
    Err(Flaw::Impossible(why))
}

/// The first cell and the step, if the cells are a whole diagonal.
pub(crate) fn diagonal(cells: &[usize], geometry: Geometry) -> Option<(Pos, (isize, isize))> {
    let starts = cells.iter().filter(|_| cells.len() <= geometry.rows);
    let mut rays =
        starts.flat_map(|&cell| [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| (cell, step)));
    let (first, step) = rays.find(|&(first, step @ (down, right))| {
        geometry.moved(first, (-down, -right)).is_none()
            && geometry.ray(first, step).count() == cells.len()
            && geometry.ray(first, step).all(|cell| cells.contains(&cell))
    })?;
    Some((geometry.pos(first), step))
}
