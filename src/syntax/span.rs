use std::ops::Range;

use super::is_space;

/// A range of bytes in a document. The size limits keep every offset below 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        debug_assert!(start <= end && u32::try_from(end).is_ok());
        Span { start: start as u32, end: end as u32 }
    }

    pub fn at(start: usize, len: usize) -> Span {
        Span::new(start, start + len)
    }

    pub fn point(offset: usize) -> Span {
        Span::new(offset, offset)
    }

    pub fn whole(text: &str) -> Span {
        Span::new(0, text.len())
    }

    /// Where a `part` that borrows from `text` stands, which its address tells.
    pub fn locate(text: &str, part: &str) -> Span {
        Span::at(part.as_ptr().addr() - text.as_ptr().addr(), part.len())
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn len(self) -> usize {
        self.end() - self.start()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    /// The smallest span that holds both.
    pub fn cover(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// From the first to the last of some spans in order. There must be at least one.
    pub fn across(spans: &[Span]) -> Span {
        spans[0].cover(spans[spans.len() - 1])
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether the two overlap or meet, as a cursor meets the word that it stands behind.
    pub fn touches(self, other: Span) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    /// The bytes between the two.
    pub fn distance(self, other: Span) -> usize {
        self.start().saturating_sub(other.end()) + other.start().saturating_sub(self.end())
    }

    pub fn shifted(self, by: isize) -> Span {
        Span::at(self.start().wrapping_add_signed(by), self.len())
    }

    /// Where it is once the text of `from` has moved `to` another place. Outside that text it stays.
    pub fn carried(self, from: Span, to: Span) -> Span {
        if from.contains(self) {
            Span::at(self.start() - from.start() + to.start(), self.len())
        } else {
            self
        }
    }

    /// Without the characters at either end that `unwanted` picks.
    pub fn trim_by(self, text: &str, unwanted: impl Fn(char) -> bool) -> Span {
        let rest = self.of(text).trim_start_matches(&unwanted);
        Span::at(self.end() - rest.len(), rest.trim_end_matches(&unwanted).len())
    }

    pub fn trim(self, text: &str) -> Span {
        self.trim_by(text, is_space)
    }

    /// The pieces between separators, empty ones too.
    pub fn split(
        self,
        text: &str,
        is_separator: impl Fn(char) -> bool,
    ) -> impl Iterator<Item = Span> {
        self.of(text).split(is_separator).map(move |piece| Span::locate(text, piece))
    }

    /// The pieces between separators, trimmed, without the empty ones.
    pub fn tokens(
        self,
        text: &str,
        is_separator: impl Fn(char) -> bool,
    ) -> impl Iterator<Item = Span> {
        self.split(text, is_separator).map(|piece| piece.trim(text)).filter(|it| !it.is_empty())
    }

    pub fn chars(self, text: &str) -> impl Iterator<Item = (Span, char)> {
        self.of(text)
            .char_indices()
            .map(move |(at, c)| (Span::at(self.start() + at, c.len_utf8()), c))
    }
}
