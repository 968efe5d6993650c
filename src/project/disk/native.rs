//! The operating system's own files.

use std::ffi::OsString;
use std::fs::{self, File, FileType, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

pub use super::output::write_all;
use super::{Kind, Status};

fn kind_of(file_type: FileType) -> Kind {
    match () {
        _ if file_type.is_file() => Kind::File,
        _ if file_type.is_dir() => Kind::Folder,
        _ if file_type.is_symlink() => Kind::Link,
        _ => Kind::Other,
    }
}

fn status_of(metadata: Metadata) -> Status {
    let modified = metadata.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
    let modified = modified.unwrap_or_default().as_nanos();
    Status { kind: kind_of(metadata.file_type()), bytes: metadata.len(), modified }
}

pub(crate) fn status(path: &Path) -> io::Result<Status> {
    path.metadata().map(status_of)
}

/// Of a symbolic link itself.
pub(crate) fn link_status(path: &Path) -> io::Result<Status> {
    path.symlink_metadata().map(status_of)
}

/// The absolute path without any symbolic link.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The start of a file, of at most so many bytes.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize + 1);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<(OsString, Kind)>> {
    let describe = |entry: fs::DirEntry| Ok((entry.file_name(), kind_of(entry.file_type()?)));
    fs::read_dir(folder)?.map(|entry| describe(entry?)).collect()
}

pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}
