use super::{Judgement, Sudoku};
use crate::base::prose;
use crate::syntax::{Code, Finding, Span};

/// A larger set gets one diagnostic, and not one on each part.
const MOST_UNDERLINED: usize = 60;

pub(super) fn check(sudoku: Sudoku, judgement: &Judgement, findings: &mut Vec<Finding>) {
    let Judgement::Unsolvable(contradiction) = judgement else { return };
    let (written, puzzle) = (sudoku.written, &sudoku.written.puzzle);
    let givens = contradiction
        .givens
        .iter()
        .map(|&cell| (written.span_of(cell), sudoku.name((cell, puzzle.givens[cell]))));
    let mention = |&index: &usize| {
        (
            written.mentions[index].span.unwrap_or(written.anchor),
            puzzle.rules.constraints[index].name(puzzle.size()),
        )
    };
    let parts: Vec<(Span, String)> =
        givens.chain(contradiction.constraints.iter().map(mention)).collect();

    let counts =
        [(contradiction.givens.len(), "given"), (contradiction.constraints.len(), "constraint")];
    let subject =
        prose::and(counts.iter().filter(|it| it.0 > 0).map(|it| prose::count(it.0, it.1)));
    let reason = sudoku
        .cx
        .env
        .budget()
        .within(1_000_000, |budget| contradiction.reason(puzzle, &written.symbols, budget));
    let message = format!(
        "no solution: {subject} cannot {}hold{}{}",
        if parts.len() > 1 { "all " } else { "" },
        reason.map_or(String::new(), |reason| format!("; {reason}")),
        if contradiction.is_minimal { "" } else { " (a smaller set may do)" },
    );
    let spans: Vec<Span> = if parts.len() <= MOST_UNDERLINED {
        parts.iter().map(|it| it.0).collect()
    } else {
        vec![written.anchor]
    };
    let fixes = if spans.iter().any(|&it| sudoku.cx.wants_fixes(it)) {
        super::repairs(sudoku, &contradiction.givens)
    } else {
        Vec::new()
    };
    findings.extend(spans.into_iter().map(|span| {
        let related =
            parts.iter().filter(|part| part.0 != span).take(MOST_UNDERLINED).cloned().collect();
        Finding {
            related,
            ..Finding::new(Code::NoSolution, span, &message).with_fixes(fixes.clone())
        }
    }));
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_minimal_set_is_underlined_with_its_reason() {
        let found = sudoku(
            "
1 2 | . .
^ no-solution: no solution: 3 givens cannot all hold
  ^ no-solution
. . | 3 .
      ^ no-solution
. . | . .
. . | . .
",
        );
        let found = found.check();
        assert!(found.messages()[0].contains("3 has no place in row 1"));
        assert_eq!(found.fix("Clear r2c3").codes(), ["multiple-solutions"]);
    }

    #[test]
    fn the_first_fix_restores_a_unique_solution() {
        let typo = sudoku(&EXAMPLE.replacen("5 3 .", "5 2 .", 1));
        assert!(typo.codes().iter().all(|&code| code == "no-solution") && !typo.codes().is_empty());
        assert!(typo.fixes()[0].preferred);
        typo.fix("").clean();
    }

    #[test]
    fn constraints_share_the_blame() {
        sudoku(
            "
even: r3c3
v: r1c1 r1c2
^^^^^^^^^^^^ no-solution: no solution: 2 constraints cannot all hold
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
