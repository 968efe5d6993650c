//! Places for the words that the grid lacks.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::strays;
use crate::base::Budget;
use crate::wordgrid::missing::Writing;
use crate::wordgrid::offensive::{self, Scope};
use crate::wordgrid::search::{Query, Searcher};
use crate::wordgrid::{Direction, Grid, Path, Puzzle, Survey, letters};

const MAX_ATTEMPTS: usize = 30;
/// After so many attempts, words may spell an offensive word along a path that bends.
const ATTEMPTS_FOR_PATHS: usize = 15;
/// For so many rounds of an attempt, a word that was taken back is placed again.
const PLACING_ROUNDS: usize = 8;
/// So many random places are compared for each word. Leaving few cells takes more care.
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

    let mut best = Draft::new(puzzle, &missing, crossings);
    for number in 0..MAX_ATTEMPTS {
        if best.shortfall() == (0, 0) || budget.poll().is_err() {
            break;
        }
        let mut attempt = Draft::new(puzzle, &missing, crossings);
        let scope = if number < ATTEMPTS_FOR_PATHS { Scope::LinesAndPaths } else { Scope::Lines };
        attempt.complete(scope, rng, budget);
        best = std::cmp::min_by_key(best, attempt, Draft::shortfall);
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
    (needed + message).checked_sub(Survey::new(puzzle, budget).unused_cells(puzzle).len())
}

/// One attempt to place some words.
struct Draft<'a> {
    puzzle: &'a Puzzle,
    words: &'a [usize],
    /// The number of crossings to aim for. Without one, the more the better.
    crossings: Option<usize>,
    placed: Vec<(usize, Writing<'a>)>,
    /// The puzzle's grid with what is `placed`.
    grid: Grid,
}

impl<'a> Draft<'a> {
    fn new(puzzle: &'a Puzzle, words: &'a [usize], crossings: Option<usize>) -> Draft<'a> {
        Draft { puzzle, words, crossings, placed: Vec::new(), grid: puzzle.grid.clone() }
    }

    fn absent(&self) -> Vec<usize> {
        let placed: FxHashSet<usize> = self.placed.iter().map(|&(word, _)| word).collect();
        self.words.iter().copied().filter(|word| !placed.contains(word)).collect()
    }

    fn crossings_left(&self) -> Option<usize> {
        let wanted = self.crossings?;
        let written: usize = self.placed.iter().map(|(_, writing)| writing.len()).sum();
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
        if let Some(writing) = self.as_reverse(word) {
            return self.placed.push((word, writing));
        }
        for copy in 0..self.puzzle.words[word].times() {
            let Some(writing) = self.best_place(word, rng, budget) else {
                if copy > 0 {
                    self.take_back(&[word]);
                }
                return;
            };
            write(&mut self.grid, &writing);
            self.placed.push((word, writing));
        }
    }

    /// The place of a word that is this one backwards. A place of its own would repeat both.
    fn as_reverse(&self, word: usize) -> Option<Writing<'a>> {
        let (rule, words) = (self.puzzle.rule, &self.puzzle.words);
        let is_reverse = |other: usize| words[other].letters.iter().rev().eq(&words[word].letters);
        let (_, writing) = self.placed.iter().find(|&&(other, _)| is_reverse(other))?;
        let reversed: Writing = writing.iter().rev().copied().collect();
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
        for (_, writing) in &self.placed {
            write(&mut self.grid, writing);
        }
    }

    fn best_place(
        &self,
        word: usize,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Writing<'a>> {
        let (grid, letters) = (&self.grid, self.puzzle.words[word].letters.as_slice());
        let searcher = Searcher::new(grid, self.puzzle.rule);
        let steps = 20_000 + 20 * grid.cells().len() as u64;
        let most_crossings = self.crossings_left().unwrap_or(usize::MAX);
        let crossings =
            |writing: &Writing| writing.iter().filter(|&&(cell, _)| !grid.is_empty(cell)).count();
        let is_fit = |writing: &Writing| {
            crossings(writing) < writing.len() && crossings(writing) <= most_crossings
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
        let snugness = |writing: &Writing| crossings(writing) * sides + contacts(grid, writing);
        places.take(PLACES_COMPARED_FOR_MESSAGE).max_by_key(snugness)
    }

    /// For each fault, the last placed word that has a part in it.
    fn culprits(&self, scope: Scope, budget: &Budget) -> Vec<usize> {
        let trial = self.puzzle.with_grid(self.grid.clone());
        let survey = Survey::new(&trial, budget);
        let mut faults = strays(&survey, |word, _| !survey.is_miscounted(&trial, word));
        let nested = (0..trial.words.len()).filter(|&word| survey.nested_in(word).is_some());
        faults.extend(nested.filter_map(|word| survey.answer(word)));
        let is_new = |cell| self.puzzle.grid.is_empty(cell);
        faults.retain(|path| path.iter().copied().any(is_new));
        let offensive = offensive::new_places(&trial, &survey.places, is_new, scope, budget);
        faults.extend(&offensive);

        let last_word_in = |path: &Path| {
            let meets = |writing: &Writing| writing.iter().any(|(cell, _)| path.contains(cell));
            self.placed.iter().rfind(|(_, writing)| meets(writing)).map(|&(word, _)| word)
        };
        faults.into_iter().filter_map(last_word_in).collect()
    }
}

fn write(grid: &mut Grid, writing: &Writing) {
    for &(cell, letters) in writing {
        grid.set(cell, letters);
    }
}

/// How often a cell of `writing` has a letter, a hole or the edge beside it.
fn contacts(grid: &Grid, writing: &Writing) -> usize {
    let beside = |cell| Direction::ALL.map(|direction| grid.step(grid.pos(cell), direction, false));
    let neighbours = writing.iter().flat_map(|&(cell, _)| beside(cell));
    neighbours.filter(|pos| pos.is_none_or(|pos| !grid.is_empty(pos.index(grid.columns)))).count()
}

/// Gives one word a place of its own among free cells, where it brings no new fault.
pub(crate) fn place_one(
    puzzle: &Puzzle,
    survey: &Survey,
    word: usize,
    is_free: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Option<Grid> {
    if puzzle.words[word].unwritable().is_some() {
        return None;
    }
    let mut trial = puzzle.clone();
    let is_harmless = |writing: &Writing| {
        trial.grid.clone_from(&puzzle.grid);
        write(&mut trial.grid, writing);
        brings_no_fault(puzzle, survey, &trial, word, budget)
    };
    let searcher = Searcher::new(&puzzle.grid, puzzle.rule);
    searcher.room_for(&puzzle.words[word].letters, is_free, None, budget, is_harmless).ok()??;
    Some(trial.grid)
}

/// Whether `changed` gives the word a place of its own, has no more strays than `puzzle` has, and
/// spells no new offensive word.
pub(crate) fn brings_no_fault(
    puzzle: &Puzzle,
    survey: &Survey,
    changed: &Puzzle,
    word: usize,
    budget: &Budget,
) -> bool {
    // A word with a stated count is miscounted until its last copy is placed.
    let is_counted = puzzle.words[word].count.is_some();
    let faults = |puzzle: &Puzzle, survey: &Survey| {
        strays(survey, |it, _| it == word && is_counted || !survey.is_miscounted(puzzle, it)).len()
    };
    let after = Survey::new(changed, budget);
    let is_new = |cell| changed.grid.letters(cell) != puzzle.grid.letters(cell);
    budget.spend(changed.grid.cells().len() as u64).is_ok()
        && after.own_places(word).next().is_some()
        && faults(changed, &after) <= faults(puzzle, survey)
        && offensive::new_places(changed, &after.places, is_new, Scope::LinesAndPaths, budget)
            .is_empty()
}
