//! New puzzles, as the text of a whole section.

mod sudoku;
mod wordgrid;

pub(crate) use self::sudoku::SudokuOrder;
pub(crate) use self::wordgrid::{ListError, WordgridOrder};
