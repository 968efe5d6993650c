//! The solutions that a draft could be led to, and the clues that fit each.

use std::cmp::Reverse;

use base::{Budget, Stopped};
use rustc_hash::FxHashSet;
use solver::Requirement;

use super::places::{may_hold, numbered};
use super::{Brief, Clue, verdict};
use crate::generate::random_solution;
use crate::logic::Reach;
use crate::solve::{self, Verdict};
use crate::{Constraint, Digit, Digits, Puzzle, Symmetry};

/// So many solutions of a draft are tried as the one that is to be left.
const TARGETS: usize = 3;
const MAX_TARGETS_TRIED: usize = 10;
/// So many uses of the setter's own rules are compiled for each target.
const MAX_COMPILED: usize = 30;
const STEPS_PER_TRY: u64 = 300;
const STEPS_PER_TARGET: u64 = 40_000_000;

/// A solution that new clues may lead to.
pub(super) struct Target {
    /// What fits it, with what each demands: constraints in free places, those in tight ones, and
    /// givens.
    pub(super) clues: [Vec<(Clue, Requirement)>; 3],
}

/// Those that constraints alone can single out are preferred, or a draft could end with two
/// solutions that no clue of its kinds tells apart.
pub(super) fn targets(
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
pub(super) fn constraints(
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

pub(super) fn givens(
    puzzle: &Puzzle,
    target: &[Digit],
    symmetry: Symmetry,
) -> Vec<(Clue, Requirement)> {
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
