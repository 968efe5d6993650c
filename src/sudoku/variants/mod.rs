//! Variant constraints. A family is one [`Family`] in a file of its own, and one line in [`FAMILIES`].

mod family;
mod link_form;
mod lowering;
mod shape;
#[cfg(test)]
pub(crate) mod tests;
mod violation;

mod anti_chess;
mod arrow;
mod cage;
mod diagonal;
mod disjoint_groups;
mod kropki;
mod non_consecutive;
mod palindrome;
mod parity;
mod regions;
mod renban;
mod sandwich;
mod sum;
mod thermo;
mod whisper;
mod windoku;
mod xv;

use std::sync::Arc;

pub(crate) use self::cage::CAGE;
pub(crate) use self::family::Family;
use self::lowering::Lowering;
pub(crate) use self::regions::REGIONS;
pub(crate) use self::shape::{Numbers, Shape};
pub(crate) use self::violation::{Violation, violations};
use super::{BoxShape, Constraint, Rules};

/// What the file of every family needs.
mod prelude {
    pub(super) use super::family::Family;
    pub(super) use super::link_form::Link;
    pub(super) use super::lowering::Lowering;
    pub(super) use super::shape::{Numbers, Shape};
    pub(super) use super::violation::{Check, Givens, Violation};
    pub(super) use crate::sudoku::f_puzzles::{Document, Item};
    pub(super) use crate::sudoku::{Constraint, Mark, Pen, Requirement, Rules};
}

/// Printed rules and imported constraints come in this order.
pub(crate) static FAMILIES: &[&Family] = &[
    &diagonal::DIAGONAL,
    &anti_chess::ANTI_KNIGHT,
    &anti_chess::ANTI_KING,
    &non_consecutive::NON_CONSECUTIVE,
    &windoku::WINDOKU,
    &disjoint_groups::DISJOINT_GROUPS,
    &kropki::ALL_DOTS,
    &xv::ALL_XV,
    &regions::REGIONS,
    &cage::CAGE,
    &sum::SUM,
    &thermo::THERMO,
    &arrow::ARROW,
    &whisper::WHISPER,
    &renban::RENBAN,
    &palindrome::PALINDROME,
    &kropki::WHITE,
    &kropki::BLACK,
    &xv::X,
    &xv::V,
    &parity::ODD,
    &parity::EVEN,
    &sandwich::SANDWICH,
];

/// The families that `rules:` can name.
pub(crate) fn whole_grid_rules() -> impl Iterator<Item = &'static Family> + Clone {
    FAMILIES.iter().copied().filter(|family| family.shape == Shape::WholeGrid)
}

/// The families that have a directive of their own.
pub(crate) fn directives() -> impl Iterator<Item = &'static Family> {
    FAMILIES.iter().copied().filter(|family| family.shape != Shape::WholeGrid)
}

/// The rules of a grid with these constraints, which must be valid.
pub(crate) fn rules(
    size: usize,
    boxes: Option<BoxShape>,
    constraints: Vec<Constraint>,
) -> Arc<Rules> {
    let lower = |constraint| Lowering::run(constraint, size, boxes, &constraints).into();
    let requirements: Vec<_> = constraints.iter().map(lower).collect();
    Rules::new(size, boxes, constraints.into_iter().zip(requirements).collect())
}

impl Constraint {
    pub(crate) fn family(&self) -> &'static Family {
        let family = FAMILIES.iter().find(|family| family.id() == self.family);
        family.expect("a constraint gets its id from a family")
    }

    /// Names it in a sentence, as in "the cage at r1c1".
    pub(crate) fn name(&self, size: usize) -> String {
        let Family { noun, shape, .. } = self.family();
        format!("the {noun}{}", shape.place(self, size))
    }

    /// What it demands, as a clause.
    pub(crate) fn rule(&self, size: usize) -> String {
        (self.family().rule)(self, size)
    }

    /// Whether more cells could mend what [`Constraint::validate`] finds.
    pub(crate) fn may_be_unfinished(&self, classic: &Rules) -> bool {
        let Family { shape, noun, is_open_ended, .. } = *self.family();
        self.cells().len() < shape.min_cells()
            || is_open_ended && shape.validate(self, noun, classic).is_ok()
    }

    /// Says why no grid with these classic rules could satisfy the constraint.
    pub(crate) fn validate(&self, classic: &Rules) -> Result<(), String> {
        let family = self.family();
        family.shape.validate(self, family.noun, classic)?;
        (family.validate)(self, classic)?;
        let requirements = Lowering::run(self, classic.size, classic.boxes, &[]);
        if family.shape != Shape::WholeGrid && lowering::has_impossible_pair(&requirements, classic)
        {
            let (size, rule) = (classic.size, self.rule(classic.size));
            return Err(format!("no two digits from 1 to {size} can satisfy the rule that {rule}"));
        }
        Ok(())
    }
}
