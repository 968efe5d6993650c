//! JSON objects, which are read by their keys.

use syntax::json::{Json, Kind};
use syntax::{Code, Diagnostic, OrReport, Source, Span};

use super::CAGES;
use super::ipuz::Ipuz;
use crate::SIZES;
use crate::read::classify::{ClassifiedLine, LineKind};
use crate::read::parsed::Layout;
use crate::read::raw_grid::{RawGrid, Row, ScanResult};
use crate::read::{array, one_line};

/// If an object has a grid under one of these keys, its other grids are not puzzles. Earlier keys win.
const PUZZLE_KEYS: [&str; 12] = [
    "puzzle", "givens", "clues", "initial", "original", "question", "quiz", "problem", "grid",
    "board", "cells", "value",
];
/// Keys that contain one of these hold the solution.
const SOLUTION_KEYS: [&str; 3] = ["solution", "solved", "answer"];
/// Keys that contain one of these hold a player's work.
const NOTE_KEYS: [&str; 4] = ["candidate", "pencil", "note", "saved"];
/// Keys that contain one of these hold rules, which change the verdict.
const RULE_KEYS: [&str; 19] = [
    "cage",
    "killer",
    "region",
    "jigsaw",
    "thermo",
    "arrow",
    "constraint",
    "kropki",
    "whisper",
    "renban",
    "sandwich",
    "diagonal",
    "knight",
    "antiking",
    "consecutive",
    "disjoint",
    "windoku",
    "palindrome",
    "zones",
];
/// The text under one of these keys may name a rule, as in `"variant": "killer"`.
const KIND_KEYS: [&str; 3] = ["type", "variant", "kind"];
/// The keys under which an object that stands for a cell has its digit.
const DIGIT_KEYS: [&str; 7] = ["value", "val", "digit", "number", "num", "v", "given"];
/// Each level costs a pass over its text, and no puzzle lies deeper.
const MAX_DEPTH: usize = 8;

/// Reads the JSON that starts on the first line, if it is valid and has an object in it.
pub(in super::super) fn read(
    source: &Source,
    entries: &[ClassifiedLine],
    declared: Option<usize>,
) -> Option<ScanResult> {
    let text = source.text;
    let start = syntax::array::start(text, entries[0].line.content)?;
    let root = Json::parse(text, Span::new(start, source.span.end()))?;
    let lines = entries.partition_point(|entry| entry.line.whole.start() < root.span.end());
    let rest =
        Span::new(root.span.end(), entries[lines - 1].line.content.end().max(root.span.end()));
    let is_alone = rest.of(text).chars().all(|c| c.is_whitespace() || ",;)".contains(c))
        && !entries[..lines].iter().any(|entry| matches!(entry.kind, LineKind::Break));
    if !is_alone || !root.span.of(text).contains('{') {
        return None;
    }
    let mut reader = JsonReader { source, declared, problems: Vec::new() };
    let grids = reader.grids(root, 0);
    let mut result = ScanResult { grids, problems: reader.problems, ..ScanResult::of(lines) };
    if result.grids.is_empty() && result.problems.is_empty() {
        // An object without any array may be a header, and is read as other text is.
        root.span.of(text).find('[')?;
        let message = "no sudoku was found in this JSON; put its rows under a key such as `puzzle`";
        result.problems.push(Diagnostic::new(Code::Syntax, Span::at(start, 1), message));
    }
    Some(result)
}

struct JsonReader<'a> {
    source: &'a Source<'a>,
    declared: Option<usize>,
    /// Each is about rules that could not be read.
    problems: Vec<Diagnostic>,
}

impl JsonReader<'_> {
    fn grids(&mut self, value: Json, depth: usize) -> Vec<RawGrid> {
        let text = self.source.text;
        match value.kind() {
            _ if depth > MAX_DEPTH => Vec::new(),
            Kind::Object => match Ipuz::recognise(text, value) {
                Some(ipuz) => self.ipuz(ipuz, value, depth),
                None => self.object(value, depth),
            },
            Kind::Array if value.span.of(text).contains('{') => match self.cell_objects(value) {
                Some(grid) => vec![grid],
                None => {
                    value.items().into_iter().flat_map(|item| self.grids(item, depth + 1)).collect()
                }
            },
            Kind::Array => {
                let array = syntax::array::read(text, syntax::lines(text, value.span));
                let mut grids = array::grids(self.source, array, self.declared).grids;
                // A list of tags or of coordinates is no grid with rows missing.
                grids.retain(|grid| grid.layout.is_flat() || grid.rows.len() * 2 > grid.size);
                grids
            }
            Kind::String | Kind::Number => {
                let row = one_line::puzzle(text, value.content(), self.declared);
                let row = row.or_else(|| one_line::four_by_four(text, value.content()));
                Vec::from_iter(row.map(|row| one_line::raw_grid(text, row, self.declared)))
            }
            Kind::Boolean | Kind::Null => Vec::new(),
        }
    }

    fn object(&mut self, object: Json, depth: usize) -> Vec<RawGrid> {
        let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
        let mut has_unread_rules = false;
        for (key, value) in object.members() {
            let (name, known) = (key.name(), self.problems.len());
            let is_among = |keys: &[&str]| keys.iter().any(|key| name.contains(key));
            let mut grids = Vec::new();
            if let Some(rule) = self.rule_stated_by(&name, value) {
                self.problems.push(Diagnostic::new(Code::Syntax, key.span, advice(&rule)));
            } else if is_among(&SOLUTION_KEYS) && !name.starts_with("un") {
                solutions.extend(self.grids(value, depth + 1));
            } else if !is_among(&NOTE_KEYS) {
                grids = self.grids(value, depth + 1);
            }
            // Rules that have no grid of their own are for those beside them.
            has_unread_rules |= self.problems.len() > known && grids.is_empty();
            let rank = PUZZLE_KEYS.iter().position(|&key| key == name).unwrap_or(PUZZLE_KEYS.len());
            puzzles.extend(grids.into_iter().map(|grid| (rank, grid)));
        }
        let best = puzzles.iter().map(|&(rank, _)| rank).min();
        puzzles.retain(|&(rank, _)| Some(rank) == best);
        let puzzles = Vec::from_iter(puzzles.into_iter().map(|(_, grid)| grid));
        let mut grids = if best.is_some() { with_solution(puzzles, &solutions) } else { solutions };
        grids.iter_mut().for_each(|grid| grid.has_unread_rules |= has_unread_rules);
        grids
    }

    fn ipuz(&mut self, ipuz: Ipuz, object: Json, depth: usize) -> Vec<RawGrid> {
        if ipuz.kinds().or_report(&mut self.problems).is_none() {
            return Vec::new();
        }
        let mut read =
            |key| object.get(key).map(|it| self.grids(it, depth + 1)).unwrap_or_default();
        let mut grids = with_solution(read("puzzle"), &read("solution"));
        for grid in &mut grids {
            grid.setup = ipuz.setup(grid.size).or_report(&mut self.problems).map(Box::new);
            grid.has_unread_rules = grid.setup.is_none();
        }
        grids
    }

    /// The name of a rule, unless the value is an empty list, `false` or a mere word.
    fn rule_stated_by(&self, key: &str, value: Json) -> Option<String> {
        let is_on = !value.items().is_empty()
            || !value.members().is_empty()
            || value.span.of(self.source.text) == "true" && !key.starts_with("show");
        let name = match value.kind() {
            Kind::String if KIND_KEYS.contains(&key) => value.name(),
            _ => is_on.then(|| key.to_owned())?,
        };
        RULE_KEYS.iter().any(|rule| name.contains(rule)).then_some(name)
    }

    /// A square of objects, in rows or in one list, of which some have a digit.
    fn cell_objects(&self, array: Json) -> Option<RawGrid> {
        let text = self.source.text;
        let items = array.items().into_iter();
        let cells: Vec<Json> = items
            .flat_map(|item| if item.kind() == Kind::Array { item.items() } else { vec![item] })
            .collect();
        let size = SIZES.into_iter().find(|size| size * size == cells.len())?;
        let has_digit = |(key, value): &(Json, Json)| {
            DIGIT_KEYS.contains(&key.name().as_str()) && value.kind() != Kind::Boolean
        };
        let place = |cell: &Json| match cell.members().into_iter().find(has_digit) {
            Some((_, digit)) => digit.content(),
            None if cell.kind() == Kind::Object => Span::point(cell.span.start()),
            None => cell.content(),
        };
        let places: Vec<Span> = cells.iter().map(place).collect();
        let is_cell = |place: &Span| place.len() <= 2 || place.of(text) == "null";
        let is_grid = places.iter().all(is_cell) && places.iter().any(|place| !place.is_empty());
        is_grid.then(|| RawGrid::flat(Row::new(array.span, places), size, Layout::FlatArray))
    }
}

fn with_solution(mut puzzles: Vec<RawGrid>, solutions: &[RawGrid]) -> Vec<RawGrid> {
    if let ([puzzle], [solution]) = (puzzles.as_mut_slice(), solutions)
        && solution.is_whole()
        && solution.size == puzzle.size
        && solution.layout != Layout::Line
    {
        puzzle.solution = Some(solution.cells().collect());
    }
    puzzles
}

fn advice(rule: &str) -> &'static str {
    if rule.contains("cage") || rule.contains("killer") {
        CAGES
    } else if rule.contains("region") || rule.contains("jigsaw") {
        "jigsaw regions are not read from JSON; write their map below a `regions:` line"
    } else {
        "variant rules are not read from JSON; write each as a directive, such as `thermo: r1c1 r1c2`"
    }
}
