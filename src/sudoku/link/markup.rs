//! Text that SudokuPad would take for something else.

/// The rules pass through an HTML parser, which swallows whatever looks like a tag.
/// Only what the parser would change is escaped, since other programs show the text as it is.
pub(super) fn escape(text: &str) -> String {
    let next = text.chars().skip(1).chain([' ']);
    let escaped = text.chars().zip(next).map(|pair| match pair {
        ('<', 'a'..='z' | 'A'..='Z' | '/' | '!' | '?') => "&lt;".into(),
        ('&', 'a'..='z' | 'A'..='Z' | '#') => "&amp;".into(),
        (c, _) => c.to_string(),
    });
    escaped.collect()
}

pub(super) fn unescape(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// A cage with one of these values switches SudokuPad's fog on.
pub(super) const FOG_CAGES: [&str; 2] = ["FOGLIGHT", "FOW"];

/// Whether SudokuPad takes a cage with this value for a note to itself, and does not draw it.
pub(super) fn is_note(value: &str) -> bool {
    let name = value.split_once(": ").map_or("", |(name, _)| name);
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// A no-break space keeps a label from being taken for a note or for fog.
pub(super) fn plain_label(text: &str) -> String {
    match text {
        _ if FOG_CAGES.contains(&text) => format!("{text}\u{a0}"),
        _ if is_note(text) => text.replacen(": ", ":\u{a0}", 1),
        _ => text.into(),
    }
}
