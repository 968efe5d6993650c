use super::prelude::*;
use super::sum::within_reach;

pub const CAGE: Family = Family {
    keyword: "cage",
    noun: "cage",
    numbers: Numbers::Optional,
    shape: Shape::Cells,
    is_open_ended: true,
    reads: Reads::Values,
    summary: "Digits in a dashed cage cannot repeat, and must add up to the number in its corner, if it has one.",
    printed: None,
    rule: |cage, _| match cage.number() {
        Some(total) => format!("the digits must be different and add up to {total}"),
        None => "the digits must be different".into(),
    },
    validate,
    lower: |cage, out| {
        out.unit(cage.name(out.geometry), cage.cells().into());
        if let Some(total) = cage.number() {
            out.sum(cage.cells(), &[], total);
        }
    },
    check: Check::Derived,
    look: |cage, _| {
        let label = cage.label();
        vec![Mark::Cage { cells: cage.cells().into(), is_dotted: false, label }]
    },
};

fn validate(cage: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    within_digits(cage, "cage", rules)?;
    if rules.hidden.values().is_some() {
        return super::sum::validate(cage, rules);
    }
    let (numbers, count) = (rules.geometry.numbers.sorted(), cage.cells().len());
    let [least, most] = [0, numbers.len() - count].map(|it| numbers[it..][..count].iter().sum());
    within_reach(cage, "different digit", least..=most)
}

/// For cells whose digits all differ.
pub(super) fn within_digits(group: &Constraint, noun: &str, rules: &Rules) -> Result<(), Flaw> {
    let (count, highest) = (group.cells().len(), rules.geometry.highest());
    Flaw::impossible_if(count > highest, || {
        format!("this {noun} has {count} cells, but there are only {highest} different digits")
    })
}
