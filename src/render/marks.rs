//! From the marks of the constraints to shapes. Each kind of line has its own form, so none needs colour.

use std::f64::consts::FRAC_PI_8;

use super::outline::outline;
use super::scene::{Element, Fill, Ink, Point, Shape, Style, Subject, centre};
use crate::base::Pos;
use crate::sudoku::{Mark, Rules};

/// The angle between an arrow and each half of its head, in radians.
const BARB_ANGLE: f64 = 0.6;
/// Cages that overlap are drawn one inside the other, down to this depth.
const DEEPEST_CAGE: u8 = 3;
const SHADE: Fill = Fill::Ink(0.17);

/// The shapes of all constraints, by where they lie in the drawing.
#[derive(Default)]
pub(super) struct Layers {
    pub(super) under_grid: Vec<Element>,
    pub(super) over_grid: Vec<Element>,
    /// They come last, so that no outline crosses one.
    pub(super) labels: Vec<Element>,
    pub(super) has_outside_clues: bool,
}

pub(super) fn layers(rules: &Rules) -> Layers {
    let mut painter = Painter {
        rules,
        layers: Layers::default(),
        cage_depths: vec![0; rules.cell_count()],
        index: 0,
    };
    for (index, constraint) in rules.constraints.iter().enumerate() {
        painter.index = index;
        (constraint.family().look)(constraint, rules).iter().for_each(|mark| painter.paint(mark));
    }
    painter.layers
}

struct Painter<'a> {
    rules: &'a Rules,
    layers: Layers,
    /// For each cell, the depth of the next cage around it.
    cage_depths: Vec<u8>,
    /// The index of the constraint that is being painted.
    index: usize,
}

impl Painter<'_> {
    fn element(&self, cells: &[usize], shape: Shape, style: Style) -> Element {
        Element {
            subject: Subject::Constraint { index: self.index, cells: cells.into() },
            shape,
            style,
        }
    }

    fn under(&mut self, cells: &[usize], shape: Shape, style: Style) {
        self.layers.under_grid.push(self.element(cells, shape, style));
    }

    fn over(&mut self, cells: &[usize], shape: Shape, style: Style) {
        self.layers.over_grid.push(self.element(cells, shape, style));
    }

    /// Puts text on a patch of paper, which hides the lines behind it.
    fn label(&mut self, cells: &[usize], centre: Point, size: f64, text: &str) {
        let width = size * (0.15 + 0.6 * text.chars().count() as f64);
        let patch = self.element(
            cells,
            Shape::Rectangle { centre, size: (width, size) },
            Style::filled(Fill::Paper),
        );
        let text = self.element(cells, Shape::text(centre, size, text), Style::solid(Ink::Plain));
        self.layers.labels.extend([patch, text]);
    }

    fn points(&self, cells: &[usize]) -> Vec<Point> {
        cells.iter().map(|&cell| centre(self.rules.pos(cell))).collect()
    }

    fn middle(&self, cells: &[usize]) -> Point {
        let (x, y) =
            self.points(cells).iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        (x / cells.len() as f64, y / cells.len() as f64)
    }

    fn paint(&mut self, mark: &Mark) {
        let rules = self.rules;
        match *mark {
            Mark::Line { ref cells, pen } => {
                let style = Style {
                    dashes: pen.is_dotted.then_some((0.0, 0.208)),
                    ..Style::stroke(pen.width)
                };
                self.under(cells, Shape::Path(vec![self.points(cells)]), style.faded(pen.opacity));
            }
            Mark::Thermometer(ref cells) => self.thermometer(cells),
            Mark::Arrow(ref cells) => self.arrow(cells),
            Mark::Diagonal { is_rising } => {
                let size = rules.size as f64;
                let (left, right) = if is_rising { (size, 0.0) } else { (0.0, size) };
                self.under(
                    &[],
                    Shape::Path(vec![vec![(0.0, left), (size, right)]]),
                    Style::stroke(0.03).faded(0.4),
                );
            }
            Mark::Shade(ref cells) => {
                for &cell in cells {
                    self.under(&[cell], Shape::square(rules.pos(cell), 1.0), Style::filled(SHADE));
                }
            }
            Mark::Badge { cell, is_round } => {
                let circle = Shape::Circle { centre: centre(rules.pos(cell)), radius: 0.38 };
                let shape = if is_round { circle } else { Shape::square(rules.pos(cell), 0.72) };
                self.under(&[cell], shape, Style::filled(SHADE));
            }
            Mark::Dot { ref cells, is_black } => {
                let white = Style { fill: Fill::Paper, ..Style::stroke(0.025) };
                let (radius, style) =
                    if is_black { (0.12, Style::solid(Ink::Plain)) } else { (0.11, white) };
                self.over(cells, Shape::Circle { centre: self.middle(cells), radius }, style);
            }
            Mark::Label { ref cells, ref text, size } => {
                self.label(cells, self.middle(cells), size, text)
            }
            Mark::Cage { ref cells, is_dotted, ref label } => {
                self.cage(cells, is_dotted, label.as_deref())
            }
            Mark::OutsideClue { first, step, ref text } => self.outside_clue(first, step, text),
        }
    }

    fn thermometer(&mut self, cells: &[usize]) {
        let line = self.points(cells);
        let &[bulb, next, ..] = line.as_slice() else { return };
        // The bulb is a ring of the same stroke, so that the two do not darken each other.
        let mut path: Vec<Point> =
            (0..=16).map(|step| towards(bulb, next, 0.2, f64::from(step) * FRAC_PI_8)).collect();
        path.extend([bulb, towards(bulb, next, -0.1, 0.0)]);
        path.extend(&line[1..]);
        self.under(cells, Shape::Path(vec![path]), Style::stroke(0.3).faded(0.2));
    }

    /// The arrow starts at the circle's rim, and ends a little beyond the middle of its last cell.
    fn arrow(&mut self, cells: &[usize]) {
        let (mut line, style) = (self.points(cells), Style::stroke(0.04).faded(0.5));
        let last = line.len() - 1;
        self.under(&cells[..1], Shape::Circle { centre: line[0], radius: 0.39 }, style);
        line[0] = towards(line[0], line[1], 0.41, 0.0);
        line[last] = towards(line[last], line[last - 1], -0.25, 0.0);
        self.under(cells, with_arrowhead(line, 0.2), style);
    }

    fn cage(&mut self, cells: &[usize], is_dotted: bool, label: Option<&str>) {
        let depth =
            cells.iter().map(|&cell| self.cage_depths[cell]).max().unwrap_or(0).min(DEEPEST_CAGE);
        for &cell in cells {
            self.cage_depths[cell] = depth + 1;
        }
        let edges = outline(cells, self.rules.size, 0.09 + 0.06 * f64::from(depth));
        let dashes = Some((if is_dotted { 0.002 } else { 0.0625 }, 0.0625));
        self.over(cells, Shape::Path(edges), Style { dashes, ..Style::stroke(0.02) });
        if let Some((text, &first)) = label.zip(cells.iter().min()) {
            let (x, y) = centre(self.rules.pos(first));
            let half_width = 0.075 * text.chars().count() as f64;
            self.label(
                &[first],
                (x - 0.43 + half_width, y - 0.36 + 0.22 * f64::from(depth)),
                0.22,
                text,
            );
        }
    }

    /// The clue of a diagonal has a small arrow that points along it.
    fn outside_clue(&mut self, first: Pos, (down, right): (isize, isize), text: &str) {
        self.layers.has_outside_clues = true;
        let ((x, y), cells) = (centre(first), [first.index(self.rules.size)]);
        let back = |by: f64| (x - by * right as f64, y - by * down as f64);
        if down == 0 || right == 0 {
            self.over(&cells, Shape::text(back(0.9), 0.45, text), Style::solid(Ink::Plain));
        } else {
            self.over(&cells, Shape::text(back(1.05), 0.38, text), Style::solid(Ink::Plain));
            self.over(
                &cells,
                with_arrowhead(vec![back(0.8), back(0.58)], 0.13),
                Style::stroke(0.03),
            );
        }
    }
}

/// The point at this distance from the first, in the direction of the second, turned by `angle`.
fn towards((x, y): Point, (to_x, to_y): Point, distance: f64, angle: f64) -> Point {
    let (sine, cosine) = ((to_y - y).atan2(to_x - x) + angle).sin_cos();
    (x + distance * cosine, y + distance * sine)
}

fn with_arrowhead(line: Vec<Point>, head_length: f64) -> Shape {
    let (before, tip) = (line[line.len() - 2], line[line.len() - 1]);
    let barb = |angle| towards(tip, before, head_length, angle);
    Shape::Path(vec![line, vec![barb(BARB_ANGLE), tip, barb(-BARB_ANGLE)]])
}
