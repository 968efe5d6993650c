//! For each variable, the values that it has in some solution.
//!
//! One search asks of variable after variable whether it can hold a value that has not been seen
//! there. It prefers unseen values elsewhere too, so one solution settles many. Each "no" narrows
//! the domains for all later questions. The questions get ever more steps, so that hard ones hold
//! up no easy ones. Between the rounds, clause learning looks for any solution with an unseen value.

use base::Budget;

use super::clause_learning::{Learner, Turn};
use super::depth_first::Search;
use super::{EngineRun, Halt, Solution};
use crate::{Network, Values, Var};

const FIRST_STEPS: u64 = 30_000;
const GROWTH: u64 = 4;
/// A problem with fewer solutions than this is best settled by finding them all.
const MAX_LISTED: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct PossibleValues {
    /// For each variable, the values that it has in a solution that has been found.
    pub proven: Vec<Values>,
    /// For each variable, the values that have been neither found nor ruled out.
    pub undecided: Vec<Values>,
    /// The solutions that have proven something.
    pub solutions: Vec<Solution>,
    /// Whether the caller has decided to spend no more time on them.
    pub is_abandoned: bool,
    /// What a question gets in the present round.
    steps: u64,
}

impl PossibleValues {
    pub fn new(undecided: Vec<Values>) -> PossibleValues {
        let proven = vec![Values::NONE; undecided.len()];
        PossibleValues { proven, undecided, steps: FIRST_STEPS, ..PossibleValues::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.undecided.iter().all(|values| values.is_empty())
    }

    /// Whether there is more to come.
    pub fn is_pending(&self) -> bool {
        !self.is_complete() && !self.is_abandoned
    }

    /// Goes on until they are complete or the budget is spent. `guesses` may well be solutions.
    pub fn advance(&mut self, network: &Network, guesses: &[Solution], budget: &Budget) {
        if !self.is_complete() && self.search(network, guesses, budget).is_ok() {
            self.undecided.fill(Values::NONE);
        }
    }

    fn possible(&self) -> Vec<Values> {
        self.proven.iter().zip(&self.undecided).map(|(&proven, &open)| proven | open).collect()
    }

    /// It succeeds once everything that is still undecided is known to be false.
    fn search(
        &mut self,
        network: &Network,
        guesses: &[Solution],
        budget: &Budget,
    ) -> Result<(), Halt> {
        let unlimited = || EngineRun::new(1, u64::MAX, budget);
        let Some(mut search) = Search::start(network, self.possible(), &mut unlimited())? else {
            return Ok(());
        };
        self.keep(&search.domains.values);
        for guess in guesses {
            search.restore(&self.possible());
            if search.admits(guess, &mut unlimited())? {
                self.prove(guess.clone());
            }
        }
        let mut learner = None;
        while !self.is_complete() {
            let start = budget.spent();
            let mut waiting: Vec<Var> = (0..self.proven.len()).collect();
            waiting.retain(|&var| !self.undecided[var].is_empty());
            if self.list_all(&mut search, self.steps * waiting.len() as u64 / 2, budget)? {
                return Ok(());
            }
            // The variables that have most to do with conflicts narrow the others most.
            while let Some(index) = (0..waiting.len())
                .max_by(|&a, &b| search.weights[waiting[a]].total_cmp(&search.weights[waiting[b]]))
            {
                if !self.settle(&mut search, waiting.swap_remove(index), budget)? {
                    return Ok(());
                }
            }
            let learner =
                learner.get_or_insert_with(|| Learner::new(network, &self.possible(), budget));
            if self.is_complete() || self.learn(learner, budget.spent() - start)? {
                return Ok(());
            }
            self.steps = self.steps.saturating_mul(GROWTH).min(u64::MAX >> 16);
        }
        Ok(())
    }

    /// Says whether it has found, within so many steps, that no solution has an undecided value.
    fn learn(&mut self, learner: &mut Learner, steps: u64) -> Result<bool, Halt> {
        let turn = learner.work(steps, |solution, encoding| {
            self.prove(solution);
            encoding.require_some(self.undecided.iter().copied());
            Ok(())
        });
        match turn {
            Err(Halt::GaveUp) => Ok(false),
            turn => Ok(turn? == Turn::Finished),
        }
    }

    /// Says whether it has seen every solution within so many steps.
    fn list_all(&mut self, search: &mut Search, steps: u64, budget: &Budget) -> Result<bool, Halt> {
        // A list has only one way to complete the variables that do not count.
        let is_partial = search.network.counted < self.proven.len();
        if is_partial || self.solutions.len() > MAX_LISTED / 10 && self.steps == FIRST_STEPS {
            return Ok(false);
        }
        search.restore(&self.possible());
        let (end, found) = budget.within(steps, |budget| {
            let mut engine_run = EngineRun::new(MAX_LISTED, u64::MAX, budget);
            engine_run.listed = Some(Vec::new());
            (search.explore(&mut engine_run), engine_run.listed.unwrap_or_default())
        });
        found.into_iter().for_each(|solution| self.prove(solution));
        Ok(end.is_ok() || budget.poll().map(|()| false)?)
    }

    /// Asks about a variable until it is settled or a question is too hard. Says whether the
    /// problem may still have a solution.
    fn settle(&mut self, search: &mut Search, var: Var, budget: &Budget) -> Result<bool, Halt> {
        while !self.undecided[var].is_empty() {
            let (possible, mut engine_run) =
                (self.possible(), EngineRun::new(1, self.steps, budget));
            search.restore(&possible);
            search.preferred.clone_from(&self.undecided);
            let end =
                search.assume(var, self.undecided[var], &mut engine_run).and_then(|is_alive| {
                    if is_alive { search.explore(&mut engine_run) } else { Ok(()) }
                });
            match end {
                Err(Halt::Enough) => {
                    engine_run.solutions.kept[0].take().into_iter().for_each(|it| self.prove(it))
                }
                Err(Halt::GaveUp) => break,
                Err(Halt::Stopped) => return Err(Halt::Stopped),
                Ok(()) if self.proven[var].is_empty() => return Ok(false),
                Ok(()) => {
                    search.restore(&possible);
                    let mut unlimited = EngineRun::new(1, u64::MAX, budget);
                    search.assume(var, self.proven[var], &mut unlimited)?;
                    self.keep(&search.domains.values);
                }
            }
        }
        Ok(true)
    }

    fn prove(&mut self, solution: Solution) {
        let mut is_news = false;
        for (var, &value) in solution.iter().enumerate() {
            is_news |= !self.proven[var].contains(value);
            self.proven[var] |= Values::only(value);
            self.undecided[var] -= Values::only(value);
        }
        self.solutions.extend(is_news.then_some(solution));
    }

    fn keep(&mut self, possible: &[Values]) {
        self.undecided.iter_mut().zip(possible).for_each(|(open, &values)| *open &= values);
    }
}
