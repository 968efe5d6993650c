//! Families that are a rule between pairs of cells.

use super::{Breach, Constraint, Family, Kind};
use crate::sudoku::propagate::{Pair, Propagator, Relation, boxed};
use crate::sudoku::{Digit, Digits, Puzzle, Rules, Symbols};

pub(super) struct Pairwise {
    pairs: fn(&Constraint, &Rules) -> Vec<[usize; 2]>,
    demand: fn(&Constraint, usize) -> Demand,
    /// Where such a pair stands.
    place: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    Equal,
    Apart(i32),
    Consecutive,
    NotConsecutive,
    Double,
    NoDot,
    Sum(i32),
    NoMark,
}

impl Demand {
    fn allows(self, a: Digit, b: Digit) -> bool {
        let (a, b) = (i32::from(a.min(b)), i32::from(a.max(b)));
        match self {
            Demand::Equal => a == b,
            Demand::Apart(gap) => b - a >= gap,
            Demand::Consecutive => b == a + 1,
            Demand::NotConsecutive => b != a + 1,
            Demand::Double => b == 2 * a,
            Demand::NoDot => b != a + 1 && b != 2 * a,
            Demand::Sum(total) => a + b == total,
            Demand::NoMark => a + b != 5 && a + b != 10,
        }
    }

    fn words(self) -> String {
        match self {
            Demand::Equal => "must be equal".into(),
            Demand::Apart(1) => "must differ".into(),
            Demand::Apart(gap) => format!("must differ by at least {gap}"),
            Demand::Consecutive => "must be consecutive".into(),
            Demand::NotConsecutive => "must not be consecutive".into(),
            Demand::Double => "must be in ratio 1:2".into(),
            Demand::NoDot => "must be neither consecutive nor in ratio 1:2".into(),
            Demand::Sum(total) => format!("must sum to {total}"),
            Demand::NoMark => "must sum to neither 5 nor 10".into(),
        }
    }
}

const EDGES: &[(isize, isize)] = &[(0, 1), (1, 0)];

pub(super) const ANTI_KNIGHT: Pairwise = Pairwise {
    pairs: |_, rules| moves(rules, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    demand: |_, _| Demand::Apart(1),
    place: "a knight's move apart",
};
pub(super) const ANTI_KING: Pairwise = Pairwise {
    pairs: |_, rules| moves(rules, &[(1, -1), (1, 1)]),
    demand: |_, _| Demand::Apart(1),
    place: "a king's move apart",
};
pub(super) const NON_CONSECUTIVE: Pairwise = Pairwise {
    pairs: |_, rules| moves(rules, EDGES),
    demand: |_, _| Demand::NotConsecutive,
    place: "side by side",
};
pub(super) const ALL_DOTS: Pairwise = Pairwise {
    pairs: |_, rules| unmarked(rules, [Kind::White, Kind::Black]),
    demand: |_, _| Demand::NoDot,
    place: "side by side with no dot",
};
pub(super) const ALL_XV: Pairwise = Pairwise {
    pairs: |_, rules| unmarked(rules, [Kind::X, Kind::V]),
    demand: |_, _| Demand::NoMark,
    place: "side by side with no X or V",
};
pub(super) const WHISPER: Pairwise = Pairwise {
    pairs: along,
    demand: |whisper, size| Demand::Apart(whisper.number.unwrap_or(size.div_ceil(2) as i32)),
    place: "next to each other on this line",
};
pub(super) const PALINDROME: Pairwise = Pairwise {
    pairs: |Constraint { cells, .. }, _| {
        (0..cells.len() / 2).map(|it| [cells[it], cells[cells.len() - 1 - it]]).collect()
    },
    demand: |_, _| Demand::Equal,
    place: "equally far from the ends of this line",
};
pub(super) const WHITE: Pairwise =
    Pairwise { pairs: along, demand: |_, _| Demand::Consecutive, place: "beside a white dot" };
pub(super) const BLACK: Pairwise =
    Pairwise { pairs: along, demand: |_, _| Demand::Double, place: "beside a black dot" };
pub(super) const X: Pairwise =
    Pairwise { pairs: along, demand: |_, _| Demand::Sum(10), place: "beside an X" };
pub(super) const V: Pairwise =
    Pairwise { pairs: along, demand: |_, _| Demand::Sum(5), place: "beside a V" };

fn along(line: &Constraint, _: &Rules) -> Vec<[usize; 2]> {
    line.cells.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

fn moves(rules: &Rules, moves: &[(isize, isize)]) -> Vec<[usize; 2]> {
    let size = rules.size;
    let from = |cell| {
        moves
            .iter()
            .filter_map(move |&by| Some([cell, rules.pos(cell).moved(by, size, size)?.index(size)]))
    };
    (0..rules.cell_count()).flat_map(from).collect()
}

fn unmarked(rules: &Rules, marks: [Kind; 2]) -> Vec<[usize; 2]> {
    let marks = marks.into_iter().flat_map(|kind| rules.of_kind(kind));
    let marked: rustc_hash::FxHashSet<_> =
        marks.flat_map(|it| along(it, rules)).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    moves(rules, EDGES).into_iter().filter(|pair| !marked.contains(pair)).collect()
}

impl Family for Pairwise {
    fn validate(&self, constraint: &Constraint, rules: &Rules) -> Result<(), String> {
        let (demand, all) = ((self.demand)(constraint, rules.size), Digits::all(rules.size));
        if demand == Demand::Equal {
            let clash =
                (self.pairs)(constraint, rules).into_iter().find(|&[a, b]| rules.sees(a, b));
            return clash.map_or(Ok(()), |[a, b]| {
                Err(format!(
                    "{} and {} would be equal, but share a row, column or box",
                    rules.pos(a),
                    rules.pos(b)
                ))
            });
        }
        let is_possible = all.iter().any(|a| all.iter().any(|b| a != b && demand.allows(a, b)));
        is_possible.then_some(()).ok_or_else(|| {
            format!("the digits {}, which no two up to {} do", demand.words(), rules.size)
        })
    }

    fn distinct(&self, constraint: &Constraint, rules: &Rules) -> Vec<Vec<usize>> {
        match (self.demand)(constraint, rules.size) {
            Demand::Apart(1..) => {
                (self.pairs)(constraint, rules).into_iter().map(Vec::from).collect()
            }
            _ => Vec::new(),
        }
    }

    fn total(&self, constraint: &Constraint) -> Option<i32> {
        if let Demand::Sum(total) = (self.demand)(constraint, 0) { Some(total) } else { None }
    }

    fn check(&self, constraint: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Breach> {
        let demand = (self.demand)(constraint, puzzle.size());
        let breach = |cells: [usize; 2]| {
            let [a, b] = cells.map(|cell| puzzle.givens[cell]);
            (a != 0 && b != 0 && !demand.allows(a, b)).then(|| {
                let [a, b] = cells.map(|it| {
                    format!("{} in {}", symbols.name(puzzle.givens[it]), puzzle.rules.pos(it))
                });
                Breach {
                    cells: cells.into(),
                    message: format!("{a} and {b} are {}, and {}", self.place, demand.words()),
                }
            })
        };
        (self.pairs)(constraint, &puzzle.rules).into_iter().filter_map(breach).collect()
    }

    fn propagators(&self, constraint: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        let demand = (self.demand)(constraint, rules.size);
        if demand == Demand::Apart(1) {
            return Vec::new();
        }
        let [any, different] = [false, true].map(|differ| {
            Relation::new(rules.size, |a, b| demand.allows(a, b) && !(differ && a == b))
        });
        let relation =
            |[a, b]: [usize; 2]| if rules.sees(a, b) { &different } else { &any }.clone();
        (self.pairs)(constraint, rules)
            .into_iter()
            .map(|cells| boxed(Pair { cells, relation: relation(cells) }))
            .collect()
    }

    fn describe(&self, constraint: &Constraint, size: usize) -> String {
        format!("digits {} {}", self.place, (self.demand)(constraint, size).words())
    }
}
