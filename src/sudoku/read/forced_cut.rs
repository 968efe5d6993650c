//! Where to end a chunk that has grown long without reaching a natural end.

use syntax::{Item, Line, Source, Span, array};

use super::classify::{ClassifiedLine, LineKind};
use super::raw_grid::RawGrid;
use super::scan::scan;

/// The last lines may hold the start of a grid, so no cut falls among them. No grid is taller, even
/// with its frame.
const UNSETTLED_LINES: usize = 128;
/// Text without any grid may be the labels of one that follows, so it is cut only beyond this size.
const LONGEST_PREAMBLE: usize = 512 << 10;

pub(super) fn find(text: &str, span: Span) -> Option<usize> {
    let lines: Vec<Line> = syntax::lines(text, span).collect();
    if ends_in_array(text, &lines) {
        return None;
    }
    let settled = &lines[..lines.len().checked_sub(UNSETTLED_LINES)?];
    let limit = lines[settled.len()].whole.start();
    let kind =
        |line: &Line| ClassifiedLine::new(&Source::bare(text, span), Item::Line(*line), None).kind;
    // A frame below a grid belongs to it.
    let line_after = |offset: usize| {
        let mut below = lines.iter().filter(|line| line.whole.start() > offset);
        Some(below.find(|line| !matches!(kind(line), LineKind::Frame))?.whole.start())
    };
    let read = |span: Span| scan(&Source::bare(text, span), None).grids;
    let grids = read(span);

    // Rows that run on are read as grids only if their number is right, so try a right number.
    if let Some(size) = grids.last().filter(|it| !it.layout.is_flat()).map(|it| it.size) {
        let rows: Vec<_> =
            settled.iter().filter(|line| matches!(kind(line), LineKind::Row(_))).collect();
        let last_row = rows[..rows.len() - rows.len() % size].last();
        if let Some(cut) = last_row.and_then(|row| line_after(row.whole.end())) {
            let above = read(Span::new(span.start(), cut));
            if above.iter().all(|it| it.has_height() && it.header.is_none()) {
                return Some(cut);
            }
        }
    }
    let is_complete = |it: &&RawGrid| it.has_height() && it.span().start() < limit;
    match grids.iter().rfind(is_complete) {
        Some(last) => line_after(last.span().end()),
        None => (span.len() > LONGEST_PREAMBLE).then_some(limit),
    }
}

fn ends_in_array(text: &str, mut lines: &[Line]) -> bool {
    while let Some(at) = lines.iter().position(|line| array::start(text, line.content).is_some()) {
        lines = &lines[at + array::read(text, lines[at..].iter().copied()).lines.max(1)..];
        if lines.iter().all(|line| line.content.is_empty()) {
            return true;
        }
    }
    false
}
