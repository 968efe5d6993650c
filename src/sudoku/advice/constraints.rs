//! Advice for a setter who works with constraints rather than givens: which to add, and which can go.

use base::Budget;
use rustc_hash::FxHashSet;

use crate::solve::{self, TrueCandidates, Verdict};
use crate::variants::{self, Family, Numbers, Shape};
use crate::{Constraint, Digit, Findings, Geometry, Puzzle, Rules, Side};

/// So many places are drawn for a family whose cells are free to choose.
const PLACES_TRIED: usize = 300;
const LONGEST_SUGGESTED: usize = 5;
/// So many solutions are tried as the one that is to be left, and so many others are to be ruled out.
const MAX_TARGETS: usize = 4;
const MAX_RIVALS: usize = 24;
/// For each target, so many of the most promising constraints are put to the solver.
const MAX_VERIFIED: usize = 8;
const STEPS_FOR_SOLUTIONS: u64 = 30_000_000;
/// What it costs to try one constraint on the target and its rivals.
const STEPS_PER_TRY: u64 = 1500;

/// The same givens under other constraints, which must be valid.
pub fn with_constraints(puzzle: &Puzzle, constraints: Vec<Constraint>) -> Puzzle {
    Puzzle { rules: puzzle.rules.with_constraints(constraints), ..puzzle.clone() }
}

/// Takes out each of the `removable` constraints in turn if the solution stays the only one. Gives the
/// indices of those that went, and what is left.
pub fn spare_constraints(
    puzzle: &Puzzle,
    solution: &[Digit],
    removable: &[usize],
    budget: &Budget,
) -> (Findings<usize>, Puzzle) {
    const STEPS_PER_QUESTION: u64 = 100_000_000;
    let (mut spare, mut rest) = (Findings { items: Vec::new(), is_complete: true }, puzzle.clone());
    for &index in removable {
        let all = puzzle.rules.constraints.iter().enumerate();
        let kept = all.filter(|(other, _)| *other != index && !spare.items.contains(other));
        if budget.poll().is_err() {
            return (Findings { is_complete: false, ..spare }, rest);
        }
        let fewer = with_constraints(puzzle, kept.map(|(_, it)| it.clone()).collect());
        match budget.within(STEPS_PER_QUESTION, |budget| solve::verdict(&fewer, budget)) {
            Verdict::Unique(only) if puzzle.rules.are_same(&only, solution) => {
                spare.items.push(index);
                rest = fewer;
            }
            Verdict::Undecided => spare.is_complete = false,
            _ => {}
        }
    }
    (spare, rest)
}

pub struct Suggestion {
    pub constraint: Constraint,
    /// The puzzle with the constraint added.
    pub puzzle: Puzzle,
    pub is_unique: bool,
}

/// Constraints of the families that the puzzle uses, each of which leaves it fewer solutions: up to
/// `most` that leave one, or else the single best. They all keep `stated`, if there is such a solution.
pub fn suggestions(
    puzzle: &Puzzle,
    stated: Option<&[Digit]>,
    most: usize,
    budget: &Budget,
) -> Vec<Suggestion> {
    let (mut unique, mut fallback) = (Vec::<Suggestion>::new(), None);
    let places = places(&puzzle.rules);
    if places.is_empty() {
        return unique;
    }
    let mut known = TrueCandidates::new(puzzle.domains());
    budget.within(STEPS_FOR_SOLUTIONS, |budget| known.advance(puzzle.rules.network(), &[], budget));
    let rivals = Vec::from_iter(known.solutions.iter().rev().take(MAX_RIVALS).map(Vec::as_slice));
    let targets = rivals.iter().copied().take(MAX_TARGETS);
    // A stated solution has only the digits.
    let completed = stated
        .and_then(|it| solve::any(&puzzle.rules, &puzzle.filled(it).domains(), budget).ok()?);
    for target in completed.as_deref().into_iter().chain(targets.filter(|_| stated.is_none())) {
        let ranked = ranked(puzzle, &places, target, &rivals, budget);
        for constraint in ranked.into_iter().take(MAX_VERIFIED) {
            let all = puzzle.rules.constraints.iter().chain([&constraint]).cloned().collect();
            let puzzle = with_constraints(puzzle, all);
            match solve::verdict(&puzzle, budget) {
                Verdict::Unique(only)
                    if puzzle.rules.are_same(&only, target)
                        && unique.iter().all(|it| it.constraint != constraint) =>
                {
                    unique.push(Suggestion { constraint, puzzle, is_unique: true })
                }
                Verdict::Multiple(..) if fallback.is_none() => {
                    fallback = Some(Suggestion { constraint, puzzle, is_unique: false })
                }
                _ => {}
            }
            if unique.len() == most || budget.poll().is_err() {
                break;
            }
        }
        if !unique.is_empty() || budget.poll().is_err() {
            break;
        }
    }
    if unique.is_empty() { Vec::from_iter(fallback) } else { unique }
}

/// The constraints that `target` keeps and some of its `rivals` break. Those that rule out most come
/// first, and among them the smallest.
fn ranked(
    puzzle: &Puzzle,
    places: &[Constraint],
    target: &[Digit],
    rivals: &[&[Digit]],
    budget: &Budget,
) -> Vec<Constraint> {
    let classic = puzzle.rules.without_constraints();
    let mut scored = Vec::new();
    for place in places.iter().take_while(|_| budget.spend(STEPS_PER_TRY).is_ok()) {
        let differs = |rival: &&&[Digit]| place.all_cells().any(|cell| rival[cell] != target[cell]);
        let fits = |constraint: &Constraint| {
            budget.spend(STEPS_PER_TRY).is_ok()
                && constraint.validate(&classic).is_ok()
                && constraint.keepers(&[target], &puzzle.rules) == 1
        };
        if let Some(constraint) =
            rivals.iter().find(differs).and_then(|_| numbered(place, target, &classic).find(fits))
        {
            scored.push((constraint.keepers(rivals, &puzzle.rules), constraint));
        }
    }
    scored.retain(|&(left, _)| left < rivals.len());
    scored.sort_by_key(|(left, constraint)| (*left, constraint.all_cells().count()));
    scored.into_iter().map(|(_, constraint)| constraint).collect()
}

/// The constraint with each set of numbers that may suit the grid, the likeliest first.
fn numbered(place: &Constraint, grid: &[Digit], rules: &Rules) -> impl Iterator<Item = Constraint> {
    let (geometry, vars) =
        (rules.geometry, place.all_cells().map(|it| place.family().reads.var(it, rules)));
    let mut digits = Vec::from_iter(vars.map(|var| rules.scale(var).number(grid[var])));
    digits.sort_unstable();
    let total = vec![digits.iter().sum()];
    let choices = match (place.family().numbers, place.family().shape) {
        _ if place.numbers.is_empty() => vec![Vec::new()],
        (Numbers::Digits, _) => vec![digits],
        (_, Shape::Lane) => (0..=geometry.digits().sum()).map(|number| vec![number]).collect(),
        (_, Shape::Cells) => vec![total],
        _ => vec![place.numbers.clone()],
    };
    choices.into_iter().map(|numbers| Constraint { numbers, ..place.clone() })
}

/// Free places for each family that the puzzle uses. Each has the numbers of one that is there already.
fn places(rules: &Rules) -> Vec<Constraint> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut places = Vec::new();
    for family in variants::directives() {
        let own: Vec<&Constraint> = rules.constraints_of(family.id()).collect();
        let Some(&model) = own.iter().find(|it| it.names.is_empty()) else { continue };
        let is_free = |place: &Constraint| match family.shape {
            Shape::Domino | Shape::Corner => {
                let mut others =
                    rules.constraints.iter().filter(|it| it.family().shape == family.shape);
                others.all(|it| !place.all_cells().all(|cell| it.cells().contains(&cell)))
            }
            Shape::Lane => {
                own.iter().all(|it| it.lane(rules.geometry) != place.lane(rules.geometry))
            }
            _ => own.iter().all(|it| it.all_cells().all(|cell| !place.cells().contains(&cell))),
        };
        let mut seen = FxHashSet::default();
        let all = shapes(family, &own, rules.geometry, &mut rng).into_iter();
        let like_model = all.map(|place| Constraint { numbers: model.numbers.clone(), ..place });
        places.extend(like_model.filter(|place| is_free(place) && seen.insert(place.clone())));
    }
    places
}

fn shapes(
    family: &Family,
    own: &[&Constraint],
    geometry: Geometry,
    rng: &mut fastrand::Rng,
) -> Vec<Constraint> {
    let on = |cells: Vec<usize>| Constraint::new(family.id(), None, vec![cells]);
    let neighbours = |cell: usize| {
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
        steps.filter_map(move |step| geometry.moved(cell, step))
    };
    let all = Vec::from_iter(geometry.cells());
    let longest =
        own.iter().map(|it| it.cells().len()).max().unwrap_or(0).clamp(1, LONGEST_SUGGESTED);
    let path = |_| {
        let mut cells = Vec::from_iter(rng.choice(&all).copied());
        for _ in 1..rng.usize(longest.min(2)..=longest) {
            let free = neighbours(cells[cells.len() - 1]).filter(|cell| !cells.contains(cell));
            cells.extend(rng.choice(Vec::from_iter(free)));
        }
        on(cells)
    };
    match family.shape {
        Shape::Domino => {
            geometry.cells().flat_map(|a| neighbours(a).map(move |b| on(vec![a, b]))).collect()
        }
        Shape::Corner => geometry.squares().map(on).collect(),
        Shape::Lane => {
            let lanes = geometry
                .lanes()
                .filter(|&(side, _)| {
                    matches!(side, Side::Left | Side::Top)
                        || own.iter().any(|it| it.side == Some(side))
                })
                .filter(|&lane| !geometry.lane(lane).is_empty());
            lanes.map(|lane| Constraint::outside(family.id(), None, lane, geometry)).collect()
        }
        _ if all.is_empty() => Vec::new(),
        Shape::Cells | Shape::Line(_) | Shape::Arrow => (0..PLACES_TRIED).map(path).collect(),
        Shape::Groups | Shape::Map | Shape::WholeGrid | Shape::Free => Vec::new(),
    }
}
