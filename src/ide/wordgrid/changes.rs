//! Changes to a word puzzle, as edits together with the puzzle that they should give.

use std::hash::Hash;

use crate::base::fingerprint;
use crate::ide::read_back::Meaning;
use crate::syntax::{Change, Edit, Intent, Source};
use crate::wordgrid::Grid;
use crate::wordgrid::read::{Entry, Written};

pub(super) fn meaning(text: &str, written: &Written) -> Meaning {
    let fingerprint = identity(written, &written.puzzle.grid, entries(text, written));
    Meaning { fingerprint, is_sound: written.is_sound() }
}

fn entries<'a>(text: &'a str, written: &'a Written) -> impl Iterator<Item = &'a str> {
    written.entries.iter().map(|(entry, _)| entry.span.of(text))
}

fn identity<'a>(written: &Written, grid: &Grid, entries: impl Iterator<Item = &'a str>) -> u128 {
    fingerprint(|hasher| {
        (grid, written.puzzle.rule).hash(hasher);
        entries.for_each(|entry| entry.hash(hasher));
    })
}

fn replace(text: &str, written: &Written, edits: Vec<Edit>, new: u128) -> Change {
    Change { edits, intent: Intent::Replace { old: meaning(text, written).fingerprint, new } }
}

/// Writes other letters into the cells of the grid.
pub(super) fn set_letters(text: &str, written: &Written, grid: &Grid) -> Change {
    new_grid(text, written, grid, written.edits(grid))
}

/// Edits that give the puzzle this grid, and leave its list alone.
pub(super) fn new_grid(text: &str, written: &Written, grid: &Grid, edits: Vec<Edit>) -> Change {
    replace(text, written, edits, identity(written, grid, entries(text, written)))
}

/// An edit that puts any number of words in the place of one entry.
pub(super) fn replace_entry(
    source: &Source,
    written: &Written,
    old: &Entry,
    words: &[&str],
    edit: Edit,
) -> Change {
    // A default list belongs to many puzzles, and they all change with it.
    if !source.span.contains(old.span) {
        return vec![edit].into();
    }
    let text = source.text;
    let entries = written.entries.iter().flat_map(|(entry, _)| {
        if entry.span == old.span { words.to_vec() } else { vec![entry.span.of(text)] }
    });
    replace(text, written, vec![edit], identity(written, &written.puzzle.grid, entries))
}
