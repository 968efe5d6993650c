//! The patterns that solvers know by name. They use only the units, so they serve variants too.

pub(super) mod almost_locked;
pub(super) mod colouring;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod rectangles;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod sue_de_coq;
pub(super) mod turbot;
pub(super) mod uniqueness;
pub(super) mod wings;
