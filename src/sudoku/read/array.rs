//! Grids in nested arrays.

use base::most_common;
use syntax::array::{self, Array, List};
use syntax::{Code, Diagnostic, Source, Span, is_space};

use super::classify::{ClassifiedLine, LineKind};
use super::parsed::Layout;
use super::raw_grid::{RawGrid, Row, ScanResult};
use super::{classify, one_line, unfinished};
use crate::SIZES;

pub(super) fn read(
    source: &Source,
    entries: &mut [ClassifiedLine],
    declared: Option<usize>,
) -> ScanResult {
    let text = source.text;
    let following = entries[1..].iter().take_while(|entry| !matches!(entry.kind, LineKind::Break));
    let array = array::read(text, entries[..1].iter().chain(following).map(|entry| entry.line));
    let lines = array.lines.max(1);
    if array.lists.is_empty() && array.problems.is_empty() {
        // Objects without any array: their lines may still hold a puzzle each.
        for entry in &mut entries[..lines] {
            entry.kind = classify::classify(text, entry.line, declared, classify::Arrays::Ignored);
        }
        return ScanResult::default();
    }
    let span = entries[0].line.whole.cover(entries[lines - 1].line.whole);
    let mut scanned = grids(source, array, declared);
    if unfinished::is_at(source, span) {
        let is_about_bracket = |problem: &Diagnostic| matches!(problem.span.of(text), "[" | "{");
        let is_open = scanned.problems.extract_if(.., |it| is_about_bracket(it)).count() > 0;
        if is_open && scanned.grids.iter().all(RawGrid::is_whole) {
            scanned.problems.push(source.note("this array is not closed yet"));
        }
    }
    scanned
}

pub(super) fn grids(source: &Source, array: Array, declared: Option<usize>) -> ScanResult {
    let text = source.text;
    let with_cursor = |row: Row| {
        let is_typed = |&cursor: &usize| {
            row.span.touches(Span::point(cursor)) || source.is_typing_after(row.span)
        };
        let cursor = source.cursor.filter(is_typed);
        row.with_cursor(cursor)
    };
    let mut scanned = ScanResult { problems: array.problems, ..ScanResult::of(array.lines.max(1)) };
    let mut rows = Vec::new();
    let is_only_list = array.lists.len() == 1;
    for list in array.lists {
        let is_long = |item: &Span| item.len() >= one_line::fewest_cells(declared);
        let is_row = |item: &&Span| item.len() >= 4 && !matches!(item.of(text), "null" | "None");
        let holds_rows = list.items.iter().filter(is_row).count() * 2 > list.items.len();
        let puzzles =
            || list.items.iter().filter_map(|&item| one_line::puzzle(text, item, declared));
        if list.items.iter().any(is_long) && puzzles().next().is_some() {
            scanned.grids.extend(puzzles().map(|row| one_line::raw_grid(text, row, declared)));
        } else if holds_rows {
            let row = |&item: &Span| with_cursor(string_row(text, item, list.items.len()));
            rows.extend(list.items.iter().map(row));
        } else if list.items.len() >= one_line::fewest_cells(declared)
            || is_only_list && list.items.len() == one_line::FOUR_BY_FOUR
        {
            let grid = unfinished::flat(text, with_cursor(item_row(text, &list)), declared);
            scanned.grids.push(RawGrid { layout: Layout::FlatArray, ..grid });
        } else {
            rows.push(with_cursor(item_row(text, &list)));
        }
        if list.ends_group || holds_rows && list.items.len() > 1 {
            stack(text, std::mem::take(&mut rows), declared, &mut scanned);
        }
    }
    stack(text, rows, declared, &mut scanned);
    // An object may have a puzzle in a string beside its arrays.
    let strings =
        array.values.iter().filter_map(|value| one_line::packed(text, value.span, declared));
    scanned.grids.extend(strings.map(|row| one_line::raw_grid(text, row, declared)));
    scanned.grids.sort_by_key(RawGrid::span);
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

/// A row in a string. Saved games mark each given, as in `*8 . *3`, and the mark is no cell.
fn string_row(text: &str, item: Span, height: usize) -> Row {
    let unmarked = |word: Span| match word.of(text).as_bytes() {
        [mark, b'1'..=b'9'] if mark.is_ascii_punctuation() => Some(Span::at(word.start() + 1, 1)),
        [b'1'..=b'9', mark] if mark.is_ascii_punctuation() => Some(Span::at(word.start(), 1)),
        [_] => Some(word),
        _ => None,
    };
    let cells: Option<Vec<Span>> = item.tokens(text, is_space).map(unmarked).collect();
    match cells.filter(|cells| cells.len() == height) {
        Some(cells) => Row::new(item, cells),
        None => Row::packed(text, item),
    }
}

fn stack(text: &str, rows: Vec<Row>, declared: Option<usize>, scanned: &mut ScanResult) {
    if let [first] = rows.as_slice()
        && let Some(start) = unfinished::start_of_grid(text, first, declared)
    {
        return scanned.grids.push(RawGrid { layout: Layout::FlatArray, ..start });
    }
    let finished = || rows.iter().filter(|row| row.typed_at.is_none() || rows.len() == 1);
    let widths = || finished().map(|row| row.cells.len());
    let square = widths().find(|&width| width == rows.len());
    match square.or(most_common(widths())) {
        None => {}
        Some(size) if SIZES.contains(&size) => {
            scanned.grids.extend(RawGrid::stack(size, size, Layout::Array, rows))
        }
        Some(size) => {
            let message = format!("a row must have 4 to 25 cells, but this one has {size}");
            scanned.problems.push(Diagnostic::new(Code::RowLength, rows[0].span, message));
        }
    }
}
