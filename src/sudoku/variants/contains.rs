//! Cells that contain certain digits between them.

use base::prose;

use super::prelude::*;

pub(super) const QUAD: Family = Family {
    keyword: "quad",
    noun: "quadruple",
    numbers: Numbers::Digits,
    shape: Shape::Corner,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "The digits in a circle on a corner all appear in the four cells around it, at least as often as they are listed.",
    printed: None,
    rule,
    validate,
    lower,
    check: Check::Derived,
    look: |quad, _| {
        let text = quad.labels().join(" ");
        vec![Mark::Dot { cells: quad.cells().into(), is_black: false, text }]
    },
};

pub(super) const CONTAINS: Family = Family {
    keyword: "contains",
    noun: "group",
    shape: Shape::Cells,
    is_open_ended: true,
    summary: "A cage marked “has” contains the digits that follow, at least as often as they are listed.",
    look: |group, _| looks::labelled_groups(group, &format!("has {}", group.labels().join(" "))),
    ..QUAD
};

fn rule(group: &Constraint, _: Geometry) -> String {
    format!("the cells must contain {}", prose::and(&group.numbers))
}

fn validate(group: &Constraint, _: &Rules) -> Result<(), Flaw> {
    let (digits, cells) = (group.numbers.len(), group.cells().len());
    Flaw::impossible_if(digits > cells, || {
        format!("{digits} digits do not fit into {}", prose::count(cells, "cell"))
    })
}

fn lower(group: &Constraint, out: &mut Lowering) {
    let quota = |digit: Digit| {
        let times = group.numbers.iter().filter(|&&it| it == out.scale.number(digit)).count();
        (times > 0).then(|| Quota::at_least(times, Digits::only(digit)))
    };
    let quotas = out.geometry.digits().iter().filter_map(quota).collect();
    out.require(Requirement::Count { vars: group.cells().into(), quotas });
}
