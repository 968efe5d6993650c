//! The clues that a person can do without.

use std::ops::RangeInclusive;

use base::{Budget, Stopped};

use super::{Clue, Rater};
use crate::logic::Band;
use crate::solve::{self, Verdict};
use crate::{Digit, Digits, Findings, Puzzle};

/// Most clues are quickly seen to be needed, because a second solution turns up without them.
const STEPS_FOR_A_GLANCE: u64 = 1_000_000;
const STEPS_PER_SOLVE: u64 = 100_000_000;

impl Rater<'_> {
    /// The easiest band whose steps solve a puzzle that has one solution.
    pub fn lowest_band(self, puzzle: &Puzzle, budget: &Budget) -> Result<Band, Stopped> {
        self.on_board(puzzle, budget, |mut board| {
            for band in [Band::Easy, Band::Medium, Band::Hard, Band::Expert] {
                if board.sweep(band, budget)?.is_solved {
                    return Ok(band);
                }
            }
            Ok(Band::Extreme)
        })
    }

    /// Takes out each of the clues in turn, if the steps of the highest of the `bands` still lead to
    /// the solution. Gives the indices of those that went. What is left is rated within the `bands`.
    pub fn spare(
        self,
        puzzle: &Puzzle,
        solution: &[Digit],
        clues: &[Clue],
        bands: RangeInclusive<Band>,
        budget: &Budget,
    ) -> Findings<usize> {
        let mut spare = Findings { items: Vec::new(), is_complete: true };
        let mut versions = vec![puzzle.clone()];
        for (index, clue) in clues.iter().enumerate() {
            if budget.poll().is_err() {
                return Findings { is_complete: false, ..spare };
            }
            let fewer = clue.removed_from(&versions[spare.items.len()]);
            match self.leads_to(&fewer, solution, *bands.end(), budget) {
                Ok(true) => {
                    spare.items.push(index);
                    versions.push(fewer);
                }
                Ok(false) => {}
                Err(Stopped) => spare.is_complete = false,
            }
        }
        // The rating takes one step at a time, which now and then leads it along another way.
        while let [_, .., last] = &versions[..]
            && self.rating(last, budget).is_some_and(|band| !bands.contains(&band))
        {
            spare.items.pop();
            versions.pop();
        }
        spare
    }

    /// A few of the clues, without which a puzzle that is too easy is rated in the band.
    pub fn too_helpful(
        self,
        puzzle: &Puzzle,
        solution: &[Digit],
        clues: &[Clue],
        band: Band,
        budget: &Budget,
    ) -> Option<Vec<usize>> {
        const ATTEMPTS: usize = 4;
        let without = |indices: &[usize]| {
            indices.iter().fold(puzzle.clone(), |rest, &index| clues[index].removed_from(&rest))
        };
        let easier = band.easier()?;
        let is_too_easy = |puzzle: &Puzzle| self.leads_to(puzzle, solution, easier, budget);
        let (mut order, mut rng) = (Vec::from_iter(0..clues.len()), fastrand::Rng::with_seed(0));
        for _ in 0..ATTEMPTS {
            let (mut gone, mut rest) = (Vec::new(), puzzle.clone());
            for &index in &order {
                let fewer = clues[index].removed_from(&rest);
                if is_too_easy(&fewer).ok()? {
                    gone.push(index);
                    rest = fewer;
                } else if self.leads_to(&fewer, solution, band, budget).ok()? {
                    // Those that went on the way come back if they can.
                    let mut needed = vec![index];
                    while let Some(other) = gone.pop() {
                        if is_too_easy(&without(&[&gone[..], &needed].concat())).ok()? {
                            needed.push(other);
                        }
                    }
                    if self.rating(&without(&needed), budget) == Some(band) {
                        return Some(needed);
                    }
                    break;
                }
            }
            rng.shuffle(&mut order);
        }
        None
    }

    /// The clues without any one of which the steps of the band get just as far. Gives their indices.
    pub fn unused(
        self,
        puzzle: &Puzzle,
        clues: &[Clue],
        band: Band,
        budget: &Budget,
    ) -> Findings<usize> {
        let mut unused = Findings { items: Vec::new(), is_complete: false };
        // Where extreme steps get stuck is not known, but they finish whatever can be finished.
        let end = |puzzle: &Puzzle| match band {
            Band::Extreme => self.finish(puzzle, budget).map(|solution| {
                let counted = solution.iter().flat_map(|it| &it[..puzzle.rules.counted()]);
                (solution.is_some(), counted.map(|&it| Digits::only(it)).collect())
            }),
            _ => self.reach(puzzle, band, budget).map(|it| (it.is_solved, it.domains)),
        };
        let Ok(whole @ (is_solved, _)) = &end(puzzle) else { return unused };
        if band == Band::Extreme && !is_solved {
            return unused;
        }
        for (index, clue) in clues.iter().enumerate() {
            let fewer = clue.removed_from(puzzle);
            if *is_solved && has_several_solutions(&fewer, budget) {
                continue;
            }
            let Ok(without) = end(&fewer) else { return unused };
            unused.items.extend((without == *whole).then_some(index));
        }
        Findings { is_complete: true, ..unused }
    }

    pub(super) fn leads_to(
        self,
        puzzle: &Puzzle,
        solution: &[Digit],
        band: Band,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        if band == Band::Extreme {
            return Ok(self
                .finish(puzzle, budget)?
                .is_some_and(|it| puzzle.rules.are_same(&it, solution)));
        }
        if has_several_solutions(puzzle, budget) {
            return Ok(false);
        }
        let reach = budget.within(STEPS_PER_SOLVE, |it| self.reach(puzzle, band, it))?;
        let is_right = |var: usize| reach.domains[var].contains(solution[var]);
        Ok(reach.is_solved && (0..puzzle.rules.counted()).all(is_right))
    }
}

/// As far as a short search shows.
fn has_several_solutions(puzzle: &Puzzle, budget: &Budget) -> bool {
    let verdict = budget.within(STEPS_FOR_A_GLANCE, |budget| solve::verdict(puzzle, budget));
    matches!(verdict, Verdict::Multiple(..))
}
