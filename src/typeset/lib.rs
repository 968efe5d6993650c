//! Pages of measured text and plain shapes. It knows nothing of puzzles.
//!
//! A [`Typesetter`] turns text into glyphs. A [`Page`] holds those and drawings at their final
//! places, and each writer turns the same page into another kind of file. Lengths are in points,
//! and run from the top left corner.

mod fonts;
mod page;
#[cfg(test)]
mod tests;
mod text;
mod typesetter;
mod write;

pub use tiny_skia::{Path, PathBuilder, Rect, Transform};

pub use self::fonts::{FontChoice, Letterforms};
pub use self::page::{Drawing, Item, Label, Mark, Page, Point, Rgb, Shape, Size, Stroke};
pub use self::text::{Align, Emphasis, Lines, Paragraph, Role, Style};
pub use self::typesetter::{MissingCharacter, Typesetter};
pub use self::write::{Bookmark, Details, HtmlWriter, PdfWriter, escape, png, svg};

pub const INCH: f32 = 72.0;
pub const MILLIMETRE: f32 = INCH / 25.4;
