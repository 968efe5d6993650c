//! Lists of words to look for in any grid.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use base::Budget;

use super::alphabet::Language;
use super::letters::{Accents, Letters, clusters};
use super::search::{Occurrences, Query, Searcher, Trie};
use super::{Grid, Path, Rule, offensive};

const SHORTEST: usize = 3;
/// This many words show its language.
const SAMPLE: usize = 400;

#[derive(Debug)]
pub struct Dictionary {
    /// Folded, in order, each with its spelling.
    words: Vec<(Letters, String)>,
    pub trie: Trie,
    language: Option<&'static Language>,
    has_accents: bool,
    /// The same words as the last grid with other `accents:` matched them.
    refolded: Mutex<Option<(Accents, Arc<Dictionary>)>>,
}

/// The words of a dictionary in a grid.
#[derive(Debug)]
pub struct FoundWords<'a> {
    /// In the dictionary's order.
    pub words: Vec<(&'a str, Path)>,
    /// Whether the search ran to its end.
    pub is_complete: bool,
}

impl Dictionary {
    /// Takes the first field of each line, so a list may carry counts, scores or Hunspell flags.
    pub fn read(text: &str) -> Dictionary {
        let lines = text.split(['\n', '\r']).filter(|line| !line.starts_with('#'));
        let fields = lines.filter_map(|line| line.split(['\t', ',', ';', '/']).next());
        let words = fields.map(|it| it.trim_end_matches(|c: char| c.is_ascii_digit()).trim());
        Dictionary::new(words, &Accents::COUNT)
    }

    fn new<'a>(spellings: impl Iterator<Item = &'a str>, accents: &Accents) -> Dictionary {
        let mut words: Vec<_> =
            spellings.map(|spelling| (accents.fold_entry(spelling), spelling.to_owned())).collect();
        words.retain(|(letters, spelling)| {
            letters.len() >= SHORTEST
                && (spelling.is_ascii() || clusters(letters).len() >= SHORTEST)
        });
        words.sort();
        words.dedup_by(|(a, _), (b, _)| a == b);
        let trie = Trie::new(words.iter().map(|(letters, _)| letters.as_slice()));
        let has_accents = words.iter().any(|(_, spelling)| !spelling.is_ascii());
        let sample = words.iter().step_by(words.len() / SAMPLE + 1).map(|(_, spelling)| spelling);
        let language = Language::of_text(None, sample);
        Dictionary { words, trie, language, has_accents, refolded: Mutex::default() }
    }

    pub fn english() -> Arc<Dictionary> {
        static ENGLISH: LazyLock<Arc<Dictionary>> = LazyLock::new(|| {
            Arc::new(Dictionary::new(data::english_words().lines(), &Accents::COUNT))
        });
        ENGLISH.clone()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether one of its words is unfit to be offered for a puzzle in this language.
    pub fn is_rude(&self, word: &str, language: Option<&Language>) -> bool {
        // A grid of plain letters is only taken for English, so its dictionary knows better.
        let own = language.filter(|&it| it != Language::english());
        offensive::is_rude(word, self.language) || offensive::is_rude(word, own)
    }

    /// The same words as a grid with these `accents` matches them.
    pub fn matching(self: Arc<Self>, accents: &Accents) -> Arc<Dictionary> {
        if *accents == Accents::COUNT || !self.has_accents {
            return self;
        }
        let mut refolded = self.refolded.lock().unwrap_or_else(PoisonError::into_inner);
        refolded.take_if(|(last, _)| last != accents);
        let spellings = self.words.iter().map(|(_, spelling)| spelling.as_str());
        let refold = || (accents.clone(), Arc::new(Dictionary::new(spellings, accents)));
        refolded.get_or_insert_with(refold).1.clone()
    }

    pub fn find_words(&self, grid: &Grid, rule: Rule, budget: &Budget) -> FoundWords<'_> {
        let mut found = BTreeMap::new();
        let mut keep = |word: usize, path: &dyn Fn() -> Path| {
            found.entry(word).or_insert_with(path);
        };
        let steps = 20_000_000 + 5000 * grid.cells().len() as u64;
        let mut is_complete =
            budget.within(steps, |budget| self.trie.walk(grid, rule, budget, &mut keep)).is_ok();
        // The trie follows every path, which in a grid of few letters is too many.
        if !is_complete && budget.poll().is_ok() {
            let queries: Vec<_> = self.words.iter().map(|(word, _)| Query::first(word)).collect();
            let all = Searcher::new(grid, rule).locate(&queries, budget);
            is_complete = !all.iter().any(Occurrences::is_undecided);
            for (word, mut places) in all.into_iter().enumerate() {
                found.extend(places.paths.pop().map(|path| (word, path)));
            }
        }
        let words = found.into_iter().map(|(word, path)| (self.words[word].1.as_str(), path));
        FoundWords { words: words.collect(), is_complete }
    }
}

/// A binary search in the text of the list, so that reading a grid loads no dictionary.
pub fn is_english(word: &str) -> bool {
    let mut lines = data::english_words().as_bytes();
    while !lines.is_empty() {
        // The lines are so short that a plain loop finds their ends fastest.
        let start =
            lines[..lines.len() / 2].iter().rposition(|&it| it == b'\n').map_or(0, |at| at + 1);
        let mut parts = lines[start..].splitn(2, |&byte| byte == b'\n');
        let (line, after) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        match line
            .trim_ascii_end()
            .iter()
            .copied()
            .cmp(word.bytes().map(|it| it.to_ascii_lowercase()))
        {
            Ordering::Less => lines = after,
            Ordering::Equal => return true,
            Ordering::Greater => lines = &lines[..start],
        }
    }
    false
}

/// The points for a word of this many letters in Boggle.
pub fn boggle_score(letters: usize) -> usize {
    match letters {
        ..=2 => 0,
        3 | 4 => 1,
        5 => 2,
        6 => 3,
        7 => 5,
        _ => 11,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_every_word_of_the_list() {
        assert!(
            data::english_words().is_ascii()
                && data::english_words().lines().is_sorted_by(|a, b| a < b)
        );
        assert!(data::english_words().lines().all(is_english));
    }

    #[test]
    fn common_words_are_english_and_other_strings_are_not() {
        for word in ["ABLE", "About", "above", "GAY", "HOE", "cafe", "colour", "color"] {
            assert!(is_english(word), "{word}");
        }
        for word in ["", "a", "abl", "zzzzzz", "café", "able\nabled", "SFCS"] {
            assert!(!is_english(word), "{word}");
        }
    }

    #[test]
    fn the_list_has_no_slur() {
        let graded = data::OFFENSIVE_CORRECTIONS;
        let (_, from_slurs) = graded.split_once("[en slur]").unwrap();
        let slurs: Vec<_> = from_slurs.split('#').next().unwrap().split_whitespace().collect();
        assert!(slurs.contains(&"wetback"));
        assert_eq!(slurs.into_iter().find(|slur| is_english(slur)), None);
    }
}
