//! Whether the cells that no word uses spell the message.

use super::{Grid, Path, Puzzle, Survey, letters};
use crate::base::{Budget, Stopped};

/// No cell holds a longer cluster.
const LONGEST_CLUSTER: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leftover {
    Right,
    Wrong,
    Undecided,
}

/// Where a word has several places, it may use all of them or any one.
pub(crate) fn judge(
    puzzle: &Puzzle,
    survey: &Survey,
    message: &[char],
    budget: &Budget,
) -> Leftover {
    match is_ever_spelt(puzzle, survey, message, budget) {
        Ok(true) => Leftover::Right,
        Ok(false) if survey.places.iter().all(|places| places.is_exhaustive) => Leftover::Wrong,
        _ => Leftover::Undecided,
    }
}

fn is_ever_spelt(
    puzzle: &Puzzle,
    survey: &Survey,
    message: &[char],
    budget: &Budget,
) -> Result<bool, Stopped> {
    let grid = &puzzle.grid;
    budget.spend(grid.cells().len() as u64)?;
    if is_spelt(grid, survey.places.iter().flat_map(|places| &places.paths), message) {
        return Ok(true);
    }
    // For each word, the sets of places that it may use.
    let ways_of = |word: usize| -> Vec<Vec<&Path>> {
        if puzzle.words[word].count.is_none() && survey.tiling.is_none() {
            survey.places[word].paths.iter().map(|path| vec![path]).collect()
        } else {
            vec![survey.answers(puzzle, word)]
        }
    };
    let ways: Vec<_> = (0..puzzle.words.len()).map(ways_of).filter(|it| !it.is_empty()).collect();
    // It counts through the combinations as an odometer does.
    let mut chosen = vec![0; ways.len()];
    loop {
        budget.spend(grid.cells().len() as u64)?;
        let used = ways.iter().zip(&chosen).flat_map(|(ways, &way)| ways[way].iter().copied());
        if is_spelt(grid, used, message) {
            return Ok(true);
        }
        let Some(next) = (0..ways.len()).find(|&word| chosen[word] + 1 < ways[word].len()) else {
            return Ok(false);
        };
        chosen[..next].fill(0);
        chosen[next] += 1;
    }
}

fn is_spelt<'a>(grid: &Grid, used: impl Iterator<Item = &'a Path>, message: &[char]) -> bool {
    let mut rest = message;
    for cell in grid.cells_outside(used) {
        let taken = if grid.is_empty(cell) {
            // It may yet get the right letter.
            letters::clusters(&rest[..rest.len().min(LONGEST_CLUSTER)]).first().map(|it| it.len())
        } else {
            grid.spells(cell, rest)
        };
        let Some(taken) = taken else { return false };
        rest = &rest[taken..];
    }
    rest.is_empty()
}
