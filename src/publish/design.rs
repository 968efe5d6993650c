//! What an author can choose about a book. Lengths are in points.

use std::path::{Path, PathBuf};

use icu_locale_core::Locale;
use typeset::{MILLIMETRE, Size};

use crate::measures::{Length, PageSize, PerPage};
use crate::wording::Labels;

/// As much of a page as A4 and Letter have in common.
const ANY_PAPER: Size = Size { width: 210.0 * MILLIMETRE, height: 279.0 * MILLIMETRE };
const LEAST_ROOM: f32 = 50.0 * MILLIMETRE;
pub(crate) const LARGE_PRINT: f32 = 16.0;

#[derive(Clone, Debug)]
pub struct Design {
    /// A book with a title has a title page.
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    /// These are Markdown files.
    pub copyright: Option<PathBuf>,
    pub front: Vec<PathBuf>,
    pub back: Vec<PathBuf>,
    /// Without one, each puzzle has its own.
    pub language: Option<Locale>,
    /// Without one, the pages fit both A4 and Letter.
    pub page_size: Option<PageSize>,
    pub margin: Length,
    /// It is added to the margin on the side of the binding. Without one, that suits the book's thickness.
    pub gutter: Option<Length>,
    pub fonts: Vec<Font>,
    pub per_page: PerPage,
    pub is_large_print: bool,
    pub has_child_type: bool,
    pub has_name_line: bool,
    pub has_bookmarks: bool,
    pub shows_numbers: bool,
    pub shows_titles: bool,
    pub shows_difficulty: bool,
    pub shows_word_list: bool,
    /// Without one, a book has them once for each chapter, and sheets once on each page.
    pub rules: Option<RulesPlace>,
    pub answers: AnswersPlace,
    pub answers_per_page: Option<PerPage>,
    /// Whether a word grid's answer has the letters that belong to no word.
    pub shows_filler: bool,
    pub instructions: Instructions,
    pub labels: Labels,
    pub chapters: Vec<Chapter>,
    /// Whether only some of the book's files are wanted.
    pub is_proof: bool,
}

impl Default for Design {
    fn default() -> Design {
        Design {
            title: None,
            subtitle: None,
            author: None,
            copyright: None,
            front: Vec::new(),
            back: Vec::new(),
            language: None,
            page_size: None,
            margin: Length(14.0 * MILLIMETRE),
            gutter: None,
            fonts: Vec::new(),
            per_page: PerPage::ONE,
            is_large_print: false,
            has_child_type: false,
            has_name_line: false,
            has_bookmarks: true,
            shows_numbers: true,
            shows_titles: true,
            shows_difficulty: true,
            shows_word_list: true,
            rules: None,
            answers: AnswersPlace::End,
            answers_per_page: None,
            shows_filler: true,
            instructions: Instructions::default(),
            labels: Labels::default(),
            chapters: Vec::new(),
            is_proof: false,
        }
    }
}

impl Design {
    pub fn validate(&self) -> Result<(), String> {
        let Size { width, height } = self.room(self.gutter.map_or(0.0, |it| it.0));
        if width.min(height) < LEAST_ROOM {
            return Err("the margins and the gutter leave less than 50 mm of the page".into());
        }
        Ok(())
    }

    /// For some of the book's files, without its front and back pages.
    pub fn proof(&self) -> Design {
        let (title, copyright, front, back) = Default::default();
        Design { title, copyright, front, back, is_proof: true, ..self.clone() }
    }

    /// Overrides the chapters' own numbers too.
    pub fn set_per_page(&mut self, per_page: PerPage) {
        self.per_page = per_page;
        self.chapters.iter_mut().for_each(|chapter| chapter.per_page = None);
    }

    /// The files of the whole book, if it lists them.
    pub fn chapter_files(&self) -> Option<impl Iterator<Item = &Path>> {
        (!self.is_proof && !self.chapters.is_empty())
            .then(|| self.chapters.iter().map(|it| it.file.as_path()))
    }

    pub fn make_worksheet(&mut self) {
        (self.has_name_line, self.has_child_type, self.answers) =
            (true, true, AnswersPlace::Nowhere);
    }

    /// `file` is a real path.
    pub fn chapter(&self, file: &Path) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.file == file)
    }

    /// Whether it is a book, and not sheets to hand out. A worksheet's title makes no book.
    pub(crate) fn is_bound(&self) -> bool {
        let has_matter =
            self.copyright.is_some() || !self.front.is_empty() || !self.back.is_empty();
        let has_title = self.title.is_some() && !self.has_name_line;
        (has_matter || has_title || self.chapter_files().is_some())
            && self.answers != AnswersPlace::Only
    }

    /// A page with a name line is handed out by itself, so it needs its rules.
    pub(crate) fn has_rules_for_chapters(&self) -> bool {
        self.is_bound() && self.rules.map_or(!self.has_name_line, |it| it == RulesPlace::Chapter)
    }

    pub(crate) fn page(&self) -> Size {
        self.page_size.map_or(ANY_PAPER, |it| it.0)
    }

    /// What lies within the margins, above the page number.
    pub(crate) fn room(&self, gutter: f32) -> Size {
        let (Size { width, height }, margins) = (self.page(), 2.0 * self.margin.0);
        Size {
            width: width - margins - gutter,
            height: height - margins - 1.35 * self.footer_size() - 12.0,
        }
    }

    pub(crate) fn footer_size(&self) -> f32 {
        if self.is_large_print { LARGE_PRINT } else { 9.0 }
    }

    /// The size of type that would be `usual`, were it not for the readers.
    pub(crate) fn type_size(&self, usual: f32) -> f32 {
        let size = if self.has_child_type { 1.3 * usual } else { usual };
        if self.is_large_print { size.max(LARGE_PRINT) } else { size }
    }
}

#[derive(Clone, Debug)]
pub enum Font {
    File(PathBuf),
    Installed(String),
}

impl Font {
    /// Whether the name is that of a file, and not of a family.
    pub fn is_file(name: &str) -> bool {
        let extension = Path::new(name).extension().unwrap_or_default();
        ["ttf", "otf", "ttc", "otc", "woff", "woff2"]
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesPlace {
    /// Those that its puzzles share are on its opening page.
    Chapter,
    Puzzle,
    Nowhere,
}

impl RulesPlace {
    pub const NAMES: [(&'static str, RulesPlace); 3] = [
        ("chapter", RulesPlace::Chapter),
        ("puzzle", RulesPlace::Puzzle),
        ("none", RulesPlace::Nowhere),
    ];
}

/// What the answers come after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswersPlace {
    End,
    Chapter,
    Page,
    /// The puzzles are left out.
    Only,
    Nowhere,
}

impl AnswersPlace {
    pub const NAMES: [(&'static str, AnswersPlace); 5] = [
        ("end", AnswersPlace::End),
        ("chapter", AnswersPlace::Chapter),
        ("page", AnswersPlace::Page),
        ("only", AnswersPlace::Only),
        ("none", AnswersPlace::Nowhere),
    ];
}

/// They stand in for the generated rules of each puzzle that has no `instructions:` of its own.
#[derive(Clone, Debug, Default)]
pub struct Instructions {
    pub sudoku: Option<String>,
    pub wordgrid: Option<String>,
}

/// The puzzles of one file.
#[derive(Clone, Debug, Default)]
pub struct Chapter {
    pub file: PathBuf,
    pub title: Option<String>,
    /// A Markdown file for its opening page.
    pub introduction: Option<PathBuf>,
    pub per_page: Option<PerPage>,
    pub instructions: Option<String>,
}

impl Chapter {
    /// The title, or else one from the file's name: `02-word-searches.wordgrid` gives "Word searches".
    pub(crate) fn name(&self) -> String {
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
