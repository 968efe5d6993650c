//! Sudoku: reading it, judging it and solving it.

pub(crate) mod advice;
mod digits;
pub(crate) mod generate;
pub(crate) mod link;
pub(crate) mod logic;
pub(crate) mod propagate;
pub(crate) mod read;
mod rules;
pub(crate) mod solve;
mod symbols;
mod symmetry;
pub(crate) mod validate;
pub(crate) mod variants;
pub(crate) mod write;

use std::sync::Arc;

pub(crate) use digits::{Digit, Digits};
pub(crate) use rules::{BoxShape, MAX_SIZE, Rules, SIZES, Unit, UnitKind};
pub(crate) use symbols::Symbols;
pub(crate) use symmetry::Symmetry;

/// A puzzle without its text.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) rules: Arc<Rules>,
    /// In reading order, with 0 for an empty cell.
    pub(crate) givens: Vec<Digit>,
}

impl Puzzle {
    pub(crate) fn size(&self) -> usize {
        self.rules.size
    }

    pub(crate) fn given_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.givens.len()).filter(|&cell| self.givens[cell] != 0)
    }

    /// The same puzzle with other digits in some cells. A 0 clears its cell.
    pub(crate) fn with(&self, changes: impl IntoIterator<Item = (usize, Digit)>) -> Puzzle {
        let mut changed = self.clone();
        for (cell, digit) in changes {
            changed.givens[cell] = digit;
        }
        changed
    }

    /// What each cell may hold, going by its given alone.
    pub(crate) fn domains(&self) -> Vec<Digits> {
        self.givens.iter().map(|&given| Digits::of_given(given, self.size())).collect()
    }

    /// Equal for the same givens under the same rules.
    pub(crate) fn fingerprint(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128(&self.givens) ^ self.rules.fingerprint
    }

    /// The digits that no given in sight of `cell` holds.
    pub(crate) fn candidates(&self, cell: usize) -> Digits {
        let seen: Digits = self.rules.peers(cell).iter().map(|&peer| self.givens[peer]).collect();
        Digits::all(self.size()) - seen
    }
}

#[cfg(test)]
impl Puzzle {
    /// The first puzzle of a `.sudoku` text that reads without a problem.
    pub(crate) fn parse(text: &str) -> Puzzle {
        let mut sheet = read::read_all(text).swap_remove(0);
        assert_eq!(sheet.problems, []);
        sheet.puzzles.swap_remove(0).puzzle
    }
}
