//! The costly facts about a puzzle, remembered by its content.

use std::borrow::Cow;
use std::hash::Hash;
use std::sync::Arc;

use base::{Budget, fingerprint, prose};
use sudoku::advice::{self, Contradiction, HiddenAmbiguity};
use sudoku::logic::{Band, Board, Explanation, Uniqueness};
use sudoku::solve::{self, Solution, Verdict};
use sudoku::{Digit, Puzzle, validate};

use super::Sudoku;
use crate::env::{Effort, Env};

/// Solutions are counted up to here.
const MAX_COUNTED: usize = 1000;
/// So many cells that differ between solutions are named.
const MAX_DIFFERING: usize = 20;
/// The steps for each detail that is merely nice to have.
const STEPS_FOR_DETAILS: u64 = 2_000_000;
/// The steps for finding the few givens that leave no solution.
const STEPS_FOR_BLAME: u64 = 200_000_000;
/// Roughly what a logical step takes in the cache.
pub(super) const BYTES_PER_STEP: usize = 400;

#[derive(Debug)]
pub(super) enum Judgement {
    Unique(Solution),
    Multiple {
        example: Solution,
        count: usize,
        is_exact: bool,
        /// Every variable in which they differ, if those are known and few.
        differing: Option<Vec<usize>>,
        /// If only hidden things seem to tell them apart.
        hidden: Option<HiddenAmbiguity>,
    },
    Unsolvable(Contradiction),
    Undecided,
}

/// The order of the constraints counts, since what is remembered names them by their index.
fn key(puzzle: &Puzzle) -> u128 {
    match puzzle.rules.constraints.as_slice() {
        [] => puzzle.fingerprint(),
        constraints => fingerprint(|hasher| (puzzle.fingerprint(), constraints).hash(hasher)),
    }
}

impl Judgement {
    pub(super) fn of(puzzle: &Puzzle, env: Env) -> Arc<Judgement> {
        // Without a cache, the key is not worth its time.
        let key = if env.cache.is_some() { key(puzzle) } else { 0 };
        let bytes = |_: &Judgement| puzzle.givens.len();
        let (judgement, was_cut_short) =
            env.watch(|env| env.remember(key, bytes, |budget| Judgement::search(puzzle, budget)));
        // Half a search for the blame would underline too much, and a fuller one is to come.
        let is_hasty = was_cut_short && env.effort != Effort::Full;
        match *judgement {
            Judgement::Unsolvable(_) if is_hasty => Arc::new(Judgement::Undecided),
            _ => judgement,
        }
    }

    fn search(puzzle: &Puzzle, budget: &Budget) -> Judgement {
        match solve::verdict(puzzle, budget) {
            Verdict::Unique(solution) => Judgement::Unique(solution),
            Verdict::Multiple(example, other) => {
                Judgement::multiple(puzzle, example, &other, budget)
            }
            Verdict::Unsolvable => Judgement::Unsolvable(
                budget.within(STEPS_FOR_BLAME, |budget| Contradiction::find(puzzle, budget)),
            ),
            Verdict::Undecided => Judgement::Undecided,
        }
    }

    fn multiple(puzzle: &Puzzle, example: Solution, other: &[Digit], budget: &Budget) -> Judgement {
        let hidden =
            budget.within(STEPS_FOR_BLAME, |it| HiddenAmbiguity::of(puzzle, [&example, other], it));
        let tally =
            budget.within(STEPS_FOR_DETAILS, |budget| solve::count(puzzle, MAX_COUNTED, budget));
        let is_exact = tally.is_finished && tally.count < MAX_COUNTED;
        let differing = if is_exact {
            budget.within(STEPS_FOR_DETAILS, |budget| {
                advice::differing_variables(puzzle, &example, MAX_DIFFERING, budget)
            })
        } else {
            None
        };
        // The count may have run out before it met the two solutions that are known.
        Judgement::Multiple { example, count: tally.count.max(2), is_exact, differing, hidden }
    }

    pub(super) fn unique(&self) -> Option<&[Digit]> {
        if let Judgement::Unique(solution) = self { Some(solution) } else { None }
    }

    pub(super) fn words(&self) -> String {
        match self {
            Judgement::Unique(_) => "unique".into(),
            Judgement::Multiple { count, is_exact: true, .. } => prose::count(*count, "solution"),
            Judgement::Multiple { count, .. } => format!("at least {count} solutions"),
            Judgement::Unsolvable(_) => "no solution".into(),
            Judgement::Undecided => "undecided".into(),
        }
    }
}

impl<'a> Sudoku<'a> {
    /// The puzzle that gets the verdict. With spoilers off, pencil marks that it does not need are a
    /// solver's notes, and to say that one is wrong would give its digit away.
    pub(super) fn judged(self) -> Cow<'a, Puzzle> {
        let has_notes = !self.shows_digits() && self.puzzle().is_marked();
        let is_settled = |plain: &Puzzle| {
            !matches!(*Judgement::of(plain, self.cx.env), Judgement::Multiple { .. })
        };
        let plain = has_notes.then(|| self.puzzle().without_marks()).filter(is_settled);
        plain.map_or(Cow::Borrowed(self.puzzle()), Cow::Owned)
    }

    /// What `solution:` says, if that solves the puzzle.
    pub(super) fn stated_solution(self) -> Option<Vec<Digit>> {
        let puzzle = self.puzzle();
        let filled = self.parsed.solution.as_ref()?.fill(puzzle);
        let fits =
            puzzle.geometry().cells().all(|it| puzzle.domain(it).contains(filled.givens[it]));
        (fits && validate::is_valid(&filled)).then_some(filled.givens)
    }

    /// The steps by which the puzzle is rated.
    pub(super) fn explanation(self, is_unique: bool) -> Arc<Explanation> {
        self.remember_steps("rated", is_unique, |board, budget| board.rate(budget))
    }

    /// The steps that a solver is shown.
    pub(super) fn walk_through(self, is_unique: bool) -> Arc<Explanation> {
        self.remember_steps("shown", is_unique, |board, budget| board.walk_through(budget))
    }

    /// The steps of a band, and of those below it.
    pub(super) fn way_up_to(self, band: Band, is_unique: bool) -> Arc<Explanation> {
        self.remember_steps(band.name(), is_unique, |board, it| board.explain_up_to(band, it))
    }

    /// Where a solver starts. `puzzle` is this one, with or without its pencil marks.
    pub(super) fn board<'b>(self, puzzle: &'b Puzzle, is_unique: bool) -> Board<'b>
    where
        'a: 'b,
    {
        match &self.parsed.fogged {
            Some(fogged) => Board::in_fog(fogged, self.symbols()),
            None => Board::new(puzzle, self.symbols(), Uniqueness::proven_if(is_unique)),
        }
    }

    /// Equal for two puzzles that have the same steps, where `puzzle` stands for this one.
    pub(super) fn key_for_steps(self, puzzle: &Puzzle) -> u128 {
        let fog = self.parsed.fogged.as_ref().map(|it| &it.fog);
        fingerprint(|hasher| (key(puzzle), self.symbols().declaration(), fog).hash(hasher))
    }

    fn remember_steps(
        self,
        purpose: &str,
        is_unique: bool,
        solve: impl FnOnce(Board, &Budget) -> Explanation,
    ) -> Arc<Explanation> {
        let puzzle = self.judged();
        let key = fingerprint(|it| (self.key_for_steps(&puzzle), purpose, is_unique).hash(it));
        let bytes = |explanation: &Explanation| explanation.steps.len() * BYTES_PER_STEP;
        self.cx.env.remember(key, bytes, |budget| solve(self.board(&puzzle, is_unique), budget))
    }
}
