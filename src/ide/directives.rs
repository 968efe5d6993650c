//! What is the same in both languages: help with directives, comments and frames.

use super::page::Page;
use super::{Completion, Markup, Token};
use crate::base::Pos;
use crate::syntax::cells::is_rule;
use crate::syntax::{self, Code, Directive, Edit, Grammar, Item, Line, Source, Span, is_space};

fn directive_at<'a>(source: &Source<'a>, offset: usize) -> Option<&'a Directive> {
    let line = syntax::line_around(source.text, Span::point(offset));
    source.directives.iter().find(|directive| line.contains(directive.name))
}

fn values(page: &dyn Page, directive: &Directive) -> Vec<(&'static str, &'static str)> {
    match directive.keyword {
        Some("allow") => {
            Code::ALL.iter().map(|code| (code.name(), code.severity().name())).collect()
        }
        keyword => keyword.map_or(Vec::new(), |keyword| page.values(keyword)),
    }
}

pub(super) fn hover(
    source: &Source,
    grammar: &dyn Grammar,
    page: &dyn Page,
    offset: usize,
) -> Option<(Span, Markup)> {
    let (directive, cursor) = (directive_at(source, offset)?, Span::point(offset));
    let (span, known) = match directive.words(source.text).find(|word| word.touches(cursor)) {
        Some(word) => (word, values(page, directive)),
        None => {
            (directive.name, grammar.keywords().iter().map(|it| (it.name, it.summary)).collect())
        }
    };
    let (name, meaning) = known
        .into_iter()
        .find(|it| span.touches(cursor) && it.0.eq_ignore_ascii_case(span.of(source.text)))?;
    let mut markup = Markup::titled(name);
    markup.say(meaning.replace('`', ""));
    Some((span, markup))
}

pub(super) fn completions(
    source: &Source,
    grammar: &dyn Grammar,
    page: &dyn Page,
    offset: usize,
) -> Vec<Completion> {
    let text = source.text;
    let line = Line::new(text, syntax::line_around(text, Span::point(offset)));
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let before = text[line.whole.start()..offset].trim_end_matches(is_word);
    let word = Span::new(
        line.whole.start() + before.len(),
        line.whole.end() - text[offset..line.whole.end()].trim_start_matches(is_word).len(),
    );
    let directive = directive_at(source, offset);
    let (choices, suffix) = match directive {
        _ if offset > line.code.end() => return Vec::new(),
        Some(directive) if before.contains(':') => (values(page, directive), ""),
        _ if before.chars().all(is_space)
            && (directive.is_some() || word.end() >= line.content.end()) =>
        {
            let typed = text[word.start()..offset].to_lowercase();
            let keywords = grammar.keywords().iter().filter(|it| it.name.starts_with(&typed));
            (
                keywords.map(|it| (it.name, it.summary)).collect(),
                if directive.is_some() { "" } else { ": " },
            )
        }
        _ => return Vec::new(),
    };
    let complete = |(name, detail): (&str, &str)| Completion {
        label: name.into(),
        detail: detail.replace('`', ""),
        edit: Edit::new(word, format!("{name}{suffix}")),
        is_keyword: true,
    };
    choices.into_iter().map(complete).collect()
}

/// Adds directives, comments and frames to a page's own tokens, which win where they overlap.
pub(super) fn with_tokens(source: &Source, mut tokens: Vec<(Span, Token)>) -> Vec<(Span, Token)> {
    let text = source.text;
    tokens.retain(|token| !token.0.of(text).chars().all(is_space) && source.span.contains(token.0));
    tokens.sort_unstable();
    let mut added = Vec::new();
    for item in source.items() {
        let line = match item {
            Item::Line(line) => {
                added.extend(
                    line.content.tokens(text, |c| !is_rule(c)).map(|span| (span, Token::Frame)),
                );
                line
            }
            Item::Directive(it) => {
                added.extend([(it.name, Token::Directive), (it.argument, Token::Given)]);
                let kind = |word: Span| {
                    if Pos::parse(word.of(text)).is_some() { Token::Reference } else { Token::Text }
                };
                added.extend(it.words(text).map(|word| (word, kind(word))));
                Line::new(text, Span::new(it.value.end(), syntax::line_around(text, it.name).end()))
            }
        };
        added.extend(line.comment(text).map(|span| (span, Token::Comment)));
    }
    added.retain(|&(span, _)| {
        let next = tokens.get(tokens.partition_point(|token| token.0.end() <= span.start()));
        !span.is_empty() && next.is_none_or(|token| token.0.start() >= span.end())
    });
    tokens.append(&mut added);
    tokens.sort_unstable();
    tokens
}

/// Writes each known directive as `name ARGUMENT: value`.
pub(super) fn format(source: &Source) -> Vec<Edit> {
    let text = source.text;
    let edit = |directive: &Directive| {
        let (name, line) = (directive.keyword?, syntax::line_around(text, directive.name));
        let colon = directive.name.end() + text[directive.name.end()..].find(':')?;
        let (argument, end) = (
            directive.argument.of(text),
            if directive.value.is_empty() { colon + 1 } else { directive.value.start() },
        );
        let space = |is_needed: bool| if is_needed { " " } else { "" };
        let head = format!(
            "{name}{}{argument}:{}",
            space(!argument.is_empty()),
            space(!directive.value.is_empty())
        );
        // A space ahead of `#` would turn the value into a comment.
        let is_safe =
            !line.of(text).contains('"') && !directive.value.of(text).starts_with(['#', '/']);
        is_safe.then(|| Edit::new(Span::new(line.start(), end), head))
    };
    source.directives.iter().filter(|it| source.span.contains(it.name)).filter_map(edit).collect()
}
