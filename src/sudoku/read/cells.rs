//! The characters of a row: its cells, and what sets them apart.

use syntax::Span;
use syntax::cells::{is_quote, is_separator};

use crate::{MAX_SIZE, is_blank};

/// Anything that stands between the cells of a row.
pub(super) fn is_gap(c: char) -> bool {
    is_separator(c) || is_quote(c) || matches!(c, '!' | ':' | '(' | ')')
}

/// A digit, or a mark for an empty cell.
pub(super) fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c)
}

/// Whether these are the cells of a grid whose numbers go above 9, and not runs of packed cells.
pub(super) fn are_numbers(text: &str, words: &[Span]) -> bool {
    let is_number = |word: &Span| {
        word.len() <= 2 && word.of(text).parse().is_ok_and(|number: usize| number <= MAX_SIZE)
    };
    words.len() > 9 && words.iter().all(is_number)
}

/// As `#VALUE!` and `#N/A` are.
pub(super) fn is_spreadsheet_error(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()))
}
