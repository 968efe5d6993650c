//! The letters that filler is drawn from, and how often each is drawn.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use base::most_common;
use syntax::cells::is_separator;
use unicode_script::{Script, UnicodeScript};

use super::letters::{self, Accents, Letters};
use super::{dictionary, read};

/// The shares of a language's letters add up to about this.
const WHOLE: u32 = 10_000;
/// The most that a sign gets for being in the list, if the language does not have it.
const FOREIGN_SHARE: u32 = WHOLE / 100;
/// How likely a sign is in a language that does not have it.
const FOREIGN_CHANCE: f64 = 1e-6;
/// This many words and cells show a puzzle's language.
const SAMPLE: usize = 400;
/// Fewer letters without spaces between them are more likely a misspelt language.
const MIN_PACKED_LETTERS: usize = 12;
const MAX_STATED_LETTERS: usize = 5000;
/// A list is English if more than this share of it is in the dictionary, or this share if it has
/// accents.
const MIN_PLAIN_PERCENT: usize = 50;
const MIN_ACCENTED_PERCENT: usize = 80;

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let lines = data::ALPHABETS.lines();
    lines.filter(|line| !line.starts_with('#')).filter_map(Language::parse).collect()
});

type Shares = BTreeMap<Letters, u32>;

#[derive(Debug, PartialEq)]
pub struct Language {
    pub(super) name: &'static str,
    pub code: &'static str,
    /// In millions.
    speakers: f64,
    script: Script,
    letters: Shares,
    /// Forms such as Spanish Ó and Hebrew final letters, which many puzzles do without.
    variants: Shares,
    /// Whether it is known how common its letters are.
    is_counted: bool,
}

impl Hash for Language {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.code.hash(hasher);
    }
}

impl Language {
    fn parse(line: &'static str) -> Option<Language> {
        let [name, code, speakers, letters, variants] = *Vec::from_iter(line.split('|')) else {
            return None;
        };
        let shares = |field: &str| -> Option<Shares> {
            let even_share = WHOLE / field.split(' ').count() as u32;
            let share = |item: &str| match item.split_once('=') {
                Some((sign, share)) => Some((sign.chars().collect(), share.parse().ok()?)),
                None => Some((item.chars().collect(), even_share)),
            };
            field.split_whitespace().map(share).collect()
        };
        Some(Language {
            name,
            code,
            speakers: speakers.parse().ok()?,
            script: letters.chars().next()?.script(),
            letters: shares(letters)?,
            variants: shares(variants)?,
            is_counted: letters.contains('='),
        })
    }

    pub(super) fn english() -> &'static Language {
        &LANGUAGES[0]
    }

    /// By its name or its code.
    pub(super) fn named(text: &str) -> Option<&'static Language> {
        // Whoever wants labels in one of these languages is likely to call it by its own name.
        const OWN_NAMES: [(&str, &str); 5] = [
            ("español", "es"),
            ("français", "fr"),
            ("deutsch", "de"),
            ("italiano", "it"),
            ("português", "pt"),
        ];
        let lower = text.to_lowercase();
        let text =
            OWN_NAMES.into_iter().find(|(name, _)| *name == lower).map_or(text, |(_, code)| code);
        let is_text = |name: &str| name.eq_ignore_ascii_case(text);
        LANGUAGES.iter().find(|language| is_text(language.name) || is_text(language.code))
    }

    /// The language that is `stated`, or else the one that these words and cells suggest.
    pub(super) fn of_text(
        stated: Option<&AlphabetName>,
        typed: impl Iterator<Item = impl AsRef<str>>,
    ) -> Option<&'static Language> {
        if let Some(AlphabetName::Language(language)) = stated {
            return Some(language);
        }
        let typed: Vec<_> = typed.take(SAMPLE).collect();
        let typed: Vec<&str> = typed.iter().map(AsRef::as_ref).collect();
        if typed.iter().all(|it| it.is_ascii()) {
            return Some(Language::english());
        }
        guess_language(&typed, &count_signs(typed.iter().copied()))
    }

    /// The language that most likely has these signs, if any is written in their script.
    fn of(signs: &Shares) -> Option<&'static Language> {
        let firsts = signs.iter().flat_map(|(sign, &count)| (0..count).map(|_| sign[0]));
        let script = most_common(firsts.map(|first| first.script().short_name()))?;
        let likelihood = |language: &Language| {
            let chance = |sign| {
                language.share(sign).map_or(FOREIGN_CHANCE, |it| f64::from(it) / f64::from(WHOLE))
            };
            let each = signs.iter().map(|(sign, &count)| f64::from(count) * chance(sign).ln());
            language.speakers.ln() + each.sum::<f64>()
        };
        let candidates = LANGUAGES.iter().filter(|it| it.script.short_name() == script);
        candidates.max_by(|a, b| likelihood(a).total_cmp(&likelihood(b)))
    }

    fn share(&self, sign: &Letters) -> Option<u32> {
        self.letters.get(sign).or(self.variants.get(sign)).copied()
    }

    /// Its letters, and whatever else the puzzle `uses`, so that no sign gives a word away.
    fn shares_for(&self, uses: &Shares) -> Shares {
        let mut shares = self.letters.clone();
        for (variant, &share) in &self.variants {
            if uses.contains_key(variant) {
                shares.insert(variant.clone(), share);
            } else if let Some(plain) = shares.get_mut(&letters::without_accents(variant)) {
                *plain += share;
            }
        }
        let total: u64 = uses.values().copied().map(u64::from).sum();
        for (sign, &count) in uses {
            let in_puzzle = (u64::from(count) * u64::from(WHOLE)).div_ceil(total) as u32;
            if self.is_counted {
                shares.entry(sign.clone()).or_insert(in_puzzle.min(FOREIGN_SHARE));
            } else {
                // The puzzle's own proportions are the best that is known.
                *shares.entry(sign.clone()).or_default() += 2 * in_puzzle;
            }
        }
        shares
    }
}

/// An alphabet as an author states it.
#[derive(Clone, Debug, PartialEq)]
pub enum AlphabetName {
    Language(&'static Language),
    Letters(String),
}

impl AlphabetName {
    /// Reads the name or the code of a language, or else letters that all differ.
    pub fn parse(text: &str) -> Option<AlphabetName> {
        if let Some(language) = Language::named(text) {
            return Some(AlphabetName::Language(language));
        }
        let pieces = text.split(is_separator).filter(|it| !it.is_empty());
        let signs = pieces.clone().flat_map(letters::signs).take(MAX_STATED_LETTERS + 1);
        let signs: Vec<&str> = signs.collect();
        let is_list = match pieces.count() {
            0 => false,
            1 => signs.len() >= MIN_PACKED_LETTERS || !text.contains(|c: char| c.is_alphabetic()),
            pieces => pieces == signs.len(),
        };
        let mut distinct = signs.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let is_sound = (2..=MAX_STATED_LETTERS).contains(&signs.len())
            && distinct.len() == signs.len()
            && signs.iter().all(|sign| sign.starts_with(can_be_filler));
        (is_list && is_sound).then(|| AlphabetName::Letters(signs.join(" ")))
    }

    pub fn languages() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().map(|language| language.name)
    }

    /// The value of its `alphabet:` directive.
    pub fn text(&self) -> &str {
        match self {
            AlphabetName::Language(language) => language.name,
            AlphabetName::Letters(letters) => letters,
        }
    }
}

fn can_be_filler(c: char) -> bool {
    read::can_be_cell(c)
        && !c.is_ascii_punctuation()
        && !letters::is_punctuation(c)
        && !c.is_control()
}

/// Counts the signs that could be filler.
fn count_signs<'a>(texts: impl IntoIterator<Item = &'a str>) -> Shares {
    let (mut counts, accents) = (Shares::new(), Accents::with_sharp_s());
    for text in texts {
        let mut folded = accents.fold_entry(text);
        folded.retain(|&c| can_be_filler(c) && !letters::is_point(c));
        for sign in letters::clusters(&folded) {
            *counts.entry(sign.to_vec()).or_default() += 1;
        }
    }
    counts
}

#[derive(Clone, Debug)]
pub struct Alphabet {
    /// The language that was guessed, unless that is English.
    pub guess: Option<AlphabetName>,
    /// Whether the puzzle is known to be English, which plain letters alone do not show.
    pub(super) is_english: bool,
    /// Each sign, with the sum of the shares up to and including its own.
    signs: Vec<(Letters, u64)>,
}

impl Alphabet {
    /// `typed` are the puzzle's entries and cells, as they are written.
    pub fn new(
        stated: Option<&AlphabetName>,
        typed: impl Iterator<Item = impl AsRef<str>>,
        accents: &Accents,
    ) -> Alphabet {
        let typed: Vec<_> = typed.take(SAMPLE).collect();
        let typed: Vec<&str> = typed.iter().map(AsRef::as_ref).collect();
        let uses = count_signs(typed.iter().copied());
        let mut guess = None;
        let shares = match stated {
            Some(AlphabetName::Language(language)) => language.shares_for(&uses),
            Some(AlphabetName::Letters(letters)) => stated_shares(letters),
            None => match guess_language(&typed, &uses) {
                Some(language) => {
                    guess = (language.code != "en").then_some(AlphabetName::Language(language));
                    language.shares_for(&uses)
                }
                None if uses.keys().all(|sign| sign[0].is_ascii_digit()) => {
                    ('0'..='9').map(|digit| (vec![digit], 1)).collect()
                }
                None => uses,
            },
        };
        let mut spelt = Shares::new();
        for (sign, share) in shares {
            for part in letters::clusters(&accents.fold(&String::from_iter(sign))) {
                *spelt.entry(part.to_vec()).or_default() += share;
            }
        }
        if spelt.is_empty() {
            spelt.clone_from(&Language::english().letters);
        }
        let mut sum = 0;
        let with_sum = |(sign, share)| {
            sum += u64::from(share);
            (sign, sum)
        };
        let is_english = match stated {
            Some(AlphabetName::Language(language)) => language.code == "en",
            _ => guess.is_none() && english_percent(&typed).is_none_or(|it| it > MIN_PLAIN_PERCENT),
        };
        Alphabet { guess, is_english, signs: spelt.into_iter().map(with_sum).collect() }
    }

    /// A sign, as often as it is used.
    pub(super) fn draw(&self, rng: &mut fastrand::Rng) -> &[char] {
        let lot = rng.u64(..self.signs[self.signs.len() - 1].1);
        &self.signs[self.signs.partition_point(|&(_, sum)| sum <= lot)].0
    }

    /// A sign, each as often as any other.
    pub(super) fn draw_evenly(&self, rng: &mut fastrand::Rng) -> &[char] {
        &self.signs[rng.usize(..self.signs.len())].0
    }

    pub(super) fn has(&self, sign: &[char]) -> bool {
        self.signs.binary_search_by(|(known, _)| known.as_slice().cmp(sign)).is_ok()
    }
}

/// Plain letters are taken for English, and so are English words that have kept an accent.
fn guess_language(typed: &[&str], uses: &Shares) -> Option<&'static Language> {
    let language = if uses.is_empty() { Language::english() } else { Language::of(uses)? };
    let is_plain = uses.keys().flatten().all(char::is_ascii);
    if is_plain || english_percent(typed).is_some_and(|it| it > MIN_ACCENTED_PERCENT) {
        return Some(Language::english());
    }
    // The letters were counted with ß as ss.
    if uses.contains_key(['ß'].as_slice()) { Language::named("de") } else { Some(language) }
}

/// How much of the text is in the dictionary. None if it has only cells, and no words.
fn english_percent(typed: &[&str]) -> Option<usize> {
    let words = typed.iter().flat_map(|it| it.split(is_separator));
    let words = words.map(|word| String::from_iter(Accents::IGNORE.fold_entry(word)));
    let words: Vec<String> = words.filter(|word| word.chars().nth(1).is_some()).collect();
    (100 * words.iter().filter(|word| dictionary::is_english(word)).count())
        .checked_div(words.len())
}

/// Just these letters, as common as they are in the language that they fit best.
fn stated_shares(letters: &str) -> Shares {
    let mut shares = count_signs([letters]);
    let is_plain = shares.keys().flatten().all(char::is_ascii);
    let language = if is_plain { Some(Language::english()) } else { Language::of(&shares) };
    let even_share = (WHOLE / shares.len().max(1) as u32).max(1);
    for (sign, share) in &mut shares {
        *share = language.and_then(|it| it.share(sign)).unwrap_or(even_share);
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alphabet(stated: &str, list: &str, accents: &Accents) -> Alphabet {
        Alphabet::new(AlphabetName::parse(stated).as_ref(), list.split(' '), accents)
    }

    fn signs(alphabet: &Alphabet) -> String {
        alphabet.signs.iter().flat_map(|(sign, _)| sign).collect()
    }

    #[test]
    fn every_line_of_the_table_is_read() {
        let lines = data::ALPHABETS.lines();
        assert_eq!(LANGUAGES.len(), lines.filter(|line| !line.starts_with('#')).count());
        assert_eq!(Language::english().name, "English");
    }

    #[test]
    fn the_list_shows_its_language() {
        for (list, language) in [
            ("дом лес рыба море", Some("Russian")),
            ("їжак кіт ліс", Some("Ukrainian")),
            ("canción avión niño camión", Some("Spanish")),
            ("Bär Löwe Kühlschrank Eichhörnchen", Some("German")),
            ("Straße Haus Baum", Some("German")),
            ("café tea milk sugar spoon C A F É X Q", None),
            ("ကျား ငါး", Some("Burmese")),
            ("café tea milk sugar spoon", None),
            ("pikachu onix", None),
            ("熊猫 老虎", None),
        ] {
            let guess = alphabet("", list, &Accents::COUNT).guess;
            assert_eq!(guess.as_ref().map(AlphabetName::text), language, "{list}");
        }
    }

    #[test]
    fn filler_has_the_whole_alphabet_in_its_natural_proportions() {
        assert_eq!(signs(&alphabet("", "дом лес рыба", &Accents::COUNT)).chars().count(), 33);
        let spanish = alphabet("", "canción avión camión niño", &Accents::COUNT);
        assert_eq!(signs(&spanish), "abcdefghijklmnopqrstuvwxyzñó");
        let rng = &mut fastrand::Rng::with_seed(1);
        let drawn: Letters = (0..10_000).map(|_| spanish.draw(rng)[0]).collect();
        let count = |letter| drawn.iter().filter(|&&it| it == letter).count();
        assert!((1..100).contains(&count('ó')) && count('e') > 1200);
    }

    #[test]
    fn filler_is_spelt_as_the_words_are() {
        let accents = Accents { are_ignored: true, exceptions: vec![('ñ', vec!['ñ'])] };
        assert_eq!(signs(&alphabet("es", "avión", &accents)), "abcdefghijklmnopqrstuvwxyzñ");
        assert_eq!(signs(&alphabet("", "1984 2001", &accents)), "0123456789");
    }

    #[test]
    fn stated_letters_are_the_only_ones() {
        assert_eq!(signs(&alphabet("A, C, G, T", "zebra", &Accents::COUNT)), "acgt");
        for text in ["Soup", "Dutsch", "of Water", "A A", "", "[a, b]"] {
            assert_eq!(AlphabetName::parse(text), None, "{text}");
        }
    }
}
