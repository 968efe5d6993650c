//! Every family against brute force, with the rules written out a second time.

use super::{Constraint, Form, Kind, Number};
use crate::base::{Budget, Pos};
use crate::sudoku::{BoxShape, Digit, Puzzle, Rules, Symbols, solve, validate};

fn differ(digits: impl IntoIterator<Item = i32>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    digits.into_iter().all(|digit| seen.insert(digit))
}

fn keeps(it: &Constraint, all: &[Constraint], shape: BoxShape, grid: &[Digit]) -> bool {
    let size = shape.size();
    let digits: Vec<i32> = it.cells.iter().map(|&cell| grid[cell].into()).collect();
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
    let sum: i32 = digits.iter().sum();
    match it.kind {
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
            x != y || a.distance(b).0 % shape.rows + a.distance(b).1 % shape.columns != 0
        }),
        Kind::AllDots => every_pair(&|a, b, x, y| {
            !((x - y).abs() == 1 || x == 2 * y || y == 2 * x)
                || !bare_edge(a, b, &[Kind::White, Kind::Black])
        }),
        Kind::AllXv => every_pair(&|a, b, x, y| {
            ![5, 10].contains(&(x + y)) || !bare_edge(a, b, &[Kind::X, Kind::V])
        }),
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
        if !(0..grid.len())
            .any(|other| grid[other] == digit && shares(Pos::at(cell, size), Pos::at(other, size)))
        {
            grid[cell] = digit;
            completions(size, boxes, grid, all);
        }
    }
    grid[cell] = 0;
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
        let mut cells = vec![rng.usize(..grid.len())];
        let length = if kind.spec().form == Form::Domino { 2 } else { rng.usize(2..=size) };
        for _ in 1..length {
            let next = Pos::at(cells[cells.len() - 1], size).moved(
                (rng.isize(-1..=1), rng.isize(-1..=1)),
                size,
                size,
            );
            cells.extend(next.map(|pos| pos.index(size)).filter(|cell| !cells.contains(cell)));
        }
        cells = match kind.spec().form {
            Form::Rule => Vec::new(),
            Form::Lane if rng.bool() => (0..size).map(|it| cells[0] / size * size + it).collect(),
            Form::Lane => (0..size).map(|it| it * size + cells[0] % size).collect(),
            Form::Map => {
                let mut all: Vec<usize> = (0..grid.len()).collect();
                rng.shuffle(&mut all);
                all.sort_by_key(|&cell| grid[cell]);
                (0..grid.len()).map(|it| all[it % size * size + it / size]).collect()
            }
            _ => cells,
        };
        let digits: Vec<i32> = cells.iter().map(|&cell| grid[cell].into()).collect();
        let number = match kind {
            _ if kind.spec().number == Number::Never
                || kind.spec().number == Number::Optional && rng.u8(..4) == 0 =>
            {
                None
            }
            Kind::Sandwich => Some(filling(&digits)),
            Kind::Whisper => Some(rng.i32(1..4)),
            _ => Some(digits.iter().sum()),
        };
        Constraint { kind, number, cells }
    });
    let classic = Rules::classic(size, Some(shape));
    attempts.find(|it| {
        it.validate(&classic).is_ok() && (it.cells.is_empty() || keeps(it, &[], shape, grid))
    })
}

pub(crate) fn random_grid(size: usize, rng: &mut fastrand::Rng) -> Vec<Digit> {
    crate::sudoku::generate::solved_grid(
        &Rules::classic(size, BoxShape::usual(size)),
        rng,
        &Budget::unlimited(),
    )
    .unwrap()
}

#[test]
fn each_family_counts_and_judges_as_brute_force_does() {
    let mut rng = fastrand::Rng::with_seed(6);
    for &kind in Kind::ALL {
        let mut solvable = 0;
        for round in 0..24 {
            let size = [4, 6][round % 2];
            let (shape, grid) = (BoxShape::squarest(size), random_grid(size, &mut rng));
            let other = Kind::ALL[rng.usize(Kind::Cage as usize..Kind::ALL.len())];
            let repeats = if matches!(kind.spec().form, Form::Rule | Form::Map) {
                1
            } else {
                rng.usize(1..6)
            };
            let kinds = std::iter::repeat_n(kind, repeats).chain((round % 3 == 0).then_some(other));
            let constraints: Vec<_> =
                kinds.filter_map(|kind| random_constraint(kind, shape, &grid, &mut rng)).collect();
            let boxes = Some(shape).filter(|_| kind != Kind::Regions);
            let mut givens = grid.clone();
            let kept = if size == 4 {
                0.05
            } else if boxes.is_some() {
                0.22
            } else {
                0.35
            };
            givens.iter_mut().filter(|_| rng.f32() > kept).for_each(|digit| *digit = 0);

            let mut all = Vec::new();
            completions(size, boxes, &mut givens, &mut all);
            let is_solution =
                |grid: &[Digit]| constraints.iter().all(|it| keeps(it, &constraints, shape, grid));
            let expected = all.iter().filter(|grid| is_solution(grid)).count();
            let puzzle = Puzzle { rules: Rules::new(size, boxes, constraints.clone()), givens };
            let tally = solve::count(&puzzle, usize::MAX, &Budget::unlimited());
            assert_eq!(tally.count, expected, "{constraints:?} {:?}", puzzle.givens);
            solvable += usize::from(expected > 0);

            for grid in all.iter().take(30) {
                let filled = Puzzle { givens: grid.clone(), ..puzzle.clone() };
                assert_eq!(
                    validate::is_valid(&filled),
                    is_solution(grid),
                    "{constraints:?} {grid:?}"
                );
                let partial =
                    filled.with((0..grid.len()).filter(|_| rng.bool()).map(|cell| (cell, 0)));
                assert!(
                    !is_solution(grid)
                        || validate::breaches(&partial, &Symbols::usual(size)).is_empty()
                );
            }
        }
        // Hardly any grid this small keeps these.
        assert!(
            solvable > 0
                || matches!(
                    kind,
                    Kind::NonConsecutive | Kind::AllDots | Kind::AllXv | Kind::AntiKing
                ),
            "{kind:?}"
        );
    }
}

#[test]
fn no_propagator_loses_a_solution_of_a_large_grid() {
    let mut rng = fastrand::Rng::with_seed(7);
    for size in [9, 12, 16, 25, 9, 16] {
        let (shape, grid) = (BoxShape::squarest(size), random_grid(size, &mut rng));
        let kinds = Kind::ALL[Kind::Cage as usize..].iter().flat_map(|&kind| [kind; 3]);
        let constraints =
            kinds.filter_map(|kind| random_constraint(kind, shape, &grid, &mut rng)).collect();
        let rules = Rules::new(size, Some(shape), constraints);
        for _ in 0..10 {
            let mut around = |digit: Digit| {
                crate::sudoku::Digits(
                    ((rng.u32(..) & (rng.u32(..) * rng.u32(..2))) | 1_u32 << digit)
                        & ((2 << size) - 2),
                )
            };
            let mut domains = crate::sudoku::propagate::Domains::new(
                grid.iter().map(|&digit| around(digit)).collect(),
            );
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
