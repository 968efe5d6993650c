//! `new wordgrid`.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use generate::{
    AlphabetName, Case, Difficulty, DirectionName, Plan, Shape, Themes, WordgridOrder, options,
    plan,
};
use project::files;

use super::CommonArguments;
use crate::{Status, one_of};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A text file or a spreadsheet with the words, or - for standard input. Each titled list in it makes a puzzle
    #[arg(default_value = files::STDIN)]
    list: PathBuf,
    /// Whether each row or each column of a spreadsheet is a title and its words [default: as its header says]
    #[arg(long, ignore_case = true, value_parser = one_of(Themes::NAMES))]
    themes: Option<Themes>,
    /// How words may run: straight, snake, boggle or strands, optionally with wrap [default: straight]
    #[arg(long, alias = "rule")]
    #[arg(value_delimiter = ',', value_parser = options::any_rule)]
    rules: Vec<String>,
    /// One number for a square, or rows by columns as in 12x15 [default: enough for the words]
    #[arg(long, value_parser = options::grid_size)]
    size: Option<plan::Size>,
    /// The outline of the grid [default: a rectangle]
    #[arg(long, ignore_case = true, value_parser = one_of(Shape::NAMES))]
    shape: Option<Shape>,
    /// How well the words are hidden, by their directions, their overlap and the filler
    #[arg(long, alias = "level", ignore_case = true, value_parser = one_of(Difficulty::NAMES))]
    difficulty: Option<Difficulty>,
    /// The directions in which straight words may run
    #[arg(long, ignore_case = true)]
    #[arg(value_delimiter = ',', value_parser = one_of(DirectionName::all()))]
    directions: Vec<DirectionName>,
    /// The filler's letters: a language such as Spanish, or letters such as A,C,G,T [default: the list's language]
    #[arg(long, value_parser = options::alphabet)]
    alphabet: Option<AlphabetName>,
    /// The case of the grid's letters [default: upper]
    #[arg(long, ignore_case = true, value_parser = one_of(Case::NAMES))]
    case: Option<Case>,
    /// Use only so many words of each list, chosen at random
    #[arg(long, value_name = "N")]
    pick: Option<NonZeroUsize>,
    /// How many puzzles to make from each list
    #[arg(long, default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    #[command(flatten)]
    common: CommonArguments,
}

impl Arguments {
    fn order(&self) -> WordgridOrder {
        WordgridOrder {
            themes: self.themes,
            rules: self.rules.clone(),
            directions: self.directions.clone(),
            plan: Plan {
                size: self.size,
                shape: self.shape,
                difficulty: self.difficulty,
                alphabet: self.alphabet.clone(),
                ..Plan::default()
            },
            pick: self.pick.map(NonZeroUsize::get),
            count: self.count.into(),
            case: self.case,
            daily: self.common.daily,
            seed: self.common.seed.unwrap_or_else(options::random_seed),
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let name = arguments.list.display();
    let bytes = match files::read_bytes(&arguments.list) {
        Ok(Some(bytes)) => bytes,
        Ok(None) => return Ok(Status::Faults.because(format_args!("{name} is too large"))),
        Err(error) => return Err(io::Error::other(format!("cannot read {name}: {error}"))),
    };
    arguments.common.print(|workshop| arguments.order().make(&name.to_string(), bytes, workshop))
}
