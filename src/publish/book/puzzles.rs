//! Finding a puzzle the room that it needs.

use typeset::Style;

use super::article::{Article, Slot};
use super::fitting::Fitted;
use super::layout::{Layout, Puzzle};
use super::legibility::Legibility;
use crate::block::Block;
use crate::measures::PerPage;
use crate::word_list::WordList;

impl Layout<'_> {
    fn puzzle_slot(&self, per_page: PerPage) -> Slot {
        let usual = match per_page.count() {
            1 => 12.0,
            2 => 10.0,
            4 => 8.5,
            _ => 7.5,
        };
        let size = self.design.type_size(usual);
        let heading = Style::heading(2, (1.45 * size.min(1.3 * usual)).max(1.1 * size));
        Slot { room: self.body.pages.share(per_page), heading, body: Style::body(size) }
    }

    /// The blocks of a puzzle, which gets more room than `per_page` allows if it needs that.
    pub(super) fn puzzle(&mut self, puzzle: &Puzzle, rules: &str, per_page: PerPage) -> Vec<Block> {
        let (plate, message) = (&puzzle.content.puzzle, puzzle.figure.message.as_ref());
        let legibility = Legibility::of_puzzle(plate, puzzle.figure.language, self.design);
        let captions =
            Vec::from_iter(message.map(|_| puzzle.wording.label("Hidden message").to_owned()));
        let (list, blanks) =
            (puzzle.list(self.design), message.map_or(&[][..], |it| &it.word_lengths));
        let whole = Article {
            heading: &puzzle.heading,
            rules,
            plate,
            legibility,
            list: &list,
            captions: &captions,
            blanks,
            is_lowered: per_page == PerPage::ONE
                && rules.is_empty()
                && list.is_empty()
                && puzzle.heading.byline.is_none(),
        };
        let (unlisted, bare) =
            (Article { list: &[], ..whole }, Article { list: &[], rules: "", ..whole });
        let Fitted { per_page: given, article, fit } =
            self.fit(puzzle, (whole, &[unlisted, bare]), per_page, Layout::puzzle_slot);
        if given != per_page {
            self.warn_of_crowding(puzzle, "puzzle", per_page);
        }

        let slot = self.puzzle_slot(PerPage::ONE);
        let mut blocks = Vec::new();
        if article.rules != rules {
            blocks.extend(slot.pages_of(self.typesetter.paragraph(
                rules,
                slot.body,
                slot.room.width,
            )));
        }
        blocks.push(fit.block);
        if article.list.len() < list.len() {
            let top = bare.top(slot, slot.room.width, self.typesetter);
            let list = WordList::even(&list, slot.room.width, slot.body.size, self.typesetter);
            for part in list.blocks(slot.room.height - top.height - slot.body.size) {
                let mut page = top.clone();
                page.stack(slot.body.size, part);
                blocks.push(slot.holding(page, 0.0));
            }
        }
        blocks
    }
}
