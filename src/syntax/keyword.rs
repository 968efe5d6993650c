//! The table of a language's directives. Reading, completion, hover and spelling hints all use it.

use super::{Code, Span, author, instructions};

/// A word that may be written, and its meaning.
pub type Choice = (&'static str, &'static str);

#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    pub name: &'static str,
    pub summary: &'static str,
    /// Whether something may stand between the name and the colon.
    pub takes_argument: bool,
    /// Whether something has to.
    pub needs_argument: bool,
    /// The signs that its argument may have, beyond those of a number.
    pub(crate) argument_signs: &'static str,
    pub value: ValueKind,
    /// The words that its value can be made of.
    pub choices: fn() -> Vec<Choice>,
    /// Whether a mistake in it leaves the puzzle without a verdict.
    pub(crate) binds_verdict: bool,
    /// Whether a line with this name, argument and value is meant as the directive. A keyword that
    /// is added to the language must leave alone the labels and notes that older files may have.
    pub claims: fn(&str, Span, Span) -> bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Plain,
    /// A value that looks like a whole grid is still the value, and not a labelled puzzle.
    MayBeGrid,
    /// It names cells, rows or columns.
    Cells,
    /// It is the whole rest of the line, in which `#` starts no comment.
    Text,
    /// It goes on over the next lines while a bracket is open.
    Expression,
}

impl Keyword {
    pub const fn new(name: &'static str, summary: &'static str) -> Keyword {
        Keyword {
            name,
            summary,
            takes_argument: false,
            needs_argument: false,
            argument_signs: "",
            value: ValueKind::Plain,
            choices: Vec::new,
            binds_verdict: false,
            claims: |_, _, _| true,
        }
    }

    pub const fn binding(self) -> Keyword {
        Keyword { binds_verdict: true, ..self }
    }

    pub const fn with_argument(self) -> Keyword {
        Keyword { takes_argument: true, ..self }
    }

    pub const fn needing_argument(self) -> Keyword {
        Keyword { takes_argument: true, needs_argument: true, ..self }
    }

    pub const fn with_argument_signs(self, argument_signs: &'static str) -> Keyword {
        Keyword { takes_argument: true, argument_signs, ..self }
    }

    pub const fn with_value(self, value: ValueKind) -> Keyword {
        Keyword { value, ..self }
    }

    pub const fn with_choices(self, choices: fn() -> Vec<Choice>) -> Keyword {
        Keyword { choices, ..self }
    }

    pub const fn claiming(self, claims: fn(&str, Span, Span) -> bool) -> Keyword {
        Keyword { claims, ..self }
    }

    /// The directives of both languages.
    pub const COMMON: [Keyword; 4] = [
        Keyword::new("title", "Starts a new puzzle, and gives it a title.")
            .with_value(ValueKind::MayBeGrid),
        Keyword::new(author::KEYWORD, "Who made the puzzle.").with_value(ValueKind::MayBeGrid),
        Keyword::new(
            instructions::KEYWORD,
            "The rules in your own words, for paper and links. Indented lines continue them.",
        )
        .with_value(ValueKind::Text)
        .claiming(|_, argument, _| argument.is_empty()),
        Keyword::new("allow", "Turns off the diagnostics with these codes for this puzzle.")
            .with_choices(|| {
                Code::ALL.iter().map(|code| (code.name(), code.severity().name())).collect()
            }),
    ];

    /// Whether the line may be a directive that has not got as far as its colon.
    pub fn is_being_typed(line: &str, keywords: &[Keyword]) -> bool {
        let (name, argument) = line.split_once(' ').unwrap_or((line, ""));
        let is_number = |c: char| c.is_ascii_digit() || c == ',';
        let is_started = |keyword: &Keyword| match argument {
            "" => keyword.name.starts_with(name),
            _ if keyword.name != name || !keyword.takes_argument => false,
            _ => keyword.value == ValueKind::Expression || argument.chars().all(is_number),
        };
        !name.is_empty() && keywords.iter().any(is_started)
    }
}
