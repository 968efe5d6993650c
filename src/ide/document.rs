//! A document, and the requests that go to its pages.

use super::page::{Context, Page};
use super::{
    Completion, Effort, Env, Hint, Listing, Markup, Preview, Token, View, directives, sudoku,
    wordgrid,
};
use crate::render::Figure;
use crate::sudoku::read::SudokuGrammar;
use crate::syntax::{self, Chunk, Code, Edit, Finding, Grammar, Outline, Source, Span};
use crate::wordgrid::read::WordgridGrammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    Sudoku,
    Wordgrid,
}

impl Language {
    pub(crate) const NAMES: [(&'static str, Language); 2] =
        [("sudoku", Language::Sudoku), ("wordgrid", Language::Wordgrid)];

    pub(crate) fn name(self) -> &'static str {
        Language::NAMES[self as usize].0
    }

    /// By a language's name, or by a file's extension.
    pub(crate) fn named(name: &str) -> Option<Language> {
        match name.to_ascii_lowercase().as_str() {
            "sudoku" | "sdk" | "sdm" | "ss" => Some(Language::Sudoku),
            "wordgrid" => Some(Language::Wordgrid),
            _ => None,
        }
    }

    pub(super) fn grammar(self) -> &'static dyn Grammar {
        match self {
            Language::Sudoku => &SudokuGrammar,
            Language::Wordgrid => &WordgridGrammar,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) text: String,
    pub(crate) language: Language,
    outline: Outline,
    /// Why the document is not read at all. It then has no chunks.
    pub(crate) refusal: Option<Finding>,
}

impl Document {
    pub(crate) fn new(text: String, language: Language) -> Document {
        let refusal = syntax::foreign::recognise(&text);
        let outline = if refusal.is_none() {
            Outline::new(&text, language.grammar())
        } else {
            Outline::default()
        };
        Document { text, language, outline, refusal }
    }

    /// Stands in for a text of more than so many MiB.
    pub(crate) fn too_large(language: Language, most: usize) -> Document {
        let message = format!(
            "this is more than {most} MiB, which is the limit; split it into smaller files"
        );
        let refusal = Some(Finding::new(Code::TooLarge, Span::point(0), message));
        Document { text: String::new(), language, outline: Outline::default(), refusal }
    }

    pub(crate) fn chunks(&self) -> &[Chunk] {
        &self.outline.chunks
    }

    pub(crate) fn source(&self, chunk: Chunk) -> Source<'_> {
        self.outline.source(&self.text, chunk)
    }

    pub(super) fn page<'a>(
        &'a self,
        chunk: Chunk,
        env: Env<'a>,
        fixes_at: Option<Span>,
    ) -> Box<dyn Page + 'a> {
        let context = Context { source: self.source(chunk), env, fixes_at };
        match self.language {
            Language::Sudoku => Box::new(sudoku::SudokuPage::read(context)),
            Language::Wordgrid => Box::new(wordgrid::WordgridPage::read(context)),
        }
    }

    /// The chunks that `span` reaches into, until the request is cancelled.
    pub(super) fn chunks_in<'a>(
        &'a self,
        span: Span,
        env: Env<'a>,
    ) -> impl Iterator<Item = Chunk> + 'a {
        self.outline.chunks_in(span).iter().copied().take_while(move |_| !env.cancel.is_cancelled())
    }

    fn pages<'a>(
        &'a self,
        span: Span,
        env: Env<'a>,
    ) -> impl Iterator<Item = (Source<'a>, Box<dyn Page + 'a>)> {
        self.chunks_in(span, env)
            .map(move |chunk| (self.source(chunk), self.page(chunk, env, None)))
    }

    fn page_at<'a>(
        &'a self,
        offset: usize,
        env: Env<'a>,
    ) -> Option<(Source<'a>, Box<dyn Page + 'a>)> {
        self.pages(Span::point(offset), env).next()
    }

    /// The puzzle at the cursor, or else the nearest one of its page, with its index there.
    fn puzzle_at<'a>(
        &'a self,
        offset: usize,
        env: Env<'a>,
    ) -> Option<(Box<dyn Page + 'a>, usize, Listing)> {
        let (_, page) = self.page_at(offset, env)?;
        let distance =
            |span: Span| span.start().saturating_sub(offset) + offset.saturating_sub(span.end());
        let (index, listing) = page
            .listings()
            .into_iter()
            .enumerate()
            .min_by_key(|it| distance(syntax::line_around(&self.text, it.1.span)))?;
        Some((page, index, listing))
    }

    pub(crate) fn hover(&self, offset: usize, env: Env) -> Option<(Span, Markup)> {
        let (source, page) = self.page_at(offset, Env { effort: Effort::Brief, ..env })?;
        page.hover(offset)
            .or_else(|| directives::hover(&source, self.language.grammar(), &*page, offset))
    }

    pub(crate) fn tools(&self, offset: usize, env: Env) -> Vec<&'static str> {
        self.page_at(offset, Env { effort: Effort::Brief, ..env })
            .map_or(Vec::new(), |(_, page)| page.tools(offset))
    }

    pub(crate) fn run_tool(
        &self,
        title: &str,
        offset: usize,
        env: Env,
    ) -> Result<Vec<Edit>, String> {
        self.page_at(offset, env).ok_or("there is no puzzle here")?.1.run_tool(title, offset)
    }

    pub(crate) fn link(&self, offset: usize, env: Env) -> Option<Result<String, String>> {
        let (page, index, listing) =
            self.puzzle_at(offset, Env { effort: Effort::Brief, ..env })?;
        syntax::line_around(&self.text, listing.span)
            .touches(Span::point(offset))
            .then(|| page.link(index))?
    }

    pub(crate) fn listings<'a>(&'a self, env: Env<'a>) -> impl Iterator<Item = Listing> + 'a {
        self.pages(Span::whole(&self.text), env).flat_map(|(_, page)| page.listings())
    }

    pub(crate) fn summary(&self, offset: usize, env: Env) -> Option<String> {
        self.puzzle_at(offset, env).map(|(page, index, _)| page.summary(index))
    }

    /// The puzzle at the cursor, with its summary.
    pub(crate) fn preview(
        &self,
        offset: usize,
        view: View,
        env: Env,
    ) -> Option<(Listing, String, Preview)> {
        let view =
            if env.settings.spoilers { view } else { View { solution: false, step: None, ..view } };
        let effort =
            if view.solution || view.step.is_some() { Effort::Full } else { Effort::Brief };
        let (page, index, listing) = self.puzzle_at(offset, Env { effort, ..env })?;
        Some((listing, page.summary(index), page.preview(index, view)))
    }

    /// The puzzles of a chunk, drawn for print.
    pub(crate) fn figures(&self, chunk: Chunk, env: Env) -> Vec<Result<Figure, String>> {
        let page = self.page(chunk, env, None);
        let value = |span: Option<Span>| span.map(|span| span.of(&self.text).to_owned());
        let figure = |(index, listing): (usize, Listing)| {
            Ok(Figure {
                title: listing.name,
                author: value(page.heading().author),
                ..page.figure(index)?
            })
        };
        page.listings().into_iter().enumerate().map(figure).collect()
    }

    pub(crate) fn hints(&self, span: Span, env: Env) -> Vec<Hint> {
        let pages = self
            .pages(span, Env { effort: Effort::Brief, ..env })
            .take_while(|_| env.settings.hints);
        pages
            .flat_map(|(_, page)| page.hints())
            .filter(|hint| span.touches(Span::point(hint.offset)))
            .collect()
    }

    pub(crate) fn highlights(&self, offset: usize, env: Env) -> Vec<Span> {
        self.page_at(offset, Env { effort: Effort::Brief, ..env })
            .map_or(Vec::new(), |(_, page)| page.highlights(offset))
    }

    pub(crate) fn definition(&self, offset: usize, env: Env) -> Option<Span> {
        self.page_at(offset, Env { effort: Effort::Brief, ..env })?.1.definition(offset)
    }

    /// In order, without overlaps, each within one line.
    pub(crate) fn tokens(&self, span: Span, env: Env) -> Vec<(Span, Token)> {
        let of_page = |(source, page): (Source, Box<dyn Page + '_>)| {
            directives::with_tokens(&source, page.tokens())
        };
        self.pages(span, Env { effort: Effort::Brief, ..env })
            .flat_map(of_page)
            .filter(|it| span.touches(it.0))
            .collect()
    }

    pub(crate) fn completions(&self, offset: usize, env: Env) -> Vec<Completion> {
        let Some((source, page)) = self.page_at(offset, Env { effort: Effort::Brief, ..env })
        else {
            return Vec::new();
        };
        [
            page.completions(offset),
            directives::completions(&source, self.language.grammar(), &*page, offset),
        ]
        .concat()
    }

    /// The formatter's edits. It reads its own result back, and refuses one that means something else.
    pub(crate) fn format(&self, env: Env) -> Result<Vec<Edit>, String> {
        let (mut edits, mut meaning) = (Vec::new(), Vec::new());
        for (source, page) in self.pages(Span::whole(&self.text), env) {
            edits.extend(
                page.format()
                    .into_iter()
                    .chain(directives::format(&source))
                    .filter(|it| it.span.of(&self.text) != it.text),
            );
            meaning.extend(page.meaning());
        }
        edits.sort_by_key(|edit| edit.span);
        let is_faithful = edits.is_empty() || {
            let result = Document::new(Edit::apply(&edits, &self.text), self.language);
            result
                .pages(Span::whole(&result.text), env)
                .flat_map(|(_, page)| page.meaning())
                .eq(meaning)
        };
        is_faithful.then_some(edits).ok_or(
            "it is left as it is, because the formatted text would be read differently".into(),
        )
    }
}
