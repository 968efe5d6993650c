//! Runs the propagators until none has more to say, in the order that is likely to take least time.
//!
//! They come in tiers, and the cheaper tiers are settled first. Within a tier each waits for its turn,
//! and so sees many changes at once.

use base::bits;

use crate::propagate::Block;
use crate::{Domains, Narrowed, Network, Origin, Var};

/// A propagator that only repeats what others imply pays 1 for each run, and earns by removing
/// values. When it has nothing left, it sleeps.
mod credit {
    pub(super) const AT_FIRST: i32 = 200;
    pub(super) const MAX: i32 = 400;
    pub(super) const FOR_A_CONFLICT: i32 = 32;
    pub(super) const FOR_A_REMOVAL: i32 = 5;
}

/// The sleepers get another chance after so many propagations.
const NIGHT: u32 = 48;

#[derive(Clone)]
pub(super) struct Agenda<'a> {
    network: &'a Network,
    /// A bitset of the propagators that have not seen the latest changes.
    pending: Vec<Block>,
    rounds: Vec<Round>,
    credits: Vec<i32>,
    until_morning: u32,
    /// The variables that the latest propagation has fixed.
    pub(super) fixed: Vec<Var>,
    /// What it has cost.
    pub(super) steps: usize,
}

/// The propagators of one tier that share a word of the bitset.
#[derive(Clone, Copy)]
struct Round {
    word: usize,
    members: u64,
    awake: u64,
    /// So many rounds belong to cheaper tiers.
    cheaper: usize,
}

impl<'a> Agenda<'a> {
    /// At first, every propagator is pending.
    pub(super) fn new(network: &'a Network) -> Agenda<'a> {
        let mut rounds: Vec<Round> = Vec::new();
        for tier in &network.tiers {
            let cheaper = rounds.len();
            for index in tier.clone() {
                if index == tier.start || index % 64 == 0 {
                    rounds.push(Round { word: index / 64, members: 0, awake: !0, cheaper });
                }
                rounds.last_mut().into_iter().for_each(|it| it.members |= 1 << (index % 64));
            }
        }
        rounds.iter_mut().for_each(|round| round.awake = round.members);
        Agenda {
            network,
            pending: vec![[!0; _]; network.blocks()],
            rounds,
            credits: vec![credit::AT_FIRST; network.propagators.len()],
            until_morning: NIGHT,
            fixed: Vec::new(),
            steps: 0,
        }
    }

    /// Whether the requirements can still be met, as far as propagation shows.
    pub(super) fn propagate(&mut self, domains: &mut Domains) -> bool {
        self.until_morning -= 1;
        if self.until_morning == 0 {
            self.until_morning = NIGHT;
            self.rounds.iter_mut().for_each(|round| round.awake = round.members);
        }
        self.fixed.clear();
        self.steps = 0;
        let settled = self.announce(domains).and_then(|()| self.settle(self.rounds.len(), domains));
        domains.changed.clear();
        self.pending.fill(Block::default());
        self.steps += 4 * self.fixed.len();
        settled.is_ok()
    }

    /// Tells the propagators of the changes, and takes the value of each fixed variable from its peers.
    #[inline]
    fn announce(&mut self, domains: &mut Domains) -> Narrowed {
        let differences = &*self.network.structure.differences;
        while let Some(var) = domains.changed.pop() {
            for (pending, watchers) in self.pending.iter_mut().zip(self.network.watchers(var)) {
                *pending = std::array::from_fn(|word| pending[word] | watchers[word]);
            }
            if !domains[var].is_open() {
                self.fixed.push(var);
                domains.remove_from_all(differences.peers(var), domains[var])?;
            }
        }
        Ok(())
    }

    /// Goes on until nothing is pending in the first so many rounds.
    fn settle(&mut self, rounds: usize, domains: &mut Domains) -> Narrowed {
        let is_due = |pending: &[u64], round: &Round| pending[round.word] & round.awake != 0;
        while let Some(own) =
            self.rounds[..rounds].iter().position(|it| is_due(self.pending.as_flattened(), it))
        {
            let Round { word, awake, cheaper, .. } = self.rounds[own];
            for bit in bits(self.pending.as_flattened()[word] & awake) {
                let index = word * 64 + bit;
                let (origin, propagator) = &self.network.propagators[index];
                self.steps += propagator.cost;
                let outcome = propagator.narrow(domains);
                if !matches!(origin, Origin::Stated(_)) {
                    let earned = match outcome {
                        Err(_) => credit::FOR_A_CONFLICT,
                        Ok(()) if domains.changed.is_empty() => 0,
                        Ok(()) => credit::FOR_A_REMOVAL,
                    };
                    let credit = &mut self.credits[index];
                    *credit = ((*credit - 1).max(0) + earned).min(credit::MAX);
                    self.rounds[own].awake &= !(u64::from(*credit == 0) << bit);
                }
                outcome?;
                self.pending.as_flattened_mut()[word] &= !(1 << bit);
                if !domains.changed.is_empty() {
                    let fixed = self.fixed.len();
                    self.announce(domains)?;
                    // Its own changes seldom let it do more, but it must see each variable that is fixed.
                    self.pending.as_flattened_mut()[word] &=
                        !(u64::from(self.fixed.len() == fixed) << bit);
                    self.settle(cheaper, domains)?;
                }
            }
        }
        Ok(())
    }
}
