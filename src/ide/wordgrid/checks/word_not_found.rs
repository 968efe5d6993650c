//! A missing word, the most useful true reason, and the fixes for every reason that holds.

use std::cell::OnceCell;

use super::Wordgrid;
use crate::base::{Budget, prose};
use crate::syntax::{self, Code, Edit, Finding, Fix, Span, is_space};
use crate::wordgrid::missing::{self, Alternative, NearMiss};
use crate::wordgrid::read::Entry;
use crate::wordgrid::search::{Query, Searcher};
use crate::wordgrid::{Path, Puzzle, Rule};

/// The steps for one reason of one word, beyond those that the grid's size calls for.
const STEPS_PER_REASON: u64 = 20_000;
/// The steps for the reasons of all words together, likewise.
const STEPS_IN_ALL: u64 = 20_000_000;

struct Reason {
    words: String,
    /// The place in the grid that it is about.
    related: Option<(Span, String)>,
    fixes: Vec<Fix>,
}

struct Inquiry<'a> {
    wordgrid: Wordgrid<'a>,
    puzzle: &'a Puzzle,
    searcher: Searcher<'a>,
    alternatives: OnceCell<Vec<Alternative>>,
}

type Question<'a> = fn(&Inquiry<'a>, &Entry, usize, &Budget) -> Option<Reason>;

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Vec<Finding>) {
    let (puzzle, cx) = (&wordgrid.written.puzzle, wordgrid.cx);
    let inquiry = Inquiry {
        wordgrid,
        puzzle,
        searcher: Searcher::new(&puzzle.grid, puzzle.rule),
        alternatives: OnceCell::new(),
    };
    cx.env.budget().within(STEPS_IN_ALL + 50 * puzzle.grid.cells().len() as u64, |budget| {
        for (entry, word) in wordgrid
            .written
            .entries
            .iter()
            .filter(|it| wordgrid.survey.places[it.1].first().is_none())
        {
            if !wordgrid.survey.places[*word].is_missing() {
                findings.extend(cx.undecided(entry.span, "whether this word is in the grid"));
            } else if cx.wants_fixes(entry.span) {
                findings.extend(inquiry.finding(entry, *word, &cx.env.budget()));
            } else if cx.fixes_at.is_none() {
                findings.extend(inquiry.finding(entry, *word, budget));
            }
        }
    });
}

impl<'a> Inquiry<'a> {
    fn letters(&self, word: usize) -> &'a [char] {
        &self.puzzle.words[word].letters
    }

    fn finding(&self, entry: &Entry, word: usize, budget: &Budget) -> Option<Finding> {
        let (wordgrid, written, grid) = (self.wordgrid, self.wordgrid.written, &self.puzzle.grid);
        let steps = STEPS_PER_REASON + grid.cells().len() as u64;
        // The word may run through a row that could not be read.
        let through_unread = |budget: &Budget| {
            self.searcher.room_for(
                self.letters(word),
                |it| !written.cells.is_read(it),
                None,
                budget,
                |_| true,
            )
        };
        if !written.is_sound() && budget.within(10 * steps, through_unread) != Ok(None) {
            return None;
        }
        // Under straight, a bent path is more often chance than a slip of one letter is.
        let mut questions: [Question; 6] = [
            Self::phrase,
            Self::other_rule,
            Self::accents,
            Self::reuse,
            Self::near_miss,
            Self::shortage,
        ];
        if self.puzzle.rule.is_straight()
            && self.alternative(word, budget).is_some_and(|it| !it.0.is_straight())
        {
            questions[1..5].rotate_left(1);
        }
        let wants_fixes = wordgrid.cx.wants_fixes(entry.span);
        let reasons = questions
            .iter()
            .filter_map(|ask| budget.within(steps, |budget| ask(self, entry, word, budget)));
        let reasons: Vec<Reason> =
            reasons.take(if wants_fixes { questions.len() } else { 1 }).collect();

        let furthest =
            budget.within(steps, |budget| self.searcher.furthest(self.letters(word), budget));
        let progress = furthest.last().map(|&last| {
            format!(
                "it gets as far as {}, and stops at {}",
                wordgrid.spelling(&furthest),
                grid.pos(last)
            )
        });
        let details = prose::join(
            progress.into_iter().chain(reasons.first().map(|it| it.words.clone())),
            "; ",
        );
        let message = format!(
            "{} is not in the grid{}{details}",
            prose::excerpt(entry.span.of(wordgrid.text())),
            if details.is_empty() { "" } else { ": " }
        );
        let mut finding = Finding::new(Code::WordNotFound, entry.span, message);
        finding.related.extend(reasons.first().and_then(|reason| reason.related.clone()));
        finding.related.extend(
            furthest
                .last()
                .map(|&last| (written.cells.span_of(last), "the search stops here".into())),
        );
        if wants_fixes {
            let ranked = reasons.into_iter().enumerate().flat_map(|(rank, it)| {
                it.fixes
                    .into_iter()
                    .map(move |fix| Fix { preferred: fix.preferred && rank == 0, ..fix })
            });
            finding.fixes.extend(
                ranked
                    .chain(wordgrid.placement(word))
                    .chain([super::removal(wordgrid.text(), entry)]),
            );
        }
        Some(finding)
    }

    fn at(&self, path: &[usize], note: &str) -> Option<(Span, String)> {
        Some((self.wordgrid.start_of(path), note.into()))
    }

    fn phrase(&self, entry: &Entry, _: usize, budget: &Budget) -> Option<Reason> {
        let text = self.wordgrid.text();
        let parts: Vec<&str> = entry.span.tokens(text, is_space).map(|it| it.of(text)).collect();
        let folded: Vec<_> =
            parts.iter().map(|part| self.wordgrid.written.accents.fold_entry(part)).collect();
        let queries: Vec<_> =
            folded.iter().filter(|it| !it.is_empty()).map(|it| Query::first(it)).collect();
        let are_found = queries.len() > 1
            && self.searcher.locate(&queries, budget).iter().all(|it| it.first().is_some());
        let split =
            parts.join(if entry.is_alone { syntax::line_ending(text) } else { entry.separator });
        let fix = Fix::new(
            format!("Split it into {} entries", parts.len()),
            vec![Edit::new(entry.item, split)],
        )
        .preferred(true);
        are_found.then(|| Reason {
            words: "each of its parts is there on its own".into(),
            related: None,
            fixes: vec![fix],
        })
    }

    /// The rule to offer for this word, its path under that rule, and whether the rule suits most missing words.
    fn alternative(&self, word: usize, budget: &Budget) -> Option<(Rule, &Path, bool)> {
        let steps = 50 * STEPS_PER_REASON + 10 * self.puzzle.grid.cells().len() as u64;
        let alternatives = self.alternatives.get_or_init(|| {
            missing::alternatives(self.puzzle, &self.wordgrid.survey.places, steps, budget)
        });
        let finding = alternatives
            .iter()
            .filter_map(|it| Some((it.rule, it.places[word].first()?, it.suits_most)));
        finding.min_by_key(|it| !it.2)
    }

    fn other_rule(&self, _: &Entry, word: usize, _: &Budget) -> Option<Reason> {
        let (wordgrid, now) = (self.wordgrid, self.puzzle.rule);
        let (rule, path, suits_most) = self.alternative(word, &wordgrid.cx.env.budget())?;
        let set = |name: &str, value: String| {
            Fix::new(
                format!("Set {name}: {value}"),
                wordgrid.cx.source.set_directive(name, &value, wordgrid.written.anchor.start()),
            )
            .preferred(suits_most)
        };
        let (why, fix) = if rule.walk == now.walk && rule.wraps == now.wraps {
            let all = self
                .alternatives
                .get()?
                .iter()
                .filter(|it| it.rule == rule)
                .flat_map(|it| &it.places)
                .filter_map(|it| it.first());
            let used = all.filter_map(|path| self.puzzle.grid.direction_of(path, rule.wraps));
            (
                "which `directions:` does not allow".into(),
                set(
                    "directions",
                    now.directions
                        .iter()
                        .chain(used)
                        .collect::<crate::wordgrid::Directions>()
                        .to_string(),
                ),
            )
        } else {
            let mut fix = set("rules", rule.to_string());
            let directions = wordgrid
                .cx
                .source
                .directives
                .iter()
                .filter(|it| it.is("directions") && !rule.is_straight());
            fix.edits.extend(directions.map(|it| Edit::new(it.span(), "")));
            (format!("under `rules: {rule}`"), fix)
        };
        Some(Reason {
            words: format!("it is there {}, {why}", wordgrid.place(path)),
            related: self.at(path, "it starts here"),
            fixes: vec![fix],
        })
    }

    fn accents(&self, entry: &Entry, word: usize, budget: &Budget) -> Option<Reason> {
        let (wordgrid, path) =
            (self.wordgrid, self.searcher.but_for_accents(self.letters(word), budget)?);
        let ignore = Fix::new(
            "Set accents: ignore",
            wordgrid.cx.source.set_directive("accents", "ignore", wordgrid.written.anchor.start()),
        );
        Some(Reason {
            words: format!(
                "the grid spells {}, which differs only in accents",
                wordgrid.spelling(&path)
            ),
            related: self.at(&path, "it starts here"),
            fixes: vec![ignore.preferred(true), self.respelling(entry, &path)],
        })
    }

    fn respelling(&self, entry: &Entry, path: &[usize]) -> Fix {
        let spelling = crate::wordgrid::letters::Case::of(entry.span.of(self.wordgrid.text()))
            .write(&self.puzzle.grid.spelling(path));
        Fix::new(
            format!("Respell the entry as {}", prose::excerpt(&spelling)),
            vec![Edit::new(entry.span, spelling)],
        )
    }

    fn reuse(&self, _: &Entry, word: usize, budget: &Budget) -> Option<Reason> {
        let cell = self.searcher.reused_cell(self.letters(word), budget)?;
        Some(Reason {
            words: format!("it would have to use {} twice", self.puzzle.grid.pos(cell)),
            related: self.at(&[cell], "needed twice"),
            fixes: Vec::new(),
        })
    }

    fn near_miss(&self, entry: &Entry, word: usize, budget: &Budget) -> Option<Reason> {
        let (wordgrid, grid) = (self.wordgrid, &self.puzzle.grid);
        let mut miss = self.searcher.near_miss(self.letters(word), budget, |_| true)?;
        let wanted = |miss: &NearMiss| wordgrid.written.case.write(&miss.wanted);
        let (cell, place) = (grid.pos(miss.cell), wordgrid.place(&miss.path));
        let words = format!(
            "the grid spells {} {place}, where {cell} would have to be {}",
            wordgrid.spelling(&miss.path),
            wanted(&miss)
        );
        let mut reason = Reason {
            words,
            related: self.at(&[miss.cell], &format!("this would have to be {}", wanted(&miss))),
            fixes: Vec::new(),
        };
        if wordgrid.cx.wants_fixes(entry.span) {
            let respelling =
                (!grid.is_empty(miss.cell)).then(|| self.respelling(entry, &miss.path));
            let is_used = wordgrid.survey.used_cells(self.puzzle);
            if is_used[miss.cell] {
                miss = self
                    .searcher
                    .near_miss(self.letters(word), budget, |it| !is_used[it.cell])
                    .unwrap_or(miss);
            }
            let edit = Edit::new(wordgrid.written.cells.span_of(miss.cell), wanted(&miss));
            let change = Fix::new(
                format!("Change {} to {}", grid.pos(miss.cell), wanted(&miss)),
                vec![edit],
            )
            .preferred(true);
            reason
                .fixes
                .extend((!is_used[miss.cell]).then_some(change).into_iter().chain(respelling));
        }
        Some(reason)
    }

    fn shortage(&self, _: &Entry, word: usize, _: &Budget) -> Option<Reason> {
        let (letter, has, needs) = self
            .searcher
            .shortage(self.letters(word))
            .filter(|_| self.searcher.is_plain(self.letters(word)))?;
        let letter = prose::excerpt(&self.wordgrid.written.case.write(&[letter]));
        let words = if has == 0 {
            format!("the grid has no {letter}")
        } else {
            format!(
                "it needs {letter} {}, and the grid has it {}",
                prose::times(needs),
                prose::times(has)
            )
        };
        Some(Reason { words, related: None, fixes: Vec::new() })
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    #[test]
    fn how_far_it_got_and_where_it_stopped() {
        for grid in ["A B C E\nS F C S\nA D E E", "[\"ABCE\", \"SFCS\", \"ADEE\"]"] {
            let mark = "^^^^ word-not-found: it gets as far as ABC, and stops at r1c3; it would have to use r1c2 twice";
            wordgrid(&format!("{grid}\n\nwords:\nABCCED\nSEE\nABCB\n{mark}\n"))
                .check()
                .fix("Remove ABCB")
                .clean();
        }
    }

    #[test]
    fn another_rule_is_preferred_where_it_mends_most() {
        let found = wordgrid("title: t\nC X D\nX A O\nX X T\nwords: CAT DOT");
        assert!(
            found.messages()[0].ends_with(
                "it is there from r1c1 to r3c3, going south-east, under `rules: straight`"
            )
        );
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
            "the grid spells WIRELESC from r1c1 to r1c8, going east, where r1c8 would have to be S"
        ));
        found.fix("Change r1c8 to S").clean();
        found.fix("Respell the entry as wirelesc").clean();
        let needed = wordgrid("rules: straight\nC A R\nX X O\nwords: CAT RO");
        assert!(needed.fixes().iter().all(|fix| !fix.title.starts_with("Change")));
    }

    #[test]
    fn accents_phrases_and_lacking_letters() {
        let accents = wordgrid("C A F E\nwords: café");
        accents.fix("Set accents").clean();
        accents.fix("Respell").clean();
        wordgrid("C A T\nX X X\nD O G\nwords:\nCAT DOG").fix("Split").clean();
        assert_eq!(
            wordgrid("A B\nwords: QQQQ").messages(),
            ["QQQQ is not in the grid: the grid has no Q"]
        );
    }

    #[test]
    fn it_is_placed_without_breaking_another() {
        wordgrid("C A T\n. . .\nwords: CAT DOG").fix("Place DOG in empty cells").clean();
        wordgrid("rules: straight\nC A T\nX Y Z\nwords: CAT DOG").fix("Place DOG over").clean();
    }

    #[test]
    fn an_unread_row_makes_no_word_missing_that_it_might_hold() {
        wordgrid("\nA B C\nD E\n^^^ row-length\nG H I\nwords: BEH QQQQQQQ\n           ^^^^^^^ word-not-found\n").check();
    }
}
