//! A constraint solver. It knows variables and values, and nothing of what they stand for.
//!
//! A [`Problem`] is compiled once into a [`Network`] of propagators. Any number of searches can
//! then start from it, each with narrower domains of its own.

mod encode;
mod problem;
mod propagate;
pub mod sat;
mod search;
#[cfg(test)]
mod tests;

pub use self::problem::*;
pub use self::propagate::{
    Circuit, Conflict, Domains, Narrowed, Network, Origin, Propagator, place_hidden_singles,
    sandwich, value_sets,
};
pub use self::search::{
    Engine, EngineRun, Halt, Lookahead, PossibleValues, Solution, SolutionCount, Verdict, count,
    estimate,
};
