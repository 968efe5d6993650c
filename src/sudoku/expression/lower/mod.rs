//! From a formula to requirements that prune long before its cells are filled.
//!
//! `choice` picks a form for each part, and `forms` makes it. `linear` recognises sums and counts, and
//! `diagrams` builds decision diagrams, by `substitute` or by `enumerate`, for which `batch` does the sums.

mod batch;
mod choice;
mod diagrams;
mod enumerate;
mod forms;
mod linear;
mod substitute;

use std::rc::Rc;

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};
use solver::{Formula, Operator, Relation, Requirement, Term};

use self::choice::{all, is_never};
use super::terms::{Extract, Terms};
use crate::{Demands, Digits, Rules};

// Efforts are counted in units of about a nanosecond, so that results are the same on any machine.
/// What one rule may take. After that, the rest of it stays a formula.
const MAX_EFFORT: u64 = 400_000_000;
const LARGE_EFFORT: u64 = 60_000_000;
const EFFORT_PER_OPERAND: u64 = 30;

#[derive(Default)]
pub(super) struct Effort {
    /// The effort apart from the diagrams.
    pub(super) own: u64,
    /// The effort for each diagram, by a key that is equal for equal ones.
    pub(super) diagrams: FxHashMap<u128, u64>,
}

/// `families` are the calls of built-in families, each with what it demands. Also says whether
/// the rule holds, if that turned out to be the same in every grid.
pub(super) fn lower(
    terms: &mut Terms,
    root: Term,
    families: Vec<(Term, Demands)>,
    classic: &Rules,
    effort: &mut Effort,
) -> (Demands, Option<bool>) {
    let mut lowerer = Lowerer {
        terms,
        classic,
        apart: FxHashSet::default(),
        extracts: FxHashMap::default(),
        relations: FxHashMap::default(),
        diagrams: FxHashMap::default(),
        effort: 0,
    };
    let mut parts = lowerer.terms.parts(Operator::And, &root).to_vec();
    // First come the parts that need no lowering. What they keep apart makes the others simpler.
    let mut demands = lowerer.take_families(&mut parts, families);
    demands.stated.extend(lowerer.take_differences(&mut parts));
    demands.stated.retain(|requirement| match requirement {
        Requirement::Distinct(cells) => lowerer.keep_apart(cells),
        _ => true,
    });
    let rest = lowerer.terms.apply(Operator::And, &parts);
    demands.stated = match all([Requirement::All(demands.stated), lowerer.requirement(rest, 0)]) {
        Requirement::All(parts) => parts,
        only => vec![only],
    };
    demands.implied.extend(lowerer.implied_differences(&demands.stated));

    effort.own += lowerer.effort - lowerer.diagrams.values().sum::<u64>();
    effort.diagrams = lowerer.diagrams;
    match &demands.stated[..] {
        [] => (Demands::default(), Some(true)),
        [only] if is_never(only) => (Demands::impossible(), Some(false)),
        _ => (demands, None),
    }
}

type PairDomains = ArrayVec<Digits, 2>;

struct Lowerer<'a> {
    terms: &'a mut Terms,
    classic: &'a Rules,
    /// The pairs of cells that the rule itself keeps different, both ways round.
    apart: FxHashSet<[usize; 2]>,
    extracts: FxHashMap<Term, Rc<Extract>>,
    relations: FxHashMap<Formula, (PairDomains, Relation)>,
    diagrams: FxHashMap<u128, u64>,
    effort: u64,
}

impl Lowerer<'_> {
    fn is_spent(&self) -> bool {
        self.effort > MAX_EFFORT
    }

    /// A family that must hold in any case keeps its own requirements, and leaves `parts`.
    fn take_families(&self, parts: &mut Vec<Term>, families: Vec<(Term, Demands)>) -> Demands {
        let all: FxHashSet<Term> = parts.iter().copied().collect();
        let (mut taken, mut demands) = (FxHashSet::default(), Demands::default());
        for (term, own) in families.into_iter().filter(|(term, _)| term.number().is_none()) {
            let own_parts = self.terms.parts(Operator::And, &term);
            if own_parts.iter().all(|part| all.contains(part)) {
                taken.extend(own_parts.iter().copied());
                demands.stated.extend(own.stated);
                demands.implied.extend(own.implied);
            }
        }
        parts.retain(|part| !taken.contains(part));
        demands
    }

    /// Takes out the parts that only say that some cells differ.
    fn take_differences(&self, parts: &mut Vec<Term>) -> Vec<Requirement> {
        let different_cells = |part: Term| -> Option<Vec<usize>> {
            let operation = self.terms.operation(part)?;
            matches!(operation.operator, Operator::Distinct | Operator::NotEqual).then_some(())?;
            let operands = operation.operands.iter().map(|&operand| self.terms.lookup(operand));
            let (vars, mut tables): (Vec<usize>, Vec<Vec<i64>>) =
                operands.collect::<Option<_>>()?;
            // Different values must stand for different numbers, and the same ones for the same.
            tables.dedup();
            let [table] = &tables[..] else { return None };
            (FxHashSet::from_iter(table).len() == table.len()
                && FxHashSet::from_iter(&vars).len() == vars.len())
            .then_some(vars)
        };
        let differences = parts.iter().filter_map(|&part| different_cells(part));
        let differences = differences.map(Requirement::Distinct).collect();
        parts.retain(|&part| different_cells(part).is_none());
        differences
    }

    /// Says whether that is news.
    fn keep_apart(&mut self, cells: &[usize]) -> bool {
        let before = self.apart.len();
        let pairs = cells.iter().flat_map(|&a| cells.iter().map(move |&b| [a, b]));
        self.apart.extend(pairs.filter(|&[a, b]| a != b && !self.classic.sees(a, b)));
        self.apart.len() > before
    }

    fn are_apart(&self, a: usize, b: usize) -> bool {
        self.classic.sees(a, b) || self.apart.contains(&[a, b])
    }

    /// Two cells that can never be equal see each other, which the other propagators can use.
    fn implied_differences(&self, requirements: &[Requirement]) -> Vec<Requirement> {
        let implied = |requirement: &Requirement| {
            let &Requirement::Pair { vars: [a, b], ref relation } = requirement else {
                return None;
            };
            let (digits, are_cells) =
                (self.classic.domain(a), a.max(b) < self.classic.cell_count());
            (are_cells
                && !self.are_apart(a, b)
                && digits.iter().all(|digit| !relation.allows(digit, digit)))
            .then(|| Requirement::Distinct(vec![a, b]))
        };
        requirements.iter().filter_map(implied).collect()
    }
}
