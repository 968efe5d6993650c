use base::prose;
use sudoku::logic::{Band, End};
use syntax::{Code, Diagnostic, Edit, Fix};

use super::Sudoku;
use crate::analysis::Diagnostics;
use crate::sudoku::path::suggestions;

/// The puzzle must be unique.
pub(super) fn check(sudoku: Sudoku, diagnostics: &mut Diagnostics) {
    let source = &sudoku.cx.source;
    let Some(directive) = sudoku.stated_difficulty() else { return };
    let stated = sudoku.stated_band();
    if directive.value.is_empty() || stated.is_none() && source.is_typing_after(directive.value) {
        return;
    }
    let explanation = sudoku.explanation(true);
    let band = match explanation.band() {
        Some(band) => band,
        None if explanation.end == End::Stopped => {
            let question = "whether the puzzle is as hard as it is marked";
            return diagnostics.extend(sudoku.cx.undecided(sudoku.parsed.anchor, question));
        }
        None => return,
    };
    if stated == Some(band) {
        return;
    }
    let Some(rating) = sudoku.difficulty() else { return };
    let message = match stated {
        Some(stated) => format!("this puzzle is marked {stated}, but is rated {rating}"),
        None => format!(
            "this puzzle is rated {rating}; write {} to have its difficulty checked",
            prose::or(Band::NAMES.map(|(name, _)| name))
        ),
    };
    let mut diagnostic = Diagnostic::new(Code::WrongDifficulty, sudoku.parsed.anchor, message)
        .see(directive.value, "the difficulty is stated here");
    if sudoku.cx.wants_fixes(diagnostic.span) {
        let title = format!("Change the difficulty to {}", band.name());
        diagnostic.fixes.push(Fix::new(title, vec![Edit::new(directive.value, band.name())]));
        let wanted = stated.filter(|_| sudoku.shows_digits());
        diagnostic.fixes.extend(
            wanted.and_then(|it| suggestions::fixes(sudoku, it).ok()).into_iter().flatten(),
        );
    }
    diagnostics.push(diagnostic);
}

#[cfg(test)]
mod tests {
    use crate::fixture::sudoku;

    const EASY: &str = "1.34\n3412\n2143\n432.\n";

    #[test]
    fn the_stated_band_must_be_that_of_the_rating() {
        sudoku(&format!("difficulty: Easy (1.0)\n{EASY}")).clean();
        for (stated, message) in [("hard", "is marked hard"), ("3 stars", "write easy, medium")] {
            let marked = EASY.replacen('\n', &format!("\n^^^^ wrong-difficulty: {message}\n"), 1);
            let found = sudoku(&format!("difficulty: {stated}\n{marked}")).check();
            found.fix("Change the difficulty to easy").clean();
        }
    }

    #[test]
    fn each_of_several_lines_speaks_of_the_puzzles_below_it() {
        sudoku(
            "
difficulty: easy
1.3434122143432.
difficulty: hard
.23434122143432.
^^^^^^^^^^^^^^^^ wrong-difficulty: is marked hard, but is rated easy
",
        )
        .check();
    }

    #[test]
    fn a_grid_after_the_keyword_is_still_a_labelled_puzzle() {
        let labelled = sudoku(&format!("Difficulty: {}", ".".repeat(81)));
        assert_eq!(labelled.document.outline_items(labelled.env()).count(), 1);
    }
}
