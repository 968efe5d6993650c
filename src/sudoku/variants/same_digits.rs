use super::lowering::without;
use super::prelude::*;

pub(super) const SAME_DIGITS: Family = Family {
    keyword: "same-digits",
    noun: "set of matching groups",
    numbers: Numbers::None,
    shape: Shape::Groups,
    is_open_ended: true,
    reads: Reads::Digits,
    summary: "Cages that are marked with the same letter contain the same digits, equally often and in any order.",
    printed: None,
    rule: |_, _| "the groups must contain the same digits, in any order".into(),
    validate: super::clone::validate,
    lower: |groups, out| {
        for pair in groups.groups.windows(2) {
            let lists = [without(&pair[0], &pair[1]), without(&pair[1], &pair[0])];
            out.require(Requirement::SameValues(lists));
        }
        // This follows, and it lets the solver see much further.
        out.equal_sums(&groups.groups);
    },
    check: Check::Derived,
    look: |groups, rules| looks::labelled_groups(groups, &looks::letter(groups, rules)),
};
