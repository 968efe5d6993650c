use std::fmt;

/// A cell of a grid. It counts from 0 here, and from 1 wherever a person sees it.
///
/// The row above a grid and the column to its left wrap around to `usize::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub row: usize,
    pub column: usize,
}

impl Pos {
    /// The cell at `index`, in reading order.
    pub fn at(index: usize, columns: usize) -> Pos {
        Pos { row: index / columns, column: index % columns }
    }

    pub fn index(self, columns: usize) -> usize {
        self.row * columns + self.column
    }

    /// How many rows and how many columns lie between the two.
    pub fn distance(self, other: Pos) -> (usize, usize) {
        let (down, right) = self.step_to(other);
        (down.unsigned_abs(), right.unsigned_abs())
    }

    /// How many rows down and columns right the other lies.
    pub fn step_to(self, other: Pos) -> (isize, isize) {
        (other.row.wrapping_sub(self.row) as isize, other.column.wrapping_sub(self.column) as isize)
    }

    /// The place so many rows down and columns right, which may be outside the grid.
    pub fn shifted(self, (down, right): (isize, isize)) -> Pos {
        Pos {
            row: self.row.wrapping_add_signed(down),
            column: self.column.wrapping_add_signed(right),
        }
    }

    /// Whether the two are the same cell, or meet at an edge or a corner.
    pub fn touches(self, other: Pos) -> bool {
        matches!(self.distance(other), (0..=1, 0..=1))
    }

    /// The cell so many rows down and columns right, if a grid of this extent has it.
    pub fn moved(self, step: (isize, isize), rows: usize, columns: usize) -> Option<Pos> {
        Some(self.shifted(step)).filter(|pos| pos.row < rows && pos.column < columns)
    }

    /// Reads `r3c5`, in either letter case. Row or column 0 is none.
    pub fn parse(text: &str) -> Option<Pos> {
        Pos::parse_with_margin(text).filter(|pos| !pos.numbers().contains(&0))
    }

    /// The same, with row and column 0.
    pub fn parse_with_margin(text: &str) -> Option<Pos> {
        let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let index = |number: &str| {
            let number = number.parse::<usize>().ok().filter(|_| !number.starts_with('+'))?;
            Some(number.wrapping_sub(1))
        };
        Some(Pos { row: index(row)?, column: index(column)? })
    }

    /// Row and column, counted from 1.
    pub fn numbers(self) -> [usize; 2] {
        [self.row, self.column].map(|index| index.wrapping_add(1))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row, column] = self.numbers();
        write!(f, "r{row}c{column}")
    }
}
