//! The pages around the puzzles: the title, the copyright, the contents and what an author has written.

use std::path::{Path, PathBuf};

use base::prose;
use rustc_hash::FxHashMap;
use typeset::{Align, Bookmark, Size, Style, Typesetter};

use super::article::GREY;
use super::markdown::{LineEnds, Prose};
use super::pages::Pages;
use crate::block::{Block, Pattern};
use crate::design::Design;
use crate::export::{Read, Warning};
use crate::plate::SMALLEST_TYPE;

pub(super) const BODY_TYPE: f32 = 11.0;

/// The Markdown files that a design names.
pub(super) struct Matter(FxHashMap<PathBuf, Prose>);

impl Matter {
    pub(super) fn read(
        design: &Design,
        read: Read,
        warnings: &mut Vec<Warning>,
    ) -> Result<Matter, String> {
        let introductions =
            design.chapters.iter().filter(|_| design.is_bound()).flat_map(|it| &it.introduction);
        let running = design
            .front
            .iter()
            .chain(&design.back)
            .chain(introductions)
            .map(|it| (it, LineEnds::Joined));
        let mut files = FxHashMap::default();
        for (path, line_ends) in
            running.chain(design.copyright.iter().map(|it| (it, LineEnds::Kept)))
        {
            let (text, _) = syntax::encoding::decode(read(path)?);
            let name = path.file_name().unwrap_or_default().display();
            if text.contains('\0') {
                return Err(format!(
                    "{name} is not a text file; save it as Markdown or as plain text"
                ));
            }
            let prose = Prose::read(&text, line_ends);
            if prose.has_pictures {
                warnings.push(Warning {
                    place: None,
                    message: format!("the pictures in {name} are not printed"),
                });
            }
            files.insert(path.clone(), prose);
        }
        Ok(Matter(files))
    }

    pub(super) fn of(&self, path: &Path) -> &Prose {
        &self.0[path]
    }
}

/// The pages before page 1. They have no numbers, and there is an even number of them.
pub(super) fn front_pages(
    design: &Design,
    matter: &Matter,
    contents: Option<(&str, &[Bookmark])>,
    room: Size,
    typesetter: &mut Typesetter,
) -> Pages {
    let (mut pages, em) = (Pages::new(room), design.type_size(BODY_TYPE));
    if let Some(title) = &design.title {
        let lines = TitleLines {
            title,
            second: design.subtitle.as_deref(),
            author: design.author.as_deref(),
        };
        pages.add_page(lines.set((room.width / 11.0).max(2.0 * em), em, room, typesetter));
    }
    if let Some(path) = &design.copyright {
        let mut notice = Pages::new(room);
        matter.of(path).set(design.type_size(8.5), &mut notice, typesetter);
        let is_short = notice.leaves.len() == 1;
        for leaf in notice.leaves {
            let mut page = Block::default();
            page.put((0.0, if is_short { room.height - leaf.body.height } else { 0.0 }), leaf.body);
            pages.add_page(page);
        }
    }
    pages.turn_to_right();
    if let Some((heading, entries)) = contents {
        pages.add(Block::text(typesetter.paragraph(
            heading,
            Style::heading(1, 1.8 * em),
            room.width,
        )));
        for (index, entry) in entries.iter().enumerate() {
            let gap = if index == 0 { 1.5 * em } else { 0.7 * em };
            pages.add_with_gap(
                gap,
                contents_line(entry, Style::body(1.1 * em), room.width, typesetter),
            );
        }
        pages.turn_to_right();
    }
    pages
}

/// What opens a book or a chapter.
pub(super) struct TitleLines<'a> {
    pub(super) title: &'a str,
    pub(super) second: Option<&'a str>,
    pub(super) author: Option<&'a str>,
}

impl TitleLines<'_> {
    /// The title has this size, unless the page is too small for that.
    pub(super) fn set(&self, size: f32, em: f32, room: Size, typesetter: &mut Typesetter) -> Block {
        let mut scale = 1.0;
        loop {
            let block =
                self.scaled(size * scale, em * scale, scale * 0.2 * room.height, room, typesetter);
            scale *= 0.9;
            if block.height <= 0.9 * room.height || em * scale < SMALLEST_TYPE {
                return block;
            }
        }
    }

    fn scaled(
        &self,
        size: f32,
        em: f32,
        top: f32,
        room: Size,
        typesetter: &mut Typesetter,
    ) -> Block {
        // No word of a title is broken.
        let widths = self
            .title
            .split_whitespace()
            .map(|word| typesetter.width(word, Style::heading(1, 1.0)));
        let size = size.min(0.99 * room.width / widths.fold(0.0, f32::max)).max(em);
        let mut line = |text: &str, style: Style| {
            Block::text(typesetter.paragraph(
                &prose::join(text.lines().map(prose::caption), "\n"),
                style.aligned(Align::Centre),
                room.width,
            ))
        };
        let mut block = Block::empty(room.width);
        block.put((0.0, top), line(self.title, Style::heading(1, size)));
        block.stack(em, Block::rule(room.width / 5.0, Pattern::Solid));
        if let Some(second) = self.second {
            block.stack(em, line(second, Style { colour: GREY, ..Style::body(1.3 * em) }));
        }
        if let Some(author) = self.author {
            block.stack(
                (0.72 * room.height - block.height).max(em),
                line(author, Style::body(1.4 * em)),
            );
        }
        block
    }
}

fn contents_line(entry: &Bookmark, style: Style, width: f32, typesetter: &mut Typesetter) -> Block {
    let (folio, em) = ((entry.page + 1).to_string(), style.size);
    let folio_width = typesetter.width(&folio, style) + 0.5;
    let name = typesetter.paragraph(&entry.title, style.aligned(Align::Start), width - 4.0 * em);
    let last_line = name.height() - style.line_height();
    let has_leader = name.line_count() == 1 && !name.is_right_to_left();
    let (start, mut block) = (name.used_width() + em / 2.0, Block::text(name));
    if has_leader {
        block.put(
            (start, style.baseline() - 1.0),
            Block::rule(width - start - folio_width - em / 2.0, Pattern::Dotted),
        );
    }
    let folio = typesetter.paragraph(&folio, style.aligned(Align::Right), folio_width);
    block.put((width - folio_width, last_line), Block::text(folio));
    block
}
