//! Which places of the listed words lie within longer ones.
//!
//! The first search keeps only some places of each word. Where those leave the answer open, the
//! search goes on here.

use base::{Budget, Stopped};

use super::enclosing::EnclosingWords;
use super::holders::{self, Holder};
use super::search::{Occurrences, Query, Searcher};
use super::{Movement, Path, Puzzle, Word};

/// Every word gets a short turn before any gets a long one, so that none starves the others.
const STEPS_PER_TURN: [u64; 2] = [5000, 10_000_000];
const STEPS_IN_ALL: u64 = 50_000_000;
/// Each further search asks for this many times as many places.
const GROWTH: usize = 8;

/// How one word lies among the others.
#[derive(Clone, Debug)]
pub(super) struct Nesting {
    /// For each of its places, the longer word that it lies within.
    pub(super) outer_words: Vec<Option<usize>>,
    /// Whether enough is known for the checks of this word.
    pub(super) is_settled: bool,
}

/// The nesting of each word. A word may get more `places`.
pub(super) fn find(
    puzzle: &Puzzle,
    searcher: &Searcher,
    places: &mut [Occurrences],
    budget: &Budget,
) -> Vec<Nesting> {
    let index = EnclosingWords::new(places, puzzle.grid.cells().len());
    let nesting = |it| Nesting { outer_words: index.outer_words(it), is_settled: true };
    let mut all: Vec<Nesting> = places.iter().map(nesting).collect();
    let is_partial = |&word: &usize| {
        !places[word].is_exhaustive || places[word].paths.iter().any(|path| index.may_miss(path))
    };
    let partial = Vec::from_iter((0..places.len()).filter(is_partial));
    // Under strands, a nested word leaves no tiling.
    if partial.is_empty() || puzzle.rule.movement == Movement::Strands {
        return all;
    }
    let found = || (0..places.len()).filter(|&word| places[word].is_found());
    let parts = found().map(|word| puzzle.words[word].letters.as_slice());
    // This ignores the clock, so that a word which no other one holds is never left in doubt.
    let holders = Budget::unlimited()
        .within(STEPS_IN_ALL, |it| holders::by_part(puzzle, partial.into_iter(), parts, it));

    let mut waiting = Vec::from_iter(found());
    let mut longer_lists = vec![None; places.len()];
    if let Ok(holders) = &holders {
        let mut settle = |at: usize, budget: &Budget| {
            let word = &puzzle.words[at];
            let inquiry =
                Inquiry { word, holders: &holders[&word.letters[..]], index: &index, searcher };
            inquiry.settle(&places[at], &mut longer_lists[at], &mut all[at], budget)
        };
        budget.within(STEPS_IN_ALL, |budget| {
            for steps in STEPS_PER_TURN {
                waiting.retain(|&at| budget.within(steps, |budget| settle(at, budget)).is_err());
            }
        });
    }
    waiting.into_iter().for_each(|word| all[word].is_settled = false);
    for (places, more) in places.iter_mut().zip(longer_lists) {
        if let Some(more) = more {
            *places = more;
        }
    }
    all
}

/// The search for the places that one word has to itself.
struct Inquiry<'a, 'grid> {
    word: &'a Word,
    /// Those of which the index may lack a place.
    holders: &'a [Holder<'a>],
    index: &'a EnclosingWords<'a>,
    searcher: &'a Searcher<'grid>,
}

impl Inquiry<'_, '_> {
    /// Goes on until the word has enough places of its own, or all of its places are known. If
    /// that takes more than the `known` ones, `more` replaces them.
    fn settle(
        &self,
        known: &Occurrences,
        more: &mut Option<Occurrences>,
        nesting: &mut Nesting,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        // Where places are counted, one too many settles it.
        let is_counted = self.word.is_counted_under(self.searcher.rule);
        let enough = if is_counted { self.word.times() + 1 } else { 1 };
        loop {
            let places = more.as_ref().unwrap_or(known);
            let mut own = 0;
            for (path, outer) in places.paths.iter().zip(&mut nesting.outer_words) {
                if outer.is_none() && own < enough {
                    *outer = self.outer_word(path, budget)?;
                    own += usize::from(outer.is_none());
                }
            }
            if own == enough || places.is_exhaustive {
                return Ok(());
            }
            let most = GROWTH * places.paths.len();
            let query = Query { word: &self.word.letters, least: most, most };
            let places = self.searcher.locate(&[query], budget).remove(0);
            budget.poll()?;
            nesting.outer_words = self.index.outer_words(&places);
            *more = Some(places);
        }
    }

    fn outer_word(&self, path: &Path, budget: &Budget) -> Result<Option<usize>, Stopped> {
        for holder in self.holders.iter().filter(|it| it.letters.len() > self.word.letters.len()) {
            if holder.runs_through(path, self.searcher, budget)? {
                return Ok(Some(holder.word));
            }
        }
        Ok(None)
    }
}
