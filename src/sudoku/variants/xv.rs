//! The Roman numerals of XV sudoku, and the rule that all of them are shown.

use super::prelude::*;

pub(super) const X: Family = Family {
    keyword: "x",
    noun: "X",
    numbers: Numbers::None,
    shape: Shape::Domino,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "Digits joined by an X add up to 10.",
    printed: None,
    rule: |_, _| "digits joined by an X must add up to 10".into(),
    validate: |_, _| Ok(()),
    lower: |x, out| add_up(x, 10, out),
    check: Check::Derived,
    look: |x, _| letter(x, "X"),
};

pub(super) const V: Family = Family {
    keyword: "v",
    noun: "V",
    summary: "Digits joined by a V add up to 5.",
    rule: |_, _| "digits joined by a V must add up to 5".into(),
    lower: |v, out| add_up(v, 5, out),
    look: |v, _| letter(v, "V"),
    ..X
};

pub(super) const ALL_XV: Family = Family {
    keyword: "all-xv",
    noun: "all-xv rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "All possible Xs and Vs are shown: neighbouring digits without one do not add up to 10 or 5.",
    printed: None,
    rule: |_, _| "neighbours without an X or a V must not add up to 10 or 5".into(),
    validate: |_, _| Ok(()),
    lower: |_, out| {
        out.pairs(out.edges_without(&[X.id(), V.id()]), |a, b| a + b != 5 && a + b != 10)
    },
    check: Check::Derived,
    look: |_, _| Vec::new(),
};

pub(super) const ALL_X: Family = Family {
    keyword: "all-x",
    noun: "all-x rule",
    summary: "Neighbouring digits without an X or a V between them do not add up to 10.",
    rule: |_, _| "neighbours without an X or a V must not add up to 10".into(),
    lower: |_, out| out.pairs(out.edges_without(&[X.id(), V.id()]), |a, b| a + b != 10),
    ..ALL_XV
};

pub(super) const ALL_V: Family = Family {
    keyword: "all-v",
    noun: "all-v rule",
    summary: "Neighbouring digits without an X or a V between them do not add up to 5.",
    rule: |_, _| "neighbours without an X or a V must not add up to 5".into(),
    lower: |_, out| out.pairs(out.edges_without(&[X.id(), V.id()]), |a, b| a + b != 5),
    ..ALL_XV
};

fn add_up(mark: &Constraint, total: i32, out: &mut Lowering) {
    out.along(mark.cells(), |a, b| a + b == total);
    out.imply(out.total(mark.cells(), &[], total));
}

fn letter(mark: &Constraint, letter: &str) -> Vec<Mark> {
    vec![Mark::Label { cells: [mark.cells()[0], mark.cells()[1]], text: letter.into(), size: 0.32 }]
}
