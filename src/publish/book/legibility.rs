//! How large a grid has to be, going by the real size of its cells. Lengths are in points.

use ide::Language;
use typeset::MILLIMETRE;

use crate::design::{Design, LARGE_PRINT};
use crate::plate::{Plate, SMALLEST_TYPE, Scale};

/// The letters or digits of a puzzle may grow by so much to be read in a small cell.
const MOST_GROWTH: f32 = 1.25;
const LARGE_ANSWERS: f32 = 11.0;

#[derive(Clone, Copy)]
pub(super) struct Legibility {
    pub(super) least_cell: f32,
    /// A grid has no use for more.
    pub(super) largest_cell: f32,
    /// In a smaller cell than this, the letters or digits have to grow.
    roomy_cell: f32,
    most_growth: f32,
}

impl Legibility {
    pub(super) fn of_puzzle(plate: &Plate, language: Language, design: &Design) -> Legibility {
        let for_pencil = match language {
            Language::Sudoku if design.is_large_print || design.has_child_type => 8.0,
            Language::Sudoku => 6.0,
            Language::Wordgrid if design.has_child_type => 6.0,
            Language::Wordgrid => 4.0,
        };
        let type_size = if design.is_large_print { LARGE_PRINT } else { SMALLEST_TYPE };
        let roomy_cell = type_size / plate.letter_size;
        let least_cell =
            (roomy_cell / MOST_GROWTH).max(for_pencil * MILLIMETRE).max(plate.cell_for_clues());
        let largest = if design.has_child_type { 30.0 } else { 22.0 };
        Legibility {
            least_cell,
            largest_cell: least_cell.max(largest * MILLIMETRE),
            roomy_cell,
            most_growth: MOST_GROWTH,
        }
    }

    /// Nobody writes in an answer. A stated number on a page counts before large print.
    pub(super) fn of_answer(plate: &Plate, design: &Design) -> Legibility {
        let is_large = design.is_large_print && design.answers_per_page.is_none();
        let least_cell = if is_large { LARGE_ANSWERS } else { SMALLEST_TYPE } / plate.letter_size;
        let largest_cell = least_cell.max(13.0 * MILLIMETRE);
        Legibility { least_cell, largest_cell, roomy_cell: least_cell, most_growth: 1.0 }
    }

    pub(super) fn scale(self, cell: f32) -> Scale {
        // A hair more, so that rounding never takes the type below its size.
        Scale { cell, growth: (self.roomy_cell / cell * 1.001).clamp(1.0, self.most_growth) }
    }

    pub(super) fn complaint(self, cell: f32) -> Option<String> {
        (cell < self.least_cell).then(|| {
            let (size, least) = (cell / MILLIMETRE, self.least_cell / MILLIMETRE);
            format!(
                "this grid has cells of {:.1} mm, where {least:.1} mm is the least that works well; choose a \
                 larger page",
                size.min(least - 0.1)
            )
        })
    }
}
