use super::prelude::*;

pub(super) const SKYSCRAPER: Family = Family {
    keyword: "skyscraper",
    noun: "skyscraper clue",
    numbers: Numbers::One,
    shape: Shape::Lane,
    is_open_ended: false,
    reads: Reads::Values,
    summary: "A number in a square beside a row or column says how many digits can be seen from that side, where a digit hides all smaller ones behind it.",
    printed: None,
    rule: |clue, _| {
        format!("exactly {} of the digits must be greater than all before them", clue.sole_number())
    },
    validate,
    lower,
    check: Check::Derived,
    look: |clue, rules| looks::outside_clue(clue, rules, Some(Frame::Square)),
};

fn validate(clue: &Constraint, _: &Rules) -> Result<(), Flaw> {
    let highest = clue.cells().len() as i32;
    Flaw::impossible_if(!(1..=highest).contains(&clue.sole_number()), || {
        format!("this clue must be between 1 and {highest}")
    })
}

fn lower(clue: &Constraint, out: &mut Lowering) {
    let (wanted, tallest) = (clue.sole_number(), out.geometry.highest() as i32);
    if !out.classic.has_plain_arithmetic() || !out.is_house(clue.cells()) {
        let last = clue.cells().len() - 1;
        return out.automaton(clue.cells(), move |[highest, seen, _], index, number| {
            let [highest, seen] =
                if seen == 0 || number > highest { [number, seen + 1] } else { [highest, seen] };
            (seen == wanted || seen < wanted && index < last).then_some([highest, seen, 0])
        });
    }
    out.automaton(clue.cells(), move |[highest, seen, _], index, digit| {
        let (is_repeat, seen) = (digit == highest, seen + i32::from(digit > highest));
        let highest = highest.max(digit);
        // The digits so far all differ, so the highest is at least their number.
        let is_possible = !is_repeat && highest > index as i32;
        let is_on_course = if highest == tallest { seen == wanted } else { seen < wanted };
        (is_possible && is_on_course).then_some([highest, seen, 0])
    });
}
