//! tower-lsp parses every URI, which rejects some and rewrites others. Those travel under an alias,
//! so that a client always gets back the string that it sent.

use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use project::disk;
use serde_json::Value;
use tower_lsp::lsp_types::Url;

const ALIAS: &str = "puzzle-ls-alias:";

/// A URI that parsing leaves as it is.
pub(super) fn aliased(uri: &str) -> String {
    let survives = !uri.starts_with(ALIAS) && Url::parse(uri).is_ok_and(|url| url.as_str() == uri);
    if survives {
        uri.to_owned()
    } else {
        format!("{ALIAS}{}", utf8_percent_encode(uri, NON_ALPHANUMERIC))
    }
}

/// The URI as the client wrote it.
pub(crate) fn original(uri: &str) -> String {
    match uri.strip_prefix(ALIAS) {
        Some(encoded) => percent_decode_str(encoded).decode_utf8_lossy().into_owned(),
        None => uri.to_owned(),
    }
}

/// None unless the URI names a file on this machine.
pub(crate) fn path(uri: &Url) -> Option<PathBuf> {
    to_path(&Url::parse(&original(uri.as_str())).ok().filter(|uri| uri.scheme() == "file")?)
}

#[cfg(not(target_family = "wasm"))]
fn to_path(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok()
}

/// None unless the path is absolute.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn of_path(path: &Path) -> Option<Url> {
    Url::from_file_path(path).ok()
}

/// The host of the WebAssembly build takes the path of a `file:` address as it is.
#[cfg(target_family = "wasm")]
fn to_path(uri: &Url) -> Option<PathBuf> {
    let path = percent_decode_str(uri.path()).decode_utf8().ok()?;
    uri.host().is_none().then(|| PathBuf::from(&*path))
}

#[cfg(target_family = "wasm")]
pub(crate) fn of_path(path: &Path) -> Option<Url> {
    let mut uri = Url::parse("file:///").ok()?;
    uri.path_segments_mut().ok()?.clear().extend(path.to_str()?.strip_prefix('/')?.split('/'));
    Some(uri)
}

/// The same with the links among its folders resolved, so that a file has one name.
pub(crate) fn real_path(uri: &Url) -> Option<PathBuf> {
    let path = path(uri)?;
    Some(disk::real(path.parent()?).ok()?.join(path.file_name()?))
}

pub(super) fn may_hold_alias(json: &[u8]) -> bool {
    memchr::memmem::find(json, ALIAS.as_bytes()).is_some()
}

/// Puts the originals back, throughout a message.
pub(super) fn restore(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(restore),
        Value::Object(fields) => {
            for (key, value) in fields {
                restore_field(key, value);
            }
        }
        _ => {}
    }
}

/// A URI stands under the key `uri`, or is a key of an edit's `changes`.
fn restore_field(key: &str, value: &mut Value) {
    match (key, value) {
        ("uri", Value::String(uri)) => *uri = original(uri),
        ("changes", Value::Object(changes)) => {
            let aliased = std::mem::take(changes);
            *changes = aliased.into_iter().map(|(uri, edits)| (original(&uri), edits)).collect();
        }
        (_, value) => restore(value),
    }
}
