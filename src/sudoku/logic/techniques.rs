//! Every technique in order of difficulty, and the search for the easiest step.

use base::{Budget, Stopped};

use self::Role::{Forcing, Rated, Unrated, Variant, VariantForcing};
use super::chains::plain::{self, Links};
use super::chains::{Depth, forcing, grouped};
use super::patterns::{
    almost_locked, colouring, fish, locked, rectangles, singles, subsets, sue_de_coq, turbot,
    uniqueness, wings,
};
use super::step::{Flow, Label, StepCollector};
use super::variant::{Grouping, classes, combinations, contradiction, direct};
use super::{Board, Grading, Rating, Step};

type Find = fn(&Board, &mut StepCollector) -> Flow;

/// A way to find steps. Some also find harder forms of themselves, with names of their own.
struct Technique {
    role: Role,
    label: Label,
    find: Find,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is on the scale by which classic puzzles are rated.
    Rated,
    /// Solvers know it, but that scale does not. Its rating only says when to look for it.
    Unrated,
    /// It is only for variants.
    Variant,
    /// Trial and error, which is on the scale too.
    Forcing,
    /// Trial and error that is only for variants.
    VariantForcing,
}

impl Role {
    /// The rating is that of the technique's easiest form, in tenths.
    const fn of(self, name: &'static str, rating: u8, find: Find) -> Technique {
        Technique { role: self, label: (name, rating), find }
    }
}

/// The easiest comes first.
#[rustfmt::skip]
const TECHNIQUES: &[Technique] = &[
    Rated.of("Last Cell", 10, singles::last_cell),
    Rated.of("Hidden Single", 12, singles::hidden),
    Rated.of("Direct Pointing", 17, locked::direct),
    Rated.of("Direct Hidden Pair", 20, |board, steps| subsets::direct_hidden(board, steps, 2)),
    Rated.of("Naked Single", 23, singles::naked),
    Variant.of("Constraint", 24, direct::constraints),
    Rated.of("Direct Hidden Triple", 25, |board, steps| subsets::direct_hidden(board, steps, 3)),
    Variant.of("Combinations", 26, |board, steps| combinations::narrow(board, steps, Grouping::Single)),
    Rated.of("Pointing", 26, locked::candidates),
    Variant.of("Required Digit", 27, |board, steps| combinations::point(board, steps, Grouping::Single)),
    Rated.of("Naked Pair", 30, |board, steps| subsets::naked(board, steps, 2)),
    Variant.of("Innies and Outies", 31, |board, steps| direct::innies_and_outies(board, steps, 1..=4)),
    Variant.of("Low and High Colouring", 31, classes::low_and_high),
    Variant.of("Parity", 31, classes::parity),
    Variant.of("Linked Constraints", 31, |board, steps| combinations::find(board, steps, Grouping::Linked)),
    Rated.of("X-Wing", 32, |board, steps| fish::plain(board, steps, 2)),
    Rated.of("Hidden Pair", 34, |board, steps| subsets::hidden(board, steps, 2)),
    Rated.of("Naked Triple", 36, |board, steps| subsets::naked(board, steps, 3)),
    Variant.of("Shared Unit", 37, |board, steps| combinations::find(board, steps, Grouping::Neighbours)),
    Rated.of("Swordfish", 38, |board, steps| fish::plain(board, steps, 3)),
    Rated.of("Hidden Triple", 40, |board, steps| subsets::hidden(board, steps, 3)),
    Rated.of("Turbot Fish", 40, turbot::find),
    Variant.of("Short Contradiction", 41, |board, steps| contradiction::short(board, steps, 1)),
    Rated.of("XY-Wing", 42, |board, steps| wings::almost_locked(board, steps, 2)),
    Unrated.of("Empty Rectangle", 42, turbot::empty_rectangle),
    Unrated.of("Finned X-Wing", 42, |board, steps| fish::finned(board, steps, 2)),
    Rated.of("Unique Rectangle", 45, uniqueness::loops),
    Unrated.of("Unique Rectangle", 47, rectangles::find),
    Variant.of("Short Contradiction", 48, |board, steps| contradiction::short(board, steps, 2)),
    Rated.of("Naked Quad", 50, |board, steps| subsets::naked(board, steps, 4)),
    Variant.of("Innies and Outies", 50, |board, steps| direct::innies_and_outies(board, steps, 5..=usize::MAX)),
    Variant.of("Shared Unit", 51, |board, steps| combinations::narrow(board, steps, Grouping::House)),
    Rated.of("Jellyfish", 52, |board, steps| fish::plain(board, steps, 4)),
    Unrated.of("Simple Colouring", 53, colouring::simple),
    Unrated.of("Finned Swordfish", 53, |board, steps| fish::finned(board, steps, 3)),
    Rated.of("Hidden Quad", 54, |board, steps| subsets::hidden(board, steps, 4)),
    Rated.of("WXYZ-Wing", 55, |board, steps| wings::almost_locked(board, steps, 3)),
    Rated.of("Bivalue Universal Grave", 56, uniqueness::bivalue_universal_grave),
    Rated.of("VWXYZ-Wing", 62, |board, steps| wings::almost_locked(board, steps, 4)),
    Unrated.of("Multi-Colouring", 63, colouring::multiple),
    Unrated.of("Finned Jellyfish", 64, |board, steps| fish::finned(board, steps, 4)),
    Rated.of("X-Chain", 65, |board, steps| plain::find(board, steps, Links::OneDigit)),
    Rated.of("XY-Chain", 65, |board, steps| plain::find(board, steps, Links::Pairs)),
    Variant.of("Short Contradiction", 68, |board, steps| contradiction::short(board, steps, 4)),
    Rated.of("W-Wing", 70, wings::w_wing),
    Rated.of("Alternating Inference Chain", 70, |board, steps| plain::find(board, steps, Links::Any)),
    Unrated.of("Sue de Coq", 71, sue_de_coq::find),
    Unrated.of("Grouped Chain", 71, grouped::through_groups),
    Unrated.of("ALS-XZ", 72, almost_locked::xz),
    Unrated.of("ALS-XY-Wing", 73, almost_locked::xy_wing),
    Unrated.of("ALS Chain", 74, grouped::through_sets),
    VariantForcing.of("Forcing Chain", 75, contradiction::long),
    Forcing.of("Nishio", 75, |board, steps| forcing::find(board, steps, Depth::OneDigit)),
    Forcing.of("Forcing Chain", 80, |board, steps| forcing::find(board, steps, Depth::Static)),
    Forcing.of("Dynamic Forcing Chain", 85, |board, steps| forcing::find(board, steps, Depth::Dynamic)),
    Forcing.of("Dynamic Forcing Chain with Patterns", 90, |board, steps| forcing::find(board, steps, Depth::Patterns)),
];

/// The techniques that a search may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repertoire {
    /// Those on the scale for classic puzzles, strictly by their ratings.
    Scale,
    /// All but the forcing chains.
    Patterns,
    /// All, with a forcing chain only where nothing else will do.
    Full,
}

impl Repertoire {
    pub(super) fn for_rating(grading: Grading) -> Repertoire {
        if grading == Grading::Classic { Repertoire::Scale } else { Repertoire::Full }
    }

    /// Up to this rating, the scale and the full repertoire take the same steps in a classic puzzle.
    pub(super) fn common_ground() -> Rating {
        let first = TECHNIQUES.iter().find(|technique| technique.role == Unrated);
        first.map_or(Rating::HIGHEST, |&Technique { label: (_, rating), .. }| Rating(rating - 1))
    }

    fn allows(self, role: Role, board: &Board, has_step: bool) -> bool {
        if matches!(role, Variant | VariantForcing) && board.rules.is_classic() {
            return false;
        }
        match role {
            Rated | Variant => true,
            Unrated => self != Repertoire::Scale,
            Forcing | VariantForcing => {
                self == Repertoire::Scale || self == Repertoire::Full && !has_step
            }
        }
    }
}

impl Board<'_> {
    /// The step that a hint would give.
    pub fn next_step(&self, budget: &Budget) -> Result<Option<Step>, Stopped> {
        self.easiest(Rating::HIGHEST, budget, &mut |_| true)
    }

    /// The easiest step, rated at most `most`, among those that `accept` takes.
    pub fn easiest(
        &self,
        most: Rating,
        budget: &Budget,
        accept: &mut dyn FnMut(&Step) -> bool,
    ) -> Result<Option<Step>, Stopped> {
        self.as_seen(|board| {
            StepCollector::new(board, most, budget, accept).search(Repertoire::Full)
        })
    }
}

impl StepCollector<'_> {
    pub(super) fn search(mut self, repertoire: Repertoire) -> Result<Option<Step>, Stopped> {
        self.run(repertoire).map(|()| self.best)
    }

    pub(super) fn run(&mut self, repertoire: Repertoire) -> Flow {
        let board = self.board;
        for &Technique { role, label: label @ (_, floor), find } in TECHNIQUES {
            if !self.wants(floor) || self.swept.as_ref().is_some_and(|it| !it.is_empty()) {
                break;
            }
            if !repertoire.allows(role, board, self.best.is_some()) {
                continue;
            }
            self.budget.spend(board.rules.cell_count() as u64)?;
            self.running = label;
            // A technique also ends early once nothing easier can come of it.
            if find(board, self).is_err() && self.wants(floor) {
                return Err(Stopped);
            }
        }
        Ok(())
    }
}
