//! A run of lines, and how much of it looks like a grid.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::cut::{CellSeparation, RawRow};
use super::layout::is_label;
use super::split::Size;
use crate::base::most_common;
use crate::syntax::Span;
use crate::wordgrid::dictionary;

/// Lines that nothing sets apart.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) lines: Vec<BlockLine>,
    pub(super) size: Option<Size>,
    /// Whether a list marker stands anywhere above it.
    pub(super) is_after_marker: bool,
    /// Whether one stands right above it.
    pub(super) starts_list: bool,
    /// Whether only unknown directives, which could be entries, part it from the block above.
    pub(super) may_continue: bool,
}

#[derive(Debug)]
pub(super) struct BlockLine {
    /// With its outer white space.
    pub(super) code: Span,
    /// The line as a row, if it could be one.
    pub(super) cut: Option<RawRow>,
}

/// How much a block looks like a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Unlike,
    Bare,
    /// Packed lines, most of one length.
    Near,
    /// Packed lines, all of one length.
    Even,
    /// It has separated cells, or empty ones.
    Sure,
    /// A size line stands above it.
    Declared,
}

impl Block {
    fn cuts(&self) -> impl Iterator<Item = &RawRow> + Clone {
        self.lines.iter().filter_map(|line| line.cut.as_ref())
    }

    pub(super) fn is_separated(&self) -> bool {
        let separated = self.cuts().filter(|cut| cut.is_separated());
        separated.clone().count() * 2 > self.lines.len()
            || separated.filter(|cut| cut.cells.len() > 2).count() >= 2
    }

    pub(super) fn width(&self) -> Option<usize> {
        let is_separated = self.is_separated();
        let alike = self.cuts().filter(|cut| cut.is_separated() == is_separated);
        most_common(alike.map(|cut| cut.cells.len()))
    }

    pub(super) fn area(&self) -> usize {
        self.lines.len() * self.width().unwrap_or(0)
    }

    /// Its width, if a stray blank line could have cut it off a grid.
    pub(super) fn stray_width(&self) -> Option<usize> {
        self.is_separated().then(|| self.width()).flatten().filter(|&width| width > 2)
    }

    /// Whether one of the two is a single line, and only blank lines part them.
    pub(super) fn may_join(&self, below: &Block) -> bool {
        let is_parted = self.is_after_marker != below.is_after_marker
            || self.starts_list
            || below.starts_list
            || below.size.is_some();
        !is_parted && self.lines.len().min(below.lines.len()) == 1
    }

    pub(super) fn likeness(&self, text: &str) -> Likeness {
        if self.size.is_some() {
            return Likeness::Declared;
        }
        let has_blanks = |cut: &&RawRow| {
            let row = cut.span.of(text);
            row.contains('_') || row.as_bytes().windows(2).any(|pair| pair == b"..")
        };
        if self.is_separated() || self.cuts().filter(has_blanks).count() >= 2 {
            return Likeness::Sure;
        }
        let Some(width) = self.width() else { return Likeness::Unlike };
        let is_even =
            |line: &&BlockLine| line.cut.as_ref().is_some_and(|it| it.cells.len() == width);
        let (count, even) = (self.lines.len(), self.lines.iter().filter(is_even).count());
        let below_labels = self.lines.iter().skip_while(|line| line.cut.is_none());
        let at_top = below_labels.take_while(is_even).count();
        let at_bottom = self.lines.iter().rev().take_while(is_even).count();
        if even < 2 {
            Likeness::Bare
        } else if even == count {
            Likeness::Even
        } else if even + 1 == count || at_top.max(at_bottom) >= 3 || even * 4 >= count * 3 {
            Likeness::Near
        } else {
            Likeness::Bare
        }
    }

    /// Whether a cell is a dot or a hole.
    pub(super) fn has_blanks(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.code.of(text).contains(['.', '_']))
    }

    /// Whether its first `lines` are English words.
    pub(super) fn is_english(&self, text: &str, lines: usize) -> bool {
        self.lines
            .iter()
            .take(lines)
            .all(|line| dictionary::is_english(line.code.trim(text).of(text)))
    }

    /// The letters in its top left corner.
    pub(super) fn letters(&self, text: &str) -> FxHashSet<char> {
        const SIDE: usize = 200;
        let lines = self.lines.iter().take(SIDE);
        let corner = lines.flat_map(|line| line.code.of(text).chars().take(SIDE));
        corner.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    }

    /// The lines that are rows. Without `may_hold_list`, only labels can stand beside them.
    pub(super) fn extent(&self, text: &str, may_hold_list: bool) -> Range<usize> {
        let count = self.lines.len();
        let mut model = Model {
            text,
            lines: &self.lines,
            may_hold_list,
            is_separated: self.is_separated(),
            width: self.width().unwrap_or(0),
            has_lowercase: false,
        };
        let fitting = || (0..count).filter(|&index| model.fits(index));
        let pair = fitting().find(|&index| index + 1 < count && model.fits(index + 1));
        let Some(first) = pair.or_else(|| fitting().next()) else { return 0..count };
        model.has_lowercase = model.has_lowercase(first);
        if let Some(size) = self.size {
            let ends_grid = |&index: &usize| !model.is_separated || !model.is_row(index);
            return 0..(size.rows..count).find(ends_grid).unwrap_or(count);
        }
        model.start(first)..model.end(first)
    }
}

/// How the rows of a block are written.
struct Model<'a> {
    text: &'a str,
    lines: &'a [BlockLine],
    may_hold_list: bool,
    is_separated: bool,
    width: usize,
    has_lowercase: bool,
}

impl Model<'_> {
    fn has_lowercase(&self, index: usize) -> bool {
        self.lines[index].code.of(self.text).contains(char::is_lowercase)
    }

    fn has_same_case(&self, index: usize) -> bool {
        self.has_lowercase(index) == self.has_lowercase
    }

    fn fits(&self, index: usize) -> bool {
        self.lines[index].cut.as_ref().is_some_and(|cut| {
            cut.is_separated() == self.is_separated
                && (self.is_separated || cut.cells.len() == self.width)
        })
    }

    fn is_row(&self, index: usize) -> bool {
        self.fits(index) && (self.is_separated || !self.may_hold_list || self.has_same_case(index))
    }

    /// A row that is being typed: it is written as the others are, and has about their length.
    fn is_near(&self, index: usize) -> bool {
        if !self.may_hold_list && self.has_wrong_spaces(index) {
            return true;
        }
        let Some(cut) = &self.lines[index].cut else { return false };
        if self.is_separated {
            let is_first_cell = cut.cells.len() == 1 && self.width > 1 && !self.may_hold_list;
            return cut.is_separated() || is_first_cell;
        }
        let is_no_word = !self.may_hold_list
            || cut.cells.len().abs_diff(self.width) <= 2
            || cut.span.of(self.text).contains('.');
        !cut.is_separated() && self.has_same_case(index) && is_no_word
    }

    /// Whether it has a row's letters, with a space too many or too few between them.
    fn has_wrong_spaces(&self, index: usize) -> bool {
        let code = self.lines[index].code;
        let letters = RawRow::forced(self.text, code, CellSeparation::Packed).cells.len();
        letters.abs_diff(self.width) <= 1
            && self.has_same_case(index)
            && !is_label(code.trim(self.text).of(self.text))
    }

    /// Where the grid starts, given a line that is surely one of its rows.
    fn start(&self, first: usize) -> usize {
        let above = (0..first).rev().take_while(|&it| self.is_near(it) || self.is_row(it)).count();
        let are_rows =
            !self.may_hold_list || first == 1 && above == 1 || first <= 2 && self.is_row(0);
        if are_rows { first - above } else { first }
    }

    fn end(&self, first: usize) -> usize {
        let count = self.lines.len();
        let reach = if self.may_hold_list { 2 } else { count };
        let mut end = first + 1;
        while let Some(next) = (end..count.min(end + reach)).find(|&index| self.is_row(index)) {
            // Beyond a line that is no row, one word of the right length does not make a grid.
            let may_be_word = next > end && self.may_hold_list && !self.is_separated;
            let goes_on = || self.is_near(end) && (next + 1 == count || self.is_row(next + 1));
            if may_be_word && !goes_on() {
                break;
            }
            end = next + 1;
        }
        let may_be_rows = count - end == 1 || !self.may_hold_list;
        if may_be_rows && (end..count).all(|index| self.is_near(index)) { count } else { end }
    }
}
