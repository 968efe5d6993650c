//! Between byte offsets and the protocol's positions. Nothing else counts columns.

use ropey::{Rope, RopeSlice};
use syntax::Span;
use tower_lsp::lsp_types::{Position, Range};

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum PositionEncoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl PositionEncoding {
    pub(super) const ALL: [PositionEncoding; 3] =
        [PositionEncoding::Utf8, PositionEncoding::Utf16, PositionEncoding::Utf32];

    pub(super) fn name(self) -> &'static str {
        match self {
            PositionEncoding::Utf8 => "utf-8",
            PositionEncoding::Utf16 => "utf-16",
            PositionEncoding::Utf32 => "utf-32",
        }
    }
}

/// A text whose positions count in one unit.
#[derive(Clone, Debug)]
pub(super) struct Buffer {
    pub(super) rope: Rope,
    pub(super) encoding: PositionEncoding,
}

impl Buffer {
    /// A short rope counts its characters and lines again for each question. This counts them once.
    fn ruler(&self) -> Ruler<'_> {
        Ruler { text: self.rope.slice(..), encoding: self.encoding }
    }

    pub(super) fn offset(&self, position: Position) -> usize {
        let ruler = self.ruler();
        ruler.text.char_to_byte(ruler.char_index(position))
    }

    pub(super) fn span(&self, range: Range) -> Span {
        Span::point(self.offset(range.start)).cover(Span::point(self.offset(range.end)))
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let ruler @ Ruler { text, .. } = self.ruler();
        let index = text.byte_to_char(offset.min(text.len_bytes()));
        let line = text.char_to_line(index);
        let column = ruler.units_before(index) - ruler.units_before(text.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    /// Returns the offset at which the change ends. Without a range, it replaces the whole text.
    pub(super) fn replace(&mut self, range: Option<Range>, text: &str) -> usize {
        let Some(range) = range else {
            let old = std::mem::replace(&mut self.rope, Rope::from_str(text));
            return end_of_difference(&String::from(old), text);
        };
        let ruler = self.ruler();
        let mut ends = [range.start, range.end].map(|position| ruler.char_index(position));
        ends.sort_unstable();
        let [start, end] = ends;
        let offset = ruler.text.char_to_byte(start);
        self.rope.remove(start..end);
        self.rope.insert(start, text);
        offset + text.len()
    }
}

#[derive(Clone, Copy)]
struct Ruler<'a> {
    text: RopeSlice<'a>,
    encoding: PositionEncoding,
}

impl Ruler<'_> {
    fn units_before(&self, char_index: usize) -> usize {
        match self.encoding {
            PositionEncoding::Utf8 => self.text.char_to_byte(char_index),
            PositionEncoding::Utf16 => self.text.char_to_utf16_cu(char_index),
            PositionEncoding::Utf32 => char_index,
        }
    }

    fn chars_before(&self, units: usize) -> usize {
        match self.encoding {
            PositionEncoding::Utf8 => self.text.byte_to_char(units),
            PositionEncoding::Utf16 => self.text.utf16_cu_to_char(units),
            PositionEncoding::Utf32 => units,
        }
    }

    /// A position beyond its line is the line's end, and one within a character is that
    /// character's start.
    fn char_index(&self, position: Position) -> usize {
        let Some(line) = self.text.get_line(position.line as usize) else {
            return self.text.len_chars();
        };
        let backwards = line.chars_at(line.len_chars()).reversed();
        let ending = backwards.take_while(|c| matches!(c, '\n' | '\r')).count();
        let line = Ruler { text: line, ..*self };
        let units = line.units_before(line.text.len_chars() - ending);
        let column = line.chars_before(units.min(position.character as usize));
        self.text.line_to_char(position.line as usize) + column
    }
}

/// Where the part of `new` ends that is not as in `old`.
fn end_of_difference(old: &str, new: &str) -> usize {
    let same_bytes = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(c, _)| c.len_utf8()).sum()
    };
    let start = same_bytes(&mut old.chars().zip(new.chars()));
    new.len() - same_bytes(&mut old[start..].chars().rev().zip(new[start..].chars().rev()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_unit_and_each_line_end() {
        let text = "a\r\nb\r😀e\u{301}\u{2028}x\ny";
        for (encoding, column) in [
            (PositionEncoding::Utf8, 10),
            (PositionEncoding::Utf16, 5),
            (PositionEncoding::Utf32, 4),
        ] {
            let buffer = Buffer { rope: text.into(), encoding };
            let x = text.find('x').unwrap();
            assert_eq!(buffer.position(x), Position::new(2, column));
            assert_eq!(buffer.offset(Position::new(2, column)), x);
            let clamped = [(0, 9), (2, u32::MAX), (3, 5), (9, 0)]
                .map(|(line, column)| buffer.offset(Position::new(line, column)));
            assert_eq!(clamped, [1, x + 1, text.len(), text.len()]);
        }
        assert_eq!(
            Buffer { rope: text.into(), encoding: PositionEncoding::Utf16 }
                .offset(Position::new(2, 1)),
            5
        );
    }
}
