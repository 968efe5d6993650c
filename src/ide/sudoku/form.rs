//! A sudoku as a form to type in.

use sudoku::read::Layout;
use syntax::Span;

use super::Sudoku;
use crate::analysis::{CellState, Form};

const BLANK_KEYS: [&str; 6] = [".", "0", "_", "-", "*", "x"];

/// None unless each cell has a place of its own in the text, and holds one digit at most.
pub(super) fn of(sudoku: Sudoku) -> Option<Form> {
    let (parsed, puzzle, symbols) = (sudoku.parsed, sudoku.puzzle(), sudoku.symbols());
    let cell = |(cell, span): (usize, Span)| {
        let state = match puzzle.is_given(cell) {
            _ if puzzle.rules.geometry.is_hole(cell) => CellState::Hole,
            true => CellState::Filled,
            false => CellState::Empty,
        };
        (with_padding(sudoku.text(), span, symbols.width()), state)
    };
    let cells = Vec::from_iter(parsed.cells().map(cell));
    let is_cut_short = parsed.layout == Layout::Frame && cells.iter().any(|it| it.0.is_empty());
    let blank_keys = BLANK_KEYS.into_iter().filter(|key| symbols.read(key) == Some(sudoku::EMPTY));
    (cells.len() == puzzle.geometry().area() && !is_cut_short && !puzzle.is_marked()).then(|| {
        Form {
            columns: puzzle.geometry().columns,
            cells,
            symbols: symbols.names(puzzle.geometry().digits()).collect(),
            blank: parsed.blank(sudoku.text()).into(),
            blank_keys: blank_keys.map(String::from).collect(),
            is_lower_case: false,
        }
    })
}

/// A short number owns the space that lines it up with the long ones.
fn with_padding(text: &str, span: Span, width: usize) -> Span {
    let ahead = text[..span.start()].strip_suffix(' ');
    let is_padded = ahead.is_some_and(|it| it.is_empty() || it.ends_with([' ', '\n', '\r']));
    if is_padded && span.len() < width { Span::new(span.start() - 1, span.end()) } else { span }
}
