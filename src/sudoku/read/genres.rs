//! The text behind a genre, which is read as the setter's own would be.

use std::sync::{Arc, LazyLock};

use syntax::{Diagnostic, Outline, Source, Span};

use super::{OwnRules, SudokuGrammar};
use crate::Presentation;
use crate::variants::{GENRES, Genre};

/// Some directives, and the setter's own rules among them.
#[derive(Clone, Copy)]
pub(super) struct Passage<'a> {
    pub(super) source: Source<'a>,
    pub(super) rules: &'a OwnRules,
    /// The genre whose text it is, and the word that names that.
    pub(super) genre: Option<(&'static Genre, Span)>,
}

impl Passage<'_> {
    /// The genre with this index, which the `word` names.
    pub(super) fn of_genre(index: usize, word: Span) -> Passage<'static> {
        static READ: LazyLock<Vec<(Outline, OwnRules)>> =
            LazyLock::new(|| GENRES.iter().map(read).collect());
        let (genre, (outline, rules)) = (&GENRES[index], &READ[index]);
        Passage {
            source: outline.source(genre.text, outline.chunks[0]),
            rules,
            genre: Some((genre, word)),
        }
    }

    /// The place in the file that stands for one of its own.
    pub(super) fn place(&self, span: Span) -> Span {
        self.genre.map_or(span, |(_, word)| word)
    }

    pub(super) fn relocate(&self, problem: Diagnostic) -> Diagnostic {
        let Some((genre, word)) = self.genre else { return problem };
        Diagnostic::new(
            problem.code,
            word,
            format!("`{}` does not suit this grid: {}", genre.keyword, problem.message),
        )
    }
}

/// All of its lines go by its name, and have its sentence.
fn read(genre: &Genre) -> (Outline, OwnRules) {
    let outline = Outline::new(genre.text, &SudokuGrammar);
    let mut rules =
        OwnRules::read(&outline.source(genre.text, outline.chunks[0]), &[], &mut Vec::new());
    for (_, presentation) in rules.requires.iter_mut().chain(&mut rules.values) {
        let Presentation { name, look, .. } = Arc::make_mut(presentation);
        (*name, look.sentence) = (genre.keyword.into(), Some(genre.summary.into()));
    }
    rules.hidden.iter_mut().for_each(|line| line.look.sentence = Some(genre.summary.into()));
    (outline, rules)
}
