//! JSON documents, whose keys and values know their place in the text.
//!
//! A value is only a span of valid JSON, and is parsed one level at a time when it is asked for
//! its parts. Each level that a caller descends therefore costs one more pass over that value.

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::Span;

/// An array or an object yields no more parts than this, which bounds memory. No grid or list is
/// so long, so a caller that gets this many refuses them as too large anyway.
const MAX_PARTS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

/// A valid JSON value within a document.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a> {
    text: &'a str,
    /// The whole value, with its quotes or brackets.
    pub span: Span,
}

impl<'a> Json<'a> {
    /// The value that `span` starts with, if that is valid JSON. Anything may follow it.
    pub fn parse(text: &'a str, span: Span) -> Option<Json<'a>> {
        let raw = Deserializer::from_str(span.of(text)).into_iter::<&RawValue>().next()?.ok()?;
        Some(Json { text, span: Span::locate(text, raw.get()) })
    }

    pub fn kind(self) -> Kind {
        match self.text.as_bytes()[self.span.start()] {
            b'{' => Kind::Object,
            b'[' => Kind::Array,
            b'"' => Kind::String,
            b't' | b'f' => Kind::Boolean,
            b'n' => Kind::Null,
            _ => Kind::Number,
        }
    }

    /// The value without the quotes of a string. Escapes stay as they are written.
    pub fn content(self) -> Span {
        match self.kind() {
            Kind::String => Span::new(self.span.start() + 1, self.span.end() - 1),
            _ => self.span,
        }
    }

    /// The items of an array. Any other value has none.
    pub fn items(self) -> Vec<Json<'a>> {
        if self.kind() == Kind::Array { self.parts() } else { Vec::new() }
    }

    /// The keys and values of an object, in the order written. Any other value has none.
    pub fn members(self) -> Vec<(Json<'a>, Json<'a>)> {
        let parts = if self.kind() == Kind::Object { self.parts() } else { Vec::new() };
        parts.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// The value of an object's key, unless it is null.
    pub fn get(self, key: &str) -> Option<Json<'a>> {
        let member =
            self.members().into_iter().find(|(name, _)| name.content().of(self.text) == key);
        member.map(|(_, value)| value).filter(|value| value.kind() != Kind::Null)
    }

    /// The text of a string, with its escapes read.
    pub fn string(self) -> Option<String> {
        serde_json::from_str(self.span.of(self.text)).ok()
    }

    /// A key in lower case and without punctuation, so that `theme_words` equals `themeWords`.
    pub fn name(self) -> String {
        let letters = self.content().of(self.text).chars().filter(|c| c.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect()
    }

    /// The items of an array, or the keys and values of an object in turn. The whole is valid, so
    /// what stands between them needs no check.
    fn parts(self) -> Vec<Json<'a>> {
        let part_at = |offset: usize| {
            let rest = self.text[offset..self.span.end() - 1].trim_start_matches(is_between_parts);
            Json::parse(self.text, Span::locate(self.text, rest))
        };
        let first = part_at(self.span.start() + 1);
        std::iter::successors(first, |part| part_at(part.span.end())).take(MAX_PARTS).collect()
    }
}

fn is_between_parts(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, ',' | ':')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Option<Json<'_>> {
        Json::parse(text, Span::whole(text))
    }

    #[test]
    fn keys_and_values_know_their_place() {
        let text = " {\"Theme_Words\": [\"é\", 12, null],\n \"id\": {}} and more";
        let members = parse(text).unwrap().members();
        let names: Vec<_> = members.iter().map(|(key, _)| key.name()).collect();
        assert_eq!(names, ["themewords", "id"]);
        let items = members[0].1.items();
        let items: Vec<_> = items.iter().map(|it| (it.kind(), it.content().of(text))).collect();
        assert_eq!(items, [(Kind::String, "é"), (Kind::Number, "12"), (Kind::Null, "null")]);
        assert_eq!(members[1].1.span, Span::at(text.find("{}").unwrap(), 2));
    }

    #[test]
    fn only_valid_json_is_parsed() {
        assert!(parse("{'a': 1}").is_none());
        assert!(parse("[1, 2,]").is_none());
        assert!(parse(&"[".repeat(1_000_000)).is_none());
    }

    #[test]
    fn depth_does_not_overflow_the_stack() {
        let text = "[".repeat(100_000) + &"]".repeat(100_000);
        assert_eq!(parse(&text).unwrap().items().len(), 1);
    }
}
