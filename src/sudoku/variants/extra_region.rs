use base::Phrase;

use super::prelude::*;

pub(crate) const EXTRA_REGION: Family = Family {
    keyword: "extra-region",
    noun: "extra region",
    numbers: Numbers::None,
    shape: Shape::Cells,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Digits cannot repeat within a shaded region.",
    printed: Some(|regions, _| match regions {
        [_] => Phrase::new("Digits cannot repeat within the shaded region."),
        _ => Phrase::new(EXTRA_REGION.summary),
    }),
    rule: |_, _| "the digits must be different".into(),
    validate: |region, rules| super::cage::within_digits(region, "region", rules),
    lower: |region, out| out.unit(region.name(out.geometry), region.cells().into()),
    check: Check::Derived,
    look,
};

const COLOURS: [u32; 6] = [0xA8A8A8, 0xF0C878, 0x90B8F0, 0xF0A0A0, 0xA0D8A0, 0xC8A8E8];

/// Where there are several, a letter tells them apart in black and white.
fn look(region: &Constraint, rules: &Rules) -> Vec<Mark> {
    let colour = Colour::rgb(COLOURS[looks::rank(region, rules) % COLOURS.len()]);
    let mut marks = vec![Mark::Shade { cells: region.cells().into(), colour }];
    if rules.constraints_of(region.family).count() > 1 {
        marks.extend(looks::notes(region, &looks::letter(region, rules).to_lowercase()));
    }
    marks
}
