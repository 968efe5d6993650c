use super::lowering::every_two;
use super::prelude::*;

pub(super) const RENBAN: Family = Family {
    keyword: "renban",
    noun: "renban line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: true,
    reads: Reads::Values,
    summary: "A purple line contains a set of consecutive digits, in any order.",
    printed: None,
    rule: |line, _| {
        format!("the line must contain {} consecutive digits, in any order", line.line().len())
    },
    validate: |line, rules| super::thermo::within_digits(line, "line", rules),
    lower: |line, out| {
        let cells = line.line();
        out.require(out.distinct(cells));
        match out.scale.ends() {
            Some(_) => out.require(Requirement::Run(out.vars(cells))),
            None => out.pairs(every_two(cells), |a, b| (a - b).abs() < cells.len() as i32),
        }
    },
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::new("purple", 0xF067F0, Pattern::Wide)),
};
