//! From f-puzzles JSON to a puzzle. Whatever might be a rule and is not understood is an error.

use super::LinkedPuzzle;
use crate::base::prose;
use crate::sudoku::f_puzzles::{Cell, Document, Item, Scalar};
use crate::sudoku::variants::{self, FAMILIES};
use crate::sudoku::{BoxShape, Constraint, Digit, Puzzle, Rules, SIZES, Unit, UnitKind};

const UNSUPPORTED: &str = "the link has something that cannot be written in a .sudoku file";
/// These keys only steer the site's own solver.
const NOT_RULES: [&str; 3] = ["disabledlogic", "truecandidatesoptions", "highlightConflicts"];

pub(super) fn puzzle(mut document: Document) -> Result<LinkedPuzzle, String> {
    let size = document.size.number().filter(|size| SIZES.contains(size));
    let size = size.ok_or("the size of the link's grid is not between 4 and 25")?;
    if document.grid.len() != size || document.grid.iter().any(|row| row.len() != size) {
        return Err(format!("the link's grid is not {size} by {size}"));
    }
    let digit =
        |value: &Scalar| value.number().filter(|it| (1..=size).contains(it)).map(|it| it as Digit);
    let given = |cell: &Cell| if cell.given == Some(true) { digit(&cell.value) } else { Some(0) };
    let givens: Option<_> = document.grid.iter().flatten().map(given).collect();
    let givens = givens.ok_or("one of the link's givens is not a digit of its grid")?;
    let boxes = boxes(&document, size)?;
    let constraints = constraints(&mut document, &Rules::classic(size, boxes))?;
    let solution = document.solution.filter(|cells| cells.len() == size * size);
    Ok(LinkedPuzzle {
        puzzle: Puzzle { rules: variants::rules(size, boxes, constraints), givens },
        title: document.title.text(),
        author: document.author.text(),
        ruleset: document.ruleset.text(),
        solution: solution.and_then(|cells| cells.iter().map(digit).collect()),
    })
}

/// Gives none if the regions are a jigsaw.
fn boxes(document: &Document, size: usize) -> Result<Option<BoxShape>, String> {
    let regions = document.regions();
    if regions.iter().any(|region| region.len() != size) {
        return Err(format!("{UNSUPPORTED}: regions that do not have {size} cells each"));
    }
    let fits = |shape: &BoxShape| {
        let boxes = Unit::partition(UnitKind::Box, "", size, |pos| shape.number_of(pos));
        boxes.iter().all(|unit| regions.contains(&unit.cells))
    };
    let heights = (1..=size).filter(|&rows| size.is_multiple_of(rows));
    Ok(heights.map(|rows| BoxShape { rows, columns: size / rows }).find(fits))
}

/// Each family takes what is its own. An error names all that is left.
fn constraints(document: &mut Document, classic: &Rules) -> Result<Vec<Constraint>, String> {
    let (mut constraints, mut unknown) = (Vec::new(), Vec::new());
    if document.grid.iter().flatten().any(|cell| !cell.given_pencil_marks.is_unset()) {
        unknown.push("given pencil marks".to_owned());
    }
    for family in FAMILIES {
        match family.link.read(family, document, classic) {
            Ok(read) => constraints.extend(read),
            Err(what) => unknown.push(what),
        }
    }
    for drawing in ["line", "text"] {
        document.take_where(drawing, Item::repeats_constraint, |_| Ok(Vec::new()))?;
    }
    let left = document.remaining_keys().filter(|key| !NOT_RULES.contains(key));
    unknown.extend(left.map(|key| format!("`{}`", prose::excerpt(key))));
    if !unknown.is_empty() {
        return Err(format!("{UNSUPPORTED}: {}", prose::and(unknown)));
    }
    for constraint in &constraints {
        let refusal = |why| format!("{} cannot be imported: {why}", constraint.name(classic.size));
        constraint.validate(classic).map_err(refusal)?;
    }
    Ok(constraints)
}
