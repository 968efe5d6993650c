//! From `.sudoku` text to puzzles whose cells know their place in it.
//!
//! 1. `settings` reads the directives that do not depend on the size of the grid. Among them are
//!    the expressions of `own_rules`.
//! 2. `classify` says what each line looks like on its own.
//! 3. `scan` hands each stretch of lines to `marks`, `one_line`, `array` or `block`. They give raw
//!    grids, whose cells have spans but no meaning yet. `foreign` reads or names the notations of
//!    other programs. A grid that is no plain square goes to `shape` instead.
//! 4. `symbols` says what the cells are written in, and so what they count as.
//! 5. `resolve` reads the boxes, what is `hidden`, and the constraints for each shape of grid.
//! 6. `interpret` turns cells into digits.
//!
//! While the author is typing, `unfinished` reads a short row or line as the start of a longer one.

mod array;
mod block;
mod cell_lists;
mod cells;
mod classify;
mod constraints;
mod directives;
mod drawings;
mod fog;
mod forced_cut;
mod foreign;
mod genres;
mod grammar;
mod hidden;
mod interpret;
mod keywords;
mod labels;
mod marks;
mod misread;
mod number_list;
mod one_line;
pub mod own_lines;
mod own_rules;
mod parsed;
mod raw_grid;
mod regions;
mod resolve;
mod scan;
mod settings;
mod shape;
mod side_notes;
mod solution;
mod symbols;
#[cfg(test)]
mod tests;
mod unfinished;

use syntax::{Code, Diagnostic, Directive, DirectiveReader, SectionInfo, Source};

pub use self::drawings::OPTIONS as DRAWING_OPTIONS;
pub(crate) use self::drawings::{MAX_SPOTS, without_comment};
pub use self::foreign::ipuz::is_ipuz_sudoku;
use self::foreign::{open_sudoku, region_map};
pub use self::grammar::SudokuGrammar;
pub use self::hidden::lines::HiddenLine;
pub use self::one_line::standard_givens;
pub use self::own_rules::OwnRules;
pub use self::parsed::{Layout, ParsedPuzzle};
use self::resolve::Resolver;
use self::settings::Settings;

/// What one chunk holds. Reading never fails: what could not be read is a problem.
#[derive(Debug, Default)]
pub struct ParsedChunk {
    pub section_info: SectionInfo,
    pub own_rules: OwnRules,
    pub puzzles: Vec<ParsedPuzzle>,
    pub problems: Vec<Diagnostic>,
}

/// `default_rules` are the rule names for a section that gives none.
pub fn read(source: &Source, default_rules: &[String]) -> ParsedChunk {
    let mut problems = Vec::new();
    let mut section_info = source.section_info(keywords::all(), &mut problems);
    directives::report_unread_rules(source, &mut section_info, &mut problems);
    let mut settings = Settings::read(DirectiveReader::new(source, &mut problems), default_rules);
    let mut scanned = match open_sudoku::is_open_sudoku(source.text) {
        true => open_sudoku::read(source.text),
        false => scan::as_stated(source, &settings),
    };
    let has_region_map = region_map::take(source.text, &mut scanned);
    problems.append(&mut scanned.problems);
    settings.is_sound &= !has_region_map;
    settings.has_regions |= has_region_map;
    let mut resolver = Resolver::default();
    let mut puzzles = Vec::with_capacity(scanned.grids.len());
    let mut of_grids = Vec::new();
    for mut grid in scanned.grids {
        let digits = symbols::of(source, &settings, &mut grid, &mut of_grids);
        let rules = resolver.rules(source, &settings, &grid, digits.numbers, &mut of_grids);
        puzzles.push(interpret::interpret(source, grid, &settings, (digits, rules), &mut of_grids));
    }
    let is_unread = puzzles.is_empty() || puzzles.iter().any(|parsed| !parsed.is_sound);
    let is_sizeless = is_unread && source.named("size").next().is_none() && source.cursor.is_none();
    // Whatever else is said of such a grid is misleading.
    problems.extend(
        is_sizeless
            .then(|| shape::rows::missing_size(source))
            .flatten()
            .map_or(of_grids, |it| vec![it]),
    );
    if puzzles.is_empty() && problems.is_empty() {
        problems.extend(missing_grid(source));
    }
    ParsedChunk { section_info, own_rules: settings.own_rules, puzzles, problems }
}

fn missing_grid(source: &Source) -> Option<Diagnostic> {
    let needs_grid = |it: &&Directive| {
        ["solution", own_lines::USE.name, own_lines::REQUIRE.name].iter().any(|name| it.is(name))
            || hidden::lines::names(source.text, it).next().is_some()
            || keywords::family(it).is_some()
    };
    let directive = source.directives.iter().find(needs_grid)?;
    let message = "this puzzle has no grid yet; write one, with `.` for each empty cell";
    let is_whole_puzzle = source.span == source.section && !source.holds_defaults;
    let problem = Diagnostic::new(Code::MissingGrid, directive.span(), message);
    is_whole_puzzle.then(|| source.excuse(problem, source.cursor.is_some(), message))
}

/// Every chunk of a text, under no default rules.
pub fn read_all(text: &str) -> Vec<ParsedChunk> {
    let outline = syntax::Outline::new(text, &SudokuGrammar);
    outline.chunks.iter().map(|&chunk| read(&outline.source(text, chunk), &[])).collect()
}
