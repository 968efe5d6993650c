//! A list that has no grid yet, although the reader may have taken some of its lines for one.

use base::prose;
use rustc_hash::FxHashSet;
use syntax::cells::is_separator;
use syntax::{Code, Diagnostic, Grammar, Source, Span};
use wordgrid::read::{ParsedChunk, ParsedPuzzle, WordgridGrammar};
use wordgrid::{Grid, Movement, Puzzle, Word, dictionary};

/// More lines of one length than this are a grid, unless they are known words.
const MAX_UNKNOWN_ROWS: usize = 3;

/// The words to build a grid from.
pub(super) struct List {
    /// Its grid has no cells.
    pub(super) puzzle: Puzzle,
    /// Where each word is first written.
    typed: Vec<Span>,
    /// In the order of the text.
    pub(super) entries: Vec<Span>,
    /// A spangram that the entries do not repeat.
    pub(super) unlisted: Option<Span>,
}

impl List {
    pub(super) fn of(source: &Source, parsed: &ParsedPuzzle) -> List {
        let puzzle = parsed.puzzle.with_grid(Grid::default());
        let typed = (0..puzzle.words.len()).map(|word| parsed.entry_of(word).span).collect();
        let entries = parsed.entries.iter().map(|(entry, _)| entry.span).collect();
        let mut list = List { puzzle, typed, entries, unlisted: None };
        let rows = parsed.cells.rows.iter().map(|row| row.span.trim_by(source.text, is_separator));
        for entry in rows.filter(|row| !parsed.accents.fold_bare(row.of(source.text)).is_empty()) {
            list.add(entry, parsed, source.text);
            list.entries.push(entry);
        }
        list.entries.sort_unstable();
        if let Some(spangram) = unread_spangram(source, parsed) {
            let known = list.typed.len();
            let word = list.add(spangram, parsed, source.text);
            (list.puzzle.spangram, list.unlisted) =
                (Some(word), (word == known).then_some(spangram));
        }
        list
    }

    /// Gives the index of the word, which may have been there already.
    fn add(&mut self, span: Span, parsed: &ParsedPuzzle, text: &str) -> usize {
        let (letters, words) = (parsed.accents.fold_bare(span.of(text)), &mut self.puzzle.words);
        words.iter().position(|word| word.letters == letters).unwrap_or_else(|| {
            words.push(Word { letters, count: None });
            self.typed.push(span);
            words.len() - 1
        })
    }

    pub(super) fn name(&self, word: usize, text: &str) -> String {
        prose::excerpt(self.typed[word].of(text))
    }
}

/// Whether the section could be a list with no grid.
pub(super) fn may_be_list(source: &Source, parsed: &ParsedPuzzle) -> bool {
    !parsed.has_grid() || are_rows_words(source, parsed)
}

/// Whether it is more likely that than a grid.
pub(super) fn is_list(source: &Source, parsed: &ParsedPuzzle) -> bool {
    may_be_list(source, parsed)
        && (parsed.cells.rows.len() <= MAX_UNKNOWN_ROWS || are_rows_english(source, parsed))
}

/// Bare words that have one length read as a grid. So may some lines of any list, such as the one
/// that is being typed, and then the other words have letters that no row has.
fn are_rows_words(source: &Source, parsed: &ParsedPuzzle) -> bool {
    let Puzzle { grid, words, rule, .. } = &parsed.puzzle;
    let rows = || parsed.cells.rows.iter().map(|row| row.span.of(source.text));
    let is_word = |row: &str| {
        let first = row.split(is_separator).next().unwrap_or_default();
        first.chars().all(char::is_alphabetic) && (first == row || first.chars().nth(2).is_some())
    };
    let is_just_begun = grid.cells().len() <= 2 && !words.is_empty();
    let look_like_words = rows().all(is_word) && rows().any(|row| row.chars().nth(1).is_some());
    let is_below_entry =
        parsed.entries.first().is_some_and(|(entry, _)| entry.span < parsed.anchor);
    if parsed.is_json
        || parsed.is_list_marked && !is_below_entry
        || !(look_like_words || is_just_begun)
    {
        return false;
    }
    // The first letters of a word may well be in any grid.
    let is_unfinished = words.last().is_some_and(|word| word.letters.len() < 3) && !is_just_begun;
    let words = &words[..words.len() - usize::from(is_unfinished)];
    let held: FxHashSet<char> = grid.cells().flat_map(|cell| grid.letters(cell)).copied().collect();
    let is_foreign = |word: &&Word| !word.letters.iter().all(|letter| held.contains(letter));
    if !words.is_empty() {
        return words.iter().filter(is_foreign).count() * 2 > words.len();
    }
    // Boggle boards have no list either, so there it takes words that are known.
    rule.movement != Movement::Boggle || are_rows_english(source, parsed)
}

fn are_rows_english(source: &Source, parsed: &ParsedPuzzle) -> bool {
    let rows = &parsed.cells.rows;
    rows.iter().filter(|row| dictionary::is_english(row.span.of(source.text))).count() * 2
        > rows.len()
}

/// The value of `spangram:`, where the reader found no such entry.
fn unread_spangram(source: &Source, parsed: &ParsedPuzzle) -> Option<Span> {
    let Puzzle { rule, spangram, .. } = parsed.puzzle;
    let value = source.named("spangram").next()?.value;
    let has_letters = || !parsed.accents.fold_bare(value.of(source.text)).is_empty();
    (rule.movement == Movement::Strands && spangram.is_none() && has_letters()).then_some(value)
}

/// A list need not repeat its spangram, since building the grid adds it.
pub(super) fn excuse_spangram(source: &Source, chunk: &mut ParsedChunk) {
    let Some(parsed) = &chunk.parsed else { return };
    if let Some(value) = unread_spangram(source, parsed).filter(|_| !parsed.has_grid()) {
        chunk.problems.retain(|problem| problem.span != value);
    }
}

/// The problem that leaves it in doubt what is to be built.
pub(super) fn hindrance<'a>(source: &Source, chunk: &'a ParsedChunk) -> Option<&'a Diagnostic> {
    let spangram = unread_spangram(source, chunk.parsed.as_ref()?);
    let is_garbled = |span: Span| {
        let keywords = WordgridGrammar.keywords();
        source
            .all_directives()
            .any(|it| it.span().touches(span) && it.is_garbled_rule(source.text, keywords))
    };
    let hinders = |problem: &&Diagnostic| match problem.code {
        Code::BadDirective => Some(problem.span) != spangram,
        Code::MissingClue | Code::UnmarkedClues => true,
        Code::UnknownDirective => is_garbled(problem.span),
        _ => false,
    };
    chunk.problems.iter().find(hinders)
}
