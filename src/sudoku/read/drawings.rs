//! `draw KIND: PLACES "TEXT" OPTION=VALUE …`

use super::cell_lists;
use crate::base::prose;
use crate::sudoku::{Colour, Drawing, DrawingKind, Spot};
use crate::syntax::{Diagnostic, Directive, MAX_REPORTED, OrReport, Source, Span, is_space};

/// No drawing passes through more places than this.
const MAX_SPOTS: usize = 2000;
const OPTIONS: [&str; 7] = ["colour", "fill", "text-colour", "width", "size", "height", "angle"];

type Read<T> = Result<T, Box<Diagnostic>>;

pub(super) fn read(source: &Source, size: usize, problems: &mut Vec<Diagnostic>) -> Vec<Drawing> {
    let directives = source.all_directives().filter(|it| it.is("draw")).take(MAX_REPORTED);
    directives.filter_map(|it| drawing(source.text, it, size).or_report(problems)).collect()
}

fn drawing(text: &str, directive: &Directive, size: usize) -> Read<Drawing> {
    let kind = DrawingKind::named(directive.argument.of(text)).unwrap_or(DrawingKind::Line);
    let mut drawing = Drawing::new(kind, Vec::new());
    let mut rest = directive.value;
    while !rest.is_empty()
        && !rest.of(text).starts_with(['#', '/'])
        && drawing.spots.len() <= MAX_SPOTS
    {
        let word = if rest.of(text).starts_with('"') {
            let (quoted, length) = quoted_text(rest.of(text))
                .ok_or_else(|| Diagnostic::bad_directive(rest, "this text needs a closing `\"`"))?;
            drawing.text = quoted;
            Span::at(rest.start(), length)
        } else {
            let word = rest.split(text, is_space).next().unwrap_or(rest);
            match word.of(text).split_once('=') {
                Some((name, value)) => set(&mut drawing, name, value)
                    .map_err(|why| Diagnostic::bad_directive(word, why))?,
                None => {
                    drawing.spots.extend(spots(text, word.trim_by(text, |c| c == ','), kind, size)?)
                }
            }
            word
        };
        rest = Span::new(word.end(), rest.end()).trim(text);
    }
    match drawing.spots.len() {
        0 => Err(directive.error("say where to draw it, as in `r1c1 r1c2`").into()),
        1..=MAX_SPOTS => Ok(drawing),
        _ => Err(directive.error(format!("a drawing can have at most {MAX_SPOTS} places")).into()),
    }
}

/// The string at the start of `rest`, written as in JSON, and its length there.
fn quoted_text(rest: &str) -> Option<(String, usize)> {
    let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    Some((strings.next()?.ok()?, strings.byte_offset()))
}

fn spots(text: &str, word: Span, kind: DrawingKind, size: usize) -> Read<Vec<Spot>> {
    match Spot::parse(word.of(text), size) {
        Some(spot) if !kind.needs_cells() => Ok(vec![spot]),
        _ => Ok(cell_lists::run(text, word, size)?
            .into_iter()
            .map(|(cell, _)| Spot::of(cell, size))
            .collect()),
    }
}

fn set(drawing: &mut Drawing, name: &str, value: &str) -> Result<(), String> {
    let typed = prose::excerpt(value);
    let colour = || {
        Colour::parse(value)
            .ok_or(format!("`{typed}` is not a colour; write one such as `red` or `#F067F0`"))
    };
    let number = |most: f64, least: f64| {
        let number = value.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("`{typed}` is not a number from {least} to {most}"))
    };
    match name {
        "colour" | "color" => drawing.colour = colour()?,
        "fill" => drawing.fill = colour()?,
        "text-colour" | "text-color" => drawing.text_colour = colour()?,
        "width" => drawing.width = number(Drawing::MAX_LENGTH, 0.0)?,
        "height" => drawing.height = number(Drawing::MAX_LENGTH, 0.0)?,
        "size" => [drawing.width, drawing.height] = [number(Drawing::MAX_LENGTH, 0.0)?; 2],
        "angle" => drawing.angle = number(360.0, -360.0)?,
        _ => {
            let options = prose::or(OPTIONS.iter().map(|it| format!("`{it}`")));
            return Err(format!("`{}` is not an option; write {options}", prose::excerpt(name)));
        }
    }
    Ok(())
}
