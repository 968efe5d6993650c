//! Pointing and claiming: a house's places for a digit all see some other cell.

use arrayvec::ArrayVec;

use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, StepCollector};
use crate::logic::{Board, Candidate};
use crate::{Digit, MAX_SIZE, UnitKind};

struct Lock<'a> {
    house: &'a House<'a>,
    digit: Digit,
    cells: Vec<usize>,
    eliminations: Vec<Candidate>,
}

fn locks<'a>(board: &'a Board) -> impl Iterator<Item = Lock<'a>> {
    let of_house =
        move |house| board.digits().iter().filter_map(move |it| Lock::find(board, house, it));
    board.houses.iter().flat_map(of_house)
}

impl<'a> Lock<'a> {
    fn find(board: &Board, house: &'a House<'a>, digit: Digit) -> Option<Lock<'a>> {
        if house.places(digit).count_ones() < 2 {
            return None;
        }
        let cells = ArrayVec::<_, MAX_SIZE>::from_iter(house.cells_for(digit));
        let eliminations = board.seeing(&cells, digit);
        (!eliminations.is_empty()).then(|| Lock {
            house,
            digit,
            cells: cells.to_vec(),
            eliminations,
        })
    }

    fn is_pointing(&self) -> bool {
        self.house.unit.kind == UnitKind::Box
    }

    fn reason(&self, board: &Board) -> String {
        let places = board.cell_choice(&self.cells);
        format!("In {}, {} must be in {places}", self.house.unit, board.digit(self.digit))
    }
}

pub(crate) fn candidates(board: &Board, steps: &mut StepCollector) -> Flow {
    for lock in locks(board) {
        let technique = if lock.is_pointing() { ("Pointing", 26) } else { ("Claiming", 28) };
        let effect = Effect::Eliminate(lock.eliminations.clone());
        steps.offer_as(technique, &lock.cells, effect, || lock.reason(board))?;
    }
    Ok(())
}

/// A lock that leaves one place for its digit in a house of the same kind.
pub(crate) fn direct(board: &Board, steps: &mut StepCollector) -> Flow {
    for lock in locks(board) {
        let technique =
            if lock.is_pointing() { ("Direct Pointing", 17) } else { ("Direct Claiming", 19) };
        let touched = lock.eliminations.iter().flat_map(|&(cell, _)| board.houses_of(cell));
        for other in touched.filter(|other| other.unit.kind == lock.house.unit.kind) {
            let is_left = |it: Candidate| board.has(it) && !lock.eliminations.contains(&it);
            let left = other.places_where(|cell| is_left((cell, lock.digit)));
            let Some(cell) = other.only_cell(left) else { continue };
            steps.offer_as(technique, &lock.cells, Effect::Place((cell, lock.digit)), || {
                format!(
                    "{}, which leaves only one place for it in {}",
                    lock.reason(board),
                    other.unit
                )
            })?;
        }
    }
    Ok(())
}
