use crate::UnitKind;
use crate::logic::Board;
use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, StepCollector};

pub(crate) fn last_cell(board: &Board, steps: &mut StepCollector) -> Flow {
    for house @ House { unit, .. } in &board.houses {
        if let Some(cell) = house.only_cell(house.open_places())
            && unit.cells.iter().all(|&other| other == cell || !board.is_empty(other))
            && board.candidates[cell].len() == 1
        {
            let effect = Effect::Place((cell, board.candidates[cell].lowest()));
            let reason = || format!("Only one cell of {unit} is empty");
            steps.offer(&unit.cells, effect, reason)?;
        }
    }
    Ok(())
}

pub(crate) fn hidden(board: &Board, steps: &mut StepCollector) -> Flow {
    // Boxes are easier, so with them first no step is put into words in vain.
    let is_box = |house: &&House| house.unit.kind == UnitKind::Box;
    let boxes = board.houses.iter().filter(is_box).map(|house| (house, 12));
    let others = board.houses.iter().filter(|it| !is_box(it)).map(|house| (house, 15));
    for (house @ House { unit, .. }, rating) in boxes.chain(others) {
        for digit in board.digits().iter() {
            let Some(cell) = house.only_cell(house.places(digit)) else { continue };
            let effect = Effect::Place((cell, digit));
            let reason =
                || format!("In {unit}, there is only one place for {}", board.digit(digit));
            steps.offer_as(("Hidden Single", rating), &unit.cells, effect, reason)?;
        }
    }
    Ok(())
}

pub(crate) fn naked(board: &Board, steps: &mut StepCollector) -> Flow {
    for cell in board.open_cells().filter(|&cell| board.candidates[cell].len() == 1) {
        let effect = Effect::Place((cell, board.candidates[cell].lowest()));
        let reason = || format!("Every other digit is ruled out of {}", board.pos(cell));
        steps.offer(&[cell], effect, reason)?;
    }
    Ok(())
}
