//! Every family against brute force, where cells hold other numbers or are worth more than their digits.

use base::prose;

use super::super::samples::oracle::{Filling, is_kept_by};
use super::super::samples::{about_digits, random_constraint, random_grid};
use super::{assert_each_engine_counts, completions, with_grid};
use crate::variants::{Family, Shape};
use crate::{BoxShape, EMPTY, Geometry, Rules, read, write};

/// The cells that may be marked.
const MARKABLE: [usize; 3] = [1, 5, 10];

/// The numbers, and what a marked cell is worth.
type Setting = ([i32; 4], Option<(&'static str, fn(i32) -> i32)>);

const SETTINGS: [Setting; 6] = [
    ([0, 1, 2, 3], None),
    ([-1, 1, 2, 4], None),
    ([2, 3, 4, 5], None),
    ([1, 2, 3, 4], Some(("2 * c", |digit| 2 * digit))),
    ([1, 2, 3, 4], Some(("-c", |digit| -digit))),
    ([0, 1, 2, 3], Some(("c + 3", |digit| digit + 3))),
];

fn header((numbers, worth): Setting) -> String {
    let markable = prose::join(MARKABLE.map(|cell| Geometry::usual(4).pos(cell)), ", ");
    let values = worth.map_or(String::new(), |(worth, _)| {
        format!(
            "layer marked: 0-1\nvalue c: {worth} if marked(c) else c\n\
             require: all(among(c, [{markable}]) for c in grid if marked(c))\n"
        )
    });
    format!("numbers: {}\n{values}", prose::join(numbers, ", "))
}

fn fillings((numbers, worth): Setting) -> Vec<Filling> {
    let (mut grids, mut all) = (Vec::new(), Vec::new());
    completions(4, BoxShape::usual(4), &mut vec![EMPTY; 16], &mut grids);
    for grid in grids {
        let digits = Vec::from_iter(grid.iter().map(|&digit| numbers[usize::from(digit) - 1]));
        for marked in 0..if worth.is_some() { 1 << MARKABLE.len() } else { 1 } {
            let mut values = digits.clone();
            for (_, cell) in (0..).zip(MARKABLE).filter(|(bit, _)| marked >> bit & 1 == 1) {
                values[cell] = worth.unwrap().1(digits[cell]);
            }
            all.push(Filling { digits: digits.clone(), values });
        }
    }
    all
}

/// Says whether the constraint was accepted, and keeps some of the fillings and not others.
fn check(family: &Family, setting: Setting, all: &[Filling], rng: &mut fastrand::Rng) -> bool {
    let (shape, classic) = (BoxShape::squarest(4), Rules::classic(Geometry::usual(4)));
    let Some(constraint) = random_constraint(family, shape, &random_grid(4, rng), rng) else {
        return false;
    };
    let line = write::constraint_directive(&constraint, &classic);
    let line = line.unwrap_or(format!("rules: {}", family.keyword));
    let text = with_grid(&(header(setting) + &line), 4);
    let expected = all.iter().filter(|it| is_kept_by(&constraint, &[], shape, it)).count();
    let problems = read::read_all(&text).swap_remove(0).problems;
    match problems.first() {
        None => assert_each_engine_counts(&text, expected),
        Some(problem) if problem.message.contains("is not a digit") => {}
        Some(problem) => assert_eq!(expected, 0, "{}\n{text}", problem.message),
    }
    problems.is_empty() && 0 < expected && expected < all.len()
}

#[test]
fn each_family_reads_digits_or_values_as_the_manual_says() {
    let fillings = SETTINGS.map(fillings);
    // A 4 by 4 has no thirds, and no two of its digits make 10.
    let suits = |it: &&Family| {
        it.shape != Shape::Map && !it.keyword.contains("entrop") && it.keyword != "x"
    };
    for family in about_digits().filter(suits) {
        let mut rng = fastrand::Rng::with_seed(8);
        let rounds = if family.shape == Shape::WholeGrid { 1 } else { 5 };
        let cases = SETTINGS.into_iter().zip(&fillings).cycle().take(rounds * SETTINGS.len());
        let telling = cases.filter(|&(setting, all)| check(family, setting, all, &mut rng)).count();
        assert!(telling >= 2 || rounds == 1, "{} was tested {telling} times", family.keyword);
    }
}
