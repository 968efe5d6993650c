use super::prelude::*;

pub(super) const RENBAN: Family = Family {
    keyword: "renban",
    noun: "renban line",
    numbers: Numbers::None,
    shape: Shape::Line { may_loop: false },
    is_open_ended: true,
    summary: "A wide renban line contains a set of consecutive digits, in any order.",
    printed: None,
    rule: |line, _| {
        format!("the line must contain {} consecutive digits, in any order", line.cells().len())
    },
    validate: |line, rules| match (line.cells().len(), rules.size) {
        (count, size) if count > size => Err(format!(
            "this line is too long: it has {count} cells, but there are only {size} digits"
        )),
        _ => Ok(()),
    },
    lower: |line, out| {
        out.require(Requirement::Distinct(line.cells().into()));
        out.require(Requirement::Run(line.cells().into()));
    },
    check: Check::Derived,
    look: |line, _| {
        vec![Mark::Line {
            cells: line.cells().into(),
            pen: Pen { width: 0.55, opacity: 0.13, is_dotted: false },
        }]
    },
    link: Link::DrawnLines { key: "renban", name: "Renban", colour: "#F067F0", width: 0.25 },
};
