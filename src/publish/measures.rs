//! Lengths, sizes of paper and counts, as authors write them. Lengths are in points.

use std::str::FromStr;

use base::prose;
use typeset::{INCH, MILLIMETRE, Size};

const UNITS: [(&str, f32); 4] =
    [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH), ("pt", 1.0)];
const PAPERS: [(&str, &str); 5] = [
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("b5", "176x250mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
];
/// No side of a page is longer than a browser can print.
const LONGEST: f32 = 2000.0 * MILLIMETRE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub(crate) f32);

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Length, String> {
        let length = with_unit(text).and_then(|(number, unit)| points(number, unit));
        length.map(Length).ok_or("it must be a length in mm, cm, in or pt, such as 12mm".into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize(pub(crate) Size);

impl FromStr for PageSize {
    type Err = String;

    fn from_str(text: &str) -> Result<PageSize, String> {
        let paper = PAPERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let size = with_unit(paper.map_or(text, |(_, size)| size)).and_then(|(numbers, unit)| {
            let (width, height) = numbers.split_once(['x', 'X', '×'])?;
            Some(Size { width: points(width, unit)?, height: points(height, unit)? })
        });
        size.map(PageSize).ok_or_else(|| {
            "it must be A4, A5, B5, Letter, Legal, or a width and a height with their unit, such as \
             6x9in or 170x240mm"
                .into()
        })
    }
}

/// The text before a unit, and the points in that unit.
fn with_unit(text: &str) -> Option<(&str, f32)> {
    UNITS.iter().find_map(|&(name, unit)| Some((text.trim().strip_suffix(name)?, unit)))
}

fn points(number: &str, unit: f32) -> Option<f32> {
    Some(number.trim().parse::<f32>().ok()? * unit).filter(|it| (0.0..=LONGEST).contains(it))
}

/// How many puzzles or answers share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPage {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

impl PerPage {
    pub(crate) const ONE: PerPage = PerPage { columns: 1, rows: 1 };
    pub(crate) const TWELVE: PerPage = PerPage { columns: 3, rows: 4 };

    /// The most crowded comes first.
    fn all() -> impl DoubleEndedIterator<Item = PerPage> {
        let layouts = [(4, 5), (3, 4), (3, 3), (2, 3), (2, 2), (1, 2), (1, 1)];
        layouts.into_iter().map(|(columns, rows)| PerPage { columns, rows })
    }

    pub fn of_puzzles(text: &str) -> Result<PerPage, String> {
        PerPage::up_to(6, text)
    }

    pub fn of_answers(text: &str) -> Result<PerPage, String> {
        PerPage::up_to(usize::MAX, text)
    }

    fn up_to(most: usize, text: &str) -> Result<PerPage, String> {
        let allowed = || PerPage::all().rev().filter(|it| it.count() <= most);
        let stated = allowed().find(|it| text.parse() == Ok(it.count()));
        stated.ok_or_else(|| format!("it must be {}", prose::or(allowed().map(PerPage::count))))
    }

    pub(crate) fn count(self) -> usize {
        self.columns * self.rows
    }

    /// This layout, and then those that give more room.
    pub(crate) fn and_fewer(self) -> impl DoubleEndedIterator<Item = PerPage> {
        PerPage::all().filter(move |it| it.count() <= self.count())
    }
}
