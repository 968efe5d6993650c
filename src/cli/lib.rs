//! The command line: one file for each command.

mod answer;
mod batch;
mod check;
mod configuration;
mod explain;
mod export;
mod fmt;
mod import;
mod input;
mod line_index;
mod new;
mod progress;
mod report;
mod solve;
mod words;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use base::prose;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};

/// Check, solve, make and publish sudoku and word grids
#[derive(Parser)]
#[command(name = "puzzle-ls", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Stands for `serve` if there is no command, as some editors expect
    #[arg(long, global = true, hide_short_help = true)]
    stdio: bool,
    /// Some editors pass their own process id
    #[arg(long = "clientProcessId", global = true, hide = true)]
    client_process_id: Option<String>,
}

// Only the arguments of the chosen command are built, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the diagnostics that an editor would show
    Check(check::Arguments),
    /// Print verdicts, solutions and word paths
    Solve(solve::Arguments),
    /// Print a sudoku's logical steps and its rating
    Explain(explain::Arguments),
    /// List every dictionary word in a word grid
    Words(words::Arguments),
    /// Format files in place
    Fmt(fmt::Arguments),
    /// Generate puzzles
    #[command(subcommand)]
    New(new::Arguments),
    /// Make a book or a sheet to print, images, a page to play on, or links
    Export(Box<export::Arguments>),
    /// Turn a SudokuMaker, SudokuPad or f-puzzles link into .sudoku text
    Import {
        /// The link, or - to read it from standard input
        link: String,
    },
    /// Run the language server on standard input and output
    Serve,
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The exit status. The worst one of a run counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine,
    Faults,
    Misuse,
}

impl Status {
    /// It is no fault if the reader has seen enough, as `head` does.
    fn unless_pipe_closed(outcome: io::Result<Status>) -> io::Result<Status> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Status::Fine),
            outcome => outcome,
        }
    }

    fn faults_if(has_faults: bool) -> Status {
        if has_faults { Status::Faults } else { Status::Fine }
    }

    /// Says what went wrong.
    fn because(self, cause: impl Display) -> Status {
        let _ = writeln!(io::stderr(), "error: {}", prose::printable_text(&cause.to_string()));
        self
    }
}

fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {}", prose::printable_text(&message.to_string()));
}

fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "note: {}", prose::printable_text(&message.to_string()));
}

/// Parses one of a table's names.
fn one_of<T: Copy + Send + Sync + 'static>(
    table: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let table = Vec::from_iter(table);
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name)).try_map(move |typed| {
        let entry = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        entry.map(|&(_, value)| value).ok_or("unknown name")
    })
}

pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let outcome = Status::unless_pipe_closed(parse_and_dispatch(arguments));
    let status = outcome.unwrap_or_else(|error| Status::Misuse.because(error));
    ExitCode::from(status as u8)
}

fn parse_and_dispatch(arguments: impl IntoIterator<Item = OsString>) -> io::Result<Status> {
    match Arguments::try_parse_from(arguments) {
        Ok(arguments) => dispatch(arguments),
        // `--help` and `--version` come this way too.
        Err(error) => {
            error.print()?;
            Ok(if error.use_stderr() { Status::Misuse } else { Status::Fine })
        }
    }
}

fn dispatch(arguments: Arguments) -> io::Result<Status> {
    match arguments.command {
        None if !arguments.stdio && io::stdin().is_terminal() => {
            Arguments::command().print_help()?;
            Ok(Status::Fine)
        }
        None | Some(Command::Serve) => {
            match lsp::serve(arguments.client_process_id.and_then(|id| id.parse().ok()))? {}
        }
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Explain(arguments)) => explain::run(&arguments),
        Some(Command::Words(arguments)) => words::run(&arguments),
        Some(Command::Fmt(arguments)) => fmt::run(&arguments),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Import { link }) => import::run(link),
        Some(Command::Completions { shell }) => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> io::Result<Status> {
    // Through a buffer, since `generate` panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "puzzle-ls", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Fine)
}
