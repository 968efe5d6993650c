//! The classic word search, which needs no stack: a line is a first cell and a stride.

use base::{Budget, Stopped, bits};

use super::Searcher;
use crate::{Direction, Path};

impl Searcher<'_> {
    /// Reports each line that spells a plain word with its letter at `anchor` in one of `starts`,
    /// until `visit` says false.
    pub(super) fn scan_lines(
        &self,
        word: &[char],
        anchor: usize,
        starts: &[usize],
        budget: &Budget,
        visit: &mut dyn FnMut(&[usize]) -> bool,
    ) -> Result<(), Stopped> {
        let grid = self.grid;
        // One letter beside the anchor rules out most lines, before any edge is thought of.
        let probe = if anchor + 1 < word.len() { anchor + 1 } else { anchor.saturating_sub(1) };
        let (strides, probed) = (&self.strides, word[probe]);
        for &start in starts {
            let along = |stride: isize, at: usize| {
                start.wrapping_add_signed((at as isize - anchor as isize) * stride)
            };
            let fits = |&stride: &isize| u64::from(grid.starts_with(along(stride, probe), probed));
            let mut steps = 4;
            for line in bits(strides.iter().rev().fold(0, |all, it| all << 1 | fits(it))) {
                let cell_of = |at: usize| along(strides[line], at);
                let is_right = |&at: &usize| grid.starts_with(cell_of(at), word[at]);
                let spelt = (0..word.len()).take_while(is_right).count();
                steps += spelt as u64;
                let is_there = spelt == word.len()
                    && self.has_line(start, self.steps[line], anchor, spelt)
                    && (0..spelt).all(|at| grid.letters(cell_of(at)).len() == 1);
                if is_there && !visit(&Path::from_iter((0..spelt).map(cell_of))) {
                    return Ok(());
                }
            }
            budget.spend(steps)?;
        }
        Ok(())
    }

    /// Whether the grid has a line of `length` cells whose cell at `anchor` is `cell`.
    fn has_line(&self, cell: usize, direction: Direction, anchor: usize, length: usize) -> bool {
        let (pos, (down, right)) = (self.grid.pos(cell), direction.offset());
        [0, length - 1].into_iter().all(|end| {
            let far = end as isize - anchor as isize;
            pos.moved((down * far, right * far), self.grid.rows, self.grid.columns).is_some()
        })
    }
}
