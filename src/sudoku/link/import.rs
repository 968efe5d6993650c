//! From f-puzzles JSON to a puzzle. Whatever might be a rule and is not understood is an error.

use super::{LinkedPuzzle, export, generated_rules};
use crate::base::prose;
use crate::sudoku::f_puzzles::{Cell, Document, Scalar};
use crate::sudoku::variants::{self, FAMILIES};
use crate::sudoku::{
    BoxShape, Constraint, Digit, Drawing, DrawingKind, Puzzle, Rules, SIZES, Unit, UnitKind,
};

const UNSUPPORTED: &str = "the link has something that cannot be written in a .sudoku file";
/// These keys only steer the site, or hold notes for it.
const NOT_RULES: [&str; 5] =
    ["disabledlogic", "truecandidatesoptions", "highlightConflicts", "metadata", "successMessage"];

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
    let drawings = document.take_drawings()?;
    refuse_leftovers(&document)?;
    let rules = variants::rules(size, boxes, constraints);
    let solution = document.solution.filter(|cells| cells.len() == size * size);
    let mut linked = LinkedPuzzle {
        instructions: document.ruleset.text().filter(|text| *text != generated_rules(&rules)),
        puzzle: Puzzle::new(rules, givens),
        title: document.title.text(),
        author: document.author.text(),
        drawings: Vec::new(),
        solution: solution.and_then(|cells| cells.iter().map(digit).collect()),
    };
    let redrawn = export::without_drawings(&linked)?.drawn_constraints;
    let is_redrawn = |(drawing, is_marked): &(Drawing, bool)| {
        let is_alike = |own: &Drawing| {
            own.text == drawing.text && (*is_marked || own.colour == drawing.colour)
        };
        redrawn.iter().any(|(own, _)| own.covers(drawing) && is_alike(own))
    };
    linked.drawings =
        merge_shades(drawings.into_iter().filter(|it| !is_redrawn(it)).map(|(drawing, _)| drawing));
    Ok(linked)
}

/// The cells that have one colour become one drawing.
fn merge_shades(drawings: impl Iterator<Item = Drawing>) -> Vec<Drawing> {
    let mut merged: Vec<Drawing> = Vec::new();
    for drawing in drawings {
        let is_alike =
            |it: &&mut Drawing| it.kind == DrawingKind::Shade && it.colour == drawing.colour;
        match merged.iter_mut().filter(|_| drawing.kind == DrawingKind::Shade).find(is_alike) {
            Some(shade) => shade.spots.extend(drawing.spots),
            None => merged.push(drawing),
        }
    }
    merged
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

/// Each family takes what is its own.
fn constraints(document: &mut Document, classic: &Rules) -> Result<Vec<Constraint>, String> {
    let mut constraints = Vec::new();
    for family in FAMILIES {
        let read = family.link.read(family, document, classic);
        constraints.extend(read.map_err(|what| format!("{UNSUPPORTED}: {what}"))?);
    }
    for constraint in &constraints {
        let refusal = |why| format!("{} cannot be imported: {why}", constraint.name(classic.size));
        constraint.validate(classic).map_err(refusal)?;
    }
    Ok(constraints)
}

fn refuse_leftovers(document: &Document) -> Result<(), String> {
    let left = document.remaining_keys().filter(|key| !NOT_RULES.contains(key));
    match prose::and(left.map(|key| format!("`{}`", prose::excerpt(key)))) {
        none if none.is_empty() => Ok(()),
        keys => Err(format!("{UNSUPPORTED}: {keys}")),
    }
}
