use super::kropki;
use super::prelude::*;

pub(super) const NON_CONSECUTIVE: Family = Family {
    keyword: "non-consecutive",
    noun: "non-consecutive rule",
    summary: "Digits in cells that share an edge must not be consecutive.",
    rule: |_, _| "digits in cells that share an edge must not be consecutive".into(),
    lower: |_, out| out.pairs(out.edges_without(&[]), |a, b| (a - b).abs() != 1),
    ..kropki::ALL_WHITE
};
