//! From frames to messages that tower-lsp takes, and back.
//!
//! tower-lsp parses every URI, which rejects some and rewrites others. Those travel under an alias,
//! so that a client always gets back the string that it sent.

use std::io::{self, BufRead};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Map, Value, json};
use tower_lsp::jsonrpc::{Id, Request, Response};
use tower_lsp::lsp_types::Url;

use super::frames::{self, Frame};
use super::log;

const ALIAS: &str = "puzzle-ls-alias:";
/// Tells the server that an edit to a document was too large to read.
pub(super) const LOST_EDIT: &str = "$/puzzle-ls/lostEdit";

pub(crate) enum Incoming {
    Request(Request),
    Response(Response),
    /// Something with an id that is neither.
    Invalid(Id),
    /// With the exit status.
    End(i32),
}

/// Reads up to `exit` or the end of the input, and gives the exit status.
pub(crate) fn read_all(mut input: impl BufRead, mut take: impl FnMut(Incoming)) -> i32 {
    let mut status = 1;
    while let Some(frame) = frames::next(&mut input) {
        match decode(frame) {
            Ok(Incoming::Request(request)) if request.method() == "exit" => break,
            Ok(message) => {
                status &= i32::from(
                    !matches!(&message, Incoming::Request(request) if request.method() == "shutdown"),
                );
                take(message);
            }
            Err(cause) => log(format_args!("skipped a message: {cause}")),
        }
    }
    status
}

fn decode(frame: Frame) -> Result<Incoming, String> {
    let mut message: Map<String, Value> = match frame {
        Frame::Body(body) => serde_json::from_slice(&body)
            .or_else(|_| serde_json::from_str(&frames::mended(&body)))
            .map_err(|it| it.to_string())?,
        Frame::Unmeasured => return Err("its headers have no valid Content-Length".into()),
        Frame::TooLarge(start) => {
            log("skipped a message of more than 128 MiB");
            let start = frames::mended(&start);
            let after_key = start
                .split_once("\"uri\"")
                .ok_or("it names no document")?
                .1
                .trim_start_matches([':', ' ']);
            let uri = serde_json::Deserializer::from_str(after_key)
                .into_iter::<String>()
                .flatten()
                .next()
                .ok_or("it names no document")?;
            Map::from_iter([
                ("method".into(), LOST_EDIT.into()),
                ("params".into(), json!({"textDocument": {"uri": uri}})),
            ])
        }
    };
    let id = message
        .get("id")
        .filter(|id| !id.is_null())
        .and_then(|id| serde_json::from_value::<Id>(id.clone()).ok());
    let Some(Value::String(method)) = message.remove("method") else {
        let is_answer = message.contains_key("result") || message.contains_key("error");
        return match (id, message.remove("result")) {
            (Some(id), Some(result)) => Ok(Incoming::Response(Response::from_ok(id, result))),
            (Some(id), None) if is_answer => Ok(Incoming::Response(Response::from_error(
                id,
                tower_lsp::jsonrpc::Error::internal_error(),
            ))),
            (id, _) => id.map(Incoming::Invalid).ok_or("it has no method".into()),
        };
    };
    let params = normalised(&method, message.remove("params").unwrap_or_default());
    let request =
        params.into_iter().fold(Request::build(method), |request, params| request.params(params));
    Ok(Incoming::Request(id.into_iter().fold(request, |request, id| request.id(id)).finish()))
}

/// The parameters in the one form that tower-lsp accepts.
fn normalised(method: &str, params: Value) -> Option<Value> {
    let mut params = if let Value::Object(params) = params { params } else { Map::new() };
    match method {
        "shutdown" | "exit" => return None,
        "initialize" => {
            params.retain(|key, value| {
                matches!(key.as_str(), "capabilities" | "initializationOptions") && !value.is_null()
            });
            params.entry("capabilities").or_insert(json!({}));
        }
        "workspace/didChangeConfiguration" => _ = params.entry("settings").or_insert(Value::Null),
        _ => {}
    }
    if let Some(Value::String(uri)) =
        params.get_mut("textDocument").and_then(|document| document.get_mut("uri"))
    {
        *uri = aliased(uri);
    }
    Some(params.into())
}

fn aliased(uri: &str) -> String {
    let survives = !uri.starts_with(ALIAS) && Url::parse(uri).is_ok_and(|url| url.as_str() == uri);
    if survives {
        uri.to_owned()
    } else {
        format!("{ALIAS}{}", utf8_percent_encode(uri, NON_ALPHANUMERIC))
    }
}

/// The URI as the client wrote it.
pub(super) fn original(uri: &str) -> String {
    uri.strip_prefix(ALIAS)
        .map_or(uri.into(), |encoded| percent_decode_str(encoded).decode_utf8_lossy().into_owned())
}

pub(super) fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let body = serde_json::to_vec(message)?;
    if memchr::memmem::find(&body, ALIAS.as_bytes()).is_none() {
        return Ok(body);
    }
    let mut message = serde_json::to_value(message)?;
    restore_uris(&mut message);
    Ok(serde_json::to_vec(&message)?)
}

/// A URI stands under the key `uri`, or is a key of an edit's `changes`.
fn restore_uris(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(restore_uris),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|field| match (field.0.as_str(), field.1) {
                ("uri", Value::String(uri)) => *uri = original(uri),
                ("changes", Value::Object(changes)) => {
                    *changes = std::mem::take(changes)
                        .into_iter()
                        .map(|it| (original(&it.0), it.1))
                        .collect()
                }
                (_, value) => restore_uris(value),
            })
        }
        _ => {}
    }
}
