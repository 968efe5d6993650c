//! Finding words in a grid.
//!
//! A long list goes through the grid once, as a trie. A short list, and whatever the trie had no
//! time for, is traced word by word, in ever longer rounds so that no word starves the others.

mod index;
mod lines;
mod prune;
#[cfg(test)]
mod tests;
mod trace;
mod trie;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::hash::Hash;

use base::{Budget, Stopped};
use rustc_hash::{FxHashMap, FxHashSet};

use self::index::Index;
pub use self::prune::Shortage;
pub use self::trace::Fit;
pub(crate) use self::trace::{Trace, outwards_from};
pub(crate) use self::trie::{Trie, Visitor};
use super::{Direction, Grid, Path, Rule};

/// From this many words on, a list is searched as a trie.
const LONG_LIST: usize = 100;
/// In a huge grid, a long list gets this many places of each word beyond those that it needs.
const SPARE_PLACES: usize = 3;
/// The steps that a word has in the first round, beyond those that the grid's size calls for.
const FIRST_ROUND: u64 = 2000;
/// Among more kinds of tile, no word is taken for plain: finding out would cost too much.
const MAX_TILES_COMPARED: usize = 200;

/// Where a word stands. A path and its reverse count as one place.
#[derive(Clone, Debug, Default)]
pub struct Occurrences {
    pub paths: Vec<Path>,
    /// Whether there are no others.
    pub is_exhaustive: bool,
}

impl Occurrences {
    pub fn first(&self) -> Option<&Path> {
        self.paths.first()
    }

    pub fn is_found(&self) -> bool {
        !self.paths.is_empty()
    }

    pub fn is_missing(&self) -> bool {
        self.paths.is_empty() && self.is_exhaustive
    }

    pub fn is_undecided(&self) -> bool {
        self.paths.is_empty() && !self.is_exhaustive
    }

    pub(super) fn add(&mut self, path: &[usize]) {
        if !self.paths.iter().any(|known| known == path || known.iter().eq(path.iter().rev())) {
            self.paths.push(path.to_vec());
        }
    }
}

/// A word, and how many of its places are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub word: &'a [char],
    /// The search goes on until it has this many.
    pub least: usize,
    /// It takes up to this many if they come cheaply.
    pub most: usize,
}

impl<'a> Query<'a> {
    pub fn first(word: &'a [char]) -> Query<'a> {
        Query { word, least: 1, most: 1 }
    }
}

/// A grid under a rule, with the tables that all its words share.
pub struct Searcher<'a> {
    pub grid: &'a Grid,
    pub rule: Rule,
    steps: Vec<Direction>,
    /// How far each of them moves in the numbering of the cells.
    strides: Vec<isize>,
    index: OnceCell<Index>,
    /// The letters that stand one step apart.
    pairs: OnceCell<FxHashSet<(char, char)>>,
    tiles: OnceCell<FxHashSet<&'a [char]>>,
    /// The cells of the path being traced. All false between traces.
    is_used: RefCell<Vec<bool>>,
}

impl<'a> Searcher<'a> {
    pub fn new(grid: &'a Grid, rule: Rule) -> Searcher<'a> {
        let stride = |(down, right): (isize, isize)| down * grid.columns as isize + right;
        Searcher {
            grid,
            rule,
            steps: rule.steps().iter().collect(),
            strides: rule.steps().iter().map(|it| stride(it.offset())).collect(),
            index: OnceCell::new(),
            pairs: OnceCell::new(),
            tiles: OnceCell::new(),
            is_used: RefCell::default(),
        }
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.grid))
    }

    pub(crate) fn cells_starting(&self, letter: char) -> &[usize] {
        self.index().cells(letter)
    }

    /// Whether the word takes one cell for each letter, because no tile could be part of it.
    pub fn is_plain(&self, word: &[char]) -> bool {
        let tiles = self.tiles.get_or_init(|| self.grid.tiles().collect());
        let holds = |tile: &[char]| word.windows(tile.len()).any(|part| part == tile);
        tiles.len() < MAX_TILES_COMPARED && !tiles.iter().any(|tile| holds(tile))
    }

    /// A plain word may be sought backwards, and then a tile could seem to spell a part of it.
    pub(crate) fn exact_fit(&self, cell: usize, rest: &[char], is_plain: bool) -> Option<Fit> {
        self.grid.spells(cell, rest).filter(|&letters| letters == 1 || !is_plain).map(Fit::exact)
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (grid, pos) = (self.grid, self.grid.pos(cell));
        let beside = self.steps.iter().filter_map(move |&it| grid.step(pos, it, self.rule.edges()));
        beside.map(|pos| pos.index(grid.columns))
    }

    /// The places of each word. No word is empty.
    pub fn locate(&self, queries: &[Query], budget: &Budget) -> Vec<Occurrences> {
        let mut all = vec![Occurrences::default(); queries.len()];
        let cells = self.grid.cells().len() as u64;
        if queries.len() >= LONG_LIST {
            let steps = 2_000_000 + 400 * cells;
            if budget.within(steps, |budget| self.sweep(queries, &mut all, budget)).is_ok() {
                return all;
            }
        }
        let mut waiting: Vec<usize> = (0..queries.len()).collect();
        let mut steps = FIRST_ROUND + cells;
        let mut is_careful = false;
        while !waiting.is_empty() && budget.poll().is_ok() {
            waiting.retain(|&index| {
                let (query, places) = (queries[index], &mut all[index]);
                let outcome = budget.within(steps, |it| self.search(query, places, is_careful, it));
                outcome.is_err() && places.paths.len() < query.least
            });
            steps = steps.saturating_mul(4);
            is_careful = true;
        }
        all
    }

    /// Looks for all words at once.
    fn sweep(
        &self,
        queries: &[Query],
        all: &mut [Occurrences],
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut order: Vec<usize> = (0..queries.len()).collect();
        order.sort_by_key(|&index| queries[index].word);
        let groups: Vec<&[usize]> =
            order.chunk_by(|&a, &b| queries[a].word == queries[b].word).collect();
        let trie = Trie::new(groups.iter().map(|group| queries[group[0]].word));
        // In a huge grid a short word has places by the hundred, which are not cheap to go on seeking.
        let is_huge = self.grid.cells().len() > trie::FIRST_THINNING;
        let most = |index: usize| match queries[index] {
            Query { least, most, .. } if is_huge => most.min(least + SPARE_PLACES),
            query => query.most,
        };
        let is_done = vec![Cell::new(false); groups.len()];
        trie.walk_until(&is_done, self.grid, self.rule, budget, &mut |word, path| {
            if is_done[word].get() {
                return;
            }
            for &index in groups[word] {
                if all[index].paths.len() < most(index) {
                    all[index].add(&path());
                }
            }
            is_done[word].set(groups[word].iter().all(|&it| all[it].paths.len() >= most(it)));
        })?;
        for (index, places) in all.iter_mut().enumerate() {
            places.is_exhaustive = places.paths.len() < most(index);
        }
        Ok(())
    }

    /// Adds to `places`. A careful search costs more for each step, and prunes more.
    fn search(
        &self,
        query: Query,
        places: &mut Occurrences,
        is_careful: bool,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let word = query.word;
        budget.spend(1)?;
        let is_plain = self.is_plain(word);
        let is_careful = is_careful && is_plain;
        let anchor = if is_plain { self.rarest_letter(word) } else { 0 };
        let starts = if is_careful {
            Cow::Owned(self.viable_starts(word, anchor, budget)?)
        } else {
            Cow::Borrowed(self.cells_starting(word[anchor]))
        };
        let mut is_cut_short = false;
        let mut visit = |path: &[usize]| {
            places.add(path);
            let count = places.paths.len();
            is_cut_short = budget.spend(count as u64).is_err() || count >= query.most;
            !is_cut_short
        };
        if is_plain && self.rule.is_straight() && !self.rule.wraps {
            self.scan_lines(word, anchor, &starts, budget, &mut visit)?;
        } else {
            let (ordered, turn) = outwards_from(word, anchor);
            let is_careful = is_careful && !self.rule.is_straight();
            let trace = Trace { turn, is_careful, ..Trace::exact(&ordered) };
            let fit = |cell, at| self.exact_fit(cell, &ordered[at..], is_plain);
            self.trace(&trace, starts.iter().copied(), fit, budget, &mut visit).outcome?;
        }
        places.is_exhaustive = !is_cut_short;
        if is_cut_short && places.paths.len() < query.most { Err(Stopped) } else { Ok(()) }
    }

    /// The index of the word's letter that the fewest cells hold.
    fn rarest_letter(&self, word: &[char]) -> usize {
        let index = self.index();
        (0..word.len()).min_by_key(|&at| index.cells(word[at]).len()).unwrap_or(0)
    }
}

fn tally<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
