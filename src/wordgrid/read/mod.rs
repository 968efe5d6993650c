//! From `.wordgrid` text to a puzzle whose cells and entries know their place in it.
//!
//! `split` cuts a section into blocks, and `layout` decides which lines are the grid and which the
//! list. `rows`, `list` and `entries` read those lines, and `setup` the directives.

mod block;
mod cut;
mod entries;
mod labels;
mod layout;
mod list;
mod numbering;
mod rows;
mod setup;
mod split;
#[cfg(test)]
mod tests;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use self::cut::can_be_cell;
pub(crate) use self::entries::Entry;
use self::layout::{ListLine, Parts};
use self::list::ListReader;
pub(crate) use self::list::needs_bullet;
pub(crate) use self::rows::Cells;
use super::letters::{Accents, Case};
use super::{Grid, Letters, Puzzle, Word};
use crate::syntax::{
    self, Code, Diagnostic, Directive, Edit, Grammar, Keyword, OrReport, SectionInfo, Source, Span,
};

pub(crate) const MAX_ENTRIES: usize = 200_000;

/// What one section holds. Reading never fails: what could not be read is a problem.
#[derive(Debug, Default)]
pub(crate) struct ParsedChunk {
    pub(crate) section_info: SectionInfo,
    /// None if there is neither a grid nor a list, or if either is too large.
    pub(crate) parsed: Option<ParsedPuzzle>,
    pub(crate) problems: Vec<Diagnostic>,
}

/// A puzzle together with its place in the text.
#[derive(Debug)]
pub(crate) struct ParsedPuzzle {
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
    /// The first row or else the first entry, where diagnostics about the whole puzzle go.
    pub(crate) anchor: Span,
    /// Whether the directives that say how words run were understood.
    pub(crate) has_sound_rule: bool,
}

impl ParsedPuzzle {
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

    /// The listed word at the cursor, in the list or as the spangram: its text and its index.
    pub(crate) fn word_at(&self, offset: usize) -> Option<(Span, usize)> {
        let cursor = Span::point(offset);
        let listed = self.entries.iter().find(|(entry, _)| entry.item.touches(cursor));
        let spangram = self.spangram.filter(|span| span.touches(cursor)).zip(self.puzzle.spangram);
        listed.map(|&(entry, word)| (entry.span, word)).or(spangram)
    }

    /// The entries that repeat an earlier one, each with that one.
    pub(crate) fn repeats(&self) -> impl Iterator<Item = (&Entry, &Entry)> {
        let with_first = self.entries.iter().map(|(entry, word)| (entry, self.entry_of(*word)));
        with_first.filter(|(entry, first)| entry.span != first.span)
    }

    /// The edits that turn the written grid into `grid`, in its own letter case.
    pub(crate) fn edits(&self, grid: &Grid) -> Vec<Edit> {
        let changed =
            grid.cells().filter(|&cell| grid.letters(cell) != self.puzzle.grid.letters(cell));
        let edit = |cell| Edit::new(self.cells.span_of(cell), self.case.cell(grid.letters(cell)));
        changed.map(edit).collect()
    }

    fn add_entries(
        &mut self,
        reader: &ListReader,
        entries: Vec<Entry>,
        problems: &mut Vec<Diagnostic>,
    ) {
        let mut folded: Vec<Letters> =
            entries.iter().map(|entry| reader.letters(entry.spelt)).collect();
        let mut known = FxHashMap::with_capacity_and_hasher(entries.len(), FxBuildHasher);
        let mut firsts = Vec::with_capacity(entries.len());
        self.entries.reserve(entries.len());
        for (index, (entry, letters)) in entries.into_iter().zip(&folded).enumerate() {
            if letters.is_empty() {
                problems.push(Diagnostic::new(
                    Code::Syntax,
                    entry.item,
                    "this entry has no letters",
                ));
                continue;
            }
            if letters.len() > Grid::MAX_LINES * Grid::MAX_LINES {
                let message = "this entry has more letters than the largest grid has cells";
                problems.push(Diagnostic::new(
                    Code::TooLarge,
                    Span::point(entry.span.start()),
                    message,
                ));
                continue;
            }
            let word = *known.entry(letters).or_insert(firsts.len());
            if word == firsts.len() {
                firsts.push((index, entry.count));
                self.first_entries.push(self.entries.len());
            }
            self.entries.push((entry, word));
        }
        let word = |(index, count)| Word { letters: std::mem::take(&mut folded[index]), count };
        self.puzzle.words = firsts.into_iter().map(word).collect();
    }
}

/// `default_rules` are the rule names for a section that gives none.
pub(crate) fn read(source: &Source, default_rules: &[String]) -> ParsedChunk {
    let mut problems = Vec::new();
    let section_info = source.section_info(WordgridGrammar.keywords(), &mut problems);
    let parsed = parsed(source, default_rules, &mut problems);
    ParsedChunk { section_info, parsed, problems }
}

fn parsed(
    source: &Source,
    default_rules: &[String],
    problems: &mut Vec<Diagnostic>,
) -> Option<ParsedPuzzle> {
    let text = source.text;
    let setup = setup::Setup::read(source, default_rules, problems);
    let mut parts = Parts::of(source, problems);
    if let Some(line) = parts.overflow {
        let message = "a section has at most 1,000 rows, 1,000 columns and 200,000 entries";
        problems.push(Diagnostic::new(Code::TooLarge, line, message));
        return None;
    }
    if source.holds_defaults {
        ListReader::new(text, &Grid::default(), setup.rule, setup.accents)
            .reclaim(source, &mut parts, problems);
        if let Some(first) = parts.list.first()
            && !parts.is_list_marked()
        {
            let message = "these words belong to no grid; \
                           put `words:` above them to make them every section's list";
            problems.push(Diagnostic::new(Code::MissingGrid, first.span, message));
        }
        return None;
    }
    let has_own_list = !parts.list.is_empty();
    let defaults = if has_own_list { Vec::new() } else { default_list(source) };
    let has_list = has_own_list || !defaults.is_empty();
    let (grid, cells) = rows::read(text, &parts, has_list, setup.accents, problems)?;
    let reader = ListReader::new(text, &grid, setup.rule, setup.accents);
    reader.reclaim(source, &mut parts, problems);
    let list = if parts.list.is_empty() { &defaults } else { &parts.list };
    let entries = reader.entries(list).or_report(problems)?;
    let first_row = cells.rows.first().map(|row| row.span);
    let anchor = first_row.or(entries.first().map(|entry| entry.span))?;
    if first_row.is_none() {
        problems.push(Diagnostic::new(Code::MissingGrid, anchor, "this list has no grid"));
    }
    let mut parsed = ParsedPuzzle {
        puzzle: Puzzle { grid: grid.clone(), rule: setup.rule, ..Puzzle::default() },
        case: Case::of(cells.span().of(text)),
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
    parsed.add_entries(&reader, entries, problems);
    setup::read_words(source, &reader, &mut parsed, problems);
    Some(parsed)
}

/// The list ahead of the first title, if a marker shows that it is one.
fn default_list(source: &Source) -> Vec<ListLine> {
    let Some((span, directives)) = source.defaults else { return Vec::new() };
    let defaults = Source { directives, ..Source::bare(source.text, span) };
    let parts = Parts::of(&defaults, &mut Vec::new());
    if parts.is_list_marked() { parts.list } else { Vec::new() }
}

fn too_many_entries(extra: Span) -> Diagnostic {
    Diagnostic::new(Code::TooLarge, extra, "a list has at most 200,000 entries")
}

pub(crate) struct WordgridGrammar;

impl Grammar for WordgridGrammar {
    fn keywords(&self) -> &'static [Keyword] {
        setup::keywords()
    }

    fn is_content(&self, text: &str, candidate: &Directive) -> bool {
        split::names_list(candidate.name.cover(candidate.argument).of(text))
            || syntax::array::start(text, candidate.span()).is_some()
    }

    fn holds_grid(&self, source: &Source) -> bool {
        let parts = Parts::of(source, &mut Vec::new());
        !parts.rows.is_empty() || parts.overflow.is_some()
    }
}
