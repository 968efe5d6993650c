//! From cells with spans to digits, and what is wrong with a grid's shape.

use super::parsed::{CellSpan, CellSpans, Layout, ParsedPuzzle};
use super::raw_grid::{RawGrid, Row};
use super::resolve::ResolvedRules;
use super::settings::Settings;
use super::{solution, symbols};
use crate::base::prose;
use crate::sudoku::{Digit, Puzzle, Symbols, validate};
use crate::syntax::{Code, Diagnostic, Fix, OrReport, Source, Span, cells};

const PENCIL_MARKS: &str = "this looks like a grid of pencil marks, which is not supported";
/// For up to so many rows too few or too many, the place of the mistake is sought.
const MAX_ROWS_OFF: usize = 2;

/// A row of the puzzle. If it could not be read, its cells have no place.
type Cells = Vec<(Digit, Option<CellSpan>)>;

pub(super) fn interpret(
    source: &Source,
    raw_grid: RawGrid,
    settings: &Settings,
    resolved: ResolvedRules,
    problems: &mut Vec<Diagnostic>,
) -> ParsedPuzzle {
    let (text, size, span) = (source.text, raw_grid.size, raw_grid.span());
    let ResolvedRules { rules, sources, mut is_sound } = resolved;
    let mut puzzle = Puzzle { rules, givens: Vec::new() };
    let (symbols, places);
    if raw_grid.standard.is_some() {
        puzzle.givens = span.of(text).bytes().map(|byte| byte.saturating_sub(b'0')).collect();
        (symbols, places) = (Symbols::usual(size), CellSpans::Bytes);
    } else {
        let declared = settings.symbols(size);
        is_sound &= declared.is_ok() && raw_grid.is_whole();
        let declared = declared.or_report(problems).flatten();
        symbols = declared.unwrap_or_else(|| symbols::inferred(source, &raw_grid, problems));
        let (mut rows, bad_cells) = read_rows(text, &raw_grid, &symbols, problems);
        is_sound &= bad_cells.is_empty();
        match common_cause(text, &bad_cells, size) {
            Some(cause) => problems.push(cause),
            None => {
                problems.extend(bad_cells.into_iter().map(|cell| bad_symbol(text, cell, &symbols)))
            }
        }
        if !raw_grid.has_height() {
            problems.push(fit_height(&raw_grid, &mut rows, &mut puzzle));
        }
        let listed;
        (puzzle.givens, listed) = rows.into_iter().flatten().unzip();
        places = CellSpans::Listed(listed);
    }
    let solution = settings.solution.filter(|_| is_sound);
    ParsedPuzzle {
        solution: solution.and_then(|it| solution::read(text, it, &symbols).or_report(problems)),
        puzzle,
        symbols,
        layout: raw_grid.layout,
        span,
        anchor: raw_grid.anchor(),
        label: raw_grid.label,
        is_sound,
        symmetry: settings.symmetry,
        sources,
        places,
    }
}

/// Gives the rows, and the cells that hold no symbol.
fn read_rows(
    text: &str,
    raw_grid: &RawGrid,
    symbols: &Symbols,
    problems: &mut Vec<Diagnostic>,
) -> (Vec<Cells>, Vec<Span>) {
    let (mut rows, mut bad_cells) = (Vec::new(), Vec::new());
    for row in &raw_grid.rows {
        if !row.fits(raw_grid.width()) {
            problems.push(row_length(text, row, raw_grid, symbols));
            rows.push(vec![(0, None); raw_grid.width()]);
            continue;
        }
        let read = |&place: &CellSpan| {
            let digit = symbols.read(place.span.of(text));
            if digit.is_none() {
                bad_cells.push(place.span);
            }
            (digit.unwrap_or(0), Some(place))
        };
        rows.push(row.cells.iter().map(read).collect());
    }
    (rows, bad_cells)
}

/// Adds or drops rows where that gives the fewest duplicates, so that a lost row does not set the
/// rows below it against the wrong boxes.
fn fit_height(raw_grid: &RawGrid, rows: &mut Vec<Cells>, puzzle: &mut Puzzle) -> Diagnostic {
    let (size, height) = (raw_grid.size, rows.len());
    let (missing, extra) = (size.saturating_sub(height), height.saturating_sub(size));
    let fitted = |at: usize| -> Vec<Cells> {
        let gap = std::iter::repeat_n(vec![(0, None); size], missing);
        rows[..at].iter().cloned().chain(gap).chain(rows[at + extra..].iter().cloned()).collect()
    };
    let last = height.min(size);
    let first = if missing + extra <= MAX_ROWS_OFF { 0 } else { last };
    let clashes = |&at: &usize| {
        puzzle.givens = fitted(at).into_iter().flatten().map(|(digit, _)| digit).collect();
        validate::repeated_cells(puzzle).len()
    };
    let at = (first..=last).rev().min_by_key(clashes).unwrap_or(last);
    *rows = fitted(at);
    let found = prose::count(height, "row");
    let advice = if extra > MAX_ROWS_OFF { "; put a blank line between puzzles" } else { "" };
    let message = format!("this grid has {found}, but needs {size} rows{advice}");
    Diagnostic::new(Code::RowCount, raw_grid.rows[at.min(height - 1)].span, message)
}

fn row_length(text: &str, row: &Row, raw_grid: &RawGrid, symbols: &Symbols) -> Diagnostic {
    let (size, found, needed) = (raw_grid.size, row.cells.len(), raw_grid.width());
    let bound = if found == Row::MAX_CELLS { "at least " } else { "" };
    let cells = format!("{bound}{}", prose::count(found, "cell"));
    let mut message = match raw_grid.layout {
        Layout::Frame if row.is_misaligned => "this row does not line up with the frame".to_owned(),
        _ if row.is_misaligned => "this row has more than one cell between two of its separators".to_owned(),
        _ if found == 9 * 81 => PENCIL_MARKS.to_owned(),
        Layout::Line | Layout::FlatArray => {
            format!("this puzzle has {cells}, but a {size} by {size} grid needs {needed}")
        }
        _ => format!("this row has {cells}, but needs {size}"),
    };
    let typed = || raw_grid.rows.iter().map(|row| row.span.of(text));
    let is_number = |row: &str| row.bytes().all(|it| it.is_ascii_digit()) && !row.starts_with('0');
    if found < needed && typed().all(is_number) && typed().any(|row| row.contains('0')) {
        message += "; a spreadsheet may have dropped its leading zeros";
    }
    let mut diagnostic = Diagnostic::new(Code::RowLength, row.span, message);
    if found == needed + 1 {
        let spans: Vec<Span> = row.cells.iter().map(|cell| cell.span).collect();
        let is_blank = |cell: Span| Some(symbols.read(cell.of(text))? == 0);
        diagnostic.fixes = cells::overtyping_fixes(text, &spans, is_blank);
    }
    diagnostic
}

fn is_letter_o(cell: &str) -> bool {
    matches!(cell, "O" | "o")
}

/// One error in place of many, where more cells than a row has are wrong in the same way.
fn common_cause(text: &str, bad_cells: &[Span], size: usize) -> Option<Diagnostic> {
    let are_many = |is_counted: fn(&str) -> bool| {
        bad_cells.iter().filter(|cell| is_counted(cell.of(text))).count() > size
    };
    if are_many(|cell| cell.len() > 1 && cell.bytes().all(|it| it.is_ascii_digit())) {
        return Some(Diagnostic::new(Code::Syntax, bad_cells[0], PENCIL_MARKS));
    }
    let message = "these are not the usual symbols; list them from lowest to highest after `symbols:`";
    are_many(|cell| !is_letter_o(cell) && cell.chars().all(char::is_alphabetic))
        .then(|| Diagnostic::new(Code::BadSymbol, bad_cells[0], message))
}

fn bad_symbol(text: &str, cell: Span, symbols: &Symbols) -> Diagnostic {
    let typed = prose::excerpt(cell.of(text));
    if is_letter_o(&typed) && symbols.read("0").is_some() {
        let message = format!("`{typed}` is the letter O, not a zero");
        return Diagnostic::new(Code::BadSymbol, cell, message)
            .with_fixes([Fix::respell(cell, "0")]);
    }
    let (lowest, highest) = (symbols.name(1), symbols.name(symbols.size() as Digit));
    let message = format!(
        "`{typed}` cannot be used in this grid; \
         use {lowest} to {highest}, or `.` for an empty cell"
    );
    Diagnostic::new(Code::BadSymbol, cell, message)
}
