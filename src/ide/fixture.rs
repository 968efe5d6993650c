//! Tests as small texts. A line of `^` under some text expects a diagnostic there: its code
//! follows, and after a colon a part of its message.

use std::cell::Cell;
use std::time::Duration;

use base::Task;
use syntax::{Diagnostic, Edit, Fix, Span};

use super::{Document, Env, Language, ReportCache, Settings};

pub(super) const EXAMPLE: &str = "\
5 3 . | . 7 . | . . .
6 . . | 1 9 5 | . . .
. 9 8 | . . . | . 6 .
------+-------+------
8 . . | . 6 . | . . 3
4 . . | 8 . 3 | . . 1
7 . . | . 2 . | . . 6
------+-------+------
. 6 . | . . . | 2 8 .
. . . | 4 1 9 | . . 5
. . . | . 8 . | . 7 9
";

/// A host whose time passes only as searches take steps, so that no result depends on the machine.
pub(super) struct StepClock(Cell<Duration>);

impl StepClock {
    pub(super) fn new() -> StepClock {
        StepClock(Cell::new(Duration::ZERO))
    }

    pub(super) fn advance(&self, time: Duration) {
        self.0.set(self.0.get() + time);
    }
}

impl Task for StepClock {
    /// A budget asks after some 8,000 steps, and a step stands for ten nanoseconds.
    fn is_cancelled(&self) -> bool {
        self.advance(Duration::from_micros(80));
        false
    }

    fn now(&self) -> Duration {
        self.0.get()
    }

    fn spare_threads(&self) -> usize {
        0
    }
}

pub(super) struct Fixture {
    pub(super) document: Document,
    pub(super) cursor: Option<usize>,
    settings: Settings,
    clock: StepClock,
    expected: Vec<Expected>,
}

#[derive(Debug)]
struct Expected {
    span: Span,
    code: String,
    message_part: String,
}

impl Expected {
    /// Reads a line of marks, which are about the line of `text` that starts at `above`.
    fn read(line: &str, text: &str, above: usize) -> Option<Expected> {
        if !line.trim_start().starts_with('^') {
            return None;
        }
        let (ahead_of_last_mark, label) = line.split_once("^ ")?;
        let offset = |column: usize| {
            above + text[above..].chars().take(column).map(char::len_utf8).sum::<usize>()
        };
        let span = Span::new(offset(line.find('^')?), offset(ahead_of_last_mark.len() + 1));
        let label = label.trim_end();
        let (code, message_part) = label.split_once(": ").unwrap_or((label, ""));
        Some(Expected { span, code: code.into(), message_part: message_part.into() })
    }

    fn is_met_by(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.span == self.span
            && diagnostic.code.name() == self.code
            && diagnostic.message.contains(&self.message_part)
    }
}

pub(super) fn sudoku(marked: &str) -> Fixture {
    Fixture::marked(marked, Language::Sudoku)
}

pub(super) fn wordgrid(marked: &str) -> Fixture {
    Fixture::marked(marked, Language::Wordgrid)
}

impl Fixture {
    pub(super) fn new(text: String, language: Language) -> Fixture {
        // The actions draw their seeds from this thread's generator.
        fastrand::seed(1);
        Fixture {
            document: Document::new(text, language),
            cursor: None,
            settings: Settings { time_limit: Duration::from_secs(3600), ..Settings::default() },
            clock: StepClock::new(),
            expected: Vec::new(),
        }
    }

    pub(super) fn marked(marked: &str, language: Language) -> Fixture {
        let mut text = String::new();
        let mut expected = Vec::new();
        let mut above = 0;
        for line in marked.split_inclusive('\n') {
            if let Some(mark) = Expected::read(line, &text, above) {
                expected.push(mark);
            } else {
                above = text.len();
                text += line;
            }
        }
        Fixture { expected, ..Fixture::new(text, language) }
    }

    pub(super) fn with(mut self, change: impl FnOnce(&mut Settings)) -> Fixture {
        change(&mut self.settings);
        self
    }

    pub(super) fn without_spoilers(self) -> Fixture {
        self.with(|settings| settings.spoilers = false)
    }

    pub(super) fn env(&self) -> Env<'_> {
        Env::new(&self.settings, &self.clock).with_cursor(self.cursor)
    }

    pub(super) fn text(&self) -> &str {
        &self.document.text
    }

    pub(super) fn diagnostics(&self) -> Vec<Diagnostic> {
        self.document.check(self.env(), &ReportCache::default(), &|_| ()).unwrap().diagnostics
    }

    pub(super) fn codes(&self) -> Vec<&'static str> {
        self.diagnostics().iter().map(|diagnostic| diagnostic.code.name()).collect()
    }

    pub(super) fn messages(&self) -> Vec<String> {
        self.diagnostics().into_iter().map(|diagnostic| diagnostic.message).collect()
    }

    /// The diagnostics are just those that are marked.
    #[track_caller]
    pub(super) fn check(self) -> Fixture {
        let diagnostics = self.diagnostics();
        let are_met = diagnostics.len() == self.expected.len()
            && self
                .expected
                .iter()
                .zip(&diagnostics)
                .all(|(mark, diagnostic)| mark.is_met_by(diagnostic));
        assert!(are_met, "\n{}\nexpected {:?}\nfound {diagnostics:?}", self.text(), self.expected);
        self
    }

    #[track_caller]
    pub(super) fn clean(self) -> Fixture {
        Fixture { expected: Vec::new(), ..self }.check()
    }

    pub(super) fn fixes(&self) -> Vec<Fix> {
        let diagnostics = self.document.fixes(Span::whole(self.text()), self.env());
        diagnostics.into_iter().flat_map(|diagnostic| diagnostic.fixes).collect()
    }

    pub(super) fn edited(&self, edits: &[Edit]) -> Fixture {
        let text = Edit::apply(edits, self.text());
        Fixture { settings: self.settings.clone(), ..Fixture::new(text, self.document.language) }
    }

    /// Applies the first fix whose title starts so.
    #[track_caller]
    pub(super) fn fix(&self, title: &str) -> Fixture {
        let fixes = self.fixes();
        let Some(fix) = fixes.iter().find(|fix| fix.title.starts_with(title)) else {
            panic!("no `{title}` in {fixes:?}")
        };
        self.edited(&fix.change.edits)
    }

    /// Runs the action whose title starts so, with the cursor at the start.
    #[track_caller]
    pub(super) fn try_assist(&self, title: &str) -> Result<Fixture, String> {
        let assists = self.document.assists(0, self.env());
        let Some(assist) = assists.iter().find(|assist| assist.title.starts_with(title)) else {
            panic!("no `{title}` in {assists:?}")
        };
        Ok(self.edited(&self.document.run_assist(assist.id, 0, self.env())?.edits))
    }

    #[track_caller]
    pub(super) fn assist(&self, title: &str) -> Fixture {
        self.try_assist(title).unwrap()
    }
}
