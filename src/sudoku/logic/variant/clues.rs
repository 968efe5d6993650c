//! The propagators of a puzzle, gathered into the clues that a person thinks of as one.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use base::prose;
use solver::{Domains, Narrowed, Origin, Propagator, Requirement};

use super::scope::{Grouping, Scope};
use crate::{Declared, DerivedSum, Rules};

#[derive(Clone, Copy, Debug)]
enum ClueKind<'a> {
    /// The constraint with this index. A rule for the whole grid comes in pieces, each `at` a cell.
    Stated { constraint: usize, at: Option<usize> },
    /// A part of what makes a loop a loop, or a region a region.
    Sought { index: usize, at: Option<usize> },
    /// A sum that follows from others.
    Derived(&'a DerivedSum),
}

#[derive(Debug)]
pub(super) struct Clue<'a> {
    kind: ClueKind<'a>,
    pub(super) propagators: Vec<&'a Propagator>,
    /// Each once, in the order of the propagators.
    pub(super) cells: Vec<usize>,
}

impl<'a> Clue<'a> {
    fn new(kind: ClueKind<'a>, propagators: Vec<&'a Propagator>) -> Clue<'a> {
        let cells = each_once(propagators.iter().flat_map(|it| it.vars.iter().copied()));
        Clue { kind, propagators, cells }
    }

    pub(super) fn is_whole_constraint(&self) -> bool {
        matches!(self.kind, ClueKind::Stated { at: None, .. })
    }

    pub(super) fn is_derived(&self) -> bool {
        matches!(self.kind, ClueKind::Derived(_))
    }

    /// "the cage at r1c1"
    pub(super) fn name(&self, rules: &Rules) -> String {
        match self.kind {
            ClueKind::Stated { constraint, .. } => {
                rules.constraints[constraint].name(rules.geometry)
            }
            ClueKind::Sought { index, .. } => rules.hidden.sought[index].title(),
            ClueKind::Derived(sum) => {
                format!("a sum ({})", sum.reason(rules).replacen("The", "the", 1))
            }
        }
    }

    /// Its name, and for a piece of a rule also its place.
    pub(super) fn full_name(&self, rules: &Rules) -> String {
        match self.kind {
            ClueKind::Stated { at: Some(cell), .. } | ClueKind::Sought { at: Some(cell), .. } => {
                format!("{} at {}", self.name(rules), rules.pos(cell))
            }
            _ => self.name(rules),
        }
    }

    /// What it demands, as the start of a sentence.
    pub(super) fn statement(&self, rules: &Rules) -> String {
        match self.kind {
            ClueKind::Stated { constraint, .. } => {
                let rule = rules.constraints[constraint].rule(rules.geometry);
                format!("For {}, {rule}", self.name(rules))
            }
            ClueKind::Sought { index, at } => {
                let sought = &rules.hidden.sought[index];
                let title = prose::sentence(&sought.title());
                match (sought.route(), at) {
                    (Some(_), Some(cell)) => {
                        format!("{title} cannot branch or stop short at {}", rules.pos(cell))
                    }
                    (Some(_), None) => format!("{title} must be in one piece"),
                    _ if sought.declaration.kind == Declared::Regions => {
                        "Each region must be in one piece, of the right size and without a repeat"
                            .into()
                    }
                    _ => format!("{title} must be one of its numbers"),
                }
            }
            ClueKind::Derived(sum) => sum.reason(rules),
        }
    }

    /// The total of its cells, if that is all that it demands of their values.
    pub(super) fn total(&self, rules: &Rules) -> Option<i32> {
        let ClueKind::Stated { constraint, .. } = self.kind else {
            return None;
        };
        let [only] = self.propagators[..] else { return None };
        rules.has_plain_arithmetic().then_some(())?;
        rules.demands_of(constraint).stated.iter().find_map(|requirement| match requirement {
            Requirement::Sum { plus, minus, total }
                if minus.is_empty()
                    && *plus == only.vars
                    && plus.iter().all(|&it| it < rules.cell_count()) =>
            {
                Some(*total)
            }
            _ => None,
        })
    }

    /// Runs each propagator once.
    pub(super) fn narrow(&self, domains: &mut Domains) -> Narrowed {
        self.propagators.iter().try_for_each(|propagator| propagator.narrow(domains))
    }

    /// Roughly the steps of a budget that [`Clue::narrow`] takes.
    pub(super) fn cost(&self) -> u64 {
        (self.cells.len().pow(2).min(400) + 2 * self.propagators.len()) as u64
    }
}

pub(super) fn each_once(items: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}

#[derive(Debug, Default)]
pub(crate) struct Clues<'a> {
    /// Those of the constraints in order, and then the derived sums.
    pub(super) all: Vec<Clue<'a>>,
    /// For each cell, the indices of its clues.
    pub(super) at: Vec<Vec<usize>>,
    /// The scopes of each grouping, once they are needed.
    scopes: [OnceCell<Vec<Scope>>; Grouping::COUNT],
}

impl<'a> Clues<'a> {
    pub(crate) fn of(rules: &'a Rules) -> Clues<'a> {
        if rules.is_classic() {
            return Clues::default();
        }
        let lowered = rules.lowered();
        let mut by_origin: BTreeMap<crate::Origin, Vec<&Propagator>> = BTreeMap::new();
        let mut derived = Vec::new();
        for (origin, propagator) in &lowered.network.propagators {
            match *origin {
                Origin::Stated(index) => {
                    by_origin.entry(lowered.origins[index]).or_default().push(propagator)
                }
                Origin::Implied(index) => derived
                    .push(Clue::new(ClueKind::Derived(&lowered.derived[index]), vec![propagator])),
                Origin::Groups => {}
            }
        }
        let stated = by_origin.into_iter().flat_map(|(origin, own)| match origin {
            crate::Origin::Constraint(index) => clues_of(index, own, rules),
            crate::Origin::Sought(index) => {
                own.into_iter().map(|it| part_of(index, it, rules)).collect()
            }
        });
        let all = Vec::from_iter(stated.chain(derived));
        let mut at = vec![Vec::new(); rules.variable_count()];
        for (index, clue) in all.iter().enumerate() {
            clue.cells.iter().for_each(|&cell| at[cell].push(index));
        }
        Clues { all, at, scopes: Default::default() }
    }

    pub(super) fn scopes(&self, grouping: Grouping, rules: &Rules) -> &[Scope] {
        self.scopes[grouping as usize].get_or_init(|| grouping.scopes(self, rules))
    }
}

fn part_of<'a>(index: usize, propagator: &'a Propagator, rules: &Rules) -> Clue<'a> {
    /// A cell and its neighbours.
    const LOCAL: usize = 9;
    let cells = rules.cells_of(propagator.vars.iter().copied());
    let at = cells.first().copied().filter(|_| cells.len() <= LOCAL);
    Clue::new(ClueKind::Sought { index, at }, vec![propagator])
}

/// A constraint is one clue, but a rule for the whole grid is taken one place at a time.
fn clues_of<'a>(
    constraint: usize,
    propagators: Vec<&'a Propagator>,
    rules: &Rules,
) -> Vec<Clue<'a>> {
    let whole = Clue::new(ClueKind::Stated { constraint, at: None }, propagators);
    if !rules.constraints[constraint].groups.is_empty()
        || whole.cells.len() <= rules.geometry.highest()
    {
        return vec![whole];
    }
    // The pairs around a cell go together, so that a digit tells on all its neighbours at once.
    let mut around = vec![Vec::new(); rules.cell_count()];
    let mut larger = Vec::new();
    for propagator in whole.propagators {
        match propagator.vars[..] {
            [a, b] if a.max(b) < rules.cell_count() => {
                [a, b].into_iter().for_each(|cell| around[cell].push(propagator))
            }
            ref vars => {
                let first = rules.cells_of(vars.iter().copied().take(1)).first().copied();
                larger.push((first.unwrap_or(0), vec![propagator]))
            }
        }
    }
    let pieces =
        around.into_iter().enumerate().filter(|(_, pairs)| !pairs.is_empty()).chain(larger);
    let kind = |cell| ClueKind::Stated { constraint, at: Some(cell) };
    pieces.map(|(cell, own)| Clue::new(kind(cell), own)).collect()
}
