//! The actions that mend no diagnostic.

use base::prose;
use sudoku::read::Layout;

use super::judgement::Judgement;
use super::path::{removals, suggestions};
use super::{
    Sudoku, SudokuAnalysis, constraints, hints, marks, pasted_link, reshape, setting, starts,
};
use crate::analysis::{Assist, Attempt};

/// An action, whether it suits the puzzle at the cursor, and what it does given that one's index.
type Handler = (Assist, fn(Sudoku) -> bool, fn(&SudokuAnalysis, usize) -> Attempt);

const ADD_CLUE: Assist = Assist::new("suggest-clue", "Add a clue where a solver gets stuck");
const HARDEN: Assist = Assist::new("reach-difficulty", "Make the puzzle as hard as it is marked");
/// Those that lead toward the difficulty that is wanted.
pub(crate) const SUGGESTING: [Assist; 2] = [ADD_CLUE, HARDEN];

const HANDLERS: [Handler; 13] = [
    (setting::drawings::CHECK, setting::drawings::can_check, setting::drawings::check),
    (Assist::new("next-step", "Apply the next logical step"), can_step, next_step),
    (Assist::new("list-steps", "List every available step"), hints::has_steps, hints::list::write),
    (Assist::new("fill-solution", "Fill in the solution"), can_fill, fill),
    (
        Assist::new("minimise", "Remove every given that is not needed"),
        |sudoku| sudoku.puzzle().given_cells().next().is_some() && can_minimise(sudoku),
        removals::minimise_givens,
    ),
    (
        Assist::new("minimise-constraints", "Remove every constraint that is not needed"),
        |sudoku| constraints::has_own_constraint(sudoku) && can_minimise(sudoku),
        removals::minimise_constraints,
    ),
    (ADD_CLUE, suggestions::can_add, suggestions::follow_first),
    (HARDEN, suggestions::can_harden, suggestions::follow_first),
    (
        Assist::new("repair-constraint", "Find a constraint to change or remove"),
        constraints::can_repair,
        constraints::repair,
    ),
    (Assist::new("add-marks", "Add pencil marks"), marks::can_add, marks::add),
    (Assist::new("remove-marks", "Remove the pencil marks"), marks::can_remove, marks::remove),
    (Assist::new("draw-grid", "Draw as a grid"), can_draw, reshape::draw),
    (Assist::new("one-line", "Write on one line"), can_flatten, reshape::flatten),
];

pub(super) fn offered(analysis: &SudokuAnalysis, offset: usize) -> Vec<Assist> {
    let link = pasted_link::line_at(&analysis.cx.source, offset);
    let mut assists = Vec::from_iter(link.map(|_| pasted_link::IMPORT));
    if let Some(index) = analysis.index_at(offset) {
        let suited = HANDLERS.iter().filter(|(_, suits, _)| suits(analysis.puzzle(index)));
        assists.extend(suited.map(|&(assist, ..)| assist));
    }
    assists.extend(starts::offered(analysis));
    assists
}

pub(super) fn run(analysis: &SudokuAnalysis, id: &str, offset: usize) -> Attempt {
    if let Some((.., run)) = HANDLERS.iter().find(|(assist, ..)| assist.id == id) {
        let index = analysis.index_at(offset).ok_or("there is no puzzle here")?;
        return run(analysis, index);
    }
    if id == pasted_link::IMPORT.id {
        return pasted_link::import(&analysis.cx, offset);
    }
    starts::run(analysis, id)
        .unwrap_or_else(|| Err(format!("`{}` is not an action", prose::excerpt(id))))
}

fn may_add_digits(sudoku: Sudoku) -> bool {
    sudoku.shows_digits() && sudoku.puzzle().empty_cells().next().is_some()
}

/// A menu does not wait for the verdict, so an undecided puzzle gets the benefit of the doubt.
fn may_be_unique(sudoku: Sudoku) -> bool {
    matches!(sudoku.judgement().as_deref(), Some(Judgement::Unique(_) | Judgement::Undecided))
}

fn can_step(sudoku: Sudoku) -> bool {
    sudoku.shows_digits() && hints::has_steps(sudoku)
}

/// A plain grid keeps no eliminations, so there steps are taken up to the first that places a digit.
fn next_step(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    let budget = analysis.cx.env.budget();
    let mut board = hints::board(sudoku);
    let stuck = match sudoku.puzzle().is_marked() {
        true => "no known technique finds another step",
        false => "no known technique places another digit",
    };
    loop {
        let step = match board.next_step(&budget) {
            Ok(Some(step)) => step,
            Ok(None) => return Err(stuck.into()),
            Err(_) => return Err("time ran out before a step was found".into()),
        };
        if sudoku.puzzle().is_marked() && !(step.place.is_empty() && step.eliminate.is_empty()) {
            return Ok(sudoku.rewrite(&marks::after_step(sudoku.puzzle(), &step)));
        }
        if !step.place.is_empty() {
            return Ok(sudoku.set_cells(step.place));
        }
        board.apply(&step);
    }
}

fn can_fill(sudoku: Sudoku) -> bool {
    may_add_digits(sudoku) && may_be_unique(sudoku)
}

fn fill(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    let solution = sudoku.solution().ok_or("the puzzle has no unique solution")?;
    Ok(sudoku.set_cells(sudoku.puzzle().empty_cells().map(|cell| (cell, solution[cell]))))
}

fn can_minimise(sudoku: Sudoku) -> bool {
    removals::can_tell_needless(sudoku) && may_be_unique(sudoku)
}

fn can_draw(sudoku: Sudoku) -> bool {
    sudoku.parsed.is_sound && sudoku.parsed.layout == Layout::Line
}

fn can_flatten(sudoku: Sudoku) -> bool {
    let has_line_form = !sudoku.puzzle().is_marked() || sudoku.puzzle().geometry().highest() == 9;
    sudoku.parsed.is_sound && !sudoku.parsed.layout.is_flat() && has_line_form
}

#[cfg(test)]
mod tests {
    use crate::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_step_and_the_solution_keep_the_layout() {
        let stepped = sudoku(EXAMPLE).assist("Apply the next");
        assert_eq!(stepped.text().bytes().zip(EXAMPLE.bytes()).filter(|(a, b)| a != b).count(), 1);
        stepped.clean();
        assert!(
            sudoku(EXAMPLE).assist("Fill in").clean().text().starts_with("5 3 4 | 6 7 8 | 9 1 2\n")
        );
    }

    #[test]
    fn removing_givens_keeps_uniqueness_and_symmetry() {
        let lean = sudoku(&format!("{EXAMPLE}symmetry: rotational\n"))
            .assist("Fill in")
            .assist("Remove every")
            .clean();
        assert!(lean.text().matches('.').count() > 45);
        assert_eq!(
            lean.try_assist("Remove every").err().as_deref(),
            Some("every given is needed to keep the puzzle medium")
        );
    }
}
