//! One file for each diagnostic, with its message, its fixes and its tests.

mod broken_constraint;
mod broken_symmetry;
pub(super) mod duplicate_digit;
pub(super) mod guess_in_fog;
mod multiple_solutions;
mod no_solution;
mod redundant_rule;
mod stale_mark;
mod wrong_difficulty;
mod wrong_marks;
mod wrong_solution;

use sudoku::EMPTY;
use sudoku::advice::{self, Repair};
use syntax::{Diagnostic, Fix};

use super::Sudoku;
use super::judgement::Judgement;
use crate::analysis::Diagnostics;

/// So many repairs that change a digit are offered, and as many that clear one.
const MAX_REPAIRS: usize = 6;
const STEPS_FOR_REPAIRS: u64 = 100_000_000;

pub(super) fn run(sudoku: Sudoku, diagnostics: &mut Diagnostics) {
    let has_duplicates = duplicate_digit::check(sudoku, diagnostics);
    let has_violations = broken_constraint::check(sudoku, diagnostics);
    if sudoku.parsed.unchecked.is_some() {
        return broken_symmetry::check(sudoku, None, diagnostics);
    }
    redundant_rule::check(sudoku, diagnostics);
    if !sudoku.parsed.is_sound {
        return;
    }
    stale_mark::check(sudoku, diagnostics);
    let keeps_rules = !has_duplicates && !has_violations;
    let judgement = keeps_rules.then(|| Judgement::of(&sudoku.judged(), sudoku.cx.env));
    let mut solution = None;
    if let Some(judgement) = judgement.as_deref() {
        no_solution::check(sudoku, judgement, diagnostics);
        multiple_solutions::check(sudoku, judgement, diagnostics);
        if let Judgement::Undecided = judgement {
            let question = "whether the solution is unique";
            diagnostics.extend(sudoku.cx.undecided(sudoku.parsed.anchor, question));
        }
        if let Some(solution) = judgement.unique() {
            guess_in_fog::check(sudoku, solution, diagnostics);
            wrong_difficulty::check(sudoku, diagnostics);
        }
        if sudoku.shows_digits() {
            solution = judgement.unique();
        }
    }
    broken_symmetry::check(sudoku, solution, diagnostics);
    wrong_solution::check(sudoku, solution, diagnostics);
}

/// The end of a message that an author whose rule is only in words would not expect.
fn advice_on_words(sudoku: Sudoku) -> &'static str {
    match sudoku.cx.source.named("instructions").next() {
        Some(_) => "; if the instructions change the rules, say so with `unchecked:`",
        None => "",
    }
}

/// Whether the author is adding cells to this constraint, and one more could mend it.
fn is_being_extended(sudoku: Sudoku, index: usize) -> bool {
    let span = sudoku.parsed.sources[index].span;
    sudoku.constraint(index).family().is_open_ended
        && span.is_some_and(|span| sudoku.cx.source.is_typing_after(span))
}

fn unfinished(sudoku: Sudoku, index: usize) -> Diagnostic {
    let noun = sudoku.constraint(index).family().noun;
    let note = format!("this {noun} cannot be satisfied with the cells that it has so far");
    sudoku.cx.source.note(note)
}

/// The ways to mend a puzzle by changing one of `cells`, the likeliest first.
fn repairs(sudoku: Sudoku, cells: &[usize]) -> Vec<Fix> {
    let mut repairs = sudoku
        .cx
        .search(STEPS_FOR_REPAIRS, |budget| advice::repairs(sudoku.puzzle(), cells, budget));
    repairs.sort_by_key(|&repair| (!repair.is_unique, !keeps_symmetry(sudoku, repair)));
    let mut room_to_clear = MAX_REPAIRS;
    let mut room_to_change = if sudoku.shows_digits() { MAX_REPAIRS } else { 0 };
    let mut fixes = Vec::new();
    for (rank, repair) in repairs.into_iter().enumerate() {
        let room = if repair.digit == EMPTY { &mut room_to_clear } else { &mut room_to_change };
        if *room > 0 {
            *room -= 1;
            fixes.push(repair_fix(sudoku, repair).preferred_if(rank == 0 && repair.is_unique));
        }
    }
    fixes
}

fn keeps_symmetry(sudoku: Sudoku, repair: Repair) -> bool {
    let orbit = sudoku.parsed.symmetry.orbit(repair.cell, sudoku.puzzle().geometry());
    let mut partners = orbit.into_iter().filter(|&cell| cell != repair.cell);
    partners.all(|cell| sudoku.puzzle().is_given(cell) == (repair.digit != EMPTY))
}

fn repair_fix(sudoku: Sudoku, Repair { cell, digit, is_unique }: Repair) -> Fix {
    let mut title = match digit {
        EMPTY => format!("Clear {}", sudoku.pos(cell)),
        _ => format!("Change {} to {}", sudoku.pos(cell), sudoku.symbols().name(digit)),
    };
    if is_unique {
        title += ", which makes the solution unique";
    }
    Fix::new(title, sudoku.set_cells([(cell, digit)]))
}

fn clear(sudoku: Sudoku, cells: &[usize]) -> Fix {
    let edits = sudoku.set_cells(cells.iter().map(|&cell| (cell, EMPTY)));
    Fix::new(format!("Clear {}", sudoku.cell_names(cells)), edits)
}

/// For a given that breaks a rule: the repairs that make the puzzle solvable, and clearing it.
fn fixes_for_given(sudoku: Sudoku, cell: usize) -> Vec<Fix> {
    if !sudoku.cx.wants_fixes(sudoku.parsed.span_of(cell)) {
        return Vec::new();
    }
    let mut fixes =
        if sudoku.parsed.is_checkable() { repairs(sudoku, &[cell]) } else { Vec::new() };
    let clear = clear(sudoku, &[cell]);
    if fixes.iter().all(|fix| fix.change != clear.change) {
        fixes.push(clear);
    }
    fixes
}
