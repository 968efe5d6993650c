//! How SudokuMaker numbers cells, edges, corners and the places around the grid.

use std::collections::BTreeMap;

use base::Pos;
use serde_json::Value;

use super::Outcome;
use crate::link::json::Lenient;
use crate::{Geometry, Side};

fn misplaced(what: &str) -> String {
    format!("it has {what} that is not in the grid")
}

/// No list is longer than twice the grid, which a line that crosses itself may come near.
pub(super) fn cells(list: &Value, geometry: Geometry) -> Outcome<Vec<usize>> {
    let cell = |it: &Value| {
        it.index().filter(|&it| it < geometry.area()).ok_or_else(|| misplaced("a cell"))
    };
    list.items().iter().take(2 * geometry.area()).map(cell).collect()
}

pub(super) fn regions(element: &Value, area: usize) -> Vec<Vec<usize>> {
    let mut regions: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (cell, number) in element["regions"].items().iter().take(area).enumerate() {
        number.index().into_iter().for_each(|it| regions.entry(it).or_default().push(cell));
    }
    regions.into_values().collect()
}

/// Each row has a number for the left edges of its cells, and then for their bottom edges.
pub(super) fn edge(number: &Value, geometry: Geometry) -> Outcome<[usize; 2]> {
    let Pos { row, column } =
        Pos::at(number.index().ok_or_else(|| misplaced("an edge"))?, 2 * geometry.columns);
    let cell = geometry.cell(Pos { row, column: column % geometry.columns });
    let pair = |cell| match column < geometry.columns {
        true => Some([geometry.moved(cell, (0, -1))?, cell]),
        false => Some([cell, geometry.moved(cell, (1, 0))?]),
    };
    cell.and_then(pair).ok_or_else(|| misplaced("an edge"))
}

pub(super) fn corner(number: &Value, geometry: Geometry) -> Outcome<Vec<usize>> {
    let pos = Pos::at(number.index().ok_or_else(|| misplaced("a corner"))?, geometry.columns + 1);
    Ok([(-1, -1), (-1, 0), (0, -1), (0, 0)]
        .iter()
        .filter_map(|&it| geometry.cell(pos.shifted(it)))
        .collect())
}

/// The row and the column, from 0 for the places above and to the left of the grid.
fn outer(clue: &Value, geometry: Geometry) -> Outcome<Pos> {
    let pos = clue["outerCell"].index().map(|it| Pos::at(it, geometry.columns + 2));
    pos.ok_or_else(|| misplaced("a clue"))
}

pub(super) fn lane(clue: &Value, geometry: Geometry) -> Outcome<(Side, usize)> {
    let Pos { row, column } = outer(clue, geometry)?;
    let (is_row, is_column) =
        ((1..=geometry.rows).contains(&row), (1..=geometry.columns).contains(&column));
    match (is_row, is_column) {
        (true, false) => Ok((if column == 0 { Side::Left } else { Side::Right }, row - 1)),
        (false, true) => Ok((if row == 0 { Side::Top } else { Side::Bottom }, column - 1)),
        _ => Err("it has a clue that is not beside a row or column".into()),
    }
}

/// A positive diagonal rises to the right.
pub(super) fn diagonal(clue: &Value, geometry: Geometry) -> Outcome<Vec<usize>> {
    let (place, right) =
        (outer(clue, geometry)?.shifted((-1, -1)), if clue["diagonal"] == 1 { -1 } else { 1 });
    let ray = |step| Some(geometry.ray(geometry.cell(place.shifted(step))?, step).collect());
    [(1, right), (-1, -right)].into_iter().find_map(ray).ok_or_else(|| misplaced("a diagonal"))
}
