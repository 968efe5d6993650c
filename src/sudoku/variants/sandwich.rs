use solver::sandwich::{can_make, fillers};

use super::prelude::*;

pub(super) const SANDWICH: Family = Family {
    keyword: "sandwich",
    noun: "sandwich",
    numbers: Numbers::One,
    shape: Shape::Lane,
    is_open_ended: false,
    summary: "A plain number beside a row or column is the sum of the digits that lie between its lowest and highest digit.",
    printed: None,
    rule: |clue, _| {
        format!(
            "the digits between the lowest and the highest must add up to {}",
            clue.sole_number()
        )
    },
    validate: |clue, rules| {
        let (total, highest) = (clue.sole_number(), rules.geometry.highest);
        let is_made = (0..highest).any(|count| can_make(fillers(highest), count, total));
        Flaw::impossible_if(!is_made, || {
            format!("no set of different digits from 2 to {} adds up to {total}", highest - 1)
        })
    },
    lower: |clue, out| {
        out.require(Requirement::Sandwich { vars: clue.cells().into(), total: clue.sole_number() })
    },
    check: Check::Custom(check),
    look: |clue, rules| looks::outside_clue(clue, rules, None),
    link: Link::Outside { key: "sandwichsum", name: None },
};

fn check(clue: &Constraint, givens: Givens) -> Vec<Violation> {
    let cells = clue.cells();
    let place_of = |digit| cells.iter().position(|&cell| givens.digit(cell) == digit);
    let Some((a, b)) = place_of(1).zip(place_of(cells.len() as Digit)) else { return Vec::new() };
    let (filling, whole) = (&cells[a.min(b) + 1..a.max(b)], &cells[a.min(b)..=a.max(b)]);
    Vec::from_iter(givens.missed_sum(
        "the filling of this sandwich",
        filling,
        clue.sole_number(),
        whole,
    ))
}
