//! Sudoku: reading it, judging it and solving it.

pub(crate) mod advice;
pub(crate) mod canonical;
pub(crate) mod expression;
mod f_puzzles;
pub(crate) mod generate;
pub(crate) mod link;
pub(crate) mod logic;
pub(crate) mod marked;
mod model;
pub(crate) mod propagate;
pub(crate) mod read;
pub(crate) mod solve;
pub(crate) mod validate;
pub(crate) mod variants;
pub(crate) mod write;

pub(crate) use self::model::*;

#[cfg(test)]
impl Puzzle {
    /// The first puzzle of a `.sudoku` text that reads without a problem.
    pub(crate) fn parse(text: &str) -> Puzzle {
        let mut chunk = read::read_all(text).swap_remove(0);
        assert_eq!(chunk.problems, []);
        chunk.puzzles.swap_remove(0).puzzle
    }
}
