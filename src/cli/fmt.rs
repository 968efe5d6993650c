//! `fmt`: the formatter, on files in place or from standard input to standard output.

use std::io::{self, Write};
use std::path::Path;

use base::Cancel;
use base::prose::printable_text;
use ide::{Choices, Env};
use project::files;
use syntax::{Diagnostic, Edit};

use super::input::{File, Inputs};
use super::{Status, report};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// List the files that would change, without changing them, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let cancel = Cancel::default();
    let mut worst = Status::Fine;
    for file in arguments.inputs.files(None, Choices::default()) {
        let status = match file {
            // Another program has to read it, so it is redrawn only if it is asked for by name.
            Ok(file) if file.is_foreign() && !arguments.inputs.names(&file) => Status::Fine,
            Ok(file) => format(&file, arguments, Env::new(&file.settings, &cancel))?,
            Err(cause) => Status::Misuse.because(cause),
        };
        worst = worst.max(status);
    }
    Ok(worst)
}

fn format(file: &File, arguments: &Arguments, env: Env) -> io::Result<Status> {
    let refuse = |cause: &str| Status::Faults.because(format_args!("{}: {cause}", file.name));
    let (status, edits) = match edits(file, env) {
        Ok(edits) => (Status::Fine, edits),
        Err(cause) => (refuse(&cause), Vec::new()),
    };
    for doubt in
        file.document.chunks().iter().filter_map(|&it| file.document.puzzle_encoding_doubt(it))
    {
        let message = format!("this puzzle is not formatted: {}", doubt.message);
        io::stderr().write_all(report::short(file, &Diagnostic { message, ..doubt }).as_bytes())?;
    }
    // A filter passes its text on even if it changes nothing.
    let is_filter = file.path == Path::new(files::STDIN) && !arguments.check;
    if edits.is_empty() && !is_filter {
        return Ok(status);
    }
    let formatted = Edit::apply(&edits, file.text());
    let Some(bytes) = file.encoding.and_then(|encoding| encoding.encode(&formatted)) else {
        return Ok(refuse(
            "it was not changed, because some of its text cannot be saved in the file's encoding",
        ));
    };
    if is_filter {
        io::stdout().write_all(&bytes)?;
        return Ok(status);
    }
    if arguments.check {
        writeln!(io::stdout(), "Would format {}", printable_text(&file.name))?;
        return Ok(Status::Faults);
    }
    if let Err(error) = project::disk::write_all([(file.path.as_path(), bytes.as_slice())]) {
        return Ok(Status::Misuse.because(error));
    }
    writeln!(io::stdout(), "Formatted {}", printable_text(&file.name))?;
    Ok(Status::Fine)
}

fn edits(file: &File, env: Env) -> Result<Vec<Edit>, String> {
    match &file.document.refusal {
        Some(refusal) => Err(refusal.message.clone()),
        None => file.document.format(env),
    }
}
