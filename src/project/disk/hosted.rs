//! The files of the JavaScript around the WebAssembly build. A path is that of a `file:` address.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::{Kind, Status};

fn ask(function: &str, path: &Path, bytes: &[u8]) -> io::Result<Vec<u8>> {
    base::js::ask(function, &path.to_string_lossy(), bytes).map_err(io::Error::other)
}

fn ask_for<T: DeserializeOwned>(function: &str, path: &Path) -> io::Result<T> {
    Ok(serde_json::from_slice(&ask(function, path, &[])?)?)
}

pub(crate) fn status(path: &Path) -> io::Result<Status> {
    ask_for("status", path)
}

pub(crate) fn link_status(path: &Path) -> io::Result<Status> {
    ask_for("linkStatus", path)
}

pub fn real(path: &Path) -> io::Result<PathBuf> {
    ask_for("real", path)
}

pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    ask("read", path, most.to_string().as_bytes())
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<(OsString, Kind)>> {
    let entries: Vec<(String, Kind)> = ask_for("list", folder)?;
    Ok(entries.into_iter().map(|(name, kind)| (name.into(), kind)).collect())
}

pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    ask("makeFolder", path, &[]).map(drop)
}

/// The host replaces no file until it has the new text of each.
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> io::Result<()> {
    for (path, bytes) in files {
        ask("stage", path, bytes)?;
    }
    ask("commit", Path::new(""), &[]).map(drop)
}
