//! Recursive descent, with Python's precedence. It stops at the first mistake.

use base::prose;
use solver::{Bounds, Operator};
use syntax::{Code, Diagnostic, Fix, Parsed, Span};

use super::tokens::{Token, TokenKind, tokens};
use super::tree::{Arithmetic, Clause, Expr, ExprKind, Name, Target};

const MAX_TOKENS: usize = 20_000;
const MAX_NESTING: usize = 50;

pub const KEYWORDS: [&str; 9] = ["and", "or", "not", "in", "if", "else", "for", "True", "False"];

/// After an operand, `not` can only start `not in`.
const COMPARISONS: [(&str, Operator); 8] = [
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    (">", Operator::Greater),
    (">=", Operator::AtLeast),
    ("in", Operator::In),
    ("not", Operator::NotIn),
];

/// What people write who know another language, and what this one has instead.
const FOREIGN_SIGNS: [(&str, &str); 16] = [
    ("AND", "and"),
    ("OR", "or"),
    ("=", "=="),
    ("<>", "!="),
    ("≠", "!="),
    ("=<", "<="),
    ("≤", "<="),
    ("=>", ">="),
    ("≥", ">="),
    ("×", "*"),
    ("−", "-"),
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("|", "or"),
    ("!", "not "),
];

/// The tree, and the number of names in it.
pub fn parse(text: &str, span: Span) -> Parsed<(Expr, usize)> {
    let code = tokens(text, span).filter(|token| token.kind != TokenKind::Comment);
    let tokens: Vec<Token> = code.take(MAX_TOKENS + 1).collect();
    if let Some(extra) = tokens.get(MAX_TOKENS) {
        let message = format!("an expression can have at most {MAX_TOKENS} words and signs");
        return Err(Diagnostic::new(Code::TooLarge, extra.span, message));
    }
    let mut parser = Parser { tokens, span, position: 0, nesting: 0, names: 0 };
    let expr = parser.expression()?;
    match parser.peek() {
        Some(token) if token.closes() => {
            let message = format!("there is no open bracket for this `{}`", token.text);
            Err(Diagnostic::bad_directive(token.span, message))
        }
        Some(Token { text: "for", span, .. }) => Err(Diagnostic::bad_directive(
            span,
            "`for` can be used only inside brackets, as in `all(c > 1 for c in cells)`",
        )),
        Some(_) => Err(parser.expected("an operator such as `==` or `and`")),
        None => Ok((expr, parser.names)),
    }
}

/// What stands between brackets.
enum Items {
    /// One item, without a comma.
    Lone(Expr),
    Comprehension(Expr),
    Listed(Vec<Expr>),
}

impl Items {
    fn into_list(self) -> Vec<Expr> {
        match self {
            Items::Lone(only) | Items::Comprehension(only) => vec![only],
            Items::Listed(items) => items,
        }
    }
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    span: Span,
    position: usize,
    nesting: usize,
    names: usize,
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let then = parser.disjunction()?;
            if !parser.eat("if") {
                return Ok(then);
            }
            let condition = parser.disjunction()?.into();
            if !parser.eat("else") {
                return Err(parser.expected("`else`, as in `1 if a < b else 2`"));
            }
            let (start, otherwise) = (then.span, parser.expression()?.into());
            Ok(parser.since(start, ExprKind::If { then: then.into(), condition, otherwise }))
        })
    }

    fn disjunction(&mut self) -> Parsed<Expr> {
        self.joined("or", Parser::conjunction, ExprKind::Or)
    }

    fn conjunction(&mut self) -> Parsed<Expr> {
        self.joined("and", Parser::negation, ExprKind::And)
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.here();
        if !self.eat("not") {
            return self.comparison();
        }
        let operand = self.nested(Parser::negation)?;
        Ok(self.since(start, ExprKind::Not(operand.into())))
    }

    fn comparison(&mut self) -> Parsed<Expr> {
        let (first, mut rest) = (self.sum()?, Vec::new());
        while let Some((_, operator)) = COMPARISONS.into_iter().find(|(sign, _)| self.eat(sign)) {
            if operator == Operator::NotIn && !self.eat("in") {
                return Err(self.expected("`in`, as in `c not in [1, 9]`"));
            }
            rest.push((operator, self.sum()?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(first.span, ExprKind::Comparison { first: first.into(), rest }))
    }

    fn sum(&mut self) -> Parsed<Expr> {
        self.arithmetic([("+", Arithmetic::Add), ("-", Arithmetic::Subtract)], Parser::product)
    }

    fn product(&mut self) -> Parsed<Expr> {
        self.arithmetic([("*", Arithmetic::Multiply), ("%", Arithmetic::Remainder)], Parser::signed)
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.here();
        while self.eat("+") {}
        if !self.eat("-") {
            let atom = self.atom()?;
            return self.subscripts(atom);
        }
        let operand = self.nested(Parser::signed)?;
        Ok(self.since(start, ExprKind::Negate(operand.into())))
    }

    fn subscripts(&mut self, list: Expr) -> Parsed<Expr> {
        let (start, opening) = (list.span, self.here());
        if !self.eat("[") {
            return Ok(list);
        }
        let (list, mut limits, mut colons) = (Box::new(list), [None, None, None], 0);
        loop {
            if !self.is_at(":") && (colons == 0 || !self.is_at("]")) {
                limits[colons] = Some(self.expression()?);
            }
            if colons == 2 || !self.eat(":") {
                break;
            }
            colons += 1;
        }
        self.close(opening, "]")?;
        let kind = match limits {
            [Some(index), ..] if colons == 0 => ExprKind::Index { list, index: index.into() },
            limits => ExprKind::Slice { list, limits: limits.into() },
        };
        let subscripted = self.since(start, kind);
        self.nested(|parser| parser.subscripts(subscripted))
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let kind = if let Some(name) = self.name() {
            let opening = self.here();
            match self.eat("(") {
                true => ExprKind::Call {
                    function: name,
                    arguments: self.items(opening, ")")?.into_list(),
                },
                false => ExprKind::Name(name),
            }
        } else if self.eat("(") {
            match self.items(start, ")")? {
                Items::Lone(only) | Items::Comprehension(only) => only.kind,
                Items::Listed(items) => ExprKind::List(items),
            }
        } else if self.eat("[") {
            match self.items(start, "]")? {
                Items::Comprehension(only) => only.kind,
                items => ExprKind::List(items.into_list()),
            }
        } else {
            ExprKind::Number(self.number()?)
        };
        Ok(self.since(start, kind))
    }

    fn number(&mut self) -> Parsed<i64> {
        let number = match self.peek() {
            Some(Token { text: "True", .. }) => 1,
            Some(Token { text: "False", .. }) => 0,
            Some(Token { kind: TokenKind::Number, span, text }) => {
                if !text.bytes().all(|byte| byte.is_ascii_digit()) {
                    let message = format!(
                        "`{}` is not a number; to multiply, write `*` as in `2 * r1c1`",
                        prose::excerpt(text)
                    );
                    return Err(Diagnostic::bad_directive(span, message));
                }
                text.parse().ok().filter(|&number| number <= Bounds::LIMIT).ok_or_else(|| {
                    Diagnostic::new(Code::TooLarge, span, "a number can be at most 10^18")
                })?
            }
            _ => return Err(self.expected("a number, a cell or a name")),
        };
        self.position += 1;
        Ok(number)
    }

    fn name(&mut self) -> Option<Name> {
        let is_name = |it: &Token| it.kind == TokenKind::Word && !KEYWORDS.contains(&it.text);
        let name = Name { span: self.peek().filter(is_name)?.span, index: self.names };
        self.position += 1;
        self.names += 1;
        Some(name)
    }

    /// Reads up to the closing bracket, and past it.
    fn items(&mut self, opening: Span, closing: &str) -> Parsed<Items> {
        let mut listed = Vec::new();
        let items = loop {
            if self.is_at(closing) {
                break Items::Listed(listed);
            }
            let item = self.expression()?;
            if listed.is_empty() && self.is_at("for") {
                break Items::Comprehension(self.comprehension(item)?);
            }
            if listed.is_empty() && !self.is_at(",") {
                break Items::Lone(item);
            }
            listed.push(item);
            if !self.eat(",") {
                break Items::Listed(listed);
            }
        };
        self.close(opening, closing).map(|()| items)
    }

    fn comprehension(&mut self, item: Expr) -> Parsed<Expr> {
        let mut clauses = Vec::new();
        loop {
            if clauses.len() > MAX_NESTING {
                return Err(self.too_deep());
            } else if self.eat("if") {
                clauses.push(Clause::If(self.nested(Parser::disjunction)?));
            } else if self.eat("for") {
                let target = self.targets()?;
                if !self.eat("in") {
                    return Err(self.expected("`in`, as in `for c in cells`"));
                }
                clauses.push(Clause::For { target, list: self.nested(Parser::disjunction)? });
            } else {
                break;
            }
        }
        Ok(self.since(item.span, ExprKind::Comprehension { item: item.into(), clauses }))
    }

    fn targets(&mut self) -> Parsed<Target> {
        let (start, first) = (self.here(), self.target()?);
        if !self.is_at(",") {
            return Ok(first);
        }
        let mut targets = vec![first];
        while self.eat(",") && !["in", ")", "]"].iter().any(|end| self.is_at(end)) {
            targets.push(self.target()?);
        }
        Ok(Target::Unpack(start.cover(self.previous()), targets))
    }

    fn target(&mut self) -> Parsed<Target> {
        let opening = self.here();
        let closing = match self.name() {
            Some(name) => return Ok(Target::Name(name)),
            None if self.eat("(") => ")",
            None if self.eat("[") => "]",
            None => return Err(self.expected("a name for each item, as in `for c in cells`")),
        };
        let targets = self.nested(Parser::targets)?;
        self.close(opening, closing)?;
        Ok(targets)
    }

    fn joined(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> Parsed<Expr>,
        kind: fn(Vec<Expr>) -> ExprKind,
    ) -> Parsed<Expr> {
        let first = operand(self)?;
        if !self.is_at(word) {
            return Ok(first);
        }
        let (start, mut operands) = (first.span, vec![first]);
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.since(start, kind(operands)))
    }

    fn arithmetic(
        &mut self,
        signs: [(&str, Arithmetic); 2],
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some((_, operator)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) {
            rest.push((operator, operand(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(first.span, ExprKind::Arithmetic { first: first.into(), rest }))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting > MAX_NESTING {
            return Err(self.too_deep());
        }
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.get(self.position).copied()
    }

    fn is_at(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.text == text)
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is_at(text);
        self.position += usize::from(is_there);
        is_there
    }

    fn previous(&self) -> Span {
        self.tokens[..self.position].last().map_or(self.span, |token| token.span)
    }

    /// The next token, or the last one if there are no more.
    fn here(&self) -> Span {
        self.peek().map_or_else(|| self.previous(), |token| token.span)
    }

    fn since(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { span: start.cover(self.previous()), kind }
    }

    fn close(&mut self, opening: Span, closing: &str) -> Parsed<()> {
        if self.eat(closing) {
            Ok(())
        } else if self.peek().is_none() {
            let message = format!("this bracket is never closed; add a `{closing}`");
            Err(Diagnostic::bad_directive(opening, message))
        } else {
            let problem = self.expected(&format!("an operator, a comma or `{closing}`"));
            Err(problem.see(opening, "the bracket opens here"))
        }
    }

    fn too_deep(&self) -> Diagnostic {
        let message = format!("an expression can be nested at most {MAX_NESTING} levels deep");
        Diagnostic::new(Code::TooLarge, self.here(), message)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let Some(Token { text, span, .. }) = self.peek() else {
            let message = format!("the expression ends too soon; next should come {what}");
            return Diagnostic::bad_directive(self.here(), message);
        };
        if let Some((_, own)) = FOREIGN_SIGNS.into_iter().find(|&(sign, _)| sign == text) {
            let message = format!("write `{}` instead of `{text}`", own.trim_end());
            let problem = Diagnostic::bad_directive(span, message);
            return problem.with_fixes([Fix::respell(span, own)]);
        }
        let message = match text {
            "/" | "//" | "÷" => {
                "there is no exact division; multiply the other side instead, or write `div(a, b)`, \
                 which rounds down"
                    .into()
            }
            "**" | "^" => "there are no powers; multiply instead, as in `c * c`".into(),
            "{" => "there are no sets; write a list, as in `[1, 2, 3]`".into(),
            _ if self.position == 1 && self.tokens[0].text == "return" => {
                "a definition is a single expression, so leave out the `return`".into()
            }
            _ => format!("expected {what}, but found `{}`", prose::excerpt(text)),
        };
        Diagnostic::bad_directive(span, message)
    }
}
