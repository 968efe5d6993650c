//! Help with `define` and `require`. It works from tokens wherever it can, since an expression that
//! is being typed has no tree.

mod completion;
mod hover;
mod signature;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use sudoku::expression::grammar::{self, KEYWORDS, TokenKind};
use sudoku::expression::{Definition, HiddenName, Mention, Role, Scope, Symbol};
use sudoku::read::OwnRules;
use sudoku::read::own_lines::{LOOK, USE};
use syntax::{Source, Span, ValueKind, line_around};

use crate::analysis::{Occurrence, Token};

/// The setter's own rules, as one chunk sees them.
#[derive(Clone, Copy)]
pub(super) struct Expressions<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) rules: &'a OwnRules,
}

impl<'a> Expressions<'a> {
    /// Those that are written in this chunk.
    fn definitions(self) -> impl Iterator<Item = &'a Definition> {
        self.rules.all().filter(move |definition| self.source.span.contains(definition.span))
    }

    /// The one whose expression the cursor is in, or at the end of.
    fn definition_at(self, offset: usize) -> Option<&'a Definition> {
        self.definitions().find(|definition| {
            let end = line_around(self.source.text, definition.span).end();
            (definition.span.start()..=end).contains(&offset)
        })
    }

    /// The names in an expression. If it could not be parsed, they are guessed word by word.
    fn mentions(self, definition: &Definition) -> Vec<Mention> {
        if !definition.mentions.is_empty() {
            return definition.mentions.iter().flatten().copied().collect();
        }
        let text = self.source.text;
        let words = grammar::tokens(text, definition.span).filter(|it| it.kind == TokenKind::Word);
        let mention = |word: grammar::Token| {
            let mut parameters = definition.parameters.iter().enumerate();
            let parameter = parameters.find(|(_, (name, _))| name.of(text) == word.text);
            let variable =
                parameter.map(|(slot, &(declaration, _))| Symbol::Variable { slot, declaration });
            Some(Mention {
                span: word.span,
                symbol: variable.or_else(|| self.rules.scope.resolve(word.text))?,
            })
        };
        words.filter_map(mention).collect()
    }

    /// Outside expressions, each place that names a definition, with its index.
    fn named_definitions(self) -> impl Iterator<Item = (Span, usize)> {
        let Expressions { source, rules } = self;
        let declared = rules.scope.iter().map(|definition| definition.name).zip(0..);
        let used = source.own_directives().iter().filter_map(move |directive| {
            let name = directive.is(USE.name).then_some(directive.name);
            let name = name.or(directive.is(LOOK.name).then_some(directive.argument))?;
            Some((name, rules.scope.index_of(name.of(source.text))?))
        });
        declared.filter(move |&(name, _)| source.span.contains(name)).chain(used)
    }

    /// Outside expressions, each place that names something hidden, with its index in the scope.
    fn named_hidden(self) -> Vec<(Span, usize)> {
        let (Expressions { source, rules }, text) = (self, self.source.text);
        let index = |is_it: &dyn Fn(&HiddenName) -> bool| rules.scope.hidden.iter().position(is_it);
        let mut named = Vec::new();
        for directive in source.own_directives() {
            let is_constraint = directive.keyword.is_some_and(|it| it.value == ValueKind::Cells);
            let words = directive.argument.tokens(text, |c| c == ',' || c.is_whitespace());
            for word in words.chain(directive.is(USE.name).then_some(directive.name)) {
                let is_it = |it: &HiddenName| match it.role {
                    _ if it.span == Some(word) => true,
                    Role::Unknown => {
                        is_constraint && word != directive.name && it.name == word.of(text)
                    }
                    _ => {
                        (word == directive.name || directive.is(LOOK.name))
                            && Scope::key(&it.name) == Scope::key(word.of(text))
                    }
                };
                named.extend(index(&is_it).map(|index| (word, index)));
            }
        }
        named
    }

    /// In the order of the text.
    pub(super) fn occurrences(self) -> Vec<Occurrence> {
        let Expressions { source, rules } = self;
        let mut originals = FxHashMap::default();
        let declare = |definition: &Definition| {
            let key = Scope::key(definition.name.of(source.text));
            (definition.name, *originals.entry(key).or_insert(definition.name))
        };
        let declared = Vec::from_iter(rules.scope.iter().map(declare));
        let occurrence = |span, (declaration, original), is_in_expression| Occurrence {
            span,
            declaration,
            original,
            is_in_expression,
        };
        let outside = |(span, index): (Span, usize)| occurrence(span, declared[index], false);
        let mut occurrences: Vec<Occurrence> = self.named_definitions().map(outside).collect();
        // The name of a step begins with that of its loop.
        let hidden = |(span, index): (Span, usize)| {
            let HiddenName { name, span: declaration, .. } = &rules.scope.hidden[index];
            Some((Span::at(span.start(), name.len()), ((*declaration)?, (*declaration)?)))
        };
        let named = self.named_hidden().into_iter().filter_map(hidden);
        occurrences.extend(named.map(|(span, declarations)| occurrence(span, declarations, true)));
        for definition in self.definitions() {
            let parameters = definition.parameters.iter().map(|&(name, _)| (name, (name, name)));
            let mentions = self.mentions(definition).into_iter().filter_map(|it| match it.symbol {
                Symbol::Variable { declaration, .. } => Some((it.span, (declaration, declaration))),
                Symbol::Definition(index) => Some((it.span, declared[index])),
                Symbol::Hidden(index) => hidden((it.span, index)),
                _ => None,
            });
            let inside = |(span, declarations)| occurrence(span, declarations, true);
            occurrences.extend(parameters.chain(mentions).map(inside));
        }
        occurrences.sort_unstable_by_key(|occurrence| occurrence.span);
        occurrences
    }

    /// Where the name at the cursor is declared.
    pub(super) fn declaration(self, offset: usize) -> Option<Span> {
        let mut occurrences = self.occurrences().into_iter();
        Some(occurrences.find(|it| it.span.touches(Span::point(offset)))?.declaration)
    }

    /// The other places in the chunk that have the name at the cursor.
    pub(super) fn highlights(self, offset: usize) -> Vec<Span> {
        let declaration = self.declaration(offset);
        let own = self.occurrences().into_iter().filter(|it| Some(it.declaration) == declaration);
        own.map(|occurrence| occurrence.span).collect()
    }

    pub(super) fn tokens(self) -> Vec<(Span, Token)> {
        let text = self.source.text;
        let mut tokens = Vec::new();
        for definition in self.definitions() {
            tokens.push((definition.name, Token::Function));
            tokens.extend(definition.parameters.iter().map(|&(name, _)| (name, Token::Reference)));
            for token in grammar::tokens(text, definition.span) {
                let kind = match token.kind {
                    TokenKind::Number => Token::Given,
                    TokenKind::Sign => Token::Frame,
                    TokenKind::Comment => Token::Comment,
                    TokenKind::Word if KEYWORDS.contains(&token.text) => Token::Directive,
                    TokenKind::Word if text[token.span.end()..].starts_with('(') => Token::Function,
                    TokenKind::Word => Token::Reference,
                };
                tokens.push((token.span, kind));
            }
        }
        tokens
    }
}
