//! What is wrong with a grid's rows and cells. One cause gets one diagnostic.

use std::collections::BTreeSet;

use base::prose;
use syntax::{Code, Diagnostic, Edit, Fix, Source, Span, cells};

use super::cells::{is_gap, is_spreadsheet_error};
use super::marks::{self, Entry};
use super::parsed::Layout;
use super::raw_grid::{RawGrid, Row};
use crate::{Digit, Symbols, is_blank};

const PENCIL_MARKS: &str = "this looks like a grid of pencil marks, but those are only read in grids up \
                            to 9 by 9, with each cell's digits in rising order and a space between cells";
/// A grid with more rows too many than this is probably two grids.
const MAX_EXTRA_ROWS: usize = 2;
/// So many rows of the wrong length are still separate mistakes.
const MAX_SEPARATE_ROWS: usize = 3;

/// `gap` is the index of the row at which the mistake seems to be.
pub(super) fn row_count(source: &Source, grid: &RawGrid, gap: usize) -> Diagnostic {
    let (size, height) = (grid.height(), grid.rows.len());
    if let Some(problem) = row_in_comment(source, grid).filter(|_| height < size) {
        return problem;
    }
    let found = prose::count(height, "row");
    let advice =
        if height > size + MAX_EXTRA_ROWS { "; put a blank line between puzzles" } else { "" };
    let message = format!("this grid has {found}, but needs {size} rows{advice}");
    Diagnostic::new(Code::RowCount, grid.rows[gap.min(height - 1)].span, message)
}

/// A row that starts with `#`, as a spreadsheet's errors do, is a comment.
fn row_in_comment(source: &Source, grid: &RawGrid) -> Option<Diagnostic> {
    let text = source.text;
    let own = syntax::line_around(text, grid.span());
    let above = text[..own.start()].trim_end().len().max(source.span.start());
    let below = (text.len() - text[own.end()..].trim_start().len()).min(source.span.end());
    let is_row = |comment: &Span| {
        let fields = comment.tokens(text, is_gap);
        fields.filter(|field| field.len() == 1).count() + 1 >= grid.size
    };
    let lines = syntax::lines(text, syntax::line_around(text, Span::new(above, below)));
    let comment = lines
        .filter(|line| line.content.is_empty())
        .filter_map(|line| line.comment(text))
        .find(is_row)?;
    let first = comment.tokens(text, |c| is_gap(c) && c != '!').next()?.of(text);
    let cause = if is_spreadsheet_error(first) { ", an error from a spreadsheet" } else { "" };
    let message = format!(
        "the grid is missing a row: this line is read as a comment, because it starts with `{}`{cause}",
        prose::excerpt(first)
    );
    Some(Diagnostic::new(Code::RowCount, comment, message))
}

pub(super) fn row_lengths(text: &str, grid: &RawGrid, symbols: &Symbols) -> Vec<Diagnostic> {
    let misfits = Vec::from_iter(grid.rows.iter().filter(|row| row.is_misfit(grid.width())));
    let problem = |row: &&Row| row_length(text, row, grid, symbols);
    if misfits.len() <= MAX_SEPARATE_ROWS || misfits.len() * 2 <= grid.rows.len() {
        return misfits.iter().map(problem).collect();
    }
    let mut first = problem(&misfits[0]);
    first.message += &format!("; {} more rows do not fit either", misfits.len() - 1);
    let note = |row: &&Row| (row.span, "this row does not fit".into());
    first.related = misfits[1..].iter().take(grid.size).map(note).collect();
    vec![first]
}

fn row_length(text: &str, row: &Row, grid: &RawGrid, symbols: &Symbols) -> Diagnostic {
    let (size, found, needed) = (grid.size, row.cells.len(), grid.width());
    let bound = if found == Row::MAX_CELLS { "at least " } else { "" };
    let cells = format!("{bound}{}", prose::count(found, "cell"));
    let mut message = match grid.layout {
        Layout::Frame if row.is_misaligned => "this row does not line up with the frame".to_owned(),
        _ if row.is_misaligned => {
            "this row has more than one cell between two of its separators".to_owned()
        }
        Layout::Line | Layout::FlatArray => {
            format!(
                "this puzzle has {cells}, but a {} by {size} grid needs {needed}",
                grid.height()
            )
        }
        _ => format!("this row has {cells}, but needs {size}"),
    };
    let typed = || grid.rows.iter().map(|row| row.span.of(text));
    let is_number = |row: &str| row.bytes().all(|it| it.is_ascii_digit()) && !row.starts_with('0');
    if found < needed && typed().all(is_number) && typed().any(|row| row.contains('0')) {
        message += "; a spreadsheet may have dropped its leading zeros";
    }
    let words = || row.span.tokens(text, is_gap);
    if found > needed && words().count() == needed {
        message.extend(words().find_map(|word| marks::advice(text, word, symbols)));
    }
    let mut diagnostic = Diagnostic::new(Code::RowLength, row.span, message);
    if found == needed + 1 {
        let spans: Vec<Span> = row.cells.iter().map(|cell| cell.span).collect();
        let is_blank = |cell: Span| Some(symbols.read(cell.of(text))? == 0);
        diagnostic.fixes = cells::overtyping_fixes(text, &spans, is_blank);
    }
    diagnostic
}

/// What to say of the cells that hold no symbol. Only an error means that the grid was misread.
pub(super) fn bad_cells(
    text: &str,
    grid: &RawGrid,
    bad_cells: &[Span],
    symbols: &Symbols,
) -> Vec<Diagnostic> {
    if let Some(notation) = grid.notation {
        let fault = |&cell: &Span| {
            let why = Entry::read(cell.of(text), notation, grid.size).err()?;
            let message = format!("`{}` {why}", prose::excerpt(cell.of(text)));
            Some(Diagnostic::new(Code::BadSymbol, cell, message))
        };
        let shown = if bad_cells.len() > grid.size { 1 } else { bad_cells.len() };
        return bad_cells[..shown].iter().filter_map(fault).collect();
    }
    match unusual_blank(text, grid, bad_cells).or_else(|| common_cause(text, bad_cells, grid)) {
        Some(cause) => vec![cause],
        None => bad_cells.iter().map(|&cell| bad_symbol(text, cell, symbols)).collect(),
    }
}

/// A mark that stands more often than any symbol could must be the file's empty cell.
fn unusual_blank(text: &str, grid: &RawGrid, bad_cells: &[Span]) -> Option<Diagnostic> {
    let first = *bad_cells.first()?;
    let mark = first.of(text);
    let is_blank = bad_cells.len() > grid.size
        && !mark.starts_with(|c: char| c.is_ascii_digit())
        && bad_cells.iter().all(|cell| cell.of(text) == mark);
    is_blank.then(|| {
        let mark = prose::excerpt(mark);
        let edits: Vec<_> = bad_cells.iter().map(|&cell| Edit::new(cell, ".")).collect();
        let message = format!("`{mark}` is read as an empty cell; the usual mark for one is `.`");
        let fix = Fix::new(format!("Change every {mark} to a dot"), edits).preferred();
        Diagnostic::new(Code::Ambiguous, first, message).with_fixes([fix])
    })
}

fn is_letter_o(cell: &str) -> bool {
    matches!(cell, "O" | "o")
}

/// One error in place of many, where more cells are wrong than a row has, or the grid spells a word.
fn common_cause(text: &str, bad_cells: &[Span], grid: &RawGrid) -> Option<Diagnostic> {
    let size = grid.size;
    let are_many = |is_counted: fn(&str) -> bool| {
        bad_cells.iter().filter(|cell| is_counted(cell.of(text))).count() > size
    };
    if are_many(|cell| cell.len() > 1 && cell.bytes().all(|it| it.is_ascii_digit())) {
        return Some(Diagnostic::new(Code::Syntax, bad_cells[0], PENCIL_MARKS));
    }
    let message =
        "these are not the usual symbols; list them from lowest to highest after `symbols:`";
    let is_lettered = || {
        let filled = grid.cells().map(|cell| cell.of(text)).filter(|it| !it.chars().all(is_blank));
        let letters = BTreeSet::from_iter(filled);
        letters.len() <= size && letters.iter().all(|cell| cell.chars().all(char::is_alphabetic))
    };
    (are_many(|cell| !is_letter_o(cell)) || bad_cells.len() > 1 && is_lettered())
        .then(|| Diagnostic::new(Code::BadSymbol, bad_cells[0], message))
}

fn bad_symbol(text: &str, cell: Span, symbols: &Symbols) -> Diagnostic {
    let typed = prose::excerpt(cell.of(text));
    if is_letter_o(&typed) && symbols.read("0").is_some() {
        let message = format!("`{typed}` is the letter O, not a zero");
        return Diagnostic::new(Code::BadSymbol, cell, message)
            .with_fixes([Fix::respell(cell, "0")]);
    }
    if is_spreadsheet_error(&typed) {
        let message =
            format!("`{typed}` is an error from a spreadsheet; put the cell's digit here");
        return Diagnostic::new(Code::BadSymbol, cell, message);
    }
    let choice = match symbols {
        Symbols::Numbers(scale) if scale.ends().is_none() => prose::join(scale.iter(), ", "),
        _ => format!("{} to {}", symbols.name(1), symbols.name(symbols.size() as Digit)),
    };
    let message = format!(
        "`{typed}` cannot be used in this grid; use {choice}, or `.` for an empty cell{}",
        marks::advice(text, cell, symbols).unwrap_or_default()
    );
    Diagnostic::new(Code::BadSymbol, cell, message)
}
