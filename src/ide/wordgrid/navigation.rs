//! Hints, highlights, colours and completion in a grid and its list.

use rustc_hash::FxHashSet;

use super::Wordgrid;
use crate::base::prose;
use crate::ide::{Completion, Hint, Token};
use crate::syntax::cells::{is_quote, is_separator};
use crate::syntax::{self, Edit, Line, Span};
use crate::wordgrid::letters::{Accents, Case};

const MOST_COMPLETIONS: usize = 500;

/// One hint for each line of the list, so that a line with several entries stays as it is.
pub(super) fn hints(wordgrid: Wordgrid) -> Vec<Hint> {
    const MOST_A_LINE: usize = 8;
    let (written, text) = (wordgrid.written, wordgrid.text());
    let (grid, wraps) = (&written.puzzle.grid, written.puzzle.rule.wraps);
    let start = |word: usize| {
        let Some(path) = wordgrid.survey.answer(word) else { return "?".into() };
        let bends =
            if path.len() > 1 && grid.direction_of(path, wraps).is_none() { "…" } else { "" };
        let arrow = grid
            .direction_of(&path[..path.len().min(2)], wraps)
            .map(|it| format!(" {}{bends}", it.arrow()));
        format!("{}{}", grid.pos(path[0]), arrow.unwrap_or_default())
    };
    let lines = written
        .entries
        .chunk_by(|a, b| !text[a.0.item.end()..b.0.item.start()].contains(['\n', '\r']));
    let lines = lines.filter(|line| line.iter().any(|it| wordgrid.survey.answer(it.1).is_some()));
    lines
        .map(|line| Hint {
            offset: syntax::line_around(text, line[0].0.item).end(),
            text: prose::join(line.iter().take(MOST_A_LINE).map(|it| start(it.1)), ", "),
        })
        .collect()
}

/// On a word, its cells. On a letter, the words that pass through it.
pub(super) fn highlights(wordgrid: Wordgrid, offset: usize) -> Vec<Span> {
    let (written, survey) = (wordgrid.written, wordgrid.survey);
    if let Some(&(_, word)) = written.entry_at(offset) {
        return survey
            .answers(&written.puzzle, word)
            .into_iter()
            .flatten()
            .map(|&cell| written.cells.span_of(cell))
            .collect();
    }
    let passes = |word: usize| {
        written
            .cells
            .cell_at(offset)
            .zip(survey.answer(word))
            .is_some_and(|(cell, path)| path.contains(&cell))
    };
    written.entries.iter().filter(|it| passes(it.1)).map(|it| it.0.span).collect()
}

pub(super) fn cell_tokens(wordgrid: Wordgrid) -> Vec<(Span, Token)> {
    let (cells, is_used) =
        (&wordgrid.written.cells, wordgrid.survey.used_cells(&wordgrid.written.puzzle));
    let token = |cell: usize| {
        (cells.span_of(cell), if is_used[cell] { Token::Given } else { Token::Blank })
    };
    (0..is_used.len()).filter(|&cell| cells.is_read(cell)).map(token).collect()
}

/// The dictionary's words that the grid holds and the list lacks, the longest first.
pub(super) fn completions(wordgrid: Wordgrid, offset: usize) -> Vec<Completion> {
    let (written, source, text) = (wordgrid.written, wordgrid.cx.source, wordgrid.text());
    let line = Line::new(text, syntax::line_around(text, Span::point(offset)));
    let marker = source.directives.iter().find(|it| it.is("words"));
    let is_in_list = match source.directives.iter().find(|it| line.whole.contains(it.name)) {
        Some(directive) => {
            directive.is("words")
                && text[directive.name.start()..offset.max(directive.name.start())].contains(':')
        }
        None => {
            offset > written.cells.span().end()
                || marker.is_some_and(|it| it.name.start() < offset)
                || written.entry_at(offset).is_some()
        }
    };
    if !is_in_list || offset > line.code.end() || line.whole.touches(written.cells.span()) {
        return Vec::new();
    }
    let is_word = |c: char| !is_separator(c) && !is_quote(c) && c != ':';
    let start =
        line.whole.start() + text[line.whole.start()..offset].trim_end_matches(is_word).len();
    let span = Span::new(
        start,
        line.whole.end() - text[offset..line.whole.end()].trim_start_matches(is_word).len(),
    );
    let (typed, sample) =
        (&text[start..offset], written.entries.first().map(|it| it.0.span.of(text)));
    let case = Some(typed).filter(|it| !it.is_empty()).or(sample).map_or(written.case, Case::of);

    let dictionary = wordgrid.cx.env.settings.dictionary();
    let bare = (written.accents == Accents::Ignore).then(|| dictionary.without_accents()).flatten();
    let harvest = bare.as_ref().unwrap_or(&dictionary).harvest(
        &written.puzzle.grid,
        written.puzzle.rule,
        &wordgrid.cx.env.budget(),
    );
    let others = written.entries.iter().filter(|it| !it.0.span.touches(span));
    let listed: FxHashSet<_> = others
        .map(|it| &written.puzzle.words[it.1].letters)
        .chain(&written.puzzle.forbidden)
        .collect();
    let prefix = written.accents.fold_entry(typed);
    let is_wanted = |word: &str| {
        Some(written.accents.fold_entry(word))
            .is_some_and(|it| it.starts_with(&prefix) && !listed.contains(&it))
    };
    let mut words: Vec<_> = harvest.words.into_iter().filter(|it| is_wanted(it.0)).collect();
    words.sort_by_key(|it| std::cmp::Reverse(it.1.len()));
    let complete = |(word, path): (&str, Vec<usize>)| {
        let label = case.write(&Accents::Count.fold(word));
        Completion {
            edit: Edit::new(span, &label),
            label,
            detail: wordgrid.place(&path),
            is_keyword: false,
        }
    };
    words.into_iter().take(MOST_COMPLETIONS).map(complete).collect()
}
