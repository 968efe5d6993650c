//! Answers to what an editor or the command line asks of a [`Document`]: text and offsets in, plain
//! data out. It reads no disk and starts no thread. Its host supplies all that in an [`Env`].
//!
//! `document` hands each question to `sudoku` or `wordgrid`, which implement the traits of
//! `analysis`. Imports go only in that direction.

mod analysis;
mod cache;
mod document;
mod env;
pub mod exercise;
#[cfg(test)]
mod fixture;
mod language;
pub mod settings;
mod sudoku;
#[cfg(test)]
mod tests;
mod wordgrid;

pub use ::sudoku::link::Site;
pub use ::sudoku::logic::Band;

pub use self::analysis::{
    Assist, CellState, Clue, Completion, DrawnConstraint, DrawnSuggestion, Figure, Form, Game,
    HiddenWord, Hint, HintStage, Likeness, Markup, Message, Notation, Offer, Operation, Originals,
    OutlineItem, PaletteItem, Preview, Resemblance, Signature, SolvingPath, SpokenMark, Token,
    View,
};
pub use self::cache::Cache;
pub use self::document::{
    Answers, BuildOffer, Declaration, Diagnosis, Document, Fixes, ListName, Merger, Rendition,
    Report, ReportCache, Solved, Streak, overtyping_keys,
};
pub use self::env::Env;
pub use self::language::Language;
pub use self::settings::{Choices, DictionarySource, Settings};
pub use self::sudoku::{
    ExplainedSudoku, Found, Inquiry, Questions, SolvedSudoku, Stall, import_link,
};
pub use self::wordgrid::{DictionaryWords, Offensive, ScoredWord, SolvedWordgrid};
