//! A sudoku as plain data. Nothing here knows a family or a text.

mod boxes;
mod constraint;
mod demands;
mod derived_sum;
mod drawing;
mod fog;
mod geometry;
mod hidden;
mod mark;
mod own_rule;
mod places;
mod puzzle;
mod rules;
mod scale;
mod symbols;
mod symmetry;
mod unit;

pub(crate) use solver::MAX_VALUE as MAX_SIZE;
// Each cell is one of the solver's variables, and its digit is the variable's value. What the digit
// counts as is up to a `Scale`.
pub use solver::{Value as Digit, Values as Digits};

pub use self::boxes::BoxShape;
pub(crate) use self::constraint::FamilyId;
pub use self::constraint::{Constraint, Side};
pub use self::demands::Demands;
pub(crate) use self::derived_sum::{Area, DerivedSum, Equation};
pub use self::drawing::{Colour, Drawing, DrawingKind, Spot};
pub use self::fog::{Fog, Reveal};
pub use self::geometry::{Geometry, Step};
pub use self::hidden::{
    Declaration, Declared, Hidden, HiddenNumbers, NO, Route, RouteShape, Sought, Storage, Variable,
    YES,
};
pub use self::mark::{Frame, Mark, Pattern, Pen};
pub use self::own_rule::{Look, Motif, Presentation};
pub(crate) use self::own_rule::{OwnRule, Statement};
pub use self::places::Places;
pub use self::puzzle::{EMPTY, Puzzle};
pub use self::rules::Rules;
pub(crate) use self::rules::{Lowered, Origin};
pub use self::scale::Scale;
pub use self::symbols::{Symbols, is_blank};
pub use self::symmetry::Symmetry;
pub use self::unit::{Unit, UnitKind};

pub(crate) const SIZES: std::ops::RangeInclusive<usize> = 4..=MAX_SIZE;
