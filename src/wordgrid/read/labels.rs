//! Lines that say something about a puzzle, and are neither rows nor words.

use super::raw_row::RawRow;
use crate::syntax::cells::is_separator;
use crate::syntax::{Source, Span};

/// These announce the list even without a colon.
const LIST_HEADINGS: [&str; 3] = ["word list", "word bank", "words to find"];
/// Longer text ahead of a colon is a sentence that happens to mention words.
const LONGEST_LABEL: usize = 60;
/// A size is one number or two. A line with more could be a row of digits.
const MAX_SIZE_NUMBERS: usize = 2;

/// Whether a label announces the list.
pub(super) fn names_list(label: &str) -> bool {
    if label.len() > LONGEST_LABEL {
        return false;
    }
    let label = label.to_lowercase();
    let is_about_words = |part: &str| part.starts_with("word") || part.ends_with("words");
    label.split(|c: char| !c.is_alphabetic()).any(is_about_words) && !label.contains("search")
}

/// Whether the whole line announces the list.
pub(super) fn is_list_heading(line: &str) -> bool {
    let is_label = line.strip_suffix(':').is_some_and(names_list);
    is_label || LIST_HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(line))
}

/// Whether a line names the puzzle, as `Grid 01` and `My word search` do.
pub(super) fn is_label(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_numbered = line.ends_with(|c: char| c.is_ascii_digit()) && !line.contains([',', ';']);
    let names_puzzle = ["search", "puzzle", "grid"].iter().any(|word| line.contains(word));
    is_numbered || names_puzzle && line.contains(' ')
}

pub(super) fn has_digit(text: &str, span: Span) -> bool {
    span.of(text).contains(|c: char| c.is_ascii_digit())
}

/// A first line such as `15` or `12 15`. Programs put a size there, or a number of
/// words, in no fixed order, so it is only a label.
pub(super) fn numeric_heading(source: &Source) -> Option<Span> {
    let text = source.text;
    let lines = source.items().filter_map(|item| Some(item.line()?.content));
    let mut lines = lines.filter(|content| !content.is_empty());
    let first = lines.next()?;
    let numbers = first
        .tokens(text, is_separator)
        .take(MAX_SIZE_NUMBERS + 1)
        .map(|it| it.of(text).parse::<u16>());
    let is_heading = numbers
        .collect::<Result<Vec<_>, _>>()
        .is_ok_and(|numbers| numbers.len() <= MAX_SIZE_NUMBERS);
    let next = lines.next().filter(|_| is_heading)?;
    let width = |line| RawRow::of(text, line).map(|row| row.cells.len());
    (!has_digit(text, next) && width(first) != width(next)).then_some(first)
}
