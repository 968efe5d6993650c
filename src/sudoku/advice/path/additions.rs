//! The clue that gets a solver moving again.
//!
//! Thousands of clues fit a solution. Propagation ranks them by what they would rule out where the
//! solver is stuck, and the solver's steps are then followed for the most promising.

use std::cmp::Reverse;
use std::mem::discriminant;

use base::{Budget, Stopped};
use rustc_hash::FxHashSet;
use solver::{Lookahead, Requirement};

use super::places::{Room, may_hold, numbered, places};
use super::{Clue, Rater, verdict};
use crate::generate::random_solution;
use crate::logic::{Band, Reach};
use crate::solve::{self, Verdict};
use crate::{Constraint, Digit, Digits, Puzzle, Symmetry};

/// So many solutions of a draft are tried as the one that is to be left.
const TARGETS: usize = 3;
const MAX_TARGETS_TRIED: usize = 10;
/// So many uses of the setter's own rules are compiled for each target.
const MAX_COMPILED: usize = 30;
/// The steps are followed for so many clues, and for more if all of those do too much or nothing.
const FINALISTS: usize = 12;
const STEPS_PER_TRY: u64 = 300;
const STEPS_PER_TARGET: u64 = 40_000_000;
const STEPS_FOR_FINALISTS: u64 = 60_000_000;
const MAX_STEPS_FOR_FINALISTS: u64 = 150_000_000;
const STEPS_FOR_REPLACEMENTS: u64 = 200_000_000;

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

/// Where the steps of a band get stuck, and those of the band below it.
struct Stall {
    own: Reach,
    easier: Option<Reach>,
}

impl Stall {
    fn is_too_easy(&self) -> bool {
        self.easier.as_ref().is_some_and(|it| it.is_solved)
    }

    /// Less is better. Progress that the easier band makes too counts for little, since a puzzle
    /// that never needs its own band ends up too easy.
    fn distance(&self, vars: usize) -> (bool, bool, isize) {
        let left = self.own.candidates(vars) as isize;
        let left_to_easier = self.easier.as_ref().map_or(0, |it| it.candidates(vars) as isize);
        (self.is_too_easy(), !self.own.is_solved, 5 * left - 4 * left_to_easier)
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

        let mut additions: Vec<Addition> = Vec::new();
        let is_on_course = |it: &Addition| it.rating.is_none_or(|band| band >= brief.band);
        for (clue, puzzle, after) in finalists {
            let is_repeat = |other: &Addition| other.clue.cells()[0] == clue.cells()[0];
            if additions.iter().filter(|it| is_on_course(it)).count() == most {
                break;
            } else if additions.iter().any(is_repeat) {
                continue;
            }
            let verdict = verdict(&puzzle, budget);
            // A new given is not the solver's doing.
            let is_own = |&var: &usize| !puzzle.is_given(var) && stall.own.is_open(var);
            let lost = |var: usize| stall.own.domains[var].len() - after.own.domains[var].len();
            additions.push(Addition {
                placed: puzzle
                    .geometry()
                    .cells()
                    .filter(is_own)
                    .filter(|&it| !after.own.is_open(it))
                    .count(),
                eliminated: (0..puzzle.rules.counted()).filter(is_own).map(lost).sum(),
                rating: verdict.unique().and_then(|_| self.rating(&puzzle, budget)),
                verdict,
                clue,
                puzzle,
            });
        }
        additions.sort_by_key(|it| !is_on_course(it));
        additions.truncate(most);
        Ok(additions)
    }

    /// For a puzzle that is too easy and can spare nothing: the index of one of the `clues`, and another
    /// with which in its place the puzzle is rated in the band.
    pub fn replacement(
        self,
        puzzle: &Puzzle,
        clues: &[Clue],
        brief: Brief,
        budget: &Budget,
    ) -> Option<(usize, Addition)> {
        let easier = brief.band.easier()?;
        // The sooner the easier steps get stuck without a clue, the more is left for harder ones.
        let left = |clue: &Clue| {
            let reach =
                self.reach(&clue.removed_from(puzzle), easier.min(Band::Medium), None, budget);
            Reverse(reach.map_or(0, |it| it.candidates(puzzle.rules.counted())))
        };
        let mut order = Vec::from_iter(0..clues.len());
        order.sort_by_cached_key(|&index| left(&clues[index]));
        let end = budget.spent() + STEPS_FOR_REPLACEMENTS;
        order.into_iter().take_while(|_| budget.spent() < end).find_map(|index| {
            let best =
                self.additions(&clues[index].removed_from(puzzle), brief, 1, budget).ok()?.pop()?;
            // Givens stay a last resort.
            let is_alike = discriminant(&best.clue) == discriminant(&clues[index]);
            (is_alike && best.rating == Some(brief.band)).then_some((index, best))
        })
    }

    fn stall(
        self,
        puzzle: &Puzzle,
        band: Band,
        earlier: Option<&Stall>,
        budget: &Budget,
    ) -> Result<Stall, Stopped> {
        let own = self.reach(puzzle, band, earlier.map(|it| &it.own), budget)?;
        let from = earlier.and_then(|it| it.easier.as_ref());
        let easier =
            band.easier().map(|band| self.reach(puzzle, band, from, budget)).transpose()?;
        Ok(Stall { own, easier })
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
        let (mut finalists, mut good) = (Vec::new(), 0);
        budget.within(MAX_STEPS_FOR_FINALISTS, |budget| {
            for clue in ranked {
                if good == FINALISTS || good > 0 && budget.spent() > STEPS_FOR_FINALISTS {
                    break;
                }
                let fuller = clue.added_to(puzzle);
                let Ok(after) = self.stall(&fuller, band, Some(stall), budget) else { break };
                if after.own.is_solved || after.own.candidates(vars) < stall.own.candidates(vars) {
                    good += usize::from(!after.is_too_easy());
                    finalists.push((clue, fuller, after));
                }
            }
        });
        finalists.sort_by_cached_key(|(clue, _, after)| (after.distance(vars), clue.cells().len()));
        finalists
    }
}

/// A solution that new clues may lead to.
struct Target {
    /// What fits it, with what each demands: constraints in free places, those in tight ones, and
    /// givens.
    clues: [Vec<(Clue, Requirement)>; 3],
}

/// Those that constraints alone can single out are preferred, or a draft could end with two
/// solutions that no clue of its kinds tells apart.
fn targets(
    puzzle: &Puzzle,
    places: &[Vec<Constraint>; 2],
    stall: &Reach,
    brief: Brief,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Vec<Target>, Stopped> {
    let rules = &puzzle.rules;
    let target = |solution: &[Digit]| {
        let [free, tight] = places.each_ref().map(|places| {
            budget.within(STEPS_PER_TARGET, |it| {
                constraints(puzzle, places, solution, stall, brief, it)
            })
        });
        Target { clues: [free, tight, givens(puzzle, solution, brief.symmetry)] }
    };
    let only = match (brief.solution, verdict(puzzle, budget)) {
        (Some(digits), _) => solve::any(rules, &puzzle.filled(digits).domains(), budget)?,
        (None, Verdict::Unique(only)) => Some(only),
        (None, Verdict::Undecided | Verdict::Unsolvable) => {
            solve::any(rules, &stall.domains, budget)?
        }
        (None, Verdict::Multiple(..)) => {
            let (mut good, mut others, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
            for _ in 0..MAX_TARGETS_TRIED {
                let solution = random_solution(rules, &stall.domains, rng, budget)?;
                if good.len() == TARGETS {
                    break;
                } else if seen.insert(solution.clone()) {
                    let target = target(&solution);
                    let all = target.clues[..2].iter().flatten().map(|(_, it)| it.clone());
                    let network = rules.network_with(Requirement::All(all.collect()));
                    let left = budget.within(STEPS_PER_TARGET / 20, |it| {
                        solver::count(&network, &stall.domains, 2, it)
                    });
                    if left.count < 2 { &mut good } else { &mut others }.push(target);
                }
            }
            others.truncate(TARGETS);
            return Ok(if good.is_empty() { others } else { good });
        }
    };
    Ok(Vec::from_iter(only.map(|solution| target(&solution))))
}

/// The constraints in these places that the target keeps, each with what it demands.
fn constraints(
    puzzle: &Puzzle,
    places: &[Constraint],
    target: &[Digit],
    stall: &Reach,
    brief: Brief,
    budget: &Budget,
) -> Vec<(Clue, Requirement)> {
    let (rules, classic) = (&puzzle.rules, puzzle.rules.without_constraints());
    let open_cells = |place: &Constraint| place.all_cells().filter(|&it| stall.is_open(it)).count();
    let useful = places.iter().filter(|place| open_cells(place) > 0);
    let (mut own, built_in): (Vec<_>, Vec<_>) = useful.partition(|it| it.own_rule.is_some());
    own.retain(|place| may_hold(place, target, rules));
    own.sort_by_key(|place| Reverse(open_cells(place)));
    let compiled = own.into_iter().take(MAX_COMPILED).filter_map(brief.compile);
    let all = compiled.chain(built_in.into_iter().flat_map(|it| numbered(it, target, &classic)));
    let fitting = |constraint: Constraint| {
        constraint.validate(&classic).ok()?;
        let requirement = Some(constraint.requirement(rules)).filter(|it| it.holds(target))?;
        Some((Clue::Constraint(constraint), requirement))
    };
    all.take_while(|_| budget.spend(STEPS_PER_TRY).is_ok()).filter_map(fitting).collect()
}

fn givens(puzzle: &Puzzle, target: &[Digit], symmetry: Symmetry) -> Vec<(Clue, Requirement)> {
    let clue = |orbit: Vec<usize>| {
        let empty = orbit.into_iter().filter(|&cell| !puzzle.is_given(cell));
        let givens = Vec::from_iter(empty.map(|cell| (cell, target[cell])));
        let fixed = |&(cell, digit): &(usize, Digit)| Requirement::Within {
            vars: vec![cell],
            values: Digits::only(digit),
        };
        let requirement = Requirement::All(givens.iter().map(fixed).collect());
        (!givens.is_empty()).then_some((Clue::Givens(givens), requirement))
    };
    symmetry.orbits(puzzle.geometry()).into_iter().filter_map(clue).collect()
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
