//! What each variant constraint rules out by itself.

use super::step::{Effect, Flow, Sink};
use super::{Board, Candidate};
use crate::sudoku::Digits;
use crate::sudoku::propagate::{Conflict, Domains, Origin, Propagator};

pub(super) fn direct(board: &Board, sink: &mut Sink) -> Flow {
    offer_each(board, sink, |origin| {
        let Origin::Constraint(index) = origin else { return None };
        let (constraint, size) = (&board.rules.constraints[*index], board.rules.size);
        let reason = move || {
            format!(
                "For {}, {}",
                constraint.name(size),
                constraint.family().describe(constraint, size)
            )
        };
        Some((("Constraint", 24), Box::new(reason)))
    })
}

pub(super) fn derived(board: &Board, sink: &mut Sink) -> Flow {
    offer_each(board, sink, |origin| match origin {
        Origin::Derived(reason) => Some((("Innies and Outies", 31), Box::new(|| reason.clone()))),
        _ => None,
    })
}

type Described<'a> = ((&'static str, u8), Box<dyn Fn() -> String + 'a>);

fn offer_each<'a>(
    board: &'a Board,
    sink: &mut Sink,
    describe: impl Fn(&'a Origin) -> Option<Described<'a>>,
) -> Flow {
    if board.rules.is_classic() {
        return Ok(());
    }
    let mut domains = board.domains();
    for (origin, propagator) in &board.rules.network().propagators {
        if let Some((technique, reason)) = describe(origin)
            && let Ok(victims) = board.removals(&**propagator, &mut domains)
        {
            sink.offer(board, technique, propagator.cells(), Effect::Eliminate(victims), reason)?;
        }
    }
    Ok(())
}

impl Board<'_> {
    fn domains(&self) -> Domains {
        let cells = self.placed.iter().zip(&self.candidates);
        Domains::new(
            cells
                .map(|(&digit, &marks)| if digit == 0 { marks } else { Digits::only(digit) })
                .collect(),
        )
    }

    /// What the propagator would remove. It leaves `domains` as they were.
    fn removals(
        &self,
        propagator: &dyn Propagator,
        domains: &mut Domains,
    ) -> Result<Vec<Candidate>, Conflict> {
        let outcome = propagator.narrow(domains);
        let victims = domains
            .changed
            .iter()
            .flat_map(|&cell| self.among([cell], self.digits() - domains[cell]))
            .collect();
        if outcome.is_err() || !domains.changed.is_empty() {
            *domains = self.domains();
        }
        outcome.map(|()| victims)
    }

    /// Says which constraint the candidates can no longer keep.
    pub(super) fn broken_constraint(&self) -> Option<String> {
        let mut domains = (!self.rules.is_classic()).then(|| self.domains())?;
        self.rules.network().propagators.iter().find_map(|(origin, propagator)| match origin {
            Origin::Constraint(index) if self.removals(&**propagator, &mut domains).is_err() => {
                Some(format!(
                    "{} cannot be kept",
                    self.rules.constraints[*index].name(self.rules.size)
                ))
            }
            _ => None,
        })
    }
}
