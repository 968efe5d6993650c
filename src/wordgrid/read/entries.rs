//! The entries on a line of the list.

use super::cut::is_plain_word;
use crate::syntax::cells::{is_bar, is_comma, is_quote};
use crate::syntax::{Edit, Span, is_space, line_around, line_ending, raw_lines};

/// A higher number in brackets is part of the entry, as a year is.
const MOST_COUNT: usize = 999;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The word or phrase alone.
    pub(crate) span: Span,
    /// With its bullet, quotes and count.
    pub(crate) item: Span,
    pub(crate) count: Option<usize>,
    /// Whether it has its line to itself.
    is_alone: bool,
    /// Whether spaces part the entries of its line.
    is_spaced: bool,
    /// Whether spaces would part the phrase beside it, were it not for the comma between them.
    guards_phrase: bool,
}

fn is_between(c: char) -> bool {
    matches!(c, ';' | '\t') || is_comma(c) || is_bar(c)
}

/// `spaces_separate` lets spaces part the entries if nothing else does. `has_digits` says that the
/// grid holds digits, so that a bare number may be a word or a part of one.
pub(super) fn on_line(
    text: &str,
    line: Span,
    spaces_separate: bool,
    has_digits: bool,
) -> Vec<Entry> {
    let starts_line = |span: Span| {
        let before =
            text[..span.start()].trim_end_matches(|c| is_space(c) && c != '\n' && c != '\r');
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    let typed = line.of(text);
    if is_plain_word(typed) {
        let is_alone = starts_line(line);
        let (count, is_spaced, guards_phrase) = (None, false, false);
        return vec![Entry { span: line, item: line, count, is_alone, is_spaced, guards_phrase }];
    }
    let is_array = typed.starts_with('[') && !typed.starts_with("[ ]");
    let line =
        if is_array { line.trim_by(text, |c| is_space(c) || "[],;".contains(c)) } else { line };
    let is_spaced = spaces_separate && !is_array && !typed.contains(is_between);
    let mut items: Vec<Span> =
        if is_spaced { spaced(text, line) } else { line.tokens(text, is_between).collect() };
    let is_number = |item: &Span| {
        item.of(text).trim_end_matches(['.', ')']).bytes().all(|it| it.is_ascii_digit())
    };
    if !has_digits && !items.iter().all(is_number) {
        items.retain(|item| !is_number(item));
    }
    let is_alone = items.len() == 1 && starts_line(line);
    let needs_commas = spaces_separate && !is_spaced && !is_array && items.len() == 2;
    let entry = |item: Span| {
        let unmarked = without_bullet(text, item, has_digits).trim_by(text, is_quote);
        let (bare, count) = without_count(text, unmarked);
        let span = bare.trim_by(text, |c| is_space(c) || is_quote(c));
        let is_phrase = |&other: &Span| other != item && other.of(text).contains(is_space);
        let guards_phrase = needs_commas && items.iter().any(is_phrase);
        Entry { span, item, count, is_alone, is_spaced, guards_phrase }
    };
    items.iter().copied().map(entry).collect()
}

/// The words of a line. A quoted phrase is one, and a count belongs to the word before it.
fn spaced(text: &str, line: Span) -> Vec<Span> {
    let mut items: Vec<Span> = Vec::new();
    let mut is_open = false;
    for token in line.tokens(text, is_space) {
        let is_count = without_count(text, token).0.is_empty();
        match items.last_mut() {
            Some(last) if is_open || is_count => *last = last.cover(token),
            _ => items.push(token),
        }
        let typed = token.of(text);
        is_open = (is_open || typed.starts_with(['"', '“'])) && !typed.ends_with(['"', '”']);
    }
    items
}

fn without_bullet(text: &str, item: Span, has_digits: bool) -> Span {
    let typed = item.of(text);
    let unmarked = typed.trim_start_matches(|c| "-*+•·◦▪‣●○■□☐–—>".contains(c) || is_space(c));
    let unmarked = unmarked.strip_prefix("[ ]").unwrap_or(unmarked);
    let numbered = unmarked.strip_prefix('(').unwrap_or(unmarked);
    let after_number = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let ends_number = |c: char| matches!(c, '.' | ')' | ':') || !has_digits && is_space(c);
    let word = match after_number.strip_prefix(ends_number) {
        Some(word) if after_number.len() < numbered.len() && !word.is_empty() => word,
        _ => unmarked,
    };
    Span::new(item.end() - word.len(), item.end()).trim(text)
}

fn without_count(text: &str, item: Span) -> (Span, Option<usize>) {
    let stated = item.of(text).strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let count = |(word, count): (&str, &str)| {
        let count = count.trim().parse().ok().filter(|count| (1..=MOST_COUNT).contains(count))?;
        Some((Span::at(item.start(), word.len()), Some(count)))
    };
    stated.and_then(count).unwrap_or((item, None))
}

impl Entry {
    /// What would set another entry apart from this one.
    pub(crate) fn separator(&self, text: &str) -> &'static str {
        match (self.is_alone, self.is_spaced) {
            (true, _) => line_ending(text),
            (false, true) => " ",
            (false, false) => ", ",
        }
    }

    /// Takes the entry out, with its line if nothing else is on it, and else with one separator.
    pub(crate) fn removal(&self, text: &str) -> Edit {
        let line = line_around(text, self.item);
        let is_gap = |c: char| is_space(c) || is_between(c);
        let before = text[line.start()..self.item.start()].trim_end_matches(is_gap);
        let after = text[self.item.end()..line.end()].trim_start_matches(is_gap);
        let span = if before.is_empty() && after.is_empty() {
            let own = raw_lines(text, Span::new(line.start(), text.len())).next();
            Span::new(line.start(), own.map_or(line.end(), |(_, next)| next))
        } else if self.guards_phrase {
            self.item
        } else if after.is_empty() || after.starts_with(['#', ']', '/']) {
            Span::new(line.start() + before.len(), self.item.end())
        } else {
            Span::new(self.item.start(), line.end() - after.len())
        };
        Edit::new(span, "")
    }
}
