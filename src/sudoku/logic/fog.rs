//! A board under fog, on which steps use only the clues that can be seen.

use std::sync::Arc;

use super::{Board, Uniqueness};
use crate::fog::FoggedPuzzle;
use crate::{Digits, EMPTY, Puzzle, Rules, Symbols};

#[derive(Clone, Debug)]
pub(super) struct View<'a> {
    fogged: &'a FoggedPuzzle,
    clear: Vec<bool>,
    rules: Arc<Rules>,
}

impl<'a> Board<'a> {
    pub fn in_fog(fogged: &'a FoggedPuzzle, symbols: &'a Symbols) -> Board<'a> {
        let mut board = Board::new(&fogged.unlit, symbols, Uniqueness::Unknown);
        board.view = Some(View { fogged, clear: Vec::new(), rules: fogged.unlit.rules.clone() });
        board.look_around();
        board
    }

    /// For each cell, whether it can be seen. It is empty if there never was any fog.
    pub fn clear_cells(&self) -> &[bool] {
        self.view.as_ref().map_or(&[], |view| &view.clear)
    }

    /// Takes in what the digits so far have uncovered.
    pub(super) fn look_around(&mut self) {
        let Some(mut view) = self.view.take() else { return };
        let FoggedPuzzle { fog, whole, .. } = view.fogged;
        loop {
            let clear = fog.clear_cells(whole, |cell| !self.is_empty(cell));
            if clear == view.clear {
                break;
            }
            for cell in whole.geometry().cells().filter(|&cell| clear[cell]) {
                (self.candidates[cell] - whole.domain(cell))
                    .iter()
                    .for_each(|it| self.eliminate((cell, it)));
                if whole.is_given(cell) && self.is_empty(cell) {
                    self.place((cell, whole.givens[cell]));
                }
            }
            (view.rules, view.clear) = (view.fogged.rules_in_view(&clear), clear);
        }
        for cell in whole.geometry().cells() {
            if let digit @ 1.. = self.placed[cell] {
                view.rules.peers(cell).iter().for_each(|&peer| self.eliminate((peer, digit)));
            }
        }
        self.view = Some(view);
    }

    /// Does some work on this board as it is under the rules that can be seen.
    pub(super) fn as_seen<T>(&self, work: impl FnOnce(&Board) -> T) -> T {
        let Some(view) = &self.view else { return work(self) };
        let blank = Puzzle::blank(view.rules.clone());
        let mut board = Board::new(&blank, self.symbols, Uniqueness::Unknown);
        for (var, &digit) in self.placed.iter().enumerate() {
            let lost: Digits = board.candidates[var] - self.candidates[var];
            lost.iter().for_each(|value| board.eliminate((var, value)));
            if digit != EMPTY {
                board.placed[var] = digit;
            }
        }
        work(&board)
    }
}
