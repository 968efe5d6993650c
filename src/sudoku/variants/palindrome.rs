use super::prelude::*;

pub(super) const PALINDROME: Family = Family {
    keyword: "palindrome",
    noun: "palindrome",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::Open),
    is_open_ended: true,
    reads: Reads::Digits,
    summary: "The digits on a plain grey line read the same from either end.",
    printed: None,
    rule: |_, _| "the line must read the same from either end".into(),
    validate: |line, rules| match mirrored(line).find(|&[a, b]| rules.sees(a, b)) {
        Some([a, b]) => {
            let (a, b) = (rules.pos(a), rules.pos(b));
            Err(Flaw::Impossible(format!(
                "{a} and {b} would have to be equal, but they share a row, column or box"
            )))
        }
        None => Ok(()),
    },
    lower: |line, out| out.pairs(mirrored(line), |a, b| a == b),
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::grey(Pattern::Dotted)),
};

/// The cells that are equally far from the two ends.
fn mirrored(line: &Constraint) -> impl Iterator<Item = [usize; 2]> {
    let cells = line.cells();
    cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(|(&a, &b)| [a, b])
}
