//! Changes to a word puzzle, as edits together with the puzzle that they should give.

use std::hash::Hash;

use base::fingerprint;
use syntax::{Change, Edit, Intent, Source, Span};
use wordgrid::read::{Entry, ParsedPuzzle};
use wordgrid::{Grid, Rule};

use crate::analysis::Meaning;

pub(super) fn meaning(text: &str, parsed: &ParsedPuzzle) -> Meaning {
    let fingerprint = identity(&parsed.puzzle.grid, parsed.puzzle.rule, entries(text, parsed));
    Meaning { fingerprint, is_sound: parsed.is_sound() }
}

fn entries<'a>(text: &'a str, parsed: &'a ParsedPuzzle) -> impl Iterator<Item = &'a str> {
    parsed.entries.iter().map(|(entry, _)| entry.span.of(text))
}

fn identity<'a>(grid: &Grid, rule: Rule, entries: impl Iterator<Item = &'a str>) -> u128 {
    fingerprint(|hasher| {
        (grid, rule).hash(hasher);
        entries.for_each(|entry| entry.hash(hasher));
    })
}

fn replace(text: &str, parsed: &ParsedPuzzle, edits: Vec<Edit>, new: u128) -> Change {
    Change::new(edits, Intent::Replace { old: meaning(text, parsed).fingerprint, new })
}

/// Writes other letters into the cells of the grid.
pub(super) fn set_letters(text: &str, parsed: &ParsedPuzzle, grid: &Grid) -> Change {
    new_grid(text, parsed, grid, parsed.edits(grid))
}

/// Edits that give the puzzle this grid, and leave its list alone.
pub(super) fn new_grid(text: &str, parsed: &ParsedPuzzle, grid: &Grid, edits: Vec<Edit>) -> Change {
    replace(text, parsed, edits, identity(grid, parsed.puzzle.rule, entries(text, parsed)))
}

/// Edits that give the puzzle this grid and rule, and make these parts of the text its list.
pub(super) fn new_puzzle(
    text: &str,
    parsed: &ParsedPuzzle,
    (grid, rule): (&Grid, Rule),
    entries: &[Span],
    edits: Vec<Edit>,
) -> Change {
    replace(text, parsed, edits, identity(grid, rule, entries.iter().map(|it| it.of(text))))
}

/// An edit that puts any number of words in the place of one entry.
pub(super) fn replace_entry(
    source: &Source,
    parsed: &ParsedPuzzle,
    old: &Entry,
    words: &[&str],
    edit: Edit,
) -> Change {
    // A default list belongs to many puzzles, and they all change with it.
    if !source.span.contains(old.span) {
        return vec![edit].into();
    }
    let text = source.text;
    let entries = parsed.entries.iter().flat_map(|(entry, _)| {
        if entry.span == old.span { words.to_vec() } else { vec![entry.span.of(text)] }
    });
    replace(text, parsed, vec![edit], identity(&parsed.puzzle.grid, parsed.puzzle.rule, entries))
}
