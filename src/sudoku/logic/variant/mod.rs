//! Reasoning about variant constraints. It knows their propagators and their cells, but no family.

pub(super) mod classes;
mod clues;
pub(super) mod combinations;
pub(super) mod contradiction;
pub(super) mod direct;
mod fillings;
mod scope;
mod trial;
mod wording;

pub(super) use self::clues::Clues;
pub(super) use self::combinations::Fruitless;
pub(super) use self::scope::Grouping;
