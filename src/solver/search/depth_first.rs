//! Depth-first search with propagation, for any problem.
//!
//! It learns from conflicts where to branch.

use super::agenda::Agenda;
use super::{EngineRun, Halt, Pause, team};
use crate::{Domains, Network, Origin, Tally, Value, Values, Var};

/// Each conflict weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.002;
/// The share of the blame for a variable that a failed assumption went on to fix.
const FOLLOWER_SHARE: f32 = 0.2;
/// Beyond this the weights are scaled down, so that they stay finite.
const LARGEST_BUMP: f32 = 1e20;
/// In a fixed order, the first variable weighs so many times as much as the last.
const FIRST_TO_LAST: f32 = 32.0;
/// A search asks for more threads after this many steps, by when it has learnt where to branch.
const STEPS_ALONE: u64 = 50_000;

pub(super) fn run(
    network: &Network,
    domains: Vec<Values>,
    engine_run: &mut EngineRun,
    pause: Pause,
) -> Result<(), Halt> {
    let Some(mut search) = Search::start(network, domains, engine_run)? else {
        return Ok(());
    };
    let mut next_offer = engine_run.budget.spent() + STEPS_ALONE;
    while search.advance(engine_run)? {
        pause(engine_run)?;
        if engine_run.budget.spent() > next_offer {
            next_offer += STEPS_ALONE;
            if let helpers @ 1.. = engine_run.spare_threads() {
                return team::finish(search, helpers, engine_run, pause);
            }
        }
    }
    Ok(())
}

/// Before any conflict, the variables of small requirements weigh most.
fn first_weights(network: &Network) -> Vec<f32> {
    let mut weights = vec![1.0; network.structure.domains.len()];
    for (origin, propagator) in &network.propagators {
        if *origin != Origin::Groups {
            for &var in &propagator.vars {
                weights[var] += 1.0 / propagator.vars.len() as f32;
            }
        }
    }
    weights
}

#[derive(Clone)]
pub(super) struct Search<'a> {
    pub(super) network: &'a Network,
    pub(super) domains: Domains,
    /// For each variable or for none, the values that it tries first.
    pub(super) preferred: Vec<Values>,
    agenda: Agenda<'a>,
    /// For each open branch, from the root down, its variable and the values that are still to be
    /// tried.
    untried: Vec<(Var, Values)>,
    /// The domains at each of those branches.
    trail: Vec<Values>,
    /// For each variable, how much it has had to do with conflicts.
    pub(super) weights: Vec<f32>,
    /// The weight of the next conflict.
    bump: f32,
}

/// A part of a search: the solutions within `values` that have one of `rest` in `var`.
pub(super) struct Branch {
    values: Vec<Values>,
    var: Var,
    rest: Values,
}

impl<'a> Search<'a> {
    /// None if propagation alone shows that there is no solution.
    pub(super) fn start(
        network: &'a Network,
        values: Vec<Values>,
        engine_run: &mut EngineRun,
    ) -> Result<Option<Search<'a>>, Halt> {
        let changed = (0..values.len()).collect();
        let mut search = Search {
            network,
            domains: Domains { values: network.confine(values), changed },
            preferred: Vec::new(),
            agenda: Agenda::new(network),
            untried: Vec::new(),
            trail: Vec::new(),
            weights: first_weights(network),
            bump: 1.0,
        };
        let has_values = search.domains.values.iter().all(|values| !values.is_empty());
        Ok((has_values && search.propagate(engine_run)?).then_some(search))
    }

    /// It prefers the earlier variables, and learns nothing from conflicts.
    pub(super) fn in_fixed_order(self) -> Search<'a> {
        let count = self.weights.len();
        let weights = (0..count).map(|var| FIRST_TO_LAST.powf(-(var as f32) / count as f32));
        Search { weights: weights.collect(), bump: 0.0, ..self }
    }

    /// Goes back to domains that have been propagated, and keeps what it has learnt.
    pub(super) fn restore(&mut self, values: &[Values]) {
        self.domains.values.copy_from_slice(values);
        self.untried.clear();
        self.trail.clear();
    }

    /// Whether the guess is a solution within the present domains, which it overwrites.
    pub(super) fn admits(
        &mut self,
        guess: &[Value],
        engine_run: &mut EngineRun,
    ) -> Result<bool, Halt> {
        if guess.iter().zip(&self.domains.values).any(|(&value, values)| !values.contains(value)) {
            return Ok(false);
        }
        self.domains.values = guess.iter().map(|&value| Values::only(value)).collect();
        self.domains.changed.extend(0..guess.len());
        self.propagate(engine_run)
    }

    /// Finds every solution within the present domains.
    pub(super) fn explore(&mut self, engine_run: &mut EngineRun) -> Result<(), Halt> {
        while self.advance(engine_run)? {}
        Ok(())
    }

    /// Goes on to the next domains that propagation does not refute, if there are any.
    pub(super) fn advance(&mut self, engine_run: &mut EngineRun) -> Result<bool, Halt> {
        if let Some((var, value)) = self.choose() {
            let value = Values::only(value);
            self.untried.push((var, self.domains[var] - value));
            self.trail.extend_from_slice(&self.domains.values);
            if self.assume(var, value, engine_run)? {
                return Ok(true);
            }
        } else {
            engine_run.found(|| self.domains.values.iter().map(|it| it.lowest()).collect())?;
            // Other values for the variables that do not count would give the same solution.
            let open = self.untried.partition_point(|&(var, _)| var < self.network.counted);
            self.untried.truncate(open);
            self.trail.truncate(open * self.weights.len());
        }
        while let Some((var, rest)) = self.untried.pop() {
            let mark = self.trail.len() - self.domains.values.len();
            self.domains.values.copy_from_slice(&self.trail[mark..]);
            self.trail.truncate(mark);
            if self.assume(var, rest, engine_run)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives up the open branch that is nearest to the root, and so likely the largest.
    pub(super) fn give_away(&mut self) -> Option<Branch> {
        let (var, rest) = *self.untried.first().filter(|(var, _)| *var < self.network.counted)?;
        self.untried.remove(0);
        let values = self.trail.drain(..self.domains.values.len()).collect();
        Some(Branch { values, var, rest })
    }

    /// Whether propagation leaves anything of the branch to explore.
    pub(super) fn take_over(
        &mut self,
        branch: &Branch,
        engine_run: &mut EngineRun,
    ) -> Result<bool, Halt> {
        self.restore(&branch.values);
        self.assume(branch.var, branch.rest, engine_run)
    }

    /// A heavy variable with few values, or a value that has just two heavy variables in some
    /// house.
    pub(super) fn choose(&self) -> Option<(Var, Value)> {
        let var = self.best_var()?;
        let preferred = self.preferred.get(var).map(|&values| values & self.domains[var]);
        let mut choice =
            (var, preferred.filter(|it| !it.is_empty()).unwrap_or(self.domains[var]).lowest());
        if self.domains[var].len() <= 2 {
            return Some(choice);
        }
        let mut best = self.weights[var] / self.domains[var].len() as f32;
        for house in &self.network.structure.houses {
            let Tally { twice, thrice, .. } =
                Tally::of(house.vars.iter().map(|&it| self.domains[it]));
            for value in (twice - thrice).iter() {
                let mut places =
                    house.vars.iter().copied().filter(|&it| self.domains[it].contains(value));
                let Some((a, b)) = places.next().zip(places.next()) else { continue };
                let score = (self.weights[a] + self.weights[b]) / 4.0;
                let heavier = if self.weights[a] > self.weights[b] { a } else { b };
                if score > best && heavier < self.network.counted {
                    best = score;
                    choice = (heavier, value);
                }
            }
        }
        Some(choice)
    }

    /// The variables that count are fixed first, so that the others have only to be completed.
    pub(super) fn best_var(&self) -> Option<Var> {
        self.heaviest(self.network.counted).or_else(|| self.heaviest(self.weights.len()))
    }

    /// Among the first so many, the first open variable with the most weight for its number of
    /// values.
    fn heaviest(&self, count: usize) -> Option<Var> {
        let vars = self.domains.values[..count].iter().zip(&self.weights).enumerate();
        let (var, _) = vars
            .filter(|(_, (values, _))| values.is_open())
            .map(|(var, (values, weight))| (var, weight / (values.len() as f32 - 1.5)))
            .reduce(|best @ (_, most), next @ (_, score)| if score > most { next } else { best })?;
        Some(var)
    }

    pub(super) fn assume(
        &mut self,
        var: Var,
        values: Values,
        engine_run: &mut EngineRun,
    ) -> Result<bool, Halt> {
        engine_run.spend(self.weights.len() as u64 / 4)?;
        self.domains.values[var] = values;
        self.domains.changed.push(var);
        let is_alive = self.propagate(engine_run)?;
        if !is_alive {
            self.blame(var);
        }
        Ok(is_alive)
    }

    fn propagate(&mut self, engine_run: &mut EngineRun) -> Result<bool, Halt> {
        let is_alive = self.agenda.propagate(&mut self.domains);
        engine_run.spend(self.agenda.steps as u64).map(|()| is_alive)
    }

    fn blame(&mut self, assumed: Var) {
        self.weights[assumed] += self.bump;
        for &var in &self.agenda.fixed {
            self.weights[var] += self.bump * FOLLOWER_SHARE;
        }
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            for weight in &mut self.weights {
                *weight /= self.bump;
            }
            self.bump = 1.0;
        }
    }
}
