//! The reasons why a word can be missing, each with its fixes.

use std::cell::OnceCell;
use std::sync::Arc;

use base::{Budget, prose};
use syntax::{Edit, Fix, Span, is_space, line_ending};
use wordgrid::compose::{self, Repair};
use wordgrid::letters::{self, Case};
use wordgrid::missing::{self, Alternative, NearMiss, Slip};
use wordgrid::read::Entry;
use wordgrid::search::{Occurrences, Query, Searcher, Shortage};
use wordgrid::{Directions, Movement, Path, Rule, offensive};

use super::slips;
use crate::wordgrid::checks::fixes;
use crate::wordgrid::{Wordgrid, changes};

/// The steps for one other rule, beyond those that the grid's size calls for.
const STEPS_PER_RULE: u64 = 1_000_000;
const MAX_NAMED: usize = 4;

pub(super) struct Reason {
    /// What follows the word's name in the message.
    pub(super) text: String,
    /// Whether it says where the word is or that it cannot be anywhere, so that a partial match would
    /// add nothing.
    pub(super) is_located: bool,
    /// The place in the grid that it is about.
    pub(super) related: Option<(Span, String)>,
    pub(super) fixes: Vec<Fix>,
}

/// What the missing words of a puzzle share.
pub(super) struct SharedSearch<'a> {
    pub(super) wordgrid: Wordgrid<'a>,
    pub(super) searcher: Searcher<'a>,
    alternatives: OnceCell<Vec<Alternative>>,
    longest_place: OnceCell<usize>,
    growth: OnceCell<Option<Fix>>,
}

impl<'a> SharedSearch<'a> {
    pub(super) fn new(wordgrid: Wordgrid<'a>) -> SharedSearch<'a> {
        let searcher = Searcher::new(wordgrid.grid(), wordgrid.puzzle().rule);
        let (alternatives, longest_place, growth) = Default::default();
        SharedSearch { wordgrid, searcher, alternatives, longest_place, growth }
    }

    pub(super) fn growth(&self) -> Option<Fix> {
        self.growth.get_or_init(|| fixes::growth(self.wordgrid)).clone()
    }

    pub(super) fn alternatives(&self, budget: &Budget) -> &[Alternative] {
        let wordgrid = self.wordgrid;
        let steps = STEPS_PER_RULE + 10 * wordgrid.grid().cells().len() as u64;
        self.alternatives.get_or_init(|| {
            missing::alternatives(wordgrid.puzzle(), &wordgrid.search_results.places, steps, budget)
        })
    }
}

/// An entry whose word is not in the grid.
pub(super) struct Missing<'a> {
    pub(super) shared: &'a SharedSearch<'a>,
    /// It may be for other words.
    pub(super) repair: Arc<Repair>,
    pub(super) entry: &'a Entry,
    pub(super) word: usize,
}

type Question<'a> = fn(&Missing<'a>, &Budget) -> Option<Reason>;

impl<'a> Missing<'a> {
    pub(super) fn letters(&self) -> &'a [char] {
        &self.shared.wordgrid.puzzle().words[self.word].letters
    }

    /// The part of the repair that mends this word.
    pub(super) fn slips(&self) -> Option<Vec<Slip>> {
        self.repair.slips_of(&[self.word])
    }

    /// Whether the grid has the word as its author meant it, so that no letter is to blame.
    pub(super) fn is_there(&self, budget: &Budget) -> bool {
        let is_meant = |other| slips::slips_likelier(self.shared.wordgrid, other) == 0;
        self.phrase(budget).or_else(|| self.accents(budget)).is_some()
            || self.alternative(budget).is_some_and(|(other, _)| is_meant(other))
    }

    /// The reasons that hold, the most useful first. Each is sought for this many `steps`.
    pub(super) fn reasons(&self, steps: u64, budget: &Budget) -> impl Iterator<Item = Reason> {
        // Under straight, a bent path is more often chance than a mistake in one letter is.
        let is_bent = self.shared.searcher.rule.is_straight()
            && self.alternative(budget).is_some_and(|(other, _)| !other.rule.is_straight());
        let mut questions: Vec<Question<'a>> = vec![
            Self::phrase,
            Self::accents,
            Self::reuse,
            Self::near_miss,
            Self::length,
            Self::shortage,
        ];
        questions.insert(if is_bent || self.slips().is_some() { 4 } else { 1 }, Self::other_rule);
        questions.into_iter().filter_map(move |ask| budget.within(steps, |it| ask(self, it)))
    }

    fn at(&self, cell: usize, note: impl Into<String>) -> Option<(Span, String)> {
        Some((self.shared.wordgrid.span_of(cell), note.into()))
    }

    /// A reason that names the path of the word.
    fn on_path(&self, path: &[usize], text: String, fixes: Vec<Fix>) -> Option<Reason> {
        Some(Reason { text, is_located: true, related: self.at(path[0], "it starts here"), fixes })
    }

    fn phrase(&self, budget: &Budget) -> Option<Reason> {
        let SharedSearch { wordgrid, searcher, .. } = self.shared;
        let text = wordgrid.text();
        const MAX_PARTS: usize = 1000;
        let parts = self.entry.span.tokens(text, is_space).map(|it| it.of(text));
        let parts: Vec<_> = parts.take(MAX_PARTS).collect();
        if parts.len() == MAX_PARTS {
            return None;
        }
        let mut words: Vec<_> =
            parts.iter().map(|part| wordgrid.parsed.accents.fold_entry(part)).collect();
        words.retain(|word| !word.is_empty());
        let queries: Vec<_> = words.iter().map(|word| Query::first(word)).collect();
        if queries.len() < 2 || !searcher.locate(&queries, budget).iter().all(Occurrences::is_found)
        {
            return None;
        }
        let edit = Edit::new(self.entry.item, parts.join(self.entry.separator(text)));
        let change =
            changes::replace_entry(&wordgrid.cx.source, wordgrid.parsed, self.entry, &parts, edit);
        let fix = Fix::new(format!("Split it into {} words", parts.len()), change);
        let text = "is not in the grid as a phrase, but each of its words is".into();
        Some(Reason { text, is_located: true, related: None, fixes: vec![fix.preferred()] })
    }

    /// The rule to offer for this word, and its path under that rule.
    fn alternative(&self, budget: &Budget) -> Option<(&'a Alternative, &'a Path)> {
        let all = self.shared.alternatives(budget).iter();
        let finding = all.filter_map(|other| Some((other, other.places[self.word].first()?)));
        finding.min_by_key(|(other, _)| !other.suits_most)
    }

    /// All missing words share its search, so no one word's steps bound it.
    fn other_rule(&self, _: &Budget) -> Option<Reason> {
        let wordgrid = self.shared.wordgrid;
        let (other, path) = self.alternative(&wordgrid.cx.env.budget())?;
        let (course, (remedy, fix)) =
            (course(wordgrid, path, other.rule), rule_change(wordgrid, other));
        let text = format!("{course}, which this puzzle's rules do not allow; {remedy}");
        self.on_path(path, text, vec![fix.preferred_if(other.suits_most)])
    }

    fn accents(&self, budget: &Budget) -> Option<Reason> {
        let SharedSearch { wordgrid, searcher, .. } = self.shared;
        // Whatever accents still count then are exceptions that the author has made.
        if wordgrid.parsed.accents.are_ignored {
            return None;
        }
        let path = searcher.but_for_accents(self.letters(), budget)?;
        let spelling = wordgrid.spelling(&path);
        let ignore = wordgrid.setting_fix("accents", "ignore").preferred();
        let text = format!(
            "is spelt {spelling} in the grid; add `accents: ignore` if accents should not matter"
        );
        self.on_path(&path, text, [ignore].into_iter().chain(self.respelling(&path)).collect())
    }

    /// None if the list has that spelling already, or if it is rude.
    fn respelling(&self, path: &[usize]) -> Option<Fix> {
        let wordgrid = self.shared.wordgrid;
        let letters = wordgrid.grid().spelling(path);
        let is_wanted = wordgrid.cx.wants_fixes(self.entry.span);
        if !is_wanted || wordgrid.puzzle().words.iter().any(|word| word.letters == letters) {
            return None;
        }
        let case = Case::of(self.entry.span.of(wordgrid.text()));
        let spelling = case.write(&letters);
        if !wordgrid.allows_offence() && offensive::is_rude(&spelling, wordgrid.puzzle().language) {
            return None;
        }
        let title = format!("Respell the word as {}", prose::excerpt(&spelling));
        let (source, edit) = (&wordgrid.cx.source, Edit::new(self.entry.span, &spelling));
        let change =
            changes::replace_entry(source, wordgrid.parsed, self.entry, &[&spelling], edit);
        Some(Fix::new(title, change))
    }

    fn reuse(&self, budget: &Budget) -> Option<Reason> {
        let searcher = &self.shared.searcher;
        let cell = searcher.reused_cell(self.letters(), budget)?;
        let text =
            format!("is not in the grid: it would have to use {} twice", searcher.grid.pos(cell));
        let related = self.at(cell, "this cell would be used twice");
        Some(Reason { text, is_located: false, related, fixes: Vec::new() })
    }

    fn near_miss(&self, budget: &Budget) -> Option<Reason> {
        let SharedSearch { wordgrid, searcher, .. } = self.shared;
        let mended = self.repair.path_of(self.word).cloned().zip(self.slips());
        let mended = mended.map(|(path, slips)| NearMiss { path, slips });
        let NearMiss { path, slips } =
            mended.or_else(|| searcher.near_miss(self.letters(), budget))?;
        let how_far = match slips.len() {
            1 => "one letter".into(),
            2 => "two letters".into(),
            count => prose::count(count, "letter"),
        };
        let mut text = format!(
            "is {how_far} off: the grid has {} {}, so {}",
            wordgrid.spelling(&path),
            wordgrid.place(&path),
            fixes::corrections(*wordgrid, &slips, "would have to be"),
        );
        let others = self.mended_with(&slips).map(|word| wordgrid.name(word));
        let others = prose::first_few(others, MAX_NAMED);
        if !others.is_empty() {
            text += &format!(", which would also complete {others}");
        }
        let mut fixes = Vec::new();
        if wordgrid.cx.wants_fixes(self.entry.span) {
            fixes.extend(self.own_letter_change());
            if !slips.iter().any(|slip| searcher.grid.is_empty(slip.cell)) {
                fixes.extend(self.respelling(&path));
            }
        }
        let wanted = wordgrid.parsed.case.write(&[slips[0].wanted]);
        let related = self.at(slips[0].cell, format!("this would have to be {wanted}"));
        Some(Reason { text, is_located: true, related, fixes })
    }

    /// The other words that need no more than these changes.
    fn mended_with(&self, slips: &[Slip]) -> impl Iterator<Item = usize> {
        let is_enough = |needed: Vec<Slip>| needed.iter().all(|slip| slips.contains(slip));
        let words = self.repair.words.iter().map(|&(word, _)| word);
        words.filter(move |&it| {
            it != self.word && self.repair.slips_of(&[it]).is_some_and(is_enough)
        })
    }

    /// A word that the repair leaves out may still be mended on its own.
    fn own_letter_change(&self) -> Option<Fix> {
        let wordgrid = self.shared.wordgrid;
        if self.slips().is_some() {
            return None;
        }
        let steps = fixes::STEPS + 200 * wordgrid.grid().cells().len() as u64;
        let repair = wordgrid.cx.search(steps, |budget| {
            Repair::of_words(wordgrid.puzzle(), wordgrid.search_results, &[self.word], budget)
        });
        Some(fixes::letter_change(wordgrid, &repair.slips_of(&[self.word])?).preferred())
    }

    fn length(&self, _: &Budget) -> Option<Reason> {
        let SharedSearch { wordgrid, searcher, longest_place, .. } = self.shared;
        let Searcher { grid, rule, .. } = *searcher;
        let most = *longest_place.get_or_init(|| compose::longest_place(grid, rule));
        let length = letters::clusters(self.letters()).len();
        if length <= most || !wordgrid.parsed.is_sound() || !searcher.is_plain(self.letters()) {
            return None;
        }
        let room = if rule.is_straight() && !rule.wraps { "longest line" } else { "whole grid" };
        let text = format!(
            "is too long for the grid: it has {}, and the {room} has {}",
            prose::count(length, "letter"),
            prose::count(most, "cell")
        );
        let growth = wordgrid.cx.wants_fixes(self.entry.span).then(|| self.shared.growth());
        let fixes = Vec::from_iter(growth.flatten().map(Fix::preferred));
        Some(Reason { text, is_located: true, related: None, fixes })
    }

    fn shortage(&self, _: &Budget) -> Option<Reason> {
        let SharedSearch { wordgrid, searcher, .. } = self.shared;
        // An unread row may have the letter, and a part of a cluster is no letter to a reader.
        let are_letters = letters::clusters(self.letters()).len() == self.letters().len();
        if !wordgrid.parsed.is_sound() || !are_letters || !searcher.is_plain(self.letters()) {
            return None;
        }
        let Shortage { letter, held, needed } = searcher.shortage(self.letters())?;
        let letter = prose::excerpt(&wordgrid.parsed.case.write(&[letter]));
        let text = if held == 0 {
            format!("is not in the grid, which has no {letter}")
        } else {
            let (needed, held) = (prose::times(needed), prose::times(held));
            format!(
                "is not in the grid: it needs {letter} {needed}, but the grid only has it {held}"
            )
        };
        Some(Reason { text, is_located: false, related: None, fixes: Vec::new() })
    }
}

/// The advice to switch to another rule, and the fix that does so.
pub(super) fn rule_change(wordgrid: Wordgrid, other: &Alternative) -> (String, Fix) {
    let (source, now, rule) = (wordgrid.cx.source, wordgrid.puzzle().rule, other.rule);
    if rule == (Rule { directions: rule.directions, ..now }) {
        let paths = other.places.iter().filter_map(Occurrences::first);
        let used = paths.filter_map(|path| wordgrid.grid().direction_of(path, rule.edges()));
        let directions: Directions = now.directions.iter().chain(used).collect();
        let fix = wordgrid.setting_fix("directions", &directions.to_string());
        return (format!("use `directions: {directions}` to allow that"), fix);
    }
    let mut fix = wordgrid.setting_fix("rules", &rule.to_string());
    if !rule.is_straight() {
        let directions = source.directives.iter().filter(|it| it.is("directions"));
        fix.change.edits.extend(directions.map(|directive| Edit::new(directive.span(), "")));
    } else if rule.directions != Directions::ALL && source.named("directions").next().is_none() {
        // The directions were named in the `rules:` line that is being replaced.
        let ending = line_ending(source.text);
        fix.change.edits[0].text = fix.change.edits[0]
            .text
            .replace(&rule.to_string(), &format!("{rule}{ending}directions: {}", rule.directions));
    }
    (format!("use `rules: {rule}` {}", purpose(now, rule)), fix)
}

/// What changing the rule from `now` to `other` is good for, to end a sentence with.
fn purpose(now: Rule, other: Rule) -> &'static str {
    match other.movement {
        _ if other.wraps != now.wraps => "to let words continue at the opposite edge",
        Movement::Straight => "for a classic word search",
        Movement::Snake => "to let words bend",
        Movement::Boggle | Movement::Strands => "to let words bend in any direction",
    }
}

/// Says how a path runs under `rule`, with what sets it apart first.
fn course(wordgrid: Wordgrid, path: &[usize], rule: Rule) -> String {
    let (grid, now) = (wordgrid.grid(), wordgrid.puzzle().rule);
    let how = match grid.direction_of(path, rule.edges()) {
        _ if rule.wraps != now.wraps => "runs over the edge".into(),
        Some(direction) if direction.is_diagonal() && now.movement == Movement::Snake => {
            "runs diagonally".into()
        }
        Some(direction) => format!("runs {}", direction.word()),
        None if now.is_straight() => "bends on its way".into(),
        None => "takes a diagonal step on its way".into(),
    };
    format!("{how} from {} to {}", grid.pos(path[0]), grid.pos(path[path.len() - 1]))
}
