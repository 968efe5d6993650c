//! Puzzles with pencil marks, as forums and solving programs write them.
//!
//! This reader is asked first, so it takes only text that cannot be a plain puzzle.

mod edits;
mod entry;
mod grid;
mod line;

mod words;

use syntax::{Code, Diagnostic, Line, Parsed, Span};

pub(super) use self::entry::Entry;
use super::classify::{ClassifiedLine, LineKind};
use super::parsed::{CellSpan, Notation};
use super::raw_grid::{RawGrid, ScanResult};
use crate::{Puzzle, Symbols, marked};

/// The marked puzzles that start with the first entry, if any do.
pub(super) fn read(
    text: &str,
    entries: &[ClassifiedLine],
    declared: Option<usize>,
) -> Option<ScanResult> {
    let is_start = !matches!(entries[0].kind, LineKind::Blank | LineKind::Break | LineKind::Array);
    if !is_start || declared.is_some_and(|size| size > marked::MAX_SIZE) {
        return None;
    }
    line::read(text, entries).or_else(|| grid::read(text, entries))
}

/// Whether the line holds 81 sets, perhaps after a label.
pub(super) fn is_line_of_sets(text: &str, line: Span) -> bool {
    line::sets(text, Line::new(text, line), line::Expected::Whole).is_some()
}

/// Letters are annotations, so they cannot be symbols too.
pub(super) fn check_symbols(grid: &RawGrid, declared: Option<Symbols>) -> Parsed<()> {
    if declared.is_none_or(|symbols| marked::suits(&symbols)) {
        return Ok(());
    }
    let message = format!(
        "pencil marks must be the digits 1 to {}, so they cannot be used with other `symbols:`",
        grid.size
    );
    Err(Diagnostic::new(Code::BadSymbol, grid.anchor(), message))
}

/// The end of a message about a word that a plain grid cannot hold, if it could be marks.
pub(super) fn advice(text: &str, word: Span, symbols: &Symbols) -> Option<String> {
    let word = word.of(text);
    let could_be_marks = marked::suits(symbols)
        && word.bytes().all(|byte| byte.is_ascii_digit())
        && word.as_bytes().is_sorted()
        && matches!(Entry::read(word, Notation::Sets, symbols.size()), Ok(Entry::Marks(_)));
    could_be_marks.then(|| format!("; if `{word}` is pencil marks, write `{word}?`"))
}

/// Gives its marks to a puzzle that has its givens.
pub(super) fn add(
    text: &str,
    notation: Notation,
    places: &[Option<CellSpan>],
    puzzle: &mut Puzzle,
) -> Parsed<()> {
    let size = puzzle.geometry().highest();
    let marks = |place: &Option<CellSpan>| {
        Entry::read(place.as_ref()?.span.of(text), notation, size).ok()?.marks()
    };
    puzzle.marks = places.iter().map(marks).collect();
    if let Notation::Library { deleted } = notation {
        *puzzle = puzzle.marking(0..places.len());
        line::delete_candidates(text, deleted, puzzle)?;
    }
    Ok(())
}
