//! A whole puzzle, solved step by step.

use base::{Budget, Stopped};

use super::step::StepCollector;
use super::techniques::Repertoire;
use super::{Band, Board, Difficulty, Grading, Rating, Step, Uniqueness};

/// The steps for finding a way with named patterns, once a classic puzzle has been rated.
const STEPS_FOR_PATTERNS: u64 = 300_000_000;
/// The steps for telling the band of a variant while an editor waits.
const STEPS_FOR_A_BAND: u64 = 80_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Solved,
    /// No technique applies.
    Stuck,
    /// The steps show that there is no solution.
    Contradiction(String),
    Stopped,
}

impl End {
    pub fn words(&self) -> String {
        match self {
            End::Solved => "The puzzle is solved.".into(),
            End::Stuck => "None of the known techniques finds a further step.".into(),
            End::Contradiction(reason) => format!("There is no solution: {reason}."),
            End::Stopped => "Time ran out before the next step was found.".into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub steps: Vec<Step>,
    pub end: End,
    pub grading: Grading,
    /// Only a puzzle that logic solves has one.
    pub difficulty: Option<Difficulty>,
}

impl Explanation {
    /// The band of each step.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        self.steps.iter().map(|step| self.grading.band(step.rating))
    }

    pub fn hardest(&self) -> Option<usize> {
        hardest(&self.steps)
    }

    /// The step that opens the puzzle up: the hardest on the way to the first tenth of the digits,
    /// of which so many are `to_find`.
    pub fn break_in(&self, to_find: usize) -> Option<usize> {
        let mut found = 0;
        let opening = self.steps.iter().position(|step| {
            found += step.place.len();
            10 * found >= to_find
        });
        hardest(&self.steps[..=opening?])
    }

    /// The band of a puzzle with one solution, if these are the steps by which it is rated.
    pub fn band(&self) -> Option<Band> {
        self.difficulty.map(|it| it.band).or((self.end == End::Stuck).then_some(Band::Extreme))
    }
}

/// The earliest of equals wins.
fn hardest(steps: &[Step]) -> Option<usize> {
    (0..steps.len()).rev().max_by_key(|&index| steps[index].rating)
}

impl Board<'_> {
    /// Takes the steps by which the puzzle is rated, for as long as any is rated at most `most`.
    pub fn explain(self, most: Rating, budget: &Budget) -> Explanation {
        self.explain_after(Vec::new(), most, budget)
    }

    /// The same, where the first `steps` are known.
    fn explain_after(mut self, mut steps: Vec<Step>, most: Rating, budget: &Budget) -> Explanation {
        let grading = Grading::of(self.rules);
        steps.iter().for_each(|step| self.apply(step));
        let end = self.take_steps(Repertoire::for_rating(grading), most, budget, &mut steps);
        let hardest = hardest(&steps).filter(|_| end == End::Solved);
        let difficulty = hardest.map(|index| Difficulty::of(&steps[index], grading));
        Explanation { steps, end, grading, difficulty }
    }

    /// The same for the steps of a band, and of those below it.
    pub fn explain_up_to(self, band: Band, budget: &Budget) -> Explanation {
        let most = Grading::of(self.rules).highest(band);
        self.explain(most, budget)
    }

    /// Enough steps to tell the difficulty. Forcing chains through constraints are slow, and could
    /// only confirm that a variant is extreme, so they are left out.
    pub fn rate(self, budget: &Budget) -> Explanation {
        if self.rules.is_classic() {
            return self.explain(Rating::HIGHEST, budget);
        }
        budget.within(STEPS_FOR_A_BAND, |budget| self.explain_up_to(Band::Expert, budget))
    }

    /// The same difficulty as [`Board::explain`] gives, but with the steps that hints would give.
    pub fn walk_through(self, budget: &Budget) -> Explanation {
        self.walk_through_after(Vec::new(), budget)
    }

    /// The same, where [`Board::explain_up_to`] has found the steps at the `start`.
    pub fn walk_through_after(mut self, start: Vec<Step>, budget: &Budget) -> Explanation {
        let spent_before = budget.spent();
        let rated = self.clone().explain_after(start, Rating::HIGHEST, budget);
        if !self.rules.is_classic() || budget.spent() - spent_before > STEPS_FOR_PATTERNS {
            return rated;
        }
        let common_ground = Repertoire::common_ground();
        let fork = rated.steps.iter().position(|step| step.rating > common_ground);
        let Some(fork) = fork else { return rated };
        let mut steps = rated.steps[..fork].to_vec();
        for step in &steps {
            self.apply(step);
        }
        let end = budget.within(STEPS_FOR_PATTERNS, |budget| {
            self.take_steps(Repertoire::Full, Rating::HIGHEST, budget, &mut steps)
        });
        let is_worse = end == End::Stopped || end == End::Stuck && rated.end == End::Solved;
        if is_worse { rated } else { Explanation { steps, end, ..rated } }
    }

    fn take_steps(
        &mut self,
        repertoire: Repertoire,
        most: Rating,
        budget: &Budget,
        steps: &mut Vec<Step>,
    ) -> End {
        loop {
            if self.uniqueness == Uniqueness::Unknown
                && let Some(reason) = self.dead_end()
            {
                return End::Contradiction(reason);
            }
            if self.is_solved() {
                return End::Solved;
            }
            let search = |board: &Board| {
                StepCollector::new(board, most, budget, &mut |_| true).search(repertoire)
            };
            match self.as_seen(search) {
                Ok(Some(step)) => {
                    self.apply(&step);
                    steps.push(step);
                }
                Ok(None) => return End::Stuck,
                Err(Stopped) => return End::Stopped,
            }
        }
    }
}
