//! `puzzle-ls/read`: from the bytes of a file to a document, for a client that cannot tell by itself.

use std::path::Path;

use base64::prelude::*;
use ide::Language;
use tower_lsp::jsonrpc::{Error, Result};

use super::convert::failure;
use super::protocol::{ReadParams, ReadResult};
use super::server::Server;

pub(super) async fn read(_: &Server, params: ReadParams) -> Result<Option<ReadResult>> {
    let bytes = BASE64_STANDARD.decode(params.content);
    let bytes = bytes.map_err(|_| Error::invalid_params("content must be in Base64"))?;
    let (text, _) = syntax::encoding::decode(bytes);
    if text.contains('\0') {
        return Err(failure("this is not a text file".into()));
    }
    let language = Language::of_file(Path::new(&params.name));
    Ok(Some(ReadResult {
        language: language.unwrap_or_else(|| Language::of_text(&text)).name(),
        text,
    }))
}
