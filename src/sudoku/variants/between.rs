//! Lines whose inner digits are compared with the digits at their two ends.

use base::Phrase;

use super::prelude::*;

pub(super) const BETWEEN: Family = Family {
    keyword: "between",
    noun: "between line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::Open),
    is_open_ended: true,
    reads: Reads::Values,
    summary: "Digits on a grey line between two circles lie strictly between the digits in the circles.",
    printed: None,
    rule: |_, _| "the digits on the line must lie strictly between those at its ends".into(),
    validate: |line, _| match line.cells().len() {
        2 => Err(Flaw::Meaningless(
            "this between line needs at least one cell between its two ends".into(),
        )),
        _ => Ok(()),
    },
    lower: |line, out| {
        lower(line, 1, |digit, low, high| low < digit && digit < high, out);
        let (ends, inner) = ends_and_inner(line);
        for end in ends {
            inner.iter().for_each(|&cell| out.imply(out.distinct(&[end, cell])));
        }
    },
    check: Check::Derived,
    look: |line, _| looks::line_with_ends(line, Pen::grey(Pattern::Fine), Frame::Circle, None),
};

pub(super) const LOCKOUT: Family = Family {
    keyword: "lockout",
    noun: "lockout line",
    numbers: Numbers::Optional,
    shape: Shape::Line(Ends::Open),
    is_open_ended: true,
    reads: Reads::Values,
    summary: "The diamonds at the ends of a dark blue line differ by at least its number, or else by half the size of the grid. Digits on the line lie strictly outside the range between them.",
    printed: Some(|lines, geometry| {
        Phrase::with(
            "The digits in the two diamonds of a dark blue line differ by at least {0}. The other digits on the line are higher than both, or lower than both.",
            [looks::number_in_words(lines, geometry.highest() as i32 / 2)],
        )
    }),
    rule: |line, geometry| {
        let gap = gap(line, geometry.highest());
        format!(
            "the ends must differ by at least {gap}, and the other digits must lie outside their range"
        )
    },
    validate: |_, _| Ok(()),
    lower: |line, out| {
        let gap = gap(line, out.geometry.highest());
        lower(line, gap, |digit, low, high| digit < low || high < digit, out)
    },
    check: Check::Derived,
    look: |line, _| {
        let pen = Pen::new("dark blue", 0x6F7FE0, Pattern::Fine);
        looks::line_with_ends(line, pen, Frame::Diamond, line.label().map(|gap| format!("±{gap}")))
    },
};

pub(super) fn ends_and_inner(line: &Constraint) -> ([usize; 2], &[usize]) {
    let (cells, last) = (line.cells(), line.cells().len() - 1);
    ([cells[0], cells[last]], &cells[1..last])
}

fn gap(line: &Constraint, highest: usize) -> i32 {
    line.number().unwrap_or(highest as i32 / 2)
}

/// The ends differ by at least `gap`, and each other digit `fits` with the lower and the higher end.
fn lower(line: &Constraint, gap: i32, fits: fn(i32, i32, i32) -> bool, out: &mut Lowering) {
    let (ends, inner) = ends_and_inner(line);
    out.automaton(
        &[&ends, inner].concat(),
        move |state @ [low, high, _], index, digit| match index {
            0 => Some([digit, digit, 0]),
            1 => ((digit - low).abs() >= gap).then_some([low.min(digit), high.max(digit), 0]),
            _ => fits(digit, low, high).then_some(state),
        },
    );
}
