//! Places for the words that the grid lacks.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::unwanted_paths;
use crate::base::Budget;
use crate::wordgrid::missing::Placement;
use crate::wordgrid::offensive::{self, Scope};
use crate::wordgrid::search::{Query, Searcher};
use crate::wordgrid::{Direction, Grid, Path, Puzzle, SearchResults, letters};

/// A list that fails this many fresh starts needs a larger grid, not more luck.
const MAX_ATTEMPTS: usize = 30;
/// After this many attempts, words may spell an offensive word along a path that bends.
const ATTEMPTS_FOR_PATHS: usize = 15;
/// For this many rounds of an attempt, a word that was taken back is placed again.
const PLACING_ROUNDS: usize = 8;
/// This many random places are compared for each word. Leaving few cells takes more care.
const PLACES_COMPARED: usize = 12;
const PLACES_COMPARED_FOR_MESSAGE: usize = 100;

/// Writes the missing words into empty cells, crossing letters that are there, and tries to leave
/// just enough cells for the message. Gives the grid, and the words that did not fit.
pub(crate) fn place(
    puzzle: &Puzzle,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> (Grid, Vec<usize>) {
    let queries: Vec<_> = puzzle.words.iter().map(|word| Query::first(&word.letters)).collect();
    let places = Searcher::new(&puzzle.grid, puzzle.rule).locate(&queries, budget);
    let mut missing: Vec<usize> =
        (0..places.len()).filter(|&word| places[word].first().is_none()).collect();
    missing.sort_by_key(|&word| Reverse(puzzle.words[word].letters.len()));
    let crossings = crossings_for_message(puzzle, &missing, budget);

    let mut best = Attempt::new(puzzle, &missing, crossings);
    for number in 0..MAX_ATTEMPTS {
        if best.shortfall() == (0, 0) || budget.poll().is_err() {
            break;
        }
        let mut attempt = Attempt::new(puzzle, &missing, crossings);
        let scope = if number < ATTEMPTS_FOR_PATHS { Scope::LinesAndPaths } else { Scope::Lines };
        attempt.complete(scope, rng, budget);
        best = std::cmp::min_by_key(best, attempt, Attempt::shortfall);
    }
    let mut left_out = best.absent();
    left_out.sort_unstable();
    (best.grid, left_out)
}

/// How many letters of the `missing` words must fall on a letter, to leave a cell for each
/// letter of the message. None if there is no message, or if more cells are left in any case.
fn crossings_for_message(puzzle: &Puzzle, missing: &[usize], budget: &Budget) -> Option<usize> {
    let message = letters::clusters(puzzle.message.as_ref()?).len();
    let words = missing.iter().map(|&word| &puzzle.words[word]);
    let needed: usize = words.map(|word| word.cells() * word.times()).sum();
    (needed + message).checked_sub(SearchResults::new(puzzle, budget).unused_cells(puzzle).len())
}

/// One attempt to place some words.
struct Attempt<'a> {
    puzzle: &'a Puzzle,
    words: &'a [usize],
    /// The number of crossings to aim for. Without one, the more the better.
    crossings: Option<usize>,
    placed: Vec<(usize, Placement<'a>)>,
    /// The puzzle's grid with what is `placed`.
    grid: Grid,
}

impl<'a> Attempt<'a> {
    fn new(puzzle: &'a Puzzle, words: &'a [usize], crossings: Option<usize>) -> Attempt<'a> {
        Attempt { puzzle, words, crossings, placed: Vec::new(), grid: puzzle.grid.clone() }
    }

    fn absent(&self) -> Vec<usize> {
        let placed: FxHashSet<usize> = self.placed.iter().map(|&(word, _)| word).collect();
        self.words.iter().copied().filter(|word| !placed.contains(word)).collect()
    }

    fn crossings_left(&self) -> Option<usize> {
        let wanted = self.crossings?;
        let written: usize = self.placed.iter().map(|(_, placement)| placement.len()).sum();
        let filled = self.puzzle.grid.empty_cells().count() - self.grid.empty_cells().count();
        Some(wanted.saturating_sub(written - filled))
    }

    /// The words and the crossings that it still lacks.
    fn shortfall(&self) -> (usize, usize) {
        (self.absent().len(), self.crossings_left().unwrap_or(0))
    }

    /// Places words and takes back those that cause a fault, for some rounds; then only takes back.
    fn complete(&mut self, scope: Scope, rng: &mut fastrand::Rng, budget: &Budget) {
        for round in 0.. {
            if round < PLACING_ROUNDS {
                for word in self.absent() {
                    self.add(word, rng, budget);
                }
            }
            let culprits = self.culprits(scope, budget);
            if culprits.is_empty() {
                break;
            }
            self.take_back(&culprits);
        }
    }

    /// Writes the word as often as it is meant to be there, or not at all.
    fn add(&mut self, word: usize, rng: &mut fastrand::Rng, budget: &Budget) {
        if self.puzzle.words[word].unwritable().is_some() {
            return;
        }
        if let Some(placement) = self.as_reverse(word) {
            return self.placed.push((word, placement));
        }
        for copy in 0..self.puzzle.words[word].times() {
            let Some(placement) = self.best_place(word, rng, budget) else {
                if copy > 0 {
                    self.take_back(&[word]);
                }
                return;
            };
            write(&mut self.grid, &placement);
            self.placed.push((word, placement));
        }
    }

    /// The place of a word that is this one backwards. A place of its own would repeat both.
    fn as_reverse(&self, word: usize) -> Option<Placement<'a>> {
        let (rule, words) = (self.puzzle.rule, &self.puzzle.words);
        let is_reverse = |other: usize| words[other].letters.iter().rev().eq(&words[word].letters);
        let (_, placement) = self.placed.iter().find(|&&(other, _)| is_reverse(other))?;
        let reversed: Placement = placement.iter().rev().copied().collect();
        let path: Path = reversed.iter().map(|&(cell, _)| cell).collect();
        let direction = self.grid.direction_of(&path, rule.wraps)?;
        let is_found = rule.is_straight()
            && rule.directions.iter().any(|allowed| allowed == direction)
            && self.grid.spelling(&path) == words[word].letters;
        is_found.then_some(reversed)
    }

    fn take_back(&mut self, words: &[usize]) {
        self.placed.retain(|(word, _)| !words.contains(word));
        self.grid.clone_from(&self.puzzle.grid);
        for (_, placement) in &self.placed {
            write(&mut self.grid, placement);
        }
    }

    fn best_place(
        &self,
        word: usize,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Placement<'a>> {
        let (grid, letters) = (&self.grid, self.puzzle.words[word].letters.as_slice());
        let searcher = Searcher::new(grid, self.puzzle.rule);
        let steps = 20_000 + 20 * grid.cells().len() as u64;
        let most_crossings = self.crossings_left().unwrap_or(usize::MAX);
        let crossings = |placement: &Placement| {
            placement.iter().filter(|&&(cell, _)| !grid.is_empty(cell)).count()
        };
        let is_fit = |placement: &Placement| {
            crossings(placement) < placement.len() && crossings(placement) <= most_crossings
        };
        let random_place = || {
            let seed = Some(rng.u64(..));
            let is_free = |cell| grid.is_empty(cell);
            budget.within(steps, |it| searcher.room_for(letters, is_free, seed, it, is_fit)).ok()?
        };
        let places = std::iter::from_fn(random_place);
        if self.crossings.is_none() {
            return places.take(PLACES_COMPARED).max_by_key(crossings);
        }
        // A word that lies snugly leaves the empty cells together, where others can use them.
        let sides = Direction::ALL.len();
        let snugness =
            |placement: &Placement| crossings(placement) * sides + contacts(grid, placement);
        places.take(PLACES_COMPARED_FOR_MESSAGE).max_by_key(snugness)
    }

    /// For each fault, the last placed word that has a part in it.
    fn culprits(&self, scope: Scope, budget: &Budget) -> Vec<usize> {
        let trial = self.puzzle.with_grid(self.grid.clone());
        let search_results = SearchResults::new(&trial, budget);
        let mut faults =
            unwanted_paths(&search_results, |word, _| !search_results.is_miscounted(&trial, word));
        let nested =
            (0..trial.words.len()).filter(|&word| search_results.nested_in(word).is_some());
        faults.extend(nested.filter_map(|word| search_results.answer(word)));
        let is_new = |cell| self.puzzle.grid.is_empty(cell);
        faults.retain(|path| path.iter().copied().any(is_new));
        let offensive =
            offensive::new_places(&trial, &search_results.places, is_new, scope, budget);
        faults.extend(&offensive);

        let last_word_in = |path: &Path| {
            let meets =
                |placement: &Placement| placement.iter().any(|(cell, _)| path.contains(cell));
            self.placed.iter().rfind(|(_, placement)| meets(placement)).map(|&(word, _)| word)
        };
        faults.into_iter().filter_map(last_word_in).collect()
    }
}

fn write(grid: &mut Grid, placement: &Placement) {
    for &(cell, letters) in placement {
        grid.set(cell, letters);
    }
}

/// How often a cell of `placement` has a letter, a hole or the edge beside it.
fn contacts(grid: &Grid, placement: &Placement) -> usize {
    let beside = |cell| Direction::ALL.map(|direction| grid.step(grid.pos(cell), direction, false));
    let neighbours = placement.iter().flat_map(|&(cell, _)| beside(cell));
    neighbours.filter(|pos| pos.is_none_or(|pos| !grid.is_empty(pos.index(grid.columns)))).count()
}

/// Gives one word a place of its own among free cells, where it brings no new fault.
pub(crate) fn place_one(
    puzzle: &Puzzle,
    search_results: &SearchResults,
    word: usize,
    is_free: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Option<Grid> {
    if puzzle.words[word].unwritable().is_some() {
        return None;
    }
    let mut trial = puzzle.clone();
    let is_harmless = |placement: &Placement| {
        trial.grid.clone_from(&puzzle.grid);
        write(&mut trial.grid, placement);
        brings_no_fault(puzzle, search_results, &trial, word, budget)
    };
    let searcher = Searcher::new(&puzzle.grid, puzzle.rule);
    searcher.room_for(&puzzle.words[word].letters, is_free, None, budget, is_harmless).ok()??;
    Some(trial.grid)
}

/// Whether `changed` gives the word a place of its own, has no more strays than `puzzle` has, and
/// spells no new offensive word.
pub(crate) fn brings_no_fault(
    puzzle: &Puzzle,
    search_results: &SearchResults,
    changed: &Puzzle,
    word: usize,
    budget: &Budget,
) -> bool {
    // A word with a stated count is miscounted until its last copy is placed.
    let is_counted = puzzle.words[word].count.is_some();
    let faults = |puzzle: &Puzzle, search_results: &SearchResults| {
        unwanted_paths(search_results, |it, _| {
            it == word && is_counted || !search_results.is_miscounted(puzzle, it)
        })
        .len()
    };
    let after = SearchResults::new(changed, budget);
    let is_new = |cell| changed.grid.letters(cell) != puzzle.grid.letters(cell);
    budget.spend(changed.grid.cells().len() as u64).is_ok()
        && after.own_places(word).next().is_some()
        && faults(changed, &after) <= faults(puzzle, search_results)
        && offensive::new_places(changed, &after.places, is_new, Scope::LinesAndPaths, budget)
            .is_empty()
}
