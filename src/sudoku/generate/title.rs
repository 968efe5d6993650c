//! The title of a generated puzzle, such as "Easy diagonal killer 3".

use std::fmt;

use base::prose;

use crate::logic::Band;
use crate::variants;

pub struct GeneratedTitle<'a> {
    pub band: Band,
    /// Names of whole-grid rules, and then `SAMURAI`, `JIGSAW` and `KILLER`.
    pub kinds: Vec<&'a str>,
    pub number: usize,
}

impl<'a> GeneratedTitle<'a> {
    pub const SAMURAI: &'static str = "samurai";
    pub const JIGSAW: &'static str = "jigsaw";
    pub const KILLER: &'static str = "killer";

    /// None for a title that an author has written, such as "Easy as 123".
    pub fn read(title: &'a str) -> Option<GeneratedTitle<'a>> {
        let mut words = title.split_whitespace();
        let (band, number) = (Band::named(words.next()?)?, words.next_back()?.parse().ok()?);
        let is_kind = |word: &&str| {
            [Self::SAMURAI, Self::JIGSAW, Self::KILLER].contains(word)
                || variants::whole_grid_rules().any(|it| it.keyword == *word)
        };
        let kinds = Vec::from_iter(words);
        kinds.iter().all(is_kind).then_some(GeneratedTitle { band, kinds, number })
    }
}

impl fmt::Display for GeneratedTitle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = prose::join([self.band.name()].iter().chain(&self.kinds), " ");
        write!(f, "{} {}", prose::sentence(&words), self.number)
    }
}
