//! What the preview and the print sheet show of a puzzle.

use super::Sudoku;
use super::judgement::Judgement;
use crate::ide::{Preview, View};
use crate::render::Figure;
use crate::render::sudoku::{Overlay, draw};
use crate::sudoku::logic::{Board, Explanation};
use crate::sudoku::{validate, write};

pub(super) fn preview(sudoku: Sudoku, view: View) -> Preview {
    let puzzle = sudoku.puzzle();
    let judgement = sudoku.judgement();
    let solution = judgement.as_deref().and_then(Judgement::unique);
    let is_unique = solution.is_some();
    let is_explained = view.step.is_some() && judgement.is_some();
    let explanation = is_explained.then(|| sudoku.walk_through(is_unique));

    let steps = explanation.as_ref().map_or(&[][..], |explanation| &explanation.steps);
    let index = view.step.unwrap_or(0).min(steps.len().saturating_sub(1));
    let mut board = Board::new(puzzle, sudoku.symbols(), is_unique);
    for earlier in &steps[..index] {
        board.apply(earlier);
    }
    let step = steps.get(index);
    let digits = match solution {
        Some(solution) if view.solution && step.is_none() => solution,
        _ => &board.placed,
    };
    let overlay = Overlay {
        errors: &faulty_cells(sudoku, judgement.as_deref()),
        drawings: &sudoku.parsed.drawings,
        digits,
        candidates: if view.candidates || step.is_some() || puzzle.is_marked() {
            &board.candidates
        } else {
            &[]
        },
        step,
    };
    Preview {
        svg: draw(puzzle, sudoku.symbols(), &overlay).svg(),
        cells: (0..puzzle.givens.len()).map(|cell| sudoku.parsed.span_of(cell)).collect(),
        steps: view.step.is_some().then(|| (steps.len(), caption(explanation.as_deref(), index))),
    }
}

/// The givens that break a rule, or that leave no solution.
fn faulty_cells(sudoku: Sudoku, judgement: Option<&Judgement>) -> Vec<usize> {
    let mut cells = validate::repeated_cells(sudoku.puzzle());
    for (_, violation) in validate::violations(sudoku.puzzle(), sudoku.symbols()) {
        cells.extend(violation.cells);
    }
    if let Some(Judgement::Unsolvable(contradiction)) = judgement {
        cells.extend(&contradiction.givens);
    }
    cells
}

/// The words for a step. The last one also says how the explanation ends.
fn caption(explanation: Option<&Explanation>, index: usize) -> String {
    let Some(Explanation { steps, end, .. }) = explanation else {
        return "The puzzle has errors.".into();
    };
    match steps.get(index) {
        Some(step) if index + 1 < steps.len() => step.in_full(),
        Some(step) => format!("{} {}", step.in_full(), end.words()),
        None => end.words(),
    }
}

pub(super) fn figure(sudoku: Sudoku) -> Figure {
    let marks = Vec::from_iter(sudoku.puzzle().marks.iter().map(|it| it.unwrap_or_default()));
    let drawn = |digits| {
        draw(
            sudoku.puzzle(),
            sudoku.symbols(),
            &Overlay {
                drawings: &sudoku.parsed.drawings,
                digits,
                candidates: &marks,
                ..Overlay::default()
            },
        )
        .svg()
    };
    let solution = sudoku.solution();
    let mut rules = write::rules_in_words(&sudoku.puzzle().rules, sudoku.symbols());
    rules.extend(write::line_legend(&sudoku.puzzle().rules));
    if sudoku.puzzle().is_marked() {
        rules.push("A cell with pencil marks contains one of them.".into());
    }
    Figure { svg: drawn(&[]), key: solution.as_deref().map(drawn), rules, ..Figure::default() }
}
