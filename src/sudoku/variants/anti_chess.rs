//! Cells that are one move of a chess piece apart hold different digits.

use super::prelude::*;

pub(super) const ANTI_KNIGHT: Family = Family {
    keyword: "anti-knight",
    noun: "anti-knight rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Cells that are a knight's move apart must not contain the same digit.",
    printed: None,
    rule: |_, _| "digits a knight's move apart must be different".into(),
    validate: |_, _| Ok(()),
    lower: |_, out| differ(&[(1, -2), (1, 2), (2, -1), (2, 1)], out),
    check: Check::Derived,
    look: |_, _| Vec::new(),
};

pub(super) const ANTI_KING: Family = Family {
    keyword: "anti-king",
    noun: "anti-king rule",
    summary: "Cells that touch, even at a corner, must not contain the same digit.",
    rule: |_, _| "digits a king's move apart must be different".into(),
    lower: |_, out| differ(&[(1, -1), (1, 1)], out),
    ..ANTI_KNIGHT
};

fn differ(steps: &[(isize, isize)], out: &mut Lowering) {
    for pair in out.moves(steps) {
        out.require(Requirement::Distinct(pair.into()));
    }
}
