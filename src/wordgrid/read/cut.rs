//! A line cut into cells.

use unicode_segmentation::UnicodeSegmentation;

use crate::syntax::cells::{self, Delimiter, is_quote, is_separator};
use crate::syntax::{Span, is_space};
use crate::wordgrid::Grid;

/// A tile has at most so many letters. Anything longer is a word.
const LONGEST_TILE: usize = 3;
/// A line with more cells is too long for any grid, and is cut only in part.
const MOST_CELLS: usize = 2 * Grid::MOST_LINES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    #[default]
    Packed,
    Spaced,
    /// An empty field is a hole.
    Fields(Delimiter),
    Array,
}

/// A line, or a part of an array.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub(super) span: Span,
    pub(super) style: Style,
    pub(super) cells: Vec<Span>,
}

impl Cut {
    /// The line as a row, if it could be one. `code` is the line with its outer white space.
    pub(super) fn of(text: &str, code: Span) -> Option<Cut> {
        if is_plain_word(code.of(text)) {
            return Some(Cut { span: code, style: Style::Packed, cells: clusters(text, code) });
        }
        let span = code.trim(text);
        if let Some(delimiter) = Delimiter::of(code.of(text)) {
            let cells: Vec<Span> = delimiter.fields(text, code).take(MOST_CELLS).collect();
            let holds_several = |cell: &Span| cell.trim(text).of(text).contains(is_space);
            if are_cells(text, &cells) && !cells.iter().any(holds_several) {
                let span = if span.is_empty() { code } else { span };
                return Some(Cut { span, style: Style::Fields(delimiter), cells });
            }
        }
        let tokens = span.tokens(text, is_separator).take(MOST_CELLS);
        let cells: Vec<Span> = tokens.map(|token| cells::unquoted(text, token)).collect();
        if let [only] = cells[..] {
            let cells = clusters(text, only.trim_by(text, is_quote));
            return Some(Cut { span, style: Style::Packed, cells });
        }
        are_cells(text, &cells).then_some(Cut { span, style: Style::Spaced, cells })
    }

    /// Any line that stands among rows.
    pub(super) fn forced(text: &str, code: Span, style: Style) -> Cut {
        let span = code.trim(text);
        let tokens = span.tokens(text, is_separator).take(MOST_CELLS);
        let cells = match style {
            Style::Fields(delimiter) => delimiter.fields(text, code).take(MOST_CELLS).collect(),
            Style::Spaced => tokens.collect(),
            Style::Packed | Style::Array => tokens.flat_map(|it| clusters(text, it)).collect(),
        };
        Cut { span, style, cells }
    }

    pub(super) fn is_separated(&self) -> bool {
        self.style != Style::Packed
    }
}

/// The commonest line of a grid or a list, which needs none of the readers' care.
pub(super) fn is_plain_word(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_alphabetic())
}

pub(super) fn clusters(text: &str, span: Span) -> Vec<Span> {
    let typed = span.of(text);
    if typed.is_ascii() {
        return span.range().take(MOST_CELLS).map(|at| Span::at(at, 1)).collect();
    }
    let clusters = typed.grapheme_indices(true).take(MOST_CELLS);
    clusters.map(|(at, cluster)| Span::at(span.start() + at, cluster.len())).collect()
}

/// Whether these are the cells of a row, and not words: none is long, and most are one letter.
fn are_cells(text: &str, pieces: &[Span]) -> bool {
    let width = |piece: &Span| match piece.trim(text).of(text) {
        ascii if ascii.is_ascii() => ascii.len(),
        typed => typed.graphemes(true).take(LONGEST_TILE + 1).count(),
    };
    let widths = || pieces.iter().map(width).filter(|&width| width > 0);
    pieces.len() >= 2
        && !is_bulleted_word(text, pieces)
        && widths().all(|width| width <= LONGEST_TILE)
        && widths().filter(|&width| width == 1).count() * 2 >= widths().count()
}

/// As in `- OWL` or `3 OWL`.
fn is_bulleted_word(text: &str, pieces: &[Span]) -> bool {
    let [bullet, word] = pieces else { return false };
    let is_mark = |c: char| c == '•' || c.is_ascii() && !c.is_alphabetic() && !"._".contains(c);
    !bullet.is_empty()
        && bullet.of(text).chars().all(is_mark)
        && !word.of(text).contains(|c: char| c.is_ascii_digit())
}
