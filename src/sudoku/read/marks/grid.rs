//! A marked grid, written a row a line.

use base::most_common;
use syntax::Span;
use syntax::cells::is_bar;

use super::entry::Entry;
use super::words::{self, Evidence};
use crate::read::classify::{ClassifiedLine, LineKind};
use crate::read::one_line::FOUR_BY_FOUR;
use crate::read::parsed::{Layout, Notation};
use crate::read::raw_grid::{RawGrid, Row, ScanResult};
use crate::{SIZES, is_blank, marked};

/// Whether a grid is marked shows within this many lines.
const LINES_COMPARED: usize = 32;
/// At most so many lines of text may stand right above it.
const MAX_LABELS: usize = 2;

pub(super) fn read(text: &str, entries: &[ClassifiedLine]) -> Option<ScanResult> {
    let compared = &entries[..entries.len().min(LINES_COMPARED)];
    if !compared.iter().any(|entry| words::may_have_marks(entry.line.whole.of(text))) {
        return None;
    }
    let (labels, start) = labels_above(text, compared)?;
    let size = marked_size(text, &gather(text, &compared[start..]).0)?;
    let (mut rows, lines) = gather(text, &entries[start..]);
    if rows.len() % size == 1 && rows.len() > size && names_columns(text, &rows[0]) {
        rows.remove(0);
    }
    let mut scanned = ScanResult { text: labels, ..ScanResult::of(start + lines) };
    for grid in RawGrid::stack(size, size, Layout::Rows, rows) {
        scanned.push(RawGrid { notation: Some(Notation::Sets), ..grid });
    }
    Some(scanned)
}

/// The lines of text above the first row, and the index of that row.
fn labels_above(text: &str, entries: &[ClassifiedLine]) -> Option<(Vec<Span>, usize)> {
    let mut labels = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        match entry.kind {
            LineKind::Blank | LineKind::Frame | LineKind::Doubtful => {}
            _ if row(text, entry).is_some_and(|row| row.cells.len() >= *SIZES.start()) => {
                return Some((labels, index));
            }
            LineKind::Row(_) if labels.len() < MAX_LABELS => labels.push(entry.line.content),
            _ => break,
        }
    }
    None
}

/// The rows from the first entry on, and the number of entries that they span. A blank line ends
/// them, unless what follows is a band that the grid still has room for.
fn gather(text: &str, entries: &[ClassifiedLine]) -> (Vec<Row>, usize) {
    let (mut rows, mut end) = paragraph(text, entries);
    while let Some(width) = width(&rows).filter(|&width| rows.len() < width) {
        let blanks = entries[end..].iter().take_while(|it| matches!(it.kind, LineKind::Blank));
        let start = end + blanks.count();
        let (band, lines) = paragraph(text, &entries[start..]);
        // One row more may be the names of the columns.
        if lines == 0 || rows.len() + band.len() > width + 1 {
            break;
        }
        rows.extend(band);
        end = start + lines;
    }
    (rows, end)
}

fn paragraph(text: &str, entries: &[ClassifiedLine]) -> (Vec<Row>, usize) {
    let line = |entry: &ClassifiedLine| match entry.kind {
        LineKind::Frame | LineKind::Doubtful => Some(None),
        _ => row(text, entry).map(Some),
    };
    let lines: Vec<Option<Row>> = entries.iter().map_while(line).collect();
    let count = lines.len();
    (lines.into_iter().flatten().collect(), count)
}

/// A line is a row if most of its words are cells.
fn row(text: &str, entry: &ClassifiedLine) -> Option<Row> {
    if !matches!(entry.kind, LineKind::Row(_) | LineKind::Puzzle(_) | LineKind::Prose) {
        return None;
    }
    // One word more may be the row's name.
    let is_named = !entry.line.content.of(text).starts_with(is_bar)
        && entry.line.content.of(text).matches(is_bar).count() > 2;
    let words = words::of(text, entry.line, marked::MAX_SIZE + usize::from(is_named))?;
    let cells = without_margins(text, &words);
    let evidence = Evidence::of(cells.iter().map(|cell| cell.of(text)), marked::MAX_SIZE);
    let span = entry.line.content.cover(*cells.last()?);
    (evidence.misfits * 2 < cells.len() && cells.len() <= 2 * marked::MAX_SIZE)
        .then(|| Row::new(span, cells.iter().copied()).with_cursor(entry.cursor))
}

/// Without the row's name, and without a note beyond the right edge of its frame.
fn without_margins<'a>(text: &str, words: &'a [Span]) -> &'a [Span] {
    let is_same_box = |a: &Span, b: &Span| !text[a.end()..b.start()].contains(is_bar);
    let boxes: Vec<&[Span]> = words.chunk_by(is_same_box).collect();
    let is_row_name = |word: &Span| match word.of(text).as_bytes() {
        [b'r' | b'R', b'1'..=b'9'] => true,
        &[letter] => letter.is_ascii_alphabetic() && !is_blank(letter.into()),
        _ => false,
    };
    let has_name = match boxes[..] {
        [[_], [_, _, ..], [_, _, ..], ..] => true,
        _ => words.first().is_some_and(is_row_name),
    };
    let note = match boxes[usize::from(has_name).min(boxes.len())..] {
        // The boxes ahead of it make a whole row of nine, or it is not as they are.
        [[_, _, _], [_, _, _], [_, _, _], note] => note,
        [.., [_, _, ..], [_, _, ..], note]
            if note.iter().all(|word| Entry::of_any_size(word.of(text)).is_none()) =>
        {
            note
        }
        _ => &[],
    };
    &words[usize::from(has_name)..words.len() - note.len()]
}

/// A row that is being typed says nothing about it.
fn width(rows: &[Row]) -> Option<usize> {
    let settled = rows.iter().filter(|row| row.typed_at.is_none());
    most_common(settled.map(|row| row.cells.len()))
}

/// The size of the grid, if these are the rows of a marked one.
fn marked_size(text: &str, rows: &[Row]) -> Option<usize> {
    if let [first @ Row { typed_at: Some(_), .. }] = rows {
        let cells = Vec::from_iter(first.cells.iter().map(|cell| cell.span));
        return words::start_marked_puzzle(text, &cells).then_some(marked::MAX_SIZE);
    }
    let size = width(rows).filter(|&size| SIZES.contains(&size) && size <= marked::MAX_SIZE)?;
    let cells = rows.iter().flat_map(|row| &row.cells).map(|cell| cell.span.of(text));
    let evidence = Evidence::of(cells, size);
    let is_complete = rows.len() >= size && rows.iter().all(|row| row.fits(size));
    (evidence.is_convincing(is_complete) && !are_plain(rows, size)).then_some(size)
}

/// Whether the lines are plain rows or 4 by 4 puzzles whose characters happen to stand in groups.
fn are_plain(rows: &[Row], size: usize) -> bool {
    let characters = |row: &Row| row.cells.iter().map(|cell| cell.span.len()).sum::<usize>();
    let count = characters(&rows[0]);
    rows.iter().all(|row| characters(row) == count)
        && (count <= rows.len() || count == FOUR_BY_FOUR && rows.len() != size)
}

/// As `1 2 3` and `c1 c2 c3` do.
fn names_columns(text: &str, row: &Row) -> bool {
    (1..)
        .zip(&row.cells)
        .all(|(number, cell)| Entry::of_any_size(cell.span.of(text)) == Some(Entry::Given(number)))
}
