//! The constraints that a drawing could stand for.

use base::Pos;

use crate::variants::{self, Family, Numbers, Shape};
use crate::{
    Colour, Constraint, Drawing, DrawingKind, Geometry, Mark, Puzzle, Rules, Spot, validate,
};

/// A place is taken for a centre, an edge or a corner if it is this near, in cells.
const TOLERANCE: f64 = 0.2;

#[derive(Clone, Debug)]
pub struct Reading {
    pub constraint: Constraint,
    /// The index of the drawing.
    pub drawing: usize,
    /// What is left of it. A plain line stays, and so does what has a colour that the rules may name.
    pub look: Option<Drawing>,
    /// Other drawings that the constraint would draw by itself, such as the bulb of a thermometer.
    pub companions: Vec<usize>,
}

impl Reading {
    /// The companions that can go.
    pub fn absorbed<'a>(&'a self, drawings: &'a [Drawing]) -> impl Iterator<Item = usize> {
        self.companions.iter().copied().filter(|&it| !is_coloured(&drawings[it]))
    }
}

fn is_coloured(drawing: &Drawing) -> bool {
    const NEARLY_GREY: u8 = 24;
    let has_hue = |colour: &Colour| {
        let [red, green, blue, _] = colour.0;
        !colour.is_clear() && red.max(green).max(blue) - red.min(green).min(blue) > NEARLY_GREY
    };
    [drawing.colour, drawing.fill].iter().any(has_hue)
}

/// The ways to take the drawing with this index for a constraint of the family that could hold.
pub fn of(index: usize, drawings: &[Drawing], family: &Family, rules: &Rules) -> Vec<Reading> {
    let (drawing, geometry) = (&drawings[index], rules.geometry);
    let Some(numbers) = numbers(&drawing.text, family, geometry) else { return Vec::new() };
    let bare = rules.without_constraints();
    let reading = |constraint: Constraint| {
        let marks = constraint.marks(rules);
        let is_plain =
            matches!(marks[..], [Mark::Line { .. }] | [Mark::Line { .. }, Mark::Label { .. }]);
        let spots = Drawing::on_cells(drawing.kind, constraint.cells(), geometry).spots;
        let look = match drawing.kind {
            DrawingKind::Line if is_plain || is_coloured(drawing) => {
                (!spots.is_empty()).then(|| Drawing { spots, ..drawing.clone() })
            }
            DrawingKind::Circle | DrawingKind::Rectangle => {
                is_coloured(drawing).then(|| drawing.clone())
            }
            _ => None,
        };
        let belongs = |&other: &usize| {
            other != index && marks.iter().any(|it| is_drawn_by(it, &drawings[other], geometry))
        };
        Reading {
            companions: (0..drawings.len()).filter(belongs).collect(),
            constraint,
            drawing: index,
            look,
        }
    };
    let mut all = placements(drawing, family, geometry);
    all.iter_mut().for_each(|it| it.numbers.clone_from(&numbers));
    let mut all =
        Vec::from_iter(all.into_iter().filter(|it| it.validate(&bare).is_ok()).map(reading));
    // A bulb that is drawn says which way the line goes.
    let most = all.iter().map(|it| it.companions.len()).max();
    all.retain(|it| Some(it.companions.len()) == most);
    all
}

/// Whether a full grid keeps the constraint, among these others.
pub fn is_borne_out(constraint: &Constraint, others: &[Constraint], solved: &Puzzle) -> bool {
    let regions = solved.rules.constraints_of(variants::REGIONS.id());
    let all = regions.chain(others).chain([constraint]).cloned().collect();
    constraint.validate(&solved.rules.without_constraints()).is_ok()
        && validate::is_valid(&Puzzle::new(
            solved.rules.with_constraints(all),
            solved.givens.clone(),
        ))
}

/// None if the text does not suit the family. Without a digit in it, it is only the family's sign.
fn numbers(text: &str, family: &Family, geometry: Geometry) -> Option<Vec<i32>> {
    let number = || text.trim().parse().ok().map(|it| vec![it]);
    match family.numbers {
        Numbers::None => (!text.contains(char::is_numeric)).then(Vec::new),
        Numbers::Optional if text.trim().is_empty() => Some(Vec::new()),
        Numbers::Optional | Numbers::One => number(),
        Numbers::Digits => {
            let digits = text.chars().filter(|c| !c.is_whitespace() && *c != ',');
            let digits =
                Option::<Vec<i32>>::from_iter(digits.map(|c| c.to_digit(10).map(|it| it as i32)))?;
            (!digits.is_empty() && geometry.numbers.highest() <= 9).then_some(digits)
        }
    }
}

/// The constraints of the family in the drawing's place, as yet without numbers.
fn placements(drawing: &Drawing, family: &Family, geometry: Geometry) -> Vec<Constraint> {
    let on = |cells: Vec<usize>| Constraint::new(family.id(), None, vec![cells]);
    let is_at = |spot: Spot| spot.distance(drawing.middle()) < 2.0 * TOLERANCE;
    match (drawing.kind, family.shape) {
        (DrawingKind::Line, Shape::WholeGrid) => {
            let is_drawn = |mark: &Mark| is_drawn_by(mark, drawing, geometry);
            let rule = Some(family.whole_grid()).filter(
                |it| matches!(&it.marks(&Rules::classic(geometry))[..], [only] if is_drawn(only)),
            );
            Vec::from_iter(rule)
        }
        (DrawingKind::Line | DrawingKind::Arrow, Shape::Line(_) | Shape::Arrow) => {
            let Some(cells) = cells_along(&drawing.spots, geometry) else { return Vec::new() };
            let has_direction = drawing.kind == DrawingKind::Line
                && on(cells.clone()).marks(&Rules::classic(geometry)).iter().any(|it| {
                    matches!(it, Mark::Bulb { cell, .. } if *cell == cells[0])
                        || matches!(it, Mark::Arrow { .. })
                });
            let backwards = has_direction.then(|| cells.iter().rev().copied().collect());
            [cells].into_iter().chain(backwards).map(on).collect()
        }
        (DrawingKind::Cage | DrawingKind::Shade | DrawingKind::Marks, Shape::Cells) => {
            vec![on(drawing.cells(geometry))]
        }
        (DrawingKind::Circle | DrawingKind::Rectangle | DrawingKind::Text, shape) => {
            let cells = cells_at(drawing.middle(), geometry);
            let outside = |first: usize, step| is_at(Spot::before(geometry.pos(first), step));
            match (shape, cells.len()) {
                (Shape::Cells, 1) if family.numbers != Numbers::Optional => vec![on(cells)],
                (Shape::Domino, 2) if family.keyword == "greater" => {
                    vec![on(vec![cells[1], cells[0]]), on(cells)]
                }
                (Shape::Domino, 2) | (Shape::Corner, 4) => vec![on(cells)],
                (Shape::Lane, 0) => {
                    let lanes = geometry.lanes().filter(|&lane| {
                        geometry.lane(lane).first().is_some_and(|&it| outside(it, lane.0.inwards()))
                    });
                    lanes
                        .map(|lane| Constraint::outside(family.id(), None, lane, geometry))
                        .collect()
                }
                (Shape::Cells, 0) if family.keyword == "sum" => {
                    let starts = geometry.cells().flat_map(|cell| {
                        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| (cell, step))
                    });
                    starts
                        .filter(|&(cell, step)| outside(cell, step))
                        .map(|(cell, step)| on(geometry.ray(cell, step).collect()))
                        .collect()
                }
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

/// The cell that has this spot for its centre, or the two or four that meet there.
fn cells_at(spot: Spot, geometry: Geometry) -> Vec<usize> {
    let lines = |at: f64| match (at - at.round()).abs() {
        ..TOLERANCE => vec![at.round()],
        off if off > 0.5 - TOLERANCE => vec![at.floor(), at.ceil()],
        _ => Vec::new(),
    };
    let spots = lines(spot.row)
        .into_iter()
        .flat_map(|row| lines(spot.column).into_iter().map(move |column| Spot { row, column }));
    spots.map(|it| it.cell(geometry)).collect::<Option<_>>().unwrap_or_default()
}

/// The cells that a line passes through. It may start and end a little off their centres.
fn cells_along(spots: &[Spot], geometry: Geometry) -> Option<Vec<usize>> {
    let mut cells: Vec<usize> = Vec::new();
    for (index, spot) in spots.iter().enumerate() {
        let centre = Spot { row: spot.row.round(), column: spot.column.round() };
        let reach = if index == 0 || index + 1 == spots.len() { 0.49 } else { TOLERANCE };
        let cell = centre.cell(geometry).filter(|_| centre.distance(*spot) <= reach)?;
        let Some(&last) = cells.last() else {
            cells.push(cell);
            continue;
        };
        let (from, (down, right)): (Pos, _) =
            (geometry.pos(last), geometry.pos(last).step_to(geometry.pos(cell)));
        (down == 0 || right == 0 || down.abs() == right.abs()).then_some(())?;
        for step in 1..=down.abs().max(right.abs()) {
            cells.push(geometry.cell(from.shifted((step * down.signum(), step * right.signum())))?);
        }
        (cells.len() <= geometry.area() + 1).then_some(())?;
    }
    Some(cells).filter(|it| it.len() > 1)
}

/// Whether the mark is another picture of what the drawing shows.
fn is_drawn_by(mark: &Mark, drawing: &Drawing, geometry: Geometry) -> bool {
    let is_shape = matches!(drawing.kind, DrawingKind::Circle | DrawingKind::Rectangle)
        && drawing.text.is_empty();
    let is_on =
        |cell: usize| is_shape && drawing.middle().distance(Spot::of(cell, geometry)) < TOLERANCE;
    match (mark, &drawing.spots[..]) {
        (&Mark::Bulb { cell, .. } | &Mark::Ring { cell, .. }, _) => is_on(cell),
        (Mark::Arrow { pill, .. }, _) => pill.iter().any(|&cell| is_on(cell)),
        (&Mark::OutsideClue { first, step: step @ (down, right), .. }, &[from, to]) => {
            let is_along = (to.row - from.row) * down as f64 > 0.0
                && (to.column - from.column) * right as f64 > 0.0;
            drawing.kind == DrawingKind::Arrow
                && is_along
                && from.distance(Spot::before(first, step)) < 0.75
        }
        (&Mark::Diagonal { is_rising }, &[a, b]) => {
            let (bottom, right) = (geometry.rows as f64 + 0.5, geometry.columns as f64 + 0.5);
            let ends = if is_rising {
                [(bottom, 0.5), (0.5, right)]
            } else {
                [(0.5, 0.5), (bottom, right)]
            };
            let ends = ends.map(|(row, column)| Spot { row, column });
            ends == [a, b] || ends == [b, a]
        }
        _ => false,
    }
}
