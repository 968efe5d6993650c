use sudoku::{Digit, Symmetry};
use syntax::{Code, Diagnostic, Fix};

use super::Sudoku;
use crate::analysis::Diagnostics;

pub(super) fn check(sudoku: Sudoku, solution: Option<&[Digit]>, diagnostics: &mut Diagnostics) {
    let parsed = sudoku.parsed;
    let puzzle = sudoku.puzzle();
    if parsed.symmetry == Symmetry::None {
        return;
    }
    for cell in puzzle.given_cells() {
        let orbit = parsed.symmetry.orbit(cell, puzzle.geometry());
        let (empty, filled): (Vec<_>, Vec<_>) =
            orbit.into_iter().partition(|&partner| !puzzle.is_given(partner));
        if empty.is_empty() {
            continue;
        }
        let message = format!(
            "{} is given, so {} symmetry needs a given in {}",
            sudoku.pos(cell),
            parsed.symmetry.name(),
            sudoku.cell_names(&empty)
        );
        let mut diagnostic = Diagnostic::new(Code::BrokenSymmetry, parsed.span_of(cell), message);
        for &partner in &empty {
            let note = format!("{} is empty", sudoku.pos(partner));
            diagnostic = diagnostic.see(parsed.span_of(partner), note);
        }
        if sudoku.cx.wants_fixes(diagnostic.span) {
            if let Some(solution) = solution {
                diagnostic.fixes.push(fill(sudoku, &empty, solution));
            }
            diagnostic.fixes.push(super::clear(sudoku, &filled));
        }
        diagnostics.push(diagnostic);
    }
}

fn fill(sudoku: Sudoku, cells: &[usize], solution: &[Digit]) -> Fix {
    let title = format!("Fill {} from the solution", sudoku.cell_names(cells));
    let edits = sudoku.set_cells(cells.iter().map(|&cell| (cell, solution[cell])));
    Fix::new(title, edits).preferred()
}

#[cfg(test)]
mod tests {
    use crate::fixture::sudoku;

    #[test]
    fn a_given_without_its_partner() {
        let found = sudoku(
            "
symmetry: rotational
1234
^ broken-symmetry: needs a given in r4c4
3412
2143
432.
",
        )
        .check();
        found.fix("Fill r4c4").clean();
        found.fix("Clear r1c1").clean();
    }
}
