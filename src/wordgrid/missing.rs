//! Why a word is not in the grid, and where it could go.

use super::letters::{self, Letters};
use super::search::{Fit, Places, Query, Searcher, Trace, outwards_from};
use super::{Directions, Path, Puzzle, Rule, Walk};
use crate::base::{Budget, Stopped};

/// A shorter word is one letter off somewhere in almost any grid.
const SHORTEST_NEAR_MISS: usize = 3;

/// The cells of a place, with the letters of each.
pub(crate) type Writing<'a> = Vec<(usize, &'a [char])>;

/// A path that spells the word but for one cell.
#[derive(Clone, Debug)]
pub(crate) struct NearMiss {
    pub(crate) path: Path,
    pub(crate) cell: usize,
    /// What that cell would have to hold.
    pub(crate) wanted: Letters,
}

impl Searcher<'_> {
    fn starts(&self, word: &[char]) -> impl Iterator<Item = usize> {
        self.cells_starting(word[0]).iter().copied()
    }

    /// The longest start of the word that was seen within the budget.
    pub(crate) fn furthest(&self, word: &[char], budget: &Budget) -> Path {
        let fit = |cell, at| self.grid.spells(cell, &word[at..]).map(Fit::exact);
        self.trace_furthest(&Trace::exact(word), self.starts(word), fit, budget, &mut |_| false).1
    }

    pub(crate) fn near_miss(
        &self,
        word: &[char],
        budget: &Budget,
        accept: impl Fn(&NearMiss) -> bool,
    ) -> Option<NearMiss> {
        let grid = self.grid;
        let describe = |path: &[usize]| {
            let mut at = 0;
            let cell = *path
                .iter()
                .find(|&&cell| grid.spells(cell, &word[at..]).map(|it| at += it).is_none())?;
            Some(NearMiss { path: path.to_vec(), cell, wanted: vec![word[at]] })
        };
        // The wrong letter is not the first or not the last, so one end can be looked up.
        let anchors =
            [0, word.len() - 1].into_iter().filter(|&anchor| anchor == 0 || self.is_plain(word));
        anchors.filter(|_| word.len() >= SHORTEST_NEAR_MISS).find_map(|anchor| {
            let (ordered, turn) = outwards_from(word, anchor);
            let ordered = ordered.as_slice();
            let wrong = |cell: usize| {
                (grid.letters(cell).len() == 1 || grid.is_empty(cell))
                    .then_some(Fit { letters: 1, is_fault: true })
            };
            let fit =
                |cell, at| self.exact_fit(cell, &ordered[at..], anchor > 0).or_else(|| wrong(cell));
            let trace = Trace { turn, faults: 1, ..Trace::exact(ordered) };
            let is_wanted = |path: &[usize]| describe(path).is_some_and(|it| accept(&it));
            describe(&self.trace_first(&trace, self.starts(ordered), fit, budget, is_wanted).ok()??)
        })
    }

    /// A path that spells the word but for its accents.
    pub(crate) fn but_for_accents(&self, word: &[char], budget: &Budget) -> Option<Path> {
        if word.iter().chain(self.index().keys()).all(char::is_ascii) {
            return None;
        }
        let bare = letters::without_accents(word);
        let fit = |cell: usize, at: usize| {
            let letters = letters::without_accents(self.grid.letters(cell));
            (!letters.is_empty() && bare[at..].starts_with(&letters))
                .then(|| Fit::exact(letters.len()))
        };
        let alike = self
            .index()
            .iter()
            .filter(|it| letters::without_accents(&[*it.0]).first() == bare.first());
        let mut starts: Vec<usize> = alike.flat_map(|it| it.1).copied().collect();
        starts.sort_unstable();
        self.trace_first(&Trace::exact(&bare), starts, fit, budget, |_| true).ok()?
    }

    /// A cell that the word would be found with, were it allowed to use that cell twice.
    pub(crate) fn reused_cell(&self, word: &[char], budget: &Budget) -> Option<usize> {
        let trace = Trace { may_reuse: true, ..Trace::exact(word) };
        let fit = |cell, at| self.grid.spells(cell, &word[at..]).map(Fit::exact);
        let path = self.trace_first(&trace, self.starts(word), fit, budget, |_| true).ok()??;
        let mut seen = rustc_hash::FxHashSet::default();
        path.into_iter().find(|&cell| !seen.insert(cell))
    }

    /// A place for the word in which each cell is right already, or `is_free`. Each comes with the
    /// letters that it would take. `seed` makes the choice random.
    pub(crate) fn room_for<'w>(
        &self,
        word: &'w [char],
        is_free: impl Fn(usize) -> bool,
        seed: Option<u64>,
        budget: &Budget,
        mut accept: impl FnMut(&[(usize, &'w [char])]) -> bool,
    ) -> Result<Option<Writing<'w>>, Stopped> {
        let mut cluster_at = vec![1; word.len()];
        letters::clusters(word).into_iter().fold(0, |at, cluster| {
            cluster_at[at] = cluster.len();
            at + cluster.len()
        });
        let taken = |cell, at: usize| {
            self.grid.spells(cell, &word[at..]).or_else(|| is_free(cell).then(|| cluster_at[at]))
        };
        let written = |path: &[usize]| {
            let mut rest = word;
            let mut write =
                |cell| Some((cell, rest.split_off(..taken(cell, word.len() - rest.len())?)?));
            path.iter().filter_map(|&cell| write(cell)).collect::<Vec<_>>()
        };
        // A stride that is prime visits each cell once, in a scattered order.
        let cells = self.grid.cells().len();
        let starts = (0..cells).map(|it| {
            seed.map_or(it, |seed| {
                ((seed % 1_000_003 + it as u64 * 15_485_863) % cells as u64) as usize
            })
        });
        let trace = Trace { seed, ..Trace::exact(word) };
        let path = self.trace_first(
            &trace,
            starts,
            |cell, at| taken(cell, at).map(Fit::exact),
            budget,
            |path| accept(&written(path)),
        )?;
        Ok(path.map(|path| written(&path)))
    }
}

/// Another rule, and where each of the puzzle's words stands under it.
#[derive(Debug)]
pub(crate) struct Alternative {
    pub(crate) rule: Rule,
    pub(crate) places: Vec<Places>,
    /// Whether it finds most of the missing words, and more than it loses.
    pub(crate) suits_most: bool,
}

/// The rules that the author may have meant, the nearest to the present one first.
pub(crate) fn alternatives(
    puzzle: &Puzzle,
    present: &[Places],
    steps: u64,
    budget: &Budget,
) -> Vec<Alternative> {
    let now = puzzle.rule;
    let walking = |walk| Rule { walk, directions: Directions::ALL, ..now };
    let wrapping = Rule { wraps: true, ..now };
    let rules = match now.walk {
        Walk::Snake => vec![walking(Walk::Straight), walking(Walk::Boggle), wrapping],
        Walk::Straight => {
            vec![walking(Walk::Straight), wrapping, walking(Walk::Snake), walking(Walk::Boggle)]
        }
        Walk::Boggle | Walk::Strands => vec![wrapping],
    };
    let queries: Vec<_> = puzzle.words.iter().map(|word| Query::first(&word.letters)).collect();
    let locate = |rule| {
        let places =
            budget.within(steps, |it| Searcher::new(&puzzle.grid, rule).locate(&queries, it));
        let gains = |from: &[Places], to: &[Places]| {
            from.iter().zip(to).filter(|(a, b)| a.is_missing() && b.first().is_some()).count()
        };
        let (gained, missing) =
            (gains(present, &places), present.iter().filter(|it| it.is_missing()).count());
        Alternative {
            rule,
            suits_most: gained * 2 > missing && gained > gains(&places, present),
            places,
        }
    };
    rules.into_iter().filter(|&rule| rule != now).map(locate).collect()
}
