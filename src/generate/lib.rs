//! New puzzles, as the text of a file.

mod batch;
pub mod options;
mod sudoku;
mod table;
mod wordgrid;

// What an order is made of.
pub use ::sudoku::Symmetry;
pub use ::sudoku::logic::{Band, Rating};
pub use ::wordgrid::Shape;
pub use ::wordgrid::alphabet::AlphabetName;
pub use ::wordgrid::letters::Case;
pub use ::wordgrid::plan::{self, Difficulty, Plan};
pub use ::wordgrid::rule_names::DirectionName;

pub use self::batch::{Batch, Fault, FirstDay, Workshop};
pub use self::sudoku::SudokuOrder;
pub use self::table::Themes;
pub use self::wordgrid::WordgridOrder;
