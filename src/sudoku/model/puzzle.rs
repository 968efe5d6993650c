use std::sync::Arc;

use super::{Digit, Digits, Rules};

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
