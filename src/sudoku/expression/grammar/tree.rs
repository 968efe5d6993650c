//! The tree of an expression. A chain of operators is one node, so that only brackets make it deep.

use solver::Operator;
use syntax::Span;

#[derive(Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(i64),
    Name(Name),
    Call {
        function: Name,
        arguments: Vec<Expr>,
    },
    /// A tuple is a list too.
    List(Vec<Expr>),
    Comprehension {
        item: Box<Expr>,
        clauses: Vec<Clause>,
    },
    Index {
        list: Box<Expr>,
        index: Box<Expr>,
    },
    /// The start, the stop and the step.
    Slice {
        list: Box<Expr>,
        limits: Box<[Option<Expr>; 3]>,
    },
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic {
        first: Box<Expr>,
        rest: Vec<(Arithmetic, Expr)>,
    },
    Comparison {
        first: Box<Expr>,
        rest: Vec<(Operator, Expr)>,
    },
    And(Vec<Expr>),
    Or(Vec<Expr>),
    If {
        then: Box<Expr>,
        condition: Box<Expr>,
        otherwise: Box<Expr>,
    },
}

/// One of the names in an expression, which are numbered in the order of the text.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub span: Span,
    pub index: usize,
}

#[derive(Debug)]
pub enum Clause {
    For { target: Target, list: Expr },
    If(Expr),
}

/// What a `for` gives each item to.
#[derive(Debug)]
pub enum Target {
    Name(Name),
    Unpack(Span, Vec<Target>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Remainder,
}
