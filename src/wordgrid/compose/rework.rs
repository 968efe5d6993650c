//! Changing one part of a grid, and keeping the rest as the author has it.

use super::board::Board;
use super::mending::with_message_right;
use super::placing::steps_for_size;
use super::{Composer, Obstacle};
use crate::{Grid, Puzzle, SearchResults};

const STEPS_TO_MOVE: u64 = 5_000_000;

impl Composer<'_> {
    /// Gives new letters to the cells that no word uses.
    pub fn refill(&mut self, puzzle: &Puzzle, results: &SearchResults) -> Result<Grid, Obstacle> {
        self.fill(&only(puzzle, &results.used_cells(puzzle)))
    }

    /// Moves a word to other cells. The other words stay where they are, and so does the filler,
    /// as far as it can. None if the word has nowhere else to go that leaves the message right.
    pub fn relocate(
        &mut self,
        puzzle: &Puzzle,
        results: &SearchResults,
        word: usize,
    ) -> Option<Grid> {
        let grid = &puzzle.grid;
        let old: Vec<usize> =
            results.answers(puzzle, word).into_iter().flatten().copied().collect();
        let others = (0..puzzle.words.len()).filter(|&other| other != word);
        let is_kept = grid.covered_by(others.flat_map(|other| results.answers(puzzle, other)));
        if old.iter().all(|&cell| is_kept[cell]) {
            return None;
        }
        let bare = only(puzzle, &is_kept);
        let board = Board::new(&bare, None);
        let layout = self.pack(&board, &[word], &old, STEPS_TO_MOVE + steps_for_size(puzzle));
        if layout.is_empty() {
            return None;
        }
        let moved = board.written(&layout);
        let is_finished = grid.empty_cells().next().is_none();
        if is_finished && puzzle.message.is_some() {
            return self.fill(&moved).ok();
        }
        let mut vacated = grid.clone();
        old.iter().for_each(|&cell| vacated.set(cell, &[]));
        let grid = self.restore_filler(moved, &vacated, is_finished).ok()?;
        with_message_right(&puzzle.with_grid(grid), self.budget)
    }

    /// Gives the empty cells the letters that they have in `old`. In a finished grid, the others get
    /// new ones, and so does any that now spells something.
    pub(super) fn restore_filler(
        &mut self,
        mut puzzle: Puzzle,
        old: &Grid,
        is_finished: bool,
    ) -> Result<Grid, Obstacle> {
        let filler: Vec<usize> = puzzle.grid.empty_cells().collect();
        filler.iter().for_each(|&cell| puzzle.grid.set(cell, old.letters(cell)));
        if !is_finished {
            return Ok(puzzle.grid);
        }
        let blank = puzzle.grid.empty_cells().collect();
        self.redraw(puzzle, &filler, blank)
    }
}

/// The puzzle with all other cells emptied.
pub(super) fn only(puzzle: &Puzzle, is_kept: &[bool]) -> Puzzle {
    let mut bare = puzzle.clone();
    puzzle
        .grid
        .open_cells()
        .filter(|&cell| !is_kept[cell])
        .for_each(|cell| bare.grid.set(cell, &[]));
    bare
}
