use base::{Budget, prose};
use sudoku::Digit;
use sudoku::fog::{Clue, Guess};
use syntax::{Code, Diagnostic, Span};

use super::Sudoku;
use crate::analysis::Diagnostics;

const STEPS: u64 = 300_000_000;

pub(super) fn check(sudoku: Sudoku, solution: &[Digit], diagnostics: &mut Diagnostics) {
    diagnostics.extend(
        find(sudoku, solution).map(|(words, span)| Diagnostic::new(Code::GuessInFog, span, words)),
    );
}

/// Where a solver would have to guess, in words, and the place of the clue that is missing.
pub(in crate::sudoku) fn find(sudoku: Sudoku, solution: &[Digit]) -> Option<(String, Span)> {
    let (parsed, fogged) = (sudoku.parsed, sudoku.parsed.fogged.as_ref()?);
    let search = |budget: &Budget| budget.within(STEPS, |it| fogged.first_guess(solution, it));
    let guess = sudoku.cx.env.remember(sudoku.key_for_steps(sudoku.puzzle()), |_| 0, search);
    let Guess { found, needed } = *(*guess).as_ref()?;
    let (clue, span) = match needed {
        Some(Clue::Constraint(index)) => {
            (sudoku.constraint(index).name(sudoku.puzzle().geometry()), parsed.sources[index].span)
        }
        Some(Clue::Given(cell)) => {
            (format!("the given in {}", sudoku.pos(cell)), Some(parsed.span_of(cell)))
        }
        None => ("several clues".into(), None),
    };
    let when = if found == 0 {
        "at the start".into()
    } else {
        format!("after {}", prose::count(found, "digit"))
    };
    let words = format!(
        "solvers have to guess {when}: the next digit needs {clue}, which the fog still hides"
    );
    Some((
        words,
        span.or_else(|| Some(sudoku.cx.source.named("fog").next()?.span()))
            .unwrap_or(parsed.anchor),
    ))
}

#[cfg(test)]
mod tests {
    use crate::View;
    use crate::fixture::sudoku;

    const PAIRS: &str = "..34\n3412\n..43\n4321\nfog: r1c1-r1c4 r2c1-r2c4 r4c1-r4c4\n";

    #[test]
    fn the_clue_that_is_needed_and_hidden_is_marked() {
        let hidden = sudoku(&format!("{PAIRS}greater: r3c1 r3c2\n"));
        assert_eq!(hidden.codes(), ["guess-in-fog"]);
        assert!(hidden.messages()[0].contains("have to guess at the start"));
        sudoku(&format!("{PAIRS}greater: r3c1 r3c2\nfog: r3c1\n")).clean();
    }

    #[test]
    fn the_fog_of_the_preview_lifts_with_each_step() {
        let fogged =
            sudoku("123.\n3412\n2143\n432.\nfog: r1c1-r1c3 r2c1-r2c4\nreveal: r1c4 | r4c1-r4c3\n");
        let fogged_cells = |step| {
            let view = View { step, ..View::default() };
            let scene = fogged.document.preview(0, view, fogged.env()).unwrap().2.scene;
            scene.svg().to_uppercase().matches("#A9B7C6").count()
        };
        assert_eq!([None, Some(0), Some(1)].map(fogged_cells), [9, 9, 6]);
    }
}
