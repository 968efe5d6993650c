//! A puzzle or an answer, set to a size at which it can be read. Lengths are in points.

use ide::{Figure, Message};
use render::Scene;

use super::design::{Design, PerPage};
use super::text::{self, BOLD, LINE_HEIGHT, escape};
use super::word_list::WordList;
use crate::print::{printed_svg, smallest_type};

/// A little over 7 points, since the drawing's numbers are rounded.
const SMALLEST_TYPE: f64 = 7.05;
/// A grid has no use for cells of more than 22 mm.
const LARGEST_CELL: f64 = 62.0;
/// The room between articles, as in the style sheet.
pub(super) const GAP: f64 = 16.0;
/// The rest are in ems, and are also in the style sheet.
const HEADING: f64 = 1.3;
const SPACING: f64 = 0.5;
const BLANK_WIDTH: f64 = 1.5;
const BLANK_HEIGHT: f64 = 2.0;

/// A box on a page.
pub(super) struct Article {
    pub(super) html: String,
    pub(super) width: f64,
    pub(super) height: f64,
}

/// The words above a puzzle.
pub(super) struct Heading {
    pub(super) name: String,
    pub(super) detail: String,
}

/// The room for one article, and the size of its type.
#[derive(Clone, Copy)]
struct Slot {
    width: f64,
    height: f64,
    type_size: f64,
}

impl Slot {
    fn new(design: &Design, (columns, rows, type_size): (usize, usize, f64)) -> Slot {
        // Rounding down leaves the browser some play.
        let share = |room: f64, count: usize| ((room + GAP) / count as f64 - GAP - 0.5).floor();
        let (width, height) = design.room();
        let type_size = design.type_size(type_size);
        Slot { width: share(width, columns), height: share(height, rows), type_size }
    }

    fn ems(self) -> f64 {
        self.width / self.type_size
    }

    /// The height of a paragraph, with the space below it. `scale` is the size of its type in ems.
    fn height_of(self, lines: usize, scale: f64) -> f64 {
        let spacing = if lines == 0 { 0.0 } else { SPACING };
        (lines as f64 * LINE_HEIGHT + spacing) * scale * self.type_size
    }

    fn height_of_text(self, words: &str) -> f64 {
        self.height_of(text::count_lines(words, self.ems()), 1.0)
    }

    fn height_of_heading(self, words: &str, scale: f64) -> f64 {
        self.height_of(text::count_lines(words, self.ems() / scale / BOLD), scale)
    }

    /// The largest cell with which a drawing fits beside text of this height.
    fn cell(self, scene: &Scene, text_height: f64) -> f64 {
        let (columns, rows) = scene.size();
        let height = self.height - text_height - SPACING * self.type_size;
        (self.width / columns).min(height / rows).min(LARGEST_CELL)
    }

    fn article(self, class: &str, content: &str) -> Article {
        let Slot { width, height, type_size } = self;
        let style = format!("width:{width}pt;min-height:{height}pt;font-size:{type_size}pt");
        let html = format!("<article class=\"{class}\" style=\"{style}\">\n{content}</article>\n");
        Article { html, width, height }
    }
}

/// A puzzle in one slot.
struct Fit<'a> {
    slot: Slot,
    list: WordList<'a>,
    /// Otherwise the list follows on pages of its own.
    has_list: bool,
    cell: f64,
}

/// The articles of a puzzle, which gets more room than `per_page` allows if it needs that.
pub(super) fn puzzle(
    design: &Design,
    per_page: PerPage,
    (heading, rules): (&Heading, &str),
    figure: &Figure,
    warnings: &mut Vec<String>,
) -> Vec<Article> {
    let scene = &figure.puzzle;
    let fit = |per_page: PerPage, has_list: bool| {
        let slot = Slot::new(design, per_page.layout());
        let list = WordList::new(&figure.words, slot.ems());
        let text_height = slot.height_of_heading(&heading.text(), HEADING)
            + slot.height_of_text(rules)
            + slot.height_of(if has_list { list.lines() } else { 0 }, 1.0)
            + figure.message.as_ref().map_or(0.0, |it| height_of_blanks(design, it, slot));
        Fit { slot, list, has_list, cell: slot.cell(scene, text_height) }
    };
    let needed = least_cell(scene, design.type_size(SMALLEST_TYPE));
    let alone = fit(PerPage(1), false);
    let enough = needed.min(alone.cell);
    let mut fits = per_page.and_fewer().map(|count| (count, fit(count, true)));
    let (count, Fit { slot, list, has_list, cell }) =
        fits.find(|(_, fit)| fit.cell >= enough).unwrap_or((PerPage(1), alone));
    if count != per_page {
        warnings.push(format!(
            "this puzzle would be too small to read with {} on a page, so it was given more room",
            per_page.0
        ));
    }
    let cell = fitted_cell(design, scene, cell, needed, warnings);

    let Heading { name, detail } = heading;
    let detail =
        if detail.is_empty() { "" } else { &format!(" <small>{}</small>", escape(detail)) };
    let top = format!("<h2>{}{detail}</h2>\n", escape(name));
    let mut content = top.clone() + &paragraph(rules) + &printed_svg(scene, cell);
    let lines_on_a_page = (slot.height - slot.height_of_heading(&heading.text(), HEADING))
        / (LINE_HEIGHT * slot.type_size)
        - SPACING;
    let mut blocks = list.blocks(list.lines().min(lines_on_a_page as usize));
    if has_list {
        content.extend(blocks.drain(..));
    }
    content.extend(figure.message.as_ref().map(|message| blanks(design, message)));
    let continued = blocks.into_iter().map(|block| top.clone() + &block);
    [content].into_iter().chain(continued).map(|it| slot.article("puzzle", &it)).collect()
}

/// An answer, in the narrowest column in which it can be read.
pub(super) fn answer(
    design: &Design,
    name: &str,
    scene: &Scene,
    captions: &[String],
    warnings: &mut Vec<String>,
) -> Article {
    const MAX_COLUMNS: usize = 8;
    const TYPE_SIZE: f64 = 8.0;
    let needed = least_cell(scene, design.type_size(SMALLEST_TYPE));
    let (grid_columns, grid_rows) = scene.size();
    let slot = |columns| Slot::new(design, (columns, 1, TYPE_SIZE));
    let mut narrowest_first = (2..=MAX_COLUMNS).rev().map(slot);
    let roomy = narrowest_first.find(|slot| slot.width >= needed * grid_columns);
    let slot = roomy.unwrap_or(slot(1));
    let text_height = slot.height_of_heading(name, 1.0)
        + captions.iter().map(|it| slot.height_of_text(it)).sum::<f64>();
    // A grid that is much larger than it need be would cost a row of answers.
    let cell = slot.cell(scene, text_height).min(1.12 * needed);
    let cell = fitted_cell(design, scene, cell, needed, warnings);
    let height = (text_height + cell * grid_rows + SPACING * slot.type_size).ceil();
    let content = format!("<h3>{}</h3>\n", escape(name)) + &printed_svg(scene, cell);
    let captions = String::from_iter(captions.iter().map(|it| paragraph(it)));
    Slot { height, ..slot }.article("answer", &(content + &captions))
}

/// A line across the page, which is as high as it needs to be.
pub(super) fn banner(design: &Design, class: &str, words: &str, html: &str, scale: f64) -> Article {
    let slot = Slot::new(design, (1, 1, 11.0));
    let slot = Slot { type_size: slot.type_size * scale, ..slot };
    Slot { height: slot.height_of_heading(words, 1.0).ceil(), ..slot }.article(class, html)
}

/// An article that has a page to itself.
pub(super) fn whole_page(design: &Design, html: &str) -> Article {
    Slot::new(design, PerPage(1).layout()).article("opening", html)
}

impl Heading {
    fn text(&self) -> String {
        format!("{} {}", self.name, self.detail)
    }
}

/// The least cell in which the letters or digits have this size, and the smallest clue can be read.
fn least_cell(scene: &Scene, type_size: f64) -> f64 {
    let (of_cells, of_clues) = smallest_type(scene);
    (type_size / of_cells).max(SMALLEST_TYPE / of_clues)
}

/// The cell to draw with, when there is room for `cell`. Says so if that is less than is `needed`.
fn fitted_cell(
    design: &Design,
    scene: &Scene,
    cell: f64,
    needed: f64,
    warnings: &mut Vec<String>,
) -> f64 {
    let (columns, rows) = scene.size();
    let (width, height) = design.room();
    let without_text = (width / columns).min(height / rows);
    if cell < needed.min(without_text / 3.0) {
        let warning = "this puzzle's text does not fit on one page, so the page numbers after it are \
                       wrong; shorten it, or choose a larger page";
        warnings.push(warning.into());
        return needed.min(without_text / 2.0);
    }
    if cell < needed {
        let (of_cells, of_clues) = smallest_type(scene);
        let (size, least) = match cell * of_clues.min(of_cells) {
            size if size < SMALLEST_TYPE => (size, 7.0),
            _ => (cell * of_cells, design.type_size(7.0)),
        };
        warnings.push(format!(
            "this grid has type of {:.1} pt, where {least} pt is the least that reads well; choose a \
             larger page",
            size.min(least - 0.1)
        ));
    }
    cell
}

fn paragraph(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!("<p>{}</p>\n", escape(words)) }
}

fn blanks(design: &Design, message: &Message) -> String {
    let word = |&letters: &usize| format!("<span>{}</span>", "<i></i>".repeat(letters));
    let words = String::from_iter(message.word_lengths.iter().map(word));
    paragraph(&design.labels.message) + &format!("<div class=\"blanks\">{words}</div>\n")
}

fn height_of_blanks(design: &Design, message: &Message, slot: Slot) -> f64 {
    let words = message.word_lengths.iter().map(|&letters| letters as f64);
    let lines = text::wrap(words, 1.0, (slot.ems() / BLANK_WIDTH).floor().max(1.0));
    slot.height_of_text(&design.labels.message) + lines as f64 * BLANK_HEIGHT * slot.type_size
}
