//! The lines that name something to be found, as far as they can be read without a grid.

use base::{Pos, prose};
use syntax::{Code, Diagnostic, Directive, Keyword, Source, Span, is_space};

use super::super::genres::Passage;
use super::super::keywords::name_before;
use super::super::number_list;
use crate::Look;
use crate::expression::grammar::KEYWORDS as RESERVED;
use crate::expression::{HiddenName, Role, Scope};

const MAX_NAMES: usize = 100;
pub(super) const MOVES: [(&str, bool); 2] = [("adjacent", false), ("king", true)];

const fn naming(name: &'static str, summary: &'static str) -> Keyword {
    Keyword::new(name, summary).binding().needing_argument().with_argument_signs(",_")
}

pub(in crate::read) const KEYWORDS: [Keyword; 5] = [
    naming("layer", "A further number to be found in each cell, as in `layer shaded: 0-1`. Rules read it as `shaded(c)`.")
        .with_choices(|| vec![("0-1", "No or yes, as for a shading.")])
        .claiming(|text, names, value| claims_numbers(text, "layer", names, value)),
    naming("helper", "A layer that only helps to state a rule. It is not drawn, and does not count for uniqueness.")
        .claiming(|text, names, value| claims_numbers(text, "helper", names, value)),
    naming("unknown", "Single numbers to be found, as in `unknown A, B: 1-9`. They can stand before a colon, as in `cage A:`.")
        .claiming(|text, names, value| claims_numbers(text, "unknown", names, value)),
    naming("loop", "One closed loop to be found, as in `loop track: adjacent`. Rules read it as `track(c)` and `track(a, b)`.")
        .with_choices(moves)
        .claiming(|text, name, value| claims_route(text, "loop", name, value)),
    naming("path", "One path to be found, perhaps with its ends, as in `path route: adjacent r5c5 r3c1`.")
        .with_choices(moves)
        .claiming(|text, name, value| claims_route(text, "path", name, value)),
];

fn moves() -> Vec<syntax::Choice> {
    vec![
        ("adjacent", "It joins cells that share an edge."),
        ("king", "It may also take diagonal steps."),
    ]
}

/// Older files may have notes such as `unknown author: sorry`.
fn claims_numbers(text: &str, keyword: &str, names: Span, value: Span) -> bool {
    let (is_spelt, is_named) =
        (name_before(text, names) == keyword, names.of(text).starts_with(char::is_alphabetic));
    let is_likely = keyword == "layer"
        || names.len() == 1
        || value.is_empty()
        || value.of(text).contains(char::is_numeric);
    number_list::is_list(text, value) && (is_named || is_spelt) || is_spelt && is_named && is_likely
}

fn claims_route(text: &str, keyword: &str, name: Span, value: Span) -> bool {
    let first = value.of(text).split_whitespace().next().unwrap_or_default();
    MOVES.iter().any(|(moves, _)| moves.eq_ignore_ascii_case(first))
        || name_before(text, name) == keyword && is_identifier(name.of(text))
}

/// For a line without a colon: whether it is a declaration up to here, and a value from here on.
pub(in crate::read) fn starts_value(text: &str, keyword: Span, rest: Span) -> bool {
    let names = Span::new(keyword.end(), rest.start()).of(text).split(',');
    let (first, has_names) =
        (rest.of(text).split(is_space).next(), names.map(str::trim).all(is_identifier));
    has_names
        && match keyword.of(text) {
            "loop" | "path" => MOVES.iter().any(|(moves, _)| Some(*moves) == first),
            "value" => rest.of(text).contains(['*', '+']) || rest.of(text).contains(" if "),
            "layer" | "helper" | "unknown" => {
                number_list::is_list(text, rest) && rest.of(text).contains(['-', ','])
            }
            _ => false,
        }
}

pub(in crate::read) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The names before the colon, if the directive declares any.
pub(in crate::read) fn names<'a>(
    text: &'a str,
    directive: &Directive,
) -> impl Iterator<Item = Span> + use<'a> {
    let declares = KEYWORDS.iter().any(|keyword| directive.is(keyword.name));
    directive.argument.tokens(text, |c| c == ',' || is_space(c)).filter(move |_| declares)
}

/// One name, and the line that declares it.
#[derive(Clone, Debug)]
pub struct HiddenLine {
    pub name: Span,
    pub directive: Directive,
    pub(in crate::read) look: Look,
}

/// Reads the declarations, and puts their names, and those that the `genres` bring, into the scope.
pub(in crate::read) fn read(
    source: &Source,
    genres: &[Passage],
    scope: &mut Scope,
    problems: &mut Vec<Diagnostic>,
) -> Vec<HiddenLine> {
    let brought = genres.iter().flat_map(|genre| &genre.rules.scope.hidden);
    scope.hidden.extend(brought.map(|name| HiddenName { span: None, ..name.clone() }));
    let mut lines = Vec::new();
    for &directive in source.all_directives() {
        let Some(keyword) = KEYWORDS.iter().map(|it| it.name).find(|&it| directive.is(it)) else {
            continue;
        };
        let (roles, example): (&[Role], _) = match keyword {
            "unknown" => (&[Role::Unknown], "A"),
            "layer" | "helper" => (&[Role::Layer], "shaded"),
            _ => (&[Role::Route, Role::Step], "track"),
        };
        if directive.argument.is_empty() {
            let message =
                format!("`{keyword}` needs a name before the colon, as in `{keyword} {example}:`");
            problems.push(Diagnostic::bad_directive(directive.name, message));
        }
        for span in names(source.text, &directive) {
            if lines.len() == MAX_NAMES {
                let message = format!(
                    "a puzzle can have at most {MAX_NAMES} layers, unknowns, loops and paths"
                );
                problems.push(Diagnostic::new(Code::TooLarge, span, message));
                return lines;
            }
            if let Some(problem) = objection(source.text, span, scope) {
                problems.push(problem);
                continue;
            }
            let name = span.of(source.text);
            scope.hidden.extend(roles.iter().map(|&role| HiddenName {
                name: name.into(),
                span: Some(span),
                role,
            }));
            lines.push(HiddenLine { name: span, directive, look: Look::default() });
        }
    }
    lines
}

fn objection(text: &str, span: Span, scope: &Scope) -> Option<Diagnostic> {
    let (name, shown) = (span.of(text), prose::excerpt(span.of(text)));
    let problem = |why: &str| Diagnostic::bad_directive(span, format!("`{shown}` {why}"));
    if !is_identifier(name) {
        return Some(problem(
            "cannot be a name; use letters, digits and `_`, and start with a letter",
        ));
    }
    if RESERVED.contains(&name) || Pos::parse_with_margin(name).is_some() || name == "box" {
        return Some(problem("already has a meaning, so it cannot be a name"));
    }
    Some(match scope.hidden.iter().find(|it| Scope::key(&it.name) == Scope::key(name))?.span {
        Some(earlier) => problem("is already declared").see(earlier, "it is declared here"),
        None => problem("is already declared, by a genre in `rules:`"),
    })
}
