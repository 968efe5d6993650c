use super::prelude::*;

pub(super) const EQUAL_SUMS: Family = Family {
    keyword: "equal-sums",
    noun: "set of equal sums",
    numbers: Numbers::None,
    shape: Shape::Groups,
    is_open_ended: true,
    reads: Reads::Values,
    summary: "Cages that are marked with = and the same letter have the same sum. Digits may repeat in them.",
    printed: None,
    rule: |_, _| "the groups must all have the same sum".into(),
    validate: |_, _| Ok(()),
    lower: |groups, out| out.equal_sums(&groups.groups),
    check: Check::Derived,
    look: |groups, rules| {
        looks::labelled_groups(groups, &format!("={}", looks::letter(groups, rules)))
    },
};
