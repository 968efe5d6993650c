//! Variant constraints. Each family is one [`Family`], and one line in the table below.

mod arrow;
mod cage;
mod extra_units;
mod pairwise;
mod parity;
mod renban;
mod sandwich;
#[cfg(test)]
pub(crate) mod tests;
mod thermo;

use super::propagate::Propagator;
use super::{Puzzle, Rules, Symbols, Unit};
use crate::base::{Pos, prose};

/// One constraint, as plain data. Its family gives it a meaning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Constraint {
    pub(crate) kind: Kind,
    /// The number ahead of the colon.
    pub(crate) number: Option<i32>,
    /// None for a rule of the whole grid. For `regions`, one region after another.
    pub(crate) cells: Vec<usize>,
}

/// How a constraint is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// As a name in `rules:`.
    Rule,
    /// With any cells.
    Cells,
    /// With two cells or more, each touching the one before.
    Line,
    /// With two cells side by side.
    Domino,
    /// With a whole row or column.
    Lane,
    /// With a grid of letters below it.
    Map,
}

/// A whole row or column, with its number counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lane {
    Row(usize),
    Column(usize),
}

/// Whether a number stands ahead of the colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Never,
    Optional,
    Required,
}

/// Givens that break a constraint as they stand.
#[derive(Debug)]
pub(crate) struct Violation {
    pub(crate) cells: Vec<usize>,
    pub(crate) message: String,
}

pub(crate) trait Family: Sync {
    /// Says why no grid of this size could keep the constraint.
    fn validate(&self, _: &Constraint, _: &Rules) -> Result<(), String> {
        Ok(())
    }

    /// The groups in which a repeat is a duplicate digit.
    fn units(&self, _: &Constraint, _: &Rules) -> Vec<Unit> {
        Vec::new()
    }

    /// Other groups whose digits all differ.
    fn distinct(&self, _: &Constraint, _: &Rules) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// The sum of its cells, if it fixes one.
    fn total(&self, _: &Constraint) -> Option<i32> {
        None
    }

    /// Judges the givens alone, leaving repeats in its units to the validator.
    fn check(&self, _: &Constraint, _: &Puzzle, _: &Symbols) -> Vec<Violation> {
        Vec::new()
    }

    /// All that it demands beyond `units` and `distinct`.
    fn propagators(&self, _: &Constraint, _: &Rules) -> Vec<Box<dyn Propagator>> {
        Vec::new()
    }

    /// What it demands, as a clause: "the digits differ, and sum to 15".
    fn describe(&self, constraint: &Constraint, size: usize) -> String;
}

/// What the reader and the editor know of a family.
pub(crate) struct Spec {
    pub(crate) name: &'static str,
    pub(crate) noun: &'static str,
    pub(crate) form: Form,
    pub(crate) number: Number,
    /// The rule for any constraint of the family, as one sentence.
    pub(crate) summary: &'static str,
    family: &'static dyn Family,
}

macro_rules! families {
    ($(
        $kind:ident $name:literal $noun:literal $form:ident $number:ident $family:path,
        $summary:literal;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Kind {
            $($kind,)*
        }

        impl Kind {
            pub(crate) const ALL: &[Kind] = &[$(Kind::$kind,)*];

            pub(crate) fn spec(self) -> &'static Spec {
                static SPECS: &[Spec] = &[$(Spec {
                    name: $name,
                    noun: $noun,
                    form: Form::$form,
                    number: Number::$number,
                    summary: $summary,
                    family: &$family,
                },)*];
                &SPECS[self as usize]
            }
        }
    };
}

families! {
    Diagonal "diagonal" "diagonal rule" Rule Never extra_units::Diagonals,
        "Both long diagonals hold each digit once.";
    AntiKnight "anti-knight" "anti-knight rule" Rule Never pairwise::ANTI_KNIGHT,
        "Cells a knight's move apart hold different digits.";
    AntiKing "anti-king" "anti-king rule" Rule Never pairwise::ANTI_KING,
        "Cells a king's move apart hold different digits.";
    NonConsecutive "non-consecutive" "non-consecutive rule" Rule Never pairwise::NON_CONSECUTIVE,
        "Digits that share an edge are not consecutive.";
    Windoku "windoku" "windoku rule" Rule Never extra_units::Windows,
        "Each shaded window holds each digit once.";
    DisjointGroups "disjoint-groups" "disjoint-groups rule" Rule Never extra_units::DisjointGroups,
        "Cells at the same place in their boxes hold different digits.";
    AllDots "all-dots" "all-dots rule" Rule Never pairwise::ALL_DOTS,
        "Neighbours with no dot are neither consecutive nor in ratio 1:2.";
    AllXv "all-xv" "all-xv rule" Rule Never pairwise::ALL_XV,
        "Neighbours with no X or V sum to neither 10 nor 5.";
    Regions "regions" "jigsaw regions" Map Never extra_units::Regions,
        "Each outlined region holds each digit once.";
    Cage "cage" "cage" Cells Optional cage::Cage,
        "The digits in a cage differ, and sum to its number if it has one.";
    Sum "sum" "sum" Cells Required cage::PlainSum,
        "The digits of a sum, or of a diagonal with a number outside, add up to that number and \
         may repeat.";
    Thermo "thermo" "thermometer" Line Never thermo::Thermo,
        "Digits rise along a thermometer from its bulb.";
    Arrow "arrow" "arrow" Line Never arrow::Arrow,
        "The digit in a circle is the sum of the digits on its arrow.";
    Whisper "whisper" "whisper line" Line Optional pairwise::WHISPER,
        "Neighbours on a whisper line differ at least by its number, or else by half the size.";
    Renban "renban" "renban line" Line Never renban::Renban,
        "A broad renban line holds a run of consecutive digits, in any order.";
    Palindrome "palindrome" "palindrome" Line Never pairwise::PALINDROME,
        "A dotted palindrome line reads the same both ways.";
    White "white" "white dot" Domino Never pairwise::WHITE,
        "Digits beside a white dot are consecutive.";
    Black "black" "black dot" Domino Never pairwise::BLACK,
        "Of the digits beside a black dot, one is twice the other.";
    X "x" "X" Domino Never pairwise::X,
        "Digits beside an X sum to 10.";
    V "v" "V" Domino Never pairwise::V,
        "Digits beside a V sum to 5.";
    Odd "odd" "odd mark" Cells Never parity::ODD,
        "A cell with a grey circle holds an odd digit.";
    Even "even" "even mark" Cells Never parity::EVEN,
        "A cell with a grey square holds an even digit.";
    Sandwich "sandwich" "sandwich" Lane Required sandwich::Sandwich,
        "A sandwich clue is the sum between the lowest and the highest digit of its row or column.";
}

impl Kind {
    /// The rules that `rules:` can name.
    pub(crate) fn rules() -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(|kind| kind.spec().form == Form::Rule)
    }

    /// The family that a directive of this name belongs to.
    pub(crate) fn of_directive(name: &str) -> Option<Kind> {
        Kind::ALL
            .iter()
            .copied()
            .find(|kind| kind.spec().form != Form::Rule && kind.spec().name == name)
    }
}

impl Constraint {
    pub(crate) fn rule(kind: Kind) -> Constraint {
        Constraint { kind, number: None, cells: Vec::new() }
    }

    pub(crate) fn family(&self) -> &'static dyn Family {
        self.kind.spec().family
    }

    /// Whether it does arithmetic with digits, and does not only tell them apart.
    pub(crate) fn uses_values(&self) -> bool {
        match self.kind {
            Kind::Cage => self.number.is_some(),
            Kind::NonConsecutive | Kind::AllDots | Kind::AllXv => true,
            Kind::Palindrome => false,
            kind => !matches!(kind.spec().form, Form::Rule | Form::Map),
        }
    }

    /// "the cage at r1c1"
    pub(crate) fn name(&self, size: usize) -> String {
        let Spec { noun, form, .. } = self.kind.spec();
        let pos = |cell| Pos::at(cell, size);
        match (form, self.cells.as_slice(), self.lane(size)) {
            (_, _, Some(Lane::Row(number))) => format!("the {noun} in row {number}"),
            (_, _, Some(Lane::Column(number))) => format!("the {noun} in column {number}"),
            (Form::Domino, &[a, b], _) => format!("the {noun} between {} and {}", pos(a), pos(b)),
            (Form::Cells | Form::Line, &[first, ..], _) => format!("the {noun} at {}", pos(first)),
            _ => format!("the {noun}"),
        }
    }

    /// The row or column of a constraint that is written with one.
    pub(super) fn lane(&self, size: usize) -> Option<Lane> {
        if self.kind.spec().form != Form::Lane {
            return None;
        }
        let first = *self.cells.first()?;
        let [row, column] = Pos::at(first, size).numbers();
        let is_row = self.cells.get(1) == Some(&(first + 1));
        Some(if is_row { Lane::Row(row) } else { Lane::Column(column) })
    }

    /// Says what is wrong with the constraint in a grid with these classic rules.
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), String> {
        self.validate_form(rules)?;
        self.family().validate(self, rules)
    }

    fn validate_form(&self, rules: &Rules) -> Result<(), String> {
        let Spec { noun, form, .. } = self.kind.spec();
        let count = self.cells.len();
        let mut steps = self.cells.windows(2).map(|pair| (rules.pos(pair[0]), rules.pos(pair[1])));
        match form {
            Form::Cells if count == 0 => {
                Err(format!("this {noun} names no cell; write them as `r1c1 r1c2`"))
            }
            Form::Line if count < 2 => Err(format!("this {noun} needs two cells or more")),
            Form::Line => match steps.find(|&(a, b)| !touch(a, b)) {
                Some((a, b)) => Err(format!(
                    "{a} and {b} do not touch; a line names every cell that it passes, in order"
                )),
                None => Ok(()),
            },
            Form::Domino if count != 2 => {
                let cells = prose::count(count, "cell");
                Err(format!("this {noun} stands between two cells, and names {cells}"))
            }
            Form::Domino => match steps.find(|&(a, b)| !share_an_edge(a, b)) {
                Some((a, b)) => Err(format!("{a} and {b} do not share an edge")),
                None => Ok(()),
            },
            Form::Rule | Form::Cells | Form::Lane | Form::Map => Ok(()),
        }
    }

    /// For a sum along a whole diagonal, which is a little killer: its first cell and its step.
    pub(crate) fn diagonal(&self, size: usize) -> Option<(Pos, (isize, isize))> {
        if self.kind != Kind::Sum || self.cells.len() > size {
            return None;
        }
        let mut rays = self.cells.iter().flat_map(|&cell| {
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| (Pos::at(cell, size), step))
        });
        rays.find(|&(start, step @ (down, right))| {
            let ray = || std::iter::successors(Some(start), |pos| pos.moved(step, size, size));
            start.moved((-down, -right), size, size).is_none()
                && ray().count() == self.cells.len()
                && ray().all(|pos| self.cells.contains(&pos.index(size)))
        })
    }

    /// The cells that hold a given.
    fn filled(&self, puzzle: &Puzzle) -> Vec<usize> {
        self.cells.iter().copied().filter(|&cell| puzzle.givens[cell] != 0).collect()
    }
}

fn touch(a: Pos, b: Pos) -> bool {
    matches!(a.distance(b), (0, 1) | (1, 0) | (1, 1))
}

fn share_an_edge(a: Pos, b: Pos) -> bool {
    matches!(a.distance(b), (0, 1) | (1, 0))
}

/// "5 in r1c1"
fn given_at(cell: usize, puzzle: &Puzzle, symbols: &Symbols) -> String {
    format!("{} in {}", symbols.name(puzzle.givens[cell]), puzzle.rules.pos(cell))
}

/// Says how the givens of `cells` miss `total`, as in "already sums to 17, and needs 15".
fn missed_sum(cells: &[usize], total: i32, puzzle: &Puzzle) -> Option<String> {
    let sum: i32 = cells.iter().map(|&cell| i32::from(puzzle.givens[cell])).sum();
    let empty = cells.iter().filter(|&&cell| puzzle.givens[cell] == 0).count();
    if sum > total {
        Some(format!("already sums to {sum}, and needs {total}"))
    } else if empty == 0 && sum < total {
        Some(format!("sums to {sum}, and needs {total}"))
    } else if sum + empty as i32 > total {
        let cells = prose::count(empty, "cell");
        Some(format!("already sums to {sum} with {cells} to fill, and needs {total}"))
    } else {
        None
    }
}
