//! The logical steps of a puzzle, as the command line gives them.

use base::prose;
use sudoku::logic::{Band, Difficulty, End, Explanation, Step};
use sudoku::solve::{self, Verdict};
use sudoku::write;
use syntax::Span;

use super::path::shape::{self, Unused};
use super::path::{Stall, stall, suggestions};
use super::{Sudoku, SudokuAnalysis, checks};
use crate::analysis::SolvingPath;

/// What is asked of `explain`.
#[derive(Clone, Copy, Default)]
pub struct Inquiry {
    /// The steps stop before the first that is harder.
    pub up_to: Option<Band>,
    pub wants_suggestions: bool,
}

#[derive(Default)]
pub struct ExplainedSudoku {
    pub size: usize,
    pub is_valid: bool,
    /// A puzzle that has errors or an unchecked rule gets none.
    explanation: Option<Explanation>,
    /// How it ends, in words.
    pub end: String,
    pub path: SolvingPath,
    /// Where the band that was asked for, or else the one that is stated, does not finish the puzzle.
    pub stall: Option<Stall>,
    /// If they were asked for: the titles of the suggestions, or why there are none.
    pub suggestions: Option<Result<Vec<String>, String>>,
}

impl ExplainedSudoku {
    fn new(sudoku: Sudoku, inquiry: Inquiry) -> ExplainedSudoku {
        let (puzzle, size) = (sudoku.puzzle(), sudoku.puzzle().geometry().columns);
        if !sudoku.parsed.is_legal() {
            let is_valid = sudoku.is_left_unchecked();
            let end = match is_valid {
                true => "The puzzle has an unchecked rule, so its steps are not known.",
                false => "The puzzle has errors. Run `puzzle-ls check` to see them.",
            };
            return ExplainedSudoku { size, is_valid, end: end.into(), ..Default::default() };
        }
        let budget = sudoku.cx.env.budget();
        let verdict = solve::verdict(puzzle, &budget);
        let board = || sudoku.board(puzzle, verdict.unique().is_some());
        // These come first, since the whole solve of a draft may use up the time. It goes on from them.
        let band = inquiry.up_to.or(sudoku.stated_band());
        let partial = band.map(|band| (band, board().explain_up_to(band, &budget)));
        let stall = partial.as_ref().and_then(|(band, way)| Stall::of(sudoku, *band, way));
        let suggestions = inquiry.wants_suggestions.then(|| {
            let fixes = suggestions::fixes(sudoku, band.unwrap_or(sudoku.wanted_band()))?;
            Ok(fixes.into_iter().map(|fix| fix.title).collect())
        });
        let (way, mut end) = match partial {
            Some((band, way)) if inquiry.up_to.is_some() => {
                let words = || stall::words(sudoku, band, &way, &stall::board_after(sudoku, &way));
                let words = stall.as_ref().map_or_else(words, |stall| stall.words.clone());
                (way, vec![words])
            }
            _ => {
                let start = partial.map(|(_, way)| way.steps).unwrap_or_default();
                let way = board().walk_through_after(start, &budget);
                let words = way.end.words();
                (way, vec![words])
            }
        };
        match (&verdict, &way.end) {
            (Verdict::Multiple(..), _) => end.push("The puzzle has more than one solution.".into()),
            (Verdict::Unique(solution), End::Stuck) => {
                let guess = checks::guess_in_fog::find(sudoku, solution);
                end.extend(guess.map(|(words, _)| prose::sentence(&words) + "."))
            }
            (_, End::Contradiction(_)) | (Verdict::Unique(_) | Verdict::Undecided, _) => {}
            (Verdict::Unsolvable, _) => end.push("The puzzle has no solution.".into()),
        }
        if matches!(verdict, Verdict::Unsolvable) {
            end.push("Run `puzzle-ls check` to see which clues clash.".into());
        }
        end.extend(write::symbol_values(&puzzle.rules, sudoku.symbols()).map(|it| it.to_string()));
        let unused = Unused::is_asked(sudoku, &way).then(|| Unused::find(sudoku, &way));
        ExplainedSudoku {
            size,
            is_valid: true,
            end: end.join(" "),
            path: shape::of(sudoku, &way, unused.as_deref()),
            explanation: Some(way),
            stall,
            suggestions,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.explanation.as_ref().is_some_and(|explanation| explanation.end == End::Solved)
    }

    pub fn steps(&self) -> &[Step] {
        self.explanation.as_ref().map_or(&[], |explanation| &explanation.steps)
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.explanation.as_ref()?.difficulty
    }
}

impl SudokuAnalysis<'_> {
    pub(crate) fn explain(
        &self,
        inquiry: Inquiry,
    ) -> impl Iterator<Item = (Span, ExplainedSudoku)> {
        self.map_timed(move |sudoku| (sudoku.parsed.anchor, ExplainedSudoku::new(sudoku, inquiry)))
    }
}
