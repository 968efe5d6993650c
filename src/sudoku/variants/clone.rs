use base::{Phrase, prose};

use super::prelude::*;

pub(super) const CLONE: Family = Family {
    keyword: "clone",
    noun: "clone",
    numbers: Numbers::None,
    shape: Shape::Groups,
    is_open_ended: true,
    reads: Reads::Digits,
    summary: "The groups of cells contain the same digits, cell by cell.",
    printed: Some(|_, _| {
        Phrase::new(
            "Shaded clones contain the same digits in the same places. If their cells are labelled, cells with the same label contain the same digit.",
        )
    }),
    rule: |_, _| "the groups must contain the same digits, cell by cell".into(),
    validate,
    lower: |clone, out| {
        let groups = &clone.groups;
        let copies =
            (1..groups.len()).flat_map(|index| groups[index - 1].iter().zip(&groups[index]));
        out.pairs(copies.map(|(&a, &b)| [a, b]).filter(|[a, b]| a != b), |a, b| a == b);
    },
    check: Check::Derived,
    look: marks,
};

const GREEN: Colour = Colour::rgb(0xB4DCB4);

pub(super) fn validate(constraint: &Constraint, _: &Rules) -> Result<(), Flaw> {
    let first = constraint.cells().len();
    match constraint.groups.iter().map(Vec::len).find(|&length| length != first) {
        Some(other) => Err(Flaw::Impossible(format!(
            "the groups must be the same size, but one has {} and another has {other}",
            prose::count(first, "cell")
        ))),
        None => Ok(()),
    }
}

/// The cells are labelled unless it is plain which belong together.
fn marks(clone: &Constraint, rules: &Rules) -> Vec<Mark> {
    let shift = |group: &[usize], index: usize| {
        let [first, cell] = [group[0], group[index]].map(|cell| rules.pos(cell));
        (cell.row.wrapping_sub(first.row), cell.column.wrapping_sub(first.column))
    };
    let is_shifted = |group: &Vec<usize>| {
        (0..group.len()).all(|at| shift(group, at) == shift(clone.cells(), at))
    };
    let is_alone = rules.constraints_of(CLONE.id()).count() == 1;
    let mut marks = vec![Mark::Shade { cells: clone.all_cells().collect(), colour: GREEN }];
    if !is_alone || !clone.groups.iter().all(is_shifted) {
        let letter = looks::letter(clone, rules);
        let label = |index: usize| {
            if clone.cells().len() == 1 { letter.clone() } else { format!("{letter}{}", index + 1) }
        };
        let cells = clone.groups.iter().flat_map(|group| group.iter().enumerate());
        marks.extend(cells.map(|(index, &cell)| Mark::Note { cell, text: label(index) }));
    }
    marks
}
