use std::fmt;
use std::ops::RangeInclusive;

use super::Step;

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
    let marks = (1..30).flat_map(|power| [2_usize << power, 3 << power]);
    marks.take_while(|&mark| length > mark).count() as u8
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.value())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// The band of a classic puzzle.
    pub fn of(rating: Rating) -> Band {
        let mut bands = Band::NAMES.into_iter().map(|(_, band)| band);
        bands.find(|band| rating <= band.highest()).unwrap_or(Band::Extreme)
    }

    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let below = (self as usize).checked_sub(1).map(|index| Band::NAMES[index].1.highest());
        below.map_or(Rating::LOWEST, |it| Rating(it.0 + 1))..=self.highest()
    }

    /// Every variant takes some pencil marks, so its easier bands reach further.
    pub(crate) fn highest_for_variants(self) -> Rating {
        match self {
            Band::Easy => Rating::CONSTRAINT,
            Band::Medium => Rating(36),
            Band::Hard | Band::Expert | Band::Extreme => self.highest(),
        }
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
    pub(super) fn of(&Step { rating, technique, .. }: &Step, is_classic: bool) -> Difficulty {
        let highest = if is_classic { Band::highest } else { Band::highest_for_variants };
        let mut bands = Band::NAMES.into_iter().map(|(_, band)| band);
        let band = bands.find(|&band| rating <= highest(band)).unwrap_or(Band::Extreme);
        Difficulty { band, rating: is_classic.then_some(rating), technique }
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
