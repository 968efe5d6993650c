//! A grid that has been cut into cells, which have no meaning yet.

use syntax::{Diagnostic, Span};

use super::cells::is_gap;
use super::parsed::{CellSpan, Layout, Notation};
use crate::{Constraint, Symbols};

#[derive(Debug, Default)]
pub(super) struct RawGrid {
    /// The number of columns.
    pub(super) size: usize,
    /// The number of rows, for a grid that may be oblong or have holes.
    pub(super) stated_rows: Option<usize>,
    pub(super) layout: Layout,
    /// A puzzle on one line is a single row.
    pub(super) rows: Vec<Row>,
    /// The cells of a line above the grid that may name its symbols.
    pub(super) header: Option<Row>,
    pub(super) label: Option<Span>,
    /// The cells of a solution that stands below it, or beside it in a JSON object.
    pub(super) solution: Option<Vec<Span>>,
    /// In place of rows, for a line that [`super::one_line::standard`] reads.
    pub(super) standard: Option<Span>,
    /// A plain grid has none.
    pub(super) notation: Option<Notation>,
    pub(super) setup: Option<Box<OwnSetup>>,
    /// Whether rules stand beside it in some other notation, so that it can have no verdict.
    pub(super) has_unread_rules: bool,
}

/// What a grid's own format says of its rules. The section's directives add to it.
#[derive(Debug)]
pub(super) struct OwnSetup {
    pub(super) has_boxes: bool,
    pub(super) symbols: Option<Symbols>,
    /// Each with the text that states it.
    pub(super) constraints: Vec<(Constraint, Span)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) span: Span,
    pub(super) cells: Vec<CellSpan>,
    /// Whether its characters do not stand where the frame has cells.
    pub(super) is_misaligned: bool,
    /// If the author is typing in it, the number of cells before the cursor.
    pub(super) typed_at: Option<usize>,
}

impl Row {
    /// No more cells of a line are kept, since no puzzle has nearly so many.
    pub(super) const MAX_CELLS: usize = 100_000;

    pub(super) fn new(span: Span, cells: impl IntoIterator<Item = Span>) -> Row {
        let cells = cells.into_iter().take(Row::MAX_CELLS).map(CellSpan::from).collect();
        Row { span, cells, ..Row::default() }
    }

    /// A cell for each character that is not a gap.
    pub(super) fn packed(text: &str, span: Span) -> Row {
        Row::new(span, span.chars(text).filter(|&(_, c)| !is_gap(c)).map(|(cell, _)| cell))
    }

    pub(super) fn with_cursor(self, cursor: Option<usize>) -> Row {
        let before = |cursor| self.cells.partition_point(|cell| cell.span.end() <= cursor);
        Row { typed_at: cursor.map(before), ..self }
    }

    /// Whether it is too short only because the author is still typing it.
    pub(super) fn is_unfinished(&self, size: usize) -> bool {
        self.typed_at.is_some() && self.cells.len() < size
    }

    pub(super) fn is_misfit(&self, size: usize) -> bool {
        !self.fits(size) && !self.is_unfinished(size)
    }

    pub(super) fn fits(&self, size: usize) -> bool {
        self.cells.len() == size && !self.is_misaligned
    }
}

impl RawGrid {
    /// Whole grids, if the rows divide into them. If not, one grid with a wrong number of rows:
    /// any other cut could put rows of two puzzles together.
    pub(super) fn stack(
        size: usize,
        height: usize,
        layout: Layout,
        rows: Vec<Row>,
    ) -> Vec<RawGrid> {
        let height = if rows.len().is_multiple_of(height) { height } else { rows.len() };
        let (count, mut rows) = (rows.len().checked_div(height).unwrap_or(0), rows.into_iter());
        let grid = |rows| RawGrid { size, layout, rows, ..RawGrid::default() };
        (0..count).map(|_| grid(rows.by_ref().take(height).collect())).collect()
    }

    /// A whole puzzle in one run of cells, whose number may be off.
    pub(super) fn flat(row: Row, size: usize, layout: Layout) -> RawGrid {
        RawGrid { size, layout, rows: vec![row], ..RawGrid::default() }
    }

    pub(super) fn standard(span: Span) -> RawGrid {
        RawGrid { size: 9, layout: Layout::Line, standard: Some(span), ..RawGrid::default() }
    }

    pub(super) fn span(&self) -> Span {
        let rows = self.rows.iter().map(|row| row.span).reduce(Span::cover);
        self.standard.or(rows).unwrap_or_default()
    }

    /// In reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Span> {
        let bytes = self.standard.into_iter().flat_map(Span::range).map(|at| Span::at(at, 1));
        bytes.chain(self.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.span))
    }

    /// Its first row.
    pub(super) fn anchor(&self) -> Span {
        self.rows.first().map_or_else(|| self.span(), |row| row.span)
    }

    /// The rows that it needs.
    pub(super) fn height(&self) -> usize {
        self.stated_rows.unwrap_or(self.size)
    }

    /// The cells that each of its rows needs.
    pub(super) fn width(&self) -> usize {
        if self.layout.is_flat() { self.size * self.height() } else { self.size }
    }

    pub(super) fn has_height(&self) -> bool {
        self.layout.is_flat() || self.rows.len() == self.height()
    }

    pub(super) fn unfinished_row(&self) -> Option<usize> {
        self.rows.iter().position(|row| row.is_unfinished(self.width()))
    }

    pub(super) fn is_whole(&self) -> bool {
        self.has_height() && self.rows.iter().all(|row| row.fits(self.width()))
    }
}

/// What a reader made of the lines at the start of a slice.
#[derive(Debug, Default)]
pub(super) struct ScanResult {
    pub(super) lines: usize,
    pub(super) grids: Vec<RawGrid>,
    /// Lines of text above one of the grids.
    pub(super) labels: Vec<Span>,
    /// Lines of text after the last of them.
    pub(super) text: Vec<Span>,
    pub(super) problems: Vec<Diagnostic>,
}

impl ScanResult {
    /// So many lines, in which nothing has been found yet.
    pub(super) fn of(lines: usize) -> ScanResult {
        ScanResult { lines, ..ScanResult::default() }
    }

    /// The text above a grid becomes its labels.
    pub(super) fn push(&mut self, grid: RawGrid) {
        self.grids.push(RawGrid { label: grid.label.or(self.text.last().copied()), ..grid });
        self.labels.append(&mut self.text);
    }

    pub(super) fn append(&mut self, mut next: ScanResult) {
        if next.grids.is_empty() && !next.problems.is_empty() {
            // It stood above something that was meant to be a grid.
            self.text.clear();
        }
        for grid in next.grids {
            self.push(grid);
        }
        self.lines += next.lines;
        self.labels.append(&mut next.labels);
        self.text.append(&mut next.text);
        self.problems.append(&mut next.problems);
    }
}
