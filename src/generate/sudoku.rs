use std::cmp::Reverse;
use std::ops::RangeInclusive;

use base::{Budget, prose};
use fastrand::Rng;
use sudoku::generate::{Generated, Recipe};
use sudoku::logic::{Band, Rating};
use sudoku::{BoxShape, Geometry, Rules, Symmetry, variants, write};

/// The kind of sudoku that is asked for.
pub struct SudokuOrder {
    pub size: usize,
    pub band: Band,
    /// They take the place of the band.
    pub ratings: Option<RangeInclusive<Rating>>,
    pub symmetry: Symmetry,
    pub givens: Option<usize>,
    /// Names of whole-grid rules.
    pub rules: Vec<String>,
    pub has_cages: bool,
    pub is_jigsaw: bool,
    pub seed: u64,
}

impl SudokuOrder {
    /// Every option feeds the generator, so that two orders with one seed share no solution.
    pub fn rng(&self) -> Rng {
        let SudokuOrder {
            size,
            band,
            ratings,
            symmetry,
            givens,
            rules,
            has_cages,
            is_jigsaw,
            seed,
        } = self;
        let (band, symmetry) = (band.name(), symmetry.name());
        let options = format!(
            "{seed} {size} {band} {symmetry} {givens:?} {rules:?} {has_cages} {ratings:?} {is_jigsaw}"
        );
        Rng::with_seed(xxhash_rust::xxh3::xxh3_64(options.as_bytes()))
    }

    /// Fails if it is known that there is no such puzzle.
    pub fn recipe(&self, budget: &Budget) -> Result<Recipe, String> {
        let boxes = (!self.is_jigsaw).then(|| BoxShape::squarest(self.size));
        let named =
            variants::whole_grid_rules().filter(|it| self.rules.contains(&it.keyword.into()));
        let constraints: Vec<_> = named.map(|family| family.whole_grid()).collect();
        for constraint in &constraints {
            constraint.validate(&Rules::classic(Geometry::square(self.size, boxes)))?;
        }
        let rules = variants::rules(Geometry::square(self.size, boxes), constraints);
        let SudokuOrder { band, symmetry, givens, has_cages, is_jigsaw, .. } = *self;
        let mut recipe =
            Recipe { givens, has_cages, is_jigsaw, ..Recipe::new(rules, band, symmetry) };
        recipe.ratings = self.ratings.clone().unwrap_or(recipe.ratings);
        recipe.validate(budget).map(|()| recipe)
    }

    /// Puts puzzles in rising order. Of two with one rating, that with fewer givens looks harder.
    pub fn sort(made: &mut [Generated]) {
        made.sort_by_key(|it| (it.difficulty.rating, Reverse(it.puzzle.given_cells().count())));
    }

    /// The text of the puzzle with this number, counted from 1.
    pub fn section(&self, made: &Generated, number: usize) -> String {
        let band = made.difficulty.band.name();
        let kinds = [self.is_jigsaw.then_some("jigsaw"), self.has_cages.then_some("killer")];
        let kind = self.rules.iter().map(String::as_str).chain(kinds.into_iter().flatten());
        let name = prose::sentence(&prose::join([band].into_iter().chain(kind), " "));
        let mut text = format!("{}title: {name} {number}\n", if number > 1 { "\n" } else { "" });
        text += &match made.difficulty.rating {
            Some(rating) => format!("# Rated {rating}, from seed {}.\n", self.seed),
            None => format!("# Rated {band} for a variant, from seed {}.\n", self.seed),
        };
        if self.symmetry != Symmetry::None {
            text += &format!("symmetry: {}\n", self.symmetry.name());
        }
        text + "\n" + &write::section(&made.puzzle)
    }
}
