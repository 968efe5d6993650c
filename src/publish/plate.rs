//! A scene made ready for paper, where sizes are real and nothing is transparent. It is small enough
//! to keep for every puzzle of a thick book.

use std::ops::Range;

use render::scene::{self, Element, Fill, Ink, Scene, Subject};
use rustc_hash::FxHashSet;
use typeset::{
    Drawing, Emphasis, Label, Mark, Path, PathBuilder, Point, Rect, Rgb, Shape, Size, Stroke,
    Transform, Typesetter,
};

/// In points. Print-on-demand services refuse thinner lines, and smaller type.
pub(crate) const THINNEST_LINE: f32 = 0.75;
pub(crate) const SMALLEST_TYPE: f32 = 7.0;
/// A border between boxes must still be told from one between cells.
const THINNEST_BORDER: f32 = 2.1;
/// In cells. The border in a very fine grid is no wider than this.
const WIDEST_BORDER: f32 = 0.15;
/// In cells. A line of the grid that is wider than this is such a border.
const CELL_LINE: f64 = 0.05;
/// The size of a digit, as a share of its cell, for a grid that has none yet.
const USUAL_TYPE: f32 = 0.6;
/// The share of a cell's width that its text may take.
const WIDEST_LETTER: f32 = 0.9;

pub(crate) struct Plate {
    /// Without the text of its cells.
    scene: Scene,
    letters: Vec<Letter>,
    /// As a share of a cell. Only text that is too wide for its cell is smaller.
    pub(crate) letter_size: f32,
    text: String,
}

/// What a cell holds.
struct Letter {
    centre: Point,
    is_bold: bool,
    colour: Rgb,
    /// In the plate's text.
    text: Range<u32>,
}

/// How large a plate is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// In points.
    pub(crate) cell: f32,
    /// How much larger than usual the letters or digits are.
    pub(crate) growth: f32,
}

impl Plate {
    pub(crate) fn new(mut scene: Scene) -> Plate {
        let (mut letters, mut all_text) = (Vec::new(), String::new());
        let mut letter_size = None;
        scene.elements.retain_mut(|Element { subject, shape, style }| {
            match (subject, shape) {
                (_, scene::Shape::Target(_)) => return false,
                (Subject::Cell(_), scene::Shape::Text { centre, size, is_bold, text }) => {
                    let start = all_text.len() as u32;
                    all_text += text;
                    letter_size = Some((*size as f32).max(letter_size.unwrap_or(0.0)));
                    let centre = (centre.0 as f32, centre.1 as f32);
                    let (colour, text) = (colour(style.ink), start..all_text.len() as u32);
                    letters.push(Letter { centre, is_bold: *is_bold, colour, text });
                    return false;
                }
                (Subject::Grid, scene::Shape::Path(edges)) => *edges = joined(edges),
                (Subject::Candidate(..), _) => style.ink = Ink::Plain,
                _ => {}
            }
            !matches!(style.ink, Ink::Fixed(colour) if colour.0[3] == 0)
        });
        // What could be seen through would hide what lies below it, so it goes to the back.
        scene.elements.sort_by_key(|it| match (&it.subject, it.style.ink, &it.shape) {
            (_, _, scene::Shape::Text { .. }) => true,
            (Subject::Word(_), ..) => it.style.opacity.is_none(),
            (_, Ink::Fixed(colour), _) => colour.0[3] == u8::MAX,
            _ => true,
        });
        scene.elements.shrink_to_fit();
        letters.shrink_to_fit();
        Plate { scene, letters, letter_size: letter_size.unwrap_or(USUAL_TYPE), text: all_text }
    }

    /// For the answer to a word grid: only the letters of its words are left.
    pub(crate) fn without_filler(mut scene: Scene) -> Plate {
        let words = scene.elements.iter().filter_map(|it| match &it.subject {
            Subject::Word(cells) => Some(cells),
            _ => None,
        });
        let used = FxHashSet::from_iter(words.flatten().copied());
        scene.elements.retain(|it| {
            used.is_empty() || !matches!(it.subject, Subject::Cell(cell) if !used.contains(&cell))
        });
        Plate::new(scene)
    }

    /// "9 by 9 grid"
    pub(crate) fn noun(&self) -> String {
        format!("{} by {} grid", self.scene.rows, self.scene.columns)
    }

    pub(crate) fn size(&self, cell: f32) -> Size {
        let (columns, rows) = self.scene.size();
        Size { width: columns as f32 * cell, height: rows as f32 * cell }
    }

    /// The largest cell with which it fits.
    pub(crate) fn cell_within(&self, room: Size) -> f32 {
        let Size { width, height } = self.size(1.0);
        (room.width / width).min(room.height / height)
    }

    /// The least cell in which its smallest clue or pencil mark can be read.
    pub(crate) fn cell_for_clues(&self) -> f32 {
        let needs = self.scene.elements.iter().filter_map(|element| match element.shape {
            scene::Shape::Text { size, .. } if size > 0.0 => Some(SMALLEST_TYPE / size as f32),
            _ => None,
        });
        needs.fold(0.0, f32::max)
    }

    pub(crate) fn draw(
        &self,
        Scale { cell, growth }: Scale,
        typesetter: &mut Typesetter,
    ) -> Drawing {
        let margin = self.scene.margin as f32;
        let at = |(x, y): Point| ((x + margin) * cell, (y + margin) * cell);
        let to_paper = Transform::from_scale(cell, cell).pre_translate(margin, margin);
        let emphasis = |is_bold| if is_bold { Emphasis::Bold } else { Emphasis::None };
        let mut marks = Vec::with_capacity(self.scene.elements.len() + self.letters.len());
        for element @ Element { shape, style, .. } in &self.scene.elements {
            marks.extend(match *shape {
                scene::Shape::Text { centre: (x, y), size, is_bold, ref text } => {
                    Some(Mark::Label(Label {
                        text: typesetter.unbroken(text, emphasis(is_bold)),
                        centre: at((x as f32, y as f32)),
                        size: size as f32 * cell,
                        colour: colour(style.ink).faded(style.opacity.unwrap_or(1.0) as f32),
                        angle: style.angle as f32,
                    }))
                }
                _ => outline(element)
                    .and_then(|it| it.transform(to_paper))
                    .map(|it| painted(it, element, cell)),
            });
        }
        for Letter { centre, is_bold, colour, text } in &self.letters {
            let text = typesetter
                .unbroken(&self.text[text.start as usize..text.end as usize], emphasis(*is_bold));
            let size = (self.letter_size * growth).min(WIDEST_LETTER / text.width()) * cell;
            marks.push(Mark::Label(Label {
                text,
                centre: at(*centre),
                size,
                colour: *colour,
                angle: 0.0,
            }));
        }
        Drawing { size: self.size(cell), description: Some(format!("A {}", self.noun())), marks }
    }
}

fn colour(ink: Ink) -> Rgb {
    let [red, green, blue, alpha] = ink.on_paper().0;
    Rgb([red, green, blue]).faded(f32::from(alpha) / f32::from(u8::MAX))
}

fn painted(path: Path, Element { subject, style, .. }: &Element, cell: f32) -> Mark {
    let colour = colour(style.ink).faded(style.opacity.unwrap_or(1.0) as f32);
    let fill = match style.fill {
        Fill::None => None,
        Fill::Paper => Some(Rgb::WHITE),
        Fill::Ink(opacity) => Some(colour.faded(opacity as f32)),
    };
    let stroke = style.stroke.map(|width| {
        let is_border = *subject == Subject::Grid && width > CELL_LINE;
        let least = if is_border { THINNEST_BORDER.min(WIDEST_BORDER * cell) } else { 0.0 };
        let width = (width as f32 * cell).max(least).max(THINNEST_LINE);
        let dashes = style.dashes.map(|(dash, gap)| (dash as f32 * cell, gap as f32 * cell));
        Stroke { colour, width, dashes }
    });
    Mark::Shape(Shape { path, fill, stroke })
}

/// In cells.
fn outline(element: &Element) -> Option<Path> {
    let turned = |path: Path, (x, y): scene::Point| {
        let turn =
            Transform::from_translate(x as f32, y as f32).pre_rotate(element.style.angle as f32);
        path.transform(turn)
    };
    let halves = |(width, height): (f64, f64)| (width as f32 / 2.0, height as f32 / 2.0);
    match element.shape {
        scene::Shape::Path(ref runs) => {
            let mut path = PathBuilder::new();
            for (first, rest) in runs.iter().filter_map(|run| run.split_first()) {
                path.move_to(first.0 as f32, first.1 as f32);
                rest.iter().for_each(|&(x, y)| path.line_to(x as f32, y as f32));
            }
            path.finish()
        }
        scene::Shape::Circle { centre, radius } => {
            turned(pill((radius as f32, radius as f32))?, centre)
        }
        scene::Shape::Pill { centre, size } => turned(pill(halves(size))?, centre),
        scene::Shape::Rectangle { centre, size } => {
            let (x, y) = halves(size);
            turned(PathBuilder::from_rect(Rect::from_ltrb(-x, -y, x, y)?), centre)
        }
        scene::Shape::Text { .. } | scene::Shape::Target(_) => None,
    }
}

/// Around the origin, reaching so far to the right and down.
fn pill((x, y): Point) -> Option<Path> {
    /// How far short of a corner the handles of a quarter circle stop, as a share of its radius.
    const SHORT: f32 = 0.4477;
    let (radius, mut path) = (x.min(y), PathBuilder::new());
    path.move_to(x - radius, -y);
    // Each corner, with the directions in which the outline arrives and leaves.
    for (corner, arriving, leaving) in [
        ((x, -y), (1.0, 0.0), (0.0, 1.0)),
        ((x, y), (0.0, 1.0), (-1.0, 0.0)),
        ((-x, y), (-1.0, 0.0), (0.0, -1.0)),
        ((-x, -y), (0.0, -1.0), (1.0, 0.0)),
    ] {
        let along =
            |way: Point, by: f32| (corner.0 + way.0 * by * radius, corner.1 + way.1 * by * radius);
        let (start, first) = (along(arriving, -1.0), along(arriving, -SHORT));
        let (second, end) = (along(leaving, SHORT), along(leaving, 1.0));
        path.line_to(start.0, start.1);
        path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
    }
    path.close();
    path.finish()
}

/// Edges in reading order, with those that continue each other as one line. That halves a book.
fn joined(edges: &[Vec<scene::Point>]) -> Vec<Vec<scene::Point>> {
    let (across, mut down): (Vec<_>, Vec<_>) = edges.iter().partition(|it| it[0].1 == it[1].1);
    down.sort_by(|a, b| a[0].0.total_cmp(&b[0].0));
    let lines = [&across, &down].into_iter().flat_map(|all| all.chunk_by(|a, b| a[1] == b[0]));
    lines.map(|line| vec![line[0][0], line[line.len() - 1][1]]).collect()
}
