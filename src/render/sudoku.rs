use super::constraints;
use super::svg::{ERROR, MARKS, SOLVED, Svg, centre, stroke};
use crate::sudoku::logic::Step;
use crate::sudoku::{Digit, Digits, Puzzle, Symbols, UnitKind};

/// What is drawn over the puzzle.
#[derive(Default)]
pub(crate) struct Overlay<'a> {
    pub(crate) errors: &'a [usize],
    /// For each cell or for none, as are the candidates.
    pub(crate) digits: &'a [Digit],
    pub(crate) candidates: &'a [Digits],
    pub(crate) step: Option<&'a Step>,
}

pub(crate) fn draw(puzzle: &Puzzle, symbols: &Symbols, overlay: &Overlay) -> String {
    let (rules, size) = (&puzzle.rules, puzzle.size());
    let mut svg =
        Svg::new(size, size, if constraints::has_outside_clues(rules) { 0.95 } else { 0.08 });
    for cell in (0..rules.cell_count())
        .filter(|cell| overlay.step.is_some_and(|step| step.cells.contains(cell)))
    {
        svg.rectangle(
            centre(rules.pos(cell)),
            (1.0, 1.0),
            &format!(r#"{SOLVED} fill="currentColor" fill-opacity="0.13""#),
        );
    }
    constraints::under_the_lines(&mut svg, rules);
    svg.borders(size, size, |pos| Some(pos.index(size)), &stroke(0.015));
    let region = |cell| {
        rules.units_of(cell).find(|unit| unit.kind == UnitKind::Box).map_or(0, |unit| unit.cells[0])
    };
    svg.borders(size, size, |pos| Some(region(pos.index(size))), &stroke(0.06));
    constraints::over_the_lines(&mut svg, rules);

    let height = if symbols.width() > 1 { 0.5 } else { 0.6 };
    for cell in 0..rules.cell_count() {
        let (at, is_wrong) = (centre(rules.pos(cell)), overlay.errors.contains(&cell));
        if is_wrong {
            svg.mark_error(rules.pos(cell));
        }
        match (puzzle.givens[cell], overlay.digits.get(cell)) {
            (0, Some(&digit @ 1..)) => svg.text(at, height, SOLVED, &symbols.name(digit)),
            (0, _) => pencil_marks(&mut svg, puzzle, symbols, cell, overlay),
            (given, _) => svg.text(
                at,
                height,
                &format!(r#"font-weight="bold" {}"#, if is_wrong { ERROR } else { "" }),
                &symbols.name(given),
            ),
        }
    }
    svg.targets((0..rules.cell_count()).map(|cell| (cell, rules.pos(cell))));
    svg.finish()
}

/// The digit that a step places is ringed, and those that it removes are struck out.
fn pencil_marks(svg: &mut Svg, puzzle: &Puzzle, symbols: &Symbols, cell: usize, overlay: &Overlay) {
    let across = (puzzle.size() - 1).isqrt() + 1;
    // A cage's sum takes the top of the cell.
    let (extent, drop) = if puzzle.rules.is_classic() { (0.84, 0.0) } else { (0.6, 0.09) };
    let ((x, y), pitch) = (centre(puzzle.rules.pos(cell)), extent / across as f64);
    for digit in overlay.candidates.get(cell).into_iter().flat_map(|digits| digits.iter()) {
        let offset = |place: usize| (place as f64 - (across - 1) as f64 / 2.0) * pitch;
        let (x, y) = (
            x + offset(usize::from(digit - 1) % across),
            y + drop + offset(usize::from(digit - 1) / across),
        );
        svg.text(
            (x, y),
            pitch * if symbols.width() > 1 { 0.7 } else { 0.9 },
            MARKS,
            &symbols.name(digit),
        );
        let (step, reach) = (overlay.step, pitch * 0.42);
        if step.is_some_and(|step| step.place.contains(&(cell, digit))) {
            svg.circle((x, y), pitch * 0.56, &format!("{SOLVED} {}", stroke(0.03)));
        }
        let is_removed = step.is_some_and(|step| step.eliminate.contains(&(cell, digit)));
        svg.lines(
            is_removed.then_some([(x - reach, y + reach), (x + reach, y - reach)]),
            &format!("{ERROR} {}", stroke(0.035)),
        );
    }
}
