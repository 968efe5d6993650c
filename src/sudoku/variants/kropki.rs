//! The white and black dots of Kropki sudoku, and the rule that all of them are shown.

use base::Phrase;

use super::prelude::*;
use crate::FamilyId;

pub(super) const WHITE: Family = Family {
    keyword: "white",
    noun: "white dot",
    numbers: Numbers::Optional,
    shape: Shape::Domino,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "Digits joined by a white dot are consecutive, or differ by the number in the dot.",
    printed: Some(|dots, _| {
        sentence(dots, &WHITE, "Digits joined by a white dot are consecutive.")
    }),
    rule: |dot, _| match dot.number().filter(|&gap| gap != 1) {
        Some(gap) => format!("digits joined by this dot must differ by {gap}"),
        None => "digits joined by a white dot must be consecutive".into(),
    },
    validate: |_, _| Ok(()),
    lower: |dot, out| out.along(dot.cells(), |a, b| (a - b).abs() == dot.number().unwrap_or(1)),
    check: Check::Derived,
    look: |dot, _| look(dot, Colour::WHITE),
};

pub(super) const BLACK: Family = Family {
    keyword: "black",
    noun: "black dot",
    summary: "If two digits are joined by a black dot, one is double the other, or the other times the number in the dot.",
    printed: Some(|dots, _| {
        sentence(dots, &BLACK, "If two digits are joined by a black dot, one is double the other.")
    }),
    rule: |dot, _| match dot.number().filter(|&ratio| ratio != 2) {
        Some(ratio) => format!("one digit at this dot must be {ratio} times the other"),
        None => "one digit at a black dot must be double the other".into(),
    },
    lower: |dot, out| {
        let ratio = dot.number().unwrap_or(2);
        out.along(dot.cells(), |a, b| a == b * ratio || b == a * ratio)
    },
    look: |dot, _| look(dot, Colour::BLACK),
    ..WHITE
};

pub(super) const ALL_DOTS: Family = Family {
    keyword: "all-dots",
    noun: "all-dots rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "All possible dots are shown: neighbouring digits without a dot are not consecutive, and neither is double the other.",
    printed: None,
    rule: |_, _| "neighbours without a dot must not be consecutive or in the ratio 1:2".into(),
    validate: |_, _| Ok(()),
    lower: |_, out| {
        out.pairs(out.edges_without(&DOTS), |a, b| !are_consecutive(a, b) && !is_double(a, b))
    },
    check: Check::Derived,
    look: |_, _| Vec::new(),
};

pub(super) const ALL_WHITE: Family = Family {
    keyword: "all-white",
    noun: "all-white rule",
    summary: "Neighbouring digits without a dot between them are not consecutive.",
    rule: |_, _| "neighbours without a dot must not be consecutive".into(),
    lower: |_, out| out.pairs(out.edges_without(&DOTS), |a, b| !are_consecutive(a, b)),
    ..ALL_DOTS
};

pub(super) const ALL_BLACK: Family = Family {
    keyword: "all-black",
    noun: "all-black rule",
    summary: "If neighbouring digits have no dot between them, neither is double the other.",
    rule: |_, _| "neighbours without a dot must not be in the ratio 1:2".into(),
    lower: |_, out| out.pairs(out.edges_without(&DOTS), |a, b| !is_double(a, b)),
    ..ALL_DOTS
};

const DOTS: [FamilyId; 2] = [WHITE.id(), BLACK.id()];

fn look(dot: &Constraint, fill: Colour) -> Vec<Mark> {
    let text = dot.label().unwrap_or_default();
    vec![Mark::Dot { cells: dot.cells().into(), is_black: fill == Colour::BLACK, text }]
}

/// The summary, without its last clause unless a dot has a number.
fn sentence(dots: &[&Constraint], family: &Family, without_numbers: &'static str) -> Phrase {
    let has_numbers = dots.iter().any(|dot| dot.number().is_some());
    Phrase::new(if has_numbers { family.summary } else { without_numbers })
}

fn are_consecutive(a: i32, b: i32) -> bool {
    (a - b).abs() == 1
}

fn is_double(a: i32, b: i32) -> bool {
    a == 2 * b || b == 2 * a
}
