//! How well a reading explains its lines.
//!
//! A row that fits is worth one point, and one that does not costs one. The rest of the score
//! settles it where several readings fit: a complete grid, a likely size, and a likely style.

use syntax::cells::Delimiter;
use syntax::is_space;

use super::reader::BlockReader;
use super::reading::Reading;
use super::row_format::CellSeparation;
use crate::read::raw_grid::Row;
use crate::{BoxShape, Scale, Symbols};

const COMPLETE: i32 = 3;
const DECLARED_SIZE: i32 = 3;
const UNLIKELY: i32 = -2;

/// Whether no later style need be tried.
pub(super) fn is_perfect(score: i32, reading: &Reading) -> bool {
    reading.is_whole() && score >= reading.rows().count() as i32 + COMPLETE
}

pub(super) fn of(reader: &BlockReader, reading: &Reading, declared: Option<usize>) -> i32 {
    let BlockReader { text, size, row_format, .. } = *reader;
    let judge = Judge { text, size, reading };
    let is_too_high = |cell: &str| cell.parse().is_ok_and(|digit| (size + 1..=9).contains(&digit));
    let signs = [
        reading.is_complete().then_some(COMPLETE),
        (declared == Some(size)).then_some(DECLARED_SIZE),
        (declared != Some(size) && BoxShape::usual(size).is_none()).then_some(UNLIKELY),
        (size < 9 && judge.cells().any(is_too_high)).then_some(UNLIKELY),
    ];
    let for_signs: i32 = signs.iter().flatten().sum();
    judge.for_rows() + for_signs + judge.for_style(row_format.separation)
}

struct Judge<'a> {
    text: &'a str,
    size: usize,
    reading: &'a Reading,
}

/// How many cells of a reading are of each sort.
#[derive(Default)]
struct Census {
    filled: usize,
    /// They have one character.
    single: usize,
    /// They have several characters, which make a number of this grid.
    numbers: usize,
    /// They have several characters, which do not.
    unreadable: usize,
}

fn is_empty(cell: &str) -> bool {
    cell.chars().all(is_space)
}

impl<'a> Judge<'a> {
    fn for_rows(&self) -> i32 {
        let finished = self.reading.rows().filter(|row| !row.is_unfinished(self.size));
        finished.map(|row| if row.fits(self.size) { 1 } else { -1 }).sum()
    }

    /// Some styles can cut up almost any text, so each must show that it is the one that was meant.
    fn for_style(&self, separation: CellSeparation) -> i32 {
        let rows = self.reading.rows().count() as i32;
        // It outweighs every row that fits.
        let ruinous = -rows - 1;
        let is_complete = self.reading.is_complete();
        match separation {
            CellSeparation::Characters | CellSeparation::Dashed => 0,
            CellSeparation::Tokens => {
                // `4.` is a digit typed beside a dot, not a cell of two characters.
                let Census { numbers, unreadable, .. } = self.census();
                if numbers > unreadable { 0 } else { ruinous }
            }
            CellSeparation::Fields { delimiter, width, margins } => {
                let Census { filled, single, unreadable, .. } = self.census();
                // A few long fields are typing mistakes. More are boxes, as in `|1.|.4|`.
                let are_many_long = unreadable * 8 > filled;
                let are_cells = unreadable <= 2 || !are_many_long;
                if are_many_long && unreadable > single {
                    ruinous
                } else if (delimiter, margins, width) == (Delimiter::Bar, (1, 1), self.size + 1) {
                    // A table has a bar at both of its edges, or at neither.
                    UNLIKELY * rows
                } else if are_cells && is_complete && self.for_rows() > 0 && self.has_inner_gap() {
                    // Only this style sees empty fields, so it wins wherever it makes sense of them.
                    rows
                } else {
                    0
                }
            }
            CellSeparation::Frame(_) if !self.has_spaces_for_cells() => ruinous,
            CellSeparation::Frame(_) => {
                // Too fine a spacing takes the gaps for columns, but a few rows leave some unused anyway.
                let is_barely_begun = self.size <= 9 && rows as usize * 3 <= self.size * 2;
                if is_complete || is_barely_begun { 0 } else { UNLIKELY * self.unused_columns() }
            }
        }
    }

    fn cells_of(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        row.cells.iter().map(|cell| cell.span.of(self.text))
    }

    fn cells(&self) -> impl Iterator<Item = &'a str> {
        self.reading.rows().flat_map(|row| self.cells_of(row))
    }

    fn census(&self) -> Census {
        let numbers = Symbols::Numbers(Scale::counting(1, self.size));
        let is_long = |cell: &str| cell.chars().nth(1).is_some();
        let mut census = Census::default();
        for cell in self.cells() {
            census.filled += usize::from(!is_empty(cell));
            census.single += usize::from(!is_empty(cell) && !is_long(cell));
            match is_long(cell.trim()).then(|| numbers.read(cell)) {
                Some(Some(_)) => census.numbers += 1,
                Some(None) => census.unreadable += 1,
                None => {}
            }
        }
        census
    }

    /// Whether an empty cell stands between two filled ones.
    fn has_inner_gap(&self) -> bool {
        self.reading.rows().any(|row| {
            let from_first = self.cells_of(row).skip_while(|cell| is_empty(cell));
            from_first.skip_while(|cell| !is_empty(cell)).any(|cell| !is_empty(cell))
        })
    }

    fn unused_columns(&self) -> i32 {
        let is_unused = |&column: &usize| {
            self.reading.rows().filter_map(|row| self.cells_of(row).nth(column)).all(is_empty)
        };
        (0..self.size).filter(is_unused).count() as i32
    }

    /// Whether spaces are how this grid writes its empty cells, and not cells that went missing.
    fn has_spaces_for_cells(&self) -> bool {
        // 0 is a symbol in hexadecimal, and X in the largest grids.
        let is_blank = |cell: &str| cell == "0" && self.size != 16 || cell == "X" && self.size < 24;
        let places = self.reading.rows().flat_map(|row| &row.cells);
        let spaces = places.filter(|place| is_empty(place.span.of(self.text)));
        // One cell beyond the end of a line proves nothing.
        let evidence: usize = spaces.map(|place| if place.padding.is_some() { 1 } else { 2 }).sum();
        evidence >= 2 && !self.cells().any(is_blank)
    }
}
