//! Shaped grids whose holes are spaces, so that only its column tells where a letter belongs.

use base::most_common;
use rustc_hash::FxHashSet;
use syntax::cells::{is_empty_field, is_separator};
use syntax::{Span, is_space};
use unicode_width::UnicodeWidthStr;

use super::block::{Block, BlockLine, GridEvidence};
use super::labels::has_digit;
use super::parts::Parts;
use super::raw_row::{self, CellSeparation, MIN_SURE_CELLS, RawRow};
use crate::Grid;

/// One short row is more likely a mistake than a shape.
const MIN_SHORT_ROWS: usize = 2;
/// A list may be indented under a packed grid, but not to this many different depths.
const MIN_PACKED_INDENTS: usize = 3;

/// A letter, and the screen column that it stands in.
type Placed = (usize, Span);

/// Gives the rows of the first such grid their holes.
pub(super) fn add_holes(text: &str, blocks: &mut [Block], parts: &Parts) {
    if blocks.iter().all(|block| block.is_plain(text)) {
        return;
    }
    let mut unmarked = blocks.iter().filter(|block| !block.is_after_marker);
    let has_even_block = unmarked.any(|it| it.evidence(text) >= GridEvidence::Even);
    let has_list = parts.is_list_marked() || blocks.len() > 1;
    for block in blocks {
        let is_spaced = |line: &BlockLine| is_spaced(text, line);
        let may_be_packed = !has_even_block
            && !block.is_after_marker
            && (is_indented(block) || has_list && is_justified(text, block))
            && is_packed(text, block);
        let lines = if may_be_packed {
            &mut block.lines[..]
        } else {
            let runs = block.lines.chunk_by_mut(|a, b| is_spaced(a) && is_spaced(b));
            runs.max_by_key(|run| run.len()).unwrap_or_default()
        };
        if let Some(rows) = aligned(text, lines) {
            lines.iter_mut().zip(rows).for_each(|(line, row)| line.row = Some(row));
            return;
        }
    }
}

/// Whether the line is single letters with nothing but spaces between them.
fn is_spaced(text: &str, line: &BlockLine) -> bool {
    let is_letter = |token| raw_row::letter_count(text, token) == 1;
    line.code.tokens(text, is_space).all(is_letter) && has_only_spaces(text, line)
}

fn has_only_spaces(text: &str, line: &BlockLine) -> bool {
    let is_delimiter = |c: char| c == '\t' || is_separator(c) && !c.is_whitespace();
    !line.code.of(text).contains(is_delimiter) && !has_digit(text, line.code)
}

fn is_indented(block: &Block) -> bool {
    let indent = |line: &BlockLine| line.content.start() - line.code.start();
    FxHashSet::from_iter(block.lines.iter().map(indent)).len() >= MIN_PACKED_INDENTS
}

/// Whether the lines have one length only if their spaces count, or have those in different places.
fn is_justified(text: &str, block: &Block) -> bool {
    let lines = || block.contents().map(|line| line.of(text));
    let spaces = |line: &str| Vec::from_iter(line.chars().map(is_space));
    let first = lines().next().unwrap_or_default();
    block.lines.len() >= MIN_SURE_CELLS
        && lines().all(|line| line.width() == first.width())
        && lines().any(|line| spaces(line) != spaces(first))
}

fn is_packed(text: &str, block: &Block) -> bool {
    block.lines.iter().all(|line| has_only_spaces(text, line))
        && !block.is_separated()
        && !block.is_mostly_english(text)
}

fn placed(text: &str, line: Span) -> Vec<Placed> {
    let mut column = 0;
    let place = |cluster: Span| {
        let start = column;
        column += cluster.of(text).width();
        (start, cluster)
    };
    let mut clusters = raw_row::clusters(text, line);
    if !line.of(text).is_ascii() {
        clusters = raw_row::with_signs_joined(text, &clusters);
    }
    clusters.into_iter().map(place).filter(|&(_, cluster)| !is_empty_field(text, cluster)).collect()
}

/// The lines as rows of one length, if their letters stand in columns and leave gaps.
fn aligned(text: &str, lines: &[BlockLine]) -> Option<Vec<RawRow>> {
    let fits = |line: &BlockLine| line.code.of(text).chars().nth(raw_row::MAX_CELLS).is_none();
    if !(MIN_SHORT_ROWS..=Grid::MAX_LINES).contains(&lines.len()) || !lines.iter().all(fits) {
        return None;
    }
    let rows: Vec<Vec<Placed>> = lines.iter().map(|line| placed(text, line.code)).collect();
    let usual = most_common(rows.iter().map(Vec::len))?;
    let ends = |row: &[Placed]| [row.first(), row.last()].map(|it| it.map(|&(column, _)| column));
    // Full rows that are only indented differently leave no gaps.
    if rows.iter().all(|row| row.len() == usual) && rows.iter().any(|it| ends(it) != ends(&rows[0]))
    {
        return None;
    }
    let steps = rows.iter().flat_map(|row| row.windows(2).map(|pair| pair[1].0 - pair[0].0));
    let pitch = steps.min().filter(|&pitch| pitch > 0)?;
    let columns = || rows.iter().flatten().map(|&(column, _)| column);
    let left = columns().min()?;
    let width = (columns().max()? - left) / pitch + 1;
    let has_gap = |row: &Vec<Placed>| {
        row.last().is_some_and(|&(column, _)| (column - left) / pitch >= row.len())
    };
    let short = rows.iter().filter(|row| row.len() < width).count();
    // A gap in the same place in every row only sets groups of letters apart.
    let differs = |row: &Vec<Placed>| !row.iter().map(|it| it.0).eq(rows[0].iter().map(|it| it.0));
    let is_shape = short >= MIN_SHORT_ROWS && rows.iter().any(has_gap) && rows.iter().any(differs);
    if !is_shape || columns().any(|column| !(column - left).is_multiple_of(pitch)) {
        return None;
    }
    let with_holes = |(line, row): (&BlockLine, &Vec<Placed>)| {
        let mut cells = Vec::with_capacity(width);
        let mut hole = Span::point(line.code.start());
        for &(column, letter) in row {
            cells.resize((column - left) / pitch, hole);
            cells.push(letter);
            hole = Span::point(letter.end());
        }
        cells.resize(width, hole);
        RawRow::new(line.content, CellSeparation::Spaced, cells)
    };
    Some(lines.iter().zip(&rows).map(with_holes).collect())
}
