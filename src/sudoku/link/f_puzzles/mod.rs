//! The JSON of f-puzzles, which SudokuPad reads too.

mod document;
mod drawings;
mod export;
mod fog;
mod form;
mod import;
mod item;
mod metadata;
mod special;
mod table;
#[cfg(test)]
mod tests;

pub(super) use self::export::{is_faithful, json as export};
pub(super) use self::import::puzzle as import;
