//! Lines, their ends and their comments.

use super::Span;

/// White space, with the invisible characters that editors and web pages leave behind.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\x1a')
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Everything but the line end.
    pub whole: Span,
    /// Without the comment. White space is kept, since it may stand for cells.
    pub code: Span,
    /// Without the comment, and trimmed.
    pub content: Span,
}

impl Line {
    pub fn new(text: &str, whole: Span) -> Line {
        let line = whole.of(text);
        // Most lines are a row or a word and nothing else.
        if line.bytes().all(|byte| (b'0'..=b'z').contains(&byte)) {
            return Line { whole, code: whole, content: whole };
        }
        let starts_comment = |&at: &usize| {
            let before = &line[..at];
            // A spreadsheet puts a comment that holds a comma into quotes.
            (line[at..].starts_with('#') || line[at..].starts_with("//"))
                && (before == "\"" || before.chars().next_back().is_none_or(is_space))
        };
        let code = match memchr::memchr2_iter(b'#', b'/', line.as_bytes()).find(starts_comment) {
            Some(1) if line.starts_with('"') => Span::point(whole.start()),
            Some(at) => Span::at(whole.start(), at),
            None => whole,
        };
        Line { whole, code, content: code.trim(text) }
    }

    /// The run of `is_part` characters that the cursor is in or beside.
    pub fn word_around(&self, text: &str, offset: usize, is_part: fn(char) -> bool) -> Span {
        let before = text[self.whole.start()..offset].trim_end_matches(is_part);
        let after = text[offset..self.whole.end()].trim_start_matches(is_part);
        Span::new(self.whole.start() + before.len(), self.whole.end() - after.len())
    }

    pub fn comment(&self, text: &str) -> Option<Span> {
        let comment = Span::new(self.code.end(), self.whole.end()).trim(text);
        (!comment.is_empty()).then_some(comment)
    }
}

/// Each line within `span` without its end, and the offset of the line after it.
pub fn raw_lines(text: &str, span: Span) -> impl Iterator<Item = (Span, usize)> + Clone {
    let bytes = &text.as_bytes()[..span.end()];
    let mut start = span.start();
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let len = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = Span::at(start, len);
        let ending = if rest[len..].starts_with(b"\r\n") { 2 } else { 1 };
        start = bytes.len().min(line.end() + ending);
        Some((line, start))
    })
}

pub fn lines(text: &str, span: Span) -> impl Iterator<Item = Line> + Clone {
    raw_lines(text, span).map(|(whole, _)| Line::new(text, whole))
}

/// The whole lines that `span` touches, without the last line end.
pub fn line_around(text: &str, span: Span) -> Span {
    let bytes = text.as_bytes();
    let start = memchr::memrchr2(b'\n', b'\r', &bytes[..span.start()]).map_or(0, |at| at + 1);
    let end = memchr::memchr2(b'\n', b'\r', &bytes[span.end()..]);
    Span::new(start, end.map_or(text.len(), |at| span.end() + at))
}

/// The line end that the document uses first.
pub fn line_ending(text: &str) -> &'static str {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(text: &str) -> Vec<&str> {
        lines(text, Span::whole(text)).map(|line| line.content.of(text)).collect()
    }

    #[test]
    fn three_line_ends_and_no_others() {
        assert_eq!(contents("a\nb\r\nc\rd\u{2028}e\n\nf"), ["a", "b", "c", "d\u{2028}e", "", "f"]);
    }

    #[test]
    fn a_comment_starts_a_line_or_follows_white_space() {
        let text = "#a\n b # c\nd#e\nf // g\nhttp://h\n\"# i, j\",,";
        assert_eq!(contents(text), ["", "b", "d#e", "f", "http://h", ""]);
    }
}
