//! Hands each stretch of a chunk to its reader, and decides what the other lines are.

use syntax::{Code, Diagnostic, Source};

use super::cells::is_gap;
use super::classify::{ClassifiedLine, LineKind, is_date};
use super::foreign::{givens, json, leftovers};
use super::raw_grid::{RawGrid, Row, ScanResult};
use super::settings::Settings;
use super::shape::rows;
use super::{array, block, labels, marks, side_notes, solution, unfinished};
use crate::{MAX_SIZE, SIZES};

/// No larger square of cells is looked for.
const LARGEST_NAMED: usize = 100;

/// With the reader that suits what the directives say of the grid.
pub(super) fn as_stated(source: &Source, settings: &Settings) -> ScanResult {
    let extent = settings.shape.size.map(|(extent, _)| extent);
    let numbers = settings.numbers(source.text, *SIZES.start()).ok().flatten();
    let are_unusual = numbers.is_some_and(|it| it.lowest() < 0 || it.highest() > MAX_SIZE as i32);
    let scan_rows = || rows::scan(source, extent, settings.symbols.as_ref().map(|it| &it.0));
    match extent {
        _ if are_unusual => scan_rows(),
        Some(extent) if rows::is_needed(source, extent) => scan_rows(),
        // Nothing can be made of the rows until the size has been mended.
        None if source.named("size").next().is_some() && !settings.shape.is_size_a_note => {
            ScanResult::default()
        }
        _ => {
            // In a short row, the plain reader takes `10` for two cells.
            let plain = scan(source, settings.declared_size());
            let is_misread =
                plain.grids.is_empty() || plain.grids.iter().any(|grid| !grid.is_whole());
            if is_misread && numbers.is_some_and(|it| it.highest() > 9) {
                scan_rows()
            } else {
                plain
            }
        }
    }
}

pub(super) fn scan(source: &Source, declared: Option<usize>) -> ScanResult {
    let text = source.text;
    // A run of directives is one break, however long it is.
    let mut follows_line = true;
    let items = source.items().filter(|item| {
        let is_line = item.line().is_some();
        std::mem::replace(&mut follows_line, is_line) || is_line
    });
    let items = side_notes::trim(text, items);
    let mut entries: Vec<_> = items.map(|it| ClassifiedLine::new(source, it, declared)).collect();
    let mut all = ScanResult { grids: Vec::with_capacity(entries.len()), ..ScanResult::default() };
    while all.lines < entries.len() {
        let rest = &mut entries[all.lines..];
        if let LineKind::Standard(span) = rest[0].kind {
            all.push(RawGrid::standard(span));
            all.lines += 1;
        } else {
            all.append(take(source, rest, declared));
        }
    }
    leftovers::name(text, &entries, &mut all);
    labels::take_rules(source, &mut all);
    labels::reconsider(source, &mut all);
    if !source.holds_defaults {
        all.problems.extend(labels::stray_lines(source, &all.text));
    }
    if source.named("solution").next().is_none() {
        solution::join_to_puzzles(text, &mut all.grids);
    }
    all
}

/// Reads whatever starts with the first entry.
fn take(source: &Source, entries: &mut [ClassifiedLine], declared: Option<usize>) -> ScanResult {
    let text = source.text;
    if let Some(marked) = marks::read(text, entries, declared) {
        return marked;
    }
    if let Some(refusal) = oversized(text, entries).or_else(|| givens::recognise(text, entries)) {
        return settled(refusal, entries);
    }
    let mut scanned = ScanResult::of(1);
    let content = entries[0].line.content;
    match &entries[0].kind {
        LineKind::Blank | LineKind::Break => {}
        LineKind::Prose => scanned.text.push(content),
        LineKind::Puzzle(row) => {
            let row = Row::clone(row).with_cursor(entries[0].cursor);
            scanned.grids.push(unfinished::flat(text, row, declared));
        }
        LineKind::Standard(span) => scanned.grids.push(RawGrid::standard(*span)),
        LineKind::Refused(reason) => {
            scanned.problems.push(Diagnostic::new(Code::Syntax, content, *reason))
        }
        LineKind::Array => {
            return match json::read(source, entries, declared) {
                Some(read) => settled(read, entries),
                None => array::read(source, entries, declared),
            };
        }
        LineKind::Row(_) if heads_collection(text, entries) => scanned.text.push(content),
        LineKind::Row(_) | LineKind::Frame | LineKind::Doubtful => {
            return block::read(text, entries, declared);
        }
    }
    scanned
}

/// Marks the lines of a known notation, so that they are not taken for another.
fn settled(read: ScanResult, entries: &mut [ClassifiedLine]) -> ScanResult {
    entries[..read.lines].iter_mut().for_each(|entry| entry.kind = LineKind::Break);
    read
}

/// Whether the first line is a count, a size, a date or the symbols, above a puzzle without rows.
fn heads_collection(text: &str, entries: &[ClassifiedLine]) -> bool {
    let below =
        entries[1..].iter().map(|it| &it.kind).find(|kind| !matches!(kind, LineKind::Blank));
    if !matches!(below, Some(LineKind::Puzzle(_) | LineKind::Standard(_) | LineKind::Array)) {
        return false;
    }
    let typed = entries[0].line.content.of(text);
    let symbols: String = typed.chars().filter(|&c| !is_gap(c)).collect();
    let are_symbols =
        symbols.len() >= 4 && "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".contains(&symbols);
    are_symbols || is_date(typed) || is_count_or_size(typed)
}

fn is_count_or_size(line: &str) -> bool {
    let is_number = |typed: &str| {
        typed.len() <= labels::LONGEST_NUMBER
            && typed.parse::<u32>().is_ok()
            && !typed.starts_with('0')
    };
    line.split(['x', 'X', '×', ' ']).filter(|part| !part.is_empty()).count() <= 2
        && line.split(['x', 'X', '×']).all(|part| part.split_whitespace().all(is_number))
}

/// One error for a square of more cells than any sudoku has.
fn oversized(text: &str, entries: &[ClassifiedLine]) -> Option<ScanResult> {
    let width = |entry: &ClassifiedLine| {
        let content = entry.line.content;
        if content.len() <= *SIZES.end() || matches!(entry.kind, LineKind::Prose | LineKind::Array)
        {
            return None;
        }
        let fields = || content.tokens(text, is_gap).take(LARGEST_NAMED + 1);
        let is_packed = fields().count() == 1;
        let width = if is_packed { content.of(text).chars().count() } else { fields().count() };
        // A whole puzzle on each line may look the same.
        let is_puzzle =
            width.isqrt().pow(2) == width && fields().all(|it| is_packed || it.len() == 1);
        (width > *SIZES.end() && width <= LARGEST_NAMED && !is_puzzle).then_some(width)
    };
    let size = width(&entries[0])?;
    let is_alike = |entry: &ClassifiedLine| width(entry) == Some(size);
    // Lines of small puzzles among numbers run on, or stop short.
    let rows = entries.get(..size)?;
    if !rows.iter().rev().all(is_alike) || entries.get(size).is_some_and(is_alike) {
        return None;
    }
    let message = format!("this grid is {size} by {size}, but the largest size is 25 by 25");
    let problem = Diagnostic::new(Code::TooLarge, rows[0].line.content, message);
    Some(ScanResult { problems: vec![problem], ..ScanResult::of(size) })
}
