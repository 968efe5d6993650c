//! A missing word, the most useful true reason, and the fixes for every reason that holds.

mod common_cause;
mod reasons;
mod slips;

use base::{Budget, prose};
use syntax::{Code, Diagnostic, Fix};

use self::common_cause::Cause;
use self::reasons::{Missing, Reason, SharedSearch};
use self::slips::Findings;
use super::{Wordgrid, fixes};
use crate::analysis::Diagnostics;

/// The steps for one reason of one word, beyond those that the grid's size calls for.
const STEPS_PER_REASON: u64 = 20_000;
/// The steps for the reasons of all words together, beyond those for the grid's size.
const STEPS_IN_ALL: u64 = 20_000_000;
/// An editor lists this many words under one cause, which is as many as anyone looks at.
const MAX_RELATED: usize = 100;

pub(super) fn check(wordgrid: Wordgrid, diagnostics: &mut Diagnostics) {
    let cx = wordgrid.cx;
    let shared = SharedSearch::new(wordgrid);
    let steps = STEPS_IN_ALL + 50 * wordgrid.grid().cells().len() as u64;
    cx.search(steps, |budget| {
        let Findings { cause, repair } = Findings::of(&shared, budget);
        diagnostics.extend(cause.as_ref().map(|cause| said_once(wordgrid, cause)));
        for &(ref entry, word) in &wordgrid.parsed.entries {
            if cause.as_ref().is_some_and(|it| it.words.binary_search(&word).is_ok()) {
                continue;
            }
            let places = &wordgrid.search_results.places[word];
            let missing = Missing { shared: &shared, repair: repair.clone(), entry, word };
            if places.is_undecided() {
                diagnostics.extend(cx.undecided(entry.span, "whether this word is in the grid"));
            } else if places.is_missing() && cx.wants_fixes(entry.span) {
                diagnostics.extend(diagnostic(&missing, &cx.env.budget()));
            } else if places.is_missing() && cx.fixes_at.is_none() {
                diagnostics.add(Code::WordNotFound, || diagnostic(&missing, budget));
            }
        }
    });
}

/// What the diagnostics say about a missing word, for its hover.
pub(in crate::wordgrid) fn explain(wordgrid: Wordgrid, word: usize) -> Option<String> {
    let (shared, budget) = (SharedSearch::new(wordgrid), wordgrid.cx.env.budget());
    let Findings { cause, repair } = Findings::of(&shared, &budget);
    let entry = wordgrid.parsed.entry_of(word);
    let missing = Missing { shared: &shared, repair, entry, word };
    match cause.filter(|it| it.words.contains(&word)) {
        Some(cause) => Some(cause.message),
        None => diagnostic(&missing, &budget).map(|it| it.message),
    }
}

/// It stands on its first word, or on the grid if another missing word would come before it.
fn said_once(wordgrid: Wordgrid, cause: &Cause) -> Diagnostic {
    let entry = |&word: &usize| wordgrid.parsed.entry_of(word).span;
    let is_first =
        !wordgrid.search_results.places[..cause.words[0]].iter().any(|it| it.is_missing());
    let span = if is_first { entry(&cause.words[0]) } else { wordgrid.parsed.anchor };
    let mut diagnostic = Diagnostic::new(Code::WordNotFound, span, &cause.message);
    for other in cause.words.iter().map(entry).filter(|&it| it != span).take(MAX_RELATED) {
        diagnostic = diagnostic.see(other, "this word is missing for the same reason");
    }
    diagnostic.with_fixes([cause.fix.clone().preferred()])
}

/// None if the word may run through a row that could not be read.
fn diagnostic(missing: &Missing, budget: &Budget) -> Option<Diagnostic> {
    let (SharedSearch { wordgrid, searcher, .. }, entry) = (missing.shared, missing.entry);
    let steps = STEPS_PER_REASON + wordgrid.grid().cells().len() as u64;
    let is_unread = |cell| !wordgrid.parsed.cells.is_read(cell);
    let room = |it: &Budget| searcher.room_for(missing.letters(), is_unread, None, it, |_| true);
    if !wordgrid.parsed.is_sound() && budget.within(10 * steps, room) != Ok(None) {
        return None;
    }
    let wants_fixes = wordgrid.cx.wants_fixes(entry.span);
    let wanted = if wants_fixes { usize::MAX } else { 1 };
    let reasons: Vec<Reason> = missing.reasons(steps, budget).take(wanted).collect();
    let furthest = budget.within(steps, |budget| searcher.furthest(missing.letters(), budget));

    let reason = reasons.first();
    let name = prose::excerpt(entry.span.of(wordgrid.text()));
    let mut message = format!("{name} {}", reason.map_or("is not in the grid", |it| &it.text));
    let mut related = Vec::from_iter(reason.and_then(|it| it.related.clone()));
    if let Some(&last) = furthest.last().filter(|_| !reason.is_some_and(|it| it.is_located)) {
        let (spelt, pos) = (wordgrid.spelling(&furthest), wordgrid.grid().pos(last));
        message += &format!("; the longest match is {spelt}, which ends at {pos}");
        related.push((wordgrid.span_of(last), "the longest match ends here".into()));
    }
    if let Some(slips) = missing.slips().filter(|_| !reason.is_some_and(|it| it.is_located)) {
        message +=
            &format!("; it would be there if {}", fixes::corrections(*wordgrid, &slips, "were"));
    }
    let fixes = if wants_fixes { all_fixes(missing, reasons) } else { Vec::new() };
    Some(Diagnostic { related, fixes, ..Diagnostic::new(Code::WordNotFound, entry.span, message) })
}

/// Only what the message speaks of has a preferred fix.
fn all_fixes(missing: &Missing, reasons: Vec<Reason>) -> Vec<Fix> {
    let wordgrid = missing.shared.wordgrid;
    let mut reasons = reasons.into_iter().map(|reason| reason.fixes);
    let mut all = Vec::new();
    if let Some(own) = missing.slips() {
        all.push(fixes::letter_change(wordgrid, &missing.repair.slips).preferred());
        all.extend((own != missing.repair.slips).then(|| fixes::letter_change(wordgrid, &own)));
    } else {
        all.extend(reasons.next().unwrap_or_default());
    }
    all.extend(reasons.flatten().map(|fix| Fix { preferred: false, ..fix }));
    let growth = || missing.slips().is_none().then(|| missing.shared.growth()).flatten();
    all.extend(fixes::placement(wordgrid, missing.word).or_else(growth));
    all.extend(fixes::removal(&wordgrid.cx.source, wordgrid.parsed, missing.entry));
    all
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Fixture, wordgrid};

    const GROW: &str = "Grow the grid to fit the missing words";

    fn titles(fixture: &Fixture) -> Vec<String> {
        fixture.fixes().into_iter().map(|fix| fix.title).collect()
    }

    #[test]
    fn how_far_it_got_and_where_it_stopped() {
        for grid in ["A B C E\nS F C S\nA D E E", "[\"ABCE\", \"SFCS\", \"ADEE\"]"] {
            let mark = "^^^^ word-not-found: it would have to use r1c2 twice; \
                        the longest match is ABC, which ends at r1c3";
            wordgrid(&format!("{grid}\n\nwords:\nABCCED\nSEE\nABCB\n{mark}\n"))
                .check()
                .fix("Remove ABCB")
                .clean();
        }
    }

    #[test]
    fn another_rule_is_preferred_where_it_mends_most() {
        let found = wordgrid("title: t\nC X D\nX A O\nX X T\nwords: CAT DOT");
        assert!(found.messages()[0].ends_with(
            "CAT runs diagonally from r1c1 to r3c3, which this puzzle's \
                 rules do not allow; use `rules: straight` for a classic word search"
        ));
        assert!(found.fixes()[0].preferred);
        found.fix("Set rules: straight").clean();
        wordgrid("rules: straight\ndirections: E\nT A C\nwords: CAT")
            .fix("Set directions: E, W")
            .clean();
        wordgrid("rules: straight\nT C A\nwords: CAT").fix("Set rules: straight, wrap").clean();
        wordgrid("rules: straight\ndirections: E\nC A\nX T\nwords: CAT")
            .fix("Set rules: snake")
            .clean();
    }

    #[test]
    fn one_letter_off() {
        let found = wordgrid("rules: straight\nW I R E L E S C\nX X X X X X S X\nwords: Wireless");
        assert!(found.messages()[0].contains(
            "the grid has WIRELESC from r1c1 to r1c8, going across, so r1c8 would have to be S"
        ));
        found.fix("Change r1c8 to S").clean();
        found.fix("Respell the word as wirelesc").clean();
        let needed = wordgrid("rules: straight\nC A R\nX X O\nwords: CAT RO");
        assert_eq!(titles(&needed), ["Respell the word as CAR", GROW, "Remove CAT from the list"]);
    }

    #[test]
    fn no_change_spells_a_forbidden_word() {
        let found = wordgrid("rules: straight\nforbid: TUB\nC A R\nX X U\nX X B\nwords: CAT");
        let changes = |it: &Fixture| titles(it).contains(&"Change r1c3 to T".to_owned());
        assert!(!changes(&found));
        assert!(changes(&wordgrid(&found.text().replace("TUB", "TUG"))));
    }

    #[test]
    fn no_respelling_repeats_an_entry() {
        let found = wordgrid("C A T\nwords: CAT, CAR");
        assert_eq!(titles(&found), [GROW, "Remove CAR from the list"]);
    }

    #[test]
    fn no_respelling_is_rude() {
        let respells = |text| titles(&wordgrid(text)).iter().any(|it| it.starts_with("Respell"));
        assert!(!respells("S H I T\nwords: SHIP"));
        assert!(respells("allow: offensive-word\nS H I T\nwords: SHIP"));
    }

    #[test]
    fn no_fix_deletes_a_line_that_could_be_a_row() {
        let removes = |text| titles(&wordgrid(text)).iter().any(|it| it.starts_with("Remove"));
        assert!(!removes("C A T\nD O G\nTION ED S"));
        assert!(removes("C A T\nD O G\n\nwords:\nTION ED S"));
    }

    #[test]
    fn a_removal_changes_no_other_entry() {
        for list in ["words: A B, OWL", "words: OWL, A B", "words = ['OWL', 'A B']"] {
            let rest = wordgrid(&format!("A X B\n{list}")).fix("Remove OWL");
            assert!(matches!(&rest.messages()[..], [only] if only.starts_with("A B is not")));
        }
    }

    #[test]
    fn accents_phrases_and_lacking_letters() {
        let accents = wordgrid("C A F E\nwords: café");
        accents.fix("Set accents").clean();
        accents.fix("Respell").clean();
        wordgrid("C A T\nX X X\nD O G\nwords:\nCAT DOG").fix("Split").clean();
        assert_eq!(
            wordgrid("A B\nC D\nwords: QQQQ").messages(),
            ["QQQQ is not in the grid, which has no Q"]
        );
    }

    #[test]
    fn it_is_placed_without_breaking_another() {
        wordgrid("C A T\n. . .\nwords: CAT DOG").fix("Place DOG in empty cells").clean();
        wordgrid("rules: straight\nC A T\nX Y Z\nwords: CAT DOG").fix("Place DOG over").clean();
    }

    #[test]
    fn no_word_is_judged_in_a_grid_that_has_two_readings() {
        for (text, cause, fix) in [
            ("C X Q Z\nA X Q Z\n\nT X Q V\nS X Q V\nwords: CATS", "blank line", "Remove the blank"),
            ("CXQZW\nAXQZW\n\nTXQVW\nSXQVW\nKXQVW\nwords: CATS", "blank line", "Remove the blank"),
            ("catxosxgd\nwords: cat cog dog", "3 by 3 square", "Write it as"),
            ("xqzjvkwpbmfyhgdl", "4 by 4 square", "Write it as"),
        ] {
            let found = wordgrid(&format!("rules: boggle\n{text}"));
            let messages = found.messages();
            assert!(matches!(&messages[..], [only] if only.contains(cause)), "{messages:?}");
            found.fix(fix).clean();
        }
        wordgrid("catxosxgd\nwords: cat").clean();
    }

    #[test]
    fn a_board_in_a_field_is_named() {
        let found = wordgrid("id,letters,answers\n7,xqzj vkwp bmfy hgdl,\"xq, vk\"");
        assert!(matches!(&found.messages()[..], [only] if only.contains("one field of a table")));
    }

    #[test]
    fn an_unread_row_makes_no_word_missing_that_it_might_hold() {
        let text = "
A B C
D E
^^^ row-length
G H I
words: BEH QQQQQQQ
           ^^^^^^^ word-not-found
";
        wordgrid(text).check();
    }
}
