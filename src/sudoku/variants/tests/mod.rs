//! Every family against brute force.

mod other_numbers;

use std::sync::Arc;

use base::{Budget, Pos};
use solver::{Domains, Engine, EngineRun};

use super::samples::oracle::keeps;
use super::samples::{about_digits, random_constraint, random_grid, thin_out};
use super::{FAMILIES, Family, REGIONS, Shape};
use crate::{
    BoxShape, Constraint, Digit, Digits, EMPTY, Geometry, Puzzle, Rules, Symbols, solve, validate,
};

/// The families that are written with cells of their own.
pub(crate) fn local_families() -> Vec<&'static Family> {
    about_digits().filter(|family| !matches!(family.shape, Shape::Map | Shape::WholeGrid)).collect()
}

/// These lines, above an empty grid.
pub(crate) fn with_grid(lines: &str, size: usize) -> String {
    format!("{lines}\n\n{}", format!("{}\n", ".".repeat(size)).repeat(size))
}

pub(crate) fn count(puzzle: &Puzzle) -> usize {
    solve::count(puzzle, usize::MAX, &Budget::unlimited()).count
}

#[track_caller]
pub(crate) fn assert_each_engine_counts(text: &str, expected: usize) {
    let (puzzle, budget) = (Puzzle::parse(text), Budget::unlimited());
    for engine in Engine::ALL {
        let mut engine_run = EngineRun::new(usize::MAX, u64::MAX, &budget);
        let end = engine.run(puzzle.rules.network(), &puzzle.domains(), &mut engine_run);
        assert_eq!((end, engine_run.solutions.count), (Ok(()), expected), "{engine:?}\n{text}");
    }
}

/// A constraint of each of the families that the full grid keeps, where one can be found.
pub(crate) fn random_rules<'a>(
    families: impl Iterator<Item = &'a Family>,
    grid: &[Digit],
    rng: &mut fastrand::Rng,
) -> Arc<Rules> {
    let size = grid.len().isqrt();
    let constraint = |family| random_constraint(family, BoxShape::squarest(size), grid, rng);
    super::rules(Geometry::squarest(size), families.filter_map(constraint).collect())
}

/// Every way to complete the rows, columns and, if there are any, boxes.
pub(crate) fn completions(
    size: usize,
    boxes: Option<BoxShape>,
    grid: &mut Vec<Digit>,
    all: &mut Vec<Vec<Digit>>,
) {
    let Some(cell) = grid.iter().position(|&digit| digit == EMPTY) else {
        return all.push(grid.clone());
    };
    let shares = |a: Pos, b: Pos| {
        a.row == b.row
            || a.column == b.column
            || boxes.is_some_and(|it| {
                (a.row / it.rows, a.column / it.columns) == (b.row / it.rows, b.column / it.columns)
            })
    };
    for digit in 1..=size as Digit {
        let is_copy = |other: usize| {
            grid[other] == digit && shares(Pos::at(cell, size), Pos::at(other, size))
        };
        if !(0..grid.len()).any(is_copy) {
            grid[cell] = digit;
            completions(size, boxes, grid, all);
        }
    }
    grid[cell] = EMPTY;
}

/// The marks without which a negative rule would rule out `grid`.
fn marks_for(rule: &Family, shape: BoxShape, grid: &[Digit]) -> Vec<Constraint> {
    let keywords: &[&str] = match rule.keyword {
        "all-dots" => &["white", "black"],
        "all-xv" => &["x", "v"],
        "all-white" => &["white"],
        "all-black" => &["black"],
        "all-x" => &["x"],
        "all-v" => &["v"],
        _ => &[],
    };
    let geometry = Geometry::square(shape.size(), None);
    let edges = (0..grid.len()).flat_map(|cell| [(0, 1), (1, 0)].map(|step| (cell, step)));
    let edges = edges.filter_map(|(cell, step)| Some(vec![cell, geometry.moved(cell, step)?]));
    let families = || FAMILIES.iter().filter(|family| keywords.contains(&family.keyword));
    let marks = edges.flat_map(|edge| {
        families().map(move |family| Constraint::new(family.id(), None, vec![edge.clone()]))
    });
    marks.filter(|mark| keeps(mark, &[], shape, grid)).collect()
}

/// A puzzle with constraints of one family and so many `others`, and with few enough completions to
/// list them all.
fn random_puzzle(family: &Family, size: usize, others: usize, rng: &mut fastrand::Rng) -> Puzzle {
    let shape = BoxShape::squarest(size);
    let mut givens = random_grid(size, rng);
    let is_local = !matches!(family.shape, Shape::WholeGrid | Shape::Map);
    let copies = if is_local { rng.usize(1..6) } else { 1 };
    let mut constraints: Vec<_> =
        (0..copies).filter_map(|_| random_constraint(family, shape, &givens, rng)).collect();
    constraints.extend(marks_for(family, shape, &givens));
    let boxes = (family.id() != REGIONS.id()).then_some(shape);
    // A random grid hardly ever keeps a rule of the whole grid. Brute force judges the proposal.
    if family.shape == Shape::WholeGrid {
        let blank = Puzzle::blank(super::rules(Geometry::square(size, boxes), constraints.clone()));
        let proposal = solve::any(&blank.rules, &blank.domains(), &Budget::unlimited());
        givens = proposal.unwrap().unwrap_or(givens);
    }
    for _ in 0..others {
        let other = rng.choice(local_families()).unwrap();
        constraints.extend(random_constraint(other, shape, &givens, rng));
    }
    let kept = match (size, boxes) {
        (4, _) => 0.05,
        (_, Some(_)) => 0.22,
        (_, None) => 0.35,
    };
    thin_out(&mut givens, kept, rng);
    Puzzle::new(super::rules(Geometry::square(size, boxes), constraints), givens)
}

/// Holds the solver and the validator equal to brute force. Says whether the constraints keep
/// some completions of the grid and remove others.
fn check_against_brute_force(puzzle: &Puzzle, rng: &mut fastrand::Rng) -> bool {
    let Rules { geometry: Geometry { rows: size, boxes, .. }, ref constraints, .. } = *puzzle.rules;
    let shape = BoxShape::squarest(size);
    let is_solution =
        |grid: &[Digit]| constraints.iter().all(|it| keeps(it, constraints, shape, grid));
    let mut all = Vec::new();
    completions(size, boxes, &mut puzzle.givens.clone(), &mut all);

    let expected = all.iter().filter(|grid| is_solution(grid)).count();
    assert_eq!(count(puzzle), expected, "{constraints:?} {:?}", puzzle.givens);

    let solutions = all.iter().filter(|grid| is_solution(grid));
    for grid in all.iter().take(25).chain(solutions.take(5)) {
        let filled = Puzzle { givens: grid.clone(), ..puzzle.clone() };
        assert_eq!(validate::is_valid(&filled), is_solution(grid), "{constraints:?} {grid:?}");
        let partial = filled.without((0..grid.len()).filter(|_| rng.bool()));
        if is_solution(grid) {
            assert!(validate::violations(&partial, &Symbols::usual(size)).is_empty());
        }
    }
    0 < expected && expected < all.len()
}

#[test]
fn each_family_counts_and_judges_as_brute_force_does() {
    for family in about_digits() {
        let mut rng = fastrand::Rng::with_seed(6);
        let mut telling = 0;
        for round in 0..24 {
            let size = if family.keyword.contains("entrop") { 6 } else { [4, 6][round % 2] };
            let puzzle = random_puzzle(family, size, usize::from(round % 3 == 0), &mut rng);
            let is_telling = check_against_brute_force(&puzzle, &mut rng);
            telling += usize::from(is_telling && round % 3 != 0);
        }
        assert!(telling >= 3, "{} was put to the test in only {telling} rounds", family.keyword);
    }
}

/// The digit alone, or with about a quarter of the others.
fn random_domain(digit: Digit, size: usize, rng: &mut fastrand::Rng) -> Digits {
    let others = Digits(rng.u32(..) & (rng.u32(..) * rng.u32(..2)));
    (others | Digits::only(digit)) & Digits::all(size)
}

#[test]
fn no_propagator_loses_a_solution_of_a_large_grid() {
    let mut rng = fastrand::Rng::with_seed(7);
    for size in [9, 12, 16, 25, 9, 16] {
        let grid = random_grid(size, &mut rng);
        let families = local_families().into_iter().flat_map(|family| [family; 3]);
        let rules = random_rules(families, &grid, &mut rng);
        for _ in 0..10 {
            let digits = grid.iter().map(|&digit| random_domain(digit, size, &mut rng));
            let mut domains = Domains::new(digits.collect());
            for (origin, propagator) in &rules.network().propagators {
                assert_eq!(propagator.narrow(&mut domains), Ok(()), "{origin:?}");
                let mut cells = domains.values.iter().zip(&grid);
                assert!(cells.all(|(digits, &digit)| digits.contains(digit)), "{origin:?}");
            }
        }
    }
}
