//! What the preview and the print sheet show of a puzzle.

use super::Sudoku;
use super::judgement::Judgement;
use crate::ide::{Preview, View};
use crate::render::Figure;
use crate::render::sudoku::{Overlay, draw};
use crate::sudoku::logic::Board;
use crate::sudoku::{validate, write};

pub(super) fn preview(sudoku: Sudoku, view: View) -> Preview {
    let (written, puzzle) = (sudoku.written, &sudoku.written.puzzle);
    let judgement = sudoku.judgement();
    let solution = judgement.as_ref().and_then(|judgement| judgement.unique());
    let mut errors: Vec<usize> = validate::duplicates(puzzle).iter().map(|it| it.cell).collect();
    errors
        .extend(validate::breaches(puzzle, &written.symbols).into_iter().flat_map(|it| it.1.cells));
    if let Some(Judgement::Unsolvable(contradiction)) = judgement.as_deref() {
        errors.extend(&contradiction.givens);
    }
    let mut board = Board::new(puzzle, &written.symbols, solution.is_some());
    let explanation =
        view.step.filter(|_| judgement.is_some()).map(|_| sudoku.explanation(solution.is_some()));
    let steps = explanation.as_ref().map_or(&[][..], |it| &it.steps);
    let index = view.step.unwrap_or(0).min(steps.len().saturating_sub(1));
    steps[..index].iter().for_each(|step| board.apply(step));
    let step = steps.get(index);
    let overlay = Overlay {
        errors: &errors,
        digits: solution.filter(|_| view.solution && step.is_none()).unwrap_or(&board.placed),
        candidates: if view.candidates || step.is_some() { &board.candidates } else { &[] },
        step,
    };
    let end = explanation.as_ref().map_or("The puzzle has errors.".into(), |it| it.end.words());
    let words = match step {
        Some(step) if index + 1 < steps.len() => format!("{}. {}", step.technique, step.text),
        Some(step) => format!("{}. {} {end}", step.technique, step.text),
        None => end,
    };
    Preview {
        svg: draw(puzzle, &written.symbols, &overlay),
        cells: (0..puzzle.givens.len()).map(|cell| written.span_of(cell)).collect(),
        steps: view.step.map(|_| (steps.len(), words)),
    }
}

pub(super) fn figure(sudoku: Sudoku) -> Figure {
    let (puzzle, symbols) = (&sudoku.written.puzzle, &sudoku.written.symbols);
    let solution = sudoku.shows_digits().then(|| sudoku.solution()).flatten();
    Figure {
        svg: draw(puzzle, symbols, &Overlay::default()),
        key: solution.map(|solution| {
            draw(puzzle, symbols, &Overlay { digits: &solution, ..Overlay::default() })
        }),
        rules: write::rules_in_words(&puzzle.rules, symbols),
        ..Figure::default()
    }
}
