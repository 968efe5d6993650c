//! The protocol's frames. Nothing that arrives ends the stream but its end.

use std::io::{self, BufRead, Read};

const MOST_BYTES: u64 = 128 << 20;
/// So much of the start of a larger frame is kept, to tell what it was about.
const SAMPLE_BYTES: u64 = 4096;
/// Of a longer header line only the end is kept, where the next real header may begin.
const LINE_BYTES: u64 = 4096;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Body(Vec<u8>),
    /// With the start of its body.
    TooLarge(Vec<u8>),
    /// Headers without a length.
    Unmeasured,
}

pub(super) fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

/// None at the end of the input.
pub(super) fn next(input: &mut impl BufRead) -> Option<Frame> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let line = header_line(input)?;
        if !line.trim().is_empty() {
            has_headers = true;
            length = line
                .rsplit_once("content-length:")
                .map_or(length, |(_, value)| value.trim().parse::<u64>().ok());
        } else if has_headers {
            break;
        }
    }
    let Some(length) = length else { return Some(Frame::Unmeasured) };
    let (mut body, kept) = (Vec::new(), if length > MOST_BYTES { SAMPLE_BYTES } else { length });
    let read = input.take(kept).read_to_end(&mut body).ok()? as u64;
    let skipped = io::copy(&mut input.take(length - kept), &mut io::sink()).ok()?;
    (read + skipped == length).then_some(if kept == length {
        Frame::Body(body)
    } else {
        Frame::TooLarge(body)
    })
}

fn header_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.drain(..line.len().saturating_sub(64));
        input.take(LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    }
    Some(String::from_utf8_lossy(&line).to_ascii_lowercase())
}

/// A body as text that JSON accepts, with every position in it unchanged: a byte that is not UTF-8
/// becomes `?`, and half a surrogate pair becomes U+FFFD.
pub(super) fn mended(body: &[u8]) -> String {
    let valid: String = body
        .utf8_chunks()
        .flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]])
        .collect();
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut text, mut rest) = (String::with_capacity(valid.len()), valid.as_str());
    while let Some(at) = rest.find('\\') {
        let escape = &rest[at..];
        let (taken, is_lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, false),
            (Some(0xd800..=0xdfff), _) => (6, true),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        text.extend([&rest[..at], if is_lone { "\\ufffd" } else { &escape[..taken] }]);
        rest = &escape[taken..];
    }
    text + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_found_again_after_rubbish() {
        let rubbish = "x".repeat(10_000);
        let stream = format!(
            "Other: 1\r\n\r\n{rubbish}content-LENGTH: 2\nContent-Type: a\n\n{{}}\r\nContent-Length: 9\r\n\r\ncut"
        );
        let mut input = stream.as_bytes();
        assert_eq!(
            Vec::from_iter(std::iter::from_fn(|| next(&mut input))),
            [Frame::Unmeasured, Frame::Body(b"{}".into())]
        );
    }

    #[test]
    fn bad_text_is_replaced_in_place() {
        assert_eq!(
            mended(b"\xff\\ud83d\\ud83d\\ude00\\\\ud83d\xc3"),
            "?\\ufffd\\ud83d\\ude00\\\\ud83d?"
        );
    }
}
