//! All that is ever asked of a disk. In WebAssembly, the host answers.

#[cfg(not(target_family = "wasm"))]
mod output;
#[cfg_attr(target_family = "wasm", path = "hosted.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod system;

use std::path::Path;

use serde::Deserialize;

pub(crate) use self::system::{link_status, list, make_folder, read, status};
pub use self::system::{real, write_all};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    File,
    Folder,
    Link,
    /// Such as a pipe or a device.
    Other,
}

/// It changes when the file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Status {
    pub(crate) kind: Kind,
    pub bytes: u64,
    /// In nanoseconds.
    modified: u128,
}

pub fn exists(path: &Path) -> bool {
    status(path).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    status(path).is_ok_and(|it| it.kind == Kind::File)
}

pub fn is_folder(path: &Path) -> bool {
    status(path).is_ok_and(|it| it.kind == Kind::Folder)
}
