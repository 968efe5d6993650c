//! Letters for the cells that no word uses.

use rustc_hash::FxHashSet;

use super::unwanted_paths;
use crate::base::{Budget, prose};
use crate::wordgrid::enclosing::EnclosingWords;
use crate::wordgrid::offensive::{self, Scope};
use crate::wordgrid::{Grid, Letters, Path, Puzzle, SearchResults, letters};

/// Each round redraws the cells that spell something unwanted. Few grids need more than a handful.
const MAX_ROUNDS: usize = 300;
/// After this many rounds, filler may spell an offensive word along a path that bends.
const ROUNDS_FOR_PATHS: usize = 200;
/// This many of the puzzle's own letters show its alphabet.
const SAMPLE: usize = 400;

/// Fills the empty cells: with the message if there is one, and else with random letters.
pub(crate) fn fill(
    puzzle: &Puzzle,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Grid, String> {
    match &puzzle.message {
        Some(message) => write_message(puzzle, message, budget),
        None => scatter(puzzle, &Vec::from_iter(puzzle.grid.empty_cells()), rng, budget),
    }
}

/// Gives each of `cells` a letter, so that none is part of a listed, forbidden or offensive word.
pub(crate) fn scatter(
    puzzle: &Puzzle,
    cells: &[usize],
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Grid, String> {
    let pool = alphabet(puzzle);
    let is_filler: FxHashSet<usize> = cells.iter().copied().collect();
    let filler_in = |path: &Path| -> Vec<usize> {
        path.iter().copied().filter(|cell| is_filler.contains(cell)).collect()
    };
    let mut trial = puzzle.clone();
    let mut to_draw = cells.to_vec();
    for round in 0..MAX_ROUNDS {
        for &cell in &to_draw {
            trial.grid.set(cell, &pool[rng.usize(..pool.len())]);
        }
        let search_results = SearchResults::new(&trial, budget);
        let scope = if round < ROUNDS_FOR_PATHS { Scope::LinesAndPaths } else { Scope::Lines };
        let is_new = |cell| is_filler.contains(&cell);
        let offensive =
            offensive::new_places(&trial, &search_results.places, is_new, scope, budget);
        budget.poll().map_err(|_| "the time ran out before the empty cells could be filled")?;
        let unwanted_paths = unwanted_paths(&search_results, |_, path| filler_in(path).is_empty());
        let faults = unwanted_paths.into_iter().chain(&offensive);
        to_draw = faults.filter_map(|path| rng.choice(filler_in(path))).collect();
        if to_draw.is_empty() {
            return Ok(trial.grid);
        }
    }
    Err("every attempt to fill the cells spelt a listed, forbidden or offensive word".into())
}

/// The letters that filler is drawn from, the commoner ones several times.
fn alphabet(puzzle: &Puzzle) -> Vec<Letters> {
    let in_grid = puzzle.grid.cells().map(|cell| puzzle.grid.letters(cell));
    let in_grid = in_grid.filter(|cell| letters::clusters(cell).len() == 1);
    let in_list = puzzle.words.iter().flat_map(|word| letters::clusters(&word.letters));
    let mut pool: Vec<Letters> = in_grid.chain(in_list).take(SAMPLE).map(Vec::from).collect();
    pool.retain(|letters| !letters[0].is_ascii_punctuation());
    let latin = pool.iter().filter(|letters| letters[0].is_ascii_alphabetic()).count();
    if latin * 2 >= pool.len() {
        // About half as many again, spread evenly.
        let copies = 1 + pool.len() / (2 * 26);
        pool.extend(('a'..='z').flat_map(|letter| std::iter::repeat_n(vec![letter], copies)));
    }
    pool
}

fn write_message(puzzle: &Puzzle, message: &[char], budget: &Budget) -> Result<Grid, String> {
    let grid = &puzzle.grid;
    let unused = SearchResults::new(puzzle, budget).unused_cells(puzzle);
    let clusters = letters::clusters(message);
    if unused.len() != clusters.len() {
        let letters = prose::count(clusters.len(), "letter");
        let cells = prose::count(unused.len(), "cell");
        return Err(format!("the message has {letters}, but the words leave {cells}"));
    }
    let mut filled = puzzle.clone();
    for (cell, cluster) in unused.into_iter().zip(clusters) {
        if !grid.is_empty(cell) && grid.letters(cell) != cluster {
            let pos = grid.pos(cell);
            return Err(format!(
                "{pos} already has a letter, and the message needs a different one there"
            ));
        }
        filled.grid.set(cell, cluster);
    }

    let search_results = SearchResults::new(&filled, budget);
    let is_new = |&cell: &usize| grid.is_empty(cell);
    // Under the other rules, a listed word may be there any number of times.
    let unwanted_paths = unwanted_paths(&search_results, |_, path| {
        !puzzle.rule.is_straight() || !path.iter().any(is_new)
    });
    // The message has no choice of letters, so only a strong word stops it.
    let strong = offensive::strong_places(
        &filled,
        &EnclosingWords::new(&search_results.places, grid.cells().len()),
    );
    match unwanted_paths.into_iter().chain(&strong).flatten().copied().find(is_new) {
        Some(cell) => Err(format!(
            "the message would spell a listed, forbidden or offensive word through {}",
            grid.pos(cell)
        )),
        None => Ok(filled.grid),
    }
}
