use sudoku::validate;
use syntax::{Code, Diagnostic};

use super::Sudoku;
use crate::analysis::Diagnostics;

/// Says whether there are any.
pub(super) fn check(sudoku: Sudoku, diagnostics: &mut Diagnostics) -> bool {
    let parsed = sudoku.parsed;
    let rules = &sudoku.puzzle().rules;
    let violations = validate::violations(sudoku.puzzle(), sudoku.symbols());
    for &(index, ref violation) in &violations {
        let constraint = &rules.constraints[index];
        // To a rule of the whole grid, an unread dot would count as no dot.
        if !parsed.is_sound && constraint.groups.is_empty() {
            continue;
        }
        if !violation.is_final && super::is_being_extended(sudoku, index) {
            diagnostics.push(super::unfinished(sudoku, index));
            continue;
        }
        for &cell in &violation.cells {
            let mut diagnostic =
                Diagnostic::new(Code::BrokenConstraint, parsed.span_of(cell), &violation.message);
            if let Some(mention) = parsed.sources[index].span {
                diagnostic = diagnostic.see(mention, constraint.name(rules.geometry));
            }
            diagnostics.push(diagnostic.with_fixes(super::fixes_for_given(sudoku, cell)));
        }
    }
    !violations.is_empty()
}

#[cfg(test)]
mod tests {
    use crate::fixture::sudoku;

    #[test]
    fn the_cells_are_underlined_in_plain_words() {
        let broken = sudoku(
            "
cage 6: r1c1 r1c2 r1c3
thermo: r4c1 r4c2 r4c3
3 4 . .
^ broken-constraint: this cage must add up to 6, but its digits already add up to 7
  ^ broken-constraint
. . . .
. . . .
2 . 1 .
^ broken-constraint: 1 in r4c3
    ^ broken-constraint
",
        );
        assert_eq!(broken.check().fix("Clear r1c2").codes(), ["broken-constraint"; 2]);
    }

    #[test]
    fn what_cannot_be_right_is_a_bad_directive() {
        for (line, cause) in [
            ("cage: r1c5", "outside the grid"),
            ("cage: r1c1 R1C1", "listed twice"),
            ("cage 8: r1c1 r1c2", "between 3 and 7"),
            ("sum: r1c1", "needs a number"),
            ("thermo: r1c1 r1c2 r1c3 r1c4 r2c4", "too long"),
            ("renban: r1c1 r1c3", "do not touch"),
            ("white: r1c1 r2c2", "share an edge"),
            ("x: r1c1 r1c2", "no digits from 1 to 4"),
            ("sandwich 4: r1", "no set of different digits"),
            ("sandwich 2: r9", "one row or column"),
            ("regions:\naaab\naabb\nccdd\nccdd", "`a` has 5 and `b` has 3"),
            ("rules: anti-nite, diagonl", "did you mean `diagonal`"),
        ] {
            let found = sudoku(&format!("{line}\n\n{}", "....\n".repeat(4)));
            let messages = found.messages();
            assert!(found.codes().iter().all(|&code| code == "bad-directive"), "{messages:?}");
            assert!(messages.concat().contains(cause), "{messages:?}");
        }
    }

    #[test]
    fn a_numeral_counts_as_itself() {
        let codes = |rule: &str, first: char| {
            let found = sudoku(&format!("symbols: 0123\n{rule}\n{first}...\n....\n....\n...."));
            found.codes().join(" ")
        };
        assert_eq!(codes("odd: r1c1", '0'), "broken-constraint");
        assert_eq!(codes("odd: r1c1", '1'), "multiple-solutions");
        assert_eq!(codes("require: r1c1 == 2", '1'), "broken-constraint");
        assert_eq!(codes("require: r1c1 == 2", '2'), "multiple-solutions");
        // The changelog's step for a file whose totals were shifted by hand.
        assert_eq!(codes("numbers: 1-4\nrequire: r1c1 == 2", '1'), "multiple-solutions");
    }

    #[test]
    fn a_symbol_that_is_not_its_own_value_is_explained() {
        let found = sudoku("symbols: 0123\nnumbers: 1-4\nodd: r1c1\n1...\n....\n....\n....");
        assert_eq!(
            found.messages(),
            ["1 in r1c1 breaks the rule that each marked digit must be odd (1 counts as 2)"]
        );
    }

    #[test]
    fn a_misspelt_constraint_leaves_no_verdict() {
        let misspelt = sudoku(&format!("thremo: r1c1 r1c2\n{}", "....\n".repeat(4)));
        assert_eq!(misspelt.codes(), ["unknown-directive"]);
        assert_eq!(misspelt.fix("Change to thermo").codes(), ["multiple-solutions"]);
    }
}
