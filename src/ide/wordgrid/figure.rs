//! What a book shows of a puzzle, and what a page to play on knows of it.

use base::{Phrase, prose};
use render::wordgrid::{MAX_CELLS, draw, keys};
use sudoku::logic::Band;
use wordgrid::Movement;
use wordgrid::alphabet::AlphabetName;
use wordgrid::letters::{self, Case, SHARP_S};

use super::drawing::{answers, labels};
use super::{Offensive, Wordgrid, WordgridAnalysis};
use crate::analysis::{Clue, Figure, Game, HiddenWord, Message};
use crate::language::Language;

fn drawable<'a>(analysis: &'a WordgridAnalysis) -> Result<(Wordgrid<'a>, Vec<&'a str>), String> {
    let wordgrid = analysis.wordgrid().ok_or("there is no grid to draw")?;
    let too_large = || format!("a grid of more than {MAX_CELLS} cells is too large to draw");
    Ok((wordgrid, labels(wordgrid).ok_or_else(too_large)?))
}

pub(super) fn figure(analysis: &WordgridAnalysis) -> Result<Figure, String> {
    let (wordgrid, labels) = drawable(analysis)?;
    let (puzzle, plan) = (wordgrid.puzzle(), &wordgrid.parsed.plan);
    let (mut words, mut clues) = (Vec::new(), Vec::new());
    for word in 0..puzzle.words.len() {
        let counted = |text: &str| match puzzle.words[word].times() {
            1 => text.to_owned(),
            times => format!("{text} ({times})"),
        };
        let answer = printed(wordgrid, word);
        match clue(wordgrid, word) {
            Some(text) => clues.push(Clue { text: counted(&text), answer }),
            None => words.push(counted(&answer)),
        }
    }
    let mut rules = puzzle.rules_in_words();
    if !clues.is_empty() {
        rules.insert(0, Phrase::new("The answer to each clue is hidden in the grid."));
    }
    let answers = Some(answers(wordgrid)).filter(|_| !puzzle.words.is_empty());
    Ok(Figure {
        language: Language::Wordgrid,
        locale: match plan.alphabet {
            Some(AlphabetName::Language(language)) => Some(language.code),
            _ => None,
        },
        difficulty: plan.difficulty.and_then(|it| Band::named(it.name())),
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

/// A board without a list is played for the words of the dictionary.
pub(super) fn game(analysis: &WordgridAnalysis) -> Result<Game, String> {
    let (wordgrid, labels) = drawable(analysis)?;
    let (puzzle, grid) = (wordgrid.puzzle(), wordgrid.grid());
    let listed = (0..puzzle.words.len()).map(|word| HiddenWord {
        text: printed(wordgrid, word),
        clue: clue(wordgrid, word),
        paths: wordgrid.search_results.answers(puzzle, word).into_iter().cloned().collect(),
    });
    let mut words = Vec::from_iter(listed.filter(|word| !word.paths.is_empty()));
    if puzzle.words.is_empty()
        && let Some((_, found)) = analysis.dictionary_words()
    {
        words.extend(found.listed(Offensive::LeftOut).into_iter().map(|it| HiddenWord {
            text: it.word.clone(),
            clue: None,
            paths: vec![it.cells.iter().map(|pos| pos.index(grid.columns)).collect()],
        }));
    }
    if words.is_empty() {
        return Err("this grid has no words to find".into());
    }
    Ok(Game::Words {
        movement: puzzle.rule.movement.name(),
        wraps: puzzle.rule.wraps,
        labels: labels.into_iter().map(String::from).collect(),
        letters: grid.cells().map(|cell| String::from_iter(grid.letters(cell))).collect(),
        is_listed: !puzzle.words.is_empty() && puzzle.rule.movement != Movement::Strands,
        words,
    })
}

/// Spaces that do not break would keep a long clue on one line.
fn clue(wordgrid: Wordgrid, word: usize) -> Option<String> {
    let clue = wordgrid.parsed.entry_of(word).clue.filter(|clue| !clue.is_empty())?;
    Some(prose::join(clue.of(wordgrid.text()).split_whitespace(), " "))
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
