//! Sums that follow from the stated ones, because every house has the same total.
//!
//! An area of whole houses, less the cages inside it, leaves its "innies". The cages that cover it,
//! less the area, leave its "outies".

use rustc_hash::FxHashSet;

use super::Sum;
use crate::base::prose;
use crate::sudoku::{Digits, Rules, Unit, UnitKind};

/// An equation that says less than this for each of its cells costs more than it saves.
const LEAST_INFORMATION: f64 = 0.45;
/// Sums that overlap are split into so many layers that do not.
const MOST_LAYERS: usize = 3;
const MOST_EQUATIONS: usize = 100;

type Cage<'a> = (&'a [usize], i32);

/// The first cells less the second make the total.
type Equation = (Vec<usize>, Vec<usize>, i32);

struct Area {
    name: String,
    houses: i32,
    holds: Vec<bool>,
}

impl Area {
    fn total(&self, rules: &Rules) -> i32 {
        self.houses * Digits::all(rules.size).sum()
    }
}

/// Each sum with the reason for it.
pub(super) fn sums(rules: &Rules) -> Vec<(String, Sum)> {
    let mut cages: Vec<Cage> = rules
        .binding()
        .filter_map(|(_, it)| Some((it.cells.as_slice(), it.family().total(it)?)))
        .collect();
    let sorted = |cells: &[usize]| {
        Vec::from_iter(std::collections::BTreeSet::from_iter(cells.iter().copied()))
    };
    let mut known: FxHashSet<Equation> =
        cages.iter().map(|&(cells, total)| (sorted(cells), Vec::new(), total)).collect();
    let areas = if cages.is_empty() { Vec::new() } else { areas(rules) };
    // A diagonal or a window is a cage too, and often lies between two others.
    let extra = rules.houses().filter(|house| house.kind == UnitKind::Extra && !areas.is_empty());
    cages.extend(extra.map(|house| (house.cells.as_slice(), Digits::all(rules.size).sum())));
    let mut found = Vec::new();
    for layer in layers(&cages, rules) {
        for area in &areas {
            let useful = equations(area, &layer, rules)
                .into_iter()
                .filter(|it| information(it, rules.size) >= LEAST_INFORMATION);
            found.extend(useful.filter(|it| known.insert(it.clone())).map(|it| (area, it)));
        }
    }
    found.sort_by(|a, b| information(&b.1, rules.size).total_cmp(&information(&a.1, rules.size)));
    let build = |(area, it): &(&Area, Equation)| {
        (reason(area, it, rules), Sum::new(&it.0, &it.1, it.2, rules))
    };
    found.iter().take(MOST_EQUATIONS).map(build).collect()
}

/// Sets of cages that do not overlap. Each starts with the cages that no earlier one has.
fn layers<'a>(cages: &[Cage<'a>], rules: &Rules) -> Vec<Vec<Cage<'a>>> {
    let mut layers: Vec<Vec<Cage>> = Vec::new();
    while layers.len() < MOST_LAYERS {
        let (used, new): (Vec<Cage>, Vec<Cage>) =
            cages.iter().partition(|cage| layers.iter().any(|layer| layer.contains(cage)));
        if new.is_empty() {
            break;
        }
        let mut is_caged = vec![false; rules.cell_count()];
        let fits = |cage: &Cage| {
            let fits = cage.0.iter().all(|&cell| !is_caged[cell]);
            cage.0.iter().for_each(|&cell| is_caged[cell] |= fits);
            fits
        };
        layers.push(new.into_iter().chain(used).filter(fits).collect());
    }
    layers
}

/// The area less the cages that lie wholly inside it, mostly inside it, or inside it at all.
fn equations(area: &Area, cages: &[Cage], rules: &Rules) -> Vec<Equation> {
    let mut weights: Vec<i8> = area.holds.iter().map(|&holds| holds.into()).collect();
    let (mut total, mut equations) = (area.total(rules), Vec::new());
    let rank = |&(cells, _): &Cage| match cells.iter().filter(|&&cell| area.holds[cell]).count() {
        0 => 3,
        inside => usize::from(inside < cells.len()) + usize::from(inside * 2 <= cells.len()),
    };
    let ranks: Vec<usize> = cages.iter().map(rank).collect();
    for taken in (0..3).filter(|rank| ranks.contains(rank)) {
        for (&(cells, sum), _) in cages.iter().zip(&ranks).filter(|it| *it.1 == taken) {
            cells.iter().for_each(|&cell| weights[cell] -= 1);
            total -= sum;
        }
        let with =
            |weight| (0..weights.len()).filter(|&it| weights[it] == weight).collect::<Vec<_>>();
        let (plus, minus) = (with(1), with(-1));
        equations.push(if plus.is_empty() { (minus, plus, -total) } else { (plus, minus, total) });
    }
    equations
}

/// How surprising it would be for random digits to make the total, in nats for each cell.
fn information((plus, minus, total): &Equation, size: usize) -> f64 {
    let (count, size) = ((plus.len() + minus.len()) as f64, size as f64);
    if count == 0.0 {
        return if *total == 0 { 0.0 } else { f64::INFINITY };
    }
    let (mean, variance) = (
        (plus.len() as f64 - minus.len() as f64) * (size + 1.0) / 2.0,
        count * (size * size - 1.0) / 12.0,
    );
    ((f64::from(*total) - mean).powi(2) / variance + (std::f64::consts::TAU * variance).ln())
        / 2.0
        / count
}

fn reason(area: &Area, (plus, minus, total): &Equation, rules: &Rules) -> String {
    let whole = area.total(rules);
    let names =
        |cells: &[usize], sign| prose::join(cells.iter().map(|&cell| rules.pos(cell)), sign);
    let less =
        if minus.is_empty() { String::new() } else { format!(" − {}", names(minus, " − ")) };
    format!(
        "The total of {} is {whole}, which leaves {}{less} = {total}",
        area.name,
        names(plus, " + ")
    )
}

/// Single houses, runs of rows and of columns, and groups of a few boxes.
fn areas(rules: &Rules) -> Vec<Area> {
    let area = |name: String, houses: &[&Unit]| {
        let mut holds = vec![false; rules.cell_count()];
        houses.iter().flat_map(|house| &house.cells).for_each(|&cell| holds[cell] = true);
        Area { name, houses: houses.len() as i32, holds }
    };
    let of_kind = |kind| rules.houses().filter(|house| house.kind == kind).collect::<Vec<_>>();
    let mut areas: Vec<Area> =
        rules.houses().map(|house| area(house.name.clone(), &[house])).collect();
    for (kind, noun) in [(UnitKind::Row, "rows"), (UnitKind::Column, "columns")] {
        let lines = of_kind(kind);
        for (first, last) in
            (0..rules.size).flat_map(|last| (0..last).map(move |first| (first, last)))
        {
            areas.push(area(format!("{noun} {} to {}", first + 1, last + 1), &lines[first..=last]));
        }
    }
    let boxes = of_kind(UnitKind::Box);
    let mut groups: Vec<u64> = (0..boxes.len()).map(|index| 1 << index).collect();
    for _ in 1..if rules.size <= 9 { 5 } else { 2 } {
        let larger = |&group: &u64| {
            (group.ilog2() as usize + 1..boxes.len()).map(move |index| group | 1 << index)
        };
        groups = groups.iter().flat_map(larger).collect();
        areas.extend(groups.iter().map(|&group| {
            let houses: Vec<&Unit> = crate::base::bits(group).map(|index| boxes[index]).collect();
            area(prose::and(&houses), &houses)
        }));
    }
    areas
}
