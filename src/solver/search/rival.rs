//! Clause learning as a rival of the depth-first search. Each wins by large factors on some problems,
//! and which cannot be told beforehand, so they take turns and the first to finish has the answer.

use super::clause_learning::{Learner, Turn};
use super::{EngineRun, Halt, SolutionCount};
use crate::{Network, Requirement, Values};

/// The search has so many steps without a solution to itself. Most problems need no more.
const HEAD_START: u64 = 3_000_000;
/// After so many, the search has proved poor, and the learner's share grows.
const LATE: u64 = 40_000_000;

/// What the requirements of a problem say of the learner's chances.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Texture {
    /// They only narrow the domains. That leaves a small, dense problem, at which the search is quicker.
    Domains,
    /// Clauses say all that the propagators know.
    Tables,
    /// The propagators know which combinations of different values make a total, and clauses do not.
    Arithmetic,
    /// The propagators see little of how these rules bear on each other.
    Logic,
}

impl Texture {
    fn of(requirement: &Requirement) -> Texture {
        use Requirement::*;
        match requirement {
            Within { .. } => Texture::Domains,
            Pair { .. } | Distinct(_) => Texture::Tables,
            Diagram { .. } | Formula { .. } | Connected(_) => Texture::Logic,
            _ => Texture::Arithmetic,
        }
    }
}

pub(super) struct Rival<'a> {
    network: &'a Network,
    domains: &'a [Values],
    state: State<'a>,
    engine_run: EngineRun<'a>,
    /// How long the search had gone without a solution at the last turn.
    last_turn: u64,
    /// What the learner has spent beyond its share.
    debt: u64,
}

enum State<'a> {
    Waiting,
    Working(Box<Learner<'a>>),
    Won,
    GaveUp,
}

impl<'a> Rival<'a> {
    pub(super) fn new(
        network: &'a Network,
        domains: &'a [Values],
        of: &EngineRun<'a>,
    ) -> Rival<'a> {
        let engine_run = EngineRun::new(of.solutions.limit, u64::MAX, of.budget);
        Rival { network, domains, state: State::Waiting, engine_run, last_turn: 0, debt: 0 }
    }

    /// Takes a turn if one is due, and halts the search once it has won.
    #[inline]
    pub(super) fn offer_turn(&mut self, search: &EngineRun) -> Result<(), Halt> {
        let idle = search.idle_steps();
        self.last_turn = self.last_turn.min(idle);
        // Turns grow, since each starts with a restart.
        if idle < HEAD_START.max(self.last_turn + self.last_turn / 4) {
            Ok(())
        } else {
            self.take_turn(idle)
        }
    }

    #[cold]
    fn take_turn(&mut self, idle: u64) -> Result<(), Halt> {
        let share = self.share(idle - self.last_turn, idle);
        self.last_turn = idle;
        let Some(steps) = share.checked_sub(self.debt) else {
            self.debt -= share;
            return Ok(());
        };
        let budget = self.engine_run.budget;
        if let State::Waiting = self.state {
            self.state = State::Working(Box::new(Learner::new(self.network, self.domains, budget)));
        }
        let State::Working(learner) = &mut self.state else { return Ok(()) };
        let start = budget.spent();
        let outcome = learner.count(steps, &mut self.engine_run);
        self.debt = (budget.spent() - start).saturating_sub(steps);
        match outcome {
            Ok(Turn::Unfinished) => return Ok(()),
            Err(Halt::GaveUp) => {
                self.state = State::GaveUp;
                return Ok(());
            }
            Ok(Turn::Finished) | Err(Halt::Enough) => self.state = State::Won,
            Err(Halt::Stopped) => {}
        }
        Err(Halt::Stopped)
    }

    /// The learner's steps for so many of the search's.
    fn share(&self, steps: u64, idle: u64) -> u64 {
        match (self.network.requirements.iter().map(Texture::of).max(), idle) {
            (None | Some(Texture::Tables), _) => 8 * steps,
            (Some(Texture::Domains | Texture::Arithmetic), ..LATE) => steps / 6,
            (Some(Texture::Domains | Texture::Arithmetic), _) | (Some(Texture::Logic), ..LATE) => {
                steps
            }
            (Some(Texture::Logic), _) => 4 * steps,
        }
    }

    /// What the better of the two has found.
    pub(super) fn outcome(self, of_search: SolutionCount) -> SolutionCount {
        let own = SolutionCount {
            is_finished: matches!(self.state, State::Won),
            ..self.engine_run.solutions
        };
        std::cmp::max_by_key(own, of_search, |it| (it.is_finished, it.count))
    }
}
