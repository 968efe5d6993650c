//! From f-puzzles JSON to a puzzle. Whatever might be a rule and is not understood is an error.

use std::collections::BTreeSet;

use base::prose;
use serde_json::Value;

use super::document::{Cell, Document};
use super::drawings::ListedDrawing;
use super::item::Scalar;
use super::{export, fog, metadata, table};
use crate::link::{LinkedPuzzle, Site, UNCHECKED, looks, markup};
use crate::variants::{self, FAMILIES};
use crate::{BoxShape, Constraint, Digit, Drawing, EMPTY, Geometry, Puzzle, Rules, SIZES, Symbols};

const UNSUPPORTED: &str = "the link has something that cannot be written in a .sudoku file";
/// These keys only steer the site, or hold notes for it.
const NOT_RULES: [&str; 4] =
    ["disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage"];

pub(in crate::link) fn puzzle(mut json: Value) -> Result<LinkedPuzzle, String> {
    let size = Scalar(json["size"].clone()).number().filter(|size| SIZES.contains(size));
    let size = size.ok_or("the size of the link's grid is not between 4 and 25")?;
    let fog = fog::take(&mut json, Geometry::square(size, None));
    let mut document: Document =
        serde_json::from_value(json).map_err(|error| format!("the link is damaged: {error}"))?;
    if document.grid.len() != size || document.grid.iter().any(|row| row.len() != size) {
        return Err(format!("the link's grid is not {size} by {size}"));
    }
    metadata::absorb(&mut document).map_err(|what| format!("{UNSUPPORTED}: {what}"))?;
    let given =
        |cell: &Cell| if cell.given == Some(true) { digit(&cell.value, size) } else { Some(EMPTY) };
    let givens: Option<_> = document.grid.iter().flatten().map(given).collect();
    let givens = givens.ok_or("one of the link's givens is not a digit of its grid")?;
    let geometry = Geometry::square(size, boxes(&document, size)?);
    let classic = Rules::classic(geometry);
    document.hide_given_marks(|mark| digit(mark, size));
    let mut unchecked = take_other_ratios(&mut document).or(document.unchecked.text());
    let constraints = constraints(&mut document, &classic)?;
    // A total that no digits can reach must mean something else.
    if constraints.iter().any(|constraint| constraint.validate(&classic).is_err()) {
        unchecked.get_or_insert_with(|| UNCHECKED.into());
    }
    let drawings = document.take_drawings()?;
    refuse_leftovers(&document)?;
    let rules = match unchecked {
        Some(_) => Rules::classic(geometry).with_unchecked(constraints),
        None => variants::rules(geometry, constraints),
    };
    let puzzle = Puzzle::new(rules, givens);
    let linked = LinkedPuzzle {
        title: document.title.text(),
        author: document.author.text(),
        unchecked,
        drawings: own_drawings(drawings, &puzzle)?,
        solution: solution(&document, size),
        fog,
        ..LinkedPuzzle::new(puzzle)
    };
    let is_generated = |text: &String| {
        let generated = |site: Site| linked.rules_for(Site::FPuzzles, &site.symbols(size));
        [Site::SudokuPad, Site::FPuzzles].map(generated).contains(text)
    };
    let instructions = document
        .ruleset
        .text()
        .map(|text| markup::unescape(&text))
        .filter(|text| !is_generated(text));
    Ok(LinkedPuzzle { instructions, ..linked })
}

/// Digits above 9 are numbers or letters.
fn digit(value: &Scalar, size: usize) -> Option<Digit> {
    let letter = || Symbols::usual(size).read(&value.text()?).map(usize::from);
    value.number().or_else(letter).filter(|it| (1..=size).contains(it)).map(|it| it as Digit)
}

/// It is a list, a string, or else the digits that the setter has left in the grid.
fn solution(document: &Document, size: usize) -> Option<Vec<Digit>> {
    let split = |text: String| match text.contains(',') {
        true => text.split(',').map(Scalar::number_or_text).collect(),
        false => text.trim().chars().map(|c| Some(c).into()).collect(),
    };
    let entered = || document.grid.iter().flatten().map(|cell| cell.value.clone()).collect();
    let stated = document.solution.items().or_else(|| document.solution.text().map(split));
    let cells: Vec<Scalar> = stated.filter(|cells| !cells.is_empty()).unwrap_or_else(entered);
    let is_solved_already = document.grid.iter().flatten().all(|cell| cell.given == Some(true));
    let digits = cells.iter().map(|cell| digit(cell, size)).collect();
    if cells.len() == size * size && !is_solved_already { digits } else { None }
}

/// The negative rule forbids the ratios that the puzzle's dots have, and `all-black` knows only 1:2.
/// Gives the rule for any others.
fn take_other_ratios(document: &mut Document) -> Option<String> {
    let dots = document.items("ratio").iter();
    let mut ratios = BTreeSet::from_iter(dots.map(|dot| dot.value.number().unwrap_or(2)));
    let has_usual = ratios.remove(&2);
    if ratios.is_empty() || !document.has_negative("ratio") {
        return None;
    }
    if !has_usual {
        document.take_negative("ratio");
    }
    let ratios = prose::or(ratios.iter().map(|ratio| format!("1:{ratio}")));
    Some(format!("Neighbouring digits without a dot between them are not in the ratio {ratios}."))
}

/// The drawings that an export would not make again from the constraints.
fn own_drawings(drawings: Vec<ListedDrawing>, puzzle: &Puzzle) -> Result<Vec<Drawing>, String> {
    let marks = export::constraints(puzzle, Site::FPuzzles)?.drawn_marks;
    let redrawn = looks::drawings(&marks, &puzzle.rules);
    let is_redrawn = |ListedDrawing { drawing, claims_constraint }: &ListedDrawing| {
        let is_alike = |own: &Drawing| {
            own.text == drawing.text && (*claims_constraint || own.colour == drawing.colour)
        };
        redrawn.iter().any(|(own, _)| own.covers(drawing) && is_alike(own))
    };
    Ok(looks::merge_shades(drawings.into_iter().filter(|it| !is_redrawn(it)).map(|it| it.drawing)))
}

/// Gives none if the regions are a jigsaw.
fn boxes(document: &Document, size: usize) -> Result<Option<BoxShape>, String> {
    let regions = document.regions();
    if regions.iter().any(|region| region.len() != size) {
        return Err(format!("{UNSUPPORTED}: regions that do not have {size} cells each"));
    }
    let fits = |shape: &BoxShape| {
        let is_in_one_box = |cells: &Vec<usize>| {
            cells.iter().all(|&it| shape.number_of(it) == shape.number_of(cells[0]))
        };
        regions.iter().all(is_in_one_box)
    };
    let heights = (1..=size).filter(|&rows| size.is_multiple_of(rows));
    Ok(heights.map(|rows| BoxShape { rows, columns: size / rows }).find(fits))
}

/// Each family takes what is its own.
fn constraints(document: &mut Document, classic: &Rules) -> Result<Vec<Constraint>, String> {
    let mut constraints = Vec::new();
    for family in FAMILIES {
        let read = table::form_of(family).read(family, document, classic);
        constraints.extend(read.map_err(|what| format!("{UNSUPPORTED}: {what}"))?);
    }
    for constraint in &constraints {
        let refusal =
            |why| format!("{} cannot be imported: {why}", constraint.name(classic.geometry));
        constraint.validate_form(classic).map_err(refusal)?;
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
