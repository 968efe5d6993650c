//! Sums that follow from the stated ones, because every house has the same total.
//!
//! An area of whole houses, less the cages inside it, leaves its "innies". The cages that cover it,
//! less the area, leave its "outies".

use std::f64::consts::TAU;

use base::{bits, prose};
use rustc_hash::FxHashSet;
use smallvec::smallvec;
use solver::Requirement;

use crate::{Area, DerivedSum, Equation, Geometry, Rules, Unit, UnitKind};

/// An equation that says less than this for each of its cells costs more than it saves.
const LEAST_INFORMATION: f64 = 0.45;
/// Sums that overlap are split into so many layers that do not.
const MAX_LAYERS: usize = 3;
const MAX_EQUATIONS: usize = 100;

/// Those that say the most come first.
pub(super) fn sums(rules: &Rules) -> Vec<DerivedSum> {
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

    // There are thousands of equations, so only the best are written out.
    let (areas, layers) = (areas(rules), layers(&cages, rules));
    let (highest, house_total) = (rules.geometry.highest(), house_total(rules));
    let mut found = Vec::new();
    for layer in &layers {
        let shares = Vec::from_iter(rules.units.iter().map(|unit| shares(layer, unit)));
        let mut inside = vec![0; layer.len()];
        for area in &areas {
            inside.fill(0);
            for &house in &area.houses {
                inside.iter_mut().zip(&shares[house]).for_each(|(all, own)| *all += own);
            }
            // For each overlap: the cells of such cages inside the area, those outside, and their total.
            let mut by_overlap = [(0, 0, 0); 4];
            for (cage, &inside) in layer.iter().zip(&inside) {
                let (within, beyond, total) = &mut by_overlap[cage.overlap(inside) as usize];
                *within += inside;
                *beyond += cage.cells.len() - inside;
                *total += cage.total;
            }
            let (mut plus, mut minus) = (area.houses.len() * highest, 0);
            let mut total = area.houses.len() as i32 * house_total;
            for taken in [Overlap::Whole, Overlap::Most, Overlap::Part] {
                let (within, beyond, of_cages) = by_overlap[taken as usize];
                (plus, minus, total) = (plus - within, minus + beyond, total - of_cages);
                let information = (within > 0).then(|| information(plus, minus, total, highest));
                found.extend(
                    information
                        .filter(|&it| it >= LEAST_INFORMATION)
                        .map(|it| (it, area, layer, taken)),
                );
            }
        }
    }
    found.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
    let equations = found
        .into_iter()
        .map(|(_, area, layer, taken)| (area, Equation::new(area, layer, taken, rules)));
    let new = equations.filter(|(_, equation)| known.insert(equation.clone()));
    new.take(MAX_EQUATIONS)
        .map(|(area, equation)| DerivedSum { area: area.clone(), equation })
        .collect()
}

/// How many cells of each cage are in the unit.
fn shares(cages: &[Cage], unit: &Unit) -> Vec<usize> {
    let share = |cage: &Cage| cage.cells.iter().filter(|it| unit.cells.contains(it)).count();
    cages.iter().map(share).collect()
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    fn overlap(&self, inside: usize) -> Overlap {
        // Without branches, which could not be predicted.
        let shortfalls = [inside < self.cells.len(), 2 * inside <= self.cells.len(), inside == 0];
        [Overlap::Whole, Overlap::Most, Overlap::Part, Overlap::Nothing]
            [shortfalls.map(usize::from).iter().sum::<usize>()]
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

impl Equation {
    /// The area less the cages that overlap it at least as much as those `taken`.
    fn new(area: &Area, cages: &[Cage], taken: Overlap, rules: &Rules) -> Equation {
        let mut weights = vec![0_i8; rules.cell_count()];
        area.units(rules).flat_map(|house| &house.cells).for_each(|&cell| weights[cell] = 1);
        let mut total = area.houses.len() as i32 * house_total(rules);
        // No two of the cages have a cell in common.
        for cage in cages {
            if cage.overlap(cage.cells.iter().filter(|&&it| weights[it] == 1).count()) <= taken {
                cage.cells.iter().for_each(|&cell| weights[cell] -= 1);
                total -= cage.total;
            }
        }
        let with = |weight| (0..weights.len()).filter(|&cell| weights[cell] == weight).collect();
        let (plus, minus): (Vec<usize>, _) = (with(1), with(-1));
        if plus.is_empty() {
            Equation { plus: minus, minus: plus, total: -total }
        } else {
            Equation { plus, minus, total }
        }
    }
}

/// How surprising it would be for so many random digits, added and subtracted, to make the total, in
/// nats for each cell.
fn information(plus: usize, minus: usize, total: i32, highest: usize) -> f64 {
    if plus + minus == 0 {
        return if total == 0 { 0.0 } else { f64::INFINITY };
    }
    let (highest, count) = (highest as f64, (plus + minus) as f64);
    let mean = (plus as f64 - minus as f64) * (highest + 1.0) / 2.0;
    let variance = count * (highest * highest - 1.0) / 12.0;
    let deviation = f64::from(total) - mean;
    // The sum is taken to have a normal distribution.
    let surprise = (deviation.powi(2) / variance + (TAU * variance).ln()) / 2.0;
    surprise / count
}

impl DerivedSum {
    pub(super) fn requirement(&self) -> Requirement {
        let Equation { plus, minus, total } = self.equation.clone();
        Requirement::Sum { plus, minus, total }
    }

    pub(crate) fn reason(&self, rules: &Rules) -> String {
        let DerivedSum { area, equation: Equation { plus, minus, total } } = self;
        let mut terms = prose::join(plus.iter().map(|&cell| rules.pos(cell)), " + ");
        for &cell in minus {
            terms += &format!(" − {}", rules.pos(cell));
        }
        // Only numbers that rise in even steps make such sums.
        let (offset, step) = rules.geometry.numbers.progression().unwrap_or((0, 1));
        let in_numbers = |total: i32, cells: i32| total * step + cells * offset;
        let whole = area.houses.len() as i32
            * in_numbers(house_total(rules), rules.geometry.highest() as i32);
        let rest = in_numbers(*total, plus.len() as i32 - minus.len() as i32);
        let name = match area.run {
            Some((noun, first)) => format!("{noun} {} to {}", first + 1, first + area.houses.len()),
            None => prose::and(area.units(rules)),
        };
        format!("The total of {name} is {whole}, which leaves {terms} = {rest}")
    }
}

impl Area {
    fn units<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = &'a Unit> {
        self.houses.iter().map(|&house| &rules.units[house])
    }
}

/// Single houses, runs of rows and of columns, and groups of a few boxes.
fn areas(rules: &Rules) -> Vec<Area> {
    let is_house = |&index: &usize| rules.units[index].cells.len() == rules.geometry.highest();
    let houses = (0..rules.units.len()).filter(is_house);
    let of_kind = |kind| Vec::from_iter(houses.clone().filter(|&it| rules.units[it].kind == kind));
    let mut areas =
        Vec::from_iter(houses.clone().map(|it| Area { houses: smallvec![it], run: None }));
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
                areas.push(Area { houses: lines[first..=last].into(), run: Some((noun, first)) });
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
        let area =
            |&group: &u64| Area { houses: bits(group).map(|it| boxes[it]).collect(), run: None };
        areas.extend(groups.iter().map(area));
    }
    areas
}
