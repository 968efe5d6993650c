//! The two families of a setter's own rules. Each of their constraints carries its rule with it.

mod failure;
mod look;

use base::{Phrase, prose};
use rustc_hash::FxHashSet;

use super::prelude::*;
use super::{GENRES, Genre};
use crate::{OwnRule, Presentation};

/// A use of a `define`.
pub const DEFINED: Family = Family {
    keyword: "define",
    noun: "rule",
    numbers: Numbers::Optional,
    shape: Shape::Free,
    is_open_ended: true,
    reads: Reads::Digits,
    summary: "Makes a constraint of your own, as in `define low(cells): all(c <= 3 for c in cells)`.",
    printed: Some(printed),
    rule: clause,
    validate: |_, _| Ok(()),
    lower: |constraint, out| out.demands = own(constraint).statement.demands.clone(),
    check: Check::Custom(failure::check),
    look: look::marks,
};

/// Its one group is the cells that its expression names.
pub(crate) const REQUIRED: Family = Family {
    keyword: "require",
    noun: "requirement",
    numbers: Numbers::None,
    is_open_ended: false,
    summary: "An expression that must be true, as in `require: r1c1 + r9c9 == r5c5`.",
    ..DEFINED
};

/// It ties what each cell is worth to an expression.
pub const VALUE: Family = Family {
    keyword: "value",
    noun: "value rule",
    summary: "What a cell is worth to the constraints that add or compare, as in `value c: 2 * c if doubled(c) else c`.",
    ..REQUIRED
};

impl Constraint {
    /// The genre that it is a part of.
    pub fn genre(&self) -> Option<&'static Genre> {
        let sentence = self.own_rule.as_ref()?.presentation.look.sentence.as_ref()?;
        GENRES.iter().find(|genre| genre.summary == sentence)
    }

    /// Whether it makes the puzzle the kind that it is, so that nobody would want it taken out.
    pub fn is_fixture(&self) -> bool {
        self.family == VALUE.id() || self.genre().is_some()
    }
}

fn own(constraint: &Constraint) -> &OwnRule {
    constraint.own_rule.as_ref().expect("a constraint of this family has a rule of its own")
}

/// The setter's sentence or else the expression, and what its numbers stand for.
fn clause(constraint: &Constraint, _: Geometry) -> String {
    let Presentation { name, parameters, expression, look, .. } = &*own(constraint).presentation;
    // All `require` lines share one sentence, so it does not say what this one demands.
    let rule = match look.sentence.as_ref().filter(|_| !name.is_empty()) {
        Some(sentence) => {
            format!("the rule is \"{}\"", prose::caption(sentence.trim_end_matches('.')))
        }
        None if constraint.family == VALUE.id() => {
            format!("a cell `{}` is worth `{}`", parameters.concat(), prose::caption(expression))
        }
        None => format!("`{}` must be true", prose::caption(expression)),
    };
    let names = &parameters[parameters.len() - constraint.numbers.len()..];
    let numbers = names.iter().zip(constraint.labels()).map(|(name, it)| format!("{name} is {it}"));
    match prose::and(numbers) {
        none if none.is_empty() => rule,
        numbers => format!("{rule}, where {numbers}"),
    }
}

/// The setter's sentence for each rule or, for want of one, the rule as it is written.
fn printed(constraints: &[&Constraint], geometry: Geometry) -> Phrase {
    Phrase::Series(" ", distinct_sentences(constraints.iter().copied(), geometry))
}

fn distinct_sentences<'a>(
    constraints: impl Iterator<Item = &'a Constraint>,
    geometry: Geometry,
) -> Vec<Phrase> {
    let mut seen = FxHashSet::default();
    let all = constraints.flat_map(|constraint| sentences_for(constraint, geometry));
    all.filter(|sentence| seen.insert(sentence.clone())).collect()
}

/// A quoted expression is followed by the definitions that it calls.
fn sentences_for(constraint: &Constraint, geometry: Geometry) -> Vec<Phrase> {
    let Presentation { name, parameters, expression, helpers, look, rank, .. } =
        &*own(constraint).presentation;
    let definition =
        || Phrase::Verbatim(format!("{name}({}): {expression}", parameters.join(", ")));
    let rule = match &look.sentence {
        Some(sentence) => return vec![super::genres::phrase(sentence)],
        None if constraint.family == VALUE.id() => Phrase::with(
            "For the clues, a cell {0} is worth {1}.",
            [&parameters.concat(), expression].map(Phrase::verbatim),
        ),
        None if name.is_empty() => {
            Phrase::with("This must be true: {0}.", [Phrase::verbatim(expression)])
        }
        None if constraint.groups.is_empty() => {
            Phrase::with("The grid keeps the rule {0}.", [definition()])
        }
        None if look::is_invisible(look) => {
            let cells = constraint.all_cells().map(|cell| Phrase::verbatim(geometry.pos(cell)));
            Phrase::with("The cells {0} keep the rule {1}.", [Phrase::and(cells), definition()])
        }
        None => {
            let letter = Phrase::verbatim(looks::nth_letter(*rank));
            Phrase::with("The cells marked {0} keep the rule {1}.", [letter, definition()])
        }
    };
    let explained = |meaning| Phrase::with("Here {0}.", [Phrase::verbatim(meaning)]);
    [rule].into_iter().chain(helpers.iter().map(explained)).collect()
}

/// The sentences for the setter's own rules that leave no mark on the grid. Instructions do not replace
/// them, unless the setter has chosen to draw `nothing`.
pub fn unmarked_rules(rules: &Rules) -> Vec<Phrase> {
    let is_unmarked = |constraint: &&Constraint| {
        constraint.own_rule.as_ref().is_some_and(|own| !look::is_invisible(&own.presentation.look))
            && !constraint.is_fixture()
            && constraint.marks(rules).is_empty()
    };
    distinct_sentences(rules.constraints.iter().filter(is_unmarked), rules.geometry)
}
