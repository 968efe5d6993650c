//! From the bytes of a file to its text, and back.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_mark: bool,
    /// Whether some bytes were not valid, and became U+FFFD.
    is_damaged: bool,
}

/// Reads UTF-8, or UTF-16 with a byte order mark, and takes anything else for Windows-1252.
pub(crate) fn decode(mut bytes: Vec<u8>) -> (String, Encoding) {
    let mark = encoding_rs::Encoding::for_bom(&bytes);
    let (mut charset, mark_len) = mark.unwrap_or((UTF_8, 0));
    let encoding = |charset, is_damaged| Encoding { charset, has_mark: mark.is_some(), is_damaged };
    bytes.drain(..mark_len);
    if charset == UTF_8 {
        match String::from_utf8(bytes) {
            Ok(text) => return (text, encoding(UTF_8, false)),
            Err(error) => bytes = error.into_bytes(),
        }
        if mark.is_none() {
            charset = WINDOWS_1252;
        }
    }
    let (text, is_damaged) = charset.decode_without_bom_handling(&bytes);
    (text.into_owned(), encoding(charset, is_damaged))
}

impl Encoding {
    /// The bytes of `text`, unless something would be lost.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        let units = || mark.encode_utf16().chain(text.encode_utf16());
        if self.is_damaged {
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
}
