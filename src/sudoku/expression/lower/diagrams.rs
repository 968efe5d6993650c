//! Decision diagrams for formulas. Rules of one shape share a diagram, wherever they are.

use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use base::{Memo, fingerprint};
use solver::{Diagram, Edge, Formula, Values};

use super::super::terms::Extract;
use super::{enumerate, substitute};

/// Neither way of building a diagram is tried for more cells than this.
const MAX_CELLS: usize = 200;

static MADE: LazyLock<Memo<(Built, u64)>> = LazyLock::new(|| Memo::new(16 << 20));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Method {
    /// Tries every way to fill the cells. It suits any formula of a few cells.
    Enumerate,
    /// Fills in one cell at a time. It suits many cells, if little needs to be remembered of them.
    Substitute,
}

#[derive(Clone)]
pub(super) enum Built {
    Always,
    Diagram(Arc<Diagram>),
    TooLarge,
}

pub(super) struct DiagramTask<'a> {
    pub(super) formula: &'a Formula,
    pub(super) domains: Vec<Values>,
    /// For each cell, earlier ones that are known to hold another digit.
    pub(super) apart: Vec<Vec<usize>>,
    pub(super) effort: u64,
    method: Method,
    pub(super) key: u128,
}

impl<'a> DiagramTask<'a> {
    /// None if it is plain that the effort is not enough.
    pub(super) fn new(
        Extract { formula, cells }: &'a Extract,
        domains: &[Values],
        method: Method,
        effort: u64,
        are_apart: impl Fn(usize, usize) -> bool,
    ) -> Option<DiagramTask<'a>> {
        let is_known = |a, b| method == Method::Enumerate && are_apart(a, b);
        let earlier = |cell: usize| (0..cell).filter(|&other| is_known(cell, other)).collect();
        let apart: Vec<Vec<usize>> =
            (cells.len() <= MAX_CELLS).then(|| (0..cells.len()).map(earlier).collect())?;
        let domains = cells.iter().map(|&var| domains[var]).collect();
        let mut task = DiagramTask { formula, domains, apart, effort, method, key: 0 };
        if method == Method::Enumerate {
            task.effort = enumerate::effort(&task).filter(|&needed| needed <= effort)?;
        }
        task.key = fingerprint(|hasher| {
            (formula, &task.domains, &task.apart, task.effort, method).hash(hasher)
        });
        Some(task)
    }

    /// Also gives the effort that it took, even if that was on an earlier occasion.
    pub(super) fn solve(&self) -> (Built, u64) {
        MADE.get_or_make(self.key, || {
            let made = match self.method {
                Method::Enumerate => (enumerate::diagram(self), self.effort),
                Method::Substitute => substitute::diagram(self),
            };
            let edges =
                if let Built::Diagram(diagram) = &made.0 { diagram.edge_count() } else { 0 };
            (made, edges * size_of::<Edge>())
        })
    }
}
