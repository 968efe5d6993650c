//! A writer for each kind of file.

mod html;
mod markup;
mod pdf;
mod raster;
mod vector;

pub use self::html::HtmlWriter;
pub use self::markup::escape;
pub use self::pdf::{Bookmark, PdfWriter};
pub use self::raster::png;
pub use self::vector::svg;

/// What a file says about itself.
pub struct Details {
    pub title: String,
    pub author: Option<String>,
    /// A tag such as `pt-BR`.
    pub language: String,
}
