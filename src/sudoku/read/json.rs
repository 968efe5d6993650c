//! JSON objects, which are read by their keys.

use super::classify::{ClassifiedLine, LineKind};
use super::parsed::Layout;
use super::raw_grid::{RawGrid, Row, ScanResult};
use super::{array, foreign, one_line};
use crate::sudoku::SIZES;
use crate::syntax::json::{Json, Kind};
use crate::syntax::{self, Code, Diagnostic, Source, Span};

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
const RULE_KEYS: [&str; 12] = [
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
];
/// The keys under which an object that stands for a cell has its digit.
const DIGIT_KEYS: [&str; 6] = ["value", "val", "digit", "number", "num", "v"];
/// Each level costs a pass over its text, and no puzzle lies deeper.
const MAX_DEPTH: usize = 8;

/// Reads the JSON that starts on the first line, if it is valid and has an object in it.
pub(super) fn read(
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
    let is_alone = rest.of(text).chars().all(|c| c.is_whitespace() || ",;".contains(c))
        && !entries[..lines].iter().any(|entry| matches!(entry.kind, LineKind::Break));
    if !is_alone || !root.span.of(text).contains('{') {
        return None;
    }
    let mut reader =
        Reader { source, declared, result: ScanResult { lines, ..ScanResult::default() } };
    reader.result.raw_grids = reader.grids(root, 0);
    let mut result = reader.result;
    if result.raw_grids.is_empty() && result.problems.is_empty() {
        // An object without any array may be a header, and is read as other text is.
        root.span.of(text).find('[')?;
        let message = "no sudoku was found in this JSON; put its rows under a key such as `puzzle`";
        result.problems.push(Diagnostic::new(Code::Syntax, Span::at(start, 1), message));
    }
    Some(result)
}

struct Reader<'a> {
    source: &'a Source<'a>,
    declared: Option<usize>,
    result: ScanResult,
}

impl Reader<'_> {
    fn grids(&mut self, value: Json, depth: usize) -> Vec<RawGrid> {
        let text = self.source.text;
        match value.kind() {
            _ if depth > MAX_DEPTH => Vec::new(),
            Kind::Object => self.object(value, depth),
            Kind::Array if value.span.of(text).contains('{') => match self.cell_objects(value) {
                Some(grid) => vec![grid],
                None => {
                    value.items().into_iter().flat_map(|item| self.grids(item, depth + 1)).collect()
                }
            },
            Kind::Array => {
                let lines = syntax::lines(text, value.span);
                let mut grids =
                    array::grids(self.source, syntax::array::read(text, lines), self.declared)
                        .raw_grids;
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
        for (key, value) in object.members() {
            let name = key.name();
            let is_among = |keys: &[&str]| keys.iter().any(|key| name.contains(key));
            if is_among(&RULE_KEYS) && states_rule(value) {
                self.report_rule(key, &name);
            } else if is_among(&SOLUTION_KEYS) && !name.starts_with("un") {
                solutions.extend(self.grids(value, depth + 1));
            } else if !is_among(&NOTE_KEYS) {
                let rank =
                    PUZZLE_KEYS.iter().position(|&key| key == name).unwrap_or(PUZZLE_KEYS.len());
                puzzles.extend(self.grids(value, depth + 1).into_iter().map(|grid| (rank, grid)));
            }
        }
        let Some(best) = puzzles.iter().map(|&(rank, _)| rank).min() else { return solutions };
        let mut puzzles: Vec<RawGrid> =
            puzzles.into_iter().filter(|&(rank, _)| rank == best).map(|it| it.1).collect();
        if let ([puzzle], [solution]) = (puzzles.as_mut_slice(), solutions.as_slice())
            && solution.is_whole()
            && solution.size == puzzle.size
            && solution.layout != Layout::Line
        {
            puzzle.solution = Some(
                solution.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.span).collect(),
            );
        }
        puzzles
    }

    fn report_rule(&mut self, key: Json, name: &str) {
        let message = if name.contains("cage") || name.contains("killer") {
            foreign::CAGES
        } else if name.contains("region") || name.contains("jigsaw") {
            "jigsaw regions are not read from JSON; write their map below a `regions:` line"
        } else {
            "variant rules are not read from JSON; write each as a directive, such as `thermo: r1c1 r1c2`"
        };
        self.result.problems.push(Diagnostic::new(Code::Syntax, key.span, message));
        self.result.has_unread_rules = true;
    }

    /// A square of objects, in rows or in one list, of which some have a digit.
    fn cell_objects(&self, array: Json) -> Option<RawGrid> {
        let text = self.source.text;
        let items = array.items().into_iter();
        let cells: Vec<Json> = items
            .flat_map(|item| if item.kind() == Kind::Array { item.items() } else { vec![item] })
            .collect();
        let size = SIZES.into_iter().find(|size| size * size == cells.len())?;
        let place = |cell: &Json| {
            let digit = match cell.kind() {
                Kind::Object => cell
                    .members()
                    .into_iter()
                    .find(|(key, _)| DIGIT_KEYS.contains(&key.name().as_str()))
                    .map(|it| it.1),
                _ => Some(*cell),
            };
            digit.map_or(Span::point(cell.span.start()), Json::content)
        };
        let places: Vec<Span> = cells.iter().map(place).collect();
        let is_cell = |place: &Span| place.len() <= 2 || place.of(text) == "null";
        let is_grid = places.iter().all(is_cell) && places.iter().any(|place| !place.is_empty());
        is_grid.then(|| RawGrid::flat(Row::new(array.span, places), size, Layout::FlatArray))
    }
}

/// An empty list, `false` or a word states no rule.
fn states_rule(value: Json) -> bool {
    !value.items().is_empty() || !value.members().is_empty()
}
