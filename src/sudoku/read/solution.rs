//! A solution that the file states.

use std::collections::BTreeSet;

use base::{most_common, prose};
use syntax::{Diagnostic, Directive, Line, Parsed, Span};

use super::cells::{are_numbers, is_gap};
use super::classify::{Arrays, LineKind, classify};
use super::keywords;
use super::parsed::StatedSolution;
use super::raw_grid::RawGrid;
use crate::write::HOLE;
use crate::{EMPTY, Geometry, Symbols, is_blank};

/// In bytes. A 25 by 25 in a frame of box-drawing characters takes half of this.
const LONGEST: usize = 32 << 10;
const LABELS: [&str; 3] = ["solution", "solved", "answer"];
const KEPT_FOR_EACH_CHANGE: usize = 8;

/// A full grid is the solution of the puzzle above it, right or wrong, if it has nearly all of its givens
/// or its label says so.
pub(super) fn join_to_puzzles(text: &str, grids: &mut Vec<RawGrid>) {
    grids.dedup_by(|below, above| {
        let is_solution = completes(text, below, above);
        if is_solution {
            above.solution = Some(below.cells().collect());
            above.has_unread_rules |= below.has_unread_rules;
        }
        is_solution
    });
}

fn completes(text: &str, below: &RawGrid, above: &RawGrid) -> bool {
    let is_plain = |grid: &RawGrid| {
        grid.is_whole()
            && grid.notation.is_none()
            && grid.solution.is_none()
            && grid.setup.is_none()
    };
    if below.size != above.size || !is_plain(below) || !is_plain(above) {
        return false;
    }
    // In hexadecimal, 0 is a symbol.
    let is_empty =
        |cell: &str| cell.trim().chars().all(is_blank) && (cell != "0" || below.size != 16);
    let (mut kept, mut changed, mut filled) = (0, 0, 0);
    for (given, digit) in above.cells().zip(below.cells()) {
        match (given.of(text), digit.of(text)) {
            (_, digit) if is_empty(digit) || !digit.chars().all(char::is_alphanumeric) => {
                return false;
            }
            (given, digit) if given == digit => kept += 1,
            (given, _) if is_empty(given) || matches!(given, "0" | "-1") => filled += 1,
            _ => changed += 1,
        }
    }
    let symbols = BTreeSet::from_iter(below.cells().map(|cell| cell.of(text)));
    // A few givens could agree by chance.
    let is_alike = kept >= above.size && kept >= KEPT_FOR_EACH_CHANGE * changed;
    let label = below.label.map(|label| label.of(text).to_lowercase()).unwrap_or_default();
    let is_named = LABELS.iter().any(|word| label.contains(word));
    (is_alike || is_named) && filled > 0 && symbols.len() == below.size
}

/// The square grid at the start of `below`, with its frame.
pub(super) fn lines(text: &str, below: Span) -> Option<Span> {
    let mut block: Option<Span> = None;
    let mut widths = Vec::new();
    for line in keywords::lines_of_block(text, below) {
        let width = most_common(widths.iter().copied()).unwrap_or(usize::MAX);
        match classify(text, line, None, Arrays::Ignored) {
            // Blank lines may part bands, which have more than one row.
            LineKind::Blank if widths.len() + 1 < width => continue,
            LineKind::Frame | LineKind::Doubtful => {}
            LineKind::Row(_) if widths.len() < width => {
                widths.push(cells(text, line.content, None).len())
            }
            LineKind::Puzzle(_) if widths.is_empty() => return Some(line.whole),
            _ => break,
        }
        block = Some(block.map_or(line.whole, |block| block.cover(line.whole)));
    }
    block
}

/// Its characters, or its numbers if it has more than nine and the `symbols` may be numbers.
fn cells(text: &str, span: Span, symbols: Option<&Symbols>) -> Vec<Span> {
    let is_frame = |line: &Line| {
        matches!(classify(text, *line, None, Arrays::Ignored), LineKind::Frame | LineKind::Doubtful)
    };
    let is_between = |c| is_gap(c) || "[]".contains(c);
    let lines = syntax::lines(text, span).filter(|line| !is_frame(line));
    let tokens: Vec<Span> = lines.flat_map(|line| line.content.tokens(text, is_between)).collect();
    let is_symbol = |it: &Span| {
        it.of(text) == HOLE || symbols.is_some_and(|all| all.read(it.of(text)).is_some())
    };
    if symbols.is_none_or(|it| it.width() > 1)
        && (are_numbers(text, &tokens) || tokens.iter().all(is_symbol))
    {
        return tokens;
    }
    tokens.iter().flat_map(|token| token.chars(text)).map(|(span, _)| span).collect()
}

pub(super) fn read(
    text: &str,
    directive: &Directive,
    symbols: &Symbols,
    geometry: Geometry,
) -> Parsed<StatedSolution> {
    let span =
        if directive.value.is_empty() { directive.block.trim(text) } else { directive.value };
    if span.len() > LONGEST {
        return Err(directive.error("this solution is too long for any grid"));
    }
    let mut spans = cells(text, span, Some(symbols));
    spans.retain(|cell| geometry.holes.is_empty() || cell.of(text) != HOLE);
    let needed = geometry.cells().count();
    if spans.len() != needed {
        let found = prose::count(spans.len(), "cell");
        let message = format!("this solution has {found}, but the grid has {needed}");
        return Err(directive.error(message));
    }
    let mut solution = StatedSolution { cells: vec![(EMPTY, span); geometry.area()] };
    geometry
        .cells()
        .zip(of_cells(text, &spans, symbols)?.cells)
        .for_each(|(cell, own)| solution.cells[cell] = own);
    Ok(solution)
}

pub(super) fn of_cells(text: &str, spans: &[Span], symbols: &Symbols) -> Parsed<StatedSolution> {
    let read = |&span: &Span| {
        if let Some(digit @ 1..) = symbols.read(span.of(text)) {
            return Ok((digit, span));
        }
        let message = format!(
            "`{}` cannot be part of the solution, which needs one of the grid's symbols in every cell",
            prose::excerpt(span.of(text))
        );
        Err(Diagnostic::bad_directive(span, message))
    };
    Ok(StatedSolution { cells: spans.iter().map(read).collect::<Result<_, _>>()? })
}
