//! Lines, shapes and text that carry no rule.

use std::fmt;

use base::Pos;

use super::Geometry;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Colour = Colour::rgb(0x000000);
    pub const WHITE: Colour = Colour::rgb(0xFFFFFF);
    pub const CLEAR: Colour = Colour([0; 4]);
    pub const GREY: Colour = Colour::rgb(0xA8A8A8);

    pub const fn rgb(hex: u32) -> Colour {
        let [_, red, green, blue] = hex.to_be_bytes();
        Colour([red, green, blue, u8::MAX])
    }

    pub fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    /// Its name in CSS, if it has one.
    pub fn name(self) -> Option<&'static str> {
        csscolorparser::Color::from(self.0).name()
    }

    /// Reads a colour as CSS writes it.
    pub fn parse(text: &str) -> Option<Colour> {
        csscolorparser::parse(text).ok().map(|colour| Colour(colour.to_rgba8()))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let channels = if self.0[3] == u8::MAX { &self.0[..3] } else { &self.0 };
        formatter.write_str("#")?;
        channels.iter().try_for_each(|channel| write!(formatter, "{channel:02X}"))
    }
}

/// A place in or around the grid. The middle of the first cell is row 1, column 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Spot {
    pub row: f64,
    pub column: f64,
}

impl Spot {
    /// A drawing may reach this many cells beyond the grid.
    pub(crate) const REACH: f64 = 10.0;

    pub fn of(cell: usize, geometry: Geometry) -> Spot {
        Spot::before(geometry.pos(cell), (0, 0))
    }

    /// The place one step before a cell.
    pub fn before(pos: Pos, (down, right): (isize, isize)) -> Spot {
        let [row, column] = pos.numbers();
        Spot { row: row as f64 - down as f64, column: column as f64 - right as f64 }
    }

    /// Reads a name such as `r0c3` or `r1.5c2`, if it is within reach of the grid.
    pub fn parse(name: &str, geometry: Geometry) -> Option<Spot> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let number = |text: &str, last: usize| {
            let reach = 1.0 - Spot::REACH..=last as f64 + Spot::REACH;
            text.parse().ok().filter(|it| reach.contains(it))
        };
        Some(Spot { row: number(row, geometry.rows)?, column: number(column, geometry.columns)? })
    }

    /// So far down and right from here, to a hundredth of a cell.
    pub fn moved(self, down: f64, right: f64) -> Spot {
        // Adding 0 turns -0 into 0.
        let rounded = |at: f64| (at * 100.0).round() / 100.0 + 0.0;
        Spot { row: rounded(self.row + down), column: rounded(self.column + right) }
    }

    pub fn distance(self, other: Spot) -> f64 {
        (self.row - other.row).hypot(self.column - other.column)
    }

    /// The end of one barb, the tip and the end of the other, for an arrow from one spot to another.
    pub fn barbs([from, tip]: [Spot; 2], length: f64) -> [Spot; 3] {
        let backwards = (from.row - tip.row).atan2(from.column - tip.column);
        let barb = |angle: f64| {
            let (down, right) = (backwards + angle).sin_cos();
            tip.moved(length * down, length * right)
        };
        [barb(0.6), tip, barb(-0.6)]
    }

    /// The cell in whose middle it is.
    pub fn cell(self, geometry: Geometry) -> Option<usize> {
        let index = |at: f64| (at.fract() == 0.0 && at >= 1.0).then(|| at as usize - 1);
        geometry.cell(Pos { row: index(self.row)?, column: index(self.column)? })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "r{}c{}", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawingKind {
    Line,
    Circle,
    Rectangle,
    Text,
    Cage,
    Shade,
    /// Small digits in the middle of a cell, as a solver would pencil them in.
    Marks,
    /// A line with a head at its end.
    Arrow,
    /// A closed line that can be filled.
    Polygon,
}

impl DrawingKind {
    pub const NAMES: [(&'static str, DrawingKind); 9] = [
        ("line", DrawingKind::Line),
        ("circle", DrawingKind::Circle),
        ("rectangle", DrawingKind::Rectangle),
        ("text", DrawingKind::Text),
        ("cage", DrawingKind::Cage),
        ("shade", DrawingKind::Shade),
        ("marks", DrawingKind::Marks),
        ("arrow", DrawingKind::Arrow),
        ("polygon", DrawingKind::Polygon),
    ];

    pub fn named(name: &str) -> Option<DrawingKind> {
        let mut kinds = DrawingKind::NAMES.into_iter().map(|(_, kind)| kind);
        kinds.find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        DrawingKind::NAMES[self as usize].0
    }

    /// Whether its spots have to be cells of the grid.
    pub(crate) fn needs_cells(self) -> bool {
        matches!(self, DrawingKind::Cage | DrawingKind::Shade | DrawingKind::Marks)
    }
}

/// A shape or a text stands in the middle of its spots. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub kind: DrawingKind,
    pub spots: Vec<Spot>,
    pub text: String,
    /// Of a line, an outline, a text or a shade.
    pub colour: Colour,
    pub fill: Colour,
    /// Of the text in a shape or a cage.
    pub text_colour: Colour,
    /// The thickness of a line, the width of a shape or the size of a text.
    pub width: f64,
    /// Of a shape, or of the head of an arrow.
    pub height: f64,
    /// The length of the dashes of a line, or 0 if it is solid.
    pub dash: f64,
    /// In degrees, clockwise.
    pub angle: f64,
}

impl Drawing {
    /// No shape is wider than the largest grid with all that is around it.
    pub(crate) const MAX_LENGTH: f64 = 32.0;

    /// It has the colours and sizes that apply where none are given.
    pub fn new(kind: DrawingKind, spots: Vec<Spot>) -> Drawing {
        let is_grey = matches!(kind, DrawingKind::Line | DrawingKind::Shade);
        let (width, height) = match kind {
            DrawingKind::Line => (0.25, 0.25),
            DrawingKind::Arrow | DrawingKind::Polygon => (0.04, 0.25),
            _ => (0.5, 0.5),
        };
        Drawing {
            kind,
            spots,
            text: String::new(),
            colour: if is_grey { Colour::GREY } else { Colour::BLACK },
            fill: Colour::WHITE,
            text_colour: Colour::BLACK,
            width,
            height,
            dash: 0.0,
            angle: 0.0,
        }
    }

    pub fn on_cells(kind: DrawingKind, cells: &[usize], geometry: Geometry) -> Drawing {
        Drawing::new(kind, cells.iter().map(|&cell| Spot::of(cell, geometry)).collect())
    }

    pub fn cells(&self, geometry: Geometry) -> Vec<usize> {
        self.spots.iter().filter_map(|spot| spot.cell(geometry)).collect()
    }

    /// The runs of spots that make up a line, an arrow or a polygon.
    pub fn strokes(&self) -> Vec<Vec<Spot>> {
        match (self.kind, self.spots.last_chunk()) {
            (DrawingKind::Arrow, Some(&last)) => {
                vec![self.spots.clone(), Spot::barbs(last, self.height).into()]
            }
            (DrawingKind::Polygon, _) => vec![[&self.spots[..], &self.spots[..1]].concat()],
            _ => vec![self.spots.clone()],
        }
    }

    /// Where a shape or a text stands.
    pub fn middle(&self) -> Spot {
        let mean = |part: fn(&Spot) -> f64| {
            self.spots.iter().map(part).sum::<f64>() / self.spots.len() as f64
        };
        Spot { row: mean(|it| it.row), column: mean(|it| it.column) }
    }

    /// A line that is drawn over the very cells of a constraint's line takes its place.
    pub fn replaces(&self, line: &[usize], geometry: Geometry) -> bool {
        self.kind == DrawingKind::Line && self.covers(&Drawing::on_cells(self.kind, line, geometry))
    }

    /// Whether the two are of one kind and in one place.
    pub fn covers(&self, other: &Drawing) -> bool {
        let has_all = |a: &Drawing, b: &Drawing| b.spots.iter().all(|spot| a.spots.contains(spot));
        self.kind == other.kind && has_all(self, other) && has_all(other, self)
    }
}
