//! Which lines belong to a setter's own rules.

use base::Pos;
use syntax::{Directive, Keyword, Line, Span, ValueKind, is_space, lines};

use super::keywords::name_before;
use crate::Motif;
use crate::expression::grammar::{KEYWORDS, Token, TokenKind, tokens};
use crate::variants::{self, DEFINED, REQUIRED};

/// An open bracket is looked for on at most so many lines.
const MAX_LINES: usize = 200;

pub(crate) const DEFINE: Keyword = Keyword::new(DEFINED.keyword, DEFINED.summary)
    .binding()
    .needing_argument()
    .with_argument_signs("(),_")
    .with_value(ValueKind::Expression)
    .claiming(|text, head, value| match head.of(text).split_once('(') {
        Some((name, _)) => is_name(name.trim_end()),
        None => is_name(head.of(text)) && is_expression(text, value),
    });

pub(crate) const REQUIRE: Keyword = Keyword::new(REQUIRED.keyword, REQUIRED.summary)
    .binding()
    .with_value(ValueKind::Expression)
    .claiming(|text, _, value| is_expression(text, value));

pub(crate) const VALUE: Keyword = Keyword::new(variants::VALUE.keyword, variants::VALUE.summary)
    .binding()
    .needing_argument()
    .with_argument_signs("_")
    .with_value(ValueKind::Expression)
    .claiming(|text, cell, value| {
        let is_spelt = name_before(text, cell) == variants::VALUE.keyword;
        let has_cell = tokens(text, value).any(|token| token.text == cell.of(text));
        match is_name(cell.of(text)) {
            true => has_cell || is_spelt && (cell.len() == 1 || is_expression(text, value)),
            false => {
                is_spelt
                    && cell.is_empty()
                    && (value.of(text).contains('*') || value.of(text).contains(" if "))
            }
        }
    });

/// A line that starts with a defined name, or with that of a layer, a loop or a path.
pub const USE: Keyword =
    Keyword::new("use", "").binding().with_argument_signs(",_").with_value(ValueKind::Cells);

/// A `draw` of a defined name, or of `require`.
pub const LOOK: Keyword = Keyword::new("look", "")
    .with_argument_signs("_")
    .with_value(ValueKind::Text)
    .with_choices(|| Motif::ALL.map(|(_, name, summary)| (name, summary)).into());

pub fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// Whether a definition can be called this.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_in_name)
}

/// Tells an expression, even a faulty one, from a note such as `require: a pencil`.
fn is_expression(text: &str, value: Span) -> bool {
    let tokens = || tokens(text, value);
    let is_telling = |(token, next): (Token, Option<Token>)| {
        let is_applied =
            next.is_some_and(|next| next.opens() && next.span.start() == token.span.end());
        token.kind == TokenKind::Word && (is_applied || Pos::parse(token.text).is_some())
            || token.kind == TokenKind::Sign && token.text.contains(['=', '<', '>', '≠', '≤', '≥'])
    };
    let is_known = |token: Token| match token.kind {
        TokenKind::Word => {
            KEYWORDS.iter().any(|it| it.eq_ignore_ascii_case(token.text)) || token.text == "size"
        }
        _ => token.text != "." && token.text.len() < 16,
    };
    tokens().zip(tokens().skip(1).map(Some).chain([None])).any(is_telling)
        || !value.is_empty() && tokens().all(is_known)
}

/// Reads a `define` or a `require` that lacks its colon, or has something strange before it.
pub(crate) fn garbled(text: &str, line: Span) -> Option<Directive> {
    let content = Line::new(text, line).content;
    let name = content.split(text, is_space).next()?;
    let rest = Span::new(name.end(), content.end()).trim(text);
    let nothing = Span::point(content.end());
    if name.of(text) == DEFINE.name && (DEFINE.claims)(text, rest, nothing) {
        Some(Directive { keyword: Some(&DEFINE), ..Directive::unknown(line, name, rest, nothing) })
    } else if name.of(text) == REQUIRE.name
        && rest.of(text).contains(['=', '<', '>', '('])
        && is_expression(text, rest)
    {
        let argument = Span::point(name.end());
        Some(Directive { is_malformed: true, ..Directive::unknown(line, name, argument, rest) })
    } else {
        None
    }
}

/// The name in the head of a `define`.
pub(crate) fn defined_name(text: &str, directive: &Directive) -> Span {
    let head = directive.argument;
    head.split(text, |c| !is_in_name(c)).next().unwrap_or(head)
}

/// The lines of `below` over which an expression goes on: while a bracket is open, or a line starts
/// with an operator. If its brackets never close, they are only the indented lines with words in them,
/// so that it does not swallow a grid.
pub(crate) fn continuation(text: &str, directive: &Directive, below: Span) -> Option<Span> {
    let change = |span: Span| {
        tokens(text, span).map(|it| i32::from(it.opens()) - i32::from(it.closes())).sum::<i32>()
    };
    let mut depth = change(directive.value);
    let (mut likely, mut is_likely) = (None, true);
    for line in lines(text, below).take(MAX_LINES) {
        let (code, is_indented) =
            (line.content.of(text), line.whole.of(text).starts_with(is_space));
        let has_words = code.contains(|c: char| c.is_lowercase() && c != 'x');
        let starts_directive = code.split_once(':').is_some_and(|(head, _)| {
            head.starts_with("define ")
                || head.starts_with(|c: char| c.is_ascii_alphabetic())
                    && head.chars().all(|c| is_in_name(c) || " ,".contains(c))
        });
        let is_row = code.contains(['.', '|']) && !code.contains(char::is_alphabetic);
        let is_over = match depth {
            ..=0 => !starts_with_operator(text, line.content),
            _ => starts_directive && (depth < 2 || !is_indented) || is_row,
        };
        if is_over {
            break;
        }
        depth += change(line.content);
        if !code.is_empty() {
            is_likely =
                depth <= 0 || is_likely && is_indented && (has_words || code.contains(['(', ')']));
            likely =
                if is_likely { Some(Span::new(below.start(), line.whole.end())) } else { likely };
        }
    }
    likely
}

/// To pass over such a line would silently change the rule above it. A frame or a row has no operator.
fn starts_with_operator(text: &str, line: Span) -> bool {
    let mut tokens = tokens(text, line);
    let is_operator = tokens.next().is_some_and(|first| match first.text {
        "and" | "or" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "%" => true,
        "+" | "-" | "*" => {
            line.of(text).contains(char::is_lowercase) || tokens.clone().count() == 1
        }
        sign => KEYWORDS.contains(&sign),
    });
    is_operator && tokens.any(|token| token.kind != TokenKind::Sign) && is_expression(text, line)
}
