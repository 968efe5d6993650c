//! Other clues in the place of one, for a puzzle that is too easy and can spare none.
//!
//! The clues that do most make the easiest puzzles. So these are drawn at random, from those that
//! rule out another solution, and many such versions are tried.

use std::cmp::Reverse;

use base::Budget;
use solver::Requirement;

use super::places::{Room, places};
use super::targets::{constraints, givens};
use super::{Brief, Clue, Rater};
use crate::logic::{Band, Reach};
use crate::solve::{self, Verdict};
use crate::{Digit, Puzzle};

/// So many weak clues may stand in for a strong one.
const MAX_NEW_CLUES: usize = 3;
/// Each old clue gets so many versions in its turn, and has so many turns.
const VERSIONS_PER_TURN: usize = 6;
const TURNS: usize = 8;
const STEPS_PER_VERDICT: u64 = 3_000_000;
const STEPS: u64 = 400_000_000;

#[derive(Debug)]
pub struct Replacement {
    pub old: Clue,
    /// They are constraints if it is one, and givens otherwise.
    pub new: Vec<Clue>,
    /// The puzzle with the change made. It has the same solution.
    pub puzzle: Puzzle,
}

/// The puzzle without one of its clues.
struct Gap<'a> {
    old: &'a Clue,
    rest: Puzzle,
    /// Where the quick steps get stuck in it.
    reach: &'a Reach,
}

impl Rater<'_> {
    /// Replaces one of the `clues`, so that the puzzle is rated in the band.
    pub fn replacement(
        self,
        puzzle: &Puzzle,
        solution: &[Digit],
        clues: &[Clue],
        brief: Brief,
        budget: &Budget,
    ) -> Option<Replacement> {
        let (band, easier) = (brief.band, brief.band.easier()?);
        let reach =
            |old: &Clue| self.reach(&old.removed_from(puzzle), easier.min(Band::Medium), budget);
        let mut order = Vec::from_iter(clues.iter().map_while(|old| Some((old, reach(old).ok()?))));
        // The sooner the easier steps get stuck without a clue, the more is left for harder ones.
        order.sort_by_key(|(_, reach)| Reverse(reach.candidates(puzzle.rules.counted())));

        let mut rng = fastrand::Rng::with_seed(0);
        let mut found = budget.within(STEPS, |budget| {
            let is_in_band = |version: &Puzzle| {
                self.leads_to(version, solution, easier, budget) == Ok(false)
                    && self.leads_to(version, solution, band, budget) == Ok(true)
                    && self.rating(version, budget) == Some(band)
            };
            let turns = (1..=TURNS).flat_map(|turn| order.iter().map(move |it| (turn, it)));
            turns.take_while(|_| budget.poll().is_ok()).find_map(|(turn, (old, reach))| {
                let gap = Gap { old, rest: old.removed_from(puzzle), reach };
                let fitting = gap.fitting(solution, brief, &mut rng, budget);
                // The smallest changes are tried first.
                let most = turn.min(MAX_NEW_CLUES);
                let draw = |_| gap.fill(&fitting, most, solution, &mut rng, budget);
                (0..VERSIONS_PER_TURN).filter_map(draw).find(|it| is_in_band(&it.puzzle))
            })
        })?;
        // A later clue may do the work of an earlier one.
        let spare = self.spare(&found.puzzle, solution, &found.new, band..=band, budget);
        for &index in spare.items.iter().rev() {
            found.puzzle = found.new.remove(index).removed_from(&found.puzzle);
        }
        Some(found)
    }
}

impl Gap<'_> {
    /// The other clues that the solution keeps. Givens stay a last resort.
    fn fitting(
        &self,
        solution: &[Digit],
        brief: Brief,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Vec<(Clue, Requirement)> {
        let mut all = match self.old {
            Clue::Givens(_) => givens(&self.rest, solution, brief.symmetry),
            Clue::Constraint(_) => {
                let places = places(&self.rest.rules, Room::Free, rng);
                constraints(&self.rest, &places, solution, self.reach, brief, budget)
            }
        };
        all.retain(|(clue, _)| clue != self.old);
        all
    }

    /// Draws up to `most` clues that have no cell in common, until the solution is the only one.
    fn fill(
        &self,
        fitting: &[(Clue, Requirement)],
        most: usize,
        solution: &[Digit],
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Replacement> {
        let (mut puzzle, mut new) = (self.rest.clone(), Vec::new());
        loop {
            let rival = match budget.within(STEPS_PER_VERDICT, |it| solve::verdict(&puzzle, it)) {
                Verdict::Unique(_) if !new.is_empty() => {
                    return Some(Replacement { old: self.old.clone(), new, puzzle });
                }
                Verdict::Multiple(one, other) if new.len() < most => {
                    if puzzle.rules.are_same(&one, solution) { other } else { one }
                }
                _ => return None,
            };
            let taken = Vec::from_iter(new.iter().flat_map(Clue::cells));
            let helpful = fitting.iter().filter(|(clue, requirement)| {
                !requirement.holds(&rival) && clue.cells().iter().all(|it| !taken.contains(it))
            });
            let (clue, _) = rng.choice(Vec::from_iter(helpful))?;
            puzzle = clue.added_to(&puzzle);
            new.push(clue.clone());
        }
    }
}
