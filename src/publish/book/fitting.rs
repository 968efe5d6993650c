//! The search for a share of a page in which a grid can be read.

use super::article::{Article, Fit, Slot};
use super::layout::{Layout, Puzzle};
use crate::measures::PerPage;

/// A grid that is too fine for a whole page keeps its words while it has this much of the size that
/// it could have without them.
const NEARLY: f32 = 0.8;

pub(super) struct Fitted<'a> {
    pub(super) per_page: PerPage,
    /// The version that fits.
    pub(super) article: Article<'a>,
    pub(super) fit: Fit,
}

impl Layout<'_> {
    /// Tries ever larger slots for the whole article, and then a page for each `shorter` version.
    pub(super) fn fit<'a>(
        &mut self,
        puzzle: &Puzzle,
        (whole, shorter): (Article<'a>, &[Article<'a>]),
        most: PerPage,
        slot_of: fn(&Self, PerPage) -> Slot,
    ) -> Fitted<'a> {
        let (page, least) = (slot_of(self, PerPage::ONE), whole.legibility.least_cell);
        let enough = least.min(NEARLY * whole.plate.cell_within(page.room));
        let shares =
            most.and_fewer().map(|it| (it, whole, if it == PerPage::ONE { enough } else { least }));
        let last = shorter.last().copied().unwrap_or(whole);
        let pages =
            shorter.iter().map(|&it| (PerPage::ONE, it, enough)).chain([(PerPage::ONE, last, 0.0)]);
        let fitted = shares.chain(pages).find_map(|(per_page, article, least)| {
            let fit = article.fit(slot_of(self, per_page), self.typesetter)?;
            (fit.cell >= least).then_some(Fitted { per_page, article, fit })
        });
        let fitted = fitted.unwrap_or_else(|| {
            let message = "this puzzle's heading or message does not fit on a page with its grid, so it was left out";
            self.body.warn(puzzle, message.into());
            Fitted { per_page: PerPage::ONE, article: last, fit: Fit::of_grid(last, page) }
        });
        if let Some(complaint) = whole.legibility.complaint(fitted.fit.cell) {
            self.body.warn(puzzle, complaint);
        }
        fitted
    }

    pub(super) fn warn_of_crowding(&mut self, puzzle: &Puzzle, what: &str, asked: PerPage) {
        let count = asked.count();
        let message = format!(
            "this {what} would be too small to read with {count} on a page, so it was given more room"
        );
        self.body.warn(puzzle, message);
    }
}
