use super::prelude::*;

pub(super) const SUM_LINE: Family = Family {
    keyword: "sum-line",
    noun: "sum line",
    numbers: Numbers::One,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: true,
    reads: Reads::Values,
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
        looks::labelled_line(line, pen, line.label())
    },
};

fn lower(line: &Constraint, out: &mut Lowering) {
    let (total, cells) = (line.sole_number(), line.line());
    // No run of positive numbers has more cells than its total, so one of these cells starts a run.
    let longest = if out.scale.lowest() > 0 { total as usize } else { usize::MAX };
    let starts = 0..if line.is_loop() { cells.len().min(longest) } else { 1 };
    let rotation = |start| runs(&[&cells[start..], &cells[..start]].concat(), total, out);
    out.require(match starts.len() {
        1 => rotation(0),
        _ => Requirement::Any(starts.map(rotation).collect()),
    });
}

/// A run ends as soon as it can. What is left at the end may undo some of the runs, if there are
/// negative numbers, or else has to be 0.
fn runs(cells: &[usize], total: i32, out: &Lowering) -> Requirement {
    let (last, lowest) = (cells.len() - 1, out.scale.lowest());
    out.reading(cells, move |[run, ended, _], index, number| {
        let (run, ended) = match run + number {
            run if run == total => (0, if lowest < 0 { ended + 1 } else { 1 }),
            run => (run, ended),
        };
        let is_complete = || (0..ended).any(|undone| run + undone * total == 0);
        let is_possible = if index < last { lowest < 0 || run <= total } else { is_complete() };
        is_possible.then_some([run, ended, 0])
    })
}
