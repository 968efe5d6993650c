//! Row and column numbers around a grid of letters, which are not cells.

use super::entries::{self, Numbers};
use super::labels::has_digit;
use super::parts::ListLine;
use super::raw_row::{MIN_SURE_CELLS, RawRow};
use crate::syntax::Span;
use crate::syntax::cells::is_empty_field;

/// Drops a first row and a first column that count up, if no other cell and no word has a digit.
pub(super) fn strip(text: &str, rows: &mut Vec<RawRow>, list: &[ListLine]) {
    let is_filled = |cell: &Span| !is_empty_field(text, *cell);
    let has_only_letters = |row: &RawRow| !row.cells.iter().skip(1).any(|&it| has_digit(text, it));
    let [first, others @ ..] = rows.as_slice() else { return };
    if others.is_empty() || !first.is_separated() || !others.iter().all(has_only_letters) {
        return;
    }
    let entries =
        |line: &ListLine| entries::on_line(text, line.span, line.spaces_separate, Numbers::All);
    let numbered = list.iter().filter(|line| has_digit(text, line.span));
    if numbered.flat_map(entries).any(|entry| has_digit(text, entry.span)) {
        return;
    }
    if counts_up(text, first.cells.iter().copied().filter(is_filled)) {
        rows.remove(0);
    }
    let leading = rows.iter().map(|row| row.cells.first().copied().unwrap_or_default());
    if rows.iter().all(|row| row.cells.len() >= MIN_SURE_CELLS && has_only_letters(row))
        && counts_up(text, leading)
    {
        for row in rows {
            row.cells.remove(0);
        }
    }
}

/// Whether the cells are two or more numbers that count up from 0 or from 1.
fn counts_up(text: &str, cells: impl Iterator<Item = Span>) -> bool {
    let number = |cell: Span| cell.of(text).trim_end_matches(['.', ':', ')']).parse::<usize>().ok();
    match cells.map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(numbers @ [0 | 1, _, ..]) => numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]),
        _ => false,
    }
}
