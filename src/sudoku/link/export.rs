//! From a puzzle to f-puzzles JSON.

use serde_json::{Value, json};

use super::{DIAGONALS, FLAGS, LINES, LinkedPuzzle};
use crate::sudoku::variants::{Constraint, Kind, Lane};
use crate::sudoku::{BoxShape, Puzzle, Rules};

/// What a constraint adds to the JSON.
enum Entry {
    /// A key to set to `true`.
    Flag(&'static str),
    /// An item for the list under a key.
    Item(&'static str, Value),
}

/// An error says why a link cannot express the constraint.
type ParsedPuzzle<T> = Result<T, &'static str>;

pub(super) fn json(shared: &LinkedPuzzle) -> Result<Value, String> {
    let rules = &shared.puzzle.rules;
    let mut json = json!({"size": rules.size, "grid": grid(&shared.puzzle)});
    let extras = [
        ("title", json!(shared.title)),
        ("author", json!(shared.author)),
        ("ruleset", json!(shared.ruleset)),
        ("solution", json!(shared.solution)),
    ];
    for (key, value) in extras {
        if !value.is_null() {
            json[key] = value;
        }
    }
    for constraint in &rules.constraints {
        let refusal = |why| format!("a link cannot express {}: {why}", constraint.name(rules.size));
        for entry in entries(constraint, rules).map_err(refusal)? {
            match entry {
                Entry::Flag(key) => json[key] = true.into(),
                Entry::Item(key, item) => match &mut json[key] {
                    Value::Array(items) => items.push(item),
                    unset => *unset = json!([item]),
                },
            }
        }
    }
    Ok(json)
}

fn grid(puzzle: &Puzzle) -> Value {
    let mut cells = Vec::new();
    for (cell, &given) in puzzle.givens.iter().enumerate() {
        let mut json = if given == 0 { json!({}) } else { json!({"value": given, "given": true}) };
        if let Some(region) = region_of(cell, &puzzle.rules) {
            json["region"] = region.into();
        }
        cells.push(json);
    }
    cells.chunks(puzzle.size()).collect()
}

/// None where the boxes are those that the sites assume.
fn region_of(cell: usize, rules: &Rules) -> Option<usize> {
    if let Some(regions) = rules.of_kind(Kind::Regions).next() {
        return regions.cells.chunks(rules.size).position(|region| region.contains(&cell));
    }
    let boxes = rules.boxes.filter(|&boxes| boxes != BoxShape::squarest(rules.size))?;
    Some(boxes.number_of(rules.pos(cell)))
}

fn cell_names(cells: &[usize], rules: &Rules) -> Vec<String> {
    cells.iter().map(|&cell| rules.pos(cell).to_string().to_uppercase()).collect()
}

fn entries(constraint: &Constraint, rules: &Rules) -> ParsedPuzzle<Vec<Entry>> {
    use Entry::{Flag, Item};

    let spec = constraint.kind.spec();
    let cells = cell_names(&constraint.cells, rules);
    Ok(match constraint.kind {
        Kind::Regions => Vec::new(),
        Kind::Diagonal => vec![Flag("diagonal+"), Flag("diagonal-")],
        Kind::NonConsecutive if rules.has(Kind::White) || rules.has(Kind::Black) => {
            return Err("there it would not hold across the dots");
        }
        Kind::NonConsecutive => vec![Flag("nonconsecutive")],
        Kind::AllDots => vec![Flag("nonconsecutive"), Item("negative", "ratio".into())],
        Kind::AllXv => vec![Item("negative", "xv".into())],
        Kind::Windoku => {
            let windows = constraint.family().units(constraint, rules);
            let names = windows.iter().map(|window| cell_names(&window.cells, rules));
            names.map(|cells| Item("extraregion", json!({"cells": cells}))).collect()
        }
        Kind::Cage => {
            let mut cage = json!({"cells": cells});
            if let Some(total) = constraint.number {
                cage["value"] = total.to_string().into();
            }
            vec![Item("killercage", cage)]
        }
        Kind::Sum => vec![Item("littlekillersum", little_killer(constraint, rules)?)],
        Kind::Whisper => {
            let mut whisper = json!({"lines": [cells]});
            let mut line = drawn_line(&cells, "#67F067", 0.1875, "German Whispers");
            let mut entries = Vec::new();
            if let Some(gap) = constraint.number {
                whisper["value"] = gap.to_string().into();
                let label = json!({"cells": cells[..2], "value": gap.to_string(), "fontC": "#000000", "size": 0.3, "fromConstraint": line["fromConstraint"]});
                entries.push(Item("text", label));
            }
            entries.extend([Item("whispers", whisper), Item("line", line.take())]);
            entries
        }
        Kind::Renban => vec![
            Item("renban", json!({"lines": [cells]})),
            Item("line", drawn_line(&cells, "#F067F0", 0.25, "Renban")),
        ],
        Kind::Arrow => vec![Item("arrow", json!({"cells": [cells[0]], "lines": [cells]}))],
        Kind::White => vec![Item("difference", json!({"cells": cells}))],
        Kind::Black => vec![Item("ratio", json!({"cells": cells}))],
        Kind::X | Kind::V => vec![Item("xv", json!({"cells": cells, "value": spec.noun}))],
        Kind::Odd | Kind::Even => {
            cells.iter().map(|cell| Item(spec.name, json!({"cell": cell}))).collect()
        }
        Kind::Sandwich => vec![Item("sandwichsum", sandwich(constraint, rules)?)],
        kind => vec![flag_or_line(kind, &cells)?],
    })
}

/// SudokuPad skips the keys that are newer than f-puzzles, so those lines are also given as drawings.
fn drawn_line(cells: &[String], colour: &str, width: f64, constraint: &str) -> Value {
    json!({"lines": [cells], "outlineC": colour, "width": width, "fromConstraint": constraint})
}

fn flag_or_line(kind: Kind, cells: &[String]) -> ParsedPuzzle<Entry> {
    if let Some(&(_, key)) = FLAGS.iter().find(|&&(it, _)| it == kind) {
        return Ok(Entry::Flag(key));
    }
    let &(_, key) = LINES.iter().find(|&&(it, _)| it == kind).ok_or("it has no such rule")?;
    Ok(Entry::Item(key, json!({"lines": [cells]})))
}

fn little_killer(sum: &Constraint, rules: &Rules) -> ParsedPuzzle<Value> {
    let (start, step @ (down, right)) =
        sum.diagonal(rules.size).ok_or("it has such sums only along a whole diagonal")?;
    let [row, column] = start.numbers();
    let clue = format!("R{}C{}", row as isize - down, column as isize - right);
    let direction = DIAGONALS.iter().find(|&&(_, it)| it == step).map(|&(name, _)| name);
    let cells = cell_names(&sum.cells, rules);
    let total = sum.number.map(|total| total.to_string());
    Ok(json!({"cell": clue, "cells": cells, "direction": direction, "value": total}))
}

fn sandwich(sandwich: &Constraint, rules: &Rules) -> ParsedPuzzle<Value> {
    let clue = match sandwich.lane(rules.size).ok_or("it has no row or column")? {
        Lane::Row(number) => format!("R{number}C0"),
        Lane::Column(number) => format!("R0C{number}"),
    };
    let total = sandwich.number.map(|total| total.to_string());
    Ok(json!({"cell": clue, "value": total}))
}
