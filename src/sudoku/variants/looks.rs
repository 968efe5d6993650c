//! Marks that several families have in common.

use std::collections::BTreeSet;

use base::Phrase;

use crate::{Colour, Constraint, Frame, Mark, Pen, Rules, Side};

pub(super) fn line(line: &Constraint, pen: Pen) -> Vec<Mark> {
    vec![Mark::Line { cells: line.cells().into(), pen }]
}

/// A line with a label between its first two cells.
pub(super) fn labelled_line(constraint: &Constraint, pen: Pen, label: Option<String>) -> Vec<Mark> {
    let cells = [constraint.cells()[0], constraint.cells()[1]];
    let mut marks = line(constraint, pen);
    marks.extend(label.map(|text| Mark::Label { cells, text, size: 0.22 }));
    marks
}

/// A line with a frame around the digit at each end.
pub(super) fn line_with_ends(
    constraint: &Constraint,
    pen: Pen,
    frame: Frame,
    label: Option<String>,
) -> Vec<Mark> {
    let cells = constraint.cells();
    let ends = rings(&[cells[0], cells[cells.len() - 1]], frame, pen.colour);
    [labelled_line(constraint, pen, label), ends].concat()
}

pub(super) fn rings(cells: &[usize], frame: Frame, colour: Colour) -> Vec<Mark> {
    cells.iter().map(|&cell| Mark::Ring { cell, frame, colour }).collect()
}

/// The same small text in each cell.
pub(super) fn notes(constraint: &Constraint, text: &str) -> Vec<Mark> {
    constraint.all_cells().map(|cell| Mark::Note { cell, text: text.into() }).collect()
}

/// The constraint's number, beside its row or column.
pub(super) fn outside_clue(clue: &Constraint, rules: &Rules, frame: Option<Frame>) -> Vec<Mark> {
    let (first, step) = (rules.pos(clue.cells()[0]), clue.side.unwrap_or(Side::Left).inwards());
    vec![Mark::OutsideClue { first, step, text: clue.label().unwrap_or_default(), frame }]
}

/// The constraint's place among those of its family.
pub(super) fn rank(constraint: &Constraint, rules: &Rules) -> usize {
    let mut own = rules.constraints_of(constraint.family);
    own.position(|it| it == constraint).unwrap_or(0)
}

/// A, B and so on to Z, and then A2, which tell the constraints of one family apart.
pub(super) fn letter(constraint: &Constraint, rules: &Rules) -> String {
    nth_letter(rank(constraint, rules))
}

pub(super) fn nth_letter(rank: usize) -> String {
    let letter = char::from(b'A' + (rank % 26) as u8);
    if rank < 26 { letter.into() } else { format!("{letter}{}", rank / 26 + 1) }
}

/// A dotted cage with this label around each group.
pub(super) fn labelled_groups(constraint: &Constraint, label: &str) -> Vec<Mark> {
    let cage = |cells: &Vec<usize>| Mark::Cage {
        cells: cells.clone(),
        is_dotted: true,
        label: Some(label.into()),
    };
    constraint.groups.iter().map(cage).collect()
}

/// Says what number applies to the lines of a family, some of which may be labelled with their own.
pub(super) fn number_in_words(lines: &[&Constraint], usual: i32) -> Phrase {
    let numbers =
        BTreeSet::from_iter(lines.iter().map(|it| it.label().unwrap_or(usual.to_string())));
    match numbers.first().filter(|_| numbers.len() == 1) {
        Some(only) => Phrase::verbatim(only),
        None if lines.iter().all(|line| line.number().is_some()) => {
            Phrase::new("the number on the line")
        }
        None => {
            Phrase::with("the number on the line, or {0} if it has none", [Phrase::verbatim(usual)])
        }
    }
}
