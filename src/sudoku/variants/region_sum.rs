use super::prelude::*;

pub(super) const REGION_SUM: Family = Family {
    keyword: "region-sum",
    noun: "region sum line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: true,
    summary: "The borders of the boxes divide a blue line into parts that all have the same sum.",
    printed: None,
    rule: |_, _| "each part of the line within a box must have the same sum".into(),
    validate: |_, _| Ok(()),
    lower,
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::new("blue", 0x2ECBFF, Pattern::Hollow)),
    link: Link::DrawnLines { key: "regionsumline", name: "Region Sum Line" },
};

fn lower(line: &Constraint, out: &mut Lowering) {
    let (cells, is_loop) = (line.line(), line.is_loop());
    let are_together = |a: &usize, b: &usize| out.region_of(*a) == out.region_of(*b);
    let mut parts: Vec<Vec<usize>> = cells.chunk_by(are_together).map(Vec::from).collect();
    if is_loop && parts.len() > 1 && are_together(&cells[0], &cells[cells.len() - 1]) {
        let first = parts.remove(0);
        parts.last_mut().into_iter().for_each(|last| last.extend(&first));
    }
    out.equal_sums(&parts);
}
