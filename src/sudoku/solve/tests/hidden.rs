//! Both engines against brute force, on all that can be hidden.

use std::collections::BTreeSet;

use base::{Pos, prose};

use crate::variants::tests::{assert_each_engine_counts, completions, with_grid};
use crate::{BoxShape, Digit, EMPTY};

fn grid_text(cells: &[char], columns: usize) -> String {
    prose::join(cells.chunks(columns).map(String::from_iter), "\n")
}

fn sudoku_text(givens: &[Digit]) -> String {
    grid_text(&Vec::from_iter(givens.iter().map(|&it| b".1234"[usize::from(it)] as char)), 4)
}

fn all_grids(boxes: Option<BoxShape>, givens: &[Digit]) -> Vec<Vec<Digit>> {
    let mut all = Vec::new();
    completions(4, boxes, &mut givens.to_vec(), &mut all);
    all
}

fn random_givens(boxes: Option<BoxShape>, kept: f32, rng: &mut fastrand::Rng) -> Vec<Digit> {
    let full = rng.choice(all_grids(boxes, &[EMPTY; 16])).unwrap();
    full.into_iter().map(|digit| if rng.f32() < kept { digit } else { EMPTY }).collect()
}

/// For the cells of a 4 by 4 grid, as bits.
fn is_connected(cells: u16) -> bool {
    let spread = |it: u16| it | it << 4 | it >> 4 | (it & 0x7777) << 1 | (it & 0xEEEE) >> 1;
    (0..16).fold(cells & cells.wrapping_neg(), |reached, _| spread(reached) & cells) == cells
}

fn members(cells: u16) -> impl Iterator<Item = usize> {
    (0..16).filter(move |cell| cells >> cell & 1 == 1)
}

/// A full grid of 1s and 2s with some holes, on which a loop or a path is to be drawn.
struct Field {
    cells: Vec<char>,
    columns: usize,
    has_diagonals: bool,
    /// None for a loop.
    ends: Option<Vec<usize>>,
    wall: Option<[usize; 2]>,
    /// It never goes from a 2 to a 1 in the same row.
    is_directed: bool,
}

impl Field {
    fn random(rng: &mut fastrand::Rng) -> Field {
        let (has_diagonals, is_directed) = (rng.bool(), rng.bool());
        let columns = if has_diagonals { 3 } else { 4 };
        let mut cells = Vec::from_iter((0..3 * columns).map(|_| rng.char('1'..='2')));
        if has_diagonals || rng.bool() {
            cells[rng.usize(2..3 * columns)] = '~';
        }
        let mut ends = Vec::from_iter((0..cells.len()).filter(|&it| cells[it] != '~'));
        rng.shuffle(&mut ends);
        let ends = rng.bool().then(|| ends[..rng.usize(..=2)].to_vec());
        Field {
            cells,
            columns,
            has_diagonals,
            ends,
            wall: rng.bool().then_some([0, 1]),
            is_directed,
        }
    }

    fn pos(&self, cell: usize) -> Pos {
        Pos::at(cell, self.columns)
    }

    fn text(&self) -> String {
        let kind = if self.ends.is_some() { "path" } else { "loop" };
        let moves = if self.has_diagonals { "king" } else { "adjacent" };
        let ends = prose::join(self.ends.iter().flatten().map(|&it| self.pos(it)), " ");
        let mut text = format!("size: 3x{}\nnumbers: 1-2\nrules: no-sudoku\n", self.columns);
        text += &format!("{kind} way: {moves} {ends}\n");
        text.extend(self.wall.map(|[a, b]| format!("wall: {} | {}\n", self.pos(a), self.pos(b))));
        text.extend(self.is_directed.then_some(
            "require: all(a <= b or row(a) != row(b) for a in grid for b in king(a) if way_step(a, b))\n",
        ));
        text + "\n" + &grid_text(&self.cells, self.columns)
    }

    fn can_step(&self, a: usize, b: usize) -> bool {
        let (rows, columns) = self.pos(a).distance(self.pos(b));
        (rows + columns == 1 || self.has_diagonals && (rows, columns) == (1, 1))
            && self.cells[b] != '~'
            && self.wall != Some([a.min(b), a.max(b)])
            && !(self.is_directed && rows == 0 && self.cells[a] > self.cells[b])
    }

    /// Notes the joins of each way that starts with this walk.
    fn extend(&self, walk: &mut Vec<usize>, ways: &mut BTreeSet<BTreeSet<[usize; 2]>>) {
        let (first, last) = (walk[0], walk[walk.len() - 1]);
        let is_whole = match &self.ends {
            Some(ends) => walk.len() > 1 && [first, last].starts_with(ends),
            None => walk.len() > 2 && self.can_step(last, first),
        };
        if is_whole {
            let next = walk[1..].iter().chain(self.ends.is_none().then_some(&first));
            ways.insert(walk.iter().zip(next).map(|(&a, &b)| [a.min(b), a.max(b)]).collect());
        }
        for next in (0..self.cells.len()).filter(|&it| self.can_step(last, it)) {
            if !walk.contains(&next) {
                walk.push(next);
                self.extend(walk, ways);
                walk.pop();
            }
        }
    }
}

#[test]
fn a_loop_or_a_path_counts_once_whichever_way_it_goes() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..80 {
        let (field, mut ways) = (Field::random(&mut rng), BTreeSet::new());
        for start in (0..field.cells.len()).filter(|&it| field.cells[it] != '~') {
            field.extend(&mut vec![start], &mut ways);
        }
        assert_each_engine_counts(&field.text(), ways.len());
    }
}

/// The ways to cut these cells into connected regions of four different digits.
fn divisions(rest: u16, pieces: &[u16], grid: &[Digit]) -> usize {
    let first = rest & rest.wrapping_neg();
    let has_each_digit = |piece| BTreeSet::from_iter(members(piece).map(|it| grid[it])).len() == 4;
    let fits = |&&piece: &&u16| piece & first != 0 && piece & !rest == 0 && has_each_digit(piece);
    let ways = pieces.iter().filter(fits).map(|piece| divisions(rest - piece, pieces, grid));
    if rest == 0 { 1 } else { ways.sum() }
}

#[test]
fn each_division_into_regions_counts_once() {
    let pieces =
        Vec::from_iter((0..=u16::MAX).filter(|&it| it.count_ones() == 4 && is_connected(it)));
    let mut rng = fastrand::Rng::with_seed(10);
    for _ in 0..20 {
        let givens = random_givens(None, 0.3, &mut rng);
        let ways = all_grids(None, &givens).into_iter().map(|it| divisions(u16::MAX, &pieces, &it));
        assert_each_engine_counts(
            &format!("regions: unknown\n\n{}", sudoku_text(&givens)),
            ways.sum(),
        );
    }
}

#[test]
fn a_shading_counts_and_a_helper_does_not() {
    let squares = [0, 1, 2, 4, 5, 6, 8, 9, 10].map(|corner| 0x33 << corner);
    let is_colour = |cells: u16| is_connected(cells) && squares.iter().all(|it| it & !cells != 0);
    let shadings = Vec::from_iter((0..=u16::MAX).filter(|&it| is_colour(it) && is_colour(!it)));
    let mut rng = fastrand::Rng::with_seed(11);
    for _ in 0..12 {
        let (givens, total) = (random_givens(BoxShape::usual(4), 0.3, &mut rng), rng.u8(16..=24));
        let text = format!(
            "rules: yin-yang\nhelper bound: 1-45\nshaded: r1c2\n\
             require: sum(c for c in grid if shaded(c)) == {total}\n\
             require: all(bound(c) > 10 * c for c in grid)\n\n{}",
            sudoku_text(&givens)
        );
        let ways = |grid: Vec<Digit>| {
            let sum = |cells| members(cells).map(|cell| grid[cell]).sum::<u8>();
            shadings.iter().filter(|&&it| it & 2 != 0 && sum(it) == total).count()
        };
        assert_each_engine_counts(
            &text,
            all_grids(BoxShape::usual(4), &givens).into_iter().map(ways).sum(),
        );
    }
}

#[test]
fn expressions_about_hidden_things_count_as_brute_force_does() {
    type Ways = fn(&[Digit]) -> usize;
    let cases: [(&str, Ways); 12] = [
        ("require: sum(c for i, c in enumerate(rows[1][:3], 1) if i == r1c1) < 2", |it| {
            (it[0] == 4 || it[3 + usize::from(it[0])] < 2).into()
        }),
        ("require: sum(c for i, c in enumerate(grid[::-1]) if i < 3 * r1c1 + 1) == 17", |it| {
            (it[15 - 3 * usize::from(it[0])..].iter().sum::<u8>() == 17).into()
        }),
        ("require: sum(c > r2c2 for c in grid[::3]) % 3 == 1", |it| {
            (it.iter().step_by(3).filter(|&&digit| digit > it[5]).count() % 3 == 1).into()
        }),
        (
            "require: all(sum(a + b == n for a, b in zip(grid, grid[5:])) in [1, 2, 3] for n in range(3, 8))",
            |it| {
                let count = |total| (5..16).filter(|&at| it[at - 5] + it[at] == total).count();
                (3..8).all(|total| (1..=3).contains(&count(total))).into()
            },
        ),
        ("unknown A: 3, 5-6\ncage A: r1c1 r1c2", |it| [3, 5, 6].contains(&(it[0] + it[1])).into()),
        ("unknown A, B: 1-30\nrequire: A * r1c1 == B", |it| usize::from(30 / it[0])),
        ("outside: r0c1\nthermo: r0c1 r1c1", |it| usize::from(it[0] - 1)),
        ("require: rows[0][r2c2] == 1", |it| (it[5] < 4 && it[usize::from(it[5])] == 1).into()),
        ("require: cage([r1c1, r2c3], r4c4)", |it| {
            (it[0] != it[6] && it[0] + it[6] == it[15]).into()
        }),
        ("require: count_distinct([r1c1, r2c3, r3c2]) == 2", |it| {
            (BTreeSet::from([it[0], it[6], it[9]]).len() == 2).into()
        }),
        ("require: run([c < 4 for c in ray(r1c1, 1, 1)]) == r1c1", |it| {
            ([5, 10, 15].iter().take_while(|&&cell| it[cell] < 4).count() == usize::from(it[0]))
                .into()
        }),
        ("require: not connected(c for c in grid if c != r1c2)", |it| {
            (!is_connected((0..16).filter(|&cell| it[cell] != it[1]).map(|cell| 1 << cell).sum()))
                .into()
        }),
    ];
    let grids = all_grids(BoxShape::usual(4), &[EMPTY; 16]);
    for (lines, ways) in cases {
        let expected = grids.iter().map(|it| ways(it)).sum();
        assert!(expected != 0 && expected != grids.len(), "{lines}");
        assert_each_engine_counts(&with_grid(lines, 4), expected);
    }
}

#[test]
fn overlapping_grids_share_their_cells() {
    let text = "size: 6\ngrids 4: r1c1 r3c3\n\n1234~~\n....~~\n......\n......\n~~....\n~~....";
    // A grid with a given row has 12 solutions, and so has one with a given box.
    assert_each_engine_counts(text, 12 * 12);
}

#[test]
fn a_rule_about_nothing_but_an_unknown_counts() {
    assert_each_engine_counts("unknown Flag: 0-1\nrequire: not Flag\n\n1234\n3412\n2143\n4321", 1);
}

#[test]
fn neither_digit_of_a_schrodinger_cell_repeats_in_a_cage() {
    assert_each_engine_counts(
        "rules: schrodinger\ncage 3: r2c2 r2c3 r3c3\n\n2413\n3124\n4302\n0241",
        1,
    );
}
