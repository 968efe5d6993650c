//! Makes terms. Each is simplified as it is made, and equal terms become one.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::smallvec;
use solver::{Bounds, Formula, Operands, Operation, Operator, Requirement, Term, Values, Var};

use crate::Scale;

/// Whatever walks a term may recurse this deep.
pub(super) const MAX_DEPTH: usize = 300;

#[derive(Default)]
pub(crate) struct Terms {
    /// What each variable may hold.
    pub(super) domains: Vec<Values>,
    operations: IndexMap<Operation, Facts, FxBuildHasher>,
    negations: FxHashMap<usize, Term>,
    /// The number of operands that have been handled.
    pub(super) work: usize,
    /// Once a limit is passed, the terms are no longer right and must not be used.
    pub(super) excess: Option<Excess>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Excess {
    Magnitude,
    Depth,
}

#[derive(Clone, Copy)]
struct Facts {
    bounds: Bounds,
    depth: usize,
    lowest_cell: usize,
}

/// A formula in which the cells are numbered as they come. Rules that differ only in their place have
/// the same one.
pub(super) struct Extract {
    pub(super) formula: Formula,
    pub(super) cells: Vec<usize>,
}

impl Extract {
    pub(super) fn requirement(&self) -> Requirement {
        Requirement::Formula { vars: self.cells.clone(), formula: self.formula.clone().into() }
    }
}

impl Terms {
    pub(crate) fn new(domains: Vec<Values>) -> Terms {
        Terms { domains, ..Terms::default() }
    }

    /// The number that the value of a variable stands for.
    pub(crate) fn number(&mut self, var: Var, scale: Scale) -> Term {
        if scale.is_plain() {
            return Term::Var(var);
        }
        let table = scale.iter().map(|number| Term::Number(number.into()));
        self.apply(
            Operator::Element,
            &Operands::from_iter([Term::Var(var)].into_iter().chain(table)),
        )
    }

    /// A variable and the number for each of its values, if the term depends on nothing else.
    pub(super) fn lookup(&self, term: Term) -> Option<(Var, Vec<i64>)> {
        let Some(Operation { operator, operands }) = self.operation(term) else {
            let var = term.var()?;
            return Some((var, (1..=self.domains[var].highest().into()).collect()));
        };
        let var = operands[0].var()?;
        let numbers = Option::<Vec<i64>>::from_iter(operands[1..].iter().map(|it| it.number()))?;
        let values = || 1..=i64::from(self.domains[var].highest());
        let table = match operator {
            Operator::Element if numbers.len() == values().count() => numbers,
            Operator::Equal => values().map(|it| (it == numbers[0]).into()).collect(),
            Operator::NotEqual => values().map(|it| (it != numbers[0]).into()).collect(),
            _ => return None,
        };
        Some((var, table))
    }

    /// The term as it is, without a search for a better form.
    pub(crate) fn requirement(&self, root: Term) -> Requirement {
        self.extract(root).0.requirement()
    }

    pub(super) fn operation(&self, term: Term) -> Option<&Operation> {
        if let Term::Operation(index) = term { Some(self.operation_at(index)) } else { None }
    }

    fn operation_at(&self, index: usize) -> &Operation {
        self.operations.get_index(index).expect("the term was made here").0
    }

    /// Its operands if it has this operator, and otherwise the term itself.
    pub(super) fn parts<'a>(&'a self, operator: Operator, term: &'a Term) -> &'a [Term] {
        match self.operation(*term) {
            Some(operation) if operation.operator == operator => &operation.operands,
            _ => std::slice::from_ref(term),
        }
    }

    #[inline]
    fn facts(&self, term: Term) -> Facts {
        let leaf = |bounds, lowest_cell| Facts { bounds, depth: 0, lowest_cell };
        match term {
            Term::Number(number) => leaf(Bounds::exactly(number), usize::MAX),
            Term::Var(cell) => leaf(Bounds::of_values(self.domains[cell]), cell),
            Term::Operation(index) => self.operations[index],
        }
    }

    pub(super) fn bounds(&self, term: Term) -> Bounds {
        self.facts(term).bounds
    }

    pub(super) fn lowest_cell(&self, term: Term) -> usize {
        self.facts(term).lowest_cell
    }

    pub(super) fn is_truth(&self, term: Term) -> bool {
        let is_test = |operation: &Operation| operation.operator.opposite().is_some();
        matches!(term, Term::FALSE | Term::TRUE) || self.operation(term).is_some_and(is_test)
    }

    /// As in Python, every number but 0 is true.
    pub(super) fn truth(&mut self, term: Term) -> Term {
        if self.is_truth(term) {
            term
        } else {
            self.apply(Operator::NotEqual, &[term, Term::FALSE])
        }
    }

    pub(super) fn not(&mut self, term: Term) -> Term {
        let term = self.truth(term);
        let Term::Operation(index) = term else {
            return Term::Number((term == Term::FALSE).into());
        };
        if let Some(&known) = self.negations.get(&index) {
            return known;
        }
        let Operation { operator, mut operands } = self.operation_at(index).clone();
        if matches!(operator, Operator::And | Operator::Or) {
            operands.iter_mut().for_each(|operand| *operand = self.not(*operand));
        }
        let negation = self.apply(operator.opposite().unwrap_or(operator), &operands);
        self.negations.insert(index, negation);
        negation
    }

    /// The operands of `And` and `Or`, and the condition of `If`, must be truth values.
    pub(crate) fn apply(&mut self, operator: Operator, operands: &[Term]) -> Term {
        use Operator::*;
        self.work += operands.len();
        let bounds = Bounds::of(operator, operands, |term| self.bounds(term));
        if bounds.magnitude() > Bounds::LIMIT {
            self.excess = Some(Excess::Magnitude);
            return Term::FALSE;
        }
        if let Some(number) = bounds.exact() {
            return Term::Number(number);
        }
        match (operator, operands) {
            (Add | Multiply | Min | Max | And | Or, _) => {
                self.associative(operator, operands, bounds)
            }
            (If, &[Term::TRUE, chosen, _] | &[Term::FALSE, _, chosen]) => chosen,
            (If, &[_, then, otherwise]) if then == otherwise => then,
            (If, &[condition, then, otherwise])
                if self.is_truth(then) && self.is_truth(otherwise) =>
            {
                let opposite = self.not(condition);
                let cases =
                    [[opposite, then], [condition, otherwise]].map(|it| self.apply(Or, &it));
                self.apply(And, &cases)
            }
            (Element, &[Term::Number(index), ..]) => operands[index as usize],
            (Negate, &[operand]) => self.negate(operand, bounds),
            (Abs, &[operand]) if self.bounds(operand).low >= 0 => operand,
            (_, &[left, right]) if operator.is_comparison() => self.compare(operator, left, right),
            (Distinct | NotDistinct, _) => {
                // With the numbers in order, it does not matter which cell held which.
                let mut sorted = Operands::from(operands);
                sorted.sort_by_key(|term| term.number());
                remove_repeats(&mut sorted);
                if sorted.len() < operands.len() {
                    return Term::Number((operator == NotDistinct).into());
                }
                self.intern(operator, sorted, bounds)
            }
            _ => self.intern(operator, Operands::from_slice(operands), bounds),
        }
    }

    /// Takes in the operands of operands with the same operator, and joins all numbers into a last one.
    fn associative(&mut self, operator: Operator, operands: &[Term], bounds: Bounds) -> Term {
        let (mut numbers, mut rest) = (Operands::new(), Operands::with_capacity(operands.len()));
        for operand in operands {
            for &part in self.parts(operator, operand) {
                if part.number().is_some() { numbers.push(part) } else { rest.push(part) }
            }
        }
        self.work += rest.len();
        if !matches!(operator, Operator::Add | Operator::Multiply) {
            remove_repeats(&mut rest);
        }
        let number = Bounds::of(operator, &numbers, |term| self.bounds(term));
        let matters = match operator {
            Operator::Add => number.low != 0,
            Operator::Multiply => number.low != 1,
            Operator::Min => rest.iter().all(|&term| self.bounds(term).high > number.low),
            Operator::Max => rest.iter().all(|&term| self.bounds(term).low < number.low),
            _ => false,
        };
        if matters && number.magnitude() > Bounds::LIMIT {
            self.excess = Some(Excess::Magnitude);
            return Term::FALSE;
        }
        rest.extend(matters.then_some(Term::Number(number.low)));
        if let [only] = rest[..] { only } else { self.intern(operator, rest, bounds) }
    }

    /// A sum is negated term by term, so that its number can join others.
    fn negate(&mut self, operand: Term, bounds: Bounds) -> Term {
        match self.operation(operand).cloned() {
            Some(Operation { operator: Operator::Negate, operands }) => operands[0],
            Some(Operation { operator: Operator::Add, mut operands }) => {
                operands.iter_mut().for_each(|it| *it = self.apply(Operator::Negate, &[*it]));
                self.apply(Operator::Add, &operands)
            }
            _ => self.intern(Operator::Negate, smallvec![operand], bounds),
        }
    }

    /// Keeps a number on the right, and moves the number of a sum or a product over to it. Then
    /// `4 + a == 9` and `5 + a == 10` are one term.
    fn compare(&mut self, operator: Operator, left: Term, right: Term) -> Term {
        if left == right {
            let holds = matches!(operator, Operator::Equal | Operator::AtMost | Operator::AtLeast);
            return Term::Number(holds.into());
        }
        if left.number().is_some() {
            return self.compare(operator.mirrored(), right, left);
        }
        if self.is_truth(left) && right.number().is_some() {
            let with_true = |term: Term| Bounds::exactly(term.number().unwrap_or(1));
            let is_same = Bounds::of(operator, &[left, right], with_true).low == 1;
            return if is_same { left } else { self.not(left) };
        }
        if let (Term::Number(target), Some(operation)) = (right, self.operation(left))
            && let Some((&Term::Number(number), rest)) = operation.operands.split_last()
        {
            let is_equation = matches!(operator, Operator::Equal | Operator::NotEqual);
            let target = match operation.operator {
                Operator::Add => Some(target - number),
                Operator::Multiply if is_equation && target % number != 0 => {
                    return Term::Number((operator == Operator::NotEqual).into());
                }
                Operator::Multiply if is_equation => Some(target / number),
                _ => None,
            };
            if let Some(target) = target {
                let left = self.apply(operation.operator, &Operands::from(rest));
                return self.apply(operator, &[left, Term::Number(target)]);
            }
        }
        self.intern(operator, smallvec![left, right], Bounds { low: 0, high: 1 })
    }

    fn intern(&mut self, operator: Operator, operands: Operands, bounds: Bounds) -> Term {
        let mut facts = Facts { bounds, depth: 0, lowest_cell: usize::MAX };
        for own in operands.iter().map(|&operand| self.facts(operand)) {
            facts.depth = facts.depth.max(own.depth + 1);
            facts.lowest_cell = facts.lowest_cell.min(own.lowest_cell);
        }
        if facts.depth > MAX_DEPTH {
            self.excess = Some(Excess::Depth);
            return Term::FALSE;
        }
        let entry = self.operations.entry(Operation { operator, operands });
        let index = entry.index();
        entry.or_insert(facts);
        Term::Operation(index)
    }

    /// Makes the formula's terms here, with a term for each of its variables, and gives its root.
    pub(super) fn import(&mut self, formula: &Formula, term_of: impl Fn(usize) -> Term) -> Term {
        let mut made: Vec<Term> = Vec::new();
        let own = |term: Term, made: &[Term]| match term {
            Term::Operation(index) => made[index],
            Term::Var(var) => term_of(var),
            Term::Number(_) => term,
        };
        for Operation { operator, operands } in &formula.operations {
            let operands = Operands::from_iter(operands.iter().map(|&operand| own(operand, &made)));
            made.push(self.apply(*operator, &operands));
        }
        own(formula.root, &made)
    }

    /// The part that `root` needs, with the index that each of its operations gets there.
    pub(super) fn extract(&self, root: Term) -> (Extract, FxHashMap<Term, Term>) {
        let formula = Formula { operations: Vec::new(), root };
        let mut extract = Extract { formula, cells: Vec::new() };
        let mut copies = FxHashMap::with_capacity_and_hasher(14, Default::default());
        extract.formula.root = self.copy(root, &mut extract, &mut copies);
        (extract, copies)
    }

    fn copy(&self, term: Term, into: &mut Extract, copies: &mut FxHashMap<Term, Term>) -> Term {
        if let Some(&copy) = copies.get(&term) {
            return copy;
        }
        let copy = match term {
            Term::Number(_) => return term,
            Term::Var(cell) => {
                into.cells.push(cell);
                Term::Var(into.cells.len() - 1)
            }
            Term::Operation(index) => {
                let Operation { operator, ref operands } = *self.operation_at(index);
                // A cell that is compared with a total comes last, so that a diagram need not
                // remember it while it reads the others.
                if let [Term::Var(_), total @ Term::Operation(_)] = operands[..]
                    && operator.is_comparison()
                {
                    self.copy(total, into, copies);
                }
                let mut operands = Operands::from_slice(operands);
                operands.iter_mut().for_each(|it| *it = self.copy(*it, into, copies));
                into.formula.operations.push(Operation { operator, operands });
                Term::Operation(into.formula.operations.len() - 1)
            }
        };
        copies.insert(term, copy);
        copy
    }
}

fn remove_repeats(terms: &mut Operands) {
    /// For so few, comparing them all is faster than hashing.
    const FEW: usize = 16;
    if terms.len() > FEW || (1..terms.len()).any(|index| terms[..index].contains(&terms[index])) {
        let mut seen = FxHashSet::default();
        terms.retain(|term| seen.insert(*term));
    }
}
