use solver::sandwich::{can_make, fillers};

use super::lowering::{every_two, is_house};
use super::prelude::*;

pub(super) const SANDWICH: Family = Family {
    keyword: "sandwich",
    noun: "sandwich",
    numbers: Numbers::One,
    shape: Shape::Lane,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "A plain number beside a row or column is the sum of the digits that lie between its lowest and highest digit.",
    printed: None,
    rule: |clue, _| {
        format!(
            "the digits between the lowest and the highest must add up to {}",
            clue.sole_number()
        )
    },
    validate,
    lower,
    check: Check::Custom(check),
    look: |clue, rules| looks::outside_clue(clue, rules, None),
};

fn validate(clue: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    if !is_house(clue.cells(), rules) {
        let why = "a sandwich needs a row or column that holds every digit once, each in a cell of its own";
        return Err(Flaw::Meaningless(why.into()));
    }
    let (total, highest) = (clue.sole_number(), rules.geometry.highest());
    let is_made = (0..highest).any(|count| can_make(fillers(highest), count, total));
    Flaw::impossible_if(!is_made && rules.has_plain_arithmetic(), || {
        format!("no set of different digits from 2 to {} adds up to {total}", highest - 1)
    })
}

/// The crusts are digits, and the filling is added up by its values.
fn lower(clue: &Constraint, out: &mut Lowering) {
    let (cells, total, numbers) = (clue.cells(), clue.sole_number(), out.geometry.numbers);
    if out.classic.has_plain_arithmetic() {
        return out.require(Requirement::Sandwich { vars: cells.into(), total });
    }
    let is_crust = |number| number == numbers.lowest() || number == numbers.highest();
    let case = |[first, last]: [usize; 2]| {
        let crusts = out.digits_in(&[cells[first], cells[last]], is_crust);
        Requirement::All(vec![crusts, out.total(&cells[first + 1..last], &[], total)])
    };
    let places = Vec::from_iter(0..cells.len());
    out.require(Requirement::Any(every_two(&places).map(case).collect()));
}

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
