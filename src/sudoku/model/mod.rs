//! A sudoku as plain data. Nothing here knows a family, a propagator or a text.

mod automaton;
mod bounds;
mod boxes;
mod constraint;
mod diagram;
mod digits;
mod drawing;
mod formula;
mod mark;
mod own_rule;
mod puzzle;
mod relation;
mod requirement;
mod rules;
mod symbols;
mod symmetry;
mod unit;

pub(crate) use self::automaton::Automaton;
pub(crate) use self::bounds::{Bounds, divide};
pub(crate) use self::boxes::BoxShape;
pub(crate) use self::constraint::{Constraint, FamilyId, Side};
pub(crate) use self::diagram::{Diagram, DiagramBuilder, Edge, Edges};
pub(crate) use self::digits::{Digit, Digits, MAX_SIZE, SIZES};
pub(crate) use self::drawing::{Colour, Drawing, DrawingKind, Spot};
pub(crate) use self::formula::{Evaluation, Formula, Operands, Operation, Operator, Term};
pub(crate) use self::mark::{Frame, Mark, Pattern, Pen};
pub(crate) use self::own_rule::{Look, Motif, OwnRule, Presentation, Statement};
pub(crate) use self::puzzle::Puzzle;
pub(crate) use self::relation::Relation;
pub(crate) use self::requirement::{Quota, Requirement};
pub(crate) use self::rules::Rules;
pub(crate) use self::symbols::{Symbols, is_blank};
pub(crate) use self::symmetry::Symmetry;
pub(crate) use self::unit::{Unit, UnitKind};
