//! Word grids: reading them, searching them and composing them.

pub(crate) mod compose;
pub(crate) mod dictionary;
mod grid;
pub(crate) mod letters;
pub(crate) mod missing;
pub(crate) mod read;
mod rude;
mod rule;
pub(crate) mod search;
mod survey;
pub(crate) mod tiling;

pub(crate) use grid::Grid;
pub(crate) use letters::Letters;
pub(crate) use rule::{Direction, Directions, Rule, Walk};
pub(crate) use survey::{Leftover, Survey};

/// Cells in the order in which they spell a word.
pub(crate) type Path = Vec<usize>;

/// A puzzle without its text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) rule: Rule,
    /// No two are equal.
    pub(crate) words: Vec<Word>,
    pub(crate) forbidden: Vec<Letters>,
    pub(crate) message: Option<Letters>,
    /// An index into `words`.
    pub(crate) spangram: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) letters: Letters,
    /// How often it is meant to be there, if the list says.
    pub(crate) count: Option<usize>,
}
