//! The depth-first search for one word. It keeps its own stack, so no word is too long for it.

use super::Searcher;
use crate::base::{Budget, Pos, Stopped};
use crate::wordgrid::{Direction, Path};

/// How a cell takes part in a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    /// How many letters it stands for.
    pub(crate) letters: usize,
    pub(crate) is_fault: bool,
}

impl Fit {
    pub(crate) fn exact(letters: usize) -> Fit {
        Fit { letters, is_fault: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace<'a> {
    /// In the order in which they are sought.
    pub(crate) word: &'a [char],
    /// After so many letters, the search goes back to its first cell and on towards the word's start.
    pub(crate) turn: usize,
    /// How many faults a path may have.
    pub(crate) faults: usize,
    pub(crate) may_reuse: bool,
    /// Whether to check at each step that enough cells can still be reached.
    pub(crate) is_careful: bool,
    /// Shuffles the order of directions.
    pub(crate) seed: Option<u64>,
}

impl<'a> Trace<'a> {
    pub(crate) fn exact(word: &'a [char]) -> Trace<'a> {
        Trace { word, turn: word.len(), faults: 0, may_reuse: false, is_careful: false, seed: None }
    }
}

/// The word as a search from its letter at `anchor` meets it, and the [`Trace::turn`] for that.
pub(crate) fn outwards_from(word: &[char], anchor: usize) -> (Vec<char>, usize) {
    (
        word[anchor..].iter().chain(word[..anchor].iter().rev()).copied().collect(),
        word.len() - anchor,
    )
}

struct Frame {
    pos: Pos,
    /// The letters and the faults up to and including this cell.
    spelt: usize,
    faults: usize,
    /// The directions left to try, the next one last.
    untried: ([Direction; 8], usize),
}

impl Searcher<'_> {
    /// Reports each path until `visit` says false. `fit` is asked about a cell and the number of
    /// letters spelt before it. Gives the path that spelt most, and that also when it is stopped.
    pub(crate) fn trace_furthest(
        &self,
        trace: &Trace,
        starts: impl IntoIterator<Item = usize>,
        fit: impl Fn(usize, usize) -> Option<Fit>,
        budget: &Budget,
        visit: &mut dyn FnMut(&[usize]) -> bool,
    ) -> (Result<(), Stopped>, Path) {
        let (grid, mut is_used) = (self.grid, self.is_used.borrow_mut());
        is_used.resize(grid.cells().len(), false);
        let mut all = ([Direction::ALL[0]; 8], self.steps.len());
        for (slot, &step) in all.0.iter_mut().zip(self.steps.iter().rev()) {
            *slot = if trace.turn == 1 { step.opposite() } else { step };
        }
        let mut rng = trace.seed.map(fastrand::Rng::with_seed);
        let (mut stack, mut path): (Vec<Frame>, Path) = Default::default();
        // `furthest` is copied only when the search turns back from it.
        let (mut furthest, mut most_spelt, mut is_at_furthest) = (Path::new(), 0, false);
        let mut starts = starts.into_iter();

        let outcome = loop {
            if let Err(stopped) = budget.spend(1) {
                break Err(stopped);
            }
            let (pos, came_by, spelt, faults) = match stack.last_mut() {
                None => match starts.next() {
                    Some(cell) => (grid.pos(cell), None, 0, 0),
                    None => break Ok(()),
                },
                Some(Frame { untried: (_, 0), .. }) => {
                    if std::mem::take(&mut is_at_furthest) {
                        furthest.clone_from(&path);
                    }
                    stack.pop();
                    path.pop().into_iter().for_each(|cell| is_used[cell] = false);
                    continue;
                }
                Some(Frame { pos, spelt, faults, untried: (directions, left) }) => {
                    *left -= 1;
                    let Some(next) = grid.step(*pos, directions[*left], self.rule.wraps) else {
                        continue;
                    };
                    (next, Some(directions[*left]), *spelt, *faults)
                }
            };
            let cell = pos.index(grid.columns);
            let Some(fit) = fit(cell, spelt).filter(|_| trace.may_reuse || !is_used[cell]) else {
                continue;
            };
            let (spelt, faults) = (spelt + fit.letters, faults + usize::from(fit.is_fault));
            if faults > trace.faults {
                continue;
            }
            path.push(cell);
            is_used[cell] = true;
            if spelt > most_spelt {
                (most_spelt, is_at_furthest) = (spelt, true);
            }
            let (mut untried, from) = (all, if spelt == trace.turn { path[0] } else { cell });
            let pos = if from == cell { pos } else { grid.pos(from) };
            let leg = &trace.word[spelt.min(trace.word.len())..if spelt < trace.turn {
                trace.turn
            } else {
                trace.word.len()
            }];
            match came_by {
                _ if spelt >= trace.word.len() => {
                    untried.1 = 0;
                    let turned: Option<Path> = (trace.turn < spelt).then(|| {
                        path[trace.turn..]
                            .iter()
                            .rev()
                            .chain(&path[..trace.turn])
                            .copied()
                            .collect()
                    });
                    if !visit(turned.as_ref().unwrap_or(&path)) {
                        break Ok(());
                    }
                }
                Some(direction) if self.rule.is_straight() => {
                    untried = ([if from == cell { direction } else { direction.opposite() }; 8], 1)
                }
                _ if !trace.is_careful => {
                    rng.iter_mut().for_each(|rng| rng.shuffle(&mut untried.0[..untried.1]))
                }
                _ if !self.has_room(from, leg, &mut is_used, budget) => untried.1 = 0,
                // The cell with the fewest ways on goes first, or it would be cut off.
                _ => untried.0[..untried.1].sort_by_cached_key(|&direction| {
                    let next =
                        grid.step(pos, direction, self.rule.wraps).map(|it| it.index(grid.columns));
                    std::cmp::Reverse(
                        next.map(|next| self.neighbours(next).filter(|&it| !is_used[it]).count()),
                    )
                }),
            }
            stack.push(Frame { pos, spelt, faults, untried });
        };
        path.iter().for_each(|&cell| is_used[cell] = false);
        (outcome, if is_at_furthest { path } else { furthest })
    }

    pub(crate) fn trace(
        &self,
        trace: &Trace,
        starts: impl IntoIterator<Item = usize>,
        fit: impl Fn(usize, usize) -> Option<Fit>,
        budget: &Budget,
        visit: &mut dyn FnMut(&[usize]) -> bool,
    ) -> Result<(), Stopped> {
        self.trace_furthest(trace, starts, fit, budget, visit).0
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
        self.trace(trace, starts, fit, budget, &mut |path| {
            found = accept(path).then(|| path.to_vec());
            found.is_none()
        })?;
        Ok(found)
    }
}
