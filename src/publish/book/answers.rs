//! Pages of answers.

use ide::Language;
use typeset::Style;

use super::article::{Article, Slot};
use super::fitting::Fitted;
use super::layout::{Layout, Puzzle};
use super::legibility::Legibility;
use crate::block::Block;
use crate::copy::Heading;
use crate::measures::PerPage;

impl Layout<'_> {
    fn answer_slot(&self, per_page: PerPage) -> Slot {
        let usual = match per_page.count() {
            1 => 13.0,
            2..=4 => 10.0,
            _ => 8.0,
        };
        let size = if self.design.is_large_print { usual + 3.0 } else { usual };
        Slot {
            room: self.body.pages.share(per_page),
            heading: Style::heading(3, size + 1.0),
            body: Style::body(size),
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
            // A word search is remembered by its theme.
            let title = puzzle
                .heading
                .title
                .clone()
                .filter(|_| puzzle.figure.language == Language::Wordgrid);
            let (heading, keys) =
                (Heading { name, title, ..Heading::default() }, &puzzle.content.keys);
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
                    is_lowered: false,
                };
                self.answer(puzzle, article, most);
            }
        }
    }

    fn answer(&mut self, puzzle: &Puzzle, whole: Article, most: PerPage) {
        let bare = Article { captions: &[], ..whole };
        let Fitted { per_page, article, fit } =
            self.fit(puzzle, (whole, &[bare]), most, Layout::answer_slot);
        if let Some(asked) = self.design.answers_per_page.filter(|&asked| asked != per_page) {
            self.warn_of_crowding(puzzle, "answer", asked);
        }
        self.body.pages.add(fit.block);
        let slot = self.answer_slot(PerPage::ONE);
        for caption in &whole.captions[article.captions.len()..] {
            let paragraph = self.typesetter.paragraph(caption, slot.body, slot.room.width);
            self.body.pages.flow(slot.body.size, Block::default(), paragraph);
        }
    }
}
