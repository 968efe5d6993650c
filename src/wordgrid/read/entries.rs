//! The entries on a line of the list.

use crate::syntax::cells::{is_bar, is_quote};
use crate::syntax::{Edit, Span, is_space, line_around, raw_lines};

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
    pub(crate) is_alone: bool,
    /// What stands between the entries of its line.
    pub(crate) separator: &'static str,
}

fn is_between(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '，' | '、') || is_bar(c)
}

/// `spaces_separate` lets spaces part the entries if nothing else does. `has_digits` says that the
/// grid holds digits, so that a bare number may be a word or a part of one.
pub(super) fn on_line(
    text: &str,
    line: Span,
    spaces_separate: bool,
    has_digits: bool,
) -> Vec<Entry> {
    if line.of(text).bytes().all(|byte| byte.is_ascii_alphabetic())
        && !spaces_separate
        && text[..line.start()].ends_with('\n')
    {
        return vec![Entry {
            span: line,
            item: line,
            count: None,
            is_alone: true,
            separator: ", ",
        }];
    }
    let is_array = line.of(text).starts_with('[') && !line.of(text).starts_with("[ ]");
    let line =
        if is_array { line.trim_by(text, |c| is_space(c) || "[],;".contains(c)) } else { line };
    let by_spaces = spaces_separate && !is_array && !line.of(text).contains(is_between);
    let mut items: Vec<Span> =
        if by_spaces { spaced(text, line) } else { line.tokens(text, is_between).collect() };
    let is_number = |item: &Span| {
        item.of(text).trim_end_matches(['.', ')']).bytes().all(|it| it.is_ascii_digit())
    };
    if !has_digits && !items.iter().all(is_number) {
        items.retain(|item| !is_number(item));
    }
    let is_alone = items.len() == 1
        && text[..line.start()]
            .chars()
            .rev()
            .take_while(|c| !matches!(c, '\n' | '\r'))
            .all(is_space);
    let entry = |item: Span| {
        let (bare, count) =
            without_count(text, without_bullet(text, item, has_digits).trim_by(text, |c| c == '"'));
        let span = bare.trim_by(text, |c| is_space(c) || is_quote(c));
        Entry { span, item, count, is_alone, separator: if by_spaces { " " } else { ", " } }
    };
    items.into_iter().map(entry).collect()
}

/// The words of a line. A quoted phrase is one, and a count belongs to the word before it.
fn spaced(text: &str, line: Span) -> Vec<Span> {
    let mut items: Vec<Span> = Vec::new();
    let mut is_open = false;
    for token in line.tokens(text, is_space) {
        let (typed, closes) = (token.of(text), token.of(text).ends_with(['"', '”']));
        match items.last_mut() {
            Some(last) if is_open || without_count(text, token).0.is_empty() => {
                *last = last.cover(token)
            }
            _ => items.push(token),
        }
        is_open = (is_open || typed.starts_with(['"', '“'])) && !closes;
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
    let rest = after_number
        .strip_prefix(ends_number)
        .filter(|it| after_number.len() < numbered.len() && !it.is_empty());
    Span::new(item.end() - rest.unwrap_or(unmarked).len(), item.end()).trim(text)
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
    /// Takes the entry out, with its line if nothing else is on it, and else with one separator.
    pub(crate) fn removal(&self, text: &str) -> Edit {
        let line = line_around(text, self.item);
        let (before, after) =
            (&text[line.start()..self.item.start()], &text[self.item.end()..line.end()]);
        let is_gap = |c: char| is_space(c) || is_between(c);
        let (kept_before, kept_after) =
            (before.trim_end_matches(is_gap), after.trim_start_matches(is_gap));
        let span = match (kept_before, kept_after) {
            ("", "") => Span::new(
                line.start(),
                raw_lines(text, Span::new(line.start(), text.len()))
                    .next()
                    .map_or(line.end(), |it| it.1),
            ),
            _ if kept_after.is_empty() || kept_after.starts_with(['#', ']', '/']) => {
                Span::new(line.start() + kept_before.len(), self.item.end())
            }
            _ => Span::new(self.item.start(), line.end() - kept_after.len()),
        };
        Edit::new(span, "")
    }
}
