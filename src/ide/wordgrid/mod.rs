//! The editor's view of `.wordgrid` text.

mod checks;
mod hover;
mod navigation;
mod tools;

use std::cell::OnceCell;
use std::hash::Hash;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::page::{Context, Page};
use super::redraw::Redraw;
use super::{Completion, Hint, Listing, Markup, Preview, Report, Token, View};
use crate::base::{fingerprint, prose};
use crate::render::{self, Figure};
use crate::syntax::{Edit, Heading, Span};
use crate::wordgrid::read::{self, Sheet, Written};
use crate::wordgrid::{Direction, Path, Survey, Walk};

pub(super) struct WordgridPage<'a> {
    cx: Context<'a>,
    sheet: Sheet,
    survey: OnceCell<Arc<Survey>>,
}

/// The puzzle of a page, with its searches done.
#[derive(Clone, Copy)]
struct Wordgrid<'a> {
    cx: &'a Context<'a>,
    written: &'a Written,
    survey: &'a Survey,
}

impl<'a> WordgridPage<'a> {
    pub(super) fn read(cx: Context<'a>) -> WordgridPage<'a> {
        WordgridPage {
            sheet: read::read(&cx.source, &cx.env.settings.default_rules),
            cx,
            survey: OnceCell::new(),
        }
    }

    /// None without a grid.
    fn puzzle(&self) -> Option<Wordgrid<'_>> {
        let written = self.sheet.written.as_ref().filter(|written| written.has_grid())?;
        let survey = self.survey.get_or_init(|| {
            let bytes = |it: &Survey| {
                it.places
                    .iter()
                    .flat_map(|it| &it.paths)
                    .map(|path| 100 + 8 * path.len())
                    .sum::<usize>()
                    + 100 * it.places.len()
            };
            self.cx.env.remember(
                fingerprint(|hasher| written.puzzle.hash(hasher)),
                bytes,
                |budget| Survey::new(&written.puzzle, budget),
            )
        });
        Some(Wordgrid { cx: &self.cx, written, survey })
    }

    /// The text that each cell is shown with. Nothing if the grid is too large to draw.
    fn labels(&self) -> Option<Vec<&str>> {
        let (written, text) = (self.sheet.written.as_ref()?, self.cx.source.text);
        let grid = &written.puzzle.grid;
        let label = |cell| {
            if grid.letters(cell).is_empty() { "" } else { written.cells.span_of(cell).of(text) }
        };
        (grid.cells().len() <= render::wordgrid::MOST_CELLS)
            .then(|| grid.cells().map(label).collect())
    }
}

impl<'a> Wordgrid<'a> {
    fn text(self) -> &'a str {
        self.cx.source.text
    }

    /// The word as its first entry has it.
    fn name(self, word: usize) -> String {
        prose::excerpt(self.written.entry_of(word).span.of(self.text()))
    }

    /// What the cells spell, as they are written.
    fn spelling(self, path: &[usize]) -> String {
        prose::excerpt(
            &path
                .iter()
                .take(100)
                .map(|&cell| self.written.cells.span_of(cell).of(self.text()))
                .collect::<String>(),
        )
    }

    /// "from r1c1 to r1c4, going east"
    fn place(self, path: &[usize]) -> String {
        let (grid, rule) = (&self.written.puzzle.grid, self.written.puzzle.rule);
        let direction = grid
            .direction_of(path, rule.wraps)
            .map_or(String::new(), |it| format!(", going {}", it.word()));
        match path {
            [first, .., last] => {
                format!("from {} to {}{direction}", grid.pos(*first), grid.pos(*last))
            }
            _ => format!("at {}", prose::and(path.iter().map(|&cell| grid.pos(cell)))),
        }
    }

    fn start_of(self, path: &[usize]) -> Span {
        self.written.cells.span_of(path[0])
    }

    /// The paths that a solver is meant to find.
    fn answers(self) -> Vec<&'a Path> {
        (0..self.survey.places.len())
            .flat_map(|word| self.survey.answers(&self.written.puzzle, word))
            .collect()
    }
}

impl Page for WordgridPage<'_> {
    fn heading(&self) -> &Heading {
        &self.sheet.heading
    }

    fn check(&self) -> Report {
        let mut findings = self.sheet.problems.clone();
        if let Some(written) = &self.sheet.written {
            checks::duplicate_word::check(&self.cx, written, &mut findings);
        }
        if let Some(wordgrid) = self.puzzle().filter(|it| it.written.has_sound_rule) {
            checks::run(wordgrid, &mut findings);
        }
        Report { findings, ..Report::default() }
    }

    fn hover(&self, offset: usize) -> Option<(Span, Markup)> {
        hover::hover(self.puzzle()?, offset)
    }

    fn tools(&self, _: usize) -> Vec<&'static str> {
        tools::offered(self)
    }

    fn run_tool(&self, title: &str, _: usize) -> Result<Vec<Edit>, String> {
        tools::run(self, title)
    }

    fn listings(&self) -> Vec<Listing> {
        let source = self.cx.source;
        let listing = |written: &Written| Listing {
            name: self.sheet.heading.title.map(|title| title.of(source.text).to_owned()),
            detail: format!(
                "{} by {}, {}",
                written.puzzle.grid.rows,
                written.puzzle.grid.columns,
                prose::count(written.puzzle.words.len(), "word")
            ),
            span: source.span.trim(source.text).cover(written.anchor),
            anchor: written.anchor,
        };
        self.sheet.written.iter().filter(|written| written.has_grid()).map(listing).collect()
    }

    fn summary(&self, _: usize) -> String {
        let Some(Wordgrid { survey, .. }) = self.puzzle().filter(|it| it.written.is_sound()) else {
            return "has errors".into();
        };
        let count =
            |verdict| survey.places.iter().filter(|places| places.verdict() == verdict).count();
        let undecided = if count("undecided") > 0 {
            format!(" · {} undecided", count("undecided"))
        } else {
            String::new()
        };
        format!(
            "{} of {} found{undecided}",
            count("found"),
            prose::count(survey.places.len(), "word")
        )
    }

    fn preview(&self, _: usize, view: View) -> Preview {
        let (Some(wordgrid @ Wordgrid { written, survey, .. }), Some(labels)) =
            (self.puzzle(), self.labels())
        else {
            return Preview {
                svg: render::notice("This grid is too large to draw."),
                ..Preview::default()
            };
        };
        let grid = &written.puzzle.grid;
        let unwanted = survey
            .forbidden
            .iter()
            .flat_map(|it| &it.paths)
            .chain(&survey.offensive)
            .flatten()
            .copied();
        let errors: Vec<usize> =
            unwanted.chain(grid.cells().filter(|&cell| !written.cells.is_read(cell))).collect();
        let paths = if view.solution { wordgrid.answers() } else { Vec::new() };
        Preview {
            svg: render::wordgrid::draw(grid, &labels, &paths, &errors),
            cells: grid.cells().map(|it| written.cells.span_of(it)).collect(),
            steps: None,
        }
    }

    fn figure(&self, _: usize) -> Result<Figure, String> {
        let too_large = || {
            format!(
                "a grid of more than {} cells is too large to draw",
                render::wordgrid::MOST_CELLS
            )
        };
        let (wordgrid, labels) = self.puzzle().zip(self.labels()).ok_or_else(too_large)?;
        let (written, puzzle) = (wordgrid.written, &wordgrid.written.puzzle);
        let entry = |word: usize| {
            let typed = written.entry_of(word).span.of(wordgrid.text());
            puzzle.words[word]
                .count
                .filter(|&count| count > 1)
                .map_or(typed.to_owned(), |count| format!("{typed} ({count})"))
        };
        let has_key = self.cx.env.settings.spoilers && !puzzle.words.is_empty();
        Ok(Figure {
            svg: render::wordgrid::draw(&puzzle.grid, &labels, &[], &[]),
            key: has_key
                .then(|| render::wordgrid::draw(&puzzle.grid, &labels, &wordgrid.answers(), &[])),
            rules: puzzle.rules_in_words(),
            words: (0..puzzle.words.len()).map(entry).collect(),
            ..Figure::default()
        })
    }

    fn hints(&self) -> Vec<Hint> {
        self.puzzle().map_or(Vec::new(), navigation::hints)
    }

    fn highlights(&self, offset: usize) -> Vec<Span> {
        self.puzzle().map_or(Vec::new(), |wordgrid| navigation::highlights(wordgrid, offset))
    }

    fn definition(&self, offset: usize) -> Option<Span> {
        let wordgrid = self.puzzle()?;
        Some(wordgrid.start_of(wordgrid.survey.answer(wordgrid.written.entry_at(offset)?.1)?))
    }

    fn tokens(&self) -> Vec<(Span, Token)> {
        let entries =
            self.sheet.written.iter().flat_map(|it| &it.entries).map(|it| (it.0.span, Token::Text));
        self.puzzle().into_iter().flat_map(navigation::cell_tokens).chain(entries).collect()
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        self.puzzle().map_or(Vec::new(), |wordgrid| navigation::completions(wordgrid, offset))
    }

    fn values(&self, keyword: &str) -> Vec<(&'static str, &'static str)> {
        match keyword {
            "rules" => Walk::NAMES
                .iter()
                .map(|it| (it.0, it.1.summary()))
                .chain([("wrap", "Opposite edges are neighbours.")])
                .collect(),
            "directions" => {
                Direction::ALL.map(|direction| (direction.name(), direction.word())).into()
            }
            "accents" => vec![("ignore", "é matches e."), ("count", "é and e differ.")],
            _ => Vec::new(),
        }
    }

    /// A grid is left as it is if a cell of it could be taken for punctuation.
    fn format(&self) -> Vec<Edit> {
        let Some(written) =
            self.sheet.written.as_ref().filter(|it| it.is_sound() && it.puzzle.grid.columns > 1)
        else {
            return Vec::new();
        };
        let (grid, source) = (&written.puzzle.grid, self.cx.source);
        let cells: Vec<Span> = grid.cells().map(|cell| written.cells.span_of(cell)).collect();
        let shown: Vec<&str> = grid
            .cells()
            .map(|cell| if grid.is_hole(cell) { "_" } else { cells[cell].of(source.text) })
            .collect();
        if shown.iter().any(|cell| {
            cell.contains(|c| crate::syntax::cells::is_separator(c) || "#/:[{\"'".contains(c))
        }) {
            return Vec::new();
        }
        let width = shown.iter().map(|cell| cell.width()).max().unwrap_or(1);
        let row = |row: &[&str]| {
            prose::join(
                row.iter().map(|cell| format!("{cell}{}", " ".repeat(width - cell.width()))),
                " ",
            )
            .trim_end()
            .to_owned()
        };
        let rows: Vec<_> =
            shown.chunks(grid.columns).map(|cells| (cells.len(), row(cells))).collect();
        Redraw { text: source.text, cells, bounds: source.span }.with(&rows).into_iter().collect()
    }

    fn meaning(&self) -> Vec<u128> {
        self.sheet
            .written
            .iter()
            .map(|it| fingerprint(|hasher| (&it.puzzle, it.entries.len()).hash(hasher)))
            .collect()
    }
}
