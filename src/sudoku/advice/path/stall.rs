//! Where the steps of a band get stuck, and those of the band below it.

use base::{Budget, Stopped};

use super::Rater;
use crate::Puzzle;
use crate::logic::{Band, Reach};

pub(super) struct Stall {
    pub(super) own: Reach,
    pub(super) easier: Option<Reach>,
}

impl Stall {
    pub(super) fn is_too_easy(&self) -> bool {
        self.easier.as_ref().is_some_and(|it| it.is_solved)
    }

    /// Whether the band gets further than the one below it, if there is one.
    pub(super) fn needs_band(&self) -> bool {
        self.easier.as_ref() != Some(&self.own)
    }

    /// Less is better. Progress that the easier band makes too counts for little, since a puzzle
    /// that never needs its own band ends up too easy.
    pub(super) fn distance(&self, vars: usize) -> (bool, bool, isize) {
        let left = self.own.candidates(vars) as isize;
        let left_to_easier = self.easier.as_ref().map_or(0, |it| it.candidates(vars) as isize);
        (self.is_too_easy(), !self.own.is_solved, 5 * left - 4 * left_to_easier)
    }
}

impl Rater<'_> {
    /// `earlier` is the stall of the same puzzle with fewer clues.
    pub(super) fn stall(
        self,
        puzzle: &Puzzle,
        band: Band,
        earlier: Option<&Stall>,
        budget: &Budget,
    ) -> Result<Stall, Stopped> {
        self.on_board(puzzle, budget, |mut board| {
            let mut reach = |band, earlier: Option<&Reach>| {
                earlier.into_iter().for_each(|earlier| board.resume(earlier));
                self.sweep(&mut board, puzzle, band, budget)
            };
            let from = earlier.and_then(|it| it.easier.as_ref());
            let easier = band.easier().map(|band| reach(band, from)).transpose()?;
            Ok(Stall { own: reach(band, earlier.map(|it| &it.own))?, easier })
        })
    }
}
