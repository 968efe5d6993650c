//! The rule of every family, written out a second time as a plain test of a full grid.

use base::Pos;

use crate::{BoxShape, Constraint, Digit};

/// The families that take no notice of what a cell is worth.
const ABOUT_DIGITS: &str = "diagonal rising-diagonal falling-diagonal anti-knight anti-king windoku \
    disjoint-groups global-entropy regions extra-region palindrome entropic modular parity odd even \
    digits quad contains clone same-digits counting-circles index-column index-row numbered-room";

/// A full grid.
pub(crate) struct Filling {
    pub(crate) digits: Vec<i32>,
    /// What each cell is worth.
    pub(crate) values: Vec<i32>,
}

fn sorted(mut digits: Vec<i32>) -> Vec<i32> {
    digits.sort_unstable();
    digits
}

fn differ(digits: impl IntoIterator<Item = i32>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    digits.into_iter().all(|digit| seen.insert(digit))
}

/// Whether a full grid keeps a rule of the whole grid. `all` has the dots and marks.
fn keeps_rule(kind: &str, all: &[Constraint], shape: BoxShape, grid: &[i32]) -> bool {
    let size = shape.size();
    let every_pair = |holds: &dyn Fn(Pos, Pos, i32, i32) -> bool| {
        (0..grid.len())
            .all(|a| (0..a).all(|b| holds(Pos::at(a, size), Pos::at(b, size), grid[a], grid[b])))
    };
    let bare_edge = |a: Pos, b: Pos, marks: &[&str]| {
        let is_marked = |it: &Constraint| {
            marks.contains(&it.family.0)
                && [a, b].iter().all(|pos| it.cells().contains(&pos.index(size)))
        };
        matches!(a.distance(b), (0, 1) | (1, 0)) && !all.iter().any(is_marked)
    };
    match kind {
        "diagonal" => ["falling-diagonal", "rising-diagonal"]
            .iter()
            .all(|it| keeps_rule(it, all, shape, grid)),
        "anti-knight" => {
            every_pair(&|a, b, x, y| x != y || !matches!(a.distance(b), (1, 2) | (2, 1)))
        }
        "anti-king" => every_pair(&|a, b, x, y| x != y || a.distance(b) != (1, 1)),
        "non-consecutive" => every_pair(&|a, b, x, y| (x - y).abs() != 1 || !bare_edge(a, b, &[])),
        "windoku" => differ([5, 6, 9, 10].map(|cell| grid[cell])),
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
        "rising-diagonal" => differ((1..=size).map(|i| grid[i * size - i])),
        "falling-diagonal" => differ((0..size).map(|i| grid[i * size + i])),
        "all-white" => {
            every_pair(&|a, b, x, y| (x - y).abs() != 1 || !bare_edge(a, b, &["white", "black"]))
        }
        "all-black" => every_pair(&|a, b, x, y| {
            x != 2 * y && y != 2 * x || !bare_edge(a, b, &["white", "black"])
        }),
        "all-x" => every_pair(&|a, b, x, y| x + y != 10 || !bare_edge(a, b, &["x", "v"])),
        "all-v" => every_pair(&|a, b, x, y| x + y != 5 || !bare_edge(a, b, &["x", "v"])),
        "global-entropy" => {
            (0..grid.len() - size).filter(|cell| cell % size + 1 < size).all(|cell| {
                let thirds =
                    [0, 1, size, size + 1].map(|step| (grid[cell + step] as usize - 1) * 3 / size);
                (0..3).all(|third| thirds.contains(&third))
            })
        }
        _ => unreachable!("{kind} needs its rule written out here"),
    }
}

pub(crate) fn keeps(it: &Constraint, all: &[Constraint], shape: BoxShape, grid: &[Digit]) -> bool {
    let digits = Vec::from_iter(grid.iter().map(|&digit| i32::from(digit)));
    is_kept_by(it, all, shape, &Filling { values: digits.clone(), digits })
}

pub(crate) fn is_kept_by(
    it: &Constraint,
    all: &[Constraint],
    shape: BoxShape,
    full: &Filling,
) -> bool {
    let size = shape.size();
    let is_about_digits = ABOUT_DIGITS.split(' ').any(|keyword| keyword == it.family.0);
    let grid = if is_about_digits { &full.digits } else { &full.values };
    let of = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| grid[cell]));
    let plain = Vec::from_iter(it.all_cells().map(|cell| full.digits[cell]));
    // The place to which a digit points, counting from 0.
    let place = |digit: i32| usize::try_from(digit - 1).ok().filter(|&it| it < size);
    let digits = of(&it.groups.concat());
    let sum: i32 = digits.iter().sum();
    let (number, len) = (it.number(), digits.len());
    let is_loop =
        len > 2 && it.cells()[0] == it.cells()[it.cells().len() - 1] && it.groups.len() == 1;
    let once = &digits[..len - usize::from(is_loop)];
    // Going round twice shows every stretch of a loop.
    let stretches = |count: usize, class: &dyn Fn(i32) -> i32| {
        let walk = once.repeat(if is_loop { 2 } else { 1 });
        walk.windows(count.min(once.len())).all(|run| differ(run.iter().map(|&digit| class(digit))))
    };
    let (first, last) = (digits.first().copied().unwrap_or(0), digits.last().copied().unwrap_or(0));
    let inner = || digits[1..len - 1].iter().copied();
    let times = |digit: i32| digits.iter().filter(|&&other| other == digit).count();
    let all_alike = |values: Vec<Vec<i32>>| values.windows(2).all(|pair| pair[0] == pair[1]);
    let groups = || it.groups.iter().map(|group| of(group));
    let beats_neighbours = |beats: fn(&i32, &i32) -> bool| {
        let is_marked = |cell| {
            all.iter()
                .chain([it])
                .any(|other| other.family == it.family && other.cells().contains(&cell))
        };
        let is_beside =
            |a, b| matches!(Pos::at(a, size).distance(Pos::at(b, size)), (0, 1) | (1, 0));
        it.all_cells().all(|own| {
            (0..grid.len()).all(|other| {
                !is_beside(own, other) || is_marked(other) || beats(&grid[own], &grid[other])
            })
        })
    };
    match it.family.0 {
        "regions" => digits.chunks(size).all(|region| differ(region.iter().copied())),
        "cage" => number.is_none_or(|total| total == sum) && differ(plain),
        "extra-region" => differ(digits),
        "sum" => number == Some(sum),
        "thermo" => digits.windows(2).all(|pair| pair[0] < pair[1]),
        "slow-thermo" => digits.is_sorted(),
        "arrow" if it.groups.len() == 1 => first * 2 == sum,
        "arrow" => {
            let append = |number, next| number * if next < 10 { 10 } else { 100 } + next;
            let pill = of(it.cells()).into_iter().fold(0, append);
            pill == of(&it.groups[1]).iter().sum::<i32>()
        }
        "double-arrow" => 2 * (first + last) == sum,
        "whisper" => digits
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() >= number.unwrap_or(size.div_ceil(2) as i32)),
        "renban" => {
            once.iter().max().unwrap() - once.iter().min().unwrap() < once.len() as i32
                && differ(once.to_vec())
        }
        "nabner" => differ(once.iter().flat_map(|&digit| [digit, digit + 1])),
        "palindrome" => digits.iter().eq(digits.iter().rev()),
        "region-sum" => {
            let mut parts: Vec<(usize, i32)> = Vec::new();
            for (&cell, &digit) in it.cells().iter().zip(once) {
                let region = cell / size / shape.rows * size + cell % size / shape.columns;
                match parts.last_mut() {
                    Some((last, total)) if *last == region => *total += digit,
                    _ => parts.push((region, digit)),
                }
            }
            if is_loop && parts.len() > 1 && parts[0].0 == parts[parts.len() - 1].0 {
                parts[0].1 += parts.pop().unwrap().1;
            }
            parts.iter().all(|part| part.1 == parts[0].1)
        }
        "between" => inner().all(|digit| first.min(last) < digit && digit < first.max(last)),
        "lockout" => {
            (first - last).abs() >= number.unwrap_or(size as i32 / 2)
                && inner().all(|digit| !(first.min(last)..=first.max(last)).contains(&digit))
        }
        "zipper" => (0..len).all(|at| {
            first + last
                == if 2 * at + 1 == len { digits[at] } else { digits[at] + digits[len - 1 - at] }
        }),
        "entropic" => stretches(3, &|digit| (digit - 1) * 3 / size as i32),
        "modular" => {
            stretches(number.unwrap_or(3) as usize, &|digit| digit.rem_euclid(number.unwrap_or(3)))
        }
        "parity" => stretches(2, &|digit| digit.rem_euclid(2)),
        "sum-line" => (0..if is_loop { once.len() } else { 1 })
            .any(|start| splits(&[&once[start..], &once[..start]].concat(), number.unwrap())),
        "white" => (first - last).abs() == number.unwrap_or(1),
        "black" => first == number.unwrap_or(2) * last || last == number.unwrap_or(2) * first,
        "x" => sum == 10,
        "v" => sum == 5,
        "greater" => first > last,
        "max" => beats_neighbours(i32::gt),
        "min" => beats_neighbours(i32::lt),
        "odd" => digits.iter().all(|digit| digit % 2 != 0),
        "even" => digits.iter().all(|digit| digit % 2 == 0),
        "digits" => digits.iter().all(|digit| it.numbers.contains(digit)),
        "quad" | "contains" => it
            .numbers
            .iter()
            .all(|&digit| times(digit) >= it.numbers.iter().filter(|&&it| it == digit).count()),
        "clone" => all_alike(groups().collect()),
        "same-digits" => all_alike(groups().map(sorted).collect()),
        "equal-sums" => all_alike(groups().map(|group| vec![group.iter().sum()]).collect()),
        "counting-circles" => digits.iter().all(|&digit| times(digit) as i32 == digit),
        "index-column" => it.all_cells().all(|cell| {
            let (row, column) = (cell / size, cell % size);
            place(grid[cell]).is_some_and(|at| place(grid[row * size + at]) == Some(column))
        }),
        "index-row" => it.all_cells().all(|cell| {
            let (row, column) = (cell / size, cell % size);
            place(grid[cell]).is_some_and(|at| place(grid[at * size + column]) == Some(row))
        }),
        "sandwich" => number == Some(digits[filling(&plain)].iter().sum()),
        "x-sum" => {
            let first_few = usize::try_from(plain[0]).ok().and_then(|count| digits.get(..count));
            first_few.is_some_and(|few| number == Some(few.iter().sum()))
        }
        "skyscraper" => {
            let seen = (0..len).filter(|&at| digits[..at].iter().all(|&it| it < digits[at]));
            number == Some(seen.count() as i32)
        }
        "numbered-room" => place(first).is_some_and(|at| number == Some(digits[at])),
        rule => keeps_rule(rule, all, shape, grid),
    }
}

/// Whether the numbers divide into runs with this total.
fn splits(numbers: &[i32], total: i32) -> bool {
    let is_run = |&end: &usize| numbers[..end].iter().sum::<i32>() == total;
    numbers.is_empty()
        || (1..=numbers.len()).filter(is_run).any(|end| splits(&numbers[end..], total))
}

/// The places between the lowest digit and the highest.
pub(super) fn filling(lane: &[i32]) -> std::ops::Range<usize> {
    let places = || 0..lane.len();
    let crusts = [places().min_by_key(|&it| lane[it]), places().max_by_key(|&it| lane[it])];
    let [a, b] = crusts.map(Option::unwrap);
    a.min(b) + 1..a.max(b)
}
