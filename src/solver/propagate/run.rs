//! Different values that are consecutive, in any order.

use arrayvec::ArrayVec;

use super::{Domains, Group, Narrowed};
use crate::{MAX_VALUE, Values};

pub(super) fn narrow(group: &Group, domains: &mut Domains) -> Narrowed {
    let vars = &group.vars;
    let pool = domains.union(vars);
    // The values from which the pool has a whole run upwards.
    let starts = Values((0..vars.len()).fold(pool.0, |starts, offset| starts & pool.0 >> offset));
    let fixed: Values =
        vars.iter().map(|&var| domains[var]).filter(|values| !values.is_open()).collect();
    let runs = starts.iter().map(|start| Values(((1 << vars.len()) - 1) << start));
    let rests = runs.filter(|&run| fixed.is_subset(run)).map(|run| run - fixed);
    group.hold_one_of(&ArrayVec::<_, MAX_VALUE>::from_iter(rests), domains)
}
