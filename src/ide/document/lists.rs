//! The word lists that are waiting for a grid.

use base::prose;
use serde::{Deserialize, Serialize};
use syntax::{Chunk, Edit, Span};

use super::Document;
use crate::env::Env;
use crate::language::Language;
use crate::wordgrid::{BUILD, WordgridAnalysis};

/// What a list is known by. Unlike an offset, it still holds after more has been typed.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ListName {
    title: String,
    /// Which of how many chunks it is.
    index: usize,
    among: usize,
}

/// An offer to build the grid of a list.
pub struct BuildOffer {
    pub title: &'static str,
    /// It is shown above this.
    pub anchor: Span,
    pub list: ListName,
}

impl Document {
    pub fn build_offers<'a>(&'a self, env: Env<'a>) -> impl Iterator<Item = BuildOffer> + 'a {
        let chunks = self.chunks_in(Span::whole(&self.text), env);
        let offer = move |(index, chunk)| {
            let anchor = WordgridAnalysis::read(self.context(chunk, env)).list_without_grid()?;
            let list = ListName { title: self.title(chunk), index, among: self.chunks().len() };
            Some(BuildOffer { title: BUILD.title, anchor, list })
        };
        chunks.take_while(|_| self.language == Language::Wordgrid).enumerate().filter_map(offer)
    }

    /// The edits that build the grid of the list as it is now, or why there are none.
    pub fn build(&self, list: &ListName, env: Env) -> Result<Vec<Edit>, String> {
        let chunks = self.chunks();
        let namesakes = (0..chunks.len()).filter(|&it| self.title(chunks[it]) == list.title);
        // If no section has come or gone, it may be the title that was edited.
        let in_place = (chunks.len() == list.among).then_some(list.index);
        let index = namesakes.min_by_key(|it| it.abs_diff(list.index)).or(in_place);
        let chunk = index.and_then(|it| chunks.get(it)).ok_or("this list is no longer there")?;
        Ok(self.run_assist(BUILD.id, chunk.span.start(), env)?.edits)
    }

    fn title(&self, chunk: Chunk) -> String {
        let title = self.source(chunk).directives.iter().find(|it| it.is("title"));
        title.map_or(String::new(), |it| prose::caption(it.value.of(&self.text)))
    }
}
