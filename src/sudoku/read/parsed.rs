//! A puzzle together with its place in the text.

use std::collections::BTreeMap;
use std::sync::Arc;

use syntax::{Edit, Span};

use crate::fog::FoggedPuzzle;
use crate::{Constraint, Digit, Drawing, Puzzle, Symbols, Symmetry, validate};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// All cells on one line.
    #[default]
    Line,
    /// A row a line, with a character for each empty cell.
    Rows,
    /// A row a line, between delimiters. An empty field is an empty cell.
    Fields,
    /// A row a line, in a frame. A space is an empty cell.
    Frame,
    /// An array of rows.
    Array,
    /// All cells in one array.
    FlatArray,
}

impl Layout {
    pub fn is_flat(self) -> bool {
        matches!(self, Layout::Line | Layout::FlatArray)
    }
}

/// How a text writes pencil marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// Each cell is a run of digits, perhaps with annotations.
    Sets,
    /// Each cell has nine characters, one for each digit.
    Slots,
    /// A line of HoDoKu's library. It lists the candidates that have been `deleted`.
    Library { deleted: Span },
}

/// Where a cell is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellSpan {
    pub span: Span,
    /// For a cell of a frame that its line does not reach: the spaces missing before and after it.
    pub(super) padding: Option<(u8, u8)>,
}

impl From<Span> for CellSpan {
    fn from(span: Span) -> CellSpan {
        CellSpan { span, padding: None }
    }
}

/// Where a constraint is written.
#[derive(Clone, Debug, Default)]
pub struct ConstraintSource {
    /// A rule that the caller supplied has none.
    pub span: Option<Span>,
    /// The text that names each cell.
    pub cells: Vec<(usize, Span)>,
}

/// A constraint, and where it is written.
pub(super) type Stated = (Constraint, ConstraintSource);

/// A solution that the file states.
#[derive(Clone, Debug)]
pub struct StatedSolution {
    pub cells: Vec<(Digit, Span)>,
}

impl StatedSolution {
    /// The puzzle with every cell as stated, even against a given.
    pub fn fill(&self, puzzle: &Puzzle) -> Puzzle {
        puzzle.with(self.cells.iter().map(|&(digit, _)| digit).enumerate())
    }
}

#[derive(Clone, Debug)]
pub struct ParsedPuzzle {
    /// The cells that could not be read are empty in it.
    pub puzzle: Puzzle,
    pub symbols: Symbols,
    pub layout: Layout,
    /// From the first row to the last.
    pub span: Span,
    /// The first row, where diagnostics about the whole puzzle go.
    pub anchor: Span,
    pub label: Option<Span>,
    /// Whether the whole grid and all its rules were read. Only then is there a verdict.
    pub is_sound: bool,
    /// A rule that is only in words. The constraints then demand nothing, and there is no verdict.
    pub unchecked: Option<Arc<str>>,
    pub symmetry: Symmetry,
    pub solution: Option<StatedSolution>,
    /// One for each of the puzzle's constraints.
    pub sources: Arc<[ConstraintSource]>,
    pub drawings: Arc<[Drawing]>,
    /// The same puzzle under its fog, if it has any.
    pub fogged: Option<Arc<FoggedPuzzle>>,
    pub(super) places: CellSpans,
    /// A plain grid has none.
    pub(super) notation: Option<Notation>,
}

#[derive(Clone, Debug)]
pub(super) enum CellSpans {
    /// Each cell is one byte of the puzzle's span.
    Bytes,
    /// None for a cell of a row that could not be read.
    Listed(Vec<Option<CellSpan>>),
}

impl ParsedPuzzle {
    /// Whether the solver knows all of its rules.
    pub fn is_checkable(&self) -> bool {
        self.is_sound && self.unchecked.is_none()
    }

    /// Whether it can be checked, and breaks no rule as it stands.
    pub fn is_legal(&self) -> bool {
        self.is_checkable() && validate::is_valid(&self.puzzle)
    }

    fn place(&self, cell: usize) -> Option<CellSpan> {
        match &self.places {
            CellSpans::Bytes => {
                (cell < self.span.len()).then(|| Span::at(self.span.start() + cell, 1).into())
            }
            CellSpans::Listed(places) => *places.get(cell)?,
        }
    }

    /// The cell's own characters, or the first row if the cell's row could not be read.
    pub fn span_of(&self, cell: usize) -> Span {
        self.place(cell).map_or(self.anchor, |place| place.span)
    }

    /// The cells and holes that were read, with their spans.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Span)> {
        (0..self.puzzle.givens.len()).filter_map(|cell| Some((cell, self.place(cell)?.span)))
    }

    /// The cell under the cursor, or else the one that it stands right behind.
    pub fn cell_at(&self, offset: usize) -> Option<usize> {
        let under = self.cells().find(|(_, span)| span.range().contains(&offset));
        let (cell, _) = under.or_else(|| self.cells().find(|(_, span)| span.end() == offset))?;
        self.puzzle.geometry().is_in_grid(cell).then_some(cell)
    }

    /// Writes digits into the cells of a plain grid, or clears them with 0.
    pub(super) fn plain_edits(&self, text: &str, changes: BTreeMap<usize, Digit>) -> Vec<Edit> {
        let blank = self.blank(text);
        let mut edits: Vec<Edit> = Vec::new();
        for cell in 0..self.puzzle.givens.len() {
            let Some(place) = self.place(cell) else { continue };
            let symbol = changes.get(&cell).map(|&digit| match digit {
                0 => blank.to_owned(),
                _ => self.symbols.name(digit),
            });
            match (place.padding, symbol) {
                (None, None) => {}
                (None, Some(symbol)) => edits.push(Edit::new(place.span, symbol)),
                // The cells beyond one end of a line share a point, and so an edit.
                (Some((before, after)), symbol) => {
                    let [before, after] = [before, after].map(|it| " ".repeat(it.into()));
                    let padded = before + symbol.as_deref().unwrap_or(" ") + &after;
                    match edits.last_mut().filter(|edit| edit.span == place.span) {
                        Some(edit) => edit.text += &padded,
                        None => edits.push(Edit::new(place.span, padded)),
                    }
                }
            }
        }
        edits.retain(|edit| edit.span.of(text).trim() != edit.text.trim());
        edits
    }

    /// How this grid writes an empty cell.
    pub fn blank<'a>(&self, text: &'a str) -> &'a str {
        let empty = self.cells().filter(|&(cell, _)| {
            !self.puzzle.is_given(cell) && !self.puzzle.rules.geometry.is_hole(cell)
        });
        let used = empty
            .map(|(_, span)| span.of(text))
            .find(|it| self.is_sound || self.symbols.read(it) == Some(0));
        match (self.layout, used) {
            (Layout::Frame, _) => " ",
            (_, Some(used)) => used,
            (Layout::Array | Layout::FlatArray, None) if self.symbols.read("0") == Some(0) => "0",
            _ => ".",
        }
    }
}
