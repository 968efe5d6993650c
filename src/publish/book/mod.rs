//! A book, or a few sheets. It is laid out once, and then written as PDF or as HTML.

mod answers;
mod article;
mod fitting;
mod head;
mod layout;
mod legibility;
mod markdown;
mod matter;
mod pages;
mod puzzles;
mod shared_rules;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use ide::Figure;
use typeset::{Align, Bookmark, Details, HtmlWriter, INCH, Page, PdfWriter, Style, Typesetter};

use self::article::GREY;
use self::layout::{Body, Layout};
use self::matter::Matter;
use self::pages::Leaf;
use crate::block::Block;
use crate::copy::{Manuscript, Prepared};
use crate::design::{AnswersPlace, Design};
use crate::export::{Export, Format, Part, Read, Warning, check_glyphs, typesetter};
use crate::kind::FileKind;
use crate::plate::Plate;

/// The inside margin in inches that Amazon KDP asks of a book with at least so many pages.
const INSIDE_MARGINS: [(usize, f32); 5] =
    [(701, 0.875), (501, 0.75), (301, 0.625), (151, 0.5), (24, 0.375)];
const OUTSIDE_MARGIN: f32 = 0.25 * INCH;
/// For a letter that reaches a little out of its line.
const OVERHANG: f32 = 1.0;

pub(crate) struct Plates {
    puzzle: Arc<Plate>,
    keys: Vec<Arc<Plate>>,
}

pub(crate) fn prepare(mut figure: Figure, design: &Design) -> Prepared<Plates> {
    figure.solved = None;
    let key = if design.shows_filler { Plate::new } else { Plate::without_filler };
    let keys = std::mem::take(&mut figure.keys)
        .into_iter()
        .filter(|_| design.answers != AnswersPlace::Nowhere);
    let puzzle = Arc::new(Plate::new(std::mem::take(&mut figure.puzzle)));
    (figure, Plates { puzzle, keys: keys.map(key).map(Arc::new).collect() })
}

pub(crate) fn export(
    parts: Vec<Part<Prepared<Plates>>>,
    format: Format,
    design: &Design,
    read: Read,
) -> Result<Export, String> {
    let manuscript = Manuscript::new(parts, design);
    let mut typesetter = typesetter(design, &manuscript.language, read)?;
    let mut warnings = manuscript.warnings.clone();
    let matter = Matter::read(design, read, &mut warnings)?;
    let mut book = Book::lay_out(design, &manuscript, &matter, &mut typesetter);
    if book.leaves.is_empty() {
        return Err("there is no answer to print".into());
    }
    warnings.append(&mut book.warnings);
    let details = Details {
        title: manuscript.title(design),
        author: design.author.clone(),
        language: manuscript.language.clone(),
    };
    let pages = (0..book.leaves.len()).map(|index| book.page(index, &mut typesetter));
    if format == Format::Html {
        let mut writer = HtmlWriter::new(&details, design.page_size.map(|it| it.0));
        pages.for_each(|page| writer.add(&page));
        return Ok(Export::of_one(FileKind::Page, writer.finish(&typesetter).into(), warnings));
    }
    let mut writer = PdfWriter::new(book.front_pages);
    pages.for_each(|page| writer.add(&page));
    check_glyphs(&typesetter)?;
    if design.has_bookmarks {
        writer.describe(details, book.bookmarks);
    }
    Ok(Export::of_one(FileKind::Pdf, writer.finish()?, warnings))
}

struct Book<'a> {
    design: &'a Design,
    gutter: f32,
    leaves: Vec<Leaf>,
    /// How many come before page 1.
    front_pages: usize,
    bookmarks: Vec<Bookmark>,
    warnings: Vec<Warning>,
}

impl<'a> Book<'a> {
    /// A thicker book needs a wider gutter, which may make it thicker still.
    fn lay_out(
        design: &'a Design,
        manuscript: &Manuscript<Plates>,
        matter: &Matter,
        typesetter: &mut Typesetter,
    ) -> Book<'a> {
        let least_gutter = |pages: usize| {
            let inside = INSIDE_MARGINS
                .iter()
                .find(|&&(least, _)| pages >= least)
                .map_or(0.0, |it| it.1 * INCH);
            (inside - design.margin.0).max(0.0)
        };
        let with_overhang = |gutter: f32| if gutter > 0.0 { gutter + OVERHANG } else { 0.0 };
        let fewest_pages = manuscript
            .chapters
            .iter()
            .map(|it| it.puzzles.len() / it.chapter.per_page.unwrap_or(design.per_page).count());
        let mut gutter =
            design.gutter.map_or(with_overhang(least_gutter(fewest_pages.sum())), |it| it.0);
        loop {
            let mut book = Book::with_gutter(gutter, design, manuscript, matter, typesetter);
            let (pages, least) = (book.leaves.len(), least_gutter(book.leaves.len()));
            if gutter < least - 0.01 && design.gutter.is_none() {
                gutter = with_overhang(least);
                continue;
            }
            let mut warn = |message| book.warnings.push(Warning { place: None, message });
            if gutter < least - 0.01 {
                warn(format!(
                    "a book of {pages} pages needs an inside margin of {:.3}in to be printed on demand; widen the \
                     gutter, or leave it unset",
                    (least + design.margin.0) / INCH
                ));
            }
            if design.is_bound() && design.margin.0 < OUTSIDE_MARGIN - 0.01 {
                warn("a book needs a margin of 0.25in to be printed on demand".into());
            }
            return book;
        }
    }

    fn with_gutter(
        gutter: f32,
        design: &'a Design,
        manuscript: &Manuscript<Plates>,
        matter: &Matter,
        typesetter: &mut Typesetter,
    ) -> Book<'a> {
        let room = design.room(gutter);
        let layout = Layout { design, manuscript, matter, typesetter, body: Body::new(room) };
        let Body { pages, mut bookmarks, warnings } = layout.run();
        let mut leaves = Vec::new();
        if design.is_bound() {
            let has_chapters = manuscript.chapters.len() > 1;
            let contents =
                has_chapters.then(|| (manuscript.wording.label("Contents"), &bookmarks[..]));
            leaves = matter::front_pages(design, matter, contents, room, typesetter).leaves;
        }
        let front_pages = leaves.len();
        leaves.extend(pages.leaves);
        for bookmark in &mut bookmarks {
            bookmark.page += front_pages;
            bookmark.children.iter_mut().for_each(|child| child.page += front_pages);
        }
        Book { design, gutter, leaves, front_pages, bookmarks, warnings }
    }

    fn page(&self, index: usize, typesetter: &mut Typesetter) -> Page {
        let (Leaf { body, footer }, design) = (&self.leaves[index], self.design);
        let (size, margin, is_on_right) = (design.page(), design.margin.0, index.is_multiple_of(2));
        let left = if is_on_right { margin + self.gutter } else { margin };
        let mut items = body.items((left, margin), typesetter);
        if let Some(title) = footer {
            let style = Style::body(design.footer_size());
            let (width, folio_width) = (design.room(self.gutter).width, 4.0 * style.size);
            let [outer, inner] =
                if is_on_right { [Align::Right, Align::Left] } else { [Align::Left, Align::Right] };
            let folio = typesetter.paragraph(
                &(index + 1 - self.front_pages).to_string(),
                style.aligned(outer),
                folio_width,
            );
            let mut title = typesetter.paragraph(
                title,
                Style { colour: GREY, ..style.aligned(inner) },
                width - folio_width,
            );
            title.split_off(title.line_count().min(1));
            let mut line = Block::default();
            line.put((if is_on_right { 0.0 } else { folio_width }, 0.0), Block::text(title));
            line.put(
                (if is_on_right { width - folio_width } else { 0.0 }, 0.0),
                Block::text(folio),
            );
            items.extend(line.items((left, size.height - margin - line.height), typesetter));
        }
        Page { size, items }
    }
}
