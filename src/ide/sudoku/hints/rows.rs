//! The digits that are still to be placed in each row, shown after the row.

use base::prose;
use sudoku::{Digits, Symbols};
use syntax::Span;

use crate::analysis::Hint;
use crate::sudoku::Sudoku;

/// A row gets a hint if it has a line to itself, and is neither empty nor full.
pub(in crate::sudoku) fn of_rows(sudoku: Sudoku) -> Vec<Hint> {
    let (text, puzzle) = (sudoku.text(), sudoku.puzzle());
    let geometry = &puzzle.rules.geometry;
    let are_houses =
        geometry.is_sudoku && geometry.columns == geometry.highest() && geometry.holes.is_empty();
    if !are_houses || !sudoku.parsed.span.of(text).contains(['\n', '\r']) {
        return Vec::new();
    }
    let (columns, all) = (puzzle.geometry().columns, puzzle.geometry().digits());
    let cells: Vec<(usize, Span)> = sudoku.parsed.cells().collect();
    let rows = || cells.chunk_by(|a, b| a.0 / columns == b.0 / columns);
    let mut hinted = Vec::new();
    for row in rows().filter(|row| row.len() == columns) {
        let line = syntax::line_around(text, row[0].1);
        let present: Digits = row.iter().map(|&(cell, _)| puzzle.givens[cell]).collect();
        let missing = all - present;
        let is_alone = rows().filter(|other| line.touches(other[0].1)).count() == 1;
        if is_alone && !missing.is_empty() && missing != all {
            hinted.push((line, missing));
        }
    }
    let width = |line: Span| line.of(text).chars().count();
    let widest = hinted.iter().map(|&(line, _)| width(line)).max().unwrap_or(0);
    let hint = |&(line, missing): &(Span, Digits)| Hint {
        offset: line.end(),
        text: format!(
            "{}to place: {}",
            " ".repeat(widest - width(line)),
            in_columns(missing, sudoku.symbols())
        ),
    };
    hinted.iter().map(hint).collect()
}

/// Each digit has a column of its own, so that the eye can follow it down the grid.
fn in_columns(digits: Digits, symbols: &Symbols) -> String {
    let column = |digit| {
        let name = if digits.contains(digit) { symbols.name(digit) } else { "·".into() };
        format!("{name:>width$}", width = symbols.width())
    };
    prose::join(Digits::all(symbols.size()).iter().map(column), " ")
}
