//! The shape of a grid, and the digits that go into it.

use base::Pos;

use super::{BoxShape, Digits, Places, Scale, Side, Unit, UnitKind};

/// A move by so many rows down and columns right.
pub type Step = (isize, isize);

/// Cells are numbered in reading order, from 0. A hole keeps its number, and the cells outside the
/// grid come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub rows: usize,
    pub columns: usize,
    /// What the digits count as. A unit with fewer cells need not have them all.
    pub numbers: Scale,
    /// Whether no digit repeats in a row, column or box.
    pub is_sudoku: bool,
    pub boxes: Option<BoxShape>,
    pub holes: Places,
    pub outside: Places,
    /// The size of some overlapping grids, and their top left cells. Rows, columns and boxes are
    /// then only theirs.
    pub grids: Option<(usize, Places)>,
}

impl Geometry {
    /// A grid whose rows and columns each hold every digit once.
    pub fn square(size: usize, boxes: Option<BoxShape>) -> Geometry {
        Geometry {
            rows: size,
            columns: size,
            numbers: Scale::counting(1, size),
            is_sudoku: true,
            boxes,
            holes: Places::default(),
            outside: Places::default(),
            grids: None,
        }
    }

    /// Five grids of this size, of which the middle one shares a corner box with each of the others.
    pub fn samurai(size: usize) -> Geometry {
        let boxes = BoxShape::squarest(size);
        let (down, right) = (size - boxes.rows, size - boxes.columns);
        let corners = [(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)]
            .map(|(row, column)| Pos { row: row * down, column: column * right });
        let (rows, columns) = (2 * down + size, 2 * right + size);
        let is_covered = |pos: &Pos| corners.iter().any(|&corner| lies_in(corner, size, *pos));
        let places = (0..rows * columns).map(|cell| Pos::at(cell, columns));
        let (holes, grids) =
            (places.filter(|it| !is_covered(it)).collect(), corners.into_iter().collect());
        Geometry { rows, columns, holes, grids: Some((size, grids)), ..Geometry::squarest(size) }
    }

    /// The same with the boxes that are usual for its size.
    pub fn usual(size: usize) -> Geometry {
        Geometry::square(size, BoxShape::usual(size))
    }

    /// The same with the squarest boxes, which every size has.
    pub fn squarest(size: usize) -> Geometry {
        Geometry::square(size, Some(BoxShape::squarest(size)))
    }

    /// Whether it is a plain square whose rows and columns each hold every digit once.
    pub fn is_latin_square(&self) -> bool {
        [self.rows, self.columns] == [self.highest(); 2]
            && self.is_sudoku
            && self.holes.is_empty()
            && self.outside.is_empty()
            && self.grids.is_none()
    }

    /// The digits go from 1 to this, whatever they count as.
    #[inline]
    pub fn highest(&self) -> usize {
        self.numbers.count()
    }

    #[inline]
    pub fn digits(&self) -> Digits {
        self.numbers.digits()
    }

    /// The length of the longest row or column that may be a unit.
    pub fn side(&self) -> usize {
        self.grids.map_or(self.rows.max(self.columns), |(size, _)| size)
    }

    /// The number of cells and holes in the grid.
    #[inline]
    pub fn area(&self) -> usize {
        self.rows * self.columns
    }

    /// The same with the cells outside.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.area() + self.outside.count()
    }

    #[inline]
    pub fn is_hole(&self, cell: usize) -> bool {
        !self.holes.is_empty()
            && cell < self.area()
            && self.holes.contains(Pos::at(cell, self.columns))
    }

    /// Whether the text of the grid has a place for a digit there.
    #[inline]
    pub fn is_in_grid(&self, cell: usize) -> bool {
        cell < self.area() && !self.is_hole(cell)
    }

    /// Those of the grid, without its holes.
    pub fn cells(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.area()).filter(move |&cell| !self.is_hole(cell))
    }

    #[inline]
    pub fn pos(&self, cell: usize) -> Pos {
        let outside =
            cell.checked_sub(self.area()).and_then(|index| self.outside.iter().nth(index));
        outside.unwrap_or(Pos::at(cell, self.columns))
    }

    /// None for a hole, and outside the grid.
    #[inline]
    pub fn cell(&self, pos: Pos) -> Option<usize> {
        let is_inside = pos.row < self.rows && pos.column < self.columns;
        (is_inside && !self.holes.contains(pos)).then(|| pos.index(self.columns))
    }

    /// The cell that a constraint means by this name, which may be outside the grid, or why there is
    /// none.
    pub fn named_cell(&self, pos: Pos) -> Result<usize, String> {
        let outside = || Some(self.area() + self.outside.iter().position(|it| it == pos)?);
        self.cell(pos).or_else(outside).ok_or_else(|| match self.holes.contains(pos) {
            true => format!("{pos} is a hole in the grid, so there is no cell there"),
            false => {
                format!("{pos} is outside the grid, which is {} by {}", self.rows, self.columns)
            }
        })
    }

    #[inline]
    pub fn moved(&self, cell: usize, step: Step) -> Option<usize> {
        self.cell(self.pos(cell).shifted(step))
    }

    /// The cell, and those that touch it at an edge or a corner.
    pub fn around(self, cell: usize) -> impl Iterator<Item = usize> {
        (0..9).filter_map(move |index| self.moved(cell, (index / 3 - 1, index % 3 - 1)))
    }

    /// Whether each two of the cells meet at an edge or a corner.
    pub(crate) fn all_touch(self, cells: &[usize]) -> bool {
        cells.iter().all(|&a| cells.iter().all(|&b| self.pos(a).touches(self.pos(b))))
    }

    /// The cells from `first` to the edge of the grid. It passes over holes.
    pub(crate) fn ray(self, first: usize, step: Step) -> impl Iterator<Item = usize> {
        let next = move |pos: &Pos| pos.moved(step, self.rows, self.columns);
        std::iter::successors(Some(self.pos(first)), next).filter_map(move |pos| self.cell(pos))
    }

    /// Every two cells that are this step apart.
    pub(crate) fn pairs(self, step: Step) -> impl Iterator<Item = [usize; 2]> {
        self.cells().filter_map(move |cell| Some([cell, self.moved(cell, step)?]))
    }

    /// The cells of every 2 by 2 square.
    pub(crate) fn squares(self) -> impl Iterator<Item = Vec<usize>> {
        let squares =
            self.pairs((1, 1)).map(|[first, last]| vec![first, first + 1, last - 1, last]);
        squares.filter(move |square| square.iter().all(|&cell| !self.is_hole(cell)))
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
        let tiles = |it: &BoxShape| it.tiles(self.rows, self.columns);
        self.proper_boxes()
            .filter(tiles)
            .unwrap_or(BoxShape { rows: self.rows, columns: self.columns })
    }

    /// Each grid that has rows, columns and boxes of its own, as its top left cell and its extent.
    fn whole_grids(self) -> Vec<(Pos, BoxShape)> {
        let extent = |rows, columns| BoxShape { rows, columns };
        match self.grids {
            Some((size, corners)) => corners.iter().map(|it| (it, extent(size, size))).collect(),
            None => vec![(Pos { row: 0, column: 0 }, extent(self.rows, self.columns))],
        }
    }

    /// The cells of each tile of this shape, in a grid with this corner and extent.
    fn tiles(self, (corner, grid): (Pos, BoxShape), tile: BoxShape) -> Vec<Vec<usize>> {
        let mut tiles = vec![Vec::new(); grid.size() / tile.size()];
        for Pos { row, column } in (0..grid.size()).map(|index| Pos::at(index, grid.columns)) {
            let number = row / tile.rows * (grid.columns / tile.columns) + column / tile.columns;
            tiles[number].extend(self.cell(corner.shifted((row as isize, column as isize))));
        }
        tiles
    }

    /// The cells of each box, in reading order. They are there even if digits may repeat in them.
    pub fn box_cells(self) -> Vec<Vec<usize>> {
        let of_grid = |grid| self.proper_boxes().map_or(Vec::new(), |it| self.tiles(grid, it));
        let mut boxes = Vec::from_iter(self.whole_grids().into_iter().flat_map(of_grid));
        boxes.retain(|cells| !cells.is_empty());
        boxes.sort_unstable();
        boxes.dedup();
        boxes
    }

    /// The rows, then the columns, then the boxes.
    pub(crate) fn units(self) -> Vec<Unit> {
        let mut units = Vec::new();
        for (kind, noun) in [(UnitKind::Row, "row"), (UnitKind::Column, "column")] {
            for grid @ (corner, BoxShape { rows, columns }) in self.whole_grids() {
                let (line, first) = match kind {
                    UnitKind::Row => (BoxShape { rows: 1, columns }, corner.row + 1),
                    _ => (BoxShape { rows, columns: 1 }, corner.column + 1),
                };
                let place =
                    self.grids.map_or(String::new(), |_| format!(" of the grid at {corner}"));
                let unit =
                    |(cells, number)| Unit { kind, name: format!("{noun} {number}{place}"), cells };
                units.extend(self.tiles(grid, line).into_iter().zip(first..).map(unit));
            }
        }
        for (cells, number) in self.box_cells().into_iter().zip(1..) {
            let name = match self.grids {
                Some(_) => format!("the box at {}", self.pos(cells[0])),
                None => format!("box {number}"),
            };
            units.push(Unit { kind: UnitKind::Box, name, cells });
        }
        units.retain(|unit| self.is_sudoku && !unit.cells.is_empty());
        units
    }

    /// The units into which `number_of` sorts the cells.
    pub(crate) fn partition(self, noun: &str, number_of: impl Fn(Pos) -> usize) -> Vec<Unit> {
        let mut units: Vec<Unit> = Vec::new();
        for cell in self.cells() {
            let (number, kind) = (number_of(self.pos(cell)), UnitKind::Extra);
            let unit =
                |index| Unit { kind, name: format!("{noun} {}", index + 1), cells: Vec::new() };
            units.extend((units.len()..=number).map(unit));
            units[number].cells.push(cell);
        }
        units
    }
}

fn lies_in(corner: Pos, size: usize, pos: Pos) -> bool {
    let (down, right) = corner.step_to(pos);
    [down, right].iter().all(|it| (0..size as isize).contains(it))
}
