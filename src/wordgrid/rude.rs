//! Words that a puzzle should not spell by chance.

use std::sync::LazyLock;

use censor::Censor;

use super::Letters;

fn sorted(censor: &Censor, shortest: usize) -> Vec<Letters> {
    let mut words: Vec<Letters> = censor
        .set()
        .iter()
        .filter(|it| it.len() >= shortest)
        .map(|it| it.chars().collect())
        .collect();
    words.sort();
    words
}

/// The words worth a warning. Three letters come up in too many grids to be one.
pub(super) fn strong() -> &'static [Letters] {
    static WORDS: LazyLock<Vec<Letters>> = LazyLock::new(|| sorted(&Censor::Standard, 4));
    &WORDS
}

/// The words that new filler avoids, which costs nothing.
pub(super) fn avoided() -> &'static [Letters] {
    static WORDS: LazyLock<Vec<Letters>> =
        LazyLock::new(|| sorted(&(Censor::Standard + Censor::Sex), 3));
    &WORDS
}
