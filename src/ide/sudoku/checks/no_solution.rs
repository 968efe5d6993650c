use base::prose;
use sudoku::Puzzle;
use sudoku::advice::Contradiction;
use syntax::{Code, Diagnostic, Span};

use super::super::constraints;
use super::{Judgement, Sudoku};
use crate::analysis::Diagnostics;

/// A larger set gets one diagnostic, and not one on each part.
const MAX_UNDERLINED: usize = 60;
const STEPS_FOR_REASON: u64 = 1_000_000;

pub(super) fn check(sudoku: Sudoku, judgement: &Judgement, diagnostics: &mut Diagnostics) {
    let Judgement::Unsolvable(contradiction) = judgement else { return };
    if !contradiction.marks.is_empty() {
        return super::wrong_marks::check(sudoku, contradiction, diagnostics);
    }
    let mut blamed = contradiction.constraints.iter();
    if let Some(&index) = blamed.find(|&&index| super::is_being_extended(sudoku, index)) {
        return diagnostics.push(super::unfinished(sudoku, index));
    }
    let parts = parts(sudoku, contradiction);
    let message = message(sudoku, contradiction) + super::advice_on_words(sudoku);
    let underlined = if (1..=MAX_UNDERLINED).contains(&parts.len()) {
        parts.iter().map(|&(span, _)| span).collect()
    } else {
        vec![sudoku.parsed.anchor]
    };
    let fixes = if underlined.iter().any(|&span| sudoku.cx.wants_fixes(span)) {
        [
            super::repairs(sudoku, &contradiction.givens),
            constraints::repairs(sudoku, &contradiction.constraints),
        ]
        .concat()
    } else {
        Vec::new()
    };
    for span in underlined {
        let mut diagnostic =
            Diagnostic::new(Code::NoSolution, span, &message).with_fixes(fixes.clone());
        let others = parts.iter().filter(|&&(part, _)| part != span);
        diagnostic.related = others.take(MAX_UNDERLINED).cloned().collect();
        diagnostics.push(diagnostic);
    }
}

/// The place and the name of each given and each constraint that shares the blame.
fn parts(sudoku: Sudoku, contradiction: &Contradiction) -> Vec<(Span, String)> {
    let parsed = sudoku.parsed;
    let puzzle = sudoku.puzzle();
    let mut parts = Vec::new();
    for &cell in &contradiction.givens {
        parts.push((parsed.span_of(cell), sudoku.name(cell, puzzle.givens[cell])));
    }
    for &index in &contradiction.constraints {
        let span = parsed.sources[index].span.unwrap_or(parsed.anchor);
        // A genre is several constraints under one word.
        if parsed.sources[index].span.is_none() || parts.iter().all(|it| it.0 != span) {
            parts.push((span, puzzle.rules.constraints[index].name(puzzle.geometry())));
        }
    }
    parts
}

fn message(sudoku: Sudoku, contradiction: &Contradiction) -> String {
    let givens = contradiction.givens.len();
    let constraints = parts(sudoku, contradiction).len() - givens;
    let mut subjects = Vec::new();
    if givens > 0 {
        subjects.push(prose::count(givens, "given"));
    }
    if constraints > 0 {
        subjects.push(prose::count(constraints, "constraint"));
    }
    let mut message = match (givens, constraints) {
        (0, 0) => "no solution: the grid cannot hold what is to be found in it".to_owned(),
        (1, 0) => "no solution: this given cannot be right".to_owned(),
        (0, 1) if sudoku.constraint(contradiction.constraints[0]).own_rule.is_some() => {
            "no solution: this rule can never hold, whatever the digits are".to_owned()
        }
        (0, 1) => "no solution: this constraint cannot be satisfied".to_owned(),
        (0, _) | (_, 0) => {
            format!("no solution: these {} contradict each other", subjects.concat())
        }
        _ => format!("no solution: {} contradict each other", prose::and(subjects)),
    };
    let reason = sudoku.cx.search(STEPS_FOR_REASON, |budget| {
        contradiction.reason(sudoku.puzzle(), sudoku.symbols(), budget)
    });
    // For one constraint on its own, the reason would only repeat that.
    if let Some(reason) = reason.filter(|_| givens + constraints > 1) {
        message += &format!("; {reason}");
    }
    let Puzzle { rules, givens, .. } = sudoku.puzzle();
    if contradiction.constraints.iter().any(|&index| rules.uses_values(index))
        && let Some(values) = sudoku.symbols().values(
            contradiction.givens.iter().map(|&cell| givens[cell]).collect(),
            rules.geometry.numbers,
        )
    {
        message += &format!(" ({values})");
    }
    if !contradiction.is_minimal {
        message += " (fewer of them may be enough to cause this)";
    }
    message
}

#[cfg(test)]
mod tests {
    use crate::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_minimal_set_is_underlined_with_its_reason() {
        let found = sudoku(
            "
1 2 | . .
^ no-solution: these 3 givens contradict each other
  ^ no-solution
. . | 3 .
      ^ no-solution
. . | . .
. . | . .
",
        );
        let found = found.check();
        assert!(found.messages()[0].contains("no place for 3 in row 1"));
        assert_eq!(found.fix("Clear r2c3").codes(), ["multiple-solutions"]);
    }

    #[test]
    fn the_first_fix_restores_a_unique_solution() {
        let typo = sudoku(&EXAMPLE.replacen("5 3 .", "5 2 .", 1));
        let mut codes = typo.codes();
        codes.dedup();
        assert_eq!(codes, ["no-solution"]);
        assert!(typo.fixes()[0].preferred);
        typo.fix("").clean();
    }

    #[test]
    fn the_first_fix_keeps_the_symmetry() {
        sudoku(&format!("symmetry: rotational\n{}", EXAMPLE.replacen('.', "1", 1))).fix("").clean();
    }

    #[test]
    fn constraints_share_the_blame() {
        sudoku(
            "
even: r3c3
v: r1c1 r1c2
^^^^^^^^^^^^ no-solution: these 2 constraints contradict each other
odd: r1c1 r1c2
^^^^^^^^^^^^^^ no-solution
....
....
....
....
",
        )
        .check();
    }
}
