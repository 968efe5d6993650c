//! What each variant constraint rules out by itself.

use super::step::{Effect, Flow, StepCollector};
use super::{Board, Candidate};
use crate::sudoku::Digits;
use crate::sudoku::propagate::{Conflict, Domains, Network, Origin, Propagator};

pub(super) fn direct(board: &Board, steps: &mut StepCollector) -> Flow {
    if board.rules.is_classic() {
        return Ok(());
    }
    let size = board.rules.size;
    let mut domains = board.domains();
    for (origin, propagator) in &Network::of(board.rules).propagators {
        if let Origin::Constraint(index) = *origin
            && let Ok(eliminations) = board.removals(&**propagator, &mut domains)
        {
            let constraint = &board.rules.constraints[index];
            let reason = || format!("For {}, {}", constraint.name(size), constraint.rule(size));
            let technique = steps.running;
            steps.offer(
                board,
                technique,
                propagator.cells(),
                Effect::Eliminate(eliminations),
                reason,
            )?;
        }
    }
    Ok(())
}

pub(super) fn derived(board: &Board, steps: &mut StepCollector) -> Flow {
    if board.rules.is_classic() {
        return Ok(());
    }
    let mut domains = board.domains();
    for (origin, propagator) in &Network::of(board.rules).propagators {
        if let Origin::Derived(reason) = origin
            && let Ok(eliminations) = board.removals(&**propagator, &mut domains)
        {
            let technique = steps.running;
            let effect = Effect::Eliminate(eliminations);
            steps.offer(board, technique, propagator.cells(), effect, || reason.clone())?;
        }
    }
    Ok(())
}

impl Board<'_> {
    fn domains(&self) -> Domains {
        let domain = |cell: usize| match self.placed[cell] {
            0 => self.candidates[cell],
            digit => Digits::only(digit),
        };
        Domains::new((0..self.placed.len()).map(domain).collect())
    }

    /// What the propagator would remove. It leaves `domains` as they were.
    fn removals(
        &self,
        propagator: &dyn Propagator,
        domains: &mut Domains,
    ) -> Result<Vec<Candidate>, Conflict> {
        let outcome = propagator.narrow(domains);
        let eliminations = domains
            .changed
            .iter()
            .flat_map(|&cell| self.among([cell], self.digits() - domains[cell]))
            .collect();
        if outcome.is_err() || !domains.changed.is_empty() {
            *domains = self.domains();
        }
        outcome.map(|()| eliminations)
    }

    /// Says which constraint the candidates can no longer keep.
    pub(super) fn broken_constraint(&self) -> Option<String> {
        if self.rules.is_classic() {
            return None;
        }
        let mut domains = self.domains();
        for (origin, propagator) in &Network::of(self.rules).propagators {
            if let Origin::Constraint(index) = *origin
                && self.removals(&**propagator, &mut domains).is_err()
            {
                let name = self.rules.constraints[index].name(self.rules.size);
                return Some(format!("{name} cannot be satisfied"));
            }
        }
        None
    }
}
