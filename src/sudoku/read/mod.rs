//! From `.sudoku` text to puzzles whose cells know their place in it.
//!
//! Each line is classified alone. One of three readers then takes a line, an array or a block of
//! rows, and gives a [`RawGrid`]: cells with spans, and no meaning yet. `interpret` adds the meaning.

mod array;
mod block;
mod classify;
mod constraints;
mod forced_cut;
mod interpret;
mod line;
mod parsed;
mod raw_grid;
mod regions;
mod scan;
mod setup;
mod slip;
mod solution;
mod symbols;
#[cfg(test)]
mod tests;

pub(crate) use self::constraints::ConstraintSource;
use self::parsed::CellSpans;
pub(crate) use self::parsed::{CellSpan, Layout, ParsedPuzzle};
use self::raw_grid::{RawGrid, Row};
use self::scan::{ScanResult, raw_grids};
use self::setup::Setup;
use crate::sudoku::link::LinkedPuzzle;
use crate::sudoku::{Digit, Symbols, variants, write};
use crate::syntax::{
    self, Code, Diagnostic, Directive, Grammar, Keyword, SectionInfo, Source, Span,
};

/// What one chunk holds. Reading never fails: what could not be read is a problem.
#[derive(Debug, Default)]
pub(crate) struct ParsedChunk {
    pub(crate) section_info: SectionInfo,
    pub(crate) puzzles: Vec<ParsedPuzzle>,
    pub(crate) problems: Vec<Diagnostic>,
}

impl ParsedChunk {
    /// A puzzle with its title and rules, as a link carries it.
    pub(crate) fn shared(
        &self,
        index: usize,
        text: &str,
        solution: Option<Vec<Digit>>,
    ) -> LinkedPuzzle {
        let puzzle = self.puzzles[index].puzzle.clone();
        let value = |span: Span| span.of(text).to_owned();
        // The sites show every digit as a number, whatever the file's symbols are.
        let numbers = Symbols::Numbers { first: 1, size: puzzle.size() as u8 };
        let ruleset = write::rules_in_words(&puzzle.rules, &numbers).join("\n");
        let (title, author) =
            (self.section_info.title.map(value), self.section_info.author.map(value));
        LinkedPuzzle { puzzle, title, author, ruleset: Some(ruleset), solution }
    }
}

/// `default_rules` are the rule names for a section that gives none.
pub(crate) fn read(source: &Source, default_rules: &[String]) -> ParsedChunk {
    let mut problems = Vec::new();
    let mut section_info =
        source.section_info(SudokuGrammar.keywords(), setup::takes_argument, &mut problems);
    setup::report_unread_rules(source, &mut section_info, &mut problems);
    let mut setup = Setup::read(source, default_rules, &mut problems);
    let raw_grids = raw_grids(source, setup.declared_size(), &mut problems);
    let interpret = |raw_grid| interpret::interpret(source, raw_grid, &mut setup, &mut problems);
    let puzzles: Vec<_> = raw_grids.into_iter().map(interpret).collect();
    let is_gridless = puzzles.is_empty() && source.span == source.section && !source.holds_defaults;
    let needs_grid = |it: &&Directive| {
        it.is("solution") || it.keyword.and_then(variants::Kind::of_directive).is_some()
    };
    if is_gridless
        && problems.is_empty()
        && let Some(directive) = source.directives.iter().find(needs_grid)
    {
        let message = "this section has no grid for it; write one, with `.` for each empty cell";
        problems.push(Diagnostic::new(Code::MissingGrid, directive.span(), message));
    }
    ParsedChunk { section_info, puzzles, problems }
}

#[cfg(test)]
pub(crate) fn read_all(text: &str) -> Vec<ParsedChunk> {
    let outline = syntax::Outline::new(text, &SudokuGrammar);
    outline.chunks.iter().map(|&chunk| read(&outline.source(text, chunk), &[])).collect()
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

    fn directive(&self, text: &str, line: Span) -> Option<Directive> {
        let Some(directive) = Directive::parse(text, line, self.keywords()) else {
            return slip::recognise(text, line).or_else(|| slip::unknown_rule(text, line));
        };
        if setup::is_labelled_puzzle(text, &directive) {
            None
        } else if self.is_directive(text, &directive) {
            Some(directive)
        } else {
            slip::unknown_rule(text, line)
        }
    }

    fn forced_cut(&self, text: &str, lines: Span) -> Option<usize> {
        forced_cut::find(text, lines)
    }

    fn block(&self, text: &str, directive: &Directive, below: Span) -> Option<Span> {
        setup::block(text, directive, below)
    }

    fn stands_alone(&self, text: &str, lines: Span) -> bool {
        let mut problems = Vec::new();
        let raw_grids = raw_grids(&Source::bare(text, lines), None, &mut problems);
        // A short line may be a row of a larger grid.
        let is_sure = |it: &RawGrid| it.is_whole() && !(it.layout.is_flat() && it.size < 6);
        !raw_grids.is_empty() && problems.is_empty() && raw_grids.iter().all(is_sure)
    }

    fn holds_grid(&self, source: &Source) -> bool {
        !raw_grids(source, None, &mut Vec::new()).is_empty()
    }
}
