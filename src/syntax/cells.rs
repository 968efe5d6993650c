//! The characters that stand between cells, and rows of delimited fields.

use super::{Span, is_space};

/// An upright line of a frame, in ASCII or in box-drawing characters.
pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '｜')
}

/// A character that can be part of a level line of a frame.
pub(crate) fn is_rule(c: char) -> bool {
    matches!(c, '-' | '+' | '=' | '~' | '–' | '—' | '\u{2500}'..='\u{257f}') || is_bar(c)
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '`')
}

pub(crate) fn is_separator(c: char) -> bool {
    is_space(c) || is_bar(c) || matches!(c, ',' | ';')
}

/// What stands between the fields of a row in which an empty field counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    Bar,
}

impl Delimiter {
    /// The delimiter that `line` holds most of.
    pub(crate) fn of(line: &str) -> Option<Delimiter> {
        let all = [Delimiter::Bar, Delimiter::Tab, Delimiter::Semicolon, Delimiter::Comma];
        let counts = all.map(|it| (line.chars().filter(|&c| it.matches(c)).count(), it));
        counts.into_iter().filter(|it| it.0 > 0).max_by_key(|it| it.0).map(|it| it.1)
    }

    pub(crate) fn matches(self, c: char) -> bool {
        match self {
            Delimiter::Comma => c == ',',
            Delimiter::Semicolon => c == ';',
            Delimiter::Tab => c == '\t',
            Delimiter::Bar => is_bar(c),
        }
    }

    /// Each field without its spaces and quotes. A field of spaces is the middle one of them, so
    /// that writing into it keeps the row aligned.
    pub(crate) fn fields(self, text: &str, line: Span) -> impl Iterator<Item = Span> {
        line.split(text, move |c| self.matches(c)).map(|field| {
            let inner = field.trim(text);
            if !inner.is_empty() {
                return unquoted(text, inner);
            }
            let middle = field.of(text).chars().count() / 2;
            field.chars(text).nth(middle).map_or(field, |(span, _)| span)
        })
    }
}

/// The inside of a pair of quotes, or else the span as it is.
pub(crate) fn unquoted(text: &str, span: Span) -> Span {
    let mut chars = span.of(text).chars();
    match (chars.next(), chars.next_back()) {
        (Some(open), Some(close)) if is_quote(open) && is_quote(close) => {
            Span::new(span.start() + open.len_utf8(), span.end() - close.len_utf8())
        }
        _ => span,
    }
}

pub(crate) fn is_empty_field(text: &str, field: Span) -> bool {
    field.of(text).chars().all(is_space)
}

/// How many fields at the start and at the end are empty in every row.
pub(crate) fn empty_margins(text: &str, rows: &[Vec<Span>]) -> (usize, usize) {
    let empty = |field: &&Span| is_empty_field(text, **field);
    let left = rows.iter().map(|row| row.iter().take_while(empty).count()).min();
    let right = rows.iter().map(|row| row.iter().rev().take_while(empty).count()).min();
    (left.unwrap_or(0), right.unwrap_or(0))
}
