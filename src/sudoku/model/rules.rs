//! The shape of a puzzle: its geometry, the groups of cells in which no digit repeats, and its
//! variant constraints.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use base::{Pos, fingerprint};
use rustc_hash::FxHashMap;
use solver::{Differences, Network};

use super::{Constraint, Demands, FamilyId, Geometry, Unit};

#[derive(Debug)]
pub struct Rules {
    pub geometry: Geometry,
    pub constraints: Vec<Constraint>,
    /// What each constraint demands, or none if it is switched off. A dot that is switched off
    /// still counts as a dot for `all-dots`, so that switching off can only add solutions.
    demands: Vec<Option<Arc<Demands>>>,
    /// The rows, then the columns, then the boxes, then those of the constraints.
    pub units: Vec<Unit>,
    /// Equal for equal rules.
    pub fingerprint: u128,
    /// Its groups are the units. The solver shares it.
    pub(crate) differences: Arc<Differences>,
    /// It is made when a search first needs it.
    pub(crate) lowered: OnceLock<Lowered>,
}

/// The rules as the solver has them, and what its requirements stand for.
#[derive(Debug)]
pub(crate) struct Lowered {
    pub(crate) network: Network,
    /// For each stated requirement, the index of its constraint.
    pub(crate) constraints: Vec<usize>,
    /// For each implied one, why it holds.
    pub(crate) reasons: Vec<String>,
}

impl Rules {
    /// Rows, columns and boxes. A collection has thousands of puzzles to share them.
    pub fn classic(geometry: Geometry) -> Arc<Rules> {
        thread_local! {
            static MADE: RefCell<FxHashMap<Geometry, Arc<Rules>>> = RefCell::default();
        }
        let make = || Arc::new(Rules::build(geometry, Vec::new(), Vec::new()));
        MADE.with_borrow_mut(|made| made.entry(geometry).or_insert_with(make).clone())
    }

    /// Each constraint comes with what it demands.
    pub fn new(geometry: Geometry, lowered: Vec<(Constraint, Arc<Demands>)>) -> Arc<Rules> {
        if lowered.is_empty() {
            return Rules::classic(geometry);
        }
        let (constraints, demands) = lowered.into_iter().map(|(it, all)| (it, Some(all))).unzip();
        Arc::new(Rules::build(geometry, constraints, demands))
    }

    /// These rules with all constraints switched off, except those at some indices.
    pub(crate) fn binding_only(&self, binds: impl Fn(usize) -> bool) -> Arc<Rules> {
        let demands = self.demands.iter().enumerate();
        let demands: Vec<_> =
            demands.map(|(index, it)| it.clone().filter(|_| binds(index))).collect();
        if demands.iter().all(Option::is_none) {
            return Rules::classic(self.geometry);
        }
        Arc::new(Rules::build(self.geometry, self.constraints.clone(), demands))
    }

    fn build(
        geometry: Geometry,
        constraints: Vec<Constraint>,
        demands: Vec<Option<Arc<Demands>>>,
    ) -> Rules {
        let mut units = geometry.units();
        let binding = || demands.iter().flatten();
        units.extend(binding().flat_map(|it| it.units.iter().cloned()));
        let groups = units.iter().map(|unit| unit.cells.clone()).collect();
        let requirements = binding().flat_map(|it| it.stated_or_implied());
        let differences = Differences::new(geometry.cell_count(), groups, requirements).into();
        let each = constraints.iter().zip(demands.iter().map(Option::is_some));
        let mut sorted = Vec::from_iter(each.map(|it| fingerprint(|hasher| it.hash(hasher))));
        sorted.sort_unstable();
        let fingerprint = fingerprint(|hasher| (geometry, sorted).hash(hasher));
        let lowered = OnceLock::new();
        Rules { geometry, constraints, demands, units, fingerprint, differences, lowered }
    }

    pub fn is_classic(&self) -> bool {
        self.constraints.is_empty()
    }

    /// Whether this is the usual 9 by 9 with nothing added.
    pub(crate) fn is_standard(&self) -> bool {
        self.is_classic() && self.geometry == Geometry::usual(9)
    }

    pub fn constraints_of(&self, family: FamilyId) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().filter(move |constraint| constraint.family == family)
    }

    /// What the constraint at this index demands.
    pub fn demands_of(&self, index: usize) -> &Demands {
        self.demands[index].as_deref().unwrap_or(Demands::NONE)
    }

    /// What each constraint demands.
    pub(crate) fn demands(&self) -> impl Iterator<Item = &Demands> {
        (0..self.constraints.len()).map(|index| self.demands_of(index))
    }

    /// Whether a constraint does arithmetic with digits, and does not only tell them apart.
    pub fn uses_values(&self, index: usize) -> bool {
        self.demands_of(index).stated_or_implied().any(|it| it.distinct().is_none())
    }

    pub fn cell_count(&self) -> usize {
        self.geometry.cell_count()
    }

    pub fn pos(&self, cell: usize) -> Pos {
        self.geometry.pos(cell)
    }

    pub(crate) fn houses(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.cells.len() == self.geometry.highest)
    }

    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = &Unit> + Clone {
        self.differences.groups_of(cell).iter().map(|&unit| &self.units[unit])
    }

    #[inline]
    pub fn peers(&self, cell: usize) -> &[usize] {
        self.differences.peers(cell)
    }

    /// Whether two cells are different ones that cannot hold the same digit.
    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.differences.sees(cell, other)
    }
}
