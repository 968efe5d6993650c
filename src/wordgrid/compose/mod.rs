//! Writing words and filler into a grid.

mod filler;
mod placing;
#[cfg(test)]
mod tests;

pub(crate) use self::filler::{fill, scatter};
pub(crate) use self::placing::{brings_no_fault, place, place_one};
use super::offensive::{self, Scope};
use super::{Grid, Path, Puzzle, SearchResults, letters};
use crate::base::Budget;

/// This many grids are tried.
const MAX_SQUARES: usize = 4;
const MAX_SHAPES_FOR_MESSAGE: usize = 16;

/// A new grid, and what it lacks.
#[derive(Debug, Default)]
pub(crate) struct Built {
    pub(crate) grid: Grid,
    /// The indices of the words that did not fit, in order.
    pub(crate) left_out: Vec<usize>,
    /// Why cells are still empty, if any are.
    pub(crate) fill_error: Option<String>,
    /// How many mild words the message spells with the letters around it.
    mild_words: usize,
}

impl Built {
    fn in_shape(puzzle: &Puzzle, shape: Grid, rng: &mut fastrand::Rng, budget: &Budget) -> Built {
        let (placed, left_out) = place(&puzzle.with_grid(shape), rng, budget);
        let grid = match fill(&puzzle.with_grid(placed.clone()), rng, budget) {
            Ok(grid) => grid,
            Err(cause) => {
                return Built { grid: placed, left_out, fill_error: Some(cause), mild_words: 0 };
            }
        };
        let mut mild_words = 0;
        if puzzle.message.is_some() {
            let filled = puzzle.with_grid(grid.clone());
            let listed = SearchResults::new(&filled, budget).places;
            let is_new = |cell| placed.is_empty(cell);
            mild_words =
                offensive::new_places(&filled, &listed, is_new, Scope::Lines, budget).len();
        }
        Built { grid, left_out, fill_error: None, mild_words }
    }

    /// The gravest come first.
    fn flaws(&self) -> (usize, bool, usize) {
        (self.left_out.len(), self.fill_error.is_some(), self.mild_words)
    }
}

/// Places all words in `shape`, or in a grid that is large enough, and fills the rest. Cells stay
/// empty if no filler suits them.
pub(crate) fn build(
    puzzle: &Puzzle,
    shape: Option<Grid>,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Built {
    // Only another placing can change what a message spells.
    let tries = if puzzle.message.is_some() { MAX_SHAPES_FOR_MESSAGE } else { 1 };
    let shapes = shape.map_or_else(|| shapes(puzzle), |shape| vec![shape; tries]);
    let mut best: Option<Built> = None;
    for shape in shapes {
        let built = Built::in_shape(puzzle, shape, rng, budget);
        if built.flaws() == (0, false, 0) {
            return built;
        }
        best = best.into_iter().chain([built]).min_by_key(Built::flaws);
        if budget.poll().is_err() {
            break;
        }
    }
    best.unwrap_or_default()
}

/// The empty grids to try, in order.
fn shapes(puzzle: &Puzzle) -> Vec<Grid> {
    let total: usize = puzzle.words.iter().map(|word| word.cells() * word.times()).sum();
    let longest = puzzle.words.iter().map(|word| word.cells()).max().unwrap_or(0);
    let narrowest = if puzzle.rule.is_straight() { longest } else { 0 };

    let mut extents = Vec::new();
    if let Some(message) = &puzzle.message {
        // Words and message cover the grid exactly. Each crossing saves a cell.
        let uncrossed = total + letters::clusters(message).len();
        let areas = (uncrossed - total / 4..=uncrossed).rev();
        let rectangles = areas.filter_map(|area| rectangle(area, narrowest));
        // Few areas make a good rectangle, and chance has a part in each attempt.
        extents.extend(rectangles.cycle().take(MAX_SHAPES_FOR_MESSAGE));
    }
    // Words fit easily where they take some 60% of the cells.
    let roomy = ((total * 17 / 10).isqrt() + 1).max(narrowest);
    extents.extend((roomy..).take(MAX_SQUARES).map(|side| (side, side)));
    let within_limits = |side: usize| side.min(Grid::MAX_LINES);
    let empty = |(rows, columns)| Grid::empty(within_limits(rows), within_limits(columns));
    extents.into_iter().map(empty).collect()
}

/// The squarest rows and columns with this area, unless that is more than twice as wide as high.
fn rectangle(area: usize, narrowest: usize) -> Option<(usize, usize)> {
    let heights = (1..=area.isqrt()).rev().filter(|&rows| area.is_multiple_of(rows));
    let mut extents = heights.map(|rows| (rows, area / rows));
    extents.find(|&(rows, columns)| (narrowest..=2 * rows).contains(&columns))
}

/// The places that must not be there: those of unwanted words, and those that a listed word has
/// beyond the ones that it is meant to have.
fn unwanted_paths(
    search_results: &SearchResults,
    is_meant: impl Fn(usize, &Path) -> bool,
) -> Vec<&Path> {
    let mut unwanted_paths: Vec<&Path> = search_results.unwanted().collect();
    for word in 0..search_results.places.len() {
        unwanted_paths.extend(search_results.own_places(word).filter(|path| !is_meant(word, path)));
    }
    unwanted_paths
}
