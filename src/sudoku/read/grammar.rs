//! What the outline of a document needs to know about `.sudoku` text.

use syntax::{Directive, Grammar, IsDeclared, Keyword, Source, Span};

use super::foreign::open_sudoku;
use super::genres::Passage;
use super::hidden::lines;
use super::raw_grid::{RawGrid, ScanResult};
use super::scan::scan;
use super::shape::{Extent, rows};
use super::{directives, forced_cut, keywords, marks, one_line, own_lines, regions, solution};
use crate::expression::Scope;
use crate::variants::GENRES;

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

    fn declared_names(&self, text: &str, directive: &Directive) -> Vec<String> {
        let names: Vec<&str> = match directive.keyword.map_or("", |keyword| keyword.name) {
            "define" => return vec![Scope::key(own_lines::defined_name(text, directive).of(text))],
            "require" => return vec!["require".into()],
            "unknown" => {
                return lines::names(text, directive)
                    .map(|it| directives::unknown_key(it.of(text)))
                    .collect();
            }
            "layer" | "helper" | "loop" | "path" => {
                lines::names(text, directive).map(|it| it.of(text)).collect()
            }
            "rules" => {
                let is_named = |index: &usize| {
                    directive
                        .words(text)
                        .any(|it| it.of(text).eq_ignore_ascii_case(GENRES[*index].keyword))
                };
                let genres = (0..GENRES.len())
                    .filter(is_named)
                    .map(|it| Passage::of_genre(it, directive.value));
                genres.flat_map(|it| &it.rules.scope.hidden).map(|it| it.name.as_str()).collect()
            }
            _ => Vec::new(),
        };
        // A layer called `black` leaves the black dots alone.
        names.into_iter().filter(|name| keywords::named(name).is_none()).map(Scope::key).collect()
    }

    fn declared_directive(&self, text: &str, line: Span, names: IsDeclared) -> Option<Directive> {
        directives::declared(text, line, names)
    }

    fn forced_cut(&self, text: &str, lines: Span) -> Option<usize> {
        forced_cut::find(text, lines)
    }

    fn block(&self, text: &str, directive: &Directive, below: Span) -> Option<Span> {
        match (directive.keyword?.name, directive.value.is_empty()) {
            ("solution", true) => {
                rows::block(text, directive, below).or_else(|| solution::lines(text, below))
            }
            ("regions", true) => {
                rows::block(text, directive, below).or_else(|| regions::lines(text, below))
            }
            ("define" | "require" | "value", false) => {
                own_lines::continuation(text, directive, below)
            }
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
        let extent = source.named("size").next().and_then(|it| Extent::read(source.text, it).ok());
        let scanned =
            extent.map_or_else(|| scan(source, None), |it| rows::scan(source, Some(it), None));
        !scanned.grids.is_empty()
    }
}
