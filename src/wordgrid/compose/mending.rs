//! Small changes to a grid for the sake of one word, which fixes offer, and what they must respect.

use base::Budget;

use super::faults::unwanted_paths;
use super::filler::write_message;
use super::rework::only;
use crate::message::{self, MessageVerdict};
use crate::missing::Placement;
use crate::offensive::{self, Scope};
use crate::search::Searcher;
use crate::{Grid, Puzzle, SearchResults};

/// Gives one word a place of its own among free cells, where it brings no new fault.
pub fn place_one(
    puzzle: &Puzzle,
    search_results: &SearchResults,
    word: usize,
    is_free: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Option<Grid> {
    if puzzle.words[word].unwritable().is_some() {
        return None;
    }
    let (spare, is_used) =
        (spare_cells(puzzle, search_results)?, search_results.used_cells(puzzle));
    let mut trial = puzzle.clone();
    let is_harmless = |placement: &Placement| {
        if placement.iter().filter(|&&(cell, _)| !is_used[cell]).count() > spare {
            return false;
        }
        trial.grid.clone_from(&puzzle.grid);
        placement.iter().for_each(|&(cell, letters)| trial.grid.set(cell, letters));
        let Some(grid) = with_message_right(&trial, budget) else { return false };
        trial.grid = grid;
        harmless(puzzle, search_results, &trial, |it| it == word, budget).is_some_and(|after| {
            after.own_places(word).next().is_some() && !is_rude(puzzle, &trial, &after, budget)
        })
    };
    let searcher = Searcher::new(&puzzle.grid, puzzle.rule);
    searcher.room_for(&puzzle.words[word].letters, is_free, None, budget, is_harmless).ok()??;
    Some(trial.grid)
}

/// What `changed` holds, unless it has lost a word or has more strays than `puzzle` has.
pub(super) fn harmless(
    puzzle: &Puzzle,
    before: &SearchResults,
    changed: &Puzzle,
    is_sought: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Option<SearchResults> {
    // The searches below do not count their passes over the whole grid.
    budget.spend(2000 + 40 * (changed.grid.cells().len() + changed.words.len()) as u64).ok()?;
    // A word with a stated count is miscounted until its last copy is placed.
    let is_excused = |word: usize| is_sought(word) && puzzle.words[word].count.is_some();
    let faults = |puzzle: &Puzzle, results: &SearchResults| {
        unwanted_paths(results, |it, _| is_excused(it) || !results.is_miscounted(puzzle, it)).len()
    };
    let after = SearchResults::new(changed, budget);
    let mut pairs = before.places.iter().zip(&after.places);
    let is_harmless = pairs.all(|(before, after)| after.is_found() || !before.is_found())
        && faults(changed, &after) <= faults(puzzle, before)
        // A search that was cut short may have missed a fault.
        && budget.poll().is_ok();
    is_harmless.then_some(after)
}

/// Whether the new letters may spell an offensive word, even one that is not reported.
pub(super) fn is_rude(
    puzzle: &Puzzle,
    changed: &Puzzle,
    after: &SearchResults,
    budget: &Budget,
) -> bool {
    let is_new = |cell| changed.grid.letters(cell) != puzzle.grid.letters(cell);
    !offensive::new_places(changed, &after.places, is_new, Scope::LinesAndPaths, budget).is_empty()
        || budget.poll().is_err()
}

/// How many more cells the words could take. None if they leave too few for the message already.
pub(super) fn spare_cells(puzzle: &Puzzle, results: &SearchResults) -> Option<usize> {
    results.unused_cells(puzzle).len().checked_sub(puzzle.message_length().unwrap_or(0))
}

/// The grid with its message written around the words as they now lie, if the cells suit that.
/// While words are missing, it is enough that they have left room for it.
pub(super) fn with_message_right(puzzle: &Puzzle, budget: &Budget) -> Option<Grid> {
    let Some(text) = &puzzle.message else { return Some(puzzle.grid.clone()) };
    let results = SearchResults::new(puzzle, budget);
    spare_cells(puzzle, &results)?;
    let is_early = !results.places.iter().all(|places| places.is_found());
    if is_early || message::judge(puzzle, &results, text, budget) == MessageVerdict::Right {
        return Some(puzzle.grid.clone());
    }
    write_message(&only(puzzle, &results.used_cells(puzzle)), text, budget).ok()
}
