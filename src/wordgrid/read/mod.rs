//! From `.wordgrid` text to a puzzle whose cells and entries know their place in it.
//!
//! `layout` decides which lines are the grid and which the list. `rows` and `entries` cut those
//! lines up, and `setup` reads the directives.

mod block;
mod entries;
mod layout;
mod rows;
mod setup;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub(crate) use self::entries::Entry;
use self::layout::Parts;
pub(crate) use self::rows::Cells;
use super::letters::{Accents, Case};
use super::{Grid, Letters, Puzzle, Word};
use crate::syntax::{
    self, Code, Directive, Edit, Finding, Grammar, Heading, Keyword, Source, Span,
};

pub(crate) const MOST_ENTRIES: usize = 200_000;

/// What one section holds. Reading never fails: what could not be read is a problem.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) heading: Heading,
    /// None if there is neither a grid nor a list, or if either is too large.
    pub(crate) written: Option<Written>,
    pub(crate) problems: Vec<Finding>,
}

/// A puzzle together with its place in the text.
#[derive(Debug)]
pub(crate) struct Written {
    /// Without a grid it has no cells. The rows that could not be read are empty in it.
    pub(crate) puzzle: Puzzle,
    pub(crate) cells: Cells,
    /// Each with the index of its word. Several may share one.
    pub(crate) entries: Vec<(Entry, usize)>,
    /// For each word, the index of its first entry.
    first_entries: Vec<usize>,
    /// For each forbidden word.
    pub(crate) forbidden: Vec<Span>,
    pub(crate) message: Option<Span>,
    pub(crate) spangram: Option<Span>,
    pub(crate) accents: Accents,
    pub(crate) case: Case,
    /// The first row or else the first entry, where findings about the whole puzzle go.
    pub(crate) anchor: Span,
    /// Whether the directives that say how words run were understood.
    pub(crate) has_sound_rule: bool,
}

impl Written {
    pub(crate) fn has_grid(&self) -> bool {
        !self.cells.rows.is_empty()
    }

    /// Whether the whole grid and its rule were read.
    pub(crate) fn is_sound(&self) -> bool {
        self.has_grid() && self.has_sound_rule && self.cells.rows.iter().all(|row| row.is_read)
    }

    pub(crate) fn entry_of(&self, word: usize) -> &Entry {
        &self.entries[self.first_entries[word]].0
    }

    pub(crate) fn entry_at(&self, offset: usize) -> Option<&(Entry, usize)> {
        self.entries.iter().find(|(entry, _)| entry.item.touches(Span::point(offset)))
    }

    /// The edits that turn the written grid into `grid`, in its own letter case.
    pub(crate) fn edits(&self, grid: &Grid) -> Vec<Edit> {
        let changed =
            grid.cells().filter(|&cell| grid.letters(cell) != self.puzzle.grid.letters(cell));
        changed
            .map(|cell| Edit::new(self.cells.span_of(cell), self.case.cell(grid.letters(cell))))
            .collect()
    }
}

/// `default_rules` are the rule names for a section that gives none.
pub(crate) fn read(source: &Source, default_rules: &[String]) -> Sheet {
    let mut problems = Vec::new();
    let heading = source.heading(WordgridGrammar.keywords(), |name| name == "words", &mut problems);
    let written = written(source, default_rules, &mut problems);
    Sheet { heading, written, problems }
}

fn written(
    source: &Source,
    default_rules: &[String],
    problems: &mut Vec<Finding>,
) -> Option<Written> {
    let text = source.text;
    let setup = setup::Setup::read(source, default_rules, problems);
    let mut parts = Parts::of(source, problems);
    if source.holds_defaults {
        let message = "these words belong to no grid; put `words:` above them to make them every section's list";
        problems.extend(
            parts
                .list
                .first()
                .filter(|_| !parts.is_list_marked)
                .map(|it| Finding::new(Code::MissingGrid, it.span, message)),
        );
        return None;
    }
    if let (Some((span, directives)), []) = (source.defaults, parts.list.as_slice()) {
        let defaults =
            Parts::of(&Source { directives, ..Source::bare(text, span) }, &mut Vec::new());
        parts.list = if defaults.is_list_marked { defaults.list } else { Vec::new() };
    }
    let (grid, cells) = rows::read(text, &parts, setup.accents, problems)?;
    let has_digits =
        grid.cells().any(|cell| grid.letters(cell).first().is_some_and(char::is_ascii_digit));
    let listed = parts
        .list
        .iter()
        .flat_map(|line| entries::on_line(text, line.span, line.spaces_separate, has_digits));
    let listed: Vec<Entry> = listed.take(MOST_ENTRIES + 1).collect();
    if let Some(extra) = listed.get(MOST_ENTRIES) {
        problems.push(Finding::new(
            Code::TooLarge,
            extra.span,
            "a list has at most 200,000 entries",
        ));
        return None;
    }
    let anchor =
        cells.rows.first().map(|row| row.span).or(listed.first().map(|entry| entry.span))?;
    if cells.rows.is_empty() {
        problems.push(Finding::new(Code::MissingGrid, anchor, "this list has no grid"));
    }
    let mut written = Written {
        puzzle: Puzzle { grid, rule: setup.rule, ..Puzzle::default() },
        case: if cells.rows.is_empty() { Case::Upper } else { Case::of(cells.span().of(text)) },
        cells,
        entries: Vec::new(),
        first_entries: Vec::new(),
        forbidden: Vec::new(),
        message: None,
        spangram: None,
        accents: setup.accents,
        anchor,
        has_sound_rule: setup.is_sound,
    };
    let mut known: FxHashMap<Letters, usize> =
        FxHashMap::with_capacity_and_hasher(listed.len(), Default::default());
    for entry in listed {
        let letters = setup.accents.fold_entry(entry.span.of(text));
        if letters.is_empty() {
            problems.push(Finding::new(Code::Syntax, entry.item, "this entry has no letters"));
            continue;
        }
        let word = *known.entry(letters).or_insert_with_key(|letters| {
            written.puzzle.words.push(Word { letters: letters.clone(), count: entry.count });
            written.first_entries.push(written.entries.len());
            written.puzzle.words.len() - 1
        });
        written.entries.push((entry, word));
    }
    setup::read_words(source, &known, &mut written, problems);
    Some(written)
}

pub(crate) struct WordgridGrammar;

impl Grammar for WordgridGrammar {
    fn keywords(&self) -> &'static [Keyword] {
        setup::keywords()
    }

    fn is_content(&self, text: &str, candidate: &Directive) -> bool {
        layout::names_list(candidate.name.cover(candidate.argument).of(text))
            || syntax::array::start(text, candidate.span()).is_some()
    }

    fn holds_grid(&self, source: &Source) -> bool {
        !Parts::of(source, &mut Vec::new()).rows.is_empty()
    }
}
