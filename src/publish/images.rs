//! An image of each puzzle, of a known size on paper.

use std::sync::Arc;

use ide::Figure;
use rayon::prelude::*;
use typeset::{MILLIMETRE, Page, Size, Style, Typesetter};

use crate::block::Block;
use crate::copy::{Manuscript, Prepared, PuzzleCopy};
use crate::design::Design;
use crate::export::{Export, File, Format, Order, Part, Read, Warning, check_glyphs, typesetter};
use crate::kind::{ANSWER, FileKind};
use crate::measures::Length;
use crate::plate::{Plate, SMALLEST_TYPE, Scale};
use crate::word_list::WordList;

const USUAL_CELL: f32 = 10.0 * MILLIMETRE;
/// An image with a list is at least this wide, unless its width is stated.
const NARROWEST_LIST: f32 = 70.0 * MILLIMETRE;
const NARROWEST: f32 = 10.0 * MILLIMETRE;
/// So many images are drawn side by side.
const WINDOW: usize = 64;

#[derive(Clone, Copy)]
pub struct ImageOptions {
    pub shows_answer: bool,
    pub has_word_list: bool,
    /// Without one, a cell is 10 mm wide.
    pub width: Option<Length>,
    pub dots_per_inch: u16,
}

impl Default for ImageOptions {
    fn default() -> ImageOptions {
        ImageOptions { shows_answer: false, has_word_list: false, width: None, dots_per_inch: 300 }
    }
}

pub(crate) struct Picture {
    plate: Arc<Plate>,
    is_solved: bool,
}

impl ImageOptions {
    pub(crate) fn prepare(self, mut figure: Figure, design: &Design) -> Prepared<Picture> {
        let (puzzle, solved) = (std::mem::take(&mut figure.puzzle), figure.solved.take());
        figure.keys = Vec::new();
        let (plate, is_solved) = match solved.filter(|_| self.shows_answer) {
            Some(solved) if design.shows_filler => (Plate::new(solved), true),
            Some(solved) => (Plate::without_filler(solved), true),
            None => (Plate::new(puzzle), false),
        };
        (figure, Picture { plate: Arc::new(plate), is_solved })
    }
}

pub(crate) fn export(
    parts: Vec<Part<Prepared<Picture>>>,
    order: &Order,
    read: Read,
) -> Result<Export, String> {
    let Order { format, design, images: options } = order;
    if options.width.is_some_and(|width| width.0 < NARROWEST) {
        return Err("an image must be at least 10 mm wide".into());
    }
    let manuscript = Manuscript::new(parts, design);
    let mut typesetter = typesetter(design, &manuscript.language, read)?;
    let puzzles = Vec::from_iter(manuscript.puzzles());
    let mut files = Vec::new();
    for puzzles in puzzles.chunks(WINDOW) {
        let pages = Vec::from_iter(puzzles.iter().map(|it| page(it, order, &mut typesetter)));
        check_glyphs(&typesetter)?;
        let written = puzzles.par_iter().zip(&pages).map(|(puzzle, page)| {
            let noun = puzzle.content.plate.noun();
            let description = if options.shows_answer {
                format!("{ANSWER} to a {noun}")
            } else {
                format!("A {noun}")
            };
            let bytes = match format {
                Format::Png => typeset::png(page, options.dots_per_inch, &description)?,
                _ => typeset::svg(page, &description).into(),
            };
            Ok(File { title: puzzle.figure.title.clone(), bytes })
        });
        files.extend(written.collect::<Result<Vec<_>, String>>()?);
    }
    let unsolved = puzzles.iter().filter(|it| options.shows_answer && !it.content.is_solved);
    let warnings = unsolved.map(|it| Warning {
        place: Some(it.place.clone()),
        message: "this puzzle has no answer, so it is drawn without one".into(),
    });
    let kind = if options.shows_answer { FileKind::AnswerImage } else { FileKind::PuzzleImage };
    Ok(Export { kind, files, warnings: warnings.collect() })
}

fn page(puzzle: &PuzzleCopy<Picture>, order: &Order, typesetter: &mut Typesetter) -> Page {
    let (options, plate) = (order.images, &puzzle.content.plate);
    let items = if options.has_word_list { puzzle.list(&order.design) } else { Vec::new() };
    let usual_cell = USUAL_CELL.max(plate.cell_for_clues().min(2.0 * USUAL_CELL));
    let cell = options.width.map_or(usual_cell, |width| width.0 / plate.size(1.0).width);
    let least_width =
        if items.is_empty() || options.width.is_some() { 0.0 } else { NARROWEST_LIST };
    let mut block = Block::empty(least_width);
    block.stack(0.0, Block::grid(plate, Scale { cell, growth: 1.0 }));

    let type_size = order.design.type_size((0.4 * cell).clamp(SMALLEST_TYPE, 24.0));
    let room = block.width - type_size;
    block.stack(type_size, WordList::new(&items, room, type_size, typesetter).whole());
    if options.has_word_list && options.shows_answer {
        for caption in puzzle.captions(&order.design) {
            block.stack(
                type_size / 2.0,
                Block::text(typesetter.paragraph(&caption, Style::body(type_size), room)),
            );
        }
    }
    Page {
        size: Size { width: block.width, height: block.height },
        items: block.items((0.0, 0.0), typesetter),
    }
}
