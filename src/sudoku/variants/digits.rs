use std::collections::BTreeMap;

use base::{Phrase, prose};

use super::prelude::*;
use crate::f_puzzles::Scalar;

pub(crate) const DIGITS: Family = Family {
    keyword: "digits",
    noun: "choice of digits",
    numbers: Numbers::Digits,
    shape: Shape::Cells,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "A cell with small digits along its bottom edge contains one of them.",
    printed: Some(|_, _| Phrase::new("A cell that shows some small digits contains one of them.")),
    rule: |choice, _| format!("each marked digit must be {}", prose::or(&choice.numbers)),
    validate: |_, _| Ok(()),
    lower: |choice, out| {
        out.require(out.digits_in(choice.cells(), |it| choice.numbers.contains(&it)));
    },
    check: Check::Derived,
    look: |choice, rules| {
        let separator = if rules.geometry.numbers.highest() > 9 { " " } else { "" };
        looks::notes(choice, &choice.labels().join(separator))
    },
    link: Link::Custom { write, read },
};

/// A cell that is named twice keeps the digits that both choices allow.
fn write(choice: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    for cell in choice.all_cells() {
        let choices = || rules.constraints_of(DIGITS.id()).filter(|it| it.cells().contains(&cell));
        let allowed =
            choice.numbers.iter().filter(|digit| choices().all(|it| it.numbers.contains(digit)));
        let marks: Vec<_> = allowed.map(|&digit| Scalar::integer(digit as usize)).collect();
        if marks.is_empty() {
            return Err("it leaves a cell without any digit");
        }
        document.cell_mut(cell).given_pencil_marks = Some(marks);
    }
    Ok(())
}

fn read(document: &mut Document, classic: &Rules) -> Result<Vec<Constraint>, String> {
    let mut choices: BTreeMap<Vec<i32>, Vec<usize>> = BTreeMap::new();
    for cell in 0..classic.cell_count() {
        let marks = document.cell_mut(cell).given_pencil_marks.take().unwrap_or_default();
        let digits: Option<Vec<i32>> =
            marks.iter().map(|mark| Some(mark.number()? as i32)).collect();
        choices.entry(digits.ok_or("pencil marks that are not digits")?).or_default().push(cell);
    }
    choices.remove(&Vec::new());
    let choice = |(digits, cells)| Constraint::new(DIGITS.id(), digits, vec![cells]);
    Ok(choices.into_iter().map(choice).collect())
}
