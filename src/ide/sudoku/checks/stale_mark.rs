use base::prose;
use sudoku::Digits;
use syntax::{Code, Diagnostic, Fix};

use super::Sudoku;
use crate::analysis::Diagnostics;

/// Points out each cell with a pencil mark that sees its own digit.
pub(super) fn check(sudoku: Sudoku, diagnostics: &mut Diagnostics) {
    let puzzle = sudoku.puzzle();
    let stale = puzzle.marked_cells().map(|(cell, marks)| (cell, marks - puzzle.candidates(cell)));
    let stale: Vec<_> = stale.filter(|(_, digits)| !digits.is_empty()).collect();
    for &(cell, digits) in &stale {
        diagnostics.add(Code::StaleMark, || Some(diagnostic(sudoku, cell, digits, &stale)));
    }
}

fn diagnostic(sudoku: Sudoku, cell: usize, digits: Digits, all: &[(usize, Digits)]) -> Diagnostic {
    let (puzzle, span) = (sudoku.puzzle(), sudoku.parsed.span_of(cell));
    let holder = |digit| puzzle.rules.peers(cell).iter().find(|&&it| puzzle.givens[it] == digit);
    let seen = digits.iter().filter_map(|digit| Some((*holder(digit)?, digit)));
    let names = prose::and(digits.iter());
    let message = format!(
        "{} is marked with {names}, but sees {}",
        sudoku.pos(cell),
        prose::and(seen.clone().map(|(peer, digit)| sudoku.name(peer, digit)))
    );
    let mut diagnostic = Diagnostic::new(Code::StaleMark, span, message);
    for (peer, digit) in seen {
        diagnostic = diagnostic.see(sudoku.parsed.span_of(peer), sudoku.name(peer, digit));
    }
    // A cell that would lose all its marks has a mistake of another kind.
    let keeps_a_mark = |&cell: &usize| !puzzle.candidates(cell).is_empty();
    if !sudoku.cx.wants_fixes(span) || !keeps_a_mark(&cell) {
        return diagnostic;
    }
    let title = format!("Remove {names} from {}", sudoku.pos(cell));
    diagnostic.fixes.push(Fix::new(title, sudoku.rewrite(&puzzle.marking([cell]))).preferred());
    if all.len() > 1 {
        let tidied = puzzle.marking(all.iter().map(|&(cell, _)| cell).filter(keeps_a_mark));
        let title = "Remove every mark that sees its own digit";
        diagnostic.fixes.push(Fix::new(title, sudoku.rewrite(&tidied)));
    }
    diagnostic
}

#[cfg(test)]
mod tests {
    use crate::fixture::sudoku;

    #[test]
    fn a_mark_that_sees_its_digit_is_pointed_out_and_removed() {
        let found = sudoku(
            "
1   12  | 3  4?
    ^^ stale-mark: r1c2 is marked with 1, but sees 1 in r1c1
3   4   | 1? 234
             ^^^ stale-mark: with 3 and 4, but sees 3 in r1c3 and 4 in r2c2
2   1   | 4  3
4   3   | 2  1
",
        );
        let found = found.check();
        assert_eq!(found.fix("Remove 1 from").codes(), ["stale-mark"; 1]);
        assert!(found.fix("Remove every").clean().text().contains("1   2?  | 3  4?\n"));
    }
}
