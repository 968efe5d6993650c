//! Which lines of the grid's block are its rows, where a label or the list touches the grid.

use std::ops::Range;

use super::block::{self, Block, BlockLine};
use super::labels::{self, is_label};
use super::raw_row::{CellSeparation, RawRow};

/// A packed line that is off by more cells than this is more likely a word than a mistyped row.
const MAX_LENGTH_ERROR: usize = 2;
/// Where a list may follow, the grid goes on past one line that is not a row, but not past two.
const LOOKAHEAD: usize = 2;
/// A mistyped second row leaves two lines above the first pair of matching rows.
const MAX_ROWS_ABOVE_PAIR: usize = 2;

/// The lines that are rows. Without `may_hold_list`, only labels can stand beside them.
pub(super) fn rows(text: &str, block: &Block, may_hold_list: bool) -> Range<usize> {
    let count = block.lines.len();
    let mut pattern = RowPattern {
        text,
        lines: &block.lines,
        may_hold_list,
        is_separated: block.is_separated(),
        width: block.width().unwrap_or(0),
        has_lowercase: false,
    };
    let fitting = || (0..count).filter(|&index| pattern.fits(index));
    let pair = fitting().find(|&index| index + 1 < count && pattern.fits(index + 1));
    let Some(first) = pair.or_else(|| fitting().next()) else { return 0..count };
    pattern.has_lowercase = pattern.has_lowercase(first);
    if let Some(size) = block.size {
        let ends_grid = |&index: &usize| !pattern.is_separated || !pattern.is_row(index);
        return 0..(size.rows..count).find(ends_grid).unwrap_or(count);
    }
    pattern.start(first)..pattern.end(first)
}

/// Uses the `numbers` ahead of the puzzle. Their own line is not a row, and if they give the
/// grid's width and a smaller height, neither are words that happen to be as long as the rows.
pub(super) fn as_counted(
    text: &str,
    block: &Block,
    mut rows: Range<usize>,
    numbers: &[usize],
) -> Range<usize> {
    let width = block.width().unwrap_or(0);
    if let [first, second, ..] = &block.lines[rows.clone()]
        && labels::numbers(text, first.code)
            .is_some_and(|it| it.len() != width && it.iter().all(|n| numbers.contains(n)))
        && !labels::has_digit(text, second.code)
    {
        rows.start += 1;
    }
    let height = match *numbers {
        [height, next, ..] if next == width => height,
        [first, height, ..] if first == width => height,
        _ => return rows,
    };
    if block.is_separated() || height == 0 || height >= rows.len() {
        return rows;
    }
    let are_words = |lines: Range<usize>| {
        block::are_mostly_english(text, block.lines[lines].iter().map(|it| it.content))
    };
    let (top, bottom) = (rows.start + height, rows.end - height);
    if are_words(top..rows.end) && !are_words(rows.start..top) {
        rows.start..top
    } else if are_words(rows.start..bottom) && !are_words(bottom..rows.end) {
        bottom..rows.end
    } else {
        rows
    }
}

/// How the rows of a block are written.
struct RowPattern<'a> {
    text: &'a str,
    lines: &'a [BlockLine],
    may_hold_list: bool,
    is_separated: bool,
    width: usize,
    has_lowercase: bool,
}

impl RowPattern<'_> {
    fn has_lowercase(&self, index: usize) -> bool {
        self.lines[index].code.of(self.text).contains(char::is_lowercase)
    }

    fn has_same_case(&self, index: usize) -> bool {
        self.has_lowercase(index) == self.has_lowercase
    }

    fn fits(&self, index: usize) -> bool {
        self.lines[index].row.as_ref().is_some_and(|row| {
            row.is_separated() == self.is_separated
                && (self.is_separated || row.cells.len() == self.width)
        })
    }

    fn is_row(&self, index: usize) -> bool {
        self.fits(index) && (self.is_separated || !self.may_hold_list || self.has_same_case(index))
    }

    /// Whether the line is written as the rows are, and has about their length.
    fn is_mistyped_row(&self, index: usize) -> bool {
        if !self.may_hold_list && self.has_wrong_spaces(index) {
            return true;
        }
        let Some(row) = &self.lines[index].row else { return false };
        if self.is_separated {
            let is_first_cell = row.cells.len() == 1 && self.width > 1 && !self.may_hold_list;
            return row.is_separated() || is_first_cell;
        }
        let is_no_word = !self.may_hold_list
            || row.cells.len().abs_diff(self.width) <= MAX_LENGTH_ERROR
            || row.span.of(self.text).contains('.');
        !row.is_separated() && self.has_same_case(index) && is_no_word
    }

    /// Whether it has a row's letters, with a space too many or too few between them.
    fn has_wrong_spaces(&self, index: usize) -> bool {
        let BlockLine { code, content, .. } = self.lines[index];
        let letters = RawRow::forced(self.text, code, CellSeparation::Packed).cells.len();
        letters.abs_diff(self.width) <= 1
            && self.has_same_case(index)
            && !is_label(content.of(self.text))
    }

    /// Where the grid starts, given a line that is surely one of its rows.
    fn start(&self, first: usize) -> usize {
        let above =
            (0..first).rev().take_while(|&it| self.is_mistyped_row(it) || self.is_row(it)).count();
        let are_rows = !self.may_hold_list
            || first == 1 && above == 1
            || first <= MAX_ROWS_ABOVE_PAIR && self.is_row(0);
        if are_rows { first - above } else { first }
    }

    fn end(&self, first: usize) -> usize {
        let count = self.lines.len();
        let reach = if self.may_hold_list { LOOKAHEAD } else { count };
        let mut end = first + 1;
        while let Some(next) = (end..count.min(end + reach)).find(|&index| self.is_row(index)) {
            // Beyond a line that is no row, one word of the right length does not make a grid.
            let may_be_word = next > end && self.may_hold_list && !self.is_separated;
            let goes_on =
                || self.is_mistyped_row(end) && (next + 1 == count || self.is_row(next + 1));
            if may_be_word && !goes_on() {
                break;
            }
            end = next + 1;
        }
        let may_be_rows = count - end == 1 || !self.may_hold_list;
        if may_be_rows && (end..count).all(|index| self.is_mistyped_row(index)) {
            count
        } else {
            end
        }
    }
}
