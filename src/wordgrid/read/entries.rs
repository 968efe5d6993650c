//! The entries on a line of the list.

use syntax::cells::{is_bar, is_comma, is_quote};
use syntax::{Code, Diagnostic, Edit, Span, is_space, line_around, line_ending, raw_lines};

use super::parts::ListLine;
use super::raw_row::is_plain_word;

/// A longer list is refused, which bounds the memory that a section takes.
pub(super) const MAX_ENTRIES: usize = 200_000;
/// A higher number in brackets is part of the entry, as a year is.
const MAX_COUNT: usize = 999;
/// A line is read no further. That leaves room for a number on either side of each entry.
const MAX_ITEMS: usize = 3 * (MAX_ENTRIES + 2);
/// A number of this many digits is more likely a title, such as 1984, than a count or a score.
pub(super) const LONG_NUMBER: usize = 3;

/// Which numbers are entries, where they stand on a line with words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbers {
    All,
    Long,
    None,
}

/// A number ahead of an entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bullet {
    pub(super) number: u32,
    pub(super) end: BulletEnd,
    /// The entry with the number, and without it.
    pub(super) whole: Span,
    pub(super) rest: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BulletEnd {
    /// As in `1.` and `1)`, which are bullets in any list.
    Sure,
    /// As in `2001: A Space Odyssey` and `1.5 Degrees`.
    Mark,
    Space,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// The word or phrase alone.
    pub span: Span,
    /// The part of it that takes cells.
    pub(super) spelt: Span,
    pub(super) bullet: Option<Bullet>,
    /// The entry with its bullet, quotes and count.
    pub item: Span,
    pub count: Option<usize>,
    /// What is printed in its place.
    pub clue: Option<Span>,
    /// Whether it has its line to itself.
    is_alone: bool,
    /// Whether spaces separate the entries of its line.
    is_spaced: bool,
    /// Whether spaces would split the phrase beside it, were it not for the comma between them.
    guards_phrase: bool,
}

pub(super) fn too_many_entries(extra: Span) -> Diagnostic {
    Diagnostic::new(Code::TooLarge, extra, "a list can have at most 200,000 words")
}

pub(super) fn separates_entries(c: char) -> bool {
    matches!(c, ';' | '\t') || is_comma(c) || is_bar(c)
}

fn is_number(item: &str) -> bool {
    item.trim_end_matches(['.', ')']).bytes().all(|it| it.is_ascii_digit())
}

/// Whether a number is one of several items on the line.
pub(super) fn has_lone_number(text: &str, line: Span) -> bool {
    line.of(text).contains(separates_entries)
        && line.tokens(text, separates_entries).any(|it| is_number(it.of(text)))
}

/// The entries of a line on which spaces separate nothing.
pub(super) fn in_span(text: &str, span: Span, numbers: Numbers) -> Vec<Entry> {
    on_line(text, ListLine::plain(span), numbers)
}

pub(super) fn on_line(text: &str, line: ListLine, numbers: Numbers) -> Vec<Entry> {
    let ListLine { span: line, spaces_separate, clue } = line;
    let starts_line = |span: Span| {
        let before =
            text[..span.start()].trim_end_matches(|c| is_space(c) && c != '\n' && c != '\r');
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    let typed = line.of(text);
    if is_plain_word(typed) {
        let entry = Entry { span: line, spelt: line, item: line, clue, ..Entry::default() };
        return vec![Entry { is_alone: starts_line(line), ..entry }];
    }
    let is_array = typed.starts_with('[') && !typed.starts_with("[ ]");
    let line =
        if is_array { line.trim_by(text, |c| is_space(c) || "[],;".contains(c)) } else { line };
    let is_spaced = spaces_separate && !is_array && !typed.contains(separates_entries);
    let mut items: Vec<Span> = if clue.is_some() {
        vec![line]
    } else if is_spaced {
        spaced(text, line)
    } else {
        let items = line.tokens(text, separates_entries);
        // A spreadsheet's quotes may be left around an empty field, or after a label.
        items.filter(|it| it.of(text).contains(|c| c != '"')).take(MAX_ITEMS).collect()
    };
    let is_word = |item: &Span| !is_number(item.of(text));
    let is_long = |item: &Span| item.len() >= LONG_NUMBER && !item.of(text).ends_with(['.', ')']);
    // A line that was cut short keeps its numbers, so that it is refused as too long.
    if numbers != Numbers::All && items.len() < MAX_ITEMS && items.iter().any(is_word) {
        items.retain(|item| is_word(item) || numbers == Numbers::Long && is_long(item));
    }
    let is_alone = items.len() == 1 && starts_line(line);
    let needs_commas = spaces_separate && !is_spaced && !is_array && items.len() == 2;
    let entry = |item: Span| {
        let unmarked = without_mark(text, item);
        let bullet = bullet(text, unmarked);
        let (whole, count) = bare(text, unmarked);
        let span = bullet.filter(|it| it.end != BulletEnd::Space).map_or(whole, |it| it.rest);
        let is_phrase = |&other: &Span| other != item && other.of(text).contains(is_space);
        let guards_phrase = needs_commas && items.iter().any(is_phrase);
        Entry { span, spelt: span, bullet, item, count, clue, is_alone, is_spaced, guards_phrase }
    };
    items.iter().copied().take(MAX_ENTRIES + 2).map(entry).collect()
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
        if items.len() == MAX_ITEMS {
            break;
        }
        let typed = token.of(text);
        is_open = (is_open || typed.starts_with(['"', '“'])) && !typed.ends_with(['"', '”']);
    }
    items
}

/// Removes a dash, a dot or a tick box from the start of an item.
fn without_mark(text: &str, item: Span) -> Span {
    let unmarked =
        item.of(text).trim_start_matches(|c| "-*+•·◦▪‣●○■□☐–—>".contains(c) || is_space(c));
    Span::locate(text, unmarked.strip_prefix("[ ]").unwrap_or(unmarked))
}

fn bullet(text: &str, item: Span) -> Option<Bullet> {
    let typed = item.of(text);
    let numbered = typed.strip_prefix('(').unwrap_or(typed);
    let after_number = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &numbered[..numbered.len() - after_number.len()];
    let mut rest = after_number.chars();
    let end = match rest.next()? {
        '.' if rest.as_str().starts_with(|c: char| c.is_ascii_digit()) => BulletEnd::Mark,
        '.' | ')' => BulletEnd::Sure,
        ':' => BulletEnd::Mark,
        c if is_space(c) => BulletEnd::Space,
        _ => return None,
    };
    let rest = Span::locate(text, rest.as_str());
    if digits.is_empty() || rest.is_empty() {
        return None;
    }
    let (whole, rest) = (bare(text, item).0, bare(text, rest).0);
    // In `1984 (2)`, the number is the whole entry.
    let is_bullet = end == BulletEnd::Sure || !rest.is_empty();
    is_bullet.then(|| Bullet { number: digits.parse().unwrap_or(u32::MAX), end, whole, rest })
}

/// Removes the quotes from an item, and sets its count apart.
fn bare(text: &str, item: Span) -> (Span, Option<usize>) {
    let (word, count) = without_count(text, item.trim(text).trim_by(text, is_quote));
    (word.trim_by(text, |c| is_space(c) || is_quote(c)), count)
}

fn without_count(text: &str, item: Span) -> (Span, Option<usize>) {
    let stated = item.of(text).strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let count = |(word, count): (&str, &str)| {
        let count = count.trim().parse().ok().filter(|count| (1..=MAX_COUNT).contains(count))?;
        Some((Span::at(item.start(), word.len()), Some(count)))
    };
    stated.and_then(count).unwrap_or((item, None))
}

impl Entry {
    /// What would set another entry apart from this one.
    pub fn separator(&self, text: &str) -> &'static str {
        match (self.is_alone, self.is_spaced) {
            (true, _) => line_ending(text),
            (false, true) => " ",
            (false, false) => ", ",
        }
    }

    /// Takes the entry out, with its line if nothing else is on it, and else with one separator.
    pub fn removal(&self, text: &str) -> Edit {
        let line = line_around(text, self.item);
        let is_gap = |c: char| is_space(c) || separates_entries(c);
        let before = text[line.start()..self.item.start()].trim_end_matches(is_gap);
        let after = text[self.item.end()..line.end()].trim_start_matches(is_gap);
        let span = if before.is_empty() && after.is_empty() || self.clue.is_some() {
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
