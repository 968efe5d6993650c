//! Blocks beside the grid that look like it: further grids, or a part that a blank line has cut off.

use rustc_hash::FxHashSet;
use syntax::{Code, Diagnostic, Edit, Fix, Span, line_around, line_ending};

use super::block::{self, Block, BlockLine};
use super::list::{ListReader, MAX_SEARCHES};
use super::parts::Parts;
use super::raw_row::{self, MIN_SURE_CELLS, RawRow};

/// A message points to this many more places, which is as many as anyone looks at.
const MAX_RELATED: usize = 20;

/// Right below `words:`, lines of short words are words, although they could be rows of tiles.
pub(super) fn is_surely_grid(text: &str, block: &Block) -> bool {
    let is_short_words = || block.cells().all(|&cell| raw_row::letter_count(text, cell) > 1);
    block.lines.len() > 1
        && block.is_separated()
        && block.width() >= Some(MIN_SURE_CELLS)
        && !(block.starts_list && is_short_words())
}

/// The blank lines between the grid and a line that is written as its rows are.
pub(super) fn gap(text: &str, blocks: &[Block], grid: &[RawRow]) -> Option<Span> {
    let (first, last) = (grid.first()?, grid.last()?);
    blocks.windows(2).find_map(|pair| {
        let (upper, lower) = (pair[0].lines.last()?.row.as_ref()?, pair[1].lines[0].row.as_ref()?);
        let gap = Span::new(upper.span.end(), lower.span.start());
        let is_beside = upper.span == last.span || lower.span == first.span;
        let is_alike =
            upper.separation == lower.separation && upper.cells.len() == lower.cells.len();
        (is_beside && is_alike && gap.trim(text).is_empty()).then_some(gap)
    })
}

/// The runs of packed lines that have the shape of a board or of a part of this one, and do not
/// read as words.
pub(super) fn possible_grids(text: &str, blocks: &[Block], parts: &Parts) -> Vec<Vec<Span>> {
    let grid = &parts.rows;
    let (Some(first), Some(last)) = (grid.first(), grid.last()) else { return Vec::new() };
    let width = |line: &BlockLine| {
        line.row.as_ref().filter(|it| !it.is_separated()).map(|it| it.cells.len())
    };
    let mut grids = Vec::new();
    for block in blocks.iter().filter(|it| !it.starts_list && !first.is_separated()) {
        let is_own = |line: &BlockLine| first.span.cover(last.span).touches(line.code);
        for run in block.lines.chunk_by(|a, b| width(a) == width(b) && is_own(a) == is_own(b)) {
            let (rows, columns) = (run.len(), width(&run[0]).unwrap_or(0));
            let span = run[0].code.cover(run[rows - 1].code);
            let is_whole = rows == block.lines.len();
            let is_alike = columns == first.cells.len() && (rows == grid.len() || is_whole);
            let is_board = rows >= MIN_SURE_CELLS && (rows == columns || is_alike);
            // A line or two could be words, so it takes two more signs.
            let is_cut_off = is_whole && parts.gap.is_some_and(|gap| gap.touches(span)) && {
                let has_other_list = parts.list.iter().any(|line| !span.contains(line.span));
                let signs = [rows > 1, rows + grid.len() == columns, has_other_list];
                signs.into_iter().filter(|&it| it).count() >= 2
            };
            let lines = || run.iter().map(|line| line.content);
            if (is_board || is_cut_off)
                && columns >= MIN_SURE_CELLS
                && !is_own(&run[0])
                && !block::are_mostly_english(text, lines())
            {
                grids.push(lines().collect());
            }
        }
    }
    grids
}

/// Reports all further grids once. The words below one are its own, so they are not checked.
pub(super) fn remove(reader: &ListReader, parts: &mut Parts, problems: &mut Vec<Diagnostic>) {
    let mut is_grid = false;
    let mut rows = FxHashSet::default();
    for (index, block) in parts.possible_grids.iter().enumerate() {
        if index < MAX_SEARCHES {
            is_grid = !reader.is_open() && !reader.are_mostly_in_grid(block.iter().copied());
        }
        if is_grid {
            parts.other_grids.push(block[0]);
            rows.extend(block.iter().copied());
        }
    }
    // The grid that was read need not be the first in the text.
    parts.other_grids.extend(parts.rows.first().map(|row| row.span));
    parts.other_grids.sort_unstable();
    let [_, others @ ..] = &parts.other_grids[..] else { return };
    let Some(&second) = others.first() else { return };
    problems.retain(|it| it.code != Code::Ambiguous || !rows.contains(&it.span));
    parts.list.retain(|line| !rows.contains(&line.span));
    let gap = parts.gap.filter(|gap| others.iter().any(|row| row.start() == gap.end()));
    let is_list_shared = parts.list.first().is_some_and(|line| line.span > second);
    if !is_list_shared {
        parts.list.retain(|line| line.span < second);
    }
    parts.is_guess |= gap.is_some() || is_list_shared;
    problems.push(diagnostic(reader.text, others, gap, parts));
}

/// `others` has the first row of each grid but the first.
fn diagnostic(text: &str, others: &[Span], gap: Option<Span>, parts: &Parts) -> Diagnostic {
    let mut message = "this looks like a second grid".to_owned();
    if others.len() > 1 {
        message += &format!(", and there are {} in all", others.len() + 1);
    }
    message += "; each puzzle needs its own `title:` line above it";
    let mut problem = Diagnostic::new(Code::Syntax, others[0], message);
    let note = |&grid: &Span| (grid, "another grid starts here".into());
    problem.related = others[1..].iter().take(MAX_RELATED).map(note).collect();
    // A line of its own would break a JSON document.
    let starts_line = |row: &Span| line_around(text, *row).trim(text).start() == row.start();
    if !parts.is_json && others.iter().all(starts_line) {
        let title = |row: &Span| Edit::insert_above(text, row.start(), "title:");
        let fix =
            Fix::new("Start a new puzzle at each grid", Vec::from_iter(others.iter().map(title)));
        problem.fixes.push(fix.preferred_if(gap.is_none()));
    }
    if let Some(gap) = gap {
        problem.message += ", and a single grid must have no blank line in it";
        let [above, below] = [gap.start(), gap.end()].map(|at| line_around(text, Span::point(at)));
        let edit = Edit::new(Span::new(above.end(), below.start()), line_ending(text));
        problem.fixes.push(Fix::new("Remove the blank line", vec![edit]));
    }
    problem
}
