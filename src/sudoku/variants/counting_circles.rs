use base::Phrase;

use super::prelude::*;

pub(super) const COUNTING_CIRCLES: Family = Family {
    keyword: "counting-circles",
    noun: "set of counting circles",
    numbers: Numbers::None,
    shape: Shape::Cells,
    is_open_ended: true,
    reads: Reads::Digits,
    summary: "A digit in a black circle says how many of those circles contain that digit.",
    printed: Some(|sets, _| match sets {
        [_] => Phrase::new(COUNTING_CIRCLES.summary),
        _ => Phrase::new(
            "A digit in a black circle says how many circles with the same letter contain that digit.",
        ),
    }),
    rule: |_, _| "a digit in the circles must appear in exactly that many of them".into(),
    validate: |circles, rules| {
        let most = rules.geometry.numbers.iter().map(|it| it.max(0) as usize).sum();
        let count = circles.cells().len();
        Flaw::impossible_if(count > most, || {
            format!("there are {count} circles, but the digits can fill at most {most}")
        })
    },
    lower: |circles, out| {
        let quota = |digit: Digit| {
            let times = out.scale.number(digit).max(0) as usize;
            Quota { values: Digits::only(digit), least: times, most: times, may_be_absent: true }
        };
        let quotas = out.geometry.digits().iter().map(quota).collect();
        out.require(Requirement::Count { vars: circles.cells().into(), quotas });
    },
    check: Check::Derived,
    look: |circles, rules| {
        let mut marks = looks::rings(circles.cells(), Frame::Circle, Colour::BLACK);
        if rules.constraints_of(circles.family).count() > 1 {
            marks.extend(looks::notes(circles, &looks::letter(circles, rules)));
        }
        marks
    },
};
