//! Wrong letters in the grid, and whether they are a likelier cause than the rules are.

use std::hash::Hash;
use std::sync::Arc;

use base::{Budget, fingerprint};
use wordgrid::compose::Repair;
use wordgrid::missing::Alternative;

use super::common_cause::{self, Cause};
use super::reasons::{Missing, SharedSearch};
use crate::wordgrid::Wordgrid;
use crate::wordgrid::checks::fixes;

/// A rule that the author has chosen is believed over this many wrong letters.
const SLIPS_FOR_STATED_RULE: usize = 3;

/// What explains several missing words at once. No word is explained by both.
pub(super) struct Findings {
    pub(super) cause: Option<Cause>,
    pub(super) repair: Arc<Repair>,
}

impl Findings {
    pub(super) fn of<'a>(shared: &'a SharedSearch<'a>, budget: &Budget) -> Findings {
        let cause = common_cause::find(shared, budget);
        if let Some(cause) = cause.as_ref().filter(|cause| cause.slips_likelier > 0) {
            let repair = repair(shared, &[], budget);
            if repair.slips_of(&cause.words).is_some_and(|it| it.len() <= cause.slips_likelier) {
                return Findings { cause: None, repair };
            }
        }
        let explained = cause.as_ref().map_or(&[][..], |cause| &cause.words);
        Findings { repair: repair(shared, explained, budget), cause }
    }
}

/// How many wrong letters are still likelier than that the author meant this other rule.
pub(super) fn slips_likelier(wordgrid: Wordgrid, other: &Alternative) -> usize {
    let cx = wordgrid.cx;
    if cx.source.named("rules").next().is_some() || !cx.env.settings.word_rules.is_empty() {
        return SLIPS_FOR_STATED_RULE;
    }
    // Nobody chose the default. A word can be traced along some bent path by chance, but hardly
    // along a line.
    usize::from(!other.rule.is_straight())
}

/// Mends the missing words that are not `explained`, and have no better reason of their own.
fn repair<'a>(shared: &'a SharedSearch<'a>, explained: &[usize], budget: &Budget) -> Arc<Repair> {
    let (wordgrid, none) = (shared.wordgrid, Arc::<Repair>::default());
    let Wordgrid { cx, parsed, search_results, .. } = wordgrid;
    let is_open = |word: &usize| explained.binary_search(word).is_err();
    let mut words: Vec<usize> = common_cause::missing(wordgrid).filter(is_open).collect();
    if !parsed.is_sound() || words.is_empty() || words.len() > Repair::MAX_WORDS {
        return none;
    }
    words.retain(|&word| {
        !Missing { shared, repair: none.clone(), entry: parsed.entry_of(word), word }
            .is_there(budget)
    });
    // The fixes are asked for in a hurry, and must be those that the diagnostics speak of.
    let key = fingerprint(|hasher| (&parsed.puzzle, &words).hash(hasher));
    cx.env.remember(key, Repair::bytes, |budget| {
        budget.within(fixes::steps_to_repair(wordgrid), |budget| {
            Repair::of_words(&parsed.puzzle, search_results, &words, budget)
        })
    })
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Fixture, wordgrid};

    #[track_caller]
    fn first_fix(found: &Fixture) -> String {
        let fix = found.fixes().remove(0);
        assert!(fix.preferred, "{}", fix.title);
        found.edited(&fix.change.edits).clean();
        fix.title
    }

    /// Both words can also be traced around the wrong letter, by way of the E below it.
    const CROSSING: &str = "rules: straight\nQ Q S Q Q\nQ Q T Q Q\nS H X E P\nQ E A Q Q\nQ Q M Q Q\n\
                            words:\nSHEEP\nSTEAM\n";

    #[test]
    fn one_letter_at_a_crossing_comes_before_another_rule() {
        let found = wordgrid(&CROSSING.replace("Q E A Q", "Q E A E").replace("Q Q T Q", "Q Q T E"));
        assert_eq!(
            found.messages()[0],
            "SHEEP is one letter off: the grid has SHXEP from r3c1 to r3c5, going across, \
             so r3c3 would have to be E, which would also complete STEAM"
        );
        assert_eq!(first_fix(&found), "Change r3c3 to E");
        assert!(found.fixes().iter().any(|fix| fix.title == "Set rules: boggle" && !fix.preferred));
    }

    #[test]
    fn the_shared_cell_is_taken_over_two_others() {
        let found = wordgrid(&CROSSING.replace("words:", "S H E E Z\nS T E A Z\nwords:"));
        assert_eq!(first_fix(&found), "Change r3c3 to E");
    }

    #[test]
    fn separate_slips_are_mended_together_or_one_by_one() {
        let found =
            wordgrid("rules: straight\nH E R O M\nQ Q Q Q Q\nO T X E R\nwords: HERON OTTER");
        assert_eq!(first_fix(&found), "Change r1c5 to N and r3c3 to T");
        assert_eq!(found.fix("Change r3c3").messages().len(), 1);
    }

    #[test]
    fn two_letters_may_be_swapped_or_wrong() {
        let swapped = wordgrid("rules: straight\nH R E O N\nwords: HERON");
        assert!(swapped.messages()[0].starts_with("HERON is two letters off: the grid has HREON"));
        assert_eq!(first_fix(&swapped), "Change r1c2 to E and r1c3 to R");
        first_fix(&wordgrid("rules: straight\nX I N G F I S H E X\nwords: KINGFISHER"));
        assert!(
            !wordgrid("rules: straight\nX E R O X\nwords: HERON").messages()[0].contains("off")
        );
    }

    #[test]
    fn a_word_that_is_not_there_at_all_does_not_hold_up_the_others() {
        let found = wordgrid(&format!("{CROSSING}ZEBRA\n"));
        assert_eq!(found.fix("Change r3c3 to E").codes(), ["word-not-found"]);
    }

    #[test]
    fn a_rule_that_explains_more_comes_first() {
        let found = wordgrid("C A X\nD A Q\nO X T\nwords: CAT");
        assert_eq!(first_fix(&found), "Set rules: straight");
        let rows = "T A C\nG O D\nN E H\nL W O\nC A X\nD O X\nH E X\nO W X";
        let found = wordgrid(&format!("rules: across\n{rows}\nwords: CAT DOG HEN OWL"));
        assert_eq!(first_fix(&found), "Set directions: E, W");
    }

    #[test]
    fn the_tiling_tells_which_cell_of_a_strands_is_wrong() {
        // An S at r2c1 would spell SEAL too, and NET could do with the other T.
        let found = wordgrid("rules: strands\nX E A L\nT E N Q\nT N I U\nwords: SEAL NET QUINT");
        assert_eq!(first_fix(&found), "Change r1c1 to S");
    }

    #[test]
    fn a_wrong_letter_is_found_where_only_the_tiling_shows_it() {
        let found = wordgrid("rules: strands\nC A T\nX O W\nwords: CAT COW");
        assert_eq!(found.codes(), ["no-tiling"]);
        assert!(found.messages()[0].ends_with("they would fill it if r2c1 were C"));
        assert_eq!(first_fix(&found), "Change r2c1 to C");
    }

    #[test]
    fn a_wrong_letter_after_a_q_is_no_tile_in_a_strands() {
        let found = wordgrid("rules: strands\nQ X A\nI T S\nwords: QUIT AS");
        assert_eq!(first_fix(&found), "Change r1c2 to U");
    }

    #[test]
    fn only_a_crowded_board_may_force_a_rude_word() {
        let changes = |text: &str| {
            let titles = wordgrid(text).fixes().into_iter().map(|fix| fix.title);
            Vec::from_iter(titles.filter(|title| title.starts_with("Change")))
        };
        assert_eq!(changes("rules: straight\nA S X U N\nwords: SUN"), [""; 0]);
        assert_eq!(changes("rules: snake\nA S X\n_ N U\nwords: SUN"), ["Change r1c3 to S"]);
        assert_eq!(changes("rules: snake\nA S X\n_ N U\n_ _ X\nwords: SUN"), ["Change r3c3 to S"]);
    }

    #[test]
    fn no_letter_is_taken_from_the_message() {
        let text = "rules: straight\nmessage: do it\nD O I T\nD X G _\nwords: DOG";
        assert_eq!(first_fix(&wordgrid(text)), "Change r2c2 to O");
        let added = wordgrid("rules: straight\nmessage: do it\nD O I T\nC A T _\nwords: CAT DOG");
        assert!(added.fixes().iter().all(|fix| !fix.title.starts_with("Change")));
    }
}
