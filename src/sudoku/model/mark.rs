use base::Pos;

use super::{Colour, Geometry, Spot};

/// A part of a constraint's look. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line {
        cells: Vec<usize>,
        pen: Pen,
    },
    /// A disc with the ink of a line, such as the bulb of a thermometer.
    Bulb {
        cell: usize,
        pen: Pen,
        radius: f64,
    },
    /// A pill of one cell is a circle.
    Arrow {
        pill: Vec<usize>,
        shaft: Vec<usize>,
    },
    /// The head of an arrow on the second cell, which points away from the first.
    Arrowhead {
        cells: [usize; 2],
        pen: Pen,
    },
    /// A thin line from one corner of the grid to the other.
    Diagonal {
        is_rising: bool,
    },
    Shade {
        cells: Vec<usize>,
        colour: Colour,
    },
    /// A grey circle or square behind the digit.
    Badge {
        cell: usize,
        is_round: bool,
    },
    /// An outline around the digit.
    Ring {
        cell: usize,
        frame: Frame,
        colour: Colour,
    },
    /// A small circle on the edge or the corner where the cells meet, perhaps with digits in it.
    Dot {
        cells: Vec<usize>,
        is_black: bool,
        text: String,
    },
    /// Text halfway between two cells.
    Label {
        cells: [usize; 2],
        text: String,
        size: f64,
    },
    /// An inequality sign on the edge between two cells. Its tip points at the second.
    Sign([usize; 2]),
    /// A thick bar between two cells.
    Wall([usize; 2]),
    /// The edge between two cells, drawn as that of a box is.
    Border([usize; 2]),
    /// A hidden number, in the top right corner of its cell.
    Aside {
        cell: usize,
        text: String,
    },
    /// Small text along the bottom of a cell.
    Note {
        cell: usize,
        text: String,
    },
    Cage {
        cells: Vec<usize>,
        is_dotted: bool,
        label: Option<String>,
    },
    /// Text outside the grid, one step before the first cell of a row, a column or a diagonal.
    OutsideClue {
        first: Pos,
        step: (isize, isize),
        text: String,
        frame: Option<Frame>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    Circle,
    Square,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    /// The word for the colour in printed rules.
    pub(crate) colour_name: &'static str,
    pub pattern: Pattern,
}

/// What tells one kind of line from the others in black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Fine,
    Thin,
    Medium,
    Wide,
    Hollow,
    Dotted,
    Dashed,
    /// A thin line with a shape halfway between each two cells.
    Beaded(Frame),
}

impl Pen {
    pub const fn new(colour_name: &'static str, hex: u32, pattern: Pattern) -> Pen {
        Pen { colour: Colour::rgb(hex), colour_name, pattern }
    }

    pub(crate) const fn grey(pattern: Pattern) -> Pen {
        Pen { colour: Colour::GREY, colour_name: "grey", pattern }
    }
}

impl Pattern {
    pub fn width(self) -> f64 {
        match self {
            Pattern::Fine => 0.07,
            Pattern::Beaded(_) => 0.1,
            Pattern::Thin | Pattern::Dotted => 0.16,
            Pattern::Dashed => 0.18,
            Pattern::Medium | Pattern::Hollow => 0.28,
            Pattern::Wide => 0.48,
        }
    }

    /// Completes the phrase "green lines …".
    pub(crate) fn description(self) -> &'static str {
        match self {
            Pattern::Fine => "are very thin",
            Pattern::Thin => "are thin and solid",
            Pattern::Medium => "are of medium width",
            Pattern::Wide => "are wide",
            Pattern::Hollow => "are hollow",
            Pattern::Dotted => "are dotted",
            Pattern::Dashed => "are dashed",
            Pattern::Beaded(Frame::Circle) => "have round beads",
            Pattern::Beaded(Frame::Square) => "have square beads",
            Pattern::Beaded(Frame::Diamond) => "have diamond beads",
        }
    }
}

impl Mark {
    /// The cell of a pill that is nearest to the start of its shaft.
    pub fn arrow_start(pill: &[usize], shaft: &[usize], geometry: Geometry) -> usize {
        let distance = |cell: &&usize| {
            let (rows, columns) = geometry.pos(**cell).distance(geometry.pos(shaft[0]));
            rows * rows + columns * columns
        };
        *pill.iter().min_by_key(distance).unwrap_or(&shaft[0])
    }

    /// The cells that it is on. A mark on an edge has the two that meet there.
    pub fn cells(&self, geometry: Geometry) -> Vec<usize> {
        match self {
            Mark::Line { cells, .. }
            | Mark::Shade { cells, .. }
            | Mark::Dot { cells, .. }
            | Mark::Cage { cells, .. } => cells.clone(),
            Mark::Bulb { cell, .. }
            | Mark::Badge { cell, .. }
            | Mark::Ring { cell, .. }
            | Mark::Aside { cell, .. }
            | Mark::Note { cell, .. } => vec![*cell],
            Mark::Label { cells, .. }
            | Mark::Sign(cells)
            | Mark::Wall(cells)
            | Mark::Border(cells)
            | Mark::Arrowhead { cells, .. } => cells.into(),
            Mark::Arrow { pill, shaft } => [pill.as_slice(), shaft].concat(),
            Mark::OutsideClue { first, .. } => Vec::from_iter(geometry.cell(*first)),
            Mark::Diagonal { .. } => Vec::new(),
        }
    }

    /// The ends of the edge between two neighbours. Across a corner, it is short.
    pub fn between([a, b]: [Spot; 2]) -> [Spot; 2] {
        let (down, right) = (b.row - a.row, b.column - a.column);
        let reach = if down == 0.0 || right == 0.0 { 0.5 } else { 0.15 };
        [reach, -reach].map(|it| a.moved(down / 2.0 + it * right, right / 2.0 - it * down))
    }
}
