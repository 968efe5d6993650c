//! The shape of a solve: how hard each step is, where it opens up, and what it never needs.

use std::hash::Hash;
use std::sync::Arc;

use base::{fingerprint, prose};
use sudoku::advice::Clue;
use sudoku::logic::{Band, End, Explanation};
use sudoku::{Findings, variants};

use crate::analysis::SolvingPath;
use crate::sudoku::Sudoku;

const STEPS_FOR_UNUSED: u64 = 150_000_000;
const MAX_NAMED: usize = 12;

/// The names of the clues that the steps can do without.
pub(in crate::sudoku) struct Unused(Findings<String>);

pub(in crate::sudoku) fn of(
    sudoku: Sudoku,
    way: &Explanation,
    unused: Option<&Unused>,
) -> SolvingPath {
    let bands = Vec::from_iter(way.bands());
    let break_in = way.break_in(sudoku.puzzle().empty_cells().count());
    let step = |index: usize| {
        let step = &way.steps[index];
        let changed = step.place.iter().chain(&step.eliminate).map(|&(cell, _)| cell);
        let cell = changed.chain(step.cells.iter().copied()).next();
        let place = cell.map(|cell| format!(" at {}", sudoku.pos(cell))).unwrap_or_default();
        format!("step {} ({}{place}), which is {}", index + 1, step.technique, bands[index])
    };
    let hardest =
        way.hardest().filter(|&it| bands[it] > break_in.map_or(Band::Easy, |first| bands[first]));
    let mut words = Vec::from_iter(break_in.map(|it| format!("The break-in is {}.", step(it))));
    words.extend(hardest.map(|index| format!("The hardest is {}.", step(index))));
    words.extend(unused.and_then(|unused| unused.words(way)));
    SolvingPath {
        techniques: way.steps.iter().map(|step| step.technique).collect(),
        bands,
        break_in,
        unused: unused.filter(|it| it.0.is_complete).map(|it| it.0.items.clone()),
        words,
    }
}

impl Unused {
    /// The givens of a classic puzzle are left to their hovers.
    pub(in crate::sudoku) fn is_asked(sudoku: Sudoku, way: &Explanation) -> bool {
        !sudoku.puzzle().rules.is_classic()
            && super::removals::can_tell_needless(sudoku)
            && !way.steps.is_empty()
            && (way.end == End::Solved || way.end == End::Stuck && band(way) < Band::Extreme)
    }

    /// If it has been worked out before.
    pub(in crate::sudoku) fn recall(sudoku: Sudoku, way: &Explanation) -> Option<Arc<Unused>> {
        sudoku.cx.env.recall(key(sudoku, way))
    }

    pub(in crate::sudoku) fn find(sudoku: Sudoku, way: &Explanation) -> Arc<Unused> {
        let (puzzle, rules) = (sudoku.puzzle(), &sudoku.puzzle().rules);
        let constraints = rules.constraints.iter();
        let constraints =
            constraints.filter(|it| !it.is_fixture() && it.family != variants::REGIONS.id());
        let mut named = Vec::from_iter(
            constraints.map(|it| (Clue::Constraint(it.clone()), it.name(rules.geometry))),
        );
        for cell in puzzle.given_cells() {
            let digit = puzzle.givens[cell];
            named.push((
                Clue::Givens(vec![(cell, digit)]),
                format!("the {}", sudoku.name(cell, digit)),
            ));
        }
        let (clues, names): (Vec<_>, Vec<_>) = named.into_iter().unzip();
        sudoku.cx.env.remember(
            key(sudoku, way),
            |_| 64 * names.len(),
            |budget| {
                let find = |budget: &_| sudoku.rater().unused(puzzle, &clues, band(way), budget);
                let Findings { items, is_complete } = budget.within(STEPS_FOR_UNUSED, find);
                Unused(Findings {
                    items: items.into_iter().map(|it| names[it].clone()).collect(),
                    is_complete,
                })
            },
        )
    }

    fn words(&self, way: &Explanation) -> Option<String> {
        let Findings { items, is_complete } = &self.0;
        let subject = if way.end == End::Solved { "The solve" } else { "So far, the solve" };
        let names = prose::first_few(items, MAX_NAMED);
        let rest = if *is_complete { "" } else { " There was no time to try every clue." };
        match items.len() {
            0 => is_complete.then(|| format!("{subject} needs every clue.")),
            1 => Some(format!("{subject} never needs {names}.{rest}")),
            _ => Some(format!("{subject} can do without any one of these: {names}.{rest}")),
        }
    }
}

fn band(way: &Explanation) -> Band {
    way.bands().max().unwrap_or(Band::Easy)
}

fn key(sudoku: Sudoku, way: &Explanation) -> u128 {
    fingerprint(|hasher| (sudoku.key_for_steps(sudoku.puzzle()), band(way)).hash(hasher))
}
