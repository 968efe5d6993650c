//! What is on a page, and where. Nothing is transparent, since printers ask for that.

use std::fmt;
use std::sync::Arc;

use tiny_skia::Path;

use crate::text::{BASELINE_DROP, Line, Lines, Paragraph};

pub type Point = (f32, f32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const BLACK: Rgb = Rgb([0; 3]);
    pub const WHITE: Rgb = Rgb([u8::MAX; 3]);

    /// How it looks on white paper at this opacity.
    pub fn faded(self, opacity: f32) -> Rgb {
        Rgb(self.0.map(|it| (255.0 - opacity * (255.0 - f32::from(it))).round() as u8))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub struct Page {
    pub size: Size,
    /// In reading order, each with its top left corner.
    pub items: Vec<(Point, Item)>,
}

pub enum Item {
    Text(Paragraph),
    Drawing(Drawing),
}

#[derive(Clone)]
pub struct Drawing {
    pub size: Size,
    /// What it shows, for those who cannot see it. An ornament has none.
    pub description: Option<String>,
    /// Later ones lie on top of earlier ones.
    pub marks: Vec<Mark>,
}

#[derive(Clone)]
pub enum Mark {
    Shape(Shape),
    Label(Label),
}

#[derive(Clone)]
pub struct Shape {
    pub path: Path,
    pub fill: Option<Rgb>,
    pub stroke: Option<Stroke>,
}

/// Its ends and corners are round.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: Rgb,
    pub width: f32,
    /// The length of each dash, and of each gap.
    pub dashes: Option<(f32, f32)>,
}

/// One line of text in a drawing.
#[derive(Clone)]
pub struct Label {
    pub text: Arc<Lines>,
    pub centre: Point,
    pub size: f32,
    pub colour: Rgb,
    /// It is turned about its centre by so many degrees, clockwise.
    pub angle: f32,
}

/// A line of glyphs at its place on the page.
#[derive(Clone, Copy)]
pub(crate) struct PlacedLine<'a> {
    pub(crate) text: &'a str,
    pub(crate) line: &'a Line,
    /// The start of the baseline.
    pub(crate) start: Point,
    pub(crate) size: f32,
    pub(crate) colour: Rgb,
    /// The angle, and the point that it turns about.
    pub(crate) turn: Option<(f32, Point)>,
}

/// What can draw a page without knowing its structure.
pub(crate) trait Canvas<'a> {
    fn shape(&mut self, origin: Point, shape: &Shape);
    fn line(&mut self, line: PlacedLine<'a>);
}

impl Page {
    pub(crate) fn paint<'a>(&'a self, canvas: &mut impl Canvas<'a>) {
        for &(origin @ (left, top), ref item) in &self.items {
            match item {
                Item::Text(paragraph) => {
                    let (text, style) = (paragraph.lines.text.as_str(), paragraph.style);
                    for (line, (x, y)) in paragraph.baselines() {
                        let (start, size, colour) = ((left + x, top + y), style.size, style.colour);
                        canvas.line(PlacedLine { text, line, start, size, colour, turn: None });
                    }
                }
                Item::Drawing(drawing) => {
                    for mark in &drawing.marks {
                        match mark {
                            Mark::Shape(shape) => canvas.shape(origin, shape),
                            Mark::Label(label) => {
                                label.placed(origin).into_iter().for_each(|it| canvas.line(it))
                            }
                        }
                    }
                }
            }
        }
    }
}

impl Label {
    pub(crate) fn placed(&self, (left, top): Point) -> Option<PlacedLine<'_>> {
        let Label { centre: (x, y), size, colour, angle, .. } = *self;
        let (line, centre) = (self.text.lines.first()?, (left + x, top + y));
        let start = (centre.0 - line.width * size / 2.0, centre.1 + BASELINE_DROP * size);
        let turn = (angle != 0.0).then_some((angle, centre));
        Some(PlacedLine { text: &self.text.text, line, start, size, colour, turn })
    }
}
