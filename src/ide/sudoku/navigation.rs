//! Hints, highlights, jumps and completion in a grid.

use super::Sudoku;
use crate::ide::{Completion, Hint};
use crate::sudoku::{Digit, Digits, Requirement, write};
use crate::syntax::{self, Span};

/// The index of the constraint whose text the cursor is in.
pub(super) fn constraint_at(sudoku: Sudoku, offset: usize) -> Option<usize> {
    let cursor = Span::point(offset);
    let mut sources = sudoku.parsed.sources.iter();
    sources.position(|mention| mention.span.is_some_and(|span| span.touches(cursor)))
}

/// The cell that a constraint names under the cursor, or else right ahead of it.
pub(super) fn definition(sudoku: Sudoku, offset: usize) -> Option<Span> {
    let names = || sudoku.parsed.sources.iter().flat_map(|mention| &mention.cells);
    let under = names().find(|(_, name)| name.range().contains(&offset));
    let &(cell, _) = under.or_else(|| names().find(|(_, name)| name.end() == offset))?;
    Some(sudoku.parsed.span_of(cell))
}

/// For each row that is begun and has a line to itself, the digits that it lacks.
pub(super) fn hints(sudoku: Sudoku) -> Vec<Hint> {
    if !sudoku.parsed.span.of(sudoku.text()).contains(['\n', '\r']) {
        return Vec::new();
    }
    let puzzle = sudoku.puzzle();
    let size = puzzle.size();
    let cells: Vec<(usize, Span)> = sudoku.parsed.cells().collect();
    let row_starts: Vec<Span> = cells.iter().step_by(size).map(|&(_, span)| span).collect();
    let mut hints = Vec::new();
    for (row, &start) in cells.chunks(size).zip(&row_starts) {
        let line = syntax::line_around(sudoku.text(), start);
        let rows_on_line = row_starts.iter().filter(|&&other| line.touches(other)).count();
        let present: Digits = row.iter().map(|&(cell, _)| puzzle.givens[cell]).collect();
        let missing: Vec<Digit> = (Digits::all(size) - present).iter().collect();
        if rows_on_line == 1 && (1..size).contains(&missing.len()) {
            let text = format!("needs {}", write::flat(&missing, sudoku.symbols()));
            hints.push(Hint { offset: line.end(), text });
        }
    }
    hints
}

/// The givens with the digit at the cursor, or the cells of the constraint there.
pub(super) fn highlights(sudoku: Sudoku, offset: usize) -> Vec<Span> {
    let puzzle = sudoku.puzzle();
    let cells = if let Some(cell) = sudoku.parsed.cell_at(offset) {
        let digit = puzzle.givens[cell];
        puzzle.given_cells().filter(|&other| puzzle.givens[other] == digit).collect()
    } else if let Some(index) = constraint_at(sudoku, offset) {
        constrained_cells(sudoku, index)
    } else {
        return Vec::new();
    };
    sudoku.parsed.cells().filter(|(cell, _)| cells.contains(cell)).map(|(_, span)| span).collect()
}

fn constrained_cells(sudoku: Sudoku, index: usize) -> Vec<usize> {
    let rules = &sudoku.puzzle().rules;
    let constraint = &rules.constraints[index];
    let mut cells: Vec<usize> = constraint.all_cells().collect();
    // A rule such as `diagonal` names no cells, but has units.
    for requirement in rules.requirements_of(index) {
        if let Requirement::Unit(unit) = requirement {
            cells.extend(&unit.cells);
        }
    }
    cells
}

/// The candidates of the empty cell at the cursor, each in place of its dot.
pub(super) fn completions(sudoku: Sudoku, offset: usize) -> Vec<Completion> {
    let puzzle = sudoku.puzzle();
    let Some(cell) = sudoku.parsed.cell_at(offset).filter(|&cell| puzzle.givens[cell] == 0) else {
        return Vec::new();
    };
    let complete = |digit| {
        Some(Completion {
            label: sudoku.symbols().name(digit),
            detail: format!("A candidate for {}", sudoku.pos(cell)),
            edit: sudoku.set_cells([(cell, digit)]).edits.pop()?,
            is_keyword: false,
        })
    };
    puzzle.candidates(cell).iter().filter_map(complete).collect()
}
