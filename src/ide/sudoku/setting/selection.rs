//! The constraints that suit a selection in the text of a grid.

use base::Pos;
use sudoku::variants::Shape;
use sudoku::{Geometry, Mark, Rules};
use syntax::{Span, line_around};

use super::kinds::Kind;
use crate::analysis::{Offer, Operation};
use crate::sudoku::SudokuAnalysis;

/// Editors ask on every change of the selection, and a large constraint is slow to try out.
const MAX_CELLS: usize = 25;

/// An editor only tells where a selection starts and ends. A line runs straight from the one cell to
/// the other, and any other constraint takes the rectangle between them. A menu cannot ask for a
/// number, so the kinds that need one are left out.
pub(super) fn offers(analysis: &SudokuAnalysis, selection: Span) -> Vec<Offer> {
    let Some((first, last)) = ends(analysis, selection) else { return Vec::new() };
    let rules = &analysis.chunk.puzzles[0].puzzle.rules;
    let classic = Rules::classic(rules.geometry);
    let mut kinds = Vec::from_iter(Kind::all(analysis).filter(|kind| !kind.needs_numbers()));
    let is_used = |kind: &Kind| rules.constraints.iter().any(|it| it.noun() == kind.noun());
    kinds.sort_by_cached_key(|kind| (!is_used(kind), kind.name() != "cage"));
    let area = rectangle(first, last, rules.geometry);
    let mut offers = Vec::new();
    for kind in kinds {
        let cells = match kind.shape() {
            Shape::Line(_) | Shape::Arrow => line(first, last, rules.geometry),
            Shape::Cells | Shape::Free | Shape::Domino if area.len() <= MAX_CELLS => area.clone(),
            _ => continue,
        };
        let Ok(constraint) = kind.constraint("", std::slice::from_ref(&cells), rules) else {
            continue;
        };
        let marks = match kind {
            Kind::Family(_) if constraint.validate(&classic).is_err() => continue,
            Kind::Family(_) => constraint.marks(rules),
            Kind::Defined { .. } | Kind::Given(_) => Vec::new(),
        };
        let mut offer = |cells: Vec<usize>, suffix: &str| {
            let (name, numbers) = (kind.name().into(), String::new());
            let title = format!("Add {}{suffix}", with_article(&kind.noun()));
            offers.push(Offer {
                title,
                operation: Operation::Add { name, numbers, groups: vec![cells] },
            });
        };
        offer(cells.clone(), "");
        let is_pointed = |mark: &Mark| match mark {
            Mark::Bulb { cell, .. } => *cell == cells[0],
            Mark::Sign(_) => kind.shape() == Shape::Domino,
            _ => matches!(mark, Mark::Arrow { .. }),
        };
        if marks.iter().any(is_pointed) {
            offer(cells.into_iter().rev().collect(), " the other way round");
        }
    }
    offers
}

/// The first and the last cell of a selection that stays on the lines of the grid.
fn ends(analysis: &SudokuAnalysis, selection: Span) -> Option<(Pos, Pos)> {
    let parsed = analysis.chunk.puzzles.first().filter(|_| analysis.has_own_section())?;
    let text = analysis.cx.source.text;
    if !line_around(text, parsed.span).contains(selection.trim(text)) {
        return None;
    }
    let selected = parsed.cells().filter(|&(_, span)| selection.contains(span));
    let cells = Vec::from_iter(selected.map(|(cell, _)| parsed.puzzle.rules.pos(cell)));
    Some((*cells.first()?, *cells.last()?))
}

fn rectangle(first: Pos, last: Pos, geometry: Geometry) -> Vec<usize> {
    let columns = first.column.min(last.column)..=first.column.max(last.column);
    let row = |row| columns.clone().map(move |column| Pos { row, column }.index(geometry.columns));
    (first.row..=last.row).flat_map(row).collect()
}

/// It is empty unless the two are in one row, column or diagonal.
fn line(first: Pos, last: Pos, geometry: Geometry) -> Vec<usize> {
    let (rows, columns) = first.distance(last);
    let is_on_line = |cell: &usize| {
        let (down, across) = first.distance(geometry.pos(*cell));
        rows == 0 || columns == 0 || rows == columns && down == across
    };
    rectangle(first, last, geometry).into_iter().filter(is_on_line).collect()
}

pub(super) fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'X']) { "an" } else { "a" };
    format!("{article} {noun}")
}
