//! Taking out the clues that are not needed, without making the puzzle harder.

use base::prose;
use sudoku::advice::Clue;
use sudoku::logic::Band;
use sudoku::{EMPTY, advice};
use syntax::{Change, Span};

use crate::analysis::Attempt;
use crate::sudoku::constraints::own_directive;
use crate::sudoku::setting::lines;
use crate::sudoku::{Sudoku, SudokuAnalysis};

/// Pencil marks follow from the clues, so they would make almost any clue look needless.
pub(in crate::sudoku) fn can_tell_needless(sudoku: Sudoku) -> bool {
    !sudoku.puzzle().is_marked()
}

/// The constraints that have a line of their own. The last comes first.
pub(super) fn constraints(sudoku: Sudoku) -> Vec<Clue> {
    let all = sudoku.puzzle().rules.constraints.iter().enumerate().rev();
    let own = all
        .filter(|&(index, _)| can_tell_needless(sudoku) && own_directive(sudoku, index).is_some());
    own.map(|(_, constraint)| Clue::Constraint(constraint.clone())).collect()
}

pub(super) fn givens(sudoku: Sudoku) -> Vec<Clue> {
    let puzzle = sudoku.puzzle();
    let mut orbits = sudoku.parsed.symmetry.orbits(puzzle.geometry());
    // In reading order the first rows would be emptied and the last left full.
    fastrand::Rng::with_seed(0).shuffle(&mut orbits);
    let clue = |orbit: Vec<usize>| {
        let given = orbit.into_iter().filter(|&cell| puzzle.is_given(cell));
        let givens = Vec::from_iter(given.map(|cell| (cell, puzzle.givens[cell])));
        (!givens.is_empty() && can_tell_needless(sudoku)).then_some(Clue::Givens(givens))
    };
    orbits.into_iter().filter_map(clue).collect()
}

pub(in crate::sudoku) fn minimise_givens(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    minimise(sudoku, &givens(sudoku), "given")
}

pub(in crate::sudoku) fn minimise_constraints(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    minimise(sudoku, &constraints(sudoku), "constraint")
}

fn minimise(sudoku: Sudoku, clues: &[Clue], noun: &str) -> Attempt {
    let (puzzle, rater, budget) = (sudoku.puzzle(), sudoku.rater(), sudoku.cx.env.budget());
    let solution = sudoku.solution().ok_or("the puzzle has no unique solution")?;
    let rating = sudoku.rating().ok_or("time ran out before the puzzle was rated")?;
    // A full grid has no difficulty to keep.
    let is_full = puzzle.empty_cells().next().is_none() && puzzle.rules.hidden.is_empty();
    let most =
        rating.max(sudoku.stated_band().unwrap_or(if is_full { Band::Extreme } else { rating }));
    let spare = rater.spare(puzzle, &solution, clues, rating..=most, &budget);
    let gone = Vec::from_iter(spare.items.iter().map(|&index| clues[index].clone()));
    let keeping = match most {
        Band::Extreme => "the solution unique".into(),
        _ if most == rating => format!("the puzzle {most}"),
        _ => format!("the puzzle no harder than {most}"),
    };
    match (&gone[..], spare.is_complete) {
        ([], true) => Err(format!("every {noun} is needed to keep {keeping}")),
        ([], false) => Err(format!("time ran out before an unnecessary {noun} was found")),
        (_, is_complete) => {
            let count = prose::count(gone.iter().map(|it| names(sudoku, it).len()).sum(), noun);
            let rest = if is_complete { "" } else { "; time ran out before all were tried" };
            Ok(change(sudoku, &gone).remarking(format!("removed {count}, keeping {keeping}{rest}")))
        }
    }
}

/// "the cage at r1c1", or "5 in r1c1" and "6 in r9c9"
pub(super) fn names(sudoku: Sudoku, clue: &Clue) -> Vec<String> {
    match clue {
        Clue::Constraint(constraint) => vec![constraint.name(sudoku.puzzle().geometry())],
        Clue::Givens(givens) => givens.iter().map(|&(cell, it)| sudoku.name(cell, it)).collect(),
    }
}

pub(super) fn change(sudoku: Sudoku, clues: &[Clue]) -> Change {
    let (puzzle, all) = (sudoku.puzzle(), &sudoku.puzzle().rules.constraints);
    let (mut kept, mut cleared, mut edits) = (Vec::from_iter(0..all.len()), Vec::new(), Vec::new());
    for clue in clues {
        match clue {
            Clue::Givens(givens) => cleared.extend(givens.iter().map(|&(cell, _)| (cell, EMPTY))),
            Clue::Constraint(constraint) => {
                let index =
                    kept.iter().rposition(|&it| all[it] == *constraint).map(|it| kept.remove(it));
                let directive = index.and_then(|index| own_directive(sudoku, index));
                edits.extend(directive.map(|it| lines::removal(sudoku.text(), it)));
            }
        }
    }
    edits.extend(sudoku.set_cells(cleared.iter().copied()).edits);
    edits.sort_by_key(|edit| edit.span);
    // Two neighbouring lines may both lay claim to the line end between them.
    for index in 1..edits.len() {
        let (above, own) = (edits[index - 1].span, edits[index].span);
        edits[index].span = Span::new(own.start().max(above.end()), own.end());
    }
    let kept = kept.into_iter().map(|index| all[index].clone()).collect();
    sudoku.change(edits, &advice::with_constraints(&puzzle.with(cleared), kept))
}
