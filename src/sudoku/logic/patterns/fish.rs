//! Fish: some rows whose places for a digit lie in as many columns, or the other way round.

use base::{bits, prose};
use smallvec::SmallVec;

use crate::Digit;
use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, StepCollector};
use crate::logic::{Board, subsets_within};

/// The fins of a fish lie in at most so many lines.
const MAX_FIN_LINES: usize = 2;

type Cells = SmallVec<[usize; 16]>;

/// All rows, or all columns.
struct Lines<'a> {
    noun: &'static str,
    houses: &'a [House<'a>],
}

impl Lines<'_> {
    /// "rows 1 and 5"
    fn name(&self, lines: u32) -> String {
        format!("{} {}", self.noun, prose::and(bits(lines.into()).map(|line| line + 1)))
    }

    /// The places for a digit where some of these lines meet some of the crossing ones.
    fn cells_for(&self, digit: Digit, lines: u32, crossing: u32) -> Cells {
        let mut cells = Cells::new();
        for house in bits(lines.into()).map(|line| &self.houses[line]) {
            house.cells_at(house.places(digit) & crossing).for_each(|cell| cells.push(cell));
        }
        cells
    }
}

/// Some base lines, and the cover lines that cross them. Both are bitsets.
#[derive(Clone, Copy)]
struct Fish<'a> {
    digit: Digit,
    bases: (&'a Lines<'a>, u32),
    covers: (&'a Lines<'a>, u32),
}

impl Fish<'_> {
    fn base_cells(&self, crossing: u32) -> Cells {
        self.bases.0.cells_for(self.digit, self.bases.1, crossing)
    }

    /// The places in the cover lines that are in no base line.
    fn victims(&self) -> Cells {
        self.covers.0.cells_for(self.digit, self.covers.1, !self.bases.1)
    }

    /// The fewest places that a base line has in the cover lines.
    fn thinnest_base(&self) -> u32 {
        let (lines, chosen) = self.bases;
        let places = bits(chosen.into()).map(|line| lines.houses[line].places(self.digit));
        places.map(|places| (places & self.covers.1).count_ones()).min().unwrap_or(0)
    }

    fn in_words(&self, board: &Board) -> String {
        let [bases, covers] = [self.bases, self.covers].map(|(lines, chosen)| lines.name(chosen));
        format!("In {bases}, {} fits only in {covers}", board.digit(self.digit))
    }
}

/// Visits each `count` lines whose places for a digit lie in at most `most` crossing lines.
fn each(board: &Board, count: usize, most: usize, visit: &mut dyn FnMut(Fish) -> Flow) -> Flow {
    let (rows, columns) = board.rows_and_columns();
    let rows = Lines { noun: "rows", houses: rows };
    let columns = Lines { noun: "columns", houses: columns };
    for digit in board.digits().iter() {
        for (bases, covers) in [(&rows, &columns), (&columns, &rows)] {
            let places: SmallVec<[_; 9]> =
                bases.houses.iter().map(|house| house.places(digit)).enumerate().collect();
            subsets_within(&places, count, most, &mut |chosen, covered| {
                let chosen = chosen.iter().map(|line| 1 << line).sum();
                visit(Fish { digit, bases: (bases, chosen), covers: (covers, covered) })
            })?;
        }
    }
    Ok(())
}

pub(crate) fn plain(board: &Board, steps: &mut StepCollector, count: usize) -> Flow {
    each(board, count, count, &mut |fish| {
        let effect = Effect::Eliminate(fish.victims().iter().map(|&it| (it, fish.digit)).collect());
        steps.offer(&fish.base_cells(!0), effect, || fish.in_words(board))
    })
}

/// A fish but for a few places, its fins. What both the fish and the fins would rule out is false.
pub(crate) fn finned(board: &Board, steps: &mut StepCollector, count: usize) -> Flow {
    each(board, count, count + MAX_FIN_LINES, &mut |whole| {
        let (lines, crossed) = whole.covers;
        let crossing: SmallVec<[_; 6]> = bits(crossed.into()).map(|line| ((), 1 << line)).collect();
        subsets_within(&crossing, count, count, &mut |_, covered| {
            steps.budget.spend(10)?;
            offer_finned(board, steps, Fish { covers: (lines, covered), ..whole }, count)
        })
    })
}

fn offer_finned(board: &Board, steps: &mut StepCollector, fish: Fish, count: usize) -> Flow {
    let (finned, rating) = steps.running;
    // Without its fins, a sashimi fish would fall apart into singles.
    let name = match (fish.thinnest_base(), count) {
        (0, _) => return Ok(()),
        (1, 2) => "Sashimi X-Wing",
        (1, 3) => "Sashimi Swordfish",
        (1, _) => "Sashimi Jellyfish",
        _ => finned,
    };
    let fins = fish.base_cells(!fish.covers.1);
    let mut eliminations = board.seeing(&fins, fish.digit);
    if eliminations.is_empty() {
        return Ok(());
    }
    let victims = fish.victims();
    eliminations.retain(|(cell, _)| victims.contains(cell));
    steps.offer_as((name, rating), &fish.base_cells(!0), Effect::Eliminate(eliminations), || {
        let fins = board.cell_choice(&fins);
        format!("{}, unless it is in the fin at {fins}", fish.in_words(board))
    })
}
