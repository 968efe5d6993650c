//! What one style and size make of a block.

use syntax::{Code, Diagnostic, Fix, Span};

use crate::read::one_line;
use crate::read::parsed::Layout;
use crate::read::raw_grid::{RawGrid, Row, ScanResult};

pub(super) struct Reading {
    pub(super) found: ScanResult,
    pub(super) is_plausible: bool,
}

impl Reading {
    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.found.grids.iter().flat_map(|grid| &grid.rows)
    }

    /// Whether each grid has its number of rows.
    pub(super) fn is_complete(&self) -> bool {
        !self.found.grids.is_empty() && self.found.grids.iter().all(RawGrid::has_height)
    }

    /// Whether each row has its number of cells, too.
    pub(super) fn is_whole(&self) -> bool {
        !self.found.grids.is_empty() && self.found.grids.iter().all(RawGrid::is_whole)
    }

    /// Settles whether packed lines of 16 cells are rows, or 4 by 4 puzzles.
    pub(super) fn finish(self, text: &str, declared: Option<usize>) -> ScanResult {
        let is_puzzle = |row: &Row| {
            row.cells.len().abs_diff(16) <= 2 && one_line::is_four_by_four(row.span.of(text))
        };
        let repeats =
            |row: &Row| ('1'..='4').any(|digit| row.span.of(text).matches(digit).count() > 1);
        let first = &self.found.grids[0];
        let may_be_puzzles =
            declared.is_none() && first.header.is_none() && self.rows().all(is_puzzle);
        let may_be_grid = self.rows().count() == 16;
        let are_puzzles = may_be_puzzles && (!may_be_grid || self.rows().any(repeats));

        let (anchor, mut found) = (first.anchor(), self.found);
        let mut readings = [("one 16 by 16 grid", "4x4"), ("sixteen 4 by 4 puzzles", "2x2")];
        if are_puzzles {
            readings.reverse();
            let rows = found.grids.into_iter().flat_map(|grid| grid.rows);
            found.grids = rows.map(|row| RawGrid::flat(row, 4, Layout::Line)).collect();
        }
        if may_be_puzzles && may_be_grid {
            found.problems.push(ambiguity(text, anchor, readings));
        }
        found
    }
}

/// Each reading is a description and a box shape. The first is the one that was taken.
fn ambiguity(text: &str, first_row: Span, readings: [(&str, &str); 2]) -> Diagnostic {
    let [(taken_as, its_box), (other, other_box)] = readings;
    let message = format!(
        "these lines are read as {taken_as}, but could be {other}; \
         write `box: {its_box}` or `box: {other_box}` to say which"
    );
    let fixes = readings.map(|(reading, shape)| {
        Fix::insert_above(&format!("Read as {reading}"), text, first_row, &format!("box: {shape}"))
    });
    Diagnostic::new(Code::Ambiguous, first_row, message).with_fixes(fixes)
}
