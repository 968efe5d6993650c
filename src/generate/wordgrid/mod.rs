//! New word grids, from a file with any number of lists.

mod list;
mod section;

use std::collections::BTreeSet;

use base::prose;
use ide::{Document, Env, Language, ReportCache};
use rayon::prelude::*;
use syntax::Diagnostic;
use wordgrid::compose::{Blemishes, Composer, Pool};
use wordgrid::letters::Case;
use wordgrid::plan::Plan;
use wordgrid::rule_names::DirectionName;
use wordgrid::{Movement, Puzzle, offensive};
use xxhash_rust::xxh3::xxh3_64;

use self::list::{List, ListError};
use self::section::Section;
use crate::batch::{Batch, Fault, FirstDay, Workshop};
use crate::table::{Lists, Themes};

const MAX_NAMED: usize = 12;

/// The kind of word grid that is asked for.
#[derive(Clone)]
pub struct WordgridOrder {
    pub themes: Option<Themes>,
    /// Empty for a classic word search.
    pub rules: Vec<String>,
    pub directions: Vec<DirectionName>,
    /// For whatever a list does not state itself.
    pub plan: Plan,
    /// How many words to take from each list, if not all.
    pub pick: Option<usize>,
    /// How many puzzles to make from each list.
    pub count: usize,
    pub case: Option<Case>,
    pub daily: Option<FirstDay>,
    pub seed: u64,
}

impl Default for WordgridOrder {
    fn default() -> WordgridOrder {
        let (themes, rules, directions, plan, pick, case, daily) = Default::default();
        let seed = crate::options::random_seed();
        WordgridOrder { themes, rules, directions, plan, pick, count: 1, case, daily, seed }
    }
}

#[derive(Default)]
struct NewWordgrid {
    /// Empty if no grid could be made.
    text: String,
    notes: Vec<String>,
    /// Why the puzzle is not finished.
    fault: Option<String>,
}

impl WordgridOrder {
    /// `bytes` are those of a text file or a spreadsheet, and `name` is what messages call it.
    pub fn make(&self, name: &str, bytes: Vec<u8>, workshop: Workshop) -> Batch {
        let Lists { text, notes } = match Lists::of_file(name, bytes, self.themes) {
            Ok(lists) => lists,
            Err(cause) => return Batch::refused(format!("{name}: {cause}")),
        };
        let (lists, mut jobs) = (self.lists(&text), Vec::new());
        let mut batch = Batch { notes, ..Batch::default() };
        for (title, list) in &lists {
            let title = title.as_ref().map_or(String::new(), |title| format!("{title}: "));
            match list {
                Ok(list) => {
                    let number = |turn| (self.count > 1).then(|| format!("puzzle {}: ", turn + 1));
                    let label = |turn| title.clone() + &number(turn).unwrap_or_default();
                    jobs.extend((0..self.count).map(|turn| (label(turn), list, turn)));
                }
                Err(ListError::Mistake(cause)) => {
                    batch.faults.push(Fault::Failure(format!("{name}: {title}{cause}")))
                }
                Err(ListError::Unsuitable(cause)) => {
                    batch.faults.push(Fault::Misuse(format!("{name}: {title}{cause}")))
                }
            }
        }
        if self.daily.is_some() {
            // The themes take turns from day to day, and the count is that of the days.
            jobs.sort_by_key(|&(.., turn)| turn);
            jobs.truncate(if self.count > 1 { self.count } else { lists.len() });
        }
        let made = jobs.par_iter().enumerate().map(|(place, (label, list, turn))| {
            let made = self.build(list, *turn, place, workshop.env());
            (workshop.on_made)(jobs.len());
            (label, made)
        });
        for (label, made) in made.collect::<Vec<_>>() {
            let gap = if batch.text.is_empty() || made.text.is_empty() { "" } else { "\n" };
            batch.text.extend([gap, &made.text]);
            batch.notes.extend(made.notes.iter().map(|note| format!("{label}{note}")));
            batch.faults.extend(made.fault.map(|fault| Fault::Failure(format!("{label}{fault}"))));
        }
        batch
    }

    fn rules(&self) -> Vec<String> {
        if self.rules.is_empty() {
            vec![Movement::Straight.name().into()]
        } else {
            self.rules.clone()
        }
    }

    /// Makes one of the `count` puzzles of a list, which has this place among all.
    fn build(&self, list: &List, turn: usize, place: usize, env: Env) -> NewWordgrid {
        let (all, extent) = (&list.parsed.puzzle, list.extent());
        let (style, budget) = (list.parsed.style(list.text()), env.budget());
        let mut rng = fastrand::Rng::with_seed(self.mixed_seed(list));
        let pool = self.pick.map(|count| Pool::new(all, &extent, count, &mut rng));
        let rng = fastrand::Rng::with_seed(rng.u64(..).wrapping_add(turn as u64));
        let mut composer = Composer::new(&style, rng, &budget);
        let (words, built) = match pool {
            Some(pool) => pool.build(turn, &mut composer),
            None => ((0..all.words.len()).collect(), composer.build(all, &extent)),
        };
        let mut puzzle = all.with_words(&words);
        let name = |word: usize| prose::excerpt(list.typed(words[word]));
        let fault = built.fault(&puzzle, list.sizing(), name);
        let Some(grid) = built.grid else { return NewWordgrid { fault, ..NewWordgrid::default() } };
        puzzle.grid = grid;

        let blemishes = Blemishes::of(&puzzle, &env.budget());
        let section = Section {
            order: self,
            list,
            turn,
            place,
            grid: &puzzle.grid,
            words: &words,
            left_out: &built.left_out,
            guessed_alphabet: style.alphabet.guess.as_ref(),
            has_nested_words: !blemishes.nested.is_empty(),
        };
        let text = section.text();
        let mut notes = if turn == 0 { list.notes() } else { Vec::new() };
        if let Some(lack) = offensive::missing_list(&puzzle).filter(|_| turn == 0) {
            notes.push(format!("there is {lack}, so look the grid over before you publish it"));
        }
        notes.extend(notes_on(&blemishes, &puzzle, name));
        let problem = || {
            Some(format!("the new grid has a problem: {}", first_diagnostic(&text, env)?.message))
        };
        NewWordgrid { fault: fault.or_else(problem), text, notes }
    }

    /// Mixes in all that describes the puzzle, so that two puzzles from one seed are unrelated. It
    /// hashes text, which is the same on every platform.
    fn mixed_seed(&self, list: &List) -> u64 {
        let (Puzzle { rule, words, forbidden, message, .. }, plan) =
            (&list.parsed.puzzle, &list.parsed.plan);
        let mut lines = vec![
            format!("{} {} {}", self.seed, list.title().unwrap_or_default(), list.namesakes),
            format!("{rule} {} {:?} {:?}", rule.directions, plan.size, self.pick),
            format!(
                "{:?} {:?} {:?}",
                plan.shape,
                plan.difficulty,
                plan.alphabet.as_ref().map(|it| it.text())
            ),
        ];
        lines.extend(
            words
                .iter()
                .map(|it| format!("word {} {}", String::from_iter(&it.letters), it.times())),
        );
        lines.extend(forbidden.iter().map(|word| format!("forbid {}", String::from_iter(word))));
        lines.extend(
            message.iter().map(|message| format!("message {}", String::from_iter(message))),
        );
        xxh3_64(lines.join("\n").as_bytes())
    }
}

fn notes_on(blemishes: &Blemishes, puzzle: &Puzzle, name: impl Fn(usize) -> String) -> Vec<String> {
    let mut notes = Vec::new();
    if !blemishes.nested.is_empty() {
        let words = prose::first_few(blemishes.nested.iter().map(|&word| name(word)), MAX_NAMED);
        notes.push(format!(
            "{words} only fitted inside a longer word, so the puzzle has `allow: nested-word`"
        ));
    }
    if !blemishes.offensive.is_empty() {
        let place = |path: &Vec<usize>| {
            format!(
                "{} from {}",
                Case::Upper.write(&puzzle.grid.spelling(path)),
                puzzle.grid.pos(path[0])
            )
        };
        // Several paths may spell one word from one cell.
        let places = BTreeSet::from_iter(blemishes.offensive.iter().map(place));
        let places = prose::first_few(places, MAX_NAMED);
        notes.push(format!(
            "the grid spells {places}, which may offend; no way around that was found"
        ));
    }
    notes
}

/// What `check` would say first about the output.
fn first_diagnostic(output: &str, env: Env) -> Option<Diagnostic> {
    let document = Document::new(output.to_owned(), Language::Wordgrid);
    document.check(env, &ReportCache::default(), &|_| ())?.diagnostics.into_iter().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_that_describes_a_puzzle_feeds_its_seed() {
        let plain = || WordgridOrder {
            rules: vec!["straight".into()],
            seed: 1,
            ..WordgridOrder::default()
        };
        let seeds_of = |order: WordgridOrder, text: &str| -> Vec<u64> {
            let lists = order.lists(text).into_iter();
            lists.map(|(_, list)| order.mixed_seed(&list.ok().unwrap())).collect()
        };
        let mut seeds = seeds_of(plain(), "title: Twin\nowl\ntitle: Twin\nowl");
        for line in [
            "",
            "bat",
            "bat (2)",
            "rules: snake",
            "rules: straight, wrap",
            "directions: E, S",
            "forbid: a",
            "message: a",
            "size: 9x12",
            "size: 12x9",
            "shape: star",
            "difficulty: medium",
            "alphabet: es",
        ] {
            seeds.extend(seeds_of(plain(), &format!("{line}\nowl")));
        }
        seeds.extend(seeds_of(WordgridOrder { seed: 2, ..plain() }, "owl"));
        seeds.extend(seeds_of(WordgridOrder { pick: Some(1), ..plain() }, "owl"));
        assert_eq!(BTreeSet::from_iter(&seeds).len(), 17);
    }
}
