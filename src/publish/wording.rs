//! What the program itself says to a solver, in the solver's language.

use std::sync::LazyLock;

use base::Phrase;
use ide::Band;
use rustc_hash::FxHashMap;

/// By the code of the language, and the English.
static TRANSLATIONS: LazyLock<FxHashMap<(&str, &str), &str>> = LazyLock::new(|| {
    let (mut all, mut english) = (FxHashMap::default(), "");
    for line in data::TRANSLATIONS.lines().filter(|line| !line.starts_with('#')) {
        match line.strip_prefix("  ").and_then(|line| line.split_once(' ')) {
            Some((language, text)) => drop(all.insert((language, english), text)),
            None => english = line,
        }
    }
    all
});

/// An author's own words for the labels, by their English.
#[derive(Clone, Debug, Default)]
pub struct Labels(pub FxHashMap<&'static str, String>);

impl Labels {
    /// The name of each in a project file, and its English.
    pub const KEYS: [(&'static str, &'static str); 14] = [
        ("puzzle", "Puzzle"),
        ("answer", "Answer"),
        ("answers", "Answers"),
        ("by", "by"),
        ("contents", "Contents"),
        ("message", "Hidden message"),
        ("name", "Name"),
        ("date", "Date"),
        ("how-to-play", "How to play"),
        ("easy", "Easy"),
        ("medium", "Medium"),
        ("hard", "Hard"),
        ("expert", "Expert"),
        ("extreme", "Extreme"),
    ];
}

#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    /// A code without a region, such as `pt`.
    pub(crate) language: &'a str,
    pub(crate) labels: &'a Labels,
}

impl<'a> Wording<'a> {
    pub(crate) fn knows(language: &str) -> bool {
        language == "en" || TRANSLATIONS.contains_key(&(language, "Puzzle"))
    }

    pub(crate) fn translation(self, english: &'static str) -> Option<&'static str> {
        if self.language == "en" {
            Some(english)
        } else {
            TRANSLATIONS.get(&(self.language, english)).copied()
        }
    }

    pub(crate) fn say(self, phrase: &Phrase) -> String {
        phrase.render(&mut |english| self.translation(english).unwrap_or(english))
    }

    pub(crate) fn label(self, english: &'static str) -> &'a str {
        self.own_label(english).unwrap_or(english)
    }

    /// None if the language has no word for it.
    pub(crate) fn own_label(self, english: &'static str) -> Option<&'a str> {
        self.labels.0.get(english).map(String::as_str).or(self.translation(english))
    }

    /// "Answer: Harbour"
    pub(crate) fn labelled(self, english: &'static str, text: &str) -> String {
        self.say(&Phrase::with("{0}: {1}", [self.label(english), text].map(Phrase::verbatim)))
    }

    /// Stars serve in a language that has no word for it.
    pub(crate) fn difficulty(self, band: Band) -> String {
        let label = Labels::KEYS.iter().find(|(key, _)| *key == band.name());
        let word = label.and_then(|(_, english)| self.own_label(english));
        word.map_or_else(|| "★".repeat(band as usize + 1), String::from)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use sudoku::variants::samples::{random_constraint, random_grid};
    use sudoku::variants::{self, FAMILIES};
    use sudoku::{BoxShape, Geometry, Symbols, write};
    use wordgrid::{Direction, Movement, Puzzle, Rule};

    use super::*;

    const LANGUAGES: [&str; 5] = ["es", "fr", "de", "it", "pt"];

    #[test]
    fn each_translation_is_in_every_language_and_has_every_part() {
        let parts =
            |text: &str| BTreeSet::from_iter(text.split('{').skip(1).map(|it| it[..2].to_owned()));
        for &(_, english) in TRANSLATIONS.keys() {
            for language in LANGUAGES {
                let text = TRANSLATIONS.get(&(language, english));
                assert_eq!(text.map(|it| parts(it)), Some(parts(english)), "{language}: {english}");
            }
        }
    }

    #[test]
    fn every_label_and_every_generated_rule_is_translated() {
        let (mut rng, shape) = (fastrand::Rng::with_seed(1), BoxShape::squarest(9));
        let mut phrases = Vec::from_iter(Labels::KEYS.map(|(_, english)| Phrase::new(english)));
        phrases.extend(crate::web::phrases().map(Phrase::new));
        let rules = |constraints| variants::rules(Geometry::square(9, Some(shape)), constraints);
        let mut one_of_each = Vec::new();
        for family in FAMILIES {
            let attempts = (0..12).filter_map(|_| {
                random_constraint(family, shape, &random_grid(9, &mut rng), &mut rng)
            });
            let constraints = Vec::from_iter(attempts);
            for some in constraints.chunks(1).chain(constraints.chunks(3)) {
                phrases.extend(family.printed_rule(&rules(some.to_vec())));
            }
            one_of_each.extend(constraints.into_iter().take(1));
        }
        let all = rules(one_of_each);
        phrases.extend(write::rules_in_words(&all, &Symbols::usual(9)));
        phrases.push(write::line_legend(&all).unwrap());
        let (square, map) = ("....\n....\n....\n....", "regions:\naabb\naabb\nccdd\nccdd");
        for lines in [
            "rules: yin-yang, doublers\nshaded 0: r1c1\nnumbers: 0-5",
            "rules: negators\nlayer lit: 0-1\nhelper h: 1-3\nunknown A: 1, 3\nregions: unknown",
            "rules: schrodinger\nbox: 1x4\noutside: r0c1\ngrids 4: r1c1",
            "rules: no-sudoku\nregions: unknown\nvalue c: 2 * c\nloop a: king\nwall: r1c1 | r1c2",
            "path a: adjacent\npath b: adjacent r1c1\npath c: adjacent r1c1 r1c2",
            &format!("rules: no-sudoku\n{map}"),
            &format!("numbers: 1-5\n{map}"),
        ] {
            let rules = sudoku::Puzzle::parse(&format!("{lines}\n\n{square}")).rules;
            phrases
                .extend(write::rules_in_words(&rules, &Symbols::Numbers(rules.geometry.numbers)));
        }
        for (_, movement) in Movement::NAMES {
            let rule = Rule { wraps: true, ..Rule::new(movement) };
            let puzzle =
                Puzzle { rule, spangram: Some(0), message: Some(Vec::new()), ..Puzzle::default() };
            phrases.extend(puzzle.rules_in_words());
        }
        phrases.extend(Direction::ALL.map(Direction::word).map(Phrase::new));
        let mut missing = BTreeSet::new();
        for phrase in phrases {
            phrase.render(&mut |english| {
                missing.extend((!TRANSLATIONS.contains_key(&("es", english))).then_some(english));
                english
            });
        }
        assert_eq!(missing, BTreeSet::new());
    }
}
