//! Grids written a row a line.
//!
//! A block is read in every plausible style and size, and the reading that explains most of its
//! lines wins. So one bad row cannot change how the others are read.

mod frame;
mod paragraphs;
mod reader;
mod reading;
mod row_format;
mod score;

use base::most_common;
use syntax::Line;

use self::paragraphs::{paragraph, paragraphs};
use self::reader::BlockReader;
use self::reading::Reading;
use self::row_format::{CellSeparation, RowFormat};
use crate::read::classify::{ClassifiedLine, LineKind};
use crate::read::raw_grid::{RawGrid, Row, ScanResult};
use crate::read::unfinished;
use crate::{BoxShape, SIZES};

/// Readings are compared on this many lines at most.
const LINES_COMPARED: usize = 256;
/// Styles are guessed from at least so many rows, and from at most so many of a paragraph.
const SMALLEST_SAMPLE: usize = 4;
const LARGEST_SAMPLE: usize = 32;

/// Reads the block that starts with the first entry.
pub(super) fn read(text: &str, entries: &[ClassifiedLine], declared: Option<usize>) -> ScanResult {
    let compared = &entries[..entries.len().min(LINES_COMPARED)];
    if let Some(grid) = first_line(text, compared, declared) {
        return ScanResult { grids: vec![grid], ..ScanResult::of(paragraph(entries).len()) };
    }
    if let Some((reader, mut reading)) = best_reading(text, compared, declared) {
        if reading.found.lines == compared.len() && compared.len() < entries.len() {
            reading = reader.read(entries);
        }
        if reading.is_plausible {
            return reading.finish(text, declared);
        }
    }
    let own = paragraph(entries);
    let text =
        own.iter().filter(|entry| entry.features().is_some()).map(|entry| entry.line.content);
    ScanResult { text: text.collect(), ..ScanResult::of(own.len()) }
}

/// The start of a grid, if the only row so far is the one being typed.
fn first_line(text: &str, entries: &[ClassifiedLine], declared: Option<usize>) -> Option<RawGrid> {
    let typed =
        paragraph(entries).iter().find(|it| it.cursor.is_some() && it.features().is_some())?;
    let row = Row::packed(text, typed.line.content).with_cursor(typed.cursor);
    let rows =
        paragraphs(entries).flat_map(|(lines, _)| lines).filter(|it| it.features().is_some());
    let is_alone = rows.take(2).count() == 1;
    unfinished::start_of_grid(text, &row, declared).filter(|_| is_alone)
}

/// The first rows. In a paragraph that has no sure ones, the doubtful ones count. A row that is
/// being typed says nothing about the size.
fn sample(entries: &[ClassifiedLine]) -> Vec<&ClassifiedLine> {
    let mut sample = Vec::new();
    for (paragraph, _) in paragraphs(entries) {
        let takes_doubtful =
            paragraph.len() > 1 && paragraph.iter().all(|it| it.features().is_none());
        let is_row = |entry: &&ClassifiedLine| {
            entry.features().is_some() || takes_doubtful && matches!(entry.kind, LineKind::Doubtful)
        };
        sample.extend(paragraph.iter().filter(is_row).take(LARGEST_SAMPLE));
        if sample.is_empty() || sample.len() >= SMALLEST_SAMPLE {
            break;
        }
    }
    if sample.len() > 1 {
        sample.retain(|entry| entry.cursor.is_none());
    }
    sample
}

/// The sizes that rows of this style could be meant to have, the likeliest first.
fn sizes(
    text: &str,
    row_format: RowFormat,
    sample: &[Line],
    declared: Option<usize>,
) -> Vec<usize> {
    let widths = sample.iter().map(|&line| row_format.row(text, line, None).cells.len());
    let Some(width) = most_common(widths) else { return Vec::new() };
    let is_near = |size: usize| match row_format.separation {
        CellSeparation::Characters | CellSeparation::Tokens | CellSeparation::Dashed => {
            size.abs_diff(width) <= 2
        }
        CellSeparation::Fields { .. } => size <= width + 1,
        CellSeparation::Frame(_) => true,
    };
    let usual = SIZES.filter(|&size| BoxShape::usual(size).is_some() && is_near(size));
    let mut sizes = Vec::new();
    for size in [width, sample.len()].into_iter().chain(declared).chain(usual) {
        if SIZES.contains(&size) && !sizes.contains(&size) {
            sizes.push(size);
        }
    }
    sizes
}

fn best_reading<'a>(
    text: &'a str,
    entries: &[ClassifiedLine],
    declared: Option<usize>,
) -> Option<(BlockReader<'a>, Reading)> {
    let sample = sample(entries);
    let features = || sample.iter().filter_map(|entry| entry.features());
    let has_letters = features().filter(|it| it.has_letter).count() * 2 > sample.len();
    let has_blanks = features().any(|it| it.blanks > 0);
    let lines: Vec<Line> = sample.iter().map(|entry| entry.line).collect();

    let (mut best, mut best_score) = (None, i32::MIN);
    for row_format in RowFormat::candidates(text, &lines) {
        for size in sizes(text, row_format, &lines, declared) {
            let is_lettered = has_letters || size > 9;
            let reader = BlockReader { text, row_format, size, has_blanks, is_lettered };
            let reading = reader.read(entries);
            let score = score::of(&reader, &reading, declared);
            if score >= best_score && score::is_perfect(score, &reading) {
                return Some((reader, reading));
            }
            if score > best_score {
                (best, best_score) = (Some((reader, reading)), score);
            }
        }
    }
    best
}
