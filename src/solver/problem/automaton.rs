//! A rule that is checked by reading the values of some variables in turn.

use std::fmt;
use std::sync::Arc;

use super::{Diagram, Values, Var};

/// What is remembered of the values so far. It starts as zeros.
pub(crate) type State = [i32; 3];

type Step = dyn Fn(State, usize, i32) -> Option<State> + Send + Sync;

#[derive(Clone)]
pub struct Automaton {
    pub vars: Vec<Var>,
    /// Gives the state after the value at an index, or none if the rule is broken by then.
    step: Arc<Step>,
}

impl Automaton {
    pub fn new(
        vars: Vec<Var>,
        step: impl Fn(State, usize, i32) -> Option<State> + Send + Sync + 'static,
    ) -> Automaton {
        Automaton { vars, step: Arc::new(step) }
    }

    pub fn diagram(&self, options: impl Fn(Var) -> Values) -> Diagram {
        let step = |state, index, value| (self.step)(state, index, i32::from(value));
        let domains = Vec::from_iter(self.vars.iter().map(|&var| options(var)));
        Diagram::explore(&domains, State::default(), step)
    }

    /// The states before each variable and after the last, each list in order, for as long as the
    /// caller takes them. Each variable holds one of its `options`.
    pub fn layers(&self, options: impl Fn(Var) -> Values) -> impl Iterator<Item = Vec<State>> {
        let mut vars = self.vars.iter().enumerate();
        std::iter::successors(Some(vec![State::default()]), move |states| {
            let (index, &var) = vars.next()?;
            let moves =
                states.iter().flat_map(|&state| options(var).iter().map(move |it| (state, it)));
            let mut next: Vec<State> = moves
                .filter_map(|(state, value)| (self.step)(state, index, value.into()))
                .collect();
            next.sort_unstable();
            next.dedup();
            Some(next)
        })
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Automaton").field(&self.vars).finish()
    }
}
