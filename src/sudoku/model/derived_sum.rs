//! A sum that follows from the stated ones, with what is needed to say why.

use smallvec::SmallVec;

#[derive(Debug)]
pub(crate) struct DerivedSum {
    pub(crate) area: Area,
    pub(crate) equation: Equation,
}

/// Whole houses that do not overlap.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    /// Their indices among the units.
    pub(crate) houses: SmallVec<[usize; 9]>,
    /// For a run of rows or columns, what they are called and the index of the first.
    pub(crate) run: Option<(&'static str, usize)>,
}

/// The cells of `plus`, less those of `minus`, make the total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Equation {
    pub(crate) plus: Vec<usize>,
    pub(crate) minus: Vec<usize>,
    pub(crate) total: i32,
}
