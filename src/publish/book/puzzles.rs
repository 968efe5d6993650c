//! Finding a puzzle the room that it needs.

use typeset::Style;

use super::article::{Article, Fit, Slot};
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
        let heading = Style::heading(
            2,
            (1.45 * self.design.type_size(usual).min(1.3 * usual)).max(1.1 * size),
        );
        let drop = if per_page == PerPage::ONE { 0.3 } else { 0.0 };
        Slot { room: self.body.pages.share(per_page), heading, body: Style::body(size), drop }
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
        };
        let slot = self.puzzle_slot(PerPage::ONE);
        // A grid that is too fine for the page need not send its words away for the sake of a hair.
        let enough = legibility.least_cell.min(0.8 * plate.cell_within(slot.room));
        let mut attempts =
            Vec::from_iter(per_page.and_fewer().map(|count| (count, whole, legibility.least_cell)));
        let (unlisted, bare) =
            (Article { list: &[], ..whole }, Article { list: &[], rules: "", ..whole });
        attempts.extend([whole, unlisted].map(|article| (PerPage::ONE, article, enough)));
        attempts.extend(
            [bare, Article { captions: &[], blanks: &[], ..bare }]
                .map(|it| (PerPage::ONE, it, 0.0)),
        );
        let fitting = attempts.into_iter().find_map(|(count, article, least)| {
            let fit = article.fit(self.puzzle_slot(count), self.typesetter)?;
            (fit.cell >= least).then_some((count, article, fit))
        });
        let (count, article, Fit { block, cell }) =
            fitting.unwrap_or_else(|| (PerPage::ONE, bare, Fit::of_grid(bare, slot)));
        self.judge(puzzle, "puzzle", (per_page, count), legibility.complaint(cell));

        let mut blocks = Vec::new();
        if article.rules != rules {
            blocks.extend(slot.pages_of(self.typesetter.paragraph(
                rules,
                slot.body,
                slot.room.width,
            )));
        }
        blocks.push(block);
        if article.list.len() < list.len() {
            let top = bare.top(slot, slot.room.width, self.typesetter);
            let list = WordList::new(&list, slot.room.width, slot.body.size, self.typesetter);
            for part in list.blocks(slot.room.height - top.height - slot.body.size) {
                let mut page = top.clone();
                page.stack(slot.body.size, part);
                blocks.push(slot.holding(page, 0.0));
            }
        }
        blocks
    }
}
