//! From the text of an expression to its tree.

mod parser;
mod tokens;
mod tree;

pub use self::parser::{KEYWORDS, parse};
pub use self::tokens::{Token, TokenKind, tokens};
pub(crate) use self::tree::{Arithmetic, Clause, Expr, ExprKind};
pub use self::tree::{Name, Target};
