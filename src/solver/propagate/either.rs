//! Alternatives, of which at least one holds. A value goes if each of them rules it out.

use super::{Conflict, Domains, Narrowed, Propagator};
use crate::{Values, Var};

pub(super) fn any(alternatives: Vec<Propagator>) -> Propagator {
    compound(alternatives, narrow_by_any)
}

/// It goes on until nothing changes, since [`any`] starts each trial afresh.
pub(super) fn all(parts: Vec<Propagator>) -> Propagator {
    compound(parts, |parts, domains| {
        domains.settle(|_| true, |domains| parts.iter().try_for_each(|it| it.narrow(domains)))
    })
}

fn compound(
    parts: Vec<Propagator>,
    narrow: impl Fn(&[Propagator], &mut Domains) -> Narrowed + Send + Sync + 'static,
) -> Propagator {
    let mut vars: Vec<Var> = parts.iter().flat_map(|part| &part.vars).copied().collect();
    vars.sort_unstable();
    vars.dedup();
    let cost = parts.iter().map(|part| part.cost).sum();
    Propagator { cost, ..Propagator::new(&vars, move |_, domains| narrow(&parts, domains)) }
}

fn narrow_by_any(alternatives: &[Propagator], domains: &mut Domains) -> Narrowed {
    // The variables that every alternative so far has narrowed, with the values that they leave.
    let mut supported: Option<Vec<(Var, Values)>> = None;
    let mut trial = Domains::new(domains.values.clone());
    for alternative in alternatives {
        if alternative.narrow(&mut trial).is_ok() {
            let narrowed = supported
                .get_or_insert_with(|| trial.changed.iter().map(|&it| (it, trial[it])).collect());
            narrowed.retain_mut(|(var, values)| {
                *values |= trial[*var];
                *values != domains[*var]
            });
            if narrowed.is_empty() {
                return Ok(());
            }
        }
        trial.values.copy_from_slice(&domains.values);
        trial.changed.clear();
    }
    supported.ok_or(Conflict)?.into_iter().try_for_each(|(var, values)| domains.keep(var, values))
}
