//! The text that a link of ours was made from, which it carries among its metadata.
//!
//! A checksum of the whole link comes with it. If that no longer fits, someone has changed the
//! puzzle, and the source is out of date.

use base::prose;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::Value;
use syntax::{Directive, Line, Source, Span};
use xxhash_rust::xxh3::xxh3_64;

use super::json::Lenient;
use super::{Imported, LinkedPuzzle, imported};
use crate::read::own_lines::LOOK;
use crate::read::{self, ParsedPuzzle};
use crate::{Symbols, canonical, marked, write};

const KEY: &str = "puzzle-ls";
/// It parts the checksum, the instructions, the unchecked rule, the body and the solution.
const SEPARATOR: &str = ";";
/// SudokuPad's shorthand would change these.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b'%').add(b';').add(b'"').add(b'\'').add(b'\\').add(b'{').add(b'}');
/// To change these does not change the puzzle.
const LABELS: [&str; 4] = ["id", "title", "author", KEY];
/// These are carried apart from the body, or are the setter's private business.
const LEFT_OUT: [&str; 7] =
    ["title", "author", "instructions", "unchecked", "solution", "allow", "difficulty"];
/// A section's line of one of these names takes the place of a default.
const SETTINGS: [&str; 11] = [
    "rules", "box", "symbols", "symmetry", "size", "numbers", "grids", "outside", "regions", "fog",
    "reveal",
];

/// The directives and the grid of a puzzle, without comments or notes. None if they cannot be written so
/// that they read the same.
pub fn source_text(source: &Source, parsed: &ParsedPuzzle) -> Option<String> {
    let ParsedPuzzle { puzzle, symbols, .. } = parsed;
    let is_kept = |it: &&Directive| {
        it.keyword.is_some_and(|keyword| {
            let is_in_force = || source.named(keyword.name).any(|own| own.name == it.name);
            !LEFT_OUT.contains(&keyword.name)
                && (!SETTINGS.contains(&keyword.name) || is_in_force())
        })
    };
    let (mut above, mut below) = (Vec::new(), Vec::new());
    for directive in source.all_directives().filter(is_kept) {
        let lines = if directive.name < parsed.anchor { &mut above } else { &mut below };
        lines.push(without_comments(source.text, directive));
    }
    // A project or an option may have supplied these.
    let supplied =
        puzzle.rules.constraints.iter().zip(&*parsed.sources).filter(|(_, it)| it.span.is_none());
    let supplied = prose::join(supplied.map(|(constraint, _)| constraint.family.0), ", ");
    above.extend((!supplied.is_empty()).then(|| format!("rules: {supplied}")));
    if matches!(symbols, Symbols::Characters(_)) && source.named("symbols").next().is_none() {
        above.push(format!("symbols: {}", symbols.declaration()));
    }
    let words = || Vec::from_iter((0..puzzle.geometry().area()).map(|it| marked::word(puzzle, it)));
    let grid = if puzzle.is_marked() {
        marked::drawn(&puzzle.rules, &words())
    } else {
        write::drawn(puzzle, symbols)
    };
    let paragraphs = [above, grid.into_iter().map(|(_, line)| line).collect(), below];
    let text =
        prose::join(paragraphs.iter().filter(|it| !it.is_empty()).map(|it| it.join("\n")), "\n\n")
            + "\n";
    let unchecked = parsed.unchecked.iter().map(|_| "unchecked: yes\n");
    let again = read::read_all(&(String::from_iter(unchecked) + &text))
        .into_iter()
        .flat_map(|it| it.puzzles);
    again
        .map(|it| canonical::in_place(&it.puzzle))
        .eq([canonical::in_place(puzzle)])
        .then_some(text)
}

fn without_comments(text: &str, directive: &Directive) -> String {
    if directive.is("draw") || directive.is(LOOK.name) {
        return directive.name.cover(read::without_comment(text, directive.value)).of(text).into();
    }
    let first = Line::new(
        text,
        Span::new(directive.name.start(), syntax::line_around(text, directive.name).end()),
    );
    let lines = [first]
        .into_iter()
        .chain(syntax::lines(text, directive.block))
        .filter(|it| !it.content.is_empty());
    // A map of regions ends at a blank line.
    let end = if directive.is("regions") && !directive.block.is_empty() { "\n" } else { "" };
    prose::join(lines.map(|line| line.code.of(text).trim_end()), "\n") + end
}

/// A classic puzzle says all that there is to say without one.
pub(super) fn seal(linked: &LinkedPuzzle, json: &mut Value) {
    let LinkedPuzzle { puzzle, symbols, .. } = linked;
    let is_plain = |text: &str| puzzle.rules.is_classic() && text == write::section(puzzle);
    let Some(body) = linked.source.clone().filter(|it| !is_plain(it)) else { return };
    let solution = linked.solution.as_ref().map(|it| write::flat(&puzzle.filled(it), symbols));
    let fields = [linked.instructions.clone(), linked.unchecked.clone(), Some(body), solution];
    let encoded =
        fields.map(|it| utf8_percent_encode(&it.unwrap_or_default(), ESCAPED).to_string());
    let fields = encoded.join(SEPARATOR);
    json["metadata"][KEY] = format!("{}{SEPARATOR}{fields}", checksum(json, &fields)).into();
}

pub(super) fn unseal(json: &mut Value) -> Option<Imported> {
    let sealed = json.get_mut("metadata")?.as_object_mut()?.remove(KEY)?;
    let decoded = |field| {
        Some(percent_decode_str(field).decode_utf8_lossy().into_owned()).filter(|it| !it.is_empty())
    };
    let (stated, fields) = sealed.as_str()?.split_once(SEPARATOR)?;
    let [instructions, unchecked, body, solution] =
        Vec::from_iter(fields.split(SEPARATOR).map(decoded)).try_into().ok()?;
    let label = |key: &str| json["metadata"][key].text().or_else(|| json[key].text());
    let body = body?.lines().map(|line| imported::one_line(line) + "\n").collect();
    (stated == checksum(json, fields)).then(|| Imported {
        title: label("title"),
        author: label("author"),
        instructions,
        unchecked,
        body,
        solution,
        ..Imported::default()
    })
}

fn checksum(json: &Value, fields: &str) -> String {
    format!("{:016x}", xxh3_64((outline(json) + fields).as_bytes()))
}

/// All that survives a trip through the shorthand, which drops what is empty and changes quotes.
fn outline(json: &Value) -> String {
    let enclosed = |inner: String| if inner.is_empty() { inner } else { format!("({inner})") };
    match json {
        Value::Array(items) => enclosed(prose::join(items.iter().map(outline), ",")),
        Value::Object(members) => {
            let members = members.iter().filter(|(key, _)| !LABELS.contains(&key.as_str()));
            let mut members = Vec::from_iter(
                members.map(|(key, it)| (key, outline(it))).filter(|it| !it.1.is_empty()),
            );
            members.sort_unstable();
            enclosed(prose::join(members.iter().map(|(key, it)| format!("{key}:{it}")), ","))
        }
        Value::String(text) => text.replace(['"', '\'', '’', '\\'], ""),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Bool(true) => "t".into(),
        Value::Bool(false) | Value::Null => String::new(),
    }
}
