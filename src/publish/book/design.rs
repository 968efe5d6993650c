//! What an editor can choose about a book. Lengths are in points.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use icu_locale_core::Locale;

const MILLIMETRE: f64 = 72.0 / 25.4;
const UNITS: [(&str, f64); 4] =
    [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", 72.0), ("pt", 1.0)];
const PAPERS: [(&str, &str); 5] = [
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("b5", "176x250mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
];
/// As much of a page as A4 and Letter have in common.
const ANY_PAPER: PageSize = PageSize { width: 210.0 * MILLIMETRE, height: 279.0 * MILLIMETRE };
/// No side of a page is longer than a browser can print, and none leaves less room than this.
const LONGEST: f64 = 2000.0 * MILLIMETRE;
const LEAST_ROOM: f64 = 50.0 * MILLIMETRE;
const LARGE_PRINT: f64 = 16.0;

#[derive(Clone, Debug)]
pub struct Design {
    /// A book with a title has a title page.
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    /// It decides the order of the alphabet.
    pub language: Locale,
    /// Without one, the pages fit both A4 and Letter.
    pub page_size: Option<PageSize>,
    pub margin: Length,
    /// It is added to the margin on the side of the binding.
    pub gutter: Length,
    pub per_page: PerPage,
    pub is_large_print: bool,
    pub shows_titles: bool,
    pub has_answers: bool,
    pub instructions: Instructions,
    pub labels: Labels,
    pub chapters: Vec<Chapter>,
}

impl Default for Design {
    fn default() -> Design {
        Design {
            title: None,
            subtitle: None,
            author: None,
            language: icu_locale_core::locale!("en"),
            page_size: None,
            margin: Length(14.0 * MILLIMETRE),
            gutter: Length(0.0),
            per_page: PerPage(1),
            is_large_print: false,
            shows_titles: true,
            has_answers: true,
            instructions: Instructions::default(),
            labels: Labels::default(),
            chapters: Vec::new(),
        }
    }
}

impl Design {
    pub fn validate(&self) -> Result<(), String> {
        let (width, height) = self.room();
        if width.min(height) < LEAST_ROOM {
            return Err("the margins and the gutter leave less than 50 mm of the page".into());
        }
        Ok(())
    }

    /// For a proof of some of the book's files, which has no title page.
    pub fn proof(&self) -> Design {
        Design { title: None, ..self.clone() }
    }

    /// Overrides the chapters' own numbers too.
    pub fn set_per_page(&mut self, per_page: PerPage) {
        self.per_page = per_page;
        self.chapters.iter_mut().for_each(|chapter| chapter.per_page = None);
    }

    /// `file` is a real path.
    pub fn chapter(&self, file: &Path) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.file == file)
    }

    pub(super) fn page(&self) -> PageSize {
        self.page_size.unwrap_or(ANY_PAPER)
    }

    /// The width and the height within the margins, above the page number.
    pub(super) fn room(&self) -> (f64, f64) {
        let (PageSize { width, height }, margins) = (self.page(), 2.0 * self.margin.0);
        (width - margins - self.gutter.0, height - margins - 2.0 * self.type_size(9.0))
    }

    /// The size of type that would be `usual`, were it not for large print.
    pub(super) fn type_size(&self, usual: f64) -> f64 {
        if self.is_large_print { usual.max(LARGE_PRINT) } else { usual }
    }
}

/// They stand in for the generated rules of each puzzle that has no `instructions:` of its own.
#[derive(Clone, Debug, Default)]
pub struct Instructions {
    pub sudoku: Option<String>,
    pub wordgrid: Option<String>,
}

/// All the words that a book adds to those of its authors, apart from the rules.
#[derive(Clone, Debug)]
pub struct Labels {
    pub puzzle: String,
    pub answer: String,
    pub answers: String,
    pub by: String,
    pub contents: String,
    pub message: String,
}

impl Default for Labels {
    fn default() -> Labels {
        Labels {
            puzzle: "Puzzle".into(),
            answer: "Answer".into(),
            answers: "Answers".into(),
            by: "by".into(),
            contents: "Contents".into(),
            message: "Hidden message".into(),
        }
    }
}

/// The puzzles of one file.
#[derive(Clone, Debug, Default)]
pub struct Chapter {
    pub file: PathBuf,
    pub title: Option<String>,
    pub per_page: Option<PerPage>,
    pub instructions: Option<String>,
}

impl Chapter {
    /// The title, or else one from the file's name: `02-word-searches.wordgrid` gives "Word searches".
    pub(super) fn name(&self) -> String {
        if let Some(title) = &self.title {
            return title.clone();
        }
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.replace(['-', '_'], " ");
        let unnumbered = stem.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(' ');
        let mut letters = unnumbered.unwrap_or(&stem).chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub(super) f64);

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Length, String> {
        let length = with_unit(text).and_then(|(number, unit)| points(number, unit));
        length.map(Length).ok_or("it must be a length in mm, cm, in or pt, such as 12mm".into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize {
    pub(super) width: f64,
    pub(super) height: f64,
}

impl FromStr for PageSize {
    type Err = String;

    fn from_str(text: &str) -> Result<PageSize, String> {
        let paper = PAPERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let size = with_unit(paper.map_or(text, |(_, size)| size)).and_then(|(numbers, unit)| {
            let (width, height) = numbers.split_once(['x', 'X', '×'])?;
            Some(PageSize { width: points(width, unit)?, height: points(height, unit)? })
        });
        size.ok_or_else(|| {
            "it must be A4, A5, B5, Letter, Legal, or a width and a height with their unit, such as \
             6x9in or 170x240mm"
                .into()
        })
    }
}

/// The text before a unit, and the points in that unit.
fn with_unit(text: &str) -> Option<(&str, f64)> {
    UNITS.iter().find_map(|&(name, unit)| Some((text.trim().strip_suffix(name)?, unit)))
}

fn points(number: &str, unit: f64) -> Option<f64> {
    Some(number.trim().parse::<f64>().ok()? * unit).filter(|it| (0.0..=LONGEST).contains(it))
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPage(pub(super) usize);

impl PerPage {
    const COUNTS: [usize; 4] = [6, 4, 2, 1];

    /// This layout, and then those that give each puzzle more room.
    pub(super) fn and_fewer(self) -> impl Iterator<Item = PerPage> {
        PerPage::COUNTS.into_iter().filter(move |&count| count <= self.0).map(PerPage)
    }

    /// The columns, the rows and the usual size of type.
    pub(super) fn layout(self) -> (usize, usize, f64) {
        match self.0 {
            6 => (2, 3, 7.5),
            4 => (2, 2, 8.5),
            2 => (1, 2, 10.0),
            _ => (1, 1, 11.0),
        }
    }
}

impl FromStr for PerPage {
    type Err = String;

    fn from_str(text: &str) -> Result<PerPage, String> {
        let count = text.parse().ok().filter(|count| PerPage::COUNTS.contains(count));
        count.map(PerPage).ok_or("it must be 1, 2, 4 or 6".into())
    }
}
