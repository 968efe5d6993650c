//! Switching a puzzle between plain text and text with pencil marks.

use sudoku::logic::Step;
use sudoku::{Digits, Puzzle, marked};

use super::{Sudoku, SudokuAnalysis, reshape};
use crate::analysis::Attempt;

fn unmarked_cells(puzzle: &Puzzle) -> impl Iterator<Item = usize> {
    let is_unmarked = |&cell: &usize| !puzzle.is_given(cell) && puzzle.marks_of(cell).is_none();
    (0..puzzle.givens.len()).filter(is_unmarked)
}

pub(super) fn can_add(sudoku: Sudoku) -> bool {
    sudoku.parsed.is_legal()
        && sudoku.puzzle().geometry().is_latin_square()
        && marked::suits(sudoku.symbols())
        && unmarked_cells(sudoku.puzzle()).next().is_some()
}

/// The marks that are there already stay as they are.
pub(super) fn add(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let puzzle = analysis.puzzle(index).puzzle();
    reshape::draw_as(analysis, index, &puzzle.marking(unmarked_cells(puzzle)))
}

pub(super) fn can_remove(sudoku: Sudoku) -> bool {
    sudoku.parsed.is_sound && sudoku.puzzle().is_marked()
}

pub(super) fn remove(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    reshape::draw_as(analysis, index, &analysis.puzzle(index).puzzle().without_marks())
}

/// A marked puzzle once this step has been taken, and no other.
pub(super) fn after_step(puzzle: &Puzzle, step: &Step) -> Puzzle {
    let left = |&(cell, _): &(usize, _)| {
        let gone: Digits = step.eliminate.iter().filter(|it| it.0 == cell).map(|it| it.1).collect();
        (cell, puzzle.marks_of(cell).unwrap_or_else(|| puzzle.candidates(cell)) - gone)
    };
    puzzle.with_marks(step.eliminate.iter().map(left)).placing(&step.place)
}

#[cfg(test)]
mod tests;
