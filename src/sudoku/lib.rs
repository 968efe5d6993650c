//! Sudoku: reading it, judging it and solving it.

pub mod advice;
pub mod canonical;
pub mod expression;
mod findings;
pub mod fog;
pub mod generate;
pub mod link;
pub mod logic;
pub mod lower;
pub mod marked;
mod model;
pub mod read;
pub mod readings;
mod sites;
pub mod solve;
pub mod validate;
pub mod variants;
pub mod write;

pub use solver::value_sets as digit_sets;

pub use self::findings::Findings;
pub use self::model::*;

#[cfg(any(test, feature = "samples"))]
impl Puzzle {
    /// The first puzzle of a `.sudoku` text that reads without a problem.
    pub fn parse(text: &str) -> Puzzle {
        let mut chunk = read::read_all(text).swap_remove(0);
        assert_eq!(chunk.problems, []);
        chunk.puzzles.swap_remove(0).puzzle
    }
}
