//! The shape of a puzzle: its geometry, the groups of cells in which no digit repeats, and its
//! variant constraints.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use base::{Pos, fingerprint};
use rustc_hash::{FxHashMap, FxHashSet};
use solver::{Differences, Network};

use super::{
    BoxShape, Constraint, Demands, DerivedSum, Digit, Digits, FamilyId, Geometry, Hidden, Scale,
    Unit,
};

#[derive(Debug)]
pub struct Rules {
    pub geometry: Geometry,
    pub hidden: Arc<Hidden>,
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
    /// For each stated requirement.
    pub(crate) origins: Vec<Origin>,
    /// For each implied one.
    pub(crate) derived: Vec<DerivedSum>,
}

/// What states a requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// An index into the constraints.
    Constraint(usize),
    /// An index into what is sought.
    Sought(usize),
}

impl Rules {
    /// Rows, columns and boxes. A collection has thousands of puzzles to share them.
    pub fn classic(geometry: Geometry) -> Arc<Rules> {
        thread_local! {
            static MADE: RefCell<FxHashMap<Geometry, Arc<Rules>>> = RefCell::default();
        }
        let make = || Rules::build(geometry, Arc::default(), Vec::new(), Vec::new());
        // There is no end to the other shapes, so keeping them would take ever more memory.
        if !geometry.is_latin_square() || !geometry.numbers.is_plain() {
            return make();
        }
        MADE.with_borrow_mut(|made| made.entry(geometry).or_insert_with(make).clone())
    }

    /// The rules of a grid without constraints.
    pub(crate) fn bare(geometry: Geometry, hidden: Arc<Hidden>) -> Arc<Rules> {
        match hidden.is_empty() {
            true => Rules::classic(geometry),
            false => Rules::build(geometry, hidden, Vec::new(), Vec::new()),
        }
    }

    pub fn without_constraints(&self) -> Arc<Rules> {
        Rules::bare(self.geometry, self.hidden.clone())
    }

    /// The same grid with other constraints, each of which comes with what it demands.
    pub(crate) fn with_lowered(&self, lowered: Vec<(Constraint, Arc<Demands>)>) -> Arc<Rules> {
        if lowered.is_empty() {
            return self.without_constraints();
        }
        let (constraints, demands) = lowered.into_iter().map(|(it, all)| (it, Some(all))).unzip();
        Rules::build(self.geometry, self.hidden.clone(), constraints, demands)
    }

    /// These rules with all constraints switched off, except those at some indices.
    pub(crate) fn binding_only(&self, binds: impl Fn(usize) -> bool) -> Arc<Rules> {
        let demands = self.demands.iter().enumerate();
        let demands: Vec<_> =
            demands.map(|(index, it)| it.clone().filter(|_| binds(index))).collect();
        if demands.iter().all(Option::is_none) {
            return self.without_constraints();
        }
        Rules::build(self.geometry, self.hidden.clone(), self.constraints.clone(), demands)
    }

    fn build(
        geometry: Geometry,
        hidden: Arc<Hidden>,
        constraints: Vec<Constraint>,
        demands: Vec<Option<Arc<Demands>>>,
    ) -> Arc<Rules> {
        let mut units = geometry.units();
        let binding = || demands.iter().flatten();
        units.extend(binding().flat_map(|it| it.units.iter().cloned()));
        let groups = units.iter().map(|unit| unit.cells.clone()).collect();
        let requirements = binding().flat_map(|it| it.stated_or_implied());
        let variables = geometry.cell_count() + hidden.variable_count();
        let differences = Differences::new(variables, groups, requirements).into();

        let each = constraints.iter().zip(demands.iter().map(Option::is_some));
        let mut sorted = Vec::from_iter(each.map(|it| fingerprint(|hasher| it.hash(hasher))));
        sorted.sort_unstable();
        let fingerprint = fingerprint(|it| (geometry, hidden.fingerprint(), sorted).hash(it));
        let lowered = OnceLock::new();
        Arc::new(Rules {
            geometry,
            hidden,
            constraints,
            demands,
            units,
            fingerprint,
            differences,
            lowered,
        })
    }

    /// Whether it is a square with rows, columns and perhaps boxes, and nothing else.
    pub fn is_classic(&self) -> bool {
        self.constraints.is_empty() && self.hidden.is_empty() && self.geometry.is_latin_square()
    }

    /// Whether this is the usual 9 by 9 with nothing added.
    pub(crate) fn is_standard(&self) -> bool {
        self.is_classic() && self.geometry.rows == 9 && self.geometry.boxes == BoxShape::usual(9)
    }

    /// Whether each cell is worth its digit, and the digits count from 1.
    pub fn has_plain_arithmetic(&self) -> bool {
        self.geometry.numbers.is_plain() && self.hidden.values().is_none()
    }

    /// The number of the solver's variables. Those of the cells come first.
    pub fn variable_count(&self) -> usize {
        self.cell_count() + self.hidden.variable_count()
    }

    /// Solutions are told apart by the first so many variables.
    pub fn counted(&self) -> usize {
        self.cell_count() + self.hidden.counted
    }

    /// Whether the two are one solution, whatever their helpers hold.
    pub fn are_same(&self, solution: &[Digit], other: &[Digit]) -> bool {
        solution[..self.counted()] == other[..self.counted()]
    }

    /// What a variable may hold. A hole has one value, which means nothing.
    #[inline]
    pub fn domain(&self, var: usize) -> Digits {
        match self.hidden.variable(var) {
            Some(variable) => variable.domain,
            None if self.geometry.is_hole(var) => Digits::only(1),
            None => self.geometry.digits(),
        }
    }

    pub fn domains(&self) -> Vec<Digits> {
        (0..self.variable_count()).map(|var| self.domain(var)).collect()
    }

    pub fn scale(&self, var: usize) -> Scale {
        self.hidden.variable(var).map_or(self.geometry.numbers, |variable| variable.scale)
    }

    /// "r1c1", or "shaded(r1c1)"
    pub fn variable_name(&self, var: usize) -> String {
        self.hidden.variable(var).map_or_else(|| self.pos(var).to_string(), |it| it.name.clone())
    }

    /// The cells that these variables are about, each once.
    pub fn cells_of(&self, vars: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let own = |var| self.hidden.variable(var).map_or(vec![var], |it| it.cells.clone());
        let mut seen = FxHashSet::default();
        vars.into_iter().flat_map(own).filter(|&cell| seen.insert(cell)).collect()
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
        self.units.iter().filter(|unit| unit.cells.len() == self.geometry.highest())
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
