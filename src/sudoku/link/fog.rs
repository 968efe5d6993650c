//! The triggers of fog, as SudokuPad has them in both of its formats.

use base::{Pos, prose};
use serde_json::{Value, json};

use super::json::Lenient;
use crate::{Fog, Geometry, Reveal};

/// None if the app's usual way of clearing fog will do. Once it has a trigger, it has no usual way.
pub(super) fn trigger_effects(
    fog: &Fog,
    geometry: Geometry,
    place: impl Fn(usize) -> Pos,
) -> Option<Value> {
    let names = |cells: &[usize]| prose::join(cells.iter().map(|&cell| place(cell)), "");
    let effect = |Reveal { triggers, cleared }| {
        json!({
            "trigger": {"type": "cellvalue", "cell": names(&triggers)},
            "effect": {"type": "foglight", "cells": names(&cleared)},
        })
    };
    (!fog.reveals.is_empty()).then(|| fog.all_reveals(geometry).into_iter().map(effect).collect())
}

pub(super) fn read(
    mut lit: Vec<usize>,
    effects: &Value,
    geometry: Geometry,
    cell_at: impl Fn(Pos) -> Option<usize>,
) -> Fog {
    lit.sort_unstable();
    lit.dedup();
    let reveal = |it: &Value| {
        Reveal::new(
            cells(&it["trigger"]["cell"], &cell_at),
            cells(&it["effect"]["cells"], &cell_at),
        )
    };
    let own = effects
        .items()
        .iter()
        .filter(|it| it["effect"]["type"] == "foglight")
        .take(super::MAX_ITEMS);
    match effects.is_array() {
        true => Fog::with_only(
            own.map(reveal).filter(|it| !it.triggers.is_empty()).collect(),
            lit,
            geometry,
        ),
        false => Fog { lit, reveals: Vec::new() },
    }
}

/// Reads names such as `r1c1r1c2`, where `r1c1-r2c2` is a rectangle.
pub(super) fn cells(names: &Value, cell_at: impl Fn(Pos) -> Option<usize>) -> Vec<usize> {
    const FARTHEST: usize = 32;
    let names = names.text().unwrap_or_default().to_ascii_lowercase();
    // A bit for each column, since the rectangles may overlap any number of times.
    let mut rows = [0_u64; FARTHEST];
    let mut corner: Option<Pos> = None;
    for name in names.split('r').skip(1).take(FARTHEST * FARTHEST) {
        let pos = Pos::parse(&format!("r{}", name.trim_end_matches([' ', ',', '-'])));
        let Some(last) = pos.filter(|it| it.row.max(it.column) < FARTHEST) else { continue };
        let first = corner.unwrap_or(last);
        let columns = (u64::MAX << first.column) & ((2 << last.column) - 1);
        (first.row..=last.row).for_each(|row| rows[row] |= columns);
        corner = name.ends_with('-').then_some(last);
    }
    let row = |row: usize| base::bits(rows[row]).map(move |column| Pos { row, column });
    (0..FARTHEST).flat_map(row).filter_map(cell_at).collect()
}
