//! The clue that gets a solver moving again.
//!
//! Thousands of clues fit a solution. Propagation ranks them by what they would rule out where the
//! solver is stuck, and the solver's steps are then followed for the most promising.

use std::cmp::Reverse;

use base::{Budget, Stopped};
use rustc_hash::FxHashSet;
use solver::{Lookahead, Requirement};

use super::places::{Room, places};
use super::stall::Stall;
use super::targets::targets;
use super::{Clue, Rater, verdict};
use crate::logic::{Band, Reach};
use crate::solve::Verdict;
use crate::{Constraint, Digit, Puzzle, Symmetry};

/// The steps are followed until so many clues are found that call for the band, or for a while.
const FINALISTS: usize = 12;
const STEPS_FOR_FINALISTS: u64 = 60_000_000;
const MAX_STEPS_FOR_FINALISTS: u64 = 150_000_000;
const STEPS_FOR_RATINGS: u64 = 200_000_000;

/// What the setter is after.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub band: Band,
    /// The digits of the solution that has to stay, if the puzzle states one.
    pub solution: Option<&'a [Digit]>,
    pub symmetry: Symmetry,
    /// False if the puzzle shares its constraints with others, and so can only get givens.
    pub may_constrain: bool,
    /// Compiles a rule of the setter's own for new cells.
    pub compile: &'a dyn Fn(&Constraint) -> Option<Constraint>,
}

#[derive(Debug)]
pub struct Addition {
    pub clue: Clue,
    /// The puzzle with the clue added.
    pub puzzle: Puzzle,
    /// How many more digits the steps of the band then place.
    pub placed: usize,
    /// How many more candidates they rule out.
    pub eliminated: usize,
    pub verdict: Verdict,
    /// The band of the puzzle, if it then has one solution and there was time to rate it.
    pub rating: Option<Band>,
}

/// What a clue means for reaching the band. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Course {
    Kept,
    /// The band's steps finish the puzzle, but only just: its rating is higher, or takes too long.
    Strained,
    TooEasy,
}

impl Course {
    fn of(addition: &Addition, reach: &Reach, band: Band) -> Course {
        match addition.rating {
            Some(rating) if rating < band => Course::TooEasy,
            rating if rating != Some(band) && reach.is_solved => Course::Strained,
            _ => Course::Kept,
        }
    }
}

impl Rater<'_> {
    /// Up to `most` clues of the kinds that the puzzle uses, the best first. There are none if the
    /// steps of the band already solve it.
    pub fn additions(
        self,
        puzzle: &Puzzle,
        brief: Brief,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Addition>, Stopped> {
        let stall = self.stall(puzzle, brief.band, None, budget)?;
        if stall.own.is_solved {
            return Ok(Vec::new());
        }
        let mut rng = fastrand::Rng::with_seed(0);
        let places = [Room::Free, Room::Tight].map(|room| {
            if brief.may_constrain { places(&puzzle.rules, room, &mut rng) } else { Vec::new() }
        });
        let targets = targets(puzzle, &places, &stall.own, brief, &mut rng, budget)?;
        let mut finalists = Vec::new();
        // Setters of variants keep givens as a last resort.
        for tier in 0..3 {
            if finalists.is_empty() {
                let clues = targets.iter().flat_map(|it| it.clues[tier].iter().cloned()).collect();
                finalists = self.follow(puzzle, clues, &stall, brief.band, budget);
            }
        }
        budget.poll()?;

        let mut additions: Vec<(Course, Addition)> = Vec::new();
        let end = budget.spent() + STEPS_FOR_RATINGS;
        for (clue, puzzle, after) in finalists {
            let good = additions.iter().filter(|(course, _)| *course == Course::Kept).count();
            if good == most || budget.spent() > end {
                break;
            } else if additions.iter().all(|(_, it)| it.clue.cells()[0] != clue.cells()[0]) {
                let addition = self.addition(clue, puzzle, [&stall.own, &after.own], budget);
                additions.push((Course::of(&addition, &after.own, brief.band), addition));
            }
        }
        additions.sort_by_key(|&(course, _)| course);
        Ok(additions.into_iter().take(most).map(|(_, addition)| addition).collect())
    }

    /// The `puzzle` has the clue.
    fn addition(
        self,
        clue: Clue,
        puzzle: Puzzle,
        [before, after]: [&Reach; 2],
        budget: &Budget,
    ) -> Addition {
        let verdict = verdict(&puzzle, budget);
        // A new given is not the solver's doing.
        let is_own = |&var: &usize| !puzzle.is_given(var) && before.is_open(var);
        let lost = |var: usize| before.domains[var].len() - after.domains[var].len();
        let cells = puzzle.geometry().cells().filter(is_own);
        Addition {
            placed: cells.filter(|&cell| !after.is_open(cell)).count(),
            eliminated: (0..puzzle.rules.counted()).filter(is_own).map(lost).sum(),
            rating: verdict.unique().and_then(|_| self.rating(&puzzle, budget)),
            verdict,
            clue,
            puzzle,
        }
    }

    /// The most promising of the clues that help at all, each with the puzzle that it makes.
    fn follow(
        self,
        puzzle: &Puzzle,
        clues: Vec<(Clue, Requirement)>,
        stall: &Stall,
        band: Band,
        budget: &Budget,
    ) -> Vec<(Clue, Puzzle, Stall)> {
        let (vars, ranked) = (puzzle.rules.counted(), ranked(puzzle, clues, &stall.own, budget));
        let (mut finalists, mut good, mut has_choice) = (Vec::new(), 0, false);
        budget.within(MAX_STEPS_FOR_FINALISTS, |budget| {
            for clue in ranked {
                if good == FINALISTS || has_choice && budget.spent() > STEPS_FOR_FINALISTS {
                    break;
                }
                let fuller = clue.added_to(puzzle);
                let Ok(after) = self.stall(&fuller, band, Some(stall), budget) else { break };
                if after.own.is_solved || after.own.candidates(vars) < stall.own.candidates(vars) {
                    has_choice |= !after.is_too_easy();
                    good += usize::from(!after.is_too_easy() && after.needs_band());
                    finalists.push((clue, fuller, after));
                }
            }
        });
        finalists.sort_by_cached_key(|(clue, _, after)| (after.distance(vars), clue.cells().len()));
        finalists
    }
}

/// Those that can be seen, by how little freedom they leave. Of those that do the same, the
/// smallest comes first, and the rest come last of all.
fn ranked(
    puzzle: &Puzzle,
    mut clues: Vec<(Clue, Requirement)>,
    stall: &Reach,
    budget: &Budget,
) -> Vec<Clue> {
    let is_clear = |cell: &usize| stall.clear.get(*cell) != Some(&false);
    let mut seen = FxHashSet::default();
    clues.retain(|(clue, _)| clue.cells().iter().all(is_clear) && seen.insert(clue.clone()));
    clues.sort_by_cached_key(|(clue, _)| clue.cells().len());
    let mut lookahead = Lookahead::new(puzzle.rules.network(), stall.domains.clone(), budget);
    let mut outcomes = FxHashSet::default();
    let scored = clues.into_iter().filter_map(|(clue, requirement)| {
        let left = &lookahead.as_mut()?.with(&requirement, budget)?[..puzzle.rules.counted()];
        // Where propagation finishes a puzzle that a person cannot, the clue has only itself to show.
        let own_gain: usize =
            clue.cells().iter().map(|&it| stall.domains[it].len() - left[it].len()).sum();
        let is_repeat = !outcomes.insert((left.to_vec(), own_gain));
        Some(((is_repeat, left.iter().map(|it| it.len()).sum::<usize>(), Reverse(own_gain)), clue))
    });
    let mut scored = Vec::from_iter(scored);
    scored.sort_by_key(|&(score, _)| score);
    scored.into_iter().map(|(_, clue)| clue).collect()
}
