//! One cause that explains several missing words, which is then said once.

use base::{Budget, prose};
use syntax::{Edit, Fix, Span};
use wordgrid::letters::{self, Case};
use wordgrid::search::{Query, Searcher};
use wordgrid::{Grid, Letters, Movement};

use super::reasons::{self, SharedSearch};
use super::slips;
use crate::wordgrid::{Wordgrid, changes};

/// The steps for trying one cause, beyond those that the grid's size calls for.
const STEPS: u64 = 1_000_000;
const STEPS_PER_CELL: u64 = 10;
/// A single word gets its own reason, which can say where it is.
const MIN_WORDS: usize = 2;
const MAX_NAMED: usize = 4;

pub(super) struct Cause {
    /// The missing words that it explains, in order.
    pub(super) words: Vec<usize>,
    pub(super) message: String,
    pub(super) fix: Fix,
    /// Up to so many wrong letters are a likelier cause, if they explain the same words.
    pub(super) slips_likelier: usize,
}

pub(super) fn find(shared: &SharedSearch, budget: &Budget) -> Option<Cause> {
    let wordgrid = shared.wordgrid;
    let is_missing = wordgrid.search_results.places.iter().any(|it| it.is_missing());
    if !is_missing || !wordgrid.parsed.is_sound() {
        return None;
    }
    other_rule(shared, budget)
        .or_else(|| q_for_qu(wordgrid, budget))
        .or_else(|| umlauts_as_pairs(wordgrid, budget))
        .or_else(|| accents(wordgrid, budget))
}

/// The missing words that `grid` has, when each is spelt as `respell` says.
fn gained(
    wordgrid: Wordgrid,
    grid: &Grid,
    respell: impl Fn(usize) -> Option<Letters>,
    budget: &Budget,
) -> Vec<usize> {
    let respelt = missing(wordgrid).filter_map(|word| Some((word, respell(word)?)));
    let words: Vec<(usize, Letters)> = respelt.filter(|(_, letters)| !letters.is_empty()).collect();
    if words.is_empty() {
        return Vec::new();
    }
    let queries: Vec<_> = words.iter().map(|(_, letters)| Query::first(letters)).collect();
    let searcher = Searcher::new(grid, wordgrid.puzzle().rule);
    let steps = STEPS + STEPS_PER_CELL * grid.cells().len() as u64;
    let places = budget.within(steps, |budget| searcher.locate(&queries, budget));
    words.iter().zip(places).filter(|(_, places)| places.is_found()).map(|(it, _)| it.0).collect()
}

pub(super) fn missing(wordgrid: Wordgrid) -> impl Iterator<Item = usize> {
    let places = &wordgrid.search_results.places;
    (0..places.len()).filter(|&word| places[word].is_missing())
}

fn letters_of(wordgrid: Wordgrid, word: usize) -> Letters {
    wordgrid.puzzle().words[word].letters.clone()
}

/// "CAT is" or "CAT and DOG are"
fn subject(wordgrid: Wordgrid, words: &[usize]) -> String {
    let names = prose::first_few(words.iter().map(|&word| wordgrid.name(word)), MAX_NAMED);
    format!("{names} {}", if words.len() == 1 { "is" } else { "are" })
}

fn other_rule(shared: &SharedSearch, budget: &Budget) -> Option<Cause> {
    let wordgrid = shared.wordgrid;
    missing(wordgrid).nth(MIN_WORDS - 1)?;
    let other = shared.alternatives(budget).iter().find(|it| it.suits_most)?;
    let words: Vec<usize> = missing(wordgrid).filter(|&it| other.places[it].is_found()).collect();
    let (remedy, fix) = reasons::rule_change(wordgrid, other);
    let message = format!(
        "{} in the grid, but not in a way that this puzzle's rules allow; {remedy}",
        subject(wordgrid, &words)
    );
    let slips_likelier = slips::slips_likelier(wordgrid, other);
    (words.len() >= MIN_WORDS).then_some(Cause { words, message, fix, slips_likelier })
}

fn q_for_qu(wordgrid: Wordgrid, budget: &Budget) -> Option<Cause> {
    let (grid, parsed, text) = (wordgrid.grid(), wordgrid.parsed, wordgrid.text());
    let has_qu = |word| {
        Some(letters_of(wordgrid, word)).filter(|it| it.windows(2).any(|it| it == ['q', 'u']))
    };
    missing(wordgrid).find_map(has_qu)?;
    let mut tiled = grid.clone();
    let cells: Vec<usize> = grid.cells().filter(|&cell| grid.letters(cell) == ['q']).collect();
    cells.iter().for_each(|&cell| tiled.set(cell, &['q', 'u']));
    let words = gained(wordgrid, &tiled, has_qu, budget);
    if words.is_empty() {
        return None;
    }
    let message = format!(
        "{} in the grid if its Q stands for Qu, as on a Boggle die; write that cell as `Qu`",
        subject(wordgrid, &words)
    );
    let tile = if parsed.case == Case::Upper { "Qu" } else { "qu" };
    // A packed row has no room for a tile, so its cells are spaced out.
    let is_packed = grid.columns > 1 && wordgrid.span_of(0).end() == wordgrid.span_of(1).start();
    let edit = |cell: usize| {
        let gap = if is_packed && !(cell + 1).is_multiple_of(grid.columns) { " " } else { "" };
        let letter = if grid.letters(cell) == ['q'] { tile } else { wordgrid.typed(cell) };
        Edit::new(wordgrid.span_of(cell), format!("{letter}{gap}"))
    };
    let edits = if is_packed {
        grid.cells().map(edit).collect()
    } else {
        cells.into_iter().map(edit).collect()
    };
    let fix = Fix::new("Change Q to Qu", changes::new_grid(text, parsed, &tiled, edits));
    // Strands has no dice, and its tiling bears out a wrong letter.
    let slips_likelier = usize::from(wordgrid.puzzle().rule.movement == Movement::Strands);
    Some(Cause { words, message, fix, slips_likelier })
}

/// Writes each umlaut as two letters, in the case of the rest of the word.
fn with_pairs(word: &str) -> String {
    let e = if Case::of(word) == Case::Upper { "E" } else { "e" };
    let mut spelt = String::new();
    for c in letters::composed(word) {
        match "äöüÄÖÜ".chars().zip("aouAOU".chars()).find(|&(umlaut, _)| umlaut == c) {
            Some((_, vowel)) => spelt += &format!("{vowel}{e}"),
            None => spelt.push(c),
        }
    }
    spelt
}

fn umlauts_as_pairs(wordgrid: Wordgrid, budget: &Budget) -> Option<Cause> {
    let (parsed, text) = (wordgrid.parsed, wordgrid.text());
    let span = |word: usize| -> Span { parsed.entry_of(word).span };
    let respell = |word| {
        let typed = Some(span(word).of(text)).filter(|it| !it.is_ascii())?;
        Some(parsed.accents.fold_entry(&with_pairs(typed)))
    };
    let words = gained(wordgrid, wordgrid.grid(), respell, budget);
    let message = format!(
        "{} in the grid with each umlaut written as AE, OE or UE; spell the list the same way",
        subject(wordgrid, &words)
    );
    let edits = words.iter().map(|&word| Edit::new(span(word), with_pairs(span(word).of(text))));
    let fix = Fix::new("Write the umlauts as AE, OE and UE", Vec::from_iter(edits));
    (!words.is_empty()).then_some(Cause { words, message, fix, slips_likelier: 0 })
}

fn accents(wordgrid: Wordgrid, budget: &Budget) -> Option<Cause> {
    if wordgrid.parsed.accents.are_ignored {
        return None;
    }
    let grid = wordgrid.grid();
    let mut plain = grid.clone();
    for cell in grid.cells().filter(|&cell| !grid.letters(cell).iter().all(char::is_ascii)) {
        plain.set(cell, &letters::without_accents(grid.letters(cell)));
    }
    let is_same_grid = plain == *grid;
    let respell = |word| {
        let letters = letters_of(wordgrid, word);
        Some(letters::without_accents(&letters)).filter(|it| !is_same_grid || *it != letters)
    };
    let words = gained(wordgrid, &plain, respell, budget);
    let message = format!(
        "{} in the grid with different accents; add `accents: ignore` if accents should not matter",
        subject(wordgrid, &words)
    );
    let fix = wordgrid.setting_fix("accents", "ignore");
    (words.len() >= MIN_WORDS).then_some(Cause { words, message, fix, slips_likelier: 0 })
}

#[cfg(test)]
mod tests {
    use crate::fixture::wordgrid;

    #[test]
    fn another_rule_is_said_once_and_first_and_the_hover_agrees() {
        let found = wordgrid("C X D\nX A O\nP X T\nwords: ZIP, CAT, PAD, DOT");
        let cause = "CAT and PAD are in the grid, but not in a way that this puzzle's rules allow; \
                     use `rules: straight` for a classic word search";
        assert_eq!(found.messages(), [cause, "ZIP is not in the grid, which has no Z"]);
        let hover = |word| {
            let (_, markup) =
                found.document.hover(found.text().find(word).unwrap(), found.env()).unwrap();
            format!("{markup:?}")
        };
        assert!(
            hover("PAD").contains("CAT and PAD are in the grid")
                && hover("ZIP").contains("has no Z")
        );
        assert_eq!(found.fix("Set rules: straight").messages().len(), 1);
    }

    #[test]
    fn each_cause_is_named_and_mended() {
        for (text, cause, fix) in [
            ("Q I T\nA D E\nwords: QUITE QUAD", "stands for Qu", "Change Q"),
            ("qit\nade\nwords: QUITE QUAD", "stands for Qu", "Change Q"),
            ("B A E R\nO E L X\nwords: Bär, ÖL", "AE, OE or UE", "Write the umlauts"),
            ("E T E\nN E Z\nwords: été, né", "different accents", "Set accents"),
        ] {
            let found = wordgrid(&format!("rules: boggle\n{text}"));
            assert!(
                matches!(&found.messages()[..], [only] if only.contains(cause)),
                "{:?}",
                found.messages()
            );
            found.fix(fix).clean();
        }
    }
}
