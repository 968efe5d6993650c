//! Every family against brute force, with the rules written out a second time.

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

fn differ(digits: impl IntoIterator<Item = i32>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    digits.into_iter().all(|digit| seen.insert(digit))
}

/// Whether a full grid keeps a rule of the whole grid. `all` has the dots and marks.
fn keeps_rule(kind: &str, all: &[Constraint], shape: BoxShape, grid: &[Digit]) -> bool {
    let size = shape.size();
    let every_pair = |holds: &dyn Fn(Pos, Pos, i32, i32) -> bool| {
        (0..grid.len()).all(|a| {
            (0..a)
                .all(|b| holds(Pos::at(a, size), Pos::at(b, size), grid[a].into(), grid[b].into()))
        })
    };
    let bare_edge = |a: Pos, b: Pos, marks: &[&str]| {
        let is_marked = |it: &Constraint| {
            marks.contains(&it.family.0)
                && [a, b].iter().all(|pos| it.cells().contains(&pos.index(size)))
        };
        matches!(a.distance(b), (0, 1) | (1, 0)) && !all.iter().any(is_marked)
    };
    match kind {
        "diagonal" => {
            differ((0..size).map(|i| grid[i * size + i].into()))
                && differ((1..=size).map(|i| grid[i * size - i].into()))
        }
        "anti-knight" => {
            every_pair(&|a, b, x, y| x != y || !matches!(a.distance(b), (1, 2) | (2, 1)))
        }
        "anti-king" => every_pair(&|a, b, x, y| x != y || a.distance(b) != (1, 1)),
        "non-consecutive" => every_pair(&|a, b, x, y| (x - y).abs() != 1 || !bare_edge(a, b, &[])),
        "windoku" => differ([5, 6, 9, 10].map(|cell| grid[cell].into())),
        "disjoint-groups" => every_pair(&|a, b, x, y| {
            let (rows, columns) = a.distance(b);
            x != y || rows % shape.rows != 0 || columns % shape.columns != 0
        }),
        "all-dots" => every_pair(&|a, b, x, y| {
            !((x - y).abs() == 1 || x == 2 * y || y == 2 * x)
                || !bare_edge(a, b, &["white", "black"])
        }),
        "all-xv" => {
            every_pair(&|a, b, x, y| ![5, 10].contains(&(x + y)) || !bare_edge(a, b, &["x", "v"]))
        }
        _ => unreachable!("{kind} needs its rule written out here"),
    }
}

fn keeps(it: &Constraint, all: &[Constraint], shape: BoxShape, grid: &[Digit]) -> bool {
    let size = shape.size();
    let digits: Vec<i32> = it.all_cells().map(|cell| grid[cell].into()).collect();
    let sum: i32 = digits.iter().sum();
    match it.family.0 {
        "regions" => digits.chunks(size).all(|region| differ(region.iter().copied())),
        "cage" => it.number().is_none_or(|total| total == sum) && differ(digits),
        "sum" => it.number() == Some(sum),
        "thermo" => digits.windows(2).all(|pair| pair[0] < pair[1]),
        "arrow" => digits[0] * 2 == sum,
        "whisper" => digits
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() >= it.number().unwrap_or(size as i32 / 2)),
        "renban" => {
            digits.iter().max().unwrap() - digits.iter().min().unwrap() < digits.len() as i32
                && differ(digits)
        }
        "palindrome" => digits.iter().eq(digits.iter().rev()),
        "white" => (digits[0] - digits[1]).abs() == 1,
        "black" => digits[0] == 2 * digits[1] || digits[1] == 2 * digits[0],
        "x" => sum == 10,
        "v" => sum == 5,
        "odd" => digits.iter().all(|digit| digit % 2 == 1),
        "even" => digits.iter().all(|digit| digit % 2 == 0),
        "sandwich" => it.number() == Some(filling(&digits)),
        rule => keeps_rule(rule, all, shape, grid),
    }
}

fn filling(lane: &[i32]) -> i32 {
    lane.split(|&digit| digit == 1 || digit == lane.len() as i32).nth(1).unwrap().iter().sum()
}

/// Every way to complete the rows, columns and, if there are any, boxes.
fn completions(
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
        Shape::Cells | Shape::Line { .. } => vec![random_line(rng.usize(2..=size), size, rng)],
    }
}

fn random_numbers(family: &Family, digits: &[i32], rng: &mut fastrand::Rng) -> Vec<i32> {
    match (family.numbers, family.keyword) {
        (Numbers::None, _) => Vec::new(),
        (Numbers::Optional, _) if rng.u8(..4) == 0 => Vec::new(),
        (_, "sandwich") => vec![filling(digits)],
        (_, "whisper") => vec![rng.i32(1..4)],
        _ => vec![digits.iter().sum()],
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
    let mut attempts = (0..200).map(|_| {
        let mut constraint = match family.shape {
            Shape::Lane => Constraint::outside(
                family.id(),
                None,
                (Side::ALL[rng.usize(..4)].leading(), rng.usize(..size)),
                size,
            ),
            shape => Constraint::new(family.id(), None, random_groups(shape, size, grid, rng)),
        };
        let digits: Vec<i32> = constraint.all_cells().map(|cell| grid[cell].into()).collect();
        constraint.numbers = random_numbers(family, &digits, rng);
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
    Puzzle { rules: super::rules(size, boxes, constraints), givens }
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
    let mut rng = fastrand::Rng::with_seed(6);
    for family in FAMILIES {
        let mut telling = 0;
        for round in 0..24 {
            let puzzle = random_puzzle(family, [4, 6][round % 2], round % 3 == 0, &mut rng);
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
