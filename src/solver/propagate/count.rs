//! Limits on how many of some variables hold certain values.

use base::bits;

use super::structure::Structure;
use super::{Conflict, Domains, Narrowed};
use crate::{MAX_VALUE, Quota, Values, Var};

/// The sets of counts are bitsets, so with more variables than this only each quota's own limits
/// apply.
const MAX_EXACT_VARS: usize = 63;

pub(super) struct Count {
    vars: Vec<Var>,
    /// Between them they have every value.
    quotas: Vec<Quota>,
    /// Ways to share the variables out among houses, each of which holds a value only once.
    partitions: Vec<Vec<Part>>,
}

/// A house, split into the counted variables and the others.
struct Part {
    inside: Vec<Var>,
    outside: Vec<Var>,
}

impl Count {
    pub(super) fn new(vars: &[Var], quotas: &[Quota], structure: &Structure) -> Count {
        let rest = structure.values(vars) - quotas.iter().map(|quota| quota.values).collect();
        let rest = (!rest.is_empty()).then_some(Quota::at_least(0, rest));
        let mut partitions: Vec<Vec<Part>> = Vec::new();
        for houses in structure.layers_of_houses() {
            let parts =
                houses.iter().map(|house| house.vars.iter().partition(|var| vars.contains(var)));
            let parts: Vec<Part> = parts
                .map(|(inside, outside)| Part { inside, outside })
                .filter(|it| !it.inside.is_empty())
                .collect();
            if parts.iter().map(|part| part.inside.len()).sum::<usize>() == vars.len() {
                partitions.push(parts);
            }
        }
        Count {
            vars: vars.into(),
            quotas: quotas.iter().copied().chain(rest).collect(),
            partitions,
        }
    }

    /// The fewest and the most variables that can hold these values.
    fn bounds(&self, values: Values, domains: &Domains) -> (usize, usize) {
        let places = |vars: &[Var]| vars.iter().filter(|&&var| domains[var].meets(values)).count();
        let room = |parts: &Vec<Part>| {
            parts
                .iter()
                .map(|it| places(&it.inside).min((domains.union(&it.inside) & values).len()))
                .sum()
        };
        let sure = self.vars.iter().filter(|&&var| domains[var].is_subset(values)).count();
        (sure, self.partitions.iter().map(room).fold(places(&self.vars), usize::min))
    }

    /// Acts on the knowledge that between `least` and `most` variables hold the values.
    fn enforce(
        &self,
        values: Values,
        (least, most): (usize, usize),
        domains: &mut Domains,
    ) -> Narrowed {
        let sure = self.vars.iter().filter(|&&var| domains[var].is_subset(values)).count();
        let places = self.vars.iter().filter(|&&var| domains[var].meets(values)).count();
        for &var in &self.vars {
            if most == sure && !domains[var].is_subset(values) {
                domains.remove(var, values)?;
            } else if least == places && domains[var].meets(values) {
                domains.keep(var, values)?;
            }
        }
        if values.is_open() || least <= sure {
            return Ok(());
        }
        // If the value needs every house that it can reach, each of those has it in a counted
        // variable.
        for parts in &self.partitions {
            let is_reached =
                |part: &Part, domains: &Domains| domains.union(&part.inside).meets(values);
            if parts.iter().filter(|part| is_reached(part, domains)).count() == least {
                for part in parts {
                    if is_reached(part, domains) {
                        part.outside.iter().try_for_each(|&var| domains.remove(var, values))?;
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn narrow(&self, domains: &mut Domains) -> Narrowed {
        let allowed = |quota: Quota, domains: &Domains| {
            let (least, most) = self.bounds(quota.values, domains);
            (least..most + 1).filter(move |&count| quota.allows(count))
        };
        if self.vars.len() > MAX_EXACT_VARS {
            return self.quotas.iter().try_for_each(|&quota| {
                let counts = allowed(quota, domains);
                let range = counts.clone().min().zip(counts.max()).ok_or(Conflict)?;
                self.enforce(quota.values, range, domains)
            });
        }
        // The counts add up to the number of variables. As bitsets: the counts that each quota can
        // have, and the totals that the quotas before it can make.
        let mut counts = [0_u64; MAX_VALUE];
        let mut before = [1_u64; MAX_VALUE + 1];
        for (index, &quota) in self.quotas.iter().enumerate() {
            counts[index] = allowed(quota, domains).fold(0, |all, count| all | 1 << count);
            before[index + 1] =
                bits(counts[index]).fold(0, |made, count| made | before[index] << count);
        }
        let mut wanted = 1_u64 << self.vars.len();
        for (index, quota) in self.quotas.iter().enumerate().rev() {
            let useful = bits(counts[index]).filter(|&count| before[index] << count & wanted != 0);
            let useful = useful.fold(0_u64, |all, count| all | 1 << count);
            if useful == 0 {
                return Err(Conflict);
            }
            wanted = bits(useful).fold(0, |rest, count| rest | wanted >> count);
            let range = (useful.trailing_zeros() as usize, useful.ilog2() as usize);
            self.enforce(quota.values, range, domains)?;
        }
        Ok(())
    }
}
