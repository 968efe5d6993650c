//! The table of the directives that a `.wordgrid` file can have.

use std::sync::LazyLock;

use crate::syntax::Keyword;
use crate::wordgrid::{Direction, Movement};

const KEYWORDS: [Keyword; 7] = [
    Keyword::new("rules", "How the words run through the grid.").binding().with_choices(|| {
        let movements = Movement::NAMES.map(|(name, movement)| (name, movement.summary()));
        [("wordsearch", "A classic word search. It is another name for `straight`.")]
            .into_iter()
            .chain(movements)
            .chain([("wrap", "Words can run off one edge and continue at the opposite edge.")])
            .collect()
    }),
    Keyword::new("words", "Starts the list of words.").with_argument(true),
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
        vec![("ignore", "é matches e."), ("count", "é and e are different letters.")]
    }),
    Keyword::new("forbid", "Words that must not be in the grid."),
    Keyword::new("message", "The hidden message that the unused letters spell, in reading order."),
    Keyword::new("spangram", "The word in a Strands puzzle that touches two opposite sides."),
];

pub(super) fn keywords() -> &'static [Keyword] {
    static ALL: LazyLock<Vec<Keyword>> =
        LazyLock::new(|| Keyword::COMMON.into_iter().chain(KEYWORDS).collect());
    &ALL
}
