//! How words may run.

use std::fmt;

use base::prose;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Movement {
    #[default]
    Snake,
    Boggle,
    Straight,
    Strands,
}

impl Movement {
    pub const NAMES: [(&'static str, Movement); 4] = [
        ("snake", Movement::Snake),
        ("boggle", Movement::Boggle),
        ("straight", Movement::Straight),
        ("strands", Movement::Strands),
    ];

    pub fn name(self) -> &'static str {
        Movement::NAMES[self as usize].0
    }

    /// A reminder of what the rule means, short enough for a lens.
    pub fn gist(self) -> &'static str {
        match self {
            Movement::Snake => "words bend, no diagonals",
            Movement::Boggle => "words bend any way",
            Movement::Straight => "classic word search",
            Movement::Strands => "words fill the grid",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Movement::Snake => {
                "Words can bend up, down, left and right. No letter is used twice in a word."
            }
            Movement::Boggle => {
                "Words can bend in any direction, even diagonally. No letter is used twice in a word."
            }
            Movement::Straight => {
                "Words run in straight lines: across, down or diagonally, forwards or backwards."
            }
            Movement::Strands => {
                "Words can bend in any direction, but never cross. \
                 Every letter belongs to exactly one word."
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(u8);

struct Bearing {
    name: &'static str,
    word: &'static str,
    arrow: char,
    /// Rows down and columns right.
    offset: (isize, isize),
}

/// Opposite directions are four apart, which `Direction::opposite` relies on.
const BEARINGS: [Bearing; 8] = [
    Bearing { name: "E", word: "across", arrow: '→', offset: (0, 1) },
    Bearing { name: "S", word: "down", arrow: '↓', offset: (1, 0) },
    Bearing { name: "SE", word: "diagonally down to the right", arrow: '↘', offset: (1, 1) },
    Bearing { name: "NE", word: "diagonally up to the right", arrow: '↗', offset: (-1, 1) },
    Bearing { name: "W", word: "backwards", arrow: '←', offset: (0, -1) },
    Bearing { name: "N", word: "up", arrow: '↑', offset: (-1, 0) },
    Bearing { name: "NW", word: "diagonally up to the left", arrow: '↖', offset: (-1, -1) },
    Bearing { name: "SW", word: "diagonally down to the left", arrow: '↙', offset: (1, -1) },
];

impl Direction {
    pub const ALL: [Direction; 8] = [
        Direction(0),
        Direction(1),
        Direction(2),
        Direction(3),
        Direction(4),
        Direction(5),
        Direction(6),
        Direction(7),
    ];

    #[inline]
    fn bearing(self) -> &'static Bearing {
        &BEARINGS[usize::from(self.0) % BEARINGS.len()]
    }

    /// Its place in `Direction::ALL`.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        self.bearing().name
    }

    pub fn word(self) -> &'static str {
        self.bearing().word
    }

    pub fn arrow(self) -> char {
        self.bearing().arrow
    }

    #[inline]
    pub fn offset(self) -> (isize, isize) {
        self.bearing().offset
    }

    pub fn is_diagonal(self) -> bool {
        !matches!(self.offset(), (0, _) | (_, 0))
    }

    pub fn opposite(self) -> Direction {
        Direction(self.0 ^ 4)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Directions(u8);

impl Directions {
    pub const ALL: Directions = Directions(0xff);
    const ORTHOGONAL: Directions = Directions(0b0011_0011);

    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Directions {
        Directions(directions.into_iter().fold(0, |all, direction| all | 1 << direction.0))
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&prose::join(self.iter().map(Direction::name), ", "))
    }
}

/// What becomes of a step off the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Stop,
    Wrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub movement: Movement,
    /// They only apply under `straight`.
    pub directions: Directions,
    pub wraps: bool,
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::new(Movement::Snake)
    }
}

impl Rule {
    pub fn new(movement: Movement) -> Rule {
        Rule { movement, directions: Directions::ALL, wraps: false }
    }

    pub fn is_straight(self) -> bool {
        self.movement == Movement::Straight
    }

    #[inline]
    pub fn edges(self) -> Edges {
        if self.wraps { Edges::Wrap } else { Edges::Stop }
    }

    /// The directions of a single step.
    pub fn steps(self) -> Directions {
        match self.movement {
            Movement::Snake => Directions::ORTHOGONAL,
            Movement::Boggle | Movement::Strands => Directions::ALL,
            Movement::Straight => self.directions,
        }
    }
}

/// The value of its `rules:` directive.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.movement.name(), if self.wraps { ", wrap" } else { "" })
    }
}
