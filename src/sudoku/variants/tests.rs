//! Every family against brute force, with the rules written out a second time.

use super::{Constraint, Form, Kind, Number};
use crate::base::{Budget, Pos};
use crate::sudoku::propagate::Domains;
use crate::sudoku::{BoxShape, Digit, Digits, Puzzle, Rules, Symbols, generate, solve, validate};

fn differ(digits: impl IntoIterator<Item = i32>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    digits.into_iter().all(|digit| seen.insert(digit))
}

/// Whether a full grid keeps a rule of the whole grid. `all` has the dots and marks.
fn keeps_rule(kind: Kind, all: &[Constraint], shape: BoxShape, grid: &[Digit]) -> bool {
    let size = shape.size();
    let every_pair = |holds: &dyn Fn(Pos, Pos, i32, i32) -> bool| {
        (0..grid.len()).all(|a| {
            (0..a)
                .all(|b| holds(Pos::at(a, size), Pos::at(b, size), grid[a].into(), grid[b].into()))
        })
    };
    let bare_edge = |a: Pos, b: Pos, marks: &[Kind]| {
        let is_marked = |it: &Constraint| {
            marks.contains(&it.kind) && [a, b].iter().all(|pos| it.cells.contains(&pos.index(size)))
        };
        matches!(a.distance(b), (0, 1) | (1, 0)) && !all.iter().any(is_marked)
    };
    match kind {
        Kind::Diagonal => {
            differ((0..size).map(|i| grid[i * size + i].into()))
                && differ((1..=size).map(|i| grid[i * size - i].into()))
        }
        Kind::AntiKnight => {
            every_pair(&|a, b, x, y| x != y || !matches!(a.distance(b), (1, 2) | (2, 1)))
        }
        Kind::AntiKing => every_pair(&|a, b, x, y| x != y || a.distance(b) != (1, 1)),
        Kind::NonConsecutive => {
            every_pair(&|a, b, x, y| (x - y).abs() != 1 || !bare_edge(a, b, &[]))
        }
        Kind::Windoku => differ([5, 6, 9, 10].map(|cell| grid[cell].into())),
        Kind::DisjointGroups => every_pair(&|a, b, x, y| {
            let (rows, columns) = a.distance(b);
            x != y || rows % shape.rows != 0 || columns % shape.columns != 0
        }),
        Kind::AllDots => every_pair(&|a, b, x, y| {
            !((x - y).abs() == 1 || x == 2 * y || y == 2 * x)
                || !bare_edge(a, b, &[Kind::White, Kind::Black])
        }),
        Kind::AllXv => every_pair(&|a, b, x, y| {
            ![5, 10].contains(&(x + y)) || !bare_edge(a, b, &[Kind::X, Kind::V])
        }),
        _ => unreachable!("{kind:?} has cells"),
    }
}

fn keeps(it: &Constraint, all: &[Constraint], shape: BoxShape, grid: &[Digit]) -> bool {
    let size = shape.size();
    let digits: Vec<i32> = it.cells.iter().map(|&cell| grid[cell].into()).collect();
    let sum: i32 = digits.iter().sum();
    match it.kind {
        Kind::Regions => digits.chunks(size).all(|region| differ(region.iter().copied())),
        Kind::Cage => it.number.is_none_or(|total| total == sum) && differ(digits),
        Kind::Sum => it.number == Some(sum),
        Kind::Thermo => digits.windows(2).all(|pair| pair[0] < pair[1]),
        Kind::Arrow => digits[0] * 2 == sum,
        Kind::Whisper => digits
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() >= it.number.unwrap_or(size as i32 / 2)),
        Kind::Renban => {
            digits.iter().max().unwrap() - digits.iter().min().unwrap() < digits.len() as i32
                && differ(digits)
        }
        Kind::Palindrome => digits.iter().eq(digits.iter().rev()),
        Kind::White => (digits[0] - digits[1]).abs() == 1,
        Kind::Black => digits[0] == 2 * digits[1] || digits[1] == 2 * digits[0],
        Kind::X => sum == 10,
        Kind::V => sum == 5,
        Kind::Odd => digits.iter().all(|digit| digit % 2 == 1),
        Kind::Even => digits.iter().all(|digit| digit % 2 == 0),
        Kind::Sandwich => it.number == Some(filling(&digits)),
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
fn random_line(form: Form, size: usize, rng: &mut fastrand::Rng) -> Vec<usize> {
    let mut cells = vec![rng.usize(..size * size)];
    let length = if form == Form::Domino { 2 } else { rng.usize(2..=size) };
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

fn random_cells(form: Form, size: usize, grid: &[Digit], rng: &mut fastrand::Rng) -> Vec<usize> {
    let line = random_line(form, size, rng);
    let start = Pos::at(line[0], size);
    match form {
        Form::Rule => Vec::new(),
        Form::Lane if rng.bool() => (0..size).map(|column| start.row * size + column).collect(),
        Form::Lane => (0..size).map(|row| row * size + start.column).collect(),
        Form::Map => {
            // Each region gets one cell of each digit.
            let mut by_digit: Vec<usize> = (0..grid.len()).collect();
            rng.shuffle(&mut by_digit);
            by_digit.sort_by_key(|&cell| grid[cell]);
            (0..grid.len()).map(|index| by_digit[index % size * size + index / size]).collect()
        }
        Form::Cells | Form::Line | Form::Domino => line,
    }
}

fn random_number(kind: Kind, digits: &[i32], rng: &mut fastrand::Rng) -> Option<i32> {
    match (kind.spec().number, kind) {
        (Number::Never, _) => None,
        (Number::Optional, _) if rng.u8(..4) == 0 => None,
        (_, Kind::Sandwich) => Some(filling(digits)),
        (_, Kind::Whisper) => Some(rng.i32(1..4)),
        _ => Some(digits.iter().sum()),
    }
}

/// A constraint that `grid` is likely to keep.
pub(crate) fn random_constraint(
    kind: Kind,
    shape: BoxShape,
    grid: &[Digit],
    rng: &mut fastrand::Rng,
) -> Option<Constraint> {
    let size = shape.size();
    let mut attempts = (0..200).map(|_| {
        let cells = random_cells(kind.spec().form, size, grid, rng);
        let digits: Vec<i32> = cells.iter().map(|&cell| grid[cell].into()).collect();
        Constraint { kind, number: random_number(kind, &digits, rng), cells }
    });
    let classic = Rules::classic(size, Some(shape));
    attempts.find(|it| {
        it.validate(&classic).is_ok() && (it.cells.is_empty() || keeps(it, &[], shape, grid))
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

/// A puzzle with constraints of one kind, and with few enough completions to list them all.
fn random_puzzle(kind: Kind, size: usize, is_mixed: bool, rng: &mut fastrand::Rng) -> Puzzle {
    let shape = BoxShape::squarest(size);
    let mut givens = random_grid(size, rng);
    let other = Kind::ALL[rng.usize(Kind::Cage as usize..Kind::ALL.len())];
    let mut kinds = match kind.spec().form {
        Form::Rule | Form::Map => vec![kind],
        _ => vec![kind; rng.usize(1..6)],
    };
    if is_mixed {
        kinds.push(other);
    }
    let constraints =
        kinds.into_iter().filter_map(|kind| random_constraint(kind, shape, &givens, rng)).collect();
    let boxes = (kind != Kind::Regions).then_some(shape);
    let kept = match (size, boxes) {
        (4, _) => 0.05,
        (_, Some(_)) => 0.22,
        (_, None) => 0.35,
    };
    thin_out(&mut givens, kept, rng);
    Puzzle { rules: Rules::new(size, boxes, constraints), givens }
}

/// Holds the solver and the validator equal to brute force. Gives the number of solutions.
fn check_against_brute_force(puzzle: &Puzzle, rng: &mut fastrand::Rng) -> usize {
    let Rules { size, boxes, ref constraints, .. } = *puzzle.rules;
    let shape = BoxShape::squarest(size);
    let is_solution =
        |grid: &[Digit]| constraints.iter().all(|it| keeps(it, constraints, shape, grid));
    let mut all = Vec::new();
    completions(size, boxes, &mut puzzle.givens.clone(), &mut all);

    let expected = all.iter().filter(|grid| is_solution(grid)).count();
    let tally = solve::count(puzzle, usize::MAX, &Budget::unlimited());
    assert_eq!(tally.count, expected, "{constraints:?} {:?}", puzzle.givens);

    for grid in all.iter().take(30) {
        let filled = Puzzle { givens: grid.clone(), ..puzzle.clone() };
        assert_eq!(validate::is_valid(&filled), is_solution(grid), "{constraints:?} {grid:?}");
        let partial = filled.with((0..grid.len()).filter(|_| rng.bool()).map(|cell| (cell, 0)));
        if is_solution(grid) {
            assert!(validate::violations(&partial, &Symbols::usual(size)).is_empty());
        }
    }
    expected
}

#[test]
fn each_family_counts_and_judges_as_brute_force_does() {
    let mut rng = fastrand::Rng::with_seed(6);
    for &kind in Kind::ALL {
        let mut solutions = 0;
        for round in 0..24 {
            let puzzle = random_puzzle(kind, [4, 6][round % 2], round % 3 == 0, &mut rng);
            solutions += check_against_brute_force(&puzzle, &mut rng);
        }
        // Hardly any grid this small keeps these.
        let is_strict =
            matches!(kind, Kind::NonConsecutive | Kind::AllDots | Kind::AllXv | Kind::AntiKing);
        assert!(solutions > 0 || is_strict, "{kind:?}");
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
        let kinds = Kind::ALL[Kind::Cage as usize..].iter().flat_map(|&kind| [kind; 3]);
        let constraints =
            kinds.filter_map(|kind| random_constraint(kind, shape, &grid, &mut rng)).collect();
        let rules = Rules::new(size, Some(shape), constraints);
        for _ in 0..10 {
            let digits = grid.iter().map(|&digit| random_domain(digit, size, &mut rng));
            let mut domains = Domains::new(digits.collect());
            for (origin, propagator) in &rules.network().propagators {
                assert_eq!(propagator.narrow(&mut domains), Ok(()), "{origin:?}");
                assert!(
                    domains.digits.iter().zip(&grid).all(|(digits, &digit)| digits.contains(digit)),
                    "{origin:?}"
                );
            }
        }
    }
}
