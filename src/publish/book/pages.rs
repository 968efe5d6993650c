//! Blocks put on pages, in rows.

use std::rc::Rc;

use typeset::{Paragraph, Size};

use crate::block::Block;
use crate::measures::PerPage;

/// The room between puzzles.
const GAP: f32 = 18.0;
/// Sums of shares of a page may be off by so much.
const ROUNDING: f32 = 0.01;

pub(super) struct Leaf {
    pub(super) body: Block,
    /// The running title, which may be empty. Without one, the page has no number either.
    pub(super) footer: Option<Rc<str>>,
}

pub(super) struct Pages {
    room: Size,
    pub(super) leaves: Vec<Leaf>,
    /// What each new page starts with, and the room below that.
    head: Block,
    footer: Option<Rc<str>>,
    /// The last row of a page that is not full yet.
    row: Option<Row>,
}

#[derive(Clone, Copy)]
struct Row {
    top: f32,
    bottom: f32,
    /// Where its last block starts and ends.
    left: f32,
    right: f32,
}

impl Pages {
    pub(super) fn new(room: Size) -> Pages {
        Pages { room, leaves: Vec::new(), head: Block::default(), footer: None, row: None }
    }

    /// What follows goes on new pages, with this head and this footer.
    pub(super) fn start_run(&mut self, head: Block, footer: Option<&str>) {
        (self.head, self.footer, self.row) = (head, footer.map(Rc::from), None);
    }

    /// Adds a blank page if the next one would be on the left.
    pub(super) fn turn_to_right(&mut self) {
        if self.leaves.len() % 2 == 1 {
            self.add_page(Block::default());
        }
    }

    /// A page without a head or a footer.
    pub(super) fn add_page(&mut self, body: Block) {
        self.leaves.push(Leaf { body, footer: None });
        self.row = None;
    }

    /// What there is below the head.
    pub(super) fn room(&self) -> Size {
        Size { height: self.room.height - self.head.height, ..self.room }
    }

    pub(super) fn share(&self, PerPage { columns, rows }: PerPage) -> Size {
        let share = |room: f32, count: usize| (room + GAP) / count as f32 - GAP;
        Size { width: share(self.room().width, columns), height: share(self.room().height, rows) }
    }

    /// Whether the block would go on the page that has been begun.
    pub(super) fn has_room_for(&self, block: &Block) -> bool {
        self.next_row(block, GAP).is_some()
    }

    /// Beside the last block if there is room, and else below it.
    pub(super) fn add(&mut self, block: Block) {
        self.add_with_gap(GAP, block);
    }

    /// The gap is left out at the top of a page.
    pub(super) fn add_with_gap(&mut self, gap: f32, block: Block) {
        let row = self.next_row(&block, gap).unwrap_or_else(|| {
            self.leaves.push(Leaf { body: self.head.clone(), footer: self.footer.clone() });
            let top = self.head.height;
            Row { top, bottom: top + block.height, left: 0.0, right: block.width }
        });
        self.row = Some(row);
        if let Some(leaf) = self.leaves.last_mut() {
            leaf.body.put((row.left, row.top), block);
        }
    }

    /// Ends the page unless it has this much room left.
    pub(super) fn keep(&mut self, height: f32) {
        self.row = self.row.filter(|row| row.bottom + height <= self.room.height);
    }

    /// Adds a paragraph, which may run on over any number of pages. The `marker` stands in its indent.
    pub(super) fn flow(&mut self, gap: f32, mut marker: Block, mut paragraph: Paragraph) {
        let (indent, line_height) = (marker.width, paragraph.style.line_height());
        while paragraph.line_count() > 0 {
            self.keep(gap + paragraph.line_count().min(2) as f32 * line_height);
            let left =
                self.row.map_or(self.room().height, |row| self.room.height - row.bottom - gap);
            let lines = ((left / line_height) as usize).clamp(1, paragraph.line_count());
            let rest = paragraph.split_off(lines);
            let mut block = Block::empty(self.room.width);
            block.put((0.0, 0.0), std::mem::take(&mut marker));
            block.put((indent, 0.0), Block::text(paragraph));
            self.add_with_gap(gap, block);
            paragraph = rest;
        }
    }

    fn next_row(&self, block: &Block, gap: f32) -> Option<Row> {
        let row = self.row?;
        let (left, top) = (row.right + gap, row.bottom + gap);
        let beside = Row {
            bottom: row.bottom.max(row.top + block.height),
            left,
            right: left + block.width,
            ..row
        };
        let below = Row { top, bottom: top + block.height, left: 0.0, right: block.width };
        let fits = |row: &Row| {
            row.right <= self.room.width + ROUNDING && row.bottom <= self.room.height + ROUNDING
        };
        [beside, below].into_iter().find(fits)
    }
}
