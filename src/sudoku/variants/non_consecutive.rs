use super::kropki::{self, NON_CONSECUTIVE as KEY};
use super::prelude::*;

pub(super) const NON_CONSECUTIVE: Family = Family {
    keyword: "non-consecutive",
    noun: "non-consecutive rule",
    summary: "Digits in cells that share an edge must not be consecutive.",
    rule: |_, _| "digits in cells that share an edge must not be consecutive".into(),
    lower: |_, out| out.pairs(out.edges_without(&[]), |a, b| (a - b).abs() != 1),
    link: Link::Custom { write, read },
    ..kropki::ALL_WHITE
};

/// On the sites the rule does not hold across a dot, so with dots it is left to the words.
fn write(rule: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    let has_dots = rules.constraints.iter().any(|it| kropki::DOTS.contains(&it.family));
    if has_dots { Link::Drawn } else { Link::Flag(KEY) }.write(rule, rules, document)
}

fn read(document: &mut Document, _: &Rules) -> Result<Vec<Constraint>, String> {
    let is_about_dots =
        document.has("difference") || document.has("ratio") || document.has_negative("ratio");
    let is_set = !is_about_dots && document.take_flag(KEY);
    Ok(Vec::from_iter(is_set.then(|| NON_CONSECUTIVE.whole_grid())))
}
