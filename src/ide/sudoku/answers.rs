//! Verdicts and counts, as the command line gives them.

use std::collections::BTreeMap;
use std::sync::Arc;

use base::prose;
use serde::Serialize;
use sudoku::advice::HiddenAmbiguity;
use sudoku::solve::{self, Estimate, TrueCandidates, Verdict};
use sudoku::{Declared, Digit, Digits, EMPTY, Puzzle, Sought, Storage, Symbols, write};
use syntax::Span;

use super::{Sudoku, SudokuAnalysis};

pub struct SolvedSudoku {
    pub puzzle: Puzzle,
    symbols: Symbols,
    pub(crate) is_on_one_line: bool,
    /// A puzzle that has errors gets none.
    verdict: Option<Verdict>,
    /// What is not unique, if that is none of the digits.
    pub ambiguity: Option<String>,
    pub count: Option<Count>,
    /// Like the count, these are there only if they were asked for.
    candidates: Option<Option<Arc<TrueCandidates>>>,
    pub estimate: Option<Estimate>,
}

/// Something that was to be found besides the digits of the grid.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Found {
    Number(i32),
    /// A hole has no number.
    Layer(Vec<Option<i32>>),
    /// The row and column of each cell on the way.
    Route(Vec<[usize; 2]>),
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
        let ambiguity = || match &solutions.as_ref()?.kept {
            [Some(first), Some(second)] => {
                HiddenAmbiguity::of(&parsed.puzzle, [first, second], &sudoku.cx.env.budget())
            }
            _ => None,
        };
        SolvedSudoku {
            ambiguity: ambiguity().map(|it| it.words(&it.differing, &parsed.puzzle.rules)),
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
        let listed = || self.of_cells(&self.puzzle.domains());
        self.puzzle.is_marked().then(listed)
    }

    /// The digits of each cell of the grid. A hole has none.
    fn of_cells(&self, domains: &[Digits]) -> Vec<Vec<Digit>> {
        let geometry = self.puzzle.geometry();
        let digits =
            |cell: usize| domains[cell].iter().filter(|_| !geometry.is_hole(cell)).collect();
        (0..geometry.area()).map(digits).collect()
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

    /// The digits of the solution, without the cells outside. A hole is empty.
    pub fn grid_solution(&self) -> Option<Vec<Digit>> {
        let (geometry, solution) = (self.puzzle.geometry(), self.solution()?);
        let digit = |cell| if geometry.is_hole(cell) { EMPTY } else { solution[cell] };
        Some((0..geometry.area()).map(digit).collect())
    }

    /// The rest of the solution, by name.
    pub fn hidden(&self) -> BTreeMap<String, Found> {
        let Some(solution) = self.solution() else { return BTreeMap::new() };
        let geometry = self.puzzle.geometry();
        let outside = |cell: usize| {
            (geometry.pos(cell).to_string(), Found::Number(geometry.numbers.number(solution[cell])))
        };
        let found = |sought: &Sought| {
            let found = match (&sought.storage, &sought.declaration.kind) {
                (Storage::Route(route), _) => Found::Route(
                    route.cells(solution).iter().map(|&it| geometry.pos(it).numbers()).collect(),
                ),
                (Storage::Numbers(unknown), Declared::Unknown(_)) => {
                    Found::Number(unknown.number(0, solution))
                }
                (Storage::Numbers(layer), _) => {
                    let number =
                        |cell| (!geometry.is_hole(cell)).then(|| layer.number(cell, solution));
                    Found::Layer((0..geometry.area()).map(number).collect())
                }
            };
            (sought.declaration.name.clone(), found)
        };
        let sought = self.puzzle.rules.hidden.sought.iter().filter(|it| it.is_in_answer());
        (geometry.area()..geometry.cell_count()).map(outside).chain(sought.map(found)).collect()
    }

    /// If they were asked for: the true candidates of each cell, unless the puzzle has errors or some
    /// are undecided.
    pub fn candidates(&self) -> Option<Option<Vec<Vec<Digit>>>> {
        let known = self.candidates.as_ref()?.as_ref().filter(|found| found.is_complete());
        Some(known.map(|found| self.of_cells(&found.proven)))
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
        let geometry = self.puzzle.geometry();
        let cell = |cell: usize| match (found.proven[cell], found.undecided[cell]) {
            _ if geometry.is_hole(cell) => write::HOLE.into(),
            (proven, Digits::NONE) => names(proven),
            (proven, open) => format!("{}?{}", names(proven), names(open)),
        };
        let cells: Vec<String> = (0..geometry.area()).map(cell).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let row = |cells: &[String]| {
            prose::join(cells.iter().map(|it| format!("{it:width$}")), " ").trim_end().into()
        };
        let possible = found.proven.iter().zip(&found.undecided).map(|(&a, &b)| a | b);
        let hidden = write::found(&self.puzzle.rules, &self.symbols, &Vec::from_iter(possible));
        cells.chunks(geometry.columns).map(row).chain(hidden).collect()
    }

    /// The solution takes one line if the puzzle does, and is drawn if not.
    pub fn solution_lines(&self) -> Vec<String> {
        let Some(solution) = self.solution() else { return Vec::new() };
        let filled = self.puzzle.filled(solution);
        let mut lines = match self.is_on_one_line {
            true => vec![write::flat(&filled, &self.symbols)],
            false => {
                write::drawn(&filled, &self.symbols).into_iter().map(|(_, line)| line).collect()
            }
        };
        if !filled.rules.is_classic() {
            let domains = Vec::from_iter(solution.iter().map(|&digit| Digits::only(digit)));
            lines.extend(write::found(&filled.rules, &self.symbols, &domains));
        }
        lines
    }
}

impl SudokuAnalysis<'_> {
    pub(crate) fn solve(&self, questions: Questions) -> impl Iterator<Item = (Span, SolvedSudoku)> {
        self.map_timed(move |sudoku| (sudoku.parsed.anchor, SolvedSudoku::new(sudoku, questions)))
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
