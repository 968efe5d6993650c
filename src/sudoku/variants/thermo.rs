use super::prelude::*;

pub(super) const THERMO: Family = Family {
    keyword: "thermo",
    noun: "thermometer",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::Open),
    is_open_ended: false,
    reads: Reads::Values,
    summary: "Digits must increase along a grey thermometer, starting from the bulb.",
    printed: None,
    rule: |_, _| "the digits must increase from the bulb".into(),
    validate: |line, rules| within_digits(line, "thermometer", rules),
    lower: |thermo, out| {
        out.along(thermo.cells(), |a, b| a < b);
        out.imply(out.distinct(thermo.cells()));
    },
    check: Check::Custom(check),
    look: |thermo, _| look(thermo, Pen::grey(Pattern::Medium)),
};

pub(super) const SLOW_THERMO: Family = Family {
    keyword: "slow-thermo",
    noun: "slow thermometer",
    summary: "Digits along a light blue thermometer increase or stay the same, starting from the bulb.",
    rule: |_, _| "the digits must never decrease from the bulb".into(),
    validate: |_, _| Ok(()),
    lower: |thermo, out| {
        out.automaton(thermo.cells(), |[last, ..], index, digit| {
            (index == 0 || digit >= last).then_some([digit, 0, 0])
        });
        // Two cells that see each other must increase, which only a pair of cells can know.
        out.along(thermo.cells(), |a, b| a <= b);
    },
    check: Check::Derived,
    look: |thermo, _| look(thermo, Pen::new("light blue", 0x8FD0E8, Pattern::Dashed)),
    ..THERMO
};

/// For a line whose digits all differ.
pub(super) fn within_digits(line: &Constraint, noun: &str, rules: &Rules) -> Result<(), Flaw> {
    let (count, highest) = (line.line().len(), line.family().reads.scale(rules).count());
    Flaw::impossible_if(count > highest, || {
        format!(
            "this {noun} is too long: it has {count} cells, but there are only {highest} digits"
        )
    })
}

fn look(thermo: &Constraint, pen: Pen) -> Vec<Mark> {
    let mut marks = looks::line(thermo, pen);
    marks.push(Mark::Bulb { cell: thermo.cells()[0], pen, radius: 0.36 });
    marks
}

/// Givens are compared across the empty cells between them.
fn check(thermo: &Constraint, givens: Givens) -> Vec<Violation> {
    let filled = givens.filled(thermo.cells());
    let falls = filled.windows(2).filter(|pair| givens.digit(pair[0]) >= givens.digit(pair[1]));
    let violation = |pair: &[usize]| {
        let (earlier, later) = (givens.name(pair[0]), givens.name(pair[1]));
        let message = format!(
            "the digits on this thermometer must increase, but {later} comes after {earlier}"
        );
        Violation { is_final: true, cells: pair.into(), message }
    };
    falls.map(violation).collect()
}
