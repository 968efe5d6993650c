use super::Sudoku;
use crate::ide::Findings;
use crate::sudoku::{Digit, Symmetry};
use crate::syntax::{Code, Finding, Fix};

pub(super) fn check(sudoku: Sudoku, solution: Option<&[Digit]>, findings: &mut Findings) {
    let written = sudoku.written;
    let puzzle = sudoku.puzzle();
    if written.symmetry == Symmetry::None {
        return;
    }
    for cell in puzzle.given_cells() {
        let orbit = written.symmetry.orbit(cell, puzzle.size());
        let (empty, filled): (Vec<_>, Vec<_>) =
            orbit.into_iter().partition(|&partner| puzzle.givens[partner] == 0);
        if empty.is_empty() {
            continue;
        }
        let message = format!(
            "{} is given, so {} symmetry needs a given in {}",
            sudoku.pos(cell),
            written.symmetry.name(),
            sudoku.cell_names(&empty)
        );
        let mut finding = Finding::new(Code::BrokenSymmetry, written.span_of(cell), message);
        for &partner in &empty {
            let note = format!("{} is empty", sudoku.pos(partner));
            finding = finding.see(written.span_of(partner), note);
        }
        if sudoku.cx.wants_fixes(finding.span) {
            if let Some(solution) = solution {
                finding.fixes.push(fill(sudoku, &empty, solution));
            }
            finding.fixes.push(super::clear(sudoku, &filled));
        }
        findings.push(finding);
    }
}

fn fill(sudoku: Sudoku, cells: &[usize], solution: &[Digit]) -> Fix {
    let title = format!("Fill {} from the solution", sudoku.cell_names(cells));
    let edits = sudoku.set_cells(cells.iter().map(|&cell| (cell, solution[cell])));
    Fix::new(title, edits).preferred(true)
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::sudoku;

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
