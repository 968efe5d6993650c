//! What is left of a puzzle: its candidates, its true candidates, and its number of solutions.

use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use base::{Budget, fingerprint};
use sudoku::solve::{self, Estimate, STEPS_FOR_ESTIMATE, Solution, TrueCandidates};
use sudoku::{Digits, lower};

use super::Sudoku;
use super::judgement::Judgement;
use crate::env::Effort;

const STEPS_FOR_CANDIDATES: u64 = 1_000_000;
/// A request that is in a hurry waits this long for an estimate that is not known yet.
const HASTY_ESTIMATE: Duration = Duration::from_millis(60);
/// So many solutions of one edit are tried on the next.
const MAX_REUSED: usize = 100;

/// The true candidates so far, and the time that they have taken.
struct Progress(Arc<TrueCandidates>, Duration);

/// Solutions of the puzzle that was worked on last.
struct RecentSolutions(Vec<Solution>);

impl Sudoku<'_> {
    /// For each cell, the digits that the givens and the constraints leave it.
    pub(super) fn candidates(self) -> Vec<Digits> {
        self.cx.search(STEPS_FOR_CANDIDATES, |budget| lower::candidates(self.puzzle(), budget))
    }

    /// Each call goes on from the last. It may work for as long as all earlier ones together, so that
    /// a hard question is not interrupted for ever. None unless the puzzle is legal.
    pub(super) fn true_candidates(self) -> Option<Arc<TrueCandidates>> {
        let (puzzle, env) = (self.parsed.is_legal().then_some(self.puzzle())?, self.cx.env);
        let key =
            fingerprint(|hasher| (puzzle.fingerprint(), env.settings.time_limit).hash(hasher));
        let (mut found, earlier) = match env.recall::<Progress>(key).as_deref() {
            Some(Progress(found, _)) if !found.is_pending() => return Some(found.clone()),
            Some(Progress(found, time)) => (TrueCandidates::clone(found), *time),
            None => (TrueCandidates::new(puzzle.domains()), Duration::ZERO),
        };
        let size_key = puzzle.rules.variable_count() as u128;
        let recent = env.recall::<RecentSolutions>(size_key).filter(|_| earlier.is_zero());
        let left = env.settings.time_limit.saturating_sub(earlier);
        let start = env.task.now();
        found.advance(
            puzzle.rules.network(),
            recent.as_ref().map_or(&[], |it| &it.0),
            &env.at_least(earlier.min(left)).budget(),
        );
        let time = earlier + env.task.now().saturating_sub(start);
        found.is_abandoned = time >= env.settings.time_limit;
        let bytes = (found.solutions.len() + 8) * puzzle.rules.variable_count();
        if !found.solutions.is_empty() {
            env.keep(
                size_key,
                RecentSolutions(found.solutions.iter().take(MAX_REUSED).cloned().collect()),
                bytes,
            );
        }
        let found = Arc::new(found);
        env.keep(key, Progress(found.clone(), time), bytes);
        Some(found)
    }

    /// Past the limit for counting, it gives an estimate.
    pub(super) fn solutions_in_words(self, judgement: &Judgement) -> String {
        let is_many = matches!(judgement, Judgement::Multiple { is_exact: false, .. });
        match is_many.then(|| self.estimate()) {
            None | Some(Estimate::AtLeast(_)) => judgement.words(),
            Some(estimate) => estimate.to_string(),
        }
    }

    /// The puzzle must be legal.
    pub(super) fn estimate(self) -> Estimate {
        let env = self.cx.env;
        let env = if env.effort == Effort::Full { env } else { env.within(HASTY_ESTIMATE) };
        let search = |budget: &Budget| solve::estimate(self.puzzle(), STEPS_FOR_ESTIMATE, budget);
        *env.remember(self.puzzle().fingerprint(), |_| 0, search)
    }
}
