//! Text that has a meaning in an expression, though probably not the one that the setter had in mind.

use crate::base::Pos;
use crate::sudoku::expression::syntax::{self, Token, TokenKind};
use crate::syntax::{Code, Diagnostic, Span, line_around};

/// One expression gets no more warnings than this.
const MAX_SLIPS: usize = 10;

pub(super) fn find(text: &str, expression: Span) -> Vec<Diagnostic> {
    let with_comment = Span::new(expression.start(), line_around(text, expression).end());
    let tokens = Vec::from_iter(syntax::tokens(text, with_comment));
    let divisions = tokens.iter().filter(|token| is_division(text, token)).map(|comment| {
        let message = "`//` starts a comment, so the rest of this line is ignored; to divide, write `div(a, b)`";
        Diagnostic::new(Code::Ambiguous, Span::at(comment.span.start(), 2), message)
    });
    let runs = tokens.windows(5).filter(|tokens| is_run(tokens)).map(|run| {
        let message = "in an expression this is a subtraction, not a run of cells; \
                       list each cell, or put spaces around the `-`";
        Diagnostic::new(Code::Ambiguous, run[1].span.cover(run[3].span), message)
    });
    divisions.chain(runs).take(MAX_SLIPS).collect()
}

/// A comment such as `// 2 == 3`, which has no word of its own.
fn is_division(text: &str, comment: &Token) -> bool {
    let Some(rest) = comment.text.strip_prefix("//").filter(|_| comment.kind == TokenKind::Comment)
    else {
        return false;
    };
    let mut tokens = syntax::tokens(text, Span::at(comment.span.start() + 2, rest.len()));
    let is_operand = |it: Token| {
        it.kind == TokenKind::Number || it.text == "size" || Pos::parse(it.text).is_some()
    };
    tokens.next().is_some_and(is_operand)
        && tokens.next().is_none_or(|it| {
            it.kind == TokenKind::Sign && it.text != ":" || syntax::KEYWORDS.contains(&it.text)
        })
}

/// An item of a list such as `r1c1-r1c3`.
fn is_run(tokens: &[Token]) -> bool {
    let [before, first, dash, last, after] = tokens else { return false };
    matches!((before.text, dash.text, after.text), ("[" | ",", "-", "]" | "," | "-"))
        && first.span.end() + 1 == last.span.start()
        && [first, last].iter().all(|cell| Pos::parse(cell.text).is_some())
}
