//! The flags that change how an export looks.

use generate::AlphabetName;
use icu_locale_core::Locale;
use publish::{AnswersPlace, Design, Font, ImageOptions, Length, PageSize, PerPage};

use crate::one_of;

// Each overrides the project file's setting of the same name.
#[derive(clap::Args)]
#[command(next_help_heading = "Pages to print")]
pub(super) struct PageArguments {
    /// Puzzles on each page: 1, 2, 4 or 6 [default: 1]
    #[arg(long, value_name = "N", value_parser = PerPage::of_puzzles)]
    per_page: Option<PerPage>,
    /// A4, A5, B5, Letter, Legal, or a size such as 6x9in [default: fits both A4 and Letter]
    #[arg(long, value_name = "SIZE")]
    page_size: Option<PageSize>,
    /// The margin on every side [default: 14mm]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,
    /// Extra margin on the side of the binding, such as 6mm [default: what the number of pages needs]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,
    /// Make a book with this title, and a chapter for each file
    #[arg(long)]
    title: Option<String>,
    /// A .ttf or .otf file, or an installed family. Repeat it for a bold file or another script
    #[arg(long, value_name = "FONT")]
    font: Vec<String>,
    /// The language of the labels and the rules, such as es or pt-BR [default: each puzzle's own]
    #[arg(long, value_name = "CODE", value_parser = locale)]
    locale: Option<Locale>,
    /// Set the grids, the text and the word lists in type of 16 pt or more
    #[arg(long)]
    large_print: bool,
    /// Short for --name-line --child-type --no-answers
    #[arg(long)]
    worksheet: bool,
    /// Start each page with a line for a name and a date
    #[arg(long)]
    name_line: bool,
    /// Use larger type, with the shapes of letters that children learn
    #[arg(long)]
    child_type: bool,
    /// Print lines to write the words on, in place of the words
    #[arg(long)]
    no_word_list: bool,
    /// What the answers come after, or `only` for a key without its puzzles [default: end]
    #[arg(long, value_name = "WHERE", value_parser = one_of(AnswersPlace::NAMES))]
    answers: Option<AnswersPlace>,
    /// Leave the answers out
    #[arg(long, conflicts_with_all = ["solution", "answers"])]
    no_answers: bool,
    /// Answers on each page: 1, 2, 4, 6, 9, 12 or 20 [default: as many as can be read, up to 12]
    #[arg(long, value_name = "N", value_parser = PerPage::of_answers)]
    answers_per_page: Option<PerPage>,
    /// In the answer to a word grid, show only the letters of its words
    #[arg(long)]
    no_filler: bool,
}

fn locale(text: &str) -> Result<Locale, &'static str> {
    let text = match AlphabetName::parse(text) {
        Some(AlphabetName::Language(language)) => language.code,
        _ => text,
    };
    text.replace('_', "-").parse().or(Err("give a language code, such as es, de or pt-BR"))
}

impl PageArguments {
    pub(super) fn drops_answers(&self) -> bool {
        self.no_answers || self.answers.map_or(self.worksheet, |it| it == AnswersPlace::Nowhere)
    }

    pub(super) fn wants_key_alone(&self) -> bool {
        self.answers == Some(AnswersPlace::Only)
    }

    /// The flags that were given, of those that mean nothing without pages.
    pub(super) fn for_paper_alone(&self) -> Vec<&'static str> {
        let flags = [
            ("--per-page", self.per_page.is_some()),
            ("--page-size", self.page_size.is_some()),
            ("--margin", self.margin.is_some()),
            ("--gutter", self.gutter.is_some()),
            ("--worksheet", self.worksheet),
            ("--name-line", self.name_line),
            ("--answers", self.answers.is_some()),
            ("--answers-per-page", self.answers_per_page.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag)).collect()
    }

    pub(super) fn apply(&self, design: &mut Design) {
        if let Some(per_page) = self.per_page {
            design.set_per_page(per_page);
        }
        if self.worksheet {
            design.make_worksheet();
        }
        if !self.font.is_empty() {
            let font = |name: &String| {
                if Font::is_file(name) {
                    Font::File(name.into())
                } else {
                    Font::Installed(name.clone())
                }
            };
            design.fonts = self.font.iter().map(font).collect();
        }
        design.page_size = self.page_size.or(design.page_size);
        design.margin = self.margin.unwrap_or(design.margin);
        design.gutter = self.gutter.or(design.gutter);
        design.title = self.title.clone().or(design.title.take());
        design.language = self.locale.clone().or(design.language.take());
        design.is_large_print |= self.large_print;
        design.has_name_line |= self.name_line;
        design.has_child_type |= self.child_type;
        design.shows_word_list &= !self.no_word_list;
        design.shows_filler &= !self.no_filler;
        design.answers = self
            .answers
            .or(self.no_answers.then_some(AnswersPlace::Nowhere))
            .unwrap_or(design.answers);
        design.answers_per_page = self.answers_per_page.or(design.answers_per_page);
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Images")]
pub(super) struct ImageArguments {
    /// Draw the answer
    #[arg(long)]
    pub(super) solution: bool,
    /// Put the words or the clues below the grid
    #[arg(long)]
    word_list: bool,
    /// The width on paper, such as 90mm or 3.5in [default: 10mm for each cell]
    #[arg(long, value_name = "LENGTH")]
    width: Option<Length>,
    /// The resolution of a PNG, in dots per inch [default: 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(10..=4800))]
    dpi: Option<u16>,
}

impl ImageArguments {
    pub(super) fn has_size(&self) -> bool {
        self.width.is_some() || self.dpi.is_some()
    }

    pub(super) fn options(&self) -> ImageOptions {
        let dots_per_inch = self.dpi.unwrap_or(ImageOptions::default().dots_per_inch);
        ImageOptions {
            shows_answer: self.solution,
            has_word_list: self.word_list,
            width: self.width,
            dots_per_inch,
        }
    }
}
