use super::prelude::*;

pub(super) const THERMO: Family = Family {
    keyword: "thermo",
    noun: "thermometer",
    numbers: Numbers::None,
    shape: Shape::Line { may_loop: false },
    is_open_ended: false,
    summary: "Digits must increase along a thermometer, starting from the bulb.",
    printed: None,
    rule: |_, _| "the digits must increase from the bulb".into(),
    validate: |line, rules| match (line.cells().len(), rules.size) {
        (count, size) if count > size => Err(format!(
            "this thermometer is too long: it has {count} cells, but there are only {size} digits"
        )),
        _ => Ok(()),
    },
    lower: |thermo, out| {
        out.along(thermo.cells(), |a, b| a < b);
        out.imply(Requirement::Distinct(thermo.cells().into()));
    },
    check: Check::Custom(check),
    look: |thermo, _| vec![Mark::Thermometer(thermo.cells().into())],
    link: Link::Lines("thermometer"),
};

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
