//! The rule of every family, written out a second time as a plain test of a full grid.

use base::{Pos, prose};

use crate::{BoxShape, Constraint, Digit};

fn sorted(mut digits: Vec<i32>) -> Vec<i32> {
    digits.sort_unstable();
    digits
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
        "diagonal" => ["falling-diagonal", "rising-diagonal"]
            .iter()
            .all(|it| keeps_rule(it, all, shape, grid)),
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
        "rising-diagonal" => differ((1..=size).map(|i| grid[i * size - i].into())),
        "falling-diagonal" => differ((0..size).map(|i| grid[i * size + i].into())),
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
                let thirds = [0, 1, size, size + 1]
                    .map(|step| usize::from(grid[cell + step] - 1) * 3 / size);
                (0..3).all(|third| thirds.contains(&third))
            })
        }
        _ => unreachable!("{kind} needs its rule written out here"),
    }
}

pub(crate) fn keeps(it: &Constraint, all: &[Constraint], shape: BoxShape, grid: &[Digit]) -> bool {
    let size = shape.size();
    let of = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| i32::from(grid[cell])));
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
    let beats_neighbours = |beats: fn(&Digit, &Digit) -> bool| {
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
        "cage" => number.is_none_or(|total| total == sum) && differ(digits),
        "extra-region" => differ(digits),
        "sum" => number == Some(sum),
        "thermo" => digits.windows(2).all(|pair| pair[0] < pair[1]),
        "slow-thermo" => digits.is_sorted(),
        "arrow" if it.groups.len() == 1 => first * 2 == sum,
        "arrow" => {
            prose::join(of(it.cells()), "") == of(&it.groups[1]).iter().sum::<i32>().to_string()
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
        "modular" => stretches(number.unwrap_or(3) as usize, &|digit| digit % number.unwrap_or(3)),
        "parity" => stretches(2, &|digit| digit % 2),
        "sum-line" => (0..if is_loop { once.len() } else { 1 }).any(|start| {
            let mut walk = once[start..].iter().chain(&once[..start]);
            let total = number.unwrap();
            walk.try_fold(0, |run, digit| (run + digit <= total).then(|| (run + digit) % total))
                == Some(0)
        }),
        "white" => (first - last).abs() == number.unwrap_or(1),
        "black" => first == number.unwrap_or(2) * last || last == number.unwrap_or(2) * first,
        "x" => sum == 10,
        "v" => sum == 5,
        "greater" => first > last,
        "max" => beats_neighbours(Digit::gt),
        "min" => beats_neighbours(Digit::lt),
        "odd" => digits.iter().all(|digit| digit % 2 == 1),
        "even" => digits.iter().all(|digit| digit % 2 == 0),
        "digits" => digits.iter().all(|digit| it.numbers.contains(digit)),
        "quad" | "contains" => it
            .numbers
            .iter()
            .all(|&digit| times(digit) >= it.numbers.iter().filter(|&&it| it == digit).count()),
        "clone" => all_alike(groups().collect()),
        "same-digits" => all_alike(groups().map(sorted).collect()),
        "equal-sums" => all_alike(groups().map(|group| vec![group.iter().sum()]).collect()),
        "counting-circles" => digits.iter().all(|&digit| times(digit) == digit as usize),
        "index-column" => it.all_cells().all(|cell| {
            usize::from(grid[cell / size * size + usize::from(grid[cell]) - 1]) == cell % size + 1
        }),
        "index-row" => it.all_cells().all(|cell| {
            usize::from(grid[(usize::from(grid[cell]) - 1) * size + cell % size]) == cell / size + 1
        }),
        "sandwich" => number == Some(filling(&digits)),
        "x-sum" => number == Some(digits[..first as usize].iter().sum()),
        "skyscraper" => {
            let seen = (0..len).filter(|&at| digits[..at].iter().all(|&it| it < digits[at]));
            number == Some(seen.count() as i32)
        }
        "numbered-room" => number == Some(digits[first as usize - 1]),
        rule => keeps_rule(rule, all, shape, grid),
    }
}

pub(crate) fn filling(lane: &[i32]) -> i32 {
    lane.split(|&digit| digit == 1 || digit == lane.len() as i32).nth(1).unwrap().iter().sum()
}
