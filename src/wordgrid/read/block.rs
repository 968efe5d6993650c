//! A run of lines, and how much of it looks like a grid.

use rustc_hash::FxHashSet;

use super::layout::Size;
use super::rows::Cut;
use crate::base::most_common;
use crate::syntax::Span;

/// Lines that nothing sets apart.
#[derive(Debug, Default)]
pub(super) struct Block {
    /// Each with its outer white space, and as a row if it could be one.
    pub(super) lines: Vec<(Span, Option<Cut>)>,
    pub(super) size: Option<Size>,
    /// Whether a list marker stands anywhere above it, and whether one stands right above it.
    pub(super) is_after_marker: bool,
    pub(super) starts_list: bool,
}

impl Block {
    pub(super) fn cuts(&self) -> impl Iterator<Item = &Cut> + Clone {
        self.lines.iter().filter_map(|line| line.1.as_ref())
    }

    pub(super) fn is_separated(&self) -> bool {
        let wide = self.cuts().filter(|cut| cut.is_separated());
        wide.clone().count() * 2 > self.lines.len()
            || wide.filter(|cut| cut.cells.len() > 2).count() >= 2
    }

    pub(super) fn width(&self) -> Option<usize> {
        most_common(
            self.cuts()
                .filter(|cut| cut.is_separated() == self.is_separated())
                .map(|cut| cut.cells.len()),
        )
    }

    /// Takes over the block below if a stray blank line has cut one row off a grid.
    pub(super) fn take_stray_row(&mut self, below: &mut Block) -> bool {
        let is_stray = self.lines.len().min(below.lines.len()) == 1
            && (self.is_after_marker, None)
                == (below.is_after_marker, below.size.map(|it| it.span))
            && !(self.starts_list || below.starts_list)
            && self.is_separated()
            && below.is_separated()
            && below.width().is_some_and(|width| width > 2 && self.width() == Some(width));
        if is_stray {
            self.lines.append(&mut below.lines);
        }
        is_stray
    }

    pub(super) fn area(&self) -> usize {
        self.lines.len() * self.width().unwrap_or(0)
    }

    /// How much it looks like a grid: 0 not at all, 1 barely, 2 nearly, 3 evenly, 4 surely, 5 by its size line.
    pub(super) fn likeness(&self, text: &str) -> u8 {
        let width = self.width();
        let is_even = |line: &&(Span, Option<Cut>)| {
            line.1.as_ref().map(|cut| cut.cells.len()) == width && width.is_some()
        };
        let even = self.lines.iter().filter(is_even).count();
        let leading = self
            .lines
            .iter()
            .take_while(is_even)
            .count()
            .max(self.lines.iter().rev().take_while(is_even).count());
        let has_blanks = self
            .cuts()
            .filter(|cut| cut.span.of(text).contains("..") || cut.span.of(text).contains('_'))
            .count()
            >= 2;
        match even {
            _ if self.size.is_some() => 5,
            _ if self.is_separated() || has_blanks => 4,
            0 => 0,
            _ if even >= 2 && even == self.lines.len() => 3,
            _ if even >= 2
                && (even + 1 == self.lines.len()
                    || leading >= 3
                    || even * 4 >= self.lines.len() * 3) =>
            {
                2
            }
            _ => 1,
        }
    }

    pub(super) fn letters(&self, text: &str) -> FxHashSet<char> {
        self.lines
            .iter()
            .take(200)
            .flat_map(|line| line.0.of(text).chars().take(200))
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect()
    }

    /// The lines that are rows. Without `may_hold_list`, only labels can stand beside them.
    pub(super) fn extent(&self, text: &str, may_hold_list: bool) -> std::ops::Range<usize> {
        let (is_separated, width, count) =
            (self.is_separated(), self.width().unwrap_or(0), self.lines.len());
        let cut = |index: usize| self.lines[index].1.as_ref();
        let case = |index: usize| self.lines[index].0.of(text).contains(char::is_lowercase);
        let is_fitting = |index: usize| {
            cut(index).is_some_and(|it| {
                it.is_separated() == is_separated && (is_separated || it.cells.len() == width)
            })
        };
        let Some(first) = (0..count)
            .find(|&it| is_fitting(it) && (it + 1 < count && is_fitting(it + 1)))
            .or((0..count).find(|&it| is_fitting(it)))
        else {
            return 0..count;
        };
        // A row that is being typed: it is written as the others are, and has about their length.
        let is_near = |index: usize| match cut(index) {
            Some(cut) if is_separated => {
                cut.is_separated() || cut.cells.len() == 1 && width > 1 && !may_hold_list
            }
            Some(cut) => {
                !cut.is_separated()
                    && case(index) == case(first)
                    && (!may_hold_list
                        || cut.cells.len().abs_diff(width) <= 2
                        || cut.span.of(text).contains('.'))
            }
            None => false,
        };
        let is_row = |index: usize| {
            is_fitting(index) && (is_separated || case(index) == case(first) || !may_hold_list)
        };
        if let Some(size) = self.size {
            return 0..(size.rows..count).find(|&it| !is_separated || !is_row(it)).unwrap_or(count);
        }
        let mut end = first + 1;
        while let Some(next) =
            (end..count.min(end + if may_hold_list { 2 } else { count })).find(|&it| is_row(it))
        {
            // Beyond a line that is no row, one word of the right length does not make a grid.
            if next > end
                && may_hold_list
                && !is_separated
                && !(is_near(end) && (next + 1 == count || is_row(next + 1)))
            {
                break;
            }
            end = next + 1;
        }
        let is_tail = (end..count).all(is_near) && (count - end == 1 || !may_hold_list);
        let start = match (0..first).rev().take_while(|&it| is_near(it) || is_row(it)).count() {
            above if above <= 1 && above == first || !may_hold_list || first <= 2 && is_row(0) => {
                first - above
            }
            _ => first,
        };
        start..if is_tail { count } else { end }
    }
}
