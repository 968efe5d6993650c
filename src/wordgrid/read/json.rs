//! A JSON document, read by its keys. Keys that name no grid and no words are left alone.

use rustc_hash::FxHashSet;
use syntax::cells::is_separator;
use syntax::json::{Json, Kind};
use syntax::{Span, is_space};

use super::raw_row::{self, CellSeparation, MAX_ROWS, RawRow, SHORTEST_WORD};

/// Programs wrap a puzzle in a level or two. Each level costs a pass, so there is a limit.
const MAX_DEPTH: usize = 5;

/// A puzzle has far fewer keys. They are compared with each other, so later ones are not read.
const MAX_KEYS: usize = 100;

/// The likeliest key comes first.
const GRID_KEYS: [&str; 8] =
    ["startingboard", "grid", "board", "puzzle", "letters", "matrix", "rows", "cells"];
const WIDTH_KEYS: [&str; 4] = ["width", "columns", "cols", "size"];
const LETTER_KEYS: [&str; 5] = ["letter", "char", "value", "cell", "text"];
const WORD_KEYS: [&str; 5] = ["word", "answer", "text", "value", "name"];
/// These hold the words only if no key says `words`. Beside it they hold bonus words or places.
const ANSWER_KEYS: [&str; 6] =
    ["themecoords", "answers", "solution", "solutions", "key", "placements"];
/// With these in its name, a key about words holds something other than the list to find.
const NOT_THE_LIST: [&str; 12] = [
    "bonus",
    "extra",
    "valid",
    "hint",
    "other",
    "non",
    "unplaced",
    "banned",
    "forbid",
    "possible",
    "dictionary",
    "length",
];

#[derive(Debug, Default)]
pub(super) struct JsonPuzzle {
    pub(super) rows: Vec<RawRow>,
    /// Each word is a string with its quotes, or a part of a string that holds several.
    pub(super) words: Vec<Span>,
    /// The arrays of strings under other keys, one of which may prove to be the list.
    pub(super) possible_lists: Vec<Vec<Span>>,
    pub(super) spangram: Option<Span>,
    /// Where the document's next puzzle starts, if it has several.
    pub(super) next_puzzle: Option<Span>,
}

/// Reads the document that `rest` starts with, and gives its end. It must have an object, end its
/// line, and hold a grid or words.
pub(super) fn read_first(text: &str, rest: Span) -> Option<(JsonPuzzle, usize)> {
    rest.of(text).trim_start_matches(|c| c == '[' || is_space(c)).strip_prefix('{')?;
    let document = Json::parse(text, rest)?;
    let end = document.span.end();
    let tail = syntax::lines(text, Span::new(end, rest.end())).next();
    let ends_line = tail.is_none_or(|it| it.content.of(text).chars().all(is_separator));
    ends_line.then(|| search(text, document, MAX_DEPTH))?.zip(Some(end))
}

fn search(text: &str, value: Json, depth: usize) -> Option<JsonPuzzle> {
    let depth = depth.checked_sub(1)?;
    let members: Vec<_> = value.members().into_iter().map(|(key, it)| (key.name(), it)).collect();
    let own = Object { text, members: &members[..members.len().min(MAX_KEYS)] }.puzzle();
    if !own.rows.is_empty() {
        return Some(own);
    }
    let inner = members.iter().map(|&(_, value)| value).chain(value.items());
    let mut puzzles = inner
        .filter(|it| matches!(it.kind(), Kind::Object | Kind::Array))
        .filter_map(|it| search(text, it, depth))
        .filter(|it| !it.rows.is_empty());
    let Some(mut first) = puzzles.next() else { return (!own.words.is_empty()).then_some(own) };
    first.next_puzzle = first.next_puzzle.or_else(|| Some(puzzles.next()?.rows[0].span));
    if first.words.is_empty() {
        first.words = own.words;
    }
    Some(first)
}

#[derive(Clone, Copy)]
struct Object<'a> {
    text: &'a str,
    members: &'a [(String, Json<'a>)],
}

impl<'a> Object<'a> {
    fn named(self, names: &'a [&str]) -> impl Iterator<Item = Json<'a>> {
        let find = move |name: &&str| self.members.iter().find(|(key, _)| key == name);
        names.iter().filter_map(find).map(|&(_, value)| value)
    }

    fn puzzle(self) -> JsonPuzzle {
        let (grid, rows) = self.grid().unzip();
        let others = || self.members.iter().filter(move |(_, value)| Some(value.span) != grid);
        let mut words = Vec::new();
        let mut listed = FxHashSet::default();
        for &(_, value) in others().filter(|(key, _)| names_words(key)) {
            // Two keys often give the same words, such as once with their places.
            let mut more = self.words(value);
            more.retain(|word| !listed.contains(word.of(self.text)));
            listed.extend(more.iter().map(|word| word.of(self.text)));
            words.extend(more);
        }
        if words.is_empty() {
            let is_list = |it: &Json| it.kind() != Kind::String && !self.is_like(*it, &rows);
            let answers = self.named(&ANSWER_KEYS).filter(is_list).map(|it| self.words(it));
            words = answers.into_iter().find(|words| !words.is_empty()).unwrap_or_default();
        }
        let arrays = others().filter(|(_, value)| words.is_empty() && value.kind() == Kind::Array);
        let possible_lists = arrays.map(|&(_, value)| self.words(value)).collect();
        let spangram = self.named(&["spangram"]).find_map(word).map(Json::content);
        let rows = rows.or_else(|| self.single_row(*words.first()?)).unwrap_or_default();
        JsonPuzzle { rows, words, possible_lists, spangram, next_puzzle: None }
    }

    /// The value that holds the grid, and its rows. Under an unknown key the rows must be even.
    fn grid(self) -> Option<(Span, Vec<RawRow>)> {
        let with_rows = |value: Json<'a>| Some((value.span, self.rows(value)?));
        let is_even = |rows: &[RawRow]| {
            rows.len() > 1 && rows.iter().all(|row| row.cells.len() == rows[0].cells.len())
        };
        let is_letter =
            |cell: &Span| cell.of(self.text).contains(|c: char| c.is_alphabetic() || c == '.');
        let has_letters = |rows: &[RawRow]| rows.iter().flat_map(|row| &row.cells).any(is_letter);
        let unknown = self.other_arrays().filter_map(with_rows);
        let even = unknown.filter(|(_, rows)| is_even(rows) && has_letters(rows));
        self.named(&GRID_KEYS).filter_map(with_rows).chain(even).next()
    }

    /// The arrays that their keys do not call words.
    fn other_arrays(self) -> impl Iterator<Item = Json<'a>> {
        let others = self.members.iter().filter(|(key, _)| !names_words(key));
        others.map(|&(_, value)| value).filter(|value| value.kind() == Kind::Array)
    }

    /// One row under an unknown key is the grid only if it has the letters of `word`.
    fn single_row(self, word: Span) -> Option<Vec<RawRow>> {
        let letters: FxHashSet<char> =
            word.of(self.text).to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
        self.other_arrays().filter_map(|value| self.rows(value)).find(|rows| {
            let row = rows[0].span.of(self.text).to_lowercase();
            rows.len() == 1 && letters.iter().all(|&it| row.contains(it))
        })
    }

    /// Whether a value is a grid of the same size as `rows`, as a solution grid is.
    fn is_like(self, value: Json<'a>, rows: &Option<Vec<RawRow>>) -> bool {
        let size = |rows: &Vec<RawRow>| Vec::from_iter(rows.iter().map(|row| row.cells.len()));
        rows.is_some() && self.rows(value).as_ref().map(size) == rows.as_ref().map(size)
    }

    fn rows(self, value: Json<'a>) -> Option<Vec<RawRow>> {
        let text = self.text;
        let items = value.items();
        let flat = || {
            let is_letter = |it: &Span| raw_row::letter_count(text, *it) <= 1;
            let cells: Vec<Span> = items.iter().map(|&it| cell(it)).collect::<Option<_>>()?;
            (cells.iter().filter(|it| is_letter(it)).count() * 2 > cells.len()).then_some(cells)
        };
        let mut rows: Vec<RawRow> = if value.kind() == Kind::String {
            lines(text, value.content()).map(|line| RawRow::of_string(text, line)).collect()
        } else if let Some(cells) = flat() {
            vec![RawRow::new(value.span, CellSeparation::Array, cells)]
        } else {
            let row = |item: &Json| match item.kind() {
                Kind::String => Some(RawRow::of_string(text, item.content())),
                Kind::Array => {
                    let cells = item.items().into_iter().map(cell).collect::<Option<_>>()?;
                    Some(RawRow::new(item.span, CellSeparation::Array, cells))
                }
                _ => None,
            };
            items.iter().take(MAX_ROWS).map(row).collect::<Option<_>>()?
        };
        let width = self.named(&WIDTH_KEYS).find_map(|it| it.content().of(text).parse().ok());
        if let ([row], Some(width @ 1..)) = (&rows[..], width) {
            let part = |cells: &[Span]| {
                RawRow::new(Span::across(cells), CellSeparation::Array, cells.to_vec())
            };
            rows = row.cells.chunks(width).take(MAX_ROWS).map(part).collect();
        }
        // A single string under `puzzle` may be its name, which is neither even nor in one case.
        let is_name = value.kind() == Kind::String && is_prose(value.content().of(text));
        (!is_name && rows.iter().any(|row| !row.cells.is_empty())).then_some(rows)
    }

    /// A list is an array of words, an object whose keys are words, or one string.
    fn words(self, value: Json<'a>) -> Vec<Span> {
        let of_array =
            |array: Json<'a>| array.items().into_iter().filter_map(word).map(|it| it.span);
        let is_word = |it: &Json| {
            let typed = it.content().of(self.text);
            it.kind() == Kind::String
                && typed.len() >= SHORTEST_WORD
                && typed.chars().all(char::is_alphabetic)
        };
        let leads_to_words = |(_, value): &(Json, Json)| value.items().first().is_some_and(is_word);
        let members = value.members();
        match value.kind() {
            Kind::String if !value.content().is_empty() => vec![value.content()],
            Kind::Array => of_array(value).collect(),
            // The keys are headings if they lead to words, and else are the words themselves.
            _ if members.iter().any(leads_to_words) => {
                members.into_iter().flat_map(|(_, value)| of_array(value)).collect()
            }
            _ => members.into_iter().map(|(key, _)| key.span).collect(),
        }
    }
}

fn names_words(key: &str) -> bool {
    let is_about_words = key.starts_with("word") || key.ends_with("words");
    let is_other = NOT_THE_LIST.iter().any(|part| key.contains(part));
    let is_grid_or_count = ["grid", "board", "search", "count"].iter().any(|it| key.ends_with(it));
    is_about_words && !is_other && !is_grid_or_count
}

/// The string that a value is, or that an object has under one of `keys`.
fn string<'a>(value: Json<'a>, keys: &[&str]) -> Option<Json<'a>> {
    let members = value.members();
    let named = |name: &&str| members.iter().find(|(key, _)| key.name() == *name).map(|it| it.1);
    keys.iter().filter_map(named).chain([value]).find(|it| it.kind() == Kind::String)
}

/// A word may also lead an array that goes on with its place or its clue.
fn word(value: Json) -> Option<Json> {
    let first = value.items().first().copied().unwrap_or(value);
    string(first, &WORD_KEYS).filter(|it| !it.content().is_empty())
}

fn cell(value: Json) -> Option<Span> {
    match value.kind() {
        Kind::Null => Some(Span::point(value.span.start())),
        Kind::Number => Some(value.span),
        _ => string(value, &LETTER_KEYS).map(Json::content),
    }
}

/// The rows of a grid that is one string, between line breaks, slashes or single spaces.
fn lines(text: &str, string: Span) -> impl Iterator<Item = Span> {
    let typed = string.of(text);
    let has_packed_rows = typed.split(' ').all(|row| row.chars().nth(2).is_some());
    let separator = ["\\r\\n", "\\n", "/"].into_iter().find(|it| typed.contains(it));
    let separator = separator.unwrap_or(if has_packed_rows { " " } else { "\n" });
    let lines = typed.split(separator).filter(|line| !line.is_empty());
    lines.map(|line| Span::locate(text, line)).take(MAX_ROWS)
}

fn is_prose(string: &str) -> bool {
    let string = raw_row::unescaped(string).replace("\\n", "").replace("\\r", "");
    let letters = string.replace("Qu", "");
    letters.contains(char::is_uppercase) && letters.contains(char::is_lowercase)
        || letters.contains(|c: char| c.is_ascii_digit())
}
