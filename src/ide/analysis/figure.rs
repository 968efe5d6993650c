//! A finished puzzle, as it is printed and as it is played.

use base::Phrase;
use render::Scene;
use serde::Serialize;
use sudoku::Digit;
use sudoku::logic::Band;
use wordgrid::Path;

use crate::language::Language;

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub title: Option<String>,
    pub author: Option<String>,
    pub language: Language,
    /// The code of the human language that the puzzle says it is in.
    pub locale: Option<&'static str>,
    pub difficulty: Option<Band>,
    /// Sentences for the solver.
    pub rules: Vec<Phrase>,
    /// The author's own words, which take the place of the rules.
    pub instructions: Option<String>,
    /// The sentences that instructions do not replace, since nothing else shows their rules.
    pub unmarked_rules: Vec<Phrase>,
    /// Those that have no clue.
    pub words: Vec<String>,
    pub clues: Vec<Clue>,
    pub message: Option<Message>,
    pub puzzle: Scene,
    /// The puzzle with its answer, in colour.
    pub solved: Option<Scene>,
    /// The answer alone, in black and white, for the back of a book. It may take several grids.
    pub keys: Vec<Scene>,
}

/// What the leftover letters of a word grid spell.
#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    /// The number of blanks for each word.
    pub word_lengths: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Clue {
    pub text: String,
    pub answer: String,
}

/// What a player's moves are judged by. Cells are indices in reading order.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Game {
    Sudoku {
        /// The name of each digit, from 1.
        symbols: Vec<String>,
        givens: Vec<Digit>,
        solution: Option<Vec<Digit>>,
        holes: Vec<usize>,
        /// The cells of each box or jigsaw region.
        regions: Vec<Vec<usize>>,
        marks: Vec<SpokenMark>,
    },
    Words {
        movement: &'static str,
        wraps: bool,
        /// What each cell shows. A hole has nothing.
        labels: Vec<String>,
        /// What each cell spells.
        letters: Vec<String>,
        /// Whether the player may see the words that have no clue.
        is_listed: bool,
        words: Vec<HiddenWord>,
    },
}

/// A constraint or a drawing as text, for a player who cannot see it.
#[derive(Serialize)]
pub struct SpokenMark {
    pub text: String,
    pub cells: Vec<usize>,
}

#[derive(Serialize)]
pub struct HiddenWord {
    pub text: String,
    pub clue: Option<String>,
    /// As many as the times that it has to be found.
    pub paths: Vec<Path>,
}
