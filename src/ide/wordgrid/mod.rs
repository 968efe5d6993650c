//! The editor's view of `.wordgrid` text.

mod answers;
mod assists;
mod build;
mod changes;
mod checks;
mod completion;
mod composed;
mod drawing;
mod figure;
mod form;
mod format;
mod hover;
mod list;
mod navigation;
mod operations;
mod starts;
mod typing;

use std::cell::OnceCell;
use std::hash::Hash;
use std::sync::Arc;

use base::{Budget, fingerprint, prose};
use syntax::{Code, Diagnostic, Edit, Fix, SectionInfo, Span};
use wordgrid::read::{self, ParsedChunk, ParsedPuzzle};
use wordgrid::{Grid, Puzzle, SearchResults, offensive};

pub use self::answers::{DictionaryWords, Offensive, ScoredWord, SolvedWordgrid};
pub(super) use self::assists::BUILD;
use self::typing::Typing;
use crate::analysis::{
    Assist, Attempt, Checks, Completion, Context, Diagnostics, Figure, Form, Game, Hint, Likeness,
    Lookups, Markup, Meaning, Operation, OutlineItem, Preview, Puzzles, Rewrites, Token, View,
};

/// In cells and words together.
const MAX_SMALL_PUZZLE: usize = 1000;
const STEPS_NOT_REMEMBERED: u64 = 5000;

pub(super) struct WordgridAnalysis<'a> {
    cx: Context<'a>,
    chunk: ParsedChunk,
    search_results: OnceCell<Arc<SearchResults>>,
}

/// A puzzle that has a grid, with its searches done.
#[derive(Clone, Copy)]
struct Wordgrid<'a> {
    cx: &'a Context<'a>,
    parsed: &'a ParsedPuzzle,
    search_results: &'a SearchResults,
    /// What the section's `allow:` lines name.
    allowed: &'a [Code],
}

impl<'a> WordgridAnalysis<'a> {
    pub(super) fn read(cx: Context<'a>) -> WordgridAnalysis<'a> {
        let mut chunk = read::read(&cx.source, &cx.env.settings.word_rules);
        list::excuse_spangram(&cx.source, &mut chunk);
        if let Some(typing) = Typing::of(&cx.source, chunk.parsed.as_ref()) {
            chunk.problems = chunk.problems.into_iter().map(|it| typing.excuse(it)).collect();
        }
        WordgridAnalysis { cx, chunk, search_results: OnceCell::new() }
    }

    /// The first line of a list that is waiting for its grid, or its title if the list is a default.
    pub(super) fn list_without_grid(&self) -> Option<Span> {
        let source = &self.cx.source;
        let parsed = self.chunk.parsed.as_ref().filter(|it| list::is_list(source, it))?;
        let first = parsed.entries.first().map_or(parsed.anchor, |it| it.0.span.min(parsed.anchor));
        let top = syntax::line_around(source.text, Span::point(source.span.start()));
        Some(if source.span.contains(first) { first } else { top })
    }

    /// Returns nothing if there is no grid.
    fn wordgrid(&self) -> Option<Wordgrid<'_>> {
        let parsed = self.chunk.parsed.as_ref().filter(|parsed| parsed.has_grid())?;
        let search_results = self.search_results.get_or_init(|| self.search(&parsed.puzzle));
        Some(Wordgrid {
            cx: &self.cx,
            parsed,
            search_results,
            allowed: &self.chunk.section_info.allowed,
        })
    }

    /// An ordinary word search takes less time to search than to remember.
    fn search(&self, puzzle: &Puzzle) -> Arc<SearchResults> {
        let env = self.cx.env;
        let search = |budget: &Budget| SearchResults::new(puzzle, budget);
        let whole = |budget: &Budget| Some(search(budget)).filter(|_| budget.poll().is_ok());
        let is_small = puzzle.grid.cells().len() + puzzle.words.len() <= MAX_SMALL_PUZZLE;
        match is_small.then(|| env.budget().within(STEPS_NOT_REMEMBERED, whole)).flatten() {
            Some(results) => results.into(),
            None => env.remember(fingerprint(|it| puzzle.hash(it)), SearchResults::bytes, search),
        }
    }

    fn allows_offence(&self) -> bool {
        self.chunk.section_info.allowed.contains(&Code::OffensiveWord)
    }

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
        &self.parsed.puzzle
    }

    fn grid(self) -> &'a Grid {
        &self.parsed.puzzle.grid
    }

    fn span_of(self, cell: usize) -> Span {
        self.parsed.cells.span_of(cell)
    }

    /// The cell as it is written.
    fn typed(self, cell: usize) -> &'a str {
        self.span_of(cell).of(self.text())
    }

    /// The word as its first entry has it.
    fn name(self, word: usize) -> String {
        prose::excerpt(self.parsed.entry_of(word).span.of(self.text()))
    }

    /// What the cells spell, as they are written.
    fn spelling(self, path: &[usize]) -> String {
        const MORE_THAN_AN_EXCERPT: usize = 100;
        let cells = path.iter().take(MORE_THAN_AN_EXCERPT);
        prose::excerpt(&String::from_iter(cells.map(|&cell| self.typed(cell))))
    }

    /// Says where a path runs, as in "from r1c1 to r1c4, going across".
    fn place(self, path: &[usize]) -> String {
        let grid = self.grid();
        let &[first, .., last] = path else { return format!("at {}", grid.pos(path[0])) };
        let ends = format!("from {} to {}", grid.pos(first), grid.pos(last));
        match grid.direction_of(path, self.puzzle().rule.edges()) {
            Some(direction) => format!("{ends}, going {}", direction.word()),
            None => ends,
        }
    }

    fn allows_offence(self) -> bool {
        self.allowed.contains(&Code::OffensiveWord)
    }

    fn shows_places(self) -> bool {
        self.cx.env.settings.spoilers
    }

    /// The path as related information.
    fn mention(self, path: &[usize]) -> (Span, String) {
        (self.span_of(path[0]), self.place(path))
    }

    fn setting_fix(self, name: &str, value: &str) -> Fix {
        self.cx.source.setting_fix(name, value, self.parsed.anchor)
    }
}

impl Checks for WordgridAnalysis<'_> {
    fn section_info(&self) -> &SectionInfo {
        &self.chunk.section_info
    }

    fn problems(&self) -> &[Diagnostic] {
        &self.chunk.problems
    }

    fn check(&self, diagnostics: &mut Diagnostics) {
        let run = |diagnostics: &mut Diagnostics| {
            if let Some(parsed) = &self.chunk.parsed {
                checks::duplicate_word::check(&self.cx, parsed, diagnostics);
            }
            if let Some(wordgrid) = self.wordgrid().filter(|it| it.parsed.is_understood) {
                checks::run(wordgrid, diagnostics);
            }
        };
        match Typing::of(&self.cx.source, self.chunk.parsed.as_ref()) {
            Some(typing) => diagnostics.mapping(|diagnostic| typing.excuse(diagnostic), run),
            None => run(diagnostics),
        }
    }

    fn likenesses(&self) -> Vec<(Likeness, Span)> {
        let is_finished = |it: &&ParsedPuzzle| {
            it.has_grid() && it.is_sound() && it.puzzle.grid.empty_cells().next().is_none()
        };
        let likeness = |parsed: &ParsedPuzzle| {
            let turns @ [upright, ..] = parsed.puzzle.grid.fingerprints_when_turned();
            (Likeness::new(turns.into_iter().fold(upright, u128::min), upright), parsed.anchor)
        };
        self.chunk.parsed.iter().filter(is_finished).map(likeness).collect()
    }
}

impl Lookups for WordgridAnalysis<'_> {
    fn hover(&self, offset: usize) -> Option<(Span, Markup)> {
        hover::hover(self.wordgrid()?, offset)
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
        let entries = self.chunk.parsed.iter().flat_map(|parsed| &parsed.entries);
        tokens.extend(entries.map(|(entry, _)| (entry.span, Token::Text)));
        tokens
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        let mut completions = starts::completions(&self.cx.source, offset);
        completions.extend(self.wordgrid().map_or(Vec::new(), |it| completion::words(it, offset)));
        completions
    }
}

impl Rewrites for WordgridAnalysis<'_> {
    fn assists(&self, offset: usize) -> Vec<Assist> {
        assists::offered(self, offset)
    }

    fn run_assist(&self, id: &str, offset: usize) -> Attempt {
        assists::run(self, id, offset)
    }

    fn forms(&self) -> Vec<Form> {
        self.chunk.parsed.iter().filter_map(|it| form::of(&self.cx.source, it)).collect()
    }

    fn format(&self) -> Vec<Edit> {
        self.chunk.parsed.iter().filter_map(|it| format::redraw(&self.cx.source, it)).collect()
    }

    fn meanings(&self) -> Vec<Meaning> {
        self.chunk.parsed.iter().map(|it| changes::meaning(self.cx.source.text, it)).collect()
    }
}

impl Puzzles for WordgridAnalysis<'_> {
    fn outline_items(&self) -> Vec<OutlineItem> {
        let source = self.cx.source;
        let Some(parsed) = self.chunk.parsed.as_ref().filter(|it| it.has_grid()) else {
            return Vec::new();
        };
        let Puzzle { grid, words, .. } = &parsed.puzzle;
        let words = prose::count(words.len(), "word");
        vec![OutlineItem {
            name: self.chunk.section_info.title.map(|title| prose::caption(title.of(source.text))),
            detail: format!("{} by {}, {words}", grid.rows, grid.columns),
            span: source.span.trim(source.text).cover(parsed.anchor),
            anchor: parsed.anchor,
        }]
    }

    fn summary(&self, _: usize) -> String {
        let Some(wordgrid) = self.wordgrid().filter(|it| it.parsed.is_sound()) else {
            let is_unfinished = self.chunk.problems.iter().all(|it| it.code == Code::Unfinished);
            return if is_unfinished { "unfinished" } else { "has errors" }.into();
        };
        let places = &wordgrid.search_results.places;
        let found = places.iter().filter(|it| it.is_found()).count();
        let undecided = places.iter().filter(|it| it.is_undecided()).count();
        let rule = wordgrid.puzzle().rule;
        let facts = [
            (!places.is_empty())
                .then(|| format!("{found} of {} found", prose::count(places.len(), "word"))),
            (undecided > 0).then(|| format!("{undecided} undecided")),
            Some(format!("rules: {rule} ({})", rule.movement.gist())),
            offensive::missing_list(wordgrid.puzzle()),
        ];
        prose::join(facts.into_iter().flatten(), " · ")
    }

    fn preview(&self, _: usize, view: View) -> Preview {
        self.wordgrid().map(|wordgrid| drawing::preview(wordgrid, view)).unwrap_or_default()
    }

    fn operate(&self, _: usize, operation: &Operation) -> Attempt {
        let parsed = self.chunk.parsed.as_ref().ok_or("there is no grid here")?;
        operations::operate(self.cx.source.text, parsed, operation)
    }

    fn figure(&self, _: usize) -> Result<Figure, String> {
        figure::figure(self)
    }

    fn game(&self, _: usize) -> Result<Game, String> {
        figure::game(self)
    }

    fn caveat(&self, _: usize) -> Option<String> {
        let wordgrid = self.wordgrid()?;
        let unfilled = wordgrid.grid().empty_cells().count();
        let unfound =
            wordgrid.search_results.places.iter().filter(|places| !places.is_found()).count();
        if !wordgrid.parsed.is_sound() {
            Some("this puzzle has a row or a rule that could not be read".into())
        } else if unfilled > 0 {
            Some(format!("this grid still has {}", prose::count(unfilled, "empty cell")))
        } else if unfound > 0 {
            Some(format!("the grid is missing {} from the list", prose::count(unfound, "word")))
        } else {
            None
        }
    }
}
