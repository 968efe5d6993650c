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
#[derive(Clone, Debug, Default, Hash)]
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

impl Puzzle {
    /// The rules as sentences for a solver.
    pub(crate) fn rules_in_words(&self) -> Vec<String> {
        let ways = crate::base::prose::or(self.rule.directions.iter().map(Direction::word));
        let sentences = [
            (true, self.rule.walk.summary().to_owned()),
            (
                self.rule.is_straight() && self.rule.directions != Directions::ALL,
                format!("It goes {ways}."),
            ),
            (self.rule.wraps, "Opposite edges are neighbours.".into()),
            (self.spangram.is_some(), "One word joins two opposite sides.".into()),
            (self.message.is_some(), "The letters that are left spell a message.".into()),
        ];
        sentences.into_iter().filter(|it| it.0).map(|it| it.1).collect()
    }
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Word {
    pub(crate) letters: Letters,
    /// How often it is meant to be there, if the list says.
    pub(crate) count: Option<usize>,
}
