//! A marked 9 by 9 puzzle on one line.

use base::{Pos, prose};
use syntax::cells::unquoted;
use syntax::{Code, Diagnostic, Line, OrReport, Parsed, Span, is_space};

use super::entry::{Entry, digits_of};
use super::words::{self, Evidence};
use crate::read::cells::{is_cell, is_gap};
use crate::read::classify::{ClassifiedLine, LineKind};
use crate::read::parsed::{Layout, Notation};
use crate::read::raw_grid::{RawGrid, Row, ScanResult};
use crate::{Digits, Puzzle, is_blank};

const SIZE: usize = 9;
const CELLS: usize = SIZE * SIZE;
const SLOTS: usize = CELLS * SIZE;
/// A mistyped line has at most so many cells or characters too few or too many.
const SLACK: usize = 9;
/// A line of HoDoKu's library has at least this many colons.
const LIBRARY_COLONS: usize = 6;

/// How much of a puzzle a line must hold. A start will do while it is being typed on its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expected {
    Whole,
    WholeOrStart,
}

pub(super) fn read(text: &str, entries: &[ClassifiedLine]) -> Option<ScanResult> {
    let entry = &entries[0];
    let is_row = |it: &ClassifiedLine| !matches!(it.kind, LineKind::Blank | LineKind::Break);
    let is_typed_alone = entry.cursor.is_some() && !entries.get(1).is_some_and(is_row);
    let expected = if is_typed_alone { Expected::WholeOrStart } else { Expected::Whole };
    let found = library(text, entry.line.content)
        .map(Ok)
        .or_else(|| slots(text, entry))
        .or_else(|| sets(text, entry.line, expected).map(|row| Ok((row, Notation::Sets))))?;
    let mut scanned = ScanResult::of(1);
    if let Some((row, notation)) = found.or_report(&mut scanned.problems) {
        let grid = RawGrid::flat(row.with_cursor(entry.cursor), SIZE, Layout::Line);
        scanned.push(RawGrid { notation: Some(notation), ..grid });
    }
    Some(scanned)
}

/// `:technique:digits:cells:deleted candidates:eliminations:placements:`, where a `+` stands before
/// each digit that the solver has placed.
fn library(text: &str, content: Span) -> Option<(Row, Notation)> {
    let content = unquoted(text, content);
    let typed = content.of(text);
    if !typed.starts_with(':') || typed.matches(':').count() < LIBRARY_COLONS {
        return None;
    }
    let mut fields = content.split(text, |c| c == ':').skip(3);
    let (grid, deleted) = (fields.next()?, fields.next()?);
    let mut start = grid.start();
    let ends = grid.chars(text).filter(|&(_, c)| c != '+').map(|(last, _)| last.end());
    let cells = ends.map(|end| Span::new(std::mem::replace(&mut start, end), end));
    let row = Row::new(grid.cover(deleted), cells);
    (row.cells.len().abs_diff(CELLS) <= SLACK).then_some((row, Notation::Library { deleted }))
}

/// Removes the candidates that a library line lists, each as its digit, row and column.
pub(super) fn delete_candidates(text: &str, list: Span, puzzle: &mut Puzzle) -> Parsed<()> {
    for word in list.tokens(text, is_space) {
        let numbers = Vec::from_iter(digits_of(word.of(text)));
        let (&[digit @ 1..=9, row @ 1..=9, column @ 1..=9], 3) = (&numbers[..], word.len()) else {
            let message = format!(
                "`{}` is not a deleted candidate; write its digit, row and column, as in `512`",
                prose::excerpt(word.of(text))
            );
            return Err(Diagnostic::new(Code::Syntax, word, message));
        };
        let pos = Pos { row: usize::from(row - 1), column: usize::from(column - 1) };
        if let Some(marks) = &mut puzzle.marks[pos.index(SIZE)] {
            *marks -= Digits::only(digit);
        }
    }
    Ok(())
}

/// 729 characters, in one run or in groups of nine. No plain puzzle has nearly so many.
fn slots(text: &str, entry: &ClassifiedLine) -> Option<Parsed<(Row, Notation)>> {
    let span = match &entry.kind {
        LineKind::Puzzle(row) => row.span,
        _ => entry.line.content,
    };
    if span.len() + SLACK < SLOTS {
        return None;
    }
    let runs = Vec::from_iter(span.tokens(text, is_gap).take(CELLS + 1));
    let count = span.of(text).chars().filter(|&c| !is_gap(c)).count();
    let is_grouped = runs.len() == CELLS
        && runs.iter().all(|run| run.len() == SIZE && run.of(text).chars().all(is_cell))
        && span.of(text).contains(is_blank);
    let is_run = runs.len() == 1 && matches!(entry.kind, LineKind::Puzzle(_));
    if !(is_grouped || is_run && count.abs_diff(SLOTS) <= SLACK) {
        return None;
    }
    if count != SLOTS {
        let message = format!(
            "this line has {count} characters, but a line of pencil marks needs {SLOTS}, nine for each cell"
        );
        return Some(Err(Diagnostic::new(Code::RowLength, span, message)));
    }
    let slots = Row::packed(text, span).cells;
    let cells = slots.chunks(SIZE).map(|cell| cell[0].span.cover(cell[SIZE - 1].span));
    Some(Ok((Row::new(span, cells), Notation::Slots)))
}

/// 81 sets with gaps between them, or the first of them while they are being typed.
pub(super) fn sets(text: &str, line: Line, expected: Expected) -> Option<Row> {
    let (typed, may_be_start) = (line.whole.of(text), expected == Expected::WholeOrStart);
    if !may_be_start && typed.len() < 2 * (CELLS - SLACK) || !words::may_have_marks(typed) {
        return None;
    }
    // A label may stand before the cells, and a rating after them.
    let content = line.content.of(text);
    let colon = content.find(':').filter(|_| content.starts_with(char::is_alphabetic));
    let rest = Span::new(line.content.start() + colon.unwrap_or(0), line.whole.end());
    let words = words::of(text, Line::new(text, rest), CELLS)?;
    let is_entry = |word: &Span| Entry::of_any_size(word.of(text)).is_some();
    let cells = &words[words.iter().position(is_entry)?..=words.iter().rposition(is_entry)?];
    let evidence = Evidence::of(cells.iter().map(|word| word.of(text)), SIZE);
    // Otherwise the sets could be numbers beside the cells of a plain puzzle.
    let off = cells.len().abs_diff(CELLS);
    let is_whole =
        evidence.is_convincing(off == 0) && off <= SLACK && evidence.sure_sets >= 2 * off;
    let is_start = may_be_start && cells.len() < CELLS && words::start_marked_puzzle(text, cells);
    let span = Span::across(cells);
    (is_whole || is_start).then(|| Row::new(span, cells.iter().copied()))
}
