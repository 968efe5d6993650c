//! A list that has no grid yet, although some of its lines could be rows.

use rustc_hash::FxHashSet;
use syntax::Span;
use syntax::cells::is_separator;

use super::block::{self, Block};
use super::labels::is_label;
use super::parts::Parts;
use super::raw_row::CellSeparation;

/// A typing mistake explains a letter or two that the grid lacks, but not this many.
const MIN_FOREIGN_LETTERS: usize = 3;
/// A heading is a few words long.
const MAX_HEADING_WORDS: usize = 6;
/// This many lines show how a list is written.
const SAMPLE_LINES: usize = 50;

/// Whether the lines that were taken for rows are words or a heading. That is only so where they
/// would fail as a grid, so a grid that happens to be made of words stays a grid.
pub(super) fn has_no_grid(text: &str, parts: &Parts) -> bool {
    let [first, others @ ..] = &parts.rows[..] else { return false };
    if parts.size.is_some() || parts.rows.iter().any(|it| it.separation != CellSeparation::Packed) {
        return false;
    }
    let rows = || parts.rows.iter().map(|row| row.span);
    let is_title = others.is_empty() && style(first.span.of(text)) == Style::Capitalised;
    let may_be_words = others.is_empty() || !parts.is_list_marked();
    if !(is_title || may_be_words && block::are_mostly_english(text, rows())) {
        return false;
    }
    let is_uneven = others.iter().any(|row| row.cells.len() != first.cells.len());
    if is_uneven && parts.list.iter().all(|line| line.span < first.span) {
        return true;
    }
    let letters = |span: Span| {
        span.of(text).chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase)
    };
    let held: FxHashSet<char> = rows().flat_map(letters).collect();
    let words = parts.list.iter().flat_map(|line| line.span.tokens(text, is_separator));
    let words: Vec<Span> = words.take(SAMPLE_LINES).collect();
    let foreign = |word: &Span| letters(*word).filter(|c| c.is_ascii() && !held.contains(c));
    let lacking = words.iter().filter(|word| foreign(word).next().is_some()).count();
    let is_lone_word = words.len() == 1 && parts.list[0].span > first.span;
    !is_lone_word
        && lacking * 2 > words.len()
        && FxHashSet::from_iter(words.iter().flat_map(foreign)).len() >= MIN_FOREIGN_LETTERS
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Lower,
    Capitalised,
    Upper,
}

fn style(line: &str) -> Style {
    match line.chars().find(|c| c.is_alphabetic()) {
        Some(first) if first.is_lowercase() => Style::Lower,
        _ if line.contains(char::is_lowercase) => Style::Capitalised,
        _ => Style::Upper,
    }
}

/// Whether the first line of an unmarked list is its heading: it names a puzzle, stands apart,
/// or is capitalised unlike all the words.
pub(super) fn has_heading(text: &str, blocks: &[Block]) -> bool {
    let mut lines = blocks.iter().flat_map(Block::contents).map(|line| line.of(text));
    let Some(first) = lines.next() else { return false };
    let rest: Vec<&str> = lines.take(SAMPLE_LINES).collect();
    let has_words = rest.iter().flat_map(|it| it.split(is_separator)).nth(1).is_some();
    let is_short = first.split_whitespace().nth(MAX_HEADING_WORDS).is_none();
    let is_list = first.contains([',', ';', '\t']);
    if !has_words || !is_short || is_list || !first.starts_with(char::is_alphabetic) {
        return false;
    }
    let stands_apart = match blocks {
        [own, next, ..] if own.lines.len() == 1 && !next.may_continue => {
            next.lines.len() > 1 || rest[0].contains([',', ';'])
        }
        _ => false,
    };
    let names_puzzle =
        is_label(first) && first.contains(' ') && !rest.iter().any(|it| is_label(it));
    let differs = style(first) != Style::Lower && rest.iter().all(|it| style(it) != style(first));
    stands_apart || names_puzzle || differs
}
