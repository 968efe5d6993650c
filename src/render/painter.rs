//! Collects the shapes of constraints and drawings in layers, and keeps their labels apart.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use sudoku::{Geometry, Rules};

use super::outline::outline;
use super::scene::{Element, Fill, Ink, Point, Shape, Style, Subject, centre};

/// Cages that overlap are drawn one inside the other, down to this depth.
const DEEPEST_CAGE: u8 = 2;
const CAGE_LABEL_SIZE: f64 = 0.24;

/// Later layers lie on top of earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Shade,
    /// Lines in order of their thinness, so that a thin one is seen where it crosses a wide one.
    Line(u8),
    Ring,
    /// From here on, the layers lie over the lines of the grid.
    Outline,
    Dot,
    Label,
}

pub(super) struct Painter<'a> {
    pub(super) rules: &'a Rules,
    /// What is being painted.
    pub(super) subject: Subject,
    /// How far anything reaches beyond the grid.
    pub(super) reach: f64,
    /// The width of the lines between boxes or regions.
    pub(super) border: f64,
    /// The hidden numbers of each cell, which are written together.
    pub(super) asides: BTreeMap<usize, (Subject, Vec<String>)>,
    elements: Vec<(Layer, Element)>,
    /// For each cell, the depth of the next cage around it.
    cage_depths: Vec<u8>,
    /// For each cell, how much of its top edge is taken, from the left.
    pub(super) taken_top: Vec<f64>,
    /// For each place outside the grid, how many clues stand there.
    pub(super) outside_clues: FxHashMap<(isize, isize), u8>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(rules: &'a Rules, border: f64) -> Painter<'a> {
        Painter {
            rules,
            subject: Subject::Grid,
            reach: 0.0,
            border,
            asides: BTreeMap::new(),
            elements: Vec::new(),
            cage_depths: vec![0; rules.cell_count()],
            taken_top: vec![0.0; rules.cell_count()],
            // A cell outside the grid takes the first place there.
            outside_clues: rules
                .geometry
                .outside
                .iter()
                .map(|it| it.numbers().map(|at| at as isize - 1))
                .map(|[row, column]| ((row, column), 1))
                .collect(),
        }
    }

    /// Gives the shapes under the grid's lines, and those over them.
    pub(super) fn finish(mut self) -> (Vec<Element>, Vec<Element>) {
        // Faded shapes of one ink come together, so that they fade as one.
        self.elements.sort_by_key(|(layer, element)| match element.style {
            Style { opacity: Some(_), ink: Ink::Fixed(colour), .. } => (*layer, 1, colour.0),
            Style { opacity, .. } => (*layer, u8::from(opacity.is_none()) * 2, [0; 4]),
        });
        let over = self
            .elements
            .split_off(self.elements.partition_point(|(layer, _)| *layer < Layer::Outline));
        let [under, over] =
            [self.elements, over].map(|all| all.into_iter().map(|(_, element)| element).collect());
        (under, over)
    }

    pub(super) fn add(&mut self, layer: Layer, shape: Shape, style: Style) {
        self.elements.push((layer, Element { subject: self.subject.clone(), shape, style }));
    }

    pub(super) fn write(&mut self, layer: Layer, centre: Point, size: f64, text: &str, ink: Ink) {
        self.add(layer, Shape::text(centre, size, text), Style::solid(ink));
    }

    /// Makes room for something of this radius.
    pub(super) fn make_room(&mut self, (x, y): Point, radius: f64) {
        let Geometry { rows, columns, .. } = self.rules.geometry;
        self.reach = [-x, -y, x - columns as f64, y - rows as f64]
            .into_iter()
            .fold(self.reach, |most, it| most.max(it + radius));
    }

    pub(super) fn points(&self, cells: &[usize]) -> Vec<Point> {
        cells.iter().map(|&cell| centre(self.rules.pos(cell))).collect()
    }

    pub(super) fn shade(&mut self, cells: &[usize], ink: Ink) {
        for &cell in cells {
            let square = Shape::square(self.rules.pos(cell), 1.0);
            self.add(Layer::Shade, square, Style::solid(ink).faded(0.45));
        }
    }

    /// Puts text on a patch of paper, which hides the lines behind it.
    pub(super) fn label(&mut self, centre: Point, size: f64, text: &str, ink: Ink) {
        let patch = Shape::Rectangle { centre, size: (text_width(text, size), size) };
        self.add(Layer::Label, patch, Style::filled(Fill::Paper));
        self.write(Layer::Label, centre, size, text, ink);
    }

    pub(super) fn cage(&mut self, cells: &[usize], is_dotted: bool, ink: Ink) {
        let depth =
            cells.iter().map(|&cell| self.cage_depths[cell]).max().unwrap_or(0).min(DEEPEST_CAGE);
        for &cell in cells {
            self.cage_depths[cell] = depth + 1;
        }
        let edges = outline(cells, self.rules.geometry, 0.09 + 0.05 * f64::from(depth));
        let (dash, width) = if is_dotted { (0.002, 0.03) } else { (0.0625, 0.02) };
        let style = Style { dashes: Some((dash, 0.0625)), ..Style::stroke(width).ink(ink) };
        self.add(Layer::Outline, Shape::Path(edges), style);
    }

    /// Labels stay along the top of a cell, above its digit. One takes the first of its cage's cells
    /// that is still free there, and else goes beside what is in the way.
    pub(super) fn cage_label(&mut self, cells: &[usize], text: &str, ink: Ink) {
        let (rules, all) = (self.rules, || cells.iter().copied());
        let top_cells = all()
            .filter(|&it| all().all(|other| rules.pos(other).step_to(rules.pos(it)) != (1, 0)));
        let Some(cell) = top_cells
            .min_by(|&a, &b| self.taken_top[a].total_cmp(&self.taken_top[b]).then(a.cmp(&b)))
        else {
            return;
        };
        let ((x, y), width) = (centre(self.rules.pos(cell)), text_width(text, CAGE_LABEL_SIZE));
        let place = (x - 0.45 + self.taken_top[cell] + width / 2.0, y - 0.36);
        self.label(place, CAGE_LABEL_SIZE, text, ink);
        self.taken_top[cell] += width + 0.06;
    }
}

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    size * text.chars().fold(0.15, |width, c| width + if c == ' ' { 0.3 } else { 0.6 })
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

pub(super) fn middle(points: &[Point]) -> Point {
    let (x, y) = points.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    (x / points.len() as f64, y / points.len() as f64)
}

/// The point at this distance from the first, in the direction of the second, turned by `angle`.
pub(super) fn towards((x, y): Point, (to_x, to_y): Point, distance: f64, angle: f64) -> Point {
    let (sine, cosine) = ((to_y - y).atan2(to_x - x) + angle).sin_cos();
    (x + distance * cosine, y + distance * sine)
}
