//! Two groups of variables that hold each value equally often.

use super::{Conflict, Domains, Narrowed};
use crate::{Values, Var};

/// `vars` are the first group, and then the second, which is as long.
pub(super) fn narrow(vars: &[Var], domains: &mut Domains) -> Narrowed {
    let (first, second) = vars.split_at(vars.len() / 2);
    for value in domains.union(vars).iter().map(Values::only) {
        for (own, other) in [(first, second), (second, first)] {
            let sure = own.iter().filter(|&&var| domains[var] == value).count();
            let room = other.iter().filter(|&&var| domains[var].meets(value)).count();
            if sure > room {
                return Err(Conflict);
            }
            if sure < room {
                continue;
            }
            for &var in other {
                if domains[var].meets(value) {
                    domains.keep(var, value)?;
                }
            }
            for &var in own {
                if domains[var].is_open() {
                    domains.remove(var, value)?;
                }
            }
        }
    }
    Ok(())
}
