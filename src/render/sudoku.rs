use super::constraints;
use super::svg::{ERROR, MARKS, NARROW_MARGIN, SOLVED, Svg, centre, stroke};
use crate::sudoku::logic::Step;
use crate::sudoku::{Digit, Digits, Puzzle, Rules, Symbols, UnitKind};

/// Room for the clues outside the grid.
const WIDE_MARGIN: f64 = 0.95;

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
    let rules = &puzzle.rules;
    let margin = if constraints::has_outside_clues(rules) { WIDE_MARGIN } else { NARROW_MARGIN };
    let mut svg = Svg::new(rules.size, rules.size, margin);
    if let Some(step) = overlay.step {
        let tint = format!(r#"{SOLVED} fill="currentColor" fill-opacity="0.13""#);
        for cell in (0..rules.cell_count()).filter(|cell| step.cells.contains(cell)) {
            svg.cell(rules.pos(cell), &tint);
        }
    }
    constraints::under_the_lines(&mut svg, rules);
    grid_lines(&mut svg, rules);
    constraints::over_the_lines(&mut svg, rules);
    for cell in 0..rules.cell_count() {
        contents(&mut svg, puzzle, symbols, cell, overlay);
    }
    svg.targets((0..rules.cell_count()).map(|cell| (cell, rules.pos(cell))));
    svg.finish()
}

/// Thin lines round the cells, and thick ones round the boxes or regions.
fn grid_lines(svg: &mut Svg, rules: &Rules) {
    let size = rules.size;
    let region = |cell| {
        let unit = rules.units_of(cell).find(|unit| unit.kind == UnitKind::Box);
        unit.map_or(0, |unit| unit.cells[0])
    };
    svg.borders(size, size, |pos| Some(pos.index(size)), &stroke(0.015));
    svg.borders(size, size, |pos| Some(region(pos.index(size))), &stroke(0.06));
}

fn contents(svg: &mut Svg, puzzle: &Puzzle, symbols: &Symbols, cell: usize, overlay: &Overlay) {
    let pos = puzzle.rules.pos(cell);
    let height = if symbols.width() > 1 { 0.5 } else { 0.6 };
    let is_wrong = overlay.errors.contains(&cell);
    if is_wrong {
        svg.mark_error(pos);
    }
    match (puzzle.givens[cell], overlay.digits.get(cell)) {
        (0, Some(&digit @ 1..)) => svg.text(centre(pos), height, SOLVED, &symbols.name(digit)),
        (0, _) => pencil_marks(svg, puzzle, symbols, cell, overlay),
        (given, _) => {
            let colour = if is_wrong { ERROR } else { "" };
            let style = format!(r#"font-weight="bold" {colour}"#);
            svg.text(centre(pos), height, &style, &symbols.name(given));
        }
    }
}

/// The digit that a step places is ringed, and those that it removes are struck out.
fn pencil_marks(svg: &mut Svg, puzzle: &Puzzle, symbols: &Symbols, cell: usize, overlay: &Overlay) {
    let Some(candidates) = overlay.candidates.get(cell) else { return };
    let across = (puzzle.size() - 1).isqrt() + 1;
    // A cage's sum takes the top of the cell.
    let (extent, drop) = if puzzle.rules.is_classic() { (0.84, 0.0) } else { (0.6, 0.09) };
    let pitch = extent / across as f64;
    let height = pitch * if symbols.width() > 1 { 0.7 } else { 0.9 };
    let offset = |place: usize| (place as f64 - (across - 1) as f64 / 2.0) * pitch;
    let (centre_x, centre_y) = centre(puzzle.rules.pos(cell));
    for digit in candidates.iter() {
        let place = usize::from(digit - 1);
        let x = centre_x + offset(place % across);
        let y = centre_y + drop + offset(place / across);
        svg.text((x, y), height, MARKS, &symbols.name(digit));

        let Some(step) = overlay.step else { continue };
        if step.place.contains(&(cell, digit)) {
            svg.circle((x, y), pitch * 0.56, &format!("{SOLVED} {}", stroke(0.03)));
        }
        if step.eliminate.contains(&(cell, digit)) {
            let reach = pitch * 0.42;
            let slash = [(x - reach, y + reach), (x + reach, y - reach)];
            svg.lines([slash], &format!("{ERROR} {}", stroke(0.035)));
        }
    }
}
