//! One drawing of each kind of puzzle, for the preview and for paper.
//!
//! A drawing has no style sheet and no script. Its ink is `currentColor`, and the classes `paper`,
//! `error`, `solved` and `marks` let a page choose other colours.

mod constraints;
pub(crate) mod sheet;
pub(crate) mod sudoku;
mod svg;
pub(crate) mod wordgrid;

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
pub(crate) fn notice(text: &str) -> String {
    let mut svg = svg::Svg::new(1, 9, 0.0);
    svg.text((4.5, 0.5), 0.4, "", text);
    svg.finish()
}
