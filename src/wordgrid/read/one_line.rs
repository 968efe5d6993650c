//! A whole board on one line, or in one field of a table.

use base::prose;
use syntax::cells::{Delimiter, is_separator};
use syntax::{Code, Diagnostic, Edit, Fix, Span};

use super::block::{self, Block};
use super::entries::Entry;
use super::list::ListReader;
use super::parts::{ListLine, Parts};
use super::raw_row::{CellSeparation, MAX_ROWS, MIN_SURE_CELLS, RawRow};
use super::rows::Cells;
use crate::dictionary;
use crate::letters::Case;

/// A field with fewer letters is more likely a word than a board.
const MIN_SIDE_IN_FIELD: usize = 4;
/// This many lines show whether a table has boards in it.
const SAMPLE_LINES: usize = 10;

/// The rows of a block that is one line, as in `tone sail rmdp guce`.
pub(super) fn rows(text: &str, block: &Block) -> Option<Vec<RawRow>> {
    let [line] = &block.lines[..] else { return None };
    let rows = pieces(text, line.code)?;
    let is_square = rows.len() >= MIN_SURE_CELLS && rows.len() == rows[0].cells.len();
    (is_square && !block.is_after_marker).then_some(rows)
}

/// The pieces of `span` as rows, if they have one length and are not words.
fn pieces(text: &str, span: Span) -> Option<Vec<RawRow>> {
    let pieces = span.tokens(text, |c| is_separator(c) || c == '/').take(MAX_ROWS);
    let rows = Vec::from_iter(pieces.map(|it| RawRow::forced(text, it, CellSeparation::Packed)));
    let width = rows.first()?.cells.len();
    let is_even = rows.iter().all(|row| row.cells.len() == width);
    (is_even && !block::are_mostly_english(text, rows.iter().map(|it| it.span))).then_some(rows)
}

/// The side of the square that so many cells make.
fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side >= MIN_SURE_CELLS && side * side == cells)
}

/// Says that a field of the lines looks like a whole board, if one does.
pub(super) fn board_in_field(text: &str, lines: &[ListLine]) -> Option<Diagnostic> {
    let fields = |line: &ListLine| Some(Delimiter::of(line.span.of(text))?.fields(text, line.span));
    let is_board = |&field: &Span| {
        let cells = pieces(text, field).map_or(0, |rows| rows.len() * rows[0].cells.len());
        let has_case = |is_case: fn(char) -> bool| field.of(text).contains(is_case);
        side(cells) >= Some(MIN_SIDE_IN_FIELD)
            && has_case(char::is_uppercase) != has_case(char::is_lowercase)
    };
    let field = lines.iter().take(SAMPLE_LINES).filter_map(fields).flatten().find(is_board)?;
    let message = "this field looks like a whole board, but a grid cannot be read from one field \
                   of a table; write each row on its own line, and the words below them";
    Some(Diagnostic::new(Code::MissingGrid, field, message))
}

/// Says that the grid's only row may be a square, unless its words show that it is a row.
pub(super) fn square_or_row(
    reader: &ListReader,
    parts: &Parts,
    cells: &Cells,
    entries: &[Entry],
) -> Option<Diagnostic> {
    let (text, grid, row) = (reader.text, reader.grid(), cells.span());
    let side = side(grid.columns).filter(|_| grid.rows == 1 && !reader.is_open())?;
    let mut square = grid.clone();
    (square.rows, square.columns) = (side, side);
    let found = |reader: &ListReader| reader.are_in_grid(entries.iter().map(|it| it.spelt));
    let of_square = ListReader::new(reader.source, &square, reader.setup);
    let mut both = found(reader).into_iter().zip(found(&of_square));
    let may_be_square = if entries.is_empty() {
        !dictionary::is_english(row.of(text))
    } else {
        both.any(|(in_row, in_square)| in_square && !in_row)
    };
    let message = format!(
        "this one row of {} letters looks like a {side} by {side} square; write each row on its own line",
        grid.columns
    );
    let rows = prose::join(square.drawn(Case::of(row.of(text))), syntax::line_ending(text));
    let is_own_line = syntax::line_around(text, row).trim(text) == row && !parts.is_json;
    let fix =
        Fix::new(format!("Write it as a {side} by {side} square"), vec![Edit::new(row, rows)]);
    let fixes = is_own_line.then(|| fix.preferred());
    may_be_square.then(|| Diagnostic::new(Code::RowCount, row, message).with_fixes(fixes))
}
