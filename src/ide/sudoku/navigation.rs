//! Highlights, jumps and completion in a grid.

use syntax::Span;

use super::Sudoku;
use crate::analysis::Completion;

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
    cells.extend(rules.demands_of(index).units.iter().flat_map(|unit| &unit.cells));
    cells
}

/// The candidates of the empty cell at the cursor, each in place of its dot.
pub(super) fn completions(sudoku: Sudoku, offset: usize) -> Vec<Completion> {
    let puzzle = sudoku.puzzle();
    let Some(cell) = sudoku.parsed.cell_at(offset).filter(|&cell| !puzzle.is_given(cell)) else {
        return Vec::new();
    };
    let complete = |digit| {
        let mut edits = sudoku.rewrite(&puzzle.with([(cell, digit)])).edits.into_iter();
        let edit = edits.find(|edit| edit.span.touches(sudoku.parsed.span_of(cell)))?;
        let detail = format!("A candidate for {}", sudoku.pos(cell));
        Some(Completion { label: sudoku.symbols().name(digit), detail, edit, is_keyword: false })
    };
    sudoku.candidates()[cell].iter().filter_map(complete).collect()
}
