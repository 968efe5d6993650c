use crate::UnitKind;
use crate::logic::Board;
use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, StepCollector};

pub(crate) fn last_cell(board: &Board, steps: &mut StepCollector) -> Flow {
    for house @ House { unit, .. } in &board.houses {
        if let Some(cell) = house.only_cell(house.places_where(|cell| board.is_empty(cell)))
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
    for house @ House { unit, .. } in &board.houses {
        let rating = if unit.kind == UnitKind::Box { 12 } else { 15 };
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
