//! What each language can say about one chunk of a document, and the plain data that it says it in.

mod diagnostics;
mod figure;
mod items;
mod markup;
mod operations;
mod picture;
mod redraw;
mod similar;

use base::Budget;
use syntax::{Change, Code, Diagnostic, Edit, SectionInfo, Source, Span};

pub(crate) use self::diagnostics::{Diagnostics, PerCode};
pub use self::figure::{Clue, Figure, Game, HiddenWord, Message, SpokenMark};
pub use self::items::{Assist, CellState, Completion, Form, Hint, OutlineItem, Signature, Token};
pub(crate) use self::items::{Meaning, Occurrence};
pub use self::markup::{Markup, Notation};
pub(crate) use self::operations::check_cells;
pub use self::operations::{Offer, Operation, PaletteItem};
pub use self::picture::{DrawnConstraint, DrawnSuggestion, HintStage, Preview, SolvingPath, View};
pub(crate) use self::redraw::Redraw;
pub use self::similar::{Likeness, Originals, Resemblance};
use crate::env::Env;

/// The change that an action makes, or why it makes none.
pub(crate) type Attempt = Result<Change, String>;

pub(crate) const MISREAD: &str =
    "nothing was changed, because the new text would be read as a different puzzle";

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) env: Env<'a>,
    /// Where fixes are asked for. Elsewhere the costly ones are left out.
    pub(crate) fixes_at: Option<Span>,
}

impl Context<'_> {
    pub(crate) fn wants_fixes(&self, span: Span) -> bool {
        self.fixes_at.is_some_and(|asked| asked.touches(span))
    }

    /// Runs an optional search, on at most so many steps.
    pub(crate) fn search<T>(&self, steps: u64, work: impl FnOnce(&Budget) -> T) -> T {
        self.env.budget().within(steps, work)
    }

    /// Says that the search ended before `what` was known.
    pub(crate) fn undecided(&self, span: Span, what: &str) -> Option<Diagnostic> {
        let message =
            format!("undecided: the search reached its limit before it could tell {what}");
        Some(Diagnostic::new(Code::Undecided, span, message))
    }
}

/// A chunk that has been read, in either language.
pub(crate) trait Analysis: Checks + Lookups + Rewrites + Puzzles {}

impl<T: Checks + Lookups + Rewrites + Puzzles> Analysis for T {}

/// What is wrong with the chunk.
pub(crate) trait Checks {
    fn section_info(&self) -> &SectionInfo;
    /// What the reader found.
    fn problems(&self) -> &[Diagnostic];
    /// Adds what the checks find to what the reader found.
    fn check(&self, diagnostics: &mut Diagnostics);
    /// A fingerprint and a place for each puzzle that no other may repeat.
    fn identities(&self) -> Vec<(u128, Span)> {
        Vec::new()
    }
    /// The operations in the rules of the setter's own, with which the time for reading grows.
    fn size_of_rules(&self) -> usize {
        0
    }
    /// What each finished puzzle shares with its disguises, and its place.
    fn likenesses(&self) -> Vec<(Likeness, Span)>;
}

/// What an editor shows in and beside the text.
pub(crate) trait Lookups {
    fn hover(&self, offset: usize) -> Option<(Span, Markup)>;
    fn hints(&self) -> Vec<Hint>;
    fn highlights(&self, offset: usize) -> Vec<Span>;
    fn definition(&self, offset: usize) -> Option<Span>;
    /// Those of the grids and the lists. They do not overlap.
    fn tokens(&self) -> Vec<(Span, Token)>;
    /// For a place that is not in a directive's name.
    fn completions(&self, offset: usize) -> Vec<Completion>;
}

/// Changes to the text, and the meanings that they are read back against.
pub(crate) trait Rewrites {
    /// The actions that suit this place, beyond the fixes.
    fn assists(&self, offset: usize) -> Vec<Assist>;
    fn run_assist(&self, id: &str, offset: usize) -> Attempt;
    fn forms(&self) -> Vec<Form>;
    /// The edits that redraw the grids.
    fn format(&self) -> Vec<Edit>;
    fn meanings(&self) -> Vec<Meaning>;
}

/// The puzzles one by one. An `index` is among the `outline_items`.
pub(crate) trait Puzzles {
    fn outline_items(&self) -> Vec<OutlineItem>;
    fn summary(&self, index: usize) -> String;
    fn preview(&self, index: usize, view: View) -> Preview;
    /// Carries out a gesture in the preview.
    fn operate(&self, index: usize, operation: &Operation) -> Attempt;
    fn figure(&self, index: usize) -> Result<Figure, String>;
    fn game(&self, index: usize) -> Result<Game, String>;
    /// Why the puzzle is not ready to publish, if it is not.
    fn caveat(&self, index: usize) -> Option<String>;
}
