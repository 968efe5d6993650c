//! The `no-solution` diagnostic of a puzzle that would have a solution without its pencil marks.

use sudoku::advice::Contradiction;
use sudoku::solve;
use syntax::{Code, Diagnostic, Fix};

use super::Sudoku;
use crate::analysis::Diagnostics;

const STEPS_FOR_FIX: u64 = 20_000_000;

pub(super) fn check(sudoku: Sudoku, contradiction: &Contradiction, diagnostics: &mut Diagnostics) {
    if !sudoku.shows_digits() {
        let message = "no solution: the pencil marks cannot all be right";
        return diagnostics.push(Diagnostic::new(Code::NoSolution, sudoku.parsed.anchor, message));
    }
    let cells = &contradiction.marks;
    let mut message = match cells[..] {
        [cell] => format!(
            "no solution: the pencil marks of {} leave out the digit that belongs there",
            sudoku.pos(cell)
        ),
        _ => format!(
            "no solution: the pencil marks of these {} cells cannot all be right",
            cells.len()
        ),
    };
    if !contradiction.is_minimal {
        message += " (fewer of them may be enough to cause this)";
    }
    let spans = || cells.iter().map(|&cell| sudoku.parsed.span_of(cell));
    let wants_fixes = spans().any(|span| sudoku.cx.wants_fixes(span));
    let fix = wants_fixes.then(|| restore(sudoku, cells)).flatten();
    for span in spans() {
        let mut diagnostic = Diagnostic::new(Code::NoSolution, span, &message);
        for &other in cells.iter().filter(|&&it| sudoku.parsed.span_of(it) != span) {
            let note = format!("the marks of {}", sudoku.pos(other));
            diagnostic = diagnostic.see(sudoku.parsed.span_of(other), note);
        }
        diagnostics.push(diagnostic.with_fixes(fix.clone()));
    }
}

/// Gives back every candidate, so as not to give the digit away. It is the preferred fix if no other
/// mark is wrong.
fn restore(sudoku: Sudoku, cells: &[usize]) -> Option<Fix> {
    let restored = sudoku.puzzle().without(cells.iter().copied());
    let restored = restored.marking(cells.iter().copied());
    let solution = sudoku
        .cx
        .search(STEPS_FOR_FIX, |budget| solve::any(&restored.rules, &restored.domains(), budget));
    let title = match cells {
        [cell] => format!("Restore every candidate of {}", sudoku.pos(*cell)),
        _ => format!("Restore every candidate of these {} cells", cells.len()),
    };
    let change = sudoku.rewrite(&restored);
    let is_solvable = matches!(solution, Ok(Some(_)));
    (!change.edits.is_empty()).then(|| Fix::new(title, change).preferred_if(is_solvable))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_wrong_elimination_is_blamed_on_its_cell_alone() {
        let marked = sudoku(EXAMPLE).assist("Add pencil");
        let wrong = sudoku(&marked.text().replacen("124 ", "12  ", 1));
        assert_eq!(
            wrong.messages(),
            ["no solution: the pencil marks of r1c3 leave out the digit that belongs there"]
        );
        assert_eq!(wrong.fix("Restore").text(), marked.text());
    }

    #[test]
    fn marks_that_only_fail_together_share_the_blame() {
        sudoku(
            "
12 12 | 12 34
^^ no-solution: the pencil marks of these 3 cells
   ^^ no-solution
        ^^ no-solution
.  .  | .  .
.  .  | .  .
.  .  | .  .
",
        )
        .check();
    }

    #[test]
    fn givens_that_fail_by_themselves_keep_the_blame() {
        let found = sudoku("1 2 . .\n. . 3 .\n234 134 124 .\n. . . .\n");
        assert_eq!(found.codes(), ["no-solution"; 3]);
        assert!(found.messages()[0].contains("these 3 givens"));
    }
}
