//! From frames to messages that tower-lsp takes, and back.

use std::io::{self, BufRead};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::lsp_types::InitializeParams;

use super::frames::{self, RawMessage};
use super::uris;

/// The protocol's exit status for any end but one after `shutdown`.
pub(crate) const UNCLEAN_EXIT: i32 = 1;
/// Tells the server that an edit to a document was too large to read.
pub(crate) const LOST_EDIT: &str = "$/puzzle-ls/lostEdit";

type JsonObject = Map<String, Value>;

pub enum Incoming {
    Request(Request),
    Response(Response),
    /// Something with an id that is neither.
    Invalid(Id),
    /// With the exit status.
    End(i32),
}

/// Reads up to `exit` or the end of the input, and gives the exit status.
pub fn read_messages(mut input: impl BufRead, mut take: impl FnMut(Incoming)) -> i32 {
    let mut is_shut_down = false;
    while let Some(frame) = frames::next(&mut input) {
        match decode(frame) {
            Ok(Incoming::Request(request)) if request.method() == "exit" => break,
            Ok(Incoming::Request(request)) => {
                is_shut_down |= request.method() == "shutdown";
                take(Incoming::Request(request));
            }
            Ok(message) => take(message),
            Err(cause) => tracing::warn!("skipped a message: {cause}"),
        }
    }
    if is_shut_down { 0 } else { UNCLEAN_EXIT }
}

pub(crate) fn decode(frame: RawMessage) -> Result<Incoming, String> {
    match frame {
        RawMessage::Body(body) => classify(parse(&body)?),
        RawMessage::Unmeasured => Err("its headers have no valid Content-Length".into()),
        RawMessage::TooLarge(start) => {
            tracing::warn!("skipped a message of more than {} MiB", frames::MAX_MIB);
            let uri = first_uri(&frames::mended(&start)).ok_or("it names no document")?;
            Ok(request(LOST_EDIT.into(), json!({"textDocument": {"uri": uri}}), None))
        }
    }
}

fn parse(body: &[u8]) -> Result<JsonObject, String> {
    serde_json::from_slice(body)
        .or_else(|_| serde_json::from_str(&frames::mended(body)))
        .map_err(|error| error.to_string())
}

/// The first URI in JSON that is cut short.
fn first_uri(json: &str) -> Option<String> {
    let (_, after_key) = json.split_once(r#""uri""#)?;
    let value = after_key.trim_start_matches([':', ' ']);
    String::deserialize(&mut serde_json::Deserializer::from_str(value)).ok()
}

fn classify(mut message: JsonObject) -> Result<Incoming, String> {
    let id = match message.remove("id") {
        None | Some(Value::Null) => None,
        Some(id) => serde_json::from_value(id).ok(),
    };
    if let Some(Value::String(method)) = message.remove("method") {
        return Ok(request(method, message.remove("params").unwrap_or_default(), id));
    }
    let id = id.ok_or("it has no method")?;
    if let Some(result) = message.remove("result") {
        Ok(Incoming::Response(Response::from_ok(id, result)))
    } else if message.contains_key("error") {
        // The server does the same whatever the client's error is.
        Ok(Incoming::Response(Response::from_error(id, Error::internal_error())))
    } else {
        Ok(Incoming::Invalid(id))
    }
}

/// Without an id it is a notification.
fn request(method: String, params: Value, id: Option<Id>) -> Incoming {
    let params = normalised(&method, params);
    let mut builder = Request::build(method);
    if let Some(params) = params {
        builder = builder.params(params);
    }
    if let Some(id) = id {
        builder = builder.id(id);
    }
    Incoming::Request(builder.finish())
}

/// The parameters in the one form that tower-lsp accepts.
fn normalised(method: &str, params: Value) -> Option<Value> {
    let mut params = if let Value::Object(params) = params { params } else { JsonObject::new() };
    match method {
        "shutdown" | "exit" => return None,
        "initialize" => {
            // The rest is not used. The capabilities travel untyped, since the types reject any
            // value that is newer than they are.
            let mut take = |key| params.remove(key).unwrap_or_default();
            let root = json!([{"uri": take("rootUri")}]);
            let listed = Some(take("workspaceFolders")).filter(|it| it.get(0).is_some());
            return Some(json!({
                "processId": serde_json::from_value::<u32>(take("processId")).ok(),
                "initializationOptions": take("initializationOptions"),
                "capabilities": {"experimental": take("capabilities")},
                "workspaceFolders": folders(&listed.unwrap_or(root)),
            }));
        }
        "workspace/didChangeWorkspaceFolders" => {
            let event = params.remove("event").unwrap_or_default();
            let (added, removed) = (folders(&event["added"]), folders(&event["removed"]));
            return Some(json!({"event": {"added": added, "removed": removed}}));
        }
        "workspace/didChangeConfiguration" => {
            params.entry("settings").or_insert(Value::Null);
        }
        _ => {}
    }
    if let Some(document) = params.get_mut("textDocument")
        && let Some(Value::String(uri)) = document.get_mut("uri")
    {
        *uri = uris::aliased(uri);
    }
    Some(params.into())
}

/// The capabilities as the client wrote them.
pub(crate) fn client_capabilities(params: &InitializeParams) -> &Value {
    params.capabilities.experimental.as_ref().unwrap_or(&Value::Null)
}

/// Workspace folders with URIs that are sure to parse.
fn folders(listed: &Value) -> Value {
    let uris = listed.as_array().into_iter().flatten().filter_map(|it| it["uri"].as_str());
    uris.map(|uri| json!({"uri": uris::aliased(uri), "name": ""})).collect()
}

/// tower-lsp writes `"params": null` for a request that has none, which JSON-RPC does not allow.
pub(super) fn without_null_params(request: Request) -> Request {
    match (request.params(), request.id()) {
        (Some(Value::Null), Some(id)) => {
            Request::build(request.method().to_owned()).id(id.clone()).finish()
        }
        _ => request,
    }
}

pub(super) fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let body = serde_json::to_vec(message)?;
    if !uris::may_hold_alias(&body) {
        return Ok(body);
    }
    let mut message = serde_json::to_value(message)?;
    uris::restore(&mut message);
    Ok(serde_json::to_vec(&message)?)
}
