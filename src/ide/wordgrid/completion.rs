//! Completion in the list.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use syntax::cells::{is_quote, is_separator};
use syntax::{Line, Span};
use wordgrid::Path;
use wordgrid::letters::{Accents, Case};

use super::Wordgrid;
use crate::analysis::Completion;

const MAX_COMPLETIONS: usize = 500;

/// The dictionary's words that the grid holds and the list lacks, the longest first.
pub(super) fn words(wordgrid: Wordgrid, offset: usize) -> Vec<Completion> {
    let (parsed, puzzle, text) = (wordgrid.parsed, wordgrid.puzzle(), wordgrid.text());
    let line = Line::new(text, syntax::line_around(text, Span::point(offset)));
    if !is_in_list(wordgrid, line, offset) {
        return Vec::new();
    }
    let span = line.word_around(text, offset, |c| !is_separator(c) && !is_quote(c) && c != ':');
    let typed = &text[span.start()..offset];
    let case = match parsed.entries.first() {
        _ if !typed.is_empty() => Case::of(typed),
        Some((first, _)) => Case::of(first.span.of(text)),
        None => parsed.case,
    };

    let dictionary = wordgrid.cx.env.settings.dictionary();
    let dictionary = dictionary.matching(&parsed.accents);
    let mut words =
        dictionary.find_words(&puzzle.grid, puzzle.rule, &wordgrid.cx.env.budget()).words;

    let others = parsed.entries.iter().filter(|(entry, _)| !entry.span.touches(span));
    let listed = others.map(|&(_, word)| &puzzle.words[word].letters);
    let unwanted: FxHashSet<_> = listed.chain(&puzzle.forbidden).collect();
    let prefix = parsed.accents.fold_entry(typed);
    words.retain(|(word, _)| {
        let letters = parsed.accents.fold_entry(word);
        letters.starts_with(&prefix)
            && !unwanted.contains(&letters)
            && (wordgrid.allows_offence() || !dictionary.is_rude(word, puzzle.language))
    });
    words.sort_by_key(|(_, path)| Reverse(path.len()));
    let spelling =
        if parsed.accents.keeps_sharp_s() { Accents::with_sharp_s() } else { Accents::COUNT };
    let complete = |(word, path): (&str, Path)| {
        let detail =
            if wordgrid.shows_places() { wordgrid.place(&path) } else { "in the grid".into() };
        Completion::value(span, case.write(&spelling.fold(word)), detail)
    };
    words.into_iter().take(MAX_COMPLETIONS).map(complete).collect()
}

fn is_in_list(wordgrid: Wordgrid, line: Line, offset: usize) -> bool {
    let (parsed, directives) = (wordgrid.parsed, wordgrid.cx.source.directives);
    let grid = parsed.cells.span();
    let mut clues = parsed.entries.iter().filter_map(|(entry, _)| entry.clue);
    let is_in_clue = clues.any(|clue| line.whole.contains(clue) && clue.start() <= offset);
    if offset > line.code.end() || line.whole.touches(grid) || is_in_clue {
        return false;
    }
    if let Some(directive) = directives.iter().find(|it| line.whole.contains(it.name)) {
        return directive.is("words") && wordgrid.text()[line.whole.start()..offset].contains(':');
    }
    offset > grid.end()
        || directives.iter().any(|it| it.is("words") && it.name.start() < offset)
        || parsed.word_at(offset).is_some()
}

#[cfg(test)]
mod tests {
    use crate::fixture::wordgrid;

    #[test]
    fn a_rude_word_is_offered_only_where_it_is_allowed() {
        let offered = |directive: &str| {
            let found = wordgrid(&format!("{directive}rules: boggle\nS H\nT I\n\nwords: "));
            let completions = found.document.completions(found.text().len(), found.env());
            ["THIS", "SHIT"].map(|word| completions.iter().any(|it| it.label == word))
        };
        assert_eq!(offered(""), [true, false]);
        assert_eq!(offered("allow: offensive-word\n"), [true, true]);
    }
}
