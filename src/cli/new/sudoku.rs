//! `new sudoku`.

use std::io;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use generate::{Band, Rating, SudokuOrder, Symmetry, options};

use super::CommonArguments;
use crate::{Status, one_of};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of rows and columns
    #[arg(long, default_value = "9", value_parser = options::sudoku_size)]
    size: usize,
    /// How hard the puzzles are. Several share the count, or take turns with --daily [default: medium, or easy below size 9]
    #[arg(long, alias = "band", value_delimiter = ',', value_parser = one_of(Band::NAMES))]
    difficulty: Vec<Band>,
    /// A rating or a range of them, such as 3.0-3.8, in place of a difficulty
    #[arg(long, value_name = "RANGE", value_parser = options::ratings)]
    rating: Option<RangeInclusive<Rating>>,
    /// The symmetry of the pattern of the givens [default: rotational]
    #[arg(long, value_parser = one_of(Symmetry::NAMES))]
    symmetry: Option<Symmetry>,
    /// The exact number of givens [default: one that suits the difficulty]
    #[arg(long, value_name = "N")]
    givens: Option<usize>,
    /// Rules for the whole grid, such as diagonal or anti-knight
    #[arg(long, value_delimiter = ',', value_name = "RULES", value_parser = options::sudoku_rule)]
    rules: Vec<String>,
    /// Make a killer, which has cages and no givens
    #[arg(long)]
    cages: bool,
    /// Make a jigsaw, which has irregular regions in place of boxes
    #[arg(long)]
    jigsaw: bool,
    /// Make a samurai, which is five grids that overlap at their corners
    #[arg(long)]
    samurai: bool,
    /// How many puzzles to make. They come in rising order
    #[arg(long, default_value = "1")]
    count: NonZeroUsize,
    #[command(flatten)]
    common: CommonArguments,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let order = SudokuOrder {
        size: arguments.size,
        bands: arguments.difficulty.clone(),
        ratings: arguments.rating.clone(),
        symmetry: arguments.symmetry,
        givens: arguments.givens,
        rules: arguments.rules.clone(),
        has_cages: arguments.cages,
        is_jigsaw: arguments.jigsaw,
        is_samurai: arguments.samurai,
        count: arguments.count.get(),
        daily: arguments.common.daily,
        seed: arguments.common.seed.unwrap_or_else(options::random_seed),
    };
    arguments.common.print(|workshop| order.make(workshop))
}
