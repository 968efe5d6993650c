//! Whether the spaces on a line of the list separate words, or belong to a phrase.

use syntax::cells::is_quote;
use syntax::{Span, is_space};

use super::entries::{self, MAX_ENTRIES, Numbers, separates_entries};
use super::list::ListReader;
use super::parts::ListLine;
use super::raw_row::is_plain_word;

/// Two words on their own are more likely a phrase, such as ICE CREAM, than a whole list.
const MIN_WORDS: usize = 3;
/// Few phrases are this long, so lines that all are can be split without asking the grid.
const MIN_WORDS_A_LINE: usize = 4;
/// One wide gap can be a slip of the thumb.
const MIN_WIDE_GAPS: usize = 2;
/// Phrases are full of these, and lists hardly ever have them.
const LINKING_WORDS: [&str; 8] = ["a", "an", "and", "in", "of", "on", "the", "to"];

/// A line that could be a phrase or several words.
struct Candidate {
    index: usize,
    pieces: Vec<Span>,
}

/// Gives each word a line of its own, where a list is set in columns or separated by spaces.
pub(super) fn split(reader: &ListReader, list: &mut Vec<ListLine>, is_marked: bool) {
    let text = reader.text;
    if list.iter().all(|line| is_plain_word(line.span.of(text))) {
        return;
    }
    let in_columns = candidates(reader, list, columns);
    let gaps: usize = in_columns.iter().map(|it| it.pieces.len() - 1).sum();
    if gaps >= MIN_WIDE_GAPS || are_mostly_in_grid(reader, &in_columns) {
        return replace(list, in_columns);
    }
    let spaced = candidates(reader, list, words);
    let count: usize = spaced.iter().map(|it| it.pieces.len()).sum();
    if count < MIN_WORDS || spaced.len() * 2 < list.len() {
        return;
    }
    let looks_like_list = !is_marked
        && spaced.len() + 1 >= list.len()
        && spaced[..spaced.len() - 1].iter().all(|it| it.pieces.len() >= MIN_WORDS_A_LINE)
        && (list.len() == 1 || spaced[0].pieces.len() >= MIN_WORDS_A_LINE)
        && !spaced.iter().flat_map(|it| &it.pieces).any(|it| is_linking_word(it.of(text)));
    if looks_like_list || are_mostly_in_grid(reader, &spaced) {
        replace(list, spaced);
    }
}

fn are_mostly_in_grid(reader: &ListReader, lines: &[Candidate]) -> bool {
    reader.are_mostly_in_grid(lines.iter().flat_map(|it| &it.pieces).copied())
}

/// The lines that `divide` finds several pieces in, and that the grid does not spell as a whole.
fn candidates(
    reader: &ListReader,
    list: &[ListLine],
    divide: fn(&str, Span) -> Vec<Span>,
) -> Vec<Candidate> {
    let text = reader.text;
    let (mut lines, mut wholes, mut count) = (Vec::new(), Vec::new(), 0);
    for (index, line) in list.iter().enumerate() {
        let typed = line.span.of(text);
        let is_settled = line.spaces_separate
            || !typed.contains(is_space)
            || typed.starts_with(|c| is_quote(c) || c == '[')
            || typed.contains(separates_entries);
        let pieces =
            if is_settled || count > MAX_ENTRIES { continue } else { divide(text, line.span) };
        if pieces.len() > 1 {
            count += pieces.len();
            wholes.push(line.span);
            lines.push(Candidate { index, pieces });
        }
    }
    let mut are_phrases = reader.are_phrases(&wholes).into_iter();
    lines.retain(|_| are_phrases.next() == Some(false));
    lines
}

/// The pieces with letters between gaps of two spaces or more.
fn columns(text: &str, line: Span) -> Vec<Span> {
    let words = Vec::from_iter(line.tokens(text, is_space).take(2 * MAX_ENTRIES));
    let are_close = |a: &Span, b: &Span| text[a.end()..b.start()].chars().count() == 1;
    let pieces = words.chunk_by(are_close).map(Span::across);
    pieces.filter(|piece| piece.of(text).contains(char::is_alphabetic)).collect()
}

/// The words between spaces. A line with one bullet is one entry, however many words it has.
fn words(text: &str, line: Span) -> Vec<Span> {
    let entries = entries::on_line(text, ListLine::spaced(line), Numbers::All);
    let (words, others): (Vec<Span>, Vec<Span>) =
        entries.iter().map(|it| it.item).partition(|it| it.of(text).contains(char::is_alphabetic));
    if others.len() == 1 { Vec::new() } else { words }
}

fn replace(list: &mut Vec<ListLine>, lines: Vec<Candidate>) {
    let mut lines = lines.into_iter().peekable();
    for (index, line) in std::mem::take(list).into_iter().enumerate() {
        match lines.next_if(|it| it.index == index) {
            Some(divided) => list.extend(divided.pieces.into_iter().map(ListLine::plain)),
            None => list.push(line),
        }
    }
}

pub(super) fn is_linking_word(word: &str) -> bool {
    LINKING_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word))
}
