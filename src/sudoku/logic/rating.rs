use std::fmt;

/// An estimate on the Sudoku Explainer scale, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rating(pub(crate) u8);

impl Rating {
    pub(crate) const HIGHEST: Rating = Rating(200);
    pub(crate) const SINGLES: Rating = Rating(23);
    /// What one variant constraint rules out by itself.
    pub(crate) const CONSTRAINT: Rating = Rating(24);
    /// The hardest step that places a digit with no pencil marks.
    pub(crate) const DIRECT: Rating = Rating(25);

    pub(crate) fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub(crate) fn band(self) -> Band {
        let mut bands = Band::NAMES.into_iter().map(|(_, band)| band);
        bands.find(|band| self <= band.highest()).unwrap_or(Band::Extreme)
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
pub(crate) enum Band {
    Easy,
    Medium,
    Hard,
    Expert,
    Extreme,
}

impl Band {
    pub(crate) const NAMES: [(&'static str, Band); 5] = [
        ("easy", Band::Easy),
        ("medium", Band::Medium),
        ("hard", Band::Hard),
        ("expert", Band::Expert),
        ("extreme", Band::Extreme),
    ];

    pub(crate) fn name(self) -> &'static str {
        let (name, _) = Band::NAMES[self as usize];
        name
    }

    pub(crate) fn highest(self) -> Rating {
        match self {
            Band::Easy => Rating(15),
            Band::Medium => Rating(28),
            Band::Hard => Rating(54),
            Band::Expert => Rating(74),
            Band::Extreme => Rating::HIGHEST,
        }
    }
}
