//! The white and black dots of Kropki sudoku, and the rule that all of them are shown.

use super::prelude::*;
use crate::sudoku::FamilyId;

pub(super) const WHITE: Family = Family {
    keyword: "white",
    noun: "white dot",
    numbers: Numbers::None,
    shape: Shape::Domino,
    is_open_ended: false,
    summary: "Digits joined by a white dot are consecutive.",
    printed: None,
    rule: |_, _| "digits joined by a white dot must be consecutive".into(),
    validate: |_, _| Ok(()),
    lower: |dot, out| out.along(dot.cells(), are_consecutive),
    check: Check::Derived,
    look: |dot, _| vec![Mark::Dot { cells: [dot.cells()[0], dot.cells()[1]], is_black: false }],
    link: Link::Edge { key: "difference", value: "1", is_default: true },
};

pub(super) const BLACK: Family = Family {
    keyword: "black",
    noun: "black dot",
    numbers: Numbers::None,
    shape: Shape::Domino,
    is_open_ended: false,
    summary: "If two digits are joined by a black dot, one is double the other.",
    printed: None,
    rule: |_, _| "one digit at a black dot must be double the other".into(),
    validate: |_, _| Ok(()),
    lower: |dot, out| out.along(dot.cells(), is_double),
    check: Check::Derived,
    look: |dot, _| vec![Mark::Dot { cells: [dot.cells()[0], dot.cells()[1]], is_black: true }],
    link: Link::Edge { key: "ratio", value: "2", is_default: true },
};

pub(super) const ALL_DOTS: Family = Family {
    keyword: "all-dots",
    noun: "all-dots rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    summary: "All possible dots are shown: neighbouring digits without a dot are not consecutive, and neither is double the other.",
    printed: None,
    rule: |_, _| "neighbours without a dot must not be consecutive or in the ratio 1:2".into(),
    validate: |_, _| Ok(()),
    lower: |_, out| {
        out.pairs(out.edges_without(&DOTS), |a, b| !are_consecutive(a, b) && !is_double(a, b))
    },
    check: Check::Derived,
    look: |_, _| Vec::new(),
    link: Link::Custom { write, read },
};

pub(super) const DOTS: [FamilyId; 2] = [WHITE.id(), BLACK.id()];

fn are_consecutive(a: i32, b: i32) -> bool {
    (a - b).abs() == 1
}

fn is_double(a: i32, b: i32) -> bool {
    a == 2 * b || b == 2 * a
}

fn write(_: &Constraint, _: &Rules, document: &mut Document) -> Result<(), &'static str> {
    document.set_flag("nonconsecutive");
    document.add_negative("ratio");
    Ok(())
}

fn read(document: &mut Document, _: &Rules) -> Result<Vec<Constraint>, String> {
    match (document.take_flag("nonconsecutive"), document.take_negative("ratio")) {
        (true, true) => Ok(vec![ALL_DOTS.whole_grid()]),
        (false, false) => Ok(Vec::new()),
        _ => Err("a negative rule for just one colour of dot".into()),
    }
}
