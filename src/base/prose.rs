//! Pieces of English for messages.

use std::fmt::{Display, Write};

/// "a, b and c"
pub fn and<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "and")
}

/// "a, b or c"
pub fn or<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "or")
}

/// "a, b and 7 more"
pub fn first_few<T: Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let rest = items.count();
    if rest > 0 {
        shown.push(format!("{rest} more"));
    }
    and(shown)
}

fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [head @ .., last] if !head.is_empty() => {
            format!("{} {conjunction} {last}", head.join(", "))
        }
        _ => items.concat(),
    }
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}

/// With a capital first letter.
pub fn sentence(text: &str) -> String {
    // The name of a cell keeps its case.
    match text.as_bytes() {
        [first, second, ..]
            if first.is_ascii_lowercase() && !second.is_ascii_digit() && *second != b' ' =>
        {
            text[..1].to_uppercase() + &text[1..]
        }
        _ => text.to_owned(),
    }
}

/// "1 cell", "2 cells"
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "once", "twice", "3 times"
pub fn times(number: usize) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{number} times"),
    }
}

/// The user's text, cut to a length that suits a message.
pub fn excerpt(text: &str) -> String {
    shortened(text, 60)
}

/// The same for a title or a name, which may stand above any number of puzzles.
pub fn caption(text: &str) -> String {
    shortened(text, 200)
}

fn shortened(text: &str, most: usize) -> String {
    let mut chars = text.chars();
    let mut shown: String = chars.by_ref().take(most).map(printable).collect();
    if chars.next().is_some() {
        shown.push('…');
    }
    shown
}

/// A visible stand-in for a character that would steer a terminal or reorder a line.
pub fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or('\u{fffd}'),
        '\x7f' => '\u{2421}',
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    }
}

pub fn printable_text(text: &str) -> String {
    text.chars().map(printable).collect()
}

/// The known name that `typed` is most likely a misspelling of.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 40;
    const MAX_EDITS: usize = 3;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let typed = typed.to_lowercase();
    // One slip in three letters.
    let tolerance = |name: &str| (name.len().max(typed.len()) / 3).min(MAX_EDITS);
    // Each letter that a name lacks takes an edit, which rules most of them out at little cost.
    let letters = |word: &str| word.chars().fold(0_u32, |all, it| all | 1 << (it as u32 % 32));
    let own = letters(&typed);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= tolerance(name))
        .filter(|name| (own & !letters(name)).count_ones() as usize <= tolerance(name))
        .map(|name| (strsim::osa_distance(&typed, name), name))
        .filter(|&(distance, name)| distance <= tolerance(name))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists() {
        assert_eq!([and([1]), and([1, 2]), or([1, 2, 3])], ["1", "1 and 2", "1, 2 or 3"]);
        assert_eq!(first_few(1..=5, 2), "1, 2 and 3 more");
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        assert_eq!(nearest("Titel", ["title", "rules"]), Some("title"));
        assert_eq!(nearest("date", ["cage", "title"]), None);
    }
}
