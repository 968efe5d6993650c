use std::io::{self, Write};
use std::path::Path;

use super::input::{File, Inputs};
use super::{Status, batch, printable};
use crate::base::Cancel;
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
    let (settings, cancel, mut status) =
        (arguments.inputs.settings(), Cancel::default(), Status::Fine);
    for file in arguments.inputs.files(None) {
        status = status.max(match file {
            Ok(file) => format(&file, arguments.check, batch::env(&settings, &cancel))?,
            Err(cause) => Status::Misuse.because(cause),
        });
    }
    Ok(status)
}

fn format(file: &File, only_checks: bool, env: Env) -> io::Result<Status> {
    let refuse = |cause: &str| Status::Faults.because(format_args!("{}: {cause}", file.name));
    let edits = file
        .document
        .refusal
        .as_ref()
        .map_or_else(|| file.document.format(env), |refusal| Err(refusal.message.clone()));
    let (status, edits) =
        edits.map_or_else(|cause| (refuse(&cause), Vec::new()), |edits| (Status::Fine, edits));
    let is_piped = file.path == Path::new("-") && !only_checks;
    if edits.is_empty() && !is_piped {
        return Ok(status);
    }
    let Some(bytes) =
        file.encoding.and_then(|encoding| encoding.encode(&Edit::apply(&edits, file.text())))
    else {
        return Ok(refuse(
            "it is left as it is, because not all of it could be written back in its encoding",
        ));
    };
    if is_piped {
        io::stdout().write_all(&bytes).map(|()| status)
    } else if only_checks {
        writeln!(io::stdout(), "Would format {}", printable(&file.name)).map(|()| Status::Faults)
    } else {
        match replace(&file.path, &bytes) {
            Ok(()) => {
                writeln!(io::stdout(), "Formatted {}", printable(&file.name)).map(|()| Status::Fine)
            }
            Err(error) => {
                Ok(Status::Misuse.because(format_args!("cannot write {}: {error}", file.name)))
            }
        }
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
    new.persist(path).map(drop).map_err(|error| error.error)
}
