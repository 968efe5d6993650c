//! Sums that follow from the stated ones, because every house has the same total.
//!
//! An area of whole houses, less the cages inside it, leaves its "innies". The cages that cover it,
//! less the area, leave its "outies".

use std::f64::consts::TAU;

use base::{bits, prose};
use rustc_hash::FxHashSet;
use solver::Requirement;

use crate::{Geometry, Rules, Unit, UnitKind};

/// An equation that says less than this for each of its cells costs more than it saves.
const LEAST_INFORMATION: f64 = 0.45;
/// Sums that overlap are split into so many layers that do not.
const MAX_LAYERS: usize = 3;
const MAX_EQUATIONS: usize = 100;

/// Each sum with the reason for it.
pub(super) fn sums(rules: &Rules) -> Vec<(String, Requirement)> {
    let are_cells = |vars: &[usize]| vars.iter().all(|&var| var < rules.cell_count());
    let stated = rules.demands().flat_map(|it| it.stated_or_implied()).filter_map(|it| match it {
        Requirement::Sum { plus, minus, total } if minus.is_empty() && are_cells(plus) => {
            Some(Cage { cells: plus, total: *total })
        }
        _ => None,
    });
    let mut cages: Vec<Cage> = stated.collect();
    if cages.is_empty() {
        return Vec::new();
    }
    let mut known: FxHashSet<Equation> = cages.iter().map(Cage::equation).collect();
    // A diagonal or a window is a cage too, and often lies between two others.
    for house in rules.houses().filter(|house| house.kind == UnitKind::Extra) {
        cages.push(Cage { cells: &house.cells, total: house_total(rules) });
    }

    let areas = areas(rules);
    let mut found = Vec::new();
    for layer in layers(&cages, rules) {
        for area in &areas {
            for equation in equations(area, &layer) {
                let information = equation.information(rules.geometry.highest());
                if information >= LEAST_INFORMATION && known.insert(equation.clone()) {
                    found.push((information, area, equation));
                }
            }
        }
    }
    found.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
    found.truncate(MAX_EQUATIONS);
    found.into_iter().map(|(_, area, it)| (it.reason(area, rules), it.into_sum())).collect()
}

fn house_total(rules: &Rules) -> i32 {
    rules.geometry.digits().sum()
}

/// Any cells with a known sum.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cage<'a> {
    cells: &'a [usize],
    total: i32,
}

/// How much of a cage lies inside an area.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlap {
    Whole,
    Most,
    Part,
    Nothing,
}

impl Cage<'_> {
    fn equation(&self) -> Equation {
        let mut plus = self.cells.to_vec();
        plus.sort_unstable();
        Equation { plus, minus: Vec::new(), total: self.total }
    }

    fn overlap(&self, area: &Area) -> Overlap {
        let inside = self.cells.iter().filter(|&&cell| area.holds[cell]).count();
        if inside == 0 {
            Overlap::Nothing
        } else if inside == self.cells.len() {
            Overlap::Whole
        } else if inside * 2 > self.cells.len() {
            Overlap::Most
        } else {
            Overlap::Part
        }
    }
}

/// Sets of cages that do not overlap. Each starts with the cages that no earlier one has.
fn layers<'a>(cages: &[Cage<'a>], rules: &Rules) -> Vec<Vec<Cage<'a>>> {
    let mut layers: Vec<Vec<Cage>> = Vec::new();
    while layers.len() < MAX_LAYERS {
        let (used, new): (Vec<Cage>, Vec<Cage>) =
            cages.iter().partition(|cage| layers.iter().any(|layer| layer.contains(cage)));
        if new.is_empty() {
            break;
        }
        let mut layer = Vec::new();
        let mut is_caged = vec![false; rules.cell_count()];
        for cage in new.into_iter().chain(used) {
            if cage.cells.iter().all(|&cell| !is_caged[cell]) {
                cage.cells.iter().for_each(|&cell| is_caged[cell] = true);
                layer.push(cage);
            }
        }
        layers.push(layer);
    }
    layers
}

/// The cells of `plus`, less those of `minus`, make the total.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Equation {
    plus: Vec<usize>,
    minus: Vec<usize>,
    total: i32,
}

/// The area less the cages that lie wholly inside it, mostly inside it, or inside it at all.
fn equations(area: &Area, cages: &[Cage]) -> Vec<Equation> {
    let overlaps: Vec<Overlap> = cages.iter().map(|cage| cage.overlap(area)).collect();
    let mut weights: Vec<i8> = area.holds.iter().map(|&holds| holds.into()).collect();
    let mut total = area.total;
    let mut equations = Vec::new();
    for taken in [Overlap::Whole, Overlap::Most, Overlap::Part] {
        if !overlaps.contains(&taken) {
            continue;
        }
        for (cage, _) in cages.iter().zip(&overlaps).filter(|&(_, &overlap)| overlap == taken) {
            for &cell in cage.cells {
                weights[cell] -= 1;
            }
            total -= cage.total;
        }
        equations.push(Equation::new(&weights, total));
    }
    equations
}

impl Equation {
    /// Each cell has a weight of 1, 0 or -1.
    fn new(weights: &[i8], total: i32) -> Equation {
        let with = |weight| (0..weights.len()).filter(|&cell| weights[cell] == weight).collect();
        let plus: Vec<usize> = with(1);
        let minus = with(-1);
        if plus.is_empty() {
            Equation { plus: minus, minus: plus, total: -total }
        } else {
            Equation { plus, minus, total }
        }
    }

    /// How surprising it would be for random digits to make the total, in nats for each cell.
    fn information(&self, highest: usize) -> f64 {
        if self.plus.is_empty() && self.minus.is_empty() {
            return if self.total == 0 { 0.0 } else { f64::INFINITY };
        }
        let highest = highest as f64;
        let count = (self.plus.len() + self.minus.len()) as f64;
        let mean = (self.plus.len() as f64 - self.minus.len() as f64) * (highest + 1.0) / 2.0;
        let variance = count * (highest * highest - 1.0) / 12.0;
        let deviation = f64::from(self.total) - mean;
        // The sum is taken to have a normal distribution.
        let surprise = (deviation.powi(2) / variance + (TAU * variance).ln()) / 2.0;
        surprise / count
    }

    fn into_sum(self) -> Requirement {
        Requirement::Sum { plus: self.plus, minus: self.minus, total: self.total }
    }

    fn reason(&self, area: &Area, rules: &Rules) -> String {
        let mut terms = prose::join(self.plus.iter().map(|&cell| rules.pos(cell)), " + ");
        for &cell in &self.minus {
            terms += &format!(" − {}", rules.pos(cell));
        }
        // Only numbers that rise in even steps make such sums.
        let (offset, step) = rules.geometry.numbers.progression().unwrap_or((0, 1));
        let in_numbers = |total: i32, cells: i32| total * step + cells * offset;
        let whole = in_numbers(area.total, area.holds.iter().filter(|&&it| it).count() as i32);
        let rest = in_numbers(self.total, self.plus.len() as i32 - self.minus.len() as i32);
        format!("The total of {} is {whole}, which leaves {terms} = {rest}", area.name)
    }
}

/// Whole houses that do not overlap.
struct Area {
    name: String,
    total: i32,
    /// For each cell.
    holds: Vec<bool>,
}

impl Area {
    fn new(name: String, houses: &[&Unit], rules: &Rules) -> Area {
        let mut holds = vec![false; rules.cell_count()];
        for &cell in houses.iter().flat_map(|house| &house.cells) {
            holds[cell] = true;
        }
        Area { name, total: houses.len() as i32 * house_total(rules), holds }
    }
}

/// Single houses, runs of rows and of columns, and groups of a few boxes.
fn areas(rules: &Rules) -> Vec<Area> {
    let of_kind = |kind| rules.houses().filter(|house| house.kind == kind).collect::<Vec<_>>();
    let mut areas: Vec<Area> =
        rules.houses().map(|house| Area::new(house.name.clone(), &[house], rules)).collect();
    let Geometry { rows, columns, grids, .. } = rules.geometry;
    // The houses of overlapping grids overlap too.
    if grids.is_some() {
        return areas;
    }
    for (kind, noun, count) in
        [(UnitKind::Row, "rows", rows), (UnitKind::Column, "columns", columns)]
    {
        let lines = Some(of_kind(kind)).filter(|lines| lines.len() == count).unwrap_or_default();
        for last in 0..lines.len() {
            for first in 0..last {
                let name = format!("{noun} {} to {}", first + 1, last + 1);
                areas.push(Area::new(name, &lines[first..=last], rules));
            }
        }
    }

    let boxes = of_kind(UnitKind::Box);
    let most_boxes = match boxes.len() {
        ..=9 => 5,
        10..=25 => 2,
        _ => return areas,
    };
    // A group is a bitset of boxes. It grows by a box that comes after all that it has.
    let larger = |&group: &u64| {
        (group.ilog2() as usize + 1..boxes.len()).map(move |index| group | 1 << index)
    };
    let mut groups: Vec<u64> = (0..boxes.len()).map(|index| 1 << index).collect();
    for _ in 2..=most_boxes {
        groups = groups.iter().flat_map(larger).collect();
        for &group in &groups {
            let houses: Vec<&Unit> = bits(group).map(|index| boxes[index]).collect();
            areas.push(Area::new(prose::and(&houses), &houses, rules));
        }
    }
    areas
}
