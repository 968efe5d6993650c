//! The shape of a grid, and the digits that go into it.

use base::Pos;

use super::{BoxShape, Digits, Side, Unit, UnitKind};

/// A move by so many rows down and columns right.
pub type Step = (isize, isize);

/// Cells are numbered in reading order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub rows: usize,
    pub columns: usize,
    /// The digits go from 1 to this. A unit with fewer cells need not have them all.
    pub highest: usize,
    /// Whether no digit repeats in a row or column.
    pub lines_are_units: bool,
    pub boxes: Option<BoxShape>,
}

impl Geometry {
    /// A grid whose rows and columns each hold every digit once.
    pub fn square(size: usize, boxes: Option<BoxShape>) -> Geometry {
        Geometry { rows: size, columns: size, highest: size, lines_are_units: true, boxes }
    }

    /// The same with the boxes that are usual for its size.
    pub fn usual(size: usize) -> Geometry {
        Geometry::square(size, BoxShape::usual(size))
    }

    /// The same with the squarest boxes, which every size has.
    pub fn squarest(size: usize) -> Geometry {
        Geometry::square(size, Some(BoxShape::squarest(size)))
    }

    pub fn digits(self) -> Digits {
        Digits::all(self.highest)
    }

    pub fn cell_count(self) -> usize {
        self.rows * self.columns
    }

    pub fn pos(self, cell: usize) -> Pos {
        Pos::at(cell, self.columns)
    }

    /// None outside the grid.
    pub fn cell(self, pos: Pos) -> Option<usize> {
        (pos.row < self.rows && pos.column < self.columns).then(|| pos.index(self.columns))
    }

    pub fn moved(self, cell: usize, step: Step) -> Option<usize> {
        self.cell(self.pos(cell).moved(step, self.rows, self.columns)?)
    }

    /// Whether each two of the cells meet at an edge or a corner.
    pub(crate) fn all_touch(self, cells: &[usize]) -> bool {
        cells.iter().all(|&a| cells.iter().all(|&b| self.pos(a).touches(self.pos(b))))
    }

    /// The cells from `first` to the edge of the grid.
    pub(crate) fn ray(self, first: usize, step: Step) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&cell| self.moved(cell, step))
    }

    /// Every two cells that are this step apart.
    pub(crate) fn pairs(self, step: Step) -> impl Iterator<Item = [usize; 2]> {
        (0..self.cell_count()).filter_map(move |cell| Some([cell, self.moved(cell, step)?]))
    }

    /// The cells of every 2 by 2 square.
    pub(crate) fn squares(self) -> impl Iterator<Item = Vec<usize>> {
        self.pairs((1, 1)).map(|[first, last]| vec![first, first + 1, last - 1, last])
    }

    /// Each place beside the grid, as a side and the index of a row or column.
    pub fn lanes(self) -> impl Iterator<Item = (Side, usize)> {
        let count = move |side: Side| if side.is_row() { self.rows } else { self.columns };
        Side::ALL.into_iter().flat_map(move |side| (0..count(side)).map(move |index| (side, index)))
    }

    /// The cells of a row or column, starting from one side.
    pub fn lane(self, (side, index): (Side, usize)) -> Vec<usize> {
        let (row, column) = match side {
            Side::Left => (index, 0),
            Side::Right => (index, self.columns - 1),
            Side::Top => (0, index),
            Side::Bottom => (self.rows - 1, index),
        };
        self.ray(Pos { row, column }.index(self.columns), side.inwards()).collect()
    }

    /// The boxes, unless they are mere rows or columns.
    pub(crate) fn proper_boxes(self) -> Option<BoxShape> {
        self.boxes.filter(|boxes| !boxes.is_line())
    }

    /// The blocks that a layout sets apart: the boxes, or else the whole grid.
    pub(crate) fn blocks(self) -> BoxShape {
        self.proper_boxes().unwrap_or(BoxShape { rows: self.rows, columns: self.columns })
    }

    /// The number of the box that holds a cell, in reading order from 0.
    pub(crate) fn box_of(self, cell: usize) -> Option<usize> {
        let (Pos { row, column }, boxes) = (self.pos(cell), self.boxes?);
        Some(row / boxes.rows * self.columns.div_ceil(boxes.columns) + column / boxes.columns)
    }

    /// The rows, then the columns, then the boxes.
    pub(crate) fn units(self) -> Vec<Unit> {
        let mut units = Vec::new();
        if self.lines_are_units {
            units.extend(self.partition(UnitKind::Row, "row", |pos| pos.row));
            units.extend(self.partition(UnitKind::Column, "column", |pos| pos.column));
        }
        if self.proper_boxes().is_some() {
            let number_of = |pos: Pos| self.box_of(pos.index(self.columns)).unwrap_or(0);
            units.extend(self.partition(UnitKind::Box, "box", number_of));
        }
        units
    }

    /// The units into which `number_of` sorts the cells.
    pub(crate) fn partition(
        self,
        kind: UnitKind,
        noun: &str,
        number_of: impl Fn(Pos) -> usize,
    ) -> Vec<Unit> {
        let mut units: Vec<Unit> = Vec::new();
        for cell in 0..self.cell_count() {
            let number = number_of(self.pos(cell));
            let unit =
                |index| Unit { kind, name: format!("{noun} {}", index + 1), cells: Vec::new() };
            units.extend((units.len()..=number).map(unit));
            units[number].cells.push(cell);
        }
        units
    }
}
