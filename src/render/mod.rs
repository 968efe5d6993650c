//! One drawing of each kind of puzzle, for the preview, for a terminal and for paper.

mod drawings;
mod lines;
mod marks;
mod outline;
mod painter;
mod scene;
pub(crate) mod sheet;
mod steps;
pub(crate) mod sudoku;
mod svg;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod wordgrid;

pub(crate) use self::scene::Scene;
use self::scene::{Ink, Shape, Style, Subject};

/// A puzzle as it is printed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    /// Sentences for the solver.
    pub(crate) rules: Vec<String>,
    pub(crate) words: Vec<String>,
    pub(crate) svg: String,
    /// The drawing with its answer.
    pub(crate) key: Option<String>,
}

/// A line of text in place of a drawing.
pub(crate) fn notice(text: &str) -> Scene {
    let mut scene = Scene::new(1, 9, 0.0);
    scene.add(Subject::Grid, Shape::text((4.5, 0.5), 0.4, text), Style::solid(Ink::Plain));
    scene
}
