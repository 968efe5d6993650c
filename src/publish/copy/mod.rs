//! The words that go with each puzzle: its heading, its rules, its list and what its answer says.

mod headings;

use base::Phrase;
use icu_collator::Collator;
use icu_locale_core::Locale;
use ide::{Figure, Language};
use sudoku::write;

pub(crate) use self::headings::Heading;
use crate::design::{Chapter, Design, Instructions};
use crate::export::{Entry, Part, Warning};
use crate::word_list::Item;
use crate::wording::Wording;

/// A figure whose scenes have been taken out and made into a `T`.
pub(crate) type Prepared<T> = (Figure, T);

pub(crate) struct PuzzleCopy<'a, T> {
    pub(crate) place: String,
    pub(crate) figure: Figure,
    pub(crate) content: T,
    pub(crate) wording: Wording<'a>,
    pub(crate) heading: Heading,
    /// Sentences, or the instructions in one piece.
    pub(crate) rules: Vec<String>,
}

pub(crate) struct ChapterCopy<'a, T> {
    pub(crate) chapter: Chapter,
    pub(crate) puzzles: Vec<PuzzleCopy<'a, T>>,
}

pub(crate) struct Manuscript<'a, T> {
    pub(crate) chapters: Vec<ChapterCopy<'a, T>>,
    /// For what belongs to no puzzle.
    pub(crate) wording: Wording<'a>,
    /// The tag of the book's language, or else of its first puzzle's.
    pub(crate) language: String,
    /// A puzzle that is alone needs no number.
    pub(crate) is_single: bool,
    pub(crate) warnings: Vec<Warning>,
}

impl<'a, T> Manuscript<'a, T> {
    /// There must be a puzzle.
    pub(crate) fn new(parts: Vec<Part<Prepared<T>>>, design: &'a Design) -> Manuscript<'a, T> {
        let (first, _) = &parts[0].entries[0].content;
        let mut manuscript = Manuscript {
            chapters: Vec::new(),
            wording: wording(first, design),
            language: locale(first, design).to_string(),
            is_single: parts.len() == 1 && parts[0].entries.len() == 1,
            warnings: Vec::new(),
        };
        let (mut count, mut replaced) = (0, ReplacedRules::default());
        for Part { file, entries } in parts {
            let chapter =
                design.chapter(&file).cloned().unwrap_or(Chapter { file, ..Chapter::default() });
            let figures = Vec::from_iter(entries.iter().map(|entry| &entry.content.0));
            let headings = headings::of_chapter(&figures, count + 1, manuscript.is_single, design);
            count += entries.len();
            let puzzles = entries.into_iter().zip(headings).map(|(entry, heading)| {
                let Entry { place, content: (mut figure, content) } = entry;
                sort_words(&mut figure, design);
                let wording = wording(&figure, design);
                let rules = rules(&figure, &chapter, design, || replaced.note(&figure, &place));
                let rules = rules.iter().map(|rule| wording.say(rule)).collect();
                PuzzleCopy { place, figure, content, wording, heading, rules }
            });
            let puzzles = puzzles.collect();
            manuscript.chapters.push(ChapterCopy { chapter, puzzles });
        }
        manuscript.warnings.extend(replaced.warning);
        let Wording { language, labels } = manuscript.wording;
        if !Wording::knows(language) && labels.0.is_empty() {
            let message = format!(
                "there are no labels or rules in the language `{language}`, so they are in English; choose de, es, fr, \
                 it or pt, or write your own under [book.labels]"
            );
            manuscript.warnings.push(Warning { place: None, message });
        }
        manuscript
    }

    pub(crate) fn puzzles(&self) -> impl Iterator<Item = &PuzzleCopy<'a, T>> {
        self.chapters.iter().flat_map(|chapter| &chapter.puzzles)
    }

    /// What a file that holds it all is called.
    pub(crate) fn title(&self, design: &Design) -> String {
        let first = &self.chapters[0];
        let name = Some(first.chapter.name()).filter(|it| !self.is_single && !it.trim().is_empty());
        design.title.clone().or(name).unwrap_or_else(|| first.puzzles[0].heading.name.clone())
    }
}

impl<T> PuzzleCopy<'_, T> {
    /// The words and then the clues. Words that are not shown leave lines to write them on.
    pub(crate) fn list(&self, design: &Design) -> Vec<Item> {
        let Figure { words, clues, .. } = &self.figure;
        let numbered =
            clues.iter().zip(1..).map(|(clue, number)| Item::Clue(number, clue.text.clone()));
        match design.shows_word_list {
            true => words.iter().cloned().map(Item::Word).chain(numbered).collect(),
            false => {
                numbered.chain((1..=words.len()).map(|it| Item::Blank(clues.len() + it))).collect()
            }
        }
    }

    /// The answers that a key's grid does not show.
    pub(crate) fn captions(&self, design: &Design) -> Vec<String> {
        let Figure { words, clues, message, .. } = &self.figure;
        let numbered =
            clues.iter().zip(1..).map(|(clue, number)| format!("{number}.\u{a0}{}", clue.answer));
        let hidden = words.iter().filter(|_| !design.shows_word_list).cloned();
        let answers = Vec::from_iter(numbered.chain(hidden)).join(", ");
        let message = message.iter().map(|it| self.wording.labelled("Hidden message", &it.text));
        Some(answers).filter(|it| !it.is_empty()).into_iter().chain(message).collect()
    }
}

/// The book's language counts before the puzzle's, so that a Spanish class can have English rules.
fn locale(figure: &Figure, design: &Design) -> Locale {
    let own = || figure.locale?.parse().ok();
    design.language.clone().or_else(own).unwrap_or(icu_locale_core::locale!("en"))
}

fn wording<'a>(figure: &Figure, design: &'a Design) -> Wording<'a> {
    let stated = design.language.as_ref().map(|locale| locale.id.language.as_str());
    let own = figure.locale.filter(|code| Wording::knows(code));
    Wording { language: stated.or(own).unwrap_or("en"), labels: &design.labels }
}

fn sort_words(figure: &mut Figure, design: &Design) {
    if let Ok(alphabet) = Collator::try_new((&locale(figure, design)).into(), Default::default()) {
        figure.words.sort_by(|a, b| alphabet.compare(a, b));
    }
}

/// The nearest instructions count: the puzzle's, the chapter's, and then the book's.
fn rules(
    figure: &Figure,
    chapter: &Chapter,
    design: &Design,
    on_books: impl FnOnce(),
) -> Vec<Phrase> {
    let Instructions { sudoku, wordgrid } = &design.instructions;
    let of_book = if figure.language == Language::Sudoku { sudoku } else { wordgrid };
    let nearest = figure.instructions.as_ref().or(chapter.instructions.as_ref());
    match nearest.or_else(|| of_book.as_ref().inspect(|_| on_books())) {
        Some(words) => vec![write::instructions(words, &figure.unmarked_rules)],
        None => task(figure, design).into_iter().chain(figure.rules.iter().cloned()).collect(),
    }
}

/// What to do with a word grid depends on whether its list is shown. Clues have a rule of their own.
fn task(figure: &Figure, design: &Design) -> Option<Phrase> {
    let task = match design.shows_word_list {
        true => "Find all the words in the grid.",
        false => "Find the words that are hidden in the grid.",
    };
    (!figure.words.is_empty()).then(|| Phrase::new(task))
}

/// Notices when the book's instructions stand in for the rules of different kinds of sudoku.
#[derive(Default)]
struct ReplacedRules {
    first: Option<Vec<Phrase>>,
    warning: Option<Warning>,
}

impl ReplacedRules {
    fn note(&mut self, figure: &Figure, place: &str) {
        if figure.language == Language::Sudoku
            && *self.first.get_or_insert_with(|| figure.rules.clone()) != figure.rules
        {
            let message = "this sudoku has other rules than an earlier one, but both are printed with \
                           the book's instructions; give it or its chapter instructions of their own";
            self.warning.get_or_insert_with(|| Warning {
                place: Some(place.into()),
                message: message.into(),
            });
        }
    }
}
