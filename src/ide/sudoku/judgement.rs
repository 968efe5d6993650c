//! The costly facts about a puzzle, remembered by its content.

use std::hash::Hash;
use std::sync::Arc;

use super::Sudoku;
use crate::base::{fingerprint, prose};
use crate::ide::{Effort, Env};
use crate::sudoku::advice::{self, Contradiction};
use crate::sudoku::logic::{Board, Explanation, Rating};
use crate::sudoku::solve::{self, Solution, Verdict};
use crate::sudoku::{Digit, Puzzle};

/// Solutions are counted up to here.
const MOST_COUNTED: usize = 1000;
/// So many cells that differ between solutions are named.
const MOST_DIFFERING: usize = 20;
/// The steps for each detail that is merely nice to have.
const STEPS_FOR_DETAILS: u64 = 2_000_000;

#[derive(Debug)]
pub(super) enum Judgement {
    Unique(Solution),
    Multiple { example: Solution, count: usize, is_exact: bool, differing: Option<Vec<usize>> },
    Unsolvable(Contradiction),
    Undecided,
}

impl Judgement {
    pub(super) fn of(puzzle: &Puzzle, env: Env) -> Arc<Judgement> {
        let key = env.cache.map_or(0, |_| puzzle.fingerprint());
        if env.effort == Effort::Quick {
            return env
                .cache
                .and_then(|cache| cache.get(key))
                .unwrap_or_else(|| Arc::new(Judgement::Undecided));
        }
        env.remember(
            key,
            |_| puzzle.givens.len(),
            |budget| match solve::verdict(puzzle, budget) {
                Verdict::Unique(solution) => Judgement::Unique(solution),
                Verdict::Undecided => Judgement::Undecided,
                Verdict::Unsolvable => Judgement::Unsolvable(
                    budget.within(100 * STEPS_FOR_DETAILS, |it| Contradiction::find(puzzle, it)),
                ),
                Verdict::Multiple(example, _) => {
                    let tally = budget.within(STEPS_FOR_DETAILS, |budget| {
                        solve::count(puzzle, MOST_COUNTED, budget)
                    });
                    let is_exact = tally.is_finished && tally.count < MOST_COUNTED;
                    let differing = is_exact.then(|| {
                        budget.within(STEPS_FOR_DETAILS, |it| {
                            advice::differing_cells(puzzle, &example, MOST_DIFFERING, it)
                        })
                    });
                    Judgement::Multiple {
                        example,
                        count: tally.count.max(2),
                        is_exact,
                        differing: differing.flatten(),
                    }
                }
            },
        )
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

impl Sudoku<'_> {
    pub(super) fn explanation(self, is_unique: bool) -> Arc<Explanation> {
        let (puzzle, symbols) = (&self.written.puzzle, &self.written.symbols);
        let key = fingerprint(|hasher| {
            (puzzle.fingerprint(), symbols.declaration(), is_unique).hash(hasher)
        });
        self.cx.env.remember(
            key,
            |it: &Explanation| it.steps.len() * 400,
            |budget| Board::new(puzzle, symbols, is_unique).explain(Rating::HIGHEST, budget),
        )
    }
}
