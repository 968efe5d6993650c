//! `new sudoku`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::CommonArguments;
use crate::base::{Budget, Cancel, prose};
use crate::cli::progress::Progress;
use crate::cli::{Status, one_of};
use crate::sudoku::generate::{self, Generated};
use crate::sudoku::logic::Band;
use crate::sudoku::{BoxShape, Rules, Symmetry, write};

/// So many puzzles are made before they are written.
const WINDOW: usize = 64;
/// A small grid has few puzzles, so the same one may come up again.
const MAX_REPEATS: usize = 1000;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[arg(long, default_value = "9", value_parser = clap::value_parser!(u8).range(4..=25))]
    size: u8,
    /// [default: medium, or easy below size 9]
    #[arg(long, alias = "band", value_parser = one_of(Band::NAMES))]
    difficulty: Option<Band>,
    #[arg(long, default_value = "rotational", value_parser = one_of(Symmetry::NAMES))]
    symmetry: Symmetry,
    /// How many puzzles
    #[arg(long, default_value = "1")]
    count: NonZeroUsize,
    #[command(flatten)]
    common: CommonArguments,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let order = Order::new(arguments);
    let count = arguments.count.get();
    let progress = Progress::new();
    progress.add_work(count);
    let mut seeds = order.rng();
    let mut seen = FxHashSet::default();
    let mut repeats = 0;
    while seen.len() < count {
        // Each puzzle has its own generator, so that the threads cannot change the result.
        let rngs = (0..WINDOW.min(count - seen.len())).map(|_| seeds.fork()).collect();
        for made in order.make(rngs, &progress) {
            let made = match made {
                Some(made) if repeats < MAX_REPEATS => made,
                _ => return Ok(progress.suspend(|| order.give_up(seen.len()))),
            };
            if seen.insert(made.puzzle.fingerprint()) {
                let section = order.section(&made, seen.len());
                progress.suspend(|| io::stdout().write_all(section.as_bytes()))?;
            } else {
                repeats += 1;
            }
        }
    }
    Ok(Status::Fine)
}

/// The kind of puzzle that is asked for.
struct Order {
    rules: Arc<Rules>,
    band: Band,
    symmetry: Symmetry,
    seed: u64,
    time_limit: Duration,
}

impl Order {
    fn new(arguments: &Arguments) -> Order {
        let size = usize::from(arguments.size);
        let usual_band = if size < 9 { Band::Easy } else { Band::Medium };
        Order {
            rules: Rules::classic(size, Some(BoxShape::squarest(size))),
            band: arguments.difficulty.unwrap_or(usual_band),
            symmetry: arguments.symmetry,
            seed: arguments.common.pick_seed(),
            time_limit: arguments.common.time.time_limit,
        }
    }

    /// Every option feeds the generator, so that two orders with one seed share no solution.
    fn rng(&self) -> Rng {
        let Order { rules, band, symmetry, seed, .. } = self;
        let options = format!("{seed} {} {} {}", rules.size, band.name(), symmetry.name());
        Rng::with_seed(xxhash_rust::xxh3::xxh3_64(options.as_bytes()))
    }

    /// One puzzle from each generator, on every core. The first failure stops the others.
    fn make(&self, rngs: Vec<Rng>, progress: &Progress) -> Vec<Option<Generated>> {
        let cancel = Cancel::default();
        let make_one = |mut rng| {
            let budget = Budget::new(self.time_limit, &cancel);
            let made = generate::puzzle(&self.rules, self.band, self.symmetry, &mut rng, &budget);
            match made {
                Some(_) => progress.advance(1),
                None => cancel.cancel(),
            }
            made
        };
        rngs.into_par_iter().map(make_one).collect()
    }

    /// The text of the puzzle with this number, counted from 1.
    fn section(&self, made: &Generated, number: usize) -> String {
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

    fn give_up(&self, made: usize) -> Status {
        let which = if made == 0 { "any" } else { "another" };
        let band = self.band.name();
        let size = self.rules.size;
        Status::Faults.because(format_args!(
            "could not make {which} {band} {size} by {size} puzzle within the limits"
        ))
    }
}
