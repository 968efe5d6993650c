//! From a puzzle to f-puzzles JSON.

use serde_json::{Value, json};

use super::{DIAGONALS, FLAGS, LINES, Shared};
use crate::sudoku::variants::{Constraint, Kind};
use crate::sudoku::{BoxShape, Rules};

pub(super) fn json(shared: &Shared) -> Result<Value, String> {
    let (rules, size) = (&shared.puzzle.rules, shared.puzzle.size());
    let region = |cell: usize| match rules.of_kind(Kind::Regions).next() {
        Some(regions) => regions.cells.iter().position(|&it| it == cell).map(|at| at / size),
        None => rules
            .boxes
            .filter(|&it| it != BoxShape::squarest(size))
            .map(|it| it.number_of(rules.pos(cell))),
    };
    let cell = |(cell, &given): (usize, &u8)| {
        let mut json = if given == 0 { json!({}) } else { json!({"value": given, "given": true}) };
        region(cell).into_iter().for_each(|region| json["region"] = region.into());
        json
    };
    let cells: Vec<Value> = shared.puzzle.givens.iter().enumerate().map(cell).collect();
    let mut json = json!({"size": size, "grid": cells.chunks(size).collect::<Vec<_>>()});
    let extras = [
        ("title", json!(shared.title)),
        ("author", json!(shared.author)),
        ("ruleset", json!(shared.ruleset)),
        ("solution", json!(shared.solution)),
    ];
    extras.into_iter().filter(|it| !it.1.is_null()).for_each(|(key, value)| json[key] = value);
    for constraint in &rules.constraints {
        let refusal = |why| format!("a link cannot express {}: {why}", constraint.name(size));
        for (key, value) in entries(constraint, rules).map_err(refusal)? {
            match (&mut json[key], value) {
                (slot, Value::Bool(flag)) => *slot = flag.into(),
                (Value::Array(all), value) => all.push(value),
                (slot, value) => *slot = json!([value]),
            }
        }
    }
    Ok(json)
}

/// Flags to set, and items to add to lists.
fn entries(
    constraint: &Constraint,
    rules: &Rules,
) -> Result<Vec<(&'static str, Value)>, &'static str> {
    let name = |&cell: &usize| rules.pos(cell).to_string().to_uppercase();
    let names = |cells: &[usize]| cells.iter().map(name).collect::<Vec<_>>();
    let (cells, value) = (names(&constraint.cells), constraint.number.map(|it| it.to_string()));
    let has_dots = rules.of_kind(Kind::White).chain(rules.of_kind(Kind::Black)).next().is_some();
    let key = |table: &[(Kind, &'static str)]| {
        table.iter().find(|it| it.0 == constraint.kind).map(|it| it.1)
    };
    Ok(match constraint.kind {
        Kind::Regions => Vec::new(),
        Kind::Diagonal => vec![("diagonal+", true.into()), ("diagonal-", true.into())],
        Kind::NonConsecutive if has_dots => return Err("there it would not hold across the dots"),
        Kind::NonConsecutive => vec![("nonconsecutive", true.into())],
        Kind::AllDots => vec![("nonconsecutive", true.into()), ("negative", "ratio".into())],
        Kind::AllXv => vec![("negative", "xv".into())],
        Kind::Windoku => constraint
            .family()
            .units(constraint, rules)
            .iter()
            .map(|it| ("extraregion", json!({"cells": names(&it.cells)})))
            .collect(),
        Kind::Cage => vec![(
            "killercage",
            value.map_or(json!({"cells": cells}), |value| json!({"cells": cells, "value": value})),
        )],
        Kind::Sum => {
            let (start, step) = constraint
                .diagonal(rules.size)
                .ok_or("it has such sums only along a whole diagonal")?;
            let clue = format!(
                "R{}C{}",
                start.row as isize + 1 - step.0,
                start.column as isize + 1 - step.1
            );
            let direction = DIAGONALS.iter().find(|it| it.1 == step).map(|it| it.0);
            vec![(
                "littlekillersum",
                json!({"cell": clue, "cells": cells, "direction": direction, "value": value}),
            )]
        }
        Kind::Whisper
            if constraint.number.is_some_and(|gap| gap as usize != rules.size.div_ceil(2)) =>
        {
            return Err("its whispers all have the usual difference");
        }
        Kind::Arrow => vec![("arrow", json!({"cells": [cells[0]], "lines": [cells]}))],
        Kind::White => vec![("difference", json!({"cells": cells}))],
        Kind::Black => vec![("ratio", json!({"cells": cells}))],
        Kind::X | Kind::V => {
            vec![("xv", json!({"cells": cells, "value": constraint.kind.spec().noun}))]
        }
        Kind::Odd | Kind::Even => {
            cells.iter().map(|cell| (constraint.kind.spec().name, json!({"cell": cell}))).collect()
        }
        Kind::Sandwich => {
            let [row, column] = rules.pos(constraint.cells[0]).numbers();
            let clue = if constraint.cells[1] == constraint.cells[0] + 1 {
                format!("R{row}C0")
            } else {
                format!("R0C{column}")
            };
            vec![("sandwichsum", json!({"cell": clue, "value": value}))]
        }
        _ => vec![
            key(&FLAGS)
                .map(|key| (key, true.into()))
                .or(key(&LINES).map(|key| (key, json!({"lines": [cells]}))))
                .ok_or("it has no such rule")?,
        ],
    })
}
