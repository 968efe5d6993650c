//! From a puzzle with pencil marks to text.

use base::prose;

use super::{EMPTY, Puzzle, Rules, Symbols};

/// In a larger grid, `12` could be one number or two marks.
pub(crate) const MAX_SIZE: usize = 9;
/// It follows a cell's only mark, which would otherwise be read as a placed digit.
pub(crate) const UNPLACED: char = '?';

/// Whether a grid with these symbols can be written with marks.
pub fn suits(symbols: &Symbols) -> bool {
    symbols.size() <= MAX_SIZE
        && symbols.declaration() == Symbols::usual(symbols.size()).declaration()
}

/// A cell's digit, its marks, or a dot.
pub fn word(puzzle: &Puzzle, cell: usize) -> String {
    match (puzzle.givens[cell], puzzle.marks_of(cell)) {
        (EMPTY, Some(marks)) if marks.is_open() => prose::join(marks.iter(), ""),
        (EMPTY, Some(marks)) if !marks.is_empty() => format!("{}{UNPLACED}", marks.lowest()),
        (EMPTY, _) => ".".into(),
        (given, _) => given.to_string(),
    }
}

/// The lines of a frame around `words`, each with the number of cells on it. Each column is as wide
/// as its longest word.
pub fn drawn(rules: &Rules, words: &[String]) -> Vec<(usize, String)> {
    let (columns, shape) = (rules.geometry.columns, rules.geometry.blocks());
    let longest = |column| words[column..].iter().step_by(columns).map(String::len).max();
    let widths: Vec<usize> = (0..columns).filter_map(longest).collect();
    let in_boxes = |row: &[String]| -> Vec<String> {
        let padded = Vec::from_iter(row.iter().zip(&widths).map(|(word, &n)| format!("{word:n$}")));
        padded.chunks(shape.columns).map(|cells| format!(" {} ", cells.join("  "))).collect()
    };
    let dashes = in_boxes(&words[..columns]).into_iter().map(|cells| "-".repeat(cells.len()));
    let divider = (0, format!("+{}+", prose::join(dashes, "+")));

    let mut lines = vec![divider.clone()];
    for band in words.chunks(columns * shape.rows) {
        lines.extend(
            band.chunks(columns).map(|row| (columns, format!("|{}|", in_boxes(row).join("|")))),
        );
        lines.push(divider.clone());
    }
    lines
}
