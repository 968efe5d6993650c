//! What one constraint, or one sum that follows from the totals of the houses, rules out by itself.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::clues::Clue;
use super::fillings::Fillings;
use super::scope::Scope;
use super::wording;
use crate::logic::Board;
use crate::logic::step::{Effect, Flow, StepCollector};

pub(crate) fn constraints(board: &Board, steps: &mut StepCollector) -> Flow {
    find(board, steps, |clue| !clue.is_derived())
}

/// Only the sums with so many empty cells.
pub(crate) fn innies_and_outies(
    board: &Board,
    steps: &mut StepCollector,
    cells: RangeInclusive<usize>,
) -> Flow {
    let empty = |clue: &Clue| clue.cells.iter().filter(|&&cell| board.is_empty(cell)).count();
    find(board, steps, |clue| clue.is_derived() && cells.contains(&empty(clue)))
}

fn find(board: &Board, steps: &mut StepCollector, is_wanted: impl Fn(&Clue) -> bool) -> Flow {
    let mut found = Vec::new();
    for scope in scopes(board, is_wanted) {
        let fillings = Fillings::by_clues_alone(board, &scope);
        steps.budget.spend(fillings.cost())?;
        let mut domains = fillings.domains();
        if fillings.settle(&mut domains).is_ok() {
            let narrowed = fillings.narrowed(&domains);
            found.extend((!narrowed.is_empty()).then_some((scope, narrowed)));
        }
    }
    // A person starts with the clue that says the most about its cells.
    found.sort_by_key(|(_, narrowed)| {
        let fewest_left = narrowed.iter().map(|(_, kept)| kept.len()).min();
        (fewest_left, Reverse(narrowed.len()))
    });
    for (scope, narrowed) in found {
        let budget = steps.budget;
        let reason =
            || wording::one_clue(&Fillings::by_clues_alone(board, &scope), &narrowed, budget);
        steps.offer(&scope.cells, Effect::Narrow(narrowed.clone()), reason)?;
    }
    Ok(())
}

fn scopes(board: &Board, is_wanted: impl Fn(&Clue) -> bool) -> impl Iterator<Item = Scope> {
    let wanted = board.clues.all.iter().enumerate().filter(move |(_, clue)| is_wanted(clue));
    wanted.map(|(index, clue)| Scope { clues: vec![index], house: None, cells: clue.cells.clone() })
}

impl Board<'_> {
    /// Says which constraint the candidates can no longer keep.
    pub fn broken_constraint(&self) -> Option<String> {
        let broken = scopes(self, |clue| !clue.is_derived()).find(|scope| {
            let fillings = Fillings::new(self, scope);
            fillings.settle(&mut fillings.domains()).is_err()
        })?;
        Some(format!("{} cannot be satisfied", self.clues.all[broken.clues[0]].name(self.rules)))
    }
}
