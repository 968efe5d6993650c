//! `fmt`: the formatter, on files in place or from standard input to standard output.

use std::io::{self, Write};
use std::path::Path;

use super::Status;
use super::input::{File, Inputs};
use crate::base::Cancel;
use crate::base::prose::printable_text;
use crate::files;
use crate::ide::Env;
use crate::syntax::Edit;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Change nothing; name the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let settings = arguments.inputs.settings();
    let cancel = Cancel::default();
    let mut worst = Status::Fine;
    for file in arguments.inputs.files(None) {
        let status = match file {
            // Another program has to read it, so it is redrawn only if it is asked for by name.
            Ok(file) if file.is_foreign() && !arguments.inputs.names(&file) => Status::Fine,
            Ok(file) => format(&file, arguments.check, Env::new(&settings, &cancel))?,
            Err(cause) => Status::Misuse.because(cause),
        };
        worst = worst.max(status);
    }
    Ok(worst)
}

fn format(file: &File, only_checks: bool, env: Env) -> io::Result<Status> {
    let refuse = |cause: &str| Status::Faults.because(format_args!("{}: {cause}", file.name));
    let (status, edits) = match edits(file, env) {
        Ok(edits) => (Status::Fine, edits),
        Err(cause) => (refuse(&cause), Vec::new()),
    };
    // A filter passes its text on even if it changes nothing.
    let is_filter = file.path == Path::new(files::STDIN) && !only_checks;
    if edits.is_empty() && !is_filter {
        return Ok(status);
    }
    let formatted = Edit::apply(&edits, file.text());
    let Some(bytes) = file.encoding.and_then(|encoding| encoding.encode(&formatted)) else {
        return Ok(refuse(
            "it is left as it is, because not all of it could be written back in its encoding",
        ));
    };
    if is_filter {
        io::stdout().write_all(&bytes)?;
        return Ok(status);
    }
    if only_checks {
        writeln!(io::stdout(), "Would format {}", printable_text(&file.name))?;
        return Ok(Status::Faults);
    }
    if let Err(error) = replace(&file.path, &bytes) {
        return Ok(Status::Misuse.because(format_args!("cannot write {}: {error}", file.name)));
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

/// All at once, keeping the permissions. A link stays a link to the new file.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let permissions = path.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
