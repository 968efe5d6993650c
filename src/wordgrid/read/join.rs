//! Rejoining the rows of a grid that blank lines have separated, or that look like words.

use syntax::Span;

use super::block::{Block, BlockLine};
use super::raw_row::{self, CellSeparation, RawRow};
use crate::dictionary;

/// Two lines with separated cells cannot be anything but rows.
const MIN_SEPARATED_ROWS: usize = 2;
/// Two packed lines could as well be a grid of one row and its word.
const MIN_PACKED_ROWS: usize = 3;

pub(super) fn rejoin(text: &str, blocks: &mut Vec<Block>) {
    blocks.iter_mut().for_each(|block| join_tile_rows(text, block));
    join_spaced_rows(blocks);
    join_stray_rows(blocks);
}

/// Joins the rows that a stray blank line has cut off a grid.
fn join_stray_rows(blocks: &mut Vec<Block>) {
    // A block keeps its width as it grows, so that is worked out once.
    let mut width_above = None;
    blocks.dedup_by(|below, above| {
        let is_stray = above.may_join(below) && {
            let width = *width_above.get_or_insert_with(|| above.stray_width());
            width.is_some() && width == below.stray_width()
        };
        if is_stray {
            above.lines.append(&mut below.lines);
        } else {
            width_above = None;
        }
        is_stray
    });
}

/// Joins the rows of a grid that has a blank line after each.
fn join_spaced_rows(blocks: &mut Vec<Block>) {
    let shape = |block: &Block| match block.lines.as_slice() {
        [BlockLine { row: Some(row), .. }] if !block.starts_list => {
            Some((row.separation, row.cells.len(), block.is_after_marker))
        }
        _ => None,
    };
    let is_grid = |run: &[Block]| match shape(&run[0]) {
        // Packed lines could as well be words of one length.
        Some((CellSeparation::Packed, ..)) => {
            run.len() >= MIN_PACKED_ROWS && !run[0].is_after_marker
        }
        Some(_) => run.len() >= MIN_SEPARATED_ROWS,
        None => false,
    };
    let runs = || blocks.chunk_by(|a, b| shape(a) == shape(b));
    let Some(count) = runs().find(|run| is_grid(run)).map(<[Block]>::len) else { return };
    let at: usize = runs().take_while(|run| !is_grid(run)).map(<[Block]>::len).sum();
    let lines: Vec<_> = blocks.drain(at + 1..at + count).flat_map(|it| it.lines).collect();
    blocks[at].lines.extend(lines);
}

/// Makes a row of a line such as `Ing Ed S` that touches a row with as many cells.
fn join_tile_rows(text: &str, block: &mut Block) {
    let lines = &mut block.lines;
    let downwards = (1..lines.len()).map(|at| (at, at - 1));
    for (index, beside) in downwards.clone().chain(downwards.rev().map(|(at, above)| (above, at))) {
        if let (None, Some(model)) = (&lines[index].row, &lines[beside].row) {
            let row = RawRow::of_tiles(text, lines[index].code, model);
            lines[index].row = row.filter(|row| !may_be_words(text, row));
        }
    }
}

fn may_be_words(text: &str, row: &RawRow) -> bool {
    let is_letter = |&cell: &Span| raw_row::letter_count(text, cell) == 1;
    let is_word = |cell: &Span| !is_letter(cell) && dictionary::is_english(cell.of(text));
    // Commas often separate short words, which are seldom written as tiles such as `Qu` are.
    let is_tile = |cell: &Span| {
        let typed = cell.of(text);
        typed.starts_with(char::is_uppercase) && typed.ends_with(char::is_lowercase)
    };
    let (has_letter, has_tile) = (row.cells.iter().any(is_letter), row.cells.iter().any(is_tile));
    match row.separation {
        CellSeparation::Spaced => !has_letter && (!has_tile || row.cells.iter().any(is_word)),
        _ => !has_letter || !has_tile,
    }
}
