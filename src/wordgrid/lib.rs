//! Word grids: reading them, searching them and composing them.

pub mod alphabet;
pub mod compose;
pub mod dictionary;
mod enclosing;
mod grid;
mod holders;
pub mod letters;
pub mod message;
pub mod missing;
mod nesting;
pub mod offensive;
pub mod plan;
pub mod read;
mod rule;
pub mod rule_names;
pub mod search;
mod search_results;
mod shape;
pub mod tiling;

use base::Phrase;
pub use grid::Grid;
pub use letters::Letters;
pub use rule::{Direction, Directions, Edges, Movement, Rule};
use rustc_hash::FxHashMap;
pub use search_results::SearchResults;
pub use shape::Shape;

use self::alphabet::Language;

/// Cells in the order in which they spell a word.
pub type Path = Vec<usize>;

/// A puzzle without its text.
#[derive(Clone, Debug, Default, Hash)]
pub struct Puzzle {
    pub grid: Grid,
    pub rule: Rule,
    /// No two words have the same letters.
    pub words: Vec<Word>,
    pub forbidden: Vec<Letters>,
    pub message: Option<Letters>,
    /// An index into `words`.
    pub spangram: Option<usize>,
    /// It says which words are offensive. None in a script for which no language is known.
    pub language: Option<&'static Language>,
}

impl Puzzle {
    pub fn with_grid(&self, grid: Grid) -> Puzzle {
        Puzzle { grid, ..self.clone() }
    }

    /// The puzzle with only these of its words.
    pub fn with_words(&self, words: &[usize]) -> Puzzle {
        Puzzle {
            grid: self.grid.clone(),
            rule: self.rule,
            words: words.iter().map(|&word| self.words[word].clone()).collect(),
            forbidden: self.forbidden.clone(),
            message: self.message.clone(),
            spangram: words.iter().position(|&word| Some(word) == self.spangram),
            language: self.language,
        }
    }

    /// How many cells the words take if none of them cross.
    fn letter_count(&self) -> usize {
        let shared: usize =
            self.reverse_pairs().values().map(|&it| self.words[it].letter_count()).sum();
        self.words.iter().map(Word::letter_count).sum::<usize>() - shared
    }

    /// Pairs a word with a later one that is the same backwards, if one place serves both.
    fn reverse_pairs(&self) -> FxHashMap<usize, usize> {
        let steps = self.rule.steps();
        if self.rule.movement == Movement::Strands
            || !steps.iter().all(|it| steps.contains(it.opposite()))
        {
            return FxHashMap::default();
        }
        let (mut earlier, mut pairs) = (FxHashMap::default(), FxHashMap::default());
        for (index, word) in self.words.iter().enumerate() {
            let backwards = letters::reversed(&word.letters);
            pairs.extend(earlier.get(&(backwards, word.times())).map(|&first| (first, index)));
            earlier.insert((word.letters.clone(), word.times()), index);
        }
        pairs
    }

    /// How many cells the message takes.
    fn message_length(&self) -> Option<usize> {
        Some(letters::clusters(self.message.as_ref()?).len())
    }

    /// The rules as sentences for a solver.
    pub fn rules_in_words(&self) -> Vec<Phrase> {
        let rule = self.rule;
        let mut sentences = vec![Phrase::new(rule.movement.summary())];
        if rule.is_straight() && rule.directions != Directions::ALL {
            let ways = Phrase::or(rule.directions.iter().map(Direction::word).map(Phrase::new));
            sentences = vec![Phrase::with("Words run {0}.", [ways])];
        }
        if rule.wraps {
            sentences
                .push(Phrase::new("Words can run off one edge and continue at the opposite edge."));
        }
        if self.spangram.is_some() {
            sentences.push(Phrase::new("One word touches two opposite sides of the grid."));
        }
        if self.message.is_some() {
            sentences.push(Phrase::new("The leftover letters spell a hidden message."));
        }
        sentences
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Word {
    pub letters: Letters,
    /// How often it is meant to be there, if the list says.
    pub count: Option<usize>,
}

impl Word {
    /// How many places it needs.
    pub fn times(&self) -> usize {
        self.count.unwrap_or(1)
    }

    /// Whether it is a fault for it to be there more often than that.
    pub fn is_counted_under(&self, rule: Rule) -> bool {
        self.count.is_some() || rule.is_straight()
    }

    /// A character of it that cannot be written as a cell, since it means something else in a row.
    pub(crate) fn unwritable(&self) -> Option<char> {
        self.letters.iter().copied().find(|&c| !read::can_be_cell(c))
    }

    /// How many cells all its copies take.
    fn letter_count(&self) -> usize {
        self.cells() * self.times()
    }

    /// Whether it is a part of `other`, read either way.
    fn lies_within(&self, other: &Word) -> bool {
        let is_self = |part: &[char]| part == self.letters || part.iter().rev().eq(&self.letters);
        other.letters.windows(self.letters.len()).any(is_self)
    }

    /// How many cells it takes, without tiles.
    fn cells(&self) -> usize {
        letters::clusters(&self.letters).len()
    }
}
