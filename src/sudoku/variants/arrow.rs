use base::Phrase;

use super::between;
use super::prelude::*;

pub(super) const ARROW: Family = Family {
    keyword: "arrow",
    noun: "arrow",
    numbers: Numbers::None,
    shape: Shape::Arrow,
    is_open_ended: true,
    reads: Reads::Values,
    summary: "The digits along an arrow add up to the digit in its circle, or to the number in its pill.",
    printed: Some(|arrows, _| match arrows.iter().all(|arrow| parts(arrow).0.len() == 1) {
        true => Phrase::new("The digits along an arrow add up to the digit in its circle."),
        false => Phrase::new(
            "The digits along an arrow add up to the digit in its circle, or to the number in its pill, read from left to right or from top to bottom.",
        ),
    }),
    rule: |arrow, _| match parts(arrow) {
        ([_], _) => "the digits on the arrow must add up to the digit in its circle".into(),
        _ => "the digits on the arrow must add up to the number in its pill".into(),
    },
    validate,
    lower,
    check: Check::Custom(check),
    look: |arrow, _| {
        let (pill, shaft) = parts(arrow);
        vec![Mark::Arrow { pill: pill.into(), shaft: shaft.into() }]
    },
};

pub(super) const DOUBLE_ARROW: Family = Family {
    keyword: "double-arrow",
    noun: "double arrow",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::Open),
    is_open_ended: true,
    reads: Reads::Values,
    summary: "The digits along a pink line add up to the same total as the digits in the circles at its ends.",
    printed: None,
    rule: |_, _| "the digits on the line must add up to the total of its two ends".into(),
    validate: |_, _| Ok(()),
    lower: |line, out| {
        let (ends, inner) = between::ends_and_inner(line);
        out.sum(inner, &ends, 0);
    },
    check: Check::Derived,
    look: |line, _| {
        let pen = Pen::new("pink", 0xF59AA8, Pattern::Hollow);
        looks::line_with_ends(line, pen, Frame::Circle, None)
    },
};

/// No shaft in any grid adds up to a number with more digits.
const LONGEST_PILL: usize = 4;

/// The circle or pill, and the shaft.
pub(crate) fn parts(arrow: &Constraint) -> (&[usize], &[usize]) {
    match arrow.groups.as_slice() {
        [pill, shaft] => (pill, shaft),
        _ => arrow.cells().split_at(1),
    }
}

fn validate(arrow: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    let ((pill, shaft), scale) = (parts(arrow), ARROW.reads.scale(rules));
    let (least, highest) = (shaft.len() as i32 * scale.lowest(), scale.highest());
    Flaw::impossible_if(pill.len() == 1 && least > highest, || {
        format!("this arrow is too long: its {} cells add up to more than {highest}", shaft.len())
    })?;
    let message = || format!("a pill can have at most {LONGEST_PILL} cells");
    match pill.len() {
        ..=LONGEST_PILL => Ok(()),
        // It could start with zeros.
        _ if scale.lowest() < 1 => Err(Flaw::Meaningless(message())),
        _ => Err(Flaw::Impossible(message())),
    }
}

fn lower(arrow: &Constraint, out: &mut Lowering) {
    let (pill, shaft) = parts(arrow);
    if pill.len() == 1 {
        return out.sum(shaft, pill, 0);
    }
    // There is one case for each way to fill the pill up to its last cell, in which the rest is a sum.
    let (&last, leading) = (&pill[pill.len() - 1], &pill[..pill.len() - 1]);
    let (scale, most) = (out.scale, shaft.len() as i32 * out.scale.highest());
    let holds = |cell, values| Requirement::Within { vars: out.vars(&[cell]), values };
    // A doubled digit still takes one place.
    let has_long_digits = out.geometry.numbers.highest() > 9;
    let shift = |number: i32| if has_long_digits && number > 9 { 100 } else { 10 };
    let least = scale.lowest().min(0);
    let mut starts = vec![(0, Vec::new())];
    for &cell in leading {
        let longer = |(start, parts): &(i32, Vec<Requirement>), number: i32| {
            let within = holds(cell, scale.select(|it| it == number));
            (start * shift(number) + number, [parts.as_slice(), &[within]].concat())
        };
        let all_longer =
            starts.iter().flat_map(|start| scale.iter().map(move |number| longer(start, number)));
        starts = all_longer.filter(|&(start, _)| (start + least) * 10 <= most.max(0)).collect();
    }
    let mut cases = Vec::new();
    for (start, parts) in starts {
        for factor in [10, 100] {
            let values = scale.select(|it| shift(it) == factor && start * factor + it <= most);
            if !values.is_empty() {
                let rest = [holds(last, values), out.total(shaft, &[last], start * factor)];
                cases.push(Requirement::All([parts.as_slice(), &rest].concat()));
            }
        }
    }
    out.require(Requirement::Any(cases));
}

/// The number with one more digit written after it.
fn spell(number: i32, digit: i32) -> i32 {
    number * if digit < 10 { 10 } else { 100 } + digit
}

fn check(arrow: &Constraint, givens: Givens) -> Vec<Violation> {
    let (pill, shaft) = parts(arrow);
    let sum = givens.sum(shaft);
    if givens.filled(pill).len() == pill.len() {
        let total = pill.iter().fold(0, |number, &cell| spell(number, givens.digit(cell).into()));
        let blamed = [pill, shaft].concat();
        return Vec::from_iter(givens.missed_sum("this arrow", shaft, total, &blamed));
    }
    let message =
        format!("this arrow already adds up to {sum}, which is more than its circle can hold");
    let is_too_high = pill.len() == 1 && sum > givens.puzzle.geometry().highest() as i32;
    let violation = || Violation { cells: givens.filled(shaft), message, is_final: true };
    Vec::from_iter(is_too_high.then(violation))
}
