//! A drawing as plain shapes, each of which knows what it stands for. A cell is one unit wide.

use base::Pos;
use sudoku::{Colour, Digit};

/// Room for the outer half of the grid's frame.
pub(super) const NARROW_MARGIN: f64 = 0.08;

pub type Point = (f64, f64);

pub(super) fn centre(pos: Pos) -> Point {
    let [row, column] = pos.numbers();
    (column as f64 - 0.5, row as f64 - 0.5)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub rows: usize,
    pub columns: usize,
    pub margin: f64,
    /// How many pencil marks a cell has room for.
    pub marks_per_cell: usize,
    /// Later elements lie on top of earlier ones.
    pub elements: Vec<Element>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub subject: Subject,
    pub shape: Shape,
    pub style: Style,
}

/// What a shape stands for. Cells are indices in reading order.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Grid,
    Cell(usize),
    /// A pencil mark, or the ring or the stroke that a step puts on it.
    Candidate(usize, Digit),
    /// The index of a constraint, and the cells that this mark of it is on. A mark on an edge has
    /// the two cells that meet there, and a mark on a corner has the four.
    Constraint {
        index: usize,
        cells: Vec<usize>,
    },
    /// A part of the answer other than a digit, such as a loop.
    Found,
    /// The index of a drawing that carries no rule.
    Drawing(usize),
    /// The cells of a word.
    Word(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Several runs of points, which do not darken each other where they cross.
    Path(Vec<Vec<Point>>),
    Circle {
        centre: Point,
        radius: f64,
    },
    Rectangle {
        centre: Point,
        size: (f64, f64),
    },
    /// A rectangle whose shorter sides are half circles.
    Pill {
        centre: Point,
        size: (f64, f64),
    },
    Text {
        centre: Point,
        size: f64,
        is_bold: bool,
        text: String,
    },
    /// An invisible square for a pointer to hit.
    Target(Point),
}

/// A colour by its role, so that a page can choose another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    Error,
    Solved,
    Candidate,
    /// A candidate that a search has neither proven nor ruled out.
    Undecided,
    Paper,
    Fixed(Colour),
}

impl Ink {
    pub fn on_paper(self) -> Colour {
        match self {
            Ink::Plain => Colour::BLACK,
            Ink::Error => Colour::rgb(0xC01C28),
            Ink::Solved => Colour::rgb(0x1A5FB4),
            Ink::Candidate => Colour::rgb(0x555555),
            Ink::Undecided => Colour::rgb(0xB5835A),
            Ink::Paper => Colour::WHITE,
            Ink::Fixed(colour) => colour,
        }
    }
}

impl From<Colour> for Ink {
    /// Black and white stand for ink and paper, which a dark theme swaps.
    fn from(colour: Colour) -> Ink {
        match colour {
            Colour::BLACK => Ink::Plain,
            Colour::WHITE => Ink::Paper,
            _ => Ink::Fixed(colour),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fill {
    #[default]
    None,
    Paper,
    /// The ink, with this opacity.
    Ink(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub ink: Ink,
    pub fill: Fill,
    /// The width of the outline.
    pub stroke: Option<f64>,
    /// The length of each dash, and of each gap.
    pub dashes: Option<(f64, f64)>,
    /// Shapes that follow each other with one ink and one opacity fade as one, and do not darken
    /// each other.
    pub opacity: Option<f64>,
    /// The shape is turned about its centre by so many degrees, clockwise.
    pub angle: f64,
}

impl Style {
    pub(super) fn stroke(width: f64) -> Style {
        Style { stroke: Some(width), ..Style::default() }
    }

    pub(super) fn filled(fill: Fill) -> Style {
        Style { fill, ..Style::default() }
    }

    pub(super) fn solid(ink: Ink) -> Style {
        Style::filled(Fill::Ink(1.0)).ink(ink)
    }

    pub(super) fn ink(self, ink: Ink) -> Style {
        Style { ink, ..self }
    }

    pub(super) fn faded(self, opacity: f64) -> Style {
        Style { opacity: Some(opacity), ..self }
    }
}

impl Shape {
    pub(super) fn square(pos: Pos, side: f64) -> Shape {
        Shape::Rectangle { centre: centre(pos), size: (side, side) }
    }

    pub(super) fn text(centre: Point, size: f64, text: impl Into<String>) -> Shape {
        Shape::Text { centre, size, is_bold: false, text: text.into() }
    }
}

impl Scene {
    pub(super) fn new(rows: usize, columns: usize, margin: f64) -> Scene {
        Scene { rows, columns, margin, marks_per_cell: columns, elements: Vec::new() }
    }

    /// The width and the height, in cells.
    pub fn size(&self) -> (f64, f64) {
        (self.columns as f64 + 2.0 * self.margin, self.rows as f64 + 2.0 * self.margin)
    }

    /// Without colour, and with type that fills more of each cell, so that the grid can be smaller.
    /// Givens are still told from other digits by their weight.
    pub(super) fn into_key(mut self) -> Scene {
        for element in &mut self.elements {
            let is_pale = element.subject == Subject::Found && element.style.opacity.is_some();
            element.style.ink = if is_pale { Colour::rgb(0x808080).into() } else { Ink::Plain };
            if let Shape::Text { size, .. } = &mut element.shape {
                *size *= 1.15;
            }
        }
        self
    }

    pub(super) fn add(&mut self, subject: Subject, shape: Shape, style: Style) {
        self.elements.push(Element { subject, shape, style });
    }

    /// Draws the edges between cells of different groups. A cell without a group is outside.
    pub(super) fn add_borders(&mut self, width: f64, group: impl Fn(Pos) -> Option<usize>) {
        let (rows, columns) = (self.rows, self.columns);
        let group_at = |row: usize, column: usize| {
            if row < rows && column < columns { group(Pos { row, column }) } else { None }
        };
        let mut edges = Vec::new();
        for row in 0..=rows {
            for column in 0..=columns {
                let (x, y, here) = (column as f64, row as f64, group_at(row, column));
                if here != group_at(row.wrapping_sub(1), column) {
                    edges.push(vec![(x, y), (x + 1.0, y)]);
                }
                if here != group_at(row, column.wrapping_sub(1)) {
                    edges.push(vec![(x, y), (x, y + 1.0)]);
                }
            }
        }
        self.add(Subject::Grid, Shape::Path(edges), Style::stroke(width));
    }

    /// The mark is a box as well as a tint, so that it does not depend on colour.
    pub(super) fn mark_error(&mut self, cell: usize, pos: Pos) {
        let style = Style { fill: Fill::Ink(0.12), ..Style::stroke(0.05) }.ink(Ink::Error);
        self.add(Subject::Cell(cell), Shape::square(pos, 0.84), style);
    }

    pub(super) fn add_targets(&mut self) {
        for cell in 0..self.rows * self.columns {
            self.add(
                Subject::Cell(cell),
                Shape::Target(centre(Pos::at(cell, self.columns))),
                Style::default(),
            );
        }
    }
}
