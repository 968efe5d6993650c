//! Diagnostics, and the edits that mend them.

use super::{Code, Span, line_around, line_ending};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { code, span, message: message.into(), related: Vec::new(), fixes: Vec::new() }
    }

    pub fn bad_directive(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::BadDirective, span, message)
    }

    pub fn see(mut self, span: Span, note: impl Into<String>) -> Diagnostic {
        self.related.push((span, note.into()));
        self
    }

    pub fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Diagnostic {
        self.fixes.extend(fixes);
        self
    }
}

/// What was read, or why it could not be.
pub type Parsed<T> = Result<T, Diagnostic>;

/// Reading goes on after a problem.
pub trait OrReport<T> {
    /// The value, or else nothing and one more of `problems`.
    fn or_report(self, problems: &mut Vec<Diagnostic>) -> Option<T>;
}

impl<T> OrReport<T> for Parsed<T> {
    fn or_report(self, problems: &mut Vec<Diagnostic>) -> Option<T> {
        self.map_err(|problem| problems.push(problem)).ok()
    }
}

/// Edits, and what the text should mean after them. No change is made until it has been read back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// They do not overlap.
    pub edits: Vec<Edit>,
    pub intent: Intent,
    /// What to tell the author afterwards, if the action's title could not say it.
    pub remark: Option<String>,
}

impl Change {
    pub fn new(edits: Vec<Edit>, intent: Intent) -> Change {
        Change { edits, intent, remark: None }
    }

    pub fn remarking(self, remark: String) -> Change {
        Change { remark: Some(remark), ..self }
    }
}

/// The numbers are fingerprints of what a puzzle means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// One puzzle becomes another, and the rest stay as they are.
    Replace {
        old: u128,
        new: u128,
    },
    Add(u128),
    /// At least as many puzzles can be read as before.
    Mend,
}

impl From<Vec<Edit>> for Change {
    fn from(edits: Vec<Edit>) -> Change {
        Change::new(edits, Intent::Mend)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub change: Change,
    pub preferred: bool,
}

impl Fix {
    pub fn new(title: impl Into<String>, change: impl Into<Change>) -> Fix {
        Fix { title: title.into(), change: change.into(), preferred: false }
    }

    /// The obvious correction of a misspelt word.
    pub fn respell(span: Span, spelling: &str) -> Fix {
        Fix::new(format!("Change to {spelling}"), vec![Edit::new(span, spelling)]).preferred()
    }

    /// Turns the rest of a line into a comment.
    pub fn comment_out(offset: usize) -> Fix {
        Fix::new("Make it a comment", vec![Edit::new(Span::point(offset), "# ")])
    }

    /// Puts `line` above the line that `span` starts on.
    pub fn insert_above(title: &str, text: &str, span: Span, line: &str) -> Fix {
        Fix::new(title, vec![Edit::insert_above(text, span.start(), line)])
    }

    pub fn preferred(self) -> Fix {
        Fix { preferred: true, ..self }
    }

    pub fn preferred_if(self, preferred: bool) -> Fix {
        Fix { preferred, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Edit {
        Edit { span, text: text.into() }
    }

    /// Puts `lines` above the line that holds `offset`, with the document's own line ends.
    pub fn insert_above(text: &str, offset: usize, lines: &str) -> Edit {
        let start = line_around(text, Span::point(offset)).start();
        Edit::new(Span::point(start), format!("{lines}\n").replace('\n', line_ending(text)))
    }

    /// Applies edits that do not overlap.
    pub fn apply(edits: &[Edit], text: &str) -> String {
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let mut result = String::with_capacity(text.len());
        let mut copied = 0;
        for edit in edits {
            result.push_str(&text[copied..edit.span.start()]);
            result.push_str(&edit.text);
            copied = edit.span.end();
        }
        result + &text[copied..]
    }
}
