//! `import`: a link as `.sudoku` text.

use std::io::{self, Write};
use std::path::Path;

use super::Status;
use crate::{files, ide};

pub(super) fn run(argument: String) -> io::Result<Status> {
    let link = if argument == files::STDIN {
        files::read(Path::new(files::STDIN))?.map(|(text, _)| text).unwrap_or_default()
    } else {
        argument
    };
    match ide::import_link(&link) {
        Ok(text) => {
            io::stdout().write_all(text.as_bytes())?;
            Ok(Status::Fine)
        }
        Err(cause) => Ok(Status::Faults.because(cause)),
    }
}
