//! From a link to the JSON in it.

const MOST_UNPACKED: usize = 4 << 20;
const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) fn unpack(link: &str) -> Result<String, String> {
    let link =
        percent_encoding::percent_decode_str(link.trim()).decode_utf8_lossy().replace(' ', "+");
    let marks = ["?load=", "&load=", "=fpuzzles", "/fpuzzles", "=fpuz", "/fpuz"];
    let found = marks
        .iter()
        .filter_map(|mark| Some((link.find(mark)?, mark.len())))
        .min_by_key(|it| it.0)
        .map(|(at, len)| &link[at + len..]);
    let found = found
        .map(|it| it.strip_prefix("fpuzzles").unwrap_or(it))
        .or(link.strip_prefix("fpuzzles"))
        .or(link.strip_prefix("fpuz"));
    let Some(payload) = found.or(Some(link.as_str()).filter(|it| it.starts_with("N4I"))) else {
        return Err(match ["/scl", "=scl", "/ctc", "=ctc"].iter().any(|mark| link.contains(mark)) && link.len() > 100 {
            true => "this link is in SudokuPad's own format, which has drawings and no constraints; use an f-puzzles link".into(),
            false if link.contains('/') => "this is a short link, whose puzzle would have to be fetched over the network; use the long link, with `load=` or `fpuzzles` in it".into(),
            false => "this is not a SudokuPad or f-puzzles link".into(),
        });
    };
    let payload = payload.split(['&', '?', '#']).next().unwrap_or_default();
    let damaged = || "the link is damaged or cut short".to_owned();
    let sextets: Vec<usize> = payload
        .trim_end_matches('=')
        .chars()
        .map(|c| BASE64.find(c))
        .collect::<Option<_>>()
        .ok_or_else(damaged)?;
    if unpacked_length(&sextets).ok_or_else(damaged)? > MOST_UNPACKED {
        return Err("the link unpacks to more than 4 MiB, which is the limit".into());
    }
    Ok(String::from_utf16_lossy(&lz_str::decompress_from_base64(payload).ok_or_else(damaged)?))
}

/// Follows the compression with lengths in place of strings, since the library unpacks without a limit.
fn unpacked_length(sextets: &[usize]) -> Option<usize> {
    let mut bits = sextets.iter().flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read =
        |width: u32| (0..width).try_fold(0, |value, bit| Some(value | bits.next()? << bit));
    // The first three codes announce a byte, a wide character and the end.
    let (mut lengths, mut previous, mut total) = (vec![0_usize; 3], 0, 0);
    while total <= MOST_UNPACKED {
        let length = match read(lengths.len().ilog2() + 1)? {
            2 => break,
            code @ (0 | 1) => {
                read(8 << code)?;
                lengths.push(1);
                1
            }
            code if code == lengths.len() => previous + 1,
            code => *lengths.get(code)?,
        };
        lengths.extend((previous > 0).then_some(previous + 1));
        (previous, total) = (length, total + length);
    }
    Some(total)
}
