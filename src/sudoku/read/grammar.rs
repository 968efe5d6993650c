//! What the outline of a document needs to know about `.sudoku` text.

use syntax::{Directive, Grammar, IsDeclared, Keyword, Source, Span};

use super::foreign::open_sudoku;
use super::raw_grid::{RawGrid, ScanResult};
use super::scan::scan;
use super::{directives, forced_cut, keywords, marks, one_line, own_lines, regions, solution};
use crate::expression::Scope;

/// Below a grid, this many bytes more than it has itself are looked at for what belongs to it.
const LOOKAHEAD: usize = 200;

pub struct SudokuGrammar;

impl Grammar for SudokuGrammar {
    fn keywords(&self) -> &'static [Keyword] {
        keywords::all()
    }

    fn is_content(&self, text: &str, candidate: &Directive) -> bool {
        let name = candidate.name.of(text);
        let is_row_label = name.len() == 1 || name.eq_ignore_ascii_case("row");
        is_row_label
            || syntax::array::start(text, candidate.span()).is_some()
            || one_line::puzzle(text, candidate.span(), None).is_some()
            || marks::is_line_of_sets(text, candidate.span())
    }

    fn directive(&self, text: &str, line: Span) -> Option<Directive> {
        let Some(directive) = Directive::parse(text, line, self.keywords()) else {
            return own_lines::garbled(text, line)
                .or_else(|| directives::malformed(text, line))
                .or_else(|| directives::unknown_rule(text, line));
        };
        if directives::is_labelled_puzzle(text, &directive) {
            None
        } else if self.is_directive(text, &directive) {
            Some(directive)
        } else {
            directives::unknown_rule(text, line)
        }
    }

    fn declared_name(&self, text: &str, directive: &Directive) -> Option<String> {
        match directive.keyword?.name {
            "define" => Some(Scope::key(own_lines::defined_name(text, directive).of(text))),
            "require" => Some("require".into()),
            _ => None,
        }
    }

    fn declared_directive(&self, text: &str, line: Span, names: IsDeclared) -> Option<Directive> {
        directives::declared(text, line, names)
    }

    fn forced_cut(&self, text: &str, lines: Span) -> Option<usize> {
        forced_cut::find(text, lines)
    }

    fn block(&self, text: &str, directive: &Directive, below: Span) -> Option<Span> {
        match (directive.keyword?.name, directive.value.is_empty()) {
            ("solution", true) => solution::lines(text, below),
            ("regions", true) => regions::lines(text, below),
            ("define" | "require", false) => own_lines::continuation(text, directive, below),
            _ => None,
        }
    }

    fn stands_alone(&self, text: &str, lines: Span) -> bool {
        let ScanResult { grids, problems, .. } = scan(&Source::bare(text, lines), None);
        // A short line may be a row of a larger grid.
        let is_sure = |it: &RawGrid| it.is_whole() && !(it.layout.is_flat() && it.size < 6);
        if grids.is_empty() || !problems.is_empty() || !grids.iter().all(is_sure) {
            return false;
        }
        // Its solution or its cages may follow.
        let below = syntax::raw_lines(text, Span::new(lines.end(), text.len()));
        let below =
            below.take_while(|(line, _)| line.start() < lines.end() + lines.len() + LOOKAHEAD);
        let wider = Span::new(lines.start(), below.last().map_or(lines.end(), |(_, next)| next));
        let again = scan(&Source::bare(text, wider), None).grids;
        let links = |it: &RawGrid| (it.solution.is_some(), it.has_unread_rules);
        again.iter().map(links).take(grids.len()).eq(grids.iter().map(links))
    }

    fn has_own_format(&self, text: &str) -> bool {
        open_sudoku::is_open_sudoku(text)
    }

    fn holds_grid(&self, source: &Source) -> bool {
        !scan(source, None).grids.is_empty()
    }
}
