//! One drawing of each kind of puzzle, as a [`Scene`] that is written as SVG or as a text board.

mod drawings;
mod lines;
mod marks;
mod outline;
mod painter;
pub mod scene;
mod steps;
pub mod sudoku;
mod svg;
#[cfg(test)]
mod tests;
mod text;
pub mod wordgrid;

pub use self::scene::Scene;
use self::scene::{Ink, Shape, Style, Subject};

/// A line of text in place of a drawing.
pub fn notice(text: &str) -> Scene {
    let mut scene = Scene::new(1, 9, 0.0);
    scene.add(Subject::Grid, Shape::text((4.5, 0.5), 0.4, text), Style::solid(Ink::Plain));
    scene
}
