//! `import`: a link as `.sudoku` text.

use std::io::{self, Write};
use std::path::Path;

use super::Status;
use crate::files;
use crate::sudoku::link;

pub(super) fn run(argument: String) -> io::Result<Status> {
    let link = if argument == files::STDIN {
        files::read(Path::new(files::STDIN))?.map(|(text, _)| text).unwrap_or_default()
    } else {
        argument
    };
    match link::import(&link) {
        Ok(shared) => {
            io::stdout().write_all(shared.text().as_bytes())?;
            Ok(Status::Fine)
        }
        Err(cause) => Ok(Status::Faults.because(cause)),
    }
}
