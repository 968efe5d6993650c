//! Verdicts, counts and logical steps, as the command line gives them.

use std::sync::Arc;

use base::prose;
use sudoku::logic::{Board, Difficulty, End, Explanation, Step, Uniqueness};
use sudoku::solve::{self, Estimate, TrueCandidates, Verdict};
use sudoku::{Digit, Digits, Puzzle, Symbols, write};
use syntax::Span;

use super::{Sudoku, SudokuAnalysis};

pub struct SolvedSudoku {
    pub puzzle: Puzzle,
    symbols: Symbols,
    pub(crate) is_on_one_line: bool,
    /// A puzzle that has errors gets none.
    verdict: Option<Verdict>,
    pub count: Option<Count>,
    /// Like the count, these are there only if they were asked for.
    candidates: Option<Option<Arc<TrueCandidates>>>,
    pub estimate: Option<Estimate>,
}

/// What is wanted beyond the verdict.
#[derive(Clone, Copy, Default)]
pub struct Questions {
    /// The solutions are counted up to here.
    pub count_limit: Option<usize>,
    pub candidates: bool,
    pub estimate: bool,
}

#[derive(Clone, Copy)]
pub struct Count {
    /// It can be above the limit, since a verdict takes a search for two solutions.
    found: usize,
    limit: usize,
    is_finished: bool,
}

impl Count {
    /// The number of solutions up to the limit, unless the time ran out before it was known.
    pub fn known(self) -> Option<usize> {
        (self.is_finished || self.found >= self.limit).then_some(self.found.min(self.limit))
    }

    pub fn words(self) -> String {
        let solutions = prose::count(self.found.min(self.limit), "solution");
        // One solution from a finished search is the only one, even at a limit of 1.
        let is_exact = self.is_finished && (self.found < self.limit || self.found == 1);
        if is_exact { solutions } else { format!("at least {solutions}") }
    }
}

impl SolvedSudoku {
    fn new(sudoku: Sudoku, questions: Questions) -> SolvedSudoku {
        let (parsed, limit) = (sudoku.parsed, questions.count_limit);
        let search =
            || solve::count(&parsed.puzzle, limit.unwrap_or(0).max(2), &sudoku.cx.env.budget());
        let solutions = parsed.is_legal().then(search);
        let (found, is_finished) =
            solutions.as_ref().map_or((0, parsed.is_checkable()), |it| (it.count, it.is_finished));
        let estimate = || match (is_finished, found) {
            (true, 0 | 1) => Estimate::Exactly(found),
            _ if parsed.is_checkable() => sudoku.estimate(),
            _ => Estimate::AtLeast(0),
        };
        SolvedSudoku {
            candidates: questions.candidates.then(|| sudoku.true_candidates()),
            estimate: questions.estimate.then(estimate),
            puzzle: parsed.puzzle.clone(),
            symbols: parsed.symbols.clone(),
            is_on_one_line: parsed.layout.is_flat(),
            verdict: match solutions {
                Some(solutions) => Some(solutions.verdict()),
                None => sudoku.is_left_unchecked().then_some(Verdict::Undecided),
            },
            count: limit.map(|limit| Count { found, limit, is_finished }),
        }
    }

    pub fn is_valid(&self) -> bool {
        self.verdict.is_some()
    }

    /// For a puzzle with pencil marks, the digits that the text leaves each cell.
    pub fn marks(&self) -> Option<Vec<Vec<Digit>>> {
        let listed = || self.puzzle.domains().iter().map(|it| it.iter().collect()).collect();
        self.puzzle.is_marked().then(listed)
    }

    pub fn has_several_solutions(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Multiple(..)))
    }

    pub fn verdict_name(&self) -> &'static str {
        self.verdict.as_ref().map_or("invalid", Verdict::name)
    }

    pub fn solution(&self) -> Option<&[Digit]> {
        match self.verdict.as_ref()? {
            Verdict::Unique(solution) | Verdict::Multiple(solution, _) => Some(solution),
            Verdict::Unsolvable | Verdict::Undecided => None,
        }
    }

    /// If they were asked for: the true candidates of each cell, unless the puzzle has errors or some
    /// are undecided.
    pub fn candidates(&self) -> Option<Option<Vec<Vec<Digit>>>> {
        let known = self.candidates.as_ref()?.as_ref().filter(|found| found.is_complete());
        Some(known.map(|found| found.proven.iter().map(|digits| digits.iter().collect()).collect()))
    }

    /// The true candidates in rows and columns. Those that are undecided follow a question mark.
    pub fn candidate_lines(&self) -> Vec<String> {
        let Some(Some(found)) =
            self.candidates.as_ref().filter(|_| self.verdict != Some(Verdict::Unsolvable))
        else {
            return Vec::new();
        };
        let separator = if self.symbols.width() > 1 { "," } else { "" };
        let names = |digits| prose::join(self.symbols.names(digits), separator);
        let cell = |(&proven, &open): (&Digits, &Digits)| match open {
            Digits::NONE => names(proven),
            _ => format!("{}?{}", names(proven), names(open)),
        };
        let cells: Vec<String> = found.proven.iter().zip(&found.undecided).map(cell).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let row = |cells: &[String]| {
            prose::join(cells.iter().map(|it| format!("{it:width$}")), " ").trim_end().into()
        };
        cells.chunks(self.puzzle.geometry().columns).map(row).collect()
    }

    /// The solution takes one line if the puzzle does, and is drawn if not.
    pub fn solution_lines(&self) -> Vec<String> {
        let Some(solution) = self.solution() else { return Vec::new() };
        if self.is_on_one_line {
            return vec![write::flat(solution, &self.symbols)];
        }
        let filled = self.puzzle.with(solution.iter().copied().enumerate());
        write::drawn(&filled, &self.symbols).into_iter().map(|(_, line)| line).collect()
    }
}

pub struct ExplainedSudoku {
    pub size: usize,
    pub is_valid: bool,
    /// A puzzle that has errors or an unchecked rule gets none.
    explanation: Option<Explanation>,
    /// How it ends, in words.
    pub end: String,
}

impl ExplainedSudoku {
    fn new(sudoku: Sudoku) -> ExplainedSudoku {
        let (puzzle, size) = (sudoku.puzzle(), sudoku.puzzle().geometry().columns);
        if !sudoku.parsed.is_legal() {
            let is_valid = sudoku.is_left_unchecked();
            let end = match is_valid {
                true => "The puzzle has an unchecked rule, so its steps are not known.",
                false => "The puzzle has errors. Run `puzzle-ls check` to see them.",
            };
            return ExplainedSudoku { size, is_valid, explanation: None, end: end.into() };
        }
        let budget = sudoku.cx.env.budget();
        let verdict = solve::verdict(puzzle, &budget);
        let board =
            Board::new(puzzle, sudoku.symbols(), Uniqueness::proven_if(verdict.unique().is_some()));
        let explanation = board.walk_through(&budget);
        let mut sentences = vec![explanation.end.words()];
        match (verdict, &explanation.end) {
            (Verdict::Multiple(..), _) => {
                sentences.push("The puzzle has more than one solution.".into())
            }
            (_, End::Contradiction(_)) | (Verdict::Unique(_) | Verdict::Undecided, _) => {}
            (Verdict::Unsolvable, _) => sentences.push("The puzzle has no solution.".into()),
        }
        sentences
            .extend(write::symbol_values(&puzzle.rules, sudoku.symbols()).map(|it| it.to_string()));
        let end = sentences.join(" ");
        ExplainedSudoku { size, is_valid: true, explanation: Some(explanation), end }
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
    pub(crate) fn solve(&self, questions: Questions) -> impl Iterator<Item = (Span, SolvedSudoku)> {
        self.map_timed(move |sudoku| (sudoku.parsed.anchor, SolvedSudoku::new(sudoku, questions)))
    }

    pub(crate) fn explain(&self) -> impl Iterator<Item = (Span, ExplainedSudoku)> {
        self.map_timed(|sudoku| (sudoku.parsed.anchor, ExplainedSudoku::new(sudoku)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_search_gives_an_exact_count() {
        let words = |found, limit, is_finished| Count { found, limit, is_finished }.words();
        assert_eq!(words(1, 1, true), "1 solution");
        assert_eq!(words(1, 1, false), "at least 1 solution");
        assert_eq!(words(2, 1, true), "at least 1 solution");
        assert_eq!(words(3, 5, true), "3 solutions");
        assert_eq!(words(3, 5, false), "at least 3 solutions");
    }
}
