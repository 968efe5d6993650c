//! Random grids and constraints, for the tests of this crate and of those above it.

pub(super) mod oracle;

use base::Budget;

use self::oracle::{filling, keeps};
use super::{FAMILIES, Family, Numbers, Shape, WALL};
use crate::{BoxShape, Constraint, Digit, EMPTY, Geometry, Rules, Side, generate};

/// Every family but walls, which need a loop or a path.
pub fn about_digits() -> impl Iterator<Item = &'static Family> + Clone {
    FAMILIES.iter().copied().filter(|family| family.id() != WALL.id())
}

/// Cells that each touch the one before.
fn random_line(length: usize, size: usize, rng: &mut fastrand::Rng) -> Vec<usize> {
    let mut cells = vec![rng.usize(..size * size)];
    for _ in 1..length {
        let step = (rng.isize(-1..=1), rng.isize(-1..=1));
        let next = Geometry::square(size, None).moved(cells[cells.len() - 1], step);
        cells.extend(next.filter(|next| !cells.contains(next)));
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
        (_, 2) if family.keyword == "sandwich" => vec![digits[filling(digits)].iter().sum()],
        _ => vec![
            digits[..rng.usize(..=digits.len()).max(digits.len() * usize::from(rng.bool()))]
                .iter()
                .sum(),
        ],
    }
}

/// A constraint that `grid` keeps, unless it is a rule of the whole grid.
pub fn random_constraint(
    family: &Family,
    shape: BoxShape,
    grid: &[Digit],
    rng: &mut fastrand::Rng,
) -> Option<Constraint> {
    let size = shape.size();
    let geometry = Geometry::square(size, Some(shape));
    let mut attempts = (0..600).map(|_| {
        let mut constraint = match family.shape {
            Shape::Lane => {
                let lane = (Side::ALL[rng.usize(..4)], rng.usize(..size));
                Constraint::outside(family.id(), None, lane, geometry)
            }
            shape => Constraint::new(family.id(), None, random_groups(shape, size, grid, rng)),
        };
        let digits: Vec<i32> = constraint.all_cells().map(|cell| grid[cell].into()).collect();
        constraint.numbers = random_numbers(family, &digits, size, rng);
        constraint
    });
    let classic = Rules::classic(geometry);
    attempts.find(|it| {
        it.validate(&classic).is_ok() && (it.groups.is_empty() || keeps(it, &[], shape, grid))
    })
}

pub fn random_grid(size: usize, rng: &mut fastrand::Rng) -> Vec<Digit> {
    let rules = Rules::classic(Geometry::usual(size));
    generate::solved_grid(&rules, rng, &Budget::unlimited()).unwrap()
}

/// Clears cells at random, so that about the share `kept` stays.
pub fn thin_out(grid: &mut [Digit], kept: f32, rng: &mut fastrand::Rng) {
    for digit in grid {
        if rng.f32() > kept {
            *digit = EMPTY;
        }
    }
}
