//! From a puzzle to f-puzzles JSON.

use serde_json::Value;
use std::collections::BTreeSet;

use super::document::{Cell, Document};
use super::form::Form;
use super::item::Scalar;
use super::{fog, table};
use crate::link::{LinkedPuzzle, Site, looks};
use crate::variants::Reads;
use crate::{BoxShape, Constraint, Digit, Drawing, DrawingKind, EMPTY, Puzzle, Rules, SIZES, Spot};

/// Without these keys SudokuPad guesses the rules from their wording, and a mere mention will do.
const GUESSED_FLAGS: [&str; 2] = ["antiknight", "antiking"];

/// Whether SudokuPad would show all of the puzzle as it is, if the format can hold it at all.
pub(in crate::link) fn is_faithful(linked: &LinkedPuzzle) -> bool {
    let is_kept = |drawing: &Drawing| {
        within_margin(drawing) == *drawing
            && drawing.kind != DrawingKind::Polygon
            && drawing.dash == 0.0
    };
    linked.puzzle.geometry().numbers.is_plain()
        && linked.drawings.iter().all(is_kept)
        && linked.fog.as_ref().is_none_or(|fog| !fog.lit.is_empty())
}

pub(in crate::link) fn json(linked: &LinkedPuzzle, site: Site) -> Result<Value, String> {
    document(linked, site).map(|document| serde_json::json!(document))
}

pub(super) fn document(linked: &LinkedPuzzle, site: Site) -> Result<Document, String> {
    if let Some(feature) = beyond_links(&linked.puzzle.rules) {
        return Err(format!("an f-puzzles link cannot hold {feature}; use `--to sudokupad`"));
    }
    let (rules, geometry) = (&linked.puzzle.rules, linked.puzzle.geometry());
    let mut document = constraints(&linked.puzzle, site)?;
    document.title = linked.title.as_ref().into();
    document.author = linked.author.as_ref().into();
    document.ruleset = Some(linked.rules_for(site, &site.symbols(geometry.highest()))).into();
    document.unchecked = linked.unchecked.as_ref().into();
    let solution = linked.solution.iter().flatten().take(geometry.area());
    // SudokuPad compares a solution with what it has made of the player's keys, which is lower case.
    document.solution =
        Scalar::list(solution.map(|&digit| symbol(site, digit, geometry.highest()).lowercase()));
    GUESSED_FLAGS.into_iter().for_each(|key| document.default_flag(key));
    document.show_given_marks(|digit| symbol(site, digit, geometry.highest()));

    linked.fog.iter().for_each(|it| fog::write(it, geometry, &mut document));

    let marks = std::mem::take(&mut document.drawn_marks);
    for (drawing, constraint) in looks::besides(&linked.drawings, marks, rules) {
        document.add_drawing(&within_margin(&drawing), Some(constraint));
    }
    for drawing in &linked.drawings {
        refuse_collision(drawing, &linked.drawings, rules)?;
        document.add_drawing(&within_margin(drawing), None);
    }
    Ok(document)
}

/// The sites show a square whose digits count from 1, and check its rows, columns and boxes.
fn beyond_links(rules: &Rules) -> Option<&'static str> {
    let geometry = rules.geometry;
    [
        (
            !geometry.holes.is_empty() || geometry.grids.is_some(),
            "a grid with holes, or overlapping grids",
        ),
        (!geometry.outside.is_empty(), "cells outside the grid"),
        (!geometry.is_sudoku, "a grid whose numbers may repeat"),
        (
            geometry.rows != geometry.columns || !SIZES.contains(&geometry.rows),
            "a grid of this size",
        ),
        (
            !geometry.is_latin_square()
                || !geometry.numbers.is_plain() && !can_be_renumbered(rules),
            "other numbers than those from 1 to the size of the grid",
        ),
        (rules.hidden.regions().is_some(), "regions that are to be found"),
    ]
    .into_iter()
    .find_map(|(is_so, feature)| is_so.then_some(feature))
}

/// Whether the rules mean the same if the digits count from 1.
fn can_be_renumbered(rules: &Rules) -> bool {
    const ABOUT_DIFFERENCES: &str = "non-consecutive all-white thermo slow-thermo whisper renban \
        palindrome between lockout nabner white greater max min clone skyscraper";
    rules.constraints.iter().enumerate().all(|(index, constraint)| {
        let is_about_differences = ABOUT_DIFFERENCES.split(' ').any(|it| it == constraint.family.0);
        is_about_differences && rules.geometry.numbers.ends().is_some()
            || !rules.uses_values(index) && !rules.demands_of(index).is_empty()
    })
}

/// The givens and the constraints. What those need drawn is listed in it, but has not been added.
pub(super) fn constraints(puzzle: &Puzzle, site: Site) -> Result<Document, String> {
    let rules = &puzzle.rules;
    let cell = |&given: &Digit| {
        let mut cell = Cell::default();
        if given != EMPTY {
            (cell.value, cell.given) = (symbol(site, given, rules.geometry.highest()), Some(true));
        }
        cell
    };
    let mut document = Document::default();
    document.size = Scalar::integer(rules.geometry.rows);
    let rows = puzzle.givens.chunks(rules.geometry.columns);
    document.grid = rows.map(|row| row.iter().map(cell).collect()).collect();
    // The sites assume the squarest boxes.
    if let Some(boxes) =
        rules.geometry.boxes.filter(|&it| it != BoxShape::squarest(rules.geometry.rows))
    {
        document.set_regions(|cell| Some(boxes.number_of(cell)));
    }
    let mut seen = BTreeSet::new();
    let places = rules.constraints.iter().flat_map(|it| outside_places(it, rules));
    let crowded = BTreeSet::from_iter(places.filter(|&place| !seen.insert(place)));
    for constraint in &rules.constraints {
        let is_crowded = outside_places(constraint, rules).any(|place| crowded.contains(&place));
        let form = &table::form_of(constraint.family());
        // The site would check the digits, and know nothing of values or unknowns.
        let is_misread = !constraint.names.is_empty()
            || rules.hidden.values().is_some() && constraint.family().reads == Reads::Values;
        let form = if is_misread {
            &Form::OnlyDrawn
        } else if is_crowded {
            form.drawn_by_us()
        } else {
            form
        };
        let refusal = |why| {
            format!("an f-puzzles link cannot hold {}: {why}", constraint.name(rules.geometry))
        };
        form.write(constraint, rules, &mut document).map_err(refusal)?;
    }
    Ok(document)
}

fn symbol(site: Site, digit: Digit, highest: usize) -> Scalar {
    Scalar::number_or_text(&site.symbols(highest).name(digit))
}

fn outside_places(constraint: &Constraint, rules: &Rules) -> impl Iterator<Item = (isize, isize)> {
    constraint.marks(rules).into_iter().filter_map(|mark| looks::outside_place(&mark))
}

/// SudokuPad cannot load a puzzle with a place above row 0 or left of column 0, so such a place moves in.
fn within_margin(drawing: &Drawing) -> Drawing {
    let inside = |spot: &Spot| Spot { row: spot.row.max(0.0), column: spot.column.max(0.0) };
    Drawing { spots: drawing.spots.iter().map(inside).collect(), ..drawing.clone() }
}

/// A shape or a text that has to move in must not land on another.
fn refuse_collision(drawing: &Drawing, all: &[Drawing], rules: &Rules) -> Result<(), String> {
    let moved = within_margin(drawing).spots;
    if moved == drawing.spots || drawing.kind == DrawingKind::Line {
        return Ok(());
    }
    let is_drawn_there =
        |other: &Drawing| other.spots != drawing.spots && within_margin(other).spots == moved;
    let is_clue_there = |(row, column): (isize, isize)| {
        moved == [Spot { row: row as f64 + 1.0, column: column as f64 + 1.0 }]
    };
    let mut clues = rules.constraints.iter().flat_map(|it| outside_places(it, rules));
    if !all.iter().any(is_drawn_there) && !clues.any(is_clue_there) {
        return Ok(());
    }
    Err(format!(
        "an f-puzzles link cannot hold the {} at {}: it reaches only one cell above and to the left of the grid, \
         and {} is taken; move it below the grid or to its right",
        drawing.kind.name(),
        drawing.spots[0],
        moved[0]
    ))
}
