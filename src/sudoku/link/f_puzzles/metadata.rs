//! What SudokuPad finds under `metadata`, and in cages whose value is a note such as `rules: …`.

use super::document::Document;
use super::item::{Item, Scalar};
use crate::Colour;
use crate::link::markup;

/// Moves the notes to the document's usual keys. An error names one that changes the game.
pub(super) fn absorb(document: &mut Document) -> Result<(), String> {
    let cages = document.take_items("cage", |cage| note(cage).is_some());
    let mut notes = Vec::from_iter(cages.iter().filter_map(note));
    notes.extend(document.take_object("metadata"));
    for (name, value) in notes {
        let is_on = !value.is_unset() && value.text().is_none_or(|text| text != "false");
        match name.as_str() {
            "title" => document.title = value,
            "author" => document.author = value,
            "solution" => document.solution = value,
            "rules" => add_rules(document, &value),
            "antiknight" | "antiking" if is_on => document.set_flag(&name),
            "norowcol" if is_on => return Err("rows and columns that may repeat digits".into()),
            _ => {}
        }
    }
    Ok(())
}

/// A cage is a note if it has a name and a text, and the app does not draw it.
fn note(cage: &Item) -> Option<(String, Scalar)> {
    let value = cage.value.text()?;
    let (name, text) = value.split_once(':').filter(|(name, _)| !name.contains(' '))?;
    let is_clear = |colour: &Option<String>| {
        colour.as_deref().and_then(Colour::parse).is_some_and(|colour| colour.0[3] == 0)
    };
    let is_hidden = cage.cells.is_empty()
        || is_clear(&cage.font_c) && is_clear(&cage.outline_c)
        || markup::is_note(&value);
    is_hidden.then(|| (name.to_owned(), Some(text.trim_start()).into()))
}

fn add_rules(document: &mut Document, rules: &Scalar) {
    let mut all = Vec::from_iter(document.ruleset.text());
    for paragraph in rules.items().unwrap_or_else(|| vec![rules.clone()]) {
        all.extend(paragraph.text().filter(|text| !all.contains(text)));
    }
    document.ruleset = Some(all.join("\n")).into();
}
