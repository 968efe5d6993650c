//! Lines and arrows.

use sudoku::{Colour, Frame, Mark, Pattern, Pen, Spot};

use super::painter::{Layer, Painter, middle, towards};
use super::scene::{Fill, Ink, Point, Shape, Style};

/// The angle between an arrow and each half of its head, in radians.
const BARB_ANGLE: f64 = 0.6;

fn layer_of_line(width: f64) -> Layer {
    Layer::Line(2 * ((1.0 - width.min(1.0)) * 100.0) as u8)
}

impl Painter<'_> {
    /// Adds a part of a line of this width. A wide one is faded more, so that a digit is legible on it.
    pub(super) fn add_to_line(&mut self, width: f64, shape: Shape, style: Style) {
        self.add(layer_of_line(width), shape, style.faded(if width > 0.2 { 0.55 } else { 0.8 }));
    }

    pub(super) fn line(&mut self, cells: &[usize], pen: Pen) {
        let (points, width, ink) = (self.points(cells), pen.pattern.width(), pen.colour.into());
        let dashes = match pen.pattern {
            Pattern::Dotted => Some((0.0, 0.25)),
            Pattern::Dashed => Some((0.2, 0.3)),
            _ => None,
        };
        let path = || Shape::Path(vec![points.clone()]);
        self.add_to_line(width, path(), Style { dashes, ..Style::stroke(width).ink(ink) });
        match pen.pattern {
            Pattern::Hollow => {
                self.add(layer_of_line(width), path(), Style::stroke(width * 0.4).ink(Ink::Paper))
            }
            Pattern::Beaded(frame) => {
                for step in points.windows(2) {
                    let (bead, angle) = framed(frame, middle(step), 0.32);
                    self.add_to_line(width, bead, Style { angle, ..Style::solid(ink) });
                }
            }
            _ => {}
        }
    }

    pub(super) fn arrowhead(&mut self, cells: [usize; 2], pen: Pen) {
        let spots = Spot::barbs(cells.map(|cell| Spot::of(cell, self.rules.geometry)), 0.25);
        let points = spots.map(|spot| (spot.column - 0.5, spot.row - 0.5));
        let style = Style::stroke(pen.pattern.width()).ink(pen.colour.into());
        self.add_to_line(pen.pattern.width(), Shape::Path(vec![points.into()]), style);
    }

    pub(super) fn bulb(&mut self, cell: usize, pen: Pen, radius: f64) {
        let disc = Shape::Circle { centre: self.points(&[cell])[0], radius };
        self.add_to_line(pen.pattern.width(), disc, Style::solid(pen.colour.into()));
    }

    /// The arrow starts at the rim of its pill, and ends a little beyond the middle of its last cell.
    pub(super) fn arrow(&mut self, pill: &[usize], shaft: &[usize]) {
        const GREY: Ink = Ink::Fixed(Colour::rgb(0x808080));
        let mut line =
            self.points(&[&[Mark::arrow_start(pill, shaft, self.rules.geometry)], shaft].concat());
        let last = line.len() - 1;
        line[last] = towards(line[last], line[last - 1], -0.25, 0.0);
        line[0] = towards(line[0], line[1], 0.39, 0.0);
        let style = Style::stroke(0.04).ink(GREY);
        self.add(Layer::Ring, with_arrowhead(line, 0.2), style);
        match self.points(pill).as_slice() {
            &[centre] => self.add(Layer::Ring, Shape::Circle { centre, radius: 0.39 }, style),
            points => {
                let path = Shape::Path(vec![points.into()]);
                self.add(Layer::Ring, path.clone(), Style::stroke(0.82).ink(GREY));
                self.add(Layer::Ring, path, Style::stroke(0.74).ink(Ink::Paper));
            }
        }
    }

    /// A frame with paper inside it.
    pub(super) fn frame(&mut self, layer: Layer, frame: Frame, centre: Point, ink: Ink) {
        let (shape, angle) = framed(frame, centre, 0.78);
        self.add(layer, shape, Style { fill: Fill::Paper, angle, ..Style::stroke(0.035).ink(ink) });
    }
}

/// The shape of a frame, and the angle by which to turn it.
pub(super) fn framed(frame: Frame, centre: Point, diameter: f64) -> (Shape, f64) {
    let square =
        |scale: f64| Shape::Rectangle { centre, size: (diameter * scale, diameter * scale) };
    match frame {
        Frame::Circle => (Shape::Circle { centre, radius: diameter / 2.0 }, 0.0),
        Frame::Square => (square(0.88), 0.0),
        Frame::Diamond => (square(0.82), 45.0),
    }
}

pub(super) fn with_arrowhead(line: Vec<Point>, head_length: f64) -> Shape {
    let (before, tip) = (line[line.len() - 2], line[line.len() - 1]);
    let barb = |angle| towards(tip, before, head_length, angle);
    Shape::Path(vec![line, vec![barb(BARB_ANGLE), tip, barb(-BARB_ANGLE)]])
}
