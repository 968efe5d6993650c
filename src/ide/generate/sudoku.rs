use fastrand::Rng;

use crate::base::prose;
use crate::ide::Env;
use crate::sudoku::generate::{self, Generated};
use crate::sudoku::logic::Band;
use crate::sudoku::{BoxShape, Rules, Symmetry, write};

/// The kind of sudoku that is asked for.
pub(crate) struct SudokuOrder {
    pub(crate) size: usize,
    pub(crate) band: Band,
    pub(crate) symmetry: Symmetry,
    pub(crate) seed: u64,
}

impl SudokuOrder {
    /// Every option feeds the generator, so that two orders with one seed share no solution.
    pub(crate) fn rng(&self) -> Rng {
        let SudokuOrder { size, band, symmetry, seed } = self;
        let options = format!("{seed} {size} {} {}", band.name(), symmetry.name());
        Rng::with_seed(xxhash_rust::xxh3::xxh3_64(options.as_bytes()))
    }

    pub(crate) fn make(&self, mut rng: Rng, env: Env) -> Option<Generated> {
        let rules = Rules::classic(self.size, Some(BoxShape::squarest(self.size)));
        generate::puzzle(&rules, self.band, self.symmetry, &mut rng, &env.budget())
    }

    /// The text of the puzzle with this number, counted from 1.
    pub(crate) fn section(&self, made: &Generated, number: usize) -> String {
        let mut text = String::new();
        if number > 1 {
            text.push('\n');
        }
        text += &format!("title: {} {number}\n", prose::sentence(self.band.name()));
        text += &format!("# Rated {}, from seed {}.\n", made.rating, self.seed);
        if self.symmetry != Symmetry::None {
            text += &format!("symmetry: {}\n", self.symmetry.name());
        }
        text + "\n" + &write::section(&made.puzzle)
    }
}
