//! Puzzles that are written as a list of their givens, and that a fix turns into a grid.

use std::collections::BTreeMap;

use base::Pos;
use syntax::{Code, Diagnostic, Edit, Fix};

use super::SHORTEST_LIST;
use crate::read::cells::is_gap;
use crate::read::classify::{ClassifiedLine, LineKind};
use crate::read::raw_grid::ScanResult;
use crate::{BoxShape, Digit, Geometry, Puzzle, Rules, SIZES, write};

/// A list of givens may have its size and its length above it.
const MAX_HEADER_LINES: usize = 2;
const SHORTEST_UNREAD_ID: usize = 20;

/// The notation that starts with the first entry, if it is known.
pub(in super::super) fn recognise(text: &str, entries: &[ClassifiedLine]) -> Option<ScanResult> {
    let (lines, what, puzzle) = if let Some(puzzle) = solo_id(entries[0].line.content.of(text)) {
        (1, "this is a game ID from Simon Tatham's Solo", puzzle)
    } else {
        let (lines, puzzle) = coordinates(text, entries)?;
        (lines, "this is a list of givens by row, column and digit", puzzle)
    };
    let span = entries[0].line.content.cover(entries[lines - 1].line.content);
    let fix = puzzle.map(|puzzle| {
        let grid = write::section(&puzzle).trim_end().replace('\n', syntax::line_ending(text));
        Fix::new("Write it as a grid", vec![Edit::new(span, grid)]).preferred()
    });
    let problem =
        Diagnostic::new(Code::Syntax, span, format!("{what}; write it as a grid instead"));
    Some(ScanResult { problems: vec![problem.with_fixes(fix)], ..ScanResult::of(lines) })
}

/// An ID such as `3x3:a9_2b…`, in which a letter is a run of empty cells. Only a classic one is
/// converted.
fn solo_id(line: &str) -> Option<Option<Puzzle>> {
    let (parameters, cells) =
        line.split_once(':').filter(|_| line.starts_with(|c: char| c.is_ascii_digit()))?;
    let is_coded = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_,".contains(c);
    let is_id = parameters.contains(['x', 'j', 'k'])
        && parameters.chars().chain(cells.chars()).all(is_coded)
        && cells.chars().filter(|&c| c.is_ascii_lowercase() && c != 'x').count() > 1;
    let puzzle = is_id.then(|| {
        let shape = BoxShape::parse(parameters)?;
        let (size, mut givens, mut rest) = (shape.size(), Vec::new(), cells);
        while let Some(c) = rest.chars().next().filter(|_| givens.len() <= size * size) {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            match c {
                'a'..='z' => givens.resize(givens.len() + (c as usize - 'a' as usize + 1), 0),
                '_' => {}
                _ => givens.push(
                    rest[..digits].parse::<Digit>().ok().filter(|&it| usize::from(it) <= size)?,
                ),
            }
            rest = &rest[digits.max(1)..];
        }
        (givens.len() == size * size)
            .then(|| Puzzle::new(Rules::classic(Geometry::square(size, Some(shape))), givens))
    })?;
    // A short one that spells no grid is more likely a label.
    (puzzle.is_some() || cells.len() >= SHORTEST_UNREAD_ID).then_some(puzzle)
}

/// Lines of three numbers that name no cell twice. Gives how many lines they take.
fn coordinates(text: &str, entries: &[ClassifiedLine]) -> Option<(usize, Option<Puzzle>)> {
    let numbers = |entry: &ClassifiedLine| -> Option<Vec<usize>> {
        let fields = entry.line.content.tokens(text, is_gap).take(4);
        matches!(entry.kind, LineKind::Row(_))
            .then(|| fields.map(|it| it.of(text).parse().ok()).collect())?
    };
    let is_header = |it: &&ClassifiedLine| numbers(it).is_some_and(|it| matches!(it.len(), 1 | 2));
    let header = entries.iter().take(MAX_HEADER_LINES).take_while(is_header).count();
    let is_triple =
        |entry: &ClassifiedLine| entry.line.content.tokens(text, is_gap).all(|it| it.len() <= 2);
    let triples: Vec<[usize; 3]> = entries[header..]
        .iter()
        .map_while(|it| numbers(it).filter(|_| is_triple(it))?.try_into().ok())
        .collect();
    let highest = triples.iter().flatten().copied().max()?;
    if triples.len() < SHORTEST_LIST || highest > *SIZES.end() {
        return None;
    }
    let size =
        SIZES.into_iter().find(|&size| size >= highest && BoxShape::usual(size).is_some())?;
    // Some programs count rows and columns from 0.
    let first = usize::from(triples.iter().all(|&[row, column, _]| row > 0 && column > 0));
    let geometry = Geometry::usual(size);
    let cell = |&[row, column, digit]: &[usize; 3]| {
        let pos = Pos { row: row - first, column: column - first };
        Some((geometry.cell(pos)?, digit as Digit))
    };
    let cells: Option<BTreeMap<_, _>> = triples.iter().map(cell).collect();
    let empty = Puzzle::new(Rules::classic(geometry), vec![0; geometry.cell_count()]);
    let puzzle = cells.filter(|cells| cells.len() == triples.len()).map(|cells| empty.with(cells));
    Some((header + triples.len(), puzzle))
}
