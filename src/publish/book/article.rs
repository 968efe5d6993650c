//! A puzzle or an answer with its words, fitted into a share of a page. Lengths are in points.

use std::sync::Arc;

use typeset::{Align, Emphasis, Paragraph, Rgb, Size, Style, Typesetter};

use super::legibility::Legibility;
use crate::block::{Block, Pattern};
use crate::copy::Heading;
use crate::plate::Plate;
use crate::word_list::{Item, WordList};

pub(super) const GREY: Rgb = Rgb([0x44; 3]);
/// These are in ems.
const SPACING: f32 = 0.55;
const LIST_GAP: f32 = 1.1;
const BLANK_WIDTH: f32 = 1.5;
const BLANK_HEIGHT: f32 = 1.9;
/// The share of the width that a list takes beside its grid.
const SIDE_LIST: f32 = 0.36;

#[derive(Clone, Copy)]
pub(super) struct Article<'a> {
    pub(super) heading: &'a Heading,
    pub(super) rules: &'a str,
    pub(super) plate: &'a Arc<Plate>,
    pub(super) legibility: Legibility,
    pub(super) list: &'a [Item],
    pub(super) captions: &'a [String],
    /// The number of blanks for each word of a message.
    pub(super) blanks: &'a [usize],
    /// A grid that has a page to itself, and no words whose height varies, looks best near the middle.
    pub(super) is_lowered: bool,
}

/// The room for one article, and the sizes of its type.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) room: Size,
    pub(super) heading: Style,
    pub(super) body: Style,
}

pub(super) struct Fit {
    /// It has the size of the slot.
    pub(super) block: Block,
    pub(super) cell: f32,
}

impl Article<'_> {
    /// None if the words leave no room for the grid.
    pub(super) fn fit(self, slot: Slot, typesetter: &mut Typesetter) -> Option<Fit> {
        let (Size { width, height }, em) = (slot.room, slot.body.size);
        let (mut top, foot) = (self.top(slot, width, typesetter), self.foot(slot, typesetter));
        let with_gap = |block: &Block, ems: f32| {
            if block.height > 0.0 { block.height + ems * em } else { 0.0 }
        };
        let left = height - with_gap(&top, SPACING) - with_gap(&foot, SPACING);
        let cell_within = |width, height| {
            self.plate.cell_within(Size { width, height }).min(self.legibility.largest_cell)
        };
        let mut list = |width| WordList::new(self.list, width, em, typesetter);

        let below = list(width);
        let cell_above = cell_within(
            width,
            left - below.height() - if self.list.is_empty() { 0.0 } else { LIST_GAP * em },
        );
        let cell_beside = cell_within((1.0 - SIDE_LIST) * width - LIST_GAP * em, left);
        let beside = (cell_beside > 1.05 * cell_above && !self.list.is_empty())
            .then(|| list(SIDE_LIST * width).whole());
        let beside = beside.filter(|list| list.height <= left);
        let cell =
            Some(if beside.is_some() { cell_beside } else { cell_above }).filter(|&it| it > 1.0)?;

        let mut middle = Block::grid(self.plate, self.legibility.scale(cell));
        let mut lower = Block::empty(width);
        match beside {
            Some(list) => middle.put((middle.width + LIST_GAP * em, 0.0), list),
            None => lower.stack(0.0, below.within(middle.width - em).whole()),
        }
        let gap = if lower.height > 0.0 { LIST_GAP } else { SPACING };
        lower.stack(SPACING * em, foot);
        // The words look best in line with the grid's edges, if that takes no more room than there is.
        let spare = height - with_gap(&top, SPACING) - middle.height - with_gap(&lower, gap);
        if middle.width < width - 1.0 {
            let narrower = self.top(slot, middle.width, typesetter);
            let may_grow = if middle.width < width / 2.0 { 0.0 } else { spare };
            if narrower.height <= top.height + may_grow + 0.01 {
                top = narrower;
            }
        }
        let mut content = Block::empty(width);
        for (gap, block) in [(0.0, top), (SPACING, middle), (gap, lower)] {
            content.stack(gap * em, block);
        }
        Some(Fit { block: slot.holding(content, if self.is_lowered { 0.3 } else { 0.0 }), cell })
    }

    /// The heading and the rules.
    pub(super) fn top(self, slot: Slot, width: f32, typesetter: &mut Typesetter) -> Block {
        let (Heading { name, title, byline, difficulty }, em) = (self.heading, slot.body.size);
        let aside = Style { colour: GREY, ..slot.body };
        let aside_width = difficulty
            .as_ref()
            .map_or(0.0, |it| (typesetter.width(it, aside) + 1.0).min(width / 2.0));
        let room = if aside_width > 0.0 { width - aside_width - em / 2.0 } else { width };
        let mut block = Block::empty(width);
        let line = match title {
            Some(title) => {
                let parts =
                    [(name.clone(), Emphasis::Bold), (format!("\u{2002}{title}"), Emphasis::None)];
                typesetter.mixed_paragraph(
                    &parts,
                    Style { emphasis: Emphasis::None, ..slot.heading },
                    room,
                )
            }
            None => typesetter.paragraph(name, slot.heading, room),
        };
        block.put((0.0, 0.0), Block::text(line));
        if let Some(difficulty) = difficulty {
            let word = typesetter.paragraph(difficulty, aside.aligned(Align::Right), aside_width);
            block.put(
                (width - aside_width, slot.heading.baseline() - aside.baseline()),
                Block::text(word),
            );
        }
        if let Some(byline) = byline {
            block.stack(0.0, Block::text(typesetter.paragraph(byline, aside, width)));
        }
        if !self.rules.is_empty() {
            block.stack(
                SPACING * em / 2.0,
                Block::text(typesetter.paragraph(self.rules, slot.body, width)),
            );
        }
        block
    }

    /// The captions, and the blanks for a message.
    fn foot(self, slot: Slot, typesetter: &mut Typesetter) -> Block {
        let (width, em) = (slot.room.width, slot.body.size);
        let mut block = Block::empty(width);
        for caption in self.captions {
            block.stack(
                0.0,
                Block::text(typesetter.paragraph(caption, slot.body.aligned(Align::Centre), width)),
            );
        }
        let (pitch, mut row) = (BLANK_WIDTH * em, Block::default());
        for &letters in self.blanks {
            for letter in 0..letters {
                // A word is broken only if it is too long for a line.
                let (gap, needed) = if letter == 0 { (pitch, letters) } else { (0.0, 1) };
                if row.width > 0.0 && row.width + gap + needed as f32 * pitch > width {
                    block.stack(0.0, std::mem::take(&mut row));
                }
                let left = if row.width > 0.0 { row.width + gap + 0.2 * pitch } else { 0.0 };
                row.put((left, BLANK_HEIGHT * em), Block::rule(0.8 * pitch, Pattern::Solid));
            }
        }
        block.stack(0.0, row);
        block
    }
}

impl Fit {
    /// The last resort, when even a heading leaves no room.
    pub(super) fn of_grid(Article { plate, legibility, .. }: Article, slot: Slot) -> Fit {
        let cell = plate.cell_within(slot.room);
        Fit { block: slot.holding(Block::grid(plate, legibility.scale(cell)), 0.0), cell }
    }
}

impl Slot {
    /// A text that has as many slots to itself as it needs.
    pub(super) fn pages_of(self, mut paragraph: Paragraph) -> Vec<Block> {
        let lines = ((self.room.height / self.body.line_height()) as usize).max(1);
        let mut blocks = Vec::new();
        while paragraph.line_count() > 0 {
            let rest = paragraph.split_off(lines.min(paragraph.line_count()));
            blocks.push(self.holding(Block::text(std::mem::replace(&mut paragraph, rest)), 0.0));
        }
        blocks
    }

    /// Puts this share of the spare room above the content.
    pub(super) fn holding(self, content: Block, share_above: f32) -> Block {
        let spare = (self.room.height - content.height).max(0.0);
        let mut block = Block::empty(self.room.width);
        block.put((0.0, share_above * spare), content);
        block.height = block.height.max(self.room.height);
        block
    }
}
