//! Cells whose digit says where in their row or column another digit is.

use base::Pos;

use super::prelude::*;
use crate::Side;

pub(super) const INDEX_COLUMN: Family = Family {
    keyword: "index-column",
    noun: "column indexer",
    numbers: Numbers::None,
    shape: Shape::Cells,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "A digit in a pink cell says in which column of its row the number of the cell's own column appears.",
    printed: None,
    rule: |_, _| {
        "each marked digit must give the column in which its row has the number of its own column"
            .into()
    },
    validate: |cells, rules| {
        let is_whole = |cell| rules.geometry.holes.is_empty() && cell < rules.geometry.area();
        let flaw = || Flaw::Meaningless("an indexer must lie in a grid that has no holes".into());
        cells.all_cells().all(is_whole).then_some(()).ok_or_else(flaw)
    },
    lower: |cells, out| lower(cells, Side::Left, out),
    check: Check::Derived,
    look: |cells, _| look(cells, 0xF5A9A9, "↔"),
};

pub(super) const INDEX_ROW: Family = Family {
    keyword: "index-row",
    noun: "row indexer",
    summary: "A digit in a blue cell says in which row of its column the number of the cell's own row appears.",
    rule: |_, _| {
        "each marked digit must give the row in which its column has the number of its own row"
            .into()
    },
    lower: |cells, out| lower(cells, Side::Top, out),
    look: |cells, _| look(cells, 0x9CC3F5, "↕"),
    ..INDEX_COLUMN
};

/// Each cell's digit is a place in the row or column that is read from `side`.
fn lower(indexers: &Constraint, side: Side, out: &mut Lowering) {
    for cell in indexers.all_cells() {
        let Pos { row, column } = out.geometry.pos(cell);
        let (lane, own) = if side.is_row() { (row, column) } else { (column, row) };
        point_at(cell, &out.geometry.lane((side, lane)), own as i32 + 1, out);
    }
}

/// The digit in `pointer`, a cell of the lane, says at which place the lane has `digit`.
pub(super) fn point_at(pointer: usize, lane: &[usize], digit: i32, out: &mut Lowering) {
    let (is_house, places) = (out.is_house(lane), 1..=lane.len() as i32);
    if !out.scale.iter().all(|it| places.contains(&it)) {
        out.require(out.digits_in(&[pointer], |it| places.contains(&it)));
    }
    for (place, &cell) in (1..).zip(lane) {
        if cell != pointer {
            // In a house the digit has only one place, so this holds in both directions.
            out.pairs([[pointer, cell]], |own, other| match own == place {
                true => other == digit,
                false => other != digit || !is_house,
            });
        } else if place != digit {
            out.require(out.digits_in(&[pointer], |it| it != place));
        }
    }
}

fn look(indexers: &Constraint, colour: u32, sign: &str) -> Vec<Mark> {
    let shade = Mark::Shade { cells: indexers.cells().into(), colour: Colour::rgb(colour) };
    [looks::notes(indexers, sign), vec![shade]].concat()
}
