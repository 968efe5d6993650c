//! The listed words that have another word's letters in them, and whether they share its cells.
//!
//! This asks the grid, so it also sees the places that a search has not kept.

use std::collections::BTreeSet;

use base::{Budget, Stopped};
use rustc_hash::FxHashMap;

use super::search::{Searcher, Trace, outwards_from};
use super::{Puzzle, letters};

/// What it costs to set up a trace.
const STEPS_PER_TRACE: u64 = 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Holder<'a> {
    pub(super) word: usize,
    pub(super) letters: &'a [char],
    /// How many of its letters come before the part.
    offset: usize,
    /// Whether it has the part backwards.
    is_reversed: bool,
}

/// For each of the `parts`, those of the puzzle's `words` that have it, either way round.
pub(super) fn by_part<'a>(
    puzzle: &'a Puzzle,
    words: impl Iterator<Item = usize>,
    parts: impl Iterator<Item = &'a [char]>,
    budget: &Budget,
) -> Result<FxHashMap<&'a [char], Vec<Holder<'a>>>, Stopped> {
    let mut holders = FxHashMap::from_iter(parts.map(|part| (part, Vec::new())));
    let lengths = BTreeSet::from_iter(holders.keys().map(|part| part.len()));
    for word in words.take_while(|_| !lengths.is_empty()) {
        let letters = puzzle.words[word].letters.as_slice();
        let backwards = letters::reversed(letters);
        for &length in lengths.range(..=letters.len()) {
            budget.spend(((letters.len() - length + 1) * length.div_ceil(8)) as u64)?;
            let windows = letters.windows(length).zip(backwards.windows(length).rev());
            for (offset, (ahead, back)) in windows.enumerate() {
                let holder = Holder { word, letters, offset, is_reversed: false };
                let reversed = Holder { is_reversed: true, ..holder };
                for (part, holder) in [(ahead, holder), (back, reversed)] {
                    if let Some(holders) = holders.get_mut(part) {
                        holders.push(holder);
                    }
                }
            }
        }
    }
    Ok(holders)
}

impl Holder<'_> {
    /// Whether the word has a place that includes `path`, which spells its part.
    pub(super) fn runs_through(
        &self,
        path: &[usize],
        searcher: &Searcher,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        budget.spend(STEPS_PER_TRACE)?;
        let mut path = path.to_vec();
        if self.is_reversed {
            path.reverse();
        }
        let per_letter = |&cell: &usize| searcher.grid.letters(cell).iter().map(move |_| cell);
        let cells = Vec::from_iter(path.iter().flat_map(per_letter));
        // A word that may take a tile can only be traced from its start.
        let is_plain = searcher.is_plain(self.letters);
        let (anchor, starts) = if is_plain {
            (self.offset, &path[..1])
        } else {
            (0, searcher.cells_starting(self.letters[0]))
        };
        let (ordered, turn) = outwards_from(self.letters, anchor);
        let fit = |cell, at: usize| {
            let own = (anchor + at).checked_sub(self.offset).and_then(|at| cells.get(at));
            let is_open = own.is_none_or(|&own| own == cell);
            searcher.exact_fit(cell, &ordered[at..], is_plain).filter(|_| is_open)
        };
        let holds_path = |whole: &[usize]| whole.windows(path.len()).any(|part| part == path);
        let trace = Trace { turn, ..Trace::exact(&ordered) };
        Ok(searcher.trace_first(&trace, starts.iter().copied(), fit, budget, holds_path)?.is_some())
    }
}
