//! Letters for the cells that no word uses.

use base::Budget;
use rustc_hash::FxHashSet;

use super::faults::unwanted_paths;
use super::{Composer, Obstacle};
use crate::offensive::{self, Scope};
use crate::plan::Difficulty;
use crate::search::Searcher;
use crate::{Grid, Path, Puzzle, SearchResults, letters};

/// Each round redraws the cells that spell something unwanted. Few grids need more than a handful.
const MAX_ROUNDS: usize = 300;
/// After this many rounds, rare letters are drawn as often as common ones, since they spell less.
const NATURAL_ROUNDS: usize = 15;
/// After this many rounds, filler may spell a listed or an offensive word along a path that bends.
const ROUNDS_FOR_PATHS: usize = 200;
/// Each word gets up to this many false starts.
const DECOYS_PER_WORD: usize = 2;
const STEPS_PER_DECOY: u64 = 20_000;

impl Composer<'_> {
    /// Fills the empty cells: with the message if there is one, and else with random letters.
    pub fn fill(&mut self, puzzle: &Puzzle) -> Result<Grid, Obstacle> {
        if let Some(message) = &puzzle.message {
            return write_message(puzzle, message, self.budget);
        }
        let mut trial = puzzle.clone();
        if self.style.difficulty == Difficulty::Hard {
            self.add_decoys(&mut trial);
        }
        let rest = trial.grid.empty_cells().collect();
        self.redraw(trial, &Vec::from_iter(puzzle.grid.empty_cells()), rest)
    }

    /// Gives each of `cells` a letter, so that none is part of a listed, forbidden or offensive word.
    pub fn scatter(&mut self, puzzle: &Puzzle, cells: &[usize]) -> Result<Grid, Obstacle> {
        self.redraw(puzzle.clone(), cells, cells.to_vec())
    }

    /// Draws letters for some of the `filler`, and again for any of it that spells something.
    pub(super) fn redraw(
        &mut self,
        mut trial: Puzzle,
        filler: &[usize],
        mut to_draw: Vec<usize>,
    ) -> Result<Grid, Obstacle> {
        let Composer { style, rng, budget } = self;
        let is_filler: FxHashSet<usize> = filler.iter().copied().collect();
        let filler_in = |path: &Path| -> Vec<usize> {
            path.iter().copied().filter(|cell| is_filler.contains(cell)).collect()
        };
        for round in 0..MAX_ROUNDS {
            for &cell in &to_draw {
                let alphabet = &style.alphabet;
                let sign = if round < NATURAL_ROUNDS {
                    alphabet.draw(rng)
                } else {
                    alphabet.draw_evenly(rng)
                };
                trial.grid.set(cell, sign);
            }
            let results = SearchResults::thorough(&trial, budget);
            let is_strict = round < ROUNDS_FOR_PATHS;
            let scope = if is_strict { Scope::widest(&style.alphabet) } else { Scope::Lines };
            let is_new = |cell| is_filler.contains(&cell);
            let offensive = offensive::new_places(&trial, &results.places, is_new, scope, budget);
            budget.poll().map_err(|_| Obstacle::OutOfTime)?;
            let may_recur = |word: usize| {
                !is_strict && !trial.rule.is_straight() && trial.words[word].count.is_none()
            };
            let faults = unwanted_paths(&results, |word, _| may_recur(word)).into_iter();
            to_draw =
                faults.chain(&offensive).filter_map(|path| rng.choice(filler_in(path))).collect();
            if to_draw.is_empty() {
                return Ok(trial.grid);
            }
        }
        Err(Obstacle::NoFiller)
    }

    /// Writes the starts of listed words into empty cells, where they lead the eye astray.
    fn add_decoys(&mut self, puzzle: &mut Puzzle) {
        let rule = self.style.narrow(puzzle.rule);
        let mut order = Vec::from_iter(0..puzzle.words.len());
        self.rng.shuffle(&mut order);
        for word in order.repeat(DECOYS_PER_WORD) {
            let letters = &puzzle.words[word].letters;
            let signs = letters::clusters(letters);
            let count = (signs.len() - 1).min(usize::from(self.rng.u8(3..=4)));
            if count < 2 || !signs[..count].iter().all(|sign| self.style.alphabet.has(sign)) {
                continue;
            }
            let start = &letters[..signs[..count].iter().map(|sign| sign.len()).sum()];
            let (grid, seed) = (&puzzle.grid, Some(self.rng.u64(..)));
            let is_empty = |cell| grid.is_empty(cell);
            let room = self.budget.within(STEPS_PER_DECOY, |budget| {
                let is_new =
                    |place: &Vec<(usize, _)>| place.iter().any(|&(cell, _)| is_empty(cell));
                Searcher::new(grid, rule).room_for(start, is_empty, seed, budget, is_new)
            });
            for (cell, sign) in room.into_iter().flatten().flatten() {
                puzzle.grid.set(cell, sign);
            }
        }
    }
}

pub(super) fn write_message(
    puzzle: &Puzzle,
    message: &[char],
    budget: &Budget,
) -> Result<Grid, Obstacle> {
    let grid = &puzzle.grid;
    let unused = SearchResults::new(puzzle, budget).unused_cells(puzzle);
    let clusters = letters::clusters(message);
    if unused.len() != clusters.len() {
        budget.poll().map_err(|_| Obstacle::OutOfTime)?;
        return Err(Obstacle::message_length(puzzle, clusters.len(), unused.len()));
    }
    let mut filled = puzzle.clone();
    for (cell, cluster) in unused.into_iter().zip(clusters) {
        if !grid.is_empty(cell) && grid.letters(cell) != cluster {
            return Err(Obstacle::MessageClash(grid.pos(cell)));
        }
        filled.grid.set(cell, cluster);
    }

    let search_results = SearchResults::new(&filled, budget);
    let is_new = |&cell: &usize| grid.is_empty(cell);
    // Under the other rules, a listed word may be there any number of times.
    let unwanted_paths = unwanted_paths(&search_results, |_, path| {
        !puzzle.rule.is_straight() || !path.iter().any(is_new)
    });
    match unwanted_paths.into_iter().flatten().copied().find(is_new) {
        Some(cell) => Err(Obstacle::MessageSpellsWord(grid.pos(cell))),
        None => Ok(filled.grid),
    }
}
