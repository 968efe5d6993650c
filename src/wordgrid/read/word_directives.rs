//! The directives whose values are words, which can only be read once the grid is known.

use syntax::{Diagnostic, Directive, DirectiveReader, Edit, Fix, OrReport, Parsed, Span};

use super::entries::{self, MAX_ENTRIES, Numbers, too_many_entries};
use super::list::ListReader;
use super::parsed::ParsedPuzzle;
use super::parts::ListLine;
use crate::{Movement, letters};

pub(super) fn read(reader: &ListReader, parsed: &mut ParsedPuzzle, problems: &mut Vec<Diagnostic>) {
    let (source, text) = (reader.source, reader.text);
    'forbid: for directive in source.all_directives().filter(|it| it.is("forbid")) {
        if directive.value.is_empty() {
            let message = "list the forbidden words on this line, as in `forbid: RAT, PIG`";
            problems.push(directive.error(message));
        }
        for entry in entries::on_line(text, ListLine::spaced(directive.value), Numbers::All) {
            if parsed.forbidden.len() == MAX_ENTRIES {
                problems.push(too_many_entries(entry.span));
                break 'forbid;
            }
            let letters = reader.letters(entry.span);
            if !letters.is_empty() {
                parsed.puzzle.forbidden.push(letters);
                parsed.forbidden.push(entry.span);
            }
        }
    }
    if let Some(directive) = DirectiveReader::new(source, problems).single("message") {
        message(text, directive, parsed);
    }
    if let Some(directive) = DirectiveReader::new(source, problems).single("spangram") {
        spangram(reader, directive, parsed).or_report(problems);
    }
}

/// Punctuation and points take no cell, unless the grid has them.
fn message(text: &str, directive: &Directive, parsed: &mut ParsedPuzzle) {
    let marks_in_grid = parsed.puzzle.grid.marks();
    let is_mark =
        |c: char| c.is_ascii_punctuation() || letters::is_punctuation(c) || letters::is_point(c);
    let mut letters = parsed.accents.fold_entry(directive.value.of(text));
    letters.retain(|&c| !is_mark(c) || marks_in_grid.include(c));
    parsed.puzzle.message = Some(letters);
    parsed.message = Some(directive.span());
}

fn spangram(reader: &ListReader, directive: &Directive, parsed: &mut ParsedPuzzle) -> Parsed<()> {
    if parsed.puzzle.rule.movement != Movement::Strands {
        return Err(directive.error("`spangram:` only applies to `rules: strands`"));
    }
    let typed = directive.value.of(reader.text);
    let letters = reader.letters(directive.value);
    parsed.puzzle.spangram = parsed.puzzle.words.iter().position(|word| word.letters == letters);
    if parsed.puzzle.spangram.is_some() {
        parsed.spangram = Some(directive.value);
        return Ok(());
    }
    parsed.is_understood = false;
    let mut problem = directive.error("the spangram must be one of the listed words");
    if let Some((first, _)) = parsed.entries.first()
        && !typed.is_empty()
    {
        let entry = format!("{typed}{}", first.separator(reader.text));
        let edit = Edit::new(Span::point(first.item.start()), entry);
        problem.fixes.push(Fix::new("Add it to the list", vec![edit]));
    }
    Err(problem)
}
