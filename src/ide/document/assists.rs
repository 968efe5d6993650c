//! Actions: the fixes of diagnostics, the assists that mend nothing, and gestures in a picture.

use syntax::{Change, Code, Diagnostic, Edit, Span};

use super::{Diagnosis, Document, NO_PUZZLE};
use crate::analysis::{Assist, HintStage, MISREAD, Offer, Operation, PerCode};
use crate::env::Env;
use crate::language::Language;
use crate::{sudoku, wordgrid};

/// A selection may cover a whole collection, and a menu holds only so much.
const MAX_CHUNKS: usize = 20;
const MAX_FIXES: usize = 100;

/// The fixes that take a search, for the diagnostics on which a glance was not enough.
const SEARCHES: [(Code, Assist); 6] = [
    (
        Code::MultipleSolutions,
        Assist::new("make-unique", "Add givens until the solution is unique"),
    ),
    (
        Code::NoSolution,
        Assist::new("make-solvable", "Find a change that gives the puzzle a solution"),
    ),
    (Code::DuplicateDigit, Assist::new("mend-duplicate", "Find the right digit for this cell")),
    (
        Code::BrokenConstraint,
        Assist::new("mend-constraint", "Find a digit that satisfies the rule"),
    ),
    (Code::WordNotFound, Assist::new("mend-word", "Find a way to fix this word")),
    (Code::NestedWord, Assist::new("move-word", "Move this word to a place of its own")),
];

/// A diagnostic with the fixes that were quick to find.
pub struct Fixes {
    pub diagnostic: Diagnostic,
    /// The assists that look for longer. They are run at the start of the diagnostic.
    pub searches: Vec<Assist>,
}

impl Document {
    /// Lists the fixes at `span`. It never takes long, since editors ask on every cursor move.
    pub fn quick_fixes(&self, span: Span, env: Env) -> Vec<Fixes> {
        let (diagnostics, was_cut_short) = env.glance(|env| self.fixes(span, env));
        let with_search = |diagnostic: Diagnostic| {
            let is_settled = !was_cut_short || diagnostic.fixes.iter().any(|fix| fix.preferred);
            let search = SEARCHES.iter().find(|&&(code, _)| code == diagnostic.code && !is_settled);
            let helpers: &[Assist] = match (self.language, diagnostic.code) {
                // While the list is being typed, a quiet note stands for the missing grid.
                (Language::Wordgrid, Code::MissingGrid | Code::Unfinished) => &[wordgrid::BUILD],
                (_, Code::MultipleSolutions | Code::WrongDifficulty) if !is_settled => {
                    &sudoku::SUGGESTING
                }
                _ => &[],
            };
            let offered = (!helpers.is_empty()).then(|| self.assists(diagnostic.span.start(), env));
            let helpers = offered.into_iter().flatten().filter(|it| helpers.contains(it));
            Fixes {
                searches: helpers.chain(search.map(|&(_, assist)| assist)).collect(),
                diagnostic,
            }
        };
        diagnostics.into_iter().map(with_search).collect()
    }

    /// The diagnostics that `span` touches, with their fixes. A fix that mends several stands once.
    pub fn fixes(&self, span: Span, env: Env) -> Vec<Diagnostic> {
        const ROOM: PerCode = [100 * Diagnosis::MAX_PER_CODE; _];
        let mut diagnostics: Vec<Diagnostic> = self
            .chunks_in(span, env)
            .take(MAX_CHUNKS)
            .flat_map(|chunk| self.report(chunk, env, Some(span), ROOM).diagnostics)
            .filter(|diagnostic| diagnostic.span.touches(span))
            .filter(|diagnostic| env.settings.severity(diagnostic.code).is_some())
            .take(MAX_FIXES)
            .collect();
        let mut seen: Vec<Change> = Vec::new();
        for diagnostic in &mut diagnostics {
            diagnostic.fixes.retain(|fix| {
                if seen.len() == MAX_FIXES || seen.contains(&fix.change) {
                    return false;
                }
                seen.push(fix.change.clone());
                // Choosing between two readings is meant to change what the text means.
                diagnostic.code == Code::Ambiguous || self.reads_back(&fix.change, env)
            });
        }
        diagnostics
    }

    pub fn assists(&self, offset: usize, env: Env) -> Vec<Assist> {
        let offered = |env: Env| Some(self.analysis_at(offset, env)?.assists(offset));
        env.glance(offered).0.unwrap_or_default()
    }

    /// The stages that a menu offers.
    pub fn hint_stages(&self, offset: usize, env: Env) -> Vec<HintStage> {
        let is_wanted =
            |env: Env| self.sudoku_at(offset, env).is_some_and(|it| it.wants_hint(offset));
        if env.glance(is_wanted).0 { HintStage::ALL.into() } else { Vec::new() }
    }

    /// The hint as a message, for an editor that has no board to show it on.
    pub fn give_hint(&self, stage: HintStage, offset: usize, env: Env) -> Option<String> {
        self.sudoku_at(offset, env)?.give_hint(stage, offset)
    }

    /// The change that the assist with this id makes, or why there is none.
    pub fn run_assist(&self, id: &str, offset: usize, env: Env) -> Result<Change, String> {
        if let Some(&(code, _)) = SEARCHES.iter().find(|(_, assist)| assist.id == id) {
            let diagnostics = self.fixes(Span::point(offset), env).into_iter();
            let fixes = diagnostics.filter(|it| it.code == code).flat_map(|it| it.fixes);
            let best = fixes.min_by_key(|fix| !fix.preferred);
            return Ok(best.ok_or("no fix was found within the time limit")?.change);
        }
        let analysis = self.analysis_at(offset, env).ok_or(NO_PUZZLE)?;
        self.checked(analysis.run_assist(id, offset)?, env)
    }

    /// The edits that carry out the operation on the puzzle at `offset`, or why there are none.
    pub fn operate(
        &self,
        offset: usize,
        operation: &Operation,
        env: Env,
    ) -> Result<Vec<Edit>, String> {
        let offset = self.past_defaults(offset, env);
        let may_search = matches!(operation, Operation::Follow { .. });
        let for_gesture = if may_search { env.at_rest() } else { env.at_rest().brief() };
        let analysis = self.analysis_at(offset, for_gesture).ok_or(NO_PUZZLE)?;
        let (index, _) = self.nearest(&*analysis, offset).ok_or(NO_PUZZLE)?;
        Ok(self.checked(analysis.operate(index, operation)?, env)?.edits)
    }

    /// What can be done with the drawing at the cursor, or the cells that are selected in the text.
    pub fn offers(&self, selection: Span, env: Env) -> Vec<Offer> {
        let analysis = self.sudoku_at(selection.start(), env);
        analysis.map_or(Vec::new(), |analysis| sudoku::offers(&analysis, selection))
    }

    /// Refuses a change that does not mean what it should.
    fn checked(&self, change: Change, env: Env) -> Result<Change, String> {
        if self.reads_back(&change, env) { Ok(change) } else { Err(MISREAD.into()) }
    }
}
