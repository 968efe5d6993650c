//! Families that are a rule between pairs of cells.

use rustc_hash::FxHashSet;

use super::{Constraint, Family, Kind, Violation, given_at};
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
    pairs: mirrored,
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

fn mirrored(line: &Constraint, _: &Rules) -> Vec<[usize; 2]> {
    let from_both_ends = line.cells.iter().zip(line.cells.iter().rev());
    from_both_ends.take(line.cells.len() / 2).map(|(&a, &b)| [a, b]).collect()
}

/// Each two cells that are one of these steps apart.
fn moves(rules: &Rules, steps: &[(isize, isize)]) -> Vec<[usize; 2]> {
    let size = rules.size;
    let mut pairs = Vec::new();
    for cell in 0..rules.cell_count() {
        for &step in steps {
            if let Some(other) = rules.pos(cell).moved(step, size, size) {
                pairs.push([cell, other.index(size)]);
            }
        }
    }
    pairs
}

fn unmarked(rules: &Rules, marks: [Kind; 2]) -> Vec<[usize; 2]> {
    let marks = marks.into_iter().flat_map(|kind| rules.of_kind(kind));
    let marked: FxHashSet<_> =
        marks.flat_map(|it| along(it, rules)).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    moves(rules, EDGES).into_iter().filter(|pair| !marked.contains(pair)).collect()
}

impl Family for Pairwise {
    fn validate(&self, constraint: &Constraint, rules: &Rules) -> Result<(), String> {
        let size = rules.size;
        let demand = (self.demand)(constraint, size);
        if demand == Demand::Equal {
            for [a, b] in (self.pairs)(constraint, rules) {
                if rules.sees(a, b) {
                    let [a, b] = [a, b].map(|cell| rules.pos(cell));
                    return Err(format!(
                        "{a} and {b} would be equal, but share a row, column or box"
                    ));
                }
            }
            return Ok(());
        }
        let all = Digits::all(size);
        if !all.iter().any(|a| all.iter().any(|b| a != b && demand.allows(a, b))) {
            return Err(format!("the digits {}, which no two up to {size} do", demand.words()));
        }
        Ok(())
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

    fn check(&self, constraint: &Constraint, puzzle: &Puzzle, symbols: &Symbols) -> Vec<Violation> {
        let demand = (self.demand)(constraint, puzzle.size());
        let mut violations = Vec::new();
        for cells in (self.pairs)(constraint, &puzzle.rules) {
            let [a, b] = cells.map(|cell| puzzle.givens[cell]);
            if a != 0 && b != 0 && !demand.allows(a, b) {
                let [a, b] = cells.map(|cell| given_at(cell, puzzle, symbols));
                let message = format!("{a} and {b} are {}, and {}", self.place, demand.words());
                violations.push(Violation { cells: cells.into(), message });
            }
        }
        violations
    }

    fn propagators(&self, constraint: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        let demand = (self.demand)(constraint, rules.size);
        if demand == Demand::Apart(1) {
            // `distinct` has said it all.
            return Vec::new();
        }
        let any = Relation::new(rules.size, |a, b| demand.allows(a, b));
        let different = Relation::new(rules.size, |a, b| a != b && demand.allows(a, b));
        let propagator = |cells @ [a, b]: [usize; 2]| {
            let relation = if rules.sees(a, b) { &different } else { &any };
            boxed(Pair { cells, relation: relation.clone() })
        };
        (self.pairs)(constraint, rules).into_iter().map(propagator).collect()
    }

    fn describe(&self, constraint: &Constraint, size: usize) -> String {
        format!("digits {} {}", self.place, (self.demand)(constraint, size).words())
    }
}
