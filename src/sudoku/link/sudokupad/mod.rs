//! SudokuPad's own formats. They have a board, givens and regions, and nearly all else is a drawing.
//!
//! Places are `[row, column]` from the top left corner, and thicknesses are in pixels.

mod compact;
mod drawings;
mod export;
mod import;
mod paths;
mod recognise;
mod shorthand;
#[cfg(test)]
mod tests;

pub(super) use self::compact::puzzle as compact;
pub(super) use self::export::{puzzle as export, symbols};
pub(super) use self::import::puzzle as import;
pub(super) use self::shorthand::parse;

const PIXELS_PER_CELL: f64 = 64.0;
/// The app adds this to the size of every font.
const EXTRA_FONT_SIZE: f64 = 4.0;
/// The size of a font in pixels, for a text of ours whose size is 1.
const PIXELS_PER_TEXT: f64 = 0.8 * PIXELS_PER_CELL;
