use super::prelude::*;

pub(super) const ODD: Family = Family {
    keyword: "odd",
    noun: "odd mark",
    numbers: Numbers::None,
    shape: Shape::Cells,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "A digit in a grey circle is odd.",
    printed: None,
    rule: |_, _| "each marked digit must be odd".into(),
    validate: |_, _| Ok(()),
    lower: |mark, out| out.require(out.digits_in(mark.cells(), |it| it % 2 != 0)),
    check: Check::Derived,
    look: |mark, _| mark.all_cells().map(|cell| Mark::Badge { cell, is_round: true }).collect(),
};

pub(super) const EVEN: Family = Family {
    keyword: "even",
    noun: "even mark",
    summary: "A digit in a grey square is even.",
    rule: |_, _| "each marked digit must be even".into(),
    lower: |mark, out| out.require(out.digits_in(mark.cells(), |it| it % 2 == 0)),
    look: |mark, _| mark.all_cells().map(|cell| Mark::Badge { cell, is_round: false }).collect(),
    ..ODD
};
