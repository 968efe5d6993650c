use sudoku::logic::Step;
use sudoku::{Colour, Digit, Digits, Drawing, Geometry, Puzzle, Rules, Symbols};

use super::painter::Painter;
use super::scene::{Element, Fill, Ink, NARROW_MARGIN, Scene, Shape, Style, Subject, centre};
use super::steps;

const FOG: Colour = Colour::rgb(0xA9B7C6);
const BORDER: f64 = 0.06;
/// A key is printed small, where the cell lines come out heavier.
const KEY_BORDER: f64 = 0.11;

/// What is drawn over the puzzle.
#[derive(Default)]
pub struct Overlay<'a> {
    pub drawings: &'a [Drawing],
    pub errors: &'a [usize],
    /// For each cell or for none, as are the candidates.
    pub digits: &'a [Digit],
    pub candidates: &'a [Digits],
    /// Further candidates, which are drawn as doubtful.
    pub undecided: &'a [Digits],
    /// For each variable or for none, what it may hold. What is hidden is drawn as far as that is settled.
    pub domains: &'a [Digits],
    pub step: Option<&'a Step>,
    pub fog: Option<Fog<'a>>,
}

/// For each cell, whether it is clear.
#[derive(Clone, Copy)]
pub enum Fog<'a> {
    /// As the setter sees it, with the clues showing through.
    Thin(&'a [bool]),
    /// As a solver does.
    Thick(&'a [bool]),
}

pub fn draw(puzzle: &Puzzle, symbols: &Symbols, overlay: &Overlay) -> Scene {
    let rules = &puzzle.rules;
    let mut painter = Painter::new(rules, BORDER);
    painter.constraints(overlay.drawings);
    painter.drawings(overlay.drawings);
    let (mut scene, under_grid, over_grid) = with_found(painter, overlay);
    if let Some(step) = overlay.step {
        let tint = Style::filled(Fill::Ink(0.13)).ink(Ink::Solved);
        for cell in (0..rules.cell_count()).filter(|cell| step.cells.contains(cell)) {
            scene.add(Subject::Cell(cell), Shape::square(rules.pos(cell), 1.0), tint);
        }
    }
    scene.elements.extend(under_grid);
    grid_lines(&mut scene, rules, BORDER);
    scene.elements.extend(over_grid);
    overlay.fog.into_iter().for_each(|fog| cover(&mut scene, rules, fog));
    if let Some(step) = overlay.step {
        steps::links(&mut scene, rules, step);
    }
    for cell in (0..rules.cell_count()).filter(|&cell| !rules.geometry.is_hole(cell)) {
        contents(&mut scene, puzzle, symbols, cell, overlay);
    }
    scene.add_targets();
    scene
}

/// The solution in its boxes or regions. The clues are left out, so that it can be small.
pub fn key(puzzle: &Puzzle, symbols: &Symbols, digits: &[Digit]) -> Scene {
    let (rules, overlay) = (&puzzle.rules, &Overlay { digits, ..Overlay::default() });
    let (mut scene, under_grid, over_grid) = with_found(Painter::new(rules, KEY_BORDER), overlay);
    scene.elements.extend(under_grid);
    grid_lines(&mut scene, rules, KEY_BORDER);
    scene.elements.extend(over_grid);
    for cell in (0..rules.cell_count()).filter(|&cell| !rules.geometry.is_hole(cell)) {
        contents(&mut scene, puzzle, symbols, cell, overlay);
    }
    scene.into_key()
}

/// Adds what has been found besides digits. Gives an empty scene with room for it all, the shapes
/// that go under the grid's lines, and those that go over them.
fn with_found(mut painter: Painter, overlay: &Overlay) -> (Scene, Vec<Element>, Vec<Element>) {
    let rules = painter.rules;
    let Geometry { rows, columns, outside, .. } = rules.geometry;
    outside.iter().for_each(|pos| painter.make_room(centre(pos), 0.5 + NARROW_MARGIN));
    let solved = Vec::from_iter(overlay.digits.iter().map(|&digit| Digits::only(digit)));
    let mut settled = [overlay.domains, &solved].into_iter().filter(|_| !rules.hidden.is_empty());
    if let Some(domains) = settled.find(|it| it.len() == rules.variable_count()) {
        painter.found(domains);
    }
    painter.complete();
    let scene = Scene::new(rows, columns, painter.reach.max(NARROW_MARGIN));
    let (under_grid, over_grid) = painter.finish();
    (Scene { marks_per_cell: rules.geometry.highest(), ..scene }, under_grid, over_grid)
}

fn cover(scene: &mut Scene, rules: &Rules, fog: Fog) {
    let (Fog::Thin(clear) | Fog::Thick(clear)) = fog;
    let mut style = Style::solid(FOG.into()).faded(0.3);
    if let Fog::Thick(_) = fog {
        // A board of characters cannot paint over anything, so what is wholly hidden is taken out.
        scene.elements.retain(|element| match &element.subject {
            Subject::Constraint { cells, .. } => {
                cells.is_empty() || cells.iter().any(|&it| clear[it])
            }
            _ => true,
        });
        style.opacity = None;
    }
    for cell in rules.geometry.cells().filter(|&cell| !clear[cell]) {
        scene.add(Subject::Cell(cell), Shape::square(rules.pos(cell), 1.0), style);
    }
    grid_lines(scene, rules, BORDER);
}

/// Draws thin lines around the cells, and thick ones around the boxes or regions.
fn grid_lines(scene: &mut Scene, rules: &Rules, thickness: f64) {
    let geometry = rules.geometry;
    // Where boxes overlap, a cell is told apart by all that it is in.
    let mut boxes = vec![0_usize; geometry.area()];
    for (index, cells) in rules.regions().into_iter().enumerate() {
        cells
            .into_iter()
            .for_each(|cell| boxes[cell] = boxes[cell].wrapping_mul(1 << 10) + index + 1);
    }
    scene.add_borders(0.015, |pos| geometry.cell(pos));
    scene.add_borders(thickness, |pos| Some(boxes[geometry.cell(pos)?]));
    for (pos, cell) in geometry.outside.iter().zip(geometry.area()..) {
        scene.add(Subject::Cell(cell), Shape::square(pos, 0.999), Style::stroke(0.015));
    }
}

fn contents(scene: &mut Scene, puzzle: &Puzzle, symbols: &Symbols, cell: usize, overlay: &Overlay) {
    let is_wrong = overlay.errors.contains(&cell);
    if is_wrong {
        scene.mark_error(cell, puzzle.rules.pos(cell));
    }
    let (digit, ink) = match (puzzle.givens[cell], overlay.digits.get(cell)) {
        (0, Some(&digit @ 1..)) => (digit, Ink::Solved),
        (0, _) => return pencil_marks(scene, puzzle, symbols, cell, overlay),
        (given, _) => (given, if is_wrong { Ink::Error } else { Ink::Plain }),
    };
    let text = Shape::Text {
        centre: centre(puzzle.rules.pos(cell)),
        size: if symbols.width() > 1 { 0.5 } else { 0.6 },
        is_bold: puzzle.is_given(cell),
        text: symbols.name(digit),
    };
    scene.add(Subject::Cell(cell), text, Style::solid(ink));
}

/// The digit that a step places is ringed, and those that it removes are struck out.
fn pencil_marks(
    scene: &mut Scene,
    puzzle: &Puzzle,
    symbols: &Symbols,
    cell: usize,
    overlay: &Overlay,
) {
    let Some(&candidates) = overlay.candidates.get(cell) else { return };
    let undecided = overlay.undecided.get(cell).copied().unwrap_or(Digits::NONE);
    let pitch = steps::mark_pitch(&puzzle.rules);
    let height = pitch * if symbols.width() > 1 { 0.7 } else { 0.9 };
    for digit in (candidates | undecided).iter() {
        let (x, y) = steps::mark_centre(&puzzle.rules, (cell, digit));
        let mut add = |shape, style| scene.add(Subject::Candidate(cell, digit), shape, style);
        let ink = if candidates.contains(digit) { Ink::Candidate } else { Ink::Undecided };
        add(Shape::text((x, y), height, symbols.name(digit)), Style::solid(ink));

        let Some(step) = overlay.step else { continue };
        if step.place.contains(&(cell, digit)) {
            add(
                Shape::Circle { centre: (x, y), radius: pitch * 0.56 },
                Style::stroke(0.03).ink(Ink::Solved),
            );
        }
        if step.eliminate.contains(&(cell, digit)) {
            let reach = pitch * 0.42;
            let slash = vec![(x - reach, y + reach), (x + reach, y - reach)];
            add(Shape::Path(vec![slash]), Style::stroke(0.035).ink(Ink::Error));
        }
    }
}
