use std::fmt;

use base::Pos;

use super::SIZES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    pub rows: usize,
    pub columns: usize,
}

impl BoxShape {
    /// The box of a grid that does not name one. Only the usual sizes have it.
    pub fn usual(size: usize) -> Option<BoxShape> {
        matches!(size, 4 | 6 | 8 | 9 | 10 | 12 | 16 | 25).then(|| BoxShape::squarest(size))
    }

    pub fn squarest(size: usize) -> BoxShape {
        let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
        BoxShape { rows, columns: size / rows }
    }

    pub fn size(self) -> usize {
        self.rows * self.columns
    }

    /// The number of the box that holds a cell of a square grid, in reading order from 0.
    pub(crate) fn number_of(self, cell: usize) -> usize {
        let Pos { row, column } = Pos::at(cell, self.size());
        row / self.rows * self.rows + column / self.columns
    }

    /// Whether such boxes fill a grid of this extent.
    pub fn tiles(self, rows: usize, columns: usize) -> bool {
        rows.is_multiple_of(self.rows) && columns.is_multiple_of(self.columns)
    }

    /// Whether it is a row or a column, and so adds no rule.
    pub fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// Reads `2x3`.
    pub fn parse(text: &str) -> Option<BoxShape> {
        let (rows, columns) = text.split_once(['x', 'X', '×', '*'])?;
        let number = |text: &str| text.trim().parse::<u8>().ok().map(usize::from);
        let shape = BoxShape { rows: number(rows)?, columns: number(columns)? };
        let least = if shape.is_line() { 2 } else { *SIZES.start() };
        (least..=*SIZES.end()).contains(&shape.size()).then_some(shape)
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
