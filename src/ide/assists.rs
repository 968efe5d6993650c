//! Actions: the fixes of findings, and the assists that mend nothing.

use super::findings::PerCode;
use super::{Diagnosis, Document, Env};
use crate::syntax::{Change, Code, Edit, Finding, Span};

/// A selection may cover a whole collection, and a menu holds only so much.
const MAX_CHUNKS: usize = 20;
const MAX_FIXES: usize = 100;

/// An action as a menu lists it. Its edits are made once it is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assist {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
}

/// The fixes that take a search, for the findings on which a glance was not enough.
const SEARCHES: [(Code, Assist); 6] = [
    (Code::MultipleSolutions, search("make-unique", "Add givens until the solution is unique")),
    (Code::NoSolution, search("make-solvable", "Find a given to change or clear")),
    (Code::DuplicateDigit, search("mend-duplicate", "Find the right digit for this cell")),
    (Code::BrokenConstraint, search("mend-constraint", "Find a digit that keeps the rule")),
    (Code::WordNotFound, search("mend-word", "Find a way to fix this word")),
    (Code::NestedWord, search("move-word", "Find this word a place of its own")),
];

const fn search(id: &'static str, title: &'static str) -> Assist {
    Assist { id, title }
}

/// A finding with the fixes that were quick to find.
pub(crate) struct Fixes {
    pub(crate) finding: Finding,
    /// An assist that looks for longer. It is run at the start of the finding.
    pub(crate) search: Option<Assist>,
}

impl Document {
    /// Lists the fixes at `span`. It never takes long, since editors ask on every cursor move.
    pub(crate) fn quick_fixes(&self, span: Span, env: Env) -> Vec<Fixes> {
        let (findings, was_cut_short) = env.glance(|env| self.fixes(span, env));
        let with_search = |finding: Finding| {
            let is_settled = !was_cut_short || finding.fixes.iter().any(|fix| fix.preferred);
            let search = SEARCHES.iter().find(|&&(code, _)| code == finding.code && !is_settled);
            Fixes { finding, search: search.map(|&(_, assist)| assist) }
        };
        findings.into_iter().map(with_search).collect()
    }

    /// The findings that `span` touches, with their fixes. A fix that mends several stands once.
    pub(crate) fn fixes(&self, span: Span, env: Env) -> Vec<Finding> {
        const ROOM: PerCode = [100 * Diagnosis::MAX_PER_CODE; _];
        let mut findings: Vec<Finding> = self
            .chunks_in(span, env)
            .take(MAX_CHUNKS)
            .flat_map(|chunk| self.report(chunk, env, Some(span), ROOM).findings)
            .filter(|finding| finding.span.touches(span))
            .filter(|finding| env.settings.severity(finding.code).is_some())
            .take(MAX_FIXES)
            .collect();
        let mut seen: Vec<Change> = Vec::new();
        for finding in &mut findings {
            finding.fixes.retain(|fix| {
                if seen.len() == MAX_FIXES || seen.contains(&fix.change) {
                    return false;
                }
                seen.push(fix.change.clone());
                // Choosing between two readings is meant to change what the text means.
                finding.code == Code::Ambiguous || self.reads_back(&fix.change, env)
            });
        }
        findings
    }

    pub(crate) fn assists(&self, offset: usize, env: Env) -> Vec<Assist> {
        let offered = |env: Env| Some(self.page_at(offset, env)?.assists(offset));
        env.glance(offered).0.unwrap_or_default()
    }

    /// The edits of the assist with this id, or why there are none.
    pub(crate) fn run_assist(
        &self,
        id: &str,
        offset: usize,
        env: Env,
    ) -> Result<Vec<Edit>, String> {
        if let Some(&(code, _)) = SEARCHES.iter().find(|(_, assist)| assist.id == id) {
            let findings = self.fixes(Span::point(offset), env).into_iter();
            let fixes = findings.filter(|it| it.code == code).flat_map(|it| it.fixes);
            let best = fixes.min_by_key(|fix| !fix.preferred);
            return Ok(best.ok_or("no fix was found within the time limit")?.change.edits);
        }
        let page = self.page_at(offset, env).ok_or("there is no puzzle here")?;
        let change = page.run_assist(id, offset)?;
        if self.reads_back(&change, env) {
            Ok(change.edits)
        } else {
            Err("nothing was changed, because the new text would be read as a different puzzle"
                .into())
        }
    }
}
