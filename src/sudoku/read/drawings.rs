//! `draw KIND: PLACES "TEXT" OPTION=VALUE …`

use base::prose;
use syntax::{Diagnostic, Directive, MAX_REPORTED, OrReport, Parsed, Source, Span, is_space};

use super::cell_lists;
use crate::{Colour, Drawing, DrawingKind, Geometry, Spot};

/// No drawing passes through more places than this.
pub(crate) const MAX_SPOTS: usize = 2000;
pub const OPTIONS: [&str; 8] =
    ["colour", "fill", "text-colour", "width", "size", "height", "angle", "dash"];

pub(super) fn read(
    source: &Source,
    geometry: Geometry,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Drawing> {
    let directives = source.all_directives().filter(|it| it.is("draw")).take(MAX_REPORTED);
    directives.filter_map(|it| drawing(source.text, it, geometry).or_report(problems)).collect()
}

fn drawing(text: &str, directive: &Directive, geometry: Geometry) -> Parsed<Drawing> {
    let kind = DrawingKind::named(directive.argument.of(text)).unwrap_or(DrawingKind::Line);
    let mut drawing = Drawing::new(kind, Vec::new());
    for word in words(text, directive.value) {
        match word? {
            _ if drawing.spots.len() > MAX_SPOTS => break,
            (_, Word::Text(quoted)) => drawing.text = quoted,
            (span, Word::Option(name, value)) => set(&mut drawing, name, value)
                .map_err(|why| Diagnostic::bad_directive(span, why))?,
            (span, Word::Plain) => drawing.spots.extend(spots(text, span, kind, geometry)?),
        }
    }
    match drawing.spots.len() {
        0 => Err(directive.error("say where to draw it, as in `r1c1 r1c2`")),
        1..=MAX_SPOTS => Ok(drawing),
        _ => Err(directive.error(format!("a drawing can have at most {MAX_SPOTS} places"))),
    }
}

pub(super) enum Word<'a> {
    /// It stands in quotes.
    Text(String),
    /// A name and its value.
    Option(&'a str, &'a str),
    Plain,
}

/// The words after the colon of a `draw`, up to a comment or an error.
pub(super) fn words(text: &str, mut rest: Span) -> impl Iterator<Item = Parsed<(Span, Word<'_>)>> {
    std::iter::from_fn(move || {
        if rest.is_empty() || rest.of(text).starts_with(['#', '/']) {
            return None;
        }
        let (span, word) = if rest.of(text).starts_with('"') {
            let Some((quoted, length)) = quoted_text(rest.of(text)) else {
                let span = std::mem::take(&mut rest);
                let message = "this text needs a closing `\"`";
                return Some(Err(Diagnostic::bad_directive(span, message)));
            };
            (Span::at(rest.start(), length), Word::Text(quoted))
        } else {
            let span = rest.split(text, is_space).next().unwrap_or(rest);
            let option = span.of(text).split_once('=');
            (span, option.map_or(Word::Plain, |(name, value)| Word::Option(name, value)))
        };
        rest = Span::new(span.end(), rest.end()).trim(text);
        Some(Ok((span.trim_by(text, |c| c == ','), word)))
    })
}

pub(super) fn colour(typed: &str) -> Result<Colour, String> {
    Colour::parse(typed).ok_or_else(|| {
        format!("`{}` is not a colour; write one such as `red` or `#F067F0`", prose::excerpt(typed))
    })
}

/// The string at the start of `rest`, written as in JSON, and its length there.
fn quoted_text(rest: &str) -> Option<(String, usize)> {
    let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    Some((strings.next()?.ok()?, strings.byte_offset()))
}

fn spots(text: &str, word: Span, kind: DrawingKind, geometry: Geometry) -> Parsed<Vec<Spot>> {
    if let Some(spot) = Spot::parse(word.of(text), geometry).filter(|_| !kind.needs_cells()) {
        return Ok(vec![spot]);
    }
    let cells = cell_lists::run(text, word, geometry)?;
    Ok(cells.into_iter().map(|(cell, _)| Spot::of(cell, geometry)).collect())
}

fn set(drawing: &mut Drawing, name: &str, value: &str) -> Result<(), String> {
    let typed = prose::excerpt(value);
    let number = |most: f64, least: f64| {
        let number = value.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("`{typed}` is not a number from {least} to {most}"))
    };
    match name {
        "colour" | "color" => drawing.colour = colour(value)?,
        "fill" => drawing.fill = colour(value)?,
        "text-colour" | "text-color" => drawing.text_colour = colour(value)?,
        "width" => drawing.width = number(Drawing::MAX_LENGTH, 0.0)?,
        "height" => drawing.height = number(Drawing::MAX_LENGTH, 0.0)?,
        "size" => [drawing.width, drawing.height] = [number(Drawing::MAX_LENGTH, 0.0)?; 2],
        "dash" => drawing.dash = number(Drawing::MAX_LENGTH, 0.0)?,
        "angle" => drawing.angle = number(360.0, -360.0)?,
        _ => {
            let options = prose::or(OPTIONS.iter().map(|it| format!("`{it}`")));
            return Err(format!("`{}` is not an option; write {options}", prose::excerpt(name)));
        }
    }
    Ok(())
}

/// The value of a `draw`, whose quotes may hold what would start a comment elsewhere.
pub(crate) fn without_comment(text: &str, value: Span) -> Span {
    let end = words(text, value).flatten().last().map_or(value.start(), |(word, _)| word.end());
    Span::new(value.start(), end)
}
