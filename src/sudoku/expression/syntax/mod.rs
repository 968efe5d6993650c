//! From the text of an expression to its tree.

mod parser;
mod tokens;
mod tree;

pub(crate) use self::parser::{KEYWORDS, parse};
pub(crate) use self::tokens::{Token, TokenKind, tokens};
pub(crate) use self::tree::{Arithmetic, Clause, Comparison, Expr, ExprKind, Name, Target};
