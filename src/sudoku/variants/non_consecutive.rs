use super::kropki;
use super::prelude::*;

pub(super) const NON_CONSECUTIVE: Family = Family {
    keyword: "non-consecutive",
    noun: "non-consecutive rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    summary: "Digits in cells that share an edge must not be consecutive.",
    printed: None,
    rule: |_, _| "digits in cells that share an edge must not be consecutive".into(),
    validate: |_, _| Ok(()),
    lower: |_, out| out.pairs(out.edges_without(&[]), |a, b| (a - b).abs() != 1),
    check: Check::Derived,
    look: |_, _| Vec::new(),
    link: Link::Custom { write, read },
};

/// On the sites, this rule does not hold across a dot.
const KEY: &str = "nonconsecutive";

fn write(_: &Constraint, rules: &Rules, document: &mut Document) -> Result<(), &'static str> {
    if rules.constraints.iter().any(|it| kropki::DOTS.contains(&it.family)) {
        return Err("on those sites it would not apply across the dots");
    }
    document.set_flag(KEY);
    Ok(())
}

fn read(document: &mut Document, _: &Rules) -> Result<Vec<Constraint>, String> {
    let is_about_dots =
        document.has("difference") || document.has("ratio") || document.has_negative("ratio");
    Ok(Vec::from_iter(
        (!is_about_dots && document.take_flag(KEY)).then(|| NON_CONSECUTIVE.whole_grid()),
    ))
}
