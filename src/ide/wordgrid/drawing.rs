//! What the preview and a book show of a puzzle.

use base::prose;
use render::wordgrid::{MAX_CELLS, draw, keys};
use wordgrid::Path;
use wordgrid::letters::{self, Case, SHARP_S};

use super::Wordgrid;
use crate::analysis::{Clue, Figure, Message, Preview, View};
use crate::language::Language;

/// The text that each cell is shown with. Nothing if the grid is too large to draw.
fn labels(wordgrid: Wordgrid<'_>) -> Option<Vec<&str>> {
    let grid = wordgrid.grid();
    let label = |cell| if grid.letters(cell).is_empty() { "" } else { wordgrid.typed(cell) };
    (grid.cells().len() <= MAX_CELLS).then(|| grid.cells().map(label).collect())
}

fn answers(wordgrid: Wordgrid<'_>) -> Vec<&Path> {
    wordgrid.search_results.all_answers(wordgrid.puzzle()).collect()
}

pub(super) fn preview(wordgrid: Wordgrid, view: View) -> Preview {
    let Some(labels) = labels(wordgrid) else {
        let scene = render::notice("This grid is too large to draw.");
        return Preview { scene, ..Preview::default() };
    };
    let grid = wordgrid.grid();
    let mut errors: Vec<usize> = wordgrid.search_results.unwanted().flatten().copied().collect();
    errors.extend(grid.cells().filter(|&cell| !wordgrid.parsed.cells.is_read(cell)));
    let paths = if view.solution { answers(wordgrid) } else { Vec::new() };
    Preview {
        scene: draw(grid, &labels, &paths, &errors),
        cells: grid.cells().map(|cell| wordgrid.span_of(cell)).collect(),
        ..Preview::default()
    }
}

pub(super) fn figure(wordgrid: Wordgrid) -> Result<Figure, String> {
    let Some(labels) = labels(wordgrid) else {
        return Err(format!("a grid of more than {MAX_CELLS} cells is too large to draw"));
    };
    let puzzle = wordgrid.puzzle();
    let (mut words, mut clues) = (Vec::new(), Vec::new());
    for word in 0..puzzle.words.len() {
        let counted = |text: &str| match puzzle.words[word].times() {
            1 => text.to_owned(),
            times => format!("{text} ({times})"),
        };
        let answer = printed(wordgrid, word);
        match wordgrid.parsed.entry_of(word).clue.filter(|clue| !clue.is_empty()) {
            Some(clue) => {
                // Spaces that do not break would keep a long clue on one line.
                let text = prose::join(clue.of(wordgrid.text()).split_whitespace(), " ");
                clues.push(Clue { text: counted(&text), answer });
            }
            None => words.push(counted(&answer)),
        }
    }
    let mut rules = puzzle.rules_in_words();
    if !clues.is_empty() {
        rules.insert(0, "The answer to each clue is hidden in the grid.".into());
    }
    let answers = Some(answers(wordgrid)).filter(|_| !puzzle.words.is_empty());
    Ok(Figure {
        language: Language::Wordgrid,
        rules,
        words,
        clues,
        message: message(wordgrid),
        puzzle: draw(&puzzle.grid, &labels, &[], &[]),
        solved: answers.as_ref().map(|paths| draw(&puzzle.grid, &labels, paths, &[])),
        keys: answers.iter().flat_map(|paths| keys(&puzzle.grid, &labels, paths)).collect(),
        ..Figure::default()
    })
}

/// The word as it is typed, but with `ss` where small letters in the grid spell its ß so. Among
/// capitals, a reader expects SS.
fn printed(wordgrid: Wordgrid, word: usize) -> String {
    let typed = wordgrid.parsed.entry_of(word).span.of(wordgrid.text());
    let is_spelt_out = wordgrid.parsed.case == Case::Lower
        && wordgrid
            .search_results
            .answer(word)
            .is_some_and(|path| !path.iter().any(|&cell| wordgrid.typed(cell).contains(SHARP_S)));
    if is_spelt_out { typed.replace(SHARP_S, "ss") } else { typed.to_owned() }
}

/// It has a blank for each letter that takes a cell.
fn message(wordgrid: Wordgrid) -> Option<Message> {
    let spelt = wordgrid.puzzle().message.as_ref()?;
    let text = wordgrid.cx.source.named("message").next()?.value.of(wordgrid.text());
    let length = |word: &str| {
        let mut letters = wordgrid.parsed.accents.fold_entry(word);
        letters.retain(|letter| spelt.contains(letter));
        letters::clusters(&letters).len()
    };
    let word_lengths = text.split_whitespace().map(length).filter(|&length| length > 0).collect();
    Some(Message { text: text.to_owned(), word_lengths })
}
