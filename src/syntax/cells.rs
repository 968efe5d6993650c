//! The characters that stand between cells, and rows of delimited fields.

use super::{Edit, Fix, Span, is_space};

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

/// With those of Chinese, Japanese and Arabic.
pub(crate) fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，' | '、' | '،')
}

pub(crate) fn is_separator(c: char) -> bool {
    is_space(c) || is_bar(c) || is_comma(c) || c == ';'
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
        let (count, commonest) = counts.into_iter().max_by_key(|&(count, _)| count)?;
        (count > 0).then_some(commonest)
    }

    pub(crate) fn matches(self, c: char) -> bool {
        match self {
            Delimiter::Comma => is_comma(c),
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

/// The span with the quotes that stand right around it, if any do.
pub(crate) fn with_quotes(text: &str, span: Span) -> Span {
    match (text[..span.start()].chars().next_back(), text[span.end()..].chars().next()) {
        (Some(open), Some(close)) if is_quote(open) && is_quote(close) => {
            Span::new(span.start() - open.len_utf8(), span.end() + close.len_utf8())
        }
        _ => span,
    }
}

pub(crate) fn is_empty_field(text: &str, field: Span) -> bool {
    field.of(text).chars().all(is_space)
}

/// How many fields at the start and at the end are empty in every row.
pub(crate) fn empty_margins(text: &str, rows: &[impl AsRef<[Span]>]) -> (usize, usize) {
    let empty = |field: &&Span| is_empty_field(text, **field);
    let left = rows.iter().map(|row| row.as_ref().iter().take_while(empty).count()).min();
    let right = rows.iter().map(|row| row.as_ref().iter().rev().take_while(empty).count()).min();
    (left.unwrap_or(0), right.unwrap_or(0))
}

/// The row without up to so many empty fields at its start and at its end.
pub(crate) fn without_margins<'a>(
    text: &str,
    row: &'a [Span],
    (left, right): (usize, usize),
) -> &'a [Span] {
    let empty = |field: &&Span| is_empty_field(text, **field);
    let row = &row[..row.len() - row.iter().rev().take(right).take_while(empty).count()];
    &row[row.iter().take(left).take_while(empty).count()..]
}

/// Where a symbol was typed beside an empty cell instead of over it, removes the empty cell.
/// `is_blank` has no answer for a cell that is neither.
pub(crate) fn overtyping_fixes(
    text: &str,
    row: &[Span],
    is_blank: impl Fn(Span) -> Option<bool>,
) -> Vec<Fix> {
    const MAX: usize = 8;
    let touching = || row.windows(2).filter(|pair| pair[0].end() == pair[1].start());
    let is_sure = touching().count() == 1;
    let fix = |pair: &[Span]| {
        let (symbol, blank, side) = match (is_blank(pair[0])?, is_blank(pair[1])?) {
            (false, true) => (pair[0], pair[1], "after"),
            (true, false) => (pair[1], pair[0], "before"),
            _ => return None,
        };
        let title = format!("Remove the `{}` {side} {}", blank.of(text), symbol.of(text));
        Some(Fix::new(title, vec![Edit::new(blank, "")]).preferred(is_sure))
    };
    touching().filter_map(fix).take(MAX).collect()
}
