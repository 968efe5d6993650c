use super::Sudoku;
use crate::base::prose;
use crate::sudoku::{Digit, Symmetry};
use crate::syntax::{Code, Finding, Fix};

pub(super) fn check(sudoku: Sudoku, solution: Option<&[Digit]>, findings: &mut Vec<Finding>) {
    let (written, puzzle) = (sudoku.written, &sudoku.written.puzzle);
    if written.symmetry == Symmetry::None {
        return;
    }
    for cell in puzzle.given_cells() {
        let (empty, filled): (Vec<_>, Vec<_>) = written
            .symmetry
            .orbit(cell, puzzle.size())
            .into_iter()
            .partition(|&it| puzzle.givens[it] == 0);
        if empty.is_empty() {
            continue;
        }
        let names = |cells: &[usize]| prose::and(cells.iter().map(|&it| puzzle.rules.pos(it)));
        let message = format!(
            "{} is given, so {} symmetry needs a given in {}",
            names(&[cell]),
            written.symmetry.name(),
            names(&empty)
        );
        let mut finding = Finding::new(Code::BrokenSymmetry, written.span_of(cell), message);
        finding.related.extend(
            empty.iter().map(|&it| (written.span_of(it), format!("{} is empty", names(&[it])))),
        );
        if sudoku.cx.wants_fixes(finding.span) {
            let fill = |solution: &[Digit]| {
                Fix::new(
                    format!("Fill {} from the solution", names(&empty)),
                    sudoku.edits(empty.iter().map(|&it| (it, solution[it]))),
                )
            };
            finding.fixes.extend(solution.map(|solution| fill(solution).preferred(true)));
            finding.fixes.push(Fix::new(
                format!("Clear {}", names(&filled)),
                sudoku.edits(filled.iter().map(|&it| (it, 0))),
            ));
        }
        findings.push(finding);
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::sudoku;

    #[test]
    fn a_given_without_its_partner() {
        let found = sudoku("\nsymmetry: rotational\n1234\n^ broken-symmetry: needs a given in r4c4\n3412\n2143\n432.\n").check();
        found.fix("Fill r4c4").clean();
        found.fix("Clear r1c1").clean();
    }
}
