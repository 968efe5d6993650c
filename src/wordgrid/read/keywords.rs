//! The table of the directives that a `.wordgrid` file can have.

use std::sync::LazyLock;

use syntax::{Directive, Keyword};

use super::clues;
use crate::alphabet::AlphabetName;
use crate::plan::{self, Difficulty};
use crate::{Direction, Movement, Shape};

const KEYWORDS: [Keyword; 8] = [
    Keyword::new("rules", "How the words run through the grid.").binding().with_choices(|| {
        let movements = Movement::NAMES.map(|(name, movement)| (name, movement.summary()));
        [("wordsearch", "A classic word search. It is another name for `straight`.")]
            .into_iter()
            .chain(movements)
            .chain([("wrap", "Words can run off one edge and continue at the opposite edge.")])
            .collect()
    }),
    Keyword::new("words", "Starts the list of words.").with_argument(),
    Keyword::new(clues::KEYWORD, "Starts a list of lines such as `cow: It says moo`.")
        .claiming(clues::claims),
    Keyword::new("directions", "The directions that words can run in under `rules: straight`.")
        .binding()
        .with_choices(|| {
            let compass = Direction::ALL.map(|direction| (direction.name(), direction.word()));
            let everyday = [
                ("across", "Words can run from left to right."),
                ("down", "Words can run from top to bottom."),
                ("diagonal", "Words can run diagonally from left to right, upwards or downwards."),
                ("backwards", "Words can also run the opposite way."),
            ];
            everyday.into_iter().chain(compass).collect()
        }),
    Keyword::new("accents", "`ignore` lets é match e.").binding().with_choices(|| {
        vec![
            ("ignore", "é matches e."),
            ("count", "é and e are different letters."),
            ("except", "The letters that follow keep their accents, as in `ignore except Ñ`."),
            ("Ä=AE Ö=OE Ü=UE", "Each umlaut takes two cells, as in German puzzles."),
            ("ß=ß", "ß takes one cell, and is not spelt ss."),
        ]
    }),
    Keyword::new("forbid", "Words that must not be in the grid."),
    Keyword::new("message", "The hidden message that the unused letters spell, in reading order."),
    Keyword::new("spangram", "The word in a Strands puzzle that touches two opposite sides."),
];

/// These only say how a grid is to be built. Notes and words may have the same names,
/// so each takes a line only if it understands the value.
const FOR_BUILDING: [Keyword; 4] = [
    Keyword::new("size", "The size of the grid to build, as in `size: 12` or `size: 8x6`.")
        .claiming(|text, argument, value| {
            argument.is_empty() && plan::size(value.of(text)).is_some()
        }),
    Keyword::new(
        "shape",
        "The shape of the grid to build: circle, cross, diamond, heart, star or triangle.",
    )
    .claiming(|text, argument, value| {
        argument.is_empty() && Shape::named(value.of(text)).is_some()
    }),
    Keyword::new("difficulty", "How well a new grid hides its words: easy, medium or hard.")
        .claiming(|text, argument, value| {
            argument.is_empty() && Difficulty::named(value.of(text)).is_some()
        }),
    Keyword::new(
        "alphabet",
        "The letters for the filler: a language such as `Spanish`, or letters such as `A C G T`.",
    )
    .claiming(|text, argument, value| {
        argument.is_empty() && AlphabetName::parse(value.of(text)).is_some()
    }),
];

pub(super) fn keywords() -> &'static [Keyword] {
    static ALL: LazyLock<Vec<Keyword>> =
        LazyLock::new(|| Keyword::COMMON.into_iter().chain(KEYWORDS).chain(FOR_BUILDING).collect());
    &ALL
}

/// The directive for building that has this name.
pub(super) fn for_building(name: &str) -> Option<&'static Keyword> {
    FOR_BUILDING.iter().find(|keyword| keyword.name == name)
}

/// Whether the line may be something else than a directive, and so may stand among words.
pub(super) fn may_be_entry(directive: &Directive) -> bool {
    directive.keyword.is_none_or(|keyword| for_building(keyword.name).is_some())
}
