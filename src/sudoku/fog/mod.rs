//! What a solver can know of a puzzle while part of it is in fog.

mod sight;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use base::Budget;

use crate::{Digit, Drawing, EMPTY, Fog, Puzzle, Rules, advice};

#[derive(Debug)]
pub struct FoggedPuzzle {
    pub fog: Fog,
    pub(crate) whole: Puzzle,
    /// What is known even if no cell is clear.
    pub(crate) unlit: Puzzle,
    /// The constraints whose only mark is a drawing.
    pictured: Vec<usize>,
}

/// A point at which no digit follows from the clues that can be seen.
#[derive(Debug)]
pub struct Guess {
    /// How many digits have been found by then.
    pub found: usize,
    /// A clue in the fog that would give another, if one alone would.
    pub needed: Option<Clue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Constraint(usize),
    Given(usize),
}

impl FoggedPuzzle {
    pub(crate) fn new(puzzle: &Puzzle, fog: Fog, drawings: &[Drawing]) -> FoggedPuzzle {
        let (rules, nothing) = (&puzzle.rules, Fog::default().clear_cells(puzzle, |_| false));
        let drawn = Vec::from_iter(drawings.iter().map(|it| it.cells(rules.geometry)));
        let is_pictured = |&index: &usize| {
            let constraint = &rules.constraints[index];
            let covers = |cells: &Vec<usize>| constraint.all_cells().all(|it| cells.contains(&it));
            constraint.marks(rules).is_empty() && drawn.iter().any(covers)
        };
        let pictured = Vec::from_iter((0..rules.constraints.len()).filter(is_pictured));
        let unlit = Puzzle::blank(sight::rules(rules, &nothing, &pictured, None));
        FoggedPuzzle { fog, whole: puzzle.clone(), unlit, pictured }
    }

    /// The rules as far as they can be seen, where these cells are clear.
    pub(crate) fn rules_in_view(&self, clear: &[bool]) -> Arc<Rules> {
        sight::rules(&self.whole.rules, clear, &self.pictured, None)
    }

    /// Follows a solver who finds all that follows from what can be seen. None if that finishes the
    /// puzzle, or if the budget runs out.
    pub fn first_guess(&self, solution: &[Digit], budget: &Budget) -> Option<Guess> {
        let (whole, mut known) = (&self.whole, vec![EMPTY; self.whole.givens.len()]);
        loop {
            let clear = self.fog.clear_cells(whole, |cell| known[cell] != EMPTY);
            let is_news = |&cell: &usize| clear[cell] && known[cell] == EMPTY;
            let mut found = Vec::from_iter(whole.given_cells().filter(is_news));
            if found.is_empty() {
                let marks = whole.marked_cells().filter(|&(cell, _)| clear[cell]);
                let seen = Puzzle::new(self.rules_in_view(&clear), known.clone()).with_marks(marks);
                found = forced_cells(&seen, solution, budget)?;
                if found.is_empty() {
                    seen.empty_cells().next()?;
                    let found = whole.empty_cells().filter(|&cell| known[cell] != EMPTY).count();
                    return Some(Guess {
                        found,
                        needed: self.needed_clue(&seen, &clear, solution, budget),
                    });
                }
            }
            found.into_iter().for_each(|cell| known[cell] = solution[cell]);
        }
    }

    /// Of the clues that would each give a digit, the nearest to a clear cell.
    fn needed_clue(
        &self,
        seen: &Puzzle,
        clear: &[bool],
        solution: &[Digit],
        budget: &Budget,
    ) -> Option<Clue> {
        let (whole, geometry) = (&self.whole, self.whole.geometry());
        let constraints = whole.rules.constraints.iter().enumerate();
        let constraints = constraints
            .map(|(index, it)| (Clue::Constraint(index), Vec::from_iter(it.all_cells())));
        let givens = whole
            .given_cells()
            .filter(|&it| !seen.is_given(it))
            .map(|it| (Clue::Given(it), vec![it]));
        let mut hidden = Vec::from_iter(
            constraints.chain(givens).filter(|(_, cells)| cells.iter().any(|&it| !clear[it])),
        );
        hidden.sort_by_cached_key(|(_, cells)| {
            let pairs = geometry
                .cells()
                .filter(|&it| clear[it])
                .flat_map(|a| cells.iter().map(move |&b| (a, b)));
            pairs
                .map(|(a, b)| geometry.pos(a).distance(geometry.pos(b)))
                .map(|(rows, columns)| rows + columns)
                .min()
        });
        let helps = |&clue: &Clue| {
            let wider = match clue {
                Clue::Constraint(index) => {
                    let rules = sight::rules(&whole.rules, clear, &self.pictured, Some(index));
                    Puzzle { rules, ..seen.clone() }
                }
                Clue::Given(cell) => seen.with([(cell, solution[cell])]),
            };
            budget.poll().is_ok()
                && forced_cells(&wider, solution, budget).is_some_and(|it| !it.is_empty())
        };
        hidden.into_iter().map(|(clue, _)| clue).find(helps)
    }
}

/// The empty cells that have this solution's digit in every other too.
fn forced_cells(puzzle: &Puzzle, solution: &[Digit], budget: &Budget) -> Option<Vec<usize>> {
    let open = advice::differing_variables(puzzle, solution, usize::MAX, budget)?;
    Some(puzzle.empty_cells().filter(|cell| !open.contains(cell)).collect())
}
