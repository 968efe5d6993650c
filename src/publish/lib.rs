//! From finished puzzles to what is handed out: a book, images, a page to play on, or links.
//!
//! A [`Host`] supplies the puzzles and stores the files of the [`Export`]. In between, `copy` gives
//! each puzzle its words in the right language, and `plate` makes its drawing fit for paper.

mod block;
mod book;
mod copy;
mod design;
mod export;
mod images;
mod kind;
mod measures;
mod plate;
#[cfg(test)]
mod testing;
mod web;
mod word_list;
mod wording;

pub use self::design::{AnswersPlace, Chapter, Design, Font, Instructions, RulesPlace};
pub use self::export::{
    Entry, Export, File, Format, Host, Order, Part, Render, Warning, stops_export,
};
pub use self::images::ImageOptions;
pub use self::kind::FileKind;
pub use self::measures::{Length, PageSize, PerPage};
pub use self::wording::Labels;
