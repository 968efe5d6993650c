//! A line divided into cells, before it is known to be a row.

use std::borrow::Cow;

use syntax::cells::{self, Delimiter, is_quote, is_separator};
use syntax::{Span, is_invisible, is_space};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Grid, letters};

/// A tile has at most this many letters. Anything longer is a word.
const LONGEST_TILE: usize = 3;
/// Shorter pieces are taken for cells or syllables, since lists seldom have such words.
pub(super) const SHORTEST_WORD: usize = 3;
/// Two pieces could be a bullet and a word, or a size, so it takes this many to be sure of a row.
pub(super) const MIN_SURE_CELLS: usize = 3;
const ESCAPE_LENGTH: usize = r"\u00c4".len();
/// A line with more cells is too long for any grid, and is cut only in part.
pub(super) const MAX_CELLS: usize = 2 * Grid::MAX_LINES;
/// This many rows are too many for any grid, and further ones are not cut.
pub(super) const MAX_ROWS: usize = 2 * Grid::MAX_LINES + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CellSeparation {
    #[default]
    Packed,
    Spaced,
    /// An empty field is a hole.
    Fields(Delimiter),
    Array,
}

/// A line, or a part of an array.
#[derive(Clone, Debug)]
pub(super) struct RawRow {
    pub(super) span: Span,
    pub(super) separation: CellSeparation,
    pub(super) cells: Vec<Span>,
    /// Words of the list that stand to the right of the row.
    pub(super) beside: Option<Span>,
}

impl RawRow {
    pub(super) fn new(span: Span, separation: CellSeparation, mut cells: Vec<Span>) -> RawRow {
        cells.shrink_to_fit();
        RawRow { span, separation, cells, beside: None }
    }

    /// The line as a row, if it could be one. `code` is the line with its outer white space.
    pub(super) fn of(text: &str, code: Span) -> Option<RawRow> {
        if is_plain_word(code.of(text)) {
            return Some(RawRow::new(code, CellSeparation::Packed, clusters(text, code)));
        }
        let span = code.trim(text);
        if span.of(text).contains(is_invisible) && !span.of(text).contains(is_visible_gap) {
            return Some(RawRow::forced(text, code, CellSeparation::Packed));
        }
        if let Some(delimiter) = Delimiter::of(code.of(text)) {
            let cells: Vec<Span> = delimiter.fields(text, code).take(MAX_CELLS).collect();
            let holds_several = |cell: &Span| cell.trim(text).of(text).contains(is_space);
            let span = if span.is_empty() { code } else { span };
            let row =
                RawRow::new(span, CellSeparation::Fields(delimiter), cells).without_words(text);
            if are_cells(text, &row.cells) && !row.cells.iter().any(holds_several) {
                return Some(row);
            }
        }
        let tokens = span.tokens(text, is_separator).take(MAX_CELLS);
        let cells: Vec<Span> = tokens.map(|token| cells::unquoted(text, token)).collect();
        if let [only] = cells[..] {
            let letters = clusters(text, only.trim_by(text, is_quote));
            return Some(RawRow::new(span, CellSeparation::Packed, letters));
        }
        let row = RawRow::new(span, CellSeparation::Spaced, cells).without_words(text);
        are_cells(text, &row.cells).then_some(row)
    }

    /// Sets apart a list that stands beside its grid: words after three cells or more and a gap.
    fn without_words(mut self, text: &str) -> RawRow {
        let Some(at) = self.cells.iter().position(|&it| letter_count(text, it) >= SHORTEST_WORD)
        else {
            return self;
        };
        let (row, words) = self.cells.split_at(at);
        let filled = || row.iter().filter(|&&cell| letter_count(text, cell) > 0);
        let Some(&last) = filled().next_back() else { return self };
        let gap = Span::new(last.end(), words[0].start()).of(text);
        let is_wide = gap.contains('\t') && self.separation == CellSeparation::Spaced
            || gap.replace(", ", ",").matches(is_separator).count() > 1;
        let are_words = words.iter().all(|&word| letter_count(text, word) != 1);
        if filled().count() < MIN_SURE_CELLS || !is_wide || !are_words {
            return self;
        }
        self.beside = Some(Span::new(words[0].start(), self.span.end()));
        self.span = Span::new(self.span.start(), last.end());
        // The other rows have empty fields in their place.
        let fields = if self.separation == CellSeparation::Spaced { at } else { self.cells.len() };
        self.cells.truncate(at);
        self.cells.resize(fields, Span::point(last.end()));
        self
    }

    /// Divides a line that stands among rows as they are divided, whatever it looks like.
    pub(super) fn forced(text: &str, code: Span, separation: CellSeparation) -> RawRow {
        let span = code.trim(text);
        let tokens = span.tokens(text, is_separator).take(MAX_CELLS);
        let cells = match separation {
            CellSeparation::Fields(delimiter) => {
                delimiter.fields(text, code).take(MAX_CELLS).collect()
            }
            CellSeparation::Spaced => tokens.collect(),
            CellSeparation::Packed | CellSeparation::Array => {
                tokens.flat_map(|it| clusters(text, it)).collect()
            }
        };
        RawRow::new(span, separation, cells)
    }

    /// Divides a string of an array, which is a row whatever it looks like.
    pub(super) fn of_string(text: &str, string: Span) -> RawRow {
        let mut row = RawRow::of(text, string)
            .unwrap_or_else(|| RawRow::forced(text, string, CellSeparation::Packed));
        if !row.is_separated() {
            row.cells.dedup_by(|next, cell| {
                let is_in_escape =
                    text[cell.start()..].starts_with("\\u") && cell.len() < ESCAPE_LENGTH;
                if is_in_escape {
                    *cell = cell.cover(*next);
                }
                is_in_escape
            });
        }
        RawRow { separation: CellSeparation::Array, ..row }
    }

    /// Reads a line as a row like `model`, if it has as many pieces and each could be a tile.
    pub(super) fn of_tiles(text: &str, code: Span, model: &RawRow) -> Option<RawRow> {
        let is_sure = model.is_separated() && model.cells.len() >= MIN_SURE_CELLS;
        let row = is_sure.then(|| RawRow::forced(text, code, model.separation))?;
        let is_tile = |&cell: &Span| {
            letter_count(text, cell) <= LONGEST_TILE
                && cell.of(text).chars().all(char::is_alphabetic)
        };
        (row.cells.len() == model.cells.len() && row.cells.iter().all(is_tile)).then_some(row)
    }

    pub(super) fn is_separated(&self) -> bool {
        self.separation != CellSeparation::Packed
    }
}

/// Resolves escapes such as `\u00c4`, which programs write for any letter beyond ASCII.
pub(super) fn unescaped(typed: &str) -> Cow<'_, str> {
    let decode = || serde_json::from_str(&format!("\"{typed}\"")).ok();
    typed.contains("\\u").then(decode).flatten().map_or(Cow::Borrowed(typed), Cow::Owned)
}

fn is_visible_gap(c: char) -> bool {
    is_separator(c) && !is_invisible(c)
}

/// Whether a character that is written into a row of spaced cells is read back as a cell.
pub fn can_be_cell(c: char) -> bool {
    !is_separator(c) && !is_quote(c) && !"#/:=[{_".contains(c)
}

/// Whether a line is only ASCII letters. Most lines are, so they take a fast path.
pub(super) fn is_plain_word(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_alphabetic())
}

pub(super) fn clusters(text: &str, span: Span) -> Vec<Span> {
    let typed = span.of(text);
    if typed.is_ascii() {
        return span.range().take(MAX_CELLS).map(|at| Span::at(at, 1)).collect();
    }
    typed.graphemes(true).take(MAX_CELLS).map(|cluster| Span::locate(text, cluster)).collect()
}

/// The clusters, with each vowel sign joined to the consonant before it.
pub(super) fn with_signs_joined(text: &str, clusters: &[Span]) -> Vec<Span> {
    let is_joined = |&a: &Span, &b: &Span| {
        !a.of(text).starts_with(is_space) && letters::signs(a.cover(b).of(text)).nth(1).is_none()
    };
    clusters.chunk_by(is_joined).map(Span::across).collect()
}

/// The number of letters in a piece, counted only as far as a tile has them.
pub(super) fn letter_count(text: &str, piece: Span) -> usize {
    match piece.trim(text).of(text) {
        ascii if ascii.is_ascii() => ascii.len(),
        typed => letters::signs(typed).take(LONGEST_TILE + 1).count(),
    }
}

/// Whether these are the cells of a row, and not words: most are one letter, or all are short.
fn are_cells(text: &str, pieces: &[Span]) -> bool {
    let widths: Vec<_> =
        pieces.iter().map(|&it| letter_count(text, it)).filter(|&it| it > 0).collect();
    let longest = widths.iter().copied().max().unwrap_or(0);
    let are_letters = widths.iter().filter(|&&width| width == 1).count() * 2 >= widths.len();
    let are_syllables = widths.len() >= MIN_SURE_CELLS && longest < SHORTEST_WORD;
    pieces.len() >= 2
        && !is_bulleted_word(text, pieces)
        && (are_letters && longest <= LONGEST_TILE || are_syllables)
}

/// Whether the pieces are a bullet and a word, as in `- OWL` or `3 OWL`.
fn is_bulleted_word(text: &str, pieces: &[Span]) -> bool {
    let [bullet, word] = pieces else { return false };
    let is_mark = |c: char| c == '•' || c.is_ascii() && !c.is_alphabetic() && !"._".contains(c);
    !bullet.is_empty()
        && bullet.of(text).chars().all(is_mark)
        && !word.of(text).contains(|c: char| c.is_ascii_digit())
}
