//! `new sudoku`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use base::{Cancel, Task};
use generate::{Band, Rating, SudokuOrder, Symmetry};
use ide::Env;
use ide::settings::sudoku_rule_names;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::CommonArguments;
use crate::progress::Progress;
use crate::{Status, input, one_of};

/// So many puzzles are made side by side.
const WINDOW: usize = 64;
/// A small grid has few puzzles, so the same one may come up again.
const MAX_REPEATS: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of rows and columns
    #[arg(long, default_value = "9", value_parser = clap::value_parser!(u8).range(4..=25))]
    size: u8,
    /// How hard the puzzles are [default: medium, or easy below size 9]
    #[arg(long, alias = "band", value_parser = one_of(Band::NAMES))]
    difficulty: Option<Band>,
    /// A rating or a range of them, such as 3.0-3.8, in place of a difficulty
    #[arg(long, value_name = "RANGE", value_parser = ratings)]
    #[arg(conflicts_with_all = ["difficulty", "rules", "cages", "jigsaw"])]
    rating: Option<RangeInclusive<Rating>>,
    /// The symmetry of the pattern of the givens
    #[arg(long, default_value = "rotational", value_parser = one_of(Symmetry::NAMES))]
    symmetry: Symmetry,
    /// The exact number of givens [default: one that suits the difficulty]
    #[arg(long, value_name = "N")]
    givens: Option<usize>,
    /// Rules for the whole grid, such as diagonal or anti-knight
    #[arg(long, value_delimiter = ',', value_name = "RULES", value_parser = rule_name)]
    rules: Vec<String>,
    /// Make a killer, which has cages and no givens
    #[arg(long, conflicts_with_all = ["givens", "symmetry"])]
    cages: bool,
    /// Make a jigsaw, which has irregular regions in place of boxes
    #[arg(long)]
    jigsaw: bool,
    /// How many puzzles to make. They come in rising order
    #[arg(long, default_value = "1")]
    count: NonZeroUsize,
    #[command(flatten)]
    common: CommonArguments,
}

fn rule_name(text: &str) -> Result<String, String> {
    input::name_among(text, sudoku_rule_names().collect())
}

fn ratings(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    let rating = |text: &str| {
        let tenths = (text.trim().replace(',', ".").parse::<f64>().ok()? * 10.0).round();
        Some(Rating(tenths as u8)).filter(|it| (Rating::LOWEST..=Rating::HIGHEST).contains(it))
    };
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    let range = rating(low).zip(rating(high)).map(|(low, high)| low..=high);
    range
        .filter(|it| !it.is_empty())
        .ok_or("give a rating from 1.0 to 20.0, or a rising range such as 3.0-3.8")
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let size = usize::from(arguments.size);
    let band = arguments.difficulty.unwrap_or(if size < 9 { Band::Easy } else { Band::Medium });
    let order = SudokuOrder {
        size,
        band,
        ratings: arguments.rating.clone(),
        symmetry: if arguments.cages { Symmetry::None } else { arguments.symmetry },
        givens: arguments.givens,
        rules: arguments.rules.clone(),
        has_cages: arguments.cages,
        is_jigsaw: arguments.jigsaw,
        seed: arguments.common.pick_seed(),
    };
    let (settings, cancel) = (arguments.common.settings()?, Cancel::default());
    let recipe = match order.recipe(&Env::new(&settings, &cancel).budget()) {
        Ok(recipe) => recipe,
        Err(cause) => return Ok(Status::Misuse.because(cause)),
    };
    let count = arguments.count.get();
    let progress = Progress::new();
    progress.add_work(count);
    let mut seeds = order.rng();
    let mut seen = FxHashSet::default();
    let (mut made, mut repeats) = (Vec::new(), 0);
    // The places in the series that have no puzzle yet.
    let (mut fresh, mut again) = (0..count, Vec::new());
    while seen.len() < count && repeats < MAX_REPEATS && !cancel.is_cancelled() {
        let places = std::mem::take(&mut again).into_iter().chain(&mut fresh).take(WINDOW);
        // Each puzzle has its own generator, so that the threads cannot change the result.
        let jobs = Vec::from_iter(places.map(|place| (place, seeds.fork())));
        let make = |(place, mut rng)| {
            let budget = Env::new(&settings, &cancel).budget();
            let one = match count {
                1 => recipe.make(&mut rng, &budget),
                _ => recipe.make_at(place as f64 / (count - 1) as f64, &mut rng, &budget),
            };
            // The first failure stops the others.
            if one.is_some() {
                progress.advance(1)
            } else {
                cancel.cancel()
            }
            Some((place, one?))
        };
        for (place, one) in jobs.into_par_iter().filter_map(make).collect::<Vec<_>>() {
            if seen.insert(one.puzzle.fingerprint()) {
                made.push(one);
            } else {
                again.push(place);
                repeats += 1;
            }
        }
    }
    drop(progress);
    SudokuOrder::sort(&mut made);
    let mut out = io::BufWriter::new(io::stdout().lock());
    for (one, number) in made.iter().zip(1..) {
        out.write_all(order.section(one, number).as_bytes())?;
    }
    out.flush()?;
    Ok(if made.len() == count { Status::Fine } else { give_up(&order, made.len()) })
}

fn give_up(order: &SudokuOrder, made: usize) -> Status {
    let (which, size) = (if made == 0 { "any" } else { "another" }, order.size);
    let (kind, advice) = match order.ratings {
        Some(_) => (format!("{size} by {size} puzzle with such a rating"), "a wider --rating"),
        None => (format!("{} {size} by {size} puzzle", order.band.name()), "another --difficulty"),
    };
    let givens = if order.givens.is_some() { ", another number of --givens" } else { "" };
    Status::Faults.because(format_args!(
        "could not make {which} {kind}; try {advice}{givens} or a longer --time-limit"
    ))
}
