//! Rejoining the rows of a grid that blank lines have separated.

use super::block::{Block, BlockLine};
use super::raw_row::CellSeparation;

/// Two lines with separated cells cannot be anything but rows.
const MIN_SEPARATED_ROWS: usize = 2;
/// Two packed lines could as well be a grid of one row and its word.
const MIN_PACKED_ROWS: usize = 3;

pub(super) fn rejoin(blocks: &mut Vec<Block>) {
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
    let mut at = 0;
    while at < blocks.len() {
        let Some(first @ (separation, _, is_after_marker)) = shape(&blocks[at]) else {
            at += 1;
            continue;
        };
        let run = blocks[at..].iter().take_while(|block| shape(block) == Some(first)).count();
        // Packed lines could as well be words of one length.
        let is_grid = if separation == CellSeparation::Packed {
            run >= MIN_PACKED_ROWS && !is_after_marker
        } else {
            run >= MIN_SEPARATED_ROWS
        };
        if is_grid {
            let lines: Vec<_> = blocks.drain(at + 1..at + run).flat_map(|it| it.lines).collect();
            blocks[at].lines.extend(lines);
            return;
        }
        at += run;
    }
}
