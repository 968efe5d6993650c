//! A document, and the requests that go to its chunks.

mod answers;
mod assists;
mod check;
mod digest;
mod directives;
mod format;
mod forms;
mod lists;
mod names;
mod overtype;
mod read_back;
mod renditions;
mod report_cache;

use syntax::encoding::Guess;
use syntax::{Chunk, Code, Diagnostic, Outline, Source, Span};

pub use self::answers::{Answers, Solved};
pub use self::assists::Fixes;
pub use self::check::{Diagnosis, Merger, Report};
pub use self::lists::{BuildOffer, ListName};
pub use self::names::Declaration;
pub use self::overtype::{Streak, overtyping_keys};
pub use self::renditions::Rendition;
pub use self::report_cache::ReportCache;
use crate::analysis::{
    Analysis, Completion, Context, Hint, Markup, OutlineItem, Preview, Puzzles, Signature, Token,
    View,
};
use crate::env::{Effort, Env};
use crate::language::Language;
use crate::sudoku::SudokuAnalysis;
use crate::wordgrid::WordgridAnalysis;

const NO_PUZZLE: &str = "there is no puzzle here";

#[derive(Debug)]
pub struct Document {
    pub text: String,
    pub language: Language,
    outline: Outline,
    /// Why the document is not read at all. It then has no chunks.
    pub refusal: Option<Diagnostic>,
    /// How the text was decoded, if its file left room for doubt.
    guess: Option<Guess>,
}

impl Document {
    pub fn new(text: String, language: Language) -> Document {
        Document::with_outline(language.outline(&text), text, language)
    }

    /// The same as a new one with the edit made. In a long collection it is far quicker.
    pub fn with_edit(self, replaced: Span, inserted: &str) -> Document {
        let Document { mut text, language, outline, .. } = self;
        text.replace_range(replaced.range(), inserted);
        // Elsewhere than at the start, only a zero byte can make it a file of another kind.
        let edited = outline.edited(&text, replaced, inserted.len(), language.grammar());
        match edited.filter(|_| !inserted.contains('\0')) {
            Some(outline) => Document::with_outline(outline.within_limits(&text), text, language),
            None => Document::new(text, language),
        }
    }

    fn with_outline(
        outline: Result<Outline, Diagnostic>,
        text: String,
        language: Language,
    ) -> Document {
        let (outline, refusal) = match outline {
            Ok(outline) => (outline, None),
            Err(refusal) => (Outline::default(), Some(refusal)),
        };
        Document { text, language, outline, refusal, guess: None }
    }

    pub fn with_guess(self, guess: Option<Guess>) -> Document {
        Document { guess, ..self }
    }

    /// Says that some of the chunk's text rests on a guess at the file's encoding.
    fn encoding_doubt(&self, chunk: Chunk) -> Option<Diagnostic> {
        self.guess?.doubt(&self.source(chunk))
    }

    /// Says that its cells or words do. The formatter then leaves them alone.
    pub fn puzzle_encoding_doubt(&self, chunk: Chunk) -> Option<Diagnostic> {
        self.guess?.doubt_about_puzzle(&self.source(chunk))
    }

    /// Stands in for a text of more than so many MiB.
    pub fn too_large(language: Language, most: usize) -> Document {
        let message = format!(
            "this file is larger than the limit of {most} MiB; split it into smaller files"
        );
        let refusal = Some(Diagnostic::new(Code::TooLarge, Span::point(0), message));
        let (text, outline) = Default::default();
        Document { text, language, outline, refusal, guess: None }
    }

    pub fn chunks(&self) -> &[Chunk] {
        &self.outline.chunks
    }

    pub fn source(&self, chunk: Chunk) -> Source<'_> {
        self.outline.source(&self.text, chunk)
    }

    /// The source of a chunk, which knows of the cursor if that is in it.
    fn live_source(&self, chunk: Chunk, env: Env) -> Source<'_> {
        let is_own = |&cursor: &usize| {
            let is_at_end = cursor == self.text.len() && cursor == chunk.span.end();
            chunk.span.range().contains(&cursor) || is_at_end
        };
        Source { cursor: env.cursor.filter(is_own), ..self.source(chunk) }
    }

    fn context<'a>(&'a self, chunk: Chunk, env: Env<'a>) -> Context<'a> {
        Context { source: self.live_source(chunk, env), env, fixes_at: None }
    }

    fn analyse<'a>(&self, cx: Context<'a>) -> Box<dyn Analysis + 'a> {
        match self.language {
            Language::Sudoku => Box::new(SudokuAnalysis::read(cx)),
            Language::Wordgrid => Box::new(WordgridAnalysis::read(cx)),
        }
    }

    fn analysis<'a>(&'a self, chunk: Chunk, env: Env<'a>) -> Box<dyn Analysis + 'a> {
        let analysis = self.analyse(self.context(chunk, env));
        self.keep_digest(chunk, &*analysis, env);
        analysis
    }

    /// The chunks that `span` reaches into, until the request is cancelled.
    fn chunks_in<'a>(&'a self, span: Span, env: Env<'a>) -> impl Iterator<Item = Chunk> + 'a {
        self.outline.chunks_in(span).iter().copied().take_while(move |_| !env.task.is_cancelled())
    }

    fn analyses<'a>(
        &'a self,
        span: Span,
        env: Env<'a>,
    ) -> impl Iterator<Item = Box<dyn Analysis + 'a>> {
        self.chunks_in(span, env).map(move |chunk| self.analysis(chunk, env))
    }

    fn analysis_at<'a>(&'a self, offset: usize, env: Env<'a>) -> Option<Box<dyn Analysis + 'a>> {
        self.analyses(Span::point(offset), env).next()
    }

    fn chunk_at(&self, offset: usize, env: Env) -> Option<Chunk> {
        self.chunks_in(Span::point(offset), env).next()
    }

    /// For the questions that only sudoku answer. A word grid file has none.
    fn sudokus<'a>(&'a self, span: Span, env: Env<'a>) -> impl Iterator<Item = SudokuAnalysis<'a>> {
        let chunks = self.chunks_in(span, env).take_while(|_| self.language == Language::Sudoku);
        chunks.map(move |chunk| SudokuAnalysis::read(self.context(chunk, env)))
    }

    fn sudoku_at<'a>(&'a self, offset: usize, env: Env<'a>) -> Option<SudokuAnalysis<'a>> {
        self.sudokus(Span::point(offset), env).next()
    }

    /// The lines above the first title stand for the puzzle below them.
    fn past_defaults(&self, offset: usize, env: Env) -> usize {
        let defaults = self.chunk_at(offset, env).filter(|&it| self.source(it).holds_defaults);
        defaults.map_or(offset, |chunk| chunk.span.end())
    }

    /// The puzzle at the cursor, or else the nearest one of its chunk, with its index.
    fn nearest(&self, puzzles: &dyn Puzzles, offset: usize) -> Option<(usize, OutlineItem)> {
        let cursor = Span::point(offset);
        let line = syntax::line_around(&self.text, cursor);
        let items = puzzles.outline_items().into_iter().enumerate();
        items.min_by_key(|(_, it)| (it.span.distance(line), it.span.distance(cursor)))
    }

    pub fn hover(&self, offset: usize, env: Env) -> Option<(Span, Markup)> {
        let chunk = self.chunk_at(offset, env)?;
        let analysis = self.analysis(chunk, env.brief());
        let grammar = self.language.grammar();
        analysis.hover(offset).or_else(|| directives::hover(&self.source(chunk), grammar, offset))
    }

    pub fn outline_items<'a>(&'a self, env: Env<'a>) -> impl Iterator<Item = OutlineItem> + 'a {
        self.chunks_in(Span::whole(&self.text), env).flat_map(move |chunk| {
            match self.digest(chunk, env) {
                Some(digest) => digest.outline_items(chunk),
                None => self.analysis(chunk, env).outline_items(),
            }
        })
    }

    /// One line about the puzzle at the cursor.
    pub fn summary(&self, offset: usize, env: Env) -> Option<String> {
        let digest = self.digest(self.chunk_at(offset, env)?, env);
        if let Some(summary) = digest.and_then(|digest| digest.summary.clone()) {
            return Some(summary);
        }
        let analysis = self.analysis_at(offset, env)?;
        Some(analysis.summary(self.nearest(&*analysis, offset)?.0))
    }

    /// The puzzle at the cursor, with its summary.
    pub fn preview(
        &self,
        offset: usize,
        mut view: View,
        env: Env,
    ) -> Option<(OutlineItem, String, Preview)> {
        if !env.settings.spoilers {
            view.candidates |= std::mem::take(&mut view.true_candidates);
            (view.solution, view.stall, view.suggest) = (false, false, false);
            view.step = view.hint.and(view.step);
        }
        let offset = self.past_defaults(offset, env);
        let needs_solving = view.solution
            || view.stall
            || view.suggest
            || view.step.is_some()
            || view.hint.is_some();
        let env = if needs_solving || view.is_patient { env } else { env.brief() };
        let (summary, was_cut_short) = env.watch(|env| self.summary(offset, env));
        let analysis = self.analysis_at(offset, env)?;
        let (index, outline_item) = self.nearest(&*analysis, offset)?;
        let mut preview = analysis.preview(index, view);
        preview.is_hasty |= was_cut_short && env.effort != Effort::Full;
        Some((outline_item, summary?, preview))
    }

    pub fn hints(&self, span: Span, env: Env) -> Vec<Hint> {
        if !env.settings.hints {
            return Vec::new();
        }
        self.analyses(span, env.brief())
            .flat_map(|analysis| analysis.hints())
            .filter(|hint| span.touches(Span::point(hint.offset)))
            .collect()
    }

    pub fn highlights(&self, offset: usize, env: Env) -> Vec<Span> {
        self.analysis_at(offset, env.brief())
            .map(|analysis| analysis.highlights(offset))
            .unwrap_or_default()
    }

    pub fn definition(&self, offset: usize, env: Env) -> Option<Span> {
        self.analysis_at(offset, env.brief())?.definition(offset)
    }

    pub fn signature(&self, offset: usize, env: Env) -> Option<Signature> {
        self.sudoku_at(offset, env.brief())?.signature(offset)
    }

    /// In order, without overlaps, each within one line.
    pub fn tokens(&self, span: Span, env: Env) -> Vec<(Span, Token)> {
        let mut tokens = Vec::new();
        for chunk in self.chunks_in(span, env) {
            let own = match self.digest(chunk, env) {
                Some(digest) => digest.tokens(chunk),
                None => self.analysis(chunk, env.brief()).tokens(),
            };
            let all = directives::with_tokens(&self.source(chunk), own);
            tokens.extend(all.into_iter().filter(|&(place, _)| span.touches(place)));
        }
        tokens
    }

    pub fn completions(&self, offset: usize, env: Env) -> Vec<Completion> {
        let Some(chunk) = self.chunk_at(offset, env) else { return Vec::new() };
        let analysis = self.analysis(chunk, env.brief());
        let grammar = self.language.grammar();
        let mut completions = analysis.completions(offset);
        completions.extend(directives::completions(&self.source(chunk), grammar, offset));
        completions
    }
}
