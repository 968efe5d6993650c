//! Reasons why a word cannot be in a grid, for words that take one cell for each letter.

use base::{Budget, Stopped};
use rustc_hash::FxHashSet;

use super::{Searcher, tally};
use crate::Movement;

/// The search for room looks no further than this many cells.
const HORIZON: usize = 128;

/// A letter of which the grid has too few.
pub struct Shortage {
    pub letter: char,
    pub held: usize,
    pub needed: usize,
}

impl Searcher<'_> {
    fn letter(&self, cell: usize) -> Option<char> {
        if let [letter] = self.grid.letters(cell) { Some(*letter) } else { None }
    }

    pub fn shortage(&self, word: &[char]) -> Option<Shortage> {
        let needed = tally(word);
        let supply = |&letter: &char| Shortage {
            letter,
            held: self.cells_starting(letter).len(),
            needed: needed[&letter],
        };
        word.iter().map(supply).find(|it| it.held < it.needed)
    }

    /// Whether each two letters in a row of the word are neighbours somewhere.
    fn has_pairs(&self, word: &[char]) -> bool {
        let pairs_from = |cell| {
            self.neighbours(cell).filter_map(move |next| self.letter(cell).zip(self.letter(next)))
        };
        let pairs = self.pairs.get_or_init(|| self.grid.cells().flat_map(pairs_from).collect());
        word.windows(2).all(|pair| pairs.contains(&(pair[0], pair[1])))
    }

    /// Whether each step changes the colour of the square, as on a chessboard.
    fn alternates(&self) -> bool {
        let is_even = self.grid.rows.is_multiple_of(2) && self.grid.columns.is_multiple_of(2);
        self.rule.movement == Movement::Snake && (!self.rule.wraps || is_even)
    }

    /// The colour, 0 or 1, of a square that lies so many steps from one of colour 0.
    fn colour(&self, steps: usize) -> usize {
        if self.alternates() { steps % 2 } else { 0 }
    }

    /// The cells for the letter at `anchor` whose region has the letters for the word, on the
    /// right colours.
    pub(super) fn viable_starts(
        &self,
        word: &[char],
        anchor: usize,
        budget: &Budget,
    ) -> Result<Vec<usize>, Stopped> {
        let first = word[anchor];
        if self.shortage(word).is_some() || !self.has_pairs(word) {
            return Ok(Vec::new());
        }
        if self.rule.is_straight() {
            return Ok(self.cells_starting(first).to_vec());
        }
        let steps: FxHashSet<_> =
            word.windows(2).flat_map(|it| [(it[0], it[1]), (it[1], it[0])]).collect();
        let needed = tally((0..word.len()).map(|at| (word[at], self.colour(at.abs_diff(anchor)))));
        let colour_of = |cell: usize| self.colour(self.grid.pos(cell).numbers().iter().sum());

        let mut seen = FxHashSet::default();
        let mut starts = Vec::new();
        for &start in self.cells_starting(first) {
            let mut region = self.region(start, &steps, &mut seen, budget)?;
            if region.len() < word.len() {
                continue;
            }
            let held = tally(region.iter().map(|&cell| (self.letter(cell), colour_of(cell))));
            let suits_anchor = [0, 1].map(|anchor_colour| {
                needed.iter().all(|(&(letter, colour), count)| {
                    held.get(&(Some(letter), anchor_colour ^ colour)) >= Some(count)
                })
            });
            region.retain(|&it| self.letter(it) == Some(first) && suits_anchor[colour_of(it)]);
            starts.append(&mut region);
        }
        // A long path is likelier to start in a corner than in the open.
        starts.sort_by_cached_key(|&it| self.neighbours(it).filter(|it| seen.contains(it)).count());
        Ok(starts)
    }

    /// The cells not yet `seen` that can be reached from `start` by `steps` from letter to letter.
    fn region(
        &self,
        start: usize,
        steps: &FxHashSet<(char, char)>,
        seen: &mut FxHashSet<usize>,
        budget: &Budget,
    ) -> Result<Vec<usize>, Stopped> {
        let mut region = Vec::from_iter(seen.insert(start).then_some(start));
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            budget.spend(12)?;
            next += 1;
            for other in self.neighbours(cell) {
                let step = self.letter(cell).zip(self.letter(other));
                if step.is_some_and(|step| steps.contains(&step)) && seen.insert(other) {
                    region.push(other);
                }
            }
        }
        Ok(region)
    }

    /// Whether enough unused cells for `rest` can be reached from `cell`.
    pub(super) fn has_room(
        &self,
        cell: usize,
        rest: &[char],
        is_used: &mut [bool],
        budget: &Budget,
    ) -> bool {
        let needed = rest.len().min(HORIZON);
        let is_wanted = |letter: char| rest.len() > HORIZON || rest.contains(&letter);
        let mut reached = vec![cell];
        let mut next = 0;
        while next < reached.len() && reached.len() <= needed {
            for other in self.neighbours(reached[next]) {
                if !is_used[other] && self.letter(other).is_some_and(is_wanted) {
                    is_used[other] = true;
                    reached.push(other);
                }
            }
            next += 1;
        }
        for &cell in &reached[1..] {
            is_used[cell] = false;
        }
        // The trace notices at its next step if this was too much.
        let _ = budget.spend(next as u64 * 4);
        reached.len() > needed
    }
}
