//! The protocol's frames. Nothing that arrives ends the stream but its end.

use std::io::{self, BufRead, Read};

pub(super) const MAX_MIB: u64 = 128;
const MAX_BYTES: u64 = MAX_MIB << 20;
/// So much of the start of a larger frame is kept, to tell what it was about.
const SAMPLE_BYTES: u64 = 4096;
/// A header line is read in parts of this size.
const LINE_BYTES: u64 = 4096;
/// Of the earlier parts only so much of the end is kept, where a real header may begin.
const TAIL_BYTES: usize = 64;
/// The length of `\u0000`.
const ESCAPE_BYTES: usize = 6;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum RawMessage {
    Body(Vec<u8>),
    /// With the start of its body.
    TooLarge(Vec<u8>),
    /// Headers without a length.
    Unmeasured,
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

/// None at the end of the input.
pub(super) fn next(input: &mut impl BufRead) -> Option<RawMessage> {
    let mut length = None;
    let mut has_headers = false;
    loop {
        let line = header_line(input)?;
        if !line.trim().is_empty() {
            has_headers = true;
            // The body of an unmeasured frame may stand ahead of it.
            if let Some((_, value)) = line.rsplit_once("content-length:") {
                length = value.trim().parse().ok();
            }
        } else if has_headers {
            break;
        }
    }
    match length {
        Some(length) => body(input, length),
        None => Some(RawMessage::Unmeasured),
    }
}

/// None if the input ends within it.
fn body(input: &mut impl BufRead, length: u64) -> Option<RawMessage> {
    let is_too_large = length > MAX_BYTES;
    let kept = if is_too_large { SAMPLE_BYTES } else { length };
    let mut bytes = Vec::new();
    let read = input.take(kept).read_to_end(&mut bytes).ok()? as u64;
    let skipped = io::copy(&mut input.take(length - kept), &mut io::sink()).ok()?;
    if read + skipped != length {
        return None;
    }
    Some(if is_too_large { RawMessage::TooLarge(bytes) } else { RawMessage::Body(bytes) })
}

/// In lower case.
fn header_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.drain(..line.len().saturating_sub(TAIL_BYTES));
        if input.take(LINE_BYTES).read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
    }
    Some(String::from_utf8_lossy(&line).to_ascii_lowercase())
}

/// A body as text that JSON accepts, with every position in it unchanged: a byte that is not UTF-8
/// becomes `?`, and half a surrogate pair becomes U+FFFD.
pub(super) fn mended(body: &[u8]) -> String {
    let mut text = String::with_capacity(body.len());
    for chunk in body.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    without_lone_surrogates(&text)
}

fn without_lone_surrogates(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        let (before, escape) = rest.split_at(backslash);
        let first = escaped_unit(escape);
        let second = escape.get(ESCAPE_BYTES..).and_then(escaped_unit);
        let replacement = match (first, second) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => &escape[..2 * ESCAPE_BYTES],
            (Some(0xd800..=0xdfff), _) => r"\ufffd",
            _ if escape.starts_with(r"\\") => r"\\",
            _ => r"\",
        };
        text += before;
        text += replacement;
        rest = &escape[replacement.len()..];
    }
    text + rest
}

/// The UTF-16 code unit of the escape that `text` starts with.
fn escaped_unit(text: &str) -> Option<u16> {
    let digits = text.strip_prefix(r"\u")?.get(..4)?;
    u16::from_str_radix(digits, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_found_again_after_rubbish() {
        let rubbish = "x".repeat(10_000);
        let stream = format!(
            "Other: 1\r\n\r\n\
             {rubbish}content-LENGTH: 2\nContent-Type: a\n\n{{}}\r\n\
             Content-Length: 9\r\n\r\ncut"
        );
        let mut input = stream.as_bytes();
        let frames: Vec<_> = std::iter::from_fn(|| next(&mut input)).collect();
        assert_eq!(frames, [RawMessage::Unmeasured, RawMessage::Body(b"{}".into())]);
    }

    #[test]
    fn bad_text_is_replaced_in_place() {
        assert_eq!(
            mended(b"\xff\\ud83d\\ud83d\\ude00\\\\ud83d\xc3"),
            "?\\ufffd\\ud83d\\ude00\\\\ud83d?"
        );
    }
}
