//! What the commands that print something for each puzzle have in common.

use std::io::{self, Write};

use base::prose;
use ide::{Answers, Env};
use serde::Serialize;
use syntax::{Chunk, Diagnostic, Span};

use super::batch::{self, Results};
use super::input::{File, Files, Inputs};
use super::{Status, report};

#[derive(clap::Args)]
#[group(id = "answer")]
pub(super) struct Arguments {
    #[command(flatten)]
    pub(super) inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    /// JSON Lines
    Json,
}

/// What a command has to say about one chunk.
pub(super) struct Printout {
    text: String,
    /// They go to standard error.
    pub(super) problems: Vec<Diagnostic>,
    pub(super) has_faults: bool,
}

impl Printout {
    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        match line.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
            true => self.text += line,
            false => self.text.extend(line.chars().map(prose::printable)),
        }
        self.text.push('\n');
    }

    pub(super) fn json(&mut self, value: &impl Serialize) {
        self.text += &report::json_line(value);
    }
}

/// Asks about each chunk, and prints each puzzle's answer, which comes with its first row.
pub(super) fn print_each<T>(
    files: Files,
    ask: impl Fn(&File, Chunk, Env) -> Answers<T> + Sync,
    print: impl Fn(&File, Span, &T, &mut Printout) + Sync,
) -> io::Result<Status> {
    let printout = |problems| Printout { text: String::new(), problems, has_faults: false };
    let work = |file: &File, chunk, env: Env| {
        let Answers { problems, puzzles } = ask(file, chunk, env);
        let mut printout = printout(problems);
        puzzles.iter().for_each(|(anchor, answer)| print(file, *anchor, answer, &mut printout));
        printout
    };
    batch::join_the_workers();
    batch::run(files, Results::Findings, work, |file, outcome, out| {
        let Printout { text, problems, has_faults } = match outcome {
            Ok((_, printout)) => printout,
            Err(refusal) => printout(vec![refusal.clone()]),
        };
        for problem in &problems {
            let _ = io::stderr().write_all(report::short(file, problem).as_bytes());
        }
        out.write_all(text.as_bytes())?;
        Ok(Status::faults_if(has_faults || problems.iter().any(|it| file.settings.is_error(it))))
    })
}
