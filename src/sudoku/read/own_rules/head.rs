//! `NAME(PARAMETER, …)`, between `define` and its colon.

use base::{Pos, prose};
use syntax::{Diagnostic, Directive, Parsed, Span};

use crate::expression::grammar::{KEYWORDS, Token, TokenKind, tokens};

const MAX_PARAMETERS: usize = 200;
const RESERVED: [&str; 4] = ["title", "draw", "define", "require"];

pub(super) fn parameters(text: &str, directive: &Directive, name: Span) -> Parsed<Vec<Span>> {
    let (head, shown) = (directive.argument, prose::excerpt(name.of(text)));
    let refuse = |span: Span, message: String| Err(Diagnostic::bad_directive(span, message));
    if KEYWORDS.contains(&name.of(text)) || Pos::parse(name.of(text)).is_some() {
        return refuse(name, format!("`{shown}` already has a meaning, so it cannot be a name"));
    }
    if RESERVED.iter().any(|it| it.eq_ignore_ascii_case(name.of(text))) {
        let message = format!("`{shown}:` always keeps its usual meaning, so choose another name");
        return refuse(name, message);
    }
    let mut tokens = tokens(text, Span::new(name.end(), head.end()));
    if tokens.next().is_none_or(|token| token.text != "(") {
        return refuse(name, format!("list the parameters after the name, as in `{shown}(cells)`"));
    }
    let unclosed = || Diagnostic::bad_directive(head, "the list of parameters needs a closing `)`");
    let mut parameters: Vec<Span> = Vec::new();
    loop {
        let token = tokens.next().ok_or_else(unclosed)?;
        if token.text == ")" {
            break;
        }
        if let Some(message) = objection(text, token, &parameters) {
            return refuse(token.span, message);
        }
        parameters.push(token.span);
        let next = tokens.next().ok_or_else(unclosed)?;
        let typed = prose::excerpt(next.text);
        match next.text {
            ")" => break,
            "," => {}
            _ => return refuse(next.span, format!("expected `,` or `)`, but found `{typed}`")),
        }
    }
    let has_colon = text[head.end()..].trim_start().starts_with(':');
    match tokens.next() {
        None if has_colon => Ok(parameters),
        next => {
            refuse(next.map_or(head, |it| it.span), "a colon must come after the parameters".into())
        }
    }
}

/// Why the token cannot name the parameter after the `earlier` ones.
fn objection(text: &str, token: Token, earlier: &[Span]) -> Option<String> {
    let typed = prose::excerpt(token.text);
    if token.kind != TokenKind::Word || KEYWORDS.contains(&token.text) {
        Some(format!("`{typed}` cannot be the name of a parameter"))
    } else if earlier.iter().any(|it| it.of(text) == token.text) {
        Some(format!("there is already a parameter called `{typed}`"))
    } else {
        (earlier.len() == MAX_PARAMETERS)
            .then(|| format!("there can be at most {MAX_PARAMETERS} parameters"))
    }
}
