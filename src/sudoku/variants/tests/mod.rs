//! Every family against brute force.

mod oracle;

use self::oracle::{filling, keeps};
use super::{FAMILIES, Family, Numbers, REGIONS, Shape};
use crate::base::{Budget, Pos};
use crate::sudoku::propagate::{Domains, Network};
use crate::sudoku::{
    BoxShape, Constraint, Digit, Digits, Puzzle, Rules, Side, Symbols, generate, solve, validate,
};

/// The families that are written with cells of their own.
pub(crate) fn local_families() -> Vec<&'static Family> {
    super::directives().filter(|family| family.shape != Shape::Map).collect()
}

/// Every way to complete the rows, columns and, if there are any, boxes.
pub(crate) fn completions(
    size: usize,
    boxes: Option<BoxShape>,
    grid: &mut Vec<Digit>,
    all: &mut Vec<Vec<Digit>>,
) {
    let Some(cell) = grid.iter().position(|&digit| digit == 0) else {
        return all.push(grid.clone());
    };
    let shares = |a: Pos, b: Pos| {
        a.row == b.row
            || a.column == b.column
            || boxes.is_some_and(|it| it.number_of(a) == it.number_of(b))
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
    grid[cell] = 0;
}

/// Cells that each touch the one before.
fn random_line(length: usize, size: usize, rng: &mut fastrand::Rng) -> Vec<usize> {
    let mut cells = vec![rng.usize(..size * size)];
    for _ in 1..length {
        let step = (rng.isize(-1..=1), rng.isize(-1..=1));
        if let Some(next) = Pos::at(cells[cells.len() - 1], size).moved(step, size, size)
            && !cells.contains(&next.index(size))
        {
            cells.push(next.index(size));
        }
    }
    cells
}

fn random_groups(
    shape: Shape,
    size: usize,
    grid: &[Digit],
    rng: &mut fastrand::Rng,
) -> Vec<Vec<usize>> {
    match shape {
        Shape::WholeGrid | Shape::Lane => Vec::new(),
        Shape::Map => {
            // Each region gets one cell of each digit.
            let mut by_digit: Vec<usize> = (0..grid.len()).collect();
            rng.shuffle(&mut by_digit);
            by_digit.sort_by_key(|&cell| grid[cell]);
            (0..size)
                .map(|region| by_digit.iter().copied().skip(region).step_by(size).collect())
                .collect()
        }
        Shape::Domino => vec![random_line(2, size, rng)],
        Shape::Corner => {
            let first = rng.usize(..size - 1) * size + rng.usize(..size - 1);
            vec![vec![first, first + 1, first + size, first + size + 1]]
        }
        Shape::Groups => {
            let length = rng.usize(1..4);
            (0..rng.usize(2..4)).map(|_| random_line(length, size, rng)).collect()
        }
        Shape::Arrow if rng.bool() => {
            let mut pill = random_line(rng.usize(4..=8), size, rng);
            let shaft = pill.split_off(pill.len().min(2));
            pill.sort_unstable();
            vec![pill, shaft]
        }
        Shape::Cells | Shape::Free => vec![random_line(rng.usize(1..=size), size, rng)],
        Shape::Line(_) | Shape::Arrow => {
            let mut line = random_line(rng.usize(2..=size + 2), size, rng);
            line.extend((rng.u8(..3) == 0).then(|| line[0]));
            vec![line]
        }
    }
}

/// Numbers that the digits may well satisfy.
fn random_numbers(
    family: &Family,
    digits: &[i32],
    size: usize,
    rng: &mut fastrand::Rng,
) -> Vec<i32> {
    let some_digits = |rng: &mut fastrand::Rng| {
        let mut some = Vec::from_iter(digits.iter().copied().filter(|_| rng.u8(..4) > 0));
        some.sort_unstable();
        some
    };
    match (family.numbers, rng.u8(..4)) {
        (Numbers::None, _) | (Numbers::Optional, 0) => Vec::new(),
        (Numbers::Digits, _) => some_digits(rng),
        (_, 1) => vec![rng.i32(1..=size as i32)],
        (_, 2) if family.keyword == "sandwich" => vec![filling(digits)],
        _ => vec![
            digits[..rng.usize(..=digits.len()).max(digits.len() * usize::from(rng.bool()))]
                .iter()
                .sum(),
        ],
    }
}

/// A constraint that `grid` keeps, unless it is a rule of the whole grid.
pub(crate) fn random_constraint(
    family: &Family,
    shape: BoxShape,
    grid: &[Digit],
    rng: &mut fastrand::Rng,
) -> Option<Constraint> {
    let size = shape.size();
    let mut attempts = (0..600).map(|_| {
        let mut constraint = match family.shape {
            Shape::Lane => Constraint::outside(
                family.id(),
                None,
                (Side::ALL[rng.usize(..4)], rng.usize(..size)),
                size,
            ),
            shape => Constraint::new(family.id(), None, random_groups(shape, size, grid, rng)),
        };
        let digits: Vec<i32> = constraint.all_cells().map(|cell| grid[cell].into()).collect();
        constraint.numbers = random_numbers(family, &digits, size, rng);
        constraint
    });
    let classic = Rules::classic(size, Some(shape));
    attempts.find(|it| {
        it.validate(&classic).is_ok() && (it.groups.is_empty() || keeps(it, &[], shape, grid))
    })
}

pub(crate) fn random_grid(size: usize, rng: &mut fastrand::Rng) -> Vec<Digit> {
    let rules = Rules::classic(size, BoxShape::usual(size));
    generate::solved_grid(&rules, rng, &Budget::unlimited()).unwrap()
}

/// Clears cells at random, so that about the share `kept` stays.
pub(crate) fn thin_out(grid: &mut [Digit], kept: f32, rng: &mut fastrand::Rng) {
    for digit in grid {
        if rng.f32() > kept {
            *digit = 0;
        }
    }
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
    let size = shape.size();
    let edges = (0..grid.len()).flat_map(|cell| [(0, 1), (1, 0)].map(|step| (cell, step)));
    let edges = edges.filter_map(|(cell, step)| {
        Some(vec![cell, Pos::at(cell, size).moved(step, size, size)?.index(size)])
    });
    let families = || FAMILIES.iter().filter(|family| keywords.contains(&family.keyword));
    let marks = edges.flat_map(|edge| {
        families().map(move |family| Constraint::new(family.id(), None, vec![edge.clone()]))
    });
    marks.filter(|mark| keeps(mark, &[], shape, grid)).collect()
}

/// A puzzle with constraints of one family, and with few enough completions to list them all.
fn random_puzzle(family: &Family, size: usize, is_mixed: bool, rng: &mut fastrand::Rng) -> Puzzle {
    let shape = BoxShape::squarest(size);
    let mut givens = random_grid(size, rng);
    let is_local = !matches!(family.shape, Shape::WholeGrid | Shape::Map);
    let copies = if is_local { rng.usize(1..6) } else { 1 };
    let mut constraints: Vec<_> =
        (0..copies).filter_map(|_| random_constraint(family, shape, &givens, rng)).collect();
    constraints.extend(marks_for(family, shape, &givens));
    let boxes = (family.id() != REGIONS.id()).then_some(shape);
    // A random grid hardly ever keeps a rule of the whole grid. Brute force judges the proposal.
    if let Ok(Some(proposal)) = solve::any(
        &super::rules(size, boxes, constraints.clone()),
        &vec![Digits::all(size); size * size],
        &Budget::unlimited(),
    ) && family.shape == Shape::WholeGrid
    {
        givens = proposal;
    }
    if is_mixed {
        let other = rng.choice(local_families()).unwrap();
        constraints.extend(random_constraint(other, shape, &givens, rng));
    }
    let kept = match (size, boxes) {
        (4, _) => 0.05,
        (_, Some(_)) => 0.22,
        (_, None) => 0.35,
    };
    thin_out(&mut givens, kept, rng);
    Puzzle::new(super::rules(size, boxes, constraints), givens)
}

/// Holds the solver and the validator equal to brute force. Says whether the constraints keep
/// some completions of the grid and remove others.
fn check_against_brute_force(puzzle: &Puzzle, rng: &mut fastrand::Rng) -> bool {
    let Rules { size, boxes, ref constraints, .. } = *puzzle.rules;
    let shape = BoxShape::squarest(size);
    let is_solution =
        |grid: &[Digit]| constraints.iter().all(|it| keeps(it, constraints, shape, grid));
    let mut all = Vec::new();
    completions(size, boxes, &mut puzzle.givens.clone(), &mut all);

    let expected = all.iter().filter(|grid| is_solution(grid)).count();
    let tally = solve::count(puzzle, usize::MAX, &Budget::unlimited());
    assert_eq!(tally.count, expected, "{constraints:?} {:?}", puzzle.givens);

    let solutions = all.iter().filter(|grid| is_solution(grid));
    for grid in all.iter().take(25).chain(solutions.take(5)) {
        let filled = Puzzle { givens: grid.clone(), ..puzzle.clone() };
        assert_eq!(validate::is_valid(&filled), is_solution(grid), "{constraints:?} {grid:?}");
        let partial = filled.with((0..grid.len()).filter(|_| rng.bool()).map(|cell| (cell, 0)));
        if is_solution(grid) {
            assert!(validate::violations(&partial, &Symbols::usual(size)).is_empty());
        }
    }
    0 < expected && expected < all.len()
}

#[test]
fn each_family_counts_and_judges_as_brute_force_does() {
    for family in FAMILIES {
        let mut rng = fastrand::Rng::with_seed(6);
        let mut telling = 0;
        for round in 0..24 {
            let size = if family.keyword.contains("entrop") { 6 } else { [4, 6][round % 2] };
            let puzzle = random_puzzle(family, size, round % 3 == 0, &mut rng);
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
        let shape = BoxShape::squarest(size);
        let grid = random_grid(size, &mut rng);
        let families = local_families().into_iter().flat_map(|family| [family; 3]);
        let constraints = families
            .filter_map(|family| random_constraint(family, shape, &grid, &mut rng))
            .collect();
        let rules = super::rules(size, Some(shape), constraints);
        for _ in 0..10 {
            let digits = grid.iter().map(|&digit| random_domain(digit, size, &mut rng));
            let mut domains = Domains::new(digits.collect());
            for (origin, propagator) in &Network::of(&rules).propagators {
                assert_eq!(propagator.narrow(&mut domains), Ok(()), "{origin:?}");
                assert!(
                    domains.digits.iter().zip(&grid).all(|(digits, &digit)| digits.contains(digit)),
                    "{origin:?}"
                );
            }
        }
    }
}
