//! From the bytes of a file to its text, and back.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Code, Diagnostic, Item, Source, Span, author, instructions};

/// The detector takes the place where a text was found as a hint. This one stands for Western
/// Europe, so that a few accented letters are Windows-1252 unless there is real evidence against it.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// How a file was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_mark: bool,
    /// Whether writing the text back would give other bytes than were read.
    is_lossy: bool,
}

/// An encoding that may not be the one in which a file was saved.
#[derive(Clone, Copy, Debug)]
pub struct Guess(&'static encoding_rs::Encoding);

pub fn decode(bytes: Vec<u8>) -> (String, Encoding) {
    let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
    // Most files are UTF-8, and this spares a large one a copy.
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !has_mark => {
            return (text, Encoding { charset: UTF_8, has_mark, is_lossy: false });
        }
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, charset, _) =
        detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(&bytes);
    let encoding = Encoding { charset, has_mark, is_lossy: false };
    let is_lossy = encoding.encode(&text).is_none_or(|again| again != bytes);
    (text.into_owned(), Encoding { is_lossy, ..encoding })
}

impl Guess {
    /// A note on the first text that would be read differently if the guess were wrong.
    pub fn doubt(self, source: &Source) -> Option<Diagnostic> {
        self.doubt_about(source, |_| true)
    }

    /// The same for the cells and words alone, without the text that only goes with them.
    pub fn doubt_about_puzzle(self, source: &Source) -> Option<Diagnostic> {
        let is_caption = |item: &Item| {
            let captions = ["title", author::KEYWORD, instructions::KEYWORD];
            matches!(item, Item::Directive(it) if captions.iter().any(|name| it.is(name)))
        };
        self.doubt_about(source, |item| !is_caption(item))
    }

    fn doubt_about(self, source: &Source, counts: impl Fn(&Item) -> bool) -> Option<Diagnostic> {
        let mut spans = source.items().filter(counts).map(|item| match item {
            Item::Line(line) => line.content,
            Item::Directive(it) => it.name.cover(it.whole_value()),
        });
        let is_foreign = |&(_, c): &(Span, char)| !c.is_ascii() && !c.is_whitespace();
        let (span, _) = spans.find_map(|span| span.chars(source.text).find(is_foreign))?;
        Some(Diagnostic::new(Code::GuessedEncoding, span, self.to_string()))
    }
}

impl std::fmt::Display for Guess {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "this file is not valid UTF-8, so its encoding was guessed to be {}; \
             if its letters look wrong, save it as UTF-8",
            self.0.name()
        )
    }
}

impl Encoding {
    pub fn guess(self) -> Option<Guess> {
        (!self.has_mark && self.charset != UTF_8).then_some(Guess(self.charset))
    }

    /// The bytes of `text`, unless something would be lost.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        let units = || mark.encode_utf16().chain(text.encode_utf16());
        if self.is_lossy {
            None
        } else if self.charset == UTF_16LE {
            Some(units().flat_map(u16::to_le_bytes).collect())
        } else if self.charset == UTF_16BE {
            Some(units().flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, lossy) = self.charset.encode(text);
            (!lossy).then(|| [mark.as_bytes(), &bytes].concat())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_is_read_and_written_back() {
        let files: [&[u8]; 5] =
            [b"\xc3\xa9", b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9", b"\xe9"];
        for bytes in files {
            let (text, encoding) = decode(bytes.to_vec());
            assert_eq!((text.as_str(), encoding.encode(&text).as_deref()), ("é", Some(bytes)));
        }
    }

    #[test]
    fn a_damaged_file_is_not_written_back() {
        let (text, encoding) = decode(b"\xef\xbb\xbfa\xff".to_vec());
        assert_eq!((text.as_str(), encoding.encode(&text)), ("a\u{fffd}", None));
    }

    #[test]
    fn a_legacy_encoding_is_guessed_and_named() {
        for (text, charset) in [
            ("さくらもち\nすしやまと\nねこいぬの\nwords: さくら, ねこ\n", encoding_rs::SHIFT_JIS),
            ("学生老师\n朋友家人\n春夏秋冬\nwords: 学生, 朋友\n", encoding_rs::GBK),
            ("N I Ñ O\nA Ñ O S\nwords: niño, años\n", encoding_rs::WINDOWS_1252),
            ("ÆBLE\nØRNE\nÅRET\nwords: æble, året\n", encoding_rs::WINDOWS_1252),
        ] {
            let (read, encoding) = decode(charset.encode(text).0.into_owned());
            assert_eq!((read.as_str(), encoding.guess().map(|it| it.0)), (text, Some(charset)));
        }
    }
}
