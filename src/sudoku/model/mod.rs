//! A sudoku as plain data. Nothing here knows a family or a text.

mod boxes;
mod constraint;
mod demands;
mod drawing;
mod geometry;
mod mark;
mod own_rule;
mod puzzle;
mod rules;
mod symbols;
mod symmetry;
mod unit;

pub(crate) use solver::MAX_VALUE as MAX_SIZE;
// Each cell is one of the solver's variables, and its digit is the variable's value.
pub use solver::{Value as Digit, Values as Digits};

pub use self::boxes::BoxShape;
pub(crate) use self::constraint::FamilyId;
pub use self::constraint::{Constraint, Side};
pub use self::demands::Demands;
pub use self::drawing::{Colour, Drawing, DrawingKind, Spot};
pub use self::geometry::{Geometry, Step};
pub use self::mark::{Frame, Mark, Pattern, Pen};
pub(crate) use self::own_rule::{Look, OwnRule, Statement};
pub use self::own_rule::{Motif, Presentation};
pub use self::puzzle::{EMPTY, Puzzle};
pub(crate) use self::rules::Lowered;
pub use self::rules::Rules;
pub use self::symbols::{Symbols, is_blank};
pub use self::symmetry::Symmetry;
pub use self::unit::{Unit, UnitKind};

pub(crate) const SIZES: std::ops::RangeInclusive<usize> = 4..=MAX_SIZE;
