//! Why a word is not in the grid, and where it could go.

use base::{Budget, Stopped};
use rustc_hash::FxHashSet;

use super::read::can_be_cell;
use super::search::{Fit, Occurrences, Query, Searcher, Trace, outwards_from};
use super::{Directions, Grid, Movement, Path, Puzzle, Rule, letters};

/// A shorter word is one letter off somewhere in almost any grid.
const SHORTEST_NEAR_MISS: usize = 3;
/// For the same reason, it takes a longer word to show two letters swapped, or any two wrong.
const SHORTEST_WITH_SWAP: usize = 4;
const SHORTEST_WITH_TWO_SLIPS: usize = 7;

/// The cells of a place, with the letters of each.
pub type Placement<'a> = Vec<(usize, &'a [char])>;

/// A cell that has the wrong letter, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slip {
    pub cell: usize,
    pub wanted: char,
}

impl Slip {
    /// The grid without these slips.
    pub fn mended(slips: &[Slip], grid: &Grid) -> Grid {
        let mut mended = grid.clone();
        slips.iter().for_each(|slip| mended.set(slip.cell, &[slip.wanted]));
        mended
    }
}

/// A path that spells the word but for a cell or two.
#[derive(Clone, Debug)]
pub struct NearMiss {
    pub path: Path,
    /// In reading order.
    pub slips: Vec<Slip>,
}

impl NearMiss {
    /// None if the path spells the word, or if it is too far off to be more than chance.
    fn along(path: &[usize], word: &[char], grid: &Grid) -> Option<NearMiss> {
        let (mut rest, mut slips) = (word, Vec::new());
        for &cell in path {
            let (letters, &wanted) = (grid.spells(cell, rest), rest.first()?);
            slips.extend(letters.is_none().then_some(Slip { cell, wanted }));
            rest = &rest[letters.unwrap_or(1)..];
        }
        let is_likely = match slips[..] {
            [_] => true,
            [a, b] => {
                let is_swap = grid.letters(a.cell) == [b.wanted]
                    && grid.letters(b.cell) == [a.wanted]
                    && grid.pos(a.cell).touches(grid.pos(b.cell));
                is_swap || word.len() >= SHORTEST_WITH_TWO_SLIPS
            }
            _ => false,
        };
        slips.sort_unstable();
        is_likely.then(|| NearMiss { path: path.to_vec(), slips })
    }
}

impl Searcher<'_> {
    fn starts(&self, word: &[char]) -> impl Iterator<Item = usize> {
        self.cells_starting(word[0]).iter().copied()
    }

    /// The longest start of the word that was seen within the budget.
    pub fn furthest(&self, word: &[char], budget: &Budget) -> Path {
        let fit = |cell, at| self.grid.spells(cell, &word[at..]).map(Fit::exact);
        self.trace(&Trace::exact(word), self.starts(word), fit, budget, &mut |_| false).furthest
    }

    /// The first path on which one letter is wrong.
    pub fn near_miss(&self, word: &[char], budget: &Budget) -> Option<NearMiss> {
        let mut first = None;
        self.visit_near_misses(word, 1, budget, |miss| {
            first = Some(miss);
            false
        });
        first
    }

    /// All that were seen within the budget and can be mended, some of them more than once.
    pub(crate) fn near_misses(&self, word: &[char], budget: &Budget) -> Vec<NearMiss> {
        let mut all = Vec::new();
        let most = if word.len() < SHORTEST_WITH_SWAP { 1 } else { 2 };
        // Those with one slip matter most, so they get the first of the steps.
        for slips in 1..=most {
            self.visit_near_misses(word, slips, budget, |miss| {
                let is_writable = miss.slips.iter().all(|slip| can_be_cell(slip.wanted));
                all.extend((is_writable && miss.slips.len() == slips).then_some(miss));
                true
            });
        }
        all
    }

    /// Reports each path with up to so many `slips`, until `visit` says false.
    fn visit_near_misses(
        &self,
        word: &[char],
        slips: usize,
        budget: &Budget,
        mut visit: impl FnMut(NearMiss) -> bool,
    ) {
        if word.len() < SHORTEST_NEAR_MISS {
            return;
        }
        let (grid, is_plain) = (self.grid, self.is_plain(word));
        let as_fault = |cell: usize| {
            let takes_one_letter = grid.letters(cell).len() == 1 || grid.is_empty(cell);
            takes_one_letter.then_some(Fit { letters: 1, is_fault: true })
        };
        // Of one letter more than there are slips, some letter is right, and can be looked up. A word
        // that may have a tile can only be traced from its start.
        let anchors = [0, word.len() - 1, word.len() / 2];
        let mut goes_on = true;
        for &anchor in &anchors[..=if is_plain { slips } else { 0 }] {
            let (ordered, turn) = outwards_from(word, anchor);
            let trace = Trace { turn, faults: slips, ..Trace::exact(&ordered) };
            let fit = |cell, at| {
                self.exact_fit(cell, &ordered[at..], is_plain).or_else(|| as_fault(cell))
            };
            let anywhere = grid.cells().take_while(|_| !is_plain);
            let starts = self.starts(&ordered).chain(anywhere);
            self.trace(&trace, starts, fit, budget, &mut |path| {
                goes_on = budget.spend(path.len() as u64).is_ok()
                    && NearMiss::along(path, word, grid).is_none_or(&mut visit);
                goes_on
            });
            if !goes_on {
                return;
            }
        }
    }

    /// A path that spells the word but for its accents.
    pub fn but_for_accents(&self, word: &[char], budget: &Budget) -> Option<Path> {
        let grid = self.grid;
        if word.iter().all(char::is_ascii) && self.index().is_ascii() {
            return None;
        }
        let bare = letters::without_accents(word);
        let fit = |cell: usize, at: usize| {
            let letters = letters::without_accents(grid.letters(cell));
            let is_next = !letters.is_empty() && bare[at..].starts_with(&letters);
            is_next.then(|| Fit::exact(letters.len()))
        };
        let is_alike = |letter| letters::without_accents(&[letter]).first() == bare.first();
        let alike = self.index().letters().filter(|&letter| is_alike(letter));
        let mut starts: Vec<usize> =
            alike.flat_map(|it| self.cells_starting(it)).copied().collect();
        starts.sort_unstable();
        self.trace_first(&Trace::exact(&bare), starts, fit, budget, |_| true).ok()?
    }

    /// A cell that the word would be found with, were it allowed to use that cell twice.
    pub fn reused_cell(&self, word: &[char], budget: &Budget) -> Option<usize> {
        let trace = Trace { may_reuse: true, ..Trace::exact(word) };
        let fit = |cell, at| self.grid.spells(cell, &word[at..]).map(Fit::exact);
        let path = self.trace_first(&trace, self.starts(word), fit, budget, |_| true).ok()??;
        let mut seen = FxHashSet::default();
        path.into_iter().find(|&cell| !seen.insert(cell))
    }

    /// A place for the word in which each cell is right already, or `is_free`. `seed` makes the
    /// choice random.
    pub fn room_for<'w>(
        &self,
        word: &'w [char],
        is_free: impl Fn(usize) -> bool,
        seed: Option<u64>,
        budget: &Budget,
        mut accept: impl FnMut(&Placement<'w>) -> bool,
    ) -> Result<Option<Placement<'w>>, Stopped> {
        // For each letter, how many from it on go into one free cell.
        let mut cluster_at = Vec::with_capacity(word.len());
        for cluster in letters::clusters(word) {
            cluster_at.push(cluster.len());
            cluster_at.extend(std::iter::repeat_n(1, cluster.len() - 1));
        }
        let taken = |cell, at: usize| {
            self.grid.spells(cell, &word[at..]).or_else(|| is_free(cell).then(|| cluster_at[at]))
        };
        let placement = |path: &[usize]| -> Placement<'w> {
            let mut rest = word;
            let mut letters_of = |cell| rest.split_off(..taken(cell, word.len() - rest.len())?);
            path.iter().filter_map(|&cell| Some((cell, letters_of(cell)?))).collect()
        };
        let fit = |cell, at| taken(cell, at).map(Fit::exact);
        let trace = Trace { seed, ..Trace::exact(word) };
        let starts = scattered(self.grid.cells().len(), seed);
        let path =
            self.trace_first(&trace, starts, fit, budget, |path| accept(&placement(path)))?;
        Ok(path.map(|path| placement(&path)))
    }
}

/// Each number below `count` once: in order, or with a seed in a scattered order.
pub(super) fn scattered(count: usize, seed: Option<u64>) -> impl Iterator<Item = usize> {
    // It is larger than any grid, so it has no factor in common with `count`.
    const PRIME: u64 = 15_485_863;
    let (first, stride) = seed.map_or((0, 1), |seed| (seed % PRIME, PRIME));
    (0..count as u64).map(move |index| ((first + index * stride) % count as u64) as usize)
}

/// Another rule, and where each of the puzzle's words stands under it.
#[derive(Debug)]
pub struct Alternative {
    pub rule: Rule,
    pub places: Vec<Occurrences>,
    /// Whether it finds most of the missing words, and more than it loses.
    pub suits_most: bool,
}

/// The rules that the author may have meant, the nearest to the present one first. Each is searched
/// for this many `steps`.
pub fn alternatives(
    puzzle: &Puzzle,
    present: &[Occurrences],
    steps: u64,
    budget: &Budget,
) -> Vec<Alternative> {
    let now = puzzle.rule;
    let walking = |movement| Rule { movement, directions: Directions::ALL, ..now };
    let wrapping = Rule { wraps: true, ..now };
    let rules = match now.movement {
        Movement::Snake => vec![walking(Movement::Straight), walking(Movement::Boggle), wrapping],
        Movement::Straight => {
            vec![
                walking(Movement::Straight),
                wrapping,
                walking(Movement::Snake),
                walking(Movement::Boggle),
            ]
        }
        Movement::Boggle | Movement::Strands => vec![wrapping],
    };
    let queries: Vec<_> = puzzle.words.iter().map(|word| Query::first(&word.letters)).collect();
    let missing = present.iter().filter(|places| places.is_missing()).count();
    let gains = |from: &[Occurrences], to: &[Occurrences]| {
        from.iter().zip(to).filter(|(from, to)| from.is_missing() && to.is_found()).count()
    };
    let locate = |rule| {
        let searcher = Searcher::new(&puzzle.grid, rule);
        let places = budget.within(steps, |budget| searcher.locate(&queries, budget));
        let (gained, lost) = (gains(present, &places), gains(&places, present));
        Alternative { rule, places, suits_most: gained * 2 > missing && gained > lost }
    };
    rules.into_iter().filter(|&rule| rule != now).map(locate).collect()
}
