//! Completes the names in an expression, and defined names at the start of a line.

use std::sync::Arc;

use sudoku::Presentation;
use sudoku::expression::grammar::{self, KEYWORDS, TokenKind};
use sudoku::expression::{Definition, Role, Symbol};
use sudoku::read::own_lines::is_in_name;
use syntax::{Edit, Line, Span, line_around};

use super::Expressions;
use crate::analysis::Completion;

impl Expressions<'_> {
    pub(in super::super) fn completions(self, offset: usize) -> Vec<Completion> {
        let text = self.source.text;
        let line = Line::new(text, line_around(text, Span::point(offset)));
        let (word, choices) = match self.definition_at(offset) {
            _ if offset > line.code.end() => return Vec::new(),
            Some(definition) => (
                line.word_around(text, offset, |c| c.is_alphanumeric() || c == '_'),
                self.names(definition),
            ),
            None => {
                let word = line.word_around(text, offset, is_in_name);
                let is_alone = line.content.is_empty() || line.content == word;
                (word, if is_alone { self.directives() } else { Vec::new() })
            }
        };
        let typed = &text[word.start()..offset];
        let completion = |Choice { label, detail, suffix }| Completion {
            edit: Edit::new(word, format!("{label}{suffix}")),
            is_keyword: !suffix.is_empty() || KEYWORDS.contains(&&*label),
            label,
            detail,
        };
        choices
            .into_iter()
            .filter(|choice| choice.label.starts_with(typed))
            .map(completion)
            .collect()
    }

    /// The nearest names come first.
    fn names(self, definition: &Definition) -> Vec<Choice> {
        let text = self.source.text;
        let mut choices: Vec<Choice> = Vec::new();
        let mut offer = |label: &str, detail: &str| {
            if choices.iter().all(|choice| choice.label != label) {
                choices.push(Choice { label: label.into(), detail: detail.into(), suffix: "" });
            }
        };
        let mut is_declaring = false;
        for token in grammar::tokens(text, definition.span).take(MAX_TOKENS) {
            match token.text {
                "for" | "in" => is_declaring = token.text == "for",
                name if is_declaring && token.kind == TokenKind::Word => {
                    offer(name, "An item of a list")
                }
                _ => {}
            }
        }
        definition.parameters.iter().for_each(|(name, _)| offer(name.of(text), "A parameter"));
        for (symbol, vocabulary) in self.rules.scope.vocabulary(text) {
            let is_below = matches!(symbol, Symbol::Definition(index)
                if !definition.name.is_empty() && self.rules.scope.get(index).name >= definition.name);
            if !is_below {
                offer(
                    &vocabulary.name,
                    &format!("{}: {}", vocabulary.signature(), vocabulary.summary),
                );
            }
        }
        KEYWORDS.iter().for_each(|keyword| offer(keyword, "A keyword"));
        choices
    }

    fn directives(self) -> Vec<Choice> {
        let choice = |(definition, presentation): (&Definition, &Arc<Presentation>)| {
            let groups = definition.group_count();
            Choice {
                label: presentation.name.clone(),
                detail: (presentation.look.sentence.clone())
                    .unwrap_or_else(|| definition.usage(self.source.text, groups)),
                suffix: if groups < definition.parameters.len() { " " } else { ": " },
            }
        };
        let parts = self
            .rules
            .scope
            .hidden
            .iter()
            .filter(|it| matches!(it.role, Role::Layer | Role::Route));
        let given = parts.map(|it| Choice {
            label: it.name.clone(),
            detail: "Gives a part of it away.".into(),
            suffix: ": ",
        });
        self.rules.scope.iter().zip(&self.rules.presentations).map(choice).chain(given).collect()
    }
}

/// The names of loops are looked for among so many tokens.
const MAX_TOKENS: usize = 2000;

struct Choice {
    label: String,
    detail: String,
    suffix: &'static str,
}
