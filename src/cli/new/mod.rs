//! `new`: generates puzzles on standard output.

mod sudoku;
mod wordgrid;

use std::io::{self, Write};
use std::path::Path;

use base::Cancel;
use generate::{Batch, Fault, FirstDay, Workshop};

use super::configuration::Configurations;
use super::input::TimeLimit;
use super::progress::Progress;
use super::{Status, note};

#[derive(clap::Subcommand)]
pub(super) enum Arguments {
    /// Make sudoku that have exactly one solution
    Sudoku(sudoku::Arguments),
    /// Make a word grid from a list of words
    Wordgrid(wordgrid::Arguments),
}

#[derive(clap::Args)]
struct CommonArguments {
    /// Make a puzzle for each day from this one on, with its date as its title
    #[arg(long, value_name = "DATE", value_parser = FirstDay::parse)]
    daily: Option<FirstDay>,
    /// Use the same seed to get the same result again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    time: TimeLimit,
}

impl CommonArguments {
    /// Makes the puzzles with the settings of the current folder, and prints them.
    fn print(&self, make: impl FnOnce(Workshop) -> Batch) -> io::Result<Status> {
        let mut configurations = Configurations::new(self.time.choices());
        let settings = &configurations.of_folder(Path::new(".")).settings;
        if let Some(mistake) = configurations.mistakes.pop_front() {
            return Ok(Status::Misuse.because(mistake));
        }
        let progress = Progress::new();
        let batch = make(Workshop {
            settings,
            cancel: &Cancel::default(),
            on_made: &|total| progress.step_of(total),
        });
        drop(progress);
        io::stdout().write_all(batch.text.as_bytes())?;
        batch.notes.iter().for_each(note);
        let statuses = batch.faults.iter().map(|fault| match fault {
            Fault::Misuse(cause) => Status::Misuse.because(cause),
            Fault::Failure(cause) => Status::Faults.because(cause),
        });
        Ok(statuses.fold(Status::Fine, Status::max))
    }
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    match arguments {
        Arguments::Sudoku(arguments) => sudoku::run(arguments),
        Arguments::Wordgrid(arguments) => wordgrid::run(arguments),
    }
}
