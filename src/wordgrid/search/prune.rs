//! Reasons why a word cannot be in a grid, for words that take one cell for each letter.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Searcher;
use crate::base::{Budget, Stopped};
use crate::wordgrid::Walk;

impl Searcher<'_> {
    fn letter(&self, cell: usize) -> Option<char> {
        if let [letter] = self.grid.letters(cell) { Some(*letter) } else { None }
    }

    /// A letter of which the grid has too few: how many it has, and how many the word needs.
    pub(crate) fn shortage(&self, word: &[char]) -> Option<(char, usize, usize)> {
        let mut needed: FxHashMap<char, usize> = FxHashMap::default();
        word.iter().for_each(|&letter| *needed.entry(letter).or_default() += 1);
        word.iter()
            .map(|&it| (it, self.cells_starting(it).len(), needed[&it]))
            .find(|&(_, has, needs)| has < needs)
    }

    fn has_pairs(&self, word: &[char]) -> bool {
        let pairs = self.pairs.get_or_init(|| {
            let from = |cell| {
                self.neighbours(cell)
                    .filter_map(move |next| self.letter(cell).zip(self.letter(next)))
            };
            self.grid.cells().flat_map(from).collect()
        });
        word.windows(2).all(|pair| pairs.contains(&(pair[0], pair[1])))
    }

    /// Whether each step changes the colour of the square, as on a chessboard.
    fn alternates(&self) -> bool {
        let is_even = self.grid.rows.is_multiple_of(2) && self.grid.columns.is_multiple_of(2);
        self.rule.walk == Walk::Snake && (!self.rule.wraps || is_even)
    }

    fn colour(&self, cell: usize) -> usize {
        let pos = self.grid.pos(cell);
        if self.alternates() { (pos.row + pos.column) % 2 } else { 0 }
    }

    /// The cells for the letter at `anchor` whose region has the letters for the word, on the
    /// right colours. A region is joined by the steps that the word could take.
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
        let flip = usize::from(self.alternates());
        // By letter, and by whether its colour differs from that of the anchor.
        let mut needed: FxHashMap<(char, usize), usize> = FxHashMap::default();
        word.iter().enumerate().for_each(|(at, &it)| {
            *needed.entry((it, at.abs_diff(anchor) & flip)).or_default() += 1
        });

        let (mut seen, mut starts) = (FxHashSet::default(), Vec::new());
        for &start in self.cells_starting(first) {
            let mut region = Vec::from_iter(seen.insert(start).then_some(start));
            let mut held: FxHashMap<(char, usize), usize> = FxHashMap::default();
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                budget.spend(12)?;
                next += 1;
                let Some(letter) = self.letter(cell) else { continue };
                *held.entry((letter, self.colour(cell))).or_default() += 1;
                let is_step = |&other: &usize| {
                    self.letter(other).is_some_and(|other| steps.contains(&(letter, other)))
                };
                region.extend(
                    self.neighbours(cell).filter(is_step).filter(|&other| seen.insert(other)),
                );
            }
            let suffices = [0, 1].map(|colour| {
                region.len() >= word.len()
                    && needed.iter().all(|(&(letter, offset), count)| {
                        held.get(&(letter, colour ^ offset)) >= Some(count)
                    })
            });
            starts.extend(
                region.into_iter().filter(|&cell| {
                    self.letter(cell) == Some(first) && suffices[self.colour(cell)]
                }),
            );
        }
        // A long path is likelier to start in a corner than in the open.
        starts.sort_by_cached_key(|&cell| {
            self.neighbours(cell).filter(|it| seen.contains(it)).count()
        });
        Ok(starts)
    }

    /// Whether enough unused cells can be reached from `cell`. Far from the end it looks only so far.
    pub(super) fn has_room(
        &self,
        cell: usize,
        rest: &[char],
        is_used: &mut [bool],
        budget: &Budget,
    ) -> bool {
        const HORIZON: usize = 128;
        let needed = rest.len().min(HORIZON);
        let may_hold = |cell: usize| {
            self.letter(cell).is_some_and(|it| rest.len() > HORIZON || rest.contains(&it))
        };
        let mut reached = vec![cell];
        let mut next = 0;
        while let Some(&from) = reached.get(next).filter(|_| reached.len() <= needed) {
            next += 1;
            reached.extend(
                self.neighbours(from)
                    .filter(|&it| may_hold(it) && !std::mem::replace(&mut is_used[it], true)),
            );
        }
        reached[1..].iter().for_each(|&cell| is_used[cell] = false);
        // The trace notices at its next step if this was too much.
        let _ = budget.spend(next as u64 * 4);
        reached.len() > needed
    }
}
