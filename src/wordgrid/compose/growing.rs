//! Making a grid larger, for words that it has no room for.

use base::Pos;

use super::board::longest_place;
use super::extent::{self, Outline};
use super::rework::only;
use super::{Built, Composer, Effort, Extent, Obstacle};
use crate::plan::{Plan, Size};
use crate::{Grid, Movement, Puzzle, SearchResults, Word};

/// So many larger grids are tried before the old one is given up.
const MAX_FRAMES: usize = 6;
/// Where the cells have to come out exactly, each side may gain up to this many lines.
const MAX_NEW_LINES: usize = 6;
/// The steps for drawing a frame and copying the grid into it, for each cell.
const STEPS_PER_CELL: u64 = 40;

/// Whether more cells could be what the puzzle lacks. A Strands grid has one for each letter.
pub fn may_grow(puzzle: &Puzzle, results: &SearchResults) -> bool {
    match puzzle.rule.movement {
        Movement::Strands => puzzle.letter_count() > puzzle.grid.open_cells().count(),
        _ => results.places.iter().any(|places| places.is_missing()),
    }
}

impl Composer<'_> {
    /// Places the missing words in a larger grid of the same outline. The other words stay as they
    /// lie, and so does the filler. Only if no grid suits that are all the words laid anew.
    pub fn grow(&mut self, puzzle: &Puzzle, results: &SearchResults, plan: &Plan) -> Built {
        let (unwritable, missing): (Vec<usize>, Vec<usize>) = (0..puzzle.words.len())
            .filter(|&word| !results.places[word].is_found())
            .partition(|&word| puzzle.words[word].unwritable().is_some());
        if missing.is_empty() && !unwritable.is_empty() {
            return Built { grid: None, left_out: unwritable, obstacle: None };
        }
        let is_strands = puzzle.rule.movement == Movement::Strands;
        let kept =
            if is_strands { puzzle.clone() } else { only(puzzle, &results.used_cells(puzzle)) };
        let outline = Outline::of(&puzzle.grid, plan);
        let growth = Growth { kept: &kept, missing: &puzzle.with_words(&missing), outline };

        let budget = self.budget;
        let frames = growth
            .frames(plan.size)
            .take_while(|frame| budget.spend(STEPS_PER_CELL * frame.cells().len() as u64).is_ok())
            .filter(|frame| growth.has_room(frame))
            .filter_map(|frame| Some((growth.origin(&frame)?, frame)));
        for (origin, frame) in frames.take(MAX_FRAMES) {
            let bare = puzzle.with_grid(copied(&kept.grid, &frame, origin));
            let built = if growth.areas().is_some() {
                self.build_in(&bare, Effort::Brief)
            } else {
                let old = copied(&puzzle.grid, &frame, origin);
                self.add_words(&bare, &old, puzzle.grid.empty_cells().next().is_none())
            };
            if built.obstacle.is_none() {
                return built;
            }
        }
        let built = match outline {
            _ if budget.poll().is_err() => Built::failed(Obstacle::OutOfTime),
            // A new grid would lose what the author has drawn.
            Outline::Drawn if puzzle.message.is_some() => {
                Built::failed(Obstacle::crowded_message(puzzle))
            }
            Outline::Drawn => Built::failed(Obstacle::Crowded),
            _ => self.build_with(Effort::Brief, puzzle, &Extent::Free(outline.shape())),
        };
        // The old grid is not given up for one that lacks a word.
        Built { grid: built.grid.filter(|_| built.obstacle.is_none()), ..built }
    }

    fn add_words(&mut self, bare: &Puzzle, old: &Grid, is_finished: bool) -> Built {
        self.arrange(bare, Effort::Brief, |composer, placed| {
            let Some(grid) = placed.grid.clone().filter(|_| placed.obstacle.is_none()) else {
                return placed;
            };
            match composer.restore_filler(bare.with_grid(grid), old, is_finished) {
                Ok(grid) => Built { grid: Some(grid), ..placed },
                Err(obstacle) => Built::failed(obstacle),
            }
        })
    }
}

/// What a larger grid has to hold.
struct Growth<'a> {
    /// The old grid, with only the letters that stay.
    kept: &'a Puzzle,
    /// The words that are to be added.
    missing: &'a Puzzle,
    outline: Outline,
}

impl Growth<'_> {
    fn kept_cells(&self) -> impl Iterator<Item = usize> {
        let grid = &self.kept.grid;
        grid.cells().filter(|&cell| !grid.letters(cell).is_empty())
    }

    /// The fewest and the most cells that it can have, where no filler takes up the slack.
    fn areas(&self) -> Option<(usize, usize)> {
        if self.kept.rule.movement == Movement::Strands {
            return Some((self.kept.letter_count(), self.kept.letter_count()));
        }
        let letters = self.missing.letter_count();
        let uncrossed = self.kept.message_length()? + self.kept_cells().count() + letters;
        Some((uncrossed - letters / 3, uncrossed))
    }

    /// Empty grids, the smallest first. They start from the `stated` size, if that is larger.
    fn frames(&self, stated: Option<Size>) -> Box<dyn Iterator<Item = Grid> + '_> {
        let (old, stated) = (&self.kept.grid, stated.unwrap_or_default());
        let (rows, columns) = (old.rows.max(stated.0), old.columns.max(stated.1));
        let frame = move |size: Size| {
            let is_larger = size != (old.rows, old.columns);
            (is_larger && size.0.max(size.1) <= Grid::MAX_LINES).then(|| self.frame(size))
        };
        let narrowest = extent::narrowest(self.missing);
        let Some((_, most)) = self.areas() else {
            let least = narrowest.saturating_sub(rows.max(columns));
            let gains = std::iter::successors(Some(0), |gain| Some(gain + 1 + gain / 4));
            let gains = gains.take_while(|&it| it < Grid::MAX_LINES).map(move |it| least + it);
            return Box::new(gains.filter_map(move |gain| frame((rows + gain, columns + gain))));
        };
        let sizes = (0..=MAX_NEW_LINES)
            .flat_map(move |gain| (0..=gain).map(move |it| (rows + gain - it, columns + it)));
        // Few areas make a rectangle, but any can be cut out of one.
        let widths = columns.max(narrowest)..columns.max(narrowest) + 2;
        let trimmed = widths
            .filter(|_| self.outline == Outline::Rectangle)
            .map(move |width| extent::trimmed(most, width));
        Box::new(sizes.filter_map(frame).chain(trimmed))
    }

    fn frame(&self, size: Size) -> Grid {
        let old = &self.kept.grid;
        let mut frame = extent::grid(self.outline.shape(), size);
        if self.outline == Outline::Drawn {
            let holes = old.cells().filter(|&cell| old.is_hole(cell));
            holes.for_each(|cell| frame.make_hole(old.pos(cell).index(size.1)));
        }
        frame
    }

    fn has_room(&self, frame: &Grid) -> bool {
        let cells = frame.open_cells().count();
        let roomy = (self.kept_cells().count() + self.missing.letter_count(), usize::MAX);
        let (least, most) = self.areas().unwrap_or(roomy);
        let longest = self.missing.words.iter().map(Word::cells).max().unwrap_or(0);
        (least..=most).contains(&cells) && longest <= longest_place(frame, self.kept.rule)
    }

    /// Where the old grid's first cell goes. A shape grows on all sides. Any other grid grows down
    /// and to the right, so that its cells keep their names.
    fn origin(&self, frame: &Grid) -> Option<Pos> {
        let old = &self.kept.grid;
        let (down, right) =
            (frame.rows.checked_sub(old.rows)?, frame.columns.checked_sub(old.columns)?);
        let mut origins = vec![Pos { row: 0, column: 0 }];
        if self.outline.shape().is_some() {
            origins = (0..(down + 1) * (right + 1)).map(|it| Pos::at(it, right + 1)).collect();
            origins.sort_by_key(|it| (2 * it.row).abs_diff(down) + (2 * it.column).abs_diff(right));
        }
        let kept: Vec<Pos> = self.kept_cells().map(|cell| old.pos(cell)).collect();
        let suits =
            |&origin: &Pos| kept.iter().all(|&it| !frame.is_hole(shifted(it, origin, frame)));
        origins.into_iter().find(suits)
    }
}

fn shifted(pos: Pos, origin: Pos, frame: &Grid) -> usize {
    Pos { row: origin.row + pos.row, column: origin.column + pos.column }.index(frame.columns)
}

/// The frame with the grid's letters, as far as it has cells for them.
fn copied(grid: &Grid, frame: &Grid, origin: Pos) -> Grid {
    let mut copy = frame.clone();
    for cell in grid.cells() {
        let target = shifted(grid.pos(cell), origin, frame);
        if !frame.is_hole(target) {
            copy.set(target, grid.letters(cell));
        }
    }
    copy
}
