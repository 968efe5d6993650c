//! Tests as small texts. A line of `^` under some text expects a diagnostic there: its code follows,
//! and after a colon a part of its message.

use super::{Document, Effort, Env, Language, Memo, Settings};
use crate::base::Cancel;
use crate::syntax::{Edit, Finding, Fix, Span};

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

pub(super) struct Fixture {
    pub(super) document: Document,
    settings: Settings,
    cancel: Cancel,
    expected: Vec<(Span, String, String)>,
}

pub(super) fn sudoku(marked: &str) -> Fixture {
    Fixture::marked(marked, Language::Sudoku)
}

pub(super) fn wordgrid(marked: &str) -> Fixture {
    Fixture::marked(marked, Language::Wordgrid)
}

impl Fixture {
    pub(super) fn new(text: String, language: Language) -> Fixture {
        Fixture {
            document: Document::new(text, language),
            settings: Settings::default(),
            cancel: Cancel::default(),
            expected: Vec::new(),
        }
    }

    pub(super) fn marked(marked: &str, language: Language) -> Fixture {
        let (mut text, mut expected, mut above) = (String::new(), Vec::new(), 0);
        for line in marked.split_inclusive('\n') {
            let Some((marks, label)) =
                line.split_once("^ ").filter(|_| line.trim_start().starts_with('^'))
            else {
                above = text.len();
                text += line;
                continue;
            };
            let offset = |column: usize| {
                above + text[above..].chars().take(column).map(char::len_utf8).sum::<usize>()
            };
            let (code, message) =
                label.trim_end().split_once(": ").unwrap_or((label.trim_end(), ""));
            expected.push((
                Span::new(offset(line.find('^').unwrap()), offset(marks.len() + 1)),
                code.into(),
                message.into(),
            ));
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
        Env { settings: &self.settings, cancel: &self.cancel, cache: None, effort: Effort::Full }
    }

    pub(super) fn text(&self) -> &str {
        &self.document.text
    }

    pub(super) fn findings(&self) -> Vec<Finding> {
        self.document.check(self.env(), &Memo::default(), &|_| ()).unwrap()
    }

    pub(super) fn codes(&self) -> Vec<&'static str> {
        self.findings().iter().map(|finding| finding.code.name()).collect()
    }

    pub(super) fn messages(&self) -> Vec<String> {
        self.findings().into_iter().map(|finding| finding.message).collect()
    }

    /// The diagnostics are just those that are marked.
    #[track_caller]
    pub(super) fn check(self) -> Fixture {
        let findings = self.findings();
        let is_met = |(it, (span, code, message)): (&Finding, &(Span, String, String))| {
            (it.span, it.code.name()) == (*span, code) && it.message.contains(message)
        };
        let are_met = findings.len() == self.expected.len()
            && findings.iter().zip(&self.expected).all(is_met);
        assert!(are_met, "\n{}\nexpected {:?}\nfound {findings:?}", self.text(), self.expected);
        self
    }

    #[track_caller]
    pub(super) fn clean(self) -> Fixture {
        Fixture { expected: Vec::new(), ..self }.check()
    }

    pub(super) fn fixes(&self) -> Vec<Fix> {
        self.document
            .fixes(Span::whole(self.text()), self.env())
            .into_iter()
            .flat_map(|finding| finding.fixes)
            .collect()
    }

    pub(super) fn edited(&self, edits: &[Edit]) -> Fixture {
        Fixture {
            settings: self.settings.clone(),
            ..Fixture::new(Edit::apply(edits, self.text()), self.document.language)
        }
    }

    /// Applies the first fix whose title starts so.
    #[track_caller]
    pub(super) fn fix(&self, title: &str) -> Fixture {
        let fixes = self.fixes();
        let Some(fix) = fixes.iter().find(|fix| fix.title.starts_with(title)) else {
            panic!("no `{title}` in {fixes:?}")
        };
        self.edited(&fix.edits)
    }

    /// Runs the action whose title starts so, with the cursor at the start.
    #[track_caller]
    pub(super) fn try_tool(&self, title: &str) -> Result<Fixture, String> {
        let tools = self.document.tools(0, self.env());
        let Some(title) = tools.iter().find(|tool| tool.starts_with(title)) else {
            panic!("no `{title}` in {tools:?}")
        };
        Ok(self.edited(&self.document.run_tool(title, 0, self.env())?))
    }

    #[track_caller]
    pub(super) fn tool(&self, title: &str) -> Fixture {
        self.try_tool(title).unwrap()
    }
}
