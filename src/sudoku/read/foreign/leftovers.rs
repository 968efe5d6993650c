//! What stands between the plausible grids. If it is a notation that can be named, that is all that is
//! said of it: its lines are not reported as rows, nor its numbers as cells.

use syntax::{Code, Diagnostic, Span};

use super::{CAGES, SHORTEST_LIST};
use crate::SIZES;
use crate::read::cells::is_gap;
use crate::read::classify::{ClassifiedLine, LineKind};
use crate::read::labels::longest_row;
use crate::read::marks::Entry;
use crate::read::parsed::{CellSpan, Layout};
use crate::read::raw_grid::{RawGrid, Row, ScanResult};

const SCATTERED_ROWS: &str = "these look like the rows of a grid within a program or its settings; \
                              remove the text around the cells, and put back any leading zeros";
/// A line with more numbers or words than this is not one cage.
const MOST_NUMBERS: usize = 9;
const MOST_WORDS: usize = 3;

pub(in super::super) fn name(text: &str, entries: &[ClassifiedLine], all: &mut ScanResult) {
    let plausible = (0..all.grids.len()).filter(|&it| is_plausible(text, &all.grids[it]));
    let (mut above, mut named) = (None, Vec::new());
    for below in Vec::from_iter(plausible).into_iter().map(Some).chain([None]) {
        let start = above.map_or(0, |it: usize| all.grids[it].span().end());
        let end = below.map_or(usize::MAX, |it| all.grids[it].span().start());
        let fragments = above.map_or(0, |it| it + 1)..below.unwrap_or(all.grids.len());
        let between = entries_between(entries, start, end).iter().filter(is_text);
        let lines = Vec::from_iter(between.clone().map(|it| it.line.content));
        let is_line_of_cages = |it: &ClassifiedLine| matches!(it.kind, LineKind::Refused(CAGES));
        // Text above a grid may be its labels, but nothing else is harmless.
        let is_between = |problem: &Diagnostic| (start..end).contains(&problem.span.start());
        let is_faulty = below.is_none()
            || !fragments.is_empty()
            || !lines.is_empty() && all.problems.iter().any(is_between);
        let has_block = || all.grids[fragments].iter().any(|grid| grid.rows.len() > 1);
        if between.clone().any(is_line_of_cages) || are_cages(text, &lines, is_faulty) {
            named.push((Span::across(&lines), CAGES));
            // Either neighbour may hold the killer's givens.
            above.into_iter().chain(below).for_each(|it| all.grids[it].has_unread_rules = true);
        } else if is_faulty && are_scattered_rows(text, &lines) && !has_block() {
            named.push((Span::across(&lines), SCATTERED_ROWS));
        }
        above = below;
    }
    let is_kept = |span: Span| {
        let next = named.partition_point(|(named, _)| named.end() <= span.start());
        named.get(next).is_none_or(|(named, _)| span.end() <= named.start())
    };
    all.grids.retain(|grid| is_kept(grid.span()));
    for grid in &mut all.grids {
        grid.label.take_if(|label| !is_kept(*label));
    }
    all.labels.retain(|&label| is_kept(label));
    all.text.retain(|&line| is_kept(line));
    all.problems.retain(|problem| is_kept(problem.span));
    let problem = |&(span, message): &(Span, &str)| Diagnostic::new(Code::Syntax, span, message);
    all.problems.extend(named.iter().map(problem));
}

/// Whether most of a grid's rows are there, have the right length, and hold what cells can hold.
fn is_plausible(text: &str, grid: &RawGrid) -> bool {
    let size = grid.size;
    let is_stranger = |cell: &&CellSpan| match grid.notation {
        Some(notation) => Entry::read(cell.span.of(text), notation, size).is_err(),
        None => cell.span.of(text).parse().is_ok_and(|number: usize| number > size.max(9)),
    };
    let is_row = |cells: &&[CellSpan]| cells.iter().filter(is_stranger).count() <= 1;
    // Where cells are spaced, a row that only fits if its numbers are cut in two does not fit.
    let is_cut_up = |row: &Row| {
        let words = row.span.tokens(text, is_gap).count();
        grid.layout == Layout::Rows && size < 2 * words && words < size
    };
    let fits = |row: &&Row| row.fits(grid.width()) && !is_cut_up(row) || row.typed_at.is_some();
    let fitting = grid.rows.iter().filter(fits);
    let rows = fitting.flat_map(|row| row.cells.chunks(size)).filter(is_row);
    grid.standard.is_some() || rows.count() * 2 > size.max(grid.rows.len())
}

fn entries_between(entries: &[ClassifiedLine], start: usize, end: usize) -> &[ClassifiedLine] {
    let rest = &entries[entries.partition_point(|it| it.line.whole.start() < start)..];
    &rest[..rest.iter().take_while(|it| it.line.whole.end() < end).count()]
}

fn is_text(entry: &&ClassifiedLine) -> bool {
    !matches!(entry.kind, LineKind::Blank | LineKind::Break | LineKind::Frame)
}

/// Whether most lines with numbers have a total and some cells, in whatever notation. Where they are
/// faulty anyway, shorter lines such as `a = 17` count too.
fn are_cages(text: &str, lines: &[Span], is_faulty: bool) -> bool {
    if lines.len() < SHORTEST_LIST {
        return false;
    }
    let (mut cages, mut others, mut has_total) = (0, 0, false);
    for line in lines.iter().map(|line| line.of(text)) {
        let runs = |is_part: fn(char) -> bool| line.split(move |c| !is_part(c));
        let numbers = Vec::from_iter(runs(|c| c.is_ascii_digit()).filter(|it| !it.is_empty()));
        let words = runs(char::is_alphabetic).filter(|word| word.len() > 1).count();
        let names_cage = line.to_lowercase().contains("cage");
        let is_short_cage = is_faulty && (numbers.len() == 2 || line.contains(['=', ':']));
        let is_cage = (numbers.len() >= 3 || names_cage || is_short_cage)
            && numbers.iter().all(|number| number.len() <= 2)
            && words <= MOST_WORDS
            && !line.contains('.');
        match numbers.len() {
            1..=MOST_NUMBERS if is_cage => cages += 1,
            1..=MOST_NUMBERS => others += 1,
            _ => continue,
        }
        let is_total = |number: &&str| number.len() == 2 && !number.starts_with('0');
        has_total |= is_cage && (names_cage || numbers.iter().any(is_total));
    }
    has_total && cages >= SHORTEST_LIST && cages >= 3 * others
}

/// Whether as many lines have cells as the longest of them has.
fn are_scattered_rows(text: &str, lines: &[Span]) -> bool {
    let widths = || lines.iter().map(|line| longest_row(line.of(text))).filter(|&width| width > 0);
    let size = widths().count();
    SIZES.contains(&size) && widths().max() == Some(size)
}
