//! From the drawings that carry no rule to shapes.

use sudoku::{Drawing, DrawingKind, Spot};

use super::painter::{Layer, Painter, middle, text_width};
use super::scene::{Ink, Point, Shape, Style, Subject};

/// The sites draw a text at about this share of its stated size.
const TEXT_SCALE: f64 = 0.8;

impl Painter<'_> {
    pub(super) fn drawings(&mut self, drawings: &[Drawing]) {
        for (index, drawing) in drawings.iter().enumerate() {
            self.subject = Subject::Drawing(index);
            self.drawing(drawing);
        }
    }

    fn drawing(&mut self, drawing: &Drawing) {
        let &Drawing { kind, ref text, width, height, angle, .. } = drawing;
        let point = |spot: Spot| (spot.column - 0.5, spot.row - 0.5);
        let points: Vec<Point> = drawing.spots.iter().copied().map(point).collect();
        let (centre, cells, ink) =
            (middle(&points), drawing.cells(self.rules.geometry), Ink::from(drawing.colour));
        match kind {
            DrawingKind::Line | DrawingKind::Arrow | DrawingKind::Polygon => {
                points.iter().for_each(|&point| self.make_room(point, width / 2.0));
                let run = |spots: Vec<Spot>| spots.into_iter().map(point).collect();
                let path = Shape::Path(drawing.strokes().into_iter().map(run).collect());
                let dashes = (drawing.dash > 0.0).then_some((drawing.dash, drawing.dash));
                let stroke = Style { dashes, ..Style::stroke(width).ink(ink) };
                match kind {
                    DrawingKind::Line if dashes.is_none() => self.add_to_line(width, path, stroke),
                    DrawingKind::Polygon => {
                        self.add(Layer::Dot, path.clone(), Style::solid(drawing.fill.into()));
                        self.add(Layer::Dot, path, stroke);
                    }
                    _ => self.add(Layer::Line(u8::MAX), path, stroke),
                }
            }
            DrawingKind::Shade => self.shade(&cells, ink),
            DrawingKind::Cage => {
                self.cage(&cells, false, ink);
                if !text.is_empty() && drawing.text_colour.0[3] > 0 {
                    self.cage_label(&cells, text, drawing.text_colour.into());
                }
            }
            DrawingKind::Marks => {
                let size = (0.86 / text_width(text, 1.0)).min(0.26);
                for point in points {
                    self.write(Layer::Label, point, size, text, Ink::Candidate);
                }
            }
            DrawingKind::Text => self.text(centre, width * TEXT_SCALE, drawing, ink),
            DrawingKind::Circle | DrawingKind::Rectangle => {
                let size = (width, height);
                let shape = if kind == DrawingKind::Circle {
                    Shape::Pill { centre, size }
                } else {
                    Shape::Rectangle { centre, size }
                };
                self.make_room(centre, width.max(height) * 0.6);
                for style in [Style::solid(drawing.fill.into()), Style::stroke(0.025).ink(ink)] {
                    self.add(Layer::Dot, shape.clone(), Style { angle, ..style });
                }
                let fitting = (0.9 * width / text_width(text, 1.0)).min(0.65 * height);
                self.text(centre, fitting, drawing, drawing.text_colour.into());
            }
        }
    }

    fn text(&mut self, centre: Point, size: f64, drawing: &Drawing, ink: Ink) {
        if !drawing.text.is_empty() {
            let radius =
                (text_width(&drawing.text, size) / 2.0).clamp(size * 0.6, 1.5_f64.max(size));
            self.make_room(centre, radius);
            let style = Style { angle: drawing.angle, ..Style::solid(ink) };
            self.add(Layer::Label, Shape::text(centre, size, &drawing.text), style);
        }
    }
}
