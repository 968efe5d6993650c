//! Notations of other programs. Each is named once, in place of an error on every line.

use std::collections::BTreeMap;

use super::cells::is_gap;
use super::classify::{ClassifiedLine, LineKind};
use super::raw_grid::{RawGrid, ScanResult};
use crate::base::{Pos, prose};
use crate::sudoku::{BoxShape, Digit, Puzzle, Rules, SIZES, write};
use crate::syntax::{self, Code, Diagnostic, Edit, Fix, Source, Span};

/// It takes this many lines to show that they follow a pattern.
const SHORTEST_LIST: usize = 5;
/// A list of givens may have its size and its length above it.
const MAX_HEADER_LINES: usize = 2;
const SHORTEST_UNREAD_ID: usize = 20;
/// Fewer stray lines than this are separate mistakes.
const SHORTEST_BLOCK: usize = 3;

pub(super) const CAGES: &str = "these look like killer cages in another notation; write each cage \
                                on a line of its own, as in `cage 17: r1c1 r1c2`";

/// The notation that starts with the first entry, if it is known.
pub(super) fn recognise(text: &str, entries: &[ClassifiedLine]) -> Option<ScanResult> {
    let (lines, what, puzzle) = if let Some(puzzle) = solo_id(entries[0].line.content.of(text)) {
        (1, "this is a game ID from Simon Tatham's Solo", puzzle)
    } else {
        let (lines, puzzle) = coordinates(text, entries)?;
        (lines, "this is a list of givens by row, column and digit", puzzle)
    };
    let span = entries[0].line.content.cover(entries[lines - 1].line.content);
    let fix = puzzle.map(|puzzle| {
        let grid = write::section(&puzzle).trim_end().replace('\n', syntax::line_ending(text));
        Fix::new("Write it as a grid", vec![Edit::new(span, grid)]).preferred(true)
    });
    let problem =
        Diagnostic::new(Code::Syntax, span, format!("{what}; write it as a grid instead"));
    Some(ScanResult { lines, problems: vec![problem.with_fixes(fix)], ..ScanResult::default() })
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
            .then(|| Puzzle::new(Rules::classic(size, Some(shape)), givens))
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
    let count_of = |entry| numbers(entry).map_or(0, |numbers| numbers.len());
    let header = entries
        .iter()
        .take(MAX_HEADER_LINES)
        .take_while(|&it| (1..=2).contains(&count_of(it)))
        .count();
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
    let cell = |&[row, column, digit]: &[usize; 3]| {
        let pos = Pos { row: row - first, column: column - first };
        (pos.row < size && pos.column < size).then(|| (pos.index(size), digit as Digit))
    };
    let cells: Option<BTreeMap<_, _>> = triples.iter().map(cell).collect();
    let empty = Puzzle::new(Rules::classic(size, BoxShape::usual(size)), vec![0; size * size]);
    let puzzle = cells.filter(|cells| cells.len() == triples.len()).map(|cells| empty.with(cells));
    Some((header + triples.len(), puzzle))
}

/// Takes a grid that is really a map of regions out of `grids`, and says whether there was one.
pub(super) fn take_region_map(
    source: &Source,
    grids: &mut Vec<RawGrid>,
    problems: &mut Vec<Diagnostic>,
) -> bool {
    let text = source.text;
    let count = grids.len();
    grids.retain(|grid| {
        if count == 1 || !is_region_map(text, grid) {
            return true;
        }
        let message =
            "this looks like a map of jigsaw regions; write `regions:` on the line above it";
        let fix = Fix::insert_above("Read it as regions", text, grid.anchor(), "regions:")
            .preferred(true);
        let is_plain = !grid.anchor().of(text).contains('[');
        problems.push(
            Diagnostic::new(Code::Syntax, grid.anchor(), message)
                .with_fixes(is_plain.then_some(fix)),
        );
        false
    });
    grids.len() < count
}

/// In a map every label stands as often as the grid has rows, and always beside another of its kind.
fn is_region_map(text: &str, grid: &RawGrid) -> bool {
    let size = grid.size;
    if grid.standard.is_some() || !grid.is_whole() {
        return false;
    }
    let labels: Vec<&str> =
        grid.rows.iter().flat_map(|row| &row.cells).map(|it| it.span.of(text)).collect();
    let has_twin_beside = |cell: usize| {
        let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
        let mut beside = beside.filter_map(|step| Pos::at(cell, size).moved(step, size, size));
        beside.any(|other| labels[other.index(size)] == labels[cell])
    };
    let is_region = |label: &&str| labels.iter().filter(|&other| other == label).count() == size;
    (0..labels.len()).all(has_twin_beside) && labels.iter().all(is_region)
}

/// Whether most of these lines have a total and some cells, in whatever notation.
pub(super) fn look_like_cages(text: &str, lines: &[Span]) -> bool {
    let is_cage = |line: &&Span| {
        let line = line.of(text);
        let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count();
        numbers >= 3
            || numbers >= 1 && line.contains(['=', ':'])
            || line.to_lowercase().contains("cage")
    };
    lines.len() >= SHORTEST_LIST && lines.iter().filter(is_cage).count() * 4 >= lines.len() * 3
}

/// One error for each block of lines that are neither rows nor labels.
pub(super) fn stray_lines(source: &Source, lines: &[Span]) -> Vec<Diagnostic> {
    let text = source.text;
    let is_next =
        |a: &Span, b: &Span| text.get(a.end()..b.start()).is_some_and(|it| it.trim().is_empty());
    let single = |&line: &Span| {
        let message = "this line is not a row of 4 to 25 cells, a directive, or a label above \
                       a grid; start it with `#` if it is a comment";
        let problem = Diagnostic::new(Code::Syntax, line, message);
        // The last line of text may be a label whose grid comes next.
        let is_above = source.cursor.is_some_and(|cursor| is_next(&line, &Span::point(cursor)));
        source.excuse(
            problem,
            source.is_typing_in(line) || is_above,
            "this line is not part of a puzzle yet",
        )
    };
    let mut problems = Vec::new();
    for block in lines.chunk_by(is_next) {
        if block.len() < SHORTEST_BLOCK {
            problems.extend(block.iter().map(single));
            continue;
        }
        let message = if look_like_cages(text, block) {
            CAGES.to_owned()
        } else {
            format!(
                "these {} are not rows of 4 to 25 cells, directives, or labels above a grid; \
                 start each with `#` if they are comments",
                prose::count(block.len(), "line")
            )
        };
        problems.push(Diagnostic::new(
            Code::Syntax,
            block[0].cover(block[block.len() - 1]),
            message,
        ));
    }
    problems
}
