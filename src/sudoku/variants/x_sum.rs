use solver::value_sets;

use super::prelude::*;

pub(super) const X_SUM: Family = Family {
    keyword: "x-sum",
    noun: "X-sum clue",
    numbers: Numbers::One,
    shape: Shape::Lane,
    is_open_ended: false,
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
    link: Link::Outside { key: "xsum", name: Some("X Sum") },
};

fn lower(clue: &Constraint, out: &mut Lowering) {
    let (cells, all) = (clue.cells(), out.geometry.digits());
    let is_within_reach = |&first: &Digit| {
        let reach = value_sets::reach(all - Digits::only(first), usize::from(first) - 1);
        reach.is_some_and(|reach| reach.contains(&(clue.sole_number() - i32::from(first))))
    };
    let case = |first: Digit| {
        let (counted, rest) = cells.split_at(first.into());
        let sum = |cells: &[usize], total| Requirement::Sum {
            plus: cells.into(),
            minus: Vec::new(),
            total,
        };
        let mut parts = vec![
            Requirement::Within { vars: vec![cells[0]], values: Digits::only(first) },
            sum(counted, clue.sole_number()),
        ];
        parts.extend((!rest.is_empty()).then(|| sum(rest, all.sum() - clue.sole_number())));
        Requirement::All(parts)
    };
    out.require(Requirement::Any(all.iter().filter(is_within_reach).map(case).collect()));
}
