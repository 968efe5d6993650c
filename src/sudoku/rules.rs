//! The shape of a puzzle: its size, the groups of cells in which no digit repeats, and its
//! variant constraints.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::propagate::Network;
use super::variants::{Constraint, Kind};
use crate::base::{Pos, fingerprint};

pub(crate) const MAX_SIZE: usize = 25;
pub(crate) const SIZES: std::ops::RangeInclusive<usize> = 4..=MAX_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoxShape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl BoxShape {
    /// The box of a grid that does not name one. Only the usual sizes have it.
    pub(crate) fn usual(size: usize) -> Option<BoxShape> {
        matches!(size, 4 | 6 | 8 | 9 | 10 | 12 | 16 | 25).then(|| BoxShape::squarest(size))
    }

    pub(crate) fn squarest(size: usize) -> BoxShape {
        let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
        BoxShape { rows, columns: size / rows }
    }

    pub(crate) fn size(self) -> usize {
        self.rows * self.columns
    }

    /// Whether it is a row or a column, and so adds no rule.
    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The number of the box that holds `pos`, in reading order from 0.
    pub(crate) fn number_of(self, pos: Pos) -> usize {
        pos.row / self.rows * self.rows + pos.column / self.columns
    }

    /// Reads `2x3`.
    pub(crate) fn parse(text: &str) -> Option<BoxShape> {
        let (rows, columns) = text.split_once(['x', 'X', '×', '*'])?;
        let number = |text: &str| text.trim().parse::<u8>().ok().map(usize::from);
        let shape = BoxShape { rows: number(rows)?, columns: number(columns)? };
        SIZES.contains(&shape.size()).then_some(shape)
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnitKind {
    Row,
    Column,
    /// A box, or a jigsaw region in its place.
    Box,
    /// A diagonal, a window or a cage.
    Extra,
}

/// Cells in which no digit repeats. One with a cell for each digit is a *house*.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub(crate) kind: UnitKind,
    pub(crate) name: String,
    pub(crate) cells: Vec<usize>,
}

impl Unit {
    /// The `size` units into which `number_of` sorts the cells.
    pub(crate) fn partition(
        kind: UnitKind,
        noun: &str,
        size: usize,
        number_of: impl Fn(Pos) -> usize,
    ) -> Vec<Unit> {
        let unit =
            |number| Unit { kind, name: format!("{noun} {}", number + 1), cells: Vec::new() };
        let mut units: Vec<Unit> = (0..size).map(unit).collect();
        for cell in 0..size * size {
            units[number_of(Pos::at(cell, size))].cells.push(cell);
        }
        units
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) size: usize,
    pub(crate) boxes: Option<BoxShape>,
    pub(crate) constraints: Vec<Constraint>,
    /// For each constraint, whether it binds. A dot that does not still counts as a dot for
    /// `all-dots`, so that switching constraints off can only add solutions.
    binds: Vec<bool>,
    /// The rows, then the columns, then the boxes, then those of the constraints.
    pub(crate) units: Vec<Unit>,
    /// Equal for equal rules.
    pub(crate) fingerprint: u128,
    /// For each cell, the indices of its units.
    units_of: Vec<Vec<usize>>,
    /// For each cell, the others that cannot hold the same digit, in order.
    peers: Vec<Vec<usize>>,
    /// The same as a table, with a row for each cell.
    sight: Vec<bool>,
    network: OnceLock<Network>,
}

impl Rules {
    /// Rows, columns and boxes. A collection has thousands of puzzles to share them.
    pub(crate) fn classic(size: usize, boxes: Option<BoxShape>) -> Arc<Rules> {
        type Shape = (usize, Option<BoxShape>);
        thread_local! {
            static MADE: RefCell<FxHashMap<Shape, Arc<Rules>>> = RefCell::default();
        }
        let make = || Arc::new(Rules::build(size, boxes, Vec::new(), Vec::new()));
        MADE.with_borrow_mut(|made| made.entry((size, boxes)).or_insert_with(make).clone())
    }

    pub(crate) fn new(
        size: usize,
        boxes: Option<BoxShape>,
        constraints: Vec<Constraint>,
    ) -> Arc<Rules> {
        if constraints.is_empty() {
            return Rules::classic(size, boxes);
        }
        let binds = vec![true; constraints.len()];
        Arc::new(Rules::build(size, boxes, constraints, binds))
    }

    /// These rules with only the constraints at some indices binding.
    pub(crate) fn binding_only(&self, binds: impl Fn(usize) -> bool) -> Arc<Rules> {
        let binds: Vec<bool> = (0..self.constraints.len()).map(binds).collect();
        if !binds.contains(&true) {
            return Rules::classic(self.size, self.boxes);
        }
        Arc::new(Rules::build(self.size, self.boxes, self.constraints.clone(), binds))
    }

    fn build(
        size: usize,
        boxes: Option<BoxShape>,
        constraints: Vec<Constraint>,
        binds: Vec<bool>,
    ) -> Rules {
        let mut units = Unit::partition(UnitKind::Row, "row", size, |pos| pos.row);
        units.extend(Unit::partition(UnitKind::Column, "column", size, |pos| pos.column));
        if let Some(boxes) = boxes.filter(|boxes| !boxes.is_line()) {
            units.extend(Unit::partition(UnitKind::Box, "box", size, |pos| boxes.number_of(pos)));
        }
        let mut sorted: Vec<_> = constraints.iter().zip(&binds).collect();
        sorted.sort_unstable();
        let mut rules = Rules {
            fingerprint: fingerprint(|hasher| (size, boxes, sorted).hash(hasher)),
            size,
            boxes,
            constraints,
            binds,
            units,
            units_of: vec![Vec::new(); size * size],
            peers: Vec::new(),
            sight: vec![false; size.pow(4)],
            network: OnceLock::new(),
        };
        let mut extra_units = Vec::new();
        let mut distinct = Vec::new();
        for (_, constraint) in rules.binding() {
            extra_units.extend(constraint.family().units(constraint, &rules));
            distinct.extend(constraint.family().distinct(constraint, &rules));
        }
        rules.units.extend(extra_units);
        rules.index_cells(&distinct);
        rules
    }

    /// Works out each cell's units and peers. `distinct` has further groups of different digits.
    fn index_cells(&mut self, distinct: &[Vec<usize>]) {
        for (index, unit) in self.units.iter().enumerate() {
            for &cell in &unit.cells {
                self.units_of[cell].push(index);
            }
        }
        let cell_count = self.cell_count();
        for group in self.units.iter().map(|unit| &unit.cells).chain(distinct) {
            for &cell in group {
                for &other in group {
                    self.sight[cell * cell_count + other] = other != cell;
                }
            }
        }
        let peers = |row: &[bool]| (0..cell_count).filter(|&other| row[other]).collect();
        self.peers = self.sight.chunks(cell_count).map(peers).collect();
    }

    /// The boxes, unless they are mere rows or columns.
    pub(crate) fn proper_boxes(&self) -> Option<BoxShape> {
        self.boxes.filter(|boxes| !boxes.is_line())
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.constraints.is_empty()
    }

    /// Whether this is the usual 9 by 9 with nothing added.
    pub(crate) fn is_standard(&self) -> bool {
        self.is_classic() && self.boxes == Some(BoxShape { rows: 3, columns: 3 })
    }

    /// The constraints that bind, with their indices.
    pub(crate) fn binding(&self) -> impl Iterator<Item = (usize, &Constraint)> {
        self.constraints.iter().enumerate().filter(|&(index, _)| self.binds[index])
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().filter(move |constraint| constraint.kind == kind)
    }

    pub(crate) fn has(&self, kind: Kind) -> bool {
        self.of_kind(kind).next().is_some()
    }

    /// The propagators, which are built when a search first needs them.
    pub(crate) fn network(&self) -> &Network {
        self.network.get_or_init(|| Network::new(self))
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.size * self.size
    }

    pub(crate) fn pos(&self, cell: usize) -> Pos {
        Pos::at(cell, self.size)
    }

    pub(crate) fn houses(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.cells.len() == self.size)
    }

    pub(crate) fn units_of(&self, cell: usize) -> impl Iterator<Item = &Unit> + Clone {
        self.units_of[cell].iter().map(|&unit| &self.units[unit])
    }

    pub(crate) fn peers(&self, cell: usize) -> &[usize] {
        &self.peers[cell]
    }

    /// Whether two cells are different ones that cannot hold the same digit.
    pub(crate) fn sees(&self, cell: usize, other: usize) -> bool {
        self.sight[cell * self.cell_count() + other]
    }
}
