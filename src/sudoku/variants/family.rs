use base::Phrase;

use super::lowering::Lowering;
use super::shape::{Numbers, Shape};
use super::violation::Check;
use crate::{Constraint, FamilyId, Geometry, Mark, Rules, Scale};

/// Everything about one kind of constraint. No field has a default, so none can be forgotten.
pub struct Family {
    pub keyword: &'static str,
    /// What one of them is called in a sentence.
    pub noun: &'static str,
    pub numbers: Numbers,
    pub shape: Shape,
    /// Whether one more cell can mend a constraint that cannot be satisfied as it stands. That is so
    /// for a cage, and not for a thermometer.
    pub is_open_ended: bool,
    pub reads: Reads,
    /// The rule as one sentence, for completion and for paper.
    pub summary: &'static str,
    /// The sentence for paper, where it depends on the constraints and the grid.
    pub(super) printed: Option<fn(&[&Constraint], Geometry) -> Phrase>,
    /// What one constraint demands in such a grid, as a clause.
    pub(super) rule: fn(&Constraint, Geometry) -> String,
    /// Says why no grid with these classic rules could keep a constraint of the right shape.
    pub(super) validate: fn(&Constraint, &Rules) -> Result<(), Flaw>,
    /// States the rule, once, for the solver, the logical steps and the check of the givens.
    pub(super) lower: fn(&Constraint, &mut Lowering),
    pub(super) check: Check,
    pub(super) look: fn(&Constraint, &Rules) -> Vec<Mark>,
}

/// What a family sees in a cell. The two differ only in a puzzle that has a `value` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    /// It is about repeats, or about which digits appear.
    Digits,
    /// It adds, compares, or takes differences or ratios.
    Values,
}

impl Reads {
    /// The variable that holds what is seen in a cell.
    pub(crate) fn var(self, cell: usize, rules: &Rules) -> usize {
        let values = rules.hidden.values().filter(|_| self == Reads::Values);
        values.map_or(cell, |values| values.var(cell))
    }

    pub fn scale(self, rules: &Rules) -> Scale {
        rules.scale(self.var(0, rules))
    }
}

/// Why a family refuses a constraint.
pub(super) enum Flaw {
    /// No digits can keep it, so in an expression it is false.
    Impossible(String),
    /// It states no rule at all.
    Meaningless(String),
}

impl Flaw {
    pub(super) fn message(self) -> String {
        let (Flaw::Impossible(message) | Flaw::Meaningless(message)) = self;
        message
    }

    pub(super) fn impossible_if(is_so: bool, why: impl FnOnce() -> String) -> Result<(), Flaw> {
        if is_so { Err(Flaw::Impossible(why())) } else { Ok(()) }
    }
}

impl Family {
    pub const fn id(&self) -> FamilyId {
        FamilyId(self.keyword)
    }

    /// The constraint of a family that `rules:` names.
    pub fn whole_grid(&self) -> Constraint {
        Constraint::new(self.id(), None, Vec::new())
    }

    /// The sentence that tells a solver of this family, if the puzzle uses it.
    pub fn printed_rule(&self, rules: &Rules) -> Option<Phrase> {
        let own: Vec<_> = rules.constraints_of(self.id()).collect();
        let sentence = || {
            self.printed.map_or(Phrase::new(self.summary), |printed| printed(&own, rules.geometry))
        };
        (!own.is_empty()).then(sentence)
    }
}
