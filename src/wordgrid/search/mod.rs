//! Finding words in a grid.
//!
//! A long list goes through the grid once, as a trie. A short list, and whatever the trie had no
//! time for, is traced word by word, in rounds of growing length so that no word starves the others.

mod prune;
#[cfg(test)]
mod tests;
mod trace;
mod trie;

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::trace::{Fit, Trace, outwards_from};
pub(crate) use self::trie::Trie;
use super::{Direction, Grid, Path, Rule};
use crate::base::{Budget, Stopped};

/// From so many words on, a list is searched as a trie.
const LONG_LIST: usize = 100;
/// The steps that a word has in the first round, beyond those that the grid's size calls for.
const FIRST_ROUND: u64 = 2000;

/// Where a word stands. A path and its reverse count as one place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    pub(crate) paths: Vec<Path>,
    /// Whether there are no others.
    pub(crate) is_exhaustive: bool,
}

impl Places {
    pub(crate) fn first(&self) -> Option<&Path> {
        self.paths.first()
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.paths.is_empty() && self.is_exhaustive
    }

    pub(crate) fn verdict(&self) -> &'static str {
        match self.first() {
            Some(_) => "found",
            None if self.is_exhaustive => "missing",
            None => "undecided",
        }
    }

    fn add(&mut self, path: &[usize]) {
        if !self.paths.iter().any(|known| known == path || known.iter().eq(path.iter().rev())) {
            self.paths.push(path.to_vec());
        }
    }
}

/// A word, and how many of its places are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query<'a> {
    pub(crate) word: &'a [char],
    /// The search goes on until it has so many.
    pub(crate) least: usize,
    /// It takes up to so many if they come cheaply.
    pub(crate) most: usize,
}

impl<'a> Query<'a> {
    pub(crate) fn first(word: &'a [char]) -> Query<'a> {
        Query { word, least: 1, most: 1 }
    }
}

/// A grid under a rule, with the tables that all its words share.
pub(crate) struct Searcher<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) rule: Rule,
    steps: Vec<Direction>,
    /// The cells, by their first letter.
    index: OnceCell<FxHashMap<char, Vec<usize>>>,
    /// The letters that stand one step apart.
    pairs: OnceCell<FxHashSet<(char, char)>>,
    tiles: OnceCell<FxHashSet<&'a [char]>>,
    /// The cells of the path being traced. All false between traces.
    is_used: RefCell<Vec<bool>>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(grid: &'a Grid, rule: Rule) -> Searcher<'a> {
        let (index, pairs, tiles, is_used) = Default::default();
        Searcher { grid, rule, steps: rule.steps().iter().collect(), index, pairs, tiles, is_used }
    }

    pub(crate) fn index(&self) -> &FxHashMap<char, Vec<usize>> {
        self.index.get_or_init(|| {
            let mut index: FxHashMap<char, Vec<usize>> =
                FxHashMap::with_capacity_and_hasher(32, Default::default());
            for cell in self.grid.cells() {
                if let Some(&first) = self.grid.letters(cell).first() {
                    index.entry(first).or_insert_with(|| Vec::with_capacity(16)).push(cell);
                }
            }
            index
        })
    }

    pub(crate) fn cells_starting(&self, letter: char) -> &[usize] {
        self.index().get(&letter).map_or(&[], Vec::as_slice)
    }

    /// Whether the word takes one cell for each letter, because no tile could be part of it.
    pub(crate) fn is_plain(&self, word: &[char]) -> bool {
        let tiles = self.tiles.get_or_init(|| self.grid.tiles().collect());
        tiles.len() < 200
            && tiles.iter().all(|tile| word.windows(tile.len()).all(|part| part != *tile))
    }

    /// A plain word may be sought backwards, and then a tile could seem to spell a part of it.
    pub(crate) fn exact_fit(&self, cell: usize, rest: &[char], is_plain: bool) -> Option<Fit> {
        self.grid.spells(cell, rest).filter(|&letters| letters == 1 || !is_plain).map(Fit::exact)
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let pos = self.grid.pos(cell);
        self.steps.iter().filter_map(move |&it| {
            Some(self.grid.step(pos, it, self.rule.wraps)?.index(self.grid.columns))
        })
    }

    /// The places of each word. No word is empty.
    pub(crate) fn locate(&self, queries: &[Query], budget: &Budget) -> Vec<Places> {
        let mut all = vec![Places::default(); queries.len()];
        let cells = self.grid.cells().len() as u64;
        if queries.len() >= LONG_LIST
            && budget
                .within(cells * 400 + 2_000_000, |budget| self.sweep(queries, &mut all, budget))
                .is_ok()
        {
            return all;
        }
        let mut waiting: Vec<usize> = (0..queries.len()).collect();
        let (mut steps, mut is_first_round) = (FIRST_ROUND + cells, true);
        while !waiting.is_empty() && budget.poll().is_ok() {
            waiting.retain(|&index| {
                let (query, places) = (queries[index], &mut all[index]);
                let outcome = budget
                    .within(steps, |budget| self.search(query, places, !is_first_round, budget));
                outcome.is_err() && places.paths.len() < query.least
            });
            (steps, is_first_round) = (steps.saturating_mul(4), false);
        }
        all
    }

    fn sweep(&self, queries: &[Query], all: &mut [Places], budget: &Budget) -> Result<(), Stopped> {
        let mut order: Vec<usize> = (0..queries.len()).collect();
        order.sort_by_key(|&index| queries[index].word);
        let groups: Vec<&[usize]> =
            order.chunk_by(|&a, &b| queries[a].word == queries[b].word).collect();
        let trie = Trie::new(groups.iter().map(|group| queries[group[0]].word));
        trie.walk(self.grid, self.rule, budget, &mut |word, path| {
            for &index in groups[word] {
                if all[index].paths.len() < queries[index].most {
                    all[index].add(&path());
                }
            }
        })?;
        all.iter_mut()
            .zip(queries)
            .for_each(|(places, query)| places.is_exhaustive = places.paths.len() < query.most);
        Ok(())
    }

    /// Adds to `places`. A `careful` search costs more for each step, and prunes more.
    fn search(
        &self,
        query: Query,
        places: &mut Places,
        is_careful: bool,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let word = query.word;
        budget.spend(1)?;
        let is_plain = self.is_plain(word);
        let rarity = |at: usize| self.cells_starting(word[at]).len();
        let rarest = (0..word.len())
            .min_by_key(|&at| rarity(at))
            .filter(|&at| is_plain && rarity(at) < rarity(0));
        let anchor = rarest.unwrap_or(0);
        let starts = match is_careful && is_plain {
            true => self.viable_starts(word, anchor, budget)?.into(),
            false => std::borrow::Cow::Borrowed(self.cells_starting(word[anchor])),
        };
        let mut is_cut = false;
        let mut visit = |path: &[usize]| {
            places.add(path);
            is_cut = budget.spend(places.paths.len() as u64).is_err()
                || places.paths.len() >= query.most;
            !is_cut
        };
        if is_plain && self.rule.is_straight() && !self.rule.wraps {
            self.scan_lines(word, anchor, &starts, budget, &mut visit)?;
        } else {
            let (ordered, turn) = outwards_from(word, anchor);
            let is_careful = is_careful && is_plain && !self.rule.is_straight();
            let fit = |cell, at| self.exact_fit(cell, &ordered[at..], is_plain);
            self.trace(
                &Trace { turn, is_careful, ..Trace::exact(&ordered) },
                starts.iter().copied(),
                fit,
                budget,
                &mut visit,
            )?;
        }
        places.is_exhaustive = !is_cut;
        if is_cut && places.paths.len() < query.most { Err(Stopped) } else { Ok(()) }
    }

    /// The classic word search needs no stack: a line is a first cell and a stride.
    fn scan_lines(
        &self,
        word: &[char],
        anchor: usize,
        starts: &[usize],
        budget: &Budget,
        visit: &mut dyn FnMut(&[usize]) -> bool,
    ) -> Result<(), Stopped> {
        let Grid { rows, columns, .. } = *self.grid;
        let (before, after) = (-(anchor as isize), (word.len() - 1 - anchor) as isize);
        for &start in starts {
            let (pos, mut steps) = (self.grid.pos(start), 4);
            for (down, right) in self.steps.iter().map(|direction| direction.offset()) {
                let end = |far: isize| pos.moved((down * far, right * far), rows, columns);
                let (Some(first), Some(_)) = (end(before), end(after)) else { continue };
                let line = (0..word.len() as isize).map(|at| {
                    first.index(columns).wrapping_add_signed(at * (down * columns as isize + right))
                });
                let spelt = line
                    .clone()
                    .zip(word)
                    .take_while(|&(cell, &letter)| self.grid.letters(cell) == [letter])
                    .count();
                steps += spelt as u64;
                if spelt == word.len() && !visit(&line.collect::<Path>()) {
                    return Ok(());
                }
            }
            budget.spend(steps)?;
        }
        Ok(())
    }
}
