//! From `.sudoku` text to puzzles whose cells know their place in it.
//!
//! Each line is classified alone. One of three readers then takes a line, an array or a block of
//! rows, and gives a [`Draft`]: cells with spans, and no meaning yet. `interpret` adds the meaning.

mod array;
mod block;
mod classify;
mod constraints;
mod interpret;
mod line;
mod setup;
mod style;
#[cfg(test)]
mod tests;
mod written;

use self::classify::{Entry, Kind};
pub(crate) use self::constraints::Mention;
use self::setup::Setup;
use self::written::Places;
pub(crate) use self::written::{Layout, Place, Written};
use crate::sudoku::link::Shared;
use crate::sudoku::{Digit, Symbols, variants, write};
use crate::syntax::{self, Code, Directive, Finding, Grammar, Heading, Keyword, Source, Span};

/// What one chunk holds. Reading never fails: what could not be read is a problem.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) heading: Heading,
    pub(crate) puzzles: Vec<Written>,
    pub(crate) problems: Vec<Finding>,
}

impl Sheet {
    /// A puzzle with its title and rules, as a link carries it.
    pub(crate) fn shared(&self, index: usize, text: &str, solution: Option<Vec<Digit>>) -> Shared {
        let (puzzle, value) =
            (self.puzzles[index].puzzle.clone(), |span: Span| span.of(text).to_owned());
        let ruleset =
            write::rules_in_words(&puzzle.rules, &Symbols::usual(puzzle.size())).join("\n");
        let (title, author) = (self.heading.title.map(value), self.heading.author.map(value));
        Shared { puzzle, title, author, ruleset: Some(ruleset), solution }
    }
}

/// `default_rules` are the rule names for a section that gives none.
pub(crate) fn read(source: &Source, default_rules: &[String]) -> Sheet {
    let mut problems = Vec::new();
    let heading = source.heading(SudokuGrammar.keywords(), setup::takes_argument, &mut problems);
    let mut setup = Setup::read(source, default_rules, &mut problems);
    let drafts = drafts(source, setup.declared_size(), &mut problems);
    let interpret = |draft| interpret::interpret(source, draft, &mut setup, &mut problems);
    let puzzles: Vec<_> = drafts.into_iter().map(interpret).collect();
    if puzzles.is_empty()
        && source.span == source.section
        && !source.holds_defaults
        && problems.is_empty()
    {
        let needs_grid = |it: &&Directive| {
            it.is("solution") || it.keyword.and_then(variants::Kind::of_directive).is_some()
        };
        let message = "this section has no grid for it; write one, with `.` for each empty cell";
        problems.extend(
            source
                .directives
                .iter()
                .find(needs_grid)
                .map(|it| Finding::new(Code::MissingGrid, it.span(), message)),
        );
    }
    Sheet { heading, puzzles, problems }
}

#[cfg(test)]
pub(crate) fn read_all(text: &str) -> Vec<Sheet> {
    let outline = syntax::Outline::new(text, &SudokuGrammar);
    outline.chunks.iter().map(|&chunk| read(&outline.source(text, chunk), &[])).collect()
}

/// A grid that has been cut into cells.
#[derive(Debug)]
struct Draft {
    size: usize,
    layout: Layout,
    /// A puzzle on one line is a single row.
    rows: Vec<Row>,
    /// The cells of a line above the grid that may name its symbols.
    header: Option<Row>,
    label: Option<Span>,
    /// In place of rows, for a line that [`line::standard`] reads.
    standard: Option<Span>,
}

#[derive(Clone, Debug)]
struct Row {
    span: Span,
    cells: Vec<Place>,
    /// Whether its characters do not stand where the frame has cells.
    is_misaligned: bool,
}

impl Row {
    fn new(span: Span, cells: impl IntoIterator<Item = Span>) -> Row {
        Row { span, cells: cells.into_iter().map(Place::from).collect(), is_misaligned: false }
    }

    fn fits(&self, size: usize) -> bool {
        self.cells.len() == size && !self.is_misaligned
    }
}

impl Draft {
    /// Whole grids, if the rows divide into them. If not, one grid with a wrong number of rows:
    /// any other cut could put rows of two puzzles together.
    fn stack(size: usize, layout: Layout, rows: Vec<Row>) -> Vec<Draft> {
        let height = if rows.len().is_multiple_of(size) { size } else { rows.len() };
        let mut rows = rows.into_iter().peekable();
        std::iter::from_fn(|| {
            rows.peek()?;
            let rows = rows.by_ref().take(height).collect();
            Some(Draft { size, layout, rows, header: None, label: None, standard: None })
        })
        .collect()
    }

    /// A whole puzzle in one run of cells, whose number may be a little off.
    fn flat(row: Row, layout: Layout, declared: Option<usize>) -> Draft {
        let size = line::nearest_size(row.cells.len(), declared);
        Draft { size, layout, rows: vec![row], header: None, label: None, standard: None }
    }

    fn span(&self) -> Span {
        self.rows.iter().map(|row| row.span).reduce(Span::cover).unwrap_or_default()
    }

    fn is_whole(&self) -> bool {
        match self.rows.as_slice() {
            [] => self.standard.is_some(),
            [row] if self.layout.is_flat() => row.fits(self.size * self.size),
            rows => rows.len() == self.size && rows.iter().all(|row| row.fits(self.size)),
        }
    }
}

/// What a reader made of the lines at the start of a slice.
#[derive(Debug, Default)]
struct Taken {
    lines: usize,
    drafts: Vec<Draft>,
    /// Lines of text after the last of the grids.
    text: Vec<Span>,
    problems: Vec<Finding>,
}

fn drafts(source: &Source, declared: Option<usize>, problems: &mut Vec<Finding>) -> Vec<Draft> {
    let text = source.text;
    let mut entries: Vec<Entry> = source.items().map(|it| Entry::new(text, it, declared)).collect();
    let mut drafts: Vec<Draft> = Vec::with_capacity(entries.len());
    // Lines of text that become labels when a grid follows.
    let mut labels = Vec::new();
    let mut at = 0;
    while let Some(entry) = entries.get_mut(at) {
        let mut taken = Taken { lines: 1, ..Taken::default() };
        match std::mem::replace(&mut entry.kind, Kind::Break) {
            Kind::Blank | Kind::Break => {}
            Kind::Prose => taken.text.push(entry.line.content),
            Kind::Puzzle(row) => taken.drafts.push(Draft::flat(row, Layout::Line, declared)),
            Kind::Standard(span) => {
                drafts.push(Draft {
                    size: 9,
                    layout: Layout::Line,
                    rows: Vec::new(),
                    header: None,
                    label: labels.pop(),
                    standard: Some(span),
                });
                labels.clear();
            }
            Kind::Refused(reason) => {
                labels.clear();
                problems.push(Finding::new(Code::Syntax, entry.line.content, reason));
            }
            Kind::Array => taken = array::read(text, &mut entries[at..], declared),
            rowlike => {
                entry.kind = rowlike;
                taken = block::read(text, &entries[at..], declared);
            }
        }
        if let Some(first) = taken.drafts.first_mut() {
            first.label = first.label.or(labels.pop());
            labels.clear();
        }
        drafts.append(&mut taken.drafts);
        labels.append(&mut taken.text);
        problems.append(&mut taken.problems);
        at += taken.lines;
    }
    if !source.holds_defaults {
        problems.extend(labels.into_iter().map(|span| {
            let message = "this line is not a row of 4 to 25 cells, a directive, or a label above \
                           a grid; start it with `#` if it is a comment";
            Finding::new(Code::Syntax, span, message)
        }));
    }
    drafts
}

pub(crate) struct SudokuGrammar;

impl Grammar for SudokuGrammar {
    fn keywords(&self) -> &'static [Keyword] {
        setup::keywords()
    }

    fn is_content(&self, text: &str, candidate: &Directive) -> bool {
        let name = candidate.name.of(text);
        let is_row_label = name.len() == 1 || name.eq_ignore_ascii_case("row");
        is_row_label
            || syntax::array::start(text, candidate.span()).is_some()
            || line::puzzle(text, candidate.span(), None).is_some()
    }

    fn block(&self, text: &str, directive: &Directive, below: Span) -> Option<Span> {
        setup::block(text, directive, below)
    }

    fn stands_alone(&self, text: &str, lines: Span) -> bool {
        let mut problems = Vec::new();
        let drafts = drafts(&Source::bare(text, lines), None, &mut problems);
        // A short line may be a row of a larger grid.
        let is_sure = |it: &Draft| it.is_whole() && !(it.layout.is_flat() && it.size < 6);
        !drafts.is_empty() && problems.is_empty() && drafts.iter().all(is_sure)
    }

    fn holds_grid(&self, source: &Source) -> bool {
        !drafts(source, None, &mut Vec::new()).is_empty()
    }
}
