//! `fog: CELLS` and `reveal: CELLS | CELLS`

use syntax::{Directive, DirectiveReader, Keyword, Parsed, Span, ValueKind, is_space};

use super::cell_lists;
use super::keywords::{has_cells, name_before};
use crate::{Fog, Geometry, Reveal};

pub(super) const KEYWORDS: [Keyword; 2] = [
    Keyword::new("fog", "The grid starts in fog, but for these cells. A correct digit clears the cells around it.")
        .with_value(ValueKind::Cells)
        .claiming(|text, argument, value| {
            has_cells(text, argument, value) || value.is_empty() && name_before(text, argument) == "fog"
        }),
    Keyword::new("reveal", "Correct digits in the first group of cells clear the fog of the second, as in `r1c1 | r5c5 r5c6`.")
        .with_value(ValueKind::Cells)
        .claiming(has_cells),
];

pub(super) fn read(reader: &mut DirectiveReader, geometry: Geometry) -> Option<Fog> {
    let (source, text, mut fog) = (reader.source, reader.source.text, Fog::default());
    let is_foggy = source.named("fog").next().is_some();
    for directive in source.named("fog").chain(source.named("reveal")) {
        let outcome = match directive.is("fog") {
            true => cells(text, directive.value, geometry).map(|lit| fog.lit.extend(lit)),
            false if is_foggy => reveal(text, directive, geometry).map(|it| fog.reveals.push(it)),
            false => {
                Err(directive.error("there is no fog to clear; add a line such as `fog: r1c1`"))
            }
        };
        if let Err(problem) = outcome {
            reader.is_sound = false;
            let is_unfinished = source.is_typing_after(directive.span());
            reader.problems.push(source.excuse(
                problem,
                is_unfinished,
                "this line is not finished yet",
            ));
        }
    }
    is_foggy.then_some(fog)
}

fn reveal(text: &str, directive: &Directive, geometry: Geometry) -> Parsed<Reveal> {
    let groups =
        directive.value.split(text, |c| c == '|').take(3).map(|it| cells(text, it, geometry));
    match <[_; 2]>::try_from(groups.collect::<Parsed<Vec<_>>>()?) {
        Ok([triggers, cleared]) if !triggers.is_empty() => Ok(Reveal::new(triggers, cleared)),
        _ => {
            Err(directive
                .error("write the cells to be solved, a `|`, and the cells that they clear"))
        }
    }
}

fn cells(text: &str, list: Span, geometry: Geometry) -> Parsed<Vec<usize>> {
    let mut cells = Vec::new();
    for word in list.tokens(text, |c| is_space(c) || c == ',') {
        cells.extend(cell_lists::run(text, word, geometry)?.into_iter().map(|(cell, _)| cell));
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}
