use super::Sudoku;
use crate::base::prose;
use crate::sudoku::validate::{self, Duplicate};
use crate::syntax::{Code, Finding};

pub(super) fn check(sudoku: Sudoku, findings: &mut Vec<Finding>) {
    let written = sudoku.written;
    for duplicate in validate::duplicates(&written.puzzle) {
        let mut copies: Vec<usize> =
            duplicate.units.iter().flat_map(|it| it.1.iter().copied()).collect();
        copies.sort_unstable();
        copies.dedup();
        let mut finding = Finding::new(
            Code::DuplicateDigit,
            written.span_of(duplicate.cell),
            message(sudoku, &duplicate),
        );
        finding.related.extend(copies.into_iter().map(|it| {
            (written.span_of(it), format!("another {}", sudoku.name((it, duplicate.digit))))
        }));
        findings.push(finding.with_fixes(super::fixes_for_given(sudoku, duplicate.cell)));
    }
}

pub(in crate::ide::sudoku) fn message(sudoku: Sudoku, duplicate: &Duplicate) -> String {
    let rules = &sudoku.written.puzzle.rules;
    let units = duplicate.units.iter().map(|(unit, copies)| {
        format!("{unit} ({})", prose::first_few(copies.iter().map(|&it| rules.pos(it)), 3))
    });
    format!(
        "{} repeats in {}",
        sudoku.written.symbols.name(duplicate.digit),
        prose::first_few(units, 8)
    )
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::{EXAMPLE, sudoku};

    #[test]
    fn one_error_on_each_cell() {
        sudoku(
            "
1 . | . 1
^ duplicate-digit: 1 repeats in row 1 (r1c4) and box 1 (r2c2)
        ^ duplicate-digit: 1 repeats in row 1 (r1c1)
. 1 | . .
  ^ duplicate-digit
. . | . .
. . | . .
",
        )
        .check();
    }

    #[test]
    fn the_same_in_an_array_with_curly_quotes() {
        let typo = EXAMPLE.replacen('5', "8", 1);
        let rows = typo
            .lines()
            .filter(|row| !row.contains('+'))
            .map(|row| format!("[“{}”],\n", row.replace("| ", "").replace(' ', "”,”")));
        for text in [format!("[{}]", String::from_iter(rows)), typo] {
            let typo = sudoku(&text);
            assert_eq!(
                typo.messages(),
                [
                    "8 repeats in column 1 (r4c1) and box 1 (r3c3)",
                    "8 repeats in box 1 (r1c1)",
                    "8 repeats in column 1 (r1c1)"
                ]
            );
            assert_eq!(typo.fix("Change r1c1 to 5").clean().text(), text.replacen('8', "5", 1));
            typo.fix("Clear r1c1").clean();
        }
    }

    #[test]
    fn a_broken_row_hides_no_other() {
        sudoku("\n1 . . 1\n^ duplicate-digit\n      ^ duplicate-digit\n. . .\n^^^^^ row-length\n. . . .\n. . . .\n").check();
    }

    #[test]
    fn on_a_diagonal_and_in_a_cage() {
        let found = sudoku("rules: diagonal\ncage: r1c2 r3c1\n12..\n....\n2...\n...1").messages();
        assert_eq!(
            found[..2],
            ["1 repeats in the falling diagonal (r4c4)", "2 repeats in the cage at r1c2 (r3c1)"]
        );
    }
}
