//! Alternatives, of which at least one holds. A value goes if each of them rules it out.

use super::{Domains, Narrowed, Propagator};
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
    let mut supported = vec![Values::NONE; domains.values.len()];
    let mut trial = Domains::new(domains.values.clone());
    for alternative in alternatives {
        if alternative.narrow(&mut trial).is_ok() {
            if trial.changed.is_empty() {
                return Ok(());
            }
            supported.iter_mut().zip(&trial.values).for_each(|(all, &own)| *all |= own);
        }
        trial.values.copy_from_slice(&domains.values);
        trial.changed.clear();
    }
    supported.into_iter().enumerate().try_for_each(|(var, values)| domains.keep(var, values))
}
