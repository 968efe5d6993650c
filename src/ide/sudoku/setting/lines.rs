//! Where the line of a constraint goes, and how it is taken out again.

use base::prose;
use sudoku::variants::Shape;
use sudoku::{Constraint, variants};
use syntax::{Directive, Edit, Item, Span, line_around, line_ending};

use crate::sudoku::Sudoku;

/// A new line follows the last one with its name, or else ends the section.
pub(in super::super) fn insertion(sudoku: Sudoku, name: &str, line: &str) -> Edit {
    let (source, text) = (sudoku.cx.source, sudoku.text());
    let namesake = source.directives.iter().rfind(|it| it.name.of(text).eq_ignore_ascii_case(name));
    // Comments at the end may be about the next puzzle.
    let last =
        || source.items().filter(|it| it.line().is_none_or(|it| !it.content.is_empty())).last();
    let (end, line_ends) = match namesake.map(Item::Directive).or_else(last) {
        Some(Item::Directive(above)) => {
            (above.block.end(), if above.block.is_empty() { 1 } else { 2 })
        }
        Some(Item::Line(above)) => (above.whole.end(), 2),
        None => (source.span.end(), 2),
    };
    Edit::new(Span::point(end), line_ending(text).repeat(line_ends) + &as_written(text, line))
}

/// A comment after the directive stays.
pub(in super::super) fn replacement(text: &str, directive: &Directive, line: &str) -> Edit {
    let end = if directive.block.is_empty() { directive.span() } else { directive.block };
    Edit::new(directive.name.cover(end), as_written(text, line))
}

/// A map of regions takes several lines.
fn as_written(text: &str, line: &str) -> String {
    line.trim_end().replace('\n', line_ending(text))
}

/// The directive of the constraint with this index, unless it stands among the file's defaults.
pub(super) fn directive_of(sudoku: Sudoku<'_>, index: usize) -> Option<&Directive> {
    let span = sudoku.parsed.sources[index].span?;
    sudoku.cx.source.directives.iter().find(|directive| span.contains(directive.name))
}

/// The comments on its lines stay.
pub(in super::super) fn removal(text: &str, directive: &Directive) -> Edit {
    let lines = line_around(text, directive.name).cover(directive.block);
    let comments = syntax::lines(text, lines).filter_map(|line| line.comment(text));
    let comments = prose::join(comments.map(|comment| comment.of(text)), line_ending(text));
    if !comments.is_empty() {
        return Edit::new(lines, comments);
    }
    // The line end above goes, and not the one below, so that a cursor stays with this puzzle.
    let ending = line_ending(text);
    let (above, below) = (&text[..lines.start()], &text[lines.end()..]);
    let Some(mut kept) = above.strip_suffix(ending) else {
        let blank = below.len() - below.trim_start_matches(['\r', '\n']).len();
        return Edit::new(Span::new(lines.start(), lines.end() + blank), "");
    };
    let ends_paragraph =
        below.strip_prefix(ending).is_none_or(|rest| rest.is_empty() || rest.starts_with(ending));
    if ends_paragraph {
        kept = kept.strip_suffix(ending).unwrap_or(kept);
    }
    Edit::new(Span::new(kept.len(), lines.end()), "")
}

/// Makes `rules:` name the rules of the whole grid that are among these constraints.
pub(super) fn whole_grid_rules<'a>(
    sudoku: Sudoku,
    constraints: impl Iterator<Item = &'a Constraint>,
) -> Vec<Edit> {
    let source = sudoku.cx.source;
    let families = constraints.map(Constraint::family).filter(|it| it.shape == Shape::WholeGrid);
    // Genres and `no-sudoku` stay.
    let is_family = |word: &&str| {
        variants::whole_grid_rules()
            .map(|it| it.keyword)
            .chain(["classic"])
            .any(|it| it.eq_ignore_ascii_case(word))
    };
    let words =
        source.named("rules").flat_map(|it| it.words(source.text)).map(|it| it.of(source.text));
    let names =
        prose::join(words.filter(|it| !is_family(it)).chain(families.map(|it| it.keyword)), ", ");
    let own = Vec::from_iter(source.directives.iter().filter(|it| it.is("rules")));
    let has_defaults = !sudoku.cx.env.settings.sudoku_rules.is_empty()
        || source.default_directives().iter().any(|it| it.is("rules"));
    if let ("", [only], false) = (&*names, &own[..], has_defaults) {
        return vec![removal(source.text, only)];
    }
    let names = if names.is_empty() { "classic" } else { &names };
    source.set_directive("rules", names, sudoku.top())
}
