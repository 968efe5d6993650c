//! What is to be solved, as plain data.

mod automaton;
mod bounds;
mod diagram;
mod differences;
mod formula;
mod graph;
mod partition;
mod relation;
mod requirement;
mod values;

use std::sync::Arc;

pub use self::automaton::Automaton;
pub use self::bounds::{Bounds, divide};
pub use self::diagram::{Diagram, DiagramBuilder, Edge, Edges};
pub use self::differences::Differences;
pub use self::formula::{Evaluation, Formula, Operands, Operation, Operator, Term};
pub(crate) use self::graph::Reached;
pub use self::graph::{Condition, Graph};
pub use self::partition::Partition;
pub use self::relation::Relation;
pub use self::requirement::{Quota, Requirement};
pub use self::values::{MAX_VALUE, Tally, Value, Values};

/// The index of a variable.
pub type Var = usize;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// What each variable may hold.
    pub domains: Vec<Values>,
    /// They need no requirement, since a search keeps all peers apart.
    pub differences: Arc<Differences>,
    pub requirements: Vec<Requirement>,
    /// They follow from the rest, so a search uses them only while they help.
    pub implied: Vec<Requirement>,
    /// Solutions are told apart by the first so many variables. The others only help to state
    /// rules.
    pub counted: usize,
}
