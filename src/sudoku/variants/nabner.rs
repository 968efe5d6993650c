use super::lowering::every_two;
use super::prelude::*;

pub(super) const NABNER: Family = Family {
    keyword: "nabner",
    noun: "nabner line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: false,
    reads: Reads::Values,
    summary: "No two digits anywhere on a yellow line are the same or consecutive.",
    printed: None,
    rule: |_, _| "no two digits on the line may be the same or consecutive".into(),
    validate: |line, rules| {
        let scale = NABNER.reads.scale(rules);
        let (count, most) =
            (line.line().len(), (scale.highest() - scale.lowest()) as usize / 2 + 1);
        Flaw::impossible_if(count > most, || {
            format!(
                "this line is too long: it has {count} cells, but at most {most} digits can be so far apart"
            )
        })
    },
    lower: |line, out| {
        let cells = line.line();
        out.pairs(every_two(cells), |a, b| (a - b).abs() > 1);
        out.imply(out.distinct(cells));
    },
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::new("yellow", 0xE8C830, Pattern::Medium)),
};
