//! What a solver who is stuck asks for: the way to the next digit, or every step that is available.

use base::{Budget, Stopped, prose};
use rustc_hash::FxHashSet;

use super::step::StepCollector;
use super::techniques::Repertoire;
use super::{Board, Candidate, End, Rating, Step};
use crate::Findings;

/// The steps for leaving out the eliminations that the next digit does not need.
const STEPS_FOR_SHORTENING: u64 = 30_000_000;
const MAX_CELLS_NAMED: usize = 12;

impl Board<'_> {
    /// The next step, or why there is none.
    pub fn step_or_end(&self, budget: &Budget) -> Result<Step, End> {
        if let Some(reason) = self.dead_end() {
            return Err(End::Contradiction(reason));
        }
        self.next_step(budget).map_err(|Stopped| End::Stopped)?.ok_or(End::Stuck)
    }

    /// The steps that lead to the next digit, for a solver who has no pencil marks. The last of them
    /// places it.
    pub fn way_to_digit(&self, budget: &Budget) -> Result<Vec<Step>, End> {
        let mut board = self.clone();
        let mut way: Vec<Step> = Vec::new();
        // Once all digits are in, what is hidden may be left.
        let is_full = self.open_cells().all(|cell| cell >= self.rules.geometry.area());
        while way.last().is_none_or(|step| step.place.is_empty() && !is_full) {
            let step = board.step_or_end(budget)?;
            board.apply(&step);
            way.push(step);
        }
        budget.within(STEPS_FOR_SHORTENING, |budget| self.shorten(&mut way, budget));
        Ok(way)
    }

    /// Leaves out each step without which the later ones can still be found.
    fn shorten(&self, way: &mut Vec<Step>, budget: &Budget) {
        for spare in (0..way.len() - 1).rev() {
            let mut board = self.clone();
            for step in &way[..spare] {
                board.apply(step);
            }
            let found_again = way[spare + 1..].iter().map(|step| {
                let mut does_as_much = |other: &Step| {
                    step.place.iter().all(|it| other.place.contains(it))
                        && step.hidden.iter().all(|it| other.hidden.contains(it))
                        && step.eliminate.iter().all(|it| other.eliminate.contains(it))
                };
                let other = board.easiest(step.rating, budget, &mut does_as_much).ok()??;
                board.apply(&other);
                Some(other)
            });
            if let Some(rest) = found_again.collect::<Option<Vec<Step>>>() {
                way.truncate(spare);
                way.extend(rest);
            }
        }
    }

    /// Every step that shows something that no easier one does, the easiest first. A forcing chain
    /// is listed only if there is nothing else.
    pub fn available_steps(&self, budget: &Budget) -> Findings<Step> {
        let mut found = Vec::new();
        let mut collect = |step: &Step| {
            found.push(step.clone());
            false
        };
        let is_complete = self.as_seen(|board| {
            let collector = StepCollector::new(board, Rating::HIGHEST, budget, &mut collect);
            collector.without_repeats().search(Repertoire::Patterns).is_ok()
        });
        if found.is_empty() {
            let next = self.next_step(budget);
            return Findings {
                is_complete: next.is_ok(),
                items: Vec::from_iter(next.ok().flatten()),
            };
        }
        found.sort_by_key(|step| step.rating);
        let mut settled: FxHashSet<Candidate> = FxHashSet::default();
        found.retain(|step| {
            let is_new = !step.hidden.is_empty()
                || step.place.iter().chain(&step.eliminate).any(|it| !settled.contains(it));
            settled.extend(step.place.iter().chain(&step.eliminate));
            settled.extend(step.place.iter().flat_map(|&placed| self.rivals(placed)));
            is_new
        });
        Findings { items: found, is_complete }
    }

    /// Where to look for a step, without any of its digits: "box 2", or "r1c1 and r1c2".
    pub fn whereabouts(&self, step: &Step) -> String {
        let mut cells = step.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        let unit = self.rules.units.iter().find(|unit| {
            unit.cells.len() == cells.len() && unit.cells.iter().all(|it| cells.contains(it))
        });
        match unit {
            Some(unit) => unit.to_string(),
            None => prose::first_few(cells.iter().map(|&cell| self.pos(cell)), MAX_CELLS_NAMED),
        }
    }
}
