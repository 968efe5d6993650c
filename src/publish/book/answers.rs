//! Pages of answers.

use typeset::Style;

use super::article::{Article, Fit, Slot};
use super::layout::{Layout, Puzzle};
use super::legibility::Legibility;
use crate::block::Block;
use crate::copy::Heading;
use crate::measures::PerPage;

impl Layout<'_> {
    fn answer_slot(&self, per_page: PerPage) -> Slot {
        let usual = if per_page.count() > 4 { 8.0 } else { 10.0 };
        let size = if self.design.is_large_print { usual + 3.0 } else { usual };
        Slot {
            room: self.body.pages.share(per_page),
            heading: Style::heading(3, size + 1.0),
            body: Style::body(size),
            drop: 0.0,
        }
    }

    /// Puts the answers that are waiting on pages of their own.
    pub(super) fn answers(&mut self, waiting: &mut Vec<&Puzzle>) {
        let (design, is_single) = (self.design, self.manuscript.is_single);
        let count: usize = waiting.iter().map(|it| it.content.keys.len()).sum();
        let puzzles = std::mem::take(waiting);
        if count == 0 {
            return;
        }
        let label = puzzles[0].wording.label("Answers");
        let mut head = Block::default();
        self.body.pages.start_run(head.clone(), None);
        if !is_single {
            let style = Style::heading(2, design.type_size(14.0));
            head =
                Block::text(self.typesetter.paragraph(label, style, self.body.pages.room().width));
            head.height += style.size / 2.0;
        }
        self.body.pages.start_run(head, (design.is_bound() || !is_single).then_some(label));
        // A few answers may as well fill their page.
        let roomiest = PerPage::TWELVE.and_fewer().rev().find(|it| it.count() >= count);
        let most = design.answers_per_page.or(roomiest).unwrap_or(PerPage::TWELVE);
        for puzzle in puzzles {
            let name = &puzzle.heading.name;
            let name =
                if is_single { puzzle.wording.labelled("Answer", name) } else { name.clone() };
            let (heading, keys) = (Heading { name, ..Heading::default() }, &puzzle.content.keys);
            for (index, plate) in keys.iter().enumerate() {
                let captions =
                    if index + 1 == keys.len() { puzzle.captions(design) } else { Vec::new() };
                let legibility = Legibility::of_answer(plate, design);
                let article = Article {
                    heading: &heading,
                    rules: "",
                    plate,
                    legibility,
                    list: &[],
                    captions: &captions,
                    blanks: &[],
                };
                self.answer(puzzle, article, most);
            }
        }
    }

    fn answer(&mut self, puzzle: &Puzzle, article: Article, most: PerPage) {
        let slot = self.answer_slot(PerPage::ONE);
        let enough = article.legibility.least_cell.min(0.8 * article.plate.cell_within(slot.room));
        let fitting = most.and_fewer().find_map(|count| {
            let least = if count == PerPage::ONE { enough } else { article.legibility.least_cell };
            Some((
                count,
                article
                    .fit(self.answer_slot(count), self.typesetter)
                    .filter(|it| it.cell >= least)?,
            ))
        });
        let overflow = if fitting.is_none() { article.captions } else { &[] };
        let (count, Fit { block, cell }) = fitting.unwrap_or_else(|| {
            let bare = Article { captions: &[], ..article };
            (
                PerPage::ONE,
                bare.fit(slot, self.typesetter).unwrap_or_else(|| Fit::of_grid(bare, slot)),
            )
        });
        let asked = self.design.answers_per_page.unwrap_or(count);
        self.judge(puzzle, "answer", (asked, count), article.legibility.complaint(cell));
        self.body.pages.add(block);
        for caption in overflow {
            let paragraph = self.typesetter.paragraph(caption, slot.body, slot.room.width);
            self.body.pages.flow(slot.body.size, Block::default(), paragraph);
        }
    }
}
