//! Variables that all differ, and what follows when a value must be among them.

use base::bits;
use smallvec::SmallVec;
use wide::u32x4;

use super::structure::Structure;
use super::{Conflict, Domains, Narrowed};
use crate::{MAX_VALUE, Tally, Values, Var};

const SETS_AT_ONCE: usize = 4;

/// Variables that all see each other.
pub(crate) struct Group {
    pub vars: Vec<Var>,
    common_peers: Vec<CommonPeers>,
}

/// Variables outside a group that see the same two or more of its members.
struct CommonPeers {
    vars: SmallVec<[Var; 8]>,
    /// The members that they do not see.
    unseen: SmallVec<[Var; 8]>,
}

impl Group {
    pub(crate) fn new(vars: Vec<Var>, structure: &Structure) -> Group {
        if vars.len() < 2 {
            return Group { vars, common_peers: Vec::new() };
        }
        // For each variable outside, a bitset of the members that it sees.
        let mut seen = vec![0_u64; structure.domains.len()];
        for (index, &var) in vars.iter().enumerate() {
            for &peer in structure.differences.peers(var) {
                seen[peer] |= 1 << index;
            }
        }
        for &var in &vars {
            seen[var] = 0;
        }
        let sees_several = |&outsider: &Var| seen[outsider] & seen[outsider].wrapping_sub(1) != 0;
        let mut outsiders: SmallVec<[Var; 64]> = (0..seen.len()).filter(sees_several).collect();
        outsiders.sort_by_key(|&outsider| seen[outsider]);
        let all = (1 << vars.len()) - 1;
        let common_peers =
            outsiders.chunk_by(|&a, &b| seen[a] == seen[b]).map(|class| CommonPeers {
                vars: class.into(),
                unseen: bits(all & !seen[class[0]]).map(|index| vars[index]).collect(),
            });
        Group { common_peers: common_peers.collect(), vars }
    }

    /// Keeps the values with which the open variables can hold one of `sets`. None of those has the
    /// value of a fixed variable.
    #[inline]
    pub(crate) fn hold_one_of(&self, sets: &[Values], domains: &mut Domains) -> Narrowed {
        let mut open = [0; MAX_VALUE + 1];
        let mut count = 0;
        for &var in &self.vars {
            open[count] = var;
            count += usize::from(domains[var].is_open());
        }
        let open = &open[..count];
        let mut supported = [Values::NONE; MAX_VALUE];
        let mut required = Values(u32::MAX);
        for sets in sets.chunks(SETS_AT_ONCE) {
            required &= fit(sets, open, domains, &mut supported);
        }
        if required == Values(u32::MAX) {
            return Err(Conflict);
        }
        open.iter().zip(supported).try_for_each(|(&var, values)| domains.keep(var, values))?;
        // A required value with a single place is there already.
        if required.is_empty() { Ok(()) } else { self.lock(required, domains) }
    }

    /// Narrows each open variable to these values.
    #[inline]
    pub(crate) fn keep_open(&self, values: Values, domains: &mut Domains) -> Narrowed {
        for &var in &self.vars {
            if domains[var].is_open() {
                domains.keep(var, values)?;
            }
        }
        Ok(())
    }

    /// Each of `required` stands in one of these variables.
    pub(crate) fn require(&self, required: Values, domains: &mut Domains) -> Narrowed {
        if required.is_empty() {
            return Ok(());
        }
        place_hidden_singles(&self.vars, required, domains)?;
        self.lock(required, domains)
    }

    /// A value that a house needs leaves the variables that see all of its places.
    pub(super) fn lock_open_values(&self, domains: &mut Domains) -> Narrowed {
        let all = || self.vars.iter().map(|&var| domains[var]);
        let open: Values = all().filter(|values| values.is_open()).collect();
        let fixed: Values = all().filter(|values| !values.is_open()).collect();
        self.lock(open - fixed, domains)
    }

    /// Takes a required value from the variables that see all of its places.
    fn lock(&self, required: Values, domains: &mut Domains) -> Narrowed {
        for common_peers in &self.common_peers {
            let confined = required - domains.union(&common_peers.unseen);
            if !confined.is_empty() && confined.meets(domains.union(&common_peers.vars)) {
                domains.remove_from_all(&common_peers.vars, confined)?;
            }
        }
        Ok(())
    }
}

/// Tries the sets side by side, one in each lane. For each that the variables might hold, adds what
/// each variable would hold to `supported`. Gives the values that all such sets have, or every bit
/// if none fits.
#[inline]
fn fit(sets: &[Values], vars: &[Var], domains: &Domains, supported: &mut [Values]) -> Values {
    let (none, one) = (u32x4::ZERO, u32x4::ONE);
    // A set that is tried twice changes nothing.
    let sets = u32x4::new(std::array::from_fn(|lane| sets[lane.min(sets.len() - 1)].0));
    let within = |var: Var| {
        let values = u32x4::splat(domains[var].0) & sets;
        (values, (values & (values - one)).simd_eq(none))
    };
    let (mut once, mut twice, mut forced, mut clashes) = (none, none, none, none);
    for &var in vars {
        let (values, is_single) = within(var);
        clashes |= is_single & (values & !forced).simd_eq(none);
        forced |= is_single & values;
        twice |= once & values;
        once |= values;
    }
    let fits = once.simd_eq(sets) & !clashes;
    for (&var, supported) in vars.iter().zip(supported) {
        let (values, is_single) = within(var);
        let only_here = values & !twice;
        let shared = values & (is_single | !forced) & only_here.simd_eq(none);
        *supported |= ((only_here | shared) & fits).to_array().into_iter().map(Values).collect();
    }
    Values((sets | !fits).to_array().into_iter().fold(u32::MAX, |common, set| common & set))
}

/// Each of `required` stands in one of the variables, so one that has a single place is put there.
#[inline]
pub fn place_hidden_singles(vars: &[Var], required: Values, domains: &mut Domains) -> Narrowed {
    let mut open = Values::NONE;
    let all = vars.iter().map(|&var| domains[var]);
    let Tally { once, twice, .. } = Tally::of(
        all.inspect(|&values| open |= if values.is_open() { values } else { Values::NONE }),
    );
    if !required.is_subset(once) {
        return Err(Conflict);
    }
    let singles = (required & open) - twice;
    if singles.is_empty() {
        return Ok(());
    }
    vars.iter().try_for_each(|&var| match domains[var] & singles {
        Values::NONE => Ok(()),
        own if own.is_open() => Err(Conflict),
        own => domains.keep(var, own),
    })
}
