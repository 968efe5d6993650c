//! How the numbers and the cells of a constraint are written.

use crate::base::{Pos, prose};
use crate::sudoku::{Constraint, Rules};

/// What stands before the colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbers {
    None,
    Optional,
    One,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// It has no cells, and is named in `rules:`.
    WholeGrid,
    Cells,
    /// Each cell touches the one before it. A loop ends on one of its earlier cells.
    Line {
        may_loop: bool,
    },
    /// Two cells that share an edge.
    Domino,
    /// A whole row or column.
    Lane,
    /// A grid of letters below the directive, with a group for each letter.
    Map,
}

impl Shape {
    /// The words that tell one constraint from the others of its family.
    pub(super) fn place(self, constraint: &Constraint, size: usize) -> String {
        let pos = |cell| Pos::at(cell, size);
        if let Some((side, index)) = constraint.lane(size) {
            return format!(" in {} {}", if side.is_row() { "row" } else { "column" }, index + 1);
        }
        match (self, constraint.cells()) {
            (Shape::Domino, &[a, b]) => format!(" between {} and {}", pos(a), pos(b)),
            (Shape::Cells | Shape::Line { .. }, &[first, ..]) => format!(" at {}", pos(first)),
            _ => String::new(),
        }
    }

    pub(super) fn min_cells(self) -> usize {
        match self {
            Shape::WholeGrid | Shape::Lane | Shape::Map => 0,
            Shape::Cells => 1,
            Shape::Line { .. } | Shape::Domino => 2,
        }
    }

    /// The indices of the first cell that stands twice where it may not.
    pub(crate) fn repeat_in(self, cells: &[usize]) -> Option<(usize, usize)> {
        const SHORTEST_LOOP: usize = 3;
        (1..cells.len()).find_map(|again| {
            let first = cells[..again].iter().position(|&cell| cell == cells[again])?;
            let closes_loop = self == Shape::Line { may_loop: true }
                && again + 1 == cells.len()
                && again - first >= SHORTEST_LOOP;
            (!closes_loop).then_some((first, again))
        })
    }

    pub(super) fn validate(
        self,
        constraint: &Constraint,
        noun: &str,
        rules: &Rules,
    ) -> Result<(), String> {
        let cells = constraint.cells();
        if let Some((_, again)) = self.repeat_in(cells) {
            return Err(format!("{} is listed twice", rules.pos(cells[again])));
        }
        let gap = |are_close: fn((usize, usize)) -> bool| {
            let mut steps = cells.windows(2).map(|pair| (rules.pos(pair[0]), rules.pos(pair[1])));
            steps.find(|&(a, b)| !are_close(a.distance(b)))
        };
        let fault = match self {
            Shape::Cells if cells.is_empty() => Some(format!("this {noun} needs its cells, such as `r1c1 r1c2`")),
            Shape::Line { .. } if cells.len() < 2 => Some(format!("this {noun} needs at least two cells")),
            Shape::Line { .. } => gap(|(rows, columns)| rows.max(columns) == 1).map(|(a, b)| {
                format!("{a} and {b} do not touch; list every cell that the line passes through, in order")
            }),
            Shape::Domino if cells.len() != 2 => {
                Some(format!("this {noun} needs two cells, but has {}", prose::count(cells.len(), "cell")))
            }
            Shape::Domino => {
                gap(|(rows, columns)| rows + columns == 1).map(|(a, b)| format!("{a} and {b} do not share an edge"))
            }
            Shape::WholeGrid | Shape::Cells | Shape::Lane | Shape::Map => None,
        };
        fault.map_or(Ok(()), Err)
    }
}
