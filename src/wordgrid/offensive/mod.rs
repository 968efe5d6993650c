//! Words that a puzzle should not spell by chance.

mod lists;

use std::cell::LazyCell;

use base::Budget;
use rustc_hash::{FxHashMap, FxHashSet};

use self::lists::List;
use super::alphabet::{Alphabet, Language};
use super::enclosing::EnclosingWords;
use super::letters::Accents;
use super::search::{Occurrences, Searcher, Trie, Visitor};
use super::{Grid, Movement, Path, Puzzle, Rule, holders};

/// This many places of one word get a warning.
const MAX_PLACES: usize = 20;
/// The steps for finding a listed word around those places. Without one, the warning stands.
const STEPS_TO_EXCUSE: u64 = 50_000_000;

/// Where new letters must spell no offensive word. Each scope includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    /// Any such word, in a straight line.
    Lines,
    /// A strong one along a path that the rule allows. Some lists make that impossible.
    LinesAndPaths,
    /// Those of every other language in a straight line, since the puzzle's may be a wrong guess.
    EveryLanguage,
}

impl Scope {
    /// The most that new letters are kept from spelling, where there is room for it.
    pub(super) fn widest(alphabet: &Alphabet) -> Scope {
        if alphabet.is_english { Scope::LinesAndPaths } else { Scope::EveryLanguage }
    }
}

/// Whether the word is unfit to be offered to an author.
pub fn is_rude(word: &str, language: Option<&Language>) -> bool {
    List::of(language).rude().contains(&Accents::COUNT.fold_entry(word))
}

/// Says that the puzzle's language has no list, if it has letters and that is so.
pub fn missing_list(puzzle: &Puzzle) -> Option<String> {
    let grid = &puzzle.grid;
    let mut letters = grid.cells().flat_map(|cell| grid.letters(cell));
    let is_missing =
        !puzzle.language.is_some_and(List::exists_for) && letters.any(|it| it.is_alphabetic());
    let name = puzzle.language.map_or("this language", |it| it.name);
    is_missing.then(|| format!("no list of offensive words for {name}"))
}

/// The eye follows all eight directions, whichever the rule allows.
fn walk_lines(trie: &Trie, grid: &Grid, wraps: bool, visit: &mut Visitor) {
    let rule = Rule { wraps, ..Rule::new(Movement::Straight) };
    // This takes a few steps a cell, and no grid may pass because it was cut short.
    let outcome = trie.walk(grid, rule, &Budget::unlimited(), visit);
    debug_assert!(outcome.is_ok());
}

/// The straight places of strong words that lie within no listed word, in reading order.
pub(super) fn strong_places(puzzle: &Puzzle, listed: &[Occurrences]) -> Vec<Path> {
    // Most grids have no such word.
    let enclosing = LazyCell::new(|| EnclosingWords::new(listed, puzzle.grid.cells().len()));
    let mut by_word: FxHashMap<usize, Occurrences> = FxHashMap::default();
    let strong = List::of(puzzle.language).strong();
    walk_lines(strong, &puzzle.grid, puzzle.rule.wraps, &mut |word, path| {
        let places = by_word.entry(word).or_default();
        if places.paths.len() < MAX_PLACES {
            let path = path();
            if enclosing.around(&path).next().is_none() {
                places.add(&path);
            }
        }
    });
    let places = Vec::from_iter(by_word.into_values().flat_map(|places| places.paths));
    if places.is_empty() {
        return places;
    }
    let all = Budget::unlimited().within(STEPS_TO_EXCUSE, |it| outside_words(puzzle, places, it));
    // One warning does for a word and its longer forms, since mending the shortest mends them all.
    let holds_another = |path: &Path| {
        (1..path.len()).flat_map(|length| path.windows(length)).any(|part| all.contains(part))
    };
    let mut paths: Vec<Path> = all.iter().filter(|path| !holds_another(path)).cloned().collect();
    paths.sort_unstable();
    paths
}

/// A listed word may be there although the search has not kept its place, or the rule forbids it.
fn outside_words(puzzle: &Puzzle, places: Vec<Path>, budget: &Budget) -> FxHashSet<Path> {
    let grid = &puzzle.grid;
    let spellings = Vec::from_iter(places.iter().map(|path| grid.spelling(path)));
    let parts = spellings.iter().map(Vec::as_slice);
    let holders =
        holders::by_part(puzzle, 0..puzzle.words.len(), parts, budget).unwrap_or_default();
    let lines = Rule { wraps: puzzle.rule.wraps, ..Rule::new(Movement::Straight) };
    let searchers = [lines, puzzle.rule].map(|rule| Searcher::new(grid, rule));
    let is_held = |path: &Path| {
        holders.get(grid.spelling(path).as_slice()).into_iter().flatten().any(|holder| {
            searchers.iter().any(|it| holder.runs_through(path, it, budget) == Ok(true))
        })
    };
    places.into_iter().filter(|path| !is_held(path)).collect()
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
    let own = List::of(puzzle.language);
    let in_lines = if scope == Scope::EveryLanguage { List::of_every_language() } else { own };
    walk_lines(in_lines.all(), grid, rule.wraps, &mut keep);
    if scope >= Scope::LinesAndPaths && !rule.is_straight() {
        // A search that is cut short has still found places to mend.
        let _ = own.strong().walk(grid, *rule, budget, &mut keep);
    }
    paths
}
