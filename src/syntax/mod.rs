//! What both languages share: lines, directives, sections, cells, and findings about them.

pub(crate) mod array;
pub(crate) mod cells;
mod code;
mod directive;
pub(crate) mod encoding;
mod finding;
pub(crate) mod foreign;
mod lines;
mod outline;
mod source;
mod span;

pub(crate) use code::{Code, Severity};
pub(crate) use directive::{Directive, Keyword};
pub(crate) use finding::{Change, Edit, Finding, Fix, Intent, OrReport};
pub(crate) use lines::{Line, is_invisible, is_space, line_around, line_ending, lines, raw_lines};
pub(crate) use outline::{Chunk, Grammar, Outline};
pub(crate) use source::{Heading, Item, Source};
pub(crate) use span::Span;

/// A chunk reports at most this many faulty directives of a kind. Nobody reads more.
pub(crate) const MAX_REPORTED: usize = 10_000;
