//! What both languages share: lines, directives, sections, cells, and diagnostics about them.

pub mod array;
pub mod author;
pub mod cell_names;
pub mod cells;
mod code;
mod diagnostic;
mod directive;
mod directive_reader;
pub mod encoding;
pub mod foreign;
pub mod instructions;
pub mod json;
mod keyword;
mod lines;
mod outline;
mod source;
mod span;
mod typing;

pub use code::{Code, Severity};
pub use diagnostic::{Change, Diagnostic, Edit, Fix, Intent, OrReport, Parsed};
pub use directive::Directive;
pub use directive_reader::DirectiveReader;
pub use keyword::{Choice, Keyword, ValueKind};
pub use lines::{Line, is_invisible, is_space, line_around, line_ending, lines, raw_lines};
pub use outline::{Chunk, Grammar, IsDeclared, Outline};
pub use source::{Item, SectionInfo, Source};
pub use span::Span;

/// A chunk reports at most this many faulty directives of a kind. Nobody reads more.
pub const MAX_REPORTED: usize = 10_000;
