//! Arithmetic and logic on the values of variables, with no names, lists or loops left in it.

use smallvec::{SmallVec, smallvec};

use super::{Bounds, Values, Var};

/// A number. As a truth value it is 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    Number(i64),
    /// The value in a variable.
    Var(Var),
    /// The index of an operation in the formula.
    Operation(usize),
}

impl Term {
    pub const FALSE: Term = Term::Number(0);
    pub const TRUE: Term = Term::Number(1);

    #[inline]
    pub fn number(self) -> Option<i64> {
        if let Term::Number(number) = self { Some(number) } else { None }
    }

    #[inline]
    pub fn var(self) -> Option<Var> {
        if let Term::Var(var) = self { Some(var) } else { None }
    }
}

/// There is no `not`, since every operator that gives a truth value has its opposite here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Negate,
    Multiply,
    /// Like the quotient, it rounds down as Python does, and is 0 where the divisor is 0.
    Remainder,
    Quotient,
    Abs,
    Min,
    Max,
    /// The operands are a condition, the value if it holds, and the value if it does not.
    If,
    /// The first operand, which counts from 1, picks one of the others. It is 0 if there is no such.
    Element,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// The first operand is one of the others.
    In,
    NotIn,
    Distinct,
    NotDistinct,
    And,
    Or,
    /// The operands are truth values, in rows of so many. Those that are true form one area.
    Connected(u8),
    Disconnected(u8),
}

impl Operator {
    /// None unless it gives a truth value.
    pub fn opposite(self) -> Option<Operator> {
        use Operator::*;
        let columns = if let Connected(it) | Disconnected(it) = self { it } else { 0 };
        let opposites = [
            (Equal, NotEqual),
            (Less, AtLeast),
            (Greater, AtMost),
            (In, NotIn),
            (Distinct, NotDistinct),
            (And, Or),
            (Connected(columns), Disconnected(columns)),
        ];
        let both_ways = opposites.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        both_ways.into_iter().find(|&(own, _)| own == self).map(|(_, opposite)| opposite)
    }

    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | AtMost | Greater | AtLeast)
    }

    /// The same comparison with its two sides exchanged.
    pub fn mirrored(self) -> Operator {
        match self {
            Operator::Less => Operator::Greater,
            Operator::Greater => Operator::Less,
            Operator::AtMost => Operator::AtLeast,
            Operator::AtLeast => Operator::AtMost,
            symmetric => symmetric,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    pub operator: Operator,
    pub operands: Operands,
}

/// Most operations have so few that they need no allocation.
pub type Operands = SmallVec<[Term; 4]>;

/// Operations come after their operands, and may be shared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    pub operations: Vec<Operation>,
    pub root: Term,
}

impl Formula {
    /// The number of operands, to which the time for an evaluation is proportional.
    pub fn size(&self) -> usize {
        self.operations.iter().map(|operation| operation.operands.len()).sum()
    }

    /// Those of the term, if it has this operator.
    pub(crate) fn operands(&self, term: Term, operator: Operator) -> Option<&[Term]> {
        let Term::Operation(index) = term else { return None };
        Some(&self.operations[index])
            .filter(|it| it.operator == operator)
            .map(|it| &it.operands[..])
    }

    /// Works out what each term can come to, given the values that each variable may hold.
    pub fn evaluate(&self, vars: impl IntoIterator<Item = Values>) -> Evaluation<'_> {
        let mut evaluation = Evaluation {
            formula: self,
            vars: vars.into_iter().map(Bounds::of_values).collect(),
            operations: smallvec![Bounds::exactly(0); self.operations.len()],
        };
        evaluation.update(0..self.operations.len());
        evaluation
    }
}

/// The bounds of a formula's terms. They are exact once each variable has one value.
pub struct Evaluation<'a> {
    pub formula: &'a Formula,
    vars: SmallVec<[Bounds; 4]>,
    operations: SmallVec<[Bounds; 8]>,
}

impl Evaluation<'_> {
    #[inline]
    pub fn bounds(&self, term: Term) -> Bounds {
        match term {
            Term::Number(number) => Bounds::exactly(number),
            Term::Var(var) => self.vars[var],
            Term::Operation(index) => self.operations[index],
        }
    }

    pub fn is_false(&self, term: Term) -> bool {
        self.bounds(term) == Bounds::exactly(0)
    }

    /// Gives a variable other values. `dependents` are the operations that depend on it, in order.
    pub fn set(&mut self, var: Var, values: Values, dependents: impl IntoIterator<Item = usize>) {
        self.vars[var] = Bounds::of_values(values);
        self.update(dependents);
    }

    fn update(&mut self, indices: impl IntoIterator<Item = usize>) {
        for index in indices {
            let Operation { operator, operands } = &self.formula.operations[index];
            self.operations[index] = Bounds::of(*operator, operands, |term| self.bounds(term));
        }
    }
}
