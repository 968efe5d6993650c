//! What is the same in both languages: help with directives, comments and frames.

use base::Pos;
use syntax::cells::is_rule;
use syntax::{Choice, Directive, Edit, Grammar, Item, Keyword, Line, Source, Span, is_space};

use crate::analysis::{Completion, Markup, Token};

fn directive_at<'a>(source: &Source<'a>, offset: usize) -> Option<&'a Directive> {
    let line = syntax::line_around(source.text, Span::point(offset));
    source.directives.iter().find(|directive| line.contains(directive.name))
}

fn names(grammar: &dyn Grammar) -> Vec<Choice> {
    grammar.keywords().iter().map(|keyword| (keyword.name, keyword.summary)).collect()
}

fn values(directive: &Directive) -> Vec<Choice> {
    directive.keyword.map_or(Vec::new(), |keyword| (keyword.choices)())
}

pub(super) fn hover(
    source: &Source,
    grammar: &dyn Grammar,
    offset: usize,
) -> Option<(Span, Markup)> {
    let directive = directive_at(source, offset)?;
    let cursor = Span::point(offset);
    let (span, choices) = match directive.words(source.text).find(|word| word.touches(cursor)) {
        Some(word) => (word, values(directive)),
        None if directive.name.touches(cursor) => (directive.name, names(grammar)),
        None => return None,
    };
    let typed = span.of(source.text);
    let (name, meaning) = choices.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(typed))?;
    let mut markup = Markup::titled(name);
    markup.say(meaning.replace('`', ""));
    Some((span, markup))
}

pub(super) fn completions(
    source: &Source,
    grammar: &dyn Grammar,
    offset: usize,
) -> Vec<Completion> {
    let text = source.text;
    let line = Line::new(text, syntax::line_around(text, Span::point(offset)));
    let is_in_comment = offset > line.code.end();
    if is_in_comment || source.is_in_expression(offset) {
        return Vec::new();
    }
    let word = line.word_around(text, offset, |c| c.is_ascii_alphanumeric() || c == '-');
    let before = &text[line.whole.start()..word.start()];
    let directive = directive_at(source, offset);
    if let Some(directive) = directive
        && before.contains(':')
    {
        // After `=` stands the value of an option.
        let choices = values(directive).into_iter().filter(|_| !before.ends_with('='));
        return choices.map(|choice| Completion::keyword(word, choice, "")).collect();
    }
    let is_first = before.chars().all(is_space);
    let is_last = word.end() >= line.content.end();
    let may_be_name = is_first && (is_last || directive.is_some());
    let typed = text[word.start()..offset].to_lowercase();
    let keywords =
        grammar.keywords().iter().filter(|it| may_be_name && it.name.starts_with(&typed));
    let completion = |keyword: &Keyword| {
        let suffix = match (directive, keyword.needs_argument) {
            (Some(_), _) => "",
            (None, true) => " ",
            (None, false) => ": ",
        };
        Completion::keyword(word, (keyword.name, keyword.summary), suffix)
    };
    keywords.map(completion).collect()
}

/// Adds directives, comments and frames to a chunk's own tokens, which win where they overlap.
pub(super) fn with_tokens(source: &Source, mut tokens: Vec<(Span, Token)>) -> Vec<(Span, Token)> {
    tokens.retain(|&(span, _)| {
        source.span.contains(span) && !span.of(source.text).chars().all(is_space)
    });
    tokens.sort_unstable();
    let mut shared = shared_tokens(source);
    shared.retain(|&(span, _)| !span.is_empty() && !overlaps_any(span, &tokens));
    tokens.append(&mut shared);
    tokens.sort_unstable();
    tokens
}

/// `tokens` are in order.
fn overlaps_any(span: Span, tokens: &[(Span, Token)]) -> bool {
    let next = tokens.partition_point(|(token, _)| token.end() <= span.start());
    tokens.get(next).is_some_and(|(token, _)| token.start() < span.end())
}

fn shared_tokens(source: &Source) -> Vec<(Span, Token)> {
    let text = source.text;
    let mut tokens = Vec::new();
    for item in source.items() {
        let comment = match item {
            Item::Line(line) => {
                let frames = line.content.tokens(text, |c| !is_rule(c));
                tokens.extend(frames.map(|span| (span, Token::Frame)));
                line.comment(text)
            }
            Item::Directive(directive) => {
                tokens.push((directive.name, Token::Directive));
                tokens.push((directive.argument, Token::Given));
                for word in directive.words(text) {
                    let is_cell = Pos::parse_with_margin(word.of(text)).is_some();
                    tokens.push((word, if is_cell { Token::Reference } else { Token::Text }));
                }
                // A `#` within a title starts no comment.
                let line_end = syntax::line_around(text, directive.name).end();
                Line::new(text, Span::new(directive.value.end(), line_end)).comment(text)
            }
        };
        if let Some(comment) = comment {
            tokens.push((comment, Token::Comment));
        }
    }
    tokens
}

/// Writes each known directive as `name ARGUMENT: value`.
pub(super) fn format(source: &Source) -> Vec<Edit> {
    let own = source.directives.iter().filter(|directive| source.span.contains(directive.name));
    own.filter_map(|directive| format_head(source.text, directive)).collect()
}

/// Rewrites what stands ahead of the value.
fn format_head(text: &str, directive: &Directive) -> Option<Edit> {
    // A name that the author has defined keeps its spelling.
    let (known, typed) = (directive.keyword?.name, directive.name.of(text));
    let mut head = if known.eq_ignore_ascii_case(typed) { known } else { typed }.to_owned();
    let line = syntax::line_around(text, directive.name);
    // Quotes may be a spreadsheet's, and a space ahead of `#` would turn the value into a comment.
    if line.of(text).contains('"') || directive.value.of(text).starts_with(['#', '/']) {
        return None;
    }
    if !directive.argument.is_empty() {
        head.push(' ');
        head += directive.argument.of(text);
    }
    head.push(':');
    let end = if directive.value.is_empty() {
        let after = directive.name.cover(directive.argument).end();
        after
            + text[after..line.end()]
                .find(':')
                .filter(|&at| text[after..][..at].trim().is_empty())?
            + 1
    } else {
        head.push(' ');
        directive.value.start()
    };
    Some(Edit::new(Span::new(line.start(), end), head))
}
