//! One file for each diagnostic, with its message, its fixes and its tests.

mod broken_constraint;
mod broken_symmetry;
pub(super) mod duplicate_digit;
mod multiple_solutions;
mod no_solution;
mod wrong_solution;

use super::Sudoku;
use super::judgement::Judgement;
use crate::sudoku::advice;
use crate::syntax::{Finding, Fix};

pub(super) fn run(sudoku: Sudoku, findings: &mut Vec<Finding>) {
    let before = findings.len();
    duplicate_digit::check(sudoku, findings);
    broken_constraint::check(sudoku, findings);
    if !sudoku.written.is_sound {
        return;
    }
    let judgement =
        (findings.len() == before).then(|| Judgement::of(&sudoku.written.puzzle, sudoku.cx.env));
    if let Some(judgement) = &judgement {
        no_solution::check(sudoku, judgement, findings);
        multiple_solutions::check(sudoku, judgement, findings);
        if let Judgement::Undecided = **judgement {
            findings.extend(
                sudoku.cx.undecided(sudoku.written.anchor, "whether the solution is unique"),
            );
        }
    }
    let solution = judgement.as_ref().and_then(|it| it.unique()).filter(|_| sudoku.shows_digits());
    broken_symmetry::check(sudoku, solution, findings);
    wrong_solution::check(sudoku, solution, findings);
}

/// The ways to mend a puzzle by changing one of `cells`, the likeliest first.
fn repairs(sudoku: Sudoku, cells: &[usize]) -> Vec<Fix> {
    const MOST: usize = 6;
    let (written, budget) = (sudoku.written, sudoku.cx.env.budget());
    let repairs =
        budget.within(100_000_000, |budget| advice::repairs(&written.puzzle, cells, budget));
    let fix = |(rank, repair): (usize, advice::Repair)| {
        let pos = written.puzzle.rules.pos(repair.cell);
        let change = if repair.digit == 0 {
            format!("Clear {pos}")
        } else {
            format!("Change {pos} to {}", written.symbols.name(repair.digit))
        };
        let title = if repair.is_unique {
            format!("{change}, which makes the solution unique")
        } else {
            change
        };
        Fix::new(title, sudoku.edits([(repair.cell, repair.digit)]))
            .preferred(rank == 0 && repair.is_unique)
    };
    let (clearing, changing): (Vec<_>, Vec<_>) =
        repairs.into_iter().enumerate().partition(|it| it.1.digit == 0);
    let mut kept: Vec<_> = changing
        .into_iter()
        .take(if sudoku.shows_digits() { MOST } else { 0 })
        .chain(clearing.into_iter().take(MOST))
        .collect();
    kept.sort_by_key(|it| it.0);
    kept.into_iter().map(fix).collect()
}

/// The fixes for a given that breaks a rule: a repair that makes the puzzle solvable, or else clearing it.
fn fixes_for_given(sudoku: Sudoku, cell: usize) -> Vec<Fix> {
    if !sudoku.cx.wants_fixes(sudoku.written.span_of(cell)) {
        return Vec::new();
    }
    let mut fixes = if sudoku.written.is_sound { repairs(sudoku, &[cell]) } else { Vec::new() };
    let clear = Fix::new(
        format!("Clear {}", sudoku.written.puzzle.rules.pos(cell)),
        sudoku.edits([(cell, 0)]),
    );
    fixes.extend(fixes.iter().all(|fix| fix.edits != clear.edits).then_some(clear));
    fixes
}
