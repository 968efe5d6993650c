use std::fmt;
use std::ops::RangeInclusive;

use super::Step;
use crate::Rules;

/// An estimate on the Sudoku Explainer scale, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub u8);

impl Rating {
    pub const LOWEST: Rating = Rating(10);
    pub const HIGHEST: Rating = Rating(200);
    pub(crate) const SINGLES: Rating = Rating(23);
    /// What one variant constraint rules out by itself.
    pub(crate) const CONSTRAINT: Rating = Rating(24);
    /// The hardest step that places a digit with no pencil marks.
    pub const DIRECT: Rating = Rating(25);

    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

/// What a chain of so many statements adds to its technique's rating: a tenth each time that its
/// length passes 4, 6, 8, 12, 16, 24 and so on.
pub(super) fn for_length(length: usize) -> u8 {
    // Each power of two has two marks, and the next bit says whether the second has been passed.
    let passed = length.max(4) - 1;
    let power = passed.ilog2();
    (2 * power + (passed >> (power - 1) & 1) as u32 - 3) as u8
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.value())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Band {
    Easy,
    Medium,
    Hard,
    Expert,
    Extreme,
}

impl Band {
    pub const NAMES: [(&'static str, Band); 5] = [
        ("easy", Band::Easy),
        ("medium", Band::Medium),
        ("hard", Band::Hard),
        ("expert", Band::Expert),
        ("extreme", Band::Extreme),
    ];

    pub fn named(name: &str) -> Option<Band> {
        Band::NAMES.into_iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|(_, band)| band)
    }

    pub fn name(self) -> &'static str {
        let (name, _) = Band::NAMES[self as usize];
        name
    }

    pub fn highest(self) -> Rating {
        match self {
            Band::Easy => Rating(15),
            Band::Medium => Rating(28),
            Band::Hard => Rating(54),
            Band::Expert => Rating(74),
            Band::Extreme => Rating::HIGHEST,
        }
    }

    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        self.easier().map_or(Rating::LOWEST, |it| Rating(it.highest().0 + 1))..=self.highest()
    }

    pub fn easier(self) -> Option<Band> {
        (self as usize).checked_sub(1).map(|index| Band::NAMES[index].1)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How ratings fall into bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grading {
    Classic,
    /// Every variant takes some pencil marks, so its easier bands reach further.
    Variant,
}

impl Grading {
    pub fn of(rules: &Rules) -> Grading {
        if rules.is_classic() { Grading::Classic } else { Grading::Variant }
    }

    pub fn highest(self, band: Band) -> Rating {
        match (self, band) {
            (Grading::Variant, Band::Easy) => Rating::CONSTRAINT,
            (Grading::Variant, Band::Medium) => Rating(36),
            _ => band.highest(),
        }
    }

    pub fn band(self, rating: Rating) -> Band {
        let mut bands = Band::NAMES.into_iter().map(|(_, band)| band);
        bands.find(|&band| rating <= self.highest(band)).unwrap_or(Band::Extreme)
    }
}

/// How hard a puzzle is, going by its hardest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    pub band: Band,
    /// A variant has none, since the scale is for classic puzzles.
    pub rating: Option<Rating>,
    pub technique: &'static str,
}

impl Difficulty {
    pub(super) fn of(&Step { rating, technique, .. }: &Step, grading: Grading) -> Difficulty {
        let on_scale = (grading == Grading::Classic).then_some(rating);
        Difficulty { band: grading.band(rating), rating: on_scale, technique }
    }
}

/// "hard 4.2, XY-Wing", or "medium for a variant, Parity"
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (band, technique) = (self.band.name(), self.technique);
        match self.rating {
            Some(rating) => write!(f, "{band} {rating}, {technique}"),
            None => write!(f, "{band} for a variant, {technique}"),
        }
    }
}
