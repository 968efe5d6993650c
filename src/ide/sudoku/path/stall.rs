//! Where someone who knows only the steps of one band gets stuck.

use base::prose;
use sudoku::logic::{Band, Board, End, Explanation};
use sudoku::{Digit, EMPTY, marked, write};

use crate::sudoku::Sudoku;

pub struct Stall {
    pub band: Band,
    /// One sentence.
    pub words: String,
    /// For each cell of the grid, its digit or its candidates. A hole has none.
    pub candidates: Vec<Vec<Digit>>,
    /// The same as a grid, and then what is known of the hidden things.
    pub lines: Vec<String>,
}

impl Stall {
    /// None unless the steps up to the band end with nothing left to take.
    pub(in crate::sudoku) fn of(sudoku: Sudoku, band: Band, way: &Explanation) -> Option<Stall> {
        (way.end == End::Stuck).then_some(())?;
        let (puzzle, symbols, board) =
            (sudoku.puzzle(), sudoku.symbols(), board_after(sudoku, way));
        let (geometry, domains) = (puzzle.geometry(), board.domains());
        let digits =
            |cell: usize| domains[cell].iter().filter(|_| !geometry.is_hole(cell)).collect();
        let pencilled = puzzle
            .filled(&board.placed)
            .with_marks(geometry.cells().map(|cell| (cell, domains[cell])));
        let separator = if symbols.width() > 1 { "," } else { "" };
        let word = |cell: usize| match geometry.is_hole(cell) {
            true => write::HOLE.into(),
            false if marked::suits(symbols) => marked::word(&pencilled, cell),
            false => prose::join(symbols.names(domains[cell]), separator),
        };
        let grid = marked::drawn(&puzzle.rules, &Vec::from_iter((0..geometry.area()).map(word)));
        let hidden = write::found(&puzzle.rules, symbols, &domains);
        Some(Stall {
            band,
            words: words(sudoku, band, way, &board),
            candidates: (0..geometry.area()).map(digits).collect(),
            lines: grid.into_iter().map(|(_, line)| line).chain(hidden).collect(),
        })
    }
}

pub(in crate::sudoku) fn board_after<'a>(sudoku: Sudoku<'a>, way: &Explanation) -> Board<'a> {
    let mut board = sudoku.board(sudoku.puzzle(), false);
    way.steps.iter().for_each(|step| board.apply(step));
    board
}

/// How the steps up to the band end, on this board.
pub(in crate::sudoku) fn words(
    sudoku: Sudoku,
    band: Band,
    way: &Explanation,
    board: &Board,
) -> String {
    let (solver, steps) = (super::solver('A', band), prose::count(way.steps.len(), "step"));
    let empty = sudoku.puzzle().empty_cells();
    let found = empty.clone().filter(|&cell| board.placed[cell] != EMPTY).count();
    match &way.end {
        End::Solved => format!("{solver} finishes the puzzle in {steps}."),
        End::Stuck if way.steps.is_empty() => format!("{solver} cannot make a start."),
        End::Stuck => {
            let digits = prose::count(empty.count(), "digit");
            format!("{solver} gets stuck after {steps}, having found {found} of {digits}.")
        }
        end => end.words(),
    }
}
