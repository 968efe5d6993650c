//! From a puzzle to f-puzzles JSON.

use std::collections::BTreeSet;

use super::{LinkedPuzzle, Site, generated_rules, looks, markup};
use crate::f_puzzles::{Cell, Document, Scalar};
use crate::variants::{self, DIGITS, Reads};
use crate::{
    BoxShape, Constraint, Digit, Drawing, DrawingKind, EMPTY, Mark, Puzzle, Rules, SIZES, Spot,
    write,
};

/// Without these keys SudokuPad guesses the rules from their wording, and a mere mention will do.
const GUESSED_FLAGS: [&str; 2] = ["antiknight", "antiking"];

pub(super) fn document(linked: &LinkedPuzzle, site: Site) -> Result<Document, String> {
    if let Some(feature) = beyond_links(&linked.puzzle.rules) {
        return Err(format!("a link cannot hold {feature}"));
    }
    let linked = &LinkedPuzzle { puzzle: with_marks_as_rules(&linked.puzzle), ..linked.clone() };
    let (rules, geometry) = (&linked.puzzle.rules, linked.puzzle.geometry());
    let mut document = constraints(&linked.puzzle, site)?;
    document.title = linked.title.as_ref().into();
    document.author = linked.author.as_ref().into();
    document.ruleset = Some(ruleset(linked, site)).into();
    document.unchecked = linked.unchecked.as_ref().into();
    let solution = linked.solution.iter().flatten().take(geometry.area());
    // SudokuPad compares a solution with what it has made of the player's keys, which is lower case.
    document.solution =
        Scalar::list(solution.map(|&digit| site.symbol(digit, geometry.highest()).lowercase()));
    GUESSED_FLAGS.into_iter().for_each(|key| document.default_flag(key));
    document.show_given_marks(|digit| site.symbol(digit, geometry.highest()));

    let mut marks = std::mem::take(&mut document.drawn_marks);
    marks.retain(|drawn| match &drawn.mark {
        Mark::Line { cells, .. } => !linked.drawings.iter().any(|it| it.replaces(cells, geometry)),
        _ => true,
    });
    let mut drawn = looks::drawings(&marks, rules);
    // A thin line must be seen where it runs along a wide one.
    drawn.sort_by(|(a, _), (b, _)| line_width(b).total_cmp(&line_width(a)));
    for (drawing, constraint) in drawn {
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
    /// These mean the same when all digits are raised by one.
    const SHIFTABLE: [&str; 16] = [
        "non-consecutive",
        "all-white",
        "thermo",
        "slow-thermo",
        "whisper",
        "renban",
        "palindrome",
        "between",
        "lockout",
        "nabner",
        "white",
        "greater",
        "max",
        "min",
        "clone",
        "skyscraper",
    ];
    let geometry = rules.geometry;
    let can_shift = |(index, constraint): (usize, &Constraint)| {
        SHIFTABLE.contains(&constraint.family.0) && geometry.numbers.ends().is_some()
            || !rules.uses_values(index) && !rules.demands_of(index).is_empty()
    };
    let has_own_numbers =
        !geometry.numbers.is_plain() && !rules.constraints.iter().enumerate().all(can_shift);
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
            !geometry.is_latin_square() || has_own_numbers,
            "other numbers than those from 1 to the size of the grid",
        ),
        (rules.hidden.regions().is_some(), "regions that are to be found"),
    ]
    .into_iter()
    .find_map(|(is_so, feature)| is_so.then_some(feature))
}

/// Pencil marks restrict their cells, so a link carries them as `digits` constraints.
fn with_marks_as_rules(puzzle: &Puzzle) -> Puzzle {
    let rules = &puzzle.rules;
    let restricted = puzzle.marked_cells().filter(|&(_, marks)| marks != rules.geometry.digits());
    let choices = restricted.map(|(cell, marks)| {
        Constraint::new(DIGITS.id(), marks.iter().map(i32::from), vec![vec![cell]])
    });
    let constraints: Vec<_> = rules.constraints.iter().cloned().chain(choices).collect();
    if constraints.len() == rules.constraints.len() {
        return puzzle.without_marks();
    }
    // They are only written down, so they need not be lowered.
    let rules = rules.with_unchecked(constraints);
    Puzzle::new(rules, puzzle.givens.clone())
}

/// The givens and the constraints. What those need drawn is listed in it, but has not been added.
pub(super) fn constraints(puzzle: &Puzzle, site: Site) -> Result<Document, String> {
    let rules = &puzzle.rules;
    let cell = |&given: &Digit| {
        let mut cell = Cell::default();
        if given != EMPTY {
            (cell.value, cell.given) = (site.symbol(given, rules.geometry.highest()), Some(true));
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
        let link = &constraint.family().link;
        // The site would check the digits, and know nothing of values or unknowns.
        let is_misread = !constraint.names.is_empty()
            || rules.hidden.values().is_some() && constraint.family().reads == Reads::Values;
        let link = if is_misread {
            &variants::DEFINED.link
        } else if is_crowded {
            link.drawn_by_us()
        } else {
            link
        };
        let refusal =
            |why| format!("a link cannot hold {}: {why}", constraint.name(rules.geometry));
        link.write(constraint, rules, &mut document).map_err(refusal)?;
    }
    Ok(document)
}

fn outside_places(constraint: &Constraint, rules: &Rules) -> impl Iterator<Item = (isize, isize)> {
    constraint.marks(rules).into_iter().filter_map(|mark| looks::outside_place(&mark))
}

fn ruleset(linked: &LinkedPuzzle, site: Site) -> String {
    let rules = &linked.puzzle.rules;
    let words = match (&linked.instructions, &linked.unchecked) {
        (Some(words), _) => {
            write::instructions(words, &variants::unmarked_rules(rules)).to_string()
        }
        (None, unchecked) => generated_rules(rules, unchecked.as_deref(), site),
    };
    match site {
        Site::SudokuPad => markup::escape(&words),
        Site::FPuzzles => words,
    }
}

fn line_width(drawing: &Drawing) -> f64 {
    if drawing.kind == DrawingKind::Line { drawing.width } else { 0.0 }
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
        "a link cannot hold the {} at {}: it reaches only one cell above and to the left of the grid, \
         and {} is taken; move it below the grid or to its right",
        drawing.kind.name(),
        drawing.spots[0],
        moved[0]
    ))
}
