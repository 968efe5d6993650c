//! Draws a scene with characters, for an editor that runs in a terminal.

mod canvas;
#[cfg(test)]
mod tests;

use base::Pos;
use sudoku::{Colour, Digit};
use unicode_width::UnicodeWidthStr;

use self::canvas::{Canvas, Layer, Pen, Place};
use super::painter::{distance, middle};
use super::scene::{Element, Fill, Ink, Point, Scene, Shape, Style, Subject};
use super::steps::marks_across;

/// In cells. A drawing that reaches further is cut off.
const MAX_MARGIN: f64 = 4.0;
/// A shape that is smaller than this share of a cell is one character.
const SMALL: f64 = 0.55;

#[derive(Debug)]
pub struct TextBoard {
    /// Each line as runs of text, with the name of a role or a colour such as `#FF0000`.
    pub lines: Vec<Vec<(String, String)>>,
    /// The line and the screen column of the middle of each cell, counted from 0.
    pub cells: Vec<(isize, isize)>,
}

impl Scene {
    pub fn text_board(&self) -> TextBoard {
        let mut board = Board::new(self);
        let mut cells = Vec::new();
        for element in &self.elements {
            board.draw(element);
            if let Shape::Target(centre) = element.shape {
                let (column, line) = board.place(centre);
                cells.push((line, column));
            }
        }
        let named = |runs: Vec<_>| runs.into_iter().map(|(text, ink)| (text, role(ink))).collect();
        TextBoard { lines: board.canvas.lines().into_iter().map(named).collect(), cells }
    }
}

fn role(ink: Option<Ink>) -> String {
    match ink {
        None => "grid".into(),
        Some(Ink::Plain) => "plain".into(),
        Some(Ink::Paper) => "paper".into(),
        Some(Ink::Error) => "error".into(),
        Some(Ink::Solved) => "solved".into(),
        Some(Ink::Candidate) => "marks".into(),
        Some(Ink::Undecided) => "undecided".into(),
        Some(Ink::Fixed(Colour([red, green, blue, _]))) => {
            format!("#{red:02X}{green:02X}{blue:02X}")
        }
    }
}

struct Board {
    canvas: Canvas,
    marks_per_cell: usize,
    /// The columns and the lines from one cell to the next. Both are even, so a cell has a middle.
    pitch: Place,
    /// The top left corner of the grid.
    origin: Place,
    /// The columns from one pencil mark to the next.
    mark_pitch: isize,
}

impl Board {
    /// A cell is as large as its contents need.
    fn new(scene: &Scene) -> Board {
        let widest = |is_wanted: fn(&Subject) -> bool| {
            let wanted = scene.elements.iter().filter(|element| is_wanted(&element.subject));
            let widths = wanted.map(|element| match &element.shape {
                Shape::Text { text, .. } => text.width(),
                _ => 0,
            });
            widths.max()
        };
        let label = widest(|it| !matches!(it, Subject::Cell(_) | Subject::Word(_)));
        let symbol = widest(|it| matches!(it, Subject::Cell(_))).unwrap_or(1).clamp(1, 8);
        let mark = widest(|it| matches!(it, Subject::Candidate(..)));
        let (width, height) = match mark {
            Some(mark) => {
                let across = marks_across(scene.marks_per_cell);
                (across * (mark + 1) + 2, scene.marks_per_cell.div_ceil(across) + 1)
            }
            None => (symbol + if label > Some(0) { 5 } else { 3 }, 2),
        };
        let (width, height) = (width.next_multiple_of(2), height.next_multiple_of(2));
        let margin = |pitch: usize| (scene.margin.min(MAX_MARGIN) * pitch as f64) as usize;
        Board {
            canvas: Canvas::new(
                scene.columns * width + 1 + 2 * margin(width),
                scene.rows * height + 1 + 2 * margin(height),
            ),
            marks_per_cell: scene.marks_per_cell,
            pitch: (width as isize, height as isize),
            origin: (margin(width) as isize, margin(height) as isize),
            mark_pitch: mark.unwrap_or(1) as isize + 1,
        }
    }

    fn place(&self, (x, y): Point) -> Place {
        let scaled = |at: f64, pitch: isize| (at * pitch as f64).round() as isize;
        (self.origin.0 + scaled(x, self.pitch.0), self.origin.1 + scaled(y, self.pitch.1))
    }

    fn draw(&mut self, Element { subject, shape, style }: &Element) {
        match (subject, shape) {
            (&Subject::Candidate(_, digit), _) => self.pencil_mark(digit, shape, style.ink),
            (_, Shape::Text { centre, text, size, .. }) => {
                self.text(*centre, text, *size, style.ink)
            }
            // Paper only hides things, and the words of a step already name its links.
            _ if style.ink == Ink::Paper => {}
            (Subject::Grid, _) if style.ink != Ink::Plain => {}
            (Subject::Grid, Shape::Path(edges)) => {
                edges.iter().for_each(|it| self.border(it, *style))
            }
            (Subject::Found, Shape::Path(edges)) if style.opacity.is_none() => {
                edges.iter().for_each(|it| self.border(it, *style))
            }
            (_, Shape::Path(runs)) => runs.iter().for_each(|run| self.path(run, *style)),
            (_, &Shape::Circle { centre, radius }) => {
                self.figure(subject, centre, 2.0 * radius, ['(', '●', ')'], *style)
            }
            (_, &Shape::Pill { centre, size }) => {
                self.figure(subject, centre, size.0, ['(', '●', ')'], *style)
            }
            (_, &Shape::Rectangle { centre, size }) => {
                let glyphs =
                    if style.angle == 0.0 { ['[', '■', ']'] } else { ['‹', '◆', '›'] };
                self.figure(subject, centre, size.0, glyphs, *style)
            }
            (_, Shape::Target(_)) => {}
        }
    }

    /// Thin borders show only at the corners of cells, which leaves the edges free for cages.
    fn border(&mut self, edge: &[Point], style: Style) {
        let &[from, to] = edge else { return };
        let ends = [self.place(from), self.place(to)];
        if style.stroke > Some(0.03) {
            self.canvas.stroke(ends[0], ends[1], Pen::Wall, None);
        } else {
            ends.into_iter().for_each(|end| self.canvas.put(end, Layer::Ground, '·', None));
        }
    }

    fn path(&mut self, run: &[Point], style: Style) {
        let ink = Some(style.ink);
        let corner = |(x, y): Point| (x.round(), y.round());
        let is_near = |a, b| distance(a, b) < 0.3;
        let is_edge = |from: Point, to: Point| {
            let is_straight = (from.0 - to.0).abs() < 0.01 || (from.1 - to.1).abs() < 0.01;
            is_straight && is_near(from, corner(from)) && is_near(to, corner(to))
        };
        match *run {
            [from, to] if is_edge(from, to) && style.stroke > Some(0.1) => {
                self.canvas.stroke(self.place(from), self.place(to), Pen::Wall, ink);
                // It must show on the border of a box too.
                self.canvas.put(self.place(middle(run)), Layer::Sign, '█', ink)
            }
            [from, to] if is_edge(from, to) => self.canvas.stroke(
                self.place(corner(from)),
                self.place(corner(to)),
                Pen::Fence,
                ink,
            ),
            [left, tip, right] if is_near(left, tip) && is_near(right, tip) && left != tip => {
                self.arrowhead(middle(&[left, right]), tip, style.ink)
            }
            // A line this wide is the pill of an arrow.
            _ if style.stroke > Some(0.7) => {
                run.iter().for_each(|&point| self.brackets(point, ['(', ')'], style.ink))
            }
            _ => {
                // Each end moves inwards first, since it may lie on the frame of the grid.
                let inside = middle(run);
                let snap = |at: f64, towards: f64| (at + (towards - at) * 1e-6).floor() + 0.5;
                let places =
                    run.iter().map(|&(x, y)| self.place((snap(x, inside.0), snap(y, inside.1))));
                for step in Vec::from_iter(places).windows(2) {
                    self.canvas.stroke(step[0], step[1], Pen::Line, ink);
                }
            }
        }
    }

    /// It goes on the last border before its tip, where no digit can hide it.
    fn arrowhead(&mut self, base: Point, tip: Point, ink: Ink) {
        const GLYPHS: [[char; 3]; 3] = [['↖', '∧', '↗'], ['<', '•', '>'], ['↙', '∨', '↘']];
        let along = |base: f64, tip: f64| match tip - base {
            0.03.. => (2, (tip + 0.1).floor()),
            ..-0.03 => (0, (tip - 0.1).ceil()),
            _ => (1, tip),
        };
        let ((across, x), (down, y)) = (along(base.0, tip.0), along(base.1, tip.1));
        self.canvas.put(self.place((x, y)), Layer::Sign, GLYPHS[down][across], Some(ink));
    }

    /// `glyphs` are its left side, its inside and its right side.
    fn figure(
        &mut self,
        subject: &Subject,
        centre: Point,
        width: f64,
        glyphs: [char; 3],
        style: Style,
    ) {
        let ([left, inside, right], place, ink) = (glyphs, self.place(centre), Some(style.ink));
        let is_solid = style.fill == Fill::Ink(1.0);
        if style.fill == Fill::Paper && style.stroke.is_none() {
            // It is the patch behind a label.
        } else if width == 1.0 && style.stroke.is_none() {
            let reach = (self.pitch.0 / 2 - 1, self.pitch.1 / 2 - 1);
            for line in place.1 - reach.1..=place.1 + reach.1 {
                self.canvas.put((place.0 - reach.0, line), Layer::Ground, '░', ink);
                self.canvas.put((place.0 + reach.0, line), Layer::Ground, '░', ink);
            }
        } else if width >= SMALL {
            // Pencil marks need the middle, so the sides must tell a disc from a ring.
            let has_marks = self.pitch.1 > 2;
            let is_disc = is_solid && has_marks && inside == '●';
            self.brackets(centre, if is_disc { ['◖', '◗'] } else { [left, right] }, style.ink);
            if is_solid && !has_marks {
                self.canvas.put(place, Layer::Sign, inside, ink);
            } else if inside == '●' && !has_marks {
                self.canvas.put(place, Layer::Sign, '○', ink);
            }
        } else if style.opacity.is_none() {
            // In a dark terminal, a black dot is only black if it brings its own paper.
            let ink = Some(if style.ink == Ink::Plain { Ink::Paper } else { style.ink });
            self.canvas.put(place, Layer::Text, if is_solid { inside } else { '○' }, ink);
        } else if !matches!(subject, Subject::Cell(_)) {
            // A bead on a line must not pass for a black dot.
            self.canvas.put(place, Layer::Sign, '•', ink);
        }
    }

    fn brackets(&mut self, centre: Point, [left, right]: [char; 2], ink: Ink) {
        let ((column, line), reach) = (self.place(centre), self.pitch.0 / 2 - 1);
        self.canvas.put((column - reach, line), Layer::Sign, left, Some(ink));
        self.canvas.put((column + reach, line), Layer::Sign, right, Some(ink));
    }

    /// Text stands in the middle of a cell or on a border. Small text loses its spaces.
    fn text(&mut self, (x, y): Point, text: &str, size: f64, ink: Ink) {
        let text = if size <= 0.2 { text.replace(' ', "") } else { text.into() };
        let half = text.width().saturating_sub(1) as f64 / 2.0 / self.pitch.0 as f64;
        self.canvas.write(self.place((x - half, (2.0 * y).round() / 2.0)), &text, ink);
    }

    /// A sign follows a digit that is undecided, or that the step places or removes.
    fn pencil_mark(&mut self, digit: Digit, shape: &Shape, ink: Ink) {
        let (x, y) = match shape {
            Shape::Text { centre, .. } | Shape::Circle { centre, .. } => *centre,
            Shape::Path(runs) => middle(&runs.concat()),
            _ => return,
        };
        let corner = self.place((x.floor(), y.floor()));
        let across = marks_across(self.marks_per_cell);
        let slot = Pos::at(usize::from(digit - 1), across);
        // Two rows of marks leave the middle line free.
        let spacing = if self.marks_per_cell.div_ceil(across) == 2 { 2 } else { 1 };
        let column = corner.0 + 2 + slot.column as isize * self.mark_pitch;
        let line = corner.1 + 1 + slot.row as isize * spacing;
        if let Shape::Text { text, .. } = shape {
            self.canvas.write((column, line), text, ink);
        }
        let sign = match ink {
            Ink::Undecided => '?',
            Ink::Solved => '!',
            Ink::Error => '×',
            _ => return,
        };
        self.canvas.put((column + self.mark_pitch - 1, line), Layer::Text, sign, Some(ink));
    }
}
