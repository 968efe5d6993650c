//! A word grid as a form to type in.

use syntax::Source;
use wordgrid::letters::Case;
use wordgrid::read::ParsedPuzzle;

use super::list;
use crate::analysis::{CellState, Form};

/// Nobody types a larger grid by hand.
const MAX_CELLS: usize = 10_000;

/// None for a list of words, even if they have one length.
pub(super) fn of(source: &Source, parsed: &ParsedPuzzle) -> Option<Form> {
    let grid = &parsed.puzzle.grid;
    let is_whole = parsed.has_grid() && parsed.is_sound() && grid.cells().len() <= MAX_CELLS;
    let state = |cell| match (grid.is_hole(cell), grid.is_empty(cell)) {
        (true, _) => CellState::Hole,
        (false, true) => CellState::Empty,
        (false, false) => CellState::Filled,
    };
    (is_whole && !list::is_list(source, parsed)).then(|| Form {
        columns: grid.columns,
        cells: grid.cells().map(|cell| (parsed.cells.span_of(cell), state(cell))).collect(),
        symbols: Vec::new(),
        blank: ".".into(),
        blank_keys: vec![".".into()],
        is_lower_case: parsed.case == Case::Lower,
    })
}
