use solver::{Operator, Term};

use super::prelude::*;
use crate::HiddenNumbers;
use crate::expression::Terms;

pub(super) const REGION_SUM: Family = Family {
    keyword: "region-sum",
    noun: "region sum line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: true,
    reads: Reads::Values,
    summary: "The borders of the boxes divide a blue line into parts that all have the same sum.",
    printed: None,
    rule: |_, _| "each part of the line within a box must have the same sum".into(),
    validate: |line, rules| match line.is_loop() && rules.hidden.regions().is_some() {
        true => Err(Flaw::Meaningless("with unknown regions, this line must have two ends".into())),
        false => Ok(()),
    },
    lower,
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::new("blue", 0x2ECBFF, Pattern::Hollow)),
};

fn lower(line: &Constraint, out: &mut Lowering) {
    let (cells, is_loop) = (line.line(), line.is_loop());
    if let Some(labels) = out.classic.hidden.regions() {
        return out.require(in_unknown_regions(cells, labels, out));
    }
    let regions = out.regions();
    let region_of = |cell| regions.iter().position(|region| region.contains(&cell));
    let are_together = |a: &usize, b: &usize| region_of(*a) == region_of(*b);
    let mut parts: Vec<Vec<usize>> = cells.chunk_by(are_together).map(Vec::from).collect();
    if is_loop && parts.len() > 1 && are_together(&cells[0], &cells[cells.len() - 1]) {
        let first = parts.remove(0);
        parts.last_mut().into_iter().for_each(|last| last.extend(&first));
    }
    out.equal_sums(&parts);
}

/// Wherever a part ends, its sum is that of the last part.
fn in_unknown_regions(cells: &[usize], labels: &HiddenNumbers, out: &Lowering) -> Requirement {
    let mut terms = Terms::new(out.classic.domains());
    let label = |cell| match out.geometry.is_in_grid(cell) {
        true => Term::Var(labels.var(cell)),
        false => Term::Number(0),
    };
    let (mut sum, mut ends) = (Term::Number(0), Vec::new());
    for (index, var) in out.vars(cells).into_iter().enumerate() {
        let both = [cells[index.saturating_sub(1)], cells[index]].map(label);
        let goes_on = terms.apply(Operator::Equal, &both);
        ends.push((goes_on, sum));
        let parts = [
            terms.apply(Operator::If, &[goes_on, sum, Term::Number(0)]),
            terms.number(var, out.scale),
        ];
        sum = terms.apply(Operator::Add, &parts);
    }
    let holds = |(goes_on, own)| {
        let is_equal = terms.apply(Operator::Equal, &[own, sum]);
        terms.apply(Operator::Or, &[goes_on, is_equal])
    };
    let parts = Vec::from_iter(ends.into_iter().map(holds));
    let root = terms.apply(Operator::And, &parts);
    terms.requirement(root)
}
