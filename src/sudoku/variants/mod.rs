//! Variant constraints. A family is one [`Family`] in a file of its own, and one line in [`FAMILIES`].

mod family;
mod genres;
mod looks;
mod lowering;
mod normal_form;
#[cfg(any(test, feature = "samples"))]
pub mod samples;
mod shape;
mod sought;
#[cfg(test)]
pub(crate) mod tests;
mod violation;

mod anti_chess;
mod arrow;
mod between;
mod cage;
mod clone;
mod contains;
mod counting_circles;
mod diagonal;
mod digits;
mod disjoint_groups;
mod entropy;
mod equal_sums;
mod extra_region;
mod given;
mod indexer;
mod inequality;
mod kropki;
mod modular;
mod nabner;
mod non_consecutive;
mod numbered_room;
mod own_rule;
mod palindrome;
mod parity;
mod region_sum;
mod regions;
mod renban;
mod same_digits;
mod sandwich;
mod skyscraper;
mod sum;
mod sum_line;
mod thermo;
mod wall;
mod whisper;
mod windoku;
mod x_sum;
mod xv;
mod zipper;

use std::sync::Arc;

use base::prose;

pub(crate) use self::arrow::parts as arrow_parts;
pub use self::cage::CAGE;
pub(crate) use self::digits::DIGITS;
pub(crate) use self::extra_region::EXTRA_REGION;
use self::family::Flaw;
pub use self::family::{Family, Reads};
pub use self::genres::{GENRES, Genre};
pub use self::given::GIVEN;
use self::lowering::Lowering;
pub(crate) use self::own_rule::REQUIRED;
pub use self::own_rule::{DEFINED, VALUE, unmarked_rules};
pub use self::regions::REGIONS;
pub use self::shape::{Numbers, Shape};
pub(crate) use self::sum::{SUM, diagonal as little_killer};
pub(crate) use self::violation::Violation;
pub use self::violation::violations;
pub use self::wall::WALL;
pub(crate) use self::windoku::windows;
use super::{Constraint, Demands, FamilyId, Geometry, Mark, Rules};

/// What the file of every family needs.
mod prelude {
    pub(super) use solver::{Quota, Requirement};

    pub(super) use super::family::{Family, Flaw, Reads};
    pub(super) use super::looks;
    pub(super) use super::lowering::Lowering;
    pub(super) use super::shape::{Ends, Numbers, Shape};
    pub(super) use super::violation::{Check, Givens, Violation};
    pub(super) use crate::{
        Colour, Constraint, Digit, Digits, Frame, Geometry, Mark, Pattern, Pen, Rules,
    };
}

/// A constraint whose numbers are not known is stated once for each combination of them.
pub(crate) const MAX_CASES: usize = 1000;

/// Printed rules and imported constraints come in this order.
pub static FAMILIES: &[&Family] = &[
    &diagonal::DIAGONAL,
    &diagonal::RISING,
    &diagonal::FALLING,
    &anti_chess::ANTI_KNIGHT,
    &anti_chess::ANTI_KING,
    &non_consecutive::NON_CONSECUTIVE,
    &windoku::WINDOKU,
    &disjoint_groups::DISJOINT_GROUPS,
    &entropy::GLOBAL_ENTROPY,
    &kropki::ALL_DOTS,
    &kropki::ALL_WHITE,
    &kropki::ALL_BLACK,
    &xv::ALL_XV,
    &xv::ALL_X,
    &xv::ALL_V,
    &regions::REGIONS,
    &extra_region::EXTRA_REGION,
    &cage::CAGE,
    &sum::SUM,
    &thermo::THERMO,
    &thermo::SLOW_THERMO,
    &arrow::ARROW,
    &arrow::DOUBLE_ARROW,
    &whisper::WHISPER,
    &renban::RENBAN,
    &palindrome::PALINDROME,
    &region_sum::REGION_SUM,
    &between::BETWEEN,
    &between::LOCKOUT,
    &zipper::ZIPPER,
    &entropy::ENTROPIC,
    &modular::MODULAR,
    &modular::PARITY,
    &sum_line::SUM_LINE,
    &nabner::NABNER,
    &kropki::WHITE,
    &kropki::BLACK,
    &xv::X,
    &xv::V,
    &parity::ODD,
    &parity::EVEN,
    &inequality::GREATER,
    &inequality::MAX,
    &inequality::MIN,
    &contains::QUAD,
    &contains::CONTAINS,
    &digits::DIGITS,
    &clone::CLONE,
    &same_digits::SAME_DIGITS,
    &equal_sums::EQUAL_SUMS,
    &counting_circles::COUNTING_CIRCLES,
    &indexer::INDEX_COLUMN,
    &indexer::INDEX_ROW,
    &sandwich::SANDWICH,
    &x_sum::X_SUM,
    &skyscraper::SKYSCRAPER,
    &numbered_room::NUMBERED_ROOM,
    &wall::WALL,
];

/// The built-in families, and then those of the setter's own rules.
pub(crate) fn with_own_rules() -> impl Iterator<Item = &'static Family> {
    FAMILIES.iter().copied().chain([&GIVEN, &VALUE, &DEFINED, &REQUIRED])
}

/// The families that `rules:` can name.
pub fn whole_grid_rules() -> impl Iterator<Item = &'static Family> + Clone {
    FAMILIES.iter().copied().filter(|family| family.shape == Shape::WholeGrid)
}

/// The families that have a directive of their own.
pub fn directives() -> impl Iterator<Item = &'static Family> {
    FAMILIES.iter().copied().filter(|family| family.shape != Shape::WholeGrid)
}

/// The rules of a grid with these constraints, which must be valid.
pub fn rules(geometry: Geometry, constraints: Vec<Constraint>) -> Arc<Rules> {
    Rules::classic(geometry).with_constraints(constraints)
}

impl Rules {
    /// The same grid with other constraints, which must be valid.
    pub fn with_constraints(&self, constraints: Vec<Constraint>) -> Arc<Rules> {
        let classic = self.without_constraints();
        let lower = |constraint| Lowering::run(constraint, &classic, &constraints).into();
        let demands: Vec<_> = constraints.iter().map(lower).collect();
        classic.with_lowered(constraints.into_iter().zip(demands).collect())
    }

    /// The same for a puzzle whose words may give the constraints another meaning. They are drawn but
    /// demand nothing, so they need only have a valid form. Regions are still part of the grid.
    pub(crate) fn with_unchecked(&self, constraints: Vec<Constraint>) -> Arc<Rules> {
        let lower = |constraint: Constraint| {
            let is_grid = constraint.family == REGIONS.id();
            let demands = is_grid.then(|| Lowering::run(&constraint, self, &[]));
            (constraint, demands.unwrap_or_default().into())
        };
        self.with_lowered(constraints.into_iter().map(lower).collect())
    }

    /// The cells of each box or jigsaw region, unless those are to be found.
    pub fn regions(&self) -> Vec<Vec<usize>> {
        let jigsaw = self.constraints_of(REGIONS.id()).next();
        jigsaw.map_or_else(|| self.geometry.box_cells(), |regions| regions.groups.clone())
    }
}

impl Family {
    pub fn of(id: FamilyId) -> &'static Family {
        with_own_rules().find(|family| family.id() == id).expect("an id comes from a family")
    }
}

impl Constraint {
    pub fn family(&self) -> &'static Family {
        Family::of(self.family)
    }

    /// The name with which its line starts.
    pub fn keyword(&self) -> &str {
        let defined = self.own_rule.as_ref().filter(|_| self.family == DEFINED.id());
        defined.map_or(self.family().keyword, |own| &own.presentation.name)
    }

    /// What it is called in a sentence, as in "cage".
    pub fn noun(&self) -> String {
        let name = self.own_rule.as_ref().map_or("", |own| &own.presentation.name);
        format!("{name} {}", self.family().noun).trim_start().into()
    }

    /// Names it in a sentence, as in "the cage at r1c1".
    pub fn name(&self, geometry: Geometry) -> String {
        format!("the {}{}", self.noun(), self.family().shape.place(self, geometry))
    }

    pub fn marks(&self, rules: &Rules) -> Vec<Mark> {
        (self.family().look)(self, rules)
    }

    /// What it demands, as a clause.
    pub fn rule(&self, geometry: Geometry) -> String {
        let family = self.family();
        if self.names.is_empty() || family.shape == Shape::Free {
            return (family.rule)(self, geometry);
        }
        let numbers = prose::and(self.labels());
        format!("the digits must keep the rule of a {} with {numbers}", family.noun)
    }

    /// Whether more cells could mend what [`Constraint::validate`] finds.
    pub(crate) fn may_be_unfinished(&self, classic: &Rules) -> bool {
        let Family { shape, noun, is_open_ended, .. } = *self.family();
        shape.wants_more(self) || is_open_ended && shape.validate(self, noun, classic).is_ok()
    }

    /// Says why its cells and numbers are not those of a constraint of its family.
    pub(crate) fn validate_form(&self, classic: &Rules) -> Result<(), String> {
        let family = self.family();
        if self.own_rule.is_some() {
            return Ok(());
        }
        family.shape.validate(self, family.noun, classic)?;
        family.numbers.validate(self, classic)?;
        if matches!(family.shape, Shape::Groups | Shape::Free) {
            (family.validate)(self, classic).map_err(Flaw::message)?;
        }
        Ok(())
    }

    /// Says why no grid with these classic rules could satisfy the constraint.
    pub fn validate(&self, classic: &Rules) -> Result<(), String> {
        let family = self.family();
        // A rule of the setter's own that cannot hold still has a meaning: there is no solution.
        if self.own_rule.is_some() {
            return Ok(());
        }
        self.validate_form(classic)?;
        if self.names.is_empty() {
            (family.validate)(self, classic).map_err(Flaw::message)?;
        }
        let demands = self.lower_within_limits(classic, &[])?;
        if family.shape != Shape::WholeGrid
            && demands.stated.iter().any(|it| lowering::is_impossible(it, classic))
        {
            let (scale, rule) = (family.reads.scale(classic), self.rule(classic.geometry));
            let from = if scale.ends().is_some() { "from" } else { "among" };
            return Err(format!("no digits {from} {scale} can satisfy the rule that {rule}"));
        }
        Ok(())
    }

    /// Says why it cannot have its numbers, or these cells with any.
    fn validate_numbers(&self, classic: &Rules) -> Result<(), String> {
        self.family().numbers.validate(self, classic)?;
        (self.family().validate)(self, classic).map_err(Flaw::message)
    }

    /// What it demands when an expression calls its family. Its cells then need not touch, and a rule
    /// that no digits can keep is false rather than a mistake.
    pub(crate) fn anywhere(
        mut self,
        classic: &Rules,
        regions: Option<&Constraint>,
    ) -> Result<Demands, String> {
        let (family, geometry) = (self.family(), classic.geometry);
        let mut lanes = geometry.lanes().filter(|_| family.shape == Shape::Lane);
        self.side = lanes.find(|&lane| geometry.lane(lane) == self.cells()).map(|(side, _)| side);
        family.shape.validate_count(&self, family.noun, classic)?;
        family.numbers.validate(&self, classic)?;
        match (family.validate)(&self, classic) {
            Err(Flaw::Meaningless(why)) => return Err(why),
            Err(Flaw::Impossible(_)) => return Ok(Demands::impossible()),
            Ok(()) => {}
        }
        let context = regions.map_or(&[][..], std::slice::from_ref);
        self.lower_within_limits(classic, context).map(Demands::without_units)
    }

    fn lower_within_limits(
        &self,
        classic: &Rules,
        constraints: &[Constraint],
    ) -> Result<Demands, String> {
        let demands = Lowering::run(self, classic, constraints);
        if demands.stated.iter().any(|it| lowering::is_too_large(it, classic)) {
            return Err(format!("this {} has too many possibilities to be checked", self.noun()));
        }
        let highest = classic.geometry.highest();
        if let Some(unit) = demands.units.iter().find(|unit| unit.cells.len() > highest) {
            let cells = unit.cells.len();
            return Err(format!("{unit} has {cells} cells, but there are only {highest} digits"));
        }
        Ok(demands)
    }
}
