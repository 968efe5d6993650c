//! Where a new constraint could go, so that it looks like those that the puzzle has.

use rustc_hash::FxHashSet;

use crate::variants::{self, Numbers, Shape};
use crate::{Constraint, Digit, Digits, Geometry, Rules, Side};

/// So many paths are drawn from each cell, for a family whose cells are free to choose.
const PATHS_PER_CELL: usize = 8;
const USUAL_PATH: usize = 3;
const LONGEST_PATH: usize = 5;
/// So many shapes of one family are copied.
const MAX_MODELS: usize = 6;

const SIDEWAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [(isize, isize); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    Free,
    /// It has a cell in common with another of its kind, or is shorter than they all are.
    Tight,
}

/// Places for each kind of constraint that the puzzle uses. Each has the numbers, and any rule
/// of the setter's own, of a constraint that is there already.
pub(super) fn places(rules: &Rules, room: Room, rng: &mut fastrand::Rng) -> Vec<Constraint> {
    let is_model = |it: &&Constraint| {
        let is_clue = it.family == variants::DEFINED.id()
            || variants::directives().any(|family| family.id() == it.family);
        is_clue && it.names.is_empty() && !it.cells().is_empty() && !it.is_fixture()
    };
    let mut models = Vec::from_iter(rules.constraints.iter().filter(is_model));
    models.sort_by_cached_key(|it| it.noun());
    let mut places = Vec::new();
    for own in models.chunk_by(|a, b| a.noun() == b.noun()) {
        let suits = |place: &Constraint| room_for(place, own, rules) == Some(room);
        places.extend(like(own, rules.geometry, rng).into_iter().filter(suits));
    }
    let mut seen = FxHashSet::default();
    places.retain(|place| seen.insert(place.clone()));
    places
}

/// None where the marks would lie on top of each other.
fn room_for(place: &Constraint, own: &[&Constraint], rules: &Rules) -> Option<Room> {
    let (shape, geometry) = (place.family().shape, rules.geometry);
    let shared = |other: &Constraint| {
        place.all_cells().filter(|&cell| other.all_cells().any(|it| it == cell)).count()
    };
    let covers = |other: &Constraint| shared(other) == place.all_cells().count();
    let is_line = |it: &Constraint| {
        matches!(it.family().shape, Shape::Line(_) | Shape::Arrow | Shape::Domino | Shape::Free)
    };
    let runs_along = |other: &Constraint| {
        let has = |pair: &[usize]| {
            other.cells().windows(2).any(|it| it == pair || it == [pair[1], pair[0]])
        };
        place.cells().windows(2).any(has) && is_line(other)
    };
    if is_line(place) && rules.constraints.iter().any(runs_along) {
        return None;
    }
    let is_free = match shape {
        Shape::Domino | Shape::Corner => {
            rules.constraints.iter().all(|it| it.family().shape != shape || !covers(it))
        }
        _ if place.side.is_some() => {
            rules.constraints.iter().all(|it| it.lane(geometry) != place.lane(geometry))
        }
        _ if is_little_killer(place, geometry) => !own.iter().any(|it| covers(it)),
        _ => {
            let length = |it: &Constraint| it.all_cells().count();
            let is_stub =
                length(place) < own.iter().map(|it| length(it)).fold(USUAL_PATH, usize::min);
            return match own.iter().map(|it| shared(it)).max() {
                Some(0) if !is_stub => Some(Room::Free),
                Some(0 | 1) if !own.iter().any(|it| covers(it)) => Some(Room::Tight),
                _ => None,
            };
        }
    };
    is_free.then_some(Room::Free)
}

fn is_little_killer(constraint: &Constraint, geometry: Geometry) -> bool {
    constraint.family == variants::SUM.id()
        && variants::little_killer(constraint.cells(), geometry).is_some()
}

/// `own` are all of one kind.
fn like(own: &[&Constraint], geometry: Geometry, rng: &mut fastrand::Rng) -> Vec<Constraint> {
    let model = own[0];
    let on = |cells: Vec<usize>| Constraint { groups: vec![cells], side: None, ..model.clone() };
    match model.family().shape {
        _ if model.side.is_some() => {
            let is_used = |side| own.iter().any(|it| it.side == Some(side));
            let lanes = geometry.lanes().filter(|&lane @ (side, _)| {
                (matches!(side, Side::Left | Side::Top) || is_used(side))
                    && !geometry.lane(lane).is_empty()
            });
            lanes.map(|lane| Constraint { side: Some(lane.0), ..on(geometry.lane(lane)) }).collect()
        }
        _ if own.iter().all(|it| is_little_killer(it, geometry)) => {
            let rays = geometry.cells().flat_map(|cell| DIAGONAL.map(|step| (cell, step)));
            let rays = rays.map(|(cell, step)| on(geometry.ray(cell, step).collect()));
            rays.filter(|it| it.cells().len() > 1 && is_little_killer(it, geometry)).collect()
        }
        // A cage is named after its first cell, which should be the one with its total.
        Shape::Cells => {
            let mut all = paths(own, geometry, rng);
            all.iter_mut().for_each(|cells| cells.sort_unstable());
            all.into_iter().map(on).collect()
        }
        Shape::Line(_) | Shape::Arrow => paths(own, geometry, rng).into_iter().map(on).collect(),
        Shape::Domino | Shape::Corner | Shape::Groups | Shape::Free => {
            own.iter().take(MAX_MODELS).flat_map(|model| copies(model, geometry)).collect()
        }
        Shape::Lane | Shape::Map | Shape::WholeGrid => Vec::new(),
    }
}

/// They go diagonally only if one of the setter's lines does.
fn paths(own: &[&Constraint], geometry: Geometry, rng: &mut fastrand::Rng) -> Vec<Vec<usize>> {
    let is_diagonal =
        |pair: &[usize]| geometry.pos(pair[0]).distance(geometry.pos(pair[1])) == (1, 1);
    let may_slant = own[0].family().shape != Shape::Cells
        && own.iter().any(|it| it.cells().windows(2).any(is_diagonal));
    let steps = if may_slant { [SIDEWAYS, DIAGONAL].concat() } else { SIDEWAYS.into() };
    let lengths = own.iter().map(|it| it.all_cells().count());
    let shortest = lengths.clone().min().unwrap_or(1).min(2);
    let longest = lengths.max().unwrap_or(1).min(LONGEST_PATH);
    let mut paths = Vec::new();
    for start in geometry.cells().flat_map(|it| [it; PATHS_PER_CELL]) {
        let mut path = vec![start];
        while path.len() <= longest {
            paths.extend((path.len() >= shortest).then(|| path.clone()));
            let around = steps.iter().filter_map(|&it| geometry.moved(path[path.len() - 1], it));
            let free = Vec::from_iter(around.filter(|cell| !path.contains(cell)));
            let Some(next) = rng.choice(free) else { break };
            path.push(next);
        }
    }
    paths
}

/// The model, turned and mirrored in every way, and moved to every cell.
fn copies(model: &Constraint, geometry: Geometry) -> Vec<Constraint> {
    let origin = geometry.pos(model.cells()[0]);
    let copy = |start: usize, (vertical, horizontal): (isize, isize), is_transposed: bool| {
        let moved = |&cell: &usize| {
            let pos = geometry.pos(cell);
            let down = (pos.row as isize - origin.row as isize) * vertical;
            let right = (pos.column as isize - origin.column as isize) * horizontal;
            geometry.moved(start, if is_transposed { (right, down) } else { (down, right) })
        };
        let groups = model.groups.iter().map(|group| group.iter().map(moved).collect());
        Some(Constraint { groups: groups.collect::<Option<_>>()?, ..model.clone() })
    };
    let ways = geometry.cells().flat_map(|start| DIAGONAL.map(|signs| (start, signs)));
    ways.flat_map(|(start, signs)| [false, true].map(|it| copy(start, signs, it)))
        .flatten()
        .collect()
}

/// The constraint with each set of numbers that may suit the solution.
pub(super) fn numbered(place: &Constraint, solution: &[Digit], rules: &Rules) -> Vec<Constraint> {
    let vars = place.all_cells().map(|it| place.family().reads.var(it, rules));
    let mut digits = Vec::from_iter(vars.map(|var| rules.scale(var).number(solution[var])));
    digits.sort_unstable();
    let total = vec![digits.iter().sum()];
    let choices = match (place.family().numbers, place.family().shape) {
        _ if place.numbers.is_empty() => vec![Vec::new()],
        (Numbers::Digits, _) => vec![digits],
        (_, Shape::Lane) => (0..=rules.geometry.digits().sum()).map(|it| vec![it]).collect(),
        (_, Shape::Cells) => vec![total],
        _ => vec![place.numbers.clone()],
    };
    choices.into_iter().map(|numbers| Constraint { numbers, ..place.clone() }).collect()
}

/// Whether a rule of the setter's own seems to hold in a new place. Going by the formula of its
/// `model` saves compiling it, but is only right if the rule does not ask where its cells are.
pub(super) fn may_hold(place: &Constraint, solution: &[Digit], rules: &Rules) -> bool {
    let model = rules.constraints.iter().find(|it| it.own_rule == place.own_rule);
    let (Some(model), Some(own)) = (model, &place.own_rule) else { return true };
    let moved = |&cell: &usize| model.all_cells().zip(place.all_cells()).find(|it| it.0 == cell);
    let digits = own.statement.cells.iter().map(|it| Some(Digits::only(solution[moved(it)?.1])));
    let formula = &own.statement.formula;
    digits.collect::<Option<Vec<_>>>().is_none_or(|it| !formula.evaluate(it).is_false(formula.root))
}
