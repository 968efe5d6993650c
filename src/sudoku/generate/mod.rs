//! Making new puzzles.

mod cages;
mod givens;
mod grid;
mod regions;
mod title;

use std::ops::RangeInclusive;
use std::sync::Arc;

use base::Budget;

#[cfg(test)]
pub(crate) use self::givens::dig;
pub(crate) use self::grid::random_solution;
pub(crate) use self::grid::solved_grid;
pub use self::title::GeneratedTitle;
use super::logic::{Band, Board, Difficulty, Grading, Rating, Uniqueness};
use super::variants::{self, REGIONS};
use super::{Constraint, Geometry, Puzzle, Rules, Symbols, Symmetry, solve};

const MAX_ATTEMPTS: usize = 2000;
/// A rating is aimed at within each of these distances in turn. Some ratings are rare.
const TOLERANCES: [u8; 5] = [0, 1, 2, 4, 8];
/// The attempts for each tolerance. A grid larger than 9 by 9 gets one, since it takes far longer.
const ATTEMPTS_TO_AIM: usize = 25;
/// Outside these, a puzzle is nearly full or hardly ever turns up.
const USUAL_RATINGS: RangeInclusive<Rating> = Rating(12)..=Rating(90);
/// Regions whose solution takes longer to find may have none.
const STEPS_TO_FILL_REGIONS: u64 = 20_000_000;
/// A variant that takes longer to rate counts as too hard, so that an editor can rate what is made.
const STEPS_TO_RATE_A_VARIANT: u64 = 20_000_000;
/// It has been proven that no usual sudoku with fewer givens is unique.
const FEWEST_GIVENS: usize = 17;

/// The kind of puzzle to make.
pub struct Recipe {
    pub rules: Arc<Rules>,
    pub band: Band,
    /// For a classic puzzle, these count and not the band.
    pub ratings: RangeInclusive<Rating>,
    pub symmetry: Symmetry,
    pub givens: Option<usize>,
    /// A killer has no givens, and so no symmetry.
    pub has_cages: bool,
    /// Each jigsaw gets regions of its own. Its `rules` have no boxes.
    pub is_jigsaw: bool,
}

#[derive(Debug)]
pub struct Generated {
    pub puzzle: Puzzle,
    pub difficulty: Difficulty,
}

impl Recipe {
    pub fn new(rules: Arc<Rules>, band: Band, symmetry: Symmetry) -> Recipe {
        let ratings = band.ratings();
        Recipe { rules, band, ratings, symmetry, givens: None, has_cages: false, is_jigsaw: false }
    }

    /// Whether its puzzles have ratings.
    pub fn is_classic(&self) -> bool {
        self.rules.is_classic() && !self.has_cages && !self.is_jigsaw
    }

    /// Says why there can be no such puzzle, where that is known beforehand.
    pub fn validate(&self, budget: &Budget) -> Result<(), String> {
        let geometry @ Geometry { rows, columns, .. } = self.rules.geometry;
        let cells = geometry.cells().count();
        if solve::any(&self.rules, &self.rules.domains(), budget) == Ok(None) {
            return Err(format!("no {rows} by {columns} grid can keep all of these rules"));
        }
        if !self.symmetry.suits(geometry) {
            return Err(format!(
                "a grid of this shape cannot have {} symmetry",
                self.symmetry.name()
            ));
        }
        match self.givens {
            Some(givens) if givens >= cells => Err(format!(
                "{givens} givens would leave no cell of a {rows} by {columns} grid empty"
            )),
            Some(..FEWEST_GIVENS) if self.rules.is_standard() => {
                Err(format!("a classic sudoku needs at least {FEWEST_GIVENS} givens"))
            }
            Some(givens) if !givens::can_total(&self.symmetry.orbits(geometry), givens) => {
                Err(format!(
                    "{givens} givens cannot have {} symmetry in a {rows} by {columns} grid",
                    self.symmetry.name()
                ))
            }
            _ => Ok(()),
        }
    }

    /// A unique puzzle in the band, if one turns up within the budget and a fixed number of attempts.
    pub fn make(&self, rng: &mut fastrand::Rng, budget: &Budget) -> Option<Generated> {
        self.attempt(&self.rater(self.ratings.clone(), 1.0, budget), MAX_ATTEMPTS, rng)
    }

    /// The same, as near as it gets to a `level` between 0 for the easiest of its kind and 1 for the
    /// hardest.
    pub fn make_at(
        &self,
        level: f64,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Generated> {
        let (lowest, highest) = (self.ratings.start().0, self.ratings.end().0);
        let usual = |it: u8| {
            it.clamp(USUAL_RATINGS.start().0, USUAL_RATINGS.end().0).clamp(lowest, highest)
        };
        let target =
            usual(lowest) + (level * f64::from(usual(highest) - usual(lowest))).round() as u8;
        let attempts = if self.rules.geometry.highest() > 9 { 1 } else { ATTEMPTS_TO_AIM };
        let near = |tolerance: u8| {
            let low = target.saturating_sub(tolerance).max(usual(lowest));
            (Rating(low)..=Rating((target + tolerance).min(highest)), attempts)
        };
        let aims = TOLERANCES.into_iter().filter(|_| self.is_classic()).map(near);
        aims.chain([(self.ratings.clone(), MAX_ATTEMPTS)]).find_map(|(ratings, attempts)| {
            self.attempt(&self.rater(ratings, level, budget), attempts, rng)
        })
    }

    fn rater<'a>(
        &self,
        ratings: RangeInclusive<Rating>,
        level: f64,
        budget: &'a Budget,
    ) -> Rater<'a> {
        let band =
            if self.is_classic() { Grading::Classic.band(*ratings.end()) } else { self.band };
        Rater {
            band,
            ratings,
            level,
            symbols: Symbols::usual(self.rules.geometry.highest()),
            budget,
        }
    }

    fn attempt(
        &self,
        rater: &Rater,
        attempts: usize,
        rng: &mut fastrand::Rng,
    ) -> Option<Generated> {
        let budget = rater.budget;
        for _ in 0..attempts {
            let puzzle = self.solution(rng, budget).and_then(|full| match self.has_cages {
                true => cages::choose(&full, rater, rng),
                false => givens::choose(self, &full, rater, rng),
            });
            let made = puzzle
                .and_then(|puzzle| Some(Generated { difficulty: rater.in_band(&puzzle)?, puzzle }))
                .filter(|made| solve::verdict(&made.puzzle, budget).unique().is_some());
            // What a search makes of a clock that ran out would not repeat with the seed.
            budget.poll().ok()?;
            if made.is_some() {
                return made;
            }
        }
        None
    }

    /// A full grid.
    fn solution(&self, rng: &mut fastrand::Rng, budget: &Budget) -> Option<Puzzle> {
        let (mut rules, mut steps) = (self.rules.clone(), u64::MAX);
        if self.is_jigsaw {
            let regions =
                Constraint::new(REGIONS.id(), None, regions::choose(rules.geometry.rows, rng)?);
            let constraints = rules.constraints.iter().cloned().chain([regions]).collect();
            (rules, steps) = (variants::rules(rules.geometry, constraints), STEPS_TO_FILL_REGIONS);
        }
        let solution = budget.within(steps, |budget| solved_grid(&rules, rng, budget)).ok()?;
        Some(Puzzle::blank(rules).filled(&solution))
    }
}

/// Rates puzzles up to a band, and wastes no time on harder techniques.
struct Rater<'a> {
    band: Band,
    ratings: RangeInclusive<Rating>,
    /// The lower it is, the more spare givens a puzzle gets.
    level: f64,
    symbols: Symbols,
    budget: &'a Budget<'a>,
}

impl Rater<'_> {
    /// None if the puzzle is harder than the band, or has several solutions.
    fn rate(&self, puzzle: &Puzzle) -> Option<Difficulty> {
        let (most, steps) = match puzzle.rules.is_classic() {
            true => (*self.ratings.end(), u64::MAX),
            false => (Grading::Variant.highest(self.band), STEPS_TO_RATE_A_VARIANT),
        };
        self.budget.within(steps, |budget| {
            // Only givens that are known to leave one solution are ever cleared, but cages are
            // joined on trial. The solver is quicker to refuse those than logic is.
            if !puzzle.rules.is_classic() {
                solve::verdict(puzzle, budget).unique()?;
            }
            Board::new(puzzle, &self.symbols, Uniqueness::Proven).explain(most, budget).difficulty
        })
    }

    fn in_band(&self, puzzle: &Puzzle) -> Option<Difficulty> {
        self.rate(puzzle).filter(|difficulty| match difficulty.rating {
            Some(rating) => self.ratings.contains(&rating),
            None => difficulty.band == self.band,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recipe(size: usize, rule: &str, band: Band, symmetry: Symmetry) -> Recipe {
        let named = variants::whole_grid_rules().filter(|family| family.keyword == rule);
        let constraints = named.map(|family| family.whole_grid()).collect();
        Recipe::new(variants::rules(Geometry::usual(size), constraints), band, symmetry)
    }

    /// Makes a puzzle, and holds it to its recipe.
    fn make(recipe: &Recipe) -> Puzzle {
        let (budget, geometry) = (Budget::unlimited(), recipe.rules.geometry);
        let made = recipe.make(&mut fastrand::Rng::with_seed(10), &budget).unwrap().puzzle;
        let symbols = Symbols::usual(geometry.highest());
        let explanation = Board::new(&made, &symbols, Uniqueness::Proven).rate(&budget);
        assert_eq!(solve::verdict(&made, &budget).name(), "unique");
        assert_eq!(explanation.difficulty.unwrap().band, recipe.band);
        let images = made.given_cells().flat_map(|cell| recipe.symmetry.orbit(cell, geometry));
        assert!(images.into_iter().all(|cell| made.is_given(cell)));
        made
    }

    #[test]
    fn a_new_puzzle_is_unique_symmetric_and_in_its_band() {
        for ((_, band), (_, symmetry)) in Band::NAMES.into_iter().zip(Symmetry::NAMES) {
            let givens = make(&recipe(9, "", band, symmetry)).given_cells().count();
            assert_eq!(givens >= 36, band == Band::Easy);
        }
    }

    #[test]
    fn it_has_exactly_the_givens_that_are_asked_for() {
        for (band, givens) in [(Band::Easy, 27), (Band::Easy, 50), (Band::Hard, 34)] {
            let recipe =
                Recipe { givens: Some(givens), ..recipe(9, "", band, Symmetry::Rotational) };
            assert_eq!(make(&recipe).given_cells().count(), givens);
        }
    }

    #[test]
    fn a_variant_keeps_its_rule_and_a_killer_has_only_cages() {
        for rule in ["diagonal", "non-consecutive"] {
            let made = make(&recipe(6, rule, Band::Easy, Symmetry::None));
            assert_eq!(made.rules.constraints.len(), 1);
        }
        let killer =
            make(&Recipe { has_cages: true, ..recipe(6, "", Band::Medium, Symmetry::None) });
        let mut caged =
            Vec::from_iter(killer.rules.constraints.iter().flat_map(|it| it.all_cells()));
        caged.sort_unstable();
        assert_eq!((killer.given_cells().count(), caged), (0, Vec::from_iter(0..36)));
    }

    #[test]
    fn what_cannot_be_made_gives_nothing_and_is_named_where_that_is_known() {
        let budget = Budget::unlimited();
        let extreme = recipe(4, "", Band::Extreme, Symmetry::None);
        assert!(extreme.make(&mut fastrand::Rng::with_seed(1), &budget).is_none());
        for (size, rule, givens, cause) in [
            (4, "anti-king", None, "no 4 by 4 grid"),
            (9, "", Some(16), "at least 17"),
            (6, "", Some(15), "cannot have rotational symmetry"),
            (4, "", Some(16), "no cell"),
        ] {
            let recipe = Recipe { givens, ..recipe(size, rule, Band::Easy, Symmetry::Rotational) };
            assert!(recipe.validate(&budget).unwrap_err().contains(cause), "{cause}");
        }
    }
}
