use super::Sudoku;
use crate::sudoku::{Digit, validate};
use crate::syntax::{Code, Edit, Finding, Fix};

/// One finding, on the first cell of the stated solution that is known to be wrong.
pub(super) fn check(sudoku: Sudoku, solution: Option<&[Digit]>, findings: &mut Vec<Finding>) {
    let (written, puzzle) = (sudoku.written, &sudoku.written.puzzle);
    let Some(stated) = &written.solution else { return };
    let filled = puzzle.with(stated.cells.iter().map(|it| it.0).enumerate());
    let differing = |right: &[Digit]| {
        (0..right.len())
            .filter(|&it| ![0, filled.givens[it]].contains(&right[it]))
            .collect::<Vec<_>>()
    };
    let against = |right: &[Digit], whose: &str| {
        let cell = *differing(right).first()?;
        Some((cell, format!("{whose} has {}", written.symbols.name(right[cell]))))
    };
    let fault = against(&puzzle.givens, "the grid")
        .or_else(|| against(solution?, "the true solution"))
        .or_else(|| {
            validate::duplicates(&filled)
                .first()
                .map(|it| (it.cell, format!("that repeats in {}", it.units[0].0)))
        })
        .or_else(|| {
            validate::breaches(&filled, &written.symbols)
                .into_iter()
                .next()
                .map(|it| (it.1.cells[0], it.1.message))
        });
    let Some((cell, why)) = fault else { return };
    let message =
        format!("this solution has {}, but {why}", sudoku.name((cell, filled.givens[cell])));
    let fix = solution.map(|right| {
        let edits = differing(right)
            .into_iter()
            .map(|it| Edit::new(stated.cells[it].1, written.symbols.name(right[it])));
        Fix::new("Write the true solution", edits.collect()).preferred(true)
    });
    findings.push(
        Finding::new(Code::WrongSolution, stated.cells[cell].1, message)
            .see(written.span_of(cell), "the cell")
            .with_fixes(fix),
    );
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::sudoku;

    #[test]
    fn the_wrong_digit_is_underlined() {
        let text = "\n.234\n3412\n2143\n4321\nsolution: 2234341221434321\n          ^ wrong-solution: the true solution has 1\n";
        sudoku(text).check().fix("Write the true").clean();
        assert_eq!(
            sudoku(text).without_spoilers().messages(),
            ["this solution has 2 in r1c1, but that repeats in row 1"]
        );
    }
}
