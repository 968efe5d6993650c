//! What the command line prints for each puzzle: solutions, logical steps and dictionary words.

use syntax::{Chunk, Diagnostic, Span};

use super::Document;
use crate::analysis::Checks;
use crate::env::Env;
use crate::language::Language;
use crate::sudoku::{ExplainedSudoku, Inquiry, Questions, SolvedSudoku, SudokuAnalysis};
use crate::wordgrid::{DictionaryWords, SolvedWordgrid, WordgridAnalysis};

/// The answers about the puzzles of one chunk.
pub struct Answers<T> {
    /// What kept the text from being read.
    pub problems: Vec<Diagnostic>,
    /// Each comes with the first row of its puzzle.
    pub puzzles: Vec<(Span, T)>,
}

pub enum Solved {
    Sudoku(Box<SolvedSudoku>),
    Wordgrid(SolvedWordgrid),
}

impl Document {
    pub fn solve(&self, chunk: Chunk, questions: Questions, env: Env) -> Answers<Solved> {
        let cx = self.context(chunk, env);
        match self.language {
            Language::Sudoku => {
                let analysis = SudokuAnalysis::read(cx);
                let solved =
                    analysis.solve(questions).map(|(at, it)| (at, Solved::Sudoku(Box::new(it))));
                self.answers(chunk, &analysis, solved)
            }
            Language::Wordgrid => {
                let analysis = WordgridAnalysis::read(cx);
                let solved = analysis.solve().map(|(at, it)| (at, Solved::Wordgrid(it)));
                self.answers(chunk, &analysis, solved)
            }
        }
    }

    /// The document must be a sudoku file.
    pub fn explain(&self, chunk: Chunk, inquiry: Inquiry, env: Env) -> Answers<ExplainedSudoku> {
        let analysis = SudokuAnalysis::read(self.context(chunk, env));
        self.answers(chunk, &analysis, analysis.explain(inquiry))
    }

    /// The document must be a word grid file.
    pub fn dictionary_words(&self, chunk: Chunk, env: Env) -> Answers<DictionaryWords> {
        let analysis = WordgridAnalysis::read(self.context(chunk, env));
        self.answers(chunk, &analysis, analysis.dictionary_words())
    }

    fn answers<T>(
        &self,
        chunk: Chunk,
        analysis: &dyn Checks,
        puzzles: impl IntoIterator<Item = (Span, T)>,
    ) -> Answers<T> {
        let mut problems = Vec::from_iter(self.encoding_doubt(chunk));
        problems.extend_from_slice(analysis.problems());
        problems.retain(|problem| !analysis.section_info().allowed.contains(&problem.code));
        Answers { problems, puzzles: Vec::from_iter(puzzles) }
    }
}
