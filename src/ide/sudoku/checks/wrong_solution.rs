use sudoku::link::UNCHECKED;
use sudoku::{Digit, Puzzle, validate};
use syntax::{Code, Diagnostic, Edit, Fix};

use super::Sudoku;
use crate::analysis::Diagnostics;

/// One diagnostic, on the first cell of the stated solution that is known to be wrong.
pub(super) fn check(sudoku: Sudoku, solution: Option<&[Digit]>, diagnostics: &mut Diagnostics) {
    let Some(stated) = &sudoku.parsed.solution else { return };
    let filled = stated.fill(sudoku.puzzle());
    let digits = solution.map(|it| sudoku.puzzle().filled(it).givens);
    let solution = digits.as_deref();
    let Some((cell, why)) = first_fault(sudoku, &filled, solution) else { return };
    let (digit, span) = stated.cells[cell];
    let message = format!("this solution has {}, but {why}", sudoku.name(cell, digit));
    let message = message + super::advice_on_words(sudoku);
    let mut diagnostic = Diagnostic::new(Code::WrongSolution, span, message)
        .see(sudoku.parsed.span_of(cell), "the cell");
    // The setter's solution cannot be worked out again if a rule is missing, so keeping it comes first.
    let may_be_right = sudoku.has_words_or_drawings();
    if may_be_right {
        let edits = sudoku.cx.source.set_directive("unchecked", UNCHECKED, sudoku.top());
        diagnostic.fixes.push(Fix::new("Keep it, and mark the puzzle as unchecked", edits));
    }
    if let Some(solution) = solution {
        let edits = disagreements(&filled.givens, solution).map(|cell| {
            let (_, span) = stated.cells[cell];
            Edit::new(span, sudoku.symbols().name(solution[cell]))
        });
        let fix = Fix::new("Write the correct solution", Vec::from_iter(edits));
        diagnostic.fixes.push(fix.preferred_if(!may_be_right));
    }
    diagnostics.push(diagnostic);
}

/// A wrong cell of the `filled` grid, and why it is wrong.
fn first_fault(
    sudoku: Sudoku,
    filled: &Puzzle,
    solution: Option<&[Digit]>,
) -> Option<(usize, String)> {
    let symbols = sudoku.symbols();
    let givens = &sudoku.puzzle().givens;
    if let Some(cell) = disagreements(&filled.givens, givens).next() {
        return Some((cell, format!("the grid has {}", symbols.name(givens[cell]))));
    }
    let mut marked = sudoku.puzzle().marked_cells();
    if let Some((cell, _)) = marked.find(|&(cell, marks)| !marks.contains(filled.givens[cell])) {
        return Some((cell, "the cell's pencil marks leave that out".into()));
    }
    if let Some(solution) = solution
        && let Some(cell) = disagreements(&filled.givens, solution).next()
    {
        return Some((cell, format!("the correct solution has {}", symbols.name(solution[cell]))));
    }
    if let Some(duplicate) = validate::duplicates(filled).next() {
        let (unit, _) = duplicate.units[0];
        return Some((duplicate.cell, format!("that repeats in {unit}")));
    }
    let (_, violation) = validate::violations(filled, symbols).into_iter().next()?;
    Some((violation.cells[0], violation.message))
}

/// The cells in which `right` has a digit, and `stated` does not have the same.
fn disagreements(stated: &[Digit], right: &[Digit]) -> impl Iterator<Item = usize> {
    (0..right.len()).filter(|&cell| right[cell] != 0 && right[cell] != stated[cell])
}

#[cfg(test)]
mod tests {
    use crate::fixture::sudoku;

    #[test]
    fn the_wrong_digit_is_underlined() {
        let text = "
.234
3412
2143
4321
solution: 2234341221434321
          ^ wrong-solution: the correct solution has 1
";
        sudoku(text).check().fix("Write the correct").clean();
        assert_eq!(
            sudoku(text).without_spoilers().messages(),
            ["this solution has 2 in r1c1, but that repeats in row 1"]
        );
    }
}
