//! Different digits that are consecutive, in any order.

use super::{Conflict, Domains, Group, Outcome, Propagator};
use crate::sudoku::{Digits, MAX_SIZE};

#[derive(Debug)]
pub(super) struct Run(pub(super) Group);

impl Propagator for Run {
    fn cells(&self) -> &[usize] {
        &self.0.cells
    }

    fn narrow(&self, domains: &mut Domains) -> Outcome {
        let Run(group) = self;
        let cells = &group.cells;
        let pool = domains.union(cells);
        // The digits from which the pool has a whole run upwards.
        let starts =
            Digits((0..cells.len()).fold(pool.0, |starts, offset| starts & pool.0 >> offset));
        let fixed: Digits =
            cells.iter().map(|&cell| domains[cell]).filter(|digits| !digits.is_open()).collect();
        let mut supported = [Digits::NONE; MAX_SIZE];
        let mut required = None;
        for start in starts.iter() {
            let run = Digits(((1 << cells.len()) - 1) << start);
            if fixed.is_subset(run) && group.fit(run - fixed, domains, &mut supported) {
                required = Some(required.unwrap_or(pool - fixed) & run);
            }
        }
        let required = required.ok_or(Conflict)?;
        group.keep_open(&supported, domains)?;
        group.require(required, domains)
    }
}
