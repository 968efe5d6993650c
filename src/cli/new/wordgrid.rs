//! `new wordgrid`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::CommonArguments;
use crate::base::Cancel;
use crate::cli::input::rule_name;
use crate::cli::{Status, one_of};
use crate::files;
use crate::ide::{DirectionName, Env, ListError, WordgridOrder};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A file with the words, or - for standard input
    #[arg(default_value = files::STDIN)]
    list: PathBuf,
    /// How words may run: straight, snake or boggle, optionally with wrap
    #[arg(long, alias = "rule", default_value = "straight")]
    #[arg(value_delimiter = ',', value_parser = rule_name)]
    rules: Vec<String>,
    /// One number for a square, or rows by columns as in 12x15 [default: enough for the words]
    #[arg(long, value_parser = extent)]
    size: Option<(usize, usize)>,
    /// The directions in which straight words may run
    #[arg(long, ignore_case = true)]
    #[arg(value_delimiter = ',', value_parser = one_of(DirectionName::all()))]
    directions: Vec<DirectionName>,
    #[command(flatten)]
    common: CommonArguments,
}

fn extent(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side =
        |text: &str| text.parse().ok().filter(|side| (1..=WordgridOrder::MAX_SIDE).contains(side));
    side(rows)
        .zip(side(columns))
        .ok_or("the numbers of rows and columns must be between 1 and 1000")
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let name = arguments.list.display();
    let text = match files::read(&arguments.list) {
        Ok(Some((text, encoding))) => {
            if let Some(guess) = encoding.guess() {
                writeln!(io::stderr(), "note: {guess}")?;
            }
            text
        }
        Ok(None) => return Ok(Status::Faults.because(format_args!("{name} is too large"))),
        Err(error) => return Err(io::Error::other(format!("cannot read {name}: {error}"))),
    };
    let order = WordgridOrder {
        rules: arguments.rules.clone(),
        size: arguments.size,
        directions: arguments.directions.clone(),
        seed: arguments.common.pick_seed(),
    };
    let (settings, cancel) = (arguments.common.settings(), Cancel::default());
    let made = match order.build(&text, Env::new(&settings, &cancel)) {
        Ok(made) => made,
        Err(ListError::Mistake(cause)) => {
            return Ok(Status::Faults.because(format_args!("{name}: {cause}")));
        }
        Err(ListError::Unsuitable(cause)) => {
            return Ok(Status::Misuse.because(format_args!("{name}: {cause}")));
        }
    };
    io::stdout().write_all(made.text.as_bytes())?;
    for word in made.repeats {
        writeln!(io::stderr(), "note: {word} is in the list more than once, and was placed once")?;
    }
    Ok(made.fault.map_or(Status::Fine, |fault| Status::Faults.because(fault)))
}
