//! `new wordgrid`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use base::{Cancel, prose};
use generate::{
    AlphabetName, Case, Difficulty, DirectionName, ListError, Lists, Plan, Shape, Themes,
    WordgridOrder, plan,
};
use ide::Env;
use project::files;
use rayon::prelude::*;

use super::CommonArguments;
use crate::input::rule_name;
use crate::progress::Progress;
use crate::{Status, one_of};

/// So many puzzles are made before they are written.
const WINDOW: usize = 64;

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
    #[arg(value_delimiter = ',', value_parser = rule_name)]
    rules: Vec<String>,
    /// One number for a square, or rows by columns as in 12x15 [default: enough for the words]
    #[arg(long, value_parser = size)]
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
    #[arg(long, value_parser = alphabet)]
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

fn size(text: &str) -> Result<plan::Size, &'static str> {
    plan::size(text).ok_or("the numbers of rows and columns must be between 1 and 1000")
}

fn alphabet(text: &str) -> Result<AlphabetName, String> {
    AlphabetName::parse(text).ok_or_else(|| {
        let languages = prose::or(AlphabetName::languages());
        format!("give different letters with commas between them, or one of {languages}")
    })
}

impl Arguments {
    fn lists(&self, bytes: Vec<u8>) -> Result<Lists, String> {
        if Lists::is_workbook(&bytes) {
            return Lists::of_workbook(&bytes, self.themes);
        }
        let (text, encoding) = syntax::encoding::decode(bytes);
        let extension = self.list.extension().unwrap_or_default();
        let is_spreadsheet = ["csv", "tsv"].iter().any(|it| extension.eq_ignore_ascii_case(it));
        let mut lists = Lists::of_text(text, is_spreadsheet, self.themes)?;
        lists.notes.extend(encoding.guess().map(|guess| guess.to_string()));
        Ok(lists)
    }

    fn order(&self) -> WordgridOrder {
        WordgridOrder {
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
            seed: self.common.pick_seed(),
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
    let Lists { text, notes } = match arguments.lists(bytes) {
        Ok(lists) => lists,
        Err(cause) => return Ok(Status::Misuse.because(format_args!("{name}: {cause}"))),
    };
    for note in notes {
        writeln!(io::stderr(), "note: {note}")?;
    }
    let order = arguments.order();
    let (mut status, mut jobs) = (Status::Fine, Vec::new());
    let lists = order.lists(&text);
    for (title, list) in &lists {
        let title = title.as_ref().map_or(String::new(), |title| format!("{title}: "));
        let (failure, cause) = match list {
            Ok(list) => {
                let number = |turn| (order.count > 1).then(|| format!("puzzle {}: ", turn + 1));
                let label = |turn| title.clone() + &number(turn).unwrap_or_default();
                jobs.extend((0..order.count).map(|turn| (label(turn), list, turn)));
                continue;
            }
            Err(ListError::Mistake(cause)) => (Status::Faults, cause),
            Err(ListError::Unsuitable(cause)) => (Status::Misuse, cause),
        };
        status = status.max(failure.because(format_args!("{name}: {title}{cause}")));
    }

    let (settings, cancel) = (arguments.common.settings()?, Cancel::default());
    let progress = Progress::new();
    progress.add_work(jobs.len());
    let mut gap = "";
    for jobs in jobs.chunks(WINDOW) {
        let made = jobs.par_iter().map(|(label, list, turn)| {
            let made = order.build(list, *turn, Env::new(&settings, &cancel));
            progress.advance(1);
            (label, made)
        });
        for (label, made) in made.collect::<Vec<_>>() {
            progress.suspend(|| {
                if !made.text.is_empty() {
                    write!(io::stdout(), "{}{}", std::mem::replace(&mut gap, "\n"), made.text)?;
                }
                for note in made.notes {
                    writeln!(io::stderr(), "note: {label}{note}")?;
                }
                if let Some(fault) = made.fault {
                    status = status.max(Status::Faults.because(format_args!("{label}{fault}")));
                }
                io::Result::Ok(())
            })?;
        }
    }
    Ok(status)
}
