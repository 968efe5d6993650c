//! The language of `define` and `require`: a subset of Python's expressions.
//!
//! 1. `syntax` turns text into a tree.
//! 2. `names` says what each name in the tree stands for, which gives a [`Definition`].
//! 3. `unroll` runs a definition on the cells and numbers of one use. Loops and lists vanish, and a
//!    formula over the digits of cells is left.
//! 4. `lower` states that formula as requirements for the solver.
//!
//! `compile` does the last two, and remembers the results.

mod builtins;
mod compile;
mod definition;
mod lower;
mod names;
mod scope;
pub(crate) mod syntax;
mod terms;
#[cfg(test)]
mod tests;
mod unroll;

pub(crate) use self::compile::{Allowance, Arguments, Grid, compile, try_out};
pub(crate) use self::definition::{Definition, FaultKind, Usage};
pub(crate) use self::scope::{Mention, Scope, Symbol};
