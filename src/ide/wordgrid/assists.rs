//! The actions that compose a grid. A word that does not fit stays in the list, where it is then
//! reported as not found.

use super::{WordgridAnalysis, build, changes, starts};
use crate::base::prose;
use crate::ide::Assist;
use crate::syntax::Change;
use crate::wordgrid::search::Occurrences;
use crate::wordgrid::{Grid, Movement, compose};

const FILL: Assist = Assist { id: "fill-cells", title: "Fill the empty cells" };
const PLACE: Assist =
    Assist { id: "place-words", title: "Place the missing words in the empty cells" };
pub(in crate::ide) const BUILD_WORD_SEARCH: Assist =
    Assist { id: "build-word-search", title: "Build a grid for a classic word search" };
const BUILD: Assist = Assist { id: "build-grid", title: "Build a grid with the current rules" };
const REBUILD: Assist =
    Assist { id: "rebuild-grid", title: "Build a new grid of this shape from the list" };

const MAX_NAMED: usize = 5;

pub(super) fn offered(analysis: &WordgridAnalysis) -> Vec<Assist> {
    let mut assists = possible(analysis);
    // Under `straight` the two would build the same grid, so a menu shows only one.
    if analysis.chunk.parsed.as_ref().is_some_and(|it| it.puzzle.rule.is_straight()) {
        assists.retain(|&assist| assist != BUILD);
    }
    assists.extend(starts::offered(&analysis.cx.source));
    assists
}

fn possible(analysis: &WordgridAnalysis) -> Vec<Assist> {
    let Some(parsed) = analysis.chunk.parsed.as_ref().filter(|it| it.has_sound_rule) else {
        return Vec::new();
    };
    let puzzle = &parsed.puzzle;
    let can_place = puzzle.rule.movement != Movement::Strands && !puzzle.words.is_empty();
    let has_room = parsed.is_sound() && puzzle.grid.empty_cells().next().is_some();
    let has_missing = || {
        analysis
            .wordgrid()
            .is_some_and(|it| it.search_results.places.iter().any(Occurrences::is_missing))
    };
    let is_list = !parsed.has_grid() || build::are_rows_words(&analysis.cx.source, parsed);
    let assists = [
        (BUILD_WORD_SEARCH, is_list && puzzle.spangram.is_none()),
        (BUILD, is_list && puzzle.rule.movement != Movement::Strands),
        (PLACE, has_room && can_place && has_missing()),
        (FILL, has_room),
        (REBUILD, can_place && parsed.is_sound()),
    ];
    assists.into_iter().filter_map(|(assist, suits)| suits.then_some(assist)).collect()
}

pub(super) fn run(analysis: &WordgridAnalysis, id: &str) -> Result<Change, String> {
    if let Some(change) = starts::run(&analysis.cx.source, id) {
        return Ok(change);
    }
    let assist = possible(analysis).into_iter().find(|assist| assist.id == id);
    let (Some(parsed), Some(assist)) = (&analysis.chunk.parsed, assist) else {
        return Err("this action does not apply to this puzzle".into());
    };
    let puzzle = &parsed.puzzle;
    let rng = &mut fastrand::Rng::new();
    let budget = &analysis.cx.env.budget();
    let text = analysis.cx.source.text;
    let set_letters = |grid: &Grid| changes::set_letters(text, parsed, grid);
    match assist {
        FILL => Ok(set_letters(&compose::fill(puzzle, rng, budget)?)),
        PLACE => match compose::place(puzzle, rng, budget) {
            (grid, _) if grid != puzzle.grid => Ok(set_letters(&grid)),
            _ => Err("none of the missing words fits in the empty cells".into()),
        },
        BUILD_WORD_SEARCH => {
            Ok(build::run(analysis, parsed, build::word_search(puzzle.rule), true))
        }
        BUILD => Ok(build::run(analysis, parsed, puzzle.rule, false)),
        _ => {
            let compose::Built { grid, left_out, .. } =
                compose::build(puzzle, Some(puzzle.grid.emptied()), rng, budget);
            if left_out.is_empty() {
                return Ok(set_letters(&grid));
            }
            // The author's own letters are not given up for less than a whole puzzle.
            let typed = |word| prose::excerpt(parsed.entry_of(word).span.of(text));
            let words = prose::first_few(left_out.into_iter().map(typed), MAX_NAMED);
            Err(format!("{words} did not fit in a grid of this shape"))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    const LIST: &str = "otter\nbadger\nred fox\nheron\ncat\ncatfish\nnewt (2)\n";

    #[test]
    fn a_built_grid_is_clean_under_each_rule() {
        for rules in ["snake", "boggle", "straight\ndirections: E, S", "straight, wrap"] {
            for marker in ["words:\n", ""] {
                wordgrid(&format!("rules: {rules}\nforbid: ape\n\n{marker}{LIST}"))
                    .assist(if rules.starts_with("straight") {
                        "Build a grid"
                    } else {
                        "Build a grid with"
                    })
                    .clean()
                    .assist("Build a new")
                    .clean();
            }
        }
    }

    #[test]
    fn a_built_grid_leaves_just_the_cells_for_its_message() {
        let text = format!("rules: straight\nmessage: Down by the river bank\nwords:\n{LIST}");
        assert!(!wordgrid(&text).assist("Build a grid").clean().text().contains('.'));
    }

    #[test]
    fn a_word_shares_the_cells_of_its_reverse() {
        wordgrid("rules: straight\nwords: stop pots loop").assist("Build a grid").clean();
    }

    #[test]
    fn what_cannot_be_a_cell_is_not_written() {
        let built = wordgrid("rules: straight\nwords: Java, C#, C++").assist("Build a grid");
        assert_eq!((built.codes(), built.text().matches('+').count()), (vec!["word-not-found"], 4));
    }

    #[test]
    fn titles_are_built_whole_and_without_their_punctuation() {
        let list = "1984\nMission: Impossible\n101 Dalmatians\n2001: A Space Odyssey\n\
                    Mamma Mia!\nTom & Jerry\n";
        for marker in ["words:\n", ""] {
            let built = wordgrid(&format!("rules: straight\n\n{marker}{list}"))
                .assist("Build a grid")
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
        let refusal =
            wordgrid("rules: straight\nC A T\nwords: CAT ZEBRA").try_assist("Build a new");
        assert_eq!(refusal.err().unwrap(), "ZEBRA did not fit in a grid of this shape");
    }

    #[test]
    fn filler_keeps_the_alphabet_the_case_and_the_holes() {
        let filled = wordgrid("rules: straight\nд о м .\n. . . .\n_ . . .\nwords: ДОМ, ЛЕС")
            .assist("Place the")
            .assist("Fill the")
            .clean();
        let grid: String = filled.text().lines().skip(1).take(3).collect();
        assert!(grid.chars().all(|c| "домлес_ ".contains(c)) && grid.contains('_'), "{grid}");
    }

    #[test]
    fn the_message_is_the_filler() {
        let text = "rules: straight\nmessage: Hi, you!\nC A T .\n. . . .\nwords: CAT";
        assert!(wordgrid(text).assist("Fill the").clean().text().contains("C A T H\nI Y O U"));
        assert_eq!(
            wordgrid(&text.replace("you", "us")).try_assist("Fill the").err().unwrap(),
            "the message has 4 letters, but the words leave 5 cells"
        );
    }
}
