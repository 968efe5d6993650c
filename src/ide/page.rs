//! One chunk of a document, read in its language.

use super::{Effort, Env, Markup, Report};
use crate::render::Figure;
use crate::syntax::{Code, Edit, Finding, Heading, Source, Span};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) source: Source<'a>,
    pub(super) env: Env<'a>,
    /// Where fixes are asked for. Elsewhere the costly ones are left out.
    pub(super) fixes_at: Option<Span>,
}

impl Context<'_> {
    pub(super) fn wants_fixes(&self, span: Span) -> bool {
        self.fixes_at.is_some_and(|asked| asked.touches(span))
    }

    /// Says that the time ran out before `what` was known, unless a fuller search is to come.
    pub(super) fn undecided(&self, span: Span, what: &str) -> Option<Finding> {
        if self.env.effort != Effort::Full {
            return None;
        }
        let message = format!("undecided: the search ended at its limit before it knew {what}");
        Some(Finding::new(Code::Undecided, span, message))
    }
}

/// What each language provides.
pub(super) trait Page {
    fn heading(&self) -> &Heading;
    /// What the reader found.
    fn problems(&self) -> &[Finding];
    fn check(&self) -> Report;
    fn hover(&self, offset: usize) -> Option<(Span, Markup)>;
    /// The titles of the actions that suit this place, beyond the fixes.
    fn tools(&self, offset: usize) -> Vec<&'static str>;
    /// The edits of one of those actions, or why there are none.
    fn run_tool(&self, title: &str, offset: usize) -> Result<Vec<Edit>, String>;
    fn listings(&self) -> Vec<Listing>;
    /// One line about the puzzle with this index among the `listings`.
    fn summary(&self, index: usize) -> String;
    fn preview(&self, index: usize, view: View) -> Preview;
    fn figure(&self, index: usize) -> Result<Figure, String>;
    fn hints(&self) -> Vec<Hint>;
    fn highlights(&self, offset: usize) -> Vec<Span>;
    fn definition(&self, offset: usize) -> Option<Span>;
    /// Those of the grids and the lists. They do not overlap.
    fn tokens(&self) -> Vec<(Span, Token)>;
    /// For a place that is not in a directive's name.
    fn completions(&self, offset: usize) -> Vec<Completion>;
    /// The words that a directive's value can be made of, each with its meaning.
    fn values(&self, keyword: &str) -> Vec<(&'static str, &'static str)>;
    /// The edits that redraw the grids.
    fn format(&self) -> Vec<Edit>;
    /// One number for each puzzle, which formatting must not change.
    fn meaning(&self) -> Vec<u128>;
    /// The puzzle as a SudokuPad link, in a language that has them.
    fn link(&self, _index: usize) -> Option<Result<String, String>> {
        None
    }
}

/// A puzzle in the outline of its document.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub(crate) name: Option<String>,
    pub(crate) detail: String,
    /// With its title and directives, if it has its section to itself.
    pub(crate) span: Span,
    /// Its first row.
    pub(crate) anchor: Span,
}

/// Text to show at the end of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub(crate) offset: usize,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Token {
    /// A given, or a letter that a word uses.
    Given,
    /// An empty cell, or filler.
    Blank,
    Frame,
    Comment,
    Directive,
    /// A directive's value, or an entry.
    Text,
    /// The name of a cell.
    Reference,
}

#[derive(Clone, Debug)]
pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) detail: String,
    pub(crate) edit: Edit,
    /// Whether it is a directive or a keyword, and not a digit or a word.
    pub(crate) is_keyword: bool,
}

/// What a preview shows beyond the puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    pub(crate) candidates: bool,
    pub(crate) solution: bool,
    /// The index of a logical step.
    pub(crate) step: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Preview {
    pub(crate) svg: String,
    pub(crate) cells: Vec<Span>,
    /// How many steps there are, and the words for the one shown.
    pub(crate) steps: Option<(usize, String)>,
}
