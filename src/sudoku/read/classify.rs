//! What a line looks like on its own.

use super::{Row, line};
use crate::sudoku::symbols::is_blank;
use crate::syntax::cells::{is_bar, is_quote, is_rule, is_separator};
use crate::syntax::{self, Item, Line, Span, is_space};

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) line: Line,
    pub(super) kind: Kind,
}

#[derive(Debug)]
pub(super) enum Kind {
    Blank,
    /// A directive, which no grid runs across.
    Break,
    /// A level line of a frame.
    Frame,
    /// Part of a frame or a row of empty cells, as `---------` is. The block decides.
    Doubtful,
    Row(Traits),
    /// A whole puzzle.
    Puzzle(Row),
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
pub(super) struct Traits {
    /// Whether it has a letter other than x.
    pub(super) has_letter: bool,
    /// Whether three such letters stand together.
    pub(super) has_word: bool,
    /// How many of its characters can be nothing but empty cells.
    pub(super) blanks: usize,
}

/// Anything that stands between the cells of a row.
pub(super) fn is_gap(c: char) -> bool {
    is_separator(c) || is_quote(c) || matches!(c, '!' | ':')
}

impl Entry {
    pub(super) fn new(text: &str, item: Item, declared: Option<usize>) -> Entry {
        match item {
            Item::Line(line) => {
                let standard = line::standard(text, line.content, declared).map(Kind::Standard);
                Entry {
                    line,
                    kind: standard.unwrap_or_else(|| classify(text, line, declared, true)),
                }
            }
            Item::Directive(directive) => Entry {
                line: Line::new(text, Span::point(directive.name.start())),
                kind: Kind::Break,
            },
        }
    }

    pub(super) fn traits(&self) -> Option<Traits> {
        match self.kind {
            Kind::Row(traits) => Some(traits),
            _ => None,
        }
    }
}

pub(super) fn classify(text: &str, line: Line, declared: Option<usize>, arrays: bool) -> Kind {
    let content = line.content.of(text);
    if content.is_empty() {
        let is_fields = line.code == line.whole && line.code.of(text).matches('\t').count() >= 3;
        return if is_fields { Kind::Doubtful } else { Kind::Blank };
    }
    let starts_array = || arrays && syntax::array::start(text, line.content).is_some();
    if content.starts_with('[') && starts_array() {
        return Kind::Array;
    }
    if let Some(kind) = decoration(content) {
        return if starts_array() { Kind::Array } else { kind };
    }
    if let Some(row) = line::packed(text, line.content, declared) {
        return Kind::Puzzle(row);
    }
    if let Some(reason) = refusal(content) {
        return Kind::Refused(reason);
    }
    if starts_array() {
        return Kind::Array;
    }
    match line::puzzle(text, line.content, declared) {
        Some(row) => Kind::Puzzle(row),
        None => row_or_prose(content),
    }
}

fn decoration(content: &str) -> Option<Kind> {
    let only = |allowed: &dyn Fn(char) -> bool| content.chars().all(|c| is_gap(c) || allowed(c));
    if only(&|c| c == '-') || only(&|c| c == '_') || only(&|c| c == '*') {
        return Some(Kind::Doubtful);
    }
    let has_level =
        content.contains("--") || content.chars().any(|c| is_rule(c) && !is_bar(c) && c != '-');
    let is_frame = has_level && only(&|c| is_rule(c) || matches!(c, '.' | '*' | '/' | '\\'));
    (is_frame || only(&|c| "[]{}()%".contains(c))).then_some(Kind::Frame)
}

fn refusal(content: &str) -> Option<&'static str> {
    let is_rounded = |(at, _): (usize, &str)| {
        let exponent = content[at + 2..].bytes().take_while(u8::is_ascii_digit).count();
        content[..at].ends_with(|c: char| c.is_ascii_digit())
            && (2..=3).contains(&exponent)
            && !content[at + 2..].starts_with('0')
    };
    if content.match_indices("E+").chain(content.match_indices("e+")).any(is_rounded) {
        Some(
            "a spreadsheet took this puzzle for a number and rounded it, so its digits are lost; \
             go back to the original file, and import its columns as text",
        )
    } else if content.contains("f-puzzles.com/") || content.contains("sudokupad.app/") {
        Some("a link is not a puzzle here; `puzzle-ls import LINK` turns it into text")
    } else if content.starts_with(':') && content.matches(':').count() >= 6 && content.len() > 81 {
        Some("this looks like HoDoKu's library format, which is not supported")
    } else {
        None
    }
}

fn row_or_prose(content: &str) -> Kind {
    let mut traits = Traits::default();
    let (mut run, mut capitalised) = (0, false);
    // `Row 1:` labels a row, and is not prose.
    let is_row_label = |(label, _): &(&str, &str)| label.to_lowercase().starts_with("row");
    let cells = content.split_once(':').filter(is_row_label).map_or(content, |it| it.1);
    for c in cells.chars() {
        if c.is_alphabetic() && (!is_blank(c) || capitalised && run == 2) {
            capitalised = if run == 0 { c.is_uppercase() } else { capitalised && c.is_lowercase() };
            run += 1;
            if run == 3 && capitalised {
                return Kind::Prose;
            }
            traits.has_letter = true;
            traits.has_word |= run >= 3;
        } else {
            run = 0;
            traits.blanks += usize::from(matches!(c, '.' | '_' | '*' | '·'));
        }
    }
    if cells.chars().all(is_space) { Kind::Prose } else { Kind::Row(traits) }
}
