//! Covers a solution with the cages of a killer.
//!
//! Cages of one cell give the whole solution away. They are joined for as long as logic within the
//! band still solves the puzzle, so every puzzle on the way is a fair one.

use super::Rater;
use crate::variants::{self, CAGE};
use crate::{Constraint, Digits, Puzzle};

const MAX_CELLS: usize = 6;
/// Once the band is reached, cages are joined until they have about this many cells on average.
const USUAL_CELLS: f64 = 2.5;

type Cage = Vec<usize>;

/// A killer with no givens that is no harder than the band.
pub(super) fn choose(full: &Puzzle, rater: &Rater, rng: &mut fastrand::Rng) -> Option<Puzzle> {
    let geometry = full.geometry();
    let mut cages: Vec<Cage> = (0..geometry.cell_count()).map(|cell| vec![cell]).collect();
    let mut edges = Vec::from_iter(geometry.pairs((1, 0)).chain(geometry.pairs((0, 1))));
    rng.shuffle(&mut edges);
    let mut is_in_band = false;
    loop {
        let owners = owners(&cages, geometry.cell_count());
        edges.retain(|&[a, b]| may_join(full, &cages[owners[a]], &cages[owners[b]]));
        // Single cells go first, and large cages stay rare.
        let sizes = |at: usize| edges[at].map(|cell| cages[owners[cell]].len());
        let has_single_cell = |at: usize| sizes(at).contains(&1);
        let urgency = |&at: &usize| (!has_single_cell(at), sizes(at).iter().sum::<usize>().max(3));
        let Some(next) = (0..edges.len()).min_by_key(urgency) else { break };
        let are_large = cages.len() as f64 * USUAL_CELLS <= geometry.cell_count() as f64;
        if is_in_band && are_large && !has_single_cell(next) {
            break;
        }
        let [a, b] = edges.remove(next).map(|cell| owners[cell]);
        let mut joined = cages.clone();
        joined[a].extend(&cages[b]);
        joined.swap_remove(b);
        if let Some(difficulty) = rater.rate(&killer(full, &joined)) {
            (cages, is_in_band) = (joined, difficulty.band == rater.band);
        }
        rater.budget.poll().ok()?;
    }
    // A cage of one cell is a given in disguise.
    let single_cells = cages.iter().filter(|cage| cage.len() == 1).count();
    (single_cells <= geometry.rows / 2).then(|| killer(full, &cages))
}

fn owners(cages: &[Cage], cell_count: usize) -> Vec<usize> {
    let mut owners = vec![0; cell_count];
    for (index, cage) in cages.iter().enumerate() {
        cage.iter().for_each(|&cell| owners[cell] = index);
    }
    owners
}

/// A cage shares its digits with itself, so this also tells that the two are not one.
fn may_join(full: &Puzzle, a: &Cage, b: &Cage) -> bool {
    let digits = |cage: &Cage| Digits::from_iter(cage.iter().map(|&cell| full.givens[cell]));
    a.len() + b.len() <= MAX_CELLS.min(full.geometry().highest() - 1)
        && (digits(a) & digits(b)).is_empty()
}

fn killer(full: &Puzzle, cages: &[Cage]) -> Puzzle {
    let mut cages = cages.to_vec();
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    let constraint = |cage: Cage| {
        let total = cage.iter().map(|&cell| i32::from(full.givens[cell])).sum();
        Constraint::new(CAGE.id(), Some(total), vec![cage])
    };
    let constraints =
        full.rules.constraints.iter().cloned().chain(cages.into_iter().map(constraint));
    Puzzle::blank(variants::rules(full.geometry(), constraints.collect()))
}
