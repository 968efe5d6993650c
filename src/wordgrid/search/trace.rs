//! The depth-first search for one word. It keeps its own stack, so no word is too long for it.

use std::cmp::Reverse;

use base::{Budget, Pos, Stopped};

use super::Searcher;
use crate::{Direction, Path};

/// How a cell takes part in a word.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// How many letters it stands for.
    pub letters: usize,
    pub(crate) is_fault: bool,
}

impl Fit {
    pub fn exact(letters: usize) -> Fit {
        Fit { letters, is_fault: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace<'a> {
    /// In the order in which they are sought.
    pub word: &'a [char],
    /// After this many letters, the search goes back to its first cell and on the other way.
    pub turn: usize,
    /// How many faults a path may have.
    pub faults: usize,
    pub(crate) may_reuse: bool,
    /// Whether to check at each step that enough cells can still be reached.
    pub(crate) is_careful: bool,
    /// Shuffles the order of directions.
    pub seed: Option<u64>,
}

impl<'a> Trace<'a> {
    pub(crate) fn exact(word: &'a [char]) -> Trace<'a> {
        Trace { word, turn: word.len(), faults: 0, may_reuse: false, is_careful: false, seed: None }
    }

    /// The letters still to be found before the turn, or after it before the end.
    fn leg(&self, spelt: usize) -> &'a [char] {
        &self.word[spelt..if spelt < self.turn { self.turn } else { self.word.len() }]
    }

    /// The cells of a whole trace in the order of the word.
    fn unfolded(&self, path: &[usize]) -> Path {
        let turn = if self.turn < self.word.len() { self.turn } else { path.len() };
        path[turn..].iter().rev().chain(&path[..turn]).copied().collect()
    }
}

/// The word as a search from its letter at `anchor` meets it, and the [`Trace::turn`] for that.
pub(crate) fn outwards_from(word: &[char], anchor: usize) -> (Vec<char>, usize) {
    let (before, after) = word.split_at(anchor);
    (after.iter().chain(before.iter().rev()).copied().collect(), after.len())
}

pub(crate) struct Traced {
    pub outcome: Result<(), Stopped>,
    /// The path that spelt most, even if the search was stopped.
    pub furthest: Path,
}

/// A cell of the path, and what remains to be tried after it.
struct Waypoint {
    /// Where the next step starts.
    pos: Pos,
    /// The letters and the faults up to and including this cell.
    spelt: usize,
    faults: usize,
    untried: Untried,
}

/// A stack of directions.
#[derive(Clone, Copy)]
struct Untried {
    directions: [Direction; 8],
    len: usize,
}

impl Untried {
    const NONE: Untried = Untried { directions: Direction::ALL, len: 0 };

    /// They are popped in this order.
    fn of(directions: impl DoubleEndedIterator<Item = Direction>) -> Untried {
        let mut untried = Untried::NONE;
        for direction in directions.rev() {
            untried.directions[untried.len] = direction;
            untried.len += 1;
        }
        untried
    }

    fn pop(&mut self) -> Option<Direction> {
        self.len = self.len.checked_sub(1)?;
        Some(self.directions[self.len])
    }

    fn as_mut_slice(&mut self) -> &mut [Direction] {
        &mut self.directions[..self.len]
    }
}

impl Searcher<'_> {
    /// Reports each path until `visit` says false. `fit` is asked about a cell and the number of
    /// letters spelt before it.
    pub(crate) fn trace(
        &self,
        trace: &Trace,
        starts: impl IntoIterator<Item = usize>,
        fit: impl Fn(usize, usize) -> Option<Fit>,
        budget: &Budget,
        visit: &mut dyn FnMut(&[usize]) -> bool,
    ) -> Traced {
        let grid = self.grid;
        let mut is_used = self.is_used.borrow_mut();
        is_used.resize(grid.cells().len(), false);
        // From a word's last letter, the very first step goes backwards.
        let first_step = |&it: &Direction| if trace.turn == 1 { it.opposite() } else { it };
        let all_steps = Untried::of(self.steps.iter().map(first_step));
        let mut rng = trace.seed.map(fastrand::Rng::with_seed);
        let mut starts = starts.into_iter();
        let mut stack: Vec<Waypoint> = Vec::new();
        let mut path = Path::new();
        // `furthest` is copied only when the search turns back from it.
        let (mut furthest, mut most_spelt, mut is_at_furthest) = (Path::new(), 0, false);

        let outcome = loop {
            if let Err(stopped) = budget.spend(1) {
                break Err(stopped);
            }
            let (pos, came_by, spelt, faults) = if let Some(last) = stack.last_mut() {
                let Some(direction) = last.untried.pop() else {
                    if std::mem::take(&mut is_at_furthest) {
                        furthest.clone_from(&path);
                    }
                    stack.pop();
                    if let Some(cell) = path.pop() {
                        is_used[cell] = false;
                    }
                    continue;
                };
                let Some(next) = grid.step(last.pos, direction, self.rule.edges()) else {
                    continue;
                };
                (next, Some(direction), last.spelt, last.faults)
            } else {
                let Some(cell) = starts.next() else { break Ok(()) };
                (grid.pos(cell), None, 0, 0)
            };

            let cell = pos.index(grid.columns);
            let Some(fit) = fit(cell, spelt) else { continue };
            let (spelt, faults) = (spelt + fit.letters, faults + usize::from(fit.is_fault));
            if faults > trace.faults || is_used[cell] && !trace.may_reuse {
                continue;
            }
            path.push(cell);
            is_used[cell] = true;
            if spelt > most_spelt {
                (most_spelt, is_at_furthest) = (spelt, true);
            }

            let turns = spelt == trace.turn;
            let pos = if turns { grid.pos(path[0]) } else { pos };
            let mut untried = all_steps;
            if spelt >= trace.word.len() {
                if !visit(&trace.unfolded(&path)) {
                    break Ok(());
                }
                untried = Untried::NONE;
            } else if let (Some(direction), true) = (came_by, self.rule.is_straight()) {
                let onwards = if turns { direction.opposite() } else { direction };
                untried = Untried::of(std::iter::once(onwards));
            } else if trace.is_careful {
                untried = self.careful_steps(pos, untried, trace.leg(spelt), &mut is_used, budget);
            } else if let Some(rng) = &mut rng {
                rng.shuffle(untried.as_mut_slice());
            }
            stack.push(Waypoint { pos, spelt, faults, untried });
        };
        for &cell in &path {
            is_used[cell] = false;
        }
        Traced { outcome, furthest: if is_at_furthest { path } else { furthest } }
    }

    /// None if there is no room for `rest`. Else the cell with the fewest ways on goes first, or it
    /// would be cut off.
    fn careful_steps(
        &self,
        from: Pos,
        mut steps: Untried,
        rest: &[char],
        is_used: &mut [bool],
        budget: &Budget,
    ) -> Untried {
        let grid = self.grid;
        if !self.has_room(from.index(grid.columns), rest, is_used, budget) {
            return Untried::NONE;
        }
        let ways_on = |pos: Pos| {
            self.neighbours(pos.index(grid.columns)).filter(|&cell| !is_used[cell]).count()
        };
        steps.as_mut_slice().sort_by_cached_key(|&direction| {
            Reverse(grid.step(from, direction, self.rule.edges()).map(ways_on))
        });
        steps
    }

    /// The first path that `accept` takes.
    pub(crate) fn trace_first(
        &self,
        trace: &Trace,
        starts: impl IntoIterator<Item = usize>,
        fit: impl Fn(usize, usize) -> Option<Fit>,
        budget: &Budget,
        mut accept: impl FnMut(&[usize]) -> bool,
    ) -> Result<Option<Path>, Stopped> {
        let mut found = None;
        let mut visit = |path: &[usize]| {
            found = accept(path).then(|| path.to_vec());
            found.is_none()
        };
        self.trace(trace, starts, fit, budget, &mut visit).outcome?;
        Ok(found)
    }
}
