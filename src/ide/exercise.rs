//! Every request on one document, for the property tests and the fuzzers.

use std::time::Duration;

use base::Cancel;
use syntax::{Edit, Span};

use super::{
    Declaration, Document, Env, HintStage, Language, Operation, ReportCache, Settings, View,
};

/// Panics if a span is not in the text, if edits overlap, or if formatting twice changes anything.
pub(crate) fn exercise_readers(document: &Document, env: Env) {
    let trial = Trial { document, text: &document.text, env };
    trial.diagnostics();
    trial.decorations();
    trial.format();
}

/// The same for the requests that search or draw, too.
pub fn exercise(document: &Document, env: Env) {
    exercise_readers(document, env);
    let trial = Trial { document, text: &document.text, env };
    let length = document.text.len();
    for offset in [0, length / 3, length * 5 / 6, length] {
        if document.text.is_char_boundary(offset) {
            trial.cursor(offset);
            Trial { env: env.with_cursor(Some(offset)), ..trial }.typing(offset);
        }
    }
    trial.preview();
    trial.assists();
    trial.operations();
}

struct Trial<'a> {
    document: &'a Document,
    text: &'a str,
    env: Env<'a>,
}

impl Trial<'_> {
    #[track_caller]
    fn assert_in_text(&self, spans: impl IntoIterator<Item = Span>) {
        for span in spans {
            assert!(self.text.get(span.range()).is_some(), "{span:?} in {:?}", self.text);
        }
    }

    /// Panics if the edits overlap.
    fn apply(&self, edits: &[Edit]) -> String {
        Edit::apply(edits, self.text)
    }

    fn diagnostics(&self) {
        let diagnostics = self.document.check(self.env, &ReportCache::default(), &|_| ());
        let mut diagnostics = diagnostics.expect("nothing cancels the check").diagnostics;
        if let Some(first) = diagnostics.first() {
            diagnostics.extend(self.document.fixes(first.span, self.env));
        }
        for diagnostic in diagnostics {
            self.assert_in_text([diagnostic.span]);
            self.assert_in_text(diagnostic.related.iter().map(|&(span, _)| span));
            for fix in diagnostic.fixes {
                self.apply(&fix.change.edits);
            }
        }
    }

    fn decorations(&self) {
        let Trial { document, text, env } = *self;
        let tokens = document.tokens(Span::whole(text), env);
        let spans: Vec<Span> = tokens.iter().map(|&(span, _)| span).collect();
        assert!(spans.is_sorted_by(|a, b| a.end() <= b.start()), "{tokens:?} in {text:?}");
        self.assert_in_text(spans);
        let hints = document.hints(Span::whole(text), env);
        self.assert_in_text(hints.iter().map(|hint| Span::point(hint.offset)));
        for outline_item in document.outline_items(env) {
            assert!(outline_item.span.contains(outline_item.anchor), "{text:?}");
            self.assert_in_text([outline_item.span]);
        }
    }

    fn cursor(&self, offset: usize) {
        let Trial { document, env, .. } = *self;
        self.assert_in_text(document.completions(offset, env).iter().map(|it| it.edit.span));
        self.assert_in_text(document.references(offset, Declaration::Listed, env));
        if let Some(signature) = document.signature(offset, env) {
            assert!(signature.parameters.iter().all(|it| signature.label.contains(it)));
        }
        if let Ok(edits) = document.rename(offset, "new-name", env) {
            self.apply(&edits);
        }
        self.assert_in_text(document.highlights(offset, env));
        self.assert_in_text(document.definition(offset, env));
        self.assert_in_text(document.hover(offset, env).map(|(span, _)| span));
    }

    fn typing(&self, offset: usize) {
        self.diagnostics();
        if let Some(fill) = self.document.overtype(offset, '1', None, self.env) {
            self.apply(&fill.edits);
        }
        for form in self.document.forms(offset, self.env).1 {
            assert!(form.cells.is_sorted_by(|a, b| a.0.end() <= b.0.start()), "{:?}", self.text);
            self.assert_in_text(form.cells.iter().map(|&(span, _)| span));
        }
    }

    fn preview(&self) {
        let (step, plain) = (Some(1), View::default());
        let layers =
            View { candidates: true, true_candidates: true, solution: true, step, ..plain };
        for view in [layers, View { hint: Some(HintStage::Step), step, ..plain }] {
            if let Some((_, _, preview)) = self.document.preview(0, view, self.env) {
                assert_eq!(preview.scene.text_board().cells.len(), preview.cells.len());
                self.assert_in_text(preview.cells);
                self.assert_in_text(preview.constraints.iter().filter_map(|it| it.span));
            }
        }
    }

    fn operations(&self) {
        let operations = [
            Operation::Set { cells: vec![1, 2], symbol: "1".into() },
            Operation::Set { cells: vec![0], symbol: String::new() },
            Operation::Add { name: "cage".into(), numbers: "3".into(), groups: vec![vec![0, 1]] },
            Operation::Change { constraint: 0, numbers: "4".into(), groups: vec![vec![1, 2]] },
            Operation::Remove { constraint: 0 },
        ];
        for operation in &operations {
            if let Ok(edits) = self.document.operate(0, operation, self.env) {
                self.apply(&edits);
            }
        }
    }

    fn assists(&self) {
        for assist in self.document.assists(0, self.env) {
            if let Ok(syntax::Change { edits, .. }) =
                self.document.run_assist(assist.id, 0, self.env)
            {
                self.apply(&edits);
            }
        }
    }

    fn format(&self) {
        // A refusal changes nothing, so only an accepted result has anything to show.
        let Ok(edits) = self.document.format(self.env) else { return };
        let formatted = Document::new(self.apply(&edits), self.document.language);
        assert_eq!(formatted.format(self.env), Ok(Vec::new()), "{:?}", self.text);
    }
}

/// Panics if an answer does not fit the text. Searches would take nearly all of a fuzzer's time, so
/// only one text in 32 gets them.
pub fn fuzz(text: &str, language: Language) {
    let document = Document::new(text.into(), language);
    let is_searched = text.len().is_multiple_of(32);
    let time_limit = Duration::from_millis(if is_searched { 2 } else { 0 });
    let settings = Settings { time_limit, ..Settings::default() };
    let cancel = Cancel::default();
    let env = Env::new(&settings, &cancel);
    if is_searched {
        exercise(&document, env);
    } else {
        exercise_readers(&document, env);
    }
}
