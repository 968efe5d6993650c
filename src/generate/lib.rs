//! New puzzles, each as the text of a whole section.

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

pub use self::sudoku::SudokuOrder;
pub use self::table::{Lists, Themes};
pub use self::wordgrid::{List, ListError, NewWordgrid, WordgridOrder};
