//! A small client. The server's input stays open until a test closes it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) const METHOD_NOT_FOUND: i32 = -32601;
pub(crate) const REQUEST_CANCELLED: i32 = -32800;
pub(crate) const CONTENT_MODIFIED: i32 = -32801;

pub(crate) struct Client {
    child: Child,
    input: Option<ChildStdin>,
    messages: Receiver<Value>,
    /// What arrived while something else was awaited.
    pub(crate) passed: Vec<Value>,
    /// The server's capabilities.
    pub(crate) offer: Value,
    next_id: u64,
}

pub(crate) fn position(line: u32, character: u32) -> Value {
    json!({"line": line, "character": character})
}

pub(crate) fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": position(line, start), "end": position(line, end)})
}

pub(crate) fn codes(published: &Value) -> Vec<&str> {
    let diagnostics = published["diagnostics"].as_array().unwrap();
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

fn read_messages(output: ChildStdout, sender: &Sender<Value>) {
    let mut output = BufReader::new(output);
    let mut header = String::new();
    while output.read_line(&mut header).unwrap() > 0 {
        let length: usize = header["Content-Length:".len()..].trim().parse().unwrap();
        // The blank line is read with the body.
        let mut body = vec![0; "\r\n".len() + length];
        if output.read_exact(&mut body).is_ok() {
            let _ = sender.send(serde_json::from_slice(&body).unwrap());
        }
        header.clear();
    }
}

impl Client {
    pub(crate) fn start() -> Client {
        let actions = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}});
        Client::with(json!({"textDocument": {"codeAction": actions}}), Value::Null)
    }

    pub(crate) fn with(capabilities: Value, options: Value) -> Client {
        Client::initialized(json!({
            "capabilities": capabilities,
            "initializationOptions": options,
            "rootUri": "not a uri",
        }))
    }

    pub(crate) fn initialized(params: Value) -> Client {
        let mut child = crate::program()
            .arg("--stdio")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = child.stdout.take().unwrap();
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || read_messages(output, &sender));
        let mut client = Client {
            input: child.stdin.take(),
            child,
            messages,
            passed: Vec::new(),
            offer: Value::Null,
            next_id: 0,
        };
        client.offer = client.request("initialize", params)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub(crate) fn raw(&mut self, bytes: &[u8]) {
        self.input.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn frame(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.raw(&[header.as_bytes(), body].concat());
    }

    fn message(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        self.frame(message.to_string().as_bytes());
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.message(json!({"method": method, "params": params}));
    }

    /// Gives the request's id, and does not wait.
    pub(crate) fn send(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.message(json!({"id": self.next_id, "method": method, "params": params}));
        self.next_id
    }

    pub(crate) fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.passed.iter().position(&is_wanted) {
                return self.passed.remove(index);
            }
            match self.messages.recv_timeout(PATIENCE) {
                Ok(message) => self.passed.push(message),
                Err(error) => panic!("{error} after {:?}", self.passed),
            }
        }
    }

    pub(crate) fn response(&mut self, id: u64) -> Value {
        self.wait(|message| message["id"] == id && message["method"].is_null())
    }

    pub(crate) fn error_code(&mut self, id: u64) -> Value {
        self.response(id)["error"]["code"].clone()
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let response = self.response(id);
        assert!(response["error"].is_null(), "{response}");
        response["result"].clone()
    }

    /// Waits for a request of the server, answers it, and gives its parameters.
    pub(crate) fn answer(&mut self, method: &str, result: Value) -> Value {
        let request = self.wait(|message| message["method"] == method);
        self.message(json!({"id": request["id"], "result": result}));
        request["params"].clone()
    }

    /// `more` is added to the parameters.
    pub(crate) fn ask(&mut self, method: &str, uri: &str, mut more: Value) -> Value {
        more["textDocument"] = json!({"uri": uri});
        self.request(method, more)
    }

    pub(crate) fn ask_at(&mut self, method: &str, uri: &str, position: Value) -> Value {
        self.ask(method, uri, json!({"position": position}))
    }

    pub(crate) fn code_actions(&mut self, uri: &str, range: Value) -> Value {
        let params = json!({"range": range, "context": {"diagnostics": []}});
        self.ask("textDocument/codeAction", uri, params)
    }

    pub(crate) fn open(&mut self, uri: &str, language: &str, text: &str) {
        let document = json!({"uri": uri, "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub(crate) fn change(&mut self, uri: &str, version: u64, range: Value, text: &str) {
        let params = json!({
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"range": range, "text": text}],
        });
        self.notify("textDocument/didChange", params);
    }

    /// Waits until the document has diagnostics with just these codes.
    pub(crate) fn expect(&mut self, uri: &str, expected: &[&str]) -> Value {
        let is_wanted = |message: &Value| {
            message["method"] == "textDocument/publishDiagnostics"
                && message["params"]["uri"] == uri
                && codes(&message["params"]) == expected
        };
        self.wait(is_wanted)["params"].clone()
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn exit_status(mut self) -> Option<i32> {
        loop {
            match self.messages.recv_timeout(PATIENCE) {
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().code(),
                Err(RecvTimeoutError::Timeout) => panic!("the server has not ended"),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
