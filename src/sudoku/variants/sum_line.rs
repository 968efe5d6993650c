use solver::Automaton;

use super::prelude::*;

pub(super) const SUM_LINE: Family = Family {
    keyword: "sum-line",
    noun: "sum line",
    numbers: Numbers::One,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: true,
    summary: "A brown line can be divided into runs of cells that each add up to the number on the line.",
    printed: None,
    rule: |line, _| {
        format!("the line must divide into runs that each add up to {}", line.sole_number())
    },
    validate: |_, _| Ok(()),
    lower,
    check: Check::Derived,
    look: |line, _| {
        let pen = Pen::new("brown", 0xB8875A, Pattern::Fine);
        looks::labelled_line(line, pen, Some(line.sole_number().to_string()))
    },
    link: Link::Drawn,
};

fn lower(line: &Constraint, out: &mut Lowering) {
    let (total, cells) = (line.sole_number(), line.line());
    // No run has more cells than its total, so on a loop one of these cells starts a run.
    let starts = 0..if line.is_loop() { cells.len().min(total as usize) } else { 1 };
    let rotation = |start| runs([&cells[start..], &cells[..start]].concat(), total);
    out.require(match starts.len() {
        1 => rotation(0),
        _ => Requirement::Any(starts.map(rotation).collect()),
    });
}

fn runs(cells: Vec<usize>, total: i32) -> Requirement {
    let last = cells.len() - 1;
    Requirement::Automaton(Automaton::new(cells, move |[run, ..], index, digit| {
        match run + digit {
            run if run == total => Some([0; 3]),
            run => (run < total && index < last).then_some([run, 0, 0]),
        }
    }))
}
