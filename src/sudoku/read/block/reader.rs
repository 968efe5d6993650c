//! Reading a block in one style and size: which lines are rows, headers and labels.

use syntax::cells;

use super::paragraphs::paragraphs;
use super::reading::Reading;
use super::row_format::{self, RowFormat};
use crate::read::classify::{ClassifiedLine, LineKind, RowFeatures, is_date};
use crate::read::parsed::{CellSpan, Layout};
use crate::read::raw_grid::{RawGrid, Row, ScanResult};

/// A row that is being typed has at most so many cells too few or too many.
const SLACK: usize = 2;
/// After more lines without a row, no grid is coming.
const MAX_HEADINGS: usize = 8;

/// A label may have one full stop, so it takes this many dots to show that a line is a row.
const MIN_BLANKS: usize = 2;
/// No cell has more bytes than this, even with its quotes.
const LONGEST_CELL: usize = 3;
/// A band has at most this many lines for each row of its grid, counting frames and labels.
const LINES_PER_ROW: usize = 3;

pub(super) struct BlockReader<'a> {
    pub(super) text: &'a str,
    pub(super) row_format: RowFormat,
    pub(super) size: usize,
    /// Whether empty cells are dots or the like, so that a line of dashes is no row.
    pub(super) has_blanks: bool,
    /// Whether letters are symbols, so that they do not mark a line as text.
    pub(super) is_lettered: bool,
}

/// A line that may be a row. A doubtful one has no traits.
struct Candidate {
    row: Row,
    features: Option<RowFeatures>,
    /// Whether it is a paragraph of its own, above one of several rows.
    stands_apart: bool,
}

impl Candidate {
    fn is_sure(&self) -> bool {
        self.features.is_some()
    }
}

impl BlockReader<'_> {
    pub(super) fn read(&self, entries: &[ClassifiedLine]) -> Reading {
        let (candidates, lines) = self.gather(entries);
        let is_cells = |it: &Candidate| {
            self.is_near(&it.row)
                && it.features.is_some_and(|it| !it.has_letter || it.blanks >= MIN_BLANKS)
        };
        let fitting = candidates.iter().filter(|it| it.row.fits(self.size)).count();
        let has_rows = candidates.iter().any(is_cells) || fitting + 1 >= self.size;
        let found = ScanResult { lines, ..self.settle_doubts(&candidates).found };
        Reading { is_plausible: has_rows && !found.grids.is_empty(), found }
    }

    /// The doubtful lines that are rows are those that make the grids complete.
    fn settle_doubts(&self, candidates: &[Candidate]) -> Reading {
        let first = candidates.iter().position(Candidate::is_sure).unwrap_or(0);
        let last = candidates.iter().rposition(Candidate::is_sure).unwrap_or(0);
        let is_exact = |index: usize| self.is_empty_row(&candidates[index].row, 0);
        let is_near = |index: usize| self.is_empty_row(&candidates[index].row, 1);
        let is_inside = |index: usize| is_exact(index) && (first..last).contains(&index);
        let arrange = |is_row: &dyn Fn(usize) -> bool| {
            let chosen = (0..candidates.len()).filter(|&it| candidates[it].is_sure() || is_row(it));
            self.arrange(&Vec::from_iter(chosen.map(|index| &candidates[index])))
        };
        if !candidates.iter().all(Candidate::is_sure) {
            let choices: [&dyn Fn(usize) -> bool; 4] =
                [&is_exact, &|_| false, &is_inside, &is_near];
            if let Some(reading) = choices.into_iter().map(arrange).find(Reading::is_complete) {
                return reading;
            }
        }
        arrange(&is_inside)
    }

    fn is_near(&self, row: &Row) -> bool {
        row.cells.len().abs_diff(self.size) <= SLACK
    }

    fn is_empty_row(&self, row: &Row, slack: usize) -> bool {
        let texts = || row.cells.iter().map(|cell| cell.span.of(self.text));
        let is_dashes = texts().any(|cell| cell == "-");
        !row.is_misaligned
            && row.cells.len().abs_diff(self.size) <= slack
            && texts().all(|cell| cell.chars().nth(1).is_none())
            && !(is_dashes && (self.has_blanks || self.row_format.layout() == Layout::Frame))
    }

    fn candidate(&self, entry: &ClassifiedLine) -> Candidate {
        let row =
            self.row_format.row(self.text, entry.line, Some(self.size)).with_cursor(entry.cursor);
        Candidate { row, features: entry.features(), stands_apart: false }
    }

    /// Takes paragraphs for as long as they bring the grid nearer to its height. Gives their lines,
    /// and the number of entries that they span.
    fn gather(&self, entries: &[ClassifiedLine]) -> (Vec<Candidate>, usize) {
        let mut candidates: Vec<Candidate> = Vec::new();
        let (mut height, mut lines) = (0, 0);
        for (paragraph, end) in paragraphs(entries) {
            let is_first = height == 0;
            // Whether a further paragraph joins is plain from its first lines.
            let most = if is_first { usize::MAX } else { LINES_PER_ROW * self.size };
            let unframed = paragraph.iter().filter(|entry| !matches!(entry.kind, LineKind::Frame));
            let new: Vec<_> = unframed.take(most).map(|entry| self.candidate(entry)).collect();

            let is_heading =
                |it: &&Candidate| is_first && (self.is_header(&it.row) || self.is_label(it));
            let is_row = |it: &&Candidate| it.is_sure() || self.is_empty_row(&it.row, 0);
            let rows = || new.iter().skip_while(is_heading).filter(is_row);
            let added = rows().count();
            let near = rows().filter(|it| self.is_near(&it.row)).count();
            let is_band = added < self.size && (near * 2 >= added || added == 1);
            let is_nearer = (height + added).abs_diff(self.size) < self.size.abs_diff(height);
            let joins = is_first || is_band && (is_nearer || added == 0);
            if !joins {
                break;
            }
            if is_first && added > 1 {
                for above in &mut candidates {
                    above.stands_apart = true;
                }
            }
            candidates.extend(new);
            height += added;
            lines = end;
            if height >= self.size || height == 0 && candidates.len() > MAX_HEADINGS {
                break;
            }
        }
        (candidates, lines)
    }

    /// Whether the cells count up, as column names and lists of symbols do.
    fn is_header(&self, row: &Row) -> bool {
        let ordinal = |cell: &CellSpan| row_format::ordinal(cell.span.of(self.text));
        // Letters often skip I.
        let counts_up = |pair: &[CellSpan]| {
            ordinal(&pair[0]).zip(ordinal(&pair[1])).is_some_and(|(a, b)| b > a && b - a <= 2)
        };
        let is_wide = row.cells.len() == self.size
            || self.row_format.is_labelled && row.cells.len() + 1 == self.size;
        is_wide && row.cells.windows(2).all(counts_up)
    }

    /// Whether the line could be an id, a date or a name rather than a row.
    fn is_label(&self, candidate: &Candidate) -> bool {
        let (row, typed) = (&candidate.row, candidate.row.span.of(self.text));
        let is_framed = typed.matches(cells::is_bar).count() >= 2;
        let (Some(features), false) = (candidate.features, is_framed) else { return false };
        let is_far = !self.is_near(row) || self.is_padded_text(row);
        let is_foreign =
            features.has_letter && !self.is_lettered || typed.contains(['/', '(', ')']);
        let is_odd = is_far || is_date(typed) || is_foreign && !row.fits(self.size);
        self.is_text(candidate) || features.blanks < MIN_BLANKS && is_odd
    }

    /// A spreadsheet gives a title as many fields as the rows have.
    fn is_padded_text(&self, row: &Row) -> bool {
        let filled = row.cells.iter().filter(|cell| !cells::is_empty_field(self.text, cell.span));
        let is_long = |cell: &CellSpan| cell.span.len() > LONGEST_CELL;
        filled.count() == 1 && (row.is_misaligned || row.cells.iter().any(is_long))
    }

    fn is_text(&self, candidate: &Candidate) -> bool {
        !self.is_lettered && candidate.features.is_some_and(|features| features.has_word)
    }

    /// Within a grid, a line with a word is a row if the rest of it is written as one.
    fn is_row_despite_text(&self, candidate: &Candidate, at_start: bool) -> bool {
        let has_fields =
            self.row_format.layout() == Layout::Fields && candidate.row.cells.len() == self.size;
        let has_blanks = candidate.features.is_some_and(|features| features.blanks >= MIN_BLANKS);
        candidate.row.fits(self.size) || !at_start && (has_fields || has_blanks)
    }

    /// Parts the lines into labels, headers and grids.
    fn arrange(&self, candidates: &[&Candidate]) -> Reading {
        let mut found = ScanResult::default();
        let (mut rows, mut header) = (Vec::new(), None);
        for (index, &candidate) in candidates.iter().enumerate() {
            let row = &candidate.row;
            let left = candidates.len() - index;
            let at_start = rows.len().is_multiple_of(self.size);
            let is_spare =
                candidate.stands_apart || left > self.size && !left.is_multiple_of(self.size);
            let has_stray_letter =
                !self.is_lettered && candidate.features.is_some_and(|features| features.has_letter);
            let may_be_label = at_start && (is_spare || left > 2 * self.size);

            if at_start && (is_spare || has_stray_letter) && self.is_header(row) {
                self.close(&mut rows, &mut header, &mut found);
                header = Some(row.clone());
            } else if self.is_text(candidate) && !self.is_row_despite_text(candidate, at_start)
                || may_be_label && self.is_label(candidate)
            {
                self.close(&mut rows, &mut header, &mut found);
                found.text.push(row.span);
            } else {
                rows.push(row.clone());
            }
        }
        self.close(&mut rows, &mut header, &mut found);
        found.text.extend(header.map(|header| header.span));
        Reading { found, is_plausible: false }
    }

    /// Makes grids of the rows so far, which take the header and the labels above them.
    fn close(&self, rows: &mut Vec<Row>, header: &mut Option<Row>, found: &mut ScanResult) {
        let grids =
            RawGrid::stack(self.size, self.size, self.row_format.layout(), std::mem::take(rows));
        let header = header.take_if(|_| !grids.is_empty());
        for grid in grids {
            found.push(RawGrid { header: header.clone(), ..grid });
        }
    }
}
