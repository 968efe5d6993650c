//! A series of new sudoku.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use base::{Budget, Task, prose};
use fastrand::Rng;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use sudoku::generate::{Generated, GeneratedTitle, Recipe};
use sudoku::logic::{Band, Rating};
use sudoku::{BoxShape, Geometry, Rules, Symmetry, variants, write};

use crate::batch::{Batch, Fault, FirstDay, Workshop};

/// So many puzzles are made side by side.
const WINDOW: usize = 64;
/// A small grid has few puzzles, so the same one may come up again.
const MAX_REPEATS: usize = 1000;

/// The sudoku that are asked for.
#[derive(Clone, Debug)]
pub struct SudokuOrder {
    pub size: usize,
    /// The puzzles take turns with these.
    pub bands: Vec<Band>,
    /// They take the place of the bands.
    pub ratings: Option<RangeInclusive<Rating>>,
    pub symmetry: Option<Symmetry>,
    pub givens: Option<usize>,
    /// Names of whole-grid rules.
    pub rules: Vec<String>,
    pub has_cages: bool,
    pub is_jigsaw: bool,
    /// Five grids of that size overlap.
    pub is_samurai: bool,
    pub count: usize,
    pub daily: Option<FirstDay>,
    pub seed: u64,
}

impl Default for SudokuOrder {
    fn default() -> SudokuOrder {
        SudokuOrder {
            size: 9,
            bands: Vec::new(),
            ratings: None,
            symmetry: None,
            givens: None,
            rules: Vec::new(),
            has_cages: false,
            is_jigsaw: false,
            is_samurai: false,
            count: 1,
            daily: None,
            seed: crate::options::random_seed(),
        }
    }
}

impl SudokuOrder {
    pub fn validate(&self) -> Result<(), String> {
        let is_variant =
            self.has_cages || self.is_jigsaw || self.is_samurai || !self.rules.is_empty();
        if self.ratings.is_some() && is_variant {
            Err("a rating is only for classic sudoku; give a difficulty instead".into())
        } else if self.ratings.is_some() && !self.bands.is_empty() {
            Err("give a rating or a difficulty, but not both".into())
        } else if self.has_cages && (self.givens.is_some() || self.symmetry.is_some()) {
            Err("a killer has no givens, so they can have no number and no symmetry".into())
        } else if self.is_samurai && (self.has_cages || self.is_jigsaw) {
            Err("a samurai can have no cages and no regions of its own".into())
        } else if self.is_samurai && ![4, 6, 8, 9].contains(&self.size) {
            Err("the grids of a samurai can have the size 4, 6, 8 or 9".into())
        } else {
            Ok(())
        }
    }

    pub fn make(&self, workshop: Workshop) -> Batch {
        let bands = self.bands();
        let recipes = bands.iter().map(|&band| self.recipe(band, &workshop.env().budget()));
        let recipes: Vec<Recipe> = match self.validate().and_then(|()| recipes.collect()) {
            Ok(recipes) => recipes,
            Err(cause) => return Batch::refused(cause),
        };
        let mut made = self.series(&recipes, workshop);
        match self.daily {
            Some(_) => made.sort_by_key(|&(place, _)| place),
            // Of two with one rating, that with fewer givens looks harder.
            None => made.sort_by_key(|(_, it)| {
                (it.difficulty.band, it.difficulty.rating, Reverse(it.puzzle.given_cells().count()))
            }),
        }
        let sections =
            made.iter().zip(1..).map(|((place, one), number)| self.section(one, *place, number));
        let faults = (made.len() < self.count).then(|| Fault::Failure(self.excuse(made.len())));
        Batch {
            text: prose::join(sections, "\n"),
            notes: Vec::new(),
            faults: Vec::from_iter(faults),
        }
    }

    fn bands(&self) -> Vec<Band> {
        let usual = if self.size < 9 { Band::Easy } else { Band::Medium };
        if self.bands.is_empty() { vec![usual] } else { self.bands.clone() }
    }

    fn symmetry(&self) -> Symmetry {
        self.symmetry.unwrap_or(if self.has_cages { Symmetry::None } else { Symmetry::Rotational })
    }

    /// Every option feeds the generator, so that two orders with one seed share no solution.
    fn rng(&self) -> Rng {
        let SudokuOrder { size, ratings, givens, rules, has_cages, is_jigsaw, seed, .. } = self;
        let (bands, symmetry) =
            (prose::join(self.bands().into_iter().map(Band::name), ","), self.symmetry().name());
        let day = self.daily.map(|first| first.after(0).to_string()).unwrap_or_default();
        let samurai = if self.is_samurai { GeneratedTitle::SAMURAI } else { "" };
        let options = format!(
            "{seed} {size} {bands} {symmetry} {givens:?} {rules:?} {has_cages} {ratings:?} {is_jigsaw}{day}{samurai}"
        );
        Rng::with_seed(xxhash_rust::xxh3::xxh3_64(options.as_bytes()))
    }

    /// Fails if it is known that there is no such puzzle.
    fn recipe(&self, band: Band, budget: &Budget) -> Result<Recipe, String> {
        let boxes = (!self.is_jigsaw).then(|| BoxShape::squarest(self.size));
        let geometry = if self.is_samurai {
            Geometry::samurai(self.size)
        } else {
            Geometry::square(self.size, boxes)
        };
        let named =
            variants::whole_grid_rules().filter(|it| self.rules.contains(&it.keyword.into()));
        let constraints: Vec<_> = named.map(|family| family.whole_grid()).collect();
        for constraint in &constraints {
            constraint.validate(&Rules::classic(geometry))?;
        }
        let rules = variants::rules(geometry, constraints);
        let SudokuOrder { givens, has_cages, is_jigsaw, .. } = *self;
        let mut recipe =
            Recipe { givens, has_cages, is_jigsaw, ..Recipe::new(rules, band, self.symmetry()) };
        recipe.ratings = self.ratings.clone().unwrap_or(recipe.ratings);
        recipe.validate(budget).map(|()| recipe)
    }

    /// Different puzzles, each with its place in the series.
    fn series(&self, recipes: &[Recipe], workshop: Workshop) -> Vec<(usize, Generated)> {
        let (count, kinds, mut seeds) = (self.count, recipes.len(), self.rng());
        // Seven difficulties are those of the days from Monday on.
        let first_turn = self.daily.filter(|_| kinds == 7).map_or(0, FirstDay::weekday);
        let make = |(place, mut rng): (usize, Rng)| {
            let (recipe, budget) =
                (&recipes[(first_turn + place) % kinds], workshop.env().budget());
            let one = match (count - 1) / kinds {
                0 => recipe.make(&mut rng, &budget),
                last_round => {
                    recipe.make_at((place / kinds) as f64 / last_round as f64, &mut rng, &budget)
                }
            };
            // The first failure stops the others.
            if one.is_some() {
                (workshop.on_made)(count)
            } else {
                workshop.cancel.cancel()
            }
            Some((place, one?))
        };
        let (mut seen, mut made, mut repeats) = (FxHashSet::default(), Vec::new(), 0);
        // The places that have no puzzle yet.
        let (mut fresh, mut again) = (0..count, Vec::new());
        while made.len() < count && repeats < MAX_REPEATS && !workshop.cancel.is_cancelled() {
            let places = std::mem::take(&mut again).into_iter().chain(&mut fresh).take(WINDOW);
            // Each puzzle has its own generator, so that the threads cannot change the result.
            let jobs = Vec::from_iter(places.map(|place| (place, seeds.fork())));
            for (place, one) in jobs.into_par_iter().filter_map(make).collect::<Vec<_>>() {
                if seen.insert(one.puzzle.fingerprint()) {
                    made.push((place, one));
                } else {
                    again.push(place);
                    repeats += 1;
                }
            }
        }
        made
    }

    /// The text of the puzzle with this number, counted from 1.
    fn section(&self, made: &Generated, place: usize, number: usize) -> String {
        let (band, seed) = (made.difficulty.band.name(), self.seed);
        let kinds = [
            self.is_samurai.then_some(GeneratedTitle::SAMURAI),
            self.is_jigsaw.then_some(GeneratedTitle::JIGSAW),
            self.has_cages.then_some(GeneratedTitle::KILLER),
        ];
        let kinds =
            self.rules.iter().map(String::as_str).chain(kinds.into_iter().flatten()).collect();
        let title = GeneratedTitle { band: made.difficulty.band, kinds, number };
        let mut text = match self.daily {
            Some(first) => format!("title: {}\ndifficulty: {band}\n", first.after(place)),
            None => format!("title: {title}\n"),
        };
        text += &match made.difficulty.rating {
            Some(rating) => format!("# Rated {rating}, from seed {seed}.\n"),
            None => format!("# Rated {band} for a variant, from seed {seed}.\n"),
        };
        if self.symmetry() != Symmetry::None {
            text += &format!("symmetry: {}\n", self.symmetry().name());
        }
        text + "\n" + &write::section(&made.puzzle)
    }

    fn excuse(&self, made: usize) -> String {
        let (which, size) = (if made == 0 { "any" } else { "another" }, self.size);
        let mut bands = self.bands();
        bands.sort();
        bands.dedup();
        let (kind, advice) = match self.ratings {
            Some(_) => (format!("{size} by {size} puzzle with such a rating"), "a wider --rating"),
            None => (
                format!("{} {size} by {size} puzzle", prose::or(bands.into_iter().map(Band::name))),
                "another --difficulty",
            ),
        };
        let givens = if self.givens.is_some() { ", another number of --givens" } else { "" };
        format!("could not make {which} {kind}; try {advice}{givens} or a longer --time-limit")
    }
}
