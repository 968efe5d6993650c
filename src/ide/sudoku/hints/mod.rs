//! Help for someone who is solving a puzzle.

pub(super) mod list;
mod rows;
pub(super) mod stages;

use sudoku::logic::{Board, Uniqueness};

pub(super) use self::rows::of_rows;
use super::Sudoku;
use super::judgement::Judgement;

/// A menu does not wait for the verdict, so an undecided puzzle gets the benefit of the doubt.
pub(super) fn has_steps(sudoku: Sudoku) -> bool {
    sudoku.puzzle().givens.contains(&sudoku::EMPTY)
        && !matches!(sudoku.judgement().as_deref(), None | Some(Judgement::Unsolvable(_)))
}

pub(super) fn board(sudoku: Sudoku<'_>) -> Board<'_> {
    Board::new(
        sudoku.puzzle(),
        sudoku.symbols(),
        Uniqueness::proven_if(sudoku.solution().is_some()),
    )
}
