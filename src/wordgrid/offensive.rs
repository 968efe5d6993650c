//! Words that a puzzle should not spell by chance. `build.rs` lists them.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::enclosing::EnclosingWords;
use super::search::{Occurrences, Trie, Visitor};
use super::{Grid, Letters, Movement, Path, Puzzle, Rule};
use crate::base::Budget;

/// This many places of one word get a warning.
const MAX_PLACES: usize = 20;

/// Every edit searches for these, so they have a small trie of their own.
static STRONG: LazyLock<Trie> =
    LazyLock::new(|| trie(include_str!(concat!(env!("OUT_DIR"), "/offensive-strong.txt"))));
static ALL: LazyLock<Trie> =
    LazyLock::new(|| trie(include_str!(concat!(env!("OUT_DIR"), "/offensive-all.txt"))));

fn trie(list: &str) -> Trie {
    let words: Vec<Letters> = list.lines().map(|word| word.chars().collect()).collect();
    Trie::new(words.iter().map(Vec::as_slice))
}

/// Where new letters must spell no offensive word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// Any such word, in a straight line.
    Lines,
    /// Also a strong one along a path that the rule allows. Some lists make that impossible.
    LinesAndPaths,
}

/// The eye follows all eight directions, whichever the rule allows.
fn walk_lines(trie: &Trie, grid: &Grid, wraps: bool, visit: &mut Visitor) {
    let rule = Rule { wraps, ..Rule::new(Movement::Straight) };
    // This takes a few steps a cell, and no grid may pass because it was cut short.
    let outcome = trie.walk(grid, rule, &Budget::unlimited(), visit);
    debug_assert!(outcome.is_ok());
}

/// The straight places of strong words that lie within no listed word, in reading order.
pub(super) fn strong_places(puzzle: &Puzzle, enclosing: &EnclosingWords) -> Vec<Path> {
    let mut by_word: FxHashMap<usize, Occurrences> = FxHashMap::default();
    walk_lines(&STRONG, &puzzle.grid, puzzle.rule.wraps, &mut |word, path| {
        let places = by_word.entry(word).or_default();
        if places.paths.len() < MAX_PLACES {
            let path = path();
            if enclosing.around(&path).next().is_none() {
                places.add(&path);
            }
        }
    });
    let all: FxHashSet<Path> = by_word.into_values().flat_map(|places| places.paths).collect();
    // One warning does for a word and its longer forms, since mending the shortest mends them all.
    let holds_another = |path: &Path| {
        (1..path.len()).flat_map(|length| path.windows(length)).any(|part| all.contains(part))
    };
    let mut paths: Vec<Path> = all.iter().filter(|path| !holds_another(path)).cloned().collect();
    paths.sort_unstable();
    paths
}

/// The places of offensive words that pass a new cell and lie within none of the `listed` places.
pub(super) fn new_places(
    puzzle: &Puzzle,
    listed: &[Occurrences],
    is_new: impl Fn(usize) -> bool,
    scope: Scope,
    budget: &Budget,
) -> Vec<Path> {
    let Puzzle { grid, rule, .. } = puzzle;
    let enclosing = EnclosingWords::new(listed, grid.cells().len());
    let mut paths = Vec::new();
    let mut keep = |_, path: &dyn Fn() -> Path| {
        let path = path();
        if path.iter().any(|&cell| is_new(cell)) && enclosing.around(&path).next().is_none() {
            paths.push(path);
        }
    };
    walk_lines(&ALL, grid, rule.wraps, &mut keep);
    if scope == Scope::LinesAndPaths && !rule.is_straight() {
        // A search that is cut short has still found places to mend.
        let _ = STRONG.walk(grid, *rule, budget, &mut keep);
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_in(trie: &Trie, word: &str) -> bool {
        let mut is_found = false;
        walk_lines(trie, &Grid::parse(word), false, &mut |_, path| {
            is_found |= path().into_iter().eq(0..word.len());
        });
        is_found
    }

    #[test]
    fn slurs_and_obscenities_are_strong() {
        for word in ["gook", "spic", "wetback", "kike", "paki", "fuck", "cunt", "piss", "penis"] {
            assert!(is_in(&STRONG, word) && is_in(&ALL, word), "{word}");
        }
    }

    #[test]
    fn short_words_evasions_and_innocent_words_are_only_avoided() {
        for word in ["ass", "wop", "bobs", "secs", "flange", "cracker", "tidies", "nood", "niger"] {
            assert!(!is_in(&STRONG, word) && is_in(&ALL, word), "{word}");
        }
        assert!(!is_in(&ALL, "hello") && !is_in(&ALL, "assassin"));
    }
}
