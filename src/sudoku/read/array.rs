//! Grids in nested arrays.

use super::classify::{ClassifiedLine, LineKind};
use super::parsed::Layout;
use super::raw_grid::{RawGrid, Row, ScanResult};
use super::{classify, one_line};
use crate::base::most_common;
use crate::sudoku::SIZES;
use crate::syntax::array::{self, List};
use crate::syntax::{Code, Diagnostic, Span};

pub(super) fn read(
    text: &str,
    entries: &mut [ClassifiedLine],
    declared: Option<usize>,
) -> ScanResult {
    let following = entries[1..].iter().take_while(|entry| !matches!(entry.kind, LineKind::Break));
    let array = array::read(text, entries[..1].iter().chain(following).map(|entry| entry.line));
    let lines = array.lines.max(1);
    if array.lists.is_empty() && array.problems.is_empty() {
        // Objects without any array: their lines may still hold a puzzle each.
        for entry in &mut entries[..lines] {
            entry.kind = classify::classify(text, entry.line, declared, false);
        }
        return ScanResult::default();
    }
    let mut scanned = ScanResult { lines, problems: array.problems, ..ScanResult::default() };
    let mut rows = Vec::new();
    let is_only_list = array.lists.len() == 1;
    for list in array.lists {
        let is_long = |item: &Span| item.len() >= one_line::fewest_cells(declared);
        let is_row = |item: &&Span| item.len() >= 4 && !matches!(item.of(text), "null" | "None");
        let holds_rows = list.items.iter().filter(is_row).count() * 2 > list.items.len();
        let puzzles =
            || list.items.iter().filter_map(|&item| one_line::puzzle(text, item, declared));
        if list.items.iter().any(is_long) && puzzles().next().is_some() {
            scanned.raw_grids.extend(puzzles().map(|row| one_line::raw_grid(text, row, declared)));
        } else if holds_rows {
            rows.extend(list.items.iter().map(|&item| Row::packed(text, item)));
        } else if list.items.len() >= one_line::fewest_cells(declared)
            || is_only_list && list.items.len() == one_line::FOUR_BY_FOUR
        {
            let raw_grid = one_line::raw_grid(text, item_row(text, &list), declared);
            scanned.raw_grids.push(RawGrid { layout: Layout::FlatArray, ..raw_grid });
        } else {
            rows.push(item_row(text, &list));
        }
        if list.ends_group || holds_rows && list.items.len() > 1 {
            stack(std::mem::take(&mut rows), &mut scanned);
        }
    }
    stack(rows, &mut scanned);
    // An object may have a puzzle in a string beside its arrays.
    let strings =
        array.values.iter().filter_map(|value| one_line::packed(text, value.span, declared));
    scanned.raw_grids.extend(strings.map(|row| one_line::raw_grid(text, row, declared)));
    scanned.raw_grids.sort_by_key(RawGrid::span);
    scanned
}

fn item_row(text: &str, list: &List) -> Row {
    // NumPy prints a whole float as `5.`.
    let cell = |&item: &Span| match item.of(text).strip_suffix('.') {
        Some(number) if number.parse::<u8>().is_ok() => Span::at(item.start(), number.len()),
        _ => item,
    };
    Row::new(list.span, list.items.iter().map(cell))
}

fn stack(rows: Vec<Row>, scanned: &mut ScanResult) {
    let widths = || rows.iter().map(|row| row.cells.len());
    let square = widths().find(|&width| width == rows.len());
    match square.or(most_common(widths())) {
        None => {}
        Some(size) if SIZES.contains(&size) => {
            scanned.raw_grids.extend(RawGrid::stack(size, Layout::Array, rows))
        }
        Some(size) => {
            let message = format!("a row must have 4 to 25 cells, but this one has {size}");
            scanned.problems.push(Diagnostic::new(Code::RowLength, rows[0].span, message));
        }
    }
}
