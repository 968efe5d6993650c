//! A map of jigsaw regions that lacks its `regions:` line, and would be read as givens.

use syntax::{Code, Diagnostic, Fix};

use crate::Geometry;
use crate::read::raw_grid::{Row, ScanResult};

/// Takes the maps out of the grids, and says whether there were any.
pub(in super::super) fn take(text: &str, all: &mut ScanResult) -> bool {
    let ScanResult { grids, problems, .. } = all;
    let (is_alone, known) = (grids.len() == 1, problems.len());
    grids.retain_mut(|grid| {
        let height = if grid.layout.is_flat() { 1 } else { grid.size };
        let spare = grid.rows.len().checked_sub(height).filter(|_| grid.notation.is_none());
        let Some(spare) = spare else { return true };
        // A map may run into the grid above or below it.
        let mut places = [0, spare].into_iter().map(|start| start..start + height);
        let is_map = |rows: &[Row]| is_map(text, rows, grid.size, is_alone && spare == 0);
        let Some(place) = places.find(|place| is_map(&grid.rows[place.clone()])) else {
            return true;
        };
        let first_row = grid.rows[place.start].span;
        grid.rows.drain(place);
        let message =
            "this looks like a map of jigsaw regions; write `regions:` on the line above it";
        let fix = Fix::insert_above("Read it as regions", text, first_row, "regions:");
        let fix = (!first_row.of(text).contains('[')).then(|| fix.preferred());
        problems.push(Diagnostic::new(Code::Syntax, first_row, message).with_fixes(fix));
        !grid.rows.is_empty()
    });
    problems.len() > known
}

/// In a map every label stands as often as the grid has rows, and always beside another of its kind.
/// Without a grid to go with it, rows of one digit each are more likely someone trying the checks out.
fn is_map(text: &str, rows: &[Row], size: usize, is_alone: bool) -> bool {
    let labels = Vec::from_iter(rows.iter().flat_map(|row| &row.cells).map(|it| it.span.of(text)));
    let has_twin_beside = |cell: usize| {
        let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
        let mut beside = beside.filter_map(|step| Geometry::square(size, None).moved(cell, step));
        beside.any(|other| labels[other] == labels[cell])
    };
    let is_region = |label: &&str| labels.iter().filter(|&other| other == label).count() == size;
    let is_striped = || labels.chunks(size).all(|row| row.iter().all(|label| *label == row[0]));
    labels.len() == size * size
        && (0..labels.len()).all(has_twin_beside)
        && labels.iter().all(is_region)
        && !(is_alone && is_striped())
}
