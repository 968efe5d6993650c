//! Help for someone who is solving a puzzle.

pub(super) mod list;
mod rows;
pub(super) mod stages;

use sudoku::logic::{Board, Rating, Step};

pub(super) use self::rows::of_rows;
use super::Sudoku;
use super::judgement::Judgement;

/// A menu does not wait for the verdict, so an undecided puzzle gets the benefit of the doubt.
pub(super) fn has_steps(sudoku: Sudoku) -> bool {
    (sudoku.puzzle().empty_cells().next().is_some() || !sudoku.puzzle().rules.hidden.is_empty())
        && !matches!(sudoku.judgement().as_deref(), None | Some(Judgement::Unsolvable(_)))
}

pub(super) fn board(sudoku: Sudoku<'_>) -> Board<'_> {
    sudoku.board(sudoku.puzzle(), sudoku.solution().is_some())
}

/// Every step from wrong marks could be wrong too, so putting one back comes first.
fn wrong_mark(sudoku: Sudoku) -> Option<Step> {
    let solution = sudoku.solution()?;
    let (cell, _) = sudoku.puzzle().marked_cells().find(|&(at, it)| !it.contains(solution[at]))?;
    let (pos, digit) = (sudoku.pos(cell), sudoku.symbols().name(solution[cell]));
    Some(Step {
        technique: "A pencil mark is missing",
        rating: Rating::DIRECT,
        text: format!("The marks of {pos} leave out {digit}, which belongs there."),
        eureka: None,
        place: Vec::new(),
        eliminate: Vec::new(),
        hidden: Vec::new(),
        cells: vec![cell],
        links: Vec::new(),
    })
}
