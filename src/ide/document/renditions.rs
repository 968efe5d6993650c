//! Finished puzzles in the forms in which they are published: figures for paper, games and links.

use base::prose;
use sudoku::link::Site;
use syntax::{Chunk, Span};

use super::{Document, NO_PUZZLE};
use crate::analysis::{Analysis, Figure, Game, OutlineItem, Puzzles};
use crate::env::Env;
use crate::language::Language;
use crate::settings::Settings;
use crate::sudoku::SudokuAnalysis;

/// One puzzle, as a `T`.
pub struct Rendition<T> {
    pub anchor: Span,
    pub content: Result<T, String>,
    /// Why the puzzle is not ready to publish. It then goes out only if the author insists.
    pub caveat: Option<String>,
}

impl<T> Rendition<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Rendition<U> {
        Rendition { anchor: self.anchor, content: self.content.map(change), caveat: self.caveat }
    }
}

impl Document {
    pub fn figures(&self, chunk: Chunk, env: Env) -> Vec<Rendition<Figure>> {
        let settings = with_answers(env);
        let analysis = self.analysis(chunk, env.at_rest().with_settings(&settings));
        renditions(&*analysis, |index, item| self.figure(&*analysis, index, item))
    }

    pub fn games(&self, chunk: Chunk, env: Env) -> Vec<Rendition<(Figure, Game)>> {
        let settings = with_answers(env);
        let analysis = self.analysis(chunk, env.at_rest().with_settings(&settings));
        renditions(&*analysis, |index, item| {
            Ok((self.figure(&*analysis, index, item)?, analysis.game(index)?))
        })
    }

    fn figure(
        &self,
        analysis: &dyn Analysis,
        index: usize,
        item: OutlineItem,
    ) -> Result<Figure, String> {
        let info = analysis.section_info();
        Ok(Figure {
            title: item.name,
            author: info.author.map(|span| prose::caption(span.of(&self.text))),
            instructions: info.instructions.clone(),
            ..analysis.figure(index)?
        })
    }

    /// The document must be a sudoku file.
    pub fn links(&self, chunk: Chunk, site: Site, env: Env) -> Vec<Rendition<String>> {
        let settings = with_answers(env);
        let cx = self.context(chunk, env.at_rest().with_settings(&settings));
        let analysis = SudokuAnalysis::read(cx);
        renditions(&analysis, |index, _| analysis.link(index, site))
    }

    /// Whether the cursor is on the lines of a sudoku that was read whole.
    pub fn has_link(&self, offset: usize, env: Env) -> bool {
        let Some(analysis) = self.sudoku_at(offset, env.at_rest()) else { return false };
        self.nearest(&analysis, offset).is_some_and(|(index, outline_item)| {
            let lines = syntax::line_around(&self.text, outline_item.span);
            lines.touches(Span::point(offset)) && analysis.has_link(index)
        })
    }

    /// The SudokuPad link of the puzzle at the cursor.
    pub fn link(&self, offset: usize, env: Env) -> Result<String, String> {
        if self.language != Language::Sudoku {
            return Err("only a sudoku has a link".into());
        }
        let analysis = self.sudoku_at(offset, env.at_rest()).ok_or(NO_PUZZLE)?;
        let (index, _) = self.nearest(&analysis, offset).ok_or(NO_PUZZLE)?;
        analysis.link(index, Site::SudokuPad)
    }
}

/// Hiding spoilers is for the screen. What is published needs its answers.
fn with_answers(env: Env) -> Settings {
    Settings { spoilers: true, ..env.settings.clone() }
}

fn renditions<T>(
    puzzles: &dyn Puzzles,
    make: impl Fn(usize, OutlineItem) -> Result<T, String>,
) -> Vec<Rendition<T>> {
    let rendition = |(index, item): (usize, OutlineItem)| {
        let (anchor, content) = (item.anchor, make(index, item));
        Rendition { anchor, content, caveat: puzzles.caveat(index) }
    };
    puzzles.outline_items().into_iter().enumerate().map(rendition).collect()
}
