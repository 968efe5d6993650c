//! A run of lines, and how much of it looks like a grid.

use base::most_common;
use rustc_hash::FxHashSet;
use syntax::Span;

use super::parts::Size;
use super::raw_row::{MIN_SURE_CELLS, RawRow, is_plain_word};
use crate::dictionary;

/// One line that looks like a row can be chance, and two are a pattern.
const MIN_ALIKE_ROWS: usize = 2;
/// This many lines of one length at an end of a block suggest a grid that touches its list.
const MIN_EVEN_RUN: usize = 3;
/// A list seldom has this share of its words in one length.
const MIN_EVEN_PERCENT: usize = 75;
/// A corner of this many rows and columns shows a block's alphabet, and bounds the work.
const SAMPLE_SIDE: usize = 200;

/// The dictionary has no names, so a list may have some words that it lacks.
const MIN_ENGLISH_PERCENT: usize = 75;
/// This many lines show whether a block is words.
const SAMPLE_LINES: usize = 20;

pub(super) fn are_mostly_english(text: &str, lines: impl Iterator<Item = Span>) -> bool {
    let is_word = |line: Span| dictionary::is_english(line.of(text));
    let sample = Vec::from_iter(lines.take(SAMPLE_LINES));
    let most_strangers = sample.len() * (100 - MIN_ENGLISH_PERCENT) / 100;
    sample.into_iter().filter(|&line| !is_word(line)).nth(most_strangers).is_none()
}

/// Neighbouring lines, with no blank line, rule or directive between them.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) lines: Vec<BlockLine>,
    pub(super) size: Option<Size>,
    /// Whether a list marker stands anywhere above it.
    pub(super) is_after_marker: bool,
    /// Whether one stands right above it.
    pub(super) starts_list: bool,
    /// Whether only unknown directives, which could be entries, separate it from the block above.
    pub(super) may_continue: bool,
}

#[derive(Debug)]
pub(super) struct BlockLine {
    /// The line without its comment, but with its outer white space.
    pub(super) code: Span,
    /// The same, trimmed.
    pub(super) content: Span,
    /// The line as a row, if it could be one.
    pub(super) row: Option<RawRow>,
}

/// How much a block looks like a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GridEvidence {
    /// No line could be a row.
    None,
    /// The lines are packed, and differ in length.
    Uneven,
    /// The lines are packed, and most have one length.
    MostlyEven,
    /// The lines are packed, and all have one length.
    Even,
    /// It has separated cells, or empty ones.
    Cells,
    /// A size line stands above it.
    Declared,
}

impl Block {
    fn rows(&self) -> impl Iterator<Item = &RawRow> + Clone {
        self.lines.iter().filter_map(|line| line.row.as_ref())
    }

    pub(super) fn contents(&self) -> impl Iterator<Item = Span> {
        self.lines.iter().map(|line| line.content)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &Span> {
        self.rows().flat_map(|row| &row.cells)
    }

    pub(super) fn is_separated(&self) -> bool {
        let separated = self.rows().filter(|row| row.is_separated());
        separated.clone().count() * 2 > self.lines.len()
            || separated.filter(|row| row.cells.len() >= MIN_SURE_CELLS).count() >= MIN_ALIKE_ROWS
    }

    pub(super) fn width(&self) -> Option<usize> {
        let is_separated = self.is_separated();
        let alike = self.rows().filter(|row| row.is_separated() == is_separated);
        most_common(alike.map(|row| row.cells.len()))
    }

    pub(super) fn area(&self) -> usize {
        self.lines.len() * self.width().unwrap_or(0)
    }

    /// Its width, if a stray blank line could have cut it off a grid.
    pub(super) fn stray_width(&self) -> Option<usize> {
        self.is_separated().then(|| self.width()).flatten().filter(|&width| width >= MIN_SURE_CELLS)
    }

    /// Whether only blank lines separate the two, and they are unlikely to be two grids: one is a
    /// single line, or they differ in height and together make a square.
    pub(super) fn may_join(&self, below: &Block) -> bool {
        let is_apart = self.is_after_marker != below.is_after_marker
            || self.starts_list
            || below.starts_list
            || below.size.is_some();
        let (upper, lower) = (self.lines.len(), below.lines.len());
        !is_apart
            && (upper.min(lower) == 1 || upper != lower && below.width() == Some(upper + lower))
    }

    pub(super) fn evidence(&self, text: &str) -> GridEvidence {
        if self.size.is_some() {
            return GridEvidence::Declared;
        }
        let has_blanks = |row: &&RawRow| {
            let row = row.span.of(text);
            row.contains('_') || row.as_bytes().windows(2).any(|pair| pair == b"..")
        };
        if self.is_separated() || self.rows().filter(has_blanks).count() >= MIN_ALIKE_ROWS {
            return GridEvidence::Cells;
        }
        let Some(width) = self.width() else { return GridEvidence::None };
        let is_even =
            |line: &&BlockLine| line.row.as_ref().is_some_and(|it| it.cells.len() == width);
        let (count, even) = (self.lines.len(), self.lines.iter().filter(is_even).count());
        let below_labels = self.lines.iter().skip_while(|line| line.row.is_none());
        let at_top = below_labels.take_while(is_even).count();
        let at_bottom = self.lines.iter().rev().take_while(is_even).count();
        if even < MIN_ALIKE_ROWS {
            GridEvidence::Uneven
        } else if even == count {
            GridEvidence::Even
        } else if even + 1 == count
            || at_top.max(at_bottom) >= MIN_EVEN_RUN
            || even * 100 >= count * MIN_EVEN_PERCENT
        {
            GridEvidence::MostlyEven
        } else {
            GridEvidence::Uneven
        }
    }

    /// Whether it has nothing but ASCII letters, as most blocks do.
    pub(super) fn is_plain(&self, text: &str) -> bool {
        self.lines.iter().all(|line| is_plain_word(line.code.of(text)))
    }

    /// Whether a cell is a dot or a hole.
    pub(super) fn has_blanks(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.code.of(text).contains(['.', '_']))
    }

    /// Whether all its dots could be full stops after words.
    pub(super) fn has_only_full_stops(&self, text: &str) -> bool {
        let lines = self.contents().map(|line| line.of(text));
        lines.map(|line| line.strip_suffix('.').unwrap_or(line)).all(|it| !it.contains(['.', '_']))
    }

    pub(super) fn is_mostly_english(&self, text: &str) -> bool {
        are_mostly_english(text, self.contents())
    }

    /// Whether its first `lines` are English words.
    pub(super) fn is_english(&self, text: &str, lines: usize) -> bool {
        self.contents().take(lines).all(|line| dictionary::is_english(line.of(text)))
    }

    /// The letters in its top left corner.
    pub(super) fn letters(&self, text: &str) -> FxHashSet<char> {
        let lines = self.lines.iter().take(SAMPLE_SIDE);
        let corner = lines.flat_map(|line| line.code.of(text).chars().take(SAMPLE_SIDE));
        corner.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    }
}
