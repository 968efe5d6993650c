//! The actions that compose a grid. A word that does not fit stays in the list, where it is then
//! reported as not found.

use wordgrid::compose::{self, Composer, Extent, Obstacle, Sizing};
use wordgrid::search::Occurrences;
use wordgrid::{Movement, Puzzle};

use super::build::{self, Game};
use super::{Wordgrid, WordgridAnalysis, changes, composed, list, starts};
use crate::analysis::{Assist, Attempt};

pub(crate) const BUILD: Assist = Assist::new("build-grid", "Build the grid");
const BUILD_WORD_SEARCH: Assist =
    Assist::new("build-word-search", "Build a classic word search instead");
const BUILD_CURRENT: Assist = Assist::new("build-current", "Build a grid with the current rules");
const FILL: Assist = Assist::new("fill-cells", "Fill the empty cells");
const PLACE: Assist = Assist::new("place-words", "Place the missing words in the empty cells");
pub(super) const GROW: Assist = Assist::new("grow-grid", "Grow the grid to fit the missing words");
const RESHUFFLE: Assist =
    Assist::new("rebuild-grid", "Reshuffle the words into a new grid of this shape");
const RESHAPE: Assist =
    Assist::new(RESHUFFLE.id, "Reshuffle the words into a new grid of the stated size and shape");
const MOVE: Assist = Assist::new("relocate-word", "Move this word to another place");
const REFILL: Assist = Assist::new("replace-filler", "Replace the filler, and keep the words");

pub(super) fn offered(analysis: &WordgridAnalysis, offset: usize) -> Vec<Assist> {
    let mut assists = possible(analysis, offset);
    assists.extend(starts::offered(&analysis.cx.source));
    assists
}

fn possible(analysis: &WordgridAnalysis, offset: usize) -> Vec<Assist> {
    let Some(parsed) = &analysis.chunk.parsed else { return Vec::new() };
    let puzzle = &parsed.puzzle;
    let has_words = parsed.is_sound() && !puzzle.words.is_empty();
    let has_room = parsed.is_sound() && puzzle.grid.empty_cells().next().is_some();
    let results = analysis.wordgrid().filter(|_| has_words).map(|it| it.search_results);
    let has_missing = results.is_some_and(|it| it.places.iter().any(Occurrences::is_missing));
    // The letters of a word that is nearly there would be taken for filler.
    let has_filler = results.is_some_and(|it| {
        it.places.iter().all(Occurrences::is_found) && !it.unused_cells(puzzle).is_empty()
    });
    let is_strands = puzzle.rule.movement == Movement::Strands;
    let source = &analysis.cx.source;
    let is_list = list::may_be_list(source, parsed);
    let has_other_game = is_list && parsed.is_understood && !puzzle.rule.is_straight();
    let is_stated = Game::of(source) == Game::Current;
    let is_reshaped = has_words && Extent::instead_of(&puzzle.grid, &parsed.plan).is_some();
    let assists = [
        // It is offered even where it will fail, since it then says why.
        (BUILD, is_list),
        (BUILD_WORD_SEARCH, has_other_game && is_stated && puzzle.spangram.is_none()),
        (BUILD_CURRENT, has_other_game && !is_stated),
        (PLACE, has_room && has_missing),
        (GROW, results.is_some_and(|it| compose::may_grow(puzzle, it))),
        (FILL, has_room),
        (MOVE, has_words && !is_strands && word_to_move(analysis, offset).is_some()),
        (if is_reshaped { RESHAPE } else { RESHUFFLE }, has_words),
        (REFILL, has_filler && !has_room && !is_strands && puzzle.message.is_none()),
    ];
    assists.into_iter().filter_map(|(assist, suits)| suits.then_some(assist)).collect()
}

/// The word whose entry the cursor is on, or the only one that passes the cursor's cell.
fn word_to_move(analysis: &WordgridAnalysis, offset: usize) -> Option<usize> {
    let wordgrid = analysis.wordgrid()?;
    let (parsed, results) = (wordgrid.parsed, wordgrid.search_results);
    if let Some((_, word)) = parsed.word_at(offset) {
        return results.places[word].is_found().then_some(word);
    }
    // That the action is offered would give away that the cell is part of a word.
    let cell = parsed.cells.cell_at(offset).filter(|_| wordgrid.shows_places())?;
    let passes =
        |&word: &usize| results.answers(&parsed.puzzle, word).iter().any(|it| it.contains(&cell));
    let mut words = (0..results.places.len()).filter(passes);
    words.next().filter(|_| words.next().is_none())
}

pub(super) fn run(analysis: &WordgridAnalysis, id: &str, offset: usize) -> Attempt {
    const DOES_NOT_APPLY: &str = "this action does not apply to this puzzle";
    let source = &analysis.cx.source;
    if let Some(change) = starts::run(source, id) {
        return Ok(change);
    }
    let parsed = analysis.chunk.parsed.as_ref().ok_or("there are no words and no grid here")?;
    let Some(assist) = possible(analysis, offset).into_iter().find(|it| it.id == id) else {
        // A lens may be clicked twice.
        return Err(
            if id == BUILD.id { "this list has a grid already" } else { DOES_NOT_APPLY }.into()
        );
    };
    match assist {
        BUILD => return build::run(analysis, parsed, Game::of(source)),
        BUILD_WORD_SEARCH => return build::run(analysis, parsed, Game::WordSearch),
        BUILD_CURRENT => return build::run(analysis, parsed, Game::Current),
        _ => {}
    }
    let wordgrid = analysis.wordgrid().ok_or(DOES_NOT_APPLY)?;
    let (puzzle, results) = (wordgrid.puzzle(), wordgrid.search_results);
    let (style, budget) = (parsed.style(source.text), analysis.cx.env.budget());
    let composer = &mut Composer::new(&style, fastrand::Rng::new(), &budget);
    let explain = |obstacle: Obstacle| obstacle.describe(Sizing::Drawn, |word| wordgrid.name(word));
    let grid = match assist {
        FILL => composer.fill(puzzle).map_err(explain)?,
        REFILL => composer.refill(puzzle, results).map_err(explain)?,
        MOVE => {
            let word = word_to_move(analysis, offset).ok_or(DOES_NOT_APPLY)?;
            composer.relocate(puzzle, results, word).ok_or_else(|| immovable(wordgrid, word))?
        }
        PLACE => return place(wordgrid, composer),
        GROW => return composed::growth(wordgrid, composer),
        _ => return reshuffle(wordgrid, composer),
    };
    Ok(changes::set_letters(source.text, parsed, &grid))
}

fn immovable(wordgrid: Wordgrid, word: usize) -> String {
    let has_message = wordgrid.puzzle().message.is_some();
    format!(
        "no other place was found for {}{}; try reshuffling the words",
        wordgrid.name(word),
        if has_message { " that keeps the hidden message right" } else { "" }
    )
}

fn place(wordgrid: Wordgrid, composer: &mut Composer) -> Attempt {
    let puzzle = composed::narrowed_around_words(wordgrid);
    let placed = composer.place(&puzzle);
    let fault = placed.fault(&puzzle, Sizing::Drawn, |word| wordgrid.name(word));
    let grid = placed.grid.filter(|grid| *grid != puzzle.grid).ok_or(fault.unwrap_or_default())?;
    composed::change(wordgrid, &Puzzle { grid, ..puzzle })
}

fn reshuffle(wordgrid: Wordgrid, composer: &mut Composer) -> Attempt {
    let puzzle = composed::narrowed(wordgrid);
    let extent = Extent::instead_of(&puzzle.grid, &wordgrid.parsed.plan);
    let built = composer.build(&puzzle, &extent.unwrap_or(Extent::Fixed(puzzle.grid.emptied())));
    // The author's own letters are not given up for less than a whole puzzle.
    let fault = built.fault(&puzzle, Sizing::Stated, |word| wordgrid.name(word));
    let grid = built.grid.filter(|_| fault.is_none()).ok_or(fault.unwrap_or_default())?;
    composed::change(wordgrid, &Puzzle { grid, ..puzzle })
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Fixture, wordgrid};

    const LIST: &str = "otter\nbadger\nred fox\nheron\ncat\ncatfish\nnewt (2)\n";

    #[test]
    fn a_built_grid_is_clean_under_each_rule() {
        for rules in ["snake", "boggle", "straight\ndirections: E, S", "straight, wrap"] {
            for marker in ["words:\n", ""] {
                wordgrid(&format!("rules: {rules}\nforbid: ape\n\n{marker}{LIST}"))
                    .assist("Build the grid")
                    .clean()
                    .assist("Reshuffle")
                    .clean();
            }
        }
    }

    #[test]
    fn a_built_grid_leaves_just_the_cells_for_its_message() {
        let text = format!("rules: straight\nmessage: Down by the river bank\nwords:\n{LIST}");
        assert!(!wordgrid(&text).assist("Build the grid").clean().text().contains('.'));
    }

    #[test]
    fn a_word_shares_the_cells_of_its_reverse() {
        for setup in ["", "directions: E, W, S", "message: hi there"] {
            wordgrid(&format!("rules: straight\n{setup}\nwords: stop pots loop"))
                .assist("Build the grid")
                .clean();
        }
    }

    #[test]
    fn what_cannot_be_a_cell_is_not_written() {
        let built = wordgrid("rules: straight\nwords: Java, C#, C++").assist("Build the grid");
        assert_eq!((built.codes(), built.text().matches('+').count()), (vec!["word-not-found"], 4));
    }

    #[test]
    fn titles_are_built_whole_and_without_their_punctuation() {
        let list = "1984\nMission: Impossible\n101 Dalmatians\n2001: A Space Odyssey\n\
                    Mamma Mia!\nTom & Jerry\n";
        for marker in ["words:\n", ""] {
            let built = wordgrid(&format!("rules: straight\n\n{marker}{list}"))
                .assist("Build the grid")
                .clean();
            let (_, rest) = built.text().split_once("straight").unwrap();
            let (grid, kept) = rest.split_once("words:\n").unwrap();
            assert_eq!(kept, list);
            assert!(grid.contains('9') && grid.contains('2') && !grid.contains(['!', '&', ':']));
        }
    }

    #[test]
    fn a_line_with_a_colon_can_be_made_an_entry() {
        let found = wordgrid("C A T\nwords:\nCAT\nUp: Again");
        assert_eq!(found.codes(), ["unknown-directive"]);
        assert_eq!(found.fix("Make it a word").codes(), ["word-not-found"]);
    }

    #[test]
    fn a_grid_is_not_replaced_by_one_that_lacks_a_word() {
        let refusal = wordgrid("rules: straight\nC A T\nwords: CAT ZEBRA").try_assist("Reshuffle");
        assert!(refusal.err().unwrap().starts_with("ZEBRA did not fit: a word of more than 3"));
    }

    #[test]
    fn filler_keeps_the_alphabet_the_case_and_the_holes() {
        let filled = wordgrid("rules: straight\nд о м .\n. . . .\n_ . . .\nwords: ДОМ, ЛЕС")
            .assist("Place the")
            .assist("Fill the")
            .clean();
        let grid: String = filled.text().lines().skip(1).take(3).collect();
        assert!(
            grid.chars().all(|c| matches!(c, 'а'..='ё' | '_' | ' ')) && grid.contains('_'),
            "{grid}"
        );
    }

    #[test]
    fn the_message_is_the_filler() {
        let text = "rules: straight\nmessage: Hi, you!\nC A T .\n. . . .\nwords: CAT";
        assert!(wordgrid(text).assist("Fill the").clean().text().contains("C A T H\nI Y O U"));
        assert_eq!(
            wordgrid(&text.replace("you", "us")).try_assist("Fill the").err().unwrap(),
            "the message has 4 letters, but the words leave 5 cells; \
             add 1 letter to the message or add words"
        );
    }

    const PETS: &str =
        "rules: straight\nC A T Q Q\nQ Q Q Q Q\nD O G Q Q\nQ Q Q Q Q\nwords: CAT DOG";

    fn rows(puzzle: &Fixture) -> Vec<&str> {
        puzzle.text().lines().filter(|line| !line.contains(':')).collect()
    }

    fn moved(text: &str, at: &str) -> Result<Fixture, String> {
        let puzzle = wordgrid(text);
        let edits = puzzle
            .document
            .run_assist("relocate-word", text.rfind(at).unwrap(), puzzle.env())?
            .edits;
        Ok(puzzle.edited(&edits).clean())
    }

    #[test]
    fn a_word_moves_from_its_entry_or_its_cell_and_the_rest_stays() {
        for at in ["DOG", "O G"] {
            let after = moved(PETS, at).unwrap();
            assert!(rows(&after)[0].starts_with("C A T") && !rows(&after)[2].starts_with("D O G"));
            assert!(rows(&after).concat().matches('Q').count() >= 11, "{}", after.text());
        }
        assert!(moved(PETS, "Q").is_err());
        let refusal = moved("rules: straight\nC A T\nwords: CAT", "CAT").err().unwrap();
        assert!(refusal.starts_with("no other place was found for CAT"));
    }

    #[test]
    fn a_moved_word_leaves_the_message_whole() {
        let text = "rules: straight\nmessage: hello there\nC A T H\nE L L O\nT H E R\nE D O G\nwords: CAT DOG";
        assert_ne!(moved(text, "DOG").unwrap().text(), text);
    }

    #[test]
    fn new_filler_leaves_the_words_alone() {
        let after =
            wordgrid(&format!("alphabet: X Y Z\n{PETS}")).assist("Replace the filler").clean();
        let kept = rows(&after).concat().replace(['X', 'Y', 'Z'], "Q");
        assert_eq!(kept, rows(&wordgrid(PETS)).concat());
    }

    #[test]
    fn a_section_states_the_grid_to_build() {
        let strands = "rules: strands\nsize: 4x5\nspangram: otter\nwords: otter heron newt badger";
        let built = wordgrid(strands).assist("Build the grid").clean().assist("Reshuffle").clean();
        assert_eq!(rows(&built).concat().replace(' ', "").len(), 20);
        assert_eq!(
            wordgrid(&strands.replace("4x5", "5")).try_assist("Build the grid").err().unwrap(),
            "the words have 20 letters, but the grid has 25 cells; add 5 letters or change the size"
        );
        let heart =
            wordgrid("shape: heart\nsize: 9\notter\nbadger\nvole").assist("Build the grid").clean();
        assert_eq!(heart.text().matches('_').count(), 25);
    }

    #[test]
    fn a_board_with_no_room_for_a_word_of_its_own_says_so() {
        let placed =
            wordgrid("rules: boggle\n. .\n. .\nwords: tone ton\n").assist("Place the").clean();
        assert!(placed.text().ends_with("ton\nallow: nested-word\n"), "{}", placed.text());
    }
}
