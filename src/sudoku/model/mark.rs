use crate::base::Pos;

/// A part of a constraint's look. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Line {
        cells: Vec<usize>,
        pen: Pen,
    },
    /// The bulb is in the first cell.
    Thermometer(Vec<usize>),
    /// The circle is in the first cell.
    Arrow(Vec<usize>),
    /// A thin line from one corner of the grid to the other.
    Diagonal {
        is_rising: bool,
    },
    Shade(Vec<usize>),
    /// A grey circle or square behind the digit.
    Badge {
        cell: usize,
        is_round: bool,
    },
    Dot {
        cells: [usize; 2],
        is_black: bool,
    },
    /// Text halfway between two cells.
    Label {
        cells: [usize; 2],
        text: String,
        size: f64,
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
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub(crate) width: f64,
    pub(crate) opacity: f64,
    pub(crate) is_dotted: bool,
}
