//! Pages to print, as one HTML file that needs nothing else.
//!
//! The pages are filled here and not by the browser, so that the contents know their page numbers,
//! and no grid is smaller than can be read.

mod articles;
mod design;
mod pages;
#[cfg(test)]
mod tests;
mod text;
mod word_list;

use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use icu_collator::{Collator, CollatorBorrowed};
use ide::{Figure, Language};
use rustc_hash::FxHashSet;
use sudoku::write;

use self::articles::{Article, Heading};
pub use self::design::{Chapter, Design, Instructions, Labels, Length, PageSize, PerPage};
use self::pages::Pages;
use self::text::escape;
use crate::export::{Export, FileKind, Origin};

/// What a book is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    OneFile,
    /// Several files, whose puzzles simply follow each other.
    Sheets,
    /// Several files, each with an opening page and a line in the contents.
    Chapters,
}

/// Takes puzzles in order, and keeps none of them.
pub struct Book {
    design: Design,
    binding: Binding,
    alphabet: CollatorBorrowed<'static>,
    puzzles: Pages,
    answers: Pages,
    /// The name and the first page of each chapter.
    contents: Vec<(String, usize)>,
    chapter: Chapter,
    /// The file of the last puzzle, as its path was spelt.
    file: Option<PathBuf>,
    count: usize,
    /// A puzzle that has the file to itself needs no number.
    is_single: bool,
    first_title: Option<String>,
    /// The rules of the first sudoku for which the book's instructions stood in.
    replaced_rules: Option<Vec<String>>,
    warnings: FxHashSet<String>,
}

impl Export for Book {
    type Item = Figure;

    fn kind(&self) -> FileKind {
        FileKind::Page
    }

    fn add(&mut self, figure: Figure, origin: Origin) -> io::Result<Vec<String>> {
        if self.file.as_deref() != Some(origin.path) {
            self.file = Some(origin.path.into());
            self.is_single =
                self.binding == Binding::OneFile && origin.document.is_single(origin.env.at_rest());
            let listed = origin.real_path.and_then(|path| self.design.chapter(path));
            let unlisted = || Chapter { file: origin.path.into(), ..Chapter::default() };
            self.start_chapter(listed.cloned().unwrap_or_else(unlisted))?;
        }
        self.add_figure(figure)
    }

    fn finish(self) -> io::Result<Vec<Box<dyn Read>>> {
        if self.count == 0 {
            return Ok(Vec::new());
        }
        let (head, front) = (self.head(), self.front_matter()?);
        let pages = self.puzzles.finish()?.chain(self.answers.finish()?);
        let front = Cursor::new(head).chain(front).chain(&b"</header>\n<main>\n"[..]);
        Ok(vec![Box::new(front.chain(pages).chain(&b"</main>\n</html>\n"[..]))])
    }
}

impl Book {
    pub fn new(design: Design, binding: Binding) -> io::Result<Book> {
        design.validate().map_err(io::Error::other)?;
        let alphabet = Collator::try_new((&design.language).into(), Default::default());
        let mut answers = Pages::new(design.room());
        answers.running_title = design.labels.answers.clone();
        Ok(Book {
            alphabet: alphabet.map_err(|error| io::Error::other(error.to_string()))?,
            puzzles: Pages::new(design.room()),
            answers,
            contents: Vec::new(),
            chapter: Chapter::default(),
            file: None,
            count: 0,
            is_single: false,
            first_title: None,
            replaced_rules: None,
            warnings: FxHashSet::default(),
            design,
            binding,
        })
    }

    /// The puzzles that follow are the chapter's.
    fn start_chapter(&mut self, chapter: Chapter) -> io::Result<()> {
        if self.binding == Binding::Chapters {
            let name = chapter.name();
            let opening = format!("<h1>{}</h1>\n", escape(&name));
            self.puzzles.add(&articles::whole_page(&self.design, &opening))?;
            self.puzzles.running_title = name.clone();
            self.contents.push((name, self.puzzles.count));
        }
        self.chapter = chapter;
        Ok(())
    }

    /// Gives the warnings about this puzzle that no earlier one has had.
    fn add_figure(&mut self, mut figure: Figure) -> io::Result<Vec<String>> {
        let mut warnings = Vec::new();
        self.count += 1;
        figure.words.sort_by(|a, b| self.alphabet.compare(a, b));
        figure.words.extend(numbered(figure.clues.iter().map(|clue| &clue.text)));
        figure.keys.retain(|_| self.design.has_answers);
        let (heading, rules) = (self.heading(&figure), self.rules(&figure, &mut warnings));
        let design = &self.design;
        let per_page = self.chapter.per_page.unwrap_or(design.per_page);
        for article in
            articles::puzzle(design, per_page, (&heading, &rules), &figure, &mut warnings)
        {
            self.puzzles.add(&article)?;
        }
        for (index, key) in figure.keys.iter().enumerate() {
            let name = match self.is_single {
                true => format!("{}: {}", design.labels.answer, heading.name),
                false => heading.name.clone(),
            };
            if self.answers.count == 0 && !self.is_single {
                self.answers.add(&banner(design, &design.labels.answers))?;
            }
            let is_last = index + 1 == figure.keys.len();
            let captions = if is_last { captions(design, &figure) } else { Vec::new() };
            self.answers.add(&articles::answer(design, &name, key, &captions, &mut warnings))?;
        }
        self.first_title.get_or_insert(heading.name);
        warnings.retain(|warning| self.warnings.insert(warning.clone()));
        Ok(warnings)
    }

    fn heading(&self, figure: &Figure) -> Heading {
        let Design { labels, shows_titles, .. } = &self.design;
        let mut title = figure.title.clone().filter(|_| *shows_titles);
        let name = title.take_if(|_| self.is_single);
        let author = figure.author.as_ref().map(|author| format!("{} {author}", labels.by));
        Heading {
            name: name.unwrap_or_else(|| format!("{} {}", labels.puzzle, self.count)),
            detail: Vec::from_iter(title.into_iter().chain(author)).join(" "),
        }
    }

    /// The nearest instructions count: the puzzle's, the chapter's, and then the book's.
    fn rules(&mut self, figure: &Figure, warnings: &mut Vec<String>) -> String {
        if let Some(own) = figure.instructions.as_ref().or(self.chapter.instructions.as_ref()) {
            return write::instructions(own, &figure.unmarked_rules);
        }
        let Instructions { sudoku, wordgrid } = &self.design.instructions;
        let common = if figure.language == Language::Sudoku { sudoku } else { wordgrid };
        let Some(common) = common else { return figure.rules.join(" ") };
        if figure.language == Language::Sudoku
            && *self.replaced_rules.get_or_insert_with(|| figure.rules.clone()) != figure.rules
        {
            let warning = "this sudoku has other rules than an earlier one, but both are printed with \
                           the book's instructions; give it or its chapter instructions of their own";
            warnings.push(warning.into());
        }
        write::instructions(common, &figure.unmarked_rules)
    }

    fn head(&self) -> String {
        let Design { title, language, margin, gutter, page_size, .. } = &self.design;
        let title = escape(title.as_ref().or(self.first_title.as_ref()).map_or("", String::as_str));
        let PageSize { width, height } = self.design.page();
        let size =
            page_size.map_or(String::new(), |_| format!("size: {width:.2}pt {height:.2}pt; "));
        let class = if self.is_single { " class=\"single\"" } else { "" };
        // A page that is a hair too tall for its paper would be followed by a blank one.
        let (height, footer) = (height - 1.0, self.design.type_size(9.0));
        format!(
            "<!DOCTYPE html>\n\
             <html lang=\"{language}\"{class}>\n\
             <meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n\
             <style>\n\
             @page {{ {size}margin: 0; }}\n\
             body {{ --width: {width:.2}pt; --height: {height:.2}pt; --margin: {:.2}pt; \
             --gutter: {:.2}pt; --footer: {footer}pt; }}\n\
             {}</style>\n\
             <header>\n",
            margin.0,
            gutter.0,
            include_str!("style.css"),
        )
    }

    /// The title page and the contents have no numbers. Each starts on the right, as does page 1.
    fn front_matter(&self) -> io::Result<impl Read + use<>> {
        let design = &self.design;
        let mut pages = Pages::new(design.room());
        let blank = articles::whole_page(design, "");
        if let Some(title) = &design.title {
            let lines = [&design.subtitle, &design.author].into_iter().flatten();
            let lines = String::from_iter(lines.map(|line| format!("<p>{}</p>\n", escape(line))));
            let html = format!("<h1>{}</h1>\n{lines}", escape(title));
            pages.add(&articles::whole_page(design, &html))?;
            pages.add(&blank)?;
        }
        if !self.contents.is_empty() {
            pages.add(&banner(design, &design.labels.contents))?;
            let answers = (design.labels.answers.clone(), self.puzzles.count + 1);
            let answers = (self.answers.count > 0).then_some(&answers);
            for (name, page) in self.contents.iter().chain(answers) {
                let html = format!("<span>{}</span><span>{page}</span>\n", escape(name));
                let words = format!("{name} {page}");
                pages.add(&articles::banner(design, "entry", &words, &html, 1.1))?;
            }
        }
        if pages.count % 2 == 1 {
            pages.add(&blank)?;
        }
        pages.finish()
    }
}

fn banner(design: &Design, words: &str) -> Article {
    articles::banner(design, "banner", words, &format!("<h2>{}</h2>\n", escape(words)), 1.6)
}

/// The answers that a key's grid does not show.
fn captions(design: &Design, figure: &Figure) -> Vec<String> {
    let answers = Vec::from_iter(numbered(figure.clues.iter().map(|clue| &clue.answer)));
    let message = figure.message.iter().map(|it| format!("{}: {}", design.labels.message, it.text));
    (!answers.is_empty()).then(|| answers.join(", ")).into_iter().chain(message).collect()
}

fn numbered<'a>(texts: impl Iterator<Item = &'a String>) -> impl Iterator<Item = String> {
    texts.zip(1..).map(|(text, number)| format!("{number}.\u{a0}{text}"))
}
