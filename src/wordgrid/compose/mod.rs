//! Writing words and filler into a grid.

mod filler;
mod placing;

pub(crate) use self::filler::{fill, scatter};
pub(crate) use self::placing::{brings_no_fault, place, place_one};
use super::{Grid, Path, Puzzle, Survey, letters};
use crate::base::Budget;

/// So many grids are tried.
const MOST_SQUARES: usize = 4;
const MOST_SHAPES_FOR_MESSAGE: usize = 16;

/// Places all words in `shape`, or in a grid that is large enough, and fills the rest. Gives the
/// grid, and the indices of the words that did not fit. Cells stay empty if no filler suits them.
pub(crate) fn build(
    puzzle: &Puzzle,
    shape: Option<Grid>,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> (Grid, Vec<usize>) {
    let shapes = shape.map_or_else(|| shapes(puzzle), |shape| vec![shape]);
    let mut best: Option<(Grid, Vec<usize>)> = None;
    for shape in shapes {
        let (placed, left_out) = place(&puzzle.with_grid(shape), rng, budget);
        let filled = fill(&puzzle.with_grid(placed.clone()), rng, budget);
        let is_done = left_out.is_empty() && filled.is_ok();
        if is_done || best.as_ref().is_none_or(|(_, fewest)| left_out.len() < fewest.len()) {
            best = Some((filled.unwrap_or(placed), left_out));
        }
        if is_done {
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
        extents.extend(rectangles.cycle().take(MOST_SHAPES_FOR_MESSAGE));
    }
    // Words fit easily where they take some 60% of the cells.
    let roomy = ((total * 17 / 10).isqrt() + 1).max(narrowest);
    extents.extend((roomy..).take(MOST_SQUARES).map(|side| (side, side)));
    let within_limits = |side: usize| side.min(Grid::MOST_LINES);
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
fn strays(survey: &Survey, is_meant: impl Fn(usize, &Path) -> bool) -> Vec<&Path> {
    let mut strays: Vec<&Path> = survey.unwanted().collect();
    for word in 0..survey.places.len() {
        strays.extend(survey.own_places(word).filter(|path| !is_meant(word, path)));
    }
    strays
}
