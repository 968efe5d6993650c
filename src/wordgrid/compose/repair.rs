//! The smallest change to a grid's letters that brings back its missing words.
//!
//! Each word could be mended by any of its near misses. A depth-first search takes one for each
//! word, those that serve several words first, and leaves a branch once it cannot beat the best so
//! far. Among changes that mend as many words, one that also restores the tiling or the hidden
//! message wins, since that shows where the words were meant to be.

use base::{Budget, Stopped};
use rustc_hash::FxHashMap;

use super::mending::{harmless, is_rude, spare_cells};
use crate::message::{self, MessageVerdict};
use crate::missing::{NearMiss, Slip};
use crate::search::Searcher;
use crate::tiling::Tiling;
use crate::{Movement, Path, Puzzle, SearchResults};

/// The steps for the near misses of one word, beyond those that the grid's size calls for.
const STEPS_PER_WORD: u64 = 100_000;
const STEPS_PER_CELL: u64 = 20;
/// The cost of one change. Up to 16 words can share it without a remainder.
const WHOLE: usize = 720_720;

#[derive(Clone, Debug, Default)]
pub struct Repair {
    /// In reading order.
    pub slips: Vec<Slip>,
    /// The words that it mends, in order, each with its place in the mended grid.
    pub words: Vec<(usize, Path)>,
}

impl Repair {
    /// With more words missing than this, typing mistakes are not the cause.
    pub const MAX_WORDS: usize = 40;

    /// Mends as many of the missing `words` as it can, breaks no other, and spells nothing unwanted.
    /// It is the best that was found within the budget.
    pub fn of_words(
        puzzle: &Puzzle,
        results: &SearchResults,
        words: &[usize],
        budget: &Budget,
    ) -> Repair {
        let mut search = Search::new(puzzle, results, words, budget);
        let _ = search.run();
        search.best.map(|(_, repair)| repair).unwrap_or_default()
    }

    /// For a Strands grid that has all its words and no tiling. A word with a wrong letter may still
    /// be traced over the cells of others.
    pub fn of_tiling(puzzle: &Puzzle, results: &SearchResults, budget: &Budget) -> Option<Repair> {
        if puzzle.words.len() > Repair::MAX_WORDS || !can_be_tiled(puzzle) {
            return None;
        }
        let words = Vec::from_iter(0..puzzle.words.len());
        let search = Search::new(puzzle, results, &words, budget);
        let mut misses: Vec<NearMiss> =
            words.iter().flat_map(|&word| search.near_misses(word)).collect();
        misses.retain(|miss| evens_out_letters(puzzle, &miss.slips));
        misses.sort_by_key(|miss| miss.slips.len());
        misses.into_iter().take_while(|_| budget.poll().is_ok()).find_map(|miss| {
            let after = search.attempt(&miss.slips)?;
            let is_tiled = search.is_complete(&search.changed(&miss.slips), &after);
            is_tiled.then(|| search.repair(&miss.slips, &after))
        })
    }

    /// The part of it that these words need.
    pub fn slips_of(&self, words: &[usize]) -> Option<Vec<Slip>> {
        let paths: Vec<&Path> = words.iter().map(|&it| self.path_of(it)).collect::<Option<_>>()?;
        let is_needed = |slip: &Slip| paths.iter().any(|path| path.contains(&slip.cell));
        Some(self.slips.iter().copied().filter(is_needed).collect())
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        100 + self.words.iter().map(|(_, path)| 100 + size_of_val(&path[..])).sum::<usize>()
    }

    pub fn path_of(&self, word: usize) -> Option<&Path> {
        self.words.iter().find(|&&(mended, _)| mended == word).map(|(_, path)| path)
    }
}

/// What is wrong with a repair, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    unmended: usize,
    is_incomplete: bool,
    changes: usize,
    is_rude: bool,
}

/// The changes of which any one would mend a word, the likeliest first.
type Choice = Vec<Vec<Slip>>;

struct Search<'a> {
    puzzle: &'a Puzzle,
    results: &'a SearchResults,
    words: &'a [usize],
    searcher: Searcher<'a>,
    /// The cells of the words that are there, and those among them that some word cannot do without.
    is_used: Vec<bool>,
    is_vital: Vec<bool>,
    /// How many of the words each change could serve.
    demand: FxHashMap<Slip, usize>,
    best: Option<(Cost, Repair)>,
    budget: &'a Budget<'a>,
}

impl<'a> Search<'a> {
    fn new(
        puzzle: &'a Puzzle,
        results: &'a SearchResults,
        words: &'a [usize],
        budget: &'a Budget<'a>,
    ) -> Search<'a> {
        let mut is_vital = vec![false; puzzle.grid.cells().len()];
        for places in results.places.iter().filter(|places| places.is_exhaustive) {
            for &cell in places.first().into_iter().flatten() {
                is_vital[cell] |= places.paths.iter().all(|path| path.contains(&cell));
            }
        }
        Search {
            searcher: Searcher::new(&puzzle.grid, puzzle.rule),
            is_used: results.used_cells(puzzle),
            demand: FxHashMap::default(),
            best: None,
            puzzle,
            results,
            words,
            is_vital,
            budget,
        }
    }

    fn run(&mut self) -> Result<(), Stopped> {
        let all: Vec<Vec<NearMiss>> = self.words.iter().map(|&it| self.near_misses(it)).collect();
        for misses in &all {
            let mut slips: Vec<Slip> = misses.iter().flat_map(|it| &it.slips).copied().collect();
            slips.sort_unstable();
            slips.dedup();
            slips.into_iter().for_each(|slip| *self.demand.entry(slip).or_default() += 1);
        }
        let mut choices: Vec<Choice> = all.into_iter().filter_map(|it| self.choice(it)).collect();
        choices.sort_by_key(Vec::len);
        self.extend(&[], self.results, &choices, self.words.len() - choices.len())
    }

    /// One for each change that would mend the word. Those that keep off other words come first,
    /// since a setter's words share few cells and chance takes no such care.
    fn near_misses(&self, word: usize) -> Vec<NearMiss> {
        let steps = STEPS_PER_WORD + STEPS_PER_CELL * self.is_used.len() as u64;
        let letters = &self.puzzle.words[word].letters;
        let mut misses = self.budget.within(steps, |it| self.searcher.near_misses(letters, it));
        misses.retain(|miss| miss.slips.iter().all(|slip| !self.is_vital[slip.cell]));
        let shared = |miss: &NearMiss| miss.path.iter().filter(|&&it| self.is_used[it]).count();
        misses.sort_by_cached_key(|miss| (miss.slips.clone(), shared(miss)));
        misses.dedup_by(|a, b| a.slips == b.slips);
        misses.sort_by_cached_key(shared);
        misses
    }

    /// None if each of the changes would do harm.
    fn choice(&self, misses: Vec<NearMiss>) -> Option<Choice> {
        let mut options: Choice = misses.into_iter().map(|miss| miss.slips).collect();
        options.sort_by_cached_key(|slips| self.share(slips, &[]));
        options.drain(..options.iter().position(|slips| self.attempt(slips).is_some())?);
        Some(options)
    }

    /// The least that one word can pay for those of these changes that are still to be made.
    fn share(&self, slips: &[Slip], made: &[Slip]) -> usize {
        let new = slips.iter().filter(|slip| !made.contains(slip));
        new.map(|slip| WHOLE / self.demand[slip]).sum()
    }

    /// `after` is what the grid holds with the `changes`, and `unmended` words have been given up.
    fn extend(
        &mut self,
        changes: &[Slip],
        after: &SearchResults,
        choices: &[Choice],
        unmended: usize,
    ) -> Result<(), Stopped> {
        let Some((choice, rest)) = choices.split_first() else {
            self.consider(changes, after);
            return Ok(());
        };
        let is_made = |slip: &Slip| changes.contains(slip);
        if choice.iter().any(|slips| slips.iter().all(is_made)) {
            return self.extend(changes, after, rest, unmended);
        }
        for more in choice.iter().filter_map(|slips| joined(changes, slips)) {
            if self.may_improve(&more, rest, unmended)?
                && let Some(after) = self.attempt(&more)
            {
                self.extend(&more, &after, rest, unmended)?;
            }
        }
        if self.may_improve(changes, rest, unmended + 1)? {
            self.extend(changes, after, rest, unmended + 1)?;
        }
        Ok(())
    }

    fn may_improve(
        &self,
        changes: &[Slip],
        rest: &[Choice],
        unmended: usize,
    ) -> Result<bool, Stopped> {
        self.budget.spend(10 + rest.iter().map(|it| 5 * it.len() as u64).sum::<u64>())?;
        let cheapest = |it: &Choice| it.iter().map(|slips| self.share(slips, changes)).min();
        let to_come = rest.iter().filter_map(cheapest).sum::<usize>().div_ceil(WHOLE);
        let least = Cost {
            unmended,
            is_incomplete: false,
            changes: changes.len() + to_come,
            is_rude: false,
        };
        Ok(self.best.as_ref().is_none_or(|&(best, _)| least < best))
    }

    fn changed(&self, changes: &[Slip]) -> Puzzle {
        self.puzzle.with_grid(Slip::mended(changes, &self.puzzle.grid))
    }

    /// What the grid holds with these changes, unless they do harm.
    fn attempt(&self, changes: &[Slip]) -> Option<SearchResults> {
        let changed = self.changed(changes);
        let is_sought = |word: usize| self.results.places[word].is_missing();
        let after = harmless(self.puzzle, self.results, &changed, is_sought, self.budget)?;
        spare_cells(&changed, &after)?;
        // As in a new grid, only words that bend can be so crowded that there is no way around it.
        let is_unfit =
            changed.rule.is_straight() && is_rude(self.puzzle, &changed, &after, self.budget);
        (!is_unfit).then_some(after)
    }

    fn consider(&mut self, changes: &[Slip], after: &SearchResults) {
        let (changed, repair) = (self.changed(changes), self.repair(changes, after));
        let cost = Cost {
            unmended: self.words.len() - repair.words.len(),
            is_incomplete: !self.is_complete(&changed, after),
            changes: changes.len(),
            is_rude: is_rude(self.puzzle, &changed, after, self.budget),
        };
        if self.best.as_ref().is_none_or(|&(best, _)| cost < best) {
            self.best = Some((cost, repair));
        }
    }

    /// Whether the puzzle as a whole comes out right, as far as new letters could see to that.
    fn is_complete(&self, changed: &Puzzle, after: &SearchResults) -> bool {
        if !after.places.iter().all(|places| places.is_found()) {
            return true;
        }
        let is_tiled = matches!(after.tiling, Some(Tiling::Unique(_) | Tiling::Multiple(..)));
        let is_spelt = |text: &Vec<char>| {
            message::judge(changed, after, text, self.budget) == MessageVerdict::Right
        };
        let is_newly_nested =
            |word| after.nested_in(word).is_some() && self.results.nested_in(word).is_none();
        (is_tiled || !can_be_tiled(changed))
            && changed.message.as_ref().is_none_or(is_spelt)
            && (is_tiled || !(0..changed.words.len()).any(is_newly_nested))
    }

    fn repair(&self, changes: &[Slip], after: &SearchResults) -> Repair {
        let is_changed = |path: &&Path| changes.iter().any(|slip| path.contains(&slip.cell));
        let placed = |&word: &usize| Some((word, after.answer(word).filter(is_changed)?.clone()));
        Repair { slips: changes.to_vec(), words: self.words.iter().filter_map(placed).collect() }
    }
}

/// None if they want different letters in one cell.
fn joined(some: &[Slip], others: &[Slip]) -> Option<Vec<Slip>> {
    let mut all = [some, others].concat();
    all.sort_unstable();
    all.dedup();
    all.is_sorted_by(|a, b| a.cell < b.cell).then_some(all)
}

/// Whether it is a Strands puzzle with one cell for each letter of its words.
fn can_be_tiled(puzzle: &Puzzle) -> bool {
    puzzle.rule.movement == Movement::Strands
        && puzzle.letter_count() == puzzle.grid.open_cells().count()
}

/// Whether the grid would then have just the letters that its words have.
fn evens_out_letters(puzzle: &Puzzle, slips: &[Slip]) -> bool {
    let grid = Slip::mended(slips, &puzzle.grid);
    let mut held = grid.spelling(&Vec::from_iter(grid.cells()));
    let mut needed: Vec<char> =
        puzzle.words.iter().flat_map(|word| word.letters.repeat(word.times())).collect();
    held.sort_unstable();
    needed.sort_unstable();
    held == needed
}
