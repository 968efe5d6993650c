//! Word grids: reading them, searching them and composing them.

pub(crate) mod compose;
pub(crate) mod dictionary;
mod enclosing;
mod grid;

pub(crate) mod letters;
pub(crate) mod message;
pub(crate) mod missing;
mod offensive;
pub(crate) mod read;
mod rule;
pub(crate) mod rule_names;
pub(crate) mod search;
mod search_results;
pub(crate) mod tiling;

pub(crate) use grid::Grid;
pub(crate) use letters::Letters;
pub(crate) use rule::{Direction, Directions, Movement, Rule};
pub(crate) use search_results::SearchResults;

use crate::base::prose;

/// Cells in the order in which they spell a word.
pub(crate) type Path = Vec<usize>;

/// A puzzle without its text.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) rule: Rule,
    /// No two words have the same letters.
    pub(crate) words: Vec<Word>,
    pub(crate) forbidden: Vec<Letters>,
    pub(crate) message: Option<Letters>,
    /// An index into `words`.
    pub(crate) spangram: Option<usize>,
}

impl Puzzle {
    pub(crate) fn with_grid(&self, grid: Grid) -> Puzzle {
        Puzzle { grid, ..self.clone() }
    }

    /// The rules as sentences for a solver.
    pub(crate) fn rules_in_words(&self) -> Vec<String> {
        let rule = self.rule;
        let mut sentences = vec![rule.movement.summary().to_owned()];
        if rule.is_straight() && rule.directions != Directions::ALL {
            let ways = prose::or(rule.directions.iter().map(Direction::word));
            sentences = vec![format!("Words run {ways}.")];
        }
        if rule.wraps {
            sentences.push("Words can run off one edge and continue at the opposite edge.".into());
        }
        if self.spangram.is_some() {
            sentences.push("One word touches two opposite sides of the grid.".into());
        }
        if self.message.is_some() {
            sentences.push("The leftover letters spell a hidden message.".into());
        }
        sentences
    }
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Word {
    pub(crate) letters: Letters,
    /// How often it is meant to be there, if the list says.
    pub(crate) count: Option<usize>,
}

impl Word {
    /// How many places it needs.
    pub(crate) fn times(&self) -> usize {
        self.count.unwrap_or(1)
    }

    /// A character of it that cannot be written as a cell, since it means something else in a row.
    pub(crate) fn unwritable(&self) -> Option<char> {
        self.letters.iter().copied().find(|&c| !read::can_be_cell(c))
    }

    /// How many cells it takes, without tiles.
    fn cells(&self) -> usize {
        letters::clusters(&self.letters).len()
    }
}
