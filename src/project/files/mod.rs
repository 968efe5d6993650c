//! Finding and reading files, in the same way for the command line and for the server.

mod walk;

use std::io::{self, Read};
use std::path::Path;

use ide::Language;
use syntax::encoding::{self, Encoding};

pub(crate) use self::walk::leaves;
pub use self::walk::{Entry, EntryKind, walk};
use crate::disk::{self, Kind, Status};

/// The path that stands for standard input.
pub const STDIN: &str = "-";
pub const MAX_MIB: usize = 256;
const MAX_BYTES: u64 = (MAX_MIB as u64) << 20;

/// The text of a file, or of standard input for `-`. None if it is too large.
pub fn read(path: &Path) -> io::Result<Option<(String, Encoding)>> {
    Ok(read_bytes(path)?.map(encoding::decode))
}

pub fn read_bytes(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if path == Path::new(STDIN) {
        io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    } else {
        if disk::status(path)?.bytes > MAX_BYTES {
            return Ok(None);
        }
        bytes = disk::read(path, MAX_BYTES + 1)?;
    }
    Ok((bytes.len() as u64 <= MAX_BYTES).then_some(bytes))
}

/// The bytes of a file that a setting or an option names.
pub fn read_named(path: &Path) -> Result<Vec<u8>, String> {
    regular_bytes(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

/// The text of a file that a setting names, or why it has none.
pub(crate) fn read_setting(path: &Path) -> Result<String, String> {
    let (text, _) = encoding::decode(regular_bytes(path)?);
    if text.contains('\0') { Err("it is not a text file".into()) } else { Ok(text) }
}

fn regular_bytes(path: &Path) -> Result<Vec<u8>, String> {
    // A pipe or a terminal could keep the server waiting for ever.
    if disk::status(path).map_err(|error| error.to_string())?.kind != Kind::File {
        return Err("it is not a file".into());
    }
    read_bytes(path).map_err(|error| error.to_string())?.ok_or("it is too large".into())
}

/// The language of a file that nobody has named, if it is one of ours.
pub fn language_of_found(path: &Path) -> Option<Language> {
    Language::of_found_file(path, || read_setting(path).ok())
}

/// Changes when the file does.
pub type Stamp = Option<Status>;

pub fn stamp(path: &Path) -> Stamp {
    disk::status(path).ok()
}
