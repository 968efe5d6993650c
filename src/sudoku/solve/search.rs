//! Depth-first search with propagation, for any rules.
//!
//! It learns from conflicts where to branch, and which of the optional propagators earn their keep.

use super::{Halt, Start, Turn};
use crate::sudoku::propagate::{Domains, Network, Origin};
use crate::sudoku::{Digit, Digits, Rules};

/// Each conflict weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.005;
/// The share of the blame for a cell that a failed assumption went on to fix.
const FOLLOWER_SHARE: f32 = 0.3;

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
        credits: vec![Credit::default(); network.propagators.len()],
        trail: Vec::new(),
        fixed: Vec::new(),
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
    credits: Vec<Credit>,
    /// The domains at each open branch.
    trail: Vec<Digits>,
    /// The cells that the latest assumption has fixed.
    fixed: Vec<usize>,
    weights: Vec<f32>,
    bump: f32,
}

/// A propagator that only repeats what others imply pays for each run, and earns by removing digits.
/// When it has nothing left, it sits out most of its turns.
#[derive(Clone, Copy)]
struct Credit(i32);

impl Default for Credit {
    fn default() -> Credit {
        Credit(200)
    }
}

impl Credit {
    const TURNS_OUT: i32 = 16;

    fn pay(&mut self) -> bool {
        let may_run = self.0 > 0;
        self.0 = match self.0 {
            1 => -Credit::TURNS_OUT,
            credit => credit + if may_run { -1 } else { 1 },
        };
        may_run
    }

    fn earn(&mut self, runs: i32) {
        self.0 = (self.0.max(0) + runs).min(400);
    }
}

impl Search<'_> {
    /// Recurses once for each cell that it fixes.
    fn explore(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        while let Some((cell, digit)) = self.choose() {
            let (digit, mark) = (Digits::only(digit), self.trail.len());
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

    /// A heavy cell with few digits, or a digit that has just two heavy cells in some house.
    fn choose(&self) -> Option<(usize, Digit)> {
        let open = self
            .domains
            .digits
            .iter()
            .zip(&self.weights)
            .enumerate()
            .filter(|(_, it)| it.0.is_open());
        let scores =
            open.map(|(cell, (digits, weight))| (weight / (digits.len() as f32 - 1.5), cell));
        let (_, cell) = scores.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        let mut choice = (cell, self.domains[cell].lowest());
        let mut best = self.weights[cell] / self.domains[cell].len() as f32;
        for house in self.rules.houses().take_while(|_| self.domains[cell].len() > 2) {
            let (mut once, mut twice, mut thrice) = (Digits::NONE, Digits::NONE, Digits::NONE);
            for digits in house.cells.iter().map(|&cell| self.domains[cell]) {
                (once, twice, thrice) =
                    (once | digits, twice | (once & digits), thrice | (twice & digits));
            }
            for digit in (twice - thrice).iter() {
                let mut places =
                    house.cells.iter().copied().filter(|&it| self.domains[it].contains(digit));
                let Some((a, b)) = places.next().zip(places.next()) else { continue };
                let score = (self.weights[a] + self.weights[b]) / 4.0;
                if score > best {
                    (best, choice) =
                        (score, (if self.weights[a] > self.weights[b] { a } else { b }, digit));
                }
            }
        }
        Some(choice)
    }

    fn assume(&mut self, cell: usize, digits: Digits, turn: &mut Turn) -> Result<bool, Halt> {
        turn.spend(self.weights.len() as u64 / 4)?;
        self.domains.digits[cell] = digits;
        self.domains.changed.push(cell);
        let is_alive = self.propagate(turn)?;
        if !is_alive {
            self.blame(cell);
        }
        Ok(is_alive)
    }

    /// Whether the rules can still be kept, as far as propagation shows.
    fn propagate(&mut self, turn: &mut Turn) -> Result<bool, Halt> {
        let mut steps = 0;
        self.fixed.clear();
        let is_alive = 'settled: loop {
            while let Some(cell) = self.domains.changed.pop() {
                self.pending
                    .iter_mut()
                    .zip(self.network.watchers(cell))
                    .for_each(|(all, new)| *all |= new);
                let digits = self.domains[cell];
                if !digits.is_open() {
                    self.fixed.push(cell);
                    if self
                        .rules
                        .peers(cell)
                        .iter()
                        .any(|&peer| self.domains.remove(peer, digits).is_err())
                    {
                        break 'settled false;
                    }
                }
            }
            let Some(word) = self.pending.iter().position(|&word| word != 0) else { break true };
            let index = word * 64 + self.pending[word].trailing_zeros() as usize;
            self.pending[word] &= self.pending[word] - 1;
            let ((origin, propagator), credit) =
                (&self.network.propagators[index], &mut self.credits[index]);
            if matches!(origin, Origin::Constraint(_)) || credit.pay() {
                steps += propagator.cells().len();
                if propagator.narrow(&mut self.domains).is_err() {
                    credit.earn(32);
                    break false;
                } else if !self.domains.changed.is_empty() {
                    credit.earn(8);
                }
            }
        };
        self.domains.changed.clear();
        self.pending.fill(0);
        turn.spend((steps + 4 * self.fixed.len()) as u64)?;
        Ok(is_alive)
    }

    fn blame(&mut self, assumed: usize) {
        self.weights[assumed] += self.bump;
        self.fixed.iter().for_each(|&cell| self.weights[cell] += self.bump * FOLLOWER_SHARE);
        self.bump *= GROWTH;
        if self.bump > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight /= self.bump);
            self.bump = 1.0;
        }
    }
}
