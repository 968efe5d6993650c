//! Lists of numbers, such as `-1, 0-9`.

use base::prose;
use rustc_hash::FxHashSet;
use syntax::{Code, Diagnostic, Parsed, Span, is_space};

use crate::{HiddenNumbers, Scale};

/// What the words in a list stand for.
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub(super) size: usize,
    /// There are none yet in the list that states them.
    pub(super) numbers: Option<Scale>,
}

/// Whether the text can hardly be anything but several numbers.
pub(super) fn is_list(text: &str, list: Span) -> bool {
    read(text, list, Words { size: 9, numbers: Some(Scale::counting(1, 9)) }).is_ok()
}

/// At least two numbers, which all differ.
pub(super) fn read(text: &str, list: Span, words: Words) -> Parsed<Vec<i32>> {
    let (mut numbers, mut seen) = (Vec::new(), FxHashSet::default());
    for part in list.tokens(text, |c| c == ',' || c == ';').map(|it| it.trim(text)) {
        let items = match ends(part.of(text), words) {
            Some(_) => vec![part],
            None => part.tokens(text, is_space).collect(),
        };
        for item in items {
            let own = expanded(text, item, words)?;
            if let Some(again) = own.iter().find(|&&number| !seen.insert(number)) {
                return Err(Diagnostic::bad_directive(item, format!("{again} is listed twice")));
            }
            numbers.extend(own);
        }
    }
    if numbers.len() < 2 {
        let message = "list at least two numbers here, as in `0-1` or `1, 3, 5`";
        return Err(Diagnostic::bad_directive(list, message));
    }
    Ok(numbers)
}

fn expanded(text: &str, item: Span, words: Words) -> Parsed<Vec<i32>> {
    let typed = prose::excerpt(item.of(text));
    if let Some(numbers) = words.numbers.filter(|_| typed == "numbers") {
        return Ok(numbers.iter().collect());
    }
    let Some([first, last]) = ends(item.of(text), words) else {
        let message = format!("`{typed}` is not a whole number, or a range such as `0-8`");
        return Err(Diagnostic::bad_directive(item, message));
    };
    let (lowest, highest) = Scale::LIMITS.into_inner();
    let limit = |message| Err(Diagnostic::new(Code::TooLarge, item, message));
    match [first, last].map(i32::try_from) {
        _ if first > last => Err(Diagnostic::bad_directive(
            item,
            format!("this range runs backwards; write `{last}-{first}`"),
        )),
        [Ok(first), Ok(last)] if first >= lowest && last <= highest => match last - first {
            length if length as usize >= HiddenNumbers::MAX_SPAN => {
                limit(format!("a range can have at most {} numbers", HiddenNumbers::MAX_SPAN))
            }
            _ => Ok((first..=last).collect()),
        },
        _ => limit(format!("a number here must be from {lowest} to {highest}")),
    }
}

/// The first and the last of a range, or a single number twice. `1 -2` is two numbers.
fn ends(item: &str, words: Words) -> Option<[i64; 2]> {
    let number = |typed: &str| match typed.trim() {
        "size" => Some(words.size as i64),
        typed => typed.replacen('−', "-", 1).parse().ok(),
    };
    let around = |dash: &'static str| {
        item.match_indices(dash).find_map(|(at, _)| {
            let (first, last) = (&item[..at], &item[at + dash.len()..]);
            let is_even = first.ends_with(is_space) == last.starts_with(is_space);
            Some([number(first)?, number(last)?]).filter(|_| is_even)
        })
    };
    number(item).map(|it| [it; 2]).or_else(|| ["-", "–", "..", "to"].into_iter().find_map(around))
}
