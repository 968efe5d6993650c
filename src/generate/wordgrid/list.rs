//! Reading the lists that grids are to be built from.

use base::{Budget, prose};
use ide::settings::is_word_rule;
use ide::{Document, Language};
use rustc_hash::FxHashMap;
use syntax::cells::is_separator;
use syntax::{Code, Diagnostic, Edit, Item, Source, Span};
use wordgrid::compose::{Extent, Sizing};
use wordgrid::letters::{Case, SHARP_S};
use wordgrid::plan::Plan;
use wordgrid::read::{self, ParsedChunk, ParsedPuzzle};
use wordgrid::rule_names::DirectionName;
use wordgrid::{Rule, SearchResults, dictionary};

use super::WordgridOrder;

/// The steps for finding out whether a grid already has its words.
const STEPS_TO_RECOGNISE: u64 = 5_000_000;

pub(super) enum ListError {
    /// A line of the list cannot be read.
    Mistake(String),
    /// The text is not a list, or the options do not suit it.
    Unsuitable(String),
}

impl ListError {
    fn unsuitable(cause: &str) -> ListError {
        ListError::Unsuitable(cause.into())
    }

    fn mistake(text: &str, problem: &Diagnostic) -> ListError {
        ListError::Mistake(format!(
            "`{}`: {}",
            prose::excerpt(problem.span.of(text)),
            problem.message
        ))
    }
}

/// The words for one puzzle, with the directives and the grid of dots that came with them.
pub(super) struct List {
    /// The file's defaults, and then the list's own section.
    document: Document,
    /// Its rule and its plan take in what the order asks for.
    pub(super) parsed: ParsedPuzzle,
    /// How many earlier lists of the file have the same title.
    pub(super) namesakes: usize,
    /// The options for which it has other values of its own.
    overruled: Vec<&'static str>,
}

impl WordgridOrder {
    /// The lists of a file. If there are several, each comes with a name for messages.
    pub(super) fn lists(&self, text: &str) -> Vec<(Option<String>, Result<List, ListError>)> {
        let file = Document::new(text.to_owned(), Language::Wordgrid);
        let mut sections: Vec<Source> =
            file.chunks().iter().map(|&chunk| file.source(chunk)).collect();
        if let Some(refusal) = &file.refusal {
            return vec![(None, Err(ListError::Unsuitable(refusal.message.clone())))];
        }
        if sections.iter().filter_map(title).count() <= 1 {
            return vec![(None, self.list("", text, 0))];
        }
        let mut defaults = "";
        if let Some(source) = sections.first().filter(|it| it.holds_defaults) {
            if let Some(problem) = read::read(source, &self.rules()).problems.first() {
                return vec![(None, Err(ListError::mistake(text, problem)))];
            }
            defaults = sections.remove(0).span.of(text);
        }
        let mut titles: FxHashMap<&str, usize> = FxHashMap::default();
        let list = |(index, source): (usize, &Source)| {
            let title = title(source).map_or("", |title| title.of(text));
            let namesakes = *titles.entry(title).and_modify(|count| *count += 1).or_default();
            let is_telling = !title.is_empty() && namesakes == 0;
            let name =
                if is_telling { prose::excerpt(title) } else { format!("list {}", index + 1) };
            (Some(name), self.list(defaults, source.span.of(text), namesakes))
        };
        sections.iter().enumerate().map(list).collect()
    }

    fn list(&self, defaults: &str, section: &str, namesakes: usize) -> Result<List, ListError> {
        let (mut document, mut chunk) = self.read(format!("{defaults}{section}"))?;
        match &chunk.parsed {
            Some(parsed) if has_dots(&document.text, parsed) => {}
            Some(parsed) if is_finished(&document.text, parsed) => return Err(has_grid()),
            Some(parsed) if parsed.entries.iter().any(|(entry, _)| entry.clue.is_some()) => {
                if parsed.has_grid() {
                    return Err(has_grid());
                }
            }
            _ => {
                (document, chunk) = self.read(format!("{defaults}{}", as_list(section)))?;
                if chunk.parsed.as_ref().is_some_and(ParsedPuzzle::has_grid) {
                    return Err(has_grid());
                }
            }
        }
        if let Some(edits) = spangram_entry(&document, &chunk) {
            (document, chunk) = self.read(Edit::apply(edits, &document.text))?;
        }
        if let Some(edits) = self.cell_for_sharp_s(&document, &chunk) {
            (document, chunk) = self.read(Edit::apply(&edits, &document.text))?;
        }
        if let Some(problem) = chunk.problems.iter().find(|it| it.code != Code::MissingGrid) {
            return Err(ListError::mistake(&document.text, problem));
        }
        let parsed = chunk.parsed.filter(|parsed| !parsed.puzzle.words.is_empty());
        let mut parsed =
            parsed.ok_or(ListError::unsuitable("there are no words to build a grid from"))?;
        let overruled = self.overruled(&parsed);
        self.apply(&mut parsed, &document.text)?;
        Ok(List { document, parsed, namesakes, overruled })
    }

    fn overruled(&self, parsed: &ParsedPuzzle) -> Vec<&'static str> {
        fn differ<T: PartialEq>(own: Option<T>, asked: Option<T>) -> bool {
            own.zip(asked).is_some_and(|(own, asked)| own != asked)
        }
        let (own, asked) = (&parsed.plan, &self.plan);
        let alphabet = |plan: &Plan| plan.alphabet.as_ref().map(|it| it.text().to_lowercase());
        let asked_rule = (!self.rules.is_empty()).then(|| Rule::named(&self.rules).to_string());
        let options = [
            ("rules", differ(Some(parsed.puzzle.rule.to_string()), asked_rule)),
            ("size", differ(own.size, asked.size)),
            ("shape", differ(own.shape, asked.shape)),
            ("difficulty", differ(own.difficulty, asked.difficulty)),
            ("alphabet", differ(alphabet(own), alphabet(asked))),
        ];
        options.into_iter().filter_map(|(name, differs)| differs.then_some(name)).collect()
    }

    fn read(&self, text: String) -> Result<(Document, ParsedChunk), ListError> {
        let document = Document::new(text, Language::Wordgrid);
        let &last =
            document.chunks().last().ok_or(ListError::unsuitable("this is not a list of words"))?;
        let chunk = read::read(&document.source(last), &self.rules());
        Ok((document, chunk))
    }

    /// The letter case of the grid that is built for a list.
    pub(super) fn case_for(&self, parsed: &ParsedPuzzle) -> Case {
        self.case.unwrap_or(if parsed.has_grid() { parsed.case } else { Case::Upper })
    }

    /// Only among capitals is ß spelt SS. Elsewhere these edits give it a cell, unless the list
    /// says how to spell it.
    fn cell_for_sharp_s(&self, document: &Document, chunk: &ParsedChunk) -> Option<Vec<Edit>> {
        let (text, parsed) = (&document.text, chunk.parsed.as_ref()?);
        let source = document.source(*document.chunks().last()?);
        let value = |name| source.named(name).next().map_or("", |it| it.value.of(text));
        let mut typed = parsed.entries.iter().map(|(entry, _)| entry.span.of(text));
        let is_wanted = self.case_for(parsed) == Case::Lower
            && !value("accents").contains(SHARP_S)
            && (typed.any(|it| it.contains(SHARP_S)) || value("message").contains(SHARP_S));
        let accents = format!("{} ß=ß", value("accents"));
        is_wanted.then(|| source.set_directive("accents", accents.trim_start(), parsed.anchor))
    }

    /// Gives the list what the order asks for.
    fn apply(&self, parsed: &mut ParsedPuzzle, text: &str) -> Result<(), ListError> {
        if !self.rules.iter().all(|name| is_word_rule(name)) {
            return Err(ListError::unsuitable(
                "the rule of a new grid must be straight, snake, boggle or strands",
            ));
        }
        let words = parsed.puzzle.words.len();
        if let Some(pick) = self.pick.filter(|&pick| pick > words) {
            return Err(ListError::Mistake(format!(
                "--pick asks for {pick} words, but the list has {words}"
            )));
        }
        parsed.set_plan(parsed.plan.clone().or(&self.plan), text);
        if !self.directions.is_empty() {
            if !parsed.puzzle.rule.is_straight() {
                return Err(ListError::unsuitable(
                    "--directions only applies to the rule `straight`",
                ));
            }
            parsed.puzzle.rule.directions = DirectionName::combine(self.directions.iter().copied());
            parsed.plan.states_directions = true;
        }
        // The printed rules should tell the solver where not to look, unless words are there already.
        let grid = &parsed.puzzle.grid;
        if grid.cells().all(|cell| grid.letters(cell).is_empty()) {
            parsed.puzzle.rule = parsed.style(text).narrow(parsed.puzzle.rule);
        }
        Ok(())
    }
}

impl List {
    pub(super) fn text(&self) -> &str {
        &self.document.text
    }

    pub(super) fn source(&self) -> Source<'_> {
        let chunks = self.document.chunks();
        self.document.source(chunks[chunks.len() - 1])
    }

    pub(super) fn title(&self) -> Option<&str> {
        title(&self.source()).map(|title| title.of(self.text()))
    }

    pub(super) fn typed(&self, word: usize) -> &str {
        self.parsed.entry_of(word).span.of(self.text())
    }

    pub(super) fn extent(&self) -> Extent {
        let ParsedPuzzle { puzzle, plan, .. } = &self.parsed;
        if self.parsed.has_grid() { Extent::Fixed(puzzle.grid.clone()) } else { Extent::of(plan) }
    }

    pub(super) fn sizing(&self) -> Sizing {
        if self.parsed.has_grid() { Sizing::Drawn } else { Sizing::Stated }
    }

    /// What was passed over in reading it.
    pub(super) fn notes(&self) -> Vec<String> {
        let parsed = &self.parsed;
        let repeats = parsed.repeats().map(|(entry, _)| prose::excerpt(entry.span.of(self.text())));
        let mut notes: Vec<String> = repeats
            .map(|word| format!("{word} is in the list more than once, and was placed once"))
            .collect();
        notes.extend(self.overruled.iter().map(|name| {
            format!("--{name} was not used, because the list has a `{name}:` line of its own")
        }));
        if parsed.has_grid() && Extent::instead_of(&parsed.puzzle.grid, &parsed.plan).is_some() {
            notes.push(
                "the grid of dots was used, and not the size or shape that was asked for".into(),
            );
        }
        notes
    }
}

fn title(source: &Source) -> Option<Span> {
    source.directives.iter().find(|it| it.is("title")).map(|it| it.value)
}

fn has_grid() -> ListError {
    ListError::unsuitable(
        "this puzzle already has a grid; remove it, or replace its letters with dots",
    )
}

/// Words such as `U.S.A.` can be read as rows with dots too, but there the dots touch letters.
fn has_dots(text: &str, parsed: &ParsedPuzzle) -> bool {
    parsed.cells.rows.iter().any(|row| {
        let typed = row.span.of(text);
        typed.split(is_separator).any(|cell| cell == ".")
            || typed.contains('.') && typed.matches(['.', '_']).count() * 2 > typed.chars().count()
    })
}

/// Whether the rows are a grid that has most of its words, and not just more words.
fn is_finished(text: &str, parsed: &ParsedPuzzle) -> bool {
    let search = |budget: &Budget| SearchResults::new(&parsed.puzzle, budget).places;
    let has_most_words = || {
        let places = Budget::unlimited().within(STEPS_TO_RECOGNISE, search);
        // A list may repeat one of its lines, which then seems to be a word in a row.
        places.iter().filter(|it| it.is_found()).count() * 2 > places.len().max(2)
    };
    let is_spaced = |row: Span| row.of(text).split(' ').all(|cell| cell.chars().count() == 1);
    let rows = &parsed.cells.rows;
    let are_words = rows.iter().all(|row| dictionary::is_english(row.span.of(text)));
    let is_wide = parsed.puzzle.grid.columns > 1 && rows.len() > 1 && !parsed.entries.is_empty();
    is_wide && (rows.iter().all(|row| is_spaced(row.span)) || !are_words && has_most_words())
}

/// Puts the entries under `words:`, so that they are read as any list is, and never as a grid.
fn as_list(text: &str) -> String {
    let is_heading = |line: &str| {
        let line = line.trim().to_lowercase();
        line.ends_with(':') && !line.starts_with(char::is_numeric) && !line.starts_with("word")
    };
    let document = Document::new(text.to_owned(), Language::Wordgrid);
    let (mut above, mut entries) = (Vec::new(), Vec::new());
    for item in document.chunks().iter().flat_map(|&chunk| document.source(chunk).items()) {
        let (lines, is_directive) = match item {
            // A line with a colon and no known name stays in the list, where it may be a title.
            Item::Directive(it) => {
                let lines = syntax::line_around(text, it.name).cover(it.block);
                (lines.of(text), it.keyword.is_some_and(|it| it.name != "words"))
            }
            Item::Line(line) => (line.whole.of(text), false),
        };
        if is_directive || is_heading(lines) {
            above.push(lines);
        } else if !lines.trim().is_empty() {
            entries.push(lines);
        }
    }
    [above, vec!["words:"], entries].concat().join("\n")
}

/// A theme list need not repeat its spangram. These edits add it.
fn spangram_entry<'a>(document: &Document, chunk: &'a ParsedChunk) -> Option<&'a [Edit]> {
    let spangram = document.source(*document.chunks().last()?).named("spangram").next()?;
    let problem = chunk.problems.iter().find(|problem| problem.span == spangram.value)?;
    Some(&problem.fixes.first()?.change.edits)
}
