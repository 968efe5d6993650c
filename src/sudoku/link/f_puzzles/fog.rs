//! Fog, in the keys that SudokuPad has added to the format.

use serde_json::{Value, json};

use super::document::Document;
use super::item;
use crate::link::json::Lenient;
use crate::link::{fog, markup};
use crate::{Fog, Geometry};

pub(super) fn write(fog: &Fog, geometry: Geometry, document: &mut Document) {
    document.set("foglight", json!(item::names(&fog.lit, geometry)));
    if let Some(effects) = fog::trigger_effects(fog, geometry, |cell| geometry.pos(cell)) {
        document.set("triggereffect", effects);
    }
}

/// Takes it out of the JSON, so that no key or cage of it is left over.
pub(super) fn take(json: &mut Value, geometry: Geometry) -> Option<Fog> {
    let cells = |names: &Value| {
        Vec::from_iter(names.items().iter().flat_map(|it| fog::cells(it, |pos| geometry.cell(pos))))
    };
    let mut take =
        |key: &str| json.as_object_mut().and_then(|it| it.remove(key)).unwrap_or_default();
    let (mut lit, mut lamps, effects) =
        (cells(&take("foglight")), cells(&take("fogofwar")), take("triggereffect"));
    let mut is_foggy = !lit.is_empty() || !lamps.is_empty() || !effects.items().is_empty();
    let mut extract = |key: &str, is_fog: fn(&Value) -> bool| {
        let items = json.get_mut(key).and_then(Value::as_array_mut);
        let found =
            Vec::from_iter(items.into_iter().flat_map(|it| it.extract_if(.., |it| is_fog(it))));
        is_foggy |= !found.is_empty();
        found
    };
    extract("negative", |name| name == "foglight");
    for cage in extract("cage", |cage| markup::FOG_CAGES.iter().any(|it| cage["value"] == *it)) {
        if cage["value"] == "FOW" { &mut lamps } else { &mut lit }.extend(cells(&cage["cells"]));
    }
    lit.extend(lamps.into_iter().flat_map(|cell| geometry.around(cell)));
    is_foggy.then(|| fog::read(lit, &effects, geometry, |pos| geometry.cell(pos)))
}
