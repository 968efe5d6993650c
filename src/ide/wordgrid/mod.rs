//! The editor's view of `.wordgrid` text.

mod changes;
mod checks;
mod completion;
mod drawing;
mod format;
mod hover;
mod navigation;
mod tools;

use std::cell::OnceCell;
use std::hash::Hash;
use std::sync::Arc;

use super::page::{Context, Page};
use super::read_back::Meaning;
use super::{Assist, Completion, Findings, Hint, Listing, Markup, Preview, Token, View};
use crate::base::{fingerprint, prose};
use crate::render::Figure;
use crate::syntax::{Change, Edit, Finding, Fix, Heading, Span};
use crate::wordgrid::read::{self, Sheet, Written};
use crate::wordgrid::{Direction, Grid, Puzzle, Survey, Walk};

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
        let sheet = read::read(&cx.source, &cx.env.settings.default_rules);
        WordgridPage { cx, sheet, survey: OnceCell::new() }
    }

    /// None without a grid.
    fn wordgrid(&self) -> Option<Wordgrid<'_>> {
        let written = self.sheet.written.as_ref().filter(|written| written.has_grid())?;
        let survey = self.survey.get_or_init(|| {
            let key = fingerprint(|hasher| written.puzzle.hash(hasher));
            self.cx.env.remember(key, Survey::bytes, |budget| Survey::new(&written.puzzle, budget))
        });
        Some(Wordgrid { cx: &self.cx, written, survey })
    }
}

impl WordgridPage<'_> {
    /// The puzzle, for the features that would give away where its words are.
    fn with_places(&self) -> Option<Wordgrid<'_>> {
        self.wordgrid().filter(|wordgrid| wordgrid.shows_places())
    }
}

impl<'a> Wordgrid<'a> {
    fn text(self) -> &'a str {
        self.cx.source.text
    }

    fn puzzle(self) -> &'a Puzzle {
        &self.written.puzzle
    }

    fn grid(self) -> &'a Grid {
        &self.written.puzzle.grid
    }

    fn span_of(self, cell: usize) -> Span {
        self.written.cells.span_of(cell)
    }

    /// The cell as it is written.
    fn typed(self, cell: usize) -> &'a str {
        self.span_of(cell).of(self.text())
    }

    /// The word as its first entry has it.
    fn name(self, word: usize) -> String {
        prose::excerpt(self.written.entry_of(word).span.of(self.text()))
    }

    /// What the cells spell, as they are written.
    fn spelling(self, path: &[usize]) -> String {
        const MORE_THAN_AN_EXCERPT: usize = 100;
        let cells = path.iter().take(MORE_THAN_AN_EXCERPT);
        prose::excerpt(&String::from_iter(cells.map(|&cell| self.typed(cell))))
    }

    /// "from r1c1 to r1c4, going east"
    fn place(self, path: &[usize]) -> String {
        let grid = self.grid();
        let &[first, .., last] = path else { return format!("at {}", grid.pos(path[0])) };
        let ends = format!("from {} to {}", grid.pos(first), grid.pos(last));
        match grid.direction_of(path, self.puzzle().rule.wraps) {
            Some(direction) => format!("{ends}, going {}", direction.word()),
            None => ends,
        }
    }

    fn shows_places(self) -> bool {
        self.cx.env.settings.spoilers
    }

    /// The path as related information.
    fn mention(self, path: &[usize]) -> (Span, String) {
        (self.span_of(path[0]), self.place(path))
    }

    fn setting_fix(self, name: &str, value: &str) -> Fix {
        self.cx.source.setting_fix(name, value, self.written.anchor)
    }
}

impl Page for WordgridPage<'_> {
    fn heading(&self) -> &Heading {
        &self.sheet.heading
    }

    fn problems(&self) -> &[Finding] {
        &self.sheet.problems
    }

    fn check(&self, findings: &mut Findings) {
        if let Some(written) = &self.sheet.written {
            checks::duplicate_word::check(&self.cx, written, findings);
        }
        if let Some(wordgrid) = self.wordgrid().filter(|it| it.written.has_sound_rule) {
            checks::run(wordgrid, findings);
        }
    }

    fn hover(&self, offset: usize) -> Option<(Span, Markup)> {
        hover::hover(self.wordgrid()?, offset)
    }

    fn assists(&self, _: usize) -> Vec<Assist> {
        tools::offered(self)
    }

    fn run_assist(&self, id: &str, _: usize) -> Result<Change, String> {
        tools::run(self, id)
    }

    fn listings(&self) -> Vec<Listing> {
        let source = self.cx.source;
        let Some(written) = self.sheet.written.as_ref().filter(|it| it.has_grid()) else {
            return Vec::new();
        };
        let Puzzle { grid, words, .. } = &written.puzzle;
        let words = prose::count(words.len(), "word");
        vec![Listing {
            name: self.sheet.heading.title.map(|title| prose::caption(title.of(source.text))),
            detail: format!("{} by {}, {words}", grid.rows, grid.columns),
            span: source.span.trim(source.text).cover(written.anchor),
            anchor: written.anchor,
        }]
    }

    fn summary(&self, _: usize) -> String {
        let Some(wordgrid) = self.wordgrid().filter(|it| it.written.is_sound()) else {
            return "has errors".into();
        };
        let places = &wordgrid.survey.places;
        let found = places.iter().filter(|it| it.is_found()).count();
        let summary = format!("{found} of {} found", prose::count(places.len(), "word"));
        match places.iter().filter(|it| it.is_undecided()).count() {
            0 => summary,
            undecided => format!("{summary} · {undecided} undecided"),
        }
    }

    fn preview(&self, _: usize, view: View) -> Preview {
        self.wordgrid().map(|wordgrid| drawing::preview(wordgrid, view)).unwrap_or_default()
    }

    fn figure(&self, _: usize) -> Result<Figure, String> {
        drawing::figure(self.wordgrid().ok_or("there is no grid to draw")?)
    }

    fn hints(&self) -> Vec<Hint> {
        self.with_places().map_or(Vec::new(), navigation::hints)
    }

    fn highlights(&self, offset: usize) -> Vec<Span> {
        self.with_places().map_or(Vec::new(), |wordgrid| navigation::highlights(wordgrid, offset))
    }

    fn definition(&self, offset: usize) -> Option<Span> {
        let wordgrid = self.with_places()?;
        Some(wordgrid.span_of(navigation::paths_at(wordgrid, offset)?.first()?[0]))
    }

    fn tokens(&self) -> Vec<(Span, Token)> {
        let mut tokens = self.wordgrid().map_or(Vec::new(), navigation::cell_tokens);
        let entries = self.sheet.written.iter().flat_map(|written| &written.entries);
        tokens.extend(entries.map(|(entry, _)| (entry.span, Token::Text)));
        tokens
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        self.wordgrid().map_or(Vec::new(), |wordgrid| completion::words(wordgrid, offset))
    }

    fn values(&self, keyword: &str) -> Vec<(&'static str, &'static str)> {
        match keyword {
            "rules" => {
                let walks = Walk::NAMES.map(|(name, walk)| (name, walk.summary()));
                walks.into_iter().chain([("wrap", "Opposite edges are neighbours.")]).collect()
            }
            "directions" => {
                Direction::ALL.map(|direction| (direction.name(), direction.word())).into()
            }
            "accents" => vec![("ignore", "é matches e."), ("count", "é and e differ.")],
            _ => Vec::new(),
        }
    }

    fn format(&self) -> Vec<Edit> {
        self.sheet.written.iter().filter_map(|it| format::redraw(&self.cx.source, it)).collect()
    }

    fn meanings(&self) -> Vec<Meaning> {
        self.sheet.written.iter().map(|it| changes::meaning(self.cx.source.text, it)).collect()
    }

    fn caveat(&self, _: usize) -> Option<String> {
        let wordgrid = self.wordgrid()?;
        let unfilled = wordgrid.grid().empty_cells().count();
        let unfound = wordgrid.survey.places.iter().filter(|places| !places.is_found()).count();
        if !wordgrid.written.is_sound() {
            Some("this puzzle has a row or a rule that could not be read".into())
        } else if unfilled > 0 {
            Some(format!("this grid has {} with no letter yet", prose::count(unfilled, "cell")))
        } else if unfound > 0 {
            Some(format!("the answer lacks {} of the list", prose::count(unfound, "word")))
        } else {
            None
        }
    }
}
