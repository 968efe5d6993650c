//! The small answers of an analysis, each about a place in the text.

use syntax::{Edit, Span};

/// A puzzle in the outline of its document.
#[derive(Clone, Debug)]
pub struct OutlineItem {
    pub name: Option<String>,
    pub detail: String,
    /// With its title and directives, if it has its section to itself.
    pub span: Span,
    /// Its first row.
    pub anchor: Span,
}

/// Text to show at the end of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub offset: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    /// A given, or a letter that a word uses.
    Given,
    /// An empty cell, or filler.
    Blank,
    Frame,
    Comment,
    Directive,
    /// A directive's value, or an entry.
    Text,
    /// The name of a cell or of a variable.
    Reference,
    Function,
}

/// The parameters of what is being written.
#[derive(Clone, Debug)]
pub struct Signature {
    pub label: String,
    /// They stand in the label, in this order.
    pub parameters: Vec<String>,
    pub active: usize,
    pub summary: String,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub detail: String,
    pub edit: Edit,
    /// Whether it is a directive or a keyword, and not a digit or a word.
    pub is_keyword: bool,
}

impl Completion {
    /// Puts a word of the language in the place of `span`, with what has to follow it.
    pub(crate) fn keyword(span: Span, (name, meaning): (&str, &str), suffix: &str) -> Completion {
        let edit = Edit::new(span, format!("{name}{suffix}"));
        Completion { label: name.into(), detail: meaning.replace('`', ""), edit, is_keyword: true }
    }

    /// Puts a digit, a cell or a word in the place of `span`.
    pub(crate) fn value(span: Span, label: String, detail: String) -> Completion {
        Completion { edit: Edit::new(span, &label), label, detail, is_keyword: false }
    }
}

/// An action as a menu lists it. Its edits are made once it is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assist {
    pub id: &'static str,
    pub title: &'static str,
}

impl Assist {
    pub(crate) const fn new(id: &'static str, title: &'static str) -> Assist {
        Assist { id, title }
    }
}

/// A grid that was read whole, so that its cells can be typed over.
#[derive(Clone, Debug)]
pub struct Form {
    pub columns: usize,
    /// In reading order.
    pub cells: Vec<(Span, CellState)>,
    /// The digits as they are written. A word grid takes any letter, and lists none.
    pub symbols: Vec<String>,
    /// How the grid writes an empty cell.
    pub blank: String,
    /// The keys that stand for one.
    pub blank_keys: Vec<String>,
    pub is_lower_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Empty,
    Filled,
    Hole,
}

/// What a puzzle is, apart from how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Meaning {
    pub(crate) fingerprint: u128,
    /// Whether the whole grid and all its rules were read.
    pub(crate) is_sound: bool,
}

/// A place where a declared name is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub(crate) span: Span,
    pub(crate) declaration: Span,
    /// The declaration among the defaults that its own overrides, or else its own again.
    pub(crate) original: Span,
    /// Whether it stands in an expression, where `_` takes the place of `-`.
    pub(crate) is_in_expression: bool,
}
