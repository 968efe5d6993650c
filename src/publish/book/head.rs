//! What stands at the top of each page of puzzles.

use base::prose;
use typeset::{Align, Style};

use super::layout::Layout;
use super::matter::BODY_TYPE;
use super::shared_rules;
use crate::block::{Block, Pattern};
use crate::design::RulesPlace;
use crate::measures::PerPage;

/// Rules that would take more of the page than this stay with their puzzles.
const LARGEST_SHARE: f32 = 0.2;

impl<'a> Layout<'a> {
    /// The head, and the rules that it states.
    pub(super) fn head(&mut self) -> (Block, Vec<&'a str>) {
        let (design, room) = (self.design, self.body.pages.room());
        let style = Style::body(design.type_size(BODY_TYPE));
        let mut head =
            if design.has_name_line { self.name_line(style) } else { Block::empty(room.width) };
        let mut rules = Vec::new();
        if !design.is_bound() {
            if let Some(title) = &design.title {
                let style = Style::heading(1, 1.5 * style.size).aligned(Align::Centre);
                head.stack(
                    style.size / 2.0,
                    Block::text(self.typesetter.paragraph(
                        &prose::caption(title),
                        style,
                        room.width,
                    )),
                );
            }
            if design.per_page != PerPage::ONE
                && design.rules.is_none_or(|it| it == RulesPlace::Chapter)
            {
                rules = shared_rules::shared(&Vec::from_iter(self.manuscript.puzzles()));
            }
        }
        let paragraph = self.typesetter.paragraph(&rules.join(" "), style, room.width);
        if paragraph.height() > LARGEST_SHARE * room.height {
            rules.clear();
        } else if !rules.is_empty() {
            head.stack(style.size / 2.0, Block::text(paragraph));
        }
        if head.height > 0.0 {
            head.height += style.size;
        }
        (head, rules)
    }

    fn name_line(&mut self, style: Style) -> Block {
        let (width, em) = (self.body.pages.room().width, style.size);
        let mut block = Block::empty(width);
        for (label, start, end) in [("Name", 0.0, 0.6 * width), ("Date", 0.64 * width, width)] {
            let label =
                self.typesetter.paragraph(self.manuscript.wording.label(label), style, end - start);
            let rule_start = start + label.used_width() + em / 2.0;
            block.put((start, em / 2.0), Block::text(label));
            block.put(
                (rule_start, em / 2.0 + style.baseline()),
                Block::rule(end - rule_start, Pattern::Solid),
            );
        }
        block
    }
}
