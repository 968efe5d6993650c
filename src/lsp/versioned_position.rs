//! A place in one version of a document, which a client hands back later.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Position, Url};

use super::documents::Revision;

#[derive(Deserialize, Serialize)]
pub(super) struct VersionedPosition {
    /// Not called `uri`, so that an alias stays one on its way through the client.
    pub(super) document: Url,
    pub(super) version: i32,
    pub(super) position: Position,
}

impl VersionedPosition {
    pub(super) fn json(revision: &Revision, offset: usize) -> Value {
        json!(VersionedPosition {
            document: revision.uri.clone(),
            version: revision.version,
            position: revision.buffer.position(offset)
        })
    }

    pub(super) fn read(json: Value) -> Result<VersionedPosition> {
        serde_json::from_value(json).map_err(|error| Error::invalid_params(error.to_string()))
    }
}
