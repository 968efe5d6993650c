use base::{Phrase, prose};

use super::prelude::*;
use crate::f_puzzles::{self, DrawnMark};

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
    look: |clone, rules| marks(clone, rules, GREEN),
    link: Link::Custom { write, read },
};

const KEY: &str = "clone";
const GREEN: Colour = Colour::rgb(0xB4DCB4);
/// SudokuPad fades a shade by half, unless it has an opacity of its own.
const COVERING_GREEN: Colour = Colour([0xDD, 0xEF, 0xDD, 0xFE]);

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
fn marks(clone: &Constraint, rules: &Rules, colour: Colour) -> Vec<Mark> {
    let shift = |group: &[usize], index: usize| {
        let [first, cell] = [group[0], group[index]].map(|cell| rules.pos(cell));
        (cell.row.wrapping_sub(first.row), cell.column.wrapping_sub(first.column))
    };
    let is_shifted = |group: &Vec<usize>| {
        (0..group.len()).all(|at| shift(group, at) == shift(clone.cells(), at))
    };
    let is_alone = rules.constraints_of(CLONE.id()).count() == 1;
    let mut marks = vec![Mark::Shade { cells: clone.all_cells().collect(), colour }];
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

fn write(clone: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    for copy in &clone.groups[1..] {
        let [cells, clone_cells] =
            [clone.cells(), copy].map(|cells| f_puzzles::names(cells, rules.geometry));
        document.push(KEY, Item { cells, clone_cells, ..Item::default() });
    }
    // The sites shade every clone in the grey of their other marks, and do not label it.
    let drawn = |mark| DrawnMark { mark, name: "Clone", keeps_pattern: false };
    document.drawn_marks.extend(marks(clone, rules, COVERING_GREEN).into_iter().map(drawn));
    Ok(())
}

fn read(document: &mut Document, classic: &Rules) -> Result<Vec<Constraint>, String> {
    document.take(KEY, |item| {
        let [cells, copy] =
            [&item.cells, &item.clone_cells].map(|names| f_puzzles::cells(names, classic.geometry));
        Ok(vec![Constraint::new(CLONE.id(), None, vec![cells?, copy?])])
    })
}
