//! A `define` or a `require` whose text has been read, and the faults that only running it shows.

use std::hash::Hash;
use std::sync::Arc;

use base::{fingerprint, prose};
use syntax::{Code, Diagnostic, Edit, Fix, Span};

use super::builtins::{Builtin, Vocabulary};
use super::grammar::{self, Expr, TokenKind};
use super::names::Resolver;
use super::scope::{Mention, Scope, Symbol};

/// A `require` is a definition without a name or parameters.
#[derive(Debug)]
pub struct Definition {
    pub name: Span,
    pub parameters: Vec<(Span, Usage)>,
    /// The text of the expression.
    pub span: Span,
    /// None if it, or a definition that it calls, has a mistake.
    pub(super) body: Option<Expr>,
    /// What each name in the expression stands for, by its index.
    pub mentions: Vec<Option<Mention>>,
    /// It is equal for equal text, as long as the definitions that it calls are equal too.
    pub(super) fingerprint: u128,
}

/// What the expression does with a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Unknown,
    List,
    Number,
}

impl Definition {
    /// Reads the expression at `span`, which may call the definitions in `scope`.
    pub fn read(
        text: &str,
        (name, parameters): (Span, &[Span]),
        span: Span,
        scope: &Scope,
        problems: &mut Vec<Diagnostic>,
    ) -> Definition {
        let mut definition = Definition::broken(name, parameters, span);
        match grammar::parse(text, span) {
            Ok((body, names)) => {
                definition.mentions = vec![None; names];
                let is_sound = Resolver::run(text, &mut definition, &body, scope, problems);
                definition.body = is_sound.then_some(body);
            }
            Err(problem) => problems.push(problem),
        }
        definition.fingerprint = fingerprint(|hasher| {
            parameters.iter().for_each(|parameter| parameter.of(text).hash(hasher));
            span.of(text).hash(hasher);
            definition.callees().for_each(|callee| scope.get(callee).fingerprint.hash(hasher));
        });
        definition
    }

    /// Its name is known, so that its uses raise no further errors.
    pub fn broken(name: Span, parameters: &[Span], span: Span) -> Definition {
        let parameters = parameters.iter().map(|&name| (name, Usage::Unknown)).collect();
        Definition { name, parameters, span, body: None, mentions: Vec::new(), fingerprint: 0 }
    }

    pub fn is_sound(&self) -> bool {
        self.body.is_some()
    }

    /// The index in the scope of each definition that it calls.
    pub(crate) fn callees(&self) -> impl Iterator<Item = usize> {
        self.mentions.iter().flatten().filter_map(|mention| match mention.symbol {
            Symbol::Definition(index) => Some(index),
            _ => None,
        })
    }

    /// Whether its expression has this name in it.
    pub(crate) fn mentions(&self, symbol: Symbol) -> bool {
        self.mentions.iter().flatten().any(|mention| mention.symbol == symbol)
    }

    pub(crate) fn uses_every(&self) -> bool {
        self.mentions(Symbol::Builtin(Builtin::Every))
    }

    pub fn vocabulary(&self, text: &str) -> Vocabulary {
        let parameters = self.parameters.iter().map(|(name, _)| name.of(text).into());
        Vocabulary {
            name: self.name.of(text).replace('-', "_"),
            parameters: Some(parameters.collect()),
            arity: self.parameters.len()..=self.parameters.len(),
            summary: "One of your own definitions.".into(),
        }
    }

    /// How many of its parameters seem to be groups of cells.
    pub fn group_count(&self) -> usize {
        let last_list = self.parameters.iter().rposition(|&(_, usage)| usage == Usage::List);
        last_list.map_or(0, |last| last + 1)
    }

    /// A line that uses it, as in `exactly times,digit: cells`.
    pub fn usage(&self, text: &str, groups: usize) -> String {
        let names = Vec::from_iter(self.parameters.iter().map(|(name, _)| name.of(text)));
        let head = format!("{} {}", self.name.of(text), names[groups..].join(","));
        format!("{}: {}", head.trim_end(), names[..groups].join(" | ")).trim_end().into()
    }

    /// The expression without its comments and line breaks.
    pub fn one_line(&self, text: &str) -> String {
        one_line(text, self.span)
    }
}

pub(super) fn one_line(text: &str, span: Span) -> String {
    let (mut line, mut end) = (String::new(), span.start());
    for token in grammar::tokens(text, span).filter(|token| token.kind != TokenKind::Comment) {
        if token.span.start() > end && !token.closes() && !line.ends_with(['(', '[']) {
            line.push(' ');
        }
        line += token.text;
        end = token.span.end();
    }
    prose::printable_text(line.trim_start())
}

/// Why a definition could not be run. It holds no place in the file, so it outlives edits elsewhere.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub message: Arc<str>,
    /// What should stand in its place.
    replacement: Option<Arc<str>>,
    /// The fingerprint of the definition in which it lies.
    owner: u128,
    /// It counts from the start of that definition's expression.
    span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    /// The expression is wrong for any cells and numbers, as when a list stands where a number must.
    Expression,
    /// These particular cells or numbers do not suit it, as when an index is past the end.
    Arguments,
    /// It gives a list, which is of use only to another definition.
    NotARule,
    TooLarge,
    /// It compares digits where it seems to ask about places. The rule holds as it is written.
    TestOfPlace,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, owner: &Definition, span: Span, message: &str) -> Fault {
        let span = span.shifted(-(owner.span.start() as isize));
        Fault { kind, message: message.into(), replacement: None, owner: owner.fingerprint, span }
    }

    pub(super) fn mended_by(self, replacement: String) -> Fault {
        Fault { replacement: Some(replacement.into()), ..self }
    }

    /// The fault at its token, which is in `definition` or in one that it calls.
    pub(crate) fn diagnostic(&self, definition: &Definition, scope: &Scope) -> Diagnostic {
        let mut candidates = std::iter::once(definition).chain(scope.iter().rev());
        let owner = candidates.find(|it| it.fingerprint == self.owner);
        let span = owner.map_or(definition.span, |it| self.span.shifted(it.span.start() as isize));
        let code = match self.kind {
            FaultKind::TooLarge => Code::TooLarge,
            FaultKind::TestOfPlace => Code::ComparesDigits,
            FaultKind::Expression | FaultKind::Arguments | FaultKind::NotARule => {
                Code::BadDirective
            }
        };
        let fix = self.replacement.as_deref().map(|text| {
            Fix::new(format!("Change to `{}`", prose::excerpt(text)), vec![Edit::new(span, text)])
        });
        Diagnostic::new(code, span, &*self.message).with_fixes(fix)
    }
}
