//! Depth-first search with propagation, for any rules.
//!
//! It learns where to branch: the cells of a rule that fails gain weight, and the cell with the
//! most weight for each of its digits is tried next.

use super::{Halt, Start, Turn};
use crate::sudoku::propagate::{Domains, Network, Origin};
use crate::sudoku::{Digits, Rules};

/// Each conflict weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.0002;

pub(super) fn run(rules: &Rules, start: Start, turn: &mut Turn) -> Result<(), Halt> {
    let (network, cells) = (rules.network(), rules.cell_count());
    let mut weights = vec![1.0; cells];
    for (_, propagator) in network.propagators.iter().filter(|it| it.0 != Origin::Units) {
        let cells = propagator.cells();
        cells.iter().for_each(|&cell| weights[cell] += 1.0 / cells.len() as f32);
    }
    let mut search = Search {
        rules,
        network,
        domains: Domains { digits: start.domains(), changed: (0..cells).collect() },
        pending: vec![0; network.watchers(0).len()],
        trail: Vec::new(),
        weights,
        bump: 1.0,
    };
    (0..network.propagators.len())
        .for_each(|index| search.pending[index / 64] |= 1 << (index % 64));
    if search.domains.digits.iter().any(|digits| digits.is_empty()) || !search.propagate(turn)? {
        return Ok(());
    }
    search.explore(turn)
}

struct Search<'a> {
    rules: &'a Rules,
    network: &'a Network,
    domains: Domains,
    /// A bitset of the propagators that have not seen the latest changes.
    pending: Vec<u64>,
    /// The domains at each open branch.
    trail: Vec<Digits>,
    weights: Vec<f32>,
    bump: f32,
}

impl Search<'_> {
    /// Recurses once for each cell that it fixes.
    fn explore(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        while let Some(cell) = self.choose() {
            let digit = Digits::only(self.domains[cell].lowest());
            let mark = self.trail.len();
            self.trail.extend_from_slice(&self.domains.digits);
            if self.assume(cell, digit, turn)? {
                self.explore(turn)?;
            }
            self.domains.digits.copy_from_slice(&self.trail[mark..]);
            self.trail.truncate(mark);
            if !self.assume(cell, self.domains[cell] - digit, turn)? {
                return Ok(());
            }
        }
        turn.found(|| self.domains.digits.iter().map(|digits| digits.lowest()).collect())
    }

    fn choose(&self) -> Option<usize> {
        let (mut best, mut best_score) = (None, -1.0);
        for (cell, (digits, weight)) in self.domains.digits.iter().zip(&self.weights).enumerate() {
            if digits.is_open() && *weight > best_score * 2.0 {
                let score = weight / digits.len() as f32;
                if score > best_score {
                    (best, best_score) = (Some(cell), score);
                }
            }
        }
        best
    }

    fn assume(&mut self, cell: usize, digits: Digits, turn: &mut Turn) -> Result<bool, Halt> {
        turn.spend(self.weights.len() as u64 / 8)?;
        self.domains.digits[cell] = digits;
        self.domains.changed.push(cell);
        let is_alive = self.propagate(turn)?;
        if !is_alive {
            self.blame(&[cell]);
        }
        Ok(is_alive)
    }

    /// Whether the rules can still be kept, as far as propagation shows.
    fn propagate(&mut self, turn: &mut Turn) -> Result<bool, Halt> {
        let mut steps = 0;
        let is_alive = 'settled: loop {
            while let Some(cell) = self.domains.changed.pop() {
                self.pending
                    .iter_mut()
                    .zip(self.network.watchers(cell))
                    .for_each(|(all, new)| *all |= new);
                let digits = self.domains[cell];
                if !digits.is_open() {
                    steps += 4;
                    let peers = self.rules.peers(cell);
                    if let Some(&peer) =
                        peers.iter().find(|&&it| self.domains.remove(it, digits).is_err())
                    {
                        self.blame(&[cell, peer]);
                        break 'settled false;
                    }
                }
            }
            let Some(word) = self.pending.iter().position(|&word| word != 0) else { break true };
            let index = word * 64 + self.pending[word].trailing_zeros() as usize;
            self.pending[word] &= self.pending[word] - 1;
            let propagator = &self.network.propagators[index].1;
            steps += propagator.cells().len() as u64;
            if propagator.narrow(&mut self.domains).is_err() {
                self.blame(propagator.cells());
                break false;
            }
        };
        self.domains.changed.clear();
        self.pending.fill(0);
        turn.spend(steps)?;
        Ok(is_alive)
    }

    fn blame(&mut self, cells: &[usize]) {
        let share = self.bump / cells.len() as f32;
        cells.iter().for_each(|&cell| self.weights[cell] += share);
        self.bump *= GROWTH;
        if self.bump > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight /= self.bump);
            self.bump = 1.0;
        }
    }
}
