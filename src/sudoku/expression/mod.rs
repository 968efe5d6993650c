//! The language of `define` and `require`: a subset of Python's expressions.
//!
//! 1. `grammar` turns text into a tree.
//! 2. `names` says what each name in the tree stands for, which gives a [`Definition`].
//! 3. `unroll` runs a definition on the cells and numbers of one use. Loops and lists vanish, and a
//!    formula over the digits of cells is left.
//! 4. `lower` states that formula as requirements for the solver.
//!
//! `compile` does the last two, and remembers the results.

mod builtins;
mod compile;
mod definition;
pub mod grammar;
mod lower;
mod names;
mod scope;
mod terms;
#[cfg(test)]
mod tests;
mod unroll;

pub(crate) use self::compile::{Allowance, compile, try_out};
pub use self::compile::{Arguments, Grid};
pub(crate) use self::definition::FaultKind;
pub use self::definition::{Definition, Usage};
pub use self::scope::{HiddenName, Mention, Role, Scope, Symbol};
pub(crate) use self::terms::Terms;
pub(crate) use self::unroll::value_scale;
