//! Completes the names of cells in a constraint.

use base::Pos;
use sudoku::variants::Shape;
use syntax::cell_names::words;
use syntax::{Line, Span, line_around};

use super::kinds::Kind;
use crate::analysis::Completion;
use crate::sudoku::SudokuAnalysis;

/// Those nearest to the cell before the cursor come first.
pub(in super::super) fn cell_names(analysis: &SudokuAnalysis, offset: usize) -> Vec<Completion> {
    let text = analysis.cx.source.text;
    let line = Line::new(text, line_around(text, Span::point(offset)));
    let word = line.word_around(text, offset, |c| c.is_ascii_alphanumeric());
    let before = Span::new(line.whole.start(), word.start());
    let is_in_list = before.of(text).split_once(':').is_some_and(|(_, list)| !list.is_empty());
    let takes_cells = || {
        let name = line.content.of(text).split([' ', '\t', ':']).next().unwrap_or_default();
        Kind::named(analysis, name).is_some_and(|kind| {
            !matches!(kind.shape(), Shape::Lane | Shape::Map | Shape::WholeGrid)
        })
    };
    let Some(parsed) = analysis.chunk.puzzles.first() else { return Vec::new() };
    if !is_in_list || offset > line.code.end() || !takes_cells() {
        return Vec::new();
    }
    let named = |span| words(text, span).filter_map(Pos::parse);
    let previous = named(before).last().unwrap_or(Pos { row: 0, column: 0 });
    let taken = Vec::from_iter(named(before).chain(named(Span::new(word.end(), line.code.end()))));
    let typed = text[word.start()..offset].to_ascii_lowercase();
    let rules = &parsed.puzzle.rules;
    let mut cells = Vec::from_iter((0..rules.cell_count()).map(|cell| rules.pos(cell)));
    cells.retain(|pos| !taken.contains(pos) && pos.to_string().starts_with(&typed));
    // A list that offers only what is there already would swallow the Enter that ends the line.
    if matches!(cells[..], [only] if only.to_string() == word.of(text)) {
        return Vec::new();
    }
    cells.sort_by_key(|&pos| {
        let (rows, columns) = pos.distance(previous);
        rows * rows + columns * columns
    });
    let detail = |pos: Pos| format!("Row {}, column {}", pos.row + 1, pos.column + 1);
    cells.into_iter().map(|pos| Completion::value(word, pos.to_string(), detail(pos))).collect()
}
