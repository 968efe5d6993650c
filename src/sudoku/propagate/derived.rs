//! Sums that follow from the stated ones, because every house has the same total.
//!
//! An area of whole houses, less the cages inside it, leaves its "innies". The cages that cover it,
//! less the area, leave its "outies".

use rustc_hash::FxHashSet;

use super::Sum;
use crate::base::prose;
use crate::sudoku::{Digits, Rules, Unit, UnitKind};

/// A longer equation seldom rules anything out.
const MOST_CELLS: usize = 9;

struct Area {
    name: String,
    houses: i32,
    holds: Vec<bool>,
}

/// Each sum with the reason for it.
pub(super) fn sums(rules: &Rules) -> Vec<(String, Sum)> {
    let mut cages: Vec<(&[usize], i32)> = Vec::new();
    let mut stated = FxHashSet::default();
    let mut is_caged = vec![false; rules.cell_count()];
    for (_, constraint) in rules.binding() {
        let Some(total) = constraint.family().total(constraint) else { continue };
        let mut cells = constraint.cells.clone();
        cells.sort_unstable();
        if cells.iter().all(|&cell| !is_caged[cell]) {
            cells.iter().for_each(|&cell| is_caged[cell] = true);
            cages.push((&constraint.cells, total));
        }
        stated.insert((cells, Vec::new(), total));
    }
    if cages.is_empty() {
        return Vec::new();
    }
    let mut sums = Vec::new();
    for area in areas(rules) {
        // Which cages to take away: those wholly inside, mostly inside, or inside at all.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|inside, all| inside == all, |inside, all| inside * 2 > all, |inside, _| inside > 0];
        for is_taken in choices {
            let mut weights: Vec<i8> = area.holds.iter().map(|&holds| holds.into()).collect();
            let whole = area.houses * Digits::all(rules.size).sum();
            let mut total = whole;
            for &(cells, sum) in &cages {
                if is_taken(cells.iter().filter(|&&cell| area.holds[cell]).count(), cells.len()) {
                    cells.iter().for_each(|&cell| weights[cell] -= 1);
                    total -= sum;
                }
            }
            let with =
                |weight| (0..weights.len()).filter(|&it| weights[it] == weight).collect::<Vec<_>>();
            let equation = match (with(1), with(-1)) {
                (plus, minus) if plus.is_empty() => (minus, plus, -total),
                (plus, minus) => (plus, minus, total),
            };
            let (plus, minus, rest) = &equation;
            let is_useful = total != whole
                && plus.len() + minus.len() <= MOST_CELLS
                && (*rest != 0 || !plus.is_empty());
            if is_useful && stated.insert(equation.clone()) {
                sums.push((
                    reason(&area, whole, &equation, rules),
                    Sum::new(plus, minus, *rest, rules),
                ));
            }
        }
    }
    sums.sort_by_key(|(_, sum)| super::Propagator::cells(sum).len());
    sums
}

fn reason(
    area: &Area,
    whole: i32,
    (plus, minus, total): &(Vec<usize>, Vec<usize>, i32),
    rules: &Rules,
) -> String {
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

/// Single houses, runs of rows and of columns, and connected groups of two to four boxes.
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
    let are_beside =
        |a: usize, b: usize| matches!(rules.pos(a).distance(rules.pos(b)), (0, 1) | (1, 0));
    let touch =
        |a: &Unit, b: &Unit| a.cells.iter().any(|&a| b.cells.iter().any(|&b| are_beside(a, b)));
    let neighbours = |a: &&Unit| {
        (0..boxes.len()).filter(|&it| touch(a, boxes[it])).fold(0, |all, it| all | 1_u64 << it)
    };
    let neighbours: Vec<u64> = boxes.iter().map(neighbours).collect();
    let mut groups: Vec<u64> = (0..boxes.len()).map(|index| 1 << index).collect();
    for _ in 1..if rules.size <= 9 { 4 } else { 2 } {
        let around =
            |group: u64| crate::base::bits(group).fold(0, |all, it| all | neighbours[it]) & !group;
        groups = groups
            .iter()
            .flat_map(|&group| crate::base::bits(around(group)).map(move |it| group | 1 << it))
            .collect();
        groups.sort_unstable();
        groups.dedup();
        areas.extend(groups.iter().map(|&group| {
            let houses: Vec<&Unit> = crate::base::bits(group).map(|index| boxes[index]).collect();
            area(prose::and(&houses), &houses)
        }));
    }
    areas
}
