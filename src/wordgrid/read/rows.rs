//! From the rows of a grid to its cells.

use std::borrow::Cow;

use base::{most_common, prose};
use syntax::{Code, Diagnostic, Fix, Span, cells};

use super::parts::{Parts, Size};
use super::raw_row::{CellSeparation, RawRow, unescaped, with_signs_joined};
use crate::Grid;
use crate::letters::Accents;

/// From this many rows of the wrong length on, they have one cause and get one diagnostic.
const MIN_RAGGED_ROWS: usize = 3;
const HOLES: &str = "in a shaped grid, write `_` for each hole";

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub span: Span,
    pub is_read: bool,
}

/// Where the grid is written.
#[derive(Debug, Default)]
pub struct Cells {
    pub rows: Vec<Row>,
    /// A cell of a row that could not be read has the span of that whole row.
    spans: Vec<Span>,
}

impl Cells {
    pub fn span(&self) -> Span {
        self.rows.iter().map(|row| row.span).reduce(Span::cover).unwrap_or_default()
    }

    pub fn span_of(&self, cell: usize) -> Span {
        self.spans[cell]
    }

    pub fn is_read(&self, cell: usize) -> bool {
        self.rows[cell / (self.spans.len() / self.rows.len())].is_read
    }

    /// The cell under the cursor, or else the one that it stands right behind.
    pub fn cell_at(&self, offset: usize) -> Option<usize> {
        let cell = self.spans.partition_point(|span| span.start() <= offset).checked_sub(1)?;
        (offset <= self.spans[cell].end() && self.is_read(cell)).then_some(cell)
    }
}

/// Returns nothing if the grid is too large.
pub(super) fn read(
    text: &str,
    parts: &Parts,
    has_list: bool,
    accents: &Accents,
    problems: &mut Vec<Diagnostic>,
) -> Option<(Grid, Cells)> {
    let Some(separation) = most_common(parts.rows.iter().map(|row| row.separation)) else {
        return Some(Default::default());
    };
    let rows: Vec<_> = evened_out(text, &parts.rows)
        .unwrap_or_else(|| parts.rows.iter().map(|row| split_from_dots(text, row)).collect());
    let mut rows: Vec<&[Span]> = rows.iter().map(AsRef::as_ref).collect();
    let declared = parts.size.map(|size| size.columns);
    let declared = declared.filter(|&columns| rows.iter().any(|row| row.len() >= columns));
    let columns = trim_margins(text, &mut rows, declared);
    if rows.len().max(columns) > Grid::MAX_LINES {
        let message = "a word grid can have at most 1,000 rows and 1,000 columns";
        problems.push(Diagnostic::new(Code::TooLarge, parts.rows[0].span, message));
        return None;
    }
    problems.extend(parts.size.and_then(|size| wrong_size(size, rows.len(), columns)));

    let may_hold_words =
        separation == CellSeparation::Packed && !parts.is_list_marked() && !has_list;
    let misfits = rows.iter().filter(|row| row.len() != columns).count();
    let may_be_shaped = misfits > 1 && misfits * 2 >= rows.len();
    let is_ragged = may_be_shaped && misfits >= MIN_RAGGED_ROWS;
    if is_ragged {
        problems.extend(ragged(&parts.rows, &rows, columns));
    }
    let mut grid = Grid::empty(rows.len(), columns);
    let mut cells = Cells { rows: Vec::new(), spans: Vec::with_capacity(grid.cells().len()) };
    for (row, raw) in rows.into_iter().zip(&parts.rows) {
        let is_read = row.len() == columns;
        cells.rows.push(Row { span: raw.span, is_read });
        if is_read {
            for &span in row {
                write_cell(&mut grid, cells.spans.len(), text, span, accents);
                cells.spans.push(span);
            }
        } else {
            let mut problem = row_length(text, raw.span, row, columns);
            if may_hold_words {
                problem.message += "; if it is a word, put `words:` above the list";
                problem.fixes.push(Fix::insert_above(
                    "Start the list here",
                    text,
                    raw.span,
                    "words:",
                ));
            }
            if may_be_shaped {
                problem.message += &format!("; {HOLES}");
            }
            problems.extend((!is_ragged).then_some(problem));
            cells.spans.extend(std::iter::repeat_n(raw.span, columns));
        }
    }
    Some((grid, cells))
}

/// Packed rows with each vowel sign in its consonant's cell, if only that gives them one length.
fn evened_out(text: &str, rows: &[RawRow]) -> Option<Vec<Cow<'static, [Span]>>> {
    let is_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    if is_even || rows.iter().any(RawRow::is_separated) {
        return None;
    }
    let join = |row: &RawRow| with_signs_joined(text, &row.cells).into();
    let joined: Vec<Cow<[Span]>> = rows.iter().map(join).collect();
    joined.iter().all(|row| row.len() == joined[0].len()).then_some(joined)
}

/// `O.` is a letter typed beside a dot, and not a tile.
fn split_from_dots<'a>(text: &str, row: &'a RawRow) -> Cow<'a, [Span]> {
    if !row.is_separated() || !row.span.of(text).contains('.') {
        return Cow::Borrowed(&row.cells);
    }
    let mut cells = Vec::new();
    for &cell in &row.cells {
        let parts = |at| [Span::new(cell.start(), at), Span::new(at, cell.end())];
        match cell.of(text).as_bytes() {
            [b'.', _, ..] => cells.extend(parts(cell.start() + 1)),
            [_, .., b'.'] => cells.extend(parts(cell.end() - 1)),
            _ => cells.push(cell),
        }
    }
    Cow::Owned(cells)
}

fn write_cell(grid: &mut Grid, cell: usize, text: &str, span: Span, accents: &Accents) {
    match text.as_bytes()[span.range()] {
        [b'.'] => {}
        [b'_'] => grid.make_hole(cell),
        [ascii] if ascii.is_ascii_graphic() => grid.set(cell, &[ascii.to_ascii_lowercase().into()]),
        _ if cells::is_empty_field(text, span) => grid.make_hole(cell),
        _ => grid.set(cell, &accents.fold(&unescaped(span.of(text)))),
    }
}

/// Drops the empty fields that frame, indent or pad every row, and gives the number of columns.
fn trim_margins(text: &str, rows: &mut [&[Span]], declared: Option<usize>) -> usize {
    let usual = most_common(rows.iter().map(|row| row.len())).unwrap_or(0);
    let regular: Vec<&[Span]> = rows.iter().copied().filter(|row| row.len() == usual).collect();
    let (left, right) = cells::empty_margins(text, &regular);
    let columns = declared.unwrap_or(usual.saturating_sub(left + right).max(1));
    let left = left.min(usual.saturating_sub(columns));
    let right = right.min(usual.saturating_sub(left + columns));
    for row in rows {
        let surplus = row.len().saturating_sub(left + columns);
        *row = cells::without_margins(text, row, (left, right.max(surplus)));
    }
    columns
}

fn wrong_size(size: Size, rows: usize, columns: usize) -> Option<Diagnostic> {
    let code = match (size.rows == rows, size.columns == columns) {
        (true, true) => return None,
        (true, false) => Code::RowLength,
        (false, _) => Code::RowCount,
    };
    let (height, width) = (prose::count(rows, "row"), prose::count(columns, "cell"));
    let message = format!("this size does not match the grid, which has {height} of {width}");
    let fix = Fix { preferred: false, ..Fix::respell(size.span, &format!("{rows}x{columns}")) };
    Some(Diagnostic::new(code, size.span, message).with_fixes([fix]))
}

/// One diagnostic for a grid in which most rows differ in length.
fn ragged(raw: &[RawRow], rows: &[&[Span]], columns: usize) -> Option<Diagnostic> {
    let misfits = raw.iter().zip(rows).filter(|(_, row)| row.len() != columns);
    let length = |row: &[Span]| format!("this row has {}", prose::count(row.len(), "cell"));
    let related = Vec::from_iter(misfits.map(|(raw, row)| (raw.span, length(row))));
    let (count, all) = (related.len(), rows.len());
    let message = format!("{count} of these {all} rows differ in length from the rest; {HOLES}");
    let problem = Diagnostic::new(Code::RowLength, related.first()?.0, message);
    Some(Diagnostic { related, ..problem })
}

fn row_length(text: &str, span: Span, row: &[Span], columns: usize) -> Diagnostic {
    let cells = prose::count(row.len(), "cell");
    let message = format!("this row has {cells}, but the other rows have {columns}");
    let mut diagnostic = Diagnostic::new(Code::RowLength, span, message);
    if row.len() == columns + 1 {
        let is_blank = |cell: Span| Some(cell.of(text) == ".");
        diagnostic.fixes = cells::overtyping_fixes(text, row, is_blank);
    }
    diagnostic
}
