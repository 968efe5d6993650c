use solver::value_sets;

use super::prelude::*;

pub(super) const X_SUM: Family = Family {
    keyword: "x-sum",
    noun: "X-sum clue",
    numbers: Numbers::One,
    shape: Shape::Lane,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "A number in a circle beside a row or column is the sum of the first X digits from that side, where X is the first digit.",
    printed: None,
    rule: |clue, _| {
        format!(
            "the first X digits must add up to {}, where X is the first digit",
            clue.sole_number()
        )
    },
    validate: |_, _| Ok(()),
    lower,
    check: Check::Derived,
    look: |clue, rules| looks::outside_clue(clue, rules, Some(Frame::Circle)),
};

/// X is a digit, and the cells are added up by their values.
fn lower(clue: &Constraint, out: &mut Lowering) {
    let (cells, total, all) = (clue.cells(), clue.sole_number(), out.geometry.digits());
    let is_plain = out.classic.has_plain_arithmetic() && out.is_house(cells);
    let is_within_reach = |&first: &i32| {
        let reach = || value_sets::reach(all - Digits::only(first as Digit), first as usize - 1);
        (0..=cells.len() as i32).contains(&first)
            && (!is_plain || reach().is_some_and(|reach| reach.contains(&(total - first))))
    };
    let case = |first: i32| {
        let (counted, rest) = cells.split_at(first as usize);
        let mut parts =
            vec![out.digits_in(&cells[..1], |it| it == first), out.total(counted, &[], total)];
        parts.extend(
            (is_plain && !rest.is_empty()).then(|| out.total(rest, &[], all.sum() - total)),
        );
        Requirement::All(parts)
    };
    let cases = out.geometry.numbers.iter().filter(is_within_reach).map(case).collect();
    out.require(Requirement::Any(cases));
}
