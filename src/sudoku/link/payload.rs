//! From a payload to the text in it.

use super::DAMAGED;

const MAX_UNPACKED: usize = 4 << 20;
const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// It may be in either of lz-string's alphabets, and end in a bracket, a quotation mark or more words.
pub(super) fn unpack(payload: &str) -> Result<String, String> {
    let is_part = |c: char| BASE64.contains(c) || "-$=".contains(c) || c.is_whitespace();
    let payload = payload.split(|c| !is_part(c)).next().unwrap_or_default();
    let payload = payload.replace('-', "/").replace('$', "=");
    let payload = payload.split('=').next().unwrap_or_default();
    // A query turns a `+` into a space, and a mail program breaks a long line at any place.
    let unpacked =
        |space| decompress(&payload.replace(' ', space).replace(char::is_whitespace, ""));
    let is_whole = |text: &String| text.ends_with('}');
    let first = unpacked("+");
    if first.as_ref().is_ok_and(is_whole) || !payload.contains(' ') { first } else { unpacked("") }
}

fn decompress(payload: &str) -> Result<String, String> {
    let damaged = || DAMAGED.to_owned();
    let sextets: Vec<usize> =
        payload.chars().map(|c| BASE64.find(c)).collect::<Option<_>>().ok_or_else(damaged)?;
    if unpacked_length(&sextets).ok_or_else(damaged)? > MAX_UNPACKED {
        return Err("the link unpacks to more than the limit of 4 MiB".into());
    }
    let json = lz_str::decompress_from_base64(payload).ok_or_else(damaged)?;
    Ok(String::from_utf16_lossy(&json))
}

/// Follows the compression with lengths in place of strings, since the library unpacks without a
/// limit.
fn unpacked_length(sextets: &[usize]) -> Option<usize> {
    // These codes have no entry of their own in the dictionary.
    const BYTE: usize = 0;
    const WIDE_CHARACTER: usize = 1;
    const END: usize = 2;

    let mut bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read =
        |width: u32| (0..width).try_fold(0, |value, bit| Some(value | bits.next()? << bit));
    let mut lengths = vec![0_usize; END + 1];
    let mut previous = 0;
    let mut total = 0;
    while total <= MAX_UNPACKED {
        let length = match read(lengths.len().ilog2() + 1)? {
            END => break,
            code @ (BYTE | WIDE_CHARACTER) => {
                read(8 << code)?;
                lengths.push(1);
                1
            }
            code if code == lengths.len() => previous + 1,
            code => *lengths.get(code)?,
        };
        if previous > 0 {
            lengths.push(previous + 1);
        }
        previous = length;
        total += length;
    }
    Some(total)
}
