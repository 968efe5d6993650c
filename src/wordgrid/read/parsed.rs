//! The result of reading: a puzzle whose cells and entries know their place in the text.

use std::borrow::Cow;

use rustc_hash::{FxBuildHasher, FxHashMap};
use syntax::cells::is_separator;
use syntax::{Code, Diagnostic, Edit, Line, Span, line_around};

use super::entries::Entry;
use super::list::ListReader;
use super::raw_row::unescaped;
use super::rows::Cells;
use crate::alphabet::{Alphabet, Language};
use crate::letters::{Accents, Case};
use crate::plan::{Plan, Style};
use crate::{Grid, Letters, Puzzle, Word};

/// A puzzle together with its place in the text.
#[derive(Debug, Default)]
pub struct ParsedPuzzle {
    /// Without a grid it has no cells. The rows that could not be read are empty in it.
    pub puzzle: Puzzle,
    pub cells: Cells,
    /// Each entry comes with the index of its word. Repeated entries share one.
    pub entries: Vec<(Entry, usize)>,
    /// For each word, the index of its first entry.
    pub(super) first_entries: Vec<usize>,
    /// Where each forbidden word is written.
    pub forbidden: Vec<Span>,
    pub message: Option<Span>,
    pub spangram: Option<Span>,
    /// A line above the list that is taken for its title.
    pub heading: Option<Span>,
    /// Whether the puzzle is a JSON document, to which no line can be added.
    pub is_json: bool,
    /// Whether `words:` or a label like it shows where the list starts.
    pub is_list_marked: bool,
    pub accents: Accents,
    pub plan: Plan,
    pub case: Case,
    /// The first row or else the first entry, where diagnostics about the whole puzzle go.
    pub anchor: Span,
    /// Whether it is known how words run, and which lines are the grid. If not, no word is judged.
    pub is_understood: bool,
}

impl ParsedPuzzle {
    pub fn has_grid(&self) -> bool {
        !self.cells.rows.is_empty()
    }

    /// Whether the whole grid and its rule were read.
    pub fn is_sound(&self) -> bool {
        self.has_grid() && self.is_understood && self.cells.rows.iter().all(|row| row.is_read)
    }

    pub fn entry_of(&self, word: usize) -> &Entry {
        &self.entries[self.first_entries[word]].0
    }

    /// The listed word at the cursor, in the list or as the spangram: its text and its index.
    pub fn word_at(&self, offset: usize) -> Option<(Span, usize)> {
        let cursor = Span::point(offset);
        let listed = self.entries.iter().find(|(entry, _)| entry.item.touches(cursor));
        let spangram = self.spangram.filter(|span| span.touches(cursor)).zip(self.puzzle.spangram);
        listed.map(|&(entry, word)| (entry.span, word)).or(spangram)
    }

    /// Whether an entry stands on a line that touches the grid and is about as long as a row.
    pub fn may_be_row(&self, text: &str, entry: &Entry) -> bool {
        let Some(first_row) = self.cells.rows.first() else { return false };
        let line = Line::new(text, line_around(text, entry.item));
        let grid = line_around(text, self.cells.span());
        let between =
            text.get(grid.end()..line.whole.start()).or(text.get(line.whole.end()..grid.start()));
        if !matches!(between, Some("\n" | "\r" | "\r\n")) || line.content.of(text).contains(':') {
            return false;
        }
        let is_packed = !first_row.span.of(text).contains(is_separator);
        let length = match line.content.tokens(text, is_separator).count() {
            1 if is_packed => line.content.of(text).chars().count(),
            1 => return line.content.of(text).chars().count() == self.puzzle.grid.columns,
            pieces => pieces,
        };
        length.abs_diff(self.puzzle.grid.columns) <= 1
    }

    /// The entries that repeat an earlier one, each with that one.
    pub fn repeats(&self) -> impl Iterator<Item = (&Entry, &Entry)> {
        let with_first = self.entries.iter().map(|(entry, word)| (entry, self.entry_of(*word)));
        with_first.filter(|(entry, first)| entry.span != first.span)
    }

    /// The entries and the cells as they were typed, since the language shows in the accents.
    fn typed<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Cow<'a, str>> {
        let grid = &self.puzzle.grid;
        let cells = grid.cells().filter(|&cell| !grid.letters(cell).is_empty());
        let spans = self.entries.iter().map(|(entry, _)| entry.spelt);
        spans.chain(cells.map(|cell| self.cells.span_of(cell))).map(|it| unescaped(it.of(text)))
    }

    /// Takes the plan, and the language that it states or the text suggests.
    pub fn set_plan(&mut self, plan: Plan, text: &str) {
        // Every edit asks, and going through the cells is slow.
        let is_ascii = |span: Span| span.of(text).is_ascii() && !span.of(text).contains('\\');
        let is_english =
            is_ascii(self.cells.span()) && self.entries.iter().all(|(it, _)| is_ascii(it.spelt));
        let typed = (!is_english).then(|| self.typed(text)).into_iter().flatten();
        self.puzzle.language = Language::of_text(plan.alphabet.as_ref(), typed);
        self.plan = plan;
    }

    /// How new letters are to be chosen and laid.
    pub fn style(&self, text: &str) -> Style {
        let alphabet = Alphabet::new(self.plan.alphabet.as_ref(), self.typed(text), &self.accents);
        Style::new(&self.plan, alphabet)
    }

    /// The edits that turn the written grid into `grid`, in its own letter case.
    pub fn edits(&self, grid: &Grid) -> Vec<Edit> {
        let changed =
            grid.cells().filter(|&cell| grid.letters(cell) != self.puzzle.grid.letters(cell));
        let edit = |cell| Edit::new(self.cells.span_of(cell), self.case.cell(grid.letters(cell)));
        changed.map(edit).collect()
    }

    pub(super) fn add_entries(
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
                let message = "this word has no letters";
                problems.push(Diagnostic::new(Code::Syntax, entry.item, message));
                continue;
            }
            if letters.len() > Grid::MAX_LINES * Grid::MAX_LINES {
                let message = "this word is too long for even the largest grid";
                let start = Span::point(entry.span.start());
                problems.push(Diagnostic::new(Code::TooLarge, start, message));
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
