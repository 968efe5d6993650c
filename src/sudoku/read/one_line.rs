//! One puzzle a line, among other fields.

use base::most_common;
use syntax::Span;
use syntax::cells::Delimiter;

use super::cells::{is_cell, is_gap};
use super::parsed::Layout;
use super::raw_grid::{RawGrid, Row};
use crate::Digit;
use crate::{BoxShape, MAX_SIZE, SIZES, is_blank};

/// More cells than a row has, even with a few too many.
const BEYOND_ANY_ROW: usize = 28;
/// A field of so many digits and blanks ahead of a full grid is a puzzle that has been cut short.
const SHORTEST_REMNANT: usize = 20;

/// A puzzle that is being typed has at most this many cells too few or too many.
const SLACK: usize = 2;
/// The cells of a 4 by 4 grid, and the shortest line that has another field beside them.
pub(super) const FOUR_BY_FOUR: usize = 16;
const SHORTEST_RECORD: usize = FOUR_BY_FOUR + 2;
/// A solution and a rating fit into this many bytes. A longer tail may hold a larger puzzle.
const LONGEST_TAIL: usize = 100;
/// Beside its symbols, a grid may have this many kinds of blanks and typing mistakes.
const STRAY_CHARACTERS: usize = 4;
/// The largest grid has fewer cells, so a longer field is judged by its start.
const LONGEST_FIELD: usize = 1000;
/// Cells are grouped by boxes at the least, so shorter groups are numbers.
const SHORTEST_GROUP: usize = 3;

/// A puzzle on one line. Unless it is plainly of another size, a short one is a 9 by 9 being typed.
pub(super) fn raw_grid(text: &str, row: Row, declared: Option<usize>) -> RawGrid {
    let mut size = nearest_size(row.cells.len(), declared);
    if size < 9 && declared != Some(size) {
        let digits = row.cells.iter().filter_map(|cell| cell.span.of(text).parse::<usize>().ok());
        let too_high = digits.filter(|&digit| digit > size).count();
        if too_high > 1 || row.cells.len().abs_diff(size * size) > SLACK {
            size = 9;
        }
    }
    RawGrid::flat(row, size, Layout::Line)
}

/// The size whose number of cells is nearest to `cells`.
fn nearest_size(cells: usize, declared: Option<usize>) -> usize {
    // Near 81 cells, a 9 by 9 that is being typed is likelier than any other size.
    let is_exact = |size: usize| size * size == cells && !(8..=10).contains(&size);
    let known =
        |&size: &usize| BoxShape::usual(size).is_some() || declared == Some(size) || is_exact(size);
    SIZES.filter(known).min_by_key(|size| (size * size).abs_diff(cells)).unwrap_or(9)
}

pub(super) fn fewest_cells(declared: Option<usize>) -> usize {
    declared.map_or(BEYOND_ANY_ROW, |size| BEYOND_ANY_ROW.min((size + size * size) / 2))
}

/// The commonest line of a large collection: 81 digits and dots, and perhaps a solution or a rating
/// after them. It is read without a span for each cell, and means what [`packed`] would make of it.
pub(super) fn standard(text: &str, content: Span, declared: Option<usize>) -> Option<Span> {
    let (cells, rest) = content.of(text).as_bytes().split_at_checked(81)?;
    let is_first = rest.len() <= LONGEST_TAIL
        && rest.first().is_none_or(|&byte| is_gap(byte.into()) && byte.is_ascii());
    (standard_givens(cells).is_some() && is_first && declared.is_none())
        .then(|| Span::at(content.start(), 81))
}

/// The digit of each cell, if these are 81 digits and dots.
pub fn standard_givens(cells: &[u8]) -> Option<[Digit; 81]> {
    let cells: &[u8; 81] = cells.try_into().ok()?;
    let are_plain =
        cells.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')));
    are_plain.then(|| cells.map(|byte| byte.saturating_sub(b'0')))
}

/// The cells of the puzzle on this line, if it holds one.
pub(super) fn puzzle(text: &str, content: Span, declared: Option<usize>) -> Option<Row> {
    if content.len() < fewest_cells(declared).min(SHORTEST_RECORD) {
        return None;
    }
    packed(text, content, declared)
        .or_else(|| joined(text, content))
        .or_else(|| separated(text, content, declared))
        .or_else(|| grouped(text, content))
        .or_else(|| smallest(text, content, declared))
        .filter(|row| !is_ruled_line(text, row))
}

/// Nothing but dashes, underscores or stars is a line to write on, and not an empty grid.
pub(super) fn is_ruled_line(text: &str, row: &Row) -> bool {
    row.span.of(text).chars().all(|c| matches!(c, '_' | '-' | '*'))
}

fn fields(text: &str, content: Span) -> impl Iterator<Item = Span> {
    content.tokens(text, |c| is_gap(c) || "=[]{}<>".contains(c))
}

/// The first field that is a grid, or nearly one: a cell too few must not make the solution
/// beside it pass for the puzzle.
pub(super) fn packed(text: &str, content: Span, declared: Option<usize>) -> Option<Row> {
    let fewest = fewest_cells(declared);
    if content.len() < fewest {
        return None;
    }
    // An id or a hash has more different characters than a grid of its length has symbols.
    let is_grid = |field: &Span| {
        let mut chars: Vec<char> = field.of(text).chars().take(LONGEST_FIELD).collect();
        let len = chars.len();
        chars.sort_unstable();
        chars.dedup();
        let is_plain = chars.iter().all(|&c| is_cell(c));
        len >= fewest
            && (is_plain || chars.len() <= len.isqrt() + STRAY_CHARACTERS)
            && !chars.contains(&'/')
    };
    let grids = || fields(text, content).filter(|it| it.len() >= fewest).filter(is_grid);
    let longest = grids().map(|field| field.len()).max()?;
    // A field that is much shorter than the longest is an id, unless it has empty cells.
    let is_puzzle = |it: &Span| it.len() * 4 >= longest * 3 || it.of(text).contains("..");
    let grid = grids().find(is_puzzle)?;
    let is_remnant = |field: &Span| {
        let cells = field.of(text);
        cells.len() >= SHORTEST_REMNANT
            && cells.chars().all(is_cell)
            && cells.matches(is_blank).count() * 3 >= cells.len()
            && !grid.of(text).contains(is_blank)
    };
    let remnant = fields(text, Span::new(content.start(), grid.start())).find(is_remnant);
    Some(Row::packed(text, remnant.unwrap_or(grid)))
}

/// Rows with one sign between their cells and another between them, as in `5,3,0.6,0,0`.
fn joined(text: &str, content: Span) -> Option<Row> {
    let line = content.of(text).as_bytes();
    let size = SIZES.into_iter().find(|size| 2 * size * size - 1 == line.len())?;
    let (between_cells, between_rows) = (line[1], line[2 * size - 1]);
    let is_in_place = |(index, &sign): (usize, &u8)| {
        sign == if (index + 1).is_multiple_of(size) { between_rows } else { between_cells }
    };
    let is_joined = line.is_ascii()
        && between_cells != between_rows
        && is_gap(between_cells.into())
        && !between_rows.is_ascii_alphanumeric()
        && line.iter().skip(1).step_by(2).enumerate().all(is_in_place);
    is_joined.then(|| Row::new(content, content.range().step_by(2).map(|at| Span::at(at, 1))))
}

/// The longest run of fields that are one cell each.
fn separated(text: &str, content: Span, declared: Option<usize>) -> Option<Row> {
    let line = content.of(text);
    let delimiter = Delimiter::of(line)
        .filter(|_| line.contains(",,") || line.contains(";;") || line.contains("\t\t"));
    let mut all: Vec<Span> = fields(text, content).collect();
    let fewest = fewest_cells(declared);
    if let Some(delimiter) = delimiter {
        let with_empty: Vec<Span> = delimiter.fields(text, content).collect();
        // A spreadsheet pads short rows with empty fields.
        let filled = with_empty.iter().rposition(|it| !it.is_empty()).unwrap_or(0);
        if filled >= BEYOND_ANY_ROW {
            all = with_empty;
        }
    }
    let is_one_cell = |field: &Span| {
        let cell = field.of(text);
        cell.chars().nth(1).is_none()
            || cell.len() == 2 && cell.parse::<u8>().is_ok_and(|it| usize::from(it) <= MAX_SIZE)
    };
    let run = all.split(|field| !is_one_cell(field)).max_by_key(|run| run.len())?;
    (run.len() >= fewest).then(|| Row::new(Span::across(run), run.iter().copied()))
}

/// Rows or thirds of rows side by side, as in `530070000 600195000 …`.
fn grouped(text: &str, content: Span) -> Option<Row> {
    let groups: Vec<Span> = content.tokens(text, |c| is_gap(c) || c == '/').collect();
    let usual = most_common(groups.iter().map(|group| group.len()))?;
    let is_group = |it: &Span| it.len().abs_diff(usual) <= 1 && it.of(text).chars().all(is_cell);
    let run = groups.split(|group| !is_group(group)).max_by_key(|run| run.len())?;
    let cells: Vec<Span> = run.iter().flat_map(|it| it.chars(text)).map(|(cell, _)| cell).collect();
    let is_even = run.iter().filter(|group| group.len() != usual).count() <= 1;
    let is_near = nearest_size(cells.len(), None).pow(2).abs_diff(cells.len()) <= SLACK;
    (usual >= SHORTEST_GROUP && cells.len() >= BEYOND_ANY_ROW && is_even && is_near)
        .then(|| Row::new(Span::across(run), cells))
}

/// A 4 by 4 grid beside other fields. Alone on its line, it may be a row of a 16 by 16.
fn smallest(text: &str, content: Span, declared: Option<usize>) -> Option<Row> {
    let row = fields(text, content).find_map(|field| four_by_four(text, field))?;
    (declared.is_none() && content.len() > SHORTEST_RECORD).then_some(row)
}

/// A field that is a 4 by 4 grid and nothing else.
pub(super) fn four_by_four(text: &str, field: Span) -> Option<Row> {
    (field.len() == FOUR_BY_FOUR && is_four_by_four(field.of(text)))
        .then(|| Row::packed(text, field))
}

pub(super) fn is_four_by_four(cells: &str) -> bool {
    cells.chars().all(|c| ('1'..='4').contains(&c) || is_blank(c))
}
