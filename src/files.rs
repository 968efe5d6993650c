//! Reading files, for the command line and for the server's dictionary setting.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::syntax::encoding::{self, Encoding};
use crate::wordgrid::dictionary::Dictionary;

/// The path that stands for standard input.
pub(crate) const STDIN: &str = "-";
pub(crate) const MAX_MIB: usize = 256;
const MAX_BYTES: u64 = (MAX_MIB as u64) << 20;

/// The text of a file, or of standard input for `-`. None if it is too large.
pub(crate) fn read(path: &Path) -> io::Result<Option<(String, Encoding)>> {
    let mut bytes = Vec::new();
    if path == Path::new(STDIN) {
        io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_BYTES {
            return Ok(None);
        }
        bytes.reserve_exact(length as usize + 1);
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    }
    Ok((bytes.len() as u64 <= MAX_BYTES).then(|| encoding::decode(bytes)))
}

pub(crate) fn dictionary(path: &Path) -> Result<Dictionary, String> {
    const NOT_A_LIST: &str = "it is not a list with one word on each line";
    let refusal =
        |cause: &dyn Display| format!("cannot read the dictionary {}: {cause}", path.display());
    let metadata = path.metadata().map_err(|error| refusal(&error))?;
    // A pipe or a terminal could keep the server waiting for ever.
    if !metadata.is_file() {
        return Err(refusal(&"it is not a file"));
    }
    let Some((text, _)) = read(path).map_err(|error| refusal(&error))? else {
        return Err(refusal(&"it is too large"));
    };
    if text.contains('\0') {
        return Err(refusal(&NOT_A_LIST));
    }
    let dictionary = Dictionary::read(&text);
    if dictionary.is_empty() {
        return Err(refusal(&NOT_A_LIST));
    }
    Ok(dictionary)
}
