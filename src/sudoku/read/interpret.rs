//! From cells with spans to digits.

use syntax::{Diagnostic, OrReport, Severity, Source, Span};

use super::marks::Entry;
use super::one_line::standard_givens;
use super::parsed::{CellSpan, CellSpans, ParsedPuzzle};
use super::raw_grid::RawGrid;
use super::resolve::ResolvedRules;
use super::settings::Settings;
use super::symbols::GridDigits;
use super::{marks, misread, solution, unfinished};
use crate::fog::FoggedPuzzle;
use crate::write::HOLE;
use crate::{Digit, EMPTY, Puzzle, Symbols, validate};

/// For up to so many rows too few or too many, the place of the mistake is sought.
const MAX_ROWS_OFF: usize = 2;

/// A row of the puzzle. If it could not be read, its cells have no place.
type Cells = Vec<(Digit, Option<CellSpan>)>;

pub(super) fn interpret(
    source: &Source,
    grid: RawGrid,
    settings: &Settings,
    (digits, resolved): (GridDigits, ResolvedRules),
    problems: &mut Vec<Diagnostic>,
) -> ParsedPuzzle {
    let (text, span, symbols) = (source.text, grid.span(), digits.symbols);
    let ResolvedRules { rules, sources, drawings, symmetry, fog, mut is_sound } = resolved;
    is_sound &= digits.is_sound && !grid.has_unread_rules;
    let mut puzzle = Puzzle::new(rules, Vec::new());
    let places;
    if let Some(givens) = grid.standard.and_then(|_| standard_givens(span.of(text).as_bytes())) {
        puzzle.givens = givens.into();
        places = CellSpans::Bytes;
    } else {
        is_sound &= grid.is_whole();
        let (mut rows, bad_cells) = read_rows(text, &grid, &symbols);
        let faults = misread::bad_cells(text, &grid, &bad_cells, &symbols);
        is_sound &= faults.iter().all(|it| it.code.severity() != Severity::Error);
        problems.extend(misread::row_lengths(text, &grid, &symbols).into_iter().chain(faults));
        let progress = unfinished::progress(source, &grid);
        if !grid.has_height() {
            let last_row = grid.rows[grid.rows.len() - 1].span;
            let is_at_end = progress.is_some() && unfinished::is_at(source, last_row);
            let gap = fit_height(&mut rows, &mut puzzle, is_at_end);
            if progress.is_none() {
                problems.push(misread::row_count(source, &grid, gap));
            }
        }
        problems.extend(progress);
        let listed: Vec<_>;
        (puzzle.givens, listed) = rows.into_iter().flatten().unzip();
        if let Some(notation) = grid.notation {
            is_sound &=
                marks::add(text, notation, &listed, &mut puzzle).or_report(problems).is_some();
        }
        places = CellSpans::Listed(listed);
    }
    puzzle.givens.resize(puzzle.rules.cell_count(), EMPTY);
    let geometry = puzzle.geometry();
    let solution = match settings.solution {
        _ if !is_sound => None,
        Some(directive) => solution::read(text, directive, &symbols, geometry).or_report(problems),
        None => {
            grid.solution.as_ref().and_then(|cells| solution::of_cells(text, cells, &symbols).ok())
        }
    };
    ParsedPuzzle {
        fogged: fog.map(|fog| FoggedPuzzle::new(&puzzle, fog, &drawings).into()),
        solution,
        puzzle,
        symbols,
        layout: grid.layout,
        span,
        anchor: grid.anchor(),
        label: grid.label,
        is_sound,
        unchecked: settings.unchecked.clone(),
        symmetry,
        sources,
        drawings,
        places,
        notation: grid.notation,
    }
}

/// Gives the rows, and the cells that hold no symbol.
fn read_rows(text: &str, grid: &RawGrid, symbols: &Symbols) -> (Vec<Cells>, Vec<Span>) {
    let (mut rows, mut bad_cells) = (Vec::new(), Vec::new());
    let width = grid.width();
    for row in &grid.rows {
        if row.is_misfit(width) {
            rows.push(vec![(0, None); width]);
            continue;
        }
        let read = |&place: &CellSpan| {
            let typed = place.span.of(text);
            let digit = match grid.notation {
                None if typed == HOLE && grid.stated_rows.is_some() => Some(EMPTY),
                None => symbols.read(typed),
                Some(notation) => Entry::read(typed, notation, grid.size).ok().map(Entry::given),
            };
            if digit.is_none() {
                bad_cells.push(place.span);
            }
            (digit.unwrap_or(0), Some(place))
        };
        let mut cells: Cells = row.cells.iter().map(read).collect();
        if let Some(at) = row.typed_at.filter(|_| cells.len() < width) {
            // The number before the cursor may be the start of a longer one.
            let may_grow = symbols.width() > 1 || grid.notation.is_some();
            if let Some((digit, _)) = cells[..at].last_mut().filter(|_| may_grow) {
                *digit = 0;
            }
            cells.splice(at..at, vec![(0, None); width - cells.len()]);
        }
        rows.push(cells);
    }
    (rows, bad_cells)
}

/// Adds or drops rows where that gives the fewest duplicates, so that a lost row does not set the
/// rows below it against the wrong boxes. Returns the index at which it does so.
fn fit_height(rows: &mut Vec<Cells>, puzzle: &mut Puzzle, is_at_end: bool) -> usize {
    let (size, columns, height) = (puzzle.geometry().rows, puzzle.geometry().columns, rows.len());
    let (missing, extra) = (size.saturating_sub(height), height.saturating_sub(size));
    let fitted = |at: usize| -> Vec<Cells> {
        let gap = std::iter::repeat_n(vec![(0, None); columns], missing);
        rows[..at].iter().cloned().chain(gap).chain(rows[at + extra..].iter().cloned()).collect()
    };
    let last = height.min(size);
    let first = if missing + extra <= MAX_ROWS_OFF && !is_at_end { 0 } else { last };
    let clashes = |&at: &usize| {
        puzzle.givens = fitted(at).into_iter().flatten().map(|(digit, _)| digit).collect();
        validate::repeated_cells(puzzle).len()
    };
    let at = (first..=last).rev().min_by_key(clashes).unwrap_or(last);
    *rows = fitted(at);
    at
}
