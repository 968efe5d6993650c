//! From a puzzle to f-puzzles JSON.

use super::{LinkedPuzzle, generated_rules};
use crate::sudoku::f_puzzles::{Cell, Document, Scalar};
use crate::sudoku::variants::{self, DIGITS};
use crate::sudoku::{BoxShape, Constraint, Digit, Digits, Puzzle};

/// Pencil marks restrict their cells, so a link carries them as `digits` constraints.
pub(super) fn with_marks_as_rules(puzzle: &Puzzle) -> Puzzle {
    if !puzzle.is_marked() {
        return puzzle.clone();
    }
    let rules = &puzzle.rules;
    let restricted = puzzle.marked_cells().filter(|&(_, marks)| marks != Digits::all(rules.size));
    let choices = restricted.map(|(cell, marks)| {
        Constraint::new(DIGITS.id(), marks.iter().map(i32::from), vec![vec![cell]])
    });
    let constraints: Vec<_> = rules.constraints.iter().cloned().chain(choices).collect();
    Puzzle::new(variants::rules(rules.size, rules.boxes, constraints), puzzle.givens.clone())
}

/// What its constraints need drawn is listed in it, but has not been added.
pub(super) fn without_drawings(linked: &LinkedPuzzle) -> Result<Document, String> {
    let rules = &linked.puzzle.rules;
    let number = |&digit: &Digit| Scalar::integer(digit.into());
    let cell = |given: &Digit| {
        let mut cell = Cell::default();
        if *given != 0 {
            (cell.value, cell.given) = (number(given), Some(true));
        }
        cell
    };
    let mut document = Document::default();
    document.size = Scalar::integer(rules.size);
    document.title = linked.title.as_ref().into();
    document.author = linked.author.as_ref().into();
    document.ruleset =
        Some(linked.instructions.clone().unwrap_or_else(|| generated_rules(rules))).into();
    document.grid =
        linked.puzzle.givens.chunks(rules.size).map(|row| row.iter().map(cell).collect()).collect();
    document.solution = linked.solution.as_ref().map(|digits| digits.iter().map(number).collect());
    // The sites assume the squarest boxes.
    if let Some(boxes) = rules.boxes.filter(|&boxes| boxes != BoxShape::squarest(rules.size)) {
        document.set_regions(|cell| Some(boxes.number_of(rules.pos(cell))));
    }
    for constraint in &rules.constraints {
        let refusal = |why| format!("a link cannot hold {}: {why}", constraint.name(rules.size));
        constraint.family().link.write(constraint, rules, &mut document).map_err(refusal)?;
    }
    Ok(document)
}

pub(super) fn document(linked: &LinkedPuzzle) -> Result<Document, String> {
    let mut document = without_drawings(linked)?;
    for (drawing, constraint) in std::mem::take(&mut document.drawn_constraints) {
        if !linked.drawings.iter().any(|own| own.replaces(&drawing)) {
            document.add_drawing(&drawing, Some(constraint));
        }
    }
    for drawing in &linked.drawings {
        document.add_drawing(drawing, None);
    }
    Ok(document)
}
