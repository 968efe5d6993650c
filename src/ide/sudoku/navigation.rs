//! Hints, highlights, jumps and completion in a grid.

use super::Sudoku;
use crate::ide::{Completion, Hint};
use crate::sudoku::{Digits, write};
use crate::syntax::{self, Span};

/// The index of the constraint whose text the cursor is in.
pub(super) fn constraint_at(sudoku: Sudoku, offset: usize) -> Option<usize> {
    sudoku
        .written
        .mentions
        .iter()
        .position(|it| it.span.is_some_and(|span| span.touches(Span::point(offset))))
}

/// The cell that a constraint names at the cursor.
pub(super) fn named_cell(sudoku: Sudoku, offset: usize) -> Option<usize> {
    let named = || sudoku.written.mentions.iter().flat_map(|mention| &mention.cells);
    named()
        .find(|it| it.1.range().contains(&offset))
        .or_else(|| named().find(|it| it.1.end() == offset))
        .map(|it| it.0)
}

pub(super) fn hints(sudoku: Sudoku) -> Vec<Hint> {
    let (written, size) = (sudoku.written, sudoku.written.puzzle.size());
    let cells: Vec<(usize, Span)> = written.cells().collect();
    let line = |row: &[(usize, Span)]| syntax::line_around(sudoku.text(), row[0].1);
    let hint = |row: &[(usize, Span)]| {
        let missing =
            Digits::all(size) - row.iter().map(|it| written.puzzle.givens[it.0]).collect();
        let is_own_line =
            cells.iter().step_by(size).filter(|it| line(row).touches(it.1)).count() == 1;
        (is_own_line && (1..size).contains(&missing.len())).then(|| Hint {
            offset: line(row).end(),
            text: format!(
                "needs {}",
                write::flat(&Vec::from_iter(missing.iter()), &written.symbols)
            ),
        })
    };
    if written.layout.is_flat() {
        Vec::new()
    } else {
        cells.chunks(size).filter_map(hint).collect()
    }
}

pub(super) fn highlights(sudoku: Sudoku, offset: usize) -> Vec<Span> {
    let (written, puzzle) = (sudoku.written, &sudoku.written.puzzle);
    let cells: Vec<usize> = match (
        written.cell_at(offset),
        constraint_at(sudoku, offset).map(|it| &puzzle.rules.constraints[it]),
    ) {
        (Some(cell), _) => {
            puzzle.given_cells().filter(|&it| puzzle.givens[it] == puzzle.givens[cell]).collect()
        }
        (None, Some(constraint)) if constraint.cells.is_empty() => constraint
            .family()
            .units(constraint, &puzzle.rules)
            .into_iter()
            .flat_map(|unit| unit.cells)
            .collect(),
        (None, constraint) => constraint.map_or(Vec::new(), |it| it.cells.clone()),
    };
    written.cells().filter(|it| cells.contains(&it.0)).map(|it| it.1).collect()
}

/// The candidates of the empty cell at the cursor, each in place of its dot.
pub(super) fn completions(sudoku: Sudoku, offset: usize) -> Vec<Completion> {
    let (written, puzzle) = (sudoku.written, &sudoku.written.puzzle);
    let Some(cell) = written.cell_at(offset).filter(|&cell| puzzle.givens[cell] == 0) else {
        return Vec::new();
    };
    let complete = |digit| {
        let edit = sudoku.edits([(cell, digit)]).pop()?;
        Some(Completion {
            label: written.symbols.name(digit),
            detail: format!("A candidate for {}", puzzle.rules.pos(cell)),
            edit,
            is_keyword: false,
        })
    };
    puzzle.candidates(cell).iter().filter_map(complete).collect()
}
