//! From the marks of the constraints to shapes.

use std::collections::BTreeMap;

use base::Pos;
use sudoku::{Colour, Digits, Drawing, Frame, Geometry, Mark, Spot};

use super::lines::{framed, with_arrowhead};
use super::painter::{Layer, Painter, middle, text_width, towards};
use super::scene::{Fill, Ink, Shape, Style, Subject, centre};

const QUAD_RADIUS: f64 = 0.25;

impl Painter<'_> {
    /// A line that one of the `drawings` replaces is left out.
    pub(super) fn constraints(&mut self, drawings: &[Drawing]) {
        let rules = self.rules;
        let is_replaced = |mark: &Mark| match mark {
            Mark::Line { cells, .. } => {
                drawings.iter().any(|it| it.replaces(cells, rules.geometry))
            }
            _ => false,
        };
        let marks = rules
            .constraints
            .iter()
            .enumerate()
            .flat_map(|(index, it)| it.marks(rules).into_iter().map(move |mark| (index, mark)));
        let mut marks: Vec<(usize, Mark)> = marks.filter(|(_, mark)| !is_replaced(mark)).collect();
        // The labels of cages give way to whatever else is there.
        marks.sort_by_key(|(_, mark)| matches!(mark, Mark::Cage { .. }));
        let mut notes: BTreeMap<usize, (usize, Vec<&str>)> = BTreeMap::new();
        for &(index, ref mark) in &marks {
            self.subject = Subject::Constraint { index, cells: mark.cells(rules.geometry) };
            match mark {
                Mark::Note { cell, text } => {
                    notes.entry(*cell).or_insert((index, Vec::new())).1.push(text)
                }
                _ => self.mark(mark),
            }
        }
        for (cell, (index, texts)) in notes {
            self.subject = Subject::Constraint { index, cells: vec![cell] };
            self.mark(&Mark::Note { cell, text: texts.join(" ") });
        }
    }

    /// The shading, the loops and the regions, as far as the domains settle them, with the unknowns
    /// below the grid.
    pub(super) fn found(&mut self, domains: &[Digits]) {
        self.subject = Subject::Found;
        for mark in self.rules.found_marks(domains) {
            // It includes whatever was given in that cell.
            if let Mark::Aside { cell, .. } = mark {
                self.asides.remove(&cell);
            }
            self.mark(&mark);
        }
        let unknowns = self.rules.found_unknowns(domains);
        if !unknowns.is_empty() {
            let Geometry { rows, columns, .. } = self.rules.geometry;
            let size = (columns as f64 / text_width(&unknowns, 1.0)).min(0.42);
            let place = (columns as f64 / 2.0, rows as f64 + self.reach + 0.42);
            self.write(Layer::Label, place, size, &unknowns, Ink::Solved);
            self.make_room(place, 0.3);
        }
    }

    /// The marks that are drawn with or without a solution, and those that had to wait for the rest.
    pub(super) fn complete(&mut self) {
        self.subject = Subject::Grid;
        self.rules.path_ends().for_each(|mark| self.mark(&mark));
        for (cell, (subject, texts)) in std::mem::take(&mut self.asides) {
            let ((x, y), text) = (centre(self.rules.pos(cell)), texts.join(" "));
            let size = (0.6 / text_width(&text, 1.0)).min(0.34);
            let ink = if subject == Subject::Found { Ink::Solved } else { Ink::Plain };
            self.subject = subject;
            self.write(
                Layer::Label,
                (x + 0.43 - text_width(&text, size) / 2.0, y - 0.245),
                size,
                &text,
                ink,
            );
        }
    }

    fn edge(&mut self, cells: [usize; 2], width: f64) {
        let ends = Mark::between(cells.map(|cell| Spot::of(cell, self.rules.geometry)));
        let ends = ends.map(|spot| (spot.column - 0.5, spot.row - 0.5));
        self.add(Layer::Outline, Shape::Path(vec![ends.into()]), Style::stroke(width));
    }

    fn mark(&mut self, mark: &Mark) {
        let at = |cell| centre(self.rules.pos(cell));
        match *mark {
            Mark::Line { ref cells, pen } => self.line(cells, pen),
            Mark::Bulb { cell, pen, radius } => self.bulb(cell, pen, radius),
            Mark::Arrow { ref pill, ref shaft } => self.arrow(pill, shaft),
            Mark::Arrowhead { cells, pen } => self.arrowhead(cells, pen),
            Mark::Diagonal { is_rising } => {
                let Geometry { rows, columns, .. } = self.rules.geometry;
                let (width, height) = (columns as f64, rows as f64);
                let (left, right) = if is_rising { (height, 0.0) } else { (0.0, height) };
                let path = Shape::Path(vec![vec![(0.0, left), (width, right)]]);
                self.add(Layer::Line(u8::MAX), path, Style::stroke(0.03).faded(0.4));
            }
            Mark::Shade { ref cells, colour } => self.shade(cells, colour.into()),
            Mark::Badge { cell, is_round } => {
                let (shape, _) =
                    framed(if is_round { Frame::Circle } else { Frame::Square }, at(cell), 0.78);
                self.add(Layer::Line(0), shape, Style::solid(Colour::GREY.into()).faded(0.5));
            }
            Mark::Ring { cell, colour: Colour::BLACK, frame } => {
                let (shape, angle) = framed(frame, at(cell), 0.82);
                self.add(Layer::Ring, shape, Style { angle, ..Style::stroke(0.025) });
            }
            Mark::Ring { cell, frame, colour } => {
                self.frame(Layer::Ring, frame, at(cell), colour.into())
            }
            Mark::Dot { ref cells, is_black, ref text } => self.dot(cells, is_black, text),
            Mark::Label { cells, ref text, size } => {
                self.label(middle(&cells.map(at)), size, text, Ink::Plain)
            }
            Mark::Wall(cells) => self.edge(cells, 0.15),
            Mark::Border(cells) => self.edge(cells, self.border),
            Mark::Aside { cell, ref text } => self
                .asides
                .entry(cell)
                .or_insert((self.subject.clone(), Vec::new()))
                .1
                .push(text.clone()),
            Mark::Sign(cells) => {
                let [greater, lesser] = cells.map(at);
                let tip = towards(greater, lesser, 0.58, 0.0);
                let arm = |angle| towards(tip, greater, 0.2, angle);
                let sign = || Shape::Path(vec![vec![arm(0.7), tip, arm(-0.7)]]);
                self.add(Layer::Dot, sign(), Style::stroke(0.12).ink(Ink::Paper));
                self.add(Layer::Dot, sign(), Style::stroke(0.035));
            }
            Mark::Note { cell, ref text } => {
                let ((x, y), size) = (at(cell), (0.86 / text_width(text, 1.0)).min(0.2));
                self.write(Layer::Label, (x, y + 0.34), size, text, Ink::Plain);
            }
            Mark::Cage { ref cells, is_dotted, ref label } => {
                self.cage(cells, is_dotted, Ink::Plain);
                label.iter().for_each(|text| self.cage_label(cells, text, Ink::Plain));
            }
            Mark::OutsideClue { first, step, ref text, frame } => {
                self.outside_clue(first, step, text, frame)
            }
        }
    }

    /// The digits of a quadruple stand in two rows.
    fn dot(&mut self, cells: &[usize], is_black: bool, text: &str) {
        let centre @ (x, y) = middle(&self.points(cells));
        let is_quad = cells.len() > 2;
        let radius = if is_quad {
            QUAD_RADIUS
        } else if text.is_empty() {
            0.11
        } else {
            0.14
        };
        let fill = if is_black { Fill::Ink(1.0) } else { Fill::Paper };
        self.add(
            Layer::Dot,
            Shape::Circle { centre, radius },
            Style { fill, ..Style::stroke(0.025) },
        );
        let digits: Vec<&str> = text.split_whitespace().collect();
        let rows = digits.chunks(2);
        let top = y - 0.095 * (rows.len() as f64 - 1.0);
        for (index, row) in rows.map(|row| row.join(" ")).enumerate() {
            let size = (1.7 * radius / text_width(&row, 1.0)).min(0.2);
            let ink = if is_black { Ink::Paper } else { Ink::Plain };
            self.write(Layer::Dot, (x, top + 0.19 * index as f64), size, &row, ink);
        }
        if let Some(&below_right) = cells.iter().max().filter(|_| is_quad) {
            self.taken_top[below_right] = QUAD_RADIUS - 0.03;
        }
    }

    /// The clue of a diagonal has a small arrow that points along it. A second clue for one place goes
    /// further out.
    fn outside_clue(
        &mut self,
        first: Pos,
        (down, right): (isize, isize),
        text: &str,
        frame: Option<Frame>,
    ) {
        let (x, y) = centre(first);
        let earlier = self
            .outside_clues
            .entry((first.row as isize - down, first.column as isize - right))
            .or_default();
        let is_diagonal = down != 0 && right != 0;
        let distance = 1.05 + f64::from(*earlier) * if is_diagonal { 0.6 } else { 0.85 };
        *earlier += 1;
        let back = |by: f64| (x - by * right as f64, y - by * down as f64);
        self.make_room(back(distance), 0.48);
        if let Some(frame) = frame {
            self.frame(Layer::Dot, frame, back(distance), Ink::Plain);
        }
        let size = if is_diagonal || frame.is_some() { 0.38_f64 } else { 0.45 };
        let size = size.min(0.95 / text_width(text, 1.0));
        self.write(Layer::Label, back(distance), size, text, Ink::Plain);
        if is_diagonal {
            let arrow = with_arrowhead(vec![back(distance - 0.25), back(distance - 0.47)], 0.13);
            self.add(Layer::Label, arrow, Style::stroke(0.03));
        }
    }
}
