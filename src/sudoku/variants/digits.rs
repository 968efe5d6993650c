use base::{Phrase, prose};

use super::prelude::*;

pub(crate) const DIGITS: Family = Family {
    keyword: "digits",
    noun: "choice of digits",
    numbers: Numbers::Digits,
    shape: Shape::Cells,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "A cell with small digits along its bottom edge contains one of them.",
    printed: Some(|_, _| Phrase::new("A cell that shows some small digits contains one of them.")),
    rule: |choice, _| format!("each marked digit must be {}", prose::or(&choice.numbers)),
    validate: |_, _| Ok(()),
    lower: |choice, out| {
        out.require(out.digits_in(choice.cells(), |it| choice.numbers.contains(&it)));
    },
    check: Check::Derived,
    look: |choice, rules| {
        let separator = if rules.geometry.numbers.highest() > 9 { " " } else { "" };
        looks::notes(choice, &choice.labels().join(separator))
    },
};
