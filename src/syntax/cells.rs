//! The characters that stand between cells, and rows of delimited fields.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{Edit, Fix, Span, is_space};

/// An upright line of a frame, in ASCII or in box-drawing characters.
pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '｜')
}

/// A character that can be part of a level line of a frame.
pub fn is_rule(c: char) -> bool {
    matches!(c, '-' | '+' | '=' | '~' | '–' | '—' | '\u{2500}'..='\u{257f}') || is_bar(c)
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '`')
}

/// With those of Chinese, Japanese and Arabic.
pub fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，' | '、' | '،')
}

pub fn is_separator(c: char) -> bool {
    is_space(c) || is_bar(c) || is_comma(c) || c == ';'
}

/// What stands between the fields of a row in which an empty field counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    Bar,
}

impl Delimiter {
    /// The delimiter that `line` holds most of.
    pub fn of(line: &str) -> Option<Delimiter> {
        let all = [Delimiter::Bar, Delimiter::Tab, Delimiter::Semicolon, Delimiter::Comma];
        let counts = all.map(|it| (line.chars().filter(|&c| it.matches(c)).count(), it));
        let (count, commonest) = counts.into_iter().max_by_key(|&(count, _)| count)?;
        (count > 0).then_some(commonest)
    }

    pub fn matches(self, c: char) -> bool {
        match self {
            Delimiter::Comma => is_comma(c),
            Delimiter::Semicolon => c == ';',
            Delimiter::Tab => c == '\t',
            Delimiter::Bar => is_bar(c),
        }
    }

    /// Each field without its spaces and quotes. A field of spaces is the middle one of them, so
    /// that writing into it keeps the row aligned.
    pub fn fields(self, text: &str, line: Span) -> impl Iterator<Item = Span> {
        let fields: Box<dyn Iterator<Item = Span>> = match self.in_csv(line.of(text)) {
            Some(delimiter) => Box::new(csv_fields(text, line, delimiter)),
            None => Box::new(line.split(text, move |c| self.matches(c))),
        };
        fields.map(|field| {
            let inner = field.trim(text);
            if !inner.is_empty() {
                return unquoted(text, inner);
            }
            let middle = field.of(text).chars().count() / 2;
            field.chars(text).nth(middle).map_or(field, |(span, _)| span)
        })
    }

    /// Its byte, if the line has pairs of quotes as CSV has. A lone quote is a cell like any other.
    fn in_csv(self, line: &str) -> Option<u8> {
        let quotes = line.matches('"').count();
        let mut delimiters = line.chars().filter(|&c| self.matches(c));
        let is_csv =
            quotes > 0 && quotes.is_multiple_of(2) && delimiters.clone().all(|c| c.is_ascii());
        is_csv.then(|| delimiters.next()).flatten().map(|c| c as u8)
    }
}

/// The fields of a line of CSV, with their quotes.
fn csv_fields(text: &str, line: Span, delimiter: u8) -> impl Iterator<Item = Span> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut next = Some(line.start());
    std::iter::from_fn(move || {
        let start = next.take()?;
        let mut end = start;
        loop {
            let (result, read, _) =
                reader.read_field(&text.as_bytes()[end..line.end()], &mut [0; 64]);
            end += read;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end: false } => {
                    next = Some(end);
                    return Some(Span::new(start, end - 1));
                }
                _ => return Some(Span::new(start, line.end())),
            }
        }
    })
}

/// The line without the empty fields at its ends, and without its quotes if one field is left.
pub fn without_empty_fields(text: &str, line: Span) -> Span {
    if !line.of(text).contains('"') {
        return line.trim_by(text, is_separator);
    }
    let delimiter = Delimiter::of(line.of(text)).unwrap_or(Delimiter::Comma);
    let mut filled = delimiter.fields(text, line).filter(|&field| !is_empty_field(text, field));
    match (filled.next(), filled.last()) {
        (Some(first), Some(last)) => with_quotes(text, first).cover(with_quotes(text, last)),
        (only, _) => only.unwrap_or(Span::point(line.start())),
    }
}

/// The inside of a pair of quotes, or else the span as it is.
pub fn unquoted(text: &str, span: Span) -> Span {
    let mut chars = span.of(text).chars();
    match (chars.next(), chars.next_back()) {
        (Some(open), Some(close)) if is_quote(open) && is_quote(close) => {
            Span::new(span.start() + open.len_utf8(), span.end() - close.len_utf8())
        }
        _ => span,
    }
}

/// The span with the quotes that stand right around it, if any do.
pub fn with_quotes(text: &str, span: Span) -> Span {
    match (text[..span.start()].chars().next_back(), text[span.end()..].chars().next()) {
        (Some(open), Some(close)) if is_quote(open) && is_quote(close) => {
            Span::new(span.start() - open.len_utf8(), span.end() + close.len_utf8())
        }
        _ => span,
    }
}

pub fn is_empty_field(text: &str, field: Span) -> bool {
    field.of(text).chars().all(is_space)
}

/// How many fields at the start and at the end are empty in every row.
pub fn empty_margins(text: &str, rows: &[impl AsRef<[Span]>]) -> (usize, usize) {
    let empty = |field: &&Span| is_empty_field(text, **field);
    let left = rows.iter().map(|row| row.as_ref().iter().take_while(empty).count()).min();
    let right = rows.iter().map(|row| row.as_ref().iter().rev().take_while(empty).count()).min();
    (left.unwrap_or(0), right.unwrap_or(0))
}

/// The row without up to so many empty fields at its start and at its end.
pub fn without_margins<'a>(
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
pub fn overtyping_fixes(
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
        Some(Fix::new(title, vec![Edit::new(blank, "")]).preferred_if(is_sure))
    };
    touching().filter_map(fix).take(MAX).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delimiter_in_quotes_is_part_of_its_field() {
        let fields = |line: &'static str| {
            Vec::from_iter(Delimiter::Comma.fields(line, Span::whole(line)).map(|it| it.of(line)))
        };
        assert_eq!(fields(r#"a,"b,c","", "d","#), ["a", "b,c", "", "d", ""]);
        assert_eq!(fields(r#"a,",b"#), ["a", "\"", "b"]);
    }
}
