//! Fog lights, and the triggers and patterns that clear the rest.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::places;
use super::table::{DRAWN_CAGES, FOG_LIGHTS, FOG_TRIGGERS};
use crate::link::json::Lenient;
use crate::{Fog, Geometry, Reveal};

const PATTERNS: usize = 6;

/// Before there was an element for it, a cage with this label was a light.
pub(super) fn is_light(cage: &Value) -> bool {
    cage["value"].as_str().is_some_and(|it| it.eq_ignore_ascii_case("foglight"))
}

pub(super) fn read(elements: &[&Value], geometry: Geometry) -> Option<Fog> {
    let of_type = |wanted: u32| elements.iter().copied().filter(move |it| it["type"] == wanted);
    let cells = |list: &Value| places::cells(list, geometry).unwrap_or_default();
    let cages = of_type(DRAWN_CAGES).flat_map(|it| it["cages"].items()).filter(|it| is_light(it));
    let lights = Vec::from_iter(of_type(FOG_LIGHTS).chain(cages));
    let mut lit = Vec::from_iter(
        lights.iter().flat_map(|it| [cells(&it["cells"]), cells(&it["lightCells"])]).flatten(),
    );
    lit.sort_unstable();
    lit.dedup();
    let Some(custom) = of_type(FOG_TRIGGERS).next() else {
        return (!lights.is_empty()).then_some(Fog { lit, reveals: Vec::new() });
    };
    let few = |key: &str| custom[key].items().iter().take(geometry.area());
    let mut effects: BTreeMap<_, BTreeSet<usize>> = BTreeMap::new();
    for effect in few("effects") {
        effects.entry(effect["label"].text()).or_default().extend(cells(&effect["cells"]));
    }
    let labelled = few("triggers").map(|trigger| {
        let cleared = effects.get(&trigger["label"].text()).into_iter().flatten();
        Reveal::new(cells(&trigger["cells"]), cleared.copied().collect())
    });
    let patterns = few("patterns").filter_map(Lenient::index).filter(|&it| it < PATTERNS);
    let (patterns, exempt) = (BTreeSet::from_iter(patterns), cells(&custom["overrides"]));
    let patterned = geometry.cells().filter(|cell| !exempt.contains(cell)).map(|cell| {
        let is_cleared = |&other: &usize| {
            patterns
                .iter()
                .any(|&it| is_in_pattern(it, geometry.pos(cell).distance(geometry.pos(other))))
        };
        Reveal::new(vec![cell], geometry.cells().filter(is_cleared).collect())
    });
    let reveals =
        labelled.chain(patterned).filter(|it| !it.triggers.is_empty() && !it.cleared.is_empty());
    Some(Fog::with_only(reveals.collect(), lit, geometry))
}

/// The patterns are the cell itself, its neighbours at edges and at corners, a knight's move, the row
/// and the column.
fn is_in_pattern(pattern: usize, rows_and_columns: (usize, usize)) -> bool {
    matches!(
        (pattern, rows_and_columns),
        (0, (0, 0))
            | (1, (0, 1) | (1, 0))
            | (2, (1, 1))
            | (3, (1, 2) | (2, 1))
            | (4, (0, _))
            | (5, (_, 0))
    )
}
