//! What a line looks like on its own.
//!
//! `classify` tries the forms in turn, the surest first. What is left is a row or prose.

use syntax::cell_names::is_cell_name;
use syntax::cells::{is_bar, is_rule};
use syntax::{Item, Keyword, Line, Source, Span, array, is_space};

use super::cells::{is_cell, is_gap};
use super::raw_grid::Row;
use super::{foreign, keywords, one_line};
use crate::is_blank;
use crate::sites;

/// This many letters in a row make a word, and not just a few wrong cells.
const SHORTEST_WORD: usize = 3;
/// The smallest grid has this many separators in a row, so fewer tabs are only indentation.
const MIN_TABS: usize = 3;

const ROUNDED: &str = "a spreadsheet took this puzzle for a number and rounded it, so its digits \
                       are lost; go back to the original file, and import its columns as text";
const LINK: &str =
    "this is a link; turn it into text with the code action, or with `puzzle-ls import LINK`";

#[derive(Debug)]
pub(super) struct ClassifiedLine {
    pub(super) line: Line,
    pub(super) kind: LineKind,
    /// Where the author is typing, if that is on this line.
    pub(super) cursor: Option<usize>,
}

#[derive(Debug)]
pub(super) enum LineKind {
    Blank,
    /// A directive, which no grid runs across.
    Break,
    /// A level line of a frame.
    Frame,
    /// Part of a frame or a row of empty cells, as `---------` is. The block decides.
    Doubtful,
    Row(RowFeatures),
    /// A whole puzzle. The box keeps every other line small.
    Puzzle(Box<Row>),
    /// A whole 9 by 9 puzzle, with one byte for each cell.
    Standard(Span),
    /// The first line of an array.
    Array,
    Prose,
    /// Something known that cannot be read, and why.
    Refused(&'static str),
}

/// What tells a row from a label.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowFeatures {
    /// Whether it has a letter other than x.
    pub(super) has_letter: bool,
    /// Whether three such letters stand together.
    pub(super) has_word: bool,
    has_capitalised_word: bool,
    /// How many of its characters can be nothing but empty cells.
    pub(super) blanks: usize,
}

/// Whether a line with a bracket may start an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrays {
    Expected,
    Ignored,
}

impl ClassifiedLine {
    pub(super) fn new(source: &Source, item: Item, declared: Option<usize>) -> ClassifiedLine {
        let text = source.text;
        let Item::Line(line) = item else {
            let line = Line::new(text, Span::point(item.start()));
            return ClassifiedLine { line, kind: LineKind::Break, cursor: None };
        };
        let cursor = source.cursor.filter(|&cursor| line.whole.touches(Span::point(cursor)));
        let starts_directive = || Keyword::is_being_typed(line.content.of(text), keywords::all());
        let kind = match one_line::standard(text, line.content, declared) {
            Some(cells) => LineKind::Standard(cells),
            None if cursor.is_some() && starts_directive() => LineKind::Prose,
            None => classify(text, line, declared, Arrays::Expected),
        };
        ClassifiedLine { line, kind, cursor }
    }

    pub(super) fn features(&self) -> Option<RowFeatures> {
        match self.kind {
            LineKind::Row(features) => Some(features),
            _ => None,
        }
    }
}

pub(super) fn classify(
    text: &str,
    line: Line,
    declared: Option<usize>,
    arrays: Arrays,
) -> LineKind {
    let content = line.content.of(text);
    if content.is_empty() {
        let is_fields =
            line.code == line.whole && line.code.of(text).matches('\t').count() >= MIN_TABS;
        return if is_fields { LineKind::Doubtful } else { LineKind::Blank };
    }
    let array = || {
        let is_array = arrays == Arrays::Expected && array::start(text, line.content).is_some();
        is_array.then_some(LineKind::Array)
    };
    let puzzle = || Some(LineKind::Puzzle(one_line::puzzle(text, line.content, declared)?.into()));
    // An array beats a frame, but a packed puzzle may have one among its other fields.
    (foreign::is_line_of_cages(content).then_some(LineKind::Refused(foreign::CAGES)))
        .or_else(|| content.starts_with('[').then(array)?)
        .or_else(|| decoration(content).map(|kind| array().unwrap_or(kind)))
        .or_else(|| packed_puzzle(text, line.content, declared))
        .or_else(|| from_other_program(content))
        .or_else(array)
        .or_else(puzzle)
        .unwrap_or_else(|| row_or_prose(content))
}

/// A line that has nothing but the strokes of a frame, or brackets.
fn decoration(content: &str) -> Option<LineKind> {
    let only = |allowed: &dyn Fn(char) -> bool| content.chars().all(|c| is_gap(c) || allowed(c));
    // Markdown aligns columns with colons.
    if content.contains(":-") && only(&|c| c == '-') || content.chars().all(|c| "()".contains(c)) {
        return Some(LineKind::Frame);
    }
    if only(&|c| c == '-') || only(&|c| c == '_') || only(&|c| c == '*') {
        return Some(LineKind::Doubtful);
    }
    let has_level =
        content.contains("--") || content.chars().any(|c| is_rule(c) && !is_bar(c) && c != '-');
    let is_frame = has_level && only(&|c| is_rule(c) || matches!(c, '.' | '*' | '/' | '\\'));
    (is_frame || only(&|c| "[]{}()%".contains(c))).then_some(LineKind::Frame)
}

fn packed_puzzle(text: &str, content: Span, declared: Option<usize>) -> Option<LineKind> {
    let row = one_line::packed(text, content, declared)
        .filter(|row| !one_line::is_ruled_line(text, row))?;
    // Or the solution would pass for the puzzle that has been lost.
    let is_lost = is_rounded(&text[content.start()..row.span.start()]);
    Some(if is_lost { LineKind::Refused(ROUNDED) } else { LineKind::Puzzle(row.into()) })
}

fn from_other_program(content: &str) -> Option<LineKind> {
    // Simple Sudoku saves the moves of a game below its grid, as `I171` or `E60002`.
    let is_saved_move = matches!(content.as_bytes(), [b'I', _, _, _] | [b'E', _, _, _, _, _])
        && content.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    // Among other words, a link that holds no puzzle only says where this one is from.
    let link = || {
        let word = content.split(is_space).find(|word| sites::is_link(word))?;
        sites::payload(word).map_or_else(|why| (word == content).then_some(why), |_| Some(LINK))
    };
    (is_saved_move.then_some(LineKind::Break))
        .or_else(|| is_rounded(content).then_some(LineKind::Refused(ROUNDED)))
        .or_else(|| content.contains('/').then(link).flatten().map(LineKind::Refused))
}

/// Whether it holds a huge number such as `4.3E+78`.
fn is_rounded(content: &str) -> bool {
    let is_huge = |(at, mark): (usize, &str)| {
        let exponent = &content[at + mark.len()..];
        let digits = exponent.bytes().take_while(u8::is_ascii_digit).count();
        content[..at].ends_with(|c: char| c.is_ascii_digit())
            && (2..=3).contains(&digits)
            && !exponent.starts_with('0')
    };
    !content.is_empty()
        && content.match_indices("E+").chain(content.match_indices("e+")).any(is_huge)
}

pub(super) fn is_date(line: &str) -> bool {
    line.split('-').map(str::len).eq([4, 2, 2])
}

/// Whether a line with a word in it is still a row, with a note or a wrong cell.
fn is_mostly_cells(content: &str) -> bool {
    // No sentence has this many single characters in it.
    const FEWEST: usize = 6;
    let cells = content.split(is_gap).filter(|it| it.len() <= 1 && it.chars().all(is_cell));
    let digits = cells.clone().filter(|cell| cell.starts_with(char::is_numeric)).count();
    !content.starts_with(char::is_alphabetic) && digits >= 2 && cells.count() >= FEWEST
}

/// A line is prose if it has a capitalised word or names cells, unless most of it is written as a row.
fn row_or_prose(content: &str) -> LineKind {
    // `Row 1:` labels a row, and is not prose.
    let is_row_label = |(label, _): &(&str, &str)| label.to_lowercase().starts_with("row");
    let cells = content.split_once([':', '=']).filter(is_row_label).map_or(content, |it| it.1);
    let features = RowFeatures::of(cells);
    // `9 r1c3 r1c4` has as many characters as a row.
    let names_cells = || cells.split_whitespace().filter(|word| is_cell_name(word)).count() > 1;
    let is_wordy = features.has_capitalised_word || features.has_letter && names_cells();
    let is_prose = is_wordy && !is_mostly_cells(cells) || cells.chars().all(is_space);
    if is_prose { LineKind::Prose } else { LineKind::Row(features) }
}

impl RowFeatures {
    fn of(cells: &str) -> RowFeatures {
        let mut features = RowFeatures::default();
        // The letters in a row so far, and whether they are a capital and then small ones.
        let (mut run, mut capitalised) = (0, false);
        for c in cells.chars() {
            // An x is an empty cell, except where it completes a word such as `Box`.
            if c.is_alphabetic() && (!is_blank(c) || capitalised && run + 1 == SHORTEST_WORD) {
                capitalised =
                    if run == 0 { c.is_uppercase() } else { capitalised && c.is_lowercase() };
                run += 1;
                features.has_letter = true;
                features.has_word |= run == SHORTEST_WORD;
                features.has_capitalised_word |= run == SHORTEST_WORD && capitalised;
            } else {
                run = 0;
                features.blanks += usize::from(matches!(c, '.' | '_' | '*' | '·'));
            }
        }
        features
    }
}
